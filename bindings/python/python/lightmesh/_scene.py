"""The scene, and all that it answers."""

from __future__ import annotations

import math
import os
import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, SupportsIndex, TypeAlias, get_args

import numpy as np
import shapely
from numpy.typing import ArrayLike, NDArray

from . import _arrays, _floor, _geo, _labels, _native, _occluders
from ._floor import Graph, Survey
from ._geometry import shapes
from ._light import Sun
from ._lighting import Lighting
from ._occluders import Occluders
from ._projection import Projection
from ._records import Bounce, Eye, EyeOptions, Light, LookOptions, RuleOptions, Rules, WalkerOptions
from ._region import Measures, Region, Status, polygons
from ._samples import Layout, Samples
from ._sky import Day, Sky
from ._space import Space
from ._types import Color, Floats, Geometry, Ids, Pair, PointLike, Sides

if TYPE_CHECKING:
    from scipy.sparse import csr_array
    from typing_extensions import Unpack

Body: TypeAlias = Literal["wall", "solid", "floor"]
_SURFACES = np.array(_native.SURFACES, dtype=object)
_STATUSES = np.array(get_args(Status), dtype=object)


class LevelWarning(UserWarning):
    """Something in a level file was left out or changed."""


class Hit(NamedTuple):
    """Where a ray was stopped. `occluder` is None for the bounds, and where the ray starts."""

    point: Pair
    normal: Pair
    distance: float
    occluder: int | None


class Move(NamedTuple):
    """Where a move ended, and the first and the last wall that it met.

    A body is stuck if it is out of bounds, off every floor or walled up in a solid.
    """

    position: Pair
    hit: Hit | None
    last_hit: Hit | None
    is_stuck: bool


class _Gap(NamedTuple):
    start: Pair
    end: Pair
    width: float
    occluder: int
    misses: int | None


class Gap(_Gap):
    """A narrow opening, from an occluder that stops short to the one that it misses."""

    is_at_end = True
    """Whether it starts at a wall's loose end, and not at a corner. It is no part of the tuple."""


class Occluder(NamedTuple):
    """What an occluder encloses and blocks, and your own id for it."""

    body: Body
    rules: Rules
    tag: str | None


class MapGrid(NamedTuple):
    """The squares or hexagons that a map is played on. One of `size` measures `distance` `unit`s."""

    kind: str
    size: float
    origin: Pair
    distance: float
    unit: str


class Scene:
    """Walls and solids, ready to answer what can be seen from where.

    Each argument is what `walls`, `solids` or `floors` made, or bare geometry, whose polygons are
    solids and whose lines and arrays are walls. Ids count from 0 in that order.
    Without `bounds` (min x, min y, max x, max y), a view needs a range. A wall end within `weld`
    of another wall seals against it.

    The scene's coordinates are those of `crs`, or else of the first projected frame. Frames in any
    other system are converted to it, and lengths are true on the ground.

    Batches take points shaped (..., 2) and broadcast them against their options. They use all
    cores, release the GIL and stop on Ctrl-C.
    """

    notes: Sequence[str] = ()
    """What was chosen where its file does not say."""

    def __init__(
        self,
        *occluders: Occluders | Geometry,
        bounds: ArrayLike | None = None,
        weld: float = 0.0,
        crs: object = None,
    ) -> None:
        groups, sides = list(map(_occluders.occluders, occluders)), _arrays.sides(bounds, "bounds")
        self._space = space = Space.around([it._shapes for it in groups], sides, crs)
        placed = [group._within(space) for group in groups]
        self._native = _native.Scene(placed, space.area(sides, "bounds"), weld)

    @classmethod
    def _of(cls, native: _native.Scene, space: Space) -> Scene:
        scene = cls.__new__(cls)
        scene._native, scene._space = native, space
        return scene

    @classmethod
    def read(
        cls,
        path: str | os.PathLike[str],
        *,
        bounds: ArrayLike | None = None,
        weld: float | None = None,
        walls: str | Sequence[str] = (),
        levels: str | Sequence[str] = (),
        upright: str | Sequence[str] = (),
        polygons: Body | None = None,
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
            "upright": [upright] if isinstance(upright, str) else upright,
            "polygons": polygons,
            "coordinates": coordinates,
            "unknown_is_free": unknown_is_free,
            "invert": invert,
        }
        native, place, notes, messages = _native.read(path, options)
        scene = cls._of(native, Space.of_file(*place, native.extent()) if place else Space())
        scene.notes = notes
        for message in messages:
            warnings.warn(f"{os.fspath(path)}: {message}", LevelWarning, stacklevel=2)
        return scene

    @property
    def bounds(self) -> Sides | None:
        bounds = self._native.bounds()
        return bounds and self._space.area_to_user(bounds)

    @property
    def grid(self) -> MapGrid | None:
        """The grid of its file, if that is a tabletop's map."""
        grid = self._native.grid()
        return grid and MapGrid(*grid)

    @property
    def crs(self) -> str | None:
        """The coordinate system of its file or its frames, if they have one."""
        return self._space.crs

    @property
    def projection(self) -> Projection | None:
        """If its file is in degrees, their map to the metres that the scene is in."""
        return self._space.projection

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
        return shapely.MultiLineString(
            [self._space.to_user(path) for path in paths if len(path) > 1]
        )

    def occluder(self, id: SupportsIndex) -> Occluder:
        body, rules, tag = self._native.occluder(id)
        return Occluder(get_args(Body)[body], rules, tag)

    def tagged(self, tag: object) -> Ids:
        """The ids of the occluders that have this tag."""
        return self._native.tagged(str(tag))

    def gaps(self, width: float | None = None) -> list[Gap]:
        """The gaps up to `width` wide, narrowest first. By default, those that are likely slips."""
        to_user, gaps = self._space.pair_to_user, []
        for start, end, across, occluder, misses, is_at_end in self._native.gaps(width):
            gaps.append(Gap(to_user(start), to_user(end), across, occluder, misses))
            gaps[-1].is_at_end = is_at_end
        return gaps

    def add(self, occluders: Occluders | Geometry) -> Ids:
        """Add occluders, all or none, and give their ids."""
        return self._native.add(_occluders.occluders(occluders)._within(self._space))

    def remove(self, id: SupportsIndex) -> None:
        self._native.remove(id)

    def place(
        self, id: SupportsIndex, position: PointLike, angle: float = 0.0, scale: ArrayLike = 1.0
    ) -> None:
        """Scale an occluder's own coordinates, turn them, and move their origin to `position`."""
        if not _arrays.is_pair(position):
            position = self._space.user_points(position, "a point")
        self._native.place(id, position, angle, scale, self._space.stretch)

    def place_each(self, ids: ArrayLike, positions: Geometry, angles: ArrayLike = 0.0) -> None:
        """`place` for each id, with the position and angle that broadcast to it. An error stops it."""
        which = _arrays.ids(ids)
        labels = _labels.index(ids, positions, angles)
        at = self._space.user_points(_labels.aligned(positions, labels, "positions"), "positions")
        at = _arrays.spread(at, (*which.shape, 2), "positions").reshape(-1, 2)
        turns = _arrays.floats(_labels.aligned(angles, labels, "angles"), "angles")
        turns = _arrays.spread(turns, which.shape, "angles")
        self._native.place_each(which.ravel(), at, turns, self._space.stretch)

    def reshape(self, id: SupportsIndex, shape: Geometry) -> None:
        """Give an occluder another polygon or path. It keeps its id, its placing, its rules and its tag."""
        self._native.reshape(id, self._space.shapes(shapes(shape)))

    def set_rules(self, id: SupportsIndex, **rules: Unpack[RuleOptions]) -> None:
        """Change these of an occluder's rules."""
        self._native.set_rules(id, rules)

    def set_open(self, id: SupportsIndex, open: bool) -> None:
        """Open or shut a door, or any other occluder."""
        self._native.set_open(id, open)

    def settle(self) -> None:
        """Rebuild, so that answers come faster after many occluders were added or moved."""
        self._native.settle()

    def settle_if_due(self) -> bool:
        """Call it once a frame, after the edits. It settles when that pays, and says whether it did."""
        return self._native.settle_if_due()

    def view(self, eye: Eye | PointLike, **options: Unpack[EyeOptions]) -> Region:
        """What an eye sees. Inside a solid or outside the bounds, the region is empty."""
        region = self._native.view(self._space.eye(eye, options), options)
        return Region(region, self._native, self._space, options)

    def sees(
        self,
        eye: Eye | PointLike,
        target: PointLike,
        **options: Unpack[EyeOptions],
    ) -> bool:
        """Whether the eye sees the target, which is at `target_height`, its Z or the eye's height."""
        end, z = self._space.point(target)
        return self._native.sees(self._space.eye(eye, options), end, z, options)

    def is_solid(self, eye: Eye | PointLike, **options: Unpack[EyeOptions]) -> bool:
        """Whether an eye is inside a solid, off every floor or outside the bounds."""
        return self._native.is_solid(self._space.eye(eye, options), options)

    def is_on_wall(self, eye: Eye | PointLike, **options: Unpack[EyeOptions]) -> bool:
        """Whether an eye stands on a wall, a solid's edge or the bounds. On a thin wall it sees both sides."""
        return self._native.is_on_wall(self._space.eye(eye, options), options)

    def raycast(
        self, eye: Eye | PointLike, direction: PointLike, **options: Unpack[EyeOptions]
    ) -> Hit | None:
        """The first thing within the eye's range that stops a ray along the vector `direction`."""
        space = self._space
        hit = self._native.raycast(space.eye(eye, options), space.direction(direction), options)
        return hit and self._hit(*hit)

    def raycast_all(
        self, eye: Eye | PointLike, direction: PointLike, **options: Unpack[EyeOptions]
    ) -> list[Hit]:
        """Every wall that a ray crosses within the eye's range and that would stop it, nearest first."""
        at, along = self._space.eye(eye, options), self._space.direction(direction)
        return [self._hit(*it) for it in _native.raycast_all(self._native, at, along, options)]

    def nearest_wall(self, eye: Eye | PointLike, **options: Unpack[EyeOptions]) -> Hit | None:
        """The nearest point of any wall or of the bounds within the eye's range, hidden or not."""
        hit = _native.nearest_wall(self._native, self._space.eye(eye, options), options)
        return hit and self._hit(*hit)

    def move_and_stop(
        self, start: PointLike, target: PointLike, **walker: Unpack[WalkerOptions]
    ) -> Move:
        """Move a body straight toward `target`, up to the first wall. It never ends on or beyond one."""
        return self._move(start, target, False, walker)

    def move_and_slide(
        self, start: PointLike, target: PointLike, **walker: Unpack[WalkerOptions]
    ) -> Move:
        """As `move_and_stop`, but at a wall it goes on with the part of its motion along the wall."""
        return self._move(start, target, True, walker)

    def free_space(self, **walker: Unpack[WalkerOptions]) -> shapely.MultiPolygon:
        """The ground on which a walker's middle can stand. It needs bounds or a floor."""
        corners, *starts = _native.free_space(self._native, walker)
        return _geo.multipolygon(self._space.to_user(corners), *starts)

    def solids(self, **walker: Unpack[WalkerOptions]) -> shapely.MultiPolygon:
        """The union of the solids that stop a walker."""
        corners, *starts = _native.solid_space(self._native, walker)
        return _geo.multipolygon(self._space.to_user(corners), *starts)

    def _hit(self, point: Pair, normal: Pair, distance: float, occluder: int | None) -> Hit:
        return Hit(self._space.pair_to_user(point), normal, distance, occluder)

    def _move(self, start: PointLike, to: PointLike, slides: bool, walker: WalkerOptions) -> Move:
        start, to = self._space.point(start)[0], self._space.point(to)[0]
        end, first, last, is_stuck = _native.move_body(self._native, start, to, slides, walker)
        hits = first and self._hit(*first), last and self._hit(*last)
        return Move(self._space.pair_to_user(end), *hits, is_stuck)

    def views(self, eyes: Geometry, **options: Unpack[EyeOptions]) -> list[Region]:
        """`view` for each eye, in a flat list."""
        batch = self._eyes(eyes, options)
        regions = self._native.views(batch)
        heights = [it for it in batch.varied if it[0] in ("height", "target_height")]
        if not heights:
            return [Region(region, self._native, self._space, batch.shared) for region in regions]
        each = (
            batch.shared | {name: it[row] for name, it in heights} for row in range(len(regions))
        )
        pairs = zip(regions, each, strict=True)
        return [Region(region, self._native, self._space, own) for region, own in pairs]

    def measures(
        self, eyes: Geometry, **options: Unpack[EyeOptions]
    ) -> Measures[Floats, NDArray[np.object_]]:
        """The isovist measures of each eye's view."""
        batch = self._eyes(eyes, options)
        values, statuses = self._native.measures(batch)
        columns: list[Any] = [it.reshape(batch.shape) for it in (*values, _STATUSES[statuses])]
        return Measures(*columns)

    def survey(
        self,
        spacing: float | None = None,
        area: ArrayLike | None = None,
        *,
        inside: Geometry | None = None,
        **options: Unpack[EyeOptions],
    ) -> Survey:
        """`measures` from the centres of square cells over `area`, or over the whole scene.

        `inside` chooses the floor: polygons, or points from which it can be walked to.
        """
        return _floor.survey(self, spacing, area, inside, options)

    def graph(
        self,
        spacing: float | None = None,
        area: ArrayLike | None = None,
        *,
        inside: Geometry | None = None,
        **options: Unpack[EyeOptions],
    ) -> Graph:
        """Which cells see which, for space syntax. They are chosen as for `survey`.

        With neither bounds nor an `area`, their centres are the whole multiples of the spacing.
        """
        grid = _native.Grid(self._native, spacing, self._space.area(area, "area"), True)
        return Graph(self, grid, inside, options)

    def polygons(self, eyes: Geometry, **options: Unpack[EyeOptions]) -> NDArray[np.object_]:
        """`Region.polygon` for each eye."""
        batch = self._eyes(eyes, options)
        if options.get("target_height") is not None:
            each = (region.polygon() for region in self.views(eyes, **options))
            return np.fromiter(each, object).reshape(batch.shape)
        corners, counts = self._native.outlines(batch)
        return polygons(self._space.to_user(corners), counts).reshape(batch.shape)

    def range_scans(self, eyes: Geometry, count: int, **options: Unpack[EyeOptions]) -> Floats:
        """`Region.range_scan` for each eye, shaped (..., count)."""
        batch = self._eyes(eyes, options)
        distances = _arrays.bearings(batch.shape, count)
        self._native.range_scans(batch, count, distances.reshape(-1))
        return distances

    def range_scan_hits(self, eyes: Geometry, count: int, **options: Unpack[EyeOptions]) -> Ids:
        """`Region.range_scan_hits` for each eye, shaped (..., count)."""
        batch = self._eyes(eyes, options)
        hits = _arrays.bearings(batch.shape, count).view(np.int64)
        self._native.range_scan_hits(batch, count, hits.reshape(-1))
        return hits

    def sees_each(
        self,
        eyes: Geometry,
        targets: Geometry,
        **options: Unpack[EyeOptions],
    ) -> NDArray[np.bool_]:
        """`sees` for each eye and the target that broadcasting pairs with it."""
        # One row is paired with every row of the other, whatever its label.
        rows = [it for it in (eyes, targets) if np.size(_labels.index(it)) > 1]
        labels = _labels.index(*rows, *options.values())
        if len(rows) == 2:
            targets = _labels.aligned(targets, labels, "targets")
        ends, tops = self._space.points(targets, "targets")
        if tops is not None and options.get("target_height") is None:
            options["target_height"] = tops
        batch = self._space.batch(eyes, options, labels, ends.shape[:-1])
        ends = _arrays.spread(ends, (*batch.shape, 2), "targets").reshape(-1, 2)
        return self._native.sees_each(batch, ends).reshape(batch.shape)

    def visible_targets(
        self, eye: Eye | PointLike, targets: Geometry, **options: Unpack[EyeOptions]
    ) -> NDArray[np.intp]:
        """The indices of the targets that one eye sees, in rising order."""
        ends, z = self._space.points(targets, "targets")
        position = self._space.eye(eye, options)
        if z is None or options.get("target_height") is not None:
            return self._native.visible_targets(position, ends.reshape(-1, 2), options)
        options["target_height"] = z.ravel()
        batch = _arrays.batch(np.array(_arrays.point(position)), options, None)
        return np.flatnonzero(self._native.sees_each(batch, ends.reshape(-1, 2)))

    def who_sees_whom(
        self, agents: Geometry, **options: Unpack[EyeOptions]
    ) -> csr_array[np.bool_, tuple[int, int]]:
        """A SciPy matrix that is true at [a, b] where agent a sees another agent b."""
        columns, starts = self._native.who_sees_whom(self._eyes(agents, options))
        return _arrays.sparse(columns, starts, len(starts) - 1)

    def shadows(self, sun: Sun) -> shapely.MultiPolygon:
        """The ground that the occluders shade from the sun, their own footprints included.

        Every wall and solid needs a height, unless the sun has a `default_height`.
        """
        corners, *starts = self._native.shadows(self._space.sun(sun))
        return _geo.multipolygon(self._space.to_user(corners), *starts)

    def shadows_by_occluder(self, sun: Sun) -> dict[int, shapely.MultiPolygon]:
        """`shadows` for each occluder that casts one, by its id, as if it stood alone."""
        each = self._native.shadows_by_occluder(self._space.sun(sun))
        return {id: _geo.multipolygon(self._space.to_user(it[0]), *it[1:]) for id, it in each}

    @property
    def sky(self) -> Sky:
        """The sky over it, if it has a coordinate system."""
        if (place := self._space.place()) is None:
            raise ValueError("the scene has no place on the globe; give it a `crs`, or make a Sky")
        return Sky(place)

    def sun_hours(
        self,
        date: Day,
        points: Geometry | None = None,
        *,
        until: Day | None = None,
        height: ArrayLike | None = None,
        facades: bool = False,
        spacing: float | None = None,
        area: ArrayLike | None = None,
        minutes: float | None = None,
        default_height: float = math.inf,
        sky: Sky | None = None,
    ) -> Samples:
        """Hours of sun and of shade on a date, or on every day from it `until` another.

        They are taken at the points, over the `facades`, or else as a map of `area`. A point lies on
        the ground or the roof, unless it has a Z or a `height`. The columns are `sun_hours`,
        `shade_hours`, `height`, `surface`, and the `occluder` that it lies on, or -1.
        """
        if (
            sum([points is not None, facades, area is not None]) > 1
            or facades
            and height is not None
        ):
            raise TypeError("give only one of points, facades and area, and no height with facades")
        space, layout, z = self._space, None, None
        path = (sky or self.sky).path(date, until, minutes, default_height=default_height)
        suns = [(space.sun(sun), hours) for sun, hours in path]
        if points is not None:
            at, z = space.points(points, "points")
        else:
            grid = _native.Grid(self._native, spacing, space.area(area, "area"), False)
            at, z = (
                self._native.facades(grid.spacing(), suns[0][0])
                if facades
                else (grid.centers(), None)
            )
            layout = None if facades else Layout(grid.shape(), space.area_to_user(grid.area()))
        if height is not None:
            z = _arrays.floats(_labels.aligned(height, _labels.index(points), "height"), "height")
        shape = (
            at.shape[:-1] if z is None or layout else np.broadcast_shapes(at.shape[:-1], z.shape)
        )
        at = _arrays.spread(at, (*shape, 2), "points").reshape(-1, 2)
        z = z if z is None else _arrays.spread(z, shape, "height")
        sun, shade, heights, surfaces, ids = self._native.sun_hours(at, z, suns)
        columns: dict[str, Any] = {"sun_hours": sun, "shade_hours": shade, "height": heights}
        columns |= {"surface": _SURFACES[surfaces], "occluder": ids}
        return Samples(space.to_user(at), columns, space, self._native, layout)

    def shade_hours(self, points: Geometry, suns: Iterable[Sun], hours: ArrayLike) -> Floats:
        """How long each point lies in shade, if each sun shines for `hours`. Night is not shade.

        A point is on the ground, or at its Z. Heights are needed as for `shadows`.
        """
        durations = _arrays.floats(_labels.aligned(hours, _labels.index(suns), "hours"), "hours")
        turned = list(map(self._space.sun, suns))
        durations = _arrays.spread(durations, (len(turned),), "hours")
        timed = list(zip(turned, durations.tolist(), strict=True))
        array, z = self._space.points(points, "points")
        heights = z.ravel() if z is not None and z.any() else None
        totals = self._native.shade_hours(array.reshape(-1, 2), heights, timed)
        return totals.reshape(array.shape[:-1])

    def light_at(
        self,
        points: Geometry,
        lights: Sequence[Light] | None = None,
        *,
        sun: Sun | None = None,
        ambient: Color | None = None,
        bounce: Bounce | None = None,
    ) -> NDArray[np.float32]:
        """The linear red, green and blue that fall on each point, lit as by `render`."""
        with self._lit(lights, sun, ambient, bounce) as lighting:
            return lighting.light_at_each(points)

    def render(
        self,
        lights: Sequence[Light] | None = None,
        *,
        sun: Sun | None = None,
        ambient: Color | None = None,
        bounce: Bounce | None = None,
        area: ArrayLike | None = None,
        width: int | None = None,
        **look: Unpack[LookOptions],
    ) -> NDArray[np.uint8]:
        """An sRGB picture of `area` or the whole scene, shaped (rows, columns, 3), from the top.

        The lights, the sun, the ambient light and the bounce replace those of the level file.
        """
        with self._lit(lights, sun, ambient, bounce) as lighting:
            return lighting.render(area, width=width, **look)

    @contextmanager
    def _lit(
        self,
        lights: Sequence[Light] | None,
        sun: Sun | None,
        ambient: Color | None,
        bounce: Bounce | None,
    ) -> Iterator[Lighting]:
        """Lends out the last call's lighting, with its shadows, unless another thread has it."""
        lighting = vars(self).pop("_lighting", None) or Lighting(self)
        lighting._start_again(lights, sun, ambient, bounce)
        yield lighting
        self._lighting = lighting

    def _eyes(self, eyes: Geometry, options: Mapping[str, Any]) -> _arrays.Batch:
        return self._space.batch(eyes, options, _labels.index(eyes, *options.values()))

    def __repr__(self) -> str:
        return f"<lightmesh.Scene: {len(self.ids())} occluders, bounds {self.bounds}>"

    def _repr_png_(self) -> bytes | None:
        return self._native.plan_png(None)

    def __getstate__(self) -> dict[str, Any]:
        saved, extras = self._native.save()
        own = {name: it for name, it in vars(self).items() if name not in ("_space", "_lighting")}
        return own | self._space.state() | {"_native": saved, "_extras": extras}

    def __setstate__(self, state: dict[str, Any]) -> None:
        state = dict(state)
        native = _native.Scene.load(state.pop("_native"), state.pop("_extras", []))
        space = Space.of_state(state)
        vars(self).update(state, _native=native, _space=space)


# Pickles name the class, and must outlast this module's name.
Scene.__module__ = "lightmesh"
