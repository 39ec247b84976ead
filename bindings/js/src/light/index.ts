// What the light build and the full build share.

export * from "../common.js";
export { Fog, type FogRaster, type FogState } from "./fog.js";
export type { Falloff, Spot, SpriteShadow } from "./kinds.js";
export type { FullLevel, MapGrid } from "./level.js";
export type { Illumination, LightId, Target } from "./lighting.js";
export type { Move } from "./moves.js";
export { Camera, lightMap, render } from "./pictures.js";
export type { LightMap, RenderOptions, SpriteLight } from "./pictures.js";
export type * from "./records.g.js";
export { Sprite } from "./sprite.js";
export { Texture, type Bytes } from "./texture.js";
export { Viewport } from "./viewport.js";
