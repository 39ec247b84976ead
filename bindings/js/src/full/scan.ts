import type { RawScan } from "#raw";
import { eye, type Eye } from "../eye.js";
import { rawOf, Resource, wasm } from "../module.js";
import { point, type Point, type PointLike } from "../points.js";
import { Region } from "../region.js";
import { Scene } from "../scene.js";
import { args, boolean, choice, integer, list, number, option, read, record } from "../wire.js";
import { Reply, u32 } from "../wire.js";

/** How a scan aims its rays. */
export interface ScanSettings {
  /** How many rays are spread evenly across the cone: 360, or 32 when it aims at corners. */
  rays?: number;
  /** How often the gap between two rays that disagree may be halved: 8, or 16 with corners. */
  depth?: number;
  /** Whether rays are also cast at the scene's corners, and a hair to either side. */
  aimsAtCorners?: boolean;
  /** The angle of that hair. The default is 1e-7. */
  hair?: number;
  /** Two hits agree if they lie on one flat surface to within this share of their distance. */
  tolerance?: number;
}

/** A ray that a scan cast from the eye. */
export interface Ray {
  end: Point;
  isHit: boolean;
  purpose: "even" | "corner" | "beside" | "bisecting";
}

/** What a ray met. */
export interface RayHit {
  distance: number;
  /** From 1 to 2²⁴ − 1. The region's edges give it back as their `occluder`. */
  collider: number;
  /** With normals, one more ray finds a corner exactly. */
  normal?: PointLike;
}

/** Answers with the first thing within `range` along a unit vector: a physics engine's ray cast. */
export type Caster = (from: Point, direction: Point, range: number) => RayHit | null | undefined;

const settings = record<ScanSettings>({
  rays: u32,
  depth: u32,
  aimsAtCorners: boolean,
  hair: number,
  tolerance: number,
});
const purpose = choice("even", "corner", "beside", "bisecting");
const rays = list(record<Ray>({ end: point, isHit: boolean, purpose }));
const collider = integer(1, 2 ** 24 - 1);

abstract class Scan extends Resource<RawScan> {
  constructor(given: ScanSettings) {
    const all = args("aimsAtCorners", boolean, given.aimsAtCorners ?? false);
    super(new (wasm().RawScan)(all.put("settings", settings, given).done));
  }

  /** @internal */
  protected viewScene(scene: Scene, from: Eye, tileSize?: number): Region {
    const all = args("eye", eye, from).put("tileSize", option(number), tileSize).done;
    return new Region(() => this.raw.view(rawOf(scene, Scene), all));
  }

  /** The rays of the last scan, in the order in which they were cast. */
  raysCast(): Ray[] {
    return read(rays, this.raw.rays_cast());
  }
}

/** Finds an approximate region by casting rays. */
export class RayScan extends Scan {
  constructor(settings: ScanSettings = {}) {
    super(settings);
  }

  /** What the eye sees of a scene, or of whatever a function casts against. That needs a range. */
  view(world: Scene | Caster, from: Eye): Region {
    if (typeof world !== "function") return this.viewScene(world, from);
    const faults: unknown[] = [];
    const cast = (x: number, y: number, alongX: number, alongY: number, range: number) => {
      // An exception must not unwind through WebAssembly, which would leave the scan locked.
      try {
        const hit = faults.length === 0 && world([x, y], [alongX, alongY], range);
        if (!hit) return [];
        const all = args("distance", number, hit.distance).put("collider", collider, hit.collider);
        return (hit.normal ? all.put("normal", point, hit.normal) : all).done;
      } catch (error) {
        faults.push(error);
        return [];
      }
    };
    const all = args("eye", eye, from).done;
    const region = new Region(() => this.raw.view_through({ cast }, all));
    if (faults.length > 0) throw faults[0];
    return region;
  }
}

/** Casts rays against a list of edges that is made when the eye enters a tile. Keep one a viewer. */
export class TileScan extends Scan {
  readonly tileSize: number;

  constructor(tileSize: number, settings: ScanSettings = { aimsAtCorners: true }) {
    args("tileSize", number, tileSize);
    super(settings);
    this.tileSize = tileSize;
  }

  view(scene: Scene, from: Eye): Region {
    return this.viewScene(scene, from, this.tileSize);
  }

  /** The edges listed for the eye's tile, nearest first, four numbers each. */
  edges(): Float64Array {
    return new Reply(this.raw.edges()).numbers();
  }
}
