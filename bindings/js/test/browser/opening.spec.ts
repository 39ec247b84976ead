// The playground opens maps, and only maps.

import { mkdirSync, writeFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { Scene } from "lightmesh";
import { test } from "./fixtures.js";
import { ROOM, servePlayground, visit } from "./playground.js";
import { ROOT } from "../support.js";

servePlayground();

const tiled = (first: string) =>
  `<map orientation="orthogonal" width="2" height="1" tilewidth="8" tileheight="8">
    <tileset firstgid="1" tilewidth="8" tileheight="8" tilecount="1" columns="1">
      <image source="gone.png" width="8" height="8"/></tileset>
    <layer name="${first}" width="2" height="1"><data encoding="csv">1,0</data></layer>
    <layer name="moss" width="2" height="1"><data encoding="csv">0,1</data></layer></map>`;

test("a map without lights opens with a lamp and its walls shown", async ({ page }) => {
  const app = await visit(page);
  const resolution = { map_origin: { x: 0, y: 0 }, map_size: { x: 9, y: 9 }, pixels_per_grid: 8 };
  const wall = [2, 7].map((y) => ({ x: 3, y }));
  const vtt = JSON.stringify({ resolution, line_of_sight: [wall] });
  for (const [name, text] of Object.entries({ "cave.tmx": tiled("walls"), "inn.dd2vtt": vtt })) {
    await app.drop(name, text);
    await expect(page.locator("#notes")).toContainText(`Opened ${name}`);
    await expect(page.locator("#outlines")).toBeChecked();
    const level = await app.level();
    expect(level.lights.map((it) => new Scene(level).isSolid(it.position))).toEqual([false]);
  }
});

test("layers are offered where the message is, until the work is edited", async ({ page }) => {
  const app = await visit(page);
  const solids = async () => {
    const scene = new Scene(await app.level());
    return [4, 12].map((x) => scene.isSolid([x, 4]));
  };
  await app.drop("cave.tmx", tiled("rock &quot;1&quot;"));
  await expect(page.locator("#notes")).toContainText(/no layer evidently[^]*gone\.png/);
  await expect(page.locator("#messages")).not.toContainText("pass");
  expect(await solids()).toEqual([false, false]);
  await page.getByLabel('rock "1"').check();
  expect(await solids()).toEqual([true, false]);
  await page.getByLabel('rock "1"').uncheck();
  await page.getByLabel("Other names").pressSequentially("moss\n");
  expect(await solids()).toEqual([false, true]);
  await app.kept(1);
  await page.locator("#sun").check();
  await expect(page.locator("#options")).toBeHidden();
});

test("the options of plans and of GeoJSON are offered too", async ({ page }) => {
  const app = await visit(page);
  await app.drop("plan.pgm", "P2\n3 1\n255\n0 255 255\n");
  await page.getByLabel("The light pixels are the walls").check();
  const scene = new Scene(await app.level());
  expect([scene.isSolid([0.5, 0.5]), scene.isSolid([2.5, 0.5])]).toEqual([false, true]);
  const coordinates = [13.4, 13.401].map((east) => [east, 52.5]);
  await app.drop("street.geojson", JSON.stringify({ type: "LineString", coordinates }));
  await expect.poll(async () => (await app.level()).origin).not.toBeNull();
  await page.getByLabel("Take the coordinates as they are").check();
  expect((await app.level()).origin).toBeNull();
});

test("a tileset, a photo or an empty file leaves the work alone", async ({ page }) => {
  const app = await visit(page);
  await app.openRoom();
  const texts = { "a.wkt": "", "b.json": "{}", "c.tmx": "", "d.tsx": "<tileset/>" };
  for (const [name, text] of Object.entries(texts)) {
    await app.drop(name, text);
    await expect(page.getByRole("alert")).toContainText(name);
  }
  for (const path of ["examples/crypt.png", "docs/pictures/playground.jpg"]) {
    await page.locator("#files").setInputFiles(`${ROOT}/${path}`);
    await expect(page.getByRole("alert")).toContainText(`${path.slice(-9)} does not look like`);
  }
  expect((await app.level()).bounds).toEqual(ROOM.bounds);
  await page.getByLabel("Open it as a plan all the same").check();
  await expect(page.locator("#notes")).toContainText("Opened playground.jpg");
});

test("a dropped folder opens the map in it, with the files in its folders", async ({ page }, {
  outputDir,
}) => {
  const app = await visit(page);
  mkdirSync(`${outputDir}/lab/scans`, { recursive: true });
  writeFileSync(`${outputDir}/lab/lab.yaml`, "{image: scans/lab.pgm, resolution: 1}");
  writeFileSync(`${outputDir}/lab/scans/lab.pgm`, "P2\n3 1\n255\n0 128 254\n");
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files: [`${outputDir}/lab`], dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"] as const) {
    await session.send("Input.dispatchDragEvent", { type, x: 200, y: 300, data });
  }
  const area = async () => new Scene(await app.level()).view([2.5, 0.5]).area();
  await expect(page.locator("#notes")).toContainText("Opened lab/lab.yaml");
  expect(await area()).toBe(1);
  await page.getByLabel("See through unknown cells").check();
  expect(await area()).toBe(2);
});
