// Shows how each method works, up to a `progress` from 0 to 1.

import { Shape, type Point, type Ray, type Region, type Scene } from "lightmesh";
import { edgesOf, figureOf } from "./figures.js";
import type { Pen } from "./pen.js";
import type { Wall } from "./work.js";

export const INK = {
  seen: "#ffc061",
  wrong: "#ff3d6e",
  mesh: "#4a5680",
  active: "#5ee6c4",
  even: "#ffe3b3",
  corner: "#5ee6c4",
  beside: "#7cc4ff",
  bisecting: "#c79bff",
};

const TURN = 2 * Math.PI;
/** Past this many, marks would only blot the picture. */
const MOST_MARKS = 4000;

const part = <Item>(items: Item[], progress: number) =>
  items.slice(0, Math.ceil(items.length * progress));

export function drawRegion(pen: Pen, region: Region, strength: number): void {
  const [x, y] = pen.place(region.eye);
  const glow = pen.canvas.createRadialGradient(x, y, 0, x, y, 600);
  glow.addColorStop(0, `rgb(255 192 97 / ${String(0.62 * strength)})`);
  glow.addColorStop(1, `rgb(255 160 70 / ${String(0.2 * strength)})`);
  pen.fill(pen.path(region.outline(), true), glow);
}

/** The ground that one region has and the other lacks. */
export function drawError(pen: Pen, found: Region, exact: Region): void {
  pen.fill(pen.paths([found.outline(), exact.outline()], true), `${INK.wrong}bb`, "evenodd");
}

/** A scene's triangles, and which lie next to which. */
export class Mesh {
  readonly revision: number;
  readonly #triangles: Float64Array[] = [];
  readonly #byEdge = new Map<string, Float64Array>();

  constructor(scene: Scene) {
    this.revision = scene.revision;
    const corners = scene.triangles();
    for (let at = 0; at < corners.length; at += 6) {
      const triangle = corners.subarray(at, at + 6);
      this.#triangles.push(triangle);
      for (const [from, to] of Mesh.#edges(triangle))
        this.#byEdge.set(String([from, to]), triangle);
    }
  }

  static #edges(triangle: Float64Array) {
    return [...edgesOf({ rings: [triangle], isClosed: true })];
  }

  /** The triangles that are seen into, in waves that spread from the eye's. */
  #waves(region: Region): Float64Array[][] {
    const [x, y] = region.eye;
    const isLeft = (t: Float64Array, from: number, to: number) =>
      (t[to] - t[from]) * (y - t[from + 1]) >= (t[to + 1] - t[from + 1]) * (x - t[from]);
    let wave = this.#triangles.filter(
      (it) => isLeft(it, 0, 2) && isLeft(it, 2, 4) && isLeft(it, 4, 0),
    );
    const [waves, met] = [[] as Float64Array[][], new Set(wave)];
    while (wave.length > 0 && met.size < MOST_MARKS) {
      wave = wave.filter((triangle) => region.visibleFraction(Shape.polygon(triangle)) > 1e-7);
      if (wave.length > 0) waves.push(wave);
      wave = wave
        .flatMap((it) => Mesh.#edges(it))
        .flatMap(([from, to]) => {
          const next = this.#byEdge.get(String([to, from]));
          return next && !met.has(next) && met.add(next).size ? [next] : [];
        });
    }
    return waves;
  }

  draw(pen: Pen, region: Region, progress: number): void {
    pen.stroke(pen.paths(this.#triangles, true), INK.mesh, 0.5);
    const waves = part(this.#waves(region), progress);
    const entered = pen.paths(waves.flat(), true);
    pen.clipped(entered, () => {
      drawRegion(pen, region, 0.8);
    });
    pen.stroke(entered, "#ffe3b377", 0.75);
    const front = pen.paths(progress < 1 ? (waves.at(-1) ?? []) : [], true);
    pen.fill(front, `${INK.active}33`);
    pen.stroke(front, INK.active, 1.25);
  }
}

export function drawSweep(
  pen: Pen,
  region: Region,
  walls: Wall[],
  far: number,
  progress: number,
): void {
  const [[x, y], arm] = [region.eye, TURN * progress];
  const angleOf = (at: Point) => (Math.atan2(at[1] - y, at[0] - x) + TURN) % TURN;
  const toward = (angle: number, length = far): Point => [
    x + length * Math.cos(angle),
    y + length * Math.sin(angle),
  ];
  const rim = Array.from({ length: 33 }, (_, step) => toward((arm * step) / 32));
  pen.clipped(pen.path([x, y, ...rim.flat()], true), () => {
    drawRegion(pen, region, 0.8);
  });

  const edges = walls.filter((wall) => !wall.open).flatMap((wall) => [...edgesOf(figureOf(wall))]);
  const passed = [...new Map(edges.flat().map((end) => [String(end), end])).values()]
    .map((end) => ({ end, angle: angleOf(end) }))
    .filter(({ angle }) => angle <= arm)
    .sort((a, b) => a.angle - b.angle)
    .map(({ end }) => end);
  pen.fill(pen.dots(passed.slice(-MOST_MARKS), 1.5), INK.beside);
  if (progress >= 1) return;

  const isCrossed = (ends: Point[]) => {
    const [a, b] = ends.map(angleOf).sort((a, b) => a - b);
    return (a <= arm && arm <= b) === b - a < Math.PI;
  };
  const nearest = toward(arm, region.distanceToward(arm));
  pen.stroke(pen.path([...nearest, ...toward(arm)], false), "#fff8", 1, [3, 5]);
  pen.stroke(pen.path([x, y, ...nearest], false), "#fff", 2);
  pen.stroke(
    pen.paths(
      edges.filter(isCrossed).map((ends) => ends.flat()),
      false,
    ),
    INK.active,
    4,
  );
  pen.fill(pen.dots([nearest], 4), "#fff");
  const last = passed.at(-1);
  if (last) pen.label(String(passed.length), last, INK.beside);
}

export function drawRays(pen: Pen, region: Region, rays: Ray[], progress: number): void {
  drawRegion(pen, region, 0.35);
  const { eye } = region;
  const stride = Math.ceil(rays.length / MOST_MARKS);
  const shown = part(
    rays.filter((_, index) => index % stride === 0),
    progress,
  );
  const opacity = rays.length > 600 ? "38" : "99";
  for (const purpose of ["beside", "bisecting", "corner", "even"] as const) {
    const ends = shown.filter((ray) => ray.purpose === purpose).map((ray) => ray.end);
    pen.stroke(
      pen.paths(
        ends.map((end) => [...eye, ...end]),
        false,
      ),
      INK[purpose] + opacity,
      0.75,
    );
    pen.fill(pen.dots(ends, 1.5), INK[purpose]);
  }
}

export function drawTileList(
  pen: Pen,
  eye: Point,
  size: number,
  edges: Float64Array,
  progress: number,
): void {
  const [x, y] = eye.map((at) => Math.floor(at / size) * size);
  const listed = Array.from({ length: edges.length / 4 }, (_, at) =>
    edges.subarray(4 * at, 4 * at + 4),
  );
  pen.stroke(pen.paths(part(listed, progress), false), INK.seen, 3);
  pen.fill(pen.box([x, y, x + size, y + size]), "#ffffff30");
  pen.stroke(pen.box([x, y, x + size, y + size]), "#fff", 2);
}
