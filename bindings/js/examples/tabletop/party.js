// Four players, and what lies in wait for them in examples/inn.json.
import { Server } from "./server.js";

/** @param {import("lightmesh").Level} level */
export const openInn = (level) =>
  new Server(
    level,
    [
      { name: "Fighter", position: [8.5, 14.5] },
      { name: "Dwarf", position: [7.5, 14.5], darkvision: 12 },
      { name: "Rogue", position: [6.5, 15.5], darkvision: 6 },
      { name: "Wizard", position: [9.5, 15.5] },
    ],
    [
      { name: "goblin", position: [10.5, 3.5] },
      { name: "orc", position: [19.5, 4.5] },
      { name: "shade", position: [19.5, 10.5] },
      { name: "wolf", position: [20.5, 14.5] },
    ],
  );
