import type { RawRenderer } from "#raw";
import type { Lighting } from "../light/lighting.js";
import { shot, type Camera, type RenderOptions } from "../light/pictures.js";
import { Resource, wasm } from "../module.js";
import type { Scene } from "../scene.js";
import { args, choice, isObject, reject, settings } from "../wire.js";

export type Backend = "webgpu" | "webgl2";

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
