import type { RawViewport } from "#raw";
import { rawOf, Resource, wasm } from "../module.js";
import { Scene } from "../scene.js";
import { args, list, option } from "../wire.js";
import { Fog } from "./fog.js";
import { Lighting } from "./lighting.js";
import { fogColors, viewer, type FogColors, type Viewer } from "./records.g.js";

const team = option(list(viewer));

/**
 * The viewers of one camera or one player. Any number of viewports share the lights and the shadows
 * of a `Lighting`, which also has one of its own.
 */
export class Viewport extends Resource<RawViewport> {
  constructor() {
    super(new (wasm().RawViewport)());
  }

  /** Makes pictures show only what these viewers see or, with `null`, everything again. */
  setViewers(viewers: readonly Viewer[] | null): void {
    this.raw.set_viewers(args("viewers", team, viewers).done);
  }

  /** Sets how the ground that no viewer sees is drawn. */
  setFogColors(colors: FogColors): void {
    this.raw.set_fog_colors(args("colors", fogColors, colors).done);
  }

  /** Puts the viewers' regions in view in a fog, which remembers the ground that they perceive. */
  explore(lighting: Lighting, scene: Scene, fog: Fog): void {
    this.raw.explore(rawOf(lighting, Lighting), rawOf(scene, Scene), rawOf(fog, Fog));
  }
}
