// Does the tasks of `bench/bindings/src/world.rs` in JavaScript.

import * as lm from "lightmesh";
import { serve } from "./serve.js";

/** @typedef {import("lightmesh").Point} Point */
/**
 * @typedef {Record<"side" | "lights" | "range" | "few" | "some", number> & {
 *   bounds: import("lightmesh").Rect, solids: Point[][], walls: Point[][], eyes: Point[], rock: boolean[]
 * }} Level
 */

const { Fog, Lighting, Occluder, Scene, Shape, TileMap } = lm;

/** @type {<T>(items: ArrayLike<T>, value: (item: T, at: number) => number) => number} */
function sum(items, value) {
  let total = 0;
  for (let at = 0; at < items.length; at++) total += value(items[at], at);
  return total;
}

/** @type {(level: Level) => Record<string, () => number>} */
function tasksFor({ bounds, solids, walls, eyes, side, rock, lights, range, few, some }) {
  const occluders = (count = Infinity) => [
    ...solids.slice(0, count).map((ring) => Occluder.solid(Shape.polygon(ring))),
    ...walls
      .slice(0, Math.max(count - solids.length, 0))
      .map((path) => Occluder.wall(Shape.polyline(path))),
  ];
  const build = () => new Scene({ bounds, occluders: occluders() });
  const [scene, moving] = [build(), build()];
  const [ids, flat] = [scene.ids(), new Float64Array(eyes.flat())];
  const lines = new Float64Array(eyes.slice(1).flatMap((to, at) => [...eyes[at], ...to]));
  const ranged = eyes.map((position) => ({ position, range }));
  const kept = ranged.slice(0, few).map((eye) => scene.view(eye));
  const lighting = new Lighting({ lights: ranged.slice(0, lights) });
  const [torch] = lighting.ids();
  let shift = 0;
  const sun = () => ({ shadowDirection: shift, elevation: 1, defaultHeight: 3 });

  /** @type {Record<string, () => number>} */
  const tasks = {
    build() {
      const built = build();
      const area = built.view(ranged[0]).area();
      built.free();
      return area;
    },
    "move every occluder"() {
      const poses = new Float64Array(3 * ids.length);
      for (let at = 0; at < poses.length; at += 3) poses[at] = shift;
      moving.placeEach(ids, poses);
      return moving.view(ranged[0]).area();
    },
    "add and remove"() {
      const added = occluders(some).map((occluder) => moving.add(occluder));
      for (const id of added) moving.remove(id);
      return added.length;
    },
    doors: () =>
      sum(ids.slice(0, some), (id, at) => {
        scene.setOpen(id, true);
        const area = scene.view(ranged[at]).area();
        scene.setOpen(id, false);
        return area;
      }),
    views: () => sum(ranged, (eye) => scene.view(eye).outline().length / 2),
    "ask kept regions": () => sum(eyes, (at) => sum(kept, (it) => Number(it.contains(at)))),
    "lines and rays": () =>
      sum(eyes.slice(1), (target, at) => {
        const distance = scene.raycast(eyes[at], [3, 1])?.distance ?? 0;
        return Number(scene.sees(eyes[at], target)) + distance;
      }),
    "batch of measures": () => sum(scene.measures(flat, { range }), (it, at) => (at % 7 ? 0 : it)),
    "batch of lines": () => sum(scene.seesEach(lines), Number),
    "who sees whom": () => scene.whoSeesWhom(ranged).length / 2,
    shade: () => sum(lm.shadeHours(scene, flat, [[sun(), 1]]), Number),
    "shadow shapes"() {
      const sunlight = new Lighting({ sun: sun() });
      const count = sunlight.shadowShapes(scene).length;
      sunlight.free();
      return count;
    },
    "light levels"() {
      lighting.edit(torch, { position: [eyes[0][0] + shift, eyes[0][1]] });
      return sum(lighting.lightAtEach(scene, flat), (it, at) => (at % 3 === 1 ? it : 0));
    },
    fog() {
      const fog = new Fog(0.5);
      for (const eye of ranged.slice(0, some)) fog.see([scene.view(eye)]);
      const size = fog.save().length;
      fog.free();
      return size;
    },
    tiles() {
      const map = new TileMap(side, side, { solid: rock });
      const tiled = new Scene({ bounds: map.bounds });
      let seen = 0;
      for (let at = 0; at < side; at++) {
        map.set([at, at], false);
        seen += map.cellsSeenFrom([at, at], range).length / 2;
      }
      map.sync(tiled);
      for (const it of [map, tiled]) it.free();
      return seen;
    },
  };
  /** @type {(task: () => number) => () => number} */
  const shifted = (task) => () => {
    shift += 1 / 1024;
    return task();
  };
  return Object.fromEntries(Object.entries(tasks).map(([name, task]) => [name, shifted(task)]));
}

await lm.init();
await serve(tasksFor);
