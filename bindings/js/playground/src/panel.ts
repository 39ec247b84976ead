// The buttons and sliders, kept in step with the state.

import { Color, Level, type FullLight, type FullSun, type Rgb } from "lightmesh";
import { METHOD_NAMES, type Methods } from "./methods.js";
import { button, element, input, setText, showNotes } from "./page.js";
import { MODES, TOOLS, type State } from "./state.js";
import { HINTS } from "./tools.js";
import { extent, newTrail, withLevel, type Work } from "./work.js";

const DEGREE = Math.PI / 180;

function newSun(work: Work): FullSun | null {
  const size = extent(work);
  const sun = { shadowDirection: 320 * DEGREE, elevation: 30 * DEGREE, color: "#ffe8c0" };
  const look = { intensity: 0.7, softness: size / 500, defaultHeight: size / 25 };
  return Level.of({ sun: { ...sun, ...look } }).sun;
}

/** Ties each control to a value of the work. One with no value is disabled. */
function bindEdits(state: State): void {
  type Value = string | number | boolean | undefined;
  const bind = (
    id: string,
    read: (work: Work) => Value,
    write: (work: Work, field: HTMLInputElement) => Work,
  ) => {
    const field = input(id);
    field.oninput = () => {
      state.preview(write(state.work, field));
    };
    field.onchange = () => {
      state.commit();
    };
    state.addEventListener("change", () => {
      const value = read(state.work);
      field.disabled = value === undefined;
      if (typeof value === "boolean") field.checked = value;
      else if (value !== undefined) field.value = String(value);
    });
  };
  const ofLamp = (
    id: string,
    read: (lamp: FullLight) => Value,
    write: (field: HTMLInputElement) => Partial<FullLight>,
  ) => {
    const edit = (work: Work, field: HTMLInputElement) => {
      const { lights } = work.level;
      return withLevel(work, {
        lights: lights.with(state.lamp, { ...lights[state.lamp], ...write(field) }),
      });
    };
    bind(
      id,
      ({ level }) =>
        level.lights
          .slice(state.lamp, state.lamp + 1)
          .map(read)
          .at(0),
      edit,
    );
  };
  for (const [id, key] of [
    ["lamp-range", "range"],
    ["lamp-softness", "sourceRadius"],
  ] as const) {
    ofLamp(
      id,
      (lamp) => lamp[key] / extent(state.work),
      (it) => ({ [key]: it.valueAsNumber * extent(state.work) }),
    );
  }
  ofLamp(
    "lamp-color",
    (lamp) => Color.hex(lamp.color),
    (it) => ({ color: Color.linear(it.value) }),
  );
  ofLamp(
    "lamp-intensity",
    (lamp) => lamp.intensity,
    (it) => ({ intensity: it.valueAsNumber }),
  );
  for (const [id, key] of [
    ["sun-direction", "shadowDirection"],
    ["sun-elevation", "elevation"],
  ] as const) {
    bind(
      id,
      ({ level: { sun } }) =>
        sun ? ((sun[key] / DEGREE) % 360) + (sun[key] < 0 ? 360 : 0) : undefined,
      (work, it) =>
        withLevel(work, {
          sun: work.level.sun && { ...work.level.sun, [key]: it.valueAsNumber * DEGREE },
        }),
    );
  }
  bind(
    "sun",
    ({ level }) => level.sun !== null,
    (work, it) => ({
      ...withLevel(work, { sun: it.checked ? (work.spareSun ?? newSun(work)) : null }),
      spareSun: work.level.sun,
    }),
  );
  bind(
    "ambient",
    ({ level }) => Color.hex(level.ambient.map((it, at) => it + level.ambientForShow[at]) as Rgb),
    (work, it) => withLevel(work, { ambient: Color.linear(it.value), ambientForShow: [0, 0, 0] }),
  );
  bind(
    "outlines",
    (work) => work.showsWalls,
    (work, it) => ({ ...work, showsWalls: it.checked }),
  );
}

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
    const movesEye = tool === "move" && mode !== "light";
    setText("hint", movesEye ? "Drag the blue eye. Tap a door to open it." : HINTS[tool]);
    for (const part of document.querySelectorAll<HTMLElement>("[data-mode], [data-method]")) {
      part.hidden = part.dataset.mode !== mode && part.dataset.method !== methods.chosen;
    }
  });
  bindEdits(state);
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
