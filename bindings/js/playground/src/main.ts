import { init } from "lightmesh";
import { EXAMPLES } from "./examples.js";
import { listenForFiles, workAt } from "./files.js";
import { Keyboard } from "./keyboard.js";
import { Methods } from "./methods.js";
import { showError } from "./page.js";
import { bindPanel } from "./panel.js";
import { listenToPointers } from "./pointer.js";
import { Stage } from "./stage.js";
import { State } from "./state.js";
import { asKept, lastKey } from "./storage.js";

addEventListener("error", (event) => {
  showError(event.error ?? event.message);
});
addEventListener("unhandledrejection", (event) => {
  showError(event.reason);
});

async function firstState(): Promise<State> {
  try {
    const work = await workAt(lastKey());
    if (work) return new State(work);
  } catch (error) {
    showError(`Your earlier work could not be restored: ${String(error)}`);
  }
  return new State(asKept(await EXAMPLES.campfire(), "campfire"));
}

await init();
const state = await firstState();
const methods = new Methods(state);
const stage = new Stage(state, methods);
const keyboard = new Keyboard(state, stage.element);
listenToPointers(state, stage.element);
listenForFiles(state, stage);
bindPanel(state, methods);
await stage.openGpu().catch((error: unknown) => {
  showError(`Light needs WebGL2 or WebGPU, so only the methods can be shown: ${String(error)}`);
});

let then = performance.now();
requestAnimationFrame(function frame(now) {
  requestAnimationFrame(frame);
  const seconds = Math.max(0, Math.min(0.1, (now - then) / 1000));
  then = now;
  keyboard.walk(seconds);
  state.travel(seconds);
  if (state.isPlaying && !state.isDragging) {
    state.time += seconds;
    const { motions, level } = state.work;
    const isLively = motions.some(Boolean) || level.lights.some((lamp) => lamp.flicker > 0);
    state.isStale ||= state.mode === "methods" || isLively;
  }
  if (state.mode === "methods") methods.measure();
  if (!state.isStale) return;
  state.isStale = false;
  stage.draw();
  document.body.dataset.ready = "";
});
