// Fills what the pointer sees.

import { init, Occluder, Scene, Shape } from "lightmesh/geometry";

await init();
const shapes = [Shape.rectangle([380, 160], [440, 240]), Shape.circle([160, 110], 40)];
const occluders = shapes.map((shape) => Occluder.solid(shape));
const scene = new Scene({ bounds: [0, 0, 640, 400], occluders });

const context = document.querySelector("canvas")?.getContext("2d");
if (!context) throw new Error("the page has no canvas");

/** @type {(points: Float64Array, color: string) => void} */
const fill = (points, color) => {
  context.beginPath();
  for (let i = 0; i < points.length; i += 2) context.lineTo(points[i], points[i + 1]);
  context.fillStyle = color;
  context.fill();
};

/** @type {(x: number, y: number) => void} */
const draw = (x, y) => {
  context.fillStyle = "#101020";
  context.fillRect(0, 0, 640, 400);
  fill(scene.outline([x, y]), "#ffc060");
  for (const shape of shapes) fill(Shape.rings(shape)[0], "#506080");
};

context.canvas.addEventListener("pointermove", (event) => draw(event.offsetX, event.offsetY));
draw(300, 200);
