"""Geometry, with what it encloses and what it blocks."""

from __future__ import annotations

import copy
import warnings
from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Literal, TypedDict

import numpy as np
from numpy.typing import ArrayLike

from . import _arrays, _geo, _labels, _native
from ._channels import Channels
from ._geometry import shapes
from ._space import Space
from ._types import Floats, Geometry, Ids

if TYPE_CHECKING:
    from typing_extensions import Unpack

_WALL, _SOLID, _FLOOR = range(3)
_SIDES = {None: 0, "left": 1, "right": -1}
_HEIGHT_KEYS = frozenset(_native.height_keys())


class RuleOptions(TypedDict, total=False):
    """What occluders block. Each is one value, or a value for each row of the geometry."""

    height: ArrayLike
    """The height of the top. The default is what a frame's columns say, or its Z, or infinite."""
    base: ArrayLike
    """The height of the underside: above 0 it floats."""
    blocks: ArrayLike
    """The `Channels` that it blocks. The default, like `True`, is all."""
    terrain: ArrayLike
    """The `Channels` on which a line passes one such wall, and stops at the second."""
    one_way: Literal["left", "right"] | ArrayLike | None
    """It blocks only eyes on this side, walking from its first point. Inside is left."""
    lit: ArrayLike
    """A lit solid blocks where a line leaves it, so it shades only what lies behind it."""
    door: ArrayLike
    """Marks it as a door. Any occluder can be opened."""
    open: ArrayLike
    """While open, it blocks nothing."""


def rule_values(
    rules: Mapping[str, Any], count: int, labels: Any = None
) -> list[tuple[str, Floats]]:
    """Each rule as `count` numbers, in the order of `labels`."""

    def numbers(name: str, given: Any) -> Floats:
        if name not in RuleOptions.__annotations__:
            raise TypeError(f"an occluder has no rule {name!r}")
        given = _labels.aligned(given, labels, name)
        if name in ("blocks", "terrain"):
            given = _channels(np.asarray(given, dtype=object))
        if name == "one_way":
            given = [_side(side) for side in np.asarray(given, dtype=object).flat]
        return _arrays.spread(_arrays.floats(given, name), (count,), name)

    return [(name, numbers(name, given)) for name, given in rules.items()]


def _channel_set(given: Any) -> Any:
    """`True` is every channel, and not the one whose number is 1."""
    return Channels.ALL * int(given) if isinstance(given, bool | np.bool_) else given


_channels = np.frompyfunc(_channel_set, 1, 1)


def _side(side: Any) -> int:
    if side not in _SIDES:
        raise ValueError(f"one_way is {side!r}; it must be 'left', 'right' or None")
    return _SIDES[side]


class Occluders:
    """What `walls`, `solids` and `floors` make: an occluder for each path or polygon."""

    _columns: Sequence[tuple[str, list[str | None]]] = ()

    def __init__(self, geometry: Geometry, body: int | None, rules: Mapping[str, Any]) -> None:
        if isinstance(geometry, Iterator):
            geometry = list(geometry)
        outlines = shapes(geometry)
        if body in (_SOLID, _FLOOR):
            is_thin = np.diff(outlines.ring_starts)[outlines.shape_starts[:-1]] < 3
            if is_thin.any():
                row = outlines.rows[np.argmax(is_thin)]
                raise ValueError(f"row {row} has fewer than the 3 points that enclose an area")
        self._shapes = outlines
        self._body = body
        given = rule_values(rules, outlines.row_count, _labels.index(geometry, *rules.values()))
        self._rules = [(name, values[outlines.rows]) for name, values in given]
        if "height" in rules:
            self._shapes = outlines._replace(tops=None)
        else:
            self._columns = _geo.columns(geometry, _HEIGHT_KEYS)

    def _within(self, space: Space) -> Occluders:
        """The same, in the coordinates and the unit of a scene, with the heights that they hold."""
        outlines = space.shapes(self._shapes)
        if outlines is self._shapes and outlines.tops is None and not self._columns:
            return self
        placed = copy.copy(self)
        placed._shapes, placed._rules = outlines, [*self._own_heights(space), *self._rules]
        return placed

    def _own_heights(self, space: Space) -> list[tuple[str, Floats]]:
        outlines = self._shapes
        bases, tops = np.zeros(len(self)), np.full(len(self), np.nan)
        if self._columns:
            unit = outlines.crs.unit if outlines.crs else space.unit
            bases, tops, unreadable = _native.heights(self._columns, outlines.row_count, unit)
            bases, tops = bases[outlines.rows], tops[outlines.rows]
            if unreadable:
                message = f"heights that are not lengths are ignored ({unreadable})"
                warnings.warn(message, stacklevel=4)
        if outlines.tops is not None:
            # Flat data is often saved with a Z of 0.
            tops = np.where(np.isnan(tops) & (outlines.tops > bases), outlines.tops, tops)
        scale = space.scale(outlines.crs)
        return [("base", bases * scale), ("height", np.where(np.isnan(tops), np.inf, tops * scale))]

    @property
    def rows(self) -> Ids:
        """For each occluder, its row in the geometry. A row of several parts gives several."""
        return self._shapes.rows.copy()

    def __len__(self) -> int:
        return len(self._shapes.rows)

    def __repr__(self) -> str:
        return f"<lightmesh.Occluders: {len(self)}>"


def walls(geometry: Geometry, **rules: Unpack[RuleOptions]) -> Occluders:
    """Walls of no thickness, along lines and round polygons."""
    return Occluders(geometry, _WALL, rules)


def solids(geometry: Geometry, **rules: Unpack[RuleOptions]) -> Occluders:
    """Solids, inside which an eye sees nothing. An open path is closed first."""
    return Occluders(geometry, _SOLID, rules)


def floors(geometry: Geometry, **rules: Unpack[RuleOptions]) -> Occluders:
    """Walled ground to stand on. Once a scene has a floor, all that lies on none is solid."""
    return Occluders(geometry, _FLOOR, rules)


def occluders(given: Occluders | Geometry) -> Occluders:
    """Of bare geometry, polygons are solids and the rest walls."""
    return given if isinstance(given, Occluders) else Occluders(given, None, {})
