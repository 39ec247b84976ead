"""What the package takes and gives."""

from collections.abc import Iterable, Mapping
from typing import Any, Protocol, SupportsIndex, TypeAlias, TypedDict

import numpy as np
from numpy.typing import ArrayLike, NDArray


class GeoInterface(Protocol):
    @property
    def __geo_interface__(self) -> Mapping[str, Any]: ...


Floats: TypeAlias = NDArray[np.float64]
Ids: TypeAlias = NDArray[np.int64]
Pair: TypeAlias = tuple[float, float]
Sides: TypeAlias = tuple[float, float, float, float]
PointLike: TypeAlias = ArrayLike | GeoInterface
Geometry: TypeAlias = ArrayLike | GeoInterface | Mapping[str, Any] | Iterable[Any]


class EyeOptions(TypedDict, total=False):
    """What limits an eye. In a batch, the first five may have a value for each eye."""

    range: ArrayLike | None
    """How far it sees. The default is as far as the bounds."""
    facing: ArrayLike
    """The direction in which it looks."""
    fov: ArrayLike
    """The whole width of its cone. The default is all round."""
    height: ArrayLike
    """How high above the ground it is: it sees over lower walls."""
    arc_tolerance: ArrayLike | None
    """How far an outline's chords may lie inside their arcs. The default is range / 2000."""
    channels: int
    """It is stopped by walls that block any of these. The default is `Channels.SIGHT`."""
    ignoring: SupportsIndex | Iterable[SupportsIndex] | None
    """The ids of occluders that it sees through."""
    mounted: PointLike | None
    """Where it stands on a thin wall, the direction of the one side that it sees."""
