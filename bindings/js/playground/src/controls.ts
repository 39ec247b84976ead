// The sliders and switches that edit the selected lamp or wall, the sun and the scene.

import { Color, Level, type FullLight, type FullSun, type Rgb } from "lightmesh";
import { element, input } from "./page.js";
import type { State } from "./state.js";
import { extent, glowOf, withLevel, type Wall, type Work } from "./work.js";

type Value = string | number | boolean | undefined;
type Field = HTMLInputElement;

const DEGREE = Math.PI / 180;
const [GLASS, NEON] = ["#70c8ff", "#ff4fa0"];
/** How many times as bright as its colour a wall glows. */
const GLOW = 2;

/** Ties a control to a value of the work. With no value it is disabled. */
function bind(
  state: State,
  id: string,
  read: (work: Work) => Value,
  write: (work: Work, field: Field) => Work,
): void {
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
}

function bindLamp(state: State): void {
  const ofLamp = (
    id: string,
    read: (lamp: FullLight) => Value,
    write: (field: Field) => Partial<FullLight>,
  ) => {
    const edit = (work: Work, field: Field) => {
      const { lights } = work.level;
      const lamp = { ...lights[state.lamp], ...write(field) };
      return withLevel(work, { lights: lights.with(state.lamp, lamp) });
    };
    const value = ({ level: { lights } }: Work) =>
      state.lamp < lights.length ? read(lights[state.lamp]) : undefined;
    bind(state, id, value, edit);
  };
  for (const [id, key] of [
    ["lamp-range", "range"],
    ["lamp-softness", "sourceRadius"],
    ["lamp-height", "height"],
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
}

function withBounce(work: Work, isOn: boolean): Work {
  const { bounce } = work.level;
  const kept = bounce ?? work.spareBounce ?? Level.of({ bounce: {} }).bounce;
  return { ...withLevel(work, { bounce: isOn ? kept : null }), spareBounce: isOn ? null : kept };
}

function bindWall(state: State): void {
  const ofWall = (
    id: string,
    read: (wall: Wall) => Value,
    write: (field: Field, wall: Wall) => Partial<Wall>,
  ) => {
    const edit = (work: Work, field: Field) => {
      if (!state.selectedWall) return work;
      const changes = write(field, state.selectedWall);
      const wall = { ...state.selectedWall, ...changes };
      work = withLevel(work, { occluders: work.level.occluders.with(state.wall, wall) });
      // A glow is part of the bounced light.
      return changes.emits && glowOf(wall) ? withBounce(work, true) : work;
    };
    bind(state, id, () => state.selectedWall && read(state.selectedWall), edit);
  };
  const colorOf = (wall: Wall) => (wall.tint == null ? glowOf(wall) : Color.linear(wall.tint));
  ofWall(
    "wall-height",
    (wall) => Math.min(1, (wall.height ?? Infinity) / extent(state.work)),
    (it, { base = 0 }) => ({
      height: it.value === it.max ? null : Math.max(base, it.valueAsNumber * extent(state.work)),
    }),
  );
  // Glass takes no part in bounced light, so a wall is one or the other.
  const glass = (tint: Color | null): Partial<Wall> => ({ tint, emits: [0, 0, 0] });
  const glowing = (color: Color): Partial<Wall> => ({
    tint: null,
    emits: Color.linear(color).map((it) => it * GLOW) as Rgb,
  });
  ofWall(
    "wall-glass",
    (wall) => wall.tint != null,
    (it, wall) => glass(it.checked ? (colorOf(wall) ?? GLASS) : null),
  );
  ofWall(
    "wall-glow",
    (wall) => glowOf(wall) !== undefined,
    (it, wall) => glowing(it.checked ? (colorOf(wall) ?? NEON) : "#000"),
  );
  ofWall(
    "wall-color",
    (wall) => {
      const color = colorOf(wall);
      return color && Color.hex(color);
    },
    (it, wall) => (wall.tint == null ? glowing(it.value) : glass(it.value)),
  );
  state.addEventListener("change", () => {
    element("lamp", HTMLElement).hidden = state.selectedWall !== undefined;
    element("wall", HTMLElement).hidden = state.selectedWall === undefined;
  });
}

function newSun(work: Work): FullSun | null {
  const size = extent(work);
  const sun = { shadowDirection: 320 * DEGREE, elevation: 30 * DEGREE, color: "#ffe8c0" };
  const look = { intensity: 0.7, softness: size / 500, defaultHeight: size / 25 };
  return Level.of({ sun: { ...sun, ...look } }).sun;
}

function bindSun(state: State): void {
  for (const [id, key] of [
    ["sun-direction", "shadowDirection"],
    ["sun-elevation", "elevation"],
  ] as const) {
    bind(
      state,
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
    state,
    "sun",
    ({ level }) => level.sun !== null,
    (work, it) => ({
      ...withLevel(work, { sun: it.checked ? (work.spareSun ?? newSun(work)) : null }),
      spareSun: work.level.sun,
    }),
  );
}

function bindScene(state: State): void {
  bind(
    state,
    "ambient",
    ({ level }) => Color.hex(level.ambient.map((it, at) => it + level.ambientForShow[at]) as Rgb),
    (work, it) => withLevel(work, { ambient: Color.linear(it.value), ambientForShow: [0, 0, 0] }),
  );
  bind(
    state,
    "bounce",
    ({ level }) => level.bounce !== null,
    (work, it) => withBounce(work, it.checked),
  );
  bind(
    state,
    "outlines",
    (work) => work.showsWalls,
    (work, it) => ({ ...work, showsWalls: it.checked }),
  );
}

export function bindControls(state: State): void {
  for (const bindPart of [bindLamp, bindWall, bindSun, bindScene]) bindPart(state);
}
