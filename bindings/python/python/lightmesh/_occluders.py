"""Geometry, with what it encloses and what it blocks."""

from __future__ import annotations

import copy
import warnings
from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike

from . import _geo, _labels, _native
from ._geometry import Shapes, shapes
from ._records import RuleOptions
from ._space import Space
from ._types import Geometry, Ids

if TYPE_CHECKING:
    from typing_extensions import Unpack

_WALL, _SOLID, _FLOOR = range(3)
_HEIGHT_KEYS = frozenset(_native.height_keys())


def _values(name: str, given: Any, outlines: Shapes, labels: Any) -> list[Any]:
    """One value of a rule for all the outlines, or one for each."""
    column = np.asanyarray(_labels.aligned(given, labels, name), dtype=object)
    # A colour is one value, though it has a length.
    is_one = _native.is_one_rule(name, None if column.size == 1 else given) and column.size > 1
    if column.ndim == 0 or (is_one and _labels.index(given) is None):
        values = [column.tolist()]
    elif len(column) in (1, outlines.row_count):
        values = column[outlines.rows % len(column)].tolist()
    else:
        raise ValueError(f"{name} is shaped {column.shape}, but the rows are {outlines.row_count}")
    return [None if it is None else str(it) for it in values] if name == "tag" else values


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
        labels = _labels.index(geometry, *rules.values())
        given = [(name, it) for name, it in rules.items() if name != "tag" or it is not None]
        self._rules = [(name, _values(name, it, outlines, labels)) for name, it in given]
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

    def _own_heights(self, space: Space) -> list[tuple[str, list[Any]]]:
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
        tops = np.where(np.isnan(tops), np.inf, tops * scale)
        return [("base", (bases * scale).tolist()), ("height", tops.tolist())]

    @property
    def rows(self) -> Ids:
        """For each occluder, its row in the geometry. A row of several parts gives several."""
        return self._shapes.rows.copy()

    def __len__(self) -> int:
        return len(self._shapes.rows)

    def __repr__(self) -> str:
        return f"<lightmesh.Occluders: {len(self)}>"


def walls(
    geometry: Geometry, *, tag: ArrayLike | None = None, **rules: Unpack[RuleOptions]
) -> Occluders:
    """Walls of no thickness, along lines and round polygons."""
    return Occluders(geometry, _WALL, {**rules, "tag": tag})


def solids(
    geometry: Geometry, *, tag: ArrayLike | None = None, **rules: Unpack[RuleOptions]
) -> Occluders:
    """Solids, inside which an eye sees nothing. An open path is closed first."""
    return Occluders(geometry, _SOLID, {**rules, "tag": tag})


def floors(
    geometry: Geometry, *, tag: ArrayLike | None = None, **rules: Unpack[RuleOptions]
) -> Occluders:
    """Walled ground to stand on. Once a scene has a floor, all that lies on none is solid."""
    return Occluders(geometry, _FLOOR, {**rules, "tag": tag})


def occluders(given: Occluders | Geometry) -> Occluders:
    """Of bare geometry, polygons are solids and the rest walls."""
    return given if isinstance(given, Occluders) else Occluders(given, None, {})
