// Drives the built playground.

import { readFileSync } from "node:fs";
import { expect, type Page } from "@playwright/test";
import { Fog, readLevel, type Point } from "lightmesh";
import { PACKAGE } from "../support.js";
import { serve, Shot, test } from "./fixtures.js";

/** One white lamp with no falloff, to the left of a wall that has a door in its middle. */
export const ROOM = {
  bounds: [0, 0, 48, 32],
  walls: [
    [
      [24, 0],
      [24, 12],
    ],
    [
      [24, 20],
      [24, 32],
    ],
    {
      points: [
        [24, 12],
        [24, 20],
      ],
      door: true,
    },
  ],
  solids: [{ rectangle: [14, 24, 16, 26], height: 4 }],
  lights: [{ at: [8, 16], range: 48, falloff: "none" }],
};

export class Playground {
  readonly page: Page;
  /** The width and height of the level on show. */
  size = [24, 13.5];

  constructor(page: Page) {
    this.page = page;
  }

  async ready(): Promise<void> {
    await expect(this.page.locator("body[data-ready]:not([aria-busy=true])")).toBeAttached();
  }

  async screen([x, y]: Point): Promise<Point> {
    const box = await this.page.locator("#stage").boundingBox();
    if (!box) throw new Error("the stage is not shown");
    const [width, height] = this.size;
    const scale = Math.min(box.width / width, box.height / height);
    return [
      box.x + box.width / 2 + (x - width / 2) * scale,
      box.y + box.height / 2 - (y - height / 2) * scale,
    ];
  }

  async reds(...places: Point[]): Promise<number[]> {
    const shot = await Shot.of(this.page);
    return Promise.all(places.map(async (place) => shot.at(await this.screen(place))[0]));
  }

  async lit(...places: Point[]): Promise<boolean[]> {
    return (await this.reds(...places)).map((red) => red > 100);
  }

  async drag(from: Point, to: Point): Promise<void> {
    const { mouse } = this.page;
    await mouse.move(...(await this.screen(from)));
    await mouse.down();
    await mouse.move(...(await this.screen(to)), { steps: 2 });
    await mouse.up();
  }

  async tap(at: Point): Promise<void> {
    await this.page.mouse.click(...(await this.screen(at)));
  }

  choose(name: string): Promise<void> {
    return this.page.getByRole("radio", { name, exact: true }).check();
  }

  click(name: string): Promise<void> {
    return this.page.getByRole("button", { name, exact: true }).click();
  }

  async drop(name: string, text: string): Promise<void> {
    await this.page.evaluate(
      ([name, text]) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([text], name));
        document.body.dispatchEvent(
          new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }),
        );
      },
      [name, text],
    );
  }

  /** Opens the room, with any of its keys replaced. */
  async openRoom(changes = {}): Promise<void> {
    await this.drop("room.json", JSON.stringify({ ...ROOM, ...changes }));
    await expect(this.page.locator("#notes")).toContainText("Opened room.json");
    await this.click("Dismiss");
    this.size = [48, 32];
  }

  /** Everything in the store, after putting `entry` where the first release kept its work. */
  stored(entry?: object): Promise<string> {
    return this.page.evaluate(async (entry) => {
      const done = <T>(request: IDBRequest<T>) =>
        new Promise<T>((resolve) => (request.onsuccess = () => resolve(request.result)));
      const database = await done(indexedDB.open("keyval-store"));
      const store = database.transaction("keyval", "readwrite").objectStore("keyval");
      if (entry) store.put(entry, "lightmesh-playground");
      return JSON.stringify(await done(store.getAll()));
    }, entry);
  }

  /** Stores the room as the first release did, with the walker at `start`, and comes back to it. */
  async restoreRoom(
    start: Point,
    changes = {},
    { fog, solid } = { fog: new Fog(0.048), solid: new Uint8Array(48 * 32) },
  ): Promise<void> {
    await this.stored({
      ...{ version: 1, name: "room", level: JSON.stringify({ version: 1, ...ROOM, ...changes }) },
      ...{ background: null, frame: ROOM.bounds, motions: ["flicker"], start, fog: fog.save() },
      tiles: { origin: [0, 0], size: 1, width: 48, height: 32, solid },
    });
    await this.page.evaluate(() => sessionStorage.clear());
    await this.reload();
    this.size = [48, 32];
  }

  async reload(): Promise<void> {
    await this.ready();
    await this.page.reload();
    await this.ready();
  }

  async pickMap(key: string): Promise<void> {
    await this.ready();
    await this.page.locator("#example").selectOption(key);
    await this.page.waitForFunction(
      (key) => sessionStorage.getItem("lightmesh-playground") === key,
      key,
    );
  }

  async openTemple(): Promise<void> {
    await this.pickMap("temple");
    this.size = [96, 54];
  }

  /** The keys of the stored work, as the list of maps has them. */
  async kept(count: number): Promise<string[]> {
    const options = this.page.locator("#kept option");
    await this.ready();
    await expect(options).toHaveCount(count);
    return options.evaluateAll((all) => all.map((it) => (it as HTMLOptionElement).value));
  }

  /** Where the blue eye is drawn. */
  async eye(): Promise<Point> {
    const [[x, y], [left, bottom], [right]] = await Promise.all([
      Shot.of(this.page).then((shot) => shot.middleOf([77, 178, 255])),
      this.screen([0, 0]),
      this.screen([1, 0]),
    ]);
    return [(x - left) / (right - left), (bottom - y) / (right - left)];
  }

  async explored(): Promise<number> {
    await Shot.of(this.page);
    return parseFloat((await this.page.locator("#explored").textContent()) ?? "");
  }

  async saved(button: string): Promise<Buffer> {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.click(button)]);
    return readFileSync(await download.path());
  }

  async level() {
    return readLevel({ "saved.json": await this.saved("Save level") }).level;
  }
}

let site: Awaited<ReturnType<typeof serve>>;

/** Serves the page for the tests of a file, none of which may leave an error on it. */
export function servePlayground(): void {
  test.beforeAll(async () => (site = await serve(`${PACKAGE}/build/playground`)));
  test.afterAll(() => site.close());
  test.afterEach(async ({ page }) => {
    await expect(page.locator("#error")).toBeEmpty({ timeout: 1000 });
  });
}

export async function visit(page: Page, { hash = "", isStill = true } = {}): Promise<Playground> {
  await page.emulateMedia({ reducedMotion: isStill ? "reduce" : "no-preference" });
  await page.goto(site.url + hash);
  const app = new Playground(page);
  await app.ready();
  return app;
}
