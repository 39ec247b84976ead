// The engine's objects, kept in step with the work.

import { Channels, Lighting, Scene, Sweep } from "lightmesh";
import type { FullLight, OccluderId, Point } from "lightmesh";
import { between, figureOf, middle } from "./figures.js";
import { occludersOf, type Motion, type Wall, type Work } from "./work.js";

/** What stops a body. Foundry's windows block it, and its curtains do not. */
const MOVEMENT = Channels.custom(0);

function moved(scene: Scene, lamp: FullLight, motion: Motion, time: number, seed: number) {
  const { position, facing, intensity, range } = lamp;
  if (motion === "spin") return { facing: facing + 0.6 * time };
  if (motion === "flicker") {
    const waves = Math.sin(7.1 * time + 2 * seed) + Math.sin(12.7 * time + 5 * seed);
    return { intensity: intensity * (1 + 0.05 * waves) };
  }
  const [turn, widest] = [(seed % 2 ? -0.5 : 0.35) * time, Math.min(range ** 2 / 700, 4)];
  const offset = [Math.cos(turn), Math.sin(turn)];
  const room = scene.raycast({ position, range: 2 * widest }, offset)?.distance ?? Infinity;
  const radius = Math.min(widest, 0.9 * room);
  return { position: position.map((at, axis) => at + radius * offset[axis]) as Point };
}

export class World {
  readonly scene: Scene;
  lighting: Lighting;
  /** An even gloom, for diagrams to be drawn over. */
  readonly gloom: Lighting;
  walls: Wall[];
  /** Each lamp as it is at the moment. */
  lamps: FullLight[] = [];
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
    const { lights, sun, sprites, ambient, ambientForShow } = work.level;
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
    this.lighting.setAmbientForShow(ambientForShow);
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
      const changes = motion ? moved(this.scene, lamp, motion, time, index) : {};
      if (motion) this.lighting.edit(id, changes);
      return { ...lamp, ...changes };
    });
  }

  /** Where a step ends: it slides along walls, and keeps about `radius` away from them. */
  walk(from: Point, step: Point, radius: number): Point {
    const body = (position: Point, range: number) => ({ position, range, channels: MOVEMENT });
    if (this.scene.isSolid(body(from, 0))) return [from[0] + step[0], from[1] + step[1]];
    for (const axis of [0, 1].filter((axis) => step[axis] !== 0)) {
      const [length, direction] = [Math.abs(step[axis]), [0, 0]];
      direction[axis] = Math.sign(step[axis]);
      const hit = this.scene.raycast(body(from, length + radius), direction);
      const free = hit ? Math.max(0, hit.distance - radius) : length;
      const [start, end] = [from, from.with(axis, from[axis] + direction[axis] * free) as Point];
      // A ray misses a wall that it runs along, so a line across the body must stay clear too.
      const isClear = (at: Point, ahead: number) => {
        const nose = at.with(axis, at[axis] + direction[axis] * ahead);
        const side = (by: number) => nose.with(1 - axis, nose[1 - axis] + by) as Point;
        return this.scene.sees(body(side(-radius / 4), radius), side(radius / 4));
      };
      const [parts, hugsWall] = [Math.ceil((4 * free) / radius), !isClear(start, 0)];
      for (let part = 1; part <= parts; part++) {
        const next = between(start, end, part / parts);
        if (!hugsWall && !isClear(next, radius / 2)) break;
        from = next;
      }
    }
    return from;
  }

  /** Whether nothing stands between a body and the middle of a door. */
  reaches(position: Point, door: Wall): boolean {
    const ignored = [this.#ids.get(door) ?? []].flat();
    return this.scene.sees({ position, channels: MOVEMENT, ignored }, middle(figureOf(door).box));
  }

  free(): void {
    for (const part of [this.scene, this.lighting, this.gloom, this.#sweep]) part?.free();
  }
}
