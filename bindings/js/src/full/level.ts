import { levelArgs, takeLevel, type FullLevel, type Level as Fields } from "../light/level.js";
import { asBytes, type Bytes } from "../light/texture.js";
import { wasm } from "../module.js";
import { body, type Body } from "../occluder.js";
import { rect, type Rect } from "../points.js";
import { args, boolean, choice, isObject, list, named, option, read } from "../wire.js";
import { record, reject, Reply, settings, text } from "../wire.js";
import { sky, type Sky } from "./sunshine.js";

/** All that a level file holds. It is plain data, from which a `Scene` and a `Lighting` are made. */
export type Level = Fields;

/** What a file cannot say for itself. */
export interface ReadOptions {
  /** Which of the files is the level. By default, the likeliest. */
  name?: string;
  /** Tiled and LDtk: the layers, classes, IntGrid values or `name=value` properties that block. */
  walls?: readonly string[];
  /** LDtk and Foundry: the levels or the scene to read. */
  levels?: readonly string[];
  /** Tiled: the layers whose tiles stand up as sprites. */
  upright?: readonly string[];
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
  /** The sky over it, if it lies on the globe. */
  sky: Sky | null;
  /** The file that was read as the level. */
  name: string;
  /** The format's name, for people. */
  format: string;
  /** What was chosen where the file does not say. */
  notes: string[];
  /** What was left out or changed. */
  warnings: string[];
}

const optionCodecs = {
  walls: list(text),
  levels: list(text),
  upright: list(text),
  polygons: option(body),
  coordinates: option(choice("degrees", "plain")),
  unknownIsFree: boolean,
  invert: boolean,
  skipPictures: boolean,
};
const options = record<Omit<ReadOptions, "name">>(optionCodecs);

/** Reads a level in any format. Give it the level and the files that it names, by name. */
export function readLevel(files: Record<string, Bytes | string>, given: ReadOptions = {}): Loaded {
  const entries = isObject(files) ? Object.entries(files) : [];
  if (entries.length === 0) reject(files, 'an object of files, such as {"cave.tmx": bytes}');
  const { name, ...rest } = settings("options", given, ["name", ...Object.keys(optionCodecs)]);
  const all = args("options", options, rest).put("name", option(text), name).done;
  const raw = new (wasm().RawFiles)();
  try {
    for (const [file, it] of entries) {
      raw.insert(
        file,
        typeof it === "string" ? new TextEncoder().encode(it) : named(file, () => asBytes(it)),
      );
    }
    const reply = new Reply(raw.read(entries[0][0], all));
    return {
      level: takeLevel(reply),
      sky: option(sky).take(reply),
      name: text.take(reply),
      format: text.take(reply),
      notes: list(text).take(reply),
      warnings: list(text).take(reply),
    };
  } finally {
    raw.free();
  }
}

/** A level, or a `Scene` as it is now, in Lightmesh's own JSON with its pictures inside it. */
export function writeLevel(source: Level): string {
  return wasm().level_json(levelArgs(source).done);
}

export const Level = {
  /** A copy of a level or of a `Scene`, with every default filled in. */
  of: (source: Level): FullLevel =>
    takeLevel(new Reply(wasm().level_filled(levelArgs(source).done))),
  /** The bounds or, without any, a box round the contents with a margin of 5%. */
  frame: (source: Level): Rect | null =>
    read(option(rect), wasm().level_frame(levelArgs(source).done)),
};
