"""The engine's records. Written by `cargo run -p bindings-generate`; do not edit."""

# fmt: off

from __future__ import annotations

import math
from collections.abc import Iterable
from dataclasses import KW_ONLY, dataclass
from typing import Literal, SupportsIndex, TypedDict

from numpy.typing import ArrayLike

from ._types import Color, Falloff, Pair, PictureLike, PointLike, SpriteShadow

NUMBERS = {
    "arc_tolerance",
    "facing",
    "fov",
    "height",
    "radius",
    "range",
    "target_height",
}
"""The options that a batch may vary from eye to eye, or target to target."""


@dataclass(frozen=True)
class Background:
    """The ground that light falls on. Where it has no picture it is white."""

    area: ArrayLike
    """What the pictures cover, the right way up on screen."""
    _: KW_ONLY
    picture: PictureLike | None = None
    """The ground's colour."""
    normals: PictureLike | None = None
    """The ground's normals: red points right and green up the picture, as in OpenGL."""
    repeats: bool = False
    """Whether copies of the area pave the whole plane."""


@dataclass(frozen=True)
class Bounce:
    """Light that bounces off walls, comes from walls that glow, or falls from the sky."""

    _: KW_ONLY
    reflects: Color = (0.5, 0.5, 0.5)
    """The share of each colour that a wall gives back, unless it says otherwise. Each is below 1,
    and the default is a half."""
    sky: Color = (0.0, 0.0, 0.0)
    """The light from each bearing that meets no wall. The default is black."""
    spacing: float | None = None
    """The distance between the places where it is worked out. The default is 1/80 of the level."""
    reach: float | None = None
    """Beyond this distance a bearing sees the sky. The default is right across the level."""
    channels: int = 2
    """Occluders take part if they block any of these. The default is `Channels.LIGHT`; a channel
    of your own can leave out a crowd that moves."""


@dataclass(frozen=True)
class Eye:
    """Where a view is taken from, and what limits it. Any point converts into an eye that sees all
    round."""

    position: PointLike
    """Where it stands."""
    _: KW_ONLY
    range: float | None = None
    """How far it sees, if not as far as the bounds."""
    facing: float = 0.0
    """The direction in which it looks, in radians."""
    fov: float = math.tau
    """The whole width of its cone in radians. A full turn or more sees all round."""
    height: float = 0.0
    """How high above the ground it is."""
    channels: int = 1
    """It is stopped by walls that block any of these."""
    arc_tolerance: float | None = None
    """How far the chords of an outline or a mesh may lie inside the arcs that they stand for.
    The default is 1/2000 of the range."""
    mounted: PointLike | None = None
    """Where it stands on a thin wall, a direction toward the only side that it sees."""
    ignoring: SupportsIndex | Iterable[SupportsIndex] | None = None
    """Occluders that it sees through, such as its own body."""
    clip: ArrayLike | None = None
    """It sees nothing outside this rectangle, as if the scene had these bounds."""
    target_height: float | None = None
    """How high the things are that it looks for. By default they are level with it. Otherwise its
    region lacks the dead ground behind low walls, and may have holes."""


@dataclass(frozen=True)
class FogColors:
    """The colours of the fog of war; see `Veil`."""

    _: KW_ONLY
    unseen: Color = (0.0, 0.0, 0.0)
    """Ground that has never been seen. The default is black."""
    remembered: Color = (0.036, 0.042, 0.058)
    """The light under which remembered ground is shown, in grey. The default is a dim blue."""
    darkvision: Color = (0.17, 0.19, 0.24)
    """The least light within a viewer's darkvision."""


@dataclass(frozen=True)
class Light:
    """A point or spot light."""

    position: PointLike
    """Where it stands."""
    range: float
    """How far it reaches."""
    _: KW_ONLY
    color: Color = (1.0, 1.0, 1.0)
    """Its colour. The default is white."""
    intensity: float = 1.0
    """What the colour is multiplied by. The default is 1; 0 switches it off."""
    falloff: Falloff = "smooth"
    """How it weakens with distance."""
    source_radius: float = 0.0
    """The radius of the disc that shines. At 0, the default, shadows are hard."""
    facing: float = 0.0
    """The direction of its cone and of its cookie's rightward axis, in radians."""
    spot: Pair | None = None
    """Its cone, unless it shines all round."""
    cookie: PictureLike | None = None
    """A picture that tints it, stretched over the square round its range."""
    channels: int = 2
    """It is stopped by walls that block any of these. With `Channels.NONE` it casts no shadows."""
    height: float = 0.0
    """How high it hangs. The shadows of lower occluders end, and it shines down on normal maps."""
    soak: float = 0.0
    """How deep it soaks into the solids that it strikes, straight in from each lit face."""
    mounted: PointLike | None = None
    """Where it stands on a thin wall, the side that it lights; see `Eye.mounted`."""
    ignoring: SupportsIndex | Iterable[SupportsIndex] | None = None
    """Occluders that it shines through, such as whoever carries it."""
    for_show: bool = False
    """Whether it is only drawn, like a guard's cone: no question counts it, and no fog."""
    silhouettes: bool = True
    """Whether sprites cast their shapes from it, as they do by default."""
    haze: float = 0.0
    """The share of its light that also shows in the air, whatever the colour of the ground."""
    flicker: float = 0.0
    """The most of its strength that it loses as it wavers, from 0 to 1. It follows the lighting's time."""
    darkness: bool = False
    """Whether it is a source of darkness. It takes away the share of all light that it would add
    to white, whatever its colour. From a half on, darkvision fails too."""


@dataclass(frozen=True)
class Look:
    """How linear light becomes sRGB pixels. The default changes nothing but the encoding."""

    _: KW_ONLY
    exposure: float = 1.0
    """What all light is multiplied by, before the tone map."""
    tone_map: Literal["clip", "reinhard", "film"] = "clip"
    """What becomes of bright light."""
    dither: bool = False
    """Whether bytes are rounded by `threshold`, which hides bands in dark gradients.
    Black stays black."""
    pixel_size: int = 1
    """The side of the blocks in which the picture is drawn. Above 1 it is pixel art: blocks
    start at the top left, and those on the right and bottom may be cut short."""
    crisp: bool = False
    """Whether the background and the sprites show their nearest pixel and not a blend of four."""
    bloom: float = 0.0
    """How much of what is brighter than half of white spills over its surroundings."""


@dataclass(frozen=True)
class Rules:
    """What an occluder blocks. The default blocks everything, from both sides."""

    _: KW_ONLY
    blocks: int = 4294967295
    """The channels that it blocks."""
    terrain: int = 0
    """Of those, the channels on which it is terrain: a line passes the first terrain wall that it
    crosses and stops at the second, so a thicket is seen into but not through."""
    one_way: Literal["left", "right"] | None = None
    """If set, it blocks only eyes that stand on this side."""
    lit: bool = False
    """A lit solid blocks where a line leaves it, so it shades only what lies behind it."""
    door: bool = False
    """Marks it as a door, for editors and files. Any occluder can be opened."""
    open: bool = False
    """While open, it blocks nothing."""
    base: float = 0.0
    """The height of its underside: above 0 it floats."""
    height: float = math.inf
    """The height of its top, infinite by default. A line at that height or above passes over it."""
    tint: Color | None = None
    """Makes it glass, water or foliage, which stops neither sight nor light. It multiplies the light
    that crosses a wall, or enters a solid, by this colour."""
    face: float = 0.0
    """In three-quarter view, how far up the screen the art shows its front. That much is lit from
    the ground before each edge that faces down the screen."""
    reflects: Color | None = None
    """With bounced light, the share of each colour that it gives back. Each is below 1."""
    emits: Color = (0.0, 0.0, 0.0)
    """With bounced light, the light that it gives off itself."""
    proximity: int = 0
    """The channels on which a thin wall lets through a source that is nearer to it than the
    threshold, as a window does. It always stops walkers, the sun and bounced light."""
    reverse_proximity: int = 0
    """The channels on which a thin wall lets through a source that is farther than the threshold."""
    sight_threshold: float = 0.0
    """The threshold for sight, and for your own channels. At 0 nothing gets through."""
    light_threshold: float = 0.0
    """The threshold for light."""
    sound_threshold: float = 0.0
    """The threshold for sound."""
    attenuation: bool = False
    """Whether a source gets less far past the wall the nearer it is to the threshold."""
    secret: bool = False
    """Marks a door that players are not told of."""
    locked: bool = False
    """Marks a door as locked. The engine only keeps it."""


@dataclass(frozen=True)
class Sprite:
    """A picture that stands upright on screen, with its root on the ground."""

    texture: PictureLike
    """The picture, or the atlas that holds it."""
    position: PointLike
    """Where the root stands."""
    size: Pair
    """Width and height, in the scene's units."""
    _: KW_ONLY
    frame: tuple[int, int, int, int] | None = None
    """The part of the texture to show, in pixels: left, top, width and height."""
    root: Pair = (0.5, 1.0)
    """The root within the frame, from (0, 0) at its top left to (1, 1) at its bottom right. The
    default is (0.5, 1)."""
    angle: float = 0.0
    """Its turn about the root, in radians."""
    flip: tuple[bool, bool] = (False, False)
    """Whether it is mirrored about the root: left to right, and top to bottom."""
    tint: Color = (1.0, 1.0, 1.0)
    """What its colours are multiplied by. The default is white."""
    layer: int = 0
    """Higher layers are drawn over lower ones. Within a layer, a root lower on screen is in front."""
    shadow: SpriteShadow = "pinned"
    """Its shadow. The default is `SpriteShadow.PINNED`."""
    shadow_opacity: float = 1.0
    """How much light its shadow stops, from 0 to 1, the default."""
    takes_shade: bool = False
    """Whether a flat sprite darkens while its root is in another's shade. An upright one always does."""
    upright: bool = False
    """Whether it stands upright even with no shadow, or with a drop shadow. An upright sprite takes
    its light from its root, and stays whole; a flat one is lit as the ground is."""
    normals: PictureLike | None = None
    """A normal map, laid out as its texture is. Red points right and green up the picture."""
    emissive: PictureLike | None = None
    """The colours that it gives off whatever light falls on it, laid out as its texture is."""
    emission: float = 1.0
    """What those colours are multiplied by. The default is 1."""


@dataclass(frozen=True)
class Sun:
    """Parallel light from a height in the sky, whose shadows end."""

    shadow_direction: float
    """The direction in which shadows fall, in radians."""
    elevation: float
    """Its angle above the horizon in radians, from −π/2 to π/2. Below 0 it gives no light."""
    _: KW_ONLY
    color: Color = (1.0, 1.0, 1.0)
    """Its colour. The default is white."""
    intensity: float = 1.0
    """What the colour is multiplied by. The default is 1."""
    softness: float = 0.0
    """The width of the soft fringe round the shadows of outlines and sprites. The default is 0."""
    falloff: float = 0.0
    """Shadows fade as `1 − saturate(distance × falloff)`. The default is 0."""
    max_length: float = math.inf
    """The length at which shadows are cut short. The default is infinite."""
    default_height: float = math.inf
    """The height that stands in for an occluder's infinite one. It too is infinite by default,
    and then such a shadow crosses the whole scene."""
    outlines: Literal["exact", "hull"] = "exact"
    """How outlines become shadows."""
    channels: int = 2
    """Occluders cast shadows if they block any of these. The default is `Channels.LIGHT`."""
    gradient: PictureLike | None = None
    """Its alpha is the shade across the fringe, from inside on the left to outside on the right."""
    foot_mask: PictureLike | None = None
    """Its alpha masks each `SpriteShadow.RoundFoot`, with the
    root in the middle of its bottom edge. See `round_foot`."""
    blob: PictureLike | None = None
    """Its alpha is the shade of each `SpriteShadow.Blob`."""
    for_show: bool = False
    """Whether a `Lighting` only draws it: no question about light counts it."""


@dataclass(frozen=True)
class Target:
    """What a `Viewer` may perceive. Any point converts into one with no size."""

    position: PointLike
    """Where its middle stands."""
    _: KW_ONLY
    height: float | None = None
    """How high it is looked at. It takes the light at that height. By default it is as high as the viewer looks, and takes the light on the ground."""
    radius: float = 0.0
    """Above 0 it is a disc, looked at in its middle and at eight points of its rim. Points that a
    wall parts from its middle do not count."""
    ignoring: SupportsIndex | Iterable[SupportsIndex] | None = None
    """Its own occluders, which neither hide it nor shade it."""


@dataclass(frozen=True)
class Tracer:
    """Turns a sprite's alpha into a `Shape`."""

    _: KW_ONLY
    threshold: int = 128
    """The least alpha that blocks, from 1. The default is 128."""
    tolerance: float = 1.5
    """How many pixels the outline may stray from the pixels' edges. The default is 1.5."""
    holes: bool = True
    """Whether holes are kept, as they are by default."""
    min_pixels: int = 0
    """Islands and holes of fewer pixels are dropped. The default keeps all."""
    hull: bool = False
    """Gives the convex hull of the opaque pixels instead; it is not simplified."""
    pivot: PointLike = (0.5, 0.5)
    """The point that becomes the origin, as shares of the frame from its top left corner. The
    default is the middle, (0.5, 0.5); the middle of the bottom edge is (0.5, 1)."""
    flip_x: bool = False
    """Mirrors left and right, about the pivot."""
    flip_y: bool = False
    """Mirrors top and bottom, about the pivot."""
    y_down: bool = False
    """Whether y grows downward in your world. By default the top of the sprite is toward +y."""
    pixels_per_unit: float = 1.0
    """How many pixels make one unit of your world. The default is 1."""


@dataclass(frozen=True)
class Viewer:
    """An eye that needs light to see by."""

    eye: Eye | PointLike
    """Where it looks from, how far, and in what cone."""
    _: KW_ONLY
    darkvision: float = 0.0
    """The radius within which it needs no light, except in a source of darkness. The default is 0."""
    threshold: float = 0.05
    """The least luminance by which it sees. The default is 0.05."""
    fade: float = 0.25
    """In pictures, the outer share of its range over which its view fades. The default is 0.25."""
    soak: float = 0.0
    """In pictures, how deep it sees into solids, so that walls show their faces. The default is 0."""


class EyeOptions(TypedDict, total=False):
    """What limits an eye. In a batch, each eye may have its own numbers."""

    range: float | None | ArrayLike
    """How far it sees, if not as far as the bounds."""
    facing: float | ArrayLike
    """The direction in which it looks, in radians."""
    fov: float | ArrayLike
    """The whole width of its cone in radians. A full turn or more sees all round."""
    height: float | ArrayLike
    """How high above the ground it is."""
    channels: int
    """It is stopped by walls that block any of these."""
    arc_tolerance: float | None | ArrayLike
    """How far the chords of an outline or a mesh may lie inside the arcs that they stand for.
    The default is 1/2000 of the range."""
    mounted: PointLike | None
    """Where it stands on a thin wall, a direction toward the only side that it sees."""
    ignoring: SupportsIndex | Iterable[SupportsIndex] | None
    """Occluders that it sees through, such as its own body."""
    clip: ArrayLike | None
    """It sees nothing outside this rectangle, as if the scene had these bounds."""
    target_height: float | None | ArrayLike
    """How high the things are that it looks for. By default they are level with it. Otherwise its
    region lacks the dead ground behind low walls, and may have holes."""


class LookOptions(TypedDict, total=False):
    """How linear light becomes sRGB pixels."""

    exposure: float
    """What all light is multiplied by, before the tone map."""
    tone_map: Literal["clip", "reinhard", "film"]
    """What becomes of bright light."""
    dither: bool
    """Whether bytes are rounded by `threshold`, which hides bands in dark gradients.
    Black stays black."""
    pixel_size: int
    """The side of the blocks in which the picture is drawn. Above 1 it is pixel art: blocks
    start at the top left, and those on the right and bottom may be cut short."""
    crisp: bool
    """Whether the background and the sprites show their nearest pixel and not a blend of four."""
    bloom: float
    """How much of what is brighter than half of white spills over its surroundings."""


class RuleOptions(TypedDict, total=False):
    """What occluders block: one value, or one for each row of the geometry."""

    blocks: int | ArrayLike | Iterable[int]
    """The channels that it blocks."""
    terrain: int | ArrayLike | Iterable[int]
    """Of those, the channels on which it is terrain: a line passes the first terrain wall that it
    crosses and stops at the second, so a thicket is seen into but not through."""
    one_way: Literal["left", "right"] | None | ArrayLike | Iterable[Literal["left", "right"] | None]
    """If set, it blocks only eyes that stand on this side."""
    lit: bool | ArrayLike | Iterable[bool]
    """A lit solid blocks where a line leaves it, so it shades only what lies behind it."""
    door: bool | ArrayLike | Iterable[bool]
    """Marks it as a door, for editors and files. Any occluder can be opened."""
    open: bool | ArrayLike | Iterable[bool]
    """While open, it blocks nothing."""
    base: float | ArrayLike
    """The height of its underside: above 0 it floats."""
    height: float | ArrayLike
    """The height of its top, infinite by default. A line at that height or above passes over it."""
    tint: Color | None | ArrayLike | Iterable[Color | None]
    """Makes it glass, water or foliage, which stops neither sight nor light. It multiplies the light
    that crosses a wall, or enters a solid, by this colour."""
    face: float | ArrayLike
    """In three-quarter view, how far up the screen the art shows its front. That much is lit from
    the ground before each edge that faces down the screen."""
    reflects: Color | None | ArrayLike | Iterable[Color | None]
    """With bounced light, the share of each colour that it gives back. Each is below 1."""
    emits: Color | ArrayLike | Iterable[Color]
    """With bounced light, the light that it gives off itself."""
    proximity: int | ArrayLike | Iterable[int]
    """The channels on which a thin wall lets through a source that is nearer to it than the
    threshold, as a window does. It always stops walkers, the sun and bounced light."""
    reverse_proximity: int | ArrayLike | Iterable[int]
    """The channels on which a thin wall lets through a source that is farther than the threshold."""
    sight_threshold: float | ArrayLike
    """The threshold for sight, and for your own channels. At 0 nothing gets through."""
    light_threshold: float | ArrayLike
    """The threshold for light."""
    sound_threshold: float | ArrayLike
    """The threshold for sound."""
    attenuation: bool | ArrayLike | Iterable[bool]
    """Whether a source gets less far past the wall the nearer it is to the threshold."""
    secret: bool | ArrayLike | Iterable[bool]
    """Marks a door that players are not told of."""
    locked: bool | ArrayLike | Iterable[bool]
    """Marks a door as locked. The engine only keeps it."""


class TargetOptions(TypedDict, total=False):
    """What targets are like. Each may have its own numbers."""

    height: float | None | ArrayLike
    """How high it is looked at. It takes the light at that height. By default it is as high as the viewer looks, and takes the light on the ground."""
    radius: float | ArrayLike
    """Above 0 it is a disc, looked at in its middle and at eight points of its rim. Points that a
    wall parts from its middle do not count."""
    ignoring: SupportsIndex | Iterable[SupportsIndex] | None
    """Its own occluders, which neither hide it nor shade it."""


class WalkerOptions(TypedDict, total=False):
    """What a body that moves is like."""

    radius: float
    """How far its middle keeps from walls. The default is 0."""
    channels: int
    """It is stopped by walls that block any of these. The default is movement."""
    height: float
    """It passes under what floats at this height or above. By default it passes under all that floats."""
    step: float
    """It steps over what is no higher than this. The default is 0."""
    ignoring: SupportsIndex | Iterable[SupportsIndex] | None
    """Occluders that it passes through, such as its own body."""
