import { test as base, expect, type Page } from "@playwright/test";
import { init, Texture, type Pixels } from "lightmesh";
import { preview } from "vite";

/** Serves a folder's files as they are, on a free port of this machine. */
export async function serve(folder: string) {
  const settings = {
    configFile: false,
    root: folder,
    build: { outDir: "." },
    logLevel: "error",
  } as const;
  const server = await preview({
    ...settings,
    appType: "mpa",
    preview: { host: "127.0.0.1", port: 0 },
  });
  return { url: server.resolvedUrls?.local[0] ?? "", close: () => server.close() };
}

export class Shot {
  readonly pixels: Pixels;

  constructor(png: Uint8Array) {
    const texture = Texture.decode(png);
    this.pixels = texture.pixels();
    texture.free();
  }

  static async of(page: Page): Promise<Shot> {
    await page.evaluate(
      () => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))),
    );
    return new Shot(await page.screenshot());
  }

  at([x, y]: readonly number[]): number[] {
    const start = 4 * (Math.floor(y) * this.pixels.width + Math.floor(x));
    return [...this.pixels.data.subarray(start, start + 3)];
  }

  /** The mean place of the pixels that have exactly this colour. */
  middleOf(color: number[]): [number, number] {
    const { data, width } = this.pixels;
    let [x, y, count] = [0, 0, 0];
    for (let at = 0; at < data.length / 4; at++) {
      if (color.some((part, k) => data[4 * at + k] !== part)) continue;
      [x, y, count] = [x + (at % width) + 0.5, y + Math.floor(at / width) + 0.5, count + 1];
    }
    return [x / count, y / count];
  }

  /** How many pixels are within 12 of a colour in each component. */
  count(color: number[]): number {
    const { data } = this.pixels;
    let count = 0;
    for (let at = 0; at < data.length; at += 4) {
      if (color.every((part, k) => Math.abs(data[at + k] - part) <= 12)) count++;
    }
    return count;
  }
}

/** Any uncaught error fails the test. */
export const test = base.extend({
  async page({ page }, use) {
    await init();
    const errors: Error[] = [];
    page.on("pageerror", (error) => errors.push(error));
    await use(page);
    expect(errors).toEqual([]);
  },
});
