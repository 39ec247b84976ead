// The installed package in other engines, and under each bundler.

import { cpSync, mkdirSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { promisify } from "node:util";

import { chromium, expect } from "@playwright/test";
import * as esbuild from "esbuild";
import * as vite8 from "vite";
import * as vite7 from "vite7";
import webpack from "webpack";
import { installedCopy, PACKAGE, samples } from "../support.js";
import { serve, Shot, test } from "./fixtures.js";

const PAGE = '<body style="margin: 0"><script type="module" src="./main.js"></script>';
const programFor = (
  source = "",
) => `import { init, Lighting, lightMap, Scene } from "lightmesh/light";
  ${source && 'import url from "lightmesh/light.wasm";'}
  init(${source}).then(() => {
    const { data } = lightMap(new Scene(), new Lighting({ ambient: "#336699" }), [0, 0, 1, 1], [1, 1]);
    document.title = data.join();
  });`;
const TITLE = "51,102,153,255";

let folder: string;
let site: Awaited<ReturnType<typeof serve>>;

function writePage(name: string, code?: string): string {
  mkdirSync(`${folder}/${name}`, { recursive: true });
  writeFileSync(`${folder}/${name}/index.html`, PAGE);
  if (code) writeFileSync(`${folder}/${name}/main.js`, code);
  return `${folder}/${name}`;
}

test.beforeAll(async () => {
  folder = installedCopy();
  cpSync(`${PACKAGE}/examples`, folder, { recursive: true });
  for (const engine of ["pixi.js", "phaser"]) {
    symlinkSync(`${PACKAGE}/node_modules/${engine}`, `${folder}/node_modules/${engine}`);
  }
  writePage("plain", programFor());
  for (const { page, code } of samples("js pixi").concat(samples("js phaser"))) {
    expect(page).toBe("docs/engines.md");
    writePage(code.includes("lightmesh/pixi") ? "manual-pixi" : "manual-phaser", code);
  }
  const pages = ["pixi", "phaser", "manual-pixi", "manual-phaser"];
  const rolldownOptions = { input: pages.map((name) => `${folder}/${name}/index.html`) };
  await vite8.build({
    configFile: false,
    root: folder,
    base: "./",
    logLevel: "error",
    build: { rolldownOptions },
  });
  site = await serve(folder);
});

test.afterAll(async () => {
  await site.close();
  rmSync(folder, { recursive: true });
});

for (const engine of ["pixi", "phaser"]) {
  test(`the ${engine} game is lit, hides the next room, and walks up to a wall`, async ({
    page,
  }, info) => {
    await page.goto(`${site.url}dist/${engine}/`);
    const colorAt = async (at: number[]) => (await Shot.of(page)).at(at);
    // The hero is at (320, 200), a lamp at (288, 72), and a wall 144 to the right.
    const isWarm = ([red, , blue]: number[]) => red > 140 && red > blue + 20;
    await expect.poll(async () => isWarm(await colorAt([300, 90]))).toBe(true);
    const shot = await Shot.of(page);
    await page.screenshot({ path: info.outputPath(`${engine}.png`) });

    expect(shot.at([540, 240])).toEqual([0, 0, 0]);
    // The hero's coat is whole, and the tree at (320, 136) throws a shadow away from the lamp.
    expect(shot.at([320, 182])[2]).toBeGreaterThan(shot.at([320, 182])[0] + 60);
    const guards = (it: Shot) => it.at([384, 246])[0] - it.at([384, 246])[1];
    expect(guards(shot)).toBeGreaterThan(30);

    await page.keyboard.down("ArrowRight");
    // At the wall, all beyond it is unseen, and the camera has followed.
    await expect
      .poll(async () => [await colorAt([372, 190]), (await colorAt([300, 210]))[2] > 100])
      .toEqual([[0, 0, 0], true]);
  });

  test(`the manual's ${engine} sample casts a shadow`, async ({ page }) => {
    await page.goto(`${site.url}dist/manual-${engine}/`);
    const lit = async () => {
      const shot = await Shot.of(page);
      return [
        [260, 200],
        [420, 200],
        [420, 80],
      ].map((at) => shot.at(at)[0] > 70);
    };
    await expect.poll(lit).toEqual([true, false, true]);
  });
}

for (const [name, vite] of Object.entries({
  "Vite 7": vite7,
  "Vite 8": vite8 as unknown as typeof vite7,
})) {
  test(`it loads under the server and from the build of ${name}`, async ({ page }) => {
    const settings = { configFile: false, root: folder, base: "./", logLevel: "error" } as const;
    const server = await vite.createServer({
      ...settings,
      optimizeDeps: { entries: "plain/index.html", force: true },
      server: { host: "127.0.0.1", port: 0 },
    });
    await server.listen();
    await page.goto(`${server.resolvedUrls?.local[0] ?? ""}plain/`);
    await expect(page).toHaveTitle(TITLE);
    await page.goto("about:blank");
    await server.close();

    await vite.build({ ...settings, root: `${folder}/plain` });
    await page.goto(`${site.url}plain/dist/`);
    await expect(page).toHaveTitle(TITLE);
  });
}

test("it loads from webpack's build and from esbuild's", async ({ page }) => {
  const output = { path: writePage("webpack"), publicPath: "./" };
  const compiler = webpack({ mode: "production", entry: `${folder}/plain/main.js`, output });
  const stats = await promisify(compiler.run.bind(compiler))();
  expect(stats?.toJson().errors).toEqual([]);
  await esbuild.build({
    stdin: { contents: programFor("url"), resolveDir: folder },
    outfile: `${writePage("esbuild")}/main.js`,
    bundle: true,
    format: "esm",
    loader: { ".wasm": "file" },
  });
  for (const name of ["webpack", "esbuild"]) {
    await page.goto(`${site.url}${name}/`);
    await expect(page).toHaveTitle(TITLE);
  }
});

test("it loads from a file: URL without Node, as in Electron", async ({ launchOptions }) => {
  const code = programFor().replace("lightmesh/light", "../node_modules/lightmesh/dist/light.js");
  const args = [...(launchOptions.args ?? []), "--allow-file-access-from-files"];
  const browser = await chromium.launch({ ...launchOptions, args });
  const page = await browser.newPage();
  await page.goto(`file://${writePage("local", code)}/index.html`);
  await expect(page).toHaveTitle(TITLE);
  await browser.close();
});
