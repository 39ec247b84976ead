"""Shapely geometries, GeoPandas frames and `__geo_interface__`, all as Shapely geometries."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

import numpy as np
import shapely
import shapely.geometry
from numpy.typing import NDArray

from ._types import Floats, Ids

POINT = shapely.GeometryType.POINT
POLYGON = shapely.GeometryType.POLYGON
MULTIPOINT = shapely.GeometryType.MULTIPOINT
MULTIPOLYGON = shapely.GeometryType.MULTIPOLYGON


def geometries(given: Any) -> NDArray[np.object_] | None:
    """An array of geometries, which has no axes for a lone one; None if `given` is numbers."""
    if type(given) is np.ndarray and given.dtype != object:
        return None
    if hasattr(given, "crs"):
        given = np.asarray(getattr(given, "geometry", given))
    if _is_geometry(given):
        return np.array(_shape(given), dtype=object)
    if hasattr(given, "__array__"):
        given = np.asarray(given)
        shape, items = given.shape, given.ravel() if given.dtype == object else ()
    elif isinstance(given, Sequence):
        shape, items = (len(given),), given
    else:
        return None
    if not _is_geometry(next((item for item in items if item is not None), None)):
        return None
    return np.fromiter(map(_shape, items), dtype=object).reshape(shape)


def _is_geometry(given: object) -> bool:
    # Shapely computes its `__geo_interface__` whenever it is looked for.
    return isinstance(given, shapely.Geometry | Mapping) or hasattr(given, "__geo_interface__")


def _shape(given: Any) -> Any:
    """A geometry or None; for a feature collection, a list of those."""
    if given is None or isinstance(given, shapely.Geometry):
        return given
    mapping = getattr(given, "__geo_interface__", given)
    try:
        if mapping["type"] == "FeatureCollection":
            return [_shape(feature) for feature in mapping["features"]]
        if mapping["type"] == "Feature":
            return _shape(mapping["geometry"])
        return shapely.geometry.shape(mapping)
    except (LookupError, TypeError, ValueError, shapely.errors.ShapelyError) as error:
        raise ValueError(f"not a geometry: {given!r:.80} ({error!r})") from None


def columns(given: Any, keys: Collection[str]) -> list[tuple[str, list[str | None]]]:
    """The properties of a frame or of features that have these names in lower case, as text."""
    if hasattr(given, "crs"):
        names = [name for name in getattr(given, "columns", ()) if str(name).lower() in keys]
        values = {
            name: given[name].astype(object).where(given[name].notna(), None) for name in names
        }
    else:
        rows = [_properties(feature) for feature in _features(given)]
        names = list(dict.fromkeys(name for row in rows for name in row if name.lower() in keys))
        values = {name: [row.get(name) for row in rows] for name in names}
    return [
        (name.lower(), [None if it is None else str(it).lower() for it in values[name]])
        for name in names
    ]


def _features(given: Any) -> Sequence[Any]:
    if isinstance(given, shapely.Geometry | np.ndarray):
        return ()
    mapping = getattr(given, "__geo_interface__", given)
    if isinstance(mapping, Mapping):
        return list(mapping.get("features", [mapping]))
    first = (
        next((it for it in given if it is not None), None) if isinstance(given, Sequence) else None
    )
    return given if _is_geometry(first) and not isinstance(first, shapely.Geometry) else ()


def _properties(feature: Any) -> Mapping[str, Any]:
    mapping = (
        None
        if isinstance(feature, shapely.Geometry)
        else getattr(feature, "__geo_interface__", feature)
    )
    return (mapping.get("properties") if isinstance(mapping, Mapping) else None) or {}


def multipolygon(corners: Floats, ring_starts: Ids, starts: Ids) -> shapely.MultiPolygon:
    if len(corners) == 0:
        return shapely.MultiPolygon()
    offsets = ring_starts, starts, np.array([0, len(starts) - 1])
    made: shapely.MultiPolygon = shapely.from_ragged_array(MULTIPOLYGON, corners, offsets)[0]
    return made
