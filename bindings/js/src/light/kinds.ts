// The types of the records' fields that take more than a number or a name.

import { point, type PointLike } from "../points.js";
import { asNumber, checkKeys, choice, isObject, limit, reject, type Codec } from "../wire.js";

/** How light weakens up to its range. `{bright}` is full strength to that radius, then a quarter. */
export type Falloff = "none" | "linear" | "smooth" | "inverseSquare" | { bright: number };

/** A cone that fades from `inner` to `outer`, which are whole widths in radians. */
export interface Spot {
  inner: number;
  outer: number;
}

/** A sprite's shadow. `pinned` takes a thickness, `drop` a height and `blob` two radii. */
export type SpriteShadow =
  | "none"
  | "turned"
  | "roundFoot"
  | "pinned"
  | { pinned: number }
  | { drop: number }
  | { blob: PointLike };

const FALLOFFS = ["none", "linear", "smooth", "inverseSquare"] as const;
const falloffName = choice(...FALLOFFS);

/** @internal */
export const falloff: Codec<Falloff> = {
  put(out, value) {
    if (isObject(value)) {
      for (const key in value) if (key !== "bright") checkKeys(value, ["bright"]);
      out.push(4, asNumber(value.bright));
    } else {
      falloffName.put(out, value);
      out.push(0);
    }
  },
  take(reply) {
    const [kind, bright] = [reply.next(), reply.next()];
    return FALLOFFS.at(kind) ?? { bright };
  },
};

/** @internal Lights are set every frame, so keys are compared here and reported by `checkKeys`. */
export const spot: Codec<Spot> = {
  put(out, value) {
    const { inner, outer }: Partial<Spot> = isObject(value) ? value : {};
    if (inner === undefined || outer === undefined) reject(value, "{inner, outer}, in radians");
    for (const key in value) {
      if (key !== "inner" && key !== "outer") checkKeys(value, ["inner", "outer"]);
    }
    limit.put(out, inner);
    limit.put(out, outer);
  },
  take: (reply) => ({ inner: reply.next(), outer: reply.next() }),
};

const SHADOWS = ["none", "turned", "roundFoot", "pinned"] as const;
const shadowName = choice(...SHADOWS);

/** @internal */
export const shadow: Codec<SpriteShadow> = {
  put(out, value) {
    if (!isObject(value)) {
      shadowName.put(out, value);
      out.push(0, 0);
    } else if ("pinned" in value) out.push(4, asNumber(checkKeys(value, ["pinned"]).pinned), 0);
    else if ("drop" in value) out.push(5, asNumber(checkKeys(value, ["drop"]).drop), 0);
    else {
      out.push("blob" in value ? 6 : reject(value, "{pinned}, {drop} or {blob}"));
      point.put(out, checkKeys(value, ["blob"]).blob);
    }
  },
  take(reply) {
    const [kind, blob] = [reply.next(), point.take(reply)];
    return [...SHADOWS, { pinned: blob[0] }, { drop: blob[0] }, { blob }][kind];
  },
};
