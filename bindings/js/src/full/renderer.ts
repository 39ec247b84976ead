import type { RawRenderer } from "#raw";
import { rawOf, Resource, wasm } from "../module.js";
import { point, rect, transform, type Matrix, type PointLike, type Rect } from "../points.js";
import { Scene } from "../scene.js";
import { args, boolean, choice, isList, isObject, number, oneWay, read, record } from "../wire.js";
import { reject, u32 } from "../wire.js";
import { Fog } from "./fog.js";
import { Lighting } from "./lighting.js";

/** The part of the scene that fills a picture. `angle` is the direction that points right in it. */
export type Camera = Readonly<Rect> | { center: PointLike; size: PointLike; angle?: number };

/** How linear light becomes pixels. */
export interface Look {
  exposure?: number;
  /** What becomes of light that is brighter than white. The default is `"clip"`. */
  toneMap?: "clip" | "reinhard" | "film";
  /** Hides bands in dark gradients. */
  dither?: boolean;
  /** The side of the blocks in which the picture is drawn. Above 1 it is pixel art. */
  pixelSize?: number;
  /** Whether pictures show their nearest pixel and not a blend of four. */
  crisp?: boolean;
}

export type Backend = "webgpu" | "webgl2";

export interface RenderOptions {
  /** Hides all that the viewers do not see, but for what this fog remembers. */
  fog?: Fog | null;
  look?: Look;
}

const camera = oneWay<Camera>((out, value) => {
  if (isList(value)) {
    const [left, bottom, right, top] = args("camera", rect, value).done;
    out.push((left + right) / 2, (bottom + top) / 2, right - left, top - bottom, 0);
    return;
  }
  if (!isObject(value)) reject(value, "a rectangle, or {center, size, angle}");
  point.put(out, value.center);
  point.put(out, value.size);
  number.put(out, value.angle ?? 0);
});

const look = record<Look>({
  exposure: number,
  toneMap: choice("clip", "reinhard", "film"),
  dither: boolean,
  pixelSize: u32,
  crisp: boolean,
});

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
    const backend = options.backend ?? (await bestBackend());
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
    const all = args("camera", camera, view).put("look", look, options.look ?? {});
    all.put("width", u32, width).put("height", u32, height);
    const world = [rawOf(scene, Scene), rawOf(lighting, Lighting)] as const;
    if (options.fog) this.raw.render_with_fog(...world, rawOf(options.fog, Fog), all.done);
    else this.raw.render(...world, all.done);
  }
}
