"""Exact 2D visibility, isovists, light and shadow.

Build a `Scene` from walls and solids, then ask it what can be seen from where.
Angles are radians, from +x toward +y.
"""

from ._channels import Channels
from ._floor import Graph, Survey
from ._fog import Fog, FogRaster, FogState
from ._light import Sun
from ._lighting import Lighting, LightMap, SpriteLight, Viewport
from ._native import VERSION, Texture
from ._occluders import Occluders, floors, solids, walls
from ._paths import CornerGraph, Path, Pathfinder
from ._projection import Projection
from ._records import (
    Background,
    Bounce,
    Eye,
    EyeOptions,
    FogColors,
    Light,
    Look,
    LookOptions,
    RuleOptions,
    Rules,
    Sprite,
    Target,
    TargetOptions,
    Viewer,
    WalkerOptions,
)
from ._region import Measures, Region, Status, intersection, union
from ._samples import Samples
from ._scene import Gap, Hit, LevelWarning, MapGrid, Move, Occluder, Scene
from ._sky import Sky
from ._threads import set_threads
from ._tiles import TileLayer, TileMap, Tracer
from ._town import shadows, sun_hours

__version__ = VERSION
__all__ = [
    "Background",
    "Bounce",
    "Channels",
    "CornerGraph",
    "Eye",
    "EyeOptions",
    "Fog",
    "FogColors",
    "FogRaster",
    "FogState",
    "Gap",
    "Graph",
    "Hit",
    "LevelWarning",
    "Light",
    "LightMap",
    "Lighting",
    "Look",
    "LookOptions",
    "MapGrid",
    "Measures",
    "Move",
    "Occluder",
    "Occluders",
    "Path",
    "Pathfinder",
    "Projection",
    "Region",
    "RuleOptions",
    "Rules",
    "Samples",
    "Scene",
    "Sky",
    "Sprite",
    "SpriteLight",
    "Status",
    "Sun",
    "Survey",
    "Target",
    "TargetOptions",
    "Texture",
    "TileLayer",
    "TileMap",
    "Tracer",
    "Viewer",
    "Viewport",
    "WalkerOptions",
    "floors",
    "intersection",
    "set_threads",
    "shadows",
    "solids",
    "sun_hours",
    "union",
    "walls",
]
