// Draws in the scene's coordinates, with widths in pixels.

import type { Matrix, Point } from "lightmesh";
import { apply } from "./view.js";

/** Points are mapped here, in doubles, since a canvas's own transform loses far places. */
export class Pen {
  readonly canvas: CanvasRenderingContext2D;
  readonly #toScreen: Matrix;

  constructor(canvas: CanvasRenderingContext2D, toScreen: Matrix) {
    this.canvas = canvas;
    this.#toScreen = toScreen;
    canvas.lineCap = canvas.lineJoin = "round";
  }

  place(at: Point): Point {
    return apply(this.#toScreen, at);
  }

  /** Adds a flat list of points to a path. */
  path(points: ArrayLike<number>, isClosed: boolean, path = new Path2D()): Path2D {
    const [a, b, c, d, e, f] = this.#toScreen;
    for (let at = 0; at < points.length; at += 2) {
      const [x, y] = [
        a * points[at] + c * points[at + 1] + e,
        b * points[at] + d * points[at + 1] + f,
      ];
      if (at === 0) path.moveTo(x, y);
      else path.lineTo(x, y);
    }
    // `closePath` takes time for the whole of a long path, so the ring returns to its start instead.
    if (isClosed && points.length > 0) path.lineTo(...this.place([points[0], points[1]]));
    return path;
  }

  paths(lists: Iterable<ArrayLike<number>>, isClosed: boolean): Path2D {
    const path = new Path2D();
    for (const points of lists) this.path(points, isClosed, path);
    return path;
  }

  box([left, bottom, right, top]: readonly number[]): Path2D {
    return this.path([left, bottom, right, bottom, right, top, left, top], true);
  }

  dots(places: Iterable<Point>, radius: number): Path2D {
    const path = new Path2D();
    for (const place of places) {
      const [x, y] = this.place(place);
      path.moveTo(x + radius, y);
      path.arc(x, y, radius, 0, 2 * Math.PI);
    }
    return path;
  }

  fill(path: Path2D, style: string | CanvasGradient, rule: CanvasFillRule = "nonzero"): void {
    this.canvas.fillStyle = style;
    this.canvas.fill(path, rule);
  }

  stroke(path: Path2D, style: string, width = 1, dashes: number[] = []): void {
    Object.assign(this.canvas, { strokeStyle: style, lineWidth: width });
    this.canvas.setLineDash(dashes);
    this.canvas.stroke(path);
  }

  label(text: string, at: Point, style: string): void {
    const [x, y] = this.place(at);
    Object.assign(this.canvas, {
      font: "600 12px system-ui",
      fillStyle: style,
      strokeStyle: "#0b0d14",
      lineWidth: 3,
    });
    this.canvas.setLineDash([]);
    this.canvas.strokeText(text, x + 6, y - 6);
    this.canvas.fillText(text, x + 6, y - 6);
  }

  clipped(path: Path2D, draw: () => void): void {
    this.canvas.save();
    this.canvas.clip(path);
    draw();
    this.canvas.restore();
  }
}
