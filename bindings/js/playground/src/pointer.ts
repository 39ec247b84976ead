// Mouse, pen and touch on the stage.

import type { Point } from "lightmesh";
import { distance } from "./figures.js";
import { grab } from "./picking.js";
import type { State } from "./state.js";
import { hover, PRESS, type Gesture } from "./tools.js";

/** How far from a thing a pointer may press, in pixels. In a tap it may slip two thirds as far. */
export const REACH = { fine: 12, touch: 20 };

/** One press of a tool, by a pointer or by the keyboard's cursor. Off anything, it pans. */
export class Press {
  readonly #state: State;
  readonly #gesture: Gesture;
  readonly #slip: number;
  #at: Point;
  #hasMoved = false;

  constructor(state: State, at: Point, reach: number, pans = false) {
    [this.#state, this.#at, this.#slip] = [state, at, (2 / 3) * reach];
    const { tool, view } = state;
    this.#gesture = pans ? {} : PRESS[tool](state, view.toScene(at), reach * view.pixel);
    state.isDragging = true;
    state.touch();
  }

  drag(to: Point): void {
    this.#hasMoved ||= distance(this.#at, to) > this.#slip;
    if (!this.#hasMoved) return;
    const { view } = this.#state;
    if (this.#gesture.drag) this.#gesture.drag(view.toScene(to));
    else view.move(this.#at, to);
    this.#at = to;
    this.#state.isStale = true;
  }

  release(): void {
    const state = this.#state;
    [state.isDragging, state.snaps] = [false, []];
    this.#gesture[this.#hasMoved ? "drop" : "tap"]?.();
    state.commit();
  }

  cancel(): void {
    [this.#state.isDragging, this.#state.snaps] = [false, []];
    this.#state.step(0);
  }
}

export function listenToPointers(state: State, stage: HTMLElement): void {
  const pointers = new Map<number, Point>();
  let press: Press | undefined;
  const placeOf = ({ clientX, clientY }: MouseEvent): Point => {
    const { left, top } = stage.getBoundingClientRect();
    return [clientX - left, clientY - top];
  };

  stage.addEventListener("pointerdown", (event) => {
    if (state.isDragging && !press) return;
    stage.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, placeOf(event));
    state.cursor = null;
    press?.cancel();
    const reach = event.pointerType === "touch" ? REACH.touch : REACH.fine;
    press =
      pointers.size === 1 ? new Press(state, placeOf(event), reach, event.button !== 0) : undefined;
  });

  stage.addEventListener("pointermove", (event) => {
    const [from, to, { view }] = [pointers.get(event.pointerId), placeOf(event), state];
    if (!from) {
      const [at, reach] = [view.toScene(to), REACH.fine * view.pixel];
      stage.style.cursor = state.tool !== "move" ? "" : grab(state, at, reach) ? "grab" : "default";
      if (!state.isDragging) hover(state, at, reach);
      return;
    }
    const other = [...pointers].find(([id]) => id !== event.pointerId)?.[1];
    pointers.set(event.pointerId, to);
    press?.drag(to);
    if (other) view.move(other, other, distance(other, to) / distance(other, from) || 1);
    state.isStale = true;
  });

  for (const [type, end] of [
    ["pointerup", "release"],
    ["pointercancel", "cancel"],
  ] as const) {
    stage.addEventListener(type, (event) => {
      pointers.delete(event.pointerId);
      const ended = press;
      press = undefined;
      ended?.[end]();
    });
  }

  const onWheel = (event: WheelEvent) => {
    event.preventDefault();
    state.view.move(placeOf(event), placeOf(event), Math.exp(-event.deltaY / 500));
    state.isStale = true;
  };
  stage.addEventListener("wheel", onWheel, { passive: false });
}
