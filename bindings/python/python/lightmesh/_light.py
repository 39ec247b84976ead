"""The sun. Pickles name it, and `Light`, by this module."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any

from . import _native, _records
from ._records import Light

__all__ = ["Light", "Sun"]


@dataclass(frozen=True)
class Sun(_records.Sun):
    """Parallel light from a height in the sky. Below the horizon it gives none."""

    is_from_compass: bool = field(default=False, kw_only=True)
    """In a scene with a CRS, the direction is then from true east toward true north."""

    @classmethod
    def from_compass(cls, azimuth: float, elevation: float, **settings: Any) -> Sun:
        """The sun at a bearing clockwise from north: true north in a scene with a CRS, or else +y."""
        return cls(_native.shadow_direction(azimuth), elevation, is_from_compass=True, **settings)
