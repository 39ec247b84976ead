export { Channels } from "./channels.js";
export { Color, type Rgb } from "./color.js";
export type { Eye, EyeSettings } from "./eye.js";
export type { WasmSource } from "./module.js";
export { Occluder, type Body, type FullOccluder, type OccluderId } from "./occluder.js";
export type {
  Matrix,
  Point,
  PointLike,
  Points,
  Pose,
  Rect,
  Segments,
  Transform,
} from "./points.js";
export type * from "./records.g.js";
export { Region, type Edge, type Fan, type Measures, type Status } from "./region.js";
export { Scene, type Hit, type Outlines, type SceneSource } from "./scene.js";
export { Shape, type Pixels, type Tracer } from "./shape.js";
export { Sweep, sweep } from "./sweep.js";
export { TileMap, type Tile, type TileMapSettings } from "./tiles.js";
