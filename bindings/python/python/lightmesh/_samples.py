"""Values at many places, as a table and as a picture."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._space import Space
from ._types import Floats, Sides

if TYPE_CHECKING:
    from geopandas import GeoDataFrame
    from matplotlib.axes import Axes
    from pandas import DataFrame


class Layout(NamedTuple):
    """Where samples lie in a grid of cells, row by row from the least y."""

    shape: tuple[int, int]
    area: Sides
    cells: NDArray[np.integer] | slice = slice(None)


class Samples(Mapping[str, NDArray[Any]]):
    """Named arrays, each with a value for each of the `points`. `samples.area` is `samples["area"]`."""

    def __init__(
        self,
        points: Floats,
        columns: dict[str, NDArray[Any]],
        space: Space,
        scene: _native.Scene | None,
        layout: Layout | None = None,
    ) -> None:
        self.points = points
        """Shaped (n, 2)."""
        self._columns, self._space, self._scene, self._layout = columns, space, scene, layout

    def __getitem__(self, name: str) -> NDArray[Any]:
        return self._columns[name]

    def __getattr__(self, name: str) -> NDArray[Any]:
        if name.startswith("_") or name not in self._columns:
            raise AttributeError(f"there is no column {name!r}")
        return self._columns[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._columns)

    def __len__(self) -> int:
        return len(self._columns)

    def to_frame(self) -> DataFrame:
        """A pandas DataFrame of `x`, `y` and the columns."""
        import pandas

        return pandas.DataFrame({"x": self.points[:, 0], "y": self.points[:, 1], **self._columns})

    def to_geoframe(self) -> GeoDataFrame:
        """A GeoDataFrame of the points and the columns, in the scene's coordinate system."""
        import geopandas

        projection = self._space.projection
        x, y = (projection.to_degrees(self.points) if projection else self.points).T
        points = geopandas.points_from_xy(x, y, crs=self._space.crs)
        return geopandas.GeoDataFrame(self._columns, geometry=points)

    def plot(self, column: str | None = None, ax: Axes | None = None, **style: Any) -> Axes:
        """Draw a column, by default the first, under the walls. `style` goes to Matplotlib."""
        from matplotlib import collections, pyplot

        if ax is None:
            _, ax = pyplot.subplots(figsize=(9, 7), layout="constrained")
        column = column or next(iter(self))
        style.setdefault("cmap", "inferno" if column.endswith("_hours") else "viridis")
        marks: Any
        if self._layout is None:
            marks = ax.scatter(
                self.points[:, 0], self.points[:, 1], c=self[column], **{"s": 9, **style}
            )
        else:
            shape, (left, bottom, right, top), cells = self._layout
            image = np.full(shape, np.nan)
            image.reshape(-1)[cells] = self[column]
            style.setdefault("interpolation", "nearest")
            marks = ax.imshow(image, origin="lower", extent=(left, right, bottom, top), **style)
        if self._scene:
            ends, y_down = self._scene.plan_edges()
            edges = self._space.to_user(ends).reshape(-1, 2, 2)
            width = 0.8 if len(edges) < 3000 else 0.3
            walls = collections.LineCollection(list(edges), colors="0.35", linewidths=width)
            ax.add_collection(walls, autolim=False)
            ax.yaxis.set_inverted(y_down)
        ax.set_aspect("equal")
        ax.figure.colorbar(marks, ax=ax, label=column.replace("_", " "), shrink=0.7)
        return ax

    def __repr__(self) -> str:
        return f"<lightmesh.Samples: {len(self.points)} points of {', '.join(self)}>"

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_space": self._space.state(), "_scene": None}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _space=Space.of_state(dict(state["_space"])))


Samples.__module__ = "lightmesh"
