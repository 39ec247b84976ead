// Takes a rectangle out of walls: for a doorway, or under the eraser.

import { Clipper, FillRule } from "clipper2-ts";
import { Shape, type Point, type Rect, type Scene } from "lightmesh";
import { between, boxOf, distance, edgesOf, figureOf, nearestOn } from "./figures.js";
import { extent, solidOf, withLevel, type Wall, type Work } from "./work.js";

/** A rectangle that reaches so far to the right and to the left of a line. */
class Strip {
  readonly line: [Point, Point];
  /** Its extent along the line and across it. */
  readonly area: Rect;
  readonly #along: Point;

  constructor(from: Point, to: Point, right: number, left = right) {
    const length = distance(from, to);
    this.line = [from, to];
    this.area = [0, -right, length, left];
    this.#along = [(to[0] - from[0]) / length, (to[1] - from[1]) / length];
  }

  toLocal([x, y]: Point): Point {
    const [[dx, dy], [[fromX, fromY]]] = [this.#along, this.line];
    return [(x - fromX) * dx + (y - fromY) * dy, (y - fromY) * dx - (x - fromX) * dy];
  }

  toScene(along: number, across: number): Point {
    const [[dx, dy], [[x, y]]] = [this.#along, this.line];
    return [x + along * dx - across * dy, y + along * dy + across * dx];
  }

  /** Its corners, flat and counter-clockwise. */
  get ring(): number[] {
    const [start, right, end, left] = this.area;
    const side = (along: number, ...acrosses: number[]) =>
      acrosses.flatMap((across) => this.toScene(along, across));
    return [...side(start, left, right), ...side(end, right, left)];
  }

  /** The shares of an edge at which it comes in and goes out, if it does. */
  crossing(edge: [Point, Point]): [number, number] | undefined {
    const [a, b] = edge.map((end) => this.toLocal(end));
    let [first, last] = [0, 1];
    for (const axis of [0, 1]) {
      const shares = [axis, axis + 2].map((at) => (this.area[at] - a[axis]) / (b[axis] - a[axis]));
      [first, last] = [Math.max(first, Math.min(...shares)), Math.min(last, Math.max(...shares))];
    }
    return last - first > 1e-9 ? [first, last] : undefined;
  }

  isAlong(edge: [Point, Point]): boolean {
    const [a, b] = edge.map((end) => this.toLocal(end));
    return Math.abs(b[1] - a[1]) < Math.abs(b[0] - a[0]) / 2;
  }
}

const overlaps = (a: Rect, b: Rect) => a[0] <= b[2] && b[0] <= a[2] && a[1] <= b[3] && b[1] <= a[3];

/**
 * What is left of a wall of no thickness. A doorway cuts only the edges that run along it, and joins
 * the new ends to its line, so that nothing leaks past the door.
 */
function cutThin(wall: Wall, strip: Strip, isDoorway: boolean): Wall[] {
  const { rings, isClosed } = figureOf(wall);
  const [paths, ends]: [Point[][], Set<Point>] = [[], new Set()];
  for (const ring of rings) {
    let path: Point[] = [[ring[0], ring[1]]];
    for (const edge of edgesOf({ rings: [ring], isClosed })) {
      const shares = isDoorway && !strip.isAlong(edge) ? undefined : strip.crossing(edge);
      if (shares) {
        const [entry, exit] = shares.map((share) => between(...edge, share));
        paths.push([...path, entry]);
        path = [exit];
        ends.add(entry).add(exit);
      }
      path.push(edge[1]);
    }
    paths.push(path);
  }
  if (ends.size === 0) return [wall];
  const least = 1e-6 * strip.area[2];
  const joint = (end: Point) => (isDoorway && ends.has(end) ? [nearestOn(strip.line, end)] : []);
  return paths
    .filter((path) => path.some((point) => distance(point, path[0]) > least))
    .map((path) => [...joint(path[0]), ...path, ...joint(path[path.length - 1])])
    .map((path) => path.filter((point, at) => at === 0 || distance(point, path[at - 1]) > least))
    .map((path) => ({ ...wall, shape: Shape.polyline(path), transform: undefined }));
}

/** What is left of a solid, or what a floor grows to. */
function cutThick(work: Work, wall: Wall, strip: Strip): Wall[] {
  // Clipper works in whole numbers. These are a thousand times finer than the engine's grid.
  const scale = 2 ** (40 - Math.ceil(Math.log2(extent(work))));
  const origin = work.frame.map(Math.floor);
  const toPath = (ring: Float64Array | number[]) =>
    Clipper.makePath(Array.from(ring, (it, at) => Math.round((it - origin[at % 2]) * scale)));
  const [before, hole] = [figureOf(wall).rings.map(toPath), toPath(strip.ring)];
  const after =
    wall.body === "floor"
      ? Clipper.union(before, [hole], FillRule.NonZero)
      : Clipper.difference(before, [hole], FillRule.NonZero);
  const change = Clipper.areaPaths(after) - Math.abs(Clipper.areaPaths(before));
  const share = change / Clipper.area(hole);
  // A floor that gains all of the strip does not touch it.
  if (Math.abs(share) < 1e-6 || share > 1 - 1e-6) return [wall];
  const rings = after.map((path) =>
    path.flatMap(({ x, y }) => [origin[0] + x / scale, origin[1] + y / scale]),
  );
  return rings.length > 0 ? [{ ...wall, shape: Shape.fromRings(rings), transform: undefined }] : [];
}

function cut(work: Work, strip: Strip, leave: (wall: Wall) => Wall[]): Work {
  const [box, before] = [boxOf([strip.ring]), work.level.occluders];
  const occluders = before.flatMap((wall) =>
    !wall.door && overlaps(figureOf(wall).box, box) ? leave(wall) : wall,
  );
  const isSame =
    occluders.length === before.length && occluders.every((it, at) => it === before[at]);
  return isSame ? work : withLevel(work, { occluders });
}

/** Rubs out a square of this half width or, of the solids of a level with larger tiles, one tile. */
export function rubbed(work: Work, [x, y]: Point, half: number): Work {
  const square = (x: number, y: number, half: number) =>
    new Strip([x - half, y], [x + half, y], half);
  const [brush, cell] = [square(x, y, half), work.level.cell ?? 0];
  const center = (at: number) => (Math.floor(at / cell) + 0.5) * cell;
  const spade = cell > half ? square(center(x), center(y), cell / 2) : brush;
  work = cut(work, brush, (it) => (it.body === "wall" ? cutThin(it, brush, false) : [it]));
  return cut(work, spade, (it) => (it.body === "wall" ? [it] : cutThick(work, it, spade)));
}

/** Turns the painted tiles that reach into a box into a solid, which can be cut anywhere. */
function unpainted(work: Work, box: Rect): Work {
  const { origin, size, width, solid } = work.tiles;
  const taken = solid.map((value, at) => {
    const [x, y] = [origin[0] + (at % width) * size, origin[1] + Math.floor(at / width) * size];
    return overlaps([x, y, x + size, y + size], box) ? value : 0;
  });
  const occluders = [...work.level.occluders, ...solidOf({ ...work.tiles, solid: taken })];
  const tiles = { ...work.tiles, solid: solid.map((value, at) => value - taken[at]) };
  return { ...withLevel(work, { occluders }), tiles };
}

/** Clears the walls that a door lies along, within `slack` of it, and through a thick one. */
export function withDoorway(work: Work, scene: Scene, ends: [Point, Point], slack: number): Work {
  const line = new Strip(...ends, slack);
  work = cut(work, line, (it) => (it.body === "wall" ? cutThin(it, line, true) : [it]));
  const [length, step] = [distance(...ends), slack / 2];
  const deepest = Math.max(length, 2 * work.tiles.size);
  const [right, left] = [-1, 1].map((side) => {
    let depth = step;
    while (depth < deepest && scene.isSolid(line.toScene(length / 2, side * depth))) depth += step;
    return depth;
  });
  if (right === step && left === step) return work;
  const doorway = new Strip(...ends, right + step, left + step);
  work = unpainted(work, boxOf([doorway.ring]));
  return cut(work, doorway, (it) => (it.body === "wall" ? [it] : cutThick(work, it, doorway)));
}
