// Written by `cargo run -p bindings-generate` from the engine's records. Do not edit it.

import { channels } from "../channels.js";
import { color, type Color, type Rgb } from "../color.js";
import type { OccluderId } from "../occluder.js";
import { frame, point, rect, type Point, type PointLike, type Rect } from "../points.js";
import { boolean, choice, i32, id, limit, list, number, option } from "../wire.js";
import { record, tuple, u32 } from "../wire.js";
import { eye, type Eye } from "../eye.js";
import { falloff, shadow, spot, type Falloff, type Spot, type SpriteShadow } from "./kinds.js";
import { texture, type Texture } from "./texture.js";

/** The ground that light falls on. Where it has no picture it is white. */
export interface Background {
  /** The ground's colour. @defaultValue null */
  picture?: Texture | null;
  /** The ground's normals: red points right and green up the picture, as in OpenGL. @defaultValue null */
  normals?: Texture | null;
  /** What the pictures cover, the right way up on screen. */
  area: Readonly<Rect>;
  /** Whether copies of the area pave the whole plane. @defaultValue false */
  repeats?: boolean;
}

/** The same with every field filled in, as the engine gives it back. */
export interface FullBackground extends Required<Background> {
  area: Rect;
}

/** @internal */
export const backgroundCodecs = {
  picture: option(texture),
  normals: option(texture),
  area: rect,
  repeats: boolean,
};

/** @internal */
export const background = record<Background, FullBackground>(backgroundCodecs, ["area"]);

/** Light that bounces off walls, comes from walls that glow, or falls from the sky. */
export interface Bounce {
  /** The share of each colour that a wall gives back, unless it says otherwise. Each is below 1, and the default is a half. @defaultValue [0.5, 0.5, 0.5] */
  reflects?: Color;
  /** The light from each bearing that meets no wall. The default is black. @defaultValue [0.0, 0.0, 0.0] */
  sky?: Color;
  /** The distance between the places where it is worked out. The default is 1/80 of the level. @defaultValue null */
  spacing?: number | null;
  /** Beyond this distance a bearing sees the sky. The default is right across the level. @defaultValue null */
  reach?: number | null;
  /** Occluders take part if they block any of these. The default is `Channels.LIGHT`; a channel of your own can leave out a crowd that moves. @defaultValue Channels.LIGHT */
  channels?: number;
}

/** The same with every field filled in, as the engine gives it back. */
export interface FullBounce extends Required<Bounce> {
  reflects: Rgb;
  sky: Rgb;
}

/** @internal */
export const bounceCodecs = {
  reflects: color,
  sky: color,
  spacing: option(number),
  reach: option(number),
  channels: channels,
};

/** @internal */
export const bounce = record<Bounce, FullBounce>(bounceCodecs, []);

/** The colours of the fog of war. */
export interface FogColors {
  /** Ground that has never been seen. The default is black. @defaultValue [0.0, 0.0, 0.0] */
  unseen?: Color;
  /** The light under which remembered ground is shown, in grey. The default is a dim blue. @defaultValue [0.036, 0.042, 0.058] */
  remembered?: Color;
  /** The least light within a viewer's darkvision. @defaultValue [0.17, 0.19, 0.24] */
  darkvision?: Color;
}

/** The same with every field filled in, as the engine gives it back. */
export interface FullFogColors extends Required<FogColors> {
  unseen: Rgb;
  remembered: Rgb;
  darkvision: Rgb;
}

/** @internal */
export const fogColorsCodecs = {
  unseen: color,
  remembered: color,
  darkvision: color,
};

/** @internal */
export const fogColors = record<FogColors, FullFogColors>(fogColorsCodecs, []);

/** A point or spot light. */
export interface Light {
  /** Where it stands. */
  position: PointLike;
  /** How far it reaches. */
  range: number;
  /** Its colour. The default is white. @defaultValue [1.0, 1.0, 1.0] */
  color?: Color;
  /** What the colour is multiplied by. The default is 1; 0 switches it off. @defaultValue 1 */
  intensity?: number;
  /** How it weakens with distance. @defaultValue "smooth" */
  falloff?: Falloff;
  /** The radius of the disc that shines. At 0, the default, shadows are hard. @defaultValue 0 */
  sourceRadius?: number;
  /** The direction of its cone and of its cookie's rightward axis, in radians. @defaultValue 0 */
  facing?: number;
  /** Its cone, unless it shines all round. @defaultValue null */
  spot?: Spot | null;
  /** A picture that tints it, stretched over the square round its range. @defaultValue null */
  cookie?: Texture | null;
  /** It is stopped by walls that block any of these. With `Channels.NONE` it casts no shadows. @defaultValue Channels.LIGHT */
  channels?: number;
  /** How high it hangs. The shadows of lower occluders end, and it shines down on normal maps. @defaultValue 0 */
  height?: number;
  /** How deep it soaks into the solids that it strikes, straight in from each lit face. @defaultValue 0 */
  soak?: number;
  /** Where it stands on a thin wall, the side that it lights. @defaultValue null */
  mount?: PointLike | null;
  /** Occluders that it shines through, such as whoever carries it. @defaultValue [] */
  ignored?: readonly OccluderId[];
  /** Whether it is only drawn, like a guard's cone: no question counts it, and no fog. @defaultValue false */
  forShow?: boolean;
  /** Whether sprites cast their shapes from it, as they do by default. @defaultValue true */
  silhouettes?: boolean;
  /** The share of its light that also shows in the air, whatever the colour of the ground. @defaultValue 0 */
  haze?: number;
  /** The most of its strength that it loses as it wavers, from 0 to 1. It follows the lighting's time. @defaultValue 0 */
  flicker?: number;
  /** Whether it is a source of darkness. It takes away the share of all light that it would add to white, whatever its colour. From a half on, darkvision fails too. @defaultValue false */
  darkness?: boolean;
}

/** The same with every field filled in, as the engine gives it back. */
export interface FullLight extends Required<Light> {
  position: Point;
  color: Rgb;
  mount: Point | null;
  ignored: OccluderId[];
}

/** @internal */
export const lightCodecs = {
  position: point,
  range: number,
  color: color,
  intensity: number,
  falloff: falloff,
  sourceRadius: number,
  facing: number,
  spot: option(spot),
  cookie: option(texture),
  channels: channels,
  height: number,
  soak: number,
  mount: option(point),
  ignored: list(id),
  forShow: boolean,
  silhouettes: boolean,
  haze: number,
  flicker: number,
  darkness: boolean,
};

/** @internal */
export const light = record<Light, FullLight>(lightCodecs, ["position", "range"]);

/** How linear light becomes sRGB pixels. The default changes nothing but the encoding. */
export interface Look {
  /** What all light is multiplied by, before the tone map. @defaultValue 1 */
  exposure?: number;
  /** What becomes of bright light. @defaultValue "clip" */
  toneMap?: "clip" | "reinhard" | "film";
  /** Whether bytes are rounded by `threshold`, which hides bands in dark gradients. Black stays black. @defaultValue false */
  dither?: boolean;
  /** The side of the blocks in which the picture is drawn. Above 1 it is pixel art: blocks start at the top left, and those on the right and bottom may be cut short. @defaultValue 1 */
  pixelSize?: number;
  /** Whether the background and the sprites show their nearest pixel and not a blend of four. @defaultValue false */
  crisp?: boolean;
  /** How much of what is brighter than half of white spills over its surroundings. @defaultValue 0 */
  bloom?: number;
}

/** The same with every field filled in, as the engine gives it back. */
export interface FullLook extends Required<Look> {
}

/** @internal */
export const lookCodecs = {
  exposure: number,
  toneMap: choice("clip", "reinhard", "film"),
  dither: boolean,
  pixelSize: u32,
  crisp: boolean,
  bloom: number,
};

/** @internal */
export const look = record<Look, FullLook>(lookCodecs, []);

/** A picture that stands upright on screen, with its root on the ground. */
export interface Sprite {
  /** The picture, or the atlas that holds it. */
  texture: Texture;
  /** Where the root stands. */
  position: PointLike;
  /** Width and height, in the scene's units. */
  size: PointLike;
  /** The part of the texture to show, in pixels: left, top, width and height. @defaultValue the whole texture */
  frame?: Readonly<Rect>;
  /** The root within the frame, from (0, 0) at its top left to (1, 1) at its bottom right. The default is (0.5, 1). @defaultValue [0.5, 1.0] */
  root?: PointLike;
  /** Its turn about the root, in radians. @defaultValue 0 */
  angle?: number;
  /** Whether it is mirrored about the root: left to right, and top to bottom. @defaultValue [false, false] */
  flip?: readonly [x: boolean, y: boolean];
  /** What its colours are multiplied by. The default is white. @defaultValue [1.0, 1.0, 1.0] */
  tint?: Color;
  /** Higher layers are drawn over lower ones. Within a layer, a root lower on screen is in front. @defaultValue 0 */
  layer?: number;
  /** Its shadow. @defaultValue "pinned" */
  shadow?: SpriteShadow;
  /** How much light its shadow stops, from 0 to 1, the default. @defaultValue 1 */
  shadowOpacity?: number;
  /** Whether a flat sprite darkens while its root is in another's shade. An upright one always does. @defaultValue false */
  takesShade?: boolean;
  /** Whether it stands upright even with no shadow, or with a drop shadow. An upright sprite takes its light from its root, and stays whole; a flat one is lit as the ground is. @defaultValue false */
  upright?: boolean;
  /** A normal map, laid out as its texture is. Red points right and green up the picture. @defaultValue null */
  normals?: Texture | null;
  /** The colours that it gives off whatever light falls on it, laid out as its texture is. @defaultValue null */
  emissive?: Texture | null;
  /** What those colours are multiplied by. The default is 1. @defaultValue 1 */
  emission?: number;
}

/** The same with every field filled in, as the engine gives it back. */
export interface FullSprite extends Required<Sprite> {
  position: Point;
  size: Point;
  frame: Rect;
  root: Point;
  flip: [x: boolean, y: boolean];
  tint: Rgb;
}

/** @internal */
export const spriteCodecs = {
  texture: texture,
  position: point,
  size: point,
  frame: frame,
  root: point,
  angle: number,
  flip: tuple<[boolean, boolean]>(2, boolean),
  tint: color,
  layer: i32,
  shadow: shadow,
  shadowOpacity: number,
  takesShade: boolean,
  upright: boolean,
  normals: option(texture),
  emissive: option(texture),
  emission: number,
};

/** @internal */
export const sprite = record<Sprite, FullSprite>(spriteCodecs, ["texture", "position", "size"]);

/** Parallel light from a height in the sky, whose shadows end. */
export interface Sun {
  /** The direction in which shadows fall, in radians. */
  shadowDirection: number;
  /** Its angle above the horizon in radians, from −π/2 to π/2. Below 0 it gives no light. */
  elevation: number;
  /** Its colour. The default is white. @defaultValue [1.0, 1.0, 1.0] */
  color?: Color;
  /** What the colour is multiplied by. The default is 1. @defaultValue 1 */
  intensity?: number;
  /** The width of the soft fringe round the shadows of outlines and sprites. The default is 0. @defaultValue 0 */
  softness?: number;
  /** Shadows fade as `1 − saturate(distance × falloff)`. The default is 0. @defaultValue 0 */
  falloff?: number;
  /** The length at which shadows are cut short. The default is infinite. @defaultValue Infinity */
  maxLength?: number | null;
  /** The height that stands in for an occluder's infinite one. It too is infinite by default, and then such a shadow crosses the whole scene. @defaultValue Infinity */
  defaultHeight?: number | null;
  /** How outlines become shadows. @defaultValue "exact" */
  outlines?: "exact" | "hull";
  /** Occluders cast shadows if they block any of these. @defaultValue Channels.LIGHT */
  channels?: number;
  /** Its alpha is the shade across the fringe, from inside on the left to outside on the right. @defaultValue null */
  gradient?: Texture | null;
  /** Its alpha masks each `SpriteShadow.RoundFoot`, with the root in the middle of its bottom edge. @defaultValue null */
  footMask?: Texture | null;
  /** Its alpha is the shade of each `SpriteShadow.Blob`. @defaultValue null */
  blob?: Texture | null;
  /** Whether a `Lighting` only draws it: no question about light counts it. @defaultValue false */
  forShow?: boolean;
}

/** The same with every field filled in, as the engine gives it back. */
export interface FullSun extends Required<Sun> {
  color: Rgb;
  maxLength: number;
  defaultHeight: number;
}

/** @internal */
export const sunCodecs = {
  shadowDirection: number,
  elevation: number,
  color: color,
  intensity: number,
  softness: number,
  falloff: number,
  maxLength: limit,
  defaultHeight: limit,
  outlines: choice("exact", "hull"),
  channels: channels,
  gradient: option(texture),
  footMask: option(texture),
  blob: option(texture),
  forShow: boolean,
};

/** @internal */
export const sun = record<Sun, FullSun>(sunCodecs, ["shadowDirection", "elevation"]);

/** What a `Viewer` may perceive. Any point converts into one with no size. */
export interface TargetFields {
  /** Where its middle stands. */
  position: PointLike;
  /** How high it is looked at. It takes the light at that height. By default it is as high as the viewer looks, and takes the light on the ground. @defaultValue null */
  height?: number | null;
  /** Above 0 it is a disc, looked at in its middle and at eight points of its rim. Points that a wall parts from its middle do not count. @defaultValue 0 */
  radius?: number;
  /** Its own occluders, which neither hide it nor shade it. @defaultValue [] */
  ignored?: readonly OccluderId[];
}

/** The same with every field filled in, as the engine gives it back. */
export interface FullTargetFields extends Required<TargetFields> {
  position: Point;
  ignored: OccluderId[];
}

/** @internal */
export const targetFieldsCodecs = {
  position: point,
  height: option(number),
  radius: number,
  ignored: list(id),
};

/** @internal */
export const targetFields = record<TargetFields, FullTargetFields>(targetFieldsCodecs, ["position"]);

/** An eye that needs light to see by. */
export interface Viewer {
  /** Where it looks from, how far, and in what cone. */
  eye: Eye;
  /** The radius within which it needs no light, except in a source of darkness. The default is 0. @defaultValue 0 */
  darkvision?: number;
  /** The least `luminance` by which it sees. The default is 0.05. @defaultValue 0.05 */
  threshold?: number;
  /** In pictures, the outer share of its range over which its view fades. The default is 0.25. @defaultValue 0.25 */
  fade?: number;
  /** In pictures, how deep it sees into solids, so that walls show their faces. The default is 0. @defaultValue 0 */
  soak?: number;
}

/** The same with every field filled in, as the engine gives it back. */
export interface FullViewer extends Required<Viewer> {
}

/** @internal */
export const viewerCodecs = {
  eye: eye,
  darkvision: number,
  threshold: number,
  fade: number,
  soak: number,
};

/** @internal */
export const viewer = record<Viewer, FullViewer>(viewerCodecs, ["eye"]);

/** A body that moves among walls: a point, or a disc. */
export interface Walker {
  /** How far its middle keeps from walls. The default is 0. @defaultValue 0 */
  radius?: number;
  /** It is stopped by walls that block any of these. The default is movement. @defaultValue Channels.MOVEMENT */
  channels?: number;
  /** It passes under what floats at this height or above. By default it passes under all that floats. @defaultValue 0 */
  height?: number;
  /** It steps over what is no higher than this. The default is 0. @defaultValue 0 */
  step?: number;
  /** Occluders that it passes through, such as its own body. @defaultValue [] */
  ignored?: readonly OccluderId[];
}

/** The same with every field filled in, as the engine gives it back. */
export interface FullWalker extends Required<Walker> {
  ignored: OccluderId[];
}

/** @internal */
export const walkerCodecs = {
  radius: number,
  channels: channels,
  height: number,
  step: number,
  ignored: list(id),
};

/** @internal */
export const walker = record<Walker, FullWalker>(walkerCodecs, []);
