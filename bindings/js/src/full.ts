import { start, type WasmSource } from "./module.js";

export * from "./common.js";
export { Fog, type FogRaster, type FogState } from "./full/fog.js";
export { Graph, type GraphMeasures, type GraphOptions } from "./full/graph.js";
export type { Falloff, Spot, SpriteShadow } from "./full/kinds.js";
export { Level, readLevel, writeLevel } from "./full/level.js";
export type { FullLevel, Loaded, ReadOptions } from "./full/level.js";
export { Lighting, shadeHours, type LightId, type Target } from "./full/lighting.js";
export type { Move } from "./full/moves.js";
export { Pathfinder, type CornerGraph, type HideOptions, type Path } from "./full/paths.js";
export type * from "./full/records.g.js";
export { Camera, render, Renderer, type Backend, type RenderOptions } from "./full/renderer.js";
export { RayScan, TileScan } from "./full/scan.js";
export type { Caster, Ray, RayHit, ScanSettings } from "./full/scan.js";
export { Sprite } from "./full/sprite.js";
export { facades, shadowsByOccluder, Sky, sunHours } from "./full/sunshine.js";
export type { Sensor, ShadowOf, Sunshine } from "./full/sunshine.js";
export { Scene, type Gap, type Survey } from "./full/survey.js";
export { Texture, type Bytes } from "./full/texture.js";
export { intersection, shapesOf, union } from "./full/union.js";
export { Viewport } from "./full/viewport.js";

/** Loads the engine. Await it before anything else; calling it again is harmless. */
export function init(source: WasmSource = new URL("./full.wasm", import.meta.url)): Promise<void> {
  return start(source);
}
