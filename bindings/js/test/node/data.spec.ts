// Plain data keeps its meaning wherever it is sent, and nothing else passes for it.

import { runInNewContext } from "node:vm";
import { expect, test } from "@playwright/test";
import { Camera, Fog, init, Level, Lighting, Occluder, RayScan, readLevel } from "lightmesh";
import { render, Scene, Shape, Sweep, Texture, TileMap, union, writeLevel } from "lightmesh";

test.beforeAll(() => init());

const viaJson = <T>(value: T) => JSON.parse(JSON.stringify(value)) as T;
const pillar = () => Occluder.solid(Shape.rectangle([4, 4], [6, 6]), { tag: "pillar" });
const room = () => new Scene({ bounds: [0, 0, 10, 10], weld: 0.25, occluders: [pillar()] });

test("a scene is a level: the one that it is now", () => {
  const scene = room();
  const door = scene.add(Occluder.wall(Shape.segment([0, -9], [0, 19]), { door: true }));
  scene.place(door, { position: [1, 0] });
  const { level, warnings } = readLevel({ "room.json": writeLevel(scene) });
  expect([level.bounds, level.weld, warnings]).toEqual([[0, 0, 10, 10], 0.25, []]);
  for (const source of [level, scene, Level.of(scene), viaJson(scene)]) {
    const copy = new Scene(source);
    expect([copy.view([2, 5]).area(), copy.tagged("pillar").length]).toEqual([60, 1]);
    expect(new Sweep(source).view([2, 5]).area()).toBe(60);
  }
  expect(Level.frame(new Scene({ occluders: [pillar()] }))).toEqual([3.9, 3.9, 6.1, 6.1]);
});

test("a level may be of a class, or come from another realm", () => {
  class Map {
    get occluders() {
      return [pillar()];
    }
  }
  expect(readLevel({ "a.json": writeLevel(new Map()) }).level.occluders).toHaveLength(1);
  expect(new Scene(runInNewContext("({})") as Level).ids()).toEqual([]);
});

test("every kind of shape and occluder survives JSON", () => {
  const square = [4, 4, 6, 4, 6, 6, 4, 6];
  const pixels = { width: 1, height: 1, data: new Uint8Array(4).fill(255) };
  const shapes = [
    ...[Shape.segment([4, 4], [4, 6]), Shape.polyline(new Float64Array(square))],
    ...[Shape.polygon(new Float32Array(square), [[5, 5, 5.5, 5, 5, 5.5]])],
    ...[Shape.fromRings([square]), Shape.rectangle([4, 4], [6, 6]), Shape.circle([5, 5], 1)],
    ...[Shape.capsule([4, 4], [6, 6], 1), Shape.meshOutline(square, [0, 1, 2])],
    ...[Shape.convexHull(Shape.polygon(square)), Shape.simplified(Shape.polygon(square), 0.1)],
    ...[Shape.trace(pixels, { pivot: [-4, 4] }), TileMap.fromRows(["...#"]).shape()],
    ...union([new Scene().view({ position: [5, 5], range: 1 })]),
  ];
  const occluders = [
    ...shapes.map((shape) => Occluder.wall(shape, { height: Infinity })),
    ...Occluder.walls(new Float32Array(square)),
  ];
  for (const given of occluders) {
    const facts = (occluder: Occluder) => {
      const scene = new Scene({ bounds: [0, 0, 10, 10], occluders: [occluder] });
      const area = scene.view({ position: [2, 4.5], height: 1e9 }).area();
      return [scene.occluder(1), scene.contactTolerance, area] as const;
    };
    const [full, tolerance, area] = facts(given);
    expect([full.height, area < 100]).toEqual([Infinity, true]);
    for (const sent of [given, full, structuredClone(full)]) {
      expect(facts(viaJson(sent))).toEqual([full, tolerance, area]);
    }
  }
});

test("levels, lights, suns and eyes survive JSON, with all that is infinite in them", () => {
  const level = Level.of({
    occluders: [pillar()],
    lights: [{ position: [1, 2], range: 3, spot: { inner: 1, outer: Infinity } }],
    sun: { shadowDirection: 1, elevation: 1 },
  });
  expect([level.sun?.maxLength, level.sun?.defaultHeight]).toEqual([Infinity, Infinity]);
  expect(Level.of(viaJson(level))).toEqual(level);
  const eye = viaJson({ position: [2, 5], fov: Infinity });
  expect(room().view(eye).area()).toBe(70);
  const picture = Texture.fromPixels({ width: 1, height: 1, data: new Uint8Array(4) });
  expect(() => Level.of(viaJson({ background: { area: [0, 0, 1, 1], picture } }))).toThrow(
    "background.picture is an object; it must be a Texture, which only `writeLevel` can store",
  );
});

test("no other object passes for an empty level or for empty settings", () => {
  const [scene, lighting, fog] = [room(), new Lighting(), new Fog(1)];
  const pixels = { width: 1, height: 1, data: new Uint8Array(4) };
  const takers: ((value: object) => unknown)[] = [
    ...[writeLevel, Level.frame, Level.of],
    ...[Scene, Sweep, Lighting, RayScan].map((Kind) => (value: object) => new Kind(value)),
    (value) => new TileMap(1, 1, value),
    (value) => TileMap.fromRows(["."], value),
    (value) => Occluder.solid(pillar().shape, value),
    (value) => Shape.trace(pixels, value),
    (value) => readLevel({ "a.json": '{"bounds": [0, 0, 1, 1]}' }, value),
    (value) => render(scene, lighting, [0, 0, 1, 1], [1, 1], value),
    (value) => scene.areas([1, 1], value),
    (value) => scene.setRules(1, value),
    (value) => scene.place(1, value),
    (value) => lighting.setFogColors(value),
  ];
  for (const take of takers) {
    take({});
    for (const value of [Promise.resolve({}), new Map(), lighting, fog, [pillar()], 3, "walls"]) {
      expect(() => take(value as object), String(take)).toThrow(TypeError);
    }
  }
  expect(() => writeLevel(lighting)).toThrow("level is of the class Lighting; it must be");
});

test("no misspelt or misplaced key is ignored", () => {
  const [scene, lighting, viewer] = [room(), new Lighting(), { eye: [1, 1] }];
  const bad = (value: unknown) => value as never;
  const lamp = (more: object) => lighting.add({ position: [1, 1], range: 1, ...more });
  const cases: [() => unknown, string][] = [
    [() => render(scene, lighting, [0, 0, 1, 1], [1, 1], bad({ fogs: 1 })), "options.fogs"],
    [() => Camera.toPixels(bad({ center: [0, 0], size: [1, 1], turn: 1 }), [1, 1]), "camera.turn"],
    [() => lamp({ falloff: { bright: 1, dim: 2 } }), "light.falloff.dim"],
    [() => lamp({ spot: { inner: 1, outer: 2, facing: 3 } }), "light.spot.facing"],
    [() => scene.view(bad({ x: 1, y: 1, clip: [0, 0, 2, 2] })), "{position, ...}"],
    [() => lighting.perceives(scene, viewer, bad({ x: 1, y: 1, radius: 2 })), "{position, ...}"],
  ];
  for (const [call, message] of cases) expect(call, String(call)).toThrow(message);
});
