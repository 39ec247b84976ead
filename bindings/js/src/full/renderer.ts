import type { RawRenderer } from "#raw";
import { rawOf, Resource, wasm } from "../module.js";
import { point, rect, transform, type Matrix, type PointLike, type Rect } from "../points.js";
import { Scene } from "../scene.js";
import type { Pixels } from "../shape.js";
import { args, boolean, checkKeys, choice, isList, isObject, number, oneWay } from "../wire.js";
import { read, reject, settings, tuple, u32 } from "../wire.js";
import { Fog } from "./fog.js";
import { Lighting } from "./lighting.js";
import { look, type Look } from "./records.g.js";
import { Viewport } from "./viewport.js";

/** The part of the scene that fills a picture. `angle` is the direction that points right in it. */
export type Camera = Readonly<Rect> | { center: PointLike; size: PointLike; angle?: number };

export type Backend = "webgpu" | "webgl2";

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

/** The arguments of either renderer. */
function shot(scene: Scene, lighting: Lighting, view: Camera, size: Size, given: RenderOptions) {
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

/** A canvas keeps its first kind of context, so WebGPU is asked for only once it is known to work. */
async function bestBackend(): Promise<Backend> {
  const { gpu } = navigator as { gpu?: { requestAdapter(): Promise<unknown> } };
  return (await gpu?.requestAdapter()) ? "webgpu" : "webgl2";
}

/** Draws lit scenes on a canvas, on the GPU. */
export class Renderer extends Resource<RawRenderer> {
  readonly canvas: HTMLCanvasElement | OffscreenCanvas;
  readonly backend: Backend;

  private constructor(raw: RawRenderer, canvas: Renderer["canvas"], backend: Backend) {
    super(raw);
    this.canvas = canvas;
    this.backend = backend;
  }

  /** Takes over a canvas that has no context yet. By default WebGPU is used where there is any. */
  static async create(
    canvas: HTMLCanvasElement | OffscreenCanvas,
    options: { backend?: Backend } = {},
  ): Promise<Renderer> {
    if (!isObject(canvas) || !("getContext" in canvas)) reject(canvas, "a canvas");
    const backend = settings("options", options, ["backend"]).backend ?? (await bestBackend());
    args("backend", choice("webgpu", "webgl2"), backend);
    return new Renderer(
      await wasm().RawRenderer.create(canvas, backend === "webgpu"),
      canvas,
      backend,
    );
  }

  /** Fills the canvas, at its present size, with what the camera shows. */
  render(scene: Scene, lighting: Lighting, view: Camera, options: RenderOptions = {}): void {
    const { width, height } = this.canvas;
    this.raw.render(...shot(scene, lighting, view, [width, height], options));
  }
}
