from dataclasses import dataclass

from . import _arrays, _crs, _native
from ._types import Floats, Geometry, Pair


@dataclass(frozen=True)
class Projection:
    """Maps longitude and latitude to metres east and north of `origin`, and back."""

    origin: Pair

    def to_metres(self, degrees: Geometry) -> Floats:
        """Where longitudes and latitudes lie in the scene. A frame may be in any CRS."""
        points = _crs.converted(_arrays.points(degrees, "points"), _crs.of(degrees), "EPSG:4326")
        return self._convert(points, are_degrees=True)

    def to_degrees(self, metres: Geometry) -> Floats:
        """The longitudes and latitudes of points in the scene. It suits `shapely.transform`."""
        return self._convert(metres, are_degrees=False)

    def _convert(self, given: Geometry, *, are_degrees: bool) -> Floats:
        points = _arrays.points(given, "points")
        return _native.project(self.origin, points.reshape(-1, 2), are_degrees).reshape(
            points.shape
        )
