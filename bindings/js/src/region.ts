import { wasm } from "./module.js";
import type { OccluderId } from "./occluder.js";
import { flat, point, rect } from "./points.js";
import type { Point, PointLike, Points, Rect } from "./points.js";
import { shape, type Shape } from "./shape.js";
import { Packed, vacateFirstSlot } from "./slots.js";
import { args, asNumber, boolean, choice, id, integer, list, number } from "./wire.js";
import { option, read, record, reject, Reply, type Codec } from "./wire.js";

/** Whether an eye could look at all, and if not, why its region is empty. */
export type Status = "ok" | "insideSolid" | "outsideBounds";

/** One edge of a region, which lies on its left. */
export type Edge = { from: Point; to: Point } & (
  | { kind: "wall"; occluder: OccluderId }
  | { kind: "arc"; /** Its angle round the eye, in radians. */ sweep: number }
  | { kind: "shadow" | "bounds" | "coneSide" }
);

/** A region as triangles round the eye, in the buffers that engines take. */
export interface Fan {
  /** The vertices, flat. The first is the eye. */
  positions: Float32Array<ArrayBuffer>;
  /** The eye is at (0.5, 0.5), u grows the way that it faces, and the range is 0.5 away. */
  uvs: Float32Array<ArrayBuffer>;
  indices: Uint32Array<ArrayBuffer>;
}

/** How large, how open and how lopsided a region is. */
export interface Measures {
  area: number;
  perimeter: number;
  /** The length of the shadow edges. */
  occlusivity: number;
  /** 4π × area / perimeter². */
  compactness: number;
  /** The distance from the eye to the centroid. */
  drift: number;
  /** The distance to the nearest wall in view. */
  nearest: number;
  /** The distance to the farthest point in view. */
  farthest: number;
}

const measures = record<Measures>({
  area: number,
  perimeter: number,
  occlusivity: number,
  compactness: number,
  drift: number,
  nearest: number,
  farthest: number,
});

const facts = record({
  status: choice<Status>("ok", "insideSolid", "outsideBounds"),
  eye: point,
  range: option(number),
  isApproximate: boolean,
  isEmpty: boolean,
}) as Codec<never, Pick<Region, "status" | "eye" | "range" | "isApproximate" | "isEmpty">>;

const edgeKind = choice("wall", "arc", "shadow", "bounds", "coneSide");

function takeEdge(reply: Reply): Edge {
  const [from, to, kind] = [point.take(reply), point.take(reply), edgeKind.take(reply)];
  if (kind === "wall") return { from, to, kind, occluder: reply.next() };
  return kind === "arc" ? { from, to, kind, sweep: reply.next() } : { from, to, kind };
}

/** @internal */
export function takeOutline(
  address: number,
  into?: Float64Array<ArrayBuffer>,
): Float64Array<ArrayBuffer> {
  if (into !== undefined && !(into instanceof Float64Array)) reject(into, "a Float64Array");
  return new Reply(address).numbers(into);
}

/**
 * All that one eye sees: a closed, star-shaped area round it. It never changes, outlives its scene,
 * and needs no freeing.
 */
export class Region {
  #packed: Packed;

  /** @internal `make` fills slot 0, even when it fails. */
  constructor(make: () => number) {
    try {
      this.#packed = new Packed(make(), 0);
    } catch (error) {
      vacateFirstSlot();
      throw error;
    }
  }

  /** @internal A slot that holds the region. */
  static slot(region: Region): number {
    return Region.#packedOf(region).load();
  }

  /** @internal Puts the regions in the first slots, and counts them. */
  static load(regions: Iterable<Region>): number {
    let count = 0;
    for (const region of [...regions]) Region.#packedOf(region).loadInto(count++);
    return count;
  }

  static #packedOf(region: Region): Packed {
    return region instanceof Region ? region.#packed : reject(region, "a Region");
  }

  /** @internal Takes the words of the same region with a newer stamp. */
  renew(address: number, slot: number): void {
    this.#packed = new Packed(address, slot);
  }

  get #slot() {
    return this.#packed.load();
  }

  get #facts() {
    return read(facts, wasm().region_facts(this.#slot));
  }

  get status(): Status {
    return this.#facts.status;
  }

  /** Where the eye stands, on the scene's grid. */
  get eye(): Point {
    return this.#facts.eye;
  }

  get range(): number | null {
    return this.#facts.range;
  }

  /** Whether it was joined up from a finite number of rays, and so may cut corners. */
  get isApproximate(): boolean {
    return this.#facts.isApproximate;
  }

  get isEmpty(): boolean {
    return this.#facts.isEmpty;
  }

  area(): number {
    return wasm().region_area(this.#slot);
  }

  measures(): Measures {
    return read(measures, wasm().region_measures(this.#slot));
  }

  /** The box round the region, or `null` if it is empty. */
  bounds(): Rect | null {
    return read(option(rect), wasm().region_bounds(this.#slot));
  }

  /** Whether the point is seen, the region's edge included. */
  contains(target: PointLike): boolean {
    const { 0: x, 1: y } = args("point", point, target).done;
    return wasm().region_contains(this.#slot, x, y);
  }

  /** 1 for each point that is seen, and 0 for the others. */
  containsEach(points: Points): Uint8Array {
    const numbers = flat("points", points);
    return wasm().region_contains_each(this.#slot, numbers);
  }

  /**
   * The corners, flat and counter-clockwise, with arcs flattened. The first is not repeated. If
   * `into` has room, they are written there and the result is a view of it, which is faster.
   */
  outline(into?: Float64Array<ArrayBuffer>): Float64Array<ArrayBuffer> {
    return takeOutline(wasm().region_outline(this.#slot), into);
  }

  /** The edges, each with what it runs along. Arcs stay whole. */
  edges(): Edge[] {
    const reply = new Reply(wasm().region_edges(this.#slot));
    return Array.from({ length: reply.next() }, () => takeEdge(reply));
  }

  /** The region as triangles. `origin` is subtracted from the positions, for far places. */
  fan(origin: PointLike = [0, 0]): Fan {
    const all = args("origin", point, origin).done;
    const reply = new Reply(wasm().region_fan(this.#slot, all));
    return {
      positions: new Float32Array(reply.numbers()),
      uvs: new Float32Array(reply.numbers()),
      indices: new Uint32Array(reply.numbers()),
    };
  }

  /** How far the eye sees in the direction `angle`. */
  distanceToward(angle: number): number {
    return wasm().region_distance_toward(this.#slot, asNumber(angle));
  }

  /** The distances along `count` evenly spread bearings, up to 2²⁴: a lidar scan. */
  rangeScan(count: number): Float64Array {
    args("count", integer(0, 2 ** 24), count);
    return wasm().region_range_scan(this.#slot, count);
  }

  /** What each beam of a range scan hits: `null` if the range or the bounds end it. */
  rangeScanHits(count: number): (OccluderId | null)[] {
    args("count", integer(0, 2 ** 24), count);
    return read(list(option(id)), wasm().region_range_scan_hits(this.#slot, count));
  }

  /** The direction from the eye to the centroid, from 0 to a full turn, if there is one. */
  driftAngle(): number | null {
    return wasm().region_drift_angle(this.#slot) ?? null;
  }

  /** The occluders whose faces end the view. */
  occluders(): OccluderId[] {
    return read(list(id), wasm().region_occluders(this.#slot));
  }

  /** The share of a shape's area, or of a path's length, that is in view. */
  visibleFraction(target: Shape): number {
    const all = args("shape", shape, target).done;
    return wasm().region_visible_fraction(this.#slot, all);
  }

  /** The share of a true disc that is in view. */
  visibleFractionOfCircle(center: PointLike, radius: number): number {
    const all = args("center", point, center).put("radius", number, radius).done;
    return wasm().region_visible_fraction_of_circle(this.#slot, all);
  }
}
