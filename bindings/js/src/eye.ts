import { placed, type PointLike } from "./points.js";
import { eyeFields, eyeFieldsCodecs, type EyeFields } from "./records.g.js";
import { args, record } from "./wire.js";

/** What limits a view. */
export type EyeSettings = Omit<EyeFields, "position">;

/** Where a view is taken from. A bare point sees all round. */
export type Eye = PointLike | EyeFields;

/** @internal */
export const eyeSettings = record<Partial<EyeFields>>(eyeFieldsCodecs);

/** @internal */
export const eye = placed(eyeFields, (it) => "range" in it || "fov" in it || "clip" in it);

const bare = Float64Array.from(args("eye", eye, [0, 0]).done);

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
