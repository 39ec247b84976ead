// A tabletop's server. It holds the whole map, and tells each player only what they may know.
import { Fog, Lighting, Scene, Viewport, writeLevel } from "lightmesh";

/**
 * @typedef {import("lightmesh").Point} Point
 * @typedef {{ name: string, position: Point, darkvision?: number }} Token
 * @typedef {{ level: string, you: Token, tokens: Token[], fog: Uint8Array }} Message
 */

export const RADIUS = 0.3;
export const FOG_CELL = 0.25;

/** @param {Token} token */
export const viewerOf = ({ position, darkvision = 0 }) => ({
  eye: { position, range: 24 },
  darkvision,
});

export class Server {
  #viewport = new Viewport();

  /**
   * @param {import("lightmesh").Level} level
   * @param {Token[]} players
   * @param {Token[]} monsters
   */
  constructor(level, players, monsters) {
    this.scene = new Scene(level);
    this.lighting = new Lighting(level);
    this.monsters = monsters;
    this.players = players.map((token) => ({ token, fog: new Fog(FOG_CELL), sent: 0 }));
  }

  /** A token stops at the first wall, whatever its player asks. @type {(player: number, to: Point) => void} */
  move(player, to) {
    const { token } = this.players[player];
    token.position = this.scene.moveAndStop({ radius: RADIUS }, token.position, to).position;
  }

  /** Opens or shuts the door that a player stands at, and says whether it moved. @param {number} player */
  useDoor(player) {
    const { position } = this.players[player].token;
    for (const id of this.scene.ids()) {
      const { door, secret, locked, open, shape } = this.scene.occluder(id);
      if (!door || secret || locked || shape.kind !== "polyline") continue;
      const [x0, y0, x1, y1] = shape.points;
      if (Math.hypot((x0 + x1) / 2 - position[0], (y0 + y1) / 2 - position[1]) > 1) continue;
      this.scene.setOpen(id, !open);
      return true;
    }
    return false;
  }

  /** What to send to each player. @returns {Message[]} */
  tick() {
    const { scene, lighting, players } = this;
    const tokens = [...players.map((it) => it.token), ...this.monsters];
    const targets = tokens.map(({ position }) => ({ position, radius: RADIUS }));
    return players.map((player) => {
      const viewer = viewerOf(player.token);
      const perceived = lighting.perceivesEach(scene, viewer, targets);
      this.#viewport.setViewers([viewer]);
      this.#viewport.explore(lighting, scene, player.fog);
      const fog = player.fog.save(player.sent);
      player.sent = player.fog.revision;
      const seen = tokens.filter((it, at) => perceived[at] && it !== player.token);
      return {
        level: writeLevel(lighting.disclose(scene, [viewer])),
        you: { ...player.token },
        tokens: seen.map(({ name, position }) => ({ name, position })),
        fog,
      };
    });
  }
}
