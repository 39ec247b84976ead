// The installed package in a browser: with no bundler, and under Vite.

import { cpSync, rmSync, writeFileSync } from "node:fs";
import { expect, type Page } from "@playwright/test";
import * as lightmesh from "lightmesh";
import { build, createServer } from "vite";
import { installedCopy, PACKAGE, samples } from "../support.js";
import { serve, Shot, test } from "./fixtures.js";

let folder: string;
let site: Awaited<ReturnType<typeof serve>>;

test.beforeAll(async () => {
  folder = installedCopy();
  cpSync(`${PACKAGE}/examples`, folder, { recursive: true });

  writeFileSync(
    `${folder}/index.html`,
    '<body style="margin: 0"><canvas width="400" height="300">',
  );
  site = await serve(folder);
});
test.afterAll(async () => {
  await site.close();
  rmSync(folder, { recursive: true });
});

/** The example starts with the eye to the left of a crate. */
async function expectShadowFollowsPointer(page: Page): Promise<void> {
  const lit = async () => {
    const shot = await Shot.of(page);
    return [
      [340, 200],
      [480, 200],
    ].map((at) => shot.at(at)[0] > 120);
  };
  await expect.poll(lit).toEqual([true, false]);
  await page.mouse.move(520, 200);
  await expect.poll(lit).toEqual([false, true]);
}

test("the canvas example runs from a plain module script", async ({ page }) => {
  await page.goto(`${site.url}canvas/`);
  await expectShadowFollowsPointer(page);
});

test("the worker example runs from Vite's build", async ({ page }) => {
  const input = `${folder}/worker/index.html`;
  await build({
    configFile: false,
    root: folder,
    base: "./",
    logLevel: "error",
    build: { rolldownOptions: { input } },
  });

  await page.goto(`${site.url}dist/worker/`);
  await expect(page.locator("output")).toHaveText("70 0");
});

test("the canvas and worker examples run under Vite's server", async ({ page }) => {
  for (const name of ["canvas", "worker"]) {
    const settings = { configFile: false, root: folder, logLevel: "error" } as const;
    const server = await createServer({
      ...settings,
      optimizeDeps: { entries: "canvas/index.html" },
      server: { host: "127.0.0.1", port: 0 },
    });
    await server.listen();
    await page.goto(`${server.resolvedUrls?.local[0] ?? ""}${name}/`);
    if (name === "canvas") await expectShadowFollowsPointer(page);
    else await expect(page.locator("output")).toHaveText("70 0");
    await page.goto("about:blank");
    await server.close();
  }
});

test("the manual's page draws a light and its shadow @gpu", async ({ page }) => {
  const [{ code }] = samples("html").filter((sample) => sample.page === "docs/javascript.md");
  writeFileSync(`${folder}/manual.html`, code);
  await page.goto(`${site.url}manual.html`);
  await expect.poll(async () => (await Shot.of(page)).at([200, 208])[0]).toBeLessThan(250);
  await expect
    .poll(async () => {
      const shot = await Shot.of(page);
      return shot.at([200, 208])[0] - shot.at([440, 208])[0];
    })
    .toBeGreaterThan(100);
});

test("pixels show the engine's light levels, after errors and a resize @gpu", async ({ page }, {
  project,
}) => {
  const { Occluder, Shape, Scene, Lighting, Color } = lightmesh;
  const level: lightmesh.Level = {
    bounds: [0, 0, 40, 30],
    ambient: "#202040",
    occluders: [Occluder.solid(Shape.rectangle([18, 12], [22, 16]), { height: 3 })],
    lights: [{ position: [8, 20], range: 30, color: "#ff8040", sourceRadius: 1 }],
    sun: { shadowDirection: 4, elevation: 0.4, intensity: 0.2, color: "#4080ff" },
  };
  await page.goto(site.url);
  const outcome = await page.evaluate(async (text) => {
    const address = "/node_modules/lightmesh/dist/full.js";
    const lm = (await import(address)) as typeof lightmesh;
    await lm.init();
    const { level } = lm.readLevel({ "level.json": text });
    const [scene, lighting] = [new lm.Scene(level), new lm.Lighting(level)];
    const canvas = document.getElementsByTagName("canvas")[0];
    const renderer = await lm.Renderer.create(canvas);
    const errors = [0, 100_000, 200, 400].flatMap((width) => {
      try {
        canvas.width = width;
        renderer.render(scene, lighting, [0, 0, 40, 30]);
        return [];
      } catch (error) {
        return [String(error)];
      }
    });
    return { backend: renderer.backend, errors };
  }, lightmesh.writeLevel(level));
  expect(outcome).toEqual({
    backend: project.name,
    errors: [expect.stringContaining("0 × 300"), expect.stringContaining("100000 × 300")],
  });

  const [shot, scene, lighting] = [await Shot.of(page), new Scene(level), new Lighting(level)];
  for (const [x, y] of [
    [60, 90],
    [150, 200],
    [270, 190],
    [300, 60],
    [170, 205],
    [390, 290],
    [260, 150],
  ]) {
    const wanted = Buffer.from(
      Color.hex(lighting.lightAt(scene, [(x + 0.5) / 10, 30 - (y + 0.5) / 10])).slice(1),
      "hex",
    );
    const errors = shot.at([x, y]).map((part, k) => Math.abs(part - wanted[k]));
    expect(Math.max(...errors), `at ${String([x, y])}`).toBeLessThanOrEqual(2);
  }
});

test("one renderer shows two viewports in turn, each with its own fog @gpu", async ({ page }) => {
  await page.goto(site.url);
  const reds = await page.evaluate(async () => {
    const address = "/node_modules/lightmesh/dist/full.js";
    const lm = (await import(address)) as typeof lightmesh;
    await lm.init();
    const scene = new lm.Scene({
      bounds: [0, 0, 4, 2],
      occluders: lm.Occluder.walls([2, 0, 2, 2]),
    });
    const lighting = new lm.Lighting({ ambient: "#fff" });
    const renderer = await lm.Renderer.create(new OffscreenCanvas(40, 20));
    const copy = new OffscreenCanvas(40, 20).getContext("2d");
    const players = [1, 3].map((x) => {
      const [viewport, fog] = [new lm.Viewport(), new lm.Fog(0.5)];
      viewport.setViewers([{ eye: [x, 1] }]);
      viewport.explore(lighting, scene, fog);
      return { viewport, fog };
    });
    return [...players, players[0], {}].map((options) => {
      renderer.render(scene, lighting, [0, 0, 4, 2], options);
      copy?.drawImage(renderer.canvas, 0, 0);
      return [10, 30].map((x) => copy?.getImageData(x, 10, 1, 1).data[0]).join();
    });
  });
  expect(reds).toEqual(["255,0", "0,255", "255,0", "255,255"]);
});

test("a worker draws on an offscreen canvas @gpu", async ({ page }) => {
  writeFileSync(
    `${folder}/draw.js`,
    `import * as lm from "./node_modules/lightmesh/dist/full.js";
    await lm.init();
    const renderer = await lm.Renderer.create(new OffscreenCanvas(40, 30));
    renderer.render(new lm.Scene(), new lm.Lighting({ ambient: "#336699" }), [0, 0, 4, 3]);
    postMessage(renderer.canvas.transferToImageBitmap());`,
  );
  await page.goto(site.url);
  await page.evaluate(() => {
    new Worker("draw.js", { type: "module" }).onmessage = ({ data }: MessageEvent<ImageBitmap>) =>
      document.querySelector("canvas")?.getContext("2d")?.drawImage(data, 0, 0);
  });
  await expect.poll(async () => (await Shot.of(page)).at([20, 15])).toEqual([0x33, 0x66, 0x99]);
});
