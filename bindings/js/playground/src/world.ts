// The engine's objects, kept in step with the work.

import { Fog, Lighting, Scene, Shape, Sweep } from "lightmesh";
import type { FullLight, OccluderId, Point, Rect } from "lightmesh";
import { extent, occludersOf, type Motion, type Wall, type Work } from "./work.js";

/** An occluder where it stands. */
export interface Figure {
  rings: Float64Array[];
  isClosed: boolean;
  box: Rect;
}

const figures = new WeakMap<Wall, Figure>();

export function figureOf(wall: Wall): Figure {
  let figure = figures.get(wall);
  if (!figure) {
    const rings = Shape.rings(wall.shape, wall.transform);
    const isClosed = wall.body !== "wall" || wall.shape.kind !== "polyline";
    figures.set(wall, (figure = { rings, isClosed, box: boxOf(rings) }));
  }
  return figure;
}

export function boxOf(rings: Float64Array[]): Rect {
  const box: Rect = [Infinity, Infinity, -Infinity, -Infinity];
  for (const ring of rings) {
    ring.forEach((value, at) => {
      box[at % 2] = Math.min(box[at % 2], value);
      box[2 + (at % 2)] = Math.max(box[2 + (at % 2)], value);
    });
  }
  return box;
}

export function* edgesOf({ rings, isClosed }: Omit<Figure, "box">): Generator<[Point, Point]> {
  for (const ring of rings) {
    for (let at = 0; at < ring.length - (isClosed ? 0 : 2); at += 2) {
      const next = (at + 2) % ring.length;
      yield [
        [ring[at], ring[at + 1]],
        [ring[next], ring[next + 1]],
      ];
    }
  }
}

function moved(lamp: FullLight, motion: Motion, time: number, seed: number) {
  const { position, facing, intensity, range } = lamp;
  if (motion === "spin") return { facing: facing + 0.6 * time };
  if (motion === "flicker") {
    const waves = Math.sin(7.1 * time + 2 * seed) + Math.sin(12.7 * time + 5 * seed);
    return { intensity: intensity * (1 + 0.05 * waves) };
  }
  const [turn, radius] = [(seed % 2 ? -0.5 : 0.35) * time, range ** 2 / 700];
  const offset = [Math.cos(turn), Math.sin(turn)];
  return { position: position.map((at, axis) => at + Math.min(radius, 4) * offset[axis]) as Point };
}

export class World {
  readonly scene: Scene;
  readonly fog: Fog;
  lighting: Lighting;
  /** An even gloom, for diagrams to be drawn over. */
  readonly gloom: Lighting;
  walls: Wall[];
  /** Where each lamp is at the moment. */
  lamps: Point[] = [];
  #work: Work;
  #ids: Map<Wall, OccluderId>;
  #sweep: Sweep | undefined;
  #settled: number;

  constructor(work: Work) {
    this.#work = work;
    this.walls = occludersOf(work);
    this.scene = new Scene(this.#source);
    this.#settled = this.scene.revision;
    this.#ids = new Map(this.scene.ids().map((id, index) => [this.walls[index], id]));
    this.fog = new Fog(extent(work) / 1000);
    this.lighting = new Lighting(work.level);
    this.gloom = new Lighting({ yDown: work.level.yDown, ambient: "#131726" });
  }

  get #source() {
    return { bounds: this.#work.frame, weld: this.#work.level.weld, occluders: this.walls };
  }

  get sweep(): Sweep {
    return (this.#sweep ??= new Sweep(this.#source));
  }

  /** Whether the work is an edit of this world's, and not another map. */
  suits(work: Work): boolean {
    return work.frame === this.#work.frame;
  }

  follow(work: Work): void {
    const old = this.#work;
    this.#work = work;
    if (work.level.occluders !== old.level.occluders || work.tiles !== old.tiles) {
      this.#followWalls(occludersOf(work));
    }
    const { lights, sun, sprites, ambient } = work.level;
    if (lights.length !== old.level.lights.length) {
      this.lighting.free();
      this.lighting = new Lighting(work.level);
      return;
    }
    this.lighting.ids().forEach((id, index) => {
      if (lights[index] !== old.level.lights[index]) this.lighting.set(id, lights[index]);
    });
    if (sprites !== old.level.sprites) this.lighting.setSprites(sprites);
    this.lighting.setSun(sun);
    this.lighting.setAmbient(ambient);
  }

  #followWalls(walls: Wall[]): void {
    const wanted = new Set((this.walls = walls));
    for (const [wall, id] of this.#ids) {
      if (!wanted.has(wall) && this.#ids.delete(wall)) this.scene.remove(id);
    }
    for (const wall of walls) if (!this.#ids.has(wall)) this.#ids.set(wall, this.scene.add(wall));
    this.#sweep?.free();
    this.#sweep = undefined;
  }

  /** Takes the edits into the triangulation. */
  settle(): void {
    if (this.#settled !== this.scene.revision) this.scene.settle();
    this.#settled = this.scene.revision;
  }

  animate(time: number): void {
    const { level, motions } = this.#work;
    this.lamps = this.lighting.ids().map((id, index) => {
      const [lamp, motion] = [level.lights[index], motions[index]];
      const changes = motion ? moved(lamp, motion, time, index) : {};
      if (motion) this.lighting.edit(id, changes);
      return { ...lamp, ...changes }.position;
    });
  }

  /** Where a step ends: it slides along walls, and keeps `radius` away from them. */
  walk(from: Point, step: Point, radius: number): Point {
    const to: Point = [...from];
    const isStuck = this.scene.isSolid(from);
    for (const axis of [0, 1].filter((axis) => step[axis] !== 0)) {
      const [length, direction] = [Math.abs(step[axis]), [0, 0]];
      direction[axis] = Math.sign(step[axis]);
      const hit = isStuck
        ? null
        : this.scene.raycast({ position: to, range: length + radius }, direction);
      to[axis] += direction[axis] * (hit ? Math.max(0, hit.distance - radius) : length);
    }
    return to;
  }

  free(): void {
    for (const part of [this.scene, this.fog, this.lighting, this.gloom, this.#sweep]) part?.free();
  }
}
