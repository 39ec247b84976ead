// The JavaScript half of `bench/web/src/main.rs`. A timed job's result is its time for one eye.

import { init, Occluder, Scene } from "lightmesh/geometry";
import { compute, convertToSegments } from "visibility-polygon";
import { serve } from "./serve.js";
import { gzippedSize } from "./size.js";

/** @typedef {import("lightmesh/geometry").Point} Point */
/** @typedef {{bounds: import("lightmesh/geometry").Rect, segments: number[], eyes: number[]}} Level */

/** The peer takes milliseconds for each eye, so it gets only the first few. */
const PEER_EYES = 20;
/** As in the other half. */
const GROUP = 100;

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

/**
 * A job that gives the time for one eye. Each group of eyes counts with its best time so far, since
 * a short run is seldom interrupted.
 * @type {(eyes: Point[], size: number, run: (group: Point[], flat: Float64Array) => unknown) => () => number}
 */
function timed(eyes, size, run) {
  const groups = Array.from({ length: Math.ceil(eyes.length / size) }, (_, at) => {
    const group = eyes.slice(at * size, (at + 1) * size);
    return { group, flat: new Float64Array(group.flat()), best: Infinity };
  });
  return () => {
    for (const it of groups) {
      const start = performance.now();
      run(it.group, it.flat);
      it.best = Math.min(it.best, performance.now() - start);
    }
    return groups.reduce((sum, it) => sum + it.best, 0) / 1000 / eyes.length;
  };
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
    size: () => gzippedSize("geometry"),
    area: () => scene.areas(batch).reduce((sum, area) => sum + area),
    // The median, since the peer gets some views wrong.
    "peer error": () =>
      few
        .map((eye) => Math.abs(areaOf(compute(eye, walls)) / scene.view(eye).area() - 1))
        .sort((a, b) => a - b)[PEER_EYES / 2],
    region: timed(eyes, GROUP, (group) => {
      for (const eye of group) scene.view(eye).outline();
    }),
    single: timed(eyes, GROUP, (group) => {
      for (const eye of group) scene.outline(eye);
    }),
    reused: timed(eyes, GROUP, (group) => {
      for (const eye of group) scene.outline(eye, room);
    }),
    batch: timed(eyes, GROUP, (_, flat) => scene.outlines(flat)),
    peer: timed(few, 1, ([eye]) => compute(eye, walls)),
  };
}

await init();
await serve(jobsFor);
