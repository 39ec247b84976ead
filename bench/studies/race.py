"""Times the analysts' jobs through the Python package, on one core and by its CPU time."""

import os
import resource
import sys
import warnings
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from time import process_time
from typing import Any

import geopandas
import lightmesh as lm
import numpy as np

# The peers are installed only for the benchmark, and have no types.
igraph, pybdshadow = import_module("igraph"), import_module("pybdshadow")
LEVELS = Path(os.environ.get("LIGHTMESH_LEVELS", "/nowhere"))
GALLERY, KAWASAKI = LEVELS / "dxf/gallery.dxf", LEVELS / "geojson/kawasaki-heights.geojson"
WINTER = "2022-01-01"


def best(job: Callable[[], Any], turns: int) -> tuple[float, Any]:
    """The least time of so many turns, and what the job made."""
    times = []
    for _ in range(turns):
        start, made = process_time(), job()
        times.append(process_time() - start)
    return min(times), made


def row(job: str, given: str, ours: float, peer: str, theirs: float, lead: int = 0) -> None:
    target = f"≥ {lead}×{' (missed)' * (theirs < lead * ours)}" if lead else ""
    one, other = (f"{it:.3g} s" if it >= 1 else f"{it * 1e3:.3g} ms" for it in (ours, theirs))
    print(f"| {job} | {given} | {one} | {peer} | {other} | {theirs / ours:.3g}× | {target} |")


def plan() -> tuple[str, lm.Scene, Any, float]:
    """A plan's name, its scene, points on its floor, and a spacing that gives some 4,000 cells."""
    if GALLERY.exists():
        return "gallery", lm.Scene.read(GALLERY), [(1.32, 7.24), (4.88, 5.24)], 0.04
    return "museum", lm.Scene.read("examples/museum.dxf", walls="walls"), (20, 8), 0.5


def graphs() -> None:
    name, scene, seeds, spacing = plan()
    ours, measures = best(lambda: scene.graph(spacing, inside=seeds).measures(), 20)
    graph = scene.graph(spacing, inside=seeds)
    edges, given = np.argwhere(graph.matrix().toarray()), f"{name}, {len(graph.centers)} cells"
    peer = igraph.Graph(len(graph.centers), edges[edges[:, 0] < edges[:, 1]].tolist())
    theirs, answers = best(lambda: (peer.closeness(), peer.transitivity_local_undirected()), 3)
    assert np.allclose(answers, [1 / measures.mean_depth, measures.clustering], equal_nan=True)
    row("graph and its measures", given, ours, "igraph, closeness and transitivity", theirs, 30)

    shuffled = np.random.default_rng(0).permutation(graph.centers)
    strayed = shuffled + np.random.default_rng(1).uniform(-0.4, 0.4, shuffled.shape) * spacing
    for kind, crowd in ("in rows", graph.centers), ("at random", strayed):
        ours, matrix = best(lambda: scene.who_sees_whom(crowd), 20)  # noqa: B023
        lines, sees = best(lambda: scene.sees_each(crowd[:, None], crowd), 1)  # noqa: B023
        np.fill_diagonal(sees, False)
        assert np.array_equal(matrix.toarray(), sees)
        row("who sees whom", f"{given}, {kind}", ours, "a line for each pair", lines)


def large_graph() -> None:
    name, scene, seeds, spacing = plan()
    ours, measures = best(lambda: scene.graph(spacing / 5, inside=seeds).measures(), 1)
    whole, _ = best(lambda: scene.graph(spacing / 5, inside=seeds).measures(through_vision=True), 1)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e3
    given = f"{name}, {len(measures.points)} cells, in {peak:.0f} MB"
    row("large graph and its measures", given, ours, "with through vision", whole)


def sunshine() -> None:
    path = KAWASAKI if KAWASAKI.exists() else Path("examples/town.geojson")
    town = geopandas.read_file(path).dropna(subset="height")[["height", "geometry"]]
    town["height"] = town.height.astype(str).str.removesuffix(" m").astype(float)
    prepared = pybdshadow.bd_preprocess(town.copy())

    def peer() -> Any:
        days = (
            pybdshadow.cal_sunshine(prepared.copy(), WINTER, roof=roof, accuracy=2, precision=3600)
            for roof in (False, True)
        )
        return list(days)

    theirs, (ground, roofs) = best(peer, 1)
    ours, found = best(lambda: lm.sun_hours(town, WINTER, spacing=2, minutes=60), 5)
    assert len(found) >= len(ground.drop_duplicates(["LONCOL", "LATCOL"])) > 0 < len(roofs)
    # It counts a cell as shaded if a shadow touches any of it, and skips the lowest suns.
    cells = ground.geometry[::50].representative_point().set_crs(town.crs, allow_override=True)
    agreement = np.corrcoef(lm.sun_hours(town, WINTER, cells).sun_hours, ground.Hour[::50])[0, 1]
    assert agreement > 0.9, agreement
    given = f"{path.stem.split('-')[0]}, {len(found)} cells of 2 m"
    row("a day's sun on ground and roofs, hourly", given, ours, "pybdshadow", theirs, 50)
    ours, _ = best(lambda: lm.sun_hours(town, WINTER, spacing=2), 3)
    row("the same, every 2 minutes", given, ours, "pybdshadow, hourly", theirs)


lm.set_threads(1)
warnings.simplefilter("ignore")
for job in large_graph, graphs, sunshine:
    if len(sys.argv) == 1 or any(word in job.__name__ for word in sys.argv[1:]):
        job()
