// A floor's graph, and a town's hours of sun.

import { readFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { facades, Graph, init, Occluder, readLevel, Scene, shadowsByOccluder } from "lightmesh";
import { Shape, Sky, sunHours } from "lightmesh";
import { ROOT } from "../support.js";

test.beforeAll(() => init());

const pillar = (rules = {}) => Occluder.solid(Shape.rectangle([3.5, 3.5], [6.5, 6.5]), rules);

test("a graph joins the cells that see each other, and measures them", () => {
  const room = Occluder.wall(Shape.rectangle([0.5, 0.5], [9.5, 9.5]));
  const scene = new Scene({ occluders: [room, pillar()], bounds: [-5, -5, 15, 15] });
  const graph = new Graph(scene, [-3, -3, 13, 13], 1, { inside: [[2, 2]] });
  const node = graph.nearest([2.1, 4.9]);
  const at = (which: number) => graph.centers.subarray(2 * which, 2 * which + 2);
  expect([graph.size, ...at(node)]).toEqual([72, 2, 5]);

  const others = [...Array(graph.size).keys()].filter((it) => it !== node);
  const seen = others.filter((it) => scene.sees([2, 5], at(it)));
  expect([...graph.neighbours(node)]).toEqual(seen);
  const { connectivity, meanDepth } = graph.measures();
  const steps = graph.stepDepth([node]).reduce((sum, it) => sum + it);
  expect([connectivity[node], meanDepth[node]]).toEqual([seen.length, steps / 71]);
  expect(graph.measures(1).meanDepth[node]).toBe(1);

  const row = new Graph(scene, [0, 0, 10, 10], 1, {
    within: Shape.rectangle([0.7, 0.7], [3.2, 1.2]),
  });
  expect([...row.throughVision()]).toEqual([0, 2, 0]);
  expect(() => graph.neighbours(72)).toThrow("node is 72");
  expect(() => new Graph(scene, [0, 0, 10, 10], 0.01)).toThrow("262144");
});

test("a region has a drift angle, and says what each beam hits", () => {
  const scene = new Scene({ occluders: [pillar()], bounds: [0, 0, 10, 10] });
  expect(scene.view([5, 1]).driftAngle()).toBeCloseTo(Math.PI / 2, 9);
  expect(scene.view([5, 5]).driftAngle()).toBeNull();
  const region = scene.view([1, 5]);
  const hits = [...region.rangeScan(4)].map((it) => (it === 2.5 ? scene.ids()[0] : null));
  expect([region.rangeScanHits(4), hits.filter(Boolean).length]).toEqual([hits, 1]);
});

test("the sun shines on ground, roofs and walls", () => {
  const scene = new Scene({ occluders: [pillar()] });
  const florence = { place: [11.25, 43.77] };
  const suns = Sky.path(florence, "2025-12-21");
  const places = [[5, 5], { x: 5, y: 7 }, { position: [5, 7], height: 20 }];
  expect(() => sunHours(scene, places, suns)).toThrow("height");
  const [roof, north, air] = sunHours(scene, places, suns, 10);
  expect(roof).toMatchObject({ surface: "roof", height: 10, occluder: scene.ids()[0] });
  expect(roof.sunHours).toBeCloseTo(8.85, 1);
  expect([north.sunHours, air.surface, air.shadeHours]).toEqual([0, "air", 0]);

  const walls = facades(scene, 3, 6);
  const sunny = sunHours(scene, walls, suns, 6).filter((it) => it.sunHours > 8);
  expect([walls.length, sunny.length]).toEqual([8, 2]);

  const noon = Sky.sunAt(florence, new Date("2025-12-21T11:13Z"));
  expect([noon.shadowDirection, noon.elevation].map((it) => Math.round(it * 57.3))).toEqual([
    90, 23,
  ]);
  const [{ occluder, shapes }] = shadowsByOccluder(scene, { ...noon, defaultHeight: 1 });
  expect([occluder, shapes.length]).toEqual([scene.ids()[0], 1]);
  expect(() => Sky.path(florence, "21/12/2025")).toThrow("first is");
  expect(() => Sky.path(florence, "2025-02-30")).toThrow("the date");
});

test("a level on the globe has a sky", () => {
  const { level, sky } = readLevel({ "a.geojson": readFileSync(`${ROOT}/examples/town.geojson`) });
  expect(sky).toEqual({ place: level.origin, east: [1, 0], north: [0, 1] });
  expect(readLevel({ "a.wkt": "LINESTRING (0 0, 500 500)" }).sky).toBeNull();
});
