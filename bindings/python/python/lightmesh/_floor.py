"""Surveys of a floor, and its visibility graph."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
import shapely
from numpy.typing import ArrayLike, NDArray

from . import _arrays, _geo, _native
from ._geometry import shapes
from ._region import Measures
from ._samples import Layout, Samples
from ._space import Space
from ._types import Floats, Geometry, Ids, Sides

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from pandas import DataFrame
    from scipy.sparse import csr_array

    from ._scene import Scene


class _Survey(NamedTuple):
    centers: Floats
    measures: Measures[Floats, NDArray[np.object_]]
    area: Sides


class Survey(_Survey):
    """Measures over square cells, row by row from the least y. Where no eye can stand, NaN."""

    _origin: tuple[Space, _native.Scene | None] = Space(), None

    def samples(self) -> Samples:
        """The cells where an eye stands."""
        is_ok = self.measures.status == "ok"
        named = vars(self.measures).items()
        columns = {name: values[is_ok] for name, values in named if name != "status"}
        layout = Layout(is_ok.shape, self.area, np.flatnonzero(is_ok))
        return Samples(self.centers[is_ok], columns, *self._origin, layout)

    def to_frame(self) -> DataFrame:
        """A pandas DataFrame of `x`, `y` and the measures, for the cells where an eye stands."""
        return self.samples().to_frame()

    def plot(self, measure: str = "area", ax: Axes | None = None, **style: Any) -> Axes:
        """Draw a measure under the walls. `style` goes to Matplotlib."""
        return self.samples().plot(measure, ax, **style)

    def __reduce__(self) -> tuple[Any, ...]:
        return Survey, tuple(self)


def floor(
    scene: Scene, grid: _native.Grid, inside: Geometry | None, options: Mapping[str, Any]
) -> _native.Floor:
    """The cells within polygons, or those that can be walked to from points."""
    geometries, seeds, polygons = _geo.geometries(inside), None, None
    if geometries is not None and (shapely.get_dimensions(geometries) == 2).any():
        polygons = scene._space.shapes(shapes(inside))
    elif inside is not None:
        seeds = scene._space.points(inside, "inside")[0].reshape(-1, 2)
    return _native.Floor(scene._native, grid, seeds, polygons, options)


def survey(
    scene: Scene,
    spacing: float | None,
    area: ArrayLike | None,
    inside: Geometry | None,
    options: Any,
) -> Survey:
    space = scene._space
    grid = _native.Grid(scene._native, spacing, space.area(area, "area"), False)
    centers = space.to_user(grid.centers()).reshape(*grid.shape(), 2)
    measures, batch = scene.measures(centers, **options), scene._eyes(centers, options)
    is_left_out = is_on_wall = scene._native.is_on_wall_each(batch).reshape(batch.shape)
    if inside is not None:
        is_left_out = np.ones(grid.shape(), np.bool_)
        is_left_out.reshape(-1)[floor(scene, grid, inside, batch.shared).indices()] = False
    is_left_out = (is_left_out | is_on_wall) & ~np.isnan(measures.area)
    for values in vars(measures).values():
        values[is_left_out] = np.nan
    measures.status[is_left_out] = np.where(is_on_wall[is_left_out], "on_wall", "off_floor")
    made = Survey(centers, measures, space.area_to_user(grid.area()))
    made._origin = space, scene._native
    return made


class Graph:
    """Which cells of a floor see which, as `Scene.graph` found them."""

    def __init__(
        self, scene: Scene, grid: _native.Grid, inside: Geometry | None, options: Any
    ) -> None:
        space, self._scene, self._options = scene._space, scene, options
        self._floor = floor(scene, grid, inside, options | space.changes(options))
        self._native, cells = self._floor.graph(scene._native), self._floor.indices()
        self._layout = Layout(grid.shape(), space.area_to_user(grid.area()), cells)
        self.centers = space.to_user(grid.centers()[cells])
        """The nodes, shaped (n, 2), row by row from the least y."""
        self.spacing = grid.spacing()

    def measures(self, radius: int | None = None, *, through_vision: bool = False) -> Samples:
        """The measures of space syntax at each node, and those of its isovist.

        With a `radius`, mean depth, integration and entropy count only so many steps.
        """
        if radius is not None and not 1 <= radius < 2**32:
            raise ValueError(f"radius is {radius}; it must be a number of steps, from 1")
        names, values = self._native.measures(radius)
        columns: dict[str, NDArray[Any]] = dict(zip(names, values.T, strict=True))
        columns = {"integration": columns["integration"]} | columns
        if through_vision:
            columns["through_vision"] = self._native.through_vision()
        options = self._options
        if options.get("range") is None and self._scene._native.extent() is None:
            options = {"clip": self._layout.area} | options
        columns |= vars(self._scene.measures(self.centers, **options))
        del columns["status"]
        eyes = self._scene._eyes(self.centers, options)
        return self._samples(columns | {"drift_angle": self._scene._native.drift_angles(eyes)})

    def nodes(self, points: Geometry) -> Ids:
        """For each point, the nearest node that no wall parts from it."""
        at = self._scene._space.points(points, "points")[0]
        nodes = self._floor.nearest(self._scene._native, at.reshape(-1, 2))
        return np.array(nodes, np.int64).reshape(at.shape[:-1])

    def step_depth(self, points: Geometry) -> Samples:
        """The fewest steps to each node from those at the points. Where there is no way, NaN."""
        sources = self.nodes(points).ravel().tolist()
        return self._samples({"step_depth": self._native.step_depth(sources)})

    def matrix(self) -> csr_array[np.bool_, tuple[int, int]]:
        """A SciPy matrix that is true at [a, b] where node a sees another node b. It takes 5 bytes an edge."""
        columns = np.empty(self._native.edge_count(), np.int32)
        return _arrays.sparse(columns, self._native.fill(columns), len(self.centers))

    def _samples(self, columns: dict[str, NDArray[Any]]) -> Samples:
        return Samples(self.centers, columns, self._scene._space, self._scene._native, self._layout)

    def __repr__(self) -> str:
        return f"<lightmesh.Graph: {len(self.centers)} nodes, {self._native.edge_count()} edges>"
