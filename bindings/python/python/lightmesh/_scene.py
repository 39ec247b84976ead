"""The scene, and all that it answers."""

from __future__ import annotations

import os
import warnings
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, SupportsIndex, TypeVar, get_args

import numpy as np
import shapely
from numpy.typing import ArrayLike, NDArray

from . import _arrays, _geo, _native, _occluders
from ._light import Color, Light, Sun
from ._occluders import Occluders, RuleOptions
from ._projection import Projection
from ._region import Measures, Region, Status, polygons
from ._types import EyeOptions, Floats, Geometry, Ids, Pair, PointLike, Sides

if TYPE_CHECKING:
    from scipy.sparse import csr_array
    from typing_extensions import Unpack

Given = TypeVar("Given")
_STATUSES = np.array(get_args(Status), dtype=object)


class LevelWarning(UserWarning):
    """Something in a level file was left out or changed."""


class Hit(NamedTuple):
    """Where a ray was stopped. `occluder` is None for the bounds, and where the ray starts."""

    point: Pair
    normal: Pair
    distance: float
    occluder: int | None


class Gap(NamedTuple):
    """A narrow opening, from an occluder that stops short to the one that it misses."""

    start: Pair
    end: Pair
    width: float
    occluder: int
    misses: int | None


class Survey(NamedTuple):
    """Measures over square cells, row by row from the least y. Where no eye can stand, NaN."""

    centers: Floats
    measures: Measures[Floats, NDArray[np.object_]]
    area: Sides


class Scene:
    """Walls and solids, ready to answer what can be seen from where.

    Each argument is what `walls`, `solids` or `floors` made, or bare geometry, whose polygons are
    solids and whose lines and arrays are walls. Ids count from 0 in that order.
    Without `bounds` (min x, min y, max x, max y), a view needs a range. A wall end within `weld`
    of another wall seals against it.

    Batches take points shaped (..., 2) and broadcast them against their options. They use all
    cores, release the GIL and stop on Ctrl-C.
    """

    projection: Projection | None = None
    """Where the scene lies on the globe, if its file says. The scene itself is in metres."""
    notes: Sequence[str] = ()
    """What was chosen where its file does not say."""

    _in_degrees: Sides | None = None

    def __init__(
        self, *occluders: Occluders | Geometry, bounds: ArrayLike | None = None, weld: float = 0.0
    ) -> None:
        groups = list(map(_occluders.occluders, occluders))
        self._native = _native.Scene(groups, _arrays.sides(bounds, "bounds"), weld)

    @classmethod
    def read(
        cls,
        path: str | os.PathLike[str],
        *,
        bounds: ArrayLike | None = None,
        weld: float | None = None,
        walls: str | Sequence[str] = (),
        levels: str | Sequence[str] = (),
        polygons: Literal["wall", "solid", "floor"] | None = None,
        coordinates: Literal["degrees", "plain"] | None = None,
        unknown_is_free: bool = False,
        invert: bool = False,
    ) -> Scene:
        """Read a level file of any format, with its lights.

        In a file without bounds, views with no range end at a padded box round its contents.
        """
        os.stat(path)  # Raises Python's own error for a missing file.
        options = {
            "bounds": _arrays.sides(bounds, "bounds"),
            "weld": weld,
            "walls": [walls] if isinstance(walls, str) else walls,
            "levels": [levels] if isinstance(levels, str) else levels,
            "polygons": polygons,
            "coordinates": coordinates,
            "unknown_is_free": unknown_is_free,
            "invert": invert,
        }
        scene = cls.__new__(cls)
        scene._native, origin, scene.notes, messages = _native.read(path, options)
        scene.projection = None if origin is None else Projection(origin)
        if scene.projection and (extent := scene._native.extent()):
            corners = scene.projection.to_degrees([extent[:2], extent[2:]])
            scene._in_degrees = _arrays.sides(corners, "corners")
        for message in messages:
            warnings.warn(f"{os.fspath(path)}: {message}", LevelWarning, stacklevel=2)
        return scene

    @property
    def bounds(self) -> Sides | None:
        return self._native.bounds()

    @property
    def contact_tolerance(self) -> float:
        """The distance within which a wall end seals against a wall, and an eye is on one."""
        return self._native.contact_tolerance()

    def ids(self) -> Ids:
        """The id of every occluder."""
        return self._native.ids()

    def shape(self, id: SupportsIndex) -> shapely.MultiLineString:
        """An occluder's path or rings, where they stand."""
        is_closed, rings = self._native.shape(id)
        paths = (np.concatenate([ring, ring[:1]]) if is_closed else ring for ring in rings)
        return shapely.MultiLineString([path for path in paths if len(path) > 1])

    def gaps(self, width: float | None = None) -> list[Gap]:
        """The gaps up to `width` wide, narrowest first. By default, those that are likely slips."""
        return [Gap(*gap) for gap in self._native.gaps(width)]

    def add(self, occluders: Occluders | Geometry) -> Ids:
        """Add occluders, all or none, and give their ids."""
        return self._native.add(_occluders.occluders(occluders))

    def remove(self, id: SupportsIndex) -> None:
        self._native.remove(id)

    def place(
        self, id: SupportsIndex, position: PointLike, angle: float = 0.0, scale: ArrayLike = 1.0
    ) -> None:
        """Scale an occluder's own coordinates, turn them, and move their origin to `position`."""
        self._native.place(id, position, angle, scale)

    def place_each(self, ids: ArrayLike, positions: Geometry, angles: ArrayLike = 0.0) -> None:
        """`place` for each id, with the position and angle that broadcast to it. An error stops it."""
        which = _arrays.ids(ids)
        at = _arrays.spread(_arrays.points(positions, "positions"), (*which.shape, 2), "positions")
        turns = _arrays.spread(_arrays.floats(angles, "angles"), which.shape, "angles")
        self._native.place_each(which.ravel(), at.reshape(-1, 2), turns)

    def set_rules(self, id: SupportsIndex, **rules: Unpack[RuleOptions]) -> None:
        """Change these of an occluder's rules."""
        values = _occluders.rule_values(rules, 1)
        self._native.set_rules(id, [(name, value[0]) for name, value in values])

    def set_open(self, id: SupportsIndex, open: bool) -> None:
        """Open or shut a door, or any other occluder."""
        self._native.set_open(id, open)

    def settle(self) -> None:
        """Rebuild, so that answers come faster after many occluders were added or moved."""
        self._native.settle()

    def view(self, eye: PointLike, **options: Unpack[EyeOptions]) -> Region:
        """What an eye sees. Inside a solid or outside the bounds, the region is empty."""
        return Region(self._native.view(self._metres(eye), options), self._native)

    def sees(
        self,
        eye: PointLike,
        target: PointLike,
        *,
        target_height: float | None = None,
        **options: Unpack[EyeOptions],
    ) -> bool:
        """Whether the eye sees the target, which by default is at the eye's height."""
        return self._native.sees(self._metres(eye), self._metres(target), target_height, options)

    def is_solid(self, eye: PointLike, **options: Unpack[EyeOptions]) -> bool:
        """Whether an eye is inside a solid, off every floor or outside the bounds."""
        return self._native.is_solid(self._metres(eye), options)

    def raycast(
        self, eye: PointLike, direction: PointLike, **options: Unpack[EyeOptions]
    ) -> Hit | None:
        """The first thing within the eye's range that stops a ray along the vector `direction`."""
        hit = self._native.raycast(self._metres(eye), direction, options)
        return None if hit is None else Hit(*hit)

    def views(self, eyes: Geometry, **options: Unpack[EyeOptions]) -> list[Region]:
        """`view` for each eye, in a flat list."""
        regions = self._native.views(_arrays.eyes(self._metres(eyes), options))
        return [Region(region, self._native) for region in regions]

    def measures(
        self, eyes: Geometry, **options: Unpack[EyeOptions]
    ) -> Measures[Floats, NDArray[np.object_]]:
        """The isovist measures of each eye's view."""
        batch = _arrays.eyes(self._metres(eyes), options)
        values, statuses = self._native.measures(batch)
        columns: list[Any] = [it.reshape(batch.shape) for it in (*values, _STATUSES[statuses])]
        return Measures(*columns)

    def survey(
        self, spacing: float, area: ArrayLike | None = None, **options: Unpack[EyeOptions]
    ) -> Survey:
        """`measures` from the centres of square cells over `area`, or over the whole scene."""
        flat, (columns, rows), covered = self._native.lattice(spacing, _arrays.sides(area, "area"))
        centers = flat.reshape(rows, columns, 2)
        measures = self.measures(centers, **options)
        is_blind = measures.status != "ok"
        for values in vars(measures).values():
            if values is not measures.status:
                values[is_blind] = np.nan
        return Survey(centers, measures, covered)

    def polygons(self, eyes: Geometry, **options: Unpack[EyeOptions]) -> NDArray[np.object_]:
        """Each eye's view as a Shapely polygon."""
        batch = _arrays.eyes(self._metres(eyes), options)
        return polygons(*self._native.outlines(batch)).reshape(batch.shape)

    def range_scans(self, eyes: Geometry, count: int, **options: Unpack[EyeOptions]) -> Floats:
        """`Region.range_scan` for each eye, shaped (..., count)."""
        batch = _arrays.eyes(self._metres(eyes), options)
        distances = _arrays.bearings(batch.shape, count)
        self._native.range_scans(batch, count, distances.reshape(-1))
        return distances

    def sees_each(
        self,
        eyes: Geometry,
        targets: Geometry,
        *,
        target_height: ArrayLike | None = None,
        **options: Unpack[EyeOptions],
    ) -> NDArray[np.bool_]:
        """`sees` for each eye and the target that broadcasting pairs with it."""
        ends = _arrays.points(self._metres(targets), "targets")
        tops = None if target_height is None else _arrays.floats(target_height, "target_height")
        batch = _arrays.eyes(
            self._metres(eyes), options, ends.shape[:-1], () if tops is None else tops.shape
        )
        ends = _arrays.spread(ends, (*batch.shape, 2), "targets").reshape(-1, 2)
        tops = None if tops is None else _arrays.spread(tops, batch.shape, "target_height")
        return self._native.sees_each(batch, ends, tops).reshape(batch.shape)

    def visible_targets(
        self, eye: PointLike, targets: Geometry, **options: Unpack[EyeOptions]
    ) -> NDArray[np.intp]:
        """The indices of the targets that one eye sees, in rising order."""
        ends = _arrays.points(self._metres(targets), "targets").reshape(-1, 2)
        return self._native.visible_targets(self._metres(eye), ends, options)

    def who_sees_whom(
        self, agents: Geometry, **options: Unpack[EyeOptions]
    ) -> csr_array[np.bool_, tuple[int, int]]:
        """A SciPy matrix that is true at [a, b] where agent a sees another agent b."""
        from scipy.sparse import csr_array

        columns, starts = self._native.who_sees_whom(_arrays.eyes(self._metres(agents), options))
        # SciPy's graph routines want 32-bit indices, and it widens both if either is wide.
        rows = starts.astype(np.int32) if len(columns) < 2**31 else starts
        count = len(starts) - 1
        return csr_array((np.ones(len(columns), np.bool_), columns, rows), shape=(count, count))

    def shadows(self, sun: Sun) -> shapely.MultiPolygon:
        """The ground that the occluders shade from the sun, their own footprints included."""
        return _geo.multipolygon(*self._native.shadows(sun))

    def shade_hours(self, points: Geometry, suns: Iterable[Sun], hours: ArrayLike = 1.0) -> Floats:
        """How long each point lies in shade, if each sun shines for `hours`. Night is not shade."""
        array, suns = _arrays.points(self._metres(points), "points"), list(suns)
        durations = _arrays.spread(_arrays.floats(hours, "hours"), (len(suns),), "hours")
        timed = list(zip(suns, durations.tolist(), strict=True))
        return self._native.shade_hours(array.reshape(-1, 2), timed).reshape(array.shape[:-1])

    def light_at(
        self,
        points: Geometry,
        lights: Sequence[Light] | None = None,
        *,
        sun: Sun | None = None,
        ambient: Color | None = None,
    ) -> NDArray[np.float32]:
        """The linear red, green and blue that fall on each point, lit as by `render`."""
        array = _arrays.points(self._metres(points), "points")
        colors = self._native.light_at(array.reshape(-1, 2), (lights, sun, ambient))
        return colors.reshape(*array.shape[:-1], 3)

    def render(
        self,
        lights: Sequence[Light] | None = None,
        *,
        sun: Sun | None = None,
        ambient: Color | None = None,
        area: ArrayLike | None = None,
        width: int | None = None,
        exposure: float = 1.0,
        tone_map: Literal["clip", "reinhard", "film"] = "clip",
    ) -> NDArray[np.uint8]:
        """An sRGB picture of `area` or the whole scene, shaped (rows, columns, 3), from the top.

        The lights, the sun and the ambient light replace those of the level file.
        """
        if width is not None and not 1 <= width < 2**32:
            raise ValueError(f"width is {width}; it must be a number of pixels, from 1")
        pixels, (columns, rows) = self._native.render(
            (lights, sun, ambient), _arrays.sides(area, "area"), width, (exposure, tone_map)
        )
        return pixels.reshape(rows, columns, 3)

    def _metres(self, given: Given) -> Given:
        """Refuses longitudes and latitudes: as metres they would all lie in one wrong spot."""
        if self._in_degrees:
            left, bottom, right, top = self._in_degrees
            points = _arrays.rows(given)
            if len(points) and all(left <= x <= right and bottom <= y <= top for x, y in points):
                raise ValueError(
                    "these are longitudes and latitudes, but the scene is in metres; "
                    "convert them with scene.projection.to_metres"
                )
        return given

    def __repr__(self) -> str:
        return f"<lightmesh.Scene: {len(self.ids())} occluders, bounds {self.bounds}>"

    def _repr_png_(self) -> bytes | None:
        return self._native.plan_png(None)

    def __getstate__(self) -> dict[str, Any]:
        origin = self.projection and self.projection.origin
        return {**vars(self), "_native": self._native.save(), "projection": origin}

    def __setstate__(self, state: dict[str, Any]) -> None:
        projection = state["projection"] and Projection(state["projection"])
        native = _native.Scene.load(state["_native"])
        vars(self).update(state, _native=native, projection=projection)


# Pickles name the class, and must outlast this module's name.
Scene.__module__ = "lightmesh"
