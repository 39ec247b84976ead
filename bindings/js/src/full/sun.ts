import { wasm } from "../module.js";
import { channels } from "../occluder.js";
import { point, transform, type Matrix, type Point, type PointLike } from "../points.js";
import { frame } from "../shape.js";
import { args, asNumber, boolean, choice, integer, isObject, number, option } from "../wire.js";
import { read, record, reject, tuple, type Codec } from "../wire.js";
import { color, type Color, type Rgb } from "./color.js";
import { texture, type Texture } from "./texture.js";

/** Parallel light from a height in the sky, whose shadows end. It is plain data. */
export interface Sun {
  /** The direction in which shadows fall, in radians. */
  shadowDirection: number;
  /** Its angle above the horizon in radians. Below 0 it gives no light. */
  elevation: number;
  color?: Color;
  intensity?: number;
  /** The width of the soft fringe round shadows. */
  softness?: number;
  /** Shadows fade out over a distance of `1 / falloff`. */
  falloff?: number;
  /** The length at which shadows are cut short. */
  maxLength?: number;
  /** The height that stands in for an occluder's infinite one. */
  defaultHeight?: number;
  outlines?: "exact" | "hull";
  /** Occluders cast shadows if they block any of these `Channels`. */
  channels?: number;
  /** Pictures whose alpha shapes the fringe, round feet and blobs. */
  gradient?: Texture | null;
  footMask?: Texture | null;
  blob?: Texture | null;
}

/** A sun as the engine gives it back, with every field filled in. */
export type FullSun = Required<Sun> & { color: Rgb };

/** A sprite's shadow. `pinned` takes a thickness, `drop` a height and `blob` two radii. */
export type SpriteShadow =
  | "none"
  | "turned"
  | "roundFoot"
  | "pinned"
  | { pinned: number }
  | { drop: number }
  | { blob: PointLike };

/** A picture that stands upright on screen, with its root on the ground. It is plain data. */
export interface Sprite {
  texture: Texture;
  /** The part of the texture to show, in pixels. The default is all. */
  frame?: readonly [left: number, top: number, width: number, height: number];
  /** Where the root stands. */
  position: PointLike;
  /** Width and height, in the scene's units. */
  size: PointLike;
  /** The root as shares of the frame from its top left. The default is [0.5, 1]. */
  root?: PointLike;
  angle?: number;
  flip?: readonly [x: boolean, y: boolean];
  tint?: Color;
  /** Higher layers are drawn over lower ones. */
  layer?: number;
  /** The default is `"pinned"`. */
  shadow?: SpriteShadow;
  shadowOpacity?: number;
  /** Whether it darkens while its root stands in another's shade. */
  takesShade?: boolean;
}

/** A sprite as the engine gives it back, with every field filled in. */
export type FullSprite = Required<Sprite> & {
  position: Point;
  size: Point;
  root: Point;
  tint: Rgb;
};

/** @internal */
export const sun = record<Sun, FullSun>(
  {
    shadowDirection: number,
    elevation: number,
    color,
    intensity: number,
    softness: number,
    falloff: number,
    maxLength: number,
    defaultHeight: number,
    outlines: choice("exact", "hull"),
    channels,
    gradient: option(texture),
    footMask: option(texture),
    blob: option(texture),
  },
  ["shadowDirection", "elevation"],
);

const SHADOWS = ["none", "turned", "roundFoot", "pinned"] as const;

const shadow: Codec<SpriteShadow> = {
  put(out, value) {
    if (!isObject(value)) {
      choice(...SHADOWS).put(out, value);
      out.push(0, 0);
    } else if ("pinned" in value) out.push(4, asNumber(value.pinned), 0);
    else if ("drop" in value) out.push(5, asNumber(value.drop), 0);
    else {
      out.push("blob" in value ? 6 : reject(value, "{pinned}, {drop} or {blob}"));
      point.put(out, value.blob);
    }
  },
  take(reply) {
    const [kind, blob] = [reply.next(), point.take(reply)];
    return [...SHADOWS, { pinned: blob[0] }, { drop: blob[0] }, { blob }][kind];
  },
};

const spriteFields = record<Sprite, FullSprite>(
  {
    texture,
    frame,
    position: point,
    size: point,
    root: point,
    angle: number,
    flip: tuple<[boolean, boolean]>(2, boolean),
    tint: color,
    layer: integer(-(2 ** 31), 2 ** 31 - 1),
    shadow,
    shadowOpacity: number,
    takesShade: boolean,
  },
  ["texture", "position", "size"],
);

/** @internal The texture also goes ahead of the fields, since the default frame is all of it. */
export const sprite: Codec<Sprite, FullSprite> = {
  ...spriteFields,
  put(out, value) {
    const place = out.push(0) - 1;
    spriteFields.put(out, value);
    out[place] = value.texture.id;
  },
};

export const Sprite = {
  /** The map from the frame's pixels to the scene: for picking, and for placing a traced outline. */
  placement(which: Sprite, yDown = false): Matrix {
    const all = args("sprite", sprite, which).put("yDown", boolean, yDown);
    return read(transform, wasm().sprite_placement(all.done));
  },
};
