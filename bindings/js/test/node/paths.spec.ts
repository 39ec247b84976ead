import { expect, test } from "@playwright/test";
import { Channels, init, Lighting, Occluder, Pathfinder, Scene, Shape } from "lightmesh";

test.beforeAll(() => init());

const wall = () => Occluder.wall(Shape.segment([5, 0], [5, 6]));
const room = (...occluders: Occluder[]) => new Scene({ bounds: [0, 0, 10, 10], occluders });
const rounded = (numbers: Iterable<number> = []) => [...numbers].map((it) => +it.toFixed(4));

test("a move stops or slides, and says what it hit", () => {
  const [scene, body] = [room(wall()), { radius: 1 }];
  const stopped = scene.moveAndStop(body, [2, 1], [6, 5]);
  expect(rounded(stopped.position)).toEqual([4, 3]);
  expect(rounded(stopped.hit?.point)).toEqual([5, 3]);
  expect([stopped.hit?.occluder, stopped.isStuck]).toEqual([scene.ids()[0], false]);
  const slid = scene.moveAndSlide(body, [2, 4], { x: 9, y: -3 });
  expect(rounded(slid.position)).toEqual([4, 1]);
  expect([slid.hit?.occluder, slid.lastHit?.occluder]).toEqual([scene.ids()[0], null]);
  const free = { position: [8, 2], hit: null, lastHit: null, isStuck: false };
  expect(scene.moveAndSlide({ ignored: scene.ids() }, [2, 2], [8, 2])).toEqual(free);
  expect(scene.moveAndStop({}, [-5, 2], [8, 2]).isStuck).toBe(true);
});

test("paths heed radii, doors and channels", () => {
  const [scene, finder] = [room(wall()), new Pathfinder()];
  const path = finder.path(scene, [2, 2], [8, 2]);
  expect([rounded(path?.points), path?.length]).toEqual([[2, 2, 5, 6, 8, 2], 10]);
  expect([...finder.distances(scene, [2, 2], [8, 2, 9, 2, 2, 3], 10)]).toEqual([10, Infinity, 1]);
  expect(new Pathfinder({ radius: 1 }).distance(scene, [4, 2], [6, 2])).toBeCloseTo(8 + Math.PI, 5);
  const door = scene.add(
    Occluder.wall(Shape.segment([5, 6], [5, 10]), { blocks: Channels.MOVEMENT }),
  );
  expect(finder.path(scene, [2, 2], [8, 2])).toBeNull();
  expect(finder.distance(scene, [2, 2], [8, 2])).toBe(Infinity);
  expect(new Pathfinder({ channels: Channels.SOUND }).distance(scene, [2, 2], [8, 2])).toBe(10);
  scene.setOpen(door, true);
  finder.prepare(scene);
  expect(finder.distance(scene, [2, 2], [8, 2])).toBe(10);
});

test("a walker hides in cover, or in the dark", () => {
  const [scene, finder, guards] = [room(wall()), new Pathfinder(), [{ eye: [1, 6] }]];
  expect(finder.hide(scene, [8, 9], guards)?.length).toBeCloseTo(3, 4);
  expect(finder.hide(scene, [8, 9], guards, { limit: 2 })).toBeNull();
  const lighting = new Lighting({ lights: [{ position: [8, 9], range: 0.5, falloff: "none" }] });
  expect(finder.hide(scene, [8, 9], guards, { lighting })?.length).toBeCloseTo(0.5, 2);
});

test("the small questions", () => {
  const scene = room(Occluder.solid(Shape.rectangle([4, 4], [6, 6])));
  expect(scene.nearestWall([3, 5])).toMatchObject({ point: [4, 5], distance: 1 });
  expect(scene.nearestWall({ position: [3, 5], range: 0.5 })).toBeNull();
  expect(scene.raycastAll([3, 5], [1, 0]).map((hit) => hit.distance)).toEqual([1, 3, 7]);
  const sizes = (shapes: Shape[]) =>
    shapes.map((it) => Shape.rings(it).map((ring) => ring.length / 2));
  expect([sizes(scene.freeSpace()), sizes(scene.solids())]).toEqual([[[4, 4]], [[4]]]);
  expect(scene.freeSpace({ radius: 3 })).toEqual([]);
  const { points, edges } = new Pathfinder().cornerGraph(scene);
  expect([rounded(points).sort(), edges.length]).toEqual([[4, 4, 4, 4, 6, 6, 6, 6], 16]);
});

test("bad input is named", () => {
  const scene = room(wall());
  expect(() => new Pathfinder({ radius: -1 })).toThrow("the walker's radius");
  expect(() => scene.moveAndStop({ size: 1 } as never, [1, 1], [2, 2])).toThrow("walker.size");
  expect(() => new Pathfinder().path(scene, [1, 1], [NaN, 1])).toThrow("the goal");
  expect(() => new Scene().freeSpace()).toThrow("bounds or a floor");
});
