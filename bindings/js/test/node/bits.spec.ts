import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import * as full from "lightmesh";
import * as geometry from "lightmesh/geometry";
import { ROOT } from "../support.js";

interface Case {
  bounds: full.Rect;
  walls: full.Point[][];
  eyes: full.Point[];
  areas: number[];
}

const folder = `${ROOT}/crates/lightmesh/tests/cases`;
const files = readdirSync(folder)
  .filter((name) => name.endsWith(".json"))
  .map((name) => `${folder}/${name}`);
const hash = (bytes: Uint8Array) => createHash("sha256").update(bytes).digest("hex");

function hashOf(
  { Occluder, Scene, Shape }: typeof geometry,
  { bounds, walls, eyes, areas }: Case,
): string {
  const occluders = walls.map((points) => Occluder.wall(Shape.polyline(points)));
  const [standing, moving] = [new Scene({ bounds, occluders }), new Scene({ bounds })];
  for (const wall of occluders) moving.add(wall);
  standing.areas(eyes).forEach((area, index) => {
    expect(area / areas[index]).toBeCloseTo(1, 6);
  });
  const numbers = [standing, moving].flatMap((scene) =>
    eyes
      .flatMap((position) => [
        position,
        { position, range: (bounds[2] - bounds[0]) / 3, facing: 1, fov: 4 },
      ])
      .map((eye) => scene.view(eye))
      .flatMap((region) => [
        ...region.outline(),
        ...(Object.values(region.measures()) as number[]),
      ]),
  );
  return hash(Buffer.from(new Float64Array(numbers).buffer).swap64());
}

test("regions have the same bits as native ones, in both builds", async () => {
  test.setTimeout(900_000);
  const command = "run -q --locked -p lightmesh-wasm --example native".split(" ");
  const lines = execFileSync("cargo", [...command, ...files], {
    encoding: "utf8",
    maxBuffer: 2 ** 30,
  });
  const native = lines
    .trim()
    .split("\n")
    .map((line) => hash(Buffer.from(line, "hex")));
  expect(native.length).toBeGreaterThanOrEqual(62);
  for (const build of [geometry, full]) {
    await build.init();
    files.forEach((file, index) => {
      expect(hashOf(build, JSON.parse(readFileSync(file, "utf8")) as Case), file).toBe(
        native[index],
      );
    });
  }
});
