// All that the parts of the playground share.

import type { Point } from "lightmesh";
import { between, distance } from "./figures.js";
import { showError, showNotes } from "./page.js";
import { store } from "./storage.js";
import { View } from "./view.js";
import { extent, History, type Wall, type Work } from "./work.js";
import { World } from "./world.js";

export const MODES = ["light", "fog", "methods"] as const;
export const TOOLS = ["move", "light", "wall", "door", "tiles", "erase"] as const;

const STRIDES_A_SECOND = 28;

export class State extends EventTarget {
  readonly history: History;
  world: World;
  view: View;
  mode: (typeof MODES)[number] = "light";
  tool: (typeof TOOLS)[number] = "move";
  /** The place in the level's list of the lamp that the panel edits. */
  lamp = 0;
  /** The same for a wall, which the panel then shows instead, or −1. */
  wall = -1;
  /** The points that the walker has yet to pass, on its way to a tap. */
  route: Point[] = [];
  /** The keyboard's pointer, on screen. */
  cursor: Point | null = null;
  /** The places that the ends of a wall have snapped to, or would. */
  snaps: Point[] = [];
  isPlaying = !matchMedia("(prefers-reduced-motion: reduce)").matches;
  isDragging = false;
  /** Seconds of play. */
  time = 0;
  isStale = true;
  /** The eye of the methods, once it has left the walker. It goes through walls, as no walker may. */
  #eye: Point | undefined;
  #writes = 0;

  constructor(work: Work) {
    super();
    this.history = new History(work);
    [this.world, this.view] = [new World(work), new View(work)];
  }

  get work(): Work {
    return this.history.now;
  }

  get selectedWall(): Wall | undefined {
    return this.wall < 0 ? undefined : this.work.level.occluders[this.wall];
  }

  get viewer(): Point {
    return (this.mode === "methods" ? this.#eye : undefined) ?? this.work.trail.walker;
  }

  set viewer(place: Point) {
    this.route = [];
    if (this.mode === "methods") this.#eye = place;
    else this.work.trail.walker = place;
  }

  /** How far the viewer walks in a second. */
  get speed(): number {
    return STRIDES_A_SECOND * this.world.stride;
  }

  /** Takes the walker along its route. */
  travel(seconds: number): void {
    const {
      route,
      work: { trail },
    } = this;
    if (route.length === 0 || this.mode !== "fog") return;
    let left = seconds * this.speed;
    while (route.length > 0 && left > 0) {
      const length = distance(trail.walker, route[0]);
      trail.walker = left < length ? between(trail.walker, route[0], left / length) : route[0];
      if (left >= length) route.shift();
      left -= length;
    }
    this.isStale = true;
    if (route.length === 0) this.save();
  }

  /** Moves the lamps on and, in fog, lets the walker look round. */
  look(): void {
    const { world, work, mode } = this;
    world.animate(this.time);
    const eye = { position: work.trail.walker, range: extent(work) / 2.5 };
    const sight = { eye, darkvision: eye.range / 3, soak: 2 * world.stride };
    world.lighting.setViewers(mode === "fog" ? [sight] : null);
    if (mode === "fog") world.lighting.explore(world.scene, work.trail.fog);
  }

  /** Has the scene and the panel drawn again. */
  touch(): void {
    this.isStale = true;
    this.dispatchEvent(new Event("change"));
  }

  /** Shows a change that is still being made. If the engine refuses another map, nothing changes. */
  preview(work: Work): void {
    if (this.world.suits(work)) this.world.follow(work);
    else {
      const [world, view] = [new World(work), new View(work)];
      this.world.free();
      view.size = this.view.size;
      [this.world, this.view, this.lamp, this.wall, this.#eye] = [world, view, 0, -1, undefined];
    }
    this.#letGo(this.work, work);
    this.world.animate(this.time);
    this.history.now = work;
    this.touch();
  }

  /** Drops the route and the selected wall, if a change may have put them out of date. */
  #letGo(old: Work, { level: { occluders }, tiles, trail }: Work): void {
    const isSame = occluders === old.level.occluders && tiles === old.tiles && trail === old.trail;
    if (!isSame) this.route = [];
    if (occluders.length !== old.level.occluders.length) this.wall = -1;
  }

  /** Makes what is shown a step that can be undone. */
  commit(work = this.work): void {
    this.preview(work);
    this.history.commit();
    this.world.settle();
    this.save();
    this.touch();
  }

  /** As `History.step`. */
  step(by: number): void {
    const shown = this.work;
    this.history.step(by);
    this.#letGo(shown, this.work);
    this.commit();
  }

  /** Stores the work, if it has changed. */
  save(): void {
    this.look();
    document.body.ariaBusy = String(++this.#writes > 0);
    store(this.work)
      .then((isCopy) => {
        if (isCopy) showNotes(["Another tab has changed this work, so this is now a copy of it."]);
      })
      .catch((error: unknown) => {
        showError(
          `Your work could not be stored, so save the level before you leave: ${String(error)}`,
        );
      })
      .finally(() => {
        document.body.ariaBusy = String(--this.#writes > 0);
        this.dispatchEvent(new Event("stored"));
      });
  }
}
