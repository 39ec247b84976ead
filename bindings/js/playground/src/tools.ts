// What each tool does, from the press of a pointer to its release.

import { Occluder, Shape, type Matrix, type Point } from "lightmesh";
import { distance, distanceTo, holds, nearest, pick, spriteBox, type Thing } from "./picking.js";
import type { State } from "./state.js";
import { withLamp, withLevel, type Wall, type Work } from "./work.js";
import { edgesOf, figureOf } from "./world.js";

export interface Gesture {
  /** The pointer has moved to this place in the scene. */
  drag?(to: Point): void;
  /** It was let go without having moved. */
  tap?(): void;
}

type Tool = (state: State, at: Point, reach: number) => Gesture | null;

export const HINTS: Record<State["tool"], string> = {
  move: "Drag anything. Tap a door to open it.",
  light: "Tap to add a lamp.",
  wall: "Drag to draw a wall. Its ends snap to corners.",
  door: "Drag to draw a door.",
  tiles: "Drag to paint tiles. Start on a painted one to clear them.",
  erase: "Drag over things to erase them.",
};

function toggled(work: Work, index: number): Work {
  const { occluders } = work.level;
  const door = { ...occluders[index], open: !occluders[index].open };
  return withLevel(work, { occluders: occluders.with(index, door) });
}

export function toggleNearestDoor(state: State): void {
  const { work, viewer, stride } = state;
  const distances = work.level.occluders.map((it) => (it.door ? distanceTo(it, viewer) : Infinity));
  const index = nearest(distances, 8 * stride);
  if (index >= 0) state.commit(toggled(work, index));
}

/** The walls that belong to a sprite: a house's, say. */
function wallsOf({ level }: Work, { kind, index }: Thing): Set<Wall> {
  if (kind !== "sprite") return new Set(kind === "wall" ? [level.occluders[index]] : []);
  const box = spriteBox(level.sprites[index], level.yDown);
  const isWithin = ([a, b, c, d]: number[]) => holds(box, [a, b], 1e-9) && holds(box, [c, d], 1e-9);
  return new Set(level.occluders.filter((wall) => isWithin(figureOf(wall).box)));
}

function shifted(work: Work, thing: Thing, [x, y]: Point): Work {
  const { lights, sprites, occluders } = work.level;
  const shift = <Item extends { position: Point }>(items: Item[]) => {
    const item = items[thing.index];
    return items.with(thing.index, {
      ...item,
      position: [item.position[0] + x, item.position[1] + y],
    });
  };
  if (thing.kind === "lamp") return withLevel(work, { lights: shift(lights) });
  const walls = wallsOf(work, thing);
  const carry = (wall: Wall): Wall => {
    const [a, b, c, d, e, f] = wall.transform ?? [1, 0, 0, 1, 0, 0];
    return { ...wall, transform: [a, b, c, d, e + x, f + y] satisfies Matrix };
  };
  return withLevel(work, {
    sprites: thing.kind === "sprite" ? shift(sprites) : sprites,
    occluders: walls.size ? occluders.map((it) => (walls.has(it) ? carry(it) : it)) : occluders,
  });
}

export function without(work: Work, thing: Thing): Work {
  const others = <Item>(items: Item[]) => items.toSpliced(thing.index, 1);
  const { lights, sprites, occluders } = work.level;
  if (thing.kind === "viewer") return work;
  if (thing.kind === "lamp") {
    return { ...withLevel(work, { lights: others(lights) }), motions: others(work.motions) };
  }
  const walls = wallsOf(work, thing);
  return withLevel(work, {
    sprites: thing.kind === "sprite" ? others(sprites) : sprites,
    occluders: occluders.filter((wall) => !walls.has(wall)),
  });
}

const move: Tool = (state, at, reach) => {
  const [thing, { work }] = [pick(state, at, reach), state];
  if (!thing) return null;
  if (thing.kind === "viewer") {
    const drag = ([x, y]: Point) => {
      const { viewer, world, mode, stride } = state;
      state.viewer =
        mode === "fog" ? world.walk(viewer, [x - viewer[0], y - viewer[1]], stride) : [x, y];
    };
    return { drag };
  }
  if (thing.kind === "lamp") state.lamp = thing.index;
  return {
    drag: ([x, y]) => {
      state.preview(shifted(work, thing, [x - at[0], y - at[1]]));
    },
    tap() {
      if (thing.kind === "wall" && work.level.occluders[thing.index].door) {
        state.preview(toggled(work, thing.index));
      }
    },
  };
};

const light: Tool = (state, at) => {
  const { work } = state;
  const drag = (to: Point) => {
    state.preview(withLamp(work, to));
  };
  state.lamp = work.level.lights.length;
  drag(at);
  return { drag };
};

function drawing(door: boolean): Tool {
  return (state, at, reach) => {
    const {
      work,
      world: { walls },
    } = state;
    const snapped = (place: Point) => {
      const near = walls.map(figureOf).filter(({ box }) => holds(box, place, reach));
      const corners = near.flatMap((figure) => [...edgesOf(figure)].flat());
      return (
        corners[
          nearest(
            corners.map((it) => distance(it, place)),
            reach / 2,
          )
        ] ?? place
      );
    };
    const from = snapped(at);
    state.showsWalls = true;
    return {
      drag(place) {
        const to = snapped(place);
        const wall = Occluder.wall(Shape.segment(from, to), { door }) as Wall;
        const occluders = [...work.level.occluders, wall];
        state.preview(distance(from, to) > 0 ? withLevel(work, { occluders }) : work);
      },
    };
  };
}

function tileAt({ tiles: { origin, size, width, height } }: Work, at: Point): number | undefined {
  const [x, y] = at.map((value, axis) => Math.floor((value - origin[axis]) / size));
  return x >= 0 && y >= 0 && x < width && y < height ? y * width + x : undefined;
}

function painted(work: Work, at: Point, value: number): Work {
  const [index, { tiles }] = [tileAt(work, at), work];
  if (index === undefined || tiles.solid[index] === value) return work;
  return { ...work, tiles: { ...tiles, solid: tiles.solid.with(index, value) } };
}

/** Applies `dab` all along the pointer's path, however far it jumps. */
function brush(state: State, at: Point, spacing: number, dab: (at: Point) => Work): Gesture {
  const drag = (to: Point) => {
    const steps = Math.min(2000, Math.ceil(distance(at, to) / spacing));
    for (let step = steps ? 1 : 0; step <= steps; step++) {
      const work = dab(
        at.map((from, axis) => from + ((to[axis] - from) * step) / (steps || 1)) as Point,
      );
      if (work !== state.work) state.preview(work);
      state.world.animate(state.time);
    }
    at = to;
  };
  drag(at);
  return { drag };
}

const tiles: Tool = (state, at) => {
  const { solid, size } = state.work.tiles;
  const value = solid[tileAt(state.work, at) ?? -1] ? 0 : 1;
  state.showsWalls = true;
  return brush(state, at, size / 2, (place) => painted(state.work, place, value));
};

export function erased(state: State, at: Point, reach: number): Work {
  const thing = pick(state, at, reach);
  return thing ? without(state.work, thing) : painted(state.work, at, 0);
}

const erase: Tool = (state, at, reach) =>
  brush(state, at, reach, (place) => erased(state, place, reach));

/** Each begins a gesture, unless the press is on nothing that it acts on. */
export const PRESS: Record<State["tool"], Tool> = {
  move,
  light,
  wall: drawing(false),
  door: drawing(true),
  tiles,
  erase,
};
