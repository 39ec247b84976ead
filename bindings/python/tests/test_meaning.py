"""Heights, labels, truth values and angles are taken as their users mean them."""

import json
import math
from collections.abc import Callable
from pathlib import Path
from typing import Any

import geopandas
import lightmesh as lm
import numpy as np
import pandas as pd
import pytest
import shapely

WEST = lm.Sun(0, math.radians(45))
BOXES = [shapely.box(0, 10 * row, 2, 10 * row + 2) for row in range(5)]


def shadow_lengths(scene: lm.Scene, sun: lm.Sun = WEST) -> list[float]:
    parts = sorted(scene.shadows(sun).geoms, key=lambda part: part.bounds[1])
    return [round(part.bounds[2] - 2, 6) for part in parts]


def test_measurements_refuse_occluders_with_no_height() -> None:
    heights = [3, math.inf, math.inf, math.inf, math.inf]
    made = lm.solids(BOXES, height=heights, open=[0, 0, 0, 1, 0], blocks=[3, 3, 3, 3, 1])
    scene = lm.Scene(made)
    for measure in scene.shadows, lambda sun: scene.shade_hours([(3, 1)], [sun], 1):
        with pytest.raises(
            ValueError, match="2 of the .* no height, the first being 1.*default_height"
        ):
            measure(WEST)
    assert shadow_lengths(scene, lm.Sun(0, math.radians(45), default_height=5)) == [3, 5, 5]
    yard = lm.Scene(lm.floors(shapely.box(-50, -50, 50, 50)), lm.solids(BOXES[0], height=3))
    assert yard.shadows(WEST).contains(shapely.Point(4, 1))


def test_a_frame_has_the_heights_that_its_file_would(tmp_path: Path) -> None:
    columns = {
        "building": ["yes", "yes", "yes", "yes", "roof"],
        "Height": ["12", "10 ft", None, None, "5"],
        "building:levels": [9, np.nan, 2, np.nan, np.nan],
        "min_height": pd.array([4, None, None, None, None], dtype="Int64"),
    }
    frame = geopandas.GeoDataFrame(columns, geometry=BOXES).set_axis([7, 3, 5, 1, 0])
    (tmp_path / "a.geojson").write_text(text := frame.to_json())
    read = lm.Scene.read(tmp_path / "a.geojson", coordinates="plain")
    added = lm.Scene()
    added.add(frame)
    sun = lm.Sun(0, math.radians(45), default_height=1)
    made: Any = frame, lm.solids(frame), json.loads(text), iter(json.loads(text)["features"])
    for scene in read, added, *map(lm.Scene, made):
        assert shadow_lengths(scene, sun) == [12, 3.048, 6, 1, 5]
        assert [scene.is_solid((1, 1), height=it) for it in (3, 5)] == [False, True]
    assert shadow_lengths(lm.Scene(lm.solids(frame, height=2))) == [2] * 5
    with pytest.warns(UserWarning, match=r"not lengths are ignored \(5\)"):
        lm.Scene(frame.assign(Height="tall"))


def test_the_z_of_an_outline_is_its_top() -> None:
    sloped = shapely.Polygon([(0, 20, 1), (2, 20, 7), (2, 22, 7), (0, 22, 1)])
    outlines = [shapely.force_3d(BOXES[0], 3), shapely.force_3d(BOXES[1]), sloped, BOXES[3]]
    sun = lm.Sun(0, math.radians(45), default_height=1)
    assert shadow_lengths(lm.Scene(outlines), sun) == [3, 1, 7, 1]
    assert shadow_lengths(lm.Scene(sloped)) == [7]
    assert shadow_lengths(lm.Scene(lm.solids(sloped, height=2))) == [2]
    frame = geopandas.GeoDataFrame({"height": [9, 9, None, 9]}, geometry=outlines)
    assert shadow_lengths(lm.Scene(frame)) == [9, 9, 7, 9]


def test_the_z_of_a_point_is_its_height(room: lm.Scene) -> None:
    eyes = geopandas.GeoSeries(shapely.points([(2, 5, 1), (2, 5, 4)]))
    low, high = eyes
    assert room.measures(eyes).area.tolist() == [room.view(it).area for it in eyes] == [70, 100]
    assert room.view(high, height=1).area == room.measures([high], height=1).area == 70
    assert room.raycast(high, (1, 0), range=7) is None and not room.is_solid(shapely.Point(5, 5, 4))
    # From a height of 1, the line to 8 passes 3.3 above the pillar's near edge, and that to 6, 2.7.
    targets = shapely.points([(8, 5, 6), (8, 5, 8)])
    assert [room.sees(low, it) for it in targets] == [False, True]
    assert room.sees_each(low, targets).tolist() == [False, True]
    assert room.visible_targets(low, targets).tolist() == [1]
    assert room.who_sees_whom([high, targets[0]]).toarray().tolist() == [[0, 1], [1, 0]]
    assert room.views(eyes)[1].contains(shapely.Point(8, 5, 4))
    lamps = [lm.Light(shapely.Point(2, 5, z), 20) for z in (8, 10)]
    assert [room.light_at((8, 5), [it]).any() for it in lamps] == [False, True]

    balconies = shapely.points([(7, 5, 0), (7, 5, 1.9), (7, 5, 2.1), (5, 5, 2.9), (5, 5, 3)])
    heightless = lm.Scene(shapely.box(4, 4, 6, 6))
    for scene in room, heightless:
        sun = lm.Sun(0, math.radians(45), default_height=3)
        assert scene.shade_hours(balconies, [sun], 2).tolist() == [2, 2, 0, 2, 0]


def test_a_series_is_matched_by_its_index(room: lm.Scene) -> None:
    heights = pd.Series([1, 2, 3, 4, 5], index=list("abcde"))
    frame = geopandas.GeoSeries(BOXES, index=heights.index)
    assert shadow_lengths(lm.Scene(lm.solids(frame, height=heights[::-1]))) == [1, 2, 3, 4, 5]
    assert shadow_lengths(lm.Scene(lm.solids(frame[3:], height=heights))) == [4, 5]

    eyes = pd.DataFrame([(2, 5), (8, 5)], index=["west", "east"])
    high_east = pd.Series({"east": 9, "west": 0})
    assert room.measures(eyes, height=high_east).area.tolist() == [70, 100]
    assert room.sees_each(eyes, eyes[::-1] + 0.5).tolist() == [True, True]
    assert room.sees_each(eyes[:1], eyes).tolist() == [True, False]
    across = eyes.set_axis(["east", "west"])
    assert room.sees_each(eyes, across, target_height=high_east * 2).tolist() == [False, True]
    suns = pd.Series([WEST, lm.Sun(math.pi, 1)], index=["evening", "morning"])
    assert room.shade_hours([(7, 5)], suns, pd.Series({"morning": 1, "evening": 3})) == 3
    ids = pd.Series({"west": room.add(BOXES[0])[0], "east": 0})
    room.place_each(ids, eyes[::-1])
    assert room.shape(ids["west"]).bounds == (2, 5, 4, 7)


@pytest.mark.parametrize(
    "blocks", [True, np.True_, [True, lm.Channels.LIGHT], pd.Series([True, False], dtype="boolean")]
)
def test_true_means_every_channel(blocks: Any) -> None:
    scene = lm.Scene(lm.solids(BOXES[:2], blocks=blocks))
    assert not scene.light_at((3, 1), [lm.Light((-1, 1), 9)]).any()
    scene.set_rules(0, blocks=lm.Channels.LIGHT)
    assert not scene.sees((-1, 1), (3, 1), channels=True)
    assert not scene.light_at((3, 1), [lm.Light((-1, 1), 9, channels=True)]).any()
    scene.set_rules(0, blocks=True, height=5)
    scene.remove(1)
    assert shadow_lengths(scene) == [5]


def test_a_full_turn_is_allowed_even_as_float32(room: lm.Scene) -> None:
    assert room.measures([(2, 5)], fov=np.array([2 * math.pi], np.float32)).area == 70


BAD: list[tuple[type[Exception], str, Callable[[Any], object]]] = [
    (ValueError, "fov is 90.*radians", lambda room: room.view((1, 1), fov=90)),
    (ValueError, "fov is 90", lambda room: room.sees((1, 1), (2, 2), fov=90)),
    (ValueError, "eye 1: fov is 90", lambda room: room.measures([(1, 1)], fov=[1, 90])),
    (ValueError, "spot is 60", lambda room: room.render([lm.Light((1, 1), 5, spot=(30, 60))])),
    (ValueError, "azimuth is 180", lambda _: lm.Sun.from_compass(180, 0.5)),
    (TypeError, "hours", lambda room: room.shade_hours([(1, 1)], [WEST])),
    (TypeError, "ids", lambda room: room.view((1, 1), ignoring=[False])),
    (
        ValueError,
        "lacks 1.*values",
        lambda room: room.measures(pd.DataFrame(np.eye(2)), range=pd.Series([1, 2], [0, 2])),
    ),
    (
        ValueError,
        "repeats",
        lambda _: lm.solids(geopandas.GeoSeries(BOXES[:2]), height=pd.Series([1, 2], [0, 0])),
    ),
    (
        ValueError,
        "row 1 has none",
        lambda room: room.measures([shapely.Point(1, 1, 1), shapely.Point(1, 1)]),
    ),
    (ValueError, "level slice", lambda room: room.view((1, 1)).contains(shapely.Point(2, 2, 2))),
    (ValueError, "on the ground", lambda room: room.light_at(shapely.Point(2, 2, 2))),
    (
        ValueError,
        "height of point 0 is -1",
        lambda room: room.shade_hours(shapely.Point(2, 2, -1), [WEST], 1),
    ),
]


@pytest.mark.parametrize(("error", "words", "call"), BAD)
def test_what_cannot_be_meant_is_refused(
    room: lm.Scene, error: type[Exception], words: str, call: Callable[[Any], object]
) -> None:
    with pytest.raises(error, match=words):
        call(room)
