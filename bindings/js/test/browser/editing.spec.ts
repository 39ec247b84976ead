// The playground's tools, and walking in its fog.

import { expect } from "@playwright/test";
import { Scene, Shape, type Point } from "lightmesh";
import { Shot, test } from "./fixtures.js";
import { servePlayground, visit } from "./playground.js";

servePlayground();

const line = (x: number, y: number, toX: number, toY: number): Point[] => [
  [x, y],
  [toX, toY],
];
const NOTHING = { walls: [], solids: [] };
/** Each parts the room at about x = 24. */
const PARTITIONS = {
  "a thin wall": { walls: [[...line(23.9, 0, 24.2, 16), [23.8, 32]]] },
  "a thick wall": { solids: [{ rectangle: [24, 0, 26.5, 32] }] },
  "two floors": { floors: [{ rectangle: [0, 0, 24, 32] }, { rectangle: [26, 0, 48, 32] }] },
  "painted tiles": {},
};

for (const [name, partition] of Object.entries(PARTITIONS)) {
  test(`a door and the eraser each cut their way through ${name}`, async ({ page }) => {
    const app = await visit(page);
    await app.openRoom({ ...NOTHING, ...partition });
    if (name === "painted tiles") {
      await app.choose("Tiles");
      await app.drag([24.5, 0.5], [24.5, 31.5]);
    }
    await app.choose("Door");
    await app.drag([23.8, 13.4], [24.2, 18.6]);
    const shut = new Scene(await app.level());
    expect([shut.gaps(1), shut.view([23, 16]).bounds()?.[2]]).toEqual([[], expect.closeTo(24, 0)]);
    await app.choose("Move");
    await app.tap([24, 16]);
    const passes = async () => {
      const scene = new Scene(await app.level());
      return [4, 5.5, 12.5, 14, 18, 19.5].map((y) => Number(scene.sees([20, y], [30, y]))).join("");
    };
    expect(await passes()).toBe("000110");
    await app.choose("Erase");
    await app.drag([22, 5.5], [28, 5.5]);
    expect(await passes()).toBe("010110");
  });
}

test("a plan's walls are neither dragged nor erased whole", async ({ page }) => {
  const app = await visit(page);
  const pixels = Array.from({ length: 48 * 32 }, (_, at) => (at % 24 === 12 ? 0 : 255));
  await app.drop("plan.pgm", `P2\n48 32\n255\n${pixels.join(" ")}\n`);
  await app.click("Dismiss");
  app.size = [48, 32];
  const before = (await app.level()).occluders;
  await app.drag([12.5, 25], [20, 25]);
  expect((await app.level()).occluders).toEqual(before);
  await app.click("Fit");
  await app.choose("Erase");
  await app.tap([12.5, 32 - 7.5]);
  const scene = new Scene(await app.level());
  const places = [...line(12.5, 7.5, 12.5, 9.5), [36.5, 7.5]];
  expect(places.map((place) => scene.isSolid(place))).toEqual([false, true, true]);
});

test("a dark lamp can be picked, and a sprite takes only its own walls", async ({ page }) => {
  const app = await visit(page);
  await app.pickMap("village");
  app.size = [48, 27];
  await app.tap([19.4, 13.5]);
  await page.locator("#lamp-intensity").fill("2");
  const walls = async () => (await app.level()).occluders.map((it) => Shape.rings(it.shape));
  const before = await walls();
  expect((await app.level()).lights[4].intensity).toBe(2);
  await app.drag([21.5, 11.7], [11.2, 17.6]);
  await app.reload();
  await app.drag([11.2, 17.6], [21.5, 5]);
  const { sprites } = await app.level();
  expect([sprites[0].position[1], await walls()]).toEqual([expect.closeTo(4.2, 0), before]);
  await app.drag([9.5, 19], [9.5, 10]);
  const moved = (await walls()).filter((wall, at) => String(wall) !== String(before[at]));
  expect(moved).toHaveLength(2);
});

test("a ring shows where a wall will snap, to a corner or along another", async ({ page }) => {
  const app = await visit(page);
  await app.openRoom();
  await app.choose("Wall");
  const rings = async (at: Point) => {
    await page.mouse.move(...(await app.screen(at)));
    return (await Shot.of(page)).count([0x5e, 0xe6, 0xc4]) > 20;
  };
  expect([await rings([30, 5]), await rings([24.5, 5]), await rings([13.6, 23.7])]).toEqual([
    false,
    true,
    true,
  ]);
  await app.drag([24.5, 5], [47.5, 7]);
  expect(new Scene(await app.level()).gaps(1)).toEqual([]);
});

test("the walker stays out of a wall's own line, and behind windows", async ({ page }) => {
  const app = await visit(page, { hash: "#fog" });
  const window = { points: line(20, 0, 20, 32), blocks: [0] };
  await app.restoreRoom([23, 16], { ...NOTHING, walls: [line(26, 16, 40, 16), window] });
  await app.click("Fit");
  const walk = async (key: string, end: number) => {
    await page.keyboard.down(key);
    await expect.poll(async () => Math.abs((await app.eye())[0] - end)).toBeLessThan(0.5);
    await page.waitForTimeout(1000);
    await page.keyboard.up(key);
    return (await app.eye())[0];
  };
  expect(await walk("ArrowRight", 26)).toBeLessThan(26);
  expect(await walk("ArrowLeft", 20)).toBeGreaterThan(20);
});

test("what fog hides cannot be opened or moved, and Methods leaves the walker", async ({
  page,
}) => {
  const app = await visit(page, { hash: "#fog" });
  const doors = [line(25, 14, 25, 18), line(22, 2, 22, 6), line(30, 2, 30, 6)].map((points) => ({
    points,
    door: true,
  }));
  const walls = [line(24.5, 0, 24.5, 32), line(40, 10, 40, 20), ...doors];
  await app.restoreRoom([23, 16], { walls, lights: [{ at: [1, 1], range: 1 }] });
  await app.drag([23, 16], [30, 16]);
  const [before, place] = [await app.level(), await app.eye()];
  expect(place[0]).toBeCloseTo(24.25, 0.7);
  await page.keyboard.press("e");
  await app.tap([25, 16]);
  await app.tap([30, 4]);
  await app.drag([40, 15], [44, 15]);
  await app.click("Fit");
  await app.choose("Methods");
  await app.tap([44, 28]);
  expect((await app.eye())[0]).toBeCloseTo(44, 0);
  await app.choose("Fog");
  expect([await app.level(), await app.eye()]).toEqual([before, place]);

  await app.drag(place, [22.6, 4]);
  for (let repeat = 0; repeat < 4; repeat++) await page.keyboard.down("e");
  await page.keyboard.up("e");
  expect((await app.level()).occluders.map((it) => it.open)).toEqual(
    [0, 0, 0, 1, 0, 0].map(Boolean),
  );
});
