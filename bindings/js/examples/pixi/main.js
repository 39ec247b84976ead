// A small PixiJS game, lit. The arrow keys walk.
import { Lights } from "lightmesh/pixi";
import { Application, Container, Sprite, Texture, TilingSprite } from "pixi.js";
import { art, placesOf, ROWS, TILE } from "../art.js";

async function main() {
  const app = new Application();
  await app.init({ width: 640, height: 400 });
  document.body.append(app.canvas);

  const [width, height] = [ROWS[0].length * TILE, ROWS.length * TILE];
  const [world, walls] = [app.stage.addChild(new Container()), new Container()];
  world.addChild(new TilingSprite({ texture: Texture.from(art.floor), width, height }), walls);
  /** @type {(letter: string, picture: HTMLCanvasElement, into?: Container) => Sprite[]} */
  const place = (letter, picture, into = world) =>
    placesOf(letter).map((position) => {
      const anchor = { x: 0.5, y: picture.height > TILE ? 1 : 0.5 };
      return into.addChild(new Sprite({ texture: Texture.from(picture), position, anchor }));
    });
  place("#", art.wall, walls);
  const [lamps, trees, guards] = [
    place("*", art.lamp),
    place("T", art.tree),
    place("g", art.guard),
  ];
  const [hero] = place("@", art.hero);

  // All that lighting adds:
  const lights = await Lights.create(app, world, { fogCell: 4 });
  const soft = { sourceRadius: 4, soak: 24, height: 70 };
  lights.addTileLayer(walls, TILE);
  for (const lamp of lamps)
    lights.addLight(lamp, { range: 220, color: "#ffb060", flicker: 0.2, ...soft });
  for (const tree of trees) lights.addSprite(tree, { remembered: true });
  for (const person of [hero, ...guards]) lights.addSprite(person);
  lights.addLight(hero, { range: 150, color: "#a0c0ff", ...soft });
  lights.addViewer(hero, { soak: 24 });

  const keys = new Set();
  addEventListener("keydown", ({ key }) => keys.add(key));
  addEventListener("keyup", ({ key }) => keys.delete(key));
  app.ticker.add(({ deltaMS }) => {
    const step = (/** @type {string} */ way) => (keys.has(`Arrow${way}`) ? 0.14 * deltaMS : 0);
    const to = [hero.x + step("Right") - step("Left"), hero.y + step("Down") - step("Up")];
    hero.position.set(...lights.scene.moveAndSlide({ radius: 8 }, hero.position, to).position);
    world.position.set(320 - hero.x, 200 - hero.y);
  });
}

void main();
