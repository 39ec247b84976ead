"""Tile maps, and outlines from pictures."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
import shapely
from numpy.typing import ArrayLike

from . import _arrays, _geo, _native, _records
from ._records import Eye, EyeOptions, RuleOptions
from ._region import Region
from ._scene import Scene
from ._space import Space
from ._types import Ids, PictureLike, PointLike

if TYPE_CHECKING:
    from typing import Self

    from typing_extensions import Unpack

_PLANE = Space()


class TileMap(_native.TileMap):
    """Solid and free tiles that answer what can be seen with nothing to build. An edit costs one bit.

    `solid` is indexed [y, x], or is rows of text in which `#` is solid. Tile (0, 0) has its least
    corner at `origin`.
    """

    def __new__(
        cls, solid: ArrayLike | Sequence[str], origin: PointLike = (0, 0), tile_size: float = 1.0
    ) -> Self:
        tiles = np.asarray(solid)
        if tiles.dtype.kind == "U":
            tiles = np.ascontiguousarray(tiles).view("U1").reshape(len(tiles), -1) == "#"
        if tiles.ndim != 2:
            raise ValueError(f"the tiles must be shaped (rows, columns), not {tiles.shape}")
        return super().__new__(cls, tiles.astype(np.bool_), origin, tile_size)

    def view(self, eye: Eye | PointLike, **options: Unpack[EyeOptions]) -> Region:
        """What an eye sees, exactly. Tiles block every channel, at every height."""
        region = self._view(_PLANE.eye(eye, options), options)
        return Region(region, None, _PLANE, options)

    def cells_in(self, region: Region) -> Ids:
        """The tiles (x, y) that a region covers any part of, or lights a side of, shaped (n, 2)."""
        return self._cells_in(region._native)

    def shape(self) -> shapely.MultiPolygon:
        """The outline of the solid tiles."""
        return _geo.multipolygon(*self._shape())

    def scene(self) -> Scene:
        """A scene of the tiles as they are now."""
        return Scene._of(self._scene(), Space())

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.tiles(), self.bounds[:2], self.tile_size)


TileMap.__module__ = "lightmesh"


class TileLayer:
    """Keeps a copy of a tile map in one scene, among other occluders and for lights to use."""

    def __init__(self, map: TileMap, **rules: Unpack[RuleOptions]) -> None:
        self._native = _native.TileLayer(map, rules)

    def set(self, tile: Sequence[int] | Ids, is_solid: bool) -> bool:
        """As `TileMap.set`. The scene changes at the next `sync`."""
        return self._native.set(tile, is_solid)

    def sync(self, scene: Scene, area: ArrayLike | None = None) -> None:
        """Bring the scene up to date with the whole map, or make it hold only the part in `area`."""
        if scene._space.stretch:
            raise ValueError("tiles need a scene whose coordinates are true to scale")
        self._native.sync(scene._native, _arrays.sides(area, "area"))

    def solids(self) -> Ids:
        """The ids of the solids that the scene holds for it."""
        return self._native.solids()


class Tracer(_records.Tracer):
    """Turns a sprite's alpha into an outline."""

    def trace(self, picture: PictureLike) -> shapely.MultiPolygon:
        """The outline of the opaque pixels, given RGBA, or only alpha as bytes or as a mask."""
        pixels = _arrays.pixels(picture.pixels() if hasattr(picture, "pixels") else picture)
        if pixels.shape[2] == 3:
            raise ValueError("the picture has no alpha; give a mask, or four bytes a pixel")
        return _geo.multipolygon(*_native.trace(self, pixels))
