import { start, type WasmSource } from "./module.js";

export * from "./common.js";

/** Loads the engine. Await it before anything else; calling it again is harmless. */
export function init(
  source: WasmSource = new URL("./geometry.wasm", import.meta.url),
): Promise<void> {
  return start(source);
}
