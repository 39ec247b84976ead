"""The coordinate systems of GeoPandas objects, which bring pyproj with them."""

import warnings
from collections.abc import Callable
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from ._types import Floats


class System(NamedTuple):
    """A coordinate reference system."""

    name: str
    definition: str
    """As the native half reads it: an EPSG code or a PROJ string."""
    is_geographic: bool = False
    unit: float = 1.0
    """Of lengths, in metres."""


def of(given: object) -> System | None:
    """The system of a GeoSeries or a GeoDataFrame, if it has one that lies on the globe."""
    crs: Any = getattr(given, "crs", None)
    return _described(crs.srs) if hasattr(crs, "srs") else None


def named(crs: Any) -> System | None:
    """From a pyproj CRS or, with no need of pyproj, an EPSG code or a PROJ string."""
    if hasattr(crs, "srs"):
        return _described(crs.srs)
    name = crs if isinstance(crs, str) else f"EPSG:{crs}"
    return System(name, name)


@lru_cache
def _described(name: str) -> System | None:
    import pyproj

    crs = pyproj.CRS(name)
    if crs.is_geographic:
        return System(name, name, is_geographic=True)
    if not crs.is_projected:
        return None
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # What a PROJ string loses is the datum, and no length.
        return System(name, crs.to_proj4(), unit=crs.axis_info[0].unit_conversion_factor)


@lru_cache
def _transformer(source: str, target: str) -> Callable[[Floats, Floats], tuple[Floats, Floats]]:
    import pyproj

    return pyproj.Transformer.from_crs(source, target, always_xy=True).transform


def converted(points: Floats, source: System | None, target: str) -> Floats:
    """Points shaped (..., 2) in the system `target`. With no `source`, they are in it already."""
    if source is None or source.name == target:
        return points
    x, y = points.reshape(-1, 2).T
    return np.stack(_transformer(source.name, target)(x, y), axis=-1).reshape(points.shape)
