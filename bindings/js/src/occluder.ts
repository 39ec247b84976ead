import { numbersOf, plain, transform } from "./points.js";
import type { Matrix, Segments, Transform } from "./points.js";
import { rulesCodecs, type FullRules, type Rules } from "./records.g.js";
import { shape, type Shape } from "./shape.js";
import { choice, isPlain, option, record, settings, text } from "./wire.js";

/** Names an occluder in a scene. It is never 0, and never names another after a removal. */
export type OccluderId = number;

/** What an outline encloses: nothing, solid matter, or the only ground that there is. */
export type Body = "wall" | "solid" | "floor";

/** Something that blocks sight. It is plain data. */
export interface Occluder extends Rules {
  shape: Shape;
  body: Body;
  transform?: Transform;
  /** Your own id for it. The engine only keeps it, and level files do too. */
  tag?: string | null;
}

/** An occluder as the engine gives it back, with every field filled in. */
export type FullOccluder = Required<Occluder> & FullRules & { transform: Matrix };

type Settings = Omit<Occluder, "shape" | "body">;

/** @internal */
export const body = choice<Body>("wall", "solid", "floor");
const codecs = { shape, body, transform, tag: option(text), ...rulesCodecs };

/** @internal */
export const occluder = record<Occluder, FullOccluder>(codecs, ["shape", "body"]);

/** Spreading would take a number or a promise for no settings. Keys are checked where it is used. */
function made(shape: Shape, body: Body, given?: Settings): Occluder {
  const isSpreadable = given == null || isPlain(given);
  const rest = isSpreadable ? given : settings("settings", given, Object.keys(codecs).slice(2));
  return { shape, body, ...rest };
}

/** Makes occluders. */
export const Occluder = {
  /** A wall of no thickness along the shape's outline. */
  wall: (shape: Shape, settings?: Settings): Occluder => made(shape, "wall", settings),
  /** A solid. An eye inside sees nothing. */
  solid: (shape: Shape, settings?: Settings): Occluder => made(shape, "solid", settings),
  /** A walled floor. Once a scene has one, all that lies on no floor is solid. */
  floor: (shape: Shape, settings?: Settings): Occluder => made(shape, "floor", settings),

  /** A wall for each segment. */
  walls(segments: Segments, settings?: Settings): Occluder[] {
    const numbers = numbersOf("segments", segments, 4);
    const f32 = segments instanceof Float32Array;
    return Array.from({ length: numbers.length / 4 }, (_, index) => {
      const points = plain(numbers, 4 * index, 4 * index + 4);
      return Occluder.wall({ kind: "polyline", points, f32 }, settings);
    });
  },
};
