"""Space syntax on a plan, and hours of sun in a town."""

import datetime
import math
import pickle
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import geopandas
import lightmesh as lm
import matplotlib
import numpy as np
import pandas as pd
import pytest
import shapely
from pvlib.solarposition import get_solarposition
from scipy.sparse.csgraph import shortest_path

matplotlib.use("agg")
WINTER = "2025-12-21"


@pytest.fixture
def museum(root: Path) -> lm.Scene:
    return lm.Scene.read(root / "examples/museum.dxf", walls="walls")


@pytest.fixture
def town(root: Path) -> geopandas.GeoDataFrame:
    return geopandas.read_file(root / "examples/town.geojson").set_index("id")


def test_a_graph_agrees_with_scipy_and_with_single_views(museum: lm.Scene) -> None:
    graph = museum.graph(1, inside=(20, 8))
    matrix, measures = graph.matrix(), graph.measures(through_vision=True)
    assert np.array_equal(matrix.toarray(), museum.who_sees_whom(graph.centers).toarray())
    steps = shortest_path(matrix, unweighted=True)
    assert measures.mean_depth == pytest.approx(steps.sum(axis=1) / (len(steps) - 1))
    assert graph.measures(1).mean_depth.max() == 1 < measures.mean_depth.min()
    assert measures.through_vision.max() > measures.connectivity.max()
    (node,) = graph.nodes([(20.2, 8.1)])
    assert graph.centers[node].tolist() == [20, 8]
    assert np.array_equal(graph.step_depth((20.2, 8.1)).step_depth, steps[node])
    view = museum.view((20, 8))
    assert (measures.area[node], measures.drift_angle[node]) == (view.area, view.drift_angle)
    x, y = np.subtract(view.polygon().centroid.coords[0], (20, 8))
    assert view.drift_angle == pytest.approx(math.atan2(y, x) % math.tau)


def test_a_floor_is_chosen_by_points_or_polygons() -> None:
    walls = lm.walls([shapely.box(1, 1, 5, 3), shapely.LineString([(3, 1), (3, 3)])])
    scene, west = lm.Scene(walls), shapely.box(1, 1, 3, 3)
    choices: Any = (2, 2), shapely.Point(2, 2), west, geopandas.GeoSeries([west])
    for inside in choices:
        survey = scene.survey(1, (0, 0, 6, 4), inside=inside, range=9)
        assert survey.to_frame().area.tolist() == [4] * 4
        assert survey.measures.status[0, 0] == "off_floor" and np.isnan(survey.measures.drift[0, 0])
    measures = scene.graph(0.5, inside=[(2, 2), (4, 2)]).measures()
    assert measures.connectivity.tolist() == [8] * 18 and measures.area.tolist() == [4] * 18


def test_results_become_tables_and_pictures(museum: lm.Scene) -> None:
    survey = museum.survey(inside=(20, 8))
    assert list(survey.to_frame())[:3] == ["x", "y", "area"]
    drawn: Any = survey.plot("drift").images[0].get_array()
    assert np.array_equal(drawn.filled(np.nan), survey.measures.drift, equal_nan=True)
    assert pickle.loads(pickle.dumps(survey)).to_frame().equals(survey.to_frame())
    measures = museum.graph(1, inside=(20, 8)).measures()
    axes = measures.plot()
    assert axes.figure.axes[1].get_ylabel() == "integration" and len(axes.collections) == 1
    assert pickle.loads(pickle.dumps(measures)).to_frame().equals(measures.to_frame())


def test_an_eye_that_cannot_stand_gives_nan(room: lm.Scene) -> None:
    eyes = [(5, 5), (11, 5)]
    assert np.isnan(list(vars(room.measures(eyes)).values())[:7]).all()
    assert (
        np.isnan(room.range_scans(eyes, 3)).all()
        and np.isnan(room.view((5, 5)).range_scan(3)).all()
    )
    assert math.isnan(room.view((5, 5)).measures().area)


def test_range_scans_give_what_they_hit(room: lm.Scene) -> None:
    assert room.range_scan_hits([(2, 5), (5, 8), (5, 5)], 4).tolist() == [
        [0, -1, -1, -1],
        [-1, -1, -1, 0],
        [-1] * 4,
    ]
    assert room.view((2, 5), range=1).range_scan_hits(1).tolist() == [-1]


def test_the_sun_stands_where_pvlib_has_it() -> None:
    random, worst = np.random.default_rng(0), 0.0
    for longitude, latitude in random.uniform((-180, -89), (180, 89), (40, 2)):
        times = pd.to_datetime(random.integers(-(10**9), 3 * 10**9, 50), unit="s", utc=True)
        theirs = get_solarposition(times, latitude, longitude).query("apparent_elevation > 0")
        angles = np.radians(theirs[["azimuth", "apparent_elevation"]].to_numpy())
        for time, (azimuth, elevation) in zip(theirs.index, angles, strict=True):
            sun, other = lm.Sky((longitude, latitude)).sun_at(time), lm.Sun.from_compass(azimuth, 0)
            aside = math.remainder(sun.shadow_direction - other.shadow_direction, math.tau)
            worst = max(worst, math.hypot(aside * math.cos(elevation), sun.elevation - elevation))
    assert 0 < math.degrees(worst) < 0.01


def test_a_town_in_degrees_gives_what_its_file_and_its_projections_do(
    town: geopandas.GeoDataFrame, root: Path
) -> None:
    found = lm.sun_hours(town, WINTER, spacing=12)
    assert found.crs == town.crs and set(found.surface) == {"ground", "roof"}
    roofs = found[found.surface == "roof"]
    assert town.loc[roofs.building].contains(roofs.geometry, align=False).all()
    assert 0 < roofs.sun_hours.min() + 1 < roofs.sun_hours.max() == pytest.approx(8.85, abs=0.05)
    assert np.ptp(found.sun_hours + found.shade_hours) < 1e-9
    some: Any = found.geometry[::7]
    read = lm.Scene.read(root / "examples/town.geojson").sun_hours(WINTER, some).to_geoframe()
    assert read.geom_equals_exact(some, 1e-9, align=False).all()
    others = [lm.sun_hours(town.to_crs(crs), WINTER, some) for crs in (3857, 32633)]
    others.append(lm.sun_hours(town, WINTER, some.get_coordinates()))
    assert others[0].crs == 3857 and all(it.index.equals(some.index) for it in others)
    for other in read, *others:
        assert np.abs(other.sun_hours.to_numpy() - found.sun_hours[::7]).max() < 0.07


def test_hours_agree_with_shadows_and_add_up_over_days(town: geopandas.GeoDataFrame) -> None:
    scene = lm.Scene(town.to_crs(32632))
    ground = scene.sun_hours(WINTER, spacing=9, height=0, minutes=60)
    suns, hours = zip(*scene.sky.path(WINTER, minutes=60), strict=True)
    assert ground.shade_hours == pytest.approx(scene.shade_hours(ground.points, suns, hours))
    assert len(ground.plot().images) == 1
    days = [datetime.date(2025, 3, day) for day in (1, 2, 3)]
    each = sum(scene.sun_hours(day, ground.points).sun_hours for day in days)
    assert scene.sun_hours(days[0], ground.points, until=days[2]).sun_hours == pytest.approx(
        each, abs=0.25
    )


def test_a_south_facade_has_the_winter_sun_and_a_north_one_none() -> None:
    scene, sky = lm.Scene(lm.solids(shapely.box(0, 0, 4, 2), height=2)), lm.Sky((11, 44))
    walls = scene.sun_hours(WINTER, facades=True, spacing=1, sky=sky).to_frame()
    assert len(walls) == 24 and set(walls.surface) == {"facade"}
    assert walls[walls.y == 0].shade_hours.max() == walls[walls.y == 2].sun_hours.max() == 0
    skies = lm.Sky((11, -44)), lm.Sky((11, 44), north=-math.pi / 2), lm.Sky((11, 44), y_down=True)
    for sky, day in zip(skies, ["2025-06-21", WINTER, WINTER], strict=True):
        assert scene.sun_hours(day, (2, 2), height=[0, 1], sky=sky).shade_hours.tolist() == [0, 0]


def test_shadows_at_a_local_time_come_whole_or_by_building(town: geopandas.GeoDataFrame) -> None:
    time = pd.Timestamp("2025-06-21 17:30", tz="Europe/Rome")
    whole, each = lm.shadows(town, "2025-06-21T15:30Z"), lm.shadows(town, time, by_building=True)
    assert whole.crs == each.crs == town.crs and each.index.equals(town.index)
    assert each.union_all().area == pytest.approx(whole.geometry[0].area, rel=1e-5)
    assert lm.shadows(town.to_crs(3857), time)["area"][0] == pytest.approx(
        whole["area"][0], rel=1e-3
    )
    assert (each.bounds.maxx > town.bounds.maxx + 1e-5).all()
    assert lm.shadows(town, "2025-06-21T00:00Z", by_building=True).empty


def test_parks_and_cellars_cast_no_shadow(town: geopandas.GeoDataFrame) -> None:
    town.loc["b1", "building"] = None
    town.loc["b2", "location"] = "underground"
    with pytest.warns(UserWarning, match=r"left out \(2\)"):
        each = lm.shadows(town, "2025-06-21T10:00Z", by_building=True)
    assert each.index.equals(town.index[2:])
    park = geopandas.GeoDataFrame(
        {"barrier": ["fence"]}, geometry=[shapely.box(0, 0, 1e-3, 1e-3)], crs=4326
    )
    assert lm.sun_hours(park, WINTER, (5e-4, 5e-4)).surface.tolist() == ["ground"]


def test_few_cameras_cover_the_floor(root: Path) -> None:
    said = subprocess.check_output([sys.executable, root / "bindings/python/examples/cameras.py"])
    count, _, _, covered, _, _, floor = said.decode().splitlines()[-1].split()
    assert int(count) < 20 and 0.95 < float(covered) / float(floor) < 1.05


BAD: list[tuple[str, Callable[[Any], object]]] = [
    ("point 1 is in a solid", lambda room: room.graph(1, inside=[(1, 1), (5, 5)])),
    ("wider spacing", lambda room: room.graph(0.019)),
    ("radius is 0", lambda room: room.graph(1).measures(0)),
    ("no place on the globe", lambda room: room.sun_hours(WINTER)),
    ("has no zone", lambda _: lm.Sky((0, 0)).sun_at("2025-06-21T17:30")),
    ("longitude and then a latitude", lambda _: lm.Sky((35, 139))),
    ("last date", lambda _: lm.Sky((0, 0)).path(WINTER, "2025-01-01")),
    ("has a CRS", lambda _: lm.sun_hours(geopandas.GeoSeries([shapely.box(0, 0, 1, 1)]), WINTER)),
    (
        "1 of the occluders have no height",
        lambda _: lm.sun_hours(
            geopandas.GeoSeries([shapely.box(0, 0, 1e-4, 1e-4)], crs=4326), WINTER
        ),
    ),
]


@pytest.mark.parametrize(("words", "call"), BAD)
def test_what_cannot_be_studied_is_refused(
    room: lm.Scene, words: str, call: Callable[[Any], object]
) -> None:
    with pytest.raises(ValueError, match=words):
        call(room)
