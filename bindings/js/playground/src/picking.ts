// What lies under the pointer.

import { Shape, type Point } from "lightmesh";
import { distance, distanceTo, edgesOf, figureOf, holds, middle } from "./figures.js";
import { nearestOn, spriteBox } from "./figures.js";
import type { State } from "./state.js";
import { extent, type Wall, type Work } from "./work.js";

export interface Thing {
  kind: "viewer" | "lamp" | "sprite" | "wall";
  index: number;
}

/** The place of the least distance that is within reach, or −1. */
export function nearest(distances: number[], reach: number): number {
  const least = distances.reduce((a, b) => Math.min(a, b), reach);
  return distances.lastIndexOf(least);
}

/** Whether a wall is the fabric of the map, like the one solid of a plan, and not a thing on it. */
export function isFabric(work: Work, wall: Wall): boolean {
  const { rings, box } = figureOf(wall);
  const isLine = rings.length === 1 && rings[0].length === 4;
  return wall.body === "floor" || (!isLine && extent({ frame: box }) > extent(work) / 4);
}

/** Whether fog hides nothing near a place. No cell on a wall is wholly seen, so look beside it. */
export function isKnown({ mode, work: { trail } }: State, [x, y]: Point, reach = 0): boolean {
  const step = Math.max(reach, 2 * trail.fog.cellSize);
  const remembers = (by: number) =>
    trail.fog.remembers([x + by, y]) || trail.fog.remembers([x, y + by]);
  return mode !== "fog" || remembers(step) || remembers(-step);
}

export function isKnownDoor(state: State, wall: Wall): boolean {
  if (!wall.door) return false;
  const { box, isClosed } = figureOf(wall);
  const thickness = isClosed ? Math.min(box[2] - box[0], box[3] - box[1]) : 0;
  return isKnown(state, middle(box), thickness);
}

export function doorAt(state: State, at: Point, reach: number): number {
  const distances = state.work.level.occluders.map((wall) =>
    holds(figureOf(wall).box, at, reach) && isKnownDoor(state, wall)
      ? distanceTo(wall, at)
      : Infinity,
  );
  return nearest(distances, reach);
}

export function pick(state: State, at: Point, reach: number): Thing | null {
  const { work, world, viewer, mode } = state;
  const { occluders, sprites, yDown } = work.level;
  if (mode !== "light" && distance(viewer, at) <= 1.5 * reach) return { kind: "viewer", index: 0 };
  const toWalls = occluders.map((wall) =>
    holds(figureOf(wall).box, at, reach) && !wall.door ? distanceTo(wall, at) : Infinity,
  );
  const toSprites = sprites.map((sprite) => {
    const box = spriteBox(sprite, yDown);
    return holds(box, at) ? distance(middle(box), at) : Infinity;
  });
  const toLamps = world.lamps.map((lamp) => distance(lamp.position, at));
  const isShown = isKnown(state, at, reach / 2);
  const showsSprites = isShown && mode !== "methods";
  const found: Thing[] = [
    { kind: "lamp", index: mode === "light" ? nearest(toLamps, 1.3 * reach) : -1 },
    { kind: "wall", index: doorAt(state, at, reach) },
    { kind: "sprite", index: showsSprites ? nearest(toSprites, Number.MAX_VALUE) : -1 },
    { kind: "wall", index: isShown ? nearest(toWalls, reach / 2) : -1 },
  ];
  return found.find(({ index }) => index >= 0) ?? null;
}

/** As `pick`, of what can be dragged. */
export function grab(state: State, at: Point, reach: number): Thing | null {
  const [thing, { work }] = [pick(state, at, reach), state];
  return thing?.kind === "wall" && isFabric(work, work.level.occluders[thing.index]) ? null : thing;
}

/** The corner within reach or else the nearest place on a wall or on the edge of the world, if any. */
export function snap(walls: Wall[], { frame }: Work, at: Point, reach: number): Point | undefined {
  const rim = Shape.rings(Shape.rectangle(frame.slice(0, 2), frame.slice(2)));
  const near = walls.map(figureOf).filter(({ box }) => holds(box, at, reach));
  const edges = [...near, { rings: rim, isClosed: true }].flatMap((it) => [...edgesOf(it)]);
  const best = (places: Point[]) => {
    const distances = places.map((place) => distance(place, at));
    return places[nearest(distances, 0.75 * reach)] as Point | undefined;
  };
  return best(edges.flat()) ?? best(edges.map((edge) => nearestOn(edge, at)));
}

/** A place on each thing that can be picked, for the keyboard to visit. */
export function landmarks(state: State): Point[] {
  const { work, world, viewer, mode } = state;
  const { occluders, sprites, yDown } = work.level;
  const corners = occluders.flatMap((wall) => (wall.door ? [] : figureOf(wall).rings.slice(0, 1)));
  const others = [
    ...sprites.map((sprite) => middle(spriteBox(sprite, yDown))),
    ...corners.map(([x, y]): Point => [x, y]),
  ];
  return [
    ...(mode === "light" ? world.lamps.map((lamp) => lamp.position) : [viewer]),
    ...occluders.filter((it) => isKnownDoor(state, it)).map((it) => middle(figureOf(it).box)),
    ...others.filter((place) => isKnown(state, place)),
  ];
}
