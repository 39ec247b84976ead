import { start, type WasmSource } from "./module.js";

export * from "./common.js";
export { Color, type Rgb } from "./full/color.js";
export { Fog, type FogRaster, type FogState } from "./full/fog.js";
export { Level, readLevel, writeLevel } from "./full/level.js";
export type { FullLevel, Loaded, ReadOptions } from "./full/level.js";
export type { Background, Falloff, FullLight, Light, LightId, Viewer } from "./full/light.js";
export { Lighting, shadeHours, type FogColors } from "./full/lighting.js";
export { intersection, union } from "./full/party.js";
export { Camera, Renderer, type Backend, type Look, type RenderOptions } from "./full/renderer.js";
export { RayScan, TileScan } from "./full/scan.js";
export type { Caster, Ray, RayHit, ScanSettings } from "./full/scan.js";
export { Sprite, type FullSprite, type FullSun, type SpriteShadow, type Sun } from "./full/sun.js";
export { Texture, type Bytes } from "./full/texture.js";

/** Loads the engine. Await it before anything else; calling it again is harmless. */
export function init(source: WasmSource = new URL("./full.wasm", import.meta.url)): Promise<void> {
  return start(source);
}
