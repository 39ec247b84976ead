import type { RawGraph } from "#raw";
import { eyeSettings, type EyeSettings } from "../eye.js";
import { rawOf, Resource, wasm } from "../module.js";
import { flat, point, rect, type PointLike, type Points, type Rect } from "../points.js";
import { Scene } from "../scene.js";
import { shape, type Shape } from "../shape.js";
import { args, integer, list, number, option, Reply, settings, u32 } from "../wire.js";

/** Which cells make a graph, and who looks from them. */
export interface GraphOptions {
  /** Keeps only the cells that can be walked to from these points. */
  inside?: Points;
  /** Keeps only the cells in this polygon. */
  within?: Shape;
  eye?: EyeSettings;
}

const MEASURES = [
  ...["connectivity", "meanDepth", "integration", "entropy"],
  ...["clustering", "control", "controllability"],
] as const;

/** Each node's measures, by depthmapX's definitions. One that has no value is NaN. */
export type GraphMeasures = Record<(typeof MEASURES)[number], Float64Array>;

/** Which cells of a floor see which. Its nodes are numbered row by row from the least y. */
export class Graph extends Resource<RawGraph> {
  /** Where the nodes stand, flat. */
  readonly centers: Float64Array;
  readonly #scene: Scene;

  /** The cells' centres are the whole multiples of `spacing` in `area` on which an eye can stand. */
  constructor(scene: Scene, area: Readonly<Rect>, spacing: number, options: GraphOptions = {}) {
    const { inside = [], within, eye } = settings("options", options, ["inside", "within", "eye"]);
    const all = args("area", rect, area).put("spacing", number, spacing);
    all.put("within", option(shape), within).put("eye", eyeSettings, eye ?? {});
    super(new (wasm().RawGraph)(rawOf(scene, Scene), all.done, flat("inside", inside)));
    this.centers = new Reply(this.raw.centers()).numbers();
    this.#scene = scene;
  }

  /** The number of nodes. */
  get size(): number {
    return this.centers.length / 2;
  }

  /** The nearest node that no wall parts from the point. */
  nearest(to: PointLike): number {
    return this.raw.nearest(this.#scene.raw, args("point", point, to).done);
  }

  /** The nodes that this one sees, in rising order. */
  neighbours(node: number): Uint32Array {
    args("node", integer(0, this.size - 1), node);
    return this.raw.neighbours(node);
  }

  /** With a radius, mean depth, integration and entropy count only the nodes within so many steps. */
  measures(radius?: number): GraphMeasures {
    args("radius", option(u32), radius);
    const [all, size] = [this.raw.measures(radius), this.size];
    const columns = MEASURES.map((name, at) => [name, all.subarray(at * size, (at + 1) * size)]);
    return Object.fromEntries(columns) as GraphMeasures;
  }

  /** For each node, how many sight lines between others pass through its cell, counted both ways. */
  throughVision(): Float64Array {
    return this.raw.through_vision();
  }

  /** For each node, the fewest steps to it from any of these nodes, or NaN if there is no way. */
  stepDepth(sources: ArrayLike<number>): Float64Array {
    return this.raw.step_depth(args("sources", list(u32), sources).done);
  }
}
