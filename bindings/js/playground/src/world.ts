// The engine's objects, kept in step with the work.

import { Channels, Lighting, Pathfinder, Scene, Sweep } from "lightmesh";
import type { FullLight, OccluderId, Point } from "lightmesh";
import { figureOf, middle } from "./figures.js";
import { extent, occludersOf, type Motion, type Wall, type Work } from "./work.js";

function moved(scene: Scene, lamp: FullLight, motion: Motion, time: number, seed: number) {
  const { position, facing, range } = lamp;
  if (motion === "spin") return { facing: facing + 0.6 * time };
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
  /** The walker's radius. */
  readonly stride: number;
  walls: Wall[];
  /** Each lamp as it is at the moment. */
  lamps: FullLight[] = [];
  #work: Work;
  #ids: Map<Wall, OccluderId>;
  #sweep: Sweep | undefined;
  #settled: number;
  readonly #pathfinder: Pathfinder;

  constructor(work: Work) {
    this.#work = work;
    this.walls = occludersOf(work);
    this.scene = new Scene(this.#source);
    this.#settled = this.scene.revision;
    this.#ids = new Map(this.scene.ids().map((id, index) => [this.walls[index], id]));
    this.lighting = new Lighting(work.level);
    this.gloom = new Lighting({ yDown: work.level.yDown, ambient: "#131726" });
    this.stride = Math.min(extent(work) / 160, work.tiles.size / 4);
    this.#pathfinder = new Pathfinder({ radius: this.stride });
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
    const { lights, sun, bounce, sprites, ambient, ambientForShow } = work.level;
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
    this.lighting.setBounce(bounce);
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
    this.lighting.setTime(time);
    this.lamps = this.lighting.ids().map((id, index) => {
      const [lamp, motion] = [level.lights[index], motions[index]];
      const changes = motion ? moved(this.scene, lamp, motion, time, index) : {};
      if (motion) this.lighting.edit(id, changes);
      return { ...lamp, ...changes };
    });
  }

  /** Where a step toward `to` ends. One who has been walled up in a solid may walk out. */
  walk(from: Point, to: Point): Point {
    const { position, isStuck } = this.scene.moveAndSlide({ radius: this.stride }, from, to);
    return isStuck ? to : position;
  }

  /** The points to head for in turn, on the shortest way. Without a way there are none. */
  route(from: Point, to: Point): Point[] {
    const [start, goal] = [from, to].map((end) => this.walk(end, end));
    const points = this.#pathfinder.path(this.scene, start, goal)?.points ?? [];
    return Array.from({ length: points.length / 2 }, (_, at) => [
      points[2 * at],
      points[2 * at + 1],
    ]);
  }

  /** Whether nothing stands between a body and the middle of a door. */
  reaches(position: Point, door: Wall): boolean {
    const ignored = [this.#ids.get(door) ?? []].flat();
    return this.scene.sees(
      { position, channels: Channels.MOVEMENT, ignored },
      middle(figureOf(door).box),
    );
  }

  free(): void {
    for (const part of [this.scene, this.lighting, this.gloom, this.#sweep, this.#pathfinder])
      part?.free();
  }
}
