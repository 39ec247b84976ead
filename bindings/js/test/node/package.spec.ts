import { execFileSync, execSync } from "node:child_process";
import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { installedCopy, PACKAGE, ROOT, samples } from "../support.js";

let folder: string;
test.beforeAll(() => {
  folder = installedCopy();
  cpSync(`${ROOT}/examples`, `${folder}/examples`, { recursive: true });
});
test.afterAll(() => {
  rmSync(folder, { recursive: true });
});

function node(code: string, ...flags: string[]): string {
  writeFileSync(`${folder}/main.js`, code);
  return execFileSync("node", [...flags, "main.js"], {
    cwd: folder,
    encoding: "utf8",
    env: { ...process.env, FORCE_COLOR: "0" },
  }).trim();
}

test("the samples print what their comments say, and satisfy the published types", () => {
  const all = samples("js");
  expect(all.some(({ page }) => page === "bindings/js/README.md")).toBe(true);
  all.forEach(({ page, code }, index) => {
    const promised = [...code.matchAll(/^console\.log\(.*\); \/\/ (.*)$/gm)].map(
      (match) => match[1],
    );
    expect(node(code), `${page}:\n${code}`).toBe(promised.join("\n"));
    writeFileSync(`${folder}/sample${String(index)}.ts`, code);
  });
  const flags = `--noEmit --strict --target es2022 --module nodenext --types node --typeRoots ${PACKAGE}/node_modules/@types`;
  const files = all.map((_, index) => `sample${String(index)}.ts`);
  execFileSync(`${PACKAGE}/node_modules/.bin/tsc`, [...flags.split(" "), ...files], {
    cwd: folder,
    stdio: "inherit",
  });
});

test("the repository's root installs the same package from a git URL", () => {
  const [root, own] = [ROOT, PACKAGE].map(
    (it) => JSON.parse(readFileSync(`${it}/package.json`, "utf8")) as Record<string, unknown>,
  );
  expect({ ...own, scripts: root.scripts }).toMatchObject(root);
  // Compiling again in the clone would take minutes, so there the build script copies this build.
  const [source, user] = [`${folder}/repository`, `${folder}/user`];
  for (const path of [`${source}/bindings/js/scripts`, user]) mkdirSync(path, { recursive: true });
  for (const file of ["package.json", ".gitignore"]) cpSync(`${ROOT}/${file}`, `${source}/${file}`);
  const copy = `#!/bin/sh\ncp -r '${PACKAGE}/dist' bindings/js\n`;
  writeFileSync(`${source}/bindings/js/scripts/build`, copy, { mode: 0o755 });
  const commit = "git init -q && git add . && git -c user.name=test -c user.email= commit -qm test";
  execSync(commit, { cwd: source });
  writeFileSync(`${user}/package.json`, "{}");
  execFileSync("npm", ["install", "--silent", "--offline", "--no-audit", `git+file://${source}`], {
    cwd: user,
  });
  const code =
    'import("lightmesh/light").then(async (lm) => { await lm.init(); console.log(new lm.Scene().ids().join() + "ok") })';
  expect(execFileSync("node", ["-e", code], { cwd: user, encoding: "utf8" })).toBe("ok\n");
  expect(readdirSync(`${user}/node_modules/lightmesh/dist`)).toEqual(
    readdirSync(`${PACKAGE}/dist`),
  );
});

test("the package carries the licences", () => {
  for (const licence of ["LICENSE-APACHE", "LICENSE-MIT"]) {
    const packed = readFileSync(`${folder}/node_modules/lightmesh/${licence}`, "utf8");
    expect(packed).toBe(readFileSync(`${ROOT}/${licence}`, "utf8"));
  }
});

test("a call before init says so, and a failed init can be tried again", () => {
  const code = `import { init, Scene } from "lightmesh/geometry";
    try { new Scene(); } catch (error) { console.log(error.message); }
    await init(new Uint8Array(8)).catch((error) => console.log(error.name));
    await Promise.all([init(), init()]);
    console.log(new Scene({ bounds: [0, 0, 2, 3] }).view([1, 1]).area());`;
  expect(node(code)).toBe("lightmesh is not loaded yet; `await init()` first\nCompileError\n6");
});

test("a loop that never yields and frees nothing does not grow, errors included", () => {
  const code = `import * as lm from "lightmesh";
    await lm.init();
    const box = lm.Occluder.solid(lm.Shape.rectangle([4, 4], [6, 6]));
    const [scene, fog] = [new lm.Scene({ bounds: [0, 0, 10, 10], occluders: [box] }), new lm.Fog(0.5)];
    const cookie = lm.Texture.fromPixels({ width: 64, height: 64, data: new Uint8Array(16384) });
    const lighting = new lm.Lighting({ lights: [{ position: [1, 1], range: 9, cookie }] });
    const memoryAfter = (frames) => {
      for (let frame = 0; frame < frames; frame++) {
        const at = [1 + (frame % 100) / 50, 2];
        const crate = scene.add(lm.Occluder.solid(lm.Shape.rectangle([7, 1], [8, 2])));
        const region = scene.view({ position: at, range: 6 });
        fog.see([region]);
        region.fan(), region.outline(), scene.raycast(at, [1, 0]);
        lighting.edit(lighting.ids()[0], { position: at });
        lighting.light(lighting.ids()[0]), lighting.lightAt(scene, [2, 3]);
        scene.remove(crate);
        try { scene.view([NaN, 0]); } catch {}
      }
      gc(), gc();
      const { heapUsed, external } = process.memoryUsage();
      return heapUsed + external;
    };
    const warm = memoryAfter(10_000);
    console.log(memoryAfter(40_000) - warm);`;
  // Under 25 bytes a frame, where a region is about 500.
  expect(Number(node(code, "--expose-gc", "--no-concurrent-array-buffer-sweeping"))).toBeLessThan(
    1e6,
  );
});
