import { eyeSettings, type EyeSettings } from "../eye.js";
import { walker, type Walker } from "../light/records.g.js";
import { wasm } from "../module.js";
import type { OccluderId } from "../occluder.js";
import { point, rect, type Point, type Rect } from "../points.js";
import { shape, type Shape } from "../shape.js";
import { args, boolean, id, list, number, option, read, record, Reply, tuple } from "../wire.js";
import { WalkableScene } from "../light/moves.js";

/** A narrow opening between two walls. */
export interface Gap {
  /** The end or corner that stops short. */
  from: Point;
  /** The nearest point of what it misses. */
  to: Point;
  center: Point;
  /** A weld of this distance closes it. */
  width: number;
  /** The occluder that stops short. */
  occluder: OccluderId;
  /** The occluder that it misses, or `null` for the bounds. */
  misses: OccluderId | null;
  /** Whether it lies at a loose end, which no other wall meets, and not only at corners. */
  isAtEnd: boolean;
}

/** The views from the centres of square cells. */
export interface Survey {
  /** What the cells cover. */
  area: Rect;
  /** The numbers of columns and rows. */
  size: [columns: number, rows: number];
  /** The seven `Measures` of each cell, row by row from the least y: NaN in a solid or on a wall. */
  measures: Float64Array;
}

const gaps = list(
  record<Gap>({
    ...{ from: point, to: point, center: point, width: number },
    ...{ occluder: id, misses: option(id), isAtEnd: boolean },
  }),
);

const lattice = record<Omit<Survey, "measures">>({
  area: rect,
  size: tuple<Survey["size"]>(2, number),
});

/** Walls and solids, ready to answer what can be seen from where, and to be looked over whole. */
export class Scene extends WalkableScene {
  /** @internal The bundler renames it, and errors quote this. */
  static override readonly name = "Scene";

  /** The gaps up to `width` wide through which sight or light would leak, narrowest first. */
  gaps(width: number): Gap[] {
    return read(gaps, this.raw.gaps(args("width", number, width).done[0]));
  }

  /** The gaps that are likely slips, and the width that they were sought up to. */
  likelyGaps(): { gaps: Gap[]; width: number } {
    const reply = new Reply(this.raw.likely_gaps());
    return { gaps: gaps.take(reply), width: reply.next() };
  }

  /** Measures the view from each square cell of side `spacing`, from the least corner of `area`. */
  survey(area: Readonly<Rect>, spacing: number, settings: EyeSettings = {}): Survey {
    const all = args("area", rect, area).put("spacing", number, spacing);
    const cells = read(lattice, wasm().lattice_facts(all.done));
    return { ...cells, measures: this.raw.survey(all.put("settings", eyeSettings, settings).done) };
  }

  /** The ground on which the walker's middle can stand, as polygons with holes. */
  freeSpace(who: Walker = {}): Shape[] {
    return read(list(shape), this.raw.free_space(args("walker", walker, who).done));
  }

  /** The union of the solids that stop the walker, as polygons with holes. */
  solids(who: Walker = {}): Shape[] {
    return read(list(shape), this.raw.solids(args("walker", walker, who).done));
  }
}
