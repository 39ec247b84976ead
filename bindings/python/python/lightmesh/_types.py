"""What the package takes and gives."""

from collections.abc import Iterable, Mapping
from typing import Any, Literal, Protocol, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._native import Texture


class GeoInterface(Protocol):
    @property
    def __geo_interface__(self) -> Mapping[str, Any]: ...


Floats: TypeAlias = NDArray[np.float64]
Ids: TypeAlias = NDArray[np.int64]
Pair: TypeAlias = tuple[float, float]
Sides: TypeAlias = tuple[float, float, float, float]
PointLike: TypeAlias = ArrayLike | GeoInterface
Geometry: TypeAlias = ArrayLike | GeoInterface | Mapping[str, Any] | Iterable[Any]
PictureLike: TypeAlias = Texture | ArrayLike
Rgb: TypeAlias = tuple[float, float, float]
Color: TypeAlias = str | Rgb
"""`"#rrggbb"` in sRGB, or linear red, green and blue in which white is 1."""
Falloff: TypeAlias = (
    Literal["none", "linear", "smooth", "inverse_square"] | tuple[Literal["bright_dim"], float]
)
SpriteShadow: TypeAlias = (
    Literal["none", "turned", "round_foot", "pinned"]
    | tuple[Literal["pinned", "drop"], float]
    | tuple[Literal["blob"], Pair]
)
