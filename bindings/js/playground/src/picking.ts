// What lies under the pointer.

import { Shape, Sprite, type FullSprite, type Point, type Rect } from "lightmesh";
import type { State } from "./state.js";
import type { Wall } from "./work.js";
import { boxOf, edgesOf, figureOf } from "./world.js";

export interface Thing {
  kind: "viewer" | "lamp" | "sprite" | "wall";
  index: number;
}

export const distance = (a: Point, b: Point) => Math.hypot(a[0] - b[0], a[1] - b[1]);
export const middle = (box: Rect): Point => [(box[0] + box[2]) / 2, (box[1] + box[3]) / 2];

export function holds(box: Readonly<Rect>, [x, y]: Point, margin = 0): boolean {
  return (
    x >= box[0] - margin && x <= box[2] + margin && y >= box[1] - margin && y <= box[3] + margin
  );
}

export function spriteBox(sprite: FullSprite, yDown: boolean): Rect {
  const frame = Shape.rectangle([0, 0], sprite.frame.slice(2));
  return boxOf(Shape.rings(frame, Sprite.placement(sprite, yDown)));
}

/** How far a point is from a wall, which inside a solid is 0. */
export function distanceTo(wall: Wall, [x, y]: Point): number {
  let [least, isInside] = [Infinity, false];
  for (const [[ax, ay], [bx, by]] of edgesOf(figureOf(wall))) {
    const [dx, dy] = [bx - ax, by - ay];
    const along = Math.max(
      0,
      Math.min(1, ((x - ax) * dx + (y - ay) * dy) / (dx * dx + dy * dy) || 0),
    );
    least = Math.min(least, distance([x, y], [ax + along * dx, ay + along * dy]));
    if (ay > y !== by > y && x < ax + ((y - ay) / dy) * dx) isInside = !isInside;
  }
  return isInside && wall.body === "solid" ? 0 : least;
}

/** The place of the least distance that is within reach, or −1. */
export function nearest(distances: number[], reach: number): number {
  const least = distances.reduce((a, b) => Math.min(a, b), reach);
  return distances.lastIndexOf(least);
}

export function pick(
  { work: { level }, world, viewer, mode }: State,
  at: Point,
  reach: number,
): Thing | null {
  if (mode !== "light" && distance(viewer, at) <= 1.5 * reach) return { kind: "viewer", index: 0 };
  const walls = level.occluders.map((wall) =>
    holds(figureOf(wall).box, at, reach) ? distanceTo(wall, at) : Infinity,
  );
  const sprites = level.sprites.map((sprite) => {
    const box = spriteBox(sprite, level.yDown);
    return holds(box, at) ? distance(middle(box), at) : Infinity;
  });
  const doors = walls.map((away, index) => (level.occluders[index].door ? away : Infinity));
  const lamps = world.lamps.map((lamp, index) =>
    level.lights[index]?.intensity ? distance(lamp, at) : Infinity,
  );
  const found: Thing[] = [
    { kind: "lamp", index: mode === "light" ? nearest(lamps, 1.3 * reach) : -1 },
    { kind: "wall", index: nearest(doors, reach) },
    { kind: "sprite", index: mode === "methods" ? -1 : nearest(sprites, Number.MAX_VALUE) },
    { kind: "wall", index: nearest(walls, reach / 2) },
  ];
  return found.find(({ index }) => index >= 0) ?? null;
}

/** A place on each thing that can be picked, for the keyboard to visit. */
export function landmarks({ work: { level }, world, viewer, mode }: State): Point[] {
  const corners = level.occluders.flatMap((wall) =>
    wall.door ? [] : figureOf(wall).rings.slice(0, 1),
  );
  return [
    ...(mode === "light" ? world.lamps : [viewer]),
    ...level.occluders.filter((wall) => wall.door).map((door) => middle(figureOf(door).box)),
    ...level.sprites.map((sprite) => middle(spriteBox(sprite, level.yDown))),
    ...corners.map(([x, y]): Point => [x, y]),
  ];
}
