// Keeps the work in IndexedDB, with the level in the level format.

import { get, set } from "idb-keyval";
import { readLevel, writeLevel, type Background, type Point } from "lightmesh";
import type { Work } from "./work.js";

const KEY = "lightmesh-playground";
const VERSION = 1;

interface Stored extends Omit<Work, "level"> {
  version: number;
  level: string;
  /** A level of its own, since encoding a large picture is too slow to do at every edit. */
  background: string | null;
  fog: Uint8Array;
}

export interface Session {
  work: Work;
  fog: Uint8Array;
}

const encoded = new WeakMap<Background, string>();

function encode(background: Background): string {
  const text = encoded.get(background) ?? writeLevel({ background });
  encoded.set(background, text);
  return text;
}

export function store({ work, fog }: Session, viewer: Point): Promise<void> {
  const { background, ...rest } = work.level;
  const texts = { level: writeLevel(rest), background: background && encode(background) };
  return set(KEY, { ...work, ...texts, version: VERSION, start: viewer, fog } satisfies Stored);
}

export async function restore(): Promise<Session | undefined> {
  const stored = await get<Stored>(KEY);
  if (!stored) return undefined;
  const { version, level, background: ground, fog, ...rest } = stored;
  if (version !== VERSION) throw new Error("it was stored by a later release");
  const read = (text: string) => readLevel({ "stored.json": text }).level;
  const background = ground === null ? null : read(ground).background;
  if (background && ground) encoded.set(background, ground);
  return { work: { ...rest, level: { ...read(level), background } }, fog };
}
