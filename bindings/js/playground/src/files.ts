// Where work comes from and goes to: files, examples and the browser's store.

import { writeLevel } from "lightmesh";
import { EXAMPLES } from "./examples.js";
import { Opener } from "./opening.js";
import { button, download, element, input, showError, showNotes } from "./page.js";
import type { Stage } from "./stage.js";
import type { State } from "./state.js";
import { asKept, catalogue, discard, isKey, restore } from "./storage.js";
import { occludersOf, type Work } from "./work.js";

/** A home folder that is dropped by mistake must not be read whole. */
const [MOST_FILES, MOST_BYTES] = [5000, 2 ** 30];

/** An example afresh, or stored work. */
export async function workAt(key: string): Promise<Work | undefined> {
  return Object.hasOwn(EXAMPLES, key) ? asKept(await EXAMPLES[key](), key) : restore(key);
}

/** Adds the files of a folder, by their paths, and then those of its folders. */
async function gather(folder: FileSystemDirectoryEntry, files: Map<string, File>): Promise<void> {
  const [reader, entries] = [folder.createReader(), [] as FileSystemEntry[]];
  const next = () => new Promise<FileSystemEntry[]>((...ends) => reader.readEntries(...ends));
  for (let some = await next(); some.length > 0; some = await next()) entries.push(...some);
  entries.sort((a, b) => Number(b.isFile) - Number(a.isFile) || a.name.localeCompare(b.name));
  for (const entry of entries.filter(({ name }) => !name.startsWith("."))) {
    if (files.size > MOST_FILES) return;
    if (entry.isDirectory) await gather(entry as FileSystemDirectoryEntry, files);
    else {
      const file = new Promise<File>((...ends) => (entry as FileSystemFileEntry).file(...ends));
      files.set(entry.fullPath.slice(1), await file);
    }
  }
}

async function open(opener: Opener, given: File[], entries: FileSystemEntry[] = []): Promise<void> {
  if (given.length === 0) return;
  const files = new Map(given.map((file) => [file.name, file]));
  for (const folder of entries.filter((entry) => entry.isDirectory)) {
    files.delete(folder.name);
    await gather(folder as FileSystemDirectoryEntry, files);
  }
  const bytes = [...files.values()].reduce((sum, file) => sum + file.size, 0);
  if (files.size === 0) throw new Error("That folder is empty.");
  if (files.size > MOST_FILES || bytes > MOST_BYTES) {
    throw new Error("That is too much to read. Drop one map, with the files that it names.");
  }
  const read = async ([name, file]: [string, File]) => [name, await file.arrayBuffer()] as const;
  opener.open(Object.fromEntries(await Promise.all([...files].map(read))));
}

function listenForOpening(state: State): void {
  const [picker, opener] = [input("files"), new Opener(state)];
  button("open").onclick = () => picker.click();
  picker.onchange = () => {
    open(opener, [...(picker.files ?? [])]).catch(showError);
    picker.value = "";
  };
  for (const type of ["dragover", "dragleave", "drop"] as const) {
    addEventListener(type, (event) => {
      event.preventDefault();
      document.body.classList.toggle("dropping", type === "dragover");
      if (type !== "drop" || !event.dataTransfer) return;
      const { files, items } = event.dataTransfer;
      const entries = [...items].flatMap((item) => item.webkitGetAsEntry() ?? []);
      open(opener, [...files], entries).catch(showError);
    });
  }
}

function bindMaps(state: State): void {
  const [maps, group] = [element("example", HTMLSelectElement), element("kept", HTMLElement)];
  let listed = "";
  const list = async () => {
    const entries = await catalogue().catch(() => []);
    if (listed !== JSON.stringify(entries)) {
      listed = JSON.stringify(entries);
      group.replaceChildren(...entries.map(({ key, title }) => new Option(title, key)));
    }
    group.hidden = entries.length === 0;
    maps.value = state.work.shelf.key;
    button("discard").disabled = !isKey(maps.value);
    if (maps.selectedIndex < 0) maps.value = "";
  };
  maps.onchange = async () => {
    const work = await workAt(maps.value).catch(showError);
    if (work) showNotes([]);
    state.commit(work ?? state.work);
  };
  button("discard").onclick = async () => {
    await discard(state.work);
    showNotes(["The browser no longer keeps this work. It will again if you change it."]);
    await list();
  };
  state.addEventListener("stored", () => void list());
  addEventListener("focus", () => void list());
  state.save();
}

export function listenForFiles(state: State, stage: Stage): void {
  listenForOpening(state);
  bindMaps(state);
  button("save-level").onclick = () => {
    const { work, world } = state;
    const text = writeLevel({ ...work.level, occluders: occludersOf(work), lights: world.lamps });
    download(`${work.name}.json`, new Blob([text], { type: "application/json" }));
  };
  button("save-png").onclick = async () => {
    download(`${state.work.name}.png`, await stage.snapshot());
  };
}
