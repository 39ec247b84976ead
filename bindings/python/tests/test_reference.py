"""The scene that every language is asked about; `bindings/reference/src/scene.rs` has the questions."""

import math
import os
from itertools import pairwise
from pathlib import Path
from typing import Any

import lightmesh as lm
import numpy as np
import shapely


def rings(shape: shapely.MultiPolygon) -> list[float]:
    corners = (shapely.get_coordinates(it)[:-1] for it in shapely.get_rings(list(shape.geoms)))
    return [number for ring in corners for number in (len(ring), *ring.ravel())]


def checksum(picture: Any) -> int:
    total = 0
    for byte in np.dstack([picture, np.full(picture.shape[:2], 255)]).ravel().tolist():
        total = (31 * total + byte) % 2**32
    return total


def eye(numbers: Any) -> lm.Eye:
    x, y, reach, facing, fov, height = numbers
    # Python takes a wider cone for one that was given in degrees.
    return lm.Eye((x, y), range=reach, facing=facing, fov=min(fov, math.tau), height=height)


def sight(scene: lm.Scene, eyes: list[lm.Eye], points: Any, clip: Any) -> dict[str, Any]:
    views = [scene.view(it) for it in eyes]
    union, area = lm.union(views), 0.0
    for ring in map(shapely.get_coordinates, shapely.get_rings(list(union.geoms))):
        for (x0, y0), (x1, y1) in pairwise(ring):
            area += x0 * y1 - y0 * x1
    return {
        "tagged": scene.tagged("crate"),
        # Where an eye cannot stand, Rust has zeros.
        "measures": np.nan_to_num([list(vars(it.measures()).values())[:7] for it in views]),
        "outline": views[0].outline(),
        "clipped": [scene.view(it, clip=clip).area for it in eyes],
        "sees": [[scene.sees(it, point) for point in points] for it in eyes],
        "is_on_wall": [scene.is_on_wall(point) for point in points],
        "union": rings(union),
        "union_area": area / 2,
        "gaps": [(*it.start, *it.end, it.occluder, it.is_at_end) for it in scene.gaps(0.5)],
        "survey": np.nan_to_num(scene.survey(4).measures.area, nan=-1),
    }


def light(scene: lm.Scene, given: dict[str, Any], points: Any) -> dict[str, Any]:
    lighting, (x, y, height, radius) = lm.Lighting(scene), given["targets"].reshape(-1, 4).T
    rows, targets = given["viewers"].reshape(-1, 8), np.c_[x, y]
    viewers = [lm.Viewer(eye(it[:6]), darkvision=it[6], threshold=it[7]) for it in rows]
    sizes: lm.TargetOptions = {"height": height, "radius": radius}
    viewport, fog = lm.Viewport(lighting), lm.Fog(0.5)
    for team in viewers, viewers[:1]:
        viewport.set_viewers(team)
        viewport.explore(fog)
    pairs = lighting.who_perceives_whom(viewers, targets, **sizes)
    return {
        "light_at": lighting.light_at_each(points),
        "perceives": [lighting.perceives_each(it, targets, **sizes) for it in viewers],
        "who_perceives_whom": np.argwhere(pairs.toarray()),
        "fog_area": fog.remembered_area,
        "fog_states": fog.state_each(points),
        "fog_bytes": list(fog.save()),
        "picture": checksum(lighting.render(width=64)),
        "picture_with_fog": checksum(viewport.render(fog=fog, width=64)),
    }


def test_the_shared_scene_gives_the_same_bits_as_rust(root: Path) -> None:
    lines = map(str.split, Path(os.environ["LIGHTMESH_ANSWERS"]).read_text().splitlines())
    rust = {name: np.array(numbers, float) for name, *numbers in lines}
    asked = "eyes", "points", "viewers", "targets", "clip", "block", "tile_rows", "alpha"
    given = {name: rust.pop(name) for name in asked}
    scene = lm.Scene.read(root / "bindings/reference/scene.json")
    eyes, points = list(map(eye, given["eyes"].reshape(-1, 6))), given["points"].reshape(-1, 2)

    found = sight(scene, eyes, points, given["clip"]) | light(scene, given, points)
    scene.set_open(scene.tagged("door")[0], True)
    found["opened"] = [scene.view(it).area for it in eyes]
    left, bottom, right, top = given["block"]
    scene.reshape(scene.tagged("pillar")[0], shapely.box(left, bottom, right, top))
    found["reshaped"] = [scene.view(it).area for it in eyes]
    tiles = lm.TileMap(given["tile_rows"].reshape(6, 8))
    found["tile_measures"] = list(vars(tiles.view((1.5, 1.5)).measures()).values())[:7]
    found["tile_cells"] = tiles.cells_seen_from((1, 1), 5)
    found["traced"] = rings(lm.Tracer().trace(given["alpha"].reshape(8, 8).astype(np.uint8)))

    assert found.keys() == rust.keys()
    for name, expected in rust.items():
        assert np.ravel(found[name]).astype(float).tolist() == expected.tolist(), name
