// The scene that every language answers about; `bindings/reference/src/scene.rs` lists the questions.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { Fog, init, Lighting, readLevel, render, Scene, Shape, TileMap } from "lightmesh";
import { union, Viewport, type Rect, type RenderOptions } from "lightmesh";
import { ROOT } from "../support.js";

type Lines = Record<string, number[]>;

const groups = (numbers: number[], size: number) =>
  Array.from({ length: numbers.length / size }, (_, at) => numbers.slice(at * size).slice(0, size));
const ringsOf = (shapes: Shape[]) => shapes.flatMap((shape) => Shape.rings(shape));
const counted = (rings: Float64Array[]) => rings.flatMap((ring) => [ring.length / 2, ...ring]);
const eyeOf = ([x, y, range, facing, fov, height]: number[]) => ({
  ...{ position: [x, y], range },
  ...{ facing, fov, height },
});

function answers(asked: Lines): Record<string, ArrayLike<number | boolean>> {
  const text = readFileSync(`${ROOT}/bindings/reference/scene.json`);
  const { level } = readLevel({ "scene.json": text });
  const [scene, lighting, bounds] = [new Scene(level), new Lighting(level), level.bounds as Rect];
  const [eyes, points] = [groups(asked.eyes, 6).map(eyeOf), groups(asked.points, 2)];
  const viewers = groups(asked.viewers, 8).map((it) => ({
    ...{ eye: eyeOf(it) },
    ...{ darkvision: it[6], threshold: it[7] },
  }));
  const targets = groups(asked.targets, 4).map(([x, y, height, radius]) => ({
    ...{ position: [x, y] },
    ...{ height, radius },
  }));
  const views = eyes.map((eye) => scene.view(eye));
  const rings = ringsOf(union(views));
  const turns = rings.flatMap((ring) =>
    groups([...ring], 2).map(([x, y], at, all) => {
      const next = all[(at + 1) % all.length];
      return x * next[1] - y * next[0];
    }),
  );
  const [viewport, fog] = [new Viewport(), new Fog(0.5)];
  for (const team of [viewers, viewers.slice(0, 1)]) {
    viewport.setViewers(team);
    viewport.explore(lighting, scene, fog);
  }
  const checksum = (options?: RenderOptions) =>
    render(scene, lighting, bounds, [64, 48], options).data.reduce(
      (sum, byte) => (31 * sum + byte) % 2 ** 32,
      0,
    );
  const areasAfter = (edit: () => void) => (edit(), eyes.map((eye) => scene.view(eye).area()));
  const indexOf = (id: number) => scene.ids().indexOf(id);
  const map = new TileMap(8, 6, { solid: asked.tile_rows });
  const block = Shape.rectangle(asked.block.slice(0, 2), asked.block.slice(2));
  return {
    tagged: scene.tagged("crate").map(indexOf),
    measures: views.flatMap((view) => Object.values(view.measures()) as number[]),
    outline: views[0].outline(),
    clipped: eyes.map((eye) => scene.view({ ...eye, clip: asked.clip as Rect }).area()),
    sees: eyes.flatMap((eye) => points.map((point) => scene.sees(eye, point))),
    is_on_wall: points.map((point) => scene.isOnWall(point)),
    union: counted(rings),
    union_area: [turns.reduce((sum, turn) => sum + turn) / 2],
    gaps: scene.gaps(0.5).flatMap((it) => [...it.from, ...it.to, indexOf(it.occluder), it.isAtEnd]),
    survey: groups([...scene.survey(bounds, 4).measures], 7).map(([it]) => (isNaN(it) ? -1 : it)),
    light_at: lighting.lightAtEach(scene, points),
    perceives: viewers.flatMap((viewer) => [...lighting.perceivesEach(scene, viewer, targets)]),
    who_perceives_whom: lighting.whoPerceivesWhom(scene, viewers, targets),
    fog_area: [fog.rememberedArea()],
    fog_states: points.map((at) => ["unseen", "remembered", "inView"].indexOf(fog.state(at))),
    fog_bytes: fog.save(),
    picture: [checksum()],
    picture_with_fog: [checksum({ viewport, fog })],
    opened: areasAfter(() => scene.setOpen(scene.tagged("door")[0], true)),
    reshaped: areasAfter(() => scene.reshape(scene.tagged("pillar")[0], block)),
    tile_measures: Object.values(map.view([1.5, 1.5]).measures()) as number[],
    tile_cells: map.cellsSeenFrom([1, 1], 5),
    traced: counted(
      ringsOf([Shape.trace({ width: 8, height: 8, data: Uint8Array.from(asked.alpha) })]),
    ),
  };
}

test("every answer about the reference scene has the same bits as Rust's", async () => {
  test.setTimeout(900_000);
  const command = "run -q --locked -p bindings-reference -- scene".split(" ");
  const lines = execFileSync("cargo", command, { encoding: "utf8" }).trim().split("\n");
  const entries = lines
    .map((line) => line.split(" "))
    .map(([name, ...numbers]) => [name, numbers.map(Number)] as const);
  const firstAnswer = entries.findIndex(([name]) => name === "tagged");
  await init();
  const ours = Object.entries(answers(Object.fromEntries(entries.slice(0, firstAnswer))));
  expect(Object.fromEntries(ours.map(([name, it]) => [name, Array.from(it, Number)]))).toEqual(
    Object.fromEntries(entries.slice(firstAnswer)),
  );
});
