"""Shortest paths, and hiding."""

from __future__ import annotations

import math
from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
import shapely

from . import _arrays, _labels, _native
from ._lighting import Lighting
from ._records import Viewer, WalkerOptions
from ._scene import Scene
from ._types import Floats, Geometry, Ids, PointLike

if TYPE_CHECKING:
    from typing_extensions import Unpack


class Path(NamedTuple):
    """A way from one point to another."""

    points: Floats
    """The start, the points to head for in turn, and the goal, shaped (n, 2)."""
    length: float
    """The length of the shortest way, with true arcs."""

    def line(self) -> shapely.LineString:
        return shapely.LineString(self.points)


class CornerGraph(NamedTuple):
    """Places just outside the corners that jut, and the straight moves between them."""

    points: Floats
    edges: Ids
    """Rows of `points`, shaped (n, 2). They come both ways, unless a one-way wall forbids it."""


class Pathfinder:
    """Finds shortest paths for one kind of walker. It keeps what it learns, and follows the scene's edits.

    It works on one core, and each thread needs its own.
    """

    def __init__(self, scene: Scene, **walker: Unpack[WalkerOptions]) -> None:
        self._space, self._scene = scene._space, scene._native
        self._native = _native.Pathfinder(walker)

    def path(self, start: PointLike, goal: PointLike) -> Path | None:
        """The shortest path, or None if there is no way or the walker does not fit at an end."""
        return self._path(self._native.path(self._scene, self._at(start), self._at(goal)))

    def distance(self, start: PointLike, goal: PointLike) -> float:
        """The length of the shortest path, or infinity."""
        return self._native.distance(self._scene, self._at(start), self._at(goal))

    def distance_each(self, starts: Geometry, goals: Geometry) -> Floats:
        """`distance` from each start to the goal that broadcasting pairs with it."""
        # One row is paired with every row of the other, whatever its label.
        if all(np.size(_labels.index(it)) > 1 for it in (starts, goals)):
            goals = _labels.aligned(goals, _labels.index(starts), "goals")
        ends = self._space.points(starts, "starts")[0], self._space.points(goals, "goals")[0]
        shape = np.broadcast_shapes(*(it.shape for it in ends))
        first, last = (_arrays.spread(it, shape, "goals").reshape(-1, 2) for it in ends)
        return self._native.distance_each(self._scene, first, last).reshape(shape[:-1])

    def distances(self, start: PointLike, targets: Geometry, limit: float = math.inf) -> Floats:
        """`distance` from one start to many targets, in one search. Beyond `limit` it is infinite."""
        ends, _ = self._space.points(targets, "targets")
        lengths = self._native.distances(self._scene, self._at(start), ends.reshape(-1, 2), limit)
        return lengths.reshape(ends.shape[:-1])

    def hide(
        self,
        start: PointLike,
        viewers: Iterable[Viewer],
        *,
        lighting: Lighting | None = None,
        limit: float = math.inf,
    ) -> Path | None:
        """The shortest path, within `limit`, to a place where no viewer perceives the walker.

        With no lighting, all that is in view is perceived.
        """
        if lighting is not None and getattr(lighting, "_scene", None) is not self._scene:
            raise ValueError("the lighting must be a Lighting of the finder's scene")
        placed = list(map(self._space.viewer, viewers))
        return self._path(self._native.hide(self._scene, self._at(start), placed, lighting, limit))

    def prepare(self) -> None:
        """Work out every corner's links now, so that no path has to. Answers stay the same."""
        self._native.prepare(self._scene)

    def corner_graph(self) -> CornerGraph:
        """The visibility graph of the corners, for searches of your own."""
        points, edges = self._native.corner_graph(self._scene)
        return CornerGraph(self._space.to_user(points), edges)

    def _at(self, point: PointLike) -> PointLike:
        return self._space.point(point)[0]

    def _path(self, found: tuple[Floats, float] | None) -> Path | None:
        return None if found is None else Path(self._space.to_user(found[0]), found[1])
