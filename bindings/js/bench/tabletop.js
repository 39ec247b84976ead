// The JavaScript half of `bench/web/src/tabletop.rs`.

import { readFileSync } from "node:fs";
import { serve } from "./serve.js";

/** @typedef {import("lightmesh").Point} Point */
/** @typedef {{ map: string, players: Point[], tokens: Point[], range: number, darkvision: number }} Table */

/** @type {typeof import("lightmesh")} */
// eslint-disable-next-line @typescript-eslint/no-unsafe-assignment -- it may be an earlier build
const { init, Lighting, readLevel, Scene } = await import(
  process.env.LIGHTMESH_BUILD ?? "lightmesh"
);

/** @param {Table} table */
function tasksFor({ map, players, tokens, range, darkvision }) {
  const { level } = readLevel({ "scene.json": readFileSync(map) }, { skipPictures: true });
  const [scene, lighting] = [new Scene(level), new Lighting({ lights: level.lights })];
  const torches = players.map((position) => lighting.add({ position, range: darkvision }));
  const flat = new Float64Array(tokens.flat());
  let shift = 0;
  /** @param {(from: Point, to: Point) => Point} move */
  function step(move) {
    shift = 1 - shift;
    return players.map(([x, y], at) => {
      const position = move([x, y], [x + shift, y]);
      lighting.edit(torches[at], { position });
      return { eye: { position, range }, darkvision };
    });
  }
  return {
    tick() {
      const viewers = step((from, to) => scene.moveAndStop({}, from, to).position);
      return lighting.whoPerceivesWhom(scene, viewers, flat).length / 2;
    },
    "call by call"() {
      let count = 0;
      for (const viewer of step((from, to) => (scene.sees(from, to) ? to : from))) {
        for (const token of tokens) count += Number(lighting.perceives(scene, viewer, token));
      }
      return count;
    },
  };
}

await init();
await serve(tasksFor);
