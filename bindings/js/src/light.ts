import { start, type WasmSource } from "./module.js";

export * from "./light/index.js";
export type { Level } from "./light/level.js";
export { Lighting } from "./light/lighting.js";
export { WalkableScene as Scene } from "./light/moves.js";

/** Loads the engine. Await it before anything else; calling it again is harmless. */
export function init(source: WasmSource = new URL("./light.wasm", import.meta.url)): Promise<void> {
  return start(source);
}
