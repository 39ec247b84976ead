// Which part of the world is on the stage.

import { Camera, type Matrix, type Point } from "lightmesh";
import type { Work } from "./work.js";

export function apply([a, b, c, d, e, f]: Readonly<Matrix>, [x, y]: Readonly<Point>): Point {
  return [a * x + c * y + e, b * x + d * y + f];
}

/** Screen positions are in CSS pixels from the stage's top left. */
export class View {
  size: Point = [1, 1];
  #frame: Work["frame"];
  #yDown: boolean;
  #center: Point = [0, 0];
  #zoom = 1;

  constructor({ frame, level }: Work) {
    this.#frame = frame;
    this.#yDown = level.yDown;
    this.fit();
  }

  fit(): void {
    const [left, bottom, right, top] = this.#frame;
    this.#center = [(left + right) / 2, (bottom + top) / 2];
    this.#zoom = 1;
  }

  /** The side of a pixel, in the scene's units. */
  get pixel(): number {
    const [left, bottom, right, top] = this.#frame;
    return Math.max((right - left) / this.size[0], (top - bottom) / this.size[1]) / this.#zoom;
  }

  /** The step in the scene that goes one unit down the screen. */
  get down(): number {
    return this.#yDown ? 1 : -1;
  }

  get camera(): Camera {
    return { center: this.#center, size: this.size.map((side) => side * this.pixel) };
  }

  get toScreen(): Matrix {
    return Camera.toPixels(this.camera, this.size, this.#yDown);
  }

  toScene(screen: Point): Point {
    return apply(Camera.toScene(this.camera, this.size, this.#yDown), screen);
  }

  /** Zooms by `factor`, and brings what was at `from` on screen to `to`. */
  move(from: Point, to: Point, factor = 1): void {
    const held = this.toScene(from);
    this.#zoom = Math.max(0.5, Math.min(500, this.#zoom * factor));
    const now = this.toScene(to);
    this.#center = this.#center.map((at, axis) =>
      Math.max(this.#frame[axis], Math.min(this.#frame[axis + 2], at + held[axis] - now[axis])),
    ) as Point;
  }

  zoom(factor: number): void {
    const middle = this.size.map((side) => side / 2) as Point;
    this.move(middle, middle, factor);
  }
}
