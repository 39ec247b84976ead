"""Carries positions between the user's coordinates and the scene's."""

from __future__ import annotations

import dataclasses
import math
import warnings
from collections.abc import Mapping, Sequence
from typing import Any, TypeVar

import numpy as np
import shapely

from . import _arrays, _crs, _native
from ._geometry import Shapes
from ._light import Sun
from ._projection import Projection
from ._records import Background, Eye, Light, Sprite, Target, Viewer
from ._types import Floats, Pair, PointLike, Sides

Placed = TypeVar("Placed", Background, Eye, Light, Sprite, Target)
_OUTSKIRTS = 0.01
"""How far outside a town, in degrees, a pair of numbers still looks like a place in it."""
_PROJECT_FIRST = (
    "the coordinates are longitude and latitude; project them to a plane first, "
    "as with .to_crs(frame.estimate_utm_crs())"
)


def _middle(points: Floats) -> Pair | None:
    """The middle of the box round them. The engine is left to name a point that is not finite."""
    finite = points[np.isfinite(points).all(axis=1)]
    if len(finite) == 0:
        return None
    x, y = (finite.min(axis=0) + finite.max(axis=0)) / 2
    return float(x), float(y)


class Space:
    """Where a scene lies on the globe, if anywhere.

    In a projected `crs`, users speak its coordinates, and a chart makes their lengths true. In a
    geographic one they speak metres, about the origin of a `projection`.
    """

    def __init__(
        self,
        crs: str | None = None,
        grid: tuple[str, Pair] | None = None,
        projection: Projection | None = None,
        in_degrees: Sides | None = None,
    ) -> None:
        self.crs, self.grid, self.projection, self.in_degrees = crs, grid, projection, in_degrees
        margin = np.array([-1, -1, 1, 1]) * _OUTSKIRTS
        self._outskirts = (margin + in_degrees).tolist() if in_degrees else []
        self._chart = _native.Chart(*grid) if grid else None
        self.stretch = self._chart if self._chart and self._chart.stretches() else None
        """The chart, where it moves any point."""
        self.unit = self._chart.unit() if self._chart else 1.0
        self.key = self.stretch and grid, projection
        """It is the same for spaces in which a position means the same."""

    def state(self) -> dict[str, Any]:
        """For pickles."""
        origin = self.projection and self.projection.origin
        return {
            "crs": self.crs,
            "grid": self.grid,
            "projection": origin,
            "_in_degrees": self.in_degrees,
        }

    @classmethod
    def of_state(cls, state: dict[str, Any]) -> Space:
        """Takes what `state` gave out of the dictionary."""
        origin = state.pop("projection")
        # The first release saved no system, since all degrees were WGS 84's to it.
        crs, grid = state.pop("crs", origin and "EPSG:4326"), state.pop("grid", None)
        return cls(crs, grid, origin and Projection(origin), state.pop("_in_degrees", None))

    @classmethod
    def around(cls, outlines: Sequence[Shapes], bounds: Sides | None, crs: Any) -> Space:
        """For a new scene, in the system `crs` or else in the first projected one that it holds."""
        systems = (it.crs for it in outlines if it.crs and not it.crs.is_geographic)
        system = next(systems, None) if crs is None else _crs.named(crs)
        if system is None:
            return cls()
        if system.is_geographic:
            raise ValueError(_PROJECT_FIRST)
        parts = (_crs.converted(it.points, it.crs, system.name) for it in outlines)
        extent = np.reshape(bounds, (2, 2)) if bounds else np.vstack([np.empty((0, 2)), *parts])
        anchor = _middle(extent)
        try:
            if anchor is None:
                raise ValueError("the scene has neither geometry nor bounds")
            return cls(system.name, (system.definition, anchor))
        except ValueError as error:
            if crs is not None:
                raise ValueError(f"crs: {error}") from None
            if anchor is not None:
                warnings.warn(f"{error}, so scale and north are unknown", stacklevel=3)
            return cls() if anchor is None else cls(system.name)

    @classmethod
    def of_file(cls, crs: str, anchor: Pair, is_degrees: bool, extent: Sides | None) -> Space:
        if not is_degrees:
            return cls(crs, (crs, anchor))
        projection = Projection(anchor)
        corners = projection.to_degrees([extent[:2], extent[2:]]) if extent else None
        return cls(crs, None, projection, _arrays.sides(corners, "corners"))

    def _admit(self, points: Floats, system: _crs.System | None) -> Floats:
        """Points shaped (n, 2), in the coordinates that the user speaks."""
        if system is None:
            self._refuse_degrees(points)
        elif self.crs is None:
            if system.is_geographic:
                raise ValueError(_PROJECT_FIRST)
            anchor = _middle(points)
            if anchor and _native.Chart(system.definition, anchor).stretches():
                raise ValueError(
                    f"lengths in {system.name:.40} are not true, and the scene has no coordinate "
                    "system to convert to; make it from a frame that has one, or pass it `crs`"
                )
        else:
            points = _crs.converted(points, system, self.crs)
            return self.projection.to_metres(points) if self.projection else points
        return points

    def _refuse_degrees(self, points: Floats | list[Any]) -> None:
        """Taken as metres, longitudes and latitudes would all lie in one wrong spot."""
        if self.in_degrees and len(points):
            left, bottom, right, top = self._outskirts
            if all(left <= x <= right and bottom <= y <= top for x, y in points):
                raise ValueError(
                    "these are longitudes and latitudes, but the scene is in metres; "
                    "convert them with scene.projection.to_metres"
                )

    def _to_scene(self, points: Floats, system: _crs.System | None) -> Floats:
        flat = self._admit(points.reshape(-1, 2), system)
        return (self.stretch.to_scene(flat) if self.stretch else flat).reshape(points.shape)

    def scale(self, system: _crs.System | None) -> float:
        """What a length in that system's unit is in the scene's."""
        ratio = system.unit / self.unit if system and (self.grid or self.projection) else 1.0
        return 1.0 if math.isclose(ratio, 1.0) else ratio

    def points(self, given: object, name: str) -> tuple[Floats, Floats | None]:
        """Points in the scene, shaped (..., 2), and their heights if they have a Z."""
        (points, z), system = _arrays.points_with_z(given, name), _crs.of(given)
        return self._to_scene(points, system), None if z is None else z * self.scale(system)

    def point(self, given: Any) -> tuple[PointLike, float | None]:
        """One point, as `points`. A plain pair skips NumPy, which would cost more than a query."""
        if type(given) is tuple and self.crs is None and len(given) == 2:
            return given, None
        if not self.stretch and _arrays.is_pair(given):
            if self.in_degrees:
                self._refuse_degrees([given])
            return given, None
        points, z = self.points(given, "a point")
        return _arrays.point(points), None if z is None else z.item()

    def eye(self, given: Any, options: Any) -> PointLike:
        """Where an eye stands. Its Z, or an `Eye`'s fields, join the options that are not given."""
        if type(given) is tuple and self.crs is None and len(given) == 2:
            return given
        if isinstance(given, Eye):
            options.update(vars(given) | {"height": given.height or None} | options)
            given = options.pop("position")
        position, z = self.point(given)
        if z is not None and options.get("height") is None:
            options["height"] = z
        if "clip" in options:
            options["clip"] = self.area(options["clip"], "clip")
        return position

    def changes(self, fields: Mapping[str, Any]) -> dict[str, Any]:
        """Those of a record's fields that differ in the scene. A Z stands in for a height."""
        changes: dict[str, Any] = {}
        if (given := fields.get("position")) is not None:
            position, z = self.point(given)
            if position is not given:
                changes["position"] = position
            if z is not None and fields.get("height") is None:
                changes["height"] = z
        if self.crs is not None:
            areas = (name for name in ("area", "clip") if fields.get(name) is not None)
            changes |= {name: self.area(fields[name], name) for name in areas}
        return changes

    def record(self, given: Placed) -> Placed:
        fields = getattr(given, "__dict__", {})  # The native half refuses what is no record.
        if type(fields.get("position")) is tuple and self.crs is None:
            return given
        # Where 0 is the default, it cannot be told from a height that was not given.
        is_unset = fields.get("height") == getattr(type(given), "height", None)
        changes = self.changes(fields | {"height": None} if is_unset else fields)
        changes = {name: value for name, value in changes.items() if name in fields}
        return dataclasses.replace(given, **changes) if changes else given

    def viewer(self, viewer: Viewer) -> Viewer:
        eye = self.record(viewer.eye if isinstance(viewer.eye, Eye) else Eye(viewer.eye))
        return viewer if eye is viewer.eye else dataclasses.replace(viewer, eye=eye)

    def record_to_user(self, record: Placed) -> Placed:
        if not self.stretch:
            return record
        ways: dict[str, Any] = {"position": self.pair_to_user, "area": self.area_to_user}
        changes = {name: ways[name](it) for name, it in vars(record).items() if name in ways}
        return dataclasses.replace(record, **changes)

    def batch(
        self, given: object, options: Mapping[str, Any], labels: Any, *others: tuple[int, ...]
    ) -> _arrays.Batch:
        """Eyes or targets, whose Z is their height unless that is given."""
        positions, z = self.points(given, "eyes")
        if z is not None and options.get("height") is None:
            options = {**options, "height": z}
        return _arrays.batch(positions, {**options, **self.changes(options)}, labels, *others)

    def user_points(self, given: object, name: str) -> Floats:
        """Points in the coordinates that the user speaks."""
        points = _arrays.points(given, name)
        return self._admit(points.reshape(-1, 2), _crs.of(given)).reshape(points.shape)

    def direction(self, given: PointLike) -> PointLike:
        if not self.stretch:
            return given
        return _arrays.point(self.stretch.direction_to_scene(np.array([_arrays.point(given)])))

    def shapes(self, outlines: Shapes) -> Shapes:
        if self.crs is None and outlines.crs is None:
            return outlines
        return outlines._replace(points=self._to_scene(outlines.points, outlines.crs))

    def area(self, given: object, name: str) -> Sides | None:
        sides = _arrays.sides(given, name)
        if sides and self.in_degrees:
            self._refuse_degrees([sides[:2], sides[2:]])
        return self.stretch.area_to_scene(sides) if self.stretch and sides else sides

    def sun(self, sun: Sun) -> Sun:
        if not (self._chart and sun.is_from_compass):
            return sun
        direction = self._chart.true_direction(sun.shadow_direction)
        return dataclasses.replace(sun, shadow_direction=direction)

    def to_user(self, points: Floats) -> Floats:
        if not self.stretch:
            return points
        return self.stretch.to_user(points.reshape(-1, 2)).reshape(points.shape)

    def true_area(self, shape: shapely.Geometry) -> float:
        return float(
            shapely.area(shapely.transform(shape, self.stretch.to_scene) if self.stretch else shape)
        )

    def place(self) -> Pair | None:
        """Its longitude and latitude."""
        if self.projection:
            return self.projection.origin
        return self._chart.origin() if self._chart else None

    def pair_to_user(self, point: Pair) -> Pair:
        if not self.stretch:
            return point
        x, y = self.stretch.to_user(np.array([point]))[0].tolist()
        return x, y

    def area_to_user(self, area: Sides) -> Sides:
        return self.stretch.area_to_user(area) if self.stretch else area
