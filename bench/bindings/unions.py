"""Times the union of 1,000 regions beside Shapely's, on one core and by CPU time."""

import resource
from concurrent.futures import ProcessPoolExecutor
from time import process_time

import lightmesh as lm
import numpy as np
import shapely


def unite(is_ours: bool) -> tuple[float, float, float]:
    """The union's area, its best time, and the megabytes that the process needed at its peak."""
    lm.set_threads(1)
    random = np.random.default_rng(1)
    corners = random.uniform(0, 200, (2, 1600))
    scene = lm.Scene(shapely.box(*corners, *(corners + 1)))
    regions = scene.views(random.uniform(0, 200, (1000, 2)), range=40)
    polygons = [] if is_ours else [region.polygon() for region in regions]
    times = []
    for _ in range(3):
        start = process_time()
        area = (lm.union(regions) if is_ours else shapely.union_all(polygons)).area
        times.append(process_time() - start)
    return area, min(times), resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e3


def row(job: str, unit: str, ours: float, theirs: float, lead: int) -> None:
    target = f"≥ {lead}×{' (missed)' * (theirs < lead * ours)}"
    figures = f"{ours:.3g} {unit} | Shapely | {theirs:.3g} {unit} | {theirs / ours:.3g}×"
    print(f"| Python: {job} | 1,000 regions among 1,600 boxes | {figures} | {target} |")


if __name__ == "__main__":
    # A process for each, so that each has a peak of its own.
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as pool:
        areas, times, peaks = zip(*pool.map(unite, [True, False]), strict=True)
    assert np.isclose(*areas), areas
    row("union", "s", times[0], times[1], 2)
    row("peak memory of a union", "MB", peaks[0], peaks[1], 1)
