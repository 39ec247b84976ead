import { expect, test } from "@playwright/test";
import { Channels, init, Occluder, Scene, Shape, Sweep, sweep, TileMap } from "lightmesh/geometry";
import type { SceneSource } from "lightmesh/geometry";

test.beforeAll(() => init());

const pillar = () => Occluder.solid(Shape.rectangle([4, 4], [6, 6]));
const source = (): SceneSource => ({ bounds: [0, 0, 10, 10], occluders: [pillar()] });
const room = () => new Scene(source());

test("a region answers with the closed forms", () => {
  const region = room().view([2, 5]);
  expect([region.status, region.eye, region.range, region.isEmpty, region.isApproximate]).toEqual([
    "ok",
    [2, 5],
    null,
    false,
    false,
  ]);
  expect([region.area(), region.bounds(), region.occluders()]).toEqual([70, [0, 0, 10, 10], [1]]);
  expect(region.measures()).toMatchObject({ area: 70, nearest: 2 });
  expect(region.measures().occlusivity).toBeCloseTo(2 * Math.hypot(6, 3));
  expect([region.contains([8, 5]), region.contains({ x: 8, y: 0.5 })]).toEqual([false, true]);
  expect([...region.containsEach([8, 5, 8, 0.5])]).toEqual([0, 1]);
  expect(region.outline()).toHaveLength(16);
  for (const room of [new Float64Array(99), new Float64Array(4)]) {
    expect(region.outline(room)).toEqual(region.outline());
    expect(region.outline(room).buffer === room.buffer).toBe(room.length >= 16);
  }
  expect(region.edges()).toContainEqual({ from: [4, 4], to: [4, 6], kind: "wall", occluder: 1 });
  expect(region.edges().filter((edge) => edge.kind === "shadow")).toHaveLength(2);
  [2, 5, 2, 5].forEach((length, at) => {
    expect(region.rangeScan(4)[at]).toBeCloseTo(length);
  });
  expect(region.distanceToward(0)).toBeCloseTo(2);
  expect(region.visibleFraction(Shape.segment([8, 0], [8, 10]))).toBeCloseTo(0.4);
  expect(region.visibleFractionOfCircle([8, 8], 0.5)).toBeCloseTo(0.5);
  const { positions, uvs, indices } = region.fan([2, 0]);
  expect([positions[0], positions[1], uvs[0], uvs[1], indices.length % 3]).toEqual([
    0, 5, 0.5, 0.5, 0,
  ]);
  expect([room().view([5, 5]).status, room().view([50, 5]).status]).toEqual([
    "insideSolid",
    "outsideBounds",
  ]);
});

test("every setting of an eye reaches the engine", () => {
  const cone = new Scene().view({
    position: [0, 0],
    range: 2,
    facing: Math.PI,
    fov: 1,
    arcTolerance: 1,
  });
  expect([cone.area().toFixed(6), cone.contains([-1, 0]), cone.contains([1, 0])]).toEqual([
    "2.000000",
    true,
    false,
  ]);
  expect(cone.outline().length).toBeLessThan(12);
  expect(
    cone
      .edges()
      .map((edge) => edge.kind)
      .sort(),
  ).toEqual(["arc", "coneSide", "coneSide"]);
  const wall = Occluder.wall(Shape.segment([4, 0], [4, 10]), {
    height: 2,
    blocks: ~Channels.custom(3),
  });
  const scene = new Scene({ bounds: [0, 0, 10, 10], occluders: [wall] });
  const eyes = [{}, { height: 3 }, { channels: Channels.custom(3) }, { ignored: [1] }];
  expect(eyes.map((eye) => scene.view({ position: [1, 1], ...eye }).area())).toEqual([
    40, 100, 100, 100,
  ]);
  class Guard {
    get position() {
      return [scene.ids().length + 6, 1];
    }
  }
  expect(scene.view(new Guard()).area()).toBe(60);
  expect(scene.view({ position: [4, 5], mount: [1, 0] }).area()).toBe(60);
  expect(new Scene().view({ position: [1, 1], clip: [0, 0, 3, 2] }).area()).toBe(6);
  expect([scene.sees([1, 1], [7, 1]), scene.sees([1, 1], [7, 1], 5)]).toEqual([false, true]);
  const looksUp = { position: [1, 1], targetHeight: 5 };
  expect([scene.sees(looksUp, [7, 1]), scene.view(looksUp).contains([7, 1])]).toEqual([true, true]);
  scene.setRules(1, { tint: "#ff0000" });
  expect([scene.sees([1, 1], [7, 1]), scene.occluder(1).tint]).toEqual([true, [1, 0, 0]]);
});

test("edits, doors and ids", () => {
  const scene = new Scene({ bounds: [0, 0, 10, 10] });
  const door = scene.add(
    Occluder.wall(Shape.segment([0, -20], [0, 20]), { transform: { position: [3, 0] } }),
  );
  const area = () => scene.view([1, 1]).area();
  const before = scene.view([1, 1]);
  expect([area(), scene.isCurrent(before), scene.isCurrent(before)]).toEqual([30, true, true]);
  scene.setOpen(door, true);
  expect([area(), scene.isCurrent(before)]).toEqual([100, false]);
  scene.setOpen(door, false);
  scene.place(door, { position: [0, 4], angle: Math.PI / 2, scale: 2 });
  expect(area()).toBeCloseTo(40);
  scene.placeEach([door], new Float32Array([7, 0, 0]));
  scene.settle();
  expect(area()).toBe(70);
  const rules = {
    blocks: 3,
    terrain: 2,
    oneWay: "left",
    lit: false,
    door: true,
    open: false,
    base: 1,
    height: 4,
  } as const;
  scene.setRules(door, rules);
  expect(scene.occluder(door)).toMatchObject({
    ...rules,
    body: "wall",
    transform: [1, 0, expect.closeTo(0), 1, 7, 0],
  });
  scene.remove(door);
  const next = scene.add(pillar());
  expect([next === door, scene.ids()]).toEqual([false, [next]]);
  expect(() => {
    scene.remove(door);
  }).toThrow("not in the scene");
  expect(scene.view([2, 5]).occluders()).toEqual([next]);
});

test("an occluder keeps its tag and its id through a new outline", () => {
  const [scene, tag] = [room(), "\ufeffTür 🚪"];
  const door = scene.add(Occluder.wall(Shape.segment([3, 0], [3, 10]), { tag, height: 2 }));
  expect([scene.tagged(tag), scene.tagged(""), scene.occluder(1).tag]).toEqual([[door], [], null]);
  scene.reshape(door, Shape.segment([2, 0], [2, 10]));
  expect([scene.view([1, 1]).area(), scene.occluder(door)]).toMatchObject([20, { tag, height: 2 }]);
});

test("a scene settles when a level has been loaded into it, and then rests", () => {
  const scene = new Scene({ bounds: [0, 0, 10, 10] });
  scene.add(pillar());
  expect([scene.settleIfDue(), scene.settleIfDue()]).toEqual([true, false]);
  expect([...scene.triangles()]).toContain(6);
});

test("batches agree with single calls", () => {
  const [scene, eyes] = [
    room(),
    [
      [2, 5],
      [5, 5],
      [9, 1],
    ],
  ];
  const regions = eyes.map((position) => scene.view({ position, range: 4 }));
  expect([...scene.areas(eyes, { range: 4 })]).toEqual(regions.map((it) => it.area()));
  expect([...scene.measures(eyes.flat(), { range: 4 })]).toEqual(
    regions.flatMap((it) => Object.values(it.measures()) as number[]),
  );
  const { points, starts } = scene.outlines(new Float32Array(eyes.flat()), { range: 4 });
  expect(regions.map((_, at) => points.subarray(starts[at], starts[at + 1]))).toEqual(
    regions.map((it) => it.outline()),
  );
  expect([
    ...scene.seesEach([
      [
        [2, 5],
        [8, 5],
      ],
      [
        [2, 5],
        [2, 9],
      ],
    ]),
  ]).toEqual([0, 1]);
  const kept = scene.view(eyes[2]);
  expect(scene.outline({ position: eyes[0], range: 4 })).toHaveLength(starts[1]);
  expect([kept.eye, scene.outline(eyes[2])]).toEqual([eyes[2], kept.outline()]);
  expect([...scene.visibleTargets([2, 5], [8, 5, 2, 9])]).toEqual([1]);
  expect([...scene.whoSeesWhom([[2, 5], [8, 5], { position: [2, 6], range: 0.5 }])]).toEqual([
    0, 2,
  ]);
  expect(scene.raycast([2, 5], [3, 0])).toEqual({
    point: [4, 5],
    normal: [-1, expect.closeTo(0)],
    distance: 2,
    occluder: 1,
  });
  expect([scene.raycast({ position: [2, 5], range: 1 }, [1, 0]), scene.isSolid([5, 5])]).toEqual([
    null,
    true,
  ]);
  expect(scene.areas([])).toHaveLength(0);
});

test("results outlive later calls, a growing memory and their scene", () => {
  const scene = room();
  const [region, outline] = [scene.view([2, 5]), scene.view([2, 5]).outline()];
  const copy = [...outline];
  for (let turn = 0; turn < 1000; turn++) scene.view([1, 1 + turn / 200]);
  region.rangeScan(2 ** 21);
  expect(() => scene.view([NaN, 0])).toThrow();
  scene.free();
  scene.free();
  expect([region.area(), [...outline], [...region.outline()]]).toEqual([70, copy, copy]);
  expect(() => scene.view([1, 1])).toThrow("this Scene has been freed");
});

test("any number of kept regions can be asked in any order", () => {
  const scene = room();
  const eyes = Array.from({ length: 700 }, (_, at) => [1 + (at % 2), 1 + at / 100]);
  const [regions, areas] = [eyes.map((eye) => scene.view(eye)), scene.areas(eyes)];
  for (const count of [3, 700]) {
    for (let turn = 0; turn < 2000; turn++) {
      const at = (turn * 11) % count;
      if (turn % 5 === 0) scene.outline([9, 9]);
      if (turn % 7 === 0) expect(scene.isCurrent(regions[at])).toBe(true);
      expect(regions[at].area()).toBe(areas[at]);
    }
  }
});

test("shapes", () => {
  const floorArea = (shape: Shape, position = [0.5, 0.5]) =>
    new Scene({ occluders: [Occluder.floor(structuredClone(shape))] })
      .view({ position, range: 99 })
      .area();
  const square = [0, 0, 4, 0, 4, 4, 0, 4];
  for (const curve of [Shape.circle([0, 0], 2), Shape.capsule([0, 0], [0, 0], 2)]) {
    const shortfall = 1 - floorArea(curve) / (4 * Math.PI);
    expect(shortfall > 1e-3 && shortfall < 2e-3).toBe(true);
  }
  expect(floorArea(Shape.circle([0, 0], 2, 1e-6))).toBeCloseTo(4 * Math.PI, 3);
  expect(floorArea(Shape.ellipse([0, 0], [2, 1], 1, 1e-6))).toBeCloseTo(2 * Math.PI, 3);
  expect(floorArea(Shape.capsule([0, 0], [3, 0], 1, 1e-6))).toBeCloseTo(6 + Math.PI, 3);
  expect(floorArea(Shape.polygon(square, [[1, 1, 3, 1, 3, 3, 1, 3]]), [2, 2])).toBe(0);
  expect(floorArea(Shape.meshOutline(square, [0, 1, 2, 0, 2, 3]))).toBe(16);
  expect(floorArea(Shape.convexHull(Shape.polygon([...square, 2, 2])))).toBe(16);
  expect(Shape.rings(Shape.simplified(Shape.polyline([0, 0, 1, 0.01, 2, 0]), 0.1))).toEqual([
    new Float64Array([0, 0, 2, 0]),
  ]);
  const data = Uint8ClampedArray.from({ length: 8 * 4 * 4 }, (_, at) =>
    (at >> 2) % 8 >= 4 ? 255 : 0,
  );
  expect(
    floorArea(
      Shape.trace({ width: 8, height: 4, data }, { frame: [4, 0, 4, 4], pixelsPerUnit: 2 }),
    ),
  ).toBe(4);
  const tolerance = (points: ArrayLike<number>) =>
    new Scene({ occluders: Occluder.walls(points) }).contactTolerance;
  expect(tolerance(new Float32Array(square))).toBeGreaterThan(10 * tolerance(square));
});

test("the sweep agrees with the expansion", () => {
  expect(new Sweep(source()).view([2, 5]).area()).toBe(70);
  expect(sweep({ position: [0, 0], range: 1 }, [0.5, -5, 0.5, 5]).contains([0.7, 0])).toBe(false);
  expect(room().triangles().length % 6).toBe(0);
  expect([...room().triangles()]).toContain(6);
});

test("tile maps", () => {
  const map = TileMap.fromRows(["..#..", "..#..", "..#.."], { tileSize: 2, origin: [10, 0] });
  expect([map.bounds, map.tileAt([15, 1]), map.tileAt([0, 0]), map.center([0, 1])]).toEqual([
    [10, 0, 20, 6],
    [2, 0],
    null,
    [11, 3],
  ]);
  expect([map.isSolid([2, 0]), map.isSolid([-1, 0]), map.view([11, 3]).area()]).toEqual([
    true,
    false,
    24,
  ]);
  expect([map.cellsSeenFrom([0, 1]).length, map.cellsIn(map.view([11, 3])).length]).toEqual([
    18, 18,
  ]);
  const [scene, revision] = [new Scene({ bounds: map.bounds }), map.revision];
  map.sync(scene);
  expect(scene.sees([11, 3], [19, 3])).toBe(false);
  expect([map.set([2, 1], false), map.revision === revision]).toEqual([true, false]);
  map.sync(scene);
  expect([scene.sees([11, 3], [19, 3]), Shape.rings(map.shape()).length]).toEqual([true, 2]);
  expect(() => {
    map.sync(room());
  }).toThrow("another scene");
});

test("bad input throws an Error that names it, and all goes on working", () => {
  const scene = room();
  const bad = (value: unknown) => value as never;
  const cases: [() => unknown, string | RegExp][] = [
    [() => scene.view([NaN, 1]), /NaN/],
    [() => scene.view(bad(["1", 2])), "eye is a list of 2; it must be two numbers"],
    [() => scene.view(bad(undefined)), "eye is undefined"],
    [() => scene.view(bad({ position: undefined })), "eye.position is missing"],
    [() => scene.view(bad({ x: 1, y: 1, range: 2 })), "{position, ...}"],
    [() => scene.view(bad({ position: [1, 1], radius: 2 })), "eye.radius is unknown"],
    [() => scene.view({ position: [1, 1], range: -1 }), "range"],
    [() => new Scene().view([0, 0]), "needs a range"],
    [() => new Scene(bad({ walls: [] })), "walls is unknown"],
    [() => new Scene(bad([pillar()])), "{bounds, occluders,"],
    [() => scene.tagged(bad(7)), "tag is 7; it must be a string"],
    [() => scene.reshape(1, Shape.circle([NaN, 0], 1)), "occluder 0"],
    [() => new Scene({ bounds: [1, 1, 0, 0] }), "bounds"],
    [
      () => new Scene({ occluders: [pillar(), bad({ ...pillar(), height: "2" })] }),
      'occluders[1].height is "2"',
    ],
    [
      () => new Scene({ occluders: [pillar(), Occluder.solid(Shape.circle([0, 0], -1))] }),
      /occluder 1: .*radius/,
    ],
    [
      () =>
        scene.add(
          Occluder.wall(
            bad([
              [0, 0],
              [1, 1],
            ]),
          ),
        ),
      "occluder.shape",
    ],
    [
      () => {
        scene.place(1, bad({ x: 1, y: 1 }));
      },
      "transform.x is unknown",
    ],
    [
      () => {
        scene.place(1, { position: [Infinity, 0] });
      },
      "occluder 0",
    ],
    [
      () => {
        scene.setOpen(1, bad(undefined));
      },
      "open is undefined",
    ],
    [
      () => {
        scene.remove(1.5);
      },
      "id is 1.5",
    ],
    [
      () => {
        scene.placeEach([1], [1, 2, 3, 4, 5, 6]);
      },
      "3 numbers",
    ],
    [() => scene.areas([1, 2, 3]), "eyes is a list of 3"],
    [() => scene.areas([1, 2, NaN, 3]), "item 1"],
    [() => scene.seesEach([[[1, 2]]]), "lines[0]"],
    [() => scene.isCurrent(bad({})), "a Region"],
    [() => scene.view([1, 1]).rangeScan(1e12), "count"],
    [() => new TileMap(1e6, 1e6), "size"],
    [() => new TileMap(2, 2, { solid: [1] }), "solid is a list of 1"],
    [() => Shape.trace({ width: 9, height: 9, data: new Uint8Array(5) }), /5/],
  ];
  for (const [call, message] of cases) {
    expect(call, String(call)).toThrow(Error);
    expect(call, String(call)).toThrow(message);
    expect(scene.view([2, 5]).area()).toBe(70);
  }
});
