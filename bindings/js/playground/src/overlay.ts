// Walls, doors and handles, drawn over the lit picture.

import { Color, type Point } from "lightmesh";
import { figureOf } from "./figures.js";
import type { Pen } from "./pen.js";
import { isKnownDoor } from "./picking.js";
import type { State } from "./state.js";
import { glowOf, type Wall } from "./work.js";

function pathOf(pen: Pen, walls: Wall[]): Path2D {
  const path = new Path2D();
  for (const { rings, isClosed } of walls.map(figureOf)) {
    for (const ring of rings) pen.path(ring, isClosed, path);
  }
  return path;
}

export function drawWalls(pen: Pen, state: State): void {
  const { mode, work, world } = state;
  if (work.showsWalls || mode === "methods") {
    const plain = world.walls.filter((wall) => !wall.door && !wall.open);
    // In fog they are black, and so give nothing away.
    const [fill, line] = {
      light: ["#12152199", "#8f9abc"],
      fog: ["#0008", "#000"],
      methods: ["#2c3450", "#8f9abc"],
    }[mode];
    const solids = pathOf(
      pen,
      plain.filter((wall) => wall.body === "solid"),
    );
    // On a painted level they would hide the art.
    if (mode === "methods" || work.level.background?.repeats !== false) pen.fill(solids, fill);
    pen.stroke(solids, line);
    pen.stroke(
      pathOf(
        pen,
        plain.filter((wall) => wall.body !== "solid"),
      ),
      line,
      2,
    );
  }
  if (mode === "light") {
    for (const wall of world.walls) {
      const color = glowOf(wall) ?? (work.showsWalls ? wall.tint : null);
      if (color != null && !wall.open) pen.stroke(pathOf(pen, [wall]), Color.hex(color), 3);
    }
  }
  const doors = world.walls.filter((wall) => isKnownDoor(state, wall));
  pen.stroke(
    pathOf(
      pen,
      doors.filter((door) => !door.open),
    ),
    "#e0883c",
    5,
  );
  pen.stroke(
    pathOf(
      pen,
      doors.filter((door) => door.open),
    ),
    "#e0883c",
    2,
    [2, 6],
  );
}

/** Hides what lies beyond the edge of the world. */
export function drawMargin(pen: Pen, { work, view }: State): void {
  const margin = pen.box(work.frame);
  margin.rect(-1, -1, view.size[0] + 2, view.size[1] + 2);
  pen.fill(margin, "#0b0d14", "evenodd");
  pen.stroke(pen.box(work.frame), "#2e364d");
}

function drawGrid(pen: Pen, { work: { tiles, frame }, view }: State): void {
  if (tiles.size < 6 * view.pixel) return;
  const [[x, y], { size, width, height }] = [tiles.origin, tiles];
  const columns = Array.from({ length: width }, (_, at) => [
    x + at * size,
    frame[1],
    x + at * size,
    frame[3],
  ]);
  const rows = Array.from({ length: height }, (_, at) => [
    frame[0],
    y + at * size,
    frame[2],
    y + at * size,
  ]);
  pen.stroke(pen.paths([...columns, ...rows], false), "#ffffff20");
}

function drawHandle(pen: Pen, at: Point, color: string, isChosen: boolean): void {
  pen.stroke(pen.dots([at], 5), "#0009", 4);
  pen.fill(pen.dots([at], 5), color);
  pen.stroke(pen.dots([at], 5), "#fff", 1.5);
  if (isChosen) pen.stroke(pen.dots([at], 11), "#fffc", 1.5);
}

export function drawHandles(pen: Pen, state: State): void {
  const { mode, tool, world, cursor, snaps, view, selectedWall } = state;
  if (tool === "tiles") drawGrid(pen, state);
  if (mode === "fog") pen.stroke(pen.dots(state.route.slice(-1), 6), "#fffc", 1.5);
  if (mode !== "light") drawHandle(pen, state.viewer, "#4db2ff", true);
  else {
    if (selectedWall) pen.stroke(pathOf(pen, [selectedWall]), "#fffc", 5, [1, 9]);
    world.lamps.forEach(({ position, color, intensity }, index) => {
      const isChosen = index === state.lamp && !selectedWall;
      drawHandle(pen, position, intensity > 0 ? Color.hex(color) : "#000", isChosen);
    });
  }
  if (tool === "wall" || tool === "door") {
    pen.stroke(pen.dots(snaps, 7), "#000", 5);
    pen.stroke(pen.dots(snaps, 7), "#5ee6c4", 3);
  }
  if (cursor) {
    const ring = pen.dots([view.toScene(cursor)], 15);
    pen.stroke(ring, "#000", 5);
    pen.stroke(ring, "#7cc4ff", 2.5, state.isDragging ? [] : [5, 6]);
  }
}
