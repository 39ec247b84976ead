// Bounce, heights, glass and upright sprites, against answers worked out by hand.

import { readFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { Fog, init, Lighting, Occluder, readLevel, render, Scene, shadeHours } from "lightmesh";
import { Shape, shapesOf, Texture, writeLevel, type Light, type Rules } from "lightmesh";
import { ROOT } from "../support.js";

test.beforeAll(() => init());

const bounds = [0, 0, 10, 10] as const;
const lamp: Light = { position: [2, 5], range: 20, falloff: "none" };
const withCrate = (rules: Rules) =>
  new Scene({ bounds, occluders: [Occluder.solid(Shape.rectangle([4, 4], [6, 6]), rules)] });

test("a closed room gains what it emits over what it absorbs", () => {
  const rules = { emits: [0.3, 0.3, 0], reflects: [0.5, 0.25, 0] } as const;
  const occluders = [Occluder.wall(Shape.rectangle([1, 1], [9, 9]), rules)];
  const text = writeLevel({ bounds, occluders, bounce: { spacing: 1 } });
  const { level } = readLevel({ "room.json": text });
  const [scene, lighting] = [new Scene(level), new Lighting(level)];
  const [red, green] = lighting.lightAt(scene, [5, 5]);
  expect([red, green]).toEqual([expect.closeTo(0.6, 2), expect.closeTo(0.4, 2)]);
  expect(() => lighting.setBounce({ reflects: "#ffffff" })).toThrow("reflectance");
  expect(lighting.bounce).toMatchObject({ spacing: 1, reach: null });
  lighting.setBounce(null);
  expect([lighting.bounce, lighting.lightAt(scene, [5, 5])]).toEqual([null, [0, 0, 0]]);
});

// From 4 up, a crate 1 high hides itself scaled by 4/3 about the eye, up to x = 7.33.
test("a raised lamp and eye reach over a crate", () => {
  const scene = withCrate({ height: 1 });
  const lighting = new Lighting({ lights: [{ ...lamp, height: 4 }] });
  expect([0, 0.5].map((it) => lighting.lightAtHeight(scene, [7, 5], it)[0])).toEqual([0, 1]);

  const region = scene.view({ position: [2, 5], height: 4, targetHeight: 0 });
  const [, hole] = Shape.rings(shapesOf(region)[0]);
  expect(Math.max(...hole)).toBeCloseTo(22 / 3, 5);

  const fog = new Fog(1);
  expect(() => fog.rememberWhere(region, () => scene.isSolid([NaN, 0]))).toThrow("NaN");
  fog.rememberWhere(region, (center) => scene.view(center).contains([2, 5]) && center[0] < 3);
  expect([2.5, 3.5].map((x) => fog.remembers([x, 1.5]))).toEqual([true, false]);
});

test("glass tints a lamp that flickers", () => {
  const scene = withCrate({ tint: [1, 0.5, 0] });
  const lighting = new Lighting({ lights: [{ ...lamp, flicker: 0.5 }] });
  const [first, second, again] = [1, 2, 1].map((seconds) => {
    lighting.setTime(seconds);
    return lighting.lightAt(scene, [8, 5]);
  });
  expect(Math.abs(first[0] - 0.75)).toBeLessThanOrEqual(0.25);
  expect(again).toEqual([first[0], first[0] / 2, 0]);
  expect(second).not.toEqual(first);
});

// A card half as high as the lamp shades the ground up to twice its own distance: x = 8.
test("a sprite casts its shape and glows", () => {
  const texture = Texture.fromPixels({
    width: 16,
    height: 16,
    data: new Uint8Array(1024).fill(255),
  });
  const sprites = [{ texture, position: [5, 5], size: [1, 1], emissive: texture }];
  const [scene, lighting] = [new Scene({ bounds }), new Lighting({ sprites })];
  const shown = (x: number, bloom: number) =>
    render(scene, lighting, bounds, [100, 100], { look: { bloom } }).data[4 * (4500 + x)];
  expect([shown(50, 0), shown(57, 0), shown(57, 1) > 0]).toEqual([255, 0, true]);

  const torch = lighting.add({ ...lamp, height: 2 });
  expect([7.5, 8.5].map((x) => lighting.lightAt(scene, [x, 5])[0])).toEqual([0, 1]);
  lighting.edit(torch, { silhouettes: false });
  expect(lighting.lightAt(scene, [7.5, 5])[0]).toBe(1);
});

test("a layer's tiles stand up", () => {
  const [map, art] = ["tmx", "png"].map((it) => readFileSync(`${ROOT}/examples/crypt.${it}`));
  const { level } = readLevel({ "crypt.tmx": map, "crypt.png": art }, { upright: ["Doors"] });
  expect(level.sprites).toHaveLength(2);
});

test("shadows without end are not measured", () => {
  const [scene, sun] = [withCrate({}), { shadowDirection: 0, elevation: 1 }];
  expect(() => shadeHours(scene, [7, 5], [[sun, 1]])).toThrow("height");
  expect(() => new Lighting({ sun }).shadowShapes(scene)).toThrow("height");
});
