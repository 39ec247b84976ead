import { color, type Color, type Rgb } from "../color.js";
import { occluder, type FullOccluder, type Occluder } from "../occluder.js";
import { point, rect, type Point, type Rect } from "../points.js";
import { levelOf, type LEVEL_KEYS } from "../scene.js";
import { args, boolean, choice, list, number, option, record, text } from "../wire.js";
import type { Args, Reply } from "../wire.js";
import { background, bounce, light, sprite, sun } from "./records.g.js";
import type { Background, Bounce, FullBounce, FullLight, FullSprite } from "./records.g.js";
import type { FullSun, Light, Sprite, Sun } from "./records.g.js";

const GRID_KINDS = [
  ...["square", "gridless", "hexOddRows", "hexEvenRows", "hexOddColumns", "hexEvenColumns"],
] as const;

/** The squares or hexagons that a map is played on. The engine only keeps it. */
export interface MapGrid {
  /** For hexagons, odd or even says which rows or columns are shifted. */
  kind?: (typeof GRID_KINDS)[number];
  /** From the middle of one cell to that of its neighbour. The default is 1. */
  size?: number;
  /** The top left of the box round the cell in row 0 and column 0. */
  origin?: Readonly<Point>;
  /** What one cell measures in the game, such as 5. */
  distance?: number;
  /** The unit of that distance, such as "ft". */
  unit?: string;
}

const grid = record<MapGrid, Required<MapGrid>>({
  kind: choice(...GRID_KINDS),
  size: number,
  origin: point,
  distance: number,
  unit: text,
});

/** All that a level file holds. It is plain data, from which a `Scene` and a `Lighting` are made. */
export interface Level {
  bounds?: Readonly<Rect> | null;
  /** Whether y grows downward in pictures. */
  yDown?: boolean;
  weld?: number;
  /** The side of a tile, if the level is a grid of them with a corner at the origin. */
  cell?: number | null;
  grid?: MapGrid | null;
  occluders?: readonly Occluder[];
  /** The light that falls everywhere. The default is black. */
  ambient?: Color;
  /** More of it, which is only drawn: no question counts it, and no fog. */
  ambientForShow?: Color;
  lights?: readonly Light[];
  /** The ground, unless it is plain white. */
  background?: Background | null;
  sun?: Sun | null;
  /** How light bounces, if it does. `{}` turns it on. */
  bounce?: Bounce | null;
  sprites?: readonly Sprite[];
  /** The longitude and latitude of (0, 0), if the level lies on the globe. It is then in metres. */
  origin?: Readonly<Point> | null;
}

/** A level as it is read, with every field filled in. */
export interface FullLevel extends Required<Level> {
  grid: Required<MapGrid> | null;
  occluders: FullOccluder[];
  ambient: Rgb;
  ambientForShow: Rgb;
  lights: FullLight[];
  sun: FullSun | null;
  bounce: FullBounce | null;
  sprites: FullSprite[];
}

const level = record<Omit<Level, "origin">, Omit<FullLevel, "origin">>({
  bounds: option(rect),
  yDown: boolean,
  weld: number,
  cell: option(number),
  grid: option(grid),
  occluders: list(occluder),
  ambient: color,
  ambientForShow: color,
  lights: list(light),
  background: option(background),
  sun: option(sun),
  bounce: option(bounce),
  sprites: list(sprite),
} satisfies Record<Exclude<(typeof LEVEL_KEYS)[number], "origin">, unknown>);

/** @internal */
export function levelArgs(source: Level, needsOccluders = true): Args {
  const { origin, ...rest } = levelOf(source);
  if (!needsOccluders) rest.occluders = undefined;
  return args("level", level, rest).put("origin", option(point), origin);
}

/** @internal */
export function takeLevel(reply: Reply): FullLevel {
  return { ...level.take(reply), origin: option(point).take(reply) };
}
