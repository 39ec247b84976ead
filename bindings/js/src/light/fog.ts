import type { RawFog } from "#raw";
import { heap, rawOf, Resource, wasm } from "../module.js";
import { point, rect, type Point, type PointLike, type Rect } from "../points.js";
import { Region } from "../region.js";
import { shape, type Shape } from "../shape.js";
import { args, asNumber, choice, integer, option, read, Reply } from "../wire.js";
import { asBytes, type Bytes } from "./texture.js";

export type FogState = "unseen" | "remembered" | "inView";

/** What a fog remembers within an area, as a one-channel picture. */
export interface FogRaster {
  /** The area that was asked for, grown to whole cells and by one more. */
  area: Rect;
  width: number;
  height: number;
  /** 255 for a remembered cell and 0 for another, row by row from the least y. */
  cells: Uint8Array<ArrayBuffer>;
}

const state = choice<FogState>("unseen", "remembered", "inView");

/** The fog of war of one player or team. A cell is remembered once all of it has been seen. */
export class Fog extends Resource<RawFog> {
  constructor(cellSize: number) {
    super(new (wasm().RawFog)(asNumber(cellSize)));
  }

  /** Reads what `save` wrote, in this release or an earlier one, and in any language. */
  static load(bytes: Bytes): Fog {
    const fog = new Fog(1);
    fog.raw.load(asBytes(bytes));
    return fog;
  }

  get cellSize(): number {
    return new Reply(this.raw.facts()).next();
  }

  /** Grows whenever what is remembered changes. */
  get revision(): number {
    return read(point, this.raw.facts())[1];
  }

  /** Makes these regions what is in view, in place of the last ones, and remembers them. */
  see(regions: Iterable<Region>): void {
    this.raw.see(Region.load(regions));
  }

  /** Remembers a region, without putting it in view. */
  remember(region: Region): void {
    this.raw.remember(Region.slot(region));
  }

  /** Remembers the cells of a region whose centres pass a test. Only new ones are tested. */
  rememberWhere(region: Region, test: (center: Point) => boolean): void {
    const faults: unknown[] = [];
    const accepts = (x: number, y: number) => {
      // An exception must not unwind through WebAssembly, which would leave the fog locked.
      try {
        return faults.length === 0 && test([x, y]);
      } catch (error) {
        faults.push(error);
        return false;
      }
    };
    this.raw.remember_where(Region.slot(region), { accepts });
    if (faults.length > 0) throw faults[0];
  }

  /** Remembers every cell that lies wholly inside a shape. */
  reveal(area: Shape): void {
    this.raw.reveal(args("shape", shape, area).done);
  }

  /** Forgets every cell that a shape reaches into. */
  hide(area: Shape): void {
    this.raw.hide(args("shape", shape, area).done);
  }

  clear(): void {
    this.raw.clear();
  }

  /** Also remembers all that another does. */
  merge(other: Fog): void {
    if (other !== this) this.raw.merge(rawOf(other, Fog));
  }

  state(where: PointLike): FogState {
    return read(state, this.raw.state(args("point", point, where).done));
  }

  /** Whether the point's cell is remembered, be it in view or not. */
  remembers(where: PointLike): boolean {
    return this.raw.remembers(args("point", point, where).done);
  }

  rememberedArea(): number {
    return this.raw.remembered_area();
  }

  raster(within: Readonly<Rect>): FogRaster {
    const reply = new Reply(this.raw.raster(args("area", rect, within).done));
    const [area, width, height] = [rect.take(reply), reply.next(), reply.next()];
    const cells = new Uint8Array(heap().buffer, reply.next(), width * height).slice();
    return { area, width, height, cells };
  }

  /** All that is remembered or, given an earlier `revision`, only what has changed since. */
  save(since?: number): Uint8Array {
    return this.raw.save(args("since", option(integer(0, Number.MAX_SAFE_INTEGER)), since).done);
  }

  /** Remembers just what the fog that saved these bytes did, from a whole save or from changes. */
  apply(bytes: Bytes): void {
    this.raw.apply(asBytes(bytes));
  }
}
