import { Lighting as Lights } from "../light/lighting.js";
import { takeLevel, type FullLevel } from "../light/level.js";
import { viewer, type Sun, type Viewer } from "../light/records.g.js";
import { rawOf, wasm } from "../module.js";
import { flat, type Points } from "../points.js";
import { Scene } from "../scene.js";
import { shape, type Shape } from "../shape.js";
import { args, list, read, Reply } from "../wire.js";
import { timedSuns } from "./sunshine.js";

/** Lights, the sun, sprites and viewers. Shadows are cast when first needed, and kept until stale. */
export class Lighting extends Lights {
  /** @internal The bundler renames it, and errors quote this. */
  static override readonly name = "Lighting";

  /** The ground that is in a viewer's view, and lit or within its darkvision, as polygons with holes. */
  perceived(scene: Scene, who: Viewer): Shape[] {
    const all = args("viewer", viewer, who).done;
    return read(list(shape), this.raw.perceived(rawOf(scene, Scene), all));
  }

  /** The walls and the lights from which a client draws what these viewers see, and no more. */
  disclose(scene: Scene, viewers: readonly Viewer[]): FullLevel {
    const all = args("viewers", list(viewer), viewers).done;
    return takeLevel(new Reply(this.raw.disclose(rawOf(scene, Scene), all)));
  }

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
