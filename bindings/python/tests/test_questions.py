import copy
import io
import json
import math
import pickle
from collections.abc import Callable
from pathlib import Path
from typing import Any

import lightmesh as lm
import numpy as np
import pytest
import shapely
from PIL import Image
from scipy.sparse.csgraph import shortest_path

BOUNDS = (0, 0, 10, 10)


def test_edits_show_at_once(room: lm.Scene) -> None:
    room.set_open(0, True)
    assert room.view((2, 5)).area == 100
    room.set_rules(0, open=False, blocks=lm.Channels.custom(3))
    assert [room.view((2, 5), channels=it).area for it in (1, 32)] == [100, 70]
    room.remove(0)
    (wall,) = room.add(lm.walls([(0, 0), (5, 0)], one_way="left"))
    room.place(wall, (5, 0), math.pi / 2, scale=2)
    room.settle()
    assert room.measures([(2, 5), (8, 5)]).area.tolist() == [50, 100]
    assert room.shape(wall).hausdorff_distance(shapely.LineString([(5, 0), (5, 10)])) < 1e-9
    with pytest.raises(ValueError, match="point"):
        room.add([[0, 0, 1, 1], [0, 0, 1, np.nan]])
    assert room.ids().tolist() == [wall] != [0]


def test_many_occluders_move_in_one_call() -> None:
    each, single = (lm.Scene([[0, 0, 2, 0], [0, 0, 3, 0]], bounds=BOUNDS) for _ in range(2))
    each.place_each(each.ids(), [(1, 2), (7, 3)], angles=math.pi / 2)
    single.place(0, (1, 2), math.pi / 2)
    single.place(1, (7, 3), math.pi / 2, scale=(1, 5))
    assert each.view((5, 4)).area == single.view((5, 4)).area < 100
    assert each.raycast((5, 4), (1, 0)) == lm.Hit((7, 4), (-1, 0), 2, 1)


def test_a_lone_geometry_is_added_like_a_list_of_one() -> None:
    ring = [(4, 4), (6, 4), (6, 6), (4, 6)]
    holed = shapely.Polygon([(3, 3), (7, 3), (7, 7), (3, 7)], [ring])
    for geometry in shapely.Polygon(ring), shapely.LineString(ring), holed, shapely.Polygon():
        lone, listed = (lm.Scene(it, bounds=BOUNDS) for it in (geometry, [geometry]))
        assert lone.ids().tolist() == listed.ids().tolist()
        areas = [it.measures([(1, 5), (5, 5)]).area.tolist() for it in (lone, listed)]
        assert np.array_equal(areas[0], areas[1], equal_nan=True)


def test_single_questions(room: lm.Scene) -> None:
    assert [room.sees((2, 5), (8, 5), target_height=it) for it in (8, 10)] == [False, True]
    assert room.sees((2, 5), (8, 5), ignoring=0) and room.sees((2, 5), (8, 5), height=3)
    assert room.raycast((2, 5), (1, 0)) == lm.Hit((4, 5), (-1, 0), 2, 0)
    assert room.raycast((2, 5), (1, 0), range=1) is None
    assert room.visible_targets((2, 5), [(1, 1), (8, 5), (3, 9)]).tolist() == [0, 2]
    split = lm.Scene([[0, 2, 10, 2], [5, 2.25, 5, 10]], bounds=BOUNDS)
    assert split.view((1, 2), mounted=(0, -1)).area == 20
    assert split.gaps(0.5) == [lm.Gap((5, 2.25), (5, 2), 0.25, 1, 0)]


def test_regions(room: lm.Scene) -> None:
    west, east, blind = room.views([(2, 5), (8, 5), (5, 5)])
    assert west.eye == (2, 5) and west.occluders().tolist() == [0]
    assert west.contains_each([[(1, 1), (8, 5)]]).tolist() == [[True, False]]
    assert west.range_scan(4) == pytest.approx([2, 5, 2, 5])
    assert west.visible_fraction([(1, 5), (9, 5)]) == pytest.approx(3 / 8)
    assert shapely.geometry.shape(west.__geo_interface__).area == 70
    assert lm.union([west, east]).area == pytest.approx((west.polygon() | east.polygon()).area)
    shared = west.polygon() & east.polygon()
    assert lm.intersection([west, east]).area == pytest.approx(shared.area)
    assert blind.status == "inside_solid" and blind.polygon().is_empty
    assert shapely.area(room.polygons([(5, 5), (2, 5), (5, 5)])).tolist() == [0, 70, 0]


def test_batches_broadcast_and_agree_with_single_calls(room: lm.Scene) -> None:
    random = np.random.default_rng(0)
    eyes, ranges = random.uniform(0, 10, (40, 1, 2)), [1, 4, np.inf]
    facings, tops = random.uniform(0, 7, (40, 1)), [0, 4, 9]
    areas = room.measures(eyes, range=ranges, facing=facings, fov=2).area
    scans = room.range_scans(eyes, 5, range=ranges, facing=facings, fov=2)
    sees = room.sees_each(eyes, (9, 5), target_height=tops)
    for row, column in np.ndindex(40, 3):
        region = room.view(eyes[row, 0], range=ranges[column], facing=facings[row, 0], fov=2)
        assert np.nan_to_num(areas[row, column]) == region.area
        assert np.array_equal(scans[row, column], region.range_scan(5), equal_nan=True)
        assert sees[row, column] == room.sees(eyes[row, 0], (9, 5), target_height=tops[column])
    assert room.measures([]).area.shape == room.polygons([]).shape == (0,)
    assert room.measures((2, 5)).area == 70


def test_dead_ground_is_a_hole_and_glass_tints(room: lm.Scene) -> None:
    view = room.view((2, 5), height=12, target_height=0)
    (polygon,) = room.polygons([(2, 5)], height=12, target_height=[0])
    assert polygon.is_valid and polygon.area == pytest.approx(view.area)
    assert len(polygon.geoms[0].interiors) == 1 and view.polygon() == polygon
    assert view.contains_each(shapely.points([(7, 5, 0), (8, 5, 0)])).tolist() == [False, True]
    panes = [[3, 0, 3, 9], [4, 0, 4, 9], [5, 0, 5, 9]]
    tints: Any = (1, 0.5, 0.5), ["#fff", (1, 0.125, 1), (1, 1, 0.125)]
    for tint in tints:
        scene = pickle.loads(pickle.dumps(lm.Scene(lm.walls(panes, tint=tint))))
        lit = scene.light_at((6, 5), [lm.Light((2, 5), 9, falloff="none")])
        assert lit == pytest.approx([1, 0.125, 0.125])


def test_who_sees_whom_is_every_pair(room: lm.Scene) -> None:
    random = np.random.default_rng(1)
    agents, ranges = random.uniform(0, 10, (300, 2)), random.uniform(2, 9, 300)
    expected = room.sees_each(agents[:, None], agents, range=ranges[:, None])
    np.fill_diagonal(expected, False)
    assert np.array_equal(room.who_sees_whom(agents, range=ranges).toarray(), expected)
    assert shortest_path(room.who_sees_whom([(2, 5), (8, 5), (5, 9)]))[0].tolist() == [0, 2, 1]
    assert room.who_sees_whom([]).shape == (0, 0)


def test_a_survey_runs_from_the_least_y(room: lm.Scene) -> None:
    centers, measures, area = room.survey(2, (0, 0, 10, 6))
    assert centers.shape == (3, 5, 2) and area == (0, 0, 10, 6)
    assert np.argwhere(np.isnan(measures.area)).tolist() == [[2, 2]]
    assert measures.area[2, 0] == room.view((1, 5)).area


def test_shadows_and_hours_of_shade(room: lm.Scene) -> None:
    west, south = (lm.Sun.from_compass(math.radians(it), math.pi / 4) for it in (270, 180))
    assert (room.shadows(west) ^ shapely.box(4, 4, 9, 6)).area < 1e-5
    night = lm.Sun(0, -0.1)
    assert room.shadows(night).is_empty
    hours = room.shade_hours([(8, 5), (5, 8), (1, 1)], [west, south, night], [2, 0.5, 9])
    assert hours.tolist() == [2, 0.5, 0]


def test_pictures_agree_with_light_levels(room: lm.Scene) -> None:
    lights = [lm.Light((2, 8), 20, color=(0.5, 0, 0), falloff="none")]
    picture = room.render(lights, ambient="#0000ff", width=100)
    assert picture.shape == (100, 100, 3)
    assert picture[[20, 80], [80, 80]].tolist() == [[188, 0, 255], [0, 0, 255]]
    levels = room.light_at([(8, 8), (8, 2)], lights, ambient="#0000ff")
    assert levels.tolist() == [[0.5, 0, 1], [0, 0, 1]]
    assert room.render(sun=lm.Sun(0, math.pi / 4), width=10)[5, [8, 9], 0].tolist() == [0, 255]


def test_light_levels_do_not_depend_on_earlier_calls(room: lm.Scene) -> None:
    points = np.random.default_rng(0).uniform(0, 10, (200, 2))
    first, second = lm.Light((2, 8), 20), lm.Light((9, 1), 6, color="#ff0000")
    sun = lm.Sun(0, math.pi / 4)
    calls = ([first, second], sun, "#102030"), ([second], None, None), (None, sun, None)
    for step, (lights, sky, ambient) in enumerate(calls * 2):
        room.set_open(0, step == 4)
        kept, fresh = (
            it.light_at(points, lights, sun=sky, ambient=ambient) for it in (room, copy.copy(room))
        )
        assert np.array_equal(kept, fresh) and kept.any()


def test_views_with_no_range_follow_edits_to_a_file_without_bounds(tmp_path: Path) -> None:
    path = tmp_path / "open.json"
    path.write_text(json.dumps({"walls": [[[x, 0], [x, 20]] for x in (0, 5, 10, 20)]}))
    scene = lm.Scene.read(path)
    # Vacant ids are then reused in an order that a copy does not share.
    scene.remove(2)
    scene.remove(1)
    edits: list[Callable[[], object]] = [
        lambda: None,
        lambda: scene.add([8, 0, 8, 20]),
        lambda: scene.place(scene.ids()[1], (3, 0)),
        lambda: scene.set_open(3, True),
        lambda: scene.set_rules(0, blocks=0),
        lambda: scene.remove(scene.ids()[1]),
    ]
    areas = set()
    for edit in edits:
        edit()
        found, expected = (it.views([(2, 9), (15, 9)]) for it in (scene, copy.copy(scene)))
        assert [it.occluders().tolist() for it in found] == [
            it.occluders().tolist() for it in expected
        ]
        assert [it.area for it in found] == pytest.approx([it.area for it in expected])
        areas.add(tuple(round(it.area, 3) for it in found))
    assert len(areas) == len(edits)


def test_scenes_and_regions_show_themselves(room: lm.Scene) -> None:
    plain, lit = (
        np.asarray(Image.open(io.BytesIO(it._repr_png_() or b"")), int)
        for it in (room, room.view((2, 5)))
    )
    assert lit.shape == plain.shape == (640, 640, 3)
    assert lit[320, 150].sum() > plain[320, 150].sum() + 100 > lit[320, 500].sum()
    assert lm.Scene()._repr_png_() is None


def test_level_files(root: Path, tmp_path: Path) -> None:
    village = lm.Scene.read(root / "examples/village/village.json")
    assert village.render(width=64).std() > 10

    path = tmp_path / "open.json"
    path.write_text(json.dumps({"walls": [[[0, 0], [20, 20]]], "colour": 1}))
    with pytest.warns(lm.LevelWarning, match="colour"):
        scene = lm.Scene.read(path)
    assert scene.view((50, 0), range=1).area == pytest.approx(math.pi)
    assert not scene.view((2, 1)).contains((1, 2))
    scene.remove(0)
    assert scene.view((2, 1)).area == 22 * 22

    path = tmp_path / "town.geojson"
    path.write_text(shapely.to_geojson(shapely.box(12.5, 0, 12.501, 0.001)))
    town = lm.Scene.read(path, polygons="floor")
    assert town.projection
    middle = town.projection.to_metres((12.5005, 0.0005))
    assert town.view(middle).area == pytest.approx(111.32 * 110.57, rel=1e-3)
    with pytest.raises(ValueError, match="to_metres"):
        town.view((12.5005, 0.0005))
    with pytest.raises(ValueError, match="to_metres"):
        town.measures([[12.5005, 0.0005]])
    half = lm.Scene.read(path, polygons="floor", bounds=(12.5, 0, 12.501, 0.0005))
    assert half.view(middle - 1).area == pytest.approx(town.view(middle).area / 2)
    assert town.projection.to_degrees(middle) == pytest.approx([12.5005, 0.0005])
