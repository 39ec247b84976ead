import { Lighting as Lights } from "../light/lighting.js";
import type { Sun } from "../light/records.g.js";
import { rawOf, wasm } from "../module.js";
import { flat, type Points } from "../points.js";
import { Scene } from "../scene.js";
import { shape, type Shape } from "../shape.js";
import { args, list, read } from "../wire.js";
import { timedSuns } from "./sunshine.js";

/** Lights, the sun, sprites and viewers. Shadows are cast when first needed, and kept until stale. */
export class Lighting extends Lights {
  /** @internal The bundler renames it, and errors quote this. */
  static override readonly name = "Lighting";

  /** The ground that the occluders shade from the sun, as polygons that do not overlap. */
  shadowShapes(scene: Scene): Shape[] {
    return read(list(shape), this.raw.shadow_shapes(rawOf(scene, Scene)));
  }
}

/** How long each point lies in shade, given suns and how long each shines. */
export function shadeHours(
  scene: Scene,
  points: Points,
  suns: readonly (readonly [sun: Sun, hours: number])[],
): Float64Array {
  const all = args("suns", timedSuns, suns).done;
  return wasm().shade_hours(rawOf(scene, Scene), all, flat("points", points));
}
