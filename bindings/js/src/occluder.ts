import { flat, transform, type Matrix, type Segments, type Transform } from "./points.js";
import { shape, type Shape } from "./shape.js";
import { boolean, choice, integer, number, option, record, u32, type Codec } from "./wire.js";

/** Names an occluder in a scene. It is never 0, and never names another after a removal. */
export type OccluderId = number;

/** Sets of the senses that a wall blocks or a query uses. Join them with `|`. */
export const Channels = {
  NONE: 0,
  /** What eyes use unless told otherwise. */
  SIGHT: 1,
  /** What lights use unless told otherwise. */
  LIGHT: 2,
  ALL: 0xffffffff,
  /** One of your own 30 channels, numbered from 0. */
  custom(number: number): number {
    integer(0, 29).put([], number);
    return 2 ** (number + 2);
  },
} as const;

/** What an occluder blocks. By default, everything from both sides. */
export interface Rules {
  /** The `Channels` that it blocks. */
  blocks?: number;
  /** The channels on which only the second terrain wall on a line blocks. */
  terrain?: number;
  /** It blocks only eyes on this side, walking from its first point. Left is the side that +y is of +x. */
  oneWay?: "left" | "right" | null;
  /** A lit solid shades only what lies behind it. */
  lit?: boolean;
  /** Marks it as a door, for editors and files. Any occluder can be opened. */
  door?: boolean;
  /** While open, it blocks nothing. */
  open?: boolean;
  /** The height of its underside. */
  base?: number;
  /** The height of its top, infinite by default. */
  height?: number;
}

/** What an outline encloses: nothing, solid matter, or the only ground that there is. */
export type Body = "wall" | "solid" | "floor";

/** Something that blocks sight. It is plain data. */
export interface Occluder extends Rules {
  shape: Shape;
  body: Body;
  transform?: Transform;
}

/** An occluder as the engine gives it back, with every field filled in. */
export type FullOccluder = Required<Occluder> & { transform: Matrix };

type Settings = Omit<Occluder, "shape" | "body">;

/** Makes occluders. */
export const Occluder = {
  /** A wall of no thickness along the shape's outline. */
  wall: (shape: Shape, settings?: Settings): Occluder => ({ shape, body: "wall", ...settings }),
  /** A solid. An eye inside sees nothing. */
  solid: (shape: Shape, settings?: Settings): Occluder => ({ shape, body: "solid", ...settings }),
  /** A walled floor. Once a scene has one, all that lies on no floor is solid. */
  floor: (shape: Shape, settings?: Settings): Occluder => ({ shape, body: "floor", ...settings }),

  /** A wall for each segment. */
  walls(segments: Segments, settings?: Settings): Occluder[] {
    const numbers = flat("segments", segments, 4).slice();
    const f32 = segments instanceof Float32Array;
    return Array.from({ length: numbers.length / 4 }, (_, index) => {
      const points = numbers.subarray(4 * index, 4 * index + 4);
      return Occluder.wall({ kind: "polyline", points, f32 }, settings);
    });
  },
};

const eitherSign = integer(-(2 ** 31), 2 ** 32 - 1, "a set of Channels");

/** @internal Bitwise operators give signed numbers. */
export const channels: Codec<number> = {
  ...u32,
  put(out, value) {
    eitherSign.put(out, value);
    out[out.length - 1] = value >>> 0;
  },
};

const ruleFields = {
  blocks: channels,
  terrain: channels,
  oneWay: option(choice("left", "right")),
  lit: boolean,
  door: boolean,
  open: boolean,
  base: number,
  height: number,
};

/** @internal */
export const rules = record<Rules>(ruleFields);

/** @internal */
export const occluder = record<Occluder, FullOccluder>(
  { shape, body: choice("wall", "solid", "floor"), transform, ...ruleFields },
  ["shape", "body"],
);
