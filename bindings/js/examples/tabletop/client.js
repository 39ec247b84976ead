// A player's client. It knows nothing but its messages.
import { Fog, Lighting, readLevel, Scene } from "lightmesh";
import { FOG_CELL, viewerOf } from "./server.js";

export class Client {
  fog = new Fog(FOG_CELL);
  scene = new Scene();
  lighting = new Lighting();

  /** @param {import("./server.js").Message} message */
  receive(message) {
    const { level } = readLevel({ "told.json": message.level });
    this.scene.free();
    this.lighting.free();
    [this.scene, this.lighting] = [new Scene(level), new Lighting(level)];
    this.lighting.setViewers([viewerOf(message.you)]);
    this.fog.apply(message.fog);
    this.message = message;
  }

  /** A row of text for each row of squares. In a page, give the scene, the lighting and the fog to a `Renderer`. */
  draw() {
    const { scene, lighting, fog, message } = this;
    const [, , width, height] = scene.bounds ?? [0, 0, 0, 0];
    if (!message) return [];
    /** @type {(x: number, y: number) => string} */
    const letterAt = (x, y) => {
      const isHere = (/** @type {typeof message.you} */ it) =>
        Math.floor(it.position[0]) === x && Math.floor(it.position[1]) === y;
      const [token, middle] = [[message.you, ...message.tokens].find(isHere), [x + 0.5, y + 0.5]];
      if (token) return token.name[0];
      if (!lighting.perceives(scene, viewerOf(message.you), middle))
        return fog.remembers(middle) ? "," : " ";
      return { bright: "*", dim: "+", dark: "." }[lighting.illuminationAt(scene, middle)];
    };
    return Array.from({ length: height }, (_, y) =>
      Array.from({ length: width }, (_, x) => letterAt(x, y)).join(""),
    );
  }
}
