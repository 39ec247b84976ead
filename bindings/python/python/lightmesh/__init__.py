"""Exact 2D visibility, isovists, light and shadow.

Build a `Scene` from walls and solids, then ask it what can be seen from where.
Angles are radians, from +x toward +y.
"""

from ._channels import Channels
from ._light import Light, Sun
from ._occluders import Occluders, RuleOptions, floors, solids, walls
from ._projection import Projection
from ._region import Measures, Region, Status, intersection, union
from ._scene import Gap, Hit, LevelWarning, Scene, Survey
from ._threads import set_threads
from ._types import EyeOptions

__all__ = [
    "Channels",
    "EyeOptions",
    "Gap",
    "Hit",
    "LevelWarning",
    "Light",
    "Measures",
    "Occluders",
    "Projection",
    "Region",
    "RuleOptions",
    "Scene",
    "Status",
    "Sun",
    "Survey",
    "floors",
    "intersection",
    "set_threads",
    "solids",
    "union",
    "walls",
]
