"""Numbers and points of any ordinary form, as the arrays that the native half reads."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
import shapely
from numpy.typing import ArrayLike, NDArray

from . import _geo, _labels
from ._records import NUMBERS
from ._types import Floats, Ids, Sides

if TYPE_CHECKING:
    from scipy.sparse import csr_array


def floats(given: object, name: str) -> Floats:
    """A contiguous array of float64. Masked values become NaN, which the engine refuses."""
    if type(given) is np.ndarray and given.dtype == np.float64 and given.flags.carray:
        return given
    try:
        array = np.asanyarray(given)
        if array.dtype.kind not in "biufO":
            raise TypeError(f"it holds {array.dtype}")
        if isinstance(array, np.ma.MaskedArray):
            array = np.ma.filled(array.astype(np.float64), np.nan)
        return np.require(array, np.float64, ["C", "A", "E"])
    except (TypeError, ValueError) as error:
        raise TypeError(f"{name} must be real numbers: {error}") from None


def points(given: object, name: str) -> Floats:
    """An array shaped (..., 2), from numbers or from geometries that are points."""
    return points_with_z(given, name)[0]


def points_with_z(given: object, name: str) -> tuple[Floats, Floats | None]:
    """As `points`, and the Z of each if they are geometries that have one."""
    geometries = _geo.geometries(given)
    if geometries is None:
        return _pairs(given, name), None
    if geometries.shape == () and shapely.get_type_id(geometries.item()) == _geo.MULTIPOINT:
        geometries = shapely.get_parts(geometries.item())
    is_point = (shapely.get_type_id(geometries) == _geo.POINT) & ~shapely.is_empty(geometries)
    if not is_point.all():
        row = int(np.argmin(is_point))
        raise ValueError(f"{name} must be points, but row {row} is {geometries.flat[row]!r}")
    coordinates = shapely.get_coordinates(geometries, include_z=True).reshape(*geometries.shape, 3)
    is_flat = np.isnan(coordinates[..., 2])
    if is_flat.any() and not is_flat.all():
        raise ValueError(f"some of {name} have a Z, but row {np.argmax(is_flat)} has none")
    return coordinates[..., :2].copy(), None if is_flat.all() else coordinates[..., 2].copy()


def _pairs(given: object, name: str) -> Floats:
    array = floats(given, name)
    if array.shape == (0,):
        return array.reshape(0, 2)
    if array.shape[-1:] != (2,):
        raise ValueError(f"{name} must be shaped (..., 2), with x and y last, not {array.shape}")
    return array


def point(given: object) -> list[float]:
    """The native half calls this for a point that is not a plain pair."""
    array = points(given, "a point")
    if array.size != 2:
        raise ValueError(f"one point is needed, but there are {array.size // 2}")
    return list(array.ravel())


def is_pair(given: Any) -> bool:
    """Whether it is two bare numbers."""
    if type(given) is np.ndarray:
        return bool(given.shape == (2,) and given.dtype != object)
    return type(given) in (tuple, list) and len(given) == 2 and isinstance(given[0], float | int)


def ids(given: ArrayLike) -> Ids:
    array = np.asarray(given)
    if array.size and array.dtype.kind not in "iu":
        raise TypeError(f"ids must be whole numbers, not {array.dtype}")
    return array.astype(np.int64)


def sides(given: object, name: str) -> Sides | None:
    if given is None:
        return None
    array = floats(given, name)
    if array.size != 4:
        raise ValueError(f"{name} must be (min x, min y, max x, max y)")
    left, bottom, right, top = array.ravel()
    return left, bottom, right, top


def spread(array: Floats, shape: tuple[int, ...], name: str) -> Floats:
    """The array broadcast to `shape`, and then flattened."""
    if array.shape == shape:
        return array.ravel()
    try:
        return np.broadcast_to(array, shape).ravel()
    except ValueError:
        raise ValueError(f"{name} is shaped {array.shape}, which does not fit {shape}") from None


def bearings(shape: tuple[int, ...], count: int) -> Floats:
    """Room for range scans."""
    if count < 0:
        raise ValueError(f"count is {count}; it must be 0 or more")
    return np.empty((*shape, count))


def pixels(given: Any) -> NDArray[np.uint8]:
    """Bytes shaped (rows, columns, 1 or 3 or 4). A mask is 0 or 255."""
    if hasattr(given, "convert") and given.mode not in ("L", "RGB", "1"):
        given = given.convert("RGBA")
    array = np.asarray(given)
    array = array * np.uint8(255) if array.dtype == bool else array
    if array.dtype.kind not in "iu" or (array != array.astype(np.uint8)).any():
        raise TypeError(f"pixels must be whole numbers from 0 to 255, and these are {array.dtype}")
    if array.ndim < 2 or array.shape[2:] not in ((), (3,), (4,)):
        raise ValueError(f"a picture is shaped (rows, columns[, 3 or 4]), not {array.shape}")
    return np.ascontiguousarray(np.atleast_3d(array), np.uint8)


def rgba(given: Any) -> NDArray[np.uint8]:
    """The native half calls this for a picture."""
    array = pixels(given)
    whole = np.full((*array.shape[:2], 4), 255, np.uint8)
    whole[..., : max(array.shape[2], 3)] = array
    return whole


def sparse(
    columns: NDArray[np.int32], starts: NDArray[np.integer], width: int
) -> csr_array[np.bool_, tuple[int, int]]:
    """A matrix that is true in these columns, given where each row starts among them."""
    from scipy.sparse import csr_array

    # SciPy's graph routines want 32-bit indices, and it widens both if either is wide.
    rows = starts.astype(np.int32) if len(columns) < 2**31 else starts
    return csr_array((np.ones(len(columns), np.bool_), columns, rows), shape=(len(rows) - 1, width))


class Batch(NamedTuple):
    """Eyes or targets, in a flat list, with the shape that answers should have."""

    positions: Floats
    shared: dict[str, Any]
    varied: list[tuple[str, Floats]]
    shape: tuple[int, ...]


def batch(
    positions: Floats, options: Mapping[str, Any], labels: Any, *others: tuple[int, ...]
) -> Batch:
    """Broadcasts the positions, the options that are arrays, and `others` against each other."""
    varied = {
        name: floats(_labels.aligned(value, labels, name), name)
        for name, value in options.items()
        if name in NUMBERS and np.ndim(value) > 0
    }
    shared = {name: value for name, value in options.items() if name not in varied}
    shapes = [positions.shape[:-1], *(array.shape for array in varied.values()), *others]
    try:
        shape = np.broadcast_shapes(*shapes)
    except ValueError:
        raise ValueError(f"the eyes and what goes with them differ in shape: {shapes}") from None
    columns = [(name, spread(array, shape, name)) for name, array in varied.items()]
    return Batch(spread(positions, (*shape, 2), "eyes").reshape(-1, 2), shared, columns, shape)
