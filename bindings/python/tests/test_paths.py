"""Moves, paths, hiding and the small questions."""

import math

import geopandas
import lightmesh as lm
import numpy as np
import pytest
import shapely
from scipy.sparse import csgraph, csr_array

ROOM = (0, 0, 10, 10)
WALL = shapely.LineString([(5, 0), (5, 6)])


def test_a_move_stops_or_slides() -> None:
    scene = lm.Scene(WALL, bounds=ROOM)
    stopped = scene.move_and_stop((2, 1), (6, 5), radius=1)
    assert stopped.hit and stopped.hit.occluder == 0 and not stopped.is_stuck
    assert (*stopped.position, *stopped.hit.point) == pytest.approx((4, 3, 5, 3))
    slid = scene.move_and_slide(shapely.Point(2, 4), np.array([9, -3]), radius=1)
    assert slid.last_hit and slid.last_hit.occluder is None
    assert slid.position == pytest.approx((4, 1))
    assert scene.move_and_slide((2, 2), (8, 2), ignoring=0) == ((8, 2), None, None, False)


def test_paths_heed_radii_doors_and_channels() -> None:
    scene = lm.Scene(WALL, bounds=ROOM)
    finder = lm.Pathfinder(scene)
    path = finder.path((2, 2), (8, 2))
    assert path and path.length == 10 and path.line().length == pytest.approx(10)
    assert finder.distances((2, 2), [[(8, 2), (9, 2)]], limit=10).tolist() == [[10, math.inf]]
    assert finder.distance_each([(2, 2), (8, 3)], (8, 2)).tolist() == [10, 1]
    assert lm.Pathfinder(scene, radius=1).distance((4, 2), (6, 2)) == pytest.approx(8 + math.pi)
    [door] = scene.add(lm.walls([(5, 6), (5, 10)], blocks=lm.Channels.MOVEMENT))
    assert finder.path((2, 2), (8, 2)) is None
    assert lm.Pathfinder(scene, channels=lm.Channels.SOUND).distance((2, 2), (8, 2)) == 10
    scene.set_open(door, True)
    finder.prepare()
    assert finder.distance((2, 2), (8, 2)) == 10


def test_a_walker_hides_in_cover_or_in_the_dark() -> None:
    scene, guards = lm.Scene(WALL, bounds=ROOM), [lm.Viewer((1, 6))]
    finder = lm.Pathfinder(scene)
    lighting = lm.Lighting(scene, [lm.Light((8, 9), 0.5, falloff="none")])
    cover, dark = finder.hide((8, 9), guards), finder.hide((8, 9), guards, lighting=lighting)
    assert cover and dark and (cover.length, dark.length) == pytest.approx((3, 0.5), abs=1e-3)
    assert finder.hide((8, 9), guards, limit=2) is None
    with pytest.raises(ValueError, match="finder's scene"):
        finder.hide((8, 9), guards, lighting=lm.Lighting(lm.Scene()))


def test_polygons_and_the_graph_agree_with_shapely_and_scipy() -> None:
    corners = np.random.default_rng(0).uniform(1, 8, (12, 2))
    boxes = shapely.box(*corners.T, *(corners + 1).T)
    scene, solid = lm.Scene(boxes, bounds=ROOM), shapely.union_all(boxes)
    free = shapely.box(*ROOM) - solid
    assert (scene.solids() ^ solid).area < 1e-6 and (scene.free_space() ^ free).area < 1e-6
    assert (scene.free_space(radius=0.2) ^ free.buffer(-0.2)).area < 0.01
    wall = scene.nearest_wall((0.9, 9.1))
    assert wall and wall.distance == pytest.approx(free.boundary.distance(shapely.Point(0.9, 9.1)))
    crossings = shapely.get_coordinates(solid.boundary & shapely.LineString([(0, 5), (10, 5)]))
    hits = [hit.point[0] for hit in scene.raycast_all((0.5, 5), (1, 0))]
    assert len(hits) >= len(crossings) + 1 > 1
    assert all(np.isclose(hits, x).any() for x in crossings[:, 0])

    finder = lm.Pathfinder(scene)
    points, edges = finder.corner_graph()
    lengths = np.linalg.norm(points[edges[:, 0]] - points[edges[:, 1]], axis=1)
    expected = csgraph.dijkstra(csr_array((lengths, (edges[:, 0], edges[:, 1]))))
    assert finder.distance_each(points[:, None], points) == pytest.approx(expected, abs=1e-4)


def test_lengths_are_true_and_points_come_back_in_the_users_system() -> None:
    x, y = 1e6, 8_399_738  # At 60° north, Web Mercator doubles lengths.
    wall = geopandas.GeoSeries([shapely.LineString([(x, y - 90), (x, y + 40)])], crs=3857)
    scene, ends = lm.Scene(wall), ((x - 30, y), (x + 30, y))
    path = lm.Pathfinder(scene).path(*ends)
    assert path and path.length == pytest.approx(50, rel=0.01)
    assert path.points[1] == pytest.approx((x, y + 40), abs=1e-3)
    assert scene.move_and_stop(*ends, radius=1).position == pytest.approx((x - 2, y), abs=0.02)


def test_bad_input_is_named() -> None:
    scene = lm.Scene(WALL, bounds=ROOM)
    with pytest.raises(ValueError, match="radius"):
        lm.Pathfinder(scene, radius=-1)
    with pytest.raises(TypeError, match="a walker has no option 'size'"):
        scene.move_and_stop((1, 1), (2, 2), size=1)  # type: ignore[call-arg]
    with pytest.raises(ValueError, match="pair 1: the goal"):
        lm.Pathfinder(scene).distance_each((1, 1), [(2, 2), (math.nan, 2)])
    with pytest.raises(ValueError, match="bounds or a floor"):
        lm.Scene(WALL).free_space()
