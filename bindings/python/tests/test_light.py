"""Bounce, heights, glass and upright sprites, against answers worked out by hand."""

import pickle
from pathlib import Path
from typing import Any

import lightmesh as lm
import numpy as np
import pytest
import shapely

BOUNDS = (0, 0, 10, 10)
CRATE = shapely.box(4, 4, 6, 6)


def lamp(**fields: Any) -> lm.Light:
    return lm.Light((2, 5), 20, falloff="none", **fields)


def test_a_closed_room_gains_what_it_emits_over_what_it_absorbs() -> None:
    walls = lm.walls(shapely.box(1, 1, 9, 9), emits=(0.3, 0.3, 0), reflects=(0.5, 0.25, 0))
    scene = pickle.loads(pickle.dumps(lm.Scene(walls, bounds=BOUNDS)))
    lighting, bounce = lm.Lighting(scene), lm.Bounce(spacing=1)
    assert (lighting.bounce, lighting.light_at((5, 5))) == (None, (0, 0, 0))
    lighting.bounce = bounce
    assert lighting.light_at((5, 5)) == pytest.approx((0.6, 0.4, 0), rel=0.01)
    assert scene.light_at([(5, 5)], bounce=bounce)[0] == pytest.approx((0.6, 0.4, 0), rel=0.01)
    assert not scene.light_at([(5, 5)]).any()
    with pytest.raises(ValueError, match="reflectance"):
        lighting.bounce = lm.Bounce(reflects="#ffffff")
    assert lighting.bounce.spacing == 1


def test_a_raised_lamp_and_eye_reach_over_a_crate() -> None:
    """From 4 up, a crate 1 high hides itself scaled by 4/3 about the eye, up to x = 7.33."""
    scene = lm.Scene(lm.solids(CRATE, height=1), bounds=BOUNDS)
    lighting = lm.Lighting(scene, [lamp(height=4)])
    assert [lighting.light_at_height((7, 5), it)[0] for it in (0, 0.5)] == [0, 1]

    region, fog = scene.view((2, 5), height=4, target_height=0), lm.Fog(1)
    assert region.polygon().area == pytest.approx(100 - 78 / 9)
    with pytest.raises(ZeroDivisionError):
        fog.remember_where(region, lambda _: 1 / 0)
    fog.remember_where(region, lambda center: center[0] < 3)
    assert [fog.remembers((x, 1.5)) for x in (2.5, 3.5)] == [True, False]


def test_glass_tints_a_lamp_that_flickers() -> None:
    scene = lm.Scene(lm.solids(CRATE, tint=(1, 0.5, 0)), bounds=BOUNDS)
    lighting, levels = lm.Lighting(scene, [lamp(flicker=0.5)]), []
    for seconds in (1, 2, 1):
        lighting.set_time(seconds)
        red, green, blue = lighting.light_at((8, 5))
        assert 0.5 <= red <= 1 and (green, blue) == (red / 2, 0)
        levels.append(red)
    assert levels[0] == levels[2] != levels[1]


def test_a_sprite_casts_its_shape_and_glows() -> None:
    """A card half as high as the lamp shades the ground up to twice its own distance: x = 8."""
    lighting = lm.Lighting(lm.Scene(bounds=BOUNDS))
    red = lm.Texture(np.full((16, 16, 3), (255, 0, 0), np.uint8))
    lighting.sprites = [lm.Sprite(red, (5, 5), (1, 1), emissive=red)]
    plain, blooming = (lighting.render(width=100, bloom=it) for it in (0, 1))
    assert plain[45, 50].tolist() == [255, 0, 0] and plain[45, 57, 0] == 0 < blooming[45, 57, 0]

    torch = lighting.add(lamp(height=2))
    assert [lighting.light_at((x, 5))[0] for x in (7.5, 8.5)] == [0, 1]
    lighting.edit(torch, silhouettes=False)
    assert lighting.light_at((7.5, 5))[0] == 1


def test_a_layers_tiles_stand_up(root: Path) -> None:
    scene = lm.Scene.read(root / "examples/crypt.tmx", upright="Doors")
    assert len(lm.Lighting(scene).sprites) == 2
