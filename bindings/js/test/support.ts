import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { resolve } from "node:path";

export const PACKAGE = resolve(import.meta.dirname, "..");
export const ROOT = resolve(PACKAGE, "../..");

/** Packs the package and installs it in a new, empty folder. */
export function installedCopy(): string {
  const folder = mkdtempSync(`${tmpdir()}/lightmesh-`);
  const npm = (...args: string[]) =>
    execFileSync("npm", [...args, "--silent"], { cwd: folder, encoding: "utf8" });
  writeFileSync(`${folder}/package.json`, '{"type": "module"}');
  npm("install", "--offline", "--no-audit", `./${npm("pack", "--ignore-scripts", PACKAGE).trim()}`);
  return folder;
}

/** The manual's fenced samples in a language. */
export function samples(language: string): { page: string; code: string }[] {
  return [
    "README.md",
    "bindings/js/README.md",
    ...readdirSync(`${ROOT}/docs`)
      .filter((it) => it.endsWith(".md"))
      .map((it) => `docs/${it}`),
  ].flatMap((page) => {
    const blocks = readFileSync(`${ROOT}/${page}`, "utf8").matchAll(/^```([\w ]+)\n(.*?)^```/gms);
    return [...blocks]
      .filter((block) => block[1] === language)
      .map((block) => ({ page, code: block[2] }));
  });
}
