import { readFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import {
  Camera,
  Color,
  Fog,
  init,
  intersection,
  Level,
  Lighting,
  Occluder,
  readLevel,
} from "lightmesh";
import { Scene, shadeHours, Shape, Sprite, Texture, union, writeLevel } from "lightmesh";
import { RayScan, render, TileScan, Viewport, type Caster } from "lightmesh";
import type { Light, Sun } from "lightmesh";
import { ROOT } from "../support.js";

test.beforeAll(() => init());

const room = () =>
  new Scene({
    bounds: [0, 0, 10, 10],
    occluders: [Occluder.solid(Shape.rectangle([4, 4], [6, 6]), { height: 2 })],
  });
const white = () => Texture.fromPixels({ width: 2, height: 2, data: new Uint8Array(16).fill(255) });
const village = () => {
  const folder = `${ROOT}/examples/village`;
  return Object.fromEntries(
    ["atlas.png", "ground.png", "village.json"].map((name) => [
      name,
      readFileSync(`${folder}/${name}`),
    ]),
  );
};

test("light levels follow lights and walls", () => {
  const [scene, lighting] = [room(), new Lighting({ ambient: [0.25, 0, 0] })];
  const torch = lighting.add({ position: [2, 5], range: 20, falloff: "none", color: 0x00ff00 });
  expect([...lighting.lightAtEach(scene, [3, 5, 8, 5])]).toEqual([0.25, 1, 0, 0.25, 0, 0]);
  lighting.edit(torch, { position: [9, 5], intensity: 0.5 });
  expect(lighting.lightAt(scene, [8, 5])).toEqual([0.25, 0.5, 0]);
  expect(lighting.lightsAt(scene, [8, 5])).toEqual([{ light: torch, color: [0, 0.5, 0] }]);
  lighting.setAmbient("#000");
  const sees = (darkvision: number) =>
    lighting.perceives(scene, { eye: [1, 5], darkvision }, [2, 5]);
  expect([sees(0), sees(2)]).toEqual([false, true]);
  expect(() => {
    lighting.edit(torch, { range: NaN });
  }).toThrow("range");
  expect(() => lighting.add({ position: [0, 0], range: 1, color: "mauve" })).toThrow("mauve");
  expect(() => lighting.add({ position: [0, 0] } as never)).toThrow("light.range is missing");
  expect(lighting.light(torch).range).toBe(20);
  lighting.remove(torch);
  expect(() => lighting.light(torch)).toThrow("removed");
  expect([Color.hex([0.5, 0.5, 0.5]), Color.luminance("#fff").toFixed(4)]).toEqual([
    "#bcbcbc",
    "1.0000",
  ]);
});

test("light that is only for show is drawn, and counted by no question", () => {
  const shown: Level[] = [
    { ambientForShow: "#fff" },
    { lights: [{ position: [1, 1], range: 9, falloff: "none", forShow: true }] },
    { sun: { shadowDirection: 0, elevation: Math.PI / 2, forShow: true } },
  ];
  const [scene, later] = [room(), new Lighting()];
  later.setAmbientForShow("#fff");
  expect(later.ambientForShow).toEqual([1, 1, 1]);
  for (const lighting of [...shown.map((level) => new Lighting(level)), later]) {
    expect([...render(scene, lighting, [1, 1, 2, 2], [1, 1]).data]).toEqual([255, 255, 255, 255]);
    expect(lighting.lightAt(scene, [2, 2])).toEqual([0, 0, 0]);
    expect(lighting.perceives(scene, { eye: [1, 1] }, [2, 2])).toBe(false);
  }
});

test("a target has a height, a radius and a body, singly and in batches", () => {
  const [scene, lighting] = [room(), new Lighting({ ambient: "#fff" })];
  const [low, high] = [0, 3].map((height) => ({ eye: { position: [2, 5], height } }));
  const targets = [
    [8, 5],
    { position: [8, 5], height: 9 },
    { position: [8, 7.5], radius: 1 },
    { position: [5, 5], ignored: [1] },
    { position: [8, 5], height: 0 },
  ];
  const wanted = [0, 1, 1, 1, 0];
  expect(targets.map((it) => Number(lighting.perceives(scene, low, it)))).toEqual(wanted);
  expect([...lighting.perceivesEach(scene, low, targets)]).toEqual(wanted);
  expect([...lighting.perceivesEach(scene, low, new Float32Array([8, 5, 3, 5]))]).toEqual([0, 1]);
  expect([...lighting.whoPerceivesWhom(scene, [low, high], targets.slice(0, 2))]).toEqual([
    0, 1, 1, 0, 1, 1,
  ]);
  expect(lighting.whoPerceivesWhom(scene, [], [])).toHaveLength(0);
  expect(() => lighting.perceivesEach(scene, low, [1, 2, 3])).toThrow("targets is a list of 3");
  expect(() => lighting.perceivesEach(scene, low, [1, 2, NaN, 3])).toThrow("target 1");
});

test("each viewport has its own viewers, and fog remembers only what they perceive", () => {
  const scene = room();
  const lighting = new Lighting({ lights: [{ position: [1, 5], range: 3, falloff: "none" }] });
  const [west, east] = [new Viewport(), new Viewport()];
  west.setViewers([{ eye: [2, 5] }]);
  east.setViewers([{ eye: [8, 5] }]);
  east.setFogColors({ unseen: "#ff0000" });
  const pixel = (viewport?: Viewport) => [
    ...render(scene, lighting, [2.9, 4.9, 3.1, 5.1], [1, 1], { viewport }).data.slice(0, 3),
  ];
  expect([pixel(west), pixel(east), pixel()].map(String)).toEqual([
    "255,255,255",
    "255,0,0",
    "255,255,255",
  ]);
  const fog = new Fog(0.5);
  west.explore(lighting, scene, fog);
  expect([fog.state([1, 1]), fog.remembers([1, 1]), fog.remembers([3.2, 5.2])]).toEqual([
    "inView",
    false,
    true,
  ]);
  west.setViewers([]);
  west.explore(lighting, scene, fog);
  expect([fog.state([3.2, 5.2]), fog.state([1, 1])]).toEqual(["remembered", "unseen"]);
  expect(() => render(scene, lighting, [0, 0, 1, 1], [0, 1e6])).toThrow("0 × 1000000");
  lighting.free();
  expect(() => lighting.setViewers([])).toThrow("this Lighting has been freed");
});

test("each field has its own name in a level file, and comes back from it", () => {
  const texture = white();
  const light = {
    ...{
      position: [1, 2],
      range: 3,
      color: [0.5, 0.25, 2],
      intensity: 4,
      falloff: { bright: 1.5 },
    },
    ...{ sourceRadius: 0.125, facing: Math.PI, spot: { inner: Math.PI / 4, outer: Math.PI / 2 } },
    ...{ cookie: null, channels: 1, height: 5, soak: 6, mount: [0, 1], ignored: [], forShow: true },
  } as Light;
  const sun: Sun = {
    ...{
      shadowDirection: Math.PI / 2,
      elevation: Math.PI / 4,
      color: [2, 1, 0],
      intensity: 3,
      softness: 4,
    },
    ...{ falloff: 0.5, maxLength: 6, defaultHeight: 7, outlines: "hull", channels: 3 },
    ...{ gradient: null, footMask: null, blob: null, forShow: true },
  };
  const sprite = {
    ...{ frame: [1, 0, 1, 2], position: [3, 4], size: [5, 6], root: [0.25, 0.75], angle: Math.PI },
    ...{
      flip: [true, false],
      tint: [0, 2, 0],
      layer: -2,
      shadow: { blob: [7, 8] },
      shadowOpacity: 0.5,
      takesShade: true,
    },
  } as unknown as Omit<Sprite, "texture">;
  const rest = {
    ...{ bounds: [0, 0, 9, 8], yDown: true, weld: 0.5, cell: 2, origin: [10, 50] },
    ...{ ambient: [0, 0, 2], ambientForShow: [3, 0, 0] },
  } as unknown as Level;
  const background = { area: [0, 0, 4, 4], repeats: true } as const;
  const text = writeLevel({
    ...rest,
    lights: [light],
    sun,
    sprites: [{ ...sprite, texture }],
    background: { ...background, normals: texture },
  });
  expect(JSON.parse(text)).toMatchObject({
    ...{
      y_down: true,
      weld: 0.5,
      cell: 2,
      origin: [10, 50],
      ambient: [0, 0, 2],
      ambient_for_show: [3, 0, 0],
      background: { ...background, normals: expect.any(String) },
    },
    lights: [
      {
        at: [1, 2],
        range: 3,
        intensity: 4,
        bright: 1.5,
        source_radius: 0.125,
        facing: 180,
        fov: 90,
        inner_fov: 45,
        height: 5,
        soak: 6,
        for_show: true,
      },
    ],
    sun: {
      shadow_direction: 90,
      elevation: 45,
      intensity: 3,
      softness: 4,
      falloff: 0.5,
      max_length: 6,
      default_height: 7,
      outlines: "hull",
      for_show: true,
    },
    sprites: [
      {
        at: [3, 4],
        size: [5, 6],
        root: [0.25, 0.75],
        angle: 180,
        flip_x: true,
        layer: -2,
        shadow_opacity: 0.5,
        takes_shade: true,
      },
    ],
  });
  const { level, warnings } = readLevel({ "a.json": text });
  expect([level, warnings]).toMatchObject([
    { ...rest, lights: [light], sun, sprites: [sprite] },
    [],
  ]);
  expect(level.sprites[0].texture).toBe(level.background?.normals);
  expect(level.sprites[0].texture.pixels()).toEqual(texture.pixels());
});

test("a sun at 45° casts a shadow as long as its caster is high", () => {
  const sun = { shadowDirection: 0, elevation: Math.PI / 4 };
  const [scene, lighting] = [room(), new Lighting({ sun })];
  expect([7.9, 8.1].map((x) => lighting.shade(scene, [x, 5]))).toEqual([1, 0]);
  expect(Math.max(...Shape.rings(lighting.shadowShapes(scene)[0])[0])).toBeCloseTo(8, 4);
  expect([
    ...shadeHours(
      scene,
      [7, 5, 3, 5],
      [
        [sun, 2],
        [{ ...sun, shadowDirection: Math.PI }, 3],
      ],
    ),
  ]).toEqual([2, 3]);
  const tree = { texture: white(), position: [1, 1], size: [1, 2], shadow: "turned" } as const;
  lighting.setSprites([tree]);
  expect(lighting.shade(scene, [2.5, 1])).toBe(1);
  lighting.setSprite(0, { ...tree, position: [1, 8] });
  expect(lighting.shade(scene, [2.5, 1])).toBe(0);
  expect(Sprite.placement(tree).slice(4)).toEqual([0.5, 3]);
  tree.texture.free();
  expect(lighting.shade(scene, [2.5, 8])).toBe(1);
  expect(() => {
    lighting.setSprites([tree]);
  }).toThrow("freed");
});

test("fog remembers, saves and sends changes", () => {
  const [scene, fog] = [room(), new Fog(0.5)];
  const from = (x: number) => scene.view({ position: [x, 1], range: 2 });
  fog.see([from(1)]);
  const [copy, revision] = [Fog.load(fog.save()), fog.revision];
  fog.see([from(9), from(5)]);
  expect(
    [
      [1, 1],
      [9, 1],
      [5, 1],
      [9, 9],
    ].map((at) => fog.state(at)),
  ).toEqual(["remembered", "inView", "inView", "unseen"]);
  copy.apply(fog.save(revision));
  expect([copy.rememberedArea(), copy.cellSize]).toEqual([fog.rememberedArea(), 0.5]);
  fog.clear();
  fog.reveal(Shape.rectangle([0, 0], [2, 2]));
  fog.hide(Shape.rectangle([1.1, -1], [3, 3]));
  fog.merge(fog);
  expect([fog.rememberedArea(), fog.raster([0, 0, 4, 4]).cells.filter(Boolean).length]).toEqual([
    2, 8,
  ]);
  expect(() => Fog.load(new Uint8Array(40))).toThrow(Error);
  const lighting = new Lighting();
  lighting.setViewers([{ eye: [8, 8], darkvision: 9 }]);
  lighting.explore(scene, fog);
  expect(fog.state([9, 9])).toBe("inView");
});

test("a party's regions combine", () => {
  const regions = [room().view([2, 5]), room().view([8, 5])];
  const holds = (shapes: Shape[], at: number[]) =>
    new Scene({ occluders: shapes.map((it) => Occluder.solid(it)) }).isSolid(at);
  expect([holds(union(regions), [7, 5]), holds(union(regions), [5, 5])]).toEqual([true, false]);
  expect([holds(intersection(regions), [7, 5]), holds(intersection(regions), [5, 1])]).toEqual([
    false,
    true,
  ]);
});

test("levels are read from bytes, with the files that they name", () => {
  const { level, name } = readLevel(village());
  expect([name, Level.frame(level), level.sprites[0].texture.width > 0]).toEqual([
    "village.json",
    [0, 0, 48, 27],
    true,
  ]);
  const again = readLevel({ "saved.json": writeLevel(level) }).level;
  expect(new Scene(again).view([21, 12]).area()).toBe(new Scene(level).view([21, 12]).area());
  const alone = { "village.json": village()["village.json"] };
  expect(readLevel(alone).warnings.join()).toMatch(/not drawn.*atlas\.png.*ground\.png/);
  expect(readLevel(alone, { skipPictures: true }).level.sprites).toEqual([]);
  const wkt = { "a.wkt": "\ufeffPOLYGON ((0 0, 400 0, 400 300, 0 0))" };
  expect(readLevel(wkt, { polygons: "floor" }).level.occluders[0].body).toBe("floor");
  expect(readLevel({ "a.json": '{"walls": [[[0, 0], [1, 1]]], "wals": 1}' }).warnings).toEqual([
    "unknown key `wals` is ignored",
  ]);
  expect(() => readLevel({ "a.json": '{"walls": [\n[[0, 0],' })).toThrow(/a\.json:2/);
  expect(() => readLevel({ "a.json": `{"walls": [], "x": ${"[".repeat(1e5)}` })).toThrow("a.json");
  expect(() => readLevel({})).toThrow("files");
  expect(() => Texture.decode(new Uint8Array(9))).toThrow(Error);
});

test("gaps are found, and a weld closes them without opening the walls", () => {
  const occluders = Occluder.walls([5, 0, 5, 4, 5, 4.0625, 5, 10]);
  const [leaky, welded] = [0, 0.25].map((weld) => {
    return new Scene({ bounds: [0, 0, 10, 10], occluders, weld });
  });
  const [gap] = leaky.gaps(0.5);
  expect(gap).toMatchObject({ center: [5, 4.03125], width: 0.0625, isAtEnd: true });
  expect([[gap.occluder, gap.misses].sort(), [gap.from[1], gap.to[1]].sort()]).toEqual([
    [1, 2],
    [4, 4.0625],
  ]);
  expect([leaky.likelyGaps(), leaky.gaps(0.01)]).toEqual([{ gaps: [gap], width: 0.1 }, []]);
  expect([welded.weld, welded.gaps(0.5), welded.view([4.9, 7]).area()]).toEqual([0.25, [], 50]);
  expect([welded.isOnWall([4.9, 7]), welded.isOnWall([5, 7])]).toEqual([false, true]);
  expect(welded.contactTolerance).toBeLessThan(1e-6);
  expect(() => leaky.gaps(-1)).toThrow("the gap width");
  leaky.free();
  expect(() => leaky.gaps(1)).toThrow("this Scene has been freed");
});

test("a survey measures each cell, but for those in a solid or on a wall", () => {
  const solid = Occluder.solid(Shape.rectangle([0, 0], [2, 2]), { height: 1 });
  const occluders = [solid, Occluder.wall(Shape.segment([5, 0], [5, 2]))];
  const scene = new Scene({ bounds: [0, 0, 8, 2], occluders });
  const areas = (settings = {}) => [
    ...scene.survey([0, 0, 8, 2], 2, settings).measures.filter((_, at) => at % 7 === 0),
  ];
  expect([areas(), areas({ height: 2 })]).toEqual([
    [NaN, 6, NaN, 6],
    [10, 10, NaN, 6],
  ]);
  expect(scene.survey([0, 0, 8.5, 2], 2)).toMatchObject({ area: [0, 0, 8, 2], size: [4, 1] });
  expect(() => scene.survey([0, 0, 10, 10], 0)).toThrow("the spacing");
  expect(() => scene.survey([0, 0, 8000, 8000], 1)).toThrow("no room for 64000000 cells");
});

test("a camera maps to pixels and back", () => {
  expect(Camera.toPixels([0, 0, 4, 2], [400, 200]).map((it) => it + 0)).toEqual([
    100, 0, 0, -100, 0, 200,
  ]);
  expect(
    Camera.toScene({ center: [2, 1], size: [4, 2] }, [400, 200], true).map((it) => it + 0),
  ).toEqual([0.01, 0, 0, 0.01, 0, 0]);
});

test("the scans agree with the expansion", () => {
  const [scene, even] = [room(), new RayScan({ rays: 8, depth: 0 })];
  expect(new RayScan({ aimsAtCorners: true }).view(scene, [2, 5]).area()).toBeCloseTo(70, 3);
  const tiles = new TileScan(1);
  expect(tiles.view(scene, [2, 5]).area()).toBeCloseTo(70, 3);
  expect(tiles.edges().length).toBeGreaterThanOrEqual(4);
  const listed = tiles.edges();
  scene.add(Occluder.wall(Shape.segment([8, 1], [9, 1]), { open: true }));
  scene.settle();
  tiles.view(scene, [2, 5]);
  expect(tiles.edges(), "an open door adds no face").toEqual(listed);
  expect(even.view(scene, [2, 5]).isApproximate).toBe(true);
  expect(even.raysCast().filter((ray) => ray.purpose === "even")).toHaveLength(8);
});

test("a caster may use the engine, and may throw", () => {
  const [scene, scan, eye] = [room(), new RayScan(), { position: [2, 5], range: 3 }];
  const earlier = scene.view([1, 1]);
  const caster: Caster = (position, direction, range) => {
    const hit = earlier.isEmpty ? null : scene.raycast({ position, range }, direction);
    return hit && { distance: hit.distance, normal: hit.normal, collider: hit.occluder ? 7 : 8 };
  };
  expect(() =>
    scan.view(() => {
      throw new RangeError("mine");
    }, eye),
  ).toThrow(RangeError);
  expect(() => scan.view({} as never, eye)).toThrow("a Scene");
  expect(earlier.isEmpty).toBe(false);
  const region = scan.view(caster, eye);
  expect(region.area()).toBeCloseTo(scene.view(eye).area(), 2);
  expect(region.occluders()).toEqual([7, 8]);
});
