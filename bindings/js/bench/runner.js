// The JavaScript half of `bench/web`. A line of input is a level or a job, and gets one number back.

import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { gzipSync } from "node:zlib";
import { init, Occluder, Scene } from "lightmesh/geometry";
import { compute, convertToSegments } from "visibility-polygon";

/** @typedef {import("lightmesh/geometry").Point} Point */
/** @typedef {{bounds: import("lightmesh/geometry").Rect, segments: number[], eyes: number[]}} Level */

/** The peer takes milliseconds for each eye, so it gets only the first few. */
const PEER_EYES = 20;

/** @type {(numbers: number[]) => Point[]} */
const pointsOf = (numbers) => numbers.flatMap((x, at) => (at % 2 ? [] : [[x, numbers[at + 1]]]));

/** @type {(ring: Point[]) => number} */
const areaOf = (ring) =>
  Math.abs(
    ring.reduce((sum, [x, y], at) => {
      const next = ring[(at + 1) % ring.length];
      return sum + x * next[1] - y * next[0];
    }, 0),
  ) / 2;

/** @type {(count: number, job: () => void) => number} */
function secondsEach(count, job) {
  const start = performance.now();
  job();
  return (performance.now() - start) / 1000 / count;
}

/** @type {(level: Level) => Record<string, () => number>} */
function jobsFor({ bounds, segments, eyes: flat }) {
  const scene = new Scene({ bounds, occluders: Occluder.walls(segments) });
  const [eyes, ends, batch] = [pointsOf(flat), pointsOf(segments), new Float64Array(flat)];
  const [left, bottom, right, top] = bounds;
  const walls = convertToSegments([pointsOf([left, bottom, right, bottom, right, top, left, top])]);
  for (let at = 0; at < ends.length; at += 2) walls.push([ends[at], ends[at + 1]]);
  const room = new Float64Array(1 << 16);
  const few = eyes.slice(0, PEER_EYES);
  return {
    size: () =>
      ["js", "wasm"]
        .map(
          (kind) =>
            gzipSync(readFileSync(`${import.meta.dirname}/../dist/geometry.${kind}`)).length,
        )
        .reduce((sum, size) => sum + size),
    area: () => scene.areas(batch).reduce((sum, area) => sum + area),
    // The median, since the peer gets some views wrong.
    "peer error": () =>
      few
        .map((eye) => Math.abs(areaOf(compute(eye, walls)) / scene.view(eye).area() - 1))
        .sort((a, b) => a - b)[PEER_EYES / 2],
    single: () =>
      secondsEach(eyes.length, () => {
        for (const eye of eyes) scene.view(eye).outline();
      }),
    reused: () =>
      secondsEach(eyes.length, () => {
        for (const eye of eyes) scene.view(eye).outline(room);
      }),
    batch: () => secondsEach(eyes.length, () => scene.outlines(batch)),
    peer: () =>
      secondsEach(few.length, () => {
        for (const eye of few) compute(eye, walls);
      }),
  };
}

await init();
/** @type {Record<string, () => number>} */
let jobs = {};
for await (const line of createInterface(process.stdin)) {
  const isLevel = line.startsWith("{");
  // eslint-disable-next-line @typescript-eslint/no-unsafe-argument -- it comes from the other half
  if (isLevel) jobs = jobsFor(JSON.parse(line));
  console.log(jobs[isLevel ? "area" : line]());
}
