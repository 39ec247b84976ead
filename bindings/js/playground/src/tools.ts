// What each tool does, from the press of a pointer to its release.

import { Occluder, Shape, type Matrix, type Point } from "lightmesh";
import { rubbed, withDoorway } from "./cutting.js";
import { between, distance, distanceTo, figureOf, markOf } from "./figures.js";
import { doorAt, grab, isFabric, isKnown, nearest, pick, snap, type Thing } from "./picking.js";
import type { State } from "./state.js";
import { withLamp, withLevel, type Wall, type Work } from "./work.js";

export interface Gesture {
  /** The pointer has moved to this place in the scene. Without this, it pans. */
  drag?(to: Point): void;
  /** It was let go without having moved. */
  tap?(): void;
  /** It was let go after moving. */
  drop?(): void;
}

type Tool = (state: State, at: Point, reach: number) => Gesture;

export const HINTS: Record<State["tool"], string> = {
  move: "Drag things. Tap a wall to change it, or a door to open it.",
  light: "Tap to add a lamp.",
  wall: "Drag to draw a wall. A ring shows where an end seals.",
  door: "Drag to draw a door, across a gap or along a wall.",
  tiles: "Drag to paint tiles. Start on a painted one to clear them.",
  erase: "Drag over things to erase them, and over walls to cut them.",
};

/** Those of the move tool, where there is a viewer. */
export const EYE_HINTS = {
  fog: "Tap the ground to walk there, or a door to open it.",
  methods: "Drag the blue eye. Tap a door to open it.",
};

function toggled(work: Work, index: number): Work {
  const { occluders } = work.level;
  const door = { ...occluders[index], open: !occluders[index].open };
  return withLevel(work, { occluders: occluders.with(index, door) });
}

export function toggleNearestDoor(state: State): void {
  const { work, world, viewer } = state;
  const distances = work.level.occluders.map((it) =>
    it.door && world.reaches(viewer, it) ? distanceTo(it, viewer) : Infinity,
  );
  const index = nearest(distances, 8 * world.stride);
  if (index >= 0) state.commit(toggled(work, index));
}

/** The wall that a thing is, or those that it carries. */
function wallsOf({ level, carried }: Work, { kind, index }: Thing): Wall[] {
  if (kind !== "sprite") return kind === "wall" ? [level.occluders[index]] : [];
  return level.occluders.filter((wall) => carried[index].includes(markOf(wall)));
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
  const carry = (wall: Wall): Wall => {
    const [a, b, c, d, e, f] = wall.transform ?? [1, 0, 0, 1, 0, 0];
    return { ...wall, transform: [a, b, c, d, e + x, f + y] satisfies Matrix };
  };
  const moved = new Map(wallsOf(work, thing).map((wall) => [wall, carry(wall)]));
  if (moved.size > 0)
    work = withLevel(work, { occluders: occluders.map((it) => moved.get(it) ?? it) });
  if (thing.kind !== "sprite") return work;
  const carried = work.carried.with(thing.index, [...moved.values()].map(markOf));
  return { ...withLevel(work, { sprites: shift(sprites) }), carried };
}

function without(work: Work, thing: Thing): Work {
  const others = <Item>(items: Item[]) => items.toSpliced(thing.index, 1);
  const { lights, sprites, occluders } = work.level;
  if (thing.kind === "viewer") return work;
  if (thing.kind === "lamp") {
    return { ...withLevel(work, { lights: others(lights) }), motions: others(work.motions) };
  }
  const walls = wallsOf(work, thing);
  work = withLevel(work, { occluders: occluders.filter((wall) => !walls.includes(wall)) });
  if (thing.kind !== "sprite") return work;
  return { ...withLevel(work, { sprites: others(sprites) }), carried: others(work.carried) };
}

/** The work with an orbiting lamp stopped where it is, since that is where it is picked up. */
function stilled({ work, world }: State, { kind, index }: Thing): Work {
  if (kind !== "lamp" || work.motions[index] !== "orbit") return work;
  const lights = work.level.lights.with(index, world.lamps[index]);
  return { ...withLevel(work, { lights }), motions: work.motions.with(index, null) };
}

const move: Tool = (state, at, reach) => {
  const thing = grab(state, at, reach);
  if (thing?.kind === "lamp") [state.lamp, state.wall] = [thing.index, -1];
  // A tap is for a door, even one right beside the viewer.
  const door = thing?.kind === "lamp" ? -1 : doorAt(state, at, reach);
  const tap = () => {
    if (door >= 0) state.preview(toggled(state.work, door));
    else if (state.mode === "light") {
      const picked = pick(state, at, reach);
      state.wall = picked?.kind === "wall" ? picked.index : -1;
    } else if (state.mode === "fog") state.route = state.world.route(state.viewer, at);
    else if (!thing) state.viewer = at;
  };
  if (!thing) return { tap };
  const work = stilled(state, thing);
  const drag = ([x, y]: Point) => {
    const { viewer, world, mode } = state;
    if (thing.kind !== "viewer") state.preview(shifted(work, thing, [x - at[0], y - at[1]]));
    else if (mode !== "fog") state.viewer = [x, y];
    else state.viewer = world.walk(viewer, [x, y]);
  };
  return { tap, drag };
};

const light: Tool = (state, at) => {
  const { work } = state;
  const drag = (to: Point) => {
    state.preview(withLamp(work, to));
  };
  [state.lamp, state.wall] = [work.level.lights.length, -1];
  drag(at);
  return { drag };
};

/** Shows what a press here would snap to. */
export function hover(state: State, at: Point, reach: number): void {
  const isDrawing = state.tool === "wall" || state.tool === "door";
  const place = isDrawing ? snap(state.world.walls, state.work, at, reach) : undefined;
  const snaps = place && isKnown(state, place) ? [place] : [];
  state.isStale ||= String(snaps) !== String(state.snaps);
  state.snaps = snaps;
}

function drawing(door: boolean): Tool {
  return (state, at, reach) => {
    const [{ work }, { walls }] = [state, state.world];
    const first = snap(walls, work, at, reach);
    const ends: [Point, Point] = [first ?? at, first ?? at];
    hover(state, at, reach);
    return {
      drag(place) {
        const last = snap(walls, work, place, reach);
        ends[1] = last ?? place;
        state.snaps = [first, last].filter((end) => end !== undefined);
        const wall = Occluder.wall(Shape.segment(...ends), { door }) as Wall;
        const drawn = withLevel(work, { occluders: [...work.level.occluders, wall] });
        state.preview(distance(...ends) > 0 ? { ...drawn, showsWalls: true } : work);
      },
      drop() {
        if (state.work === work) return;
        if (!door) state.wall = work.level.occluders.length;
        else state.preview(withDoorway(state.work, state.world.scene, ends, reach / 2));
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
  return { ...work, showsWalls: true, tiles: { ...tiles, solid: tiles.solid.with(index, value) } };
}

/** Applies `dab` all along the pointer's path, however far it jumps. */
function brush(state: State, at: Point, spacing: number, dab: (at: Point) => Work): Gesture {
  const drag = (to: Point) => {
    const steps = Math.min(2000, Math.ceil(distance(at, to) / spacing));
    for (let step = steps ? 1 : 0; step <= steps; step++) {
      const work = dab(between(at, to, step / (steps || 1)));
      if (work !== state.work) state.preview(work);
    }
    at = to;
  };
  drag(at);
  return { drag };
}

const tiles: Tool = (state, at) => {
  const { solid, size } = state.work.tiles;
  const value = solid[tileAt(state.work, at) ?? -1] ? 0 : 1;
  return brush(state, at, size / 2, (place) => painted(state.work, place, value));
};

/** A door or a small solid goes whole, and so does any loose wall if `takesWhole`. The rest is cut. */
export function erased(state: State, at: Point, reach: number, takesWhole = false): Work {
  const [thing, { work }] = [pick(state, at, reach), state];
  if (!thing) return isKnown(state, at, reach / 2) ? painted(work, at, 0) : work;
  if (thing.kind !== "wall") return without(work, thing);
  const wall = work.level.occluders[thing.index];
  const isLoose = !isFabric(work, wall) && figureOf(wall).rings.length === 1;
  const goesWhole = wall.door === true || (isLoose && (takesWhole || wall.body === "solid"));
  return goesWhole ? without(work, thing) : rubbed(work, at, 0.75 * reach);
}

const erase: Tool = (state, at, reach) =>
  brush(state, at, reach, (place) => erased(state, place, reach));

export const PRESS: Record<State["tool"], Tool> = {
  move,
  light,
  wall: drawing(false),
  door: drawing(true),
  tiles,
  erase,
};
