// Makes work of the user's files, and offers the options that the readers suggest.

import { Color, readLevel } from "lightmesh";
import type { FullLevel, Loaded, Pixels, ReadOptions } from "lightmesh";
import { element, showError, showNotes } from "./page.js";
import type { State } from "./state.js";
import { newWork, withLamp, withLevel, type Work } from "./work.js";

export type Contents = Record<string, ArrayBuffer>;

/** How a reader suggests an option: "...; to choose, pass `walls: ["NAME"]` with any of "a", "b"". */
const SUGGESTION = /[;:] [^;:`]*\bpass `(\w+): (.+?)`([^`]*).*$/;

/** Whether nearly all that is not clear is black or white, as it is in no photo and few tilesets. */
function isPlan({ data }: Pixels): boolean {
  let [opaque, stark] = [0, 0];
  for (let at = 0; at < data.length; at += 4) {
    if (data[at + 3] < 128) continue;
    const least = Math.min(data[at], data[at + 1], data[at + 2]);
    const most = Math.max(data[at], data[at + 1], data[at + 2]);
    opaque++;
    if (most - least < 24 && (most < 64 || least > 191)) stark++;
  }
  return stark >= 0.85 * opaque;
}

/** Throws unless it is a map. */
function check({ name, format, level }: Loaded, isSure: boolean): void {
  const { occluders, lights, sprites, background, bounds } = level;
  if (format === "picture" && background?.picture && !isSure) {
    const hasWalls = occluders.some(
      ({ shape }) => shape.kind === "rings" && shape.rings.length > 0,
    );
    if (hasWalls && isPlan(background.picture.pixels())) return;
    throw new Error(`${name} does not look like a plan in black and white; pass \`isSure: true\``);
  }
  const isEmpty = occluders.length + lights.length + sprites.length === 0;
  if (isEmpty && !background && !bounds) throw new Error(`${name} holds no map.`);
}

/** A level of our own is left as it was saved, unless it would be black. */
function needsLamp({ lights, sun, ambient, ambientForShow }: FullLevel, format: string): boolean {
  const isBlack = Color.luminance(ambient) + Color.luminance(ambientForShow) === 0;
  return lights.length === 0 && !sun && (isBlack || format !== "Lightmesh JSON");
}

export class Opener {
  readonly #form = element("options", HTMLFormElement);
  readonly #state: State;
  #files: Contents = {};
  /** The work that is on show while the options are, and whether these files made it. */
  #shown: Work | undefined;
  #isOurs = false;

  constructor(state: State) {
    this.#state = state;
    this.#form.onchange = () => this.#open();
    this.#form.onsubmit = (event) => event.preventDefault();
    // An option reads the files again, which must not come over what has been done since.
    state.addEventListener("change", () => {
      if (state.work !== this.#shown && !this.#form.hidden) this.#close();
    });
  }

  open(files: Contents): void {
    this.#close();
    [this.#files, this.#isOurs] = [files, false];
    this.#open();
  }

  #close(): void {
    this.#form.reset();
    this.#files = {};
    for (const names of this.#form.querySelectorAll(".names")) names.replaceChildren();
    for (const part of [this.#form, ...this.#form.children]) part.toggleAttribute("hidden", true);
  }

  /** Shows the control for any option that a message suggests, and gives the rest of the message. */
  #offer(message: string): string {
    const [suggestion, option, value, rest] = SUGGESTION.exec(message) ?? [];
    if (!suggestion) return message;
    const part = [...this.#form.children].find((it) =>
      [option, `${option}: ${value}`].includes(it.getAttribute("data-offer") ?? ""),
    );
    if (!part) return message;
    for (const it of [this.#form, part]) it.toggleAttribute("hidden", false);
    const names = part.querySelector(".names:empty");
    for (const [, quoted, isCutShort] of rest.matchAll(/"((?:[^"\\]|\\.)*)"(…?)/g)) {
      const [name, label] = [quoted.replace(/\\(.)/g, "$1"), document.createElement("label")];
      const box = { type: option === "levels" ? "radio" : "checkbox", name: option, value: name };
      label.append(Object.assign(document.createElement("input"), box), name);
      if (!isCutShort) names?.append(label);
    }
    return message.replace(suggestion, "");
  }

  /** A map that does not say where its walls are opens with none, for the user to choose. */
  #read(options: ReadOptions): Loaded {
    try {
      return readLevel(this.#files, options);
    } catch (error) {
      const { message } = error as Error;
      if (SUGGESTION.exec(message)?.[1] !== "walls") throw error;
      const loaded = readLevel(this.#files, { ...options, walls: ["none"] });
      return { ...loaded, warnings: [message, ...loaded.warnings] };
    }
  }

  #open(): void {
    const [state, form] = [this.#state, new FormData(this.#form)];
    const given = (name: string) => form.getAll(name) as string[];
    const typed = (name: string) => given(`typed-${name}`).join().split(",");
    const names = (name: string) => [...given(name), ...typed(name).map((it) => it.trim())];
    try {
      const loaded = this.#read({
        walls: names("walls").filter(Boolean),
        levels: names("levels").filter(Boolean),
        coordinates: given("coordinates").at(0) as ReadOptions["coordinates"],
        ...{ invert: form.has("invert"), unknownIsFree: form.has("unknownIsFree") },
      });
      check(loaded, form.has("isSure"));
      const { level, name, format, notes, warnings } = loaded;
      let work = newWork(name.replace(/^.*\/|\.[^.]*$/g, ""), level);
      if (needsLamp(level, format)) {
        const dusk = Color.linear(level.background ? "#8488a0" : "#3c4260");
        work = withLevel(work, { ambient: [0, 0, 0], ambientForShow: dusk });
        work = withLamp(work, work.trail.walker);
        notes.push("It has no lights, so it gets a lamp, and dusk to show its shadows by.");
      }
      // Trying the options leaves one stored work, not one for each.
      if (this.#isOurs && state.work.trail.fog.rememberedArea() === 0)
        work.shelf = state.work.shelf;
      [this.#shown, this.#isOurs] = [work, true];
      state.commit(work);
      showNotes([`Opened ${name}: ${format}.`, ...notes, ...warnings].map((it) => this.#offer(it)));
    } catch (error) {
      this.#shown = state.work;
      showNotes([]);
      showError(this.#offer(error instanceof Error ? error.message : String(error)));
    }
  }
}
