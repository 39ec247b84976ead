// Keeps each piece of work in IndexedDB under a key of its own, with its level in the level format.

import { del, get, keys, set, update } from "idb-keyval";
import { Fog, readLevel, writeLevel, type Background, type Point } from "lightmesh";
import { carriedBy } from "./figures.js";
import { FLICKER, type Motion, type Work } from "./work.js";

/** Every key starts with this. The first release kept its one work under this very key. */
const PREFIX = "lightmesh-playground";
const VERSION = 1;

/** Where a map is kept, and what of it this tab has read or written. All its edits share one. */
export interface Shelf {
  /** A key or, until there is something to keep, an example's name. */
  key: string;
  /** It changes with every write, so that a tab notices another's. */
  stamp?: number;
  work?: Work;
  walker?: Point;
}

interface Stored
  extends
    Pick<Work, "name" | "frame" | "tiles">,
    Partial<Pick<Work, "showsWalls" | "carried" | "spareBounce">> {
  /** The first release made lamps flicker itself. */
  motions: (Motion | "flicker")[];
  version: number;
  stamp?: number;
  level: string;
  /** A level of its own, since encoding a large picture is too slow to do at every edit. */
  background: string | null;
  spareSun?: string | null;
  start: Point;
  fog: Uint8Array;
}

const encoded = new WeakMap<Background, string>();

function encode(background: Background): string {
  const text = encoded.get(background) ?? writeLevel({ background });
  encoded.set(background, text);
  return text;
}

function packed(work: Work): Stored {
  const { name, frame, motions, tiles, showsWalls, carried, spareSun, spareBounce, trail } = work;
  const { background, ...rest } = work.level;
  return {
    ...{ version: VERSION, stamp: Math.random(), name, frame, motions, tiles, showsWalls, carried },
    ...{ level: writeLevel(rest), background: background && encode(background) },
    spareSun: spareSun && writeLevel({ bounds: frame, sun: spareSun }),
    ...{ spareBounce, start: trail.walker, fog: trail.fog.save() },
  };
}

export const isKey = (key: string) => key.startsWith(PREFIX);

/** Notes that the work needs no storing until it changes. */
export function asKept(work: Work, key: string, stamp?: number): Work {
  Object.assign(work.shelf, { key, stamp, work, walker: work.trail.walker });
  return work;
}

async function write(work: Work): Promise<boolean> {
  const { shelf, trail } = work;
  const other = { hasWritten: false };
  if (work !== shelf.work || String(trail.walker) !== String(shelf.walker)) {
    const stored = packed(work);
    let { key } = shelf;
    if (isKey(key)) {
      await update<Stored>(key, (old) => {
        other.hasWritten = old !== undefined && old.stamp !== shelf.stamp;
        return old && other.hasWritten ? old : stored;
      });
    }
    if (!isKey(key) || other.hasWritten) {
      key = [PREFIX, Date.now(), stored.stamp, work.name].join("/");
      await set(key, stored);
    }
    Object.assign(shelf, { key, stamp: stored.stamp, work, walker: stored.start });
    localStorage.setItem(PREFIX, key);
  }
  sessionStorage.setItem(PREFIX, shelf.key);
  return other.hasWritten;
}

let queue: Promise<unknown> = Promise.resolve();

function inTurn<T>(job: () => Promise<T>): Promise<T> {
  return (queue = queue.then(job, job));
}

/** Stores the work if it has changed. If another tab has too, this one becomes a copy, and says so. */
export const store = (work: Work) => inTurn(() => write(work));

export const discard = ({ shelf }: Work) => inTurn(() => del(shelf.key));

export async function restore(key: string): Promise<Work | undefined> {
  const stored = await inTurn(() => get<Stored>(key));
  if (!stored) return undefined;
  if (stored.version !== VERSION) throw new Error("it was stored by a later release");
  const read = (text: string) => readLevel({ "stored.json": text }).level;
  const background = stored.background === null ? null : read(stored.background).background;
  if (background && stored.background) encoded.set(background, stored.background);
  const level = { ...read(stored.level), background };
  const { name, frame, tiles, showsWalls = true, carried = carriedBy(level) } = stored;
  const motions = stored.motions.map((motion, index) => {
    if (motion !== "flicker") return motion;
    level.lights[index].flicker = FLICKER;
    return null;
  });
  const spareSun = stored.spareSun ? read(stored.spareSun).sun : null;
  const trail = { fog: Fog.load(stored.fog), walker: stored.start };
  const work = { name, level, frame, motions, tiles, showsWalls, carried, spareSun, trail };
  return asKept(
    { ...work, spareBounce: stored.spareBounce ?? null, shelf: { key } },
    key,
    stored.stamp,
  );
}

/** What this tab showed last or else, in a new one, what was changed last. */
export const lastKey = () =>
  sessionStorage.getItem(PREFIX) ?? localStorage.getItem(PREFIX) ?? PREFIX;

/** The stored work, newest first. */
export async function catalogue(): Promise<{ key: string; title: string }[]> {
  const all = (await keys()).filter((key) => typeof key === "string").filter(isKey);
  return all.toReversed().map((key) => {
    const [, time, , ...name] = key.split("/");
    const when = () =>
      new Date(Number(time)).toLocaleString([], { dateStyle: "short", timeStyle: "medium" });
    return { key, title: time ? `${name.join("/")}, ${when()}` : "Earlier work" };
  });
}
