import type { RawSweep } from "#raw";
import { eye, type Eye } from "./eye.js";
import { Resource, wasm } from "./module.js";
import { flat, type Segments } from "./points.js";
import { Region } from "./region.js";
import { sourceArgs, type SceneSource } from "./scene.js";
import { args } from "./wire.js";

/** What an eye with a range sees among segments, with no scene to build. They may cross. */
export function sweep(from: Eye, segments: Segments): Region {
  const [all, numbers] = [args("eye", eye, from).done, flat("segments", segments, 4)];
  return new Region(() => wasm().sweep(all, numbers));
}

/** Occluders within bounds, ready for the endpoint sweep: quicker to build than a scene, slower to ask. */
export class Sweep extends Resource<RawSweep> {
  constructor(source: SceneSource) {
    super(new (wasm().RawSweep)(sourceArgs(source)));
  }

  view(from: Eye): Region {
    const all = args("eye", eye, from).done;
    return new Region(() => this.raw.view(all));
  }
}
