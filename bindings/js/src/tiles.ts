import type { RawTiles } from "#raw";
import { eye, type Eye } from "./eye.js";
import { rawOf, Resource, wasm } from "./module.js";
import { rules, type Rules } from "./records.g.js";
import { point, rect, type Point, type PointLike, type Rect } from "./points.js";
import { Region } from "./region.js";
import { Scene } from "./scene.js";
import { shape, type Shape } from "./shape.js";
import { args, boolean, isList, named, number, option, read, reject, Reply } from "./wire.js";
import { settings, tuple, u32 } from "./wire.js";

/** A column and a row. */
export type Tile = [x: number, y: number];

export interface TileMapSettings {
  /** One value a tile, row by row from y = 0; any but 0 and `false` is solid. By default none is. */
  solid?: ArrayLike<number | boolean>;
  /** The least corner of tile (0, 0). */
  origin?: PointLike;
  /** The side of a tile. The default is 1. */
  tileSize?: number;
  /** What the tiles block once they are in a scene. */
  rules?: Rules;
}

const KEYS = ["solid", "origin", "tileSize", "rules"];
const tile = tuple<Tile>(2, u32);

function asFlags(values: ArrayLike<number | boolean>): Uint8Array {
  if (values instanceof Uint8Array) return values;
  const flags = new Uint8Array(values.length);
  for (let at = 0; at < flags.length; at++) flags[at] = values[at] ? 1 : 0;
  return flags;
}

/** A grid of solid and free tiles that answers with nothing to build, so an edit costs one bit. */
export class TileMap extends Resource<RawTiles> {
  readonly width: number;
  readonly height: number;
  readonly tileSize: number;
  #scene: Scene | undefined;

  constructor(width: number, height: number, how: TileMapSettings = {}) {
    const checked = settings("settings", how, KEYS);
    const { solid, origin = [0, 0], tileSize = 1, rules: given = {} } = checked;
    const all = args("width", u32, width).put("height", u32, height).put("origin", point, origin);
    all.put("tileSize", number, tileSize).put("rules", rules, given);
    if (solid !== undefined && (!isList(solid) || solid.length !== width * height)) {
      named("solid", () => reject(solid, `a list of ${String(width * height)}`));
    }
    super(new (wasm().RawTiles)(all.done, asFlags(solid ?? [])));
    this.width = width;
    this.height = height;
    this.tileSize = tileSize;
  }

  /** A map drawn as text, in which `#` is solid. The first row has y = 0. */
  static fromRows(rows: readonly string[], how: Omit<TileMapSettings, "solid"> = {}): TileMap {
    const cells = rows.map((row) => Array.from(row, (letter) => letter === "#"));
    const width = cells.at(0)?.length ?? 0;
    const odd = cells.findIndex((row) => row.length !== width);
    if (odd >= 0) throw new Error(`row ${String(odd)} is not as long as the first`);
    const rest = settings("settings", how, KEYS.slice(1));
    return new TileMap(width, rows.length, { ...rest, solid: cells.flat() });
  }

  get bounds(): Rect {
    return read(rect, this.raw.facts());
  }

  /** A number that changes with every edit. */
  get revision(): number {
    const reply = new Reply(this.raw.facts());
    rect.take(reply);
    return reply.next();
  }

  /** Whether the tile is solid. None outside the map is. */
  isSolid(which: Readonly<Tile>): boolean {
    if (isList(which) && which.some((at) => at < 0)) return false;
    return this.raw.is_solid(args("tile", tile, which).done);
  }

  /** Makes a tile solid or free, and returns whether that changed it. */
  set(which: Readonly<Tile>, isSolid: boolean): boolean {
    return this.raw.set(args("tile", tile, which).put("isSolid", boolean, isSolid).done);
  }

  /** The tile that holds a point, if one does. */
  tileAt(where: PointLike): Tile | null {
    return read(option(tile), this.raw.tile_at(args("point", point, where).done));
  }

  center(which: Readonly<Tile>): Point {
    return read(point, this.raw.center(args("tile", tile, which).done));
  }

  /** The outline of the solid tiles, with straight runs merged. */
  shape(): Shape {
    return read(shape, this.raw.shape());
  }

  /** What an eye sees, exactly. Tiles block every channel, at every height. */
  view(from: Eye): Region {
    const all = args("eye", eye, from).done;
    return new Region(() => this.raw.view(all));
  }

  /** The tiles seen from the centre of one, as a flat list of x and y. Sight is mutual. */
  cellsSeenFrom(which: Readonly<Tile>, radius = Infinity): Uint32Array {
    return this.raw.cells_seen_from(args("tile", tile, which).put("radius", number, radius).done);
  }

  /** The free tiles of which a region covers any part and the solid ones that it lights, flat. */
  cellsIn(region: Region): Uint32Array {
    return this.raw.cells_in(Region.slot(region));
  }

  /**
   * Puts the tiles in a scene, among other occluders and for lights to use, or brings them up to
   * date there. With an `area`, the scene holds only the tiles near it. A map serves one scene.
   */
  sync(scene: Scene, area?: Readonly<Rect>): void {
    const raw = rawOf(scene, Scene);
    if ((this.#scene ??= scene) !== scene) throw new Error("this map is in another scene");
    this.raw.sync(raw, args("area", option(rect), area).done);
  }
}
