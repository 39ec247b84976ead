// The JavaScript half of `bench/web/src/light_map.rs`.

import { gzippedSize } from "./size.js";
import { init, Lighting, lightMap, Occluder, Scene, Shape } from "lightmesh/light";
import { serve } from "./serve.js";

/** @typedef {import("lightmesh/light").Point} Point */
/**
 * @typedef {{
 *   screen: import("lightmesh/light").Rect, size: [number, number], crates: Point[][], lamps: Point[],
 *   range: number, sourceRadius: number, intensity: number
 * }} Stage
 */

/** @param {Stage} stage */
function tasksFor({ screen, size, crates, lamps, ...settings }) {
  const occluders = crates.map((ring) => Occluder.solid(Shape.polygon(ring)));
  const scene = new Scene({ bounds: screen, occluders });
  const lighting = new Lighting({ lights: lamps.map((position) => ({ position, ...settings })) });
  const [ids, pixels] = [lighting.ids(), new Uint8ClampedArray(4 * size[0] * size[1])];
  let shift = 0;
  return {
    frame() {
      shift = 0.01 - shift;
      for (const [at, [x, y]] of lamps.entries())
        lighting.edit(ids[at], { position: [x + shift, y] });
      return lightMap(scene, lighting, screen, size, {}, pixels).width;
    },
    size: () => gzippedSize("light"),
    sum: () => pixels.reduce((sum, it) => sum + it, 0),
  };
}

await init();
await serve(tasksFor);
