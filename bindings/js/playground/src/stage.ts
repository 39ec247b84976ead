// Draws the state on the two canvases.

import { Renderer, type Look } from "lightmesh";
import type { Methods } from "./methods.js";
import { drawHandles, drawMargin, drawWalls } from "./overlay.js";
import { context, element, setText, showError } from "./page.js";
import { Pen } from "./pen.js";
import type { State } from "./state.js";
import { glowOf, type Work } from "./work.js";

function lookOf({ sun, bounce, background, sprites, occluders }: Work["level"]): Look {
  const glows = sprites.some((it) => it.emissive) || (bounce !== null && occluders.some(glowOf));
  // A film curve tames bright lamps, but would dull a sunlit or painted level.
  const isPainted = sun !== null || background?.repeats === false;
  const isNight = glows && (sun?.intensity ?? 0) < 0.2;
  return { toneMap: isPainted && !isNight ? "clip" : "film", bloom: glows ? 0.4 : 0, dither: true };
}

export class Stage {
  readonly element = element("stage", HTMLElement);
  readonly #picture = element("picture", HTMLCanvasElement);
  readonly #overlay = element("overlay", HTMLCanvasElement);
  readonly #state: State;
  readonly #methods: Methods;
  #renderer: Renderer | undefined;

  constructor(state: State, methods: Methods) {
    [this.#state, this.#methods] = [state, methods];
    const resize = () => {
      const { clientWidth, clientHeight } = this.element;
      state.view.size = [Math.max(1, clientWidth), Math.max(1, clientHeight)];
      state.isStale = true;
    };
    resize();
    this.#picture.addEventListener("webglcontextlost", () => {
      this.#renderer = undefined;
      showError("The browser has taken the GPU away. Reload the page: your work is kept.");
    });
    new ResizeObserver(resize).observe(this.element);
  }

  /** Until this succeeds, there are walls and diagrams but no light. */
  async openGpu(): Promise<void> {
    this.#renderer = await Renderer.create(this.#picture);
    setText("backend", `Drawn with ${this.#renderer.backend === "webgpu" ? "WebGPU" : "WebGL2"}.`);
    this.#state.isStale = true;
  }

  draw(hasHandles = true): void {
    const state = this.#state;
    const ratio = Math.min(2, devicePixelRatio);
    const [width, height] = state.view.size.map((side) => Math.ceil(side * ratio));
    for (const canvas of [this.#picture, this.#overlay]) {
      if (canvas.width !== width || canvas.height !== height)
        Object.assign(canvas, { width, height });
    }
    this.#drawLight();
    const canvas = context(this.#overlay);
    canvas.reset();
    canvas.scale(ratio, ratio);
    const pen = new Pen(canvas, state.view.toScreen);
    drawWalls(pen, state);
    if (state.mode === "methods") this.#methods.draw(pen);
    drawMargin(pen, state);
    if (hasHandles) drawHandles(pen, state);
  }

  #drawLight(): void {
    this.#state.look();
    const { world, work, view, mode } = this.#state;
    const [{ scene, lighting, gloom }, { fog }] = [world, work.trail];
    if (mode === "fog") {
      lighting.setFogColors({ remembered: "#4a5270", darkvision: "#8d8578" });
      const [left, bottom, right, top] = work.frame;
      const share = fog.rememberedArea() / ((right - left) * (top - bottom));
      setText("explored", `${(100 * share).toFixed(1)}%`);
    }

    this.#renderer?.render(scene, mode === "methods" ? gloom : lighting, view.camera, {
      fog: mode === "fog" ? fog : null,
      look: lookOf(work.level),
    });
  }

  /** The picture without its handles. A GPU canvas can be read only straight after drawing. */
  snapshot(): Promise<Blob> {
    this.draw(false);
    this.#state.isStale = true;
    const { width, height } = this.#picture;
    const canvas = new OffscreenCanvas(width, height);
    for (const layer of [this.#picture, this.#overlay])
      canvas.getContext("2d")?.drawImage(layer, 0, 0);
    return canvas.convertToBlob({ type: "image/png" });
  }
}
