import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { init, readLevel, Scene, Shape, within, type Point } from "lightmesh";
import { Client } from "../../examples/tabletop/client.js";
import { openInn } from "../../examples/tabletop/party.js";
import { RADIUS, viewerOf } from "../../examples/tabletop/server.js";
import { PACKAGE, ROOT } from "../support.js";

test.beforeAll(() => init());

const inn = () => readLevel({ "inn.json": readFileSync(`${ROOT}/examples/inn.json`) }).level;

test("no message holds a monster or a wall that its player should not know of", () => {
  const server = openInn(inn());
  const clients = server.players.map(() => new Client());
  let seed = 7;
  const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
  const counts = { monsters: 0, walls: 0, doors: 0, perceived: 0 };
  for (let turn = 0; turn < 150; turn++) {
    server.players.forEach(({ token: { position } }, player) => {
      // Often toward a door, so that every room but the cellar is visited.
      const aims: Point[] = [
        [8.5, 12],
        [12, 4.5],
        [24 * random(), 17 * random()],
      ];
      const [x, y] = aims[Math.min(2, Math.floor(4 * random()))];
      server.move(player, [1.3 * x - 0.3 * position[0], 1.3 * y - 0.3 * position[1]]);
      if (random() < 0.6) counts.doors += Number(server.useDoor(player));
    });
    server.tick().forEach((message, player) => {
      const [client, viewer] = [clients[player], viewerOf(message.you)];
      client.receive(structuredClone(message));
      expect(message.level).not.toMatch(/cellar|secret|locked/);
      for (const {
        name,
        position: [x, y],
      } of message.tokens) {
        const rim = Array.from({ length: 64 }, (_, at) => [
          x + 0.999 * RADIUS * Math.cos((at * Math.PI) / 32),
          y + 0.999 * RADIUS * Math.sin((at * Math.PI) / 32),
        ]);
        expect(
          [[x, y], ...rim].some((it) => server.lighting.perceives(server.scene, viewer, it)),
          name,
        ).toBe(true);
        expect(name).not.toBe("shade");
        counts.monsters += Number(/^[a-z]/.test(name));
      }
      for (const id of client.scene.ids()) {
        const points = Shape.rings(client.scene.occluder(id).shape)[0];
        // The cellar's own wall, at x = 16, is behind a secret door and a locked one.
        expect(points[0] === 16 && points[2] === 16 && Math.min(points[1], points[3]) < 12).toBe(
          false,
        );
        counts.walls++;
      }
      const places = Array.from({ length: 200 }, () => [24 * random(), 17 * random()]);
      const wanted = server.lighting.perceivesEach(server.scene, viewer, places);
      expect(client.lighting.perceivesEach(client.scene, viewer, places).join()).toBe(
        wanted.join(),
      );
      expect(client.fog.rememberedArea()).toBe(server.players[player].fog.rememberedArea());
      counts.perceived += wanted.reduce((sum, it) => sum + it);
    });
  }
  expect(Math.min(...Object.values(counts)), JSON.stringify(counts)).toBeGreaterThan(20);
  expect(clients.some((it) => it.fog.remembers([20, 4]))).toBe(true);
});

test("the example plays, and a level keeps its grid", () => {
  const screens = execFileSync("node", [`${PACKAGE}/examples/tabletop/main.js`], {
    encoding: "utf8",
  }).split("\n\n");
  const monsters = screens
    .slice(1)
    .map((it) => new Set(it.split("\n").slice(2).join("").match(/[a-z]/g)));
  expect(monsters.map((it) => it.has("o"))).toEqual([false, false, true]);
  expect(inn().grid).toEqual({ kind: "square", size: 1, origin: [0, 0], distance: 5, unit: "ft" });
  const [line] = within(new Scene(inn()).view([10, 7]), Shape.rectangle([10, 6.5], [30, 7.5]));
  expect(Math.max(...Shape.rings(line)[0])).toBeCloseTo(12);
});
