"""The fog of war."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from enum import IntEnum
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._geometry import shapes
from ._region import Region
from ._space import Space
from ._types import Geometry, Pair, PointLike, Sides

if TYPE_CHECKING:
    from typing import Self

    from ._scene import Scene


class FogState(IntEnum):
    """What a player knows of a place."""

    UNSEEN = 0
    REMEMBERED = 1
    IN_VIEW = 2


_STATES = tuple(FogState)


class FogRaster(NamedTuple):
    """Whether each cell is remembered, row by row from the least y, and what the cells cover."""

    cells: NDArray[np.bool_]
    area: Sides


class Fog(_native.Fog):
    """What one player or team sees now, and remembers in square cells.

    Give the `scene` if it has a coordinate system.
    """

    def __new__(cls, cell_size: float, scene: Scene | None = None) -> Self:
        return super().__new__(cls, cell_size)

    def __init__(self, cell_size: float, scene: Scene | None = None) -> None:
        self._space = Space() if scene is None else scene._space

    @classmethod
    def load(cls, saved: bytes, scene: Scene | None = None) -> Self:
        """Read what `save` wrote, in any language, and in this release or an earlier one."""
        fog = cls(1, scene)
        fog._load(saved)
        return fog

    def see(self, regions: Region | Iterable[Region]) -> None:
        """Make these regions what is in view, and remember them, whether they are lit or not."""
        regions = [regions] if isinstance(regions, Region) else list(regions)
        for region in regions:
            self._within(region._space)
        self._see([region._native for region in regions])

    def remember(self, region: Region) -> None:
        """Remember a region, without putting it in view."""
        self._within(region._space)._remember(region._native)

    def remember_where(self, region: Region, test: Callable[[Pair], object]) -> None:
        """Remember the cells of a region whose centres pass a test. Only new ones are tested."""
        to_user = self._within(region._space)._space.pair_to_user
        self._remember_where(region._native, lambda center: test(to_user(center)))

    def reveal(self, geometry: Geometry) -> None:
        """Remember every cell that lies wholly inside a polygon."""
        self._paint(self._space.shapes(shapes(geometry)), True)

    def hide(self, geometry: Geometry) -> None:
        """Forget every cell that a polygon reaches into. What is in view stays in view."""
        self._paint(self._space.shapes(shapes(geometry)), False)

    def state(self, point: PointLike) -> FogState:
        """What is known of a point. Being in view is exact; being remembered goes by its cell."""
        return _STATES[self._state(self._space.point(point)[0])]

    def state_each(self, points: Geometry) -> NDArray[np.uint8]:
        """`state` for each of the points."""
        array, _ = self._space.points(points, "points")
        return self._state_each(array.reshape(-1, 2)).reshape(array.shape[:-1])

    def remembers(self, point: PointLike) -> bool:
        return self._remembers(self._space.point(point)[0])

    def raster(self, area: ArrayLike) -> FogRaster:
        """What is remembered within `area`, grown to whole cells and by one more."""
        cells, covered = self._raster(self._space.area(area, "area"))
        return FogRaster(cells > 0, self._space.area_to_user(covered))

    def _within(self, space: Space) -> Self:
        if space.key != self._space.key:
            raise ValueError(
                "the fog and the scene are in different coordinates; give Fog the scene"
            )
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.cell_size,), self._space.state() | {"saved": self.save()}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self._load(state["saved"])
        self._space = Space.of_state(dict(state))


Fog.__module__ = "lightmesh"
