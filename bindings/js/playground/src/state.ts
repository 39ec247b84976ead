// All that the parts of the playground share.

import type { Point } from "lightmesh";
import { showError } from "./page.js";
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
  viewer: Point;
  mode: (typeof MODES)[number] = "light";
  tool: (typeof TOOLS)[number] = "move";
  /** The place in the level's list of the lamp that the panel edits. */
  lamp = 0;
  /** The keyboard's pointer, on screen. */
  cursor: Point | null = null;
  showsWalls = true;
  isPlaying = !matchMedia("(prefers-reduced-motion: reduce)").matches;
  isDragging = false;
  /** Seconds of play. */
  time = 0;
  isStale = true;

  constructor(work: Work) {
    super();
    this.history = new History(work);
    [this.world, this.view, this.viewer] = [new World(work), new View(work), work.start];
    this.#greet(work);
  }

  get work(): Work {
    return this.history.now;
  }

  /** How near the viewer comes to a wall. */
  get stride(): number {
    return Math.min(extent(this.work) / 160, this.work.tiles.size / 4);
  }

  /** Outlines would spoil a painted level. */
  #greet({ level }: Work): void {
    this.showsWalls = level.sprites.length === 0 && (level.background?.repeats ?? true);
    this.lamp = 0;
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
      [this.world, this.view, this.viewer] = [world, view, work.start];
      this.#greet(work);
    }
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

  save(): void {
    document.body.ariaBusy = "true";
    store({ work: this.work, fog: this.world.fog.save() }, this.viewer)
      .catch((error: unknown) => {
        showError(
          `Your work could not be stored, so save the level before you leave: ${String(error)}`,
        );
      })
      .finally(() => (document.body.ariaBusy = "false"));
  }
}
