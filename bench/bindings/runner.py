"""Does the benchmark's tasks in Python; see src/runner.rs."""

import json
import sys
from collections.abc import Callable
from functools import cache
from importlib import import_module
from itertools import pairwise
from time import perf_counter, thread_time
from typing import Any

import lightmesh as lm
import numpy as np
import shapely

# The peers are installed only for the benchmark, and have no types.
pysovist, visilibity = import_module("pysovist"), import_module("visilibity")
EPSILON = 1e-7

setting = json.loads(sys.stdin.readline())
rings = [np.array(ring) for ring in setting["rings"]]
scene = lm.Scene(rings, bounds=setting["bounds"])
eyes = np.array(setting["eyes"])
targets = np.roll(eyes, -1, axis=0)
pairs = [tuple(eye) for eye in setting["eyes"][: setting["calls"] + 1]]
lines = list(pairwise(pairs))
few = pairs[: setting["few"]]
frame = shapely.box(*setting["bounds"])


@cache
def plan() -> Any:
    paths = [*rings, shapely.get_coordinates(frame)]
    return pysovist.Plan(np.concatenate([np.stack([it[:-1], it[1:]], axis=1) for it in paths]))


@cache
def environment() -> Any:
    """One counter-clockwise outline round the eyes, and then clockwise holes."""
    polygons = [shapely.Polygon(ring) for ring in rings]
    outline = next((it for it in polygons if it.contains(shapely.Point(few[0]))), frame)

    def converted(polygon: shapely.Polygon) -> Any:
        is_wound = polygon.exterior.is_ccw == (polygon is outline)
        corners = shapely.get_coordinates(shapely.remove_repeated_points(polygon))[:-1]
        return visilibity.Polygon(
            [visilibity.Point(*it) for it in corners[:: 1 if is_wound else -1]]
        )

    holes = [it for it in polygons if it is not outline]
    return visilibity.Environment([converted(it) for it in [outline, *holes]])


def visilibity_area(eye: tuple[float, float]) -> Any:
    return visilibity.Visibility_Polygon(visilibity.Point(*eye), environment(), EPSILON).area()


TASKS: dict[str, Callable[[], Any]] = {
    "measures": lambda: scene.measures(eyes).area,
    "range scans": lambda: scene.range_scans(eyes, setting["bearings"])[:, 0],
    "sight lines": lambda: scene.sees_each(eyes, targets),
    "sees": lambda: [scene.sees(eye, target) for eye, target in lines],
    "view": lambda: [scene.view(eye).area for eye, _ in lines],
    "few views": lambda: [scene.view(eye).area for eye in few],
    "pysovist": lambda: [pysovist.isovist(plan(), eye).area for eye in few],
    "visilibity": lambda: [visilibity_area(eye) for eye in few],
}

for name in map(str.strip, sys.stdin):
    # The peers' turns are long, so the wall clock would charge them for other programs' work.
    clock = thread_time if name in ("few views", "pysovist", "visilibity") else perf_counter
    start = clock()
    answers = TASKS[name]()
    print(json.dumps([clock() - start, float(np.sum(answers))]), flush=True)
    del answers
