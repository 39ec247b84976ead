"""Does the tasks of src/world.rs in Python."""

import json
import pickle
import sys
from collections.abc import Callable
from itertools import pairwise
from time import perf_counter
from typing import Any

import lightmesh as lm
import numpy as np
import shapely

setting = json.loads(sys.stdin.readline())
bounds, reach, some = setting["bounds"], setting["range"], setting["some"]
solids, walls = ([np.array(path) for path in setting[kind]] for kind in ("solids", "walls"))
geometries = [*map(shapely.Polygon, solids), *map(shapely.LineString, walls)]
eyes = np.array(setting["eyes"])
points = [tuple(eye) for eye in setting["eyes"]]
shift = 0.0


def build() -> lm.Scene:
    return lm.Scene(lm.solids(solids), lm.walls(walls), bounds=bounds)


scene, moving = build(), build()
kept = scene.views(eyes[: setting["few"]], range=reach)
lights = [lm.Light(at, reach) for at in points[: setting["lights"]]]


def area(within: lm.Scene, eye: tuple[float, float] = points[0]) -> float:
    return within.view(eye, range=reach).area


def move() -> float:
    moving.place_each(moving.ids(), (shift, 0))
    return area(moving)


def add_and_remove() -> int:
    added = [moving.add(geometry)[0] for geometry in geometries[:some]]
    for id in added:
        moving.remove(id)
    return len(added)


def through_door(id: int, eye: tuple[float, float]) -> float:
    scene.set_open(id, True)
    seen = area(scene, eye)
    scene.set_open(id, False)
    return seen


def line_and_ray(eye: tuple[float, float], target: tuple[float, float]) -> float:
    hit = scene.raycast(eye, (3, 1))
    return scene.sees(eye, target) + (hit.distance if hit else 0)


def sun() -> lm.Sun:
    return lm.Sun(shift, 1, default_height=3)


def lamps() -> list[lm.Light]:
    return [lm.Light((points[0][0] + shift, points[0][1]), reach), *lights[1:]]


TASKS: dict[str, Callable[[], Any]] = {
    "build": lambda: area(build()),
    "build from Shapely": lambda: area(lm.Scene(geometries, bounds=bounds)),
    "pickle": lambda: area(pickle.loads(pickle.dumps(scene))),
    "move every occluder": move,
    "add and remove": add_and_remove,
    "doors": lambda: sum(map(through_door, scene.ids()[:some].tolist(), points)),
    "views": lambda: sum(len(scene.view(at, range=reach).outline()) for at in points),
    "ask kept regions": lambda: [region.contains_each(eyes).sum() for region in kept],
    "lines and rays": lambda: sum(line_and_ray(*line) for line in pairwise(points)),
    "batch of measures": lambda: scene.measures(eyes, range=reach).area,
    "batch of lines": lambda: scene.sees_each(eyes[:-1], eyes[1:]),
    "who sees whom": lambda: scene.who_sees_whom(eyes, range=reach).nnz,
    "shade": lambda: scene.shade_hours(eyes, [sun()], 1),
    "shadow shapes": lambda: len(scene.shadows(sun()).geoms),
    "light levels": lambda: scene.light_at(eyes, lamps())[:, 1],
    "picture": lambda: scene.render(lamps(), width=setting["width"])[..., 1],
}

for name in map(str.strip, sys.stdin):
    shift += 1 / 1024
    start = perf_counter()
    answers = TASKS[name]()
    print(json.dumps([perf_counter() - start, float(np.sum(answers, dtype=float))]), flush=True)
