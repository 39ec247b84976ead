// All that the parts of the playground share.

import type { Point } from "lightmesh";
import { showError, showNotes } from "./page.js";
import { store } from "./storage.js";
import { View } from "./view.js";
import { extent, History, type Work } from "./work.js";
import { World } from "./world.js";

export const MODES = ["light", "fog", "methods"] as const;
export const TOOLS = ["move", "light", "wall", "door", "tiles", "erase"] as const;

export class State extends EventTarget {
  readonly history: History;
  world: World;
  view: View;
  mode: (typeof MODES)[number] = "light";
  tool: (typeof TOOLS)[number] = "move";
  /** The place in the level's list of the lamp that the panel edits. */
  lamp = 0;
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

  get viewer(): Point {
    return (this.mode === "methods" ? this.#eye : undefined) ?? this.work.trail.walker;
  }

  set viewer(place: Point) {
    if (this.mode === "methods") this.#eye = place;
    else this.work.trail.walker = place;
  }

  /** How near the viewer comes to a wall. */
  get stride(): number {
    return Math.min(extent(this.work) / 160, this.work.tiles.size / 4);
  }

  /** Moves the lamps on and, in fog, lets the walker look round. */
  look(): void {
    const { world, work, mode, stride } = this;
    world.animate(this.time);
    const eye = { position: work.trail.walker, range: extent(work) / 2.5 };
    const sight = { eye, darkvision: eye.range / 3, soak: 2 * stride };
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
      [this.world, this.view, this.lamp, this.#eye] = [world, view, 0, undefined];
    }
    this.world.animate(this.time);
    this.history.now = work;
    this.touch();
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
    this.history.step(by);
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
