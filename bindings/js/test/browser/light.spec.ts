// The playground's heights, glass, glow and bounce, and walking to a tap.

import { expect } from "@playwright/test";
import type { Point } from "lightmesh";
import { Shot, test } from "./fixtures.js";
import { servePlayground, visit } from "./playground.js";

servePlayground();

test("a lamp that is higher than a wall casts a shadow that ends", async ({ page }) => {
  const app = await visit(page);
  await app.openRoom({ walls: [], solids: [] });
  await page.locator("#lamp-height").fill("0.1");
  await app.choose("Wall");
  await app.drag([18, 8], [18, 24]);
  await expect(page.locator("#lamp")).toBeHidden();
  const lit = () => app.lit([16, 16], [26, 16], [30, 16]);
  expect(await lit()).toEqual([true, false, false]);
  // At half the lamp's height, its shadow ends twice as far from the lamp: at x = 28.
  await page.locator("#wall-height").fill("0.05");
  await app.reload();
  expect(await lit()).toEqual([true, false, true]);
  await app.tap([18, 12]);
  await page.locator("#wall-height").fill("0.15");
  expect((await app.level()).occluders[0].height).toBe(Infinity);
  await app.tap([8, 16]);
  await expect(page.locator("#lamp-height")).toBeVisible();
});

test("a wall can be glass or glow, and bounce has a switch @gpu", async ({ page }) => {
  const app = await visit(page);
  await app.openRoom({ solids: [], bounce: { spacing: 2 } });
  const colorAt = async (place: Point) => (await Shot.of(page)).at(await app.screen(place));
  await app.tap([24, 6]);
  await page.locator("#bounce").uncheck();
  await page.getByLabel("Glass").check();
  await page.locator("#wall-color").fill("#00ff00");
  const [red, green] = await colorAt([30, 2]);
  expect(green - red).toBeGreaterThan(50);

  await page.getByLabel("Glass").uncheck();
  expect(await colorAt([26, 6])).toEqual([0, 0, 0]);
  await page.getByLabel("Glass").check();
  await page.getByLabel("Glows").check();
  await expect(page.getByLabel("Glass")).not.toBeChecked();
  await expect(page.locator("#bounce")).toBeChecked();
  expect(Math.max(...(await colorAt([26, 6])))).toBeGreaterThan(100);
  await page.locator("#bounce").uncheck();
  await app.reload();
  expect(await colorAt([26, 6])).toEqual([0, 0, 0]);
  await page.locator("#bounce").check();
  expect((await app.level()).bounce?.spacing).toBe(2);
});

test("a tap in fog walks there through the doorway, but not while the door is shut", async ({
  page,
}) => {
  const app = await visit(page, { hash: "#fog" });
  await app.restoreRoom([21, 9]);
  const near = ([x, y]: Point) => [expect.closeTo(x, 0), expect.closeTo(y, 0)];
  await app.tap([27, 9]);
  await page.waitForTimeout(500);
  expect(await app.eye()).toEqual(near([21, 9]));
  await app.tap([24, 14]);
  await app.tap([27, 9]);
  await expect.poll(() => app.eye()).toEqual(near([27, 9]));
  await expect.poll(() => app.stored()).toMatch(/"start":\[2(7|6\.9)/);
});
