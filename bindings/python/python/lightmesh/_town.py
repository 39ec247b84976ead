"""A study of the sun in one call, from a GeoDataFrame of buildings to one of results."""

from __future__ import annotations

import math
import warnings
from typing import TYPE_CHECKING, Any

import numpy as np
import shapely

from . import _arrays, _crs, _geo, _labels, _native
from ._occluders import occluders
from ._scene import Scene
from ._sky import Day, Time
from ._types import Geometry, Ids

if TYPE_CHECKING:
    from geopandas import GeoDataFrame, GeoSeries


def _town(buildings: GeoDataFrame | GeoSeries) -> tuple[Scene, Ids]:
    """The scene, and for each of its occluders the row that it came from."""
    are_solid = _native.are_solid(_geo.columns(buildings, _native.height_keys()), len(buildings))
    is_kept = np.array([it is not None for it in are_solid], bool)
    if False in are_solid:
        frame: Any = buildings
        is_fenced = np.array([it is False for it in are_solid]) & (
            shapely.get_dimensions(frame.geometry) == 2
        )
        buildings = frame.set_geometry(frame.geometry.mask(is_fenced, frame.boundary))
    if not is_kept.all():
        message = "rows that are neither buildings nor barriers, or lie underground, are left out"
        warnings.warn(f"{message} ({np.count_nonzero(~is_kept)})", stacklevel=3)
    system, made = _crs.of(buildings), occluders(buildings[is_kept])
    if system is None or len(made) == 0:
        raise ValueError("the buildings must be a GeoDataFrame that has a CRS, and some outlines")
    crs = None
    if system.is_geographic:
        x, y = _crs.converted(made._shapes.points[:1], system, "EPSG:4326")[0]
        crs = f"+proj=tmerc +lon_0={x:.3f} +lat_0={y:.3f} +datum=WGS84"
    return Scene(made, crs=crs), np.flatnonzero(is_kept)[made.rows]


def sun_hours(
    buildings: GeoDataFrame | GeoSeries, date: Day, points: Geometry | None = None, **settings: Any
) -> GeoDataFrame:
    """`Scene.sun_hours` among buildings in any CRS. The results are in that CRS, as bare points are.

    `building` is the label of the row on which a point lies. A frame of points keeps its index.
    """
    import geopandas

    scene, rows = _town(buildings)
    crs: Any = buildings.crs
    placed: Any = points
    if points is not None and _crs.of(points) is None:
        at, z = _arrays.points_with_z(points, "points")
        x, y = at.reshape(-1, 2).T
        placed = geopandas.GeoSeries.from_xy(
            x, y, z if z is None else z.ravel(), _labels.index(points), crs
        )
    found = scene.sun_hours(date, placed, **settings).to_geoframe().to_crs(crs)
    ids = found.pop("occluder").to_numpy()
    found["building"] = np.where(
        ids < 0, np.array(None), buildings.index.to_numpy(object)[rows[ids]]
    )
    return found if points is None else found.set_axis(placed.index)


def shadows(
    buildings: GeoDataFrame | GeoSeries,
    time: Time,
    *,
    by_building: bool = False,
    default_height: float = math.inf,
) -> GeoDataFrame:
    """The shadows on the ground at a time that has a zone, in the buildings' CRS, with their areas.

    They come as one row or, `by_building`, under the label of each row that casts one.
    """
    import geopandas

    scene, rows = _town(buildings)
    sun = scene.sky.sun_at(time, default_height=default_height)
    if by_building:
        each = scene.shadows_by_occluder(sun)
        found = geopandas.GeoDataFrame(geometry=list(each.values()), crs=scene.crs)
        found = found.dissolve(rows[list(each)])
        found = found.set_axis(buildings.index[found.index])
    else:
        found = geopandas.GeoDataFrame(geometry=[scene.shadows(sun)], crs=scene.crs)
    found["area"] = [scene._space.true_area(it) for it in found.geometry]
    crs: Any = buildings.crs
    return found.to_crs(crs)
