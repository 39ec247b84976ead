// Cameras, and the pictures and light maps that the CPU draws.

import { heap, rawOf, wasm } from "../module.js";
import { point, rect, transform, type Matrix, type PointLike, type Rect } from "../points.js";
import { Scene } from "../scene.js";
import type { Pixels } from "../shape.js";
import { args, boolean, checkKeys, isList, isObject, list, number, oneWay } from "../wire.js";
import { read, record, reject, Reply, settings, tuple, u32 } from "../wire.js";
import { Fog } from "./fog.js";
import { Lighting } from "./lighting.js";
import { look, type Look } from "./records.g.js";
import { Viewport } from "./viewport.js";

/** The part of the scene that fills a picture. `angle` is the direction that points right in it. */
export type Camera = Readonly<Rect> | { center: PointLike; size: PointLike; angle?: number };

export interface RenderOptions {
  /** Hides all that the viewers do not see, but for what this fog remembers. */
  fog?: Fog | null;
  look?: Look;
  /** Whose viewers the picture is for. The default is the lighting's own. */
  viewport?: Viewport | null;
}

const camera = oneWay<Camera>((out, value) => {
  if (isList(value)) {
    const [left, bottom, right, top] = args("camera", rect, value).done;
    out.push((left + right) / 2, (bottom + top) / 2, right - left, top - bottom, 0);
    return;
  }
  if (!isObject(value)) reject(value, "a rectangle, or {center, size, angle}");
  checkKeys(value, ["center", "size", "angle"]);
  point.put(out, value.center);
  point.put(out, value.size);
  number.put(out, value.angle ?? 0);
});

type Size = readonly [width: number, height: number];
const pictureSize = tuple<Size>(2, u32);

/** WebAssembly takes no optional reference, so this stands in where there is no fog. */
let noFog: Fog | undefined;

/** @internal The arguments of every renderer. */
export function shot(
  scene: Scene,
  lighting: Lighting,
  view: Camera,
  size: Size,
  given: RenderOptions,
) {
  const options = settings("options", given, ["fog", "look", "viewport"]);
  const all = args("camera", camera, view).put("look", look, options.look ?? {});
  all.put("size", pictureSize, size).put("fog", boolean, Boolean(options.fog));
  const world = [rawOf(lighting, Lighting), rawOf(scene, Scene)] as const;
  const fog = rawOf(options.fog ?? (noFog ??= new Fog(1)), Fog);
  return [rawOf(options.viewport ?? lighting.viewport, Viewport), ...world, fog, all.done] as const;
}

/** Draws what the camera shows with no GPU and no canvas, as opaque pixels for an `ImageData`. */
export function render(
  scene: Scene,
  lighting: Lighting,
  view: Camera,
  size: Size,
  options: RenderOptions = {},
): Pixels & { data: Uint8ClampedArray<ArrayBuffer> } {
  const [viewport, ...rest] = shot(scene, lighting, view, size, options);
  const data = new Uint8ClampedArray(viewport.render(...rest).buffer as ArrayBuffer);
  return { width: size[0], height: size[1], data };
}

/** The light on an upright sprite. */
export interface SpriteLight {
  /** Its place among the lighting's sprites. */
  index: number;
  /** What to multiply its colours by, as 0xrrggbb. */
  tint: number;
  /** How much of it the viewers see, from 0 to 1. */
  seen: number;
}

/** Opaque sRGB texels, row by row from the top. */
export interface LightMap extends Pixels {
  readonly data: Uint8ClampedArray<ArrayBuffer>;
  /** The upright sprites that the camera shows, from back to front. Draw them over the map. */
  readonly sprites: SpriteLight[];
}

const spriteLights = list(record<SpriteLight>({ index: u32, tint: u32, seen: number }));

/**
 * Draws the light and the veil alone, to stretch over what the camera shows and multiply your own
 * picture by. Bilinear smoothing carries nothing across a wall. It fills `into`, if that is given.
 */
export function lightMap(
  scene: Scene,
  lighting: Lighting,
  view: Camera,
  size: Size,
  options: RenderOptions = {},
  into?: Uint8ClampedArray<ArrayBuffer>,
): LightMap {
  const [viewport, ...rest] = shot(scene, lighting, view, size, options);
  const [reply, length] = [new Reply(viewport.light_map(...rest)), 4 * size[0] * size[1]];
  const data = into ?? new Uint8ClampedArray(length);
  if (!(data instanceof Uint8ClampedArray) || data.length !== length) {
    reject(into, `a Uint8ClampedArray of ${String(length)} bytes`);
  }
  data.set(new Uint8ClampedArray(heap().buffer, reply.next(), length));
  return { width: size[0], height: size[1], data, sprites: spriteLights.take(reply) };
}

function mapping(view: Camera, size: PointLike, yDown: boolean, isInverse: boolean): Matrix {
  const all = args("camera", camera, view).put("pixels", point, size).put("yDown", boolean, yDown);
  return read(transform, wasm().camera_map(all.done, isInverse));
}

export const Camera = {
  /** The map to the pixels of a picture of this width and height, for `setTransform`. */
  toPixels: (view: Camera, size: PointLike, yDown = false): Matrix =>
    mapping(view, size, yDown, false),
  /** The map from those pixels to the scene, for pointers. */
  toScene: (view: Camera, size: PointLike, yDown = false): Matrix =>
    mapping(view, size, yDown, true),
};
