// Where walls and sprites stand, and how far they are from a point.

import { Shape, Sprite } from "lightmesh";
import type { FullSprite, Point, Rect } from "lightmesh";
import type { Wall, Work } from "./work.js";

/** An occluder where it stands. */
export interface Figure {
  rings: Float64Array[];
  isClosed: boolean;
  box: Rect;
}

export const distance = (a: Point, b: Point) => Math.hypot(a[0] - b[0], a[1] - b[1]);
export const middle = (box: Rect): Point => [(box[0] + box[2]) / 2, (box[1] + box[3]) / 2];
export const between = (a: Point, b: Point, share: number): Point => [
  a[0] + (b[0] - a[0]) * share,
  a[1] + (b[1] - a[1]) * share,
];

export function holds(box: Readonly<Rect>, [x, y]: Point, margin = 0): boolean {
  return (
    x >= box[0] - margin && x <= box[2] + margin && y >= box[1] - margin && y <= box[3] + margin
  );
}

export function boxOf(rings: (Float64Array | number[])[]): Rect {
  const box: Rect = [Infinity, Infinity, -Infinity, -Infinity];
  for (const ring of rings) {
    ring.forEach((value, at) => {
      box[at % 2] = Math.min(box[at % 2], value);
      box[2 + (at % 2)] = Math.max(box[2 + (at % 2)], value);
    });
  }
  return box;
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

export function nearestOn([a, b]: [Point, Point], [x, y]: Point): Point {
  const [dx, dy] = [b[0] - a[0], b[1] - a[1]];
  const along = ((x - a[0]) * dx + (y - a[1]) * dy) / (dx * dx + dy * dy) || 0;
  return between(a, b, Math.max(0, Math.min(1, along)));
}

/** How far a point is from a wall, which inside a solid is 0. */
export function distanceTo(wall: Wall, at: Point): number {
  const [x, y] = at;
  let [least, isInside] = [Infinity, false];
  for (const edge of edgesOf(figureOf(wall))) {
    const [[ax, ay], [bx, by]] = edge;
    least = Math.min(least, distance(at, nearestOn(edge, at)));
    if (ay > y !== by > y && x < ax + ((y - ay) / (by - ay)) * (bx - ax)) isInside = !isInside;
  }
  return isInside && wall.body === "solid" ? 0 : least;
}

export function spriteBox(sprite: FullSprite, yDown: boolean): Rect {
  const frame = Shape.rectangle([0, 0], sprite.frame.slice(2));
  return boxOf(Shape.rings(frame, Sprite.placement(sprite, yDown)));
}

/** Names a wall by where it stands, which a level file keeps, unlike its place in the list. */
export const markOf = (wall: Wall) => String(figureOf(wall).box);

/** The marks of each sprite's walls. A wall under several belongs to the one that covers the most. */
export function carriedBy({ sprites, occluders, yDown }: Work["level"]): string[][] {
  const covered = sprites.map((sprite) => {
    const box = spriteBox(sprite, yDown);
    const isWithin = ([a, b, c, d]: Rect) => holds(box, [a, b], 1e-9) && holds(box, [c, d], 1e-9);
    return occluders.filter((wall) => isWithin(figureOf(wall).box));
  });
  const ranked = covered.toSorted((a, b) => b.length - a.length);
  return covered.map((own) =>
    own.filter((wall) => ranked.find((walls) => walls.includes(wall)) === own).map(markOf),
  );
}
