"""Coordinate systems, beside pyproj: positions stay in the user's, and lengths are true."""

import math
import pickle
from pathlib import Path
from typing import Any

import geopandas
import lightmesh as lm
import numpy as np
import pyproj
import pytest
import shapely
from pyproj.enums import PJType

EARTH = pyproj.Geod(ellps="WGS84")
NOON = lm.Sun.from_compass(math.pi, math.radians(45))
OSLO = (10.75, 60.0)
PLACES = [
    (3857, OSLO),
    (32633, OSLO),
    (3035, (-9.14, 38.72)),
    (2263, (-73.98, 40.75)),
    (3413, (-20.0, 64.0)),
    (2053, (28.0, -26.2)),
    ("ESRI:54009", OSLO),
]


def nearby(place: tuple[float, float], east: Any, north: Any) -> geopandas.GeoSeries:
    """Points so many metres east and north of a longitude and latitude."""
    east, north = np.broadcast_arrays(np.atleast_1d(east), north)
    x, y = (np.full(len(east), it) for it in place)
    x, y, _ = EARTH.fwd(x, y, np.degrees(np.arctan2(east, north)), np.hypot(east, north))
    return geopandas.GeoSeries(shapely.points(x, y), crs=4326)


def house(place: tuple[float, float], crs: Any, **columns: Any) -> geopandas.GeoDataFrame:
    """20 m square, with its south-west corner at `place`."""
    ring = shapely.Polygon(nearby(place, [0, 20, 20, 0], [0, 0, 20, 20]).get_coordinates().values)
    return geopandas.GeoDataFrame(columns, index=[0], geometry=[ring], crs=4326).to_crs(crs)


def on_ground(geometry: Any, crs: Any) -> shapely.Geometry:
    degrees: shapely.Geometry = geopandas.GeoSeries([geometry], crs=crs).to_crs(4326)[0]
    return degrees


def pair(points: geopandas.GeoSeries, crs: Any) -> tuple[float, float]:
    x, y = points.to_crs(crs).get_coordinates().values[0].tolist()
    return x, y


@pytest.mark.parametrize(("crs", "place"), PLACES)
def test_lengths_shadows_and_north_are_true(crs: Any, place: Any, tmp_path: Path) -> None:
    frame = house(place, crs, height="30 m")
    scenes = [lm.Scene(frame)]
    if isinstance(crs, int):
        (tmp_path / "a.geojson").write_text(frame.to_json())
        scenes.append(lm.Scene.read(tmp_path / "a.geojson"))
    unit = pyproj.CRS(crs).axis_info[0].unit_conversion_factor
    for scene in [*scenes, pickle.loads(pickle.dumps(scenes[0]))]:
        assert pyproj.CRS(scene.crs) == pyproj.CRS(crs) and scene.projection is None
        eye = nearby(place, -7, 10)
        for given in eye, eye.to_crs(32632), pair(eye, crs):
            assert scene.view(given, range=99).measures().nearest * unit == pytest.approx(7, 3e-3)
        # A degree of error in north would move the shadow's far corners by half a metre.
        probes = nearby(place, [0.2, -0.2, 19.8, 20.2, 10], [49.7, 49.7, 49.7, 49.7, 50.3])
        assert scene.shade_hours(probes, [NOON], 1).tolist() == [1, 0, 1, 0, 0]
        area, _ = EARTH.geometry_area_perimeter(on_ground(scene.shadows(NOON), crs))
        assert abs(area) == pytest.approx(20 * 50, 3e-3)


def test_every_position_in_web_mercator_is_in_web_mercator() -> None:
    def at(east: float, north: float) -> Any:
        return pair(nearby(OSLO, east, north), 3857)

    def near(point: Any) -> Any:
        return pytest.approx(point, abs=0.01)

    frame, bounds = house(OSLO, 3857, height=9), (*at(-50, -50), *at(50, 50))
    scene, eye = lm.Scene(frame, bounds=bounds), at(-10, 10)
    assert scene.bounds == near(bounds) and scene.shape(0).bounds == near(frame.total_bounds)
    above = scene.view(eye, height=10)
    assert above.area == pytest.approx(100 * 100, 1e-4) and above.eye == near(eye)
    assert above.contains(at(49, 49)) and not above.contains_each(nearby(OSLO, 51, 0))[0]
    for outline in above.polygon(), scene.polygons([eye], height=10)[0], lm.union([above]):
        assert outline.bounds == near(bounds)
    assert above.visible_fraction(house((10.75, 60.00036), 4326)) == pytest.approx(0.495, abs=1e-3)
    hit = scene.raycast(eye, np.subtract(at(0, 15), eye))
    assert hit and hit.point == near(at(0, 15)) and hit.distance == near(math.hypot(10, 5))
    assert scene.visible_targets(eye, [at(30, 10), at(-30, 10)]).tolist() == [1]
    survey = scene.survey(10, (*at(0, 0), *at(40.1, 20.1)))
    assert survey.centers.shape == (2, 4, 2) and survey.centers[0, 0] == near(at(5, 5))
    lamp = lm.Light(eye, 10, falloff="linear")
    assert scene.light_at([at(-15, 10)], [lamp])[0, 0] == pytest.approx(0.5, abs=1e-3)
    assert scene.render([lamp], area=(*at(-11, 9), *at(-9, 11)), width=4).min() > 200

    (wall,) = scene.add(
        geopandas.GeoSeries([shapely.LineString([at(-9, 0), at(-1, 0)])], crs=3857).to_crs(4326)
    )
    gap = scene.gaps(2)[0]
    assert [*sorted(gap[:2]), gap.width] == [near(at(-1, 0)), near(at(0, 0)), near(1)]
    (car,) = scene.add(shapely.box(0, 0, 8, 4))
    scene.place(car, nearby(OSLO, 30, -30), math.pi / 2)
    x, y = at(30, -30)
    assert scene.shape(car).bounds == near((x - 4, y, x, y + 8))
    scene.place_each([wall], (0, -20))
    assert scene.shape(wall).bounds[1] == near(at(0, 0)[1] - 20)


def test_frames_of_several_systems_make_one_scene() -> None:
    place = (-73.98, 40.75)
    feet = house((-73.979, 40.75), 2263, height=100)
    scene = lm.Scene(house(place, 4326, height=9), house((-73.981, 40.75), 32618, height=9), feet)
    assert scene.crs == "EPSG:32618"
    inside = geopandas.GeoSeries([feet.centroid[0]], crs=2263)
    assert [scene.is_solid(inside, height=it) for it in (30.4, 30.6)] == [True, False]
    assert [scene.is_solid(inside.force_3d(it)) for it in (99, 101)] == [True, False]
    assert scene.is_solid(nearby(place, 10, 10))


def test_a_file_in_degrees_takes_frames_in_any_system(tmp_path: Path) -> None:
    (tmp_path / "a.geojson").write_text(house(OSLO, 4326).to_json())
    scene, eye = lm.Scene.read(tmp_path / "a.geojson"), nearby(OSLO, -7, 10)
    assert scene.projection
    for given in eye, eye.to_crs(3857), scene.projection.to_metres(eye.to_crs(32633)):
        assert scene.measures(given, range=99).nearest == pytest.approx([7], 1e-4)
    with pytest.raises(ValueError, match="to_metres"):
        scene.add(house(OSLO, 4326).geometry[0])
    with pytest.raises(ValueError, match="to_metres"):
        scene.render([lm.Light(pair(eye, 4326), 9)])


def test_bare_geometry_may_be_given_its_system() -> None:
    outline, eye = house(OSLO, 3857).geometry[0], nearby(OSLO, -7, 10)
    for crs in 3857, "EPSG:3857", pyproj.CRS(3857):
        assert lm.Scene(outline, crs=crs).measures(eye, range=9).nearest == pytest.approx([7], 1e-4)
    for words, call in [
        ("pass it `crs`", lambda: lm.Scene(outline).view(eye.to_crs(3857), range=9)),
        ("longitude", lambda: lm.Scene(outline).view(eye, range=9)),
        ("crs: .*unknown", lambda: lm.Scene(outline, crs="Mars")),
        ("crs: .*not projected", lambda: lm.Scene(shapely.box(0, 0, 1, 1), crs=4326)),
        ("crs: .*neither", lambda: lm.Scene(crs=3857)),
    ]:
        with pytest.raises(ValueError, match=words):
            call()  # type: ignore[no-untyped-call]


def test_a_pickle_of_the_first_release_keeps_its_projection() -> None:
    scene = pickle.loads(Path(__file__).with_name("town-v1.pickle").read_bytes())
    assert scene.projection == lm.Projection((12.5005, 0.0005)) and scene.notes
    assert scene.measures(nearby((12.5, 0), -7, 50), range=99).nearest == pytest.approx([7], 1e-4)
    assert [scene.is_solid((1, 1), height=it) for it in (8, 10)] == [True, False]
    with pytest.raises(ValueError, match="to_metres"):
        scene.view((12.5005, 0.0005))


def error_in(code: int, folder: Path) -> float:
    """How far a shadow of 100 m, read from a file, ends from where pyproj has it."""
    crs = pyproj.CRS(code)
    assert crs.area_of_use and crs.geodetic_crs
    west, south, east, north = crs.area_of_use.bounds
    middle = (west + east) / 2 if west < east else west, (south + north) / 2
    marks = nearby(middle, [0, 0, 0.01], [0, 100, 0]).to_crs(crs)
    foot, tip, side = shapely.get_coordinates(marks)
    wall = geopandas.GeoDataFrame(
        {"height": ["100 m"]}, geometry=[shapely.LineString([foot, side])], crs=crs
    )
    (folder / "a.geojson").write_text(wall.to_json())
    corners = shapely.get_coordinates(lm.Scene.read(folder / "a.geojson").shadows(NOON))
    return float(np.hypot(*(corners - tip).T).min() / np.hypot(*(tip - foot)) * 100)


def test_systems_from_the_registry_agree_with_pyproj(tmp_path: Path) -> None:
    systems = pyproj.database.query_crs_info("EPSG", PJType.PROJECTED_CRS)
    codes = [code for it in systems if (code := int(it.code)) < 8000]
    for code in np.random.default_rng(0).choice(codes, 25, replace=False):
        assert error_in(int(code), tmp_path) < 0.3, code
