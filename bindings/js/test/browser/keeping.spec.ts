// The playground loses no work, and changes none unasked.

import { expect } from "@playwright/test";
import { Fog, Scene, Shape, type Point } from "lightmesh";
import { Shot, test } from "./fixtures.js";
import { servePlayground, visit } from "./playground.js";

servePlayground();

test("two tabs never write over each other, and a click stores nothing", async ({ page }) => {
  const older = await visit(page);
  await older.tap([17, 3]);
  await older.ready();
  expect(await older.stored()).toBe("[]");
  await older.openRoom();
  await older.kept(1);

  const newer = await visit(await page.context().newPage());
  newer.size = older.size;
  await newer.choose("Wall");
  await newer.drag([12, 10], [12, 21]);
  await newer.ready();
  const before = await older.stored();
  await page.bringToFront();
  await older.tap([30, 5]);
  await older.ready();
  expect(await older.stored()).toBe(before);

  await older.tap([24, 16]);
  await expect(page.locator("#notes")).toContainText("a copy");
  await older.kept(2);
  await older.reload();
  expect(await older.lit([20, 16], [40, 16])).toEqual([true, true]);
  await newer.page.bringToFront();
  await newer.reload();
  expect(await newer.lit([20, 16], [40, 16])).toEqual([false, false]);
});

test("work and its fog outlast another map, and forgetting can be undone", async ({ page }) => {
  const app = await visit(page, { hash: "#fog" });
  await app.openRoom({ lights: [{ at: [1, 1], range: 1 }] });
  await app.drag(await app.eye(), [4, 4]);
  const [explored, [key]] = [await app.explored(), await app.kept(1)];
  await app.click("Forget everything");
  expect(await app.explored()).toBeLessThan(explored);
  await app.click("Undo");
  expect(await app.explored()).toBe(explored);

  await app.pickMap("village");
  await page.locator("#example").focus();
  await page.keyboard.press("Control+z");
  expect([await app.explored(), await app.kept(1)]).toEqual([explored, [key]]);
  await app.pickMap("empty");
  await app.reload();
  expect((await app.level()).occluders).toEqual([]);
  await app.pickMap(key);
  expect(await app.explored()).toBe(explored);

  await app.choose("Light");
  await page.locator("#example").focus();
  await page.keyboard.press("d");
  await expect(page.locator("#example")).toHaveValue(key);
  await page.getByText("Keys and files").click();
  await app.click("Remove this one from the list");
  await app.kept(0);
});

test("the temple is saved as it is shown, and a dragged lamp stays put", async ({ page }) => {
  const app = await visit(page);
  await app.openTemple();
  const places = Array.from({ length: 40 }, (_, at): Point => [
    2.3 * at + 3,
    27 + 20 * Math.sin(at),
  ]);
  const [shown, file] = [await app.reds(...places), await app.saved("Save level")];
  const [{ position }] = (await app.level()).lights;
  await app.drag(position, [45, 25]);
  const lamps = async () => (await app.level()).lights.map((it) => it.position);
  const before = await lamps();
  await app.click("Play");
  await expect.poll(async () => (await lamps())[1]).not.toEqual(before[1]);
  expect((await lamps())[0]).toEqual([expect.closeTo(45, 0), expect.closeTo(25, 0)]);
  expect((await lamps())[0]).toEqual(before[0]);

  await app.drop("saved.json", file.toString());
  await app.click("Dismiss");
  // That winds back the time, which its lamps flicker by.
  await app.reload();
  expect(await app.reds(...places)).toEqual(shown);
});

test("the sun keeps its settings, and drawn walls their outlines, across a reload", async ({
  page,
}) => {
  const app = await visit(page);
  await app.pickMap("village");
  app.size = [48, 27];
  const { sun } = await app.level();
  await page.locator("#sun").uncheck();
  await app.choose("Wall");
  await app.drag([18, 5], [24, 5]);
  await app.reload();
  await expect(page.locator("#outlines")).toBeChecked();
  await page.locator("#sun").check();
  expect((await app.level()).sun).toEqual(sun);
});

test("work that the first release stored opens whole, and goes on", async ({ page }) => {
  const app = await visit(page, { hash: "#fog" });
  const fog = new Fog(0.048);
  fog.reveal(Shape.rectangle([36, 0], [48, 32]));
  const solid = new Uint8Array(48 * 32).fill(1, 0, 3);
  await app.restoreRoom([5, 6], {}, { fog, solid });
  expect(await app.eye()).toEqual([expect.closeTo(5, 0), expect.closeTo(6, 0)]);
  const [unseen, remembered] = await app.reds([30, 16], [42, 16]);
  expect([unseen, remembered > 20]).toEqual([0, true]);
  await app.drag([5, 6], [9, 6]);
  await app.reload();
  expect([await app.kept(1), (await app.eye())[0]]).toEqual([
    ["lightmesh-playground"],
    expect.closeTo(9, 0),
  ]);
  const level = await app.level();
  expect(level.lights[0].flicker).toBeGreaterThan(0);
  expect([level.occluders.length, new Scene(level).isSolid([2.5, 0.5])]).toEqual([5, true]);
  expect((await Shot.of(page)).at(await app.screen([42, 16]))[0]).toBe(remembered);
});
