import pickle
from pathlib import Path

import lightmesh as lm
import pytest
import shapely

INN = Path(__file__).parents[3] / "examples/inn.json"


def test_a_map_keeps_its_grid_and_windows_through_a_pickle():
    scene = pickle.loads(pickle.dumps(lm.Scene.read(INN)))
    assert scene.grid == ("square", 1, (0, 0), 5, "ft")
    assert scene.occluder(scene.tagged("cellar")[0]).rules.secret
    assert [scene.sees((4, y), (4, 11)) for y in (13, 15.5)] == [True, False]


def test_a_client_perceives_the_same_ground():
    lighting = lm.Lighting(lm.Scene.read(INN))
    viewer = lm.Viewer(lm.Eye((6, 6)), darkvision=2)
    ground = lighting.perceived(viewer)
    told = lighting.disclose([viewer])
    difference = lm.Lighting(told).perceived(viewer).symmetric_difference(ground)
    # The two flatten the lamps' rims at different corners, which leaves slivers along them.
    assert ground.area > 60
    assert difference.buffer(-0.002).is_empty
    assert not told.tagged("cellar").size
    assert [lighting.illumination_at(it) for it in [(3, 6), (8, 3), (19, 9)]] == [
        "bright",
        "dim",
        "dark",
    ]


def test_a_template_stops_at_a_wall_and_a_light_map_at_its_darker_side():
    scene = lm.Scene(shapely.box(4, -1, 6, 11), bounds=(0, 0, 10, 10))
    assert scene.view((1, 5)).within(shapely.box(1, 4, 9, 6)).area == pytest.approx(6)
    lighting = lm.Lighting(scene, [lm.Light((1, 5), 20, falloff="none")])
    assert lighting.light_map(width=10).pixels[5, :, 0].tolist() == [255] * 3 + [0] * 7
