import { start, type WasmSource } from "./module.js";

export * from "./light/index.js";
export { Graph, type GraphMeasures, type GraphOptions } from "./full/graph.js";
export { Level, readLevel, writeLevel, type Loaded, type ReadOptions } from "./full/level.js";
export { Lighting, shadeHours } from "./full/lighting.js";
export { Pathfinder, type CornerGraph, type HideOptions, type Path } from "./full/paths.js";
export { Renderer, type Backend } from "./full/renderer.js";
export { RayScan, TileScan } from "./full/scan.js";
export type { Caster, Ray, RayHit, ScanSettings } from "./full/scan.js";
export { facades, shadowsByOccluder, Sky, sunHours } from "./full/sunshine.js";
export type { Sensor, ShadowOf, Sunshine } from "./full/sunshine.js";
export { Scene, type Gap, type Survey } from "./full/survey.js";
export { intersection, shapesOf, union, within } from "./full/union.js";

/** Loads the engine. Await it before anything else; calling it again is harmless. */
export function init(source: WasmSource = new URL("./full.wasm", import.meta.url)): Promise<void> {
  return start(source);
}
