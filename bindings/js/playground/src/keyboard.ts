// The keys: walking the viewer, and a cursor that works the tools as a pointer does.

import type { Point } from "lightmesh";
import { landmarks } from "./picking.js";
import { Press, REACH } from "./pointer.js";
import { TOOLS, type State } from "./state.js";
import { erased, hover, toggleNearestDoor } from "./tools.js";
import { apply } from "./view.js";

const ARROWS: Partial<Record<string, Point>> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
/** By their places, so that they suit any layout. */
const LETTERS: typeof ARROWS = { KeyA: [-1, 0], KeyD: [1, 0], KeyW: [0, -1], KeyS: [0, 1] };
const CURSOR_STEP = 10;

export class Keyboard {
  readonly #state: State;
  readonly #held = new Map<string, Point>();
  #press: Press | undefined;
  #visited = -1;

  constructor(state: State, stage: HTMLElement) {
    this.#state = state;
    addEventListener("keydown", (event) => {
      const isIn = (kinds: string) =>
        event.target instanceof Element && event.target.matches(kinds);
      if (isIn("[type=text]")) return;
      // Buttons have no use for the arrows, so they keep working the scene.
      const isFreeArrow = event.key in ARROWS && !isIn("select, [type=range], [type=radio]");
      if (
        this.#anywhere(event) ||
        ((isIn("#stage, body") || isFreeArrow) && this.#onStage(event))
      ) {
        event.preventDefault();
        state.touch();
      }
      // A letter would pick from the list of maps, and the letters are for walking.
      const isLetter = /^\p{L}$/u.test(event.key) && !event.ctrlKey && !event.metaKey;
      if (isIn("select") && isLetter) event.preventDefault();
    });
    addEventListener("keyup", ({ code }) => {
      if (this.#held.delete(code) && this.#held.size === 0) state.save();
    });
    addEventListener("blur", () => {
      if (this.#held.size > 0) state.save();
      this.#held.clear();
    });
    for (const type of ["blur", "pointerdown"]) {
      stage.addEventListener(
        type,
        () => {
          this.#end("release");
        },
        { capture: true },
      );
    }
  }

  /** Moves the viewer for as long as keys are held. */
  walk(seconds: number): void {
    const { world, view, viewer, speed } = this.#state;
    const [x, y] = [...this.#held.values()].reduce(
      ([x, y], step) => [x + step[0], y + step[1]],
      [0, 0],
    );
    if (x === 0 && y === 0) return;
    const length = (seconds * speed) / Math.hypot(x, y);
    this.#state.viewer = world.walk(viewer, [
      viewer[0] + x * length,
      viewer[1] + y * length * view.down,
    ]);
    this.#state.isStale = true;
    const at = apply(view.toScreen, this.#state.viewer);
    view.move(at, this.#inside(at, 0.02));
  }

  /** The nearest place that is this share of the stage from its edge. */
  #inside(at: Point, margin: number): Point {
    const { size } = this.#state.view;
    return at.map((it, axis) =>
      Math.max(margin * size[axis], Math.min((1 - margin) * size[axis], it)),
    ) as Point;
  }

  #end(how: "release" | "cancel"): void {
    const press = this.#press;
    this.#press = undefined;
    press?.[how]();
  }

  #anywhere({ key, code, ctrlKey, metaKey, altKey, shiftKey, repeat }: KeyboardEvent): boolean {
    const state = this.#state;
    if (ctrlKey || metaKey || altKey) {
      const letter = key.toLowerCase();
      if (altKey || state.isDragging || (letter !== "z" && letter !== "y")) return false;
      state.step(letter === "y" || shiftKey ? 1 : -1);
      return true;
    }
    const step = state.mode === "light" ? undefined : LETTERS[code];
    if (step) this.#held.set(code, step);
    else if (state.isDragging || (code === "KeyE" && repeat)) return false;
    else if (code === "KeyE" && state.mode !== "light") toggleNearestDoor(state);
    else if (/^[1-6]$/.test(key)) state.tool = TOOLS[Number(key) - 1];
    else if (key === "+" || key === "=" || key === "-") state.view.zoom(key === "-" ? 0.8 : 1.25);
    else return false;
    return true;
  }

  #onStage({ key, code, shiftKey, ctrlKey, metaKey, altKey, repeat }: KeyboardEvent): boolean {
    const state = this.#state;
    const { view, mode, tool } = state;
    const [arrow, at] = [ARROWS[key], state.cursor ?? (view.size.map((it) => it / 2) as Point)];
    if (ctrlKey || metaKey || altKey || (state.isDragging && !this.#press)) return false;
    if (arrow && mode !== "light" && tool === "move" && !state.cursor) this.#held.set(code, arrow);
    else if (arrow) {
      const length = CURSOR_STEP * (shiftKey ? 5 : 1);
      this.#moveCursor([at[0] + length * arrow[0], at[1] + length * arrow[1]]);
    } else if (key.toLowerCase() === "n" && !this.#press) {
      const places = landmarks(state);
      this.#visited = (this.#visited + (shiftKey ? places.length - 1 : 1)) % places.length || 0;
      if (places.length > 0) this.#moveCursor(apply(view.toScreen, places[this.#visited]));
      // Lamps hold still for the cursor.
      state.isPlaying = false;
    } else if (key === "Enter" || key === " ") {
      if (repeat) return true;
      if (this.#press) this.#end("release");
      else {
        this.#press = new Press(state, (state.cursor = at), REACH.fine);
        // What a press shows is there: a lamp is placed, and what a brush has done is stored.
        if (tool === "light") this.#end("release");
        else state.save();
      }
    } else if (key === "Escape") {
      this.#end("cancel");
      state.cursor = null;
    } else if ((key === "Delete" || key === "Backspace") && state.cursor && !this.#press) {
      state.commit(erased(state, view.toScene(at), REACH.fine * view.pixel, true));
    } else return false;
    return true;
  }

  #moveCursor(to: Point): void {
    const cursor = (this.#state.cursor = this.#inside(to, 0.01));
    const { view } = this.#state;
    view.move(to, cursor);
    if (this.#press) this.#press.drag(cursor);
    else hover(this.#state, view.toScene(cursor), REACH.fine * view.pixel);
  }
}
