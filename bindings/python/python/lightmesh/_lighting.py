"""Lights that are kept, what is perceived by them, and pictures of them."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, cast

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _arrays, _geo, _labels, _native
from ._fog import Fog
from ._light import Sun
from ._records import (
    Background,
    Bounce,
    FogColors,
    Light,
    LookOptions,
    Sprite,
    Target,
    TargetOptions,
    Viewer,
)
from ._types import Color, Geometry, PointLike, Rgb

if TYPE_CHECKING:
    from typing import Self

    from scipy.sparse import csr_array
    from shapely import MultiPolygon
    from typing_extensions import Unpack

    from ._scene import Scene

_ON_THE_GROUND = "light is measured on the ground; drop the Z with shapely.force_2d"


class SpriteLight(NamedTuple):
    """The light on an upright sprite, as one colour."""

    tint: tuple[int, int, int]
    """What to multiply its sRGB colours by."""
    seen: float
    """How much of it the viewers see, from 0 to 1."""


class LightMap(NamedTuple):
    """Light and veil alone, to stretch over a picture of your own and multiply it by."""

    pixels: NDArray[np.uint8]
    """sRGB, shaped (rows, columns, 3), from the top."""
    sprites: dict[int, SpriteLight]
    """The upright sprites that it shows, by index and from back to front. Draw them over it."""


class Lighting(_native.Lighting):
    """A scene's lights, sun and sprites, with the shadows that they cast. It follows the scene's edits.

    It starts with those of the level file; `lights`, `sun`, `ambient` and `bounce` replace them. A shadow
    is cast when it is first needed, and again only after its light or a wall in its range has changed.
    """

    def __new__(cls, scene: Scene, *_: object, **__: object) -> Self:
        return super().__new__(cls, scene._native)

    def __init__(
        self,
        scene: Scene,
        lights: Iterable[Light] | None = None,
        *,
        sun: Sun | None = None,
        ambient: Color | None = None,
        bounce: Bounce | None = None,
    ) -> None:
        self._space, self._scene, self._viewport = scene._space, scene._native, _native.Viewport()
        self._start_again(lights, sun, ambient, bounce)

    def _start_again(
        self,
        lights: Iterable[Light] | None,
        sun: Sun | None,
        ambient: Color | None,
        bounce: Bounce | None,
    ) -> None:
        placed = None if lights is None else list(map(self._space.record, lights))
        self._replace(placed, sun and self._space.sun(sun), ambient, bounce)

    def add(self, light: Light) -> int:
        """Add a light, and give its id."""
        return self._add(self._space.record(light))

    def set(self, id: int, light: Light) -> None:
        """Replace a light. A new colour, intensity, falloff or cookie keeps its shadows."""
        self._set(id, self._space.record(light))

    def edit(self, id: int, **changes: Any) -> None:
        """Change these of a light's fields: `lighting.edit(torch, position=hand)`."""
        self._edit(id, changes | self._space.changes(changes))

    def light(self, id: int) -> Light:
        return self._space.record_to_user(self._light(id))

    def lights(self) -> dict[int, Light]:
        """Every light, by its id."""
        return {id: self.light(id) for id in self._ids()}

    @property
    def sun(self) -> Sun | None:
        return self._sun()

    @sun.setter
    def sun(self, sun: Sun | None) -> None:
        self._set_sun(sun and self._space.sun(sun))

    @property
    def background(self) -> Background | None:
        """The ground, unless it is plain white."""
        background = self._background()
        return background and self._space.record_to_user(background)

    @background.setter
    def background(self, background: Background | None) -> None:
        self._set_background(background and self._space.record(background))

    @property
    def sprites(self) -> Sequence[Sprite]:
        """The pictures that stand on the ground."""
        return tuple(map(self._space.record_to_user, self._sprites()))

    @sprites.setter
    def sprites(self, sprites: Iterable[Sprite]) -> None:
        self._set_sprites(list(map(self._space.record, sprites)))

    def set_sprite(self, index: int, sprite: Sprite) -> None:
        """Replace one sprite: to move it, or to show its next frame."""
        self._set_sprite(index, self._space.record(sprite))

    def light_at(self, point: PointLike) -> Rgb:
        """The linear red, green and blue that fall on the ground, but for light that is only for show."""
        return self._light_at(self._ground(point))

    def light_at_height(self, point: PointLike, height: float) -> Rgb:
        """`light_at`, this high above the ground."""
        return self._light_at_height(self._space.point(point)[0], height)

    def light_at_each(self, points: Geometry) -> NDArray[np.float32]:
        """`light_at` for each of the points, shaped (..., 3)."""
        array, z = self._space.points(points, "points")
        if z is not None and z.any():
            raise ValueError(_ON_THE_GROUND)
        return self._light_at_each(array.reshape(-1, 2)).reshape(*array.shape[:-1], 3)

    def lights_at(self, point: PointLike) -> dict[int, Rgb]:
        """The lights that reach a point, by their ids, with what each adds there."""
        return dict(self._lights_at(self._ground(point)))

    def shade(self, point: PointLike) -> float:
        """The share of sunlight that a point lacks: 0 in the open, 1 in full shadow or with no sun."""
        return self._shade(self._ground(point))

    def perceives(self, viewer: Viewer, target: Target | PointLike) -> bool:
        """Whether some of the target is in the viewer's view, and lit there or within its darkvision."""
        target = target if isinstance(target, Target) else Target(target)
        return self._perceives(self._space.viewer(viewer), self._space.record(target))

    def illumination_at(self, point: PointLike) -> Literal["dark", "dim", "bright"]:
        """How lit the ground is, in a tabletop's terms. No number of dim lights makes it bright."""
        return self._illumination_at(self._ground(point))

    def perceived(self, viewer: Viewer) -> MultiPolygon:
        """The ground that is in the viewer's view, and lit or within its darkvision."""
        corners, *starts = self._perceived(self._space.viewer(viewer))
        return _geo.multipolygon(self._space.to_user(corners), *starts)

    def disclose(self, viewers: Iterable[Viewer]) -> Scene:
        """The walls and the lights from which a client draws what these viewers see, and no more."""
        from ._scene import Scene  # It imports this module.

        return Scene._of(self._disclose(list(map(self._space.viewer, viewers))), self._space)

    def perceives_each(
        self, viewer: Viewer, targets: Geometry, **options: Unpack[TargetOptions]
    ) -> NDArray[np.bool_]:
        """`perceives` for each of a list of `Target`s, or of points with these options."""
        batch = self._targets(targets, options)
        answers = self._perceives_each(self._space.viewer(viewer), batch)
        return answers if isinstance(batch, list) else answers.reshape(batch.shape)

    def who_perceives_whom(
        self, viewers: Iterable[Viewer], targets: Geometry, **options: Unpack[TargetOptions]
    ) -> csr_array[np.bool_, tuple[int, int]]:
        """A SciPy matrix that is true at [v, t] where viewer v perceives target t."""
        placed = list(map(self._space.viewer, viewers))
        pairs, count = self._who_perceives_whom(placed, self._targets(targets, options))
        starts = np.searchsorted(pairs[::2], np.arange(len(placed) + 1))
        return _arrays.sparse(pairs[1::2].astype(np.int32), starts, count)

    def render(
        self,
        area: ArrayLike | None = None,
        *,
        width: int | None = None,
        angle: float = 0.0,
        **look: Unpack[LookOptions],
    ) -> NDArray[np.uint8]:
        """An sRGB picture of `area` or the whole scene, shaped (rows, columns, 3), from the top.

        `angle` turns the camera about the area's middle. For what viewers see, use a `Viewport`.
        """
        return self._draw(self._viewport, area, angle, width, None, look).pixels

    def light_map(
        self,
        area: ArrayLike | None = None,
        *,
        width: int | None = None,
        angle: float = 0.0,
        **look: Unpack[LookOptions],
    ) -> LightMap:
        """As `render`, but the light alone. Bilinear smoothing carries none of it across a wall."""
        return self._draw(self._viewport, area, angle, width, None, look, is_light_map=True)

    def _draw(
        self,
        viewport: _native.Viewport,
        area: ArrayLike | None,
        angle: float,
        width: int | None,
        fog: Fog | None,
        look: LookOptions,
        is_light_map: bool = False,
    ) -> LightMap:
        if width is not None and not 1 <= width < 2**32:
            raise ValueError(f"width is {width}; it must be a number of pixels, from 1")
        camera = self._space.area(area, "area"), angle, width
        pixels, (columns, rows), sprites = viewport.render(self, camera, fog, look, is_light_map)
        lights = {index: SpriteLight(tint, seen) for index, tint, seen in sprites}
        return LightMap(pixels.reshape(rows, columns, 3), lights)

    def _ground(self, point: PointLike) -> PointLike:
        position, z = self._space.point(point)
        if z:
            raise ValueError(_ON_THE_GROUND)
        return position

    def _targets(self, given: Geometry, options: Mapping[str, Any]) -> _arrays.Batch | list[Target]:
        if isinstance(given, Sequence) and any(isinstance(it, Target) for it in given):
            if options:
                raise TypeError("a Target has its own options; these go only with points")
            targets = (it if isinstance(it, Target) else Target(cast(Any, it)) for it in given)
            return list(map(self._space.record, targets))
        return self._space.batch(given, options, _labels.index(given, *options.values()))


class Viewport:
    """One player's or one camera's share of a lighting. Any number of them share its shadows."""

    def __init__(self, lighting: Lighting, viewers: Iterable[Viewer] | None = None) -> None:
        self._lighting, self._native = lighting, _native.Viewport()
        if viewers is not None:
            self.set_viewers(viewers)

    def set_viewers(self, viewers: Iterable[Viewer]) -> None:
        """Show only what these viewers see. With none, pictures show nothing."""
        placed = list(map(self._lighting._space.viewer, viewers))
        self._native.set_viewers(self._lighting._scene, placed)

    def remove_viewers(self) -> None:
        """Show everything again."""
        self._native.remove_viewers()

    def set_fog_colors(self, colors: FogColors) -> None:
        """Set how the ground that no viewer sees is drawn."""
        self._native.set_fog_colors(colors)

    def explore(self, fog: Fog) -> None:
        """Put the viewers' regions in view in `fog`, which remembers the cells that they perceive."""
        self._native.explore(self._lighting, fog._within(self._lighting._space))

    def render(
        self,
        area: ArrayLike | None = None,
        *,
        fog: Fog | None = None,
        width: int | None = None,
        angle: float = 0.0,
        **look: Unpack[LookOptions],
    ) -> NDArray[np.uint8]:
        """As `Lighting.render`. Where the viewers see nothing, it shows what `fog` remembers."""
        fog = fog and fog._within(self._lighting._space)
        return self._lighting._draw(self._native, area, angle, width, fog, look).pixels

    def light_map(
        self,
        area: ArrayLike | None = None,
        *,
        fog: Fog | None = None,
        width: int | None = None,
        angle: float = 0.0,
        **look: Unpack[LookOptions],
    ) -> LightMap:
        """As `Lighting.light_map`, with the veil of these viewers and what `fog` remembers."""
        fog = fog and fog._within(self._lighting._space)
        return self._lighting._draw(self._native, area, angle, width, fog, look, is_light_map=True)
