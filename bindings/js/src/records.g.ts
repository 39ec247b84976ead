// Written by `cargo run -p bindings-generate` from the engine's records. Do not edit it.

import { channels } from "./channels.js";
import { color, type Color, type Rgb } from "./color.js";
import type { OccluderId } from "./occluder.js";
import { frame, point, rect, type Point, type PointLike, type Rect } from "./points.js";
import { boolean, choice, i32, id, limit, list, number, option } from "./wire.js";
import { record, tuple, u32 } from "./wire.js";

/** Where a view is taken from, and what limits it. Any point converts into an eye that sees all round. */
export interface EyeFields {
  /** Where it stands. */
  position: PointLike;
  /** How far it sees, if not as far as the bounds. @defaultValue null */
  range?: number | null;
  /** The direction in which it looks, in radians. @defaultValue 0 */
  facing?: number;
  /** The whole width of its cone in radians. A full turn or more sees all round. @defaultValue 6.283185307179586 */
  fov?: number | null;
  /** How high above the ground it is. @defaultValue 0 */
  height?: number;
  /** It is stopped by walls that block any of these. @defaultValue Channels.SIGHT */
  channels?: number;
  /** How far the chords of an outline or a mesh may lie inside the arcs that they stand for. The default is 1/2000 of the range. @defaultValue null */
  arcTolerance?: number | null;
  /** Where it stands on a thin wall, a direction toward the only side that it sees. @defaultValue null */
  mount?: PointLike | null;
  /** Occluders that it sees through, such as its own body. @defaultValue [] */
  ignored?: readonly OccluderId[];
  /** It sees nothing outside this rectangle, as if the scene had these bounds. @defaultValue null */
  clip?: Readonly<Rect> | null;
  /** How high the things are that it looks for. By default they are level with it. Otherwise its region lacks the dead ground behind low walls, and may have holes. @defaultValue null */
  targetHeight?: number | null;
}

/** The same with every field filled in, as the engine gives it back. */
export interface FullEyeFields extends Required<EyeFields> {
  position: Point;
  fov: number;
  mount: Point | null;
  ignored: OccluderId[];
  clip: Rect | null;
}

/** @internal */
export const eyeFieldsCodecs = {
  position: point,
  range: option(number),
  facing: number,
  fov: limit,
  height: number,
  channels: channels,
  arcTolerance: option(number),
  mount: option(point),
  ignored: list(id),
  clip: option(rect),
  targetHeight: option(number),
};

/** @internal */
export const eyeFields = record<EyeFields, FullEyeFields>(eyeFieldsCodecs, ["position"]);

/** What an occluder blocks. The default blocks everything, from both sides. */
export interface Rules {
  /** The channels that it blocks. @defaultValue Channels.ALL */
  blocks?: number;
  /** Of those, the channels on which it is terrain: a line passes the first terrain wall that it crosses and stops at the second, so a thicket is seen into but not through. @defaultValue Channels.NONE */
  terrain?: number;
  /** If set, it blocks only eyes that stand on this side. @defaultValue null */
  oneWay?: "left" | "right" | null;
  /** A lit solid blocks where a line leaves it, so it shades only what lies behind it. @defaultValue false */
  lit?: boolean;
  /** Marks it as a door, for editors and files. Any occluder can be opened. @defaultValue false */
  door?: boolean;
  /** While open, it blocks nothing. @defaultValue false */
  open?: boolean;
  /** The height of its underside: above 0 it floats. @defaultValue 0 */
  base?: number;
  /** The height of its top, infinite by default. A line at that height or above passes over it. @defaultValue Infinity */
  height?: number | null;
  /** Makes it glass, water or foliage, which stops neither sight nor light. It multiplies the light that crosses a wall, or enters a solid, by this colour. @defaultValue null */
  tint?: Color | null;
  /** In three-quarter view, how far up the screen the art shows its front. That much is lit from the ground before each edge that faces down the screen. @defaultValue 0 */
  face?: number;
  /** With bounced light, the share of each colour that it gives back. Each is below 1. @defaultValue null */
  reflects?: Color | null;
  /** With bounced light, the light that it gives off itself. @defaultValue [0.0, 0.0, 0.0] */
  emits?: Color;
  /** The channels on which a thin wall lets through a source that is nearer to it than the threshold, as a window does. It always stops walkers, the sun and bounced light. @defaultValue Channels.NONE */
  proximity?: number;
  /** The channels on which a thin wall lets through a source that is farther than the threshold. @defaultValue Channels.NONE */
  reverseProximity?: number;
  /** The threshold for sight, and for your own channels. At 0 nothing gets through. @defaultValue 0 */
  sightThreshold?: number;
  /** The threshold for light. @defaultValue 0 */
  lightThreshold?: number;
  /** The threshold for sound. @defaultValue 0 */
  soundThreshold?: number;
  /** Whether a source gets less far past the wall the nearer it is to the threshold. @defaultValue false */
  attenuation?: boolean;
  /** Marks a door that players are not told of. @defaultValue false */
  secret?: boolean;
  /** Marks a door as locked. The engine only keeps it. @defaultValue false */
  locked?: boolean;
}

/** The same with every field filled in, as the engine gives it back. */
export interface FullRules extends Required<Rules> {
  height: number;
  tint: Rgb | null;
  reflects: Rgb | null;
  emits: Rgb;
}

/** @internal */
export const rulesCodecs = {
  blocks: channels,
  terrain: channels,
  oneWay: option(choice("left", "right")),
  lit: boolean,
  door: boolean,
  open: boolean,
  base: number,
  height: limit,
  tint: option(color),
  face: number,
  reflects: option(color),
  emits: color,
  proximity: channels,
  reverseProximity: channels,
  sightThreshold: number,
  lightThreshold: number,
  soundThreshold: number,
  attenuation: boolean,
  secret: boolean,
  locked: boolean,
};

/** @internal */
export const rules = record<Rules, FullRules>(rulesCodecs, []);
