"""What one eye sees."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Generic, Literal, TypeAlias, TypeVar, cast

import numpy as np
import shapely
from numpy.typing import NDArray

from . import _arrays, _geo, _native
from ._geometry import shapes
from ._space import Space
from ._types import Floats, Geometry, Ids, Pair, PointLike

Status: TypeAlias = Literal["ok", "inside_solid", "outside_bounds", "on_wall", "off_floor"]
Number = TypeVar("Number")
Text = TypeVar("Text")
_EMPTY = shapely.Polygon()


@dataclass
class Measures(Generic[Number, Text]):
    """Isovist measures: numbers for one eye, arrays for many. `vars` makes a table of them."""

    area: Number
    perimeter: Number
    """The length of the whole edge, shadow edges included."""
    occlusivity: Number
    """The length of the shadow edges, behind which something could hide."""
    compactness: Number
    """4π × area / perimeter²: 1 for a disc, near 0 for a sliver."""
    drift: Number
    """The distance from the eye to the region's centroid."""
    nearest: Number
    """The distance to the nearest wall in view. The bounds and the range count as walls."""
    farthest: Number
    """The distance to the farthest point in view."""
    status: Text
    """`"ok"`, or why the eye sees nothing: `"inside_solid"`, `"outside_bounds"` or, in a survey,
    `"on_wall"` or `"off_floor"`. The other measures are then NaN."""


class Region:
    """All that one eye sees: its isovist. Measures and containment are those of true arcs."""

    __slots__ = ("_native", "_options", "_scene", "_space")

    def __init__(
        self,
        native: _native.Region,
        scene: _native.Scene | None,
        space: Space,
        options: Mapping[str, Any],
    ) -> None:
        self._native = native
        self._scene = scene
        self._space = space
        self._options = options

    @property
    def status(self) -> Status:
        """Whether the eye could look at all, and if not, why the region is empty."""
        return self._native.status()

    @property
    def eye(self) -> Pair:
        return self._space.pair_to_user(self._native.eye())

    @property
    def area(self) -> float:
        return self._native.area()

    def measures(self) -> Measures[float, Status]:
        return Measures(*self._native.measures(), self._native.status())

    @property
    def drift_angle(self) -> float:
        """The direction from the eye to the centroid, from 0 to a full turn. If there is none, NaN."""
        return self._native.drift_angle()

    def outline(self) -> Floats:
        """The corners, counter-clockwise, with arcs flattened. The first is not repeated."""
        return self._space.to_user(self._native.outline())

    def polygon(self) -> shapely.Polygon | shapely.MultiPolygon:
        """The outline as a Shapely polygon. With a `target_height` it is a MultiPolygon, with holes."""
        if self._options.get("target_height") is not None:
            corners, *starts = self._native.shapes()
            return _geo.multipolygon(self._space.to_user(corners), *starts)
        outline = self.outline()
        return cast(shapely.Polygon, shapely.polygons(outline)) if len(outline) >= 3 else _EMPTY

    def within(self, shape: Geometry) -> shapely.MultiPolygon:
        """What it holds of one polygon, such as a spell's line or cube."""
        corners, *starts = self._native.within(self._space.shapes(shapes(shape)))
        return _geo.multipolygon(self._space.to_user(corners), *starts)

    def contains(self, point: PointLike) -> bool:
        """Whether `point` is seen, the region's edge included."""
        position, z = self._space.point(point)
        if z is not None:
            self._check_height(z)
        return self._native.contains(position)

    def contains_each(self, points: Geometry) -> NDArray[np.bool_]:
        """`contains` for each of the points."""
        array, z = self._space.points(points, "points")
        if z is not None:
            self._check_height(z)
        return self._native.contains_each(array.reshape(-1, 2)).reshape(array.shape[:-1])

    def _check_height(self, z: float | Floats) -> None:
        height = self._options.get("target_height")
        height = (self._options.get("height") or 0.0) if height is None else height
        if np.any(z != height):
            raise ValueError(
                f"a region is the level slice at a height of {height}, but a point has "
                "another Z; ask Scene.sees, or drop the Z with shapely.force_2d"
            )

    def range_scan(self, count: int) -> Floats:
        """The distances along `count` evenly spread bearings, as a lidar gives them.

        All round they start at the facing; in a cone they run from its right side to its left.
        """
        distances = _arrays.bearings((), count)
        self._native.range_scan(distances)
        return distances

    def range_scan_hits(self, count: int) -> Ids:
        """The id of what each beam of `range_scan` hits, or -1 where the range or the bounds end it."""
        hits = _arrays.bearings((), count).view(np.int64)
        self._native.range_scan_hits(hits)
        return hits

    def occluders(self) -> Ids:
        """The ids of the occluders whose faces end the view."""
        return self._native.occluders()

    def visible_fraction(self, shape: Geometry) -> float:
        """The share that is in view of one polygon's area, or of one path's length."""
        return self._native.visible_fraction(self._space.shapes(shapes(shape)))

    @property
    def __geo_interface__(self) -> dict[str, Any]:
        return self.polygon().__geo_interface__

    def __repr__(self) -> str:
        state = f"area {self.area:g}" if self.status == "ok" else self.status
        return f"<lightmesh.Region from {self.eye}: {state}>"

    def _repr_png_(self) -> bytes | None:
        return self._scene and self._scene.plan_png(self._native)

    def __reduce__(self) -> str:
        raise TypeError("a Region does not pickle; pickle its polygon() or its measures()")


def polygons(corners: Floats, counts: Ids) -> NDArray[np.object_]:
    """A polygon for each run of corners. A run that encloses nothing gives an empty one."""
    made = np.full(len(counts), _EMPTY, dtype=object)
    is_whole = counts >= 3
    if is_whole.any():
        if not is_whole.all():
            corners, counts = corners[np.repeat(is_whole, counts)], counts[is_whole]
        offsets = np.concatenate([[0], np.cumsum(counts)]), np.arange(len(counts) + 1)
        made[is_whole] = shapely.from_ragged_array(_geo.POLYGON, corners, offsets)
    return made


def union(regions: Iterable[Region]) -> shapely.MultiPolygon:
    """All that any of the regions holds."""
    return _combined(_native.union, list(regions))


def intersection(regions: Iterable[Region]) -> shapely.MultiPolygon:
    """What every one of the regions holds."""
    return _combined(_native.intersection, list(regions))


def _combined(
    combine: Callable[[list[_native.Region]], tuple[Floats, Ids, Ids]], regions: list[Region]
) -> shapely.MultiPolygon:
    spaces = {region._space for region in regions}
    if len({it.key for it in spaces}) > 1:
        raise ValueError("the regions are of scenes in different coordinates")
    corners, *starts = combine([region._native for region in regions])
    return _geo.multipolygon(next(iter(spaces), Space()).to_user(corners), *starts)
