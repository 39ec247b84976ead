// Opening and saving.

import { Color, readLevel, writeLevel, type Loaded } from "lightmesh";
import { EXAMPLES } from "./examples.js";
import { button, download, element, input, showError, showNotes } from "./page.js";
import type { Stage } from "./stage.js";
import type { State } from "./state.js";
import { newWork, occludersOf, withLamp, withLevel } from "./work.js";

/** A map whose pictures were left behind still has its walls. */
function read(files: Record<string, ArrayBuffer>): Loaded {
  const walls = input("walls")
    .value.split(",")
    .map((name) => name.trim())
    .filter(Boolean);
  try {
    return readLevel(files, { walls });
  } catch (error) {
    const loaded = readLevel(files, { walls, skipPictures: true });
    loaded.warnings.push(`Its pictures were left out. ${(error as Error).message}`);
    return loaded;
  }
}

async function open(state: State, files: File[]): Promise<void> {
  if (files.length === 0) return;
  showNotes([]);
  const contents = await Promise.all(
    files.map(async (it) => [it.name, await it.arrayBuffer()] as const),
  );
  const { level, name, format, notes, warnings } = read(Object.fromEntries(contents));
  let work = newWork(name.replace(/\.[^.]*$/, ""), level);
  if (level.lights.length === 0 && !level.sun && Color.luminance(level.ambient) === 0) {
    work = withLamp(withLevel(work, { ambient: Color.linear("#3c4260") }), work.start);
    notes.push("It has no light, so a lamp and some ambient light were added.");
  }
  state.commit(work);
  showNotes([`Opened ${name}: ${format}.`, ...notes, ...warnings]);
}

export function listenForFiles(state: State, stage: Stage): void {
  const [picker, examples] = [input("files"), element("example", HTMLSelectElement)];
  let latest: File[] = [];
  const openFiles = (files?: FileList | null) => {
    input("walls").value = "";
    open(state, (latest = [...(files ?? [])])).catch(showError);
  };
  input("walls").onchange = () => open(state, latest);
  button("open").onclick = () => {
    picker.click();
  };
  picker.onchange = () => {
    openFiles(picker.files);
    picker.value = "";
  };
  for (const type of ["dragover", "dragleave", "drop"] as const) {
    addEventListener(type, (event) => {
      event.preventDefault();
      document.body.classList.toggle("dropping", type === "dragover");
      if (type === "drop") openFiles(event.dataTransfer?.files);
    });
  }
  examples.onchange = async () => {
    state.commit(await EXAMPLES[examples.value]());
    showNotes([]);
  };
  state.addEventListener("change", () => {
    examples.value = Object.hasOwn(EXAMPLES, state.work.name) ? state.work.name : "";
  });
  button("save-level").onclick = () => {
    const { work } = state;
    const text = writeLevel({ ...work.level, occluders: occludersOf(work) });
    download(`${work.name}.json`, new Blob([text], { type: "application/json" }));
  };
  button("save-png").onclick = async () => {
    download(`${state.work.name}.png`, await stage.snapshot());
  };
}
