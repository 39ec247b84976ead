import type { RawPathfinder } from "#raw";
import { rawOf, Resource, wasm } from "../module.js";
import { flat, point, type PointLike, type Points } from "../points.js";
import { Scene } from "../scene.js";
import { args, limit, list, Reply, settings } from "../wire.js";
import { Lighting } from "../light/lighting.js";
import { viewer, walker, type Viewer, type Walker } from "../light/records.g.js";

/** A way from one point to another. */
export interface Path {
  /** The start, the points to head for in turn, and the goal: x, y, x, y and so on. */
  points: Float64Array<ArrayBuffer>;
  /** The length of the shortest way, with true arcs. */
  length: number;
}

/** Places just outside the corners that jut, and the straight moves between them. */
export interface CornerGraph {
  /** x, y, x, y and so on. */
  points: Float64Array<ArrayBuffer>;
  /** Each move's from and to, as numbers of points. They come both ways, but for one-way walls. */
  edges: Uint32Array<ArrayBuffer>;
}

export interface HideOptions {
  /** Makes darkness hide too. Without it, all that is in view is perceived. */
  lighting?: Lighting | null;
  /** How long the path may be. */
  limit?: number;
}

function takePath(address: number): Path | null {
  const reply = new Reply(address);
  return reply.next() ? { points: reply.numbers(), length: reply.next() } : null;
}

const ends = (from: PointLike, to: PointLike) =>
  args("from", point, from).put("to", point, to).done;

/** Finds shortest paths for one kind of walker. It keeps what it learns, and follows the scene's edits. */
export class Pathfinder extends Resource<RawPathfinder> {
  constructor(who: Walker = {}) {
    super(new (wasm().RawPathfinder)(args("walker", walker, who).done));
  }

  /** The shortest path, or `null` if there is no way or the walker does not fit at an end. */
  path(scene: Scene, from: PointLike, to: PointLike): Path | null {
    return takePath(this.raw.path(rawOf(scene, Scene), ends(from, to)));
  }

  /** The length of the shortest path, or `Infinity`. */
  distance(scene: Scene, from: PointLike, to: PointLike): number {
    return this.raw.distance(rawOf(scene, Scene), ends(from, to));
  }

  /** The `distance` to each target, in one search. Those beyond `within` are `Infinity`. */
  distances(scene: Scene, from: PointLike, targets: Points, within = Infinity): Float64Array {
    const all = args("from", point, from).put("limit", limit, within).done;
    return this.raw.distances(rawOf(scene, Scene), all, flat("targets", targets));
  }

  /** The shortest path to a place where none of the viewers perceives the walker, or `null`. */
  hide(
    scene: Scene,
    from: PointLike,
    viewers: readonly Viewer[],
    options: HideOptions = {},
  ): Path | null {
    const { lighting, limit: most = null } = settings("options", options, ["lighting", "limit"]);
    const all = args("from", point, from).put("viewers", list(viewer), viewers);
    const [raw, given] = [rawOf(scene, Scene), all.put("limit", limit, most).done];
    return takePath(
      lighting
        ? this.raw.hide_lit(raw, rawOf(lighting, Lighting), given)
        : this.raw.hide(raw, given),
    );
  }

  /** Works out every corner's links now, so that no path has to. Answers stay the same. */
  prepare(scene: Scene): void {
    this.raw.prepare(rawOf(scene, Scene));
  }

  /** The visibility graph of the corners, for searches of your own. */
  cornerGraph(scene: Scene): CornerGraph {
    const reply = new Reply(this.raw.corner_graph(rawOf(scene, Scene)));
    return { points: reply.numbers(), edges: new Uint32Array(reply.numbers()) };
  }
}
