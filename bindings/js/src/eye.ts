import { channels, type OccluderId } from "./occluder.js";
import { point, type PointLike } from "./points.js";
import { args, id, isObject, list, number, oneWay, option, record, reject } from "./wire.js";

/** What limits a view. */
export interface EyeSettings {
  /** How far it sees. Without a range, the scene needs bounds. */
  range?: number | null;
  /** The direction in which it looks, in radians from +x toward +y. */
  facing?: number;
  /** The whole width of its cone in radians. By default it sees all round. */
  fov?: number;
  /** How high above the ground it is: it sees over lower walls. */
  height?: number;
  /** It is stopped by walls that block any of these `Channels`. */
  channels?: number;
  /** How far an outline may lie inside the arcs of the range. The default is 1/2000 of it. */
  arcTolerance?: number | null;
  /** Where it stands on a thin wall, a direction toward the only side that it sees. */
  mount?: PointLike | null;
  /** Occluders that it sees through, such as its own body. */
  ignored?: readonly OccluderId[];
}

/** Where a view is taken from. A bare point sees all round. */
export type Eye = PointLike | (EyeSettings & { position: PointLike });

/** @internal */
export const eyeSettings = record<EyeSettings & { position?: PointLike }>({
  position: point,
  range: option(number),
  facing: number,
  fov: number,
  height: number,
  channels,
  arcTolerance: option(number),
  mount: option(point),
  ignored: list(id),
});

/** @internal */
export const eye = oneWay<Eye>((out, value) => {
  if (isObject(value)) {
    if ("position" in value) {
      if (value.position === undefined) point.put(out, value.position as never);
      eyeSettings.put(out, value as EyeSettings);
      return;
    }
    // Such a range would be ignored, and the eye would see too much.
    if ("range" in value || "fov" in value) reject(value, "a point, or {position, range, ...}");
  }
  out.push(1, 0);
  point.put(out, value as PointLike);
});

const bare = new Float64Array([1, 0, 0, 0]);

/** @internal The arguments of a call that takes only an eye. Use them at once. */
export function eyeArgs(value: Eye): Float64Array {
  if (Array.isArray(value) && value.length === 2) {
    const { 0: x, 1: y } = value as unknown[];
    if (typeof x === "number" && typeof y === "number") {
      bare[2] = x;
      bare[3] = y;
      return bare;
    }
  }
  return args("eye", eye, value).done;
}
