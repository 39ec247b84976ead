import { expect } from "@playwright/test";
import type { Point } from "lightmesh";
import { Shot, test } from "./fixtures.js";
import { ROOM, servePlayground, visit } from "./playground.js";

servePlayground();

test("it opens on the campfire, which flickers, and saves it as a PNG @gpu", async ({ page }, {
  project,
}) => {
  const app = await visit(page, { isStill: false });
  const ring = Array.from({ length: 16 }, (_, at): Point => [
    12 + 4 * Math.cos(at),
    5.2 + 4 * Math.sin(at),
  ]);
  const first = await app.reds(...ring);
  expect(Math.max(...first)).toBeGreaterThan(Math.min(...first) + 60);
  await expect.poll(() => app.reds(...ring)).not.toEqual(first);
  await expect(page.locator("#backend")).toContainText(new RegExp(project.name, "i"));
  await app.click("Pause");
  const [png, shown] = [new Shot(await app.saved("Save PNG")), await app.reds(...ring)];
  const top = (await page.locator("#stage").boundingBox())?.y ?? 0;
  const places = await Promise.all(ring.map((place) => app.screen(place)));
  expect(places.map(([x, y]) => png.at([x, y - top])[0])).toEqual(shown);
});

test("lamps, walls, doors and tiles change the light; undo and reload keep up", async ({
  page,
}) => {
  const app = await visit(page);
  await app.openRoom();
  const lit = () => app.lit([3, 16], [20, 16], [40, 16]);
  expect(await lit()).toEqual([true, true, false]);
  await app.drag([24, 16], [24, 16]);
  expect(await lit()).toEqual([true, true, true]);
  await app.choose("Wall");
  await app.drag([12, 10], [12, 21]);
  expect(await lit()).toEqual([true, false, false]);
  await app.choose("Move");
  await app.drag([12, 16], [5, 16]);
  expect(await lit()).toEqual([false, true, true]);
  await app.choose("Tiles");
  await app.drag([30.5, 10.5], [30.5, 21.5]);
  expect(await lit()).toEqual([false, true, false]);
  await app.choose("Move");
  await app.drag([8, 16], [44, 16]);
  expect(await lit()).toEqual([false, false, true]);
  await app.click("Undo");
  expect(await lit()).toEqual([false, true, false]);
  await page.keyboard.press("Control+Shift+Z");
  await app.reload();
  expect(await lit()).toEqual([false, false, true]);
  await app.choose("Erase");
  await app.drag([30.5, 9], [30.5, 23]);
  expect(await lit()).toEqual([false, true, true]);
  const { occluders, lights } = await app.level();
  expect([occluders.length, occluders.filter((it) => it.open).length]).toEqual([5, 1]);
  expect(lights[0].position[0]).toBeCloseTo(44, 0);
});

test("the sun turns, and sprites move with their shadows and survive a reload", async ({
  page,
}) => {
  const app = await visit(page);
  await page.getByLabel("Example").selectOption("village");
  await expect(page.locator("#sun")).toBeChecked();
  app.size = [48, 27];
  const isSunny = async (direction: string) => {
    await page.locator("#sun-direction").fill(direction);
    // To the west and to the east of a house.
    return app.lit([5.9, 18.6], [12.8, 17.1]);
  };
  expect([await isSunny("0"), await isSunny("180")]).toEqual([
    [true, false],
    [false, true],
  ]);
  const house = await app.reds([9, 19.5]);
  await app.drag([9.5, 18], [9.5, 9]);
  expect(await app.reds([9, 19.5])).not.toEqual(house);
  const before = await app.level();
  expect(before.sprites.some(({ position: [x, y] }) => Math.hypot(x - 9.5, y - 6.7) < 0.2)).toBe(
    true,
  );
  const picture = await app.reds([9, 10.5], [40, 5]);
  await app.reload();
  expect(await app.reds([9, 10.5], [40, 5])).toEqual(picture);
});

test("a viewer walks through fog, is stopped by a door, and opens it", async ({ page }) => {
  const app = await visit(page);
  await app.restoreRoom([18, 16]);
  await app.choose("Fog");
  await app.click("Forget everything");
  await page.keyboard.down("d");
  const isBlue = async (at: Point) =>
    (await Shot.of(page)).at(await app.screen(at)).join() === "77,178,255";
  await expect.poll(() => isBlue([23.7, 16])).toBe(true);
  await page.keyboard.up("d");
  expect(await app.reds([28, 16])).toEqual([0]);
  await page.keyboard.press("e");
  expect(await app.lit([28, 16])).toEqual([true]);
  await page.keyboard.press("e");
  await app.reload();
  const [remembered, unseen] = await app.reds([28, 16], [46, 16]);
  expect([remembered > 20 && remembered < 100, unseen]).toEqual([true, 0]);
});

test("the five methods show their workings, time and error", async ({ page }) => {
  const app = await visit(page, { hash: "#methods/rays" });
  await app.openTemple();
  await expect(page.getByRole("radio", { name: "Even rays" })).toBeChecked();
  const error = async (name: string) =>
    parseFloat((await page.locator(`#${name}-error`).textContent()) ?? "");
  for (const name of ["expansion", "sweep", "rays", "corner-rays", "tiles"]) {
    await expect(page.locator(`#${name}-time`)).toHaveText(/^[\d.]+ [µm]s$/);
    if (name !== "rays") expect(await error(name), name).toBeLessThan(0.05);
  }
  const coarse = await error("rays");
  expect(coarse).toBeGreaterThan(1);
  await page.locator("#depth").fill("10");
  await expect.poll(() => error("rays")).toBeLessThan(coarse / 2);
  const teal = [0x5e, 0xe6, 0xc4];
  for (const title of ["Expansion", "Sweep", "Corner rays", "Tile lists"]) {
    await app.choose(title);
    await page.locator("#progress").fill("0.3");
    const [part, story] = [await Shot.of(page), page.locator("#story")];
    await page.locator("#progress").fill("1");
    await expect(story).not.toBeEmpty();
    expect(Math.abs(part.count(teal) - (await Shot.of(page)).count(teal)), title).toBeGreaterThan(
      20,
    );
  }
});

test("the keyboard alone draws, moves and erases", async ({ page }) => {
  const app = await visit(page);
  await app.openRoom();
  await page.locator("#stage").focus();
  const type = async (keys: string) => {
    for (const key of keys.split(" ")) await page.keyboard.press(key);
  };
  await type("n 3 Shift+ArrowRight Shift+ArrowUp Enter Shift+ArrowDown Shift+ArrowDown Enter");
  expect(await app.lit([20, 16])).toEqual([false]);
  await type("Shift+ArrowUp Delete");
  expect(await app.lit([20, 16], [40, 16])).toEqual([true, false]);
  await type("1 n Enter Enter");
  expect(await app.lit([40, 16])).toEqual([true]);
});

test("the first Enter places a lamp", async ({ page }) => {
  const app = await visit(page);
  await app.openRoom();
  await page.locator("#stage").focus();
  for (const key of ["2", "Shift+ArrowRight", "Enter"]) await page.keyboard.press(key);
  await app.reload();
  expect((await app.level()).lights).toHaveLength(2);
});

test("Back steps through the modes, and every control has a name", async ({ page }) => {
  const app = await visit(page);
  for (const name of ["Fog", "Methods", "Even rays"]) await app.choose(name);
  for (const name of [/^Rays/, /^Halvings/, "Progress"]) {
    await expect(page.getByRole("slider", { name })).toBeVisible();
  }
  for (const name of ["Fog", "Light"]) {
    await page.goBack();
    await expect(page.getByRole("radio", { name, exact: true })).toBeChecked();
  }
});

test("hints are whole, and the stage keeps its size, at any width", async ({ page }) => {
  const app = await visit(page);
  for (const width of [360, 780, 1000, 1130]) {
    await page.setViewportSize({ width, height: 700 });
    const heights = new Set<number | undefined>();
    for (const tool of ["Move", "Lamp", "Wall", "Door", "Tiles", "Erase"]) {
      await app.choose(tool);
      const hidden = await page.locator("#hint").evaluate((it) => it.scrollWidth - it.clientWidth);
      heights.add((await page.locator("#stage").boundingBox())?.height);
      expect([hidden, heights.size], `${tool} at ${String(width)}`).toEqual([0, 1]);
    }
  }
});

test("a bad file is reported as text, and the work stays", async ({ page }) => {
  const app = await visit(page);
  await app.openRoom();
  await app.drop("<img src=x>.json", '{"walls": [[[0, 0]');
  await expect(page.getByRole("alert")).toContainText("<img src=x>.json:1");
  await expect(page.locator("img")).toHaveCount(0);
  await app.click("Dismiss");
  expect(await app.lit([20, 16], [40, 16])).toEqual([true, false]);
  const buffer = Buffer.from("POLYGON ((0 0, 400 0, 400 300, 0 300, 0 0))");
  await page.locator("#files").setInputFiles({ name: "hall.wkt", mimeType: "text/plain", buffer });
  await expect(page.locator("#notes")).toContainText("a lamp");
  await app.click("Undo");
  expect((await app.level()).bounds).toEqual(ROOM.bounds);
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true });

  test("every slider is on screen together with the picture", async ({ page }) => {
    await visit(page);
    for (const slider of await page.getByRole("slider").all()) {
      await slider.evaluate((it) => it.scrollIntoView({ block: "end" }));
      await expect(page.locator("#stage")).toBeInViewport({ ratio: 1 });
      const [above, own] = [await page.locator("main").boundingBox(), await slider.boundingBox()];
      expect(own?.y).toBeGreaterThan((above?.y ?? NaN) + (above?.height ?? NaN));
    }
  });

  test("a finger that slips opens a door beside the walker, and moves neither", async ({
    page,
  }) => {
    const app = await visit(page, { hash: "#fog" });
    await app.restoreRoom([22.5, 16]);
    expect(await app.lit([30, 16])).toEqual([false]);
    const [before, [x, y]] = [await app.eye(), await app.screen([24, 16])];
    const session = await page.context().newCDPSession(page);
    await session.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x, y }] });
    const touchPoints = [{ x: x + 6, y: y + 6 }];
    await session.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints });
    await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    expect([await app.lit([30, 16]), await app.eye()]).toEqual([[true], before]);
  });

  test("it fits, and a finger opens doors, drags and pinches", async ({ page }) => {
    const app = await visit(page);
    await app.openRoom();
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
    const session = await page.context().newCDPSession(page);
    const swipe = async (...fingers: [Point, Point][]) => {
      for (const [type, end] of [
        ["touchStart", 0],
        ["touchMove", 1],
      ] as const) {
        const places = await Promise.all(fingers.map((finger) => app.screen(finger[end])));
        await session.send("Input.dispatchTouchEvent", {
          type,
          touchPoints: places.map(([x, y], id) => ({ x, y, id })),
        });
      }
      await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    };
    await swipe([
      [8, 16],
      [40, 16],
    ]);
    expect(await app.lit([4, 16], [34, 16])).toEqual([false, true]);
    await page.touchscreen.tap(...(await app.screen([24, 16])));
    expect(await app.lit([4, 16], [16, 4])).toEqual([true, false]);
    await swipe(
      [
        [18, 16],
        [2, 16],
      ],
      [
        [30, 16],
        [46, 16],
      ],
    );
    expect(await app.lit([16, 4])).toEqual([true]);
  });
});
