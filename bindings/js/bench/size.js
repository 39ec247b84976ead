import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";

/** The bytes that a player downloads. @param {string} build */
export const gzippedSize = (build) =>
  ["js", "wasm"]
    .map((kind) => gzipSync(readFileSync(`${import.meta.dirname}/../dist/${build}.${kind}`)).length)
    .reduce((sum, size) => sum + size);
