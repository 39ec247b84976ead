"""Geometry, with what it encloses and what it blocks."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, Final, Literal, TypedDict

import numpy as np
from numpy.typing import ArrayLike

from . import _arrays
from ._geometry import Shapes, shapes
from ._types import Floats, Geometry, Ids

if TYPE_CHECKING:
    from typing_extensions import Unpack

_WALL, _SOLID, _FLOOR = range(3)
_SIDES = {None: 0, "left": 1, "right": -1}


class Channels:
    """The senses that a wall blocks, or that an eye uses. Combine them with `|`."""

    NONE: Final = 0
    SIGHT: Final = 1
    LIGHT: Final = 2
    ALL: Final = 0xFFFF_FFFF

    @staticmethod
    def custom(number: int) -> int:
        """One of your own 30 channels, numbered from 0."""
        if not 0 <= number < 30:
            raise ValueError(f"the channel is {number}; it must be from 0 to 29")
        return 4 << number


class RuleOptions(TypedDict, total=False):
    """What occluders block. Each is one value, or a value for each row of the geometry."""

    height: ArrayLike
    """The height of the top. The default is infinite."""
    base: ArrayLike
    """The height of the underside: above 0 it floats."""
    blocks: ArrayLike
    """The `Channels` that it blocks. The default is all."""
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


def rule_values(rules: Mapping[str, Any], count: int) -> list[tuple[str, Floats]]:
    """Each rule as `count` numbers."""

    def numbers(name: str, given: Any) -> Floats:
        if name not in RuleOptions.__annotations__:
            raise TypeError(f"an occluder has no rule {name!r}")
        if name == "terrain" and np.asarray(given).dtype == bool:
            given = np.where(given, Channels.ALL, Channels.NONE)
        if name == "one_way":
            given = [_side(side) for side in np.asarray(given, dtype=object).flat]
        return _arrays.spread(_arrays.floats(given, name), (count,), name)

    return [(name, numbers(name, given)) for name, given in rules.items()]


def _side(side: Any) -> int:
    if side not in _SIDES:
        raise ValueError(f"one_way is {side!r}; it must be 'left', 'right' or None")
    return _SIDES[side]


class Occluders:
    """What `walls`, `solids` and `floors` make: an occluder for each path or polygon."""

    def __init__(self, outlines: Shapes, body: int | None, rules: Mapping[str, Any]) -> None:
        if body in (_SOLID, _FLOOR):
            is_thin = np.diff(outlines.ring_starts)[outlines.shape_starts[:-1]] < 3
            if is_thin.any():
                row = outlines.rows[np.argmax(is_thin)]
                raise ValueError(f"row {row} has fewer than the 3 points that enclose an area")
        self._shapes = outlines
        self._body = body
        self._rules = [
            (name, values[outlines.rows]) for name, values in rule_values(rules, outlines.row_count)
        ]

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
    return Occluders(shapes(geometry), _WALL, rules)


def solids(geometry: Geometry, **rules: Unpack[RuleOptions]) -> Occluders:
    """Solids, inside which an eye sees nothing. An open path is closed first."""
    return Occluders(shapes(geometry), _SOLID, rules)


def floors(geometry: Geometry, **rules: Unpack[RuleOptions]) -> Occluders:
    """Walled ground to stand on. Once a scene has a floor, all that lies on none is solid."""
    return Occluders(shapes(geometry), _FLOOR, rules)


def occluders(given: Occluders | Geometry) -> Occluders:
    """Of bare geometry, polygons are solids and the rest walls."""
    return given if isinstance(given, Occluders) else Occluders(shapes(given), None, {})
