"""Lights and the sun."""

from __future__ import annotations

import math
from dataclasses import KW_ONLY, dataclass
from typing import Any, Literal, TypeAlias

from . import _native
from ._channels import Channels
from ._types import PointLike

Color: TypeAlias = str | tuple[float, float, float]
"""`"#rrggbb"` in sRGB, or linear red, green and blue in which white is 1."""


@dataclass(frozen=True)
class Light:
    """A point or spot light."""

    position: PointLike
    range: float
    _: KW_ONLY
    color: Color = "#ffffff"
    intensity: float = 1.0
    falloff: Literal["none", "linear", "smooth", "inverse_square"] = "smooth"
    source_radius: float = 0.0
    """The radius of the disc that shines. At 0 shadows are hard."""
    facing: float = 0.0
    spot: tuple[float, float] | None = None
    """The whole widths of the cone at full strength, and of the cone that gets any light."""
    height: float = 0.0
    """It shines over lower walls."""
    soak: float = 0.0
    """How deep it soaks into the solids that it strikes."""
    channels: int = Channels.LIGHT


@dataclass(frozen=True)
class Sun:
    """Parallel light from a height in the sky. Below the horizon it gives none."""

    shadow_direction: float
    elevation: float
    _: KW_ONLY
    color: Color = "#ffffff"
    intensity: float = 1.0
    softness: float = 0.0
    """The width of the soft fringe round shadows."""
    falloff: float = 0.0
    """Shadows fade out over a distance of 1 / `falloff`."""
    max_length: float = math.inf
    default_height: float = math.inf
    """The height of occluders that have none."""
    channels: int = Channels.LIGHT
    is_from_compass: bool = False
    """In a scene with a CRS, the direction is then from true east toward true north."""

    @classmethod
    def from_compass(cls, azimuth: float, elevation: float, **settings: Any) -> Sun:
        """The sun at a bearing clockwise from north: true north in a scene with a CRS, or else +y."""
        return cls(_native.shadow_direction(azimuth), elevation, is_from_compass=True, **settings)
