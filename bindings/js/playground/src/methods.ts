// The five ways to find a region, with their time and error.

import { RayScan, Shape, TileScan, union, type Region } from "lightmesh";
import { drawError, drawRays, drawRegion, drawSweep, drawTileList, INK, Mesh } from "./diagrams.js";
import { element, input, setText } from "./page.js";
import type { Pen } from "./pen.js";
import type { State } from "./state.js";
import { extent } from "./work.js";

const ERROR = { "wrongly lit or dark": INK.wrong };
const CORNERS = { "at a corner": INK.corner, "a hair beside it": INK.beside, even: INK.even };

export const METHODS = {
  expansion: {
    title: "Expansion",
    story:
      "The floor is cut into triangles once. Sight starts in the eye's triangle and flows through each open edge into the next, narrowing at every corner, until a wall stops it. Hidden walls are never looked at, so a larger map costs no more.",
    key: { triangles: INK.mesh, "being entered": INK.active, seen: INK.seen },
  },
  sweep: {
    title: "Sweep",
    story:
      "The ends of all walls are sorted by angle, and an arm turns through them in that order. It keeps a list of the walls that it crosses, and the nearest is what the eye sees. It is exact and needs no triangles, but it sorts every wall, seen or not.",
    key: { "ends passed, in order": INK.beside, "walls on the arm": INK.active, seen: INK.seen },
  },
  rays: {
    title: "Even rays",
    story:
      "Rays go out at even angles, and their hits are joined up. Where two neighbours disagree, the gap is halved to close in on the corner. It works with any physics engine, but it cuts corners and misses whatever fits between two rays.",
    key: {
      even: INK.even,
      "halving a gap": INK.bisecting,
      "at a guessed corner": INK.corner,
      ...ERROR,
    },
  },
  "corner-rays": {
    title: "Corner rays",
    story:
      "The outline can only turn at a corner, so aim a ray at each, and one a hair to either side to find what lies behind. It is all but exact, at three rays for every corner in range, hidden or not.",
    key: { ...CORNERS, ...ERROR },
  },
  tiles: {
    title: "Tile lists",
    story:
      "When the eye enters a tile, the edges that face the tile are listed, nearest first. Until it leaves, rays are aimed at their ends and tested against that list alone. The time here leaves out making the list.",
    key: { "the tile's list": INK.seen, ...CORNERS, ...ERROR },
  },
};

export type Method = keyof typeof METHODS;
export const METHOD_NAMES = Object.keys(METHODS) as Method[];

/** Seconds for a diagram to be drawn, and then to be looked at. */
const [DRAWING, RESTING] = [7, 2];

function areaOf(ring: Float64Array): number {
  let doubled = 0;
  for (let at = 2; at + 2 < ring.length; at += 2) {
    const [ax, ay, bx, by] = [0, 1, 2, 3].map((k) => ring[at + k] - ring[k % 2]);
    doubled += ax * by - ay * bx;
  }
  return doubled / 2;
}

/** The area that is in just one of the two, as a share of the exact one. */
function errorOf(found: Region, exact: Region): number {
  const either = union([found, exact]).flatMap((shape) => Shape.rings(shape));
  const area = either.reduce((sum, ring) => sum + areaOf(ring), 0);
  return Math.max(0, 2 * area - found.area() - exact.area()) / exact.area() || 0;
}

/** A browser's clock is coarse, so the job is repeated for a millisecond or two. */
function millisecondsFor(job: () => unknown): number {
  const start = performance.now();
  let [count, elapsed] = [0, 0];
  for (; elapsed < 1; elapsed = performance.now() - start) {
    for (const end = 2 * count + 1; count < end; count++) job();
  }
  return elapsed / count;
}

function duration(milliseconds: number): string {
  const [value, unit] = milliseconds < 1 ? [1000 * milliseconds, "µs"] : [milliseconds, "ms"];
  return `${value.toFixed(value < 10 ? 1 : 0)} ${unit}`;
}

export class Methods {
  chosen: Method = "expansion";
  readonly #state: State;
  readonly #corners = new RayScan({ aimsAtCorners: true });
  #even = new RayScan();
  #tiles = new TileScan(1);
  #mesh: Mesh | undefined;
  #measured: State["world"] | undefined;
  #started = 0;
  #turn = 0;
  #nextTiming = 0;

  constructor(state: State) {
    this.#state = state;
    const body = element("methods", HTMLTableSectionElement);
    for (const name of METHOD_NAMES) {
      const [row, label] = [body.insertRow(), document.createElement("label")];
      const radio = Object.assign(document.createElement("input"), {
        type: "radio",
        name: "method",
        value: name,
      });
      label.append(radio, METHODS[name].title);
      row.insertCell().append(label);
      for (const column of ["time", "error"]) row.insertCell().id = `${name}-${column}`;
    }
    const aim = () => {
      const [rays, depth] = ["rays", "depth"].map((id) => {
        setText(`${id}-shown`, input(id).value);
        return input(id).valueAsNumber;
      });
      this.#even.free();
      this.#even = new RayScan({ rays, depth });
      state.touch();
    };
    for (const id of ["rays", "depth"]) input(id).addEventListener("input", aim);
    aim();
    input("progress").addEventListener("input", () => {
      this.#started = state.time - DRAWING * input("progress").valueAsNumber;
      state.isPlaying = false;
      state.touch();
    });
  }

  choose(method: Method): void {
    this.chosen = method;
    this.#started = this.#state.time - (this.#state.isPlaying ? 0 : DRAWING);
    setText("story", METHODS[method].story);
    const entries = Object.entries(METHODS[method].key).map(([text, ink]) => {
      const entry = Object.assign(document.createElement("li"), { textContent: text });
      entry.style.setProperty("--swatch", ink);
      return entry;
    });
    element("key", HTMLElement).replaceChildren(...entries);
  }

  #view(method: Method): Region {
    const { world, viewer, work } = this.#state;
    if (method === "expansion") return world.scene.view(viewer);
    if (method === "sweep") return world.sweep.view(viewer);
    if (this.#tiles.tileSize !== work.tiles.size) {
      this.#tiles.free();
      this.#tiles = new TileScan(work.tiles.size);
    }
    return this.#scan(method).view(world.scene, viewer);
  }

  #scan(method: Method) {
    return method === "rays" ? this.#even : method === "tiles" ? this.#tiles : this.#corners;
  }

  /** Measures the methods in turn, resting so that this takes a small share of the time. */
  measure(): void {
    if (this.#measured !== this.#state.world) {
      [this.#measured, this.#turn, this.#nextTiming] = [this.#state.world, 0, 0];
      for (const cell of document.querySelectorAll("#methods td[id]")) cell.replaceChildren();
    }
    const began = performance.now();
    if (began < this.#nextTiming) return;
    const method = METHOD_NAMES[this.#turn++ % METHOD_NAMES.length];
    const error = errorOf(this.#view(method), this.#view("expansion"));
    const time = Math.min(...[0, 1, 2].map(() => millisecondsFor(() => this.#view(method))));
    setText(`${method}-time`, duration(time));
    setText(`${method}-error`, `${(100 * error).toFixed(2)}%`);
    if (this.#turn >= METHOD_NAMES.length)
      this.#nextTiming = began + 10 * (performance.now() - began);
  }

  draw(pen: Pen): void {
    const { world, work, time } = this.#state;
    const progress = Math.min(1, ((time - this.#started) % (DRAWING + RESTING)) / DRAWING);
    input("progress").valueAsNumber = progress;
    const [method, region] = [this.chosen, this.#view(this.chosen)];
    if (region.isEmpty) {
      pen.label("Nothing is seen from here", this.#state.viewer, "#fff");
      return;
    }
    drawRegion(pen, region, 0.2);
    if (method === "expansion") {
      if (this.#mesh?.revision !== world.scene.revision) this.#mesh = new Mesh(world.scene);
      this.#mesh.draw(pen, region, progress);
    } else if (method === "sweep") drawSweep(pen, region, world.walls, 2 * extent(work), progress);
    else {
      drawError(pen, region, this.#view("expansion"));
      drawRays(pen, region, this.#scan(method).raysCast(), progress);
      if (method === "tiles")
        drawTileList(pen, region.eye, work.tiles.size, this.#tiles.edges(), progress);
    }
  }
}
