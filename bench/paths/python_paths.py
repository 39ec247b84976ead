"""Times paths through the Python package beside pyvisgraph, by CPU time."""

import os
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path
from time import process_time
from timeit import repeat
from typing import Any

import lightmesh as lm
import numpy as np
import shapely

# The peer is installed only for the benchmark, and has no types.
pyvisgraph = import_module("pyvisgraph")
IRON = Path(os.environ.get("LIGHTMESH_LEVELS", "/nowhere")) / "bench/iron.wkt"
PAIRS = 50


def levels() -> Iterator[tuple[str, list[Any]]]:
    """Obstacles with no holes and no bounds, which is all that pyvisgraph takes."""
    random = np.random.default_rng(0)
    cells = (np.add(cell, random.uniform(0.05, 0.95, (6, 2))) for cell in np.ndindex(10, 10))
    yield "rocks", [shapely.MultiPoint(cell).convex_hull for cell in cells]
    if IRON.exists():
        # Its preparation grows with the square of the corners, so it gets the middle ninth.
        floor = shapely.from_wkt(IRON.read_text())
        middle = shapely.transform(floor.envelope, lambda it: (it + 2 * it[:4].mean(axis=0)) / 3)
        yield "part of iron", [shapely.Polygon(it.exterior) for it in shapely.get_parts(middle - floor)]


def row(job: str, given: str, ours: float, theirs: float) -> None:
    one, other = (
        f"{it:.3g} s" if it >= 1 else f"{it * 1e3:.3g} ms" if it >= 1e-3 else f"{it * 1e6:.3g} µs"
        for it in (ours, theirs)
    )
    target = f"≥ 100×{' (missed)' * (theirs < 100 * ours)}"
    print(f"| {job} | {given} | {one} | pyvisgraph | {other} | {theirs / ours:.0f}× | {target} |")


def race(name: str, obstacles: list[Any]) -> None:
    solid, rings = shapely.union_all(obstacles), [it.exterior.coords[:-1] for it in obstacles]
    points = np.random.default_rng(1).uniform(solid.bounds[:2], solid.bounds[2:], (20 * PAIRS, 2))
    points = points[~shapely.intersects_xy(solid, points)][: 2 * PAIRS]
    pairs = [(tuple(a), tuple(b)) for a, b in points.reshape(PAIRS, 2, 2).tolist()]
    given = f"{name}, {sum(map(len, rings))} corners"

    peer, start = pyvisgraph.VisGraph(), process_time()
    peer.build([[pyvisgraph.Point(*it) for it in ring] for ring in rings], status=False)
    built = process_time()
    found = [peer.shortest_path(pyvisgraph.Point(*a), pyvisgraph.Point(*b)) for a, b in pairs]
    searched = process_time()

    def prepared() -> lm.Pathfinder:
        finder = lm.Pathfinder(lm.Scene(obstacles))
        finder.prepare()
        return finder

    finder = prepared()
    lengths = [shapely.LineString([(it.x, it.y) for it in path]).length for path in found]
    agreeing = np.isclose(lengths, [finder.distance(a, b) for a, b in pairs]).sum()
    assert agreeing >= 0.9 * PAIRS, f"{given}: only {agreeing} of {PAIRS} lengths agree"
    ours = min(repeat(prepared, timer=process_time, number=1, repeat=20))
    row("Python: build and prepare", given, ours, built - start)
    turns = repeat(lambda: [finder.path(*it) for it in pairs], timer=process_time, number=1)
    row("Python: path", given, min(turns) / PAIRS, (searched - built) / PAIRS)


lm.set_threads(1)
for level in levels():
    race(*level)
