// Turns the named builds in build/, or all, into dist/: one script and one module each.

import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { build } from "esbuild";

process.chdir(`${import.meta.dirname}/..`);
const names = process.argv.length > 2 ? process.argv.slice(2) : ["geometry", "light", "full"];

for (const name of names) {
  await build({
    entryPoints: [`src/${name}.ts`],
    alias: { "#raw": `./build/${name}/raw.js` },
    bundle: true,
    format: "esm",
    target: "es2022",
    // Class names stay, for error messages and debuggers.
    minifyWhitespace: true,
    minifySyntax: true,
    outdir: "dist",
    logLevel: "warning",
  });
  copyFileSync(`build/${name}/raw_bg.wasm`, `dist/${name}.wasm`);
}
// The adapters import the light build, so that they and the game share one engine.
if (names.includes("light")) {
  await build({
    entryPoints: ["src/pixi.ts", "src/phaser.ts"],
    bundle: true,
    format: "esm",
    target: "es2022",
    packages: "external",
    plugins: [
      {
        name: "light",
        setup: (it) =>
          it.onResolve({ filter: /\/light\.js$/ }, () => ({ path: "./light.js", external: true })),
      },
    ],
    outdir: "dist",
    logLevel: "warning",
  });
}

for (const licence of ["LICENSE-APACHE", "LICENSE-MIT"]) copyFileSync(`../../${licence}`, licence);

// The published types name the glue's classes, of which users need to know nothing more.
if (names.includes("full")) {
  const classes =
    readFileSync("build/full/raw.d.ts", "utf8").match(/(?<=^export class )\w+/gm) ?? [];
  const opaque = classes.map((name) => `export interface ${name} { free(): void }\n`);
  writeFileSync("dist/raw.d.ts", opaque.join(""));
}
