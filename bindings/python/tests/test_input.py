"""Geometry and numbers in the forms that users bring, sound or not."""

from collections.abc import Callable
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import geopandas
import lightmesh as lm
import numpy as np
import pandas as pd
import pytest
import shapely

BOUNDS = (0, 0, 10, 10)
PILLAR = shapely.box(4, 4, 6, 6)
RING = shapely.get_coordinates(PILLAR)
SEGMENTS = np.stack([RING[:-1], RING[1:]], axis=1)
FEATURE = {"type": "Feature", "geometry": PILLAR.__geo_interface__, "properties": {}}
EYES = np.array([[2, 5], [1, 1], [5, 5], [11, 0]])


@pytest.mark.parametrize(
    "geometry",
    [
        PILLAR,
        PILLAR.exterior,
        shapely.force_3d(PILLAR),
        [None, shapely.Polygon(), PILLAR],
        iter([PILLAR]),
        shapely.GeometryCollection([shapely.MultiPolygon([PILLAR]), PILLAR.boundary]),
        shapely.MultiLineString(list(SEGMENTS)),
        SimpleNamespace(__geo_interface__=PILLAR.__geo_interface__),
        [FEATURE],
        {"type": "FeatureCollection", "features": [FEATURE, {**FEATURE, "geometry": None}]},
        geopandas.GeoDataFrame({"name": ["a"]}, geometry=[PILLAR], crs=32633),
        geopandas.GeoSeries([PILLAR]),
        RING,
        RING.tolist(),
        [RING[:2], RING[1:].tolist()],
        SEGMENTS.astype(">i2"),
        np.asfortranarray(SEGMENTS, np.float32),
        pd.DataFrame(SEGMENTS.reshape(-1, 4)),
    ],
)
def test_any_form_of_the_pillar_casts_its_shadow(geometry: Any) -> None:
    assert lm.Scene(geometry, bounds=BOUNDS).view((2, 5)).area == 70


@pytest.mark.parametrize(
    "nothing", [[], np.empty((0, 4)), shapely.Polygon(), geopandas.GeoSeries([])]
)
def test_no_geometry_blocks_nothing(nothing: Any) -> None:
    assert lm.Scene(nothing, bounds=BOUNDS).view((2, 5)).area == 100


@pytest.mark.parametrize(
    "eyes",
    [
        *(EYES.astype(kind) for kind in ["u1", "i4", "f2", "f4", ">f8", "g", "O"]),
        np.asfortranarray(EYES, float),
        np.repeat(EYES, 2, axis=1).astype(float)[:, ::2],
        EYES[::-1].astype(float)[::-1],
        np.frombuffer(b"x" + EYES.astype(float).tobytes(), offset=1).reshape(4, 2),
        pd.DataFrame(EYES, columns=["x", "y"]),
        shapely.points(EYES),
        shapely.MultiPoint(EYES),
        geopandas.GeoSeries.from_xy(EYES[:, 0], EYES[:, 1]),
    ],
)
def test_eyes_come_in_any_dtype_and_stride(room: lm.Scene, eyes: Any) -> None:
    measures = room.measures(eyes)
    singles = [room.view(eye).measures().area for eye in map(shapely.Point, EYES)]
    assert np.array_equal(measures.area, singles, equal_nan=True) and singles[0] == 70
    assert measures.status.tolist() == ["ok", "ok", "inside_solid", "outside_bounds"]


def test_bodies_and_holes() -> None:
    yard = shapely.box(1, 1, 9, 9).difference(PILLAR)
    scenes = [lm.Scene(make(yard), bounds=BOUNDS) for make in (lm.walls, lm.solids, lm.floors)]
    inside = [[scene.is_solid(at) for at in [(0.5, 5), (2, 5), (5, 5)]] for scene in scenes]
    assert inside == [[False] * 3, [False, True, False], [True, False, True]]


def test_rules_follow_their_rows_into_parts() -> None:
    pair = shapely.MultiPolygon([shapely.box(1, 0, 2, 1), shapely.box(1, 2, 2, 3)])
    with pytest.warns(UserWarning, match="points have no outline"):
        made = lm.solids([shapely.Point(0, 0), pair, shapely.box(1, 4, 2, 5)], height=[9, 1, 3])
    assert made.rows.tolist() == [1, 1, 2]
    starts = np.array([[0, 0.5], [0, 2.5], [0, 4.5]])
    sees = lm.Scene(made).sees_each(starts, starts + [3, 0], height=2)
    assert sees.tolist() == [True, True, False]


def test_float32_widens_the_contact_tolerance() -> None:
    wide, narrow = (lm.Scene(SEGMENTS.astype(kind), bounds=BOUNDS) for kind in ("f4", "f8"))
    assert wide.contact_tolerance > 10 * narrow.contact_tolerance


BAD: list[tuple[type[Exception], str, Callable[[Any], object]]] = [
    (ValueError, "occluder 1.*point 0", lambda _: lm.Scene([[0, 0, 1, 1], [np.nan, 0, 1, 1]])),
    (ValueError, r"not \(2, 3\)", lambda _: lm.Scene(np.zeros((2, 3)))),
    (ValueError, "row 1.*2 points", lambda _: lm.Scene([RING, RING[:1]])),
    (ValueError, "3 points", lambda _: lm.solids([[0, 0, 1, 1]])),
    (ValueError, "longitude", lambda _: lm.Scene(geopandas.GeoSeries([PILLAR], crs=4326))),
    (ValueError, "not a geometry", lambda _: lm.Scene({"type": "Blob"})),
    (ValueError, "height is shaped", lambda _: lm.solids(PILLAR, height=[1, 2])),
    (ValueError, "height", lambda _: lm.Scene(lm.solids(PILLAR, height=np.nan))),
    (ValueError, "Channels", lambda _: lm.Scene(lm.solids(PILLAR, blocks=-1))),
    (ValueError, "bounds", lambda _: lm.Scene(bounds=(1, 1, 0, 0))),
    (ValueError, "needs a range", lambda _: lm.Scene(PILLAR).view((0, 0))),
    (TypeError, "Scene.read", lambda _: lm.Scene("plan.json")),
    (FileNotFoundError, "missing", lambda _: lm.Scene.read("missing.json")),
    (ValueError, "test_input.py", lambda _: lm.Scene.read(Path(__file__))),
    (TypeError, "no option 'radius'", lambda room: room.view((1, 1), radius=2)),
    (TypeError, "no option 'radius'", lambda room: room.measures(EYES, radius=[2])),
    (TypeError, "range: ", lambda room: room.view((1, 1), range="far")),
    (TypeError, "no rule 'tall'", lambda room: room.set_rules(0, tall=1)),
    (TypeError, "complex", lambda room: room.measures(EYES.astype(complex))),
    (ValueError, "shaped", lambda room: room.view((1, 2, 3))),
    (ValueError, "one point", lambda room: room.view(EYES)),
    (ValueError, "eye 1: ", lambda room: room.measures([(1, 1), (np.inf, 1)])),
    (ValueError, "eye 0: ", lambda room: room.measures(np.ma.masked_equal(EYES, 2))),
    (
        ValueError,
        "line 900: ",
        lambda room: room.sees_each((1, 1), [(2, 2)] * 900 + [(np.nan, 2)] * 900),
    ),
    (ValueError, "agent 1: ", lambda room: room.who_sees_whom(EYES[:2], range=[1, -1])),
    (ValueError, "differ in shape", lambda room: room.measures(EYES, range=[1, 2, 3])),
    (ValueError, "must be points", lambda room: room.measures([PILLAR])),
    (ValueError, "count", lambda room: room.range_scans(EYES, -1)),
    (ValueError, "spacing", lambda room: room.survey(1e-9)),
    (ValueError, "elevation", lambda room: room.shadows(lm.Sun(0, 45))),
    (ValueError, "pixels", lambda room: room.render(width=10**6)),
    (ValueError, "light 0", lambda room: room.render([lm.Light((1, 1), -1)])),
    (ValueError, "finite", lambda room: room.light_at([(np.nan, 1)])),
    (TypeError, "ids", lambda room: room.place_each([0.5], (1, 1))),
    (ValueError, "positions", lambda room: room.place_each([0], EYES)),
    (KeyError, "not in the scene", lambda room: room.remove(-1)),
    (KeyError, "not in the scene", lambda room: room.measures(EYES, ignoring=[5])),
]


@pytest.mark.parametrize(("error", "words", "call"), BAD)
def test_bad_input_raises_the_usual_error(
    room: lm.Scene, error: type[Exception], words: str, call: Callable[[Any], object]
) -> None:
    with pytest.raises(error, match=words):
        call(room)
