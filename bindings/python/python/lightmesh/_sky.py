"""Where the sun stands, at a place and a time."""

from __future__ import annotations

import datetime
import math
from typing import Any, TypeAlias

from . import _native
from ._light import Sun
from ._types import PointLike

Day: TypeAlias = datetime.date | str
Time: TypeAlias = datetime.datetime | str


class Sky:
    """The sky over a longitude and a latitude.

    Its suns keep to true north in a scene with a CRS, and otherwise take +y for it. For any other
    plan, give the direction of `north`, and say whether y grows downward.
    """

    def __init__(self, place: PointLike, north: float | None = None, y_down: bool = False) -> None:
        up = -math.pi / 2 if y_down else math.pi / 2
        self._native = _native.Sky(place, up if north is None else north, y_down)
        self._is_true = north is None and not y_down

    def sun_at(self, time: Time, **settings: Any) -> Sun:
        """The sun at a time that has a zone, such as `"2025-06-21T17:30+02:00"`."""
        if isinstance(time, str):
            text = time.replace("Z", "+00:00")  # Python 3.10 does not know Z.
            time = datetime.datetime.fromisoformat(text)
        if not isinstance(time, datetime.datetime) or time.utcoffset() is None:
            raise ValueError(
                f"the time {time} has no zone; end it with an offset such as +02:00, or give a "
                "datetime a tzinfo"
            )
        angles = self._native.sun_at(time.timestamp())
        return Sun(*angles, is_from_compass=self._is_true, **settings)

    def path(
        self, first: Day, last: Day | None = None, minutes: float | None = None, **settings: Any
    ) -> list[tuple[Sun, float]]:
        """Suns from each sunrise to each sunset of these days, each with the hours that it stands for.

        They are at most `minutes` apart: by default 2, and more over a long span.
        """
        days = (_day(first), _day(first if last is None else last))
        return [
            (Sun(*angles, is_from_compass=self._is_true, **settings), hours)
            for angles, hours in self._native.path(days, minutes)
        ]


def _day(given: Day) -> tuple[int, int, int]:
    day = given if isinstance(given, datetime.date) else datetime.date.fromisoformat(str(given))
    return day.year, day.month, day.day
