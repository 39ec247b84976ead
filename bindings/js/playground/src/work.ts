// What is being edited. A `Work` never changes, but for its trail and its shelf, so undo is a list of them.

import { Color, Fog, Level, Occluder, Scene, TileMap } from "lightmesh";
import type { FullBounce, FullLevel, FullLight, FullOccluder, FullSun } from "lightmesh";
import type { Point, Rect, Rgb } from "lightmesh";
import { carriedBy } from "./figures.js";
import type { Shelf } from "./storage.js";

/** How a lamp moves by itself. */
export type Motion = "orbit" | "spin" | null;

/** The grid that is painted on. */
export interface Tiles {
  origin: Point;
  size: number;
  width: number;
  height: number;
  solid: Uint8Array;
}

/** An occluder whose transform, if it has one, is a matrix. */
export type Wall = Occluder & Partial<Pick<FullOccluder, "transform">>;

/** What walking changes. That is no edit, so undo leaves it, unless the step began a new trail. */
export interface Trail {
  readonly fog: Fog;
  walker: Point;
}

export interface Work {
  name: string;
  level: Omit<FullLevel, "occluders"> & { occluders: Wall[] };
  /** The edge of the world, whether or not the level has bounds. */
  frame: Readonly<Rect>;
  /** One for each light, in order. */
  motions: Motion[];
  tiles: Tiles;
  /** For each sprite, the marks of the walls that go where it goes: a house's, say. */
  carried: string[][];
  showsWalls: boolean;
  /** The sun and the bounce, while they are switched off. */
  spareSun: FullSun | null;
  spareBounce: FullBounce | null;
  trail: Trail;
  shelf: Shelf;
}

/** How much a torch wavers. */
export const FLICKER = 0.2;
const UNDO_STEPS = 200;
const MOST_TILES_ACROSS = 1024;

export const extent = ({ frame: [left, bottom, right, top] }: Pick<Work, "frame">) =>
  Math.max(right - left, top - bottom);

/** The colour that a wall glows in, at its brightest, if it glows. */
export function glowOf({ emits }: Wall): Rgb | undefined {
  const light = typeof emits === "object" ? emits : Color.linear(emits ?? [0, 0, 0]);
  const most = Math.max(...light);
  return most > 0 ? (light.map((it) => it / most) as Rgb) : undefined;
}

export function withLevel(work: Work, changes: Partial<Work["level"]>): Work {
  return { ...work, level: { ...work.level, ...changes } };
}

export function withLamp(
  work: Work,
  position: Point,
  look: Partial<FullLight> = {},
  motion: Motion = null,
): Work {
  const size = extent(work);
  const lamp = { position, range: size / 3, color: [1, 0.62, 0.28], intensity: 1.6 } as const;
  const lights = [...work.level.lights, ...Level.of({ lights: [{ ...lamp, ...look }] }).lights];
  return { ...withLevel(work, { lights }), motions: [...work.motions, motion] };
}

const outlines = new WeakMap<Tiles, Wall[]>();

/** The painted tiles as one solid, if there are any. */
export function solidOf(tiles: Tiles): Wall[] {
  let painted = outlines.get(tiles);
  if (!painted) {
    const { width, height, solid, origin, size: tileSize } = tiles;
    const map = new TileMap(width, height, { solid, origin, tileSize });
    painted = solid.includes(1) ? [Occluder.solid(map.shape()) as Wall] : [];
    outlines.set(tiles, painted);
    map.free();
  }
  return painted;
}

export const occludersOf = ({ level, tiles }: Work) => [...level.occluders, ...solidOf(tiles)];

export function newTrail(frame: Work["frame"], walker: Point): Trail {
  return { fog: new Fog(extent({ frame }) / 1000), walker };
}

function emptyTiles(frame: Readonly<Rect>, cell: number | null): Tiles {
  const side = extent({ frame });
  const size = cell && side / cell <= MOST_TILES_ACROSS ? cell : side / 48;
  const [x, y] = [0, 1].map((axis) => Math.floor(frame[axis] / size) * size);
  const [width, height] = [frame[2] - x, frame[3] - y].map((length) => Math.ceil(length / size));
  return { origin: [x, y], size, width, height, solid: new Uint8Array(width * height) };
}

/** Of the places with a good view, the one that is nearest to the middle. */
function roomyPlace(level: Level, bounds: Readonly<Rect>): Point {
  const [left, bottom, right, top] = bounds;
  const places = Array.from({ length: 25 * 25 }, (_, index): Point => [
    left + ((right - left) * ((index % 25) + 0.53)) / 25,
    bottom + ((top - bottom) * (Math.floor(index / 25) + 0.47)) / 25,
  ]);
  const scene = new Scene({ ...level, bounds });
  const areas = scene.areas(places);
  scene.free();
  const open = areas.filter((area) => area > 0).sort();
  const good = places.filter((_, index) => areas[index] >= (open.at(open.length / 4) ?? 0));
  const away = ([x, y]: Point) => Math.hypot(2 * x - left - right, 2 * y - bottom - top);
  return good.reduce((best, place) => (away(place) < away(best) ? place : best));
}

export function newWork(name: string, level: FullLevel, start?: Point): Work {
  const frame = Level.frame(level) ?? [0, 0, 100, 100];
  return {
    ...{ name, level, frame, motions: level.lights.map(() => null), carried: carriedBy(level) },
    ...{
      tiles: emptyTiles(frame, level.cell),
      showsWalls: true,
      spareSun: null,
      spareBounce: null,
    },
    ...{ trail: newTrail(frame, start ?? roomyPlace(level, frame)), shelf: { key: "" } },
  };
}

export class History {
  /** What is shown, which during a drag is ahead of the last commit. */
  now: Work;
  #steps: Work[];
  #at = 0;

  constructor(first: Work) {
    this.#steps = [(this.now = first)];
  }

  get canUndo(): boolean {
    return this.#at > 0;
  }

  get canRedo(): boolean {
    return this.#at < this.#steps.length - 1;
  }

  commit(): void {
    if (this.now === this.#steps[this.#at]) return;
    this.#steps = [...this.#steps.slice(0, this.#at + 1), this.now].slice(-UNDO_STEPS);
    this.#at = this.#steps.length - 1;
  }

  /** Goes back (−1) or forward (1), or with 0 drops what has not been committed. */
  step(by: number): void {
    this.#at = Math.max(0, Math.min(this.#steps.length - 1, this.#at + by));
    this.now = this.#steps[this.#at];
  }
}
