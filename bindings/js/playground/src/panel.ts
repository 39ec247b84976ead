// The buttons and the choices of mode and tool, kept in step with the state.

import { bindControls } from "./controls.js";
import { METHOD_NAMES, type Methods } from "./methods.js";
import { button, element, setText, showNotes } from "./page.js";
import { MODES, TOOLS, type State } from "./state.js";
import { EYE_HINTS, HINTS } from "./tools.js";
import { newTrail } from "./work.js";

function bindRadios<Name extends string>(
  state: State,
  group: string,
  names: readonly Name[],
  read: () => Name,
  write: (name: Name) => void,
): void {
  document.querySelectorAll<HTMLInputElement>(`[name=${group}]`).forEach((radio, index) => {
    radio.onchange = () => {
      write(names[index]);
      state.touch();
    };
    state.addEventListener("change", () => (radio.checked = names[index] === read()));
  });
}

/** The address names the mode and the method, so that a link opens on them. */
function bindAddress(state: State, methods: Methods): void {
  const follow = () => {
    const [mode, method] = location.hash.slice(1).split("/");
    state.mode = MODES.find((name) => name === mode) ?? "light";
    methods.choose(METHOD_NAMES.find((name) => name === method) ?? methods.chosen);
    state.touch();
  };
  const go = (mode: State["mode"], method = methods.chosen) => {
    const address = mode === "methods" ? `#${mode}/${method}` : `#${mode}`;
    history[mode === state.mode ? "replaceState" : "pushState"](null, "", address);
    follow();
  };
  bindRadios(state, "mode", MODES, () => state.mode, go);
  bindRadios(
    state,
    "method",
    METHOD_NAMES,
    () => methods.chosen,
    (name) => {
      go("methods", name);
    },
  );
  addEventListener("hashchange", follow);
  follow();
}

export function bindPanel(state: State, methods: Methods): void {
  const actions: Record<string, () => unknown> = {
    undo: () => {
      state.step(-1);
    },
    redo: () => {
      state.step(1);
    },
    play: () => (state.isPlaying = !state.isPlaying),
    dismiss: () => {
      showNotes([]);
    },
    "zoom-in": () => {
      state.view.zoom(1.5);
    },
    "zoom-out": () => {
      state.view.zoom(1 / 1.5);
    },
    "zoom-fit": () => {
      state.view.fit();
    },
    forget() {
      const { work } = state;
      state.commit({ ...work, trail: newTrail(work.frame, work.trail.walker) });
    },
  };
  for (const [id, act] of Object.entries(actions)) {
    element(id, HTMLElement).onclick = () => {
      act();
      state.touch();
    };
  }
  state.addEventListener("change", () => {
    const { history, mode, tool, isPlaying } = state;
    button("undo").disabled = !history.canUndo;
    button("redo").disabled = !history.canRedo;
    setText("play", isPlaying ? "Pause" : "Play");
    setText("hint", tool === "move" && mode !== "light" ? EYE_HINTS[mode] : HINTS[tool]);
    for (const part of document.querySelectorAll<HTMLElement>("[data-mode], [data-method]")) {
      part.hidden = part.dataset.mode !== mode && part.dataset.method !== methods.chosen;
    }
  });
  bindControls(state);
  bindRadios(
    state,
    "tool",
    TOOLS,
    () => state.tool,
    (tool) => (state.tool = tool),
  );
  bindAddress(state, methods);
  // A choice made with a pointer hands the arrows to the stage. One made by key keeps the focus.
  let isPointing = false;
  for (const type of ["pointerdown", "keydown"]) {
    addEventListener(type, () => (isPointing = type === "pointerdown"), { capture: true });
  }
  for (const [type, kind] of Object.entries({ click: "[type=radio]", change: "select" })) {
    addEventListener(type, ({ target }) => {
      if (isPointing && target instanceof Element && target.matches(kind))
        element("stage", HTMLElement).focus({ preventScroll: true });
    });
  }
}
