"""Records, kept lightings, fog, tiles and outlines."""

import dataclasses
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

RED = lm.Texture(np.full((2, 4, 3), (255, 0, 0), np.uint8))
WEST = lm.Sun(0, math.pi / 4)


def test_records_come_back_as_they_went_in(room: lm.Scene) -> None:
    lighting = lm.Lighting(room)
    light = lm.Light(
        (1, 2),
        3,
        color=(0.5, 1, 2),
        falloff=("bright_dim", 2),
        spot=(1, 2),
        cookie=RED,
        mounted=(0, 1),
        ignoring=[0],
        for_show=True,
    )
    assert lighting.light(lighting.add(light)) == light
    lighting.sun = sun = lm.Sun(1, 0.5, color=(1, 1, 0), outlines="hull", blob=RED)
    lighting.background = ground = lm.Background((0, 0, 4, 2), picture=RED, repeats=True)
    assert (lighting.sun, lighting.background) == (sun, ground)
    shadows: Any = "none", "round_foot", ("pinned", 0.25), ("drop", 2), ("blob", (1, 2))
    sprites = [lm.Sprite(RED, (1, 1), (2, 1), tint=(1, 1, 1), shadow=it) for it in shadows]
    lighting.sprites = sprites
    assert list(lighting.sprites) == [dataclasses.replace(it, frame=(0, 0, 4, 2)) for it in sprites]
    assert pickle.loads(pickle.dumps(light)) == light


def test_rules_and_tags_are_read_back_and_pickled() -> None:
    boxes = [shapely.box(x, 0, x + 1, 1) for x in (0, 2, 4)]
    sides: Any = ["left", None, "right"]
    made = lm.solids(boxes, tag=[7, 8, 7], height=[1, 2, 3], one_way=sides)
    first = lm.Scene(made, lm.walls([0, 5, 10, 5], door=True), bounds=(0, 0, 10, 10))
    first.reshape(1, shapely.box(0, 2, 10, 3))
    for scene in first, pickle.loads(pickle.dumps(first)):
        assert scene.tagged(7).tolist() == [0, 2]
        assert scene.occluder(2) == ("solid", lm.Rules(height=3, one_way="right"), "7")
        assert scene.occluder(3) == ("wall", lm.Rules(door=True), None)
        assert scene.occluder(1).tag == "8" and scene.view((5, 4)).area == 20


def test_a_pickle_holds_pictures_from_any_folder(tmp_path: Path) -> None:
    (tmp_path / "map").mkdir()
    Image.new("RGB", (1, 1), "red").save(tmp_path / "far.png")
    level = {"bounds": [0, 0, 1, 1], "ambient": "#fff", "background": {"picture": "../far.png"}}
    (tmp_path / "map/a.json").write_text(json.dumps(level))
    assert lm.Texture.read(tmp_path / "far.png").pixels().tolist() == [[[255, 0, 0, 255]]]
    with pytest.warns(lm.LevelWarning, match="no walls"):
        saved = pickle.dumps(lm.Scene.read(tmp_path / "map/a.json"))
    (tmp_path / "far.png").unlink()
    assert pickle.loads(saved).render(width=1).tolist() == [[[255, 0, 0]]]


def test_a_lighting_follows_its_edits_and_the_scenes(room: lm.Scene) -> None:
    lighting = lm.Lighting(room, ambient=(0, 0, 0.25))
    torch = lighting.add(lm.Light((2, 5), 20, color=(1, 0, 0), falloff="none", spot=(1, 1)))
    assert lighting.light_at((8, 5)) == (0, 0, 0.25)
    room.set_open(0, True)
    assert lighting.lights_at((8, 5)) == {torch: (1, 0, 0)}
    lighting.edit(torch, spot=None, intensity=2)
    assert lighting.light_at_each([[(1, 5)]]).tolist() == [[[2, 0, 0.25]]]
    lighting.remove(torch)
    assert lighting.lights() == {}
    with pytest.raises(KeyError):
        lighting.light(torch)
    room.set_open(0, False)
    lighting.sun = WEST
    assert [lighting.shade(it) for it in [(8, 5), (2, 5)]] == [1, 0]


def test_light_for_show_is_drawn_and_reveals_nobody(room: lm.Scene) -> None:
    lighting = lm.Lighting(room, [lm.Light((1, 1), 9, color="#f00", falloff="none", for_show=True)])
    lighting.ambient_for_show = "#00f"
    assert lighting.render(width=10)[8, 2].tolist() == [255, 0, 255]
    assert not lighting.perceives(lm.Viewer((1, 1)), (2, 1))
    assert lighting.perceives(lm.Viewer((1, 1), darkvision=2), (2, 1))


def test_batches_of_perception_agree_with_single_calls(room: lm.Scene) -> None:
    random = np.random.default_rng(0)
    lighting = lm.Lighting(room, [lm.Light((2, 2), 9)])
    points, tops = random.uniform(0, 10, (700, 2)), random.uniform(0, 9, 700)
    viewers = [lm.Viewer(lm.Eye(it, range=7, height=1)) for it in points[:600]]
    targets = [lm.Target(at, height=top, radius=0.5) for at, top in zip(points, tops, strict=True)]
    matrix = lighting.who_perceives_whom(viewers, targets[:9]).toarray()
    assert matrix.tolist() == [[lighting.perceives(v, t) for t in targets[:9]] for v in viewers]
    assert 0.1 < matrix.mean() < 0.9
    expected = [lighting.perceives(viewers[0], it) for it in targets]
    raised = shapely.points(np.c_[points, tops])
    assert lighting.perceives_each(viewers[0], raised, radius=0.5).tolist() == expected
    assert lighting.perceives(lm.Viewer((2, 5)), lm.Target((5, 5), ignoring=0))


def test_each_viewport_shows_its_own_viewers_and_fog(room: lm.Scene) -> None:
    lighting = lm.Lighting(room, ambient="#fff")
    west, east = (lm.Viewport(lighting, [lm.Viewer(at)]) for at in [(2, 5), (8, 5)])
    assert [it.render(width=10)[5, [1, 8], 0].tolist() for it in (west, east)] == [
        [255, 0],
        [0, 255],
    ]
    fog = lm.Fog(0.5)
    east.explore(fog)
    revision, copy = fog.revision, pickle.loads(pickle.dumps(fog))
    west.explore(fog)
    west.set_fog_colors(lm.FogColors(remembered="#0000ff"))
    assert west.render(fog=fog, width=10)[5, 8].tolist() == [0, 0, 255]
    assert fog.state_each([(5, 5), (8, 5), (2, 5)]).tolist() == list(lm.FogState)
    copy.apply(fog.save_since(revision))
    assert copy.save() == fog.save()


def test_a_fog_is_painted_by_regions_and_shapes(room: lm.Scene) -> None:
    fog, other = lm.Fog(1), lm.Fog(1)
    fog.reveal(shapely.box(-0.5, -0.5, 3.5, 2.5))
    fog.hide(shapely.box(0.2, 0.2, 0.8, 0.8))
    cells, area = fog.raster((0, 0, 3, 2))
    x, y = np.argwhere(cells)[:, ::-1].T + np.reshape(area[:2], (2, 1))
    assert list(zip(x, y, strict=True)) == [(1, 0), (2, 0), (0, 1), (1, 1), (2, 1)]
    other.see(room.view((8, 5)))
    fog.merge(other)
    assert (fog.state((8.5, 5.5)), other.state((8.5, 5.5))) == (lm.FogState.REMEMBERED, 2)


def test_lights_and_fog_speak_the_scenes_coordinates() -> None:
    x, y = 1e6, 8.4e6  # Here Web Mercator doubles every length.
    scene = lm.Scene(bounds=(x, y, x + 100, y + 100), crs=3857)
    lighting, fog = lm.Lighting(scene), lm.Fog(1, scene)
    lamp = lighting.add(lm.Light((x, y + 50), 10, falloff="none"))
    lighting.edit(lamp, position=(x + 50, y + 50))
    assert lighting.light(lamp).position == pytest.approx((x + 50, y + 50), abs=1e-6)
    viewport = lm.Viewport(lighting, [lm.Viewer((x + 1, y + 1))])
    viewport.explore(fog)
    copy = pickle.loads(pickle.dumps(fog))
    assert [copy.remembers((x + it, y + 50)) for it in (66, 74)] == [True, False]
    assert scene.view((x + 1, y + 1), clip=(x, y, x + 20, y + 20)).area == pytest.approx(100, 0.01)
    with pytest.raises(ValueError, match="give Fog the scene"):
        viewport.explore(lm.Fog(1))


def test_tiles() -> None:
    tiles = lm.TileMap(["#####", "#...#", "#.#.#", "#####"], origin=(10, 0), tile_size=2)
    assert (tiles.size, tiles.bounds, tiles.tile_at((15, 5))) == ((5, 4), (10, 0, 20, 8), (2, 2))
    region = tiles.view(tiles.center((1, 1)))
    assert region.area == tiles.scene().view((13, 3)).area == pytest.approx(4 * (4 + 1 / 6))
    assert [3, 2] in tiles.cells_in(region).tolist()
    assert [3, 2] not in tiles.cells_seen_from((1, 1), 9).tolist()
    assert tiles.shape().area == 4 * tiles.tiles().sum() and tiles.shape().is_valid
    assert tiles.set((2, 2), False) and not tiles.is_solid((2, 2)) and not tiles.is_solid((-1, 0))
    assert pickle.loads(pickle.dumps(tiles)).view((13, 3)).area == 24
    scene, layer = lm.Scene(bounds=tiles.bounds), lm.TileLayer(tiles, height=2)
    layer.sync(scene)
    assert scene.measures((13, 3), height=[0, 2]).area.tolist() == [24, 80]
    assert layer.solids().tolist() == scene.ids().tolist() and scene.settle_if_due()


def test_tracing_keeps_islands_and_their_holes() -> None:
    mask = np.zeros((5, 9), bool)
    mask[:3, :3] = mask[:, 4:] = True
    mask[1, 1] = False
    rgba = np.dstack([mask * 255] * 4).astype(np.uint8)
    pictures: Any = mask, rgba, Image.fromarray(rgba), lm.Texture(rgba)
    for picture in pictures:
        shape = lm.Tracer(tolerance=0, pivot=(0, 0), y_down=True).trace(picture)
        assert [(it.area, len(it.interiors)) for it in shape.geoms] == [(8, 1), (25, 0)]
        assert shape.bounds == (0, 0, 9, 5)
    assert lm.Tracer().trace(mask * 0).is_empty


def test_a_survey_leaves_out_cells_on_walls() -> None:
    scene = lm.Scene([3, 0, 3, 2], bounds=(0, 0, 6, 2))
    measures = scene.survey(2).measures
    assert measures.status.tolist() == [["ok", "on_wall", "ok"]]
    assert np.array_equal(measures.area, [[6, np.nan, 6]], equal_nan=True)


def test_the_version_is_the_packages() -> None:
    from importlib.metadata import version

    assert lm.__version__ == version("lightmesh")


BAD: list[tuple[type[Exception], str, Callable[[Any], object]]] = [
    (TypeError, "expected a Light, not tuple", lambda it: it.add((1, 1))),
    (ValueError, "color: ", lambda it: it.add(lm.Light((1, 1), 1, color="red"))),
    (TypeError, "no field 'size'", lambda it: it.edit(it.add(lm.Light((1, 1), 1)), size=1)),
    (
        ValueError,
        "target 1: ",
        lambda it: it.perceives_each(lm.Viewer((1, 1)), (1, 1), radius=[0, -1]),
    ),
    (ValueError, "fov is 90", lambda it: it.perceives(lm.Viewer(lm.Eye((1, 1), fov=90)), (2, 2))),
    (
        ValueError,
        "fov is 90",
        lambda it: it.who_perceives_whom([lm.Viewer(lm.Eye((1, 1), fov=90))], []),
    ),
    (
        ValueError,
        "radius",
        lambda it: it.perceives_each(lm.Viewer((1, 1)), [lm.Target((1, 1), radius=-1)]),
    ),
    (ValueError, "point 900", lambda it: it.light_at_each([(1, 1)] * 900 + [(np.nan, 1)])),
    (ValueError, "tone_map: .*film", lambda it: it.render(tone_map="aces")),
    (
        ValueError,
        "sprite 0: the frame",
        lambda it: setattr(it, "sprites", [lm.Sprite(RED, (1, 1), (1, 1), frame=(0, 0, 9, 9))]),
    ),
    (TypeError, "0 to 255", lambda _: lm.Texture(np.ones((2, 2)) / 2)),
    (ValueError, "no alpha", lambda _: lm.Tracer().trace(np.zeros((2, 2, 3), np.uint8))),
    (ValueError, "shaped", lambda _: lm.TileMap([1, 0])),
    (ValueError, "fog", lambda _: lm.Fog.load(b"nothing")),
]


@pytest.mark.parametrize(("error", "words", "call"), BAD)
def test_bad_input_is_named(
    room: lm.Scene, error: type[Exception], words: str, call: Callable[[Any], object]
) -> None:
    with pytest.raises(error, match=words):
        call(lm.Lighting(room))
