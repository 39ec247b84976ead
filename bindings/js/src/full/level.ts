import { wasm } from "../module.js";
import { occluder, type Body, type FullOccluder, type Occluder } from "../occluder.js";
import { point, rect, type Point, type Rect } from "../points.js";
import { checkLevelKeys } from "../scene.js";
import { args, boolean, choice, isObject, list, named, number, option, read } from "../wire.js";
import { record, reject, Reply, text, type Args } from "../wire.js";
import { color, type Color, type Rgb } from "./color.js";
import { background, light, type Background, type FullLight, type Light } from "./light.js";
import { sprite, sun, type FullSprite, type FullSun, type Sprite, type Sun } from "./sun.js";
import { asBytes, type Bytes } from "./texture.js";

/** All that a level file holds. It is plain data, from which a `Scene` and a `Lighting` are made. */
export interface Level {
  bounds?: Readonly<Rect> | null;
  /** Whether y grows downward in pictures. */
  yDown?: boolean;
  weld?: number;
  /** The side of a tile, if the level is a grid of them with a corner at the origin. */
  cell?: number | null;
  occluders?: readonly Occluder[];
  /** The light that falls everywhere. The default is black. */
  ambient?: Color;
  lights?: readonly Light[];
  /** The ground, unless it is plain white. */
  background?: Background | null;
  sun?: Sun | null;
  sprites?: readonly Sprite[];
  /** The longitude and latitude of (0, 0), if the level lies on the globe. It is then in metres. */
  origin?: Readonly<Point> | null;
}

/** A level as it is read, with every field filled in. */
export interface FullLevel extends Required<Level> {
  occluders: FullOccluder[];
  ambient: Rgb;
  lights: FullLight[];
  sun: FullSun | null;
  sprites: FullSprite[];
}

/** What a file cannot say for itself. */
export interface ReadOptions {
  /** Which of the files is the level. By default, the likeliest. */
  name?: string;
  /** Tiled and LDtk: the layers, classes, IntGrid values or `name=value` properties that block. */
  walls?: readonly string[];
  /** LDtk and Foundry: the levels or the scene to read. */
  levels?: readonly string[];
  /** WKT and GeoJSON: what a polygon encloses. */
  polygons?: Body | null;
  /** WKT and GeoJSON: what the coordinates are, if not what they seem. */
  coordinates?: "degrees" | "plain" | null;
  /** ROS: whether sight passes through unknown cells. */
  unknownIsFree?: boolean;
  /** Pictures: whether the light pixels are the walls. */
  invert?: boolean;
  /** Leaves out all that is only drawn, and so needs no pictures. */
  skipPictures?: boolean;
}

/** A level, and what its reader has to say about it. */
export interface Loaded {
  level: FullLevel;
  /** The file that was read as the level. */
  name: string;
  /** The format's name, for people. */
  format: string;
  /** What was chosen where the file does not say. */
  notes: string[];
  /** What was left out or changed. */
  warnings: string[];
}

const level = record<Omit<Level, "origin">, Omit<FullLevel, "origin">>({
  bounds: option(rect),
  yDown: boolean,
  weld: number,
  cell: option(number),
  occluders: list(occluder),
  ambient: color,
  lights: list(light),
  background: option(background),
  sun: option(sun),
  sprites: list(sprite),
});

const options = record<Omit<ReadOptions, "name" | "walls" | "levels">>({
  polygons: option(choice("wall", "solid", "floor")),
  coordinates: option(choice("degrees", "plain")),
  unknownIsFree: boolean,
  invert: boolean,
  skipPictures: boolean,
});

/** @internal */
export function levelArgs(source: Level): Args {
  checkLevelKeys(source);
  const { origin, ...rest } = source;
  return args("level", level, rest).put("origin", option(point), origin);
}

function strings(name: string, values: unknown): string[] {
  if (Array.isArray(values) && values.every((it) => typeof it === "string")) return values;
  return named(name, () => reject(values, "a list of strings"));
}

/** Reads a level in any format. Give it the level and the files that it names, by name. */
export function readLevel(files: Record<string, Bytes | string>, given: ReadOptions = {}): Loaded {
  const entries = isObject(files) ? Object.entries(files) : [];
  if (entries.length === 0) reject(files, 'an object of files, such as {"cave.tmx": bytes}');
  const { name, walls = [], levels = [], ...rest } = given;
  const [first] = strings("name", [name ?? entries[0][0]]);
  const picks = [strings("walls", walls), strings("levels", levels)] as const;
  const all = args("options", options, rest).done;
  const raw = new (wasm().RawFiles)();
  try {
    for (const [file, it] of entries) {
      raw.insert(
        file,
        typeof it === "string" ? new TextEncoder().encode(it) : named(file, () => asBytes(it)),
      );
    }
    const reply = new Reply(raw.read(name, first, ...picks, all));
    return {
      level: { ...level.take(reply), origin: option(point).take(reply) },
      name: text.take(reply),
      format: text.take(reply),
      notes: list(text).take(reply),
      warnings: list(text).take(reply),
    };
  } finally {
    raw.free();
  }
}

/** A level in Lightmesh's own JSON, with its pictures inside it. */
export function writeLevel(source: Level): string {
  return wasm().level_json(levelArgs(source).done);
}

export const Level = {
  /** The bounds or, without any, a box round the contents with a margin of 5%. */
  frame: (source: Level): Rect | null =>
    read(option(rect), wasm().level_frame(levelArgs(source).done)),
};
