"""Outlines of any ordinary form, as the flat arrays that the native half reads."""

import warnings
from collections.abc import Iterator, Sequence
from os import PathLike
from typing import Any, NamedTuple

import numpy as np
import shapely
from numpy.typing import ArrayLike, NDArray

from . import _arrays, _crs, _geo
from ._types import Floats, Ids


class Shapes(NamedTuple):
    """Paths and polygons. A shape is a run of rings, and a ring a run of points."""

    points: Floats
    ring_starts: Ids
    shape_starts: Ids
    is_closed: NDArray[np.bool_]
    is_f32: bool
    rows: Ids
    """For each shape, the row of the user's data that it is, or is a part of."""
    row_count: int
    tops: Floats | None = None
    """For each shape its greatest Z or NaN, if any has one."""
    crs: _crs.System | None = None


def shapes(given: Any) -> Shapes:
    if isinstance(given, str | bytes | PathLike):
        raise TypeError("geometry must be coordinates or shapes; for a file use Scene.read")
    if isinstance(given, Iterator):
        given = list(given)
    if _is_one_ring(given):
        points, is_closed = shapely.get_coordinates(given), type(given) is shapely.Polygon
        ring_starts, starts = np.array([[0, len(points)], [0, 1]], np.int64)
        return Shapes(points, ring_starts, starts, np.array([is_closed]), False, starts[:1], 1)
    geometries = _geo.geometries(given)
    if geometries is not None:
        return _of_geometries(geometries.ravel())._replace(crs=_crs.of(given))
    try:
        array = np.asanyarray(given)
    except ValueError:
        return _of_ragged(given)
    is_ragged = array.dtype == object and array.ndim == 1 and array.size > 0
    return _of_ragged(given) if is_ragged else _of_array(array)


def _is_one_ring(given: Any) -> bool:
    """Such a shape, added to a scene, would spend nearly all its time in the general route."""
    if type(given) not in (shapely.Polygon, shapely.LineString):
        return False
    return not (given.is_empty or given.has_z or shapely.get_num_interior_rings(given))


def _starts(sizes: ArrayLike) -> Ids:
    return np.concatenate([[0], np.cumsum(sizes, dtype=np.int64)])


def _is_f32(array: NDArray[Any]) -> bool:
    return array.dtype.kind == "f" and array.dtype.itemsize <= 4


def _paths(points: Floats, sizes: Ids, is_f32: bool) -> Shapes:
    if (sizes < 2).any():
        raise ValueError(f"row {np.argmax(sizes < 2)} has fewer than the 2 points needed")
    rows = np.arange(len(sizes) + 1, dtype=np.int64)
    is_closed = np.zeros(len(sizes), bool)
    return Shapes(points, _starts(sizes), rows, is_closed, is_f32, rows[:-1], len(sizes))


def _of_array(given: NDArray[Any]) -> Shapes:
    array = _arrays.floats(given, "geometry")
    match array.shape:
        case (0, *_):
            count, size = 0, 2
        case (4,):
            count, size = 1, 2
        case (count, 4):
            size = 2
        case (size, 2):
            count = 1
        case (count, size, 2):
            pass
        case _:
            raise ValueError(
                "geometry must be shaped (n, 4) for segments, (k, 2) for one path, "
                f"or (n, k, 2) for many, not {array.shape}"
            )
    return _paths(array.reshape(-1, 2), np.full(count, size), _is_f32(given))


def _of_ragged(given: Sequence[Any]) -> Shapes:
    paths = [_arrays.points(path, f"row {row}").reshape(-1, 2) for row, path in enumerate(given)]
    is_f32 = any(isinstance(path, np.ndarray) and _is_f32(path) for path in given)
    return _paths(np.concatenate(paths), np.array([len(path) for path in paths]), is_f32)


def _of_geometries(geometries: NDArray[np.object_]) -> Shapes:
    parts, rows = geometries, np.arange(len(geometries), dtype=np.int64)
    while (shapely.get_type_id(parts) >= _geo.MULTIPOINT).any():
        parts, wholes = shapely.get_parts(parts, return_index=True)
        rows = rows[wholes]
    kinds = shapely.get_type_id(parts)
    if count := np.count_nonzero(kinds == _geo.POINT):
        warnings.warn(f"points have no outline, and are left out ({count})", stacklevel=5)
    is_kept = (kinds > _geo.POINT) & ~shapely.is_empty(parts)
    parts, rows, is_polygon = parts[is_kept], rows[is_kept], kinds[is_kept] == _geo.POLYGON

    ring_counts = 1 + shapely.get_num_interior_rings(parts)
    rings = np.repeat(parts, ring_counts)
    has_holes = ring_counts > 1
    rings[np.repeat(has_holes, ring_counts)] = shapely.get_rings(parts[has_holes])
    ring_starts = _starts(shapely.get_num_coordinates(rings))
    points = shapely.get_coordinates(rings)
    shape_starts, tops = _starts(ring_counts), None
    if shapely.has_z(parts).any():
        z = shapely.get_coordinates(rings, include_z=True)[:, 2]
        tops = np.fmax.reduceat(z, ring_starts[shape_starts[:-1]])
    return Shapes(points, ring_starts, shape_starts, is_polygon, False, rows, len(geometries), tops)
