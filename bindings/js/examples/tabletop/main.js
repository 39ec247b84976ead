// Plays three turns, and prints each player's screen: node main.js PATH/TO/examples/inn.json
import { readFileSync } from "node:fs";
import { init, readLevel } from "lightmesh";
import { Client } from "./client.js";
import { openInn } from "./party.js";

await init();
const path = process.argv.at(2) ?? `${import.meta.dirname}/../../../../examples/inn.json`;
const server = openInn(readLevel({ "inn.json": readFileSync(path) }).level);
const clients = server.players.map(() => new Client());

/** @param {string} title */
function show(title) {
  server.tick().forEach((message, player) => clients[player].receive(message));
  const screens = clients.map((client) => client.draw());
  console.log(`\n${title}\n${server.players.map((it) => it.token.name.padEnd(24)).join("|")}`);
  screens[0].forEach((_, row) => console.log(screens.map((it) => it[row]).join("|")));
}

console.log("* bright   + dim   . darkvision   , remembered");
server.move(2, [4.5, 12.5]);
show("The rogue looks through the window.");

server.move(0, [8.5, 12.5]);
server.useDoor(0);
server.move(0, [8.5, 9.5]);
server.move(1, [8.5, 12.5]);
server.move(1, [8.5, 10.5]);
show("The fighter and the dwarf go in.");

server.move(1, [11.5, 4.5]);
server.useDoor(1);
show("The dwarf opens the kitchen.");
