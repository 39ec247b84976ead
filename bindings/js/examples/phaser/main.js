// A small Phaser game, lit. The arrow keys walk.
import { init, Lights } from "lightmesh/phaser";
import Phaser from "phaser";
import { art, placesOf, ROWS, TILE } from "../art.js";

class Yard extends Phaser.Scene {
  create() {
    for (const [name, picture] of Object.entries(art)) this.textures.addCanvas(name, picture);
    const data = ROWS.map((row) => Array.from(row, (letter) => (letter === "#" ? 0 : -1)));
    const map = this.make.tilemap({ data, tileWidth: TILE, tileHeight: TILE });
    this.add.tileSprite(0, 0, map.widthInPixels, map.heightInPixels, "floor").setOrigin(0);
    const walls = /** @type {Phaser.Tilemaps.TilemapLayer} */ (
      map.createLayer(0, map.addTilesetImage("wall") ?? [])
    );
    walls.setCollision(0);
    /** @type {(letter: string, name: string, originY?: number) => Phaser.GameObjects.Image[]} */
    const place = (letter, name, originY = 1) =>
      placesOf(letter).map(({ x, y }) => this.add.image(x, y, name).setOrigin(0.5, originY));
    const [lamps, trees, guards] = [
      place("*", "lamp", 0.5),
      place("T", "tree"),
      place("g", "guard"),
    ];
    const [hero] = place("@", "hero");
    this.cameras.main.startFollow(hero);

    // All that lighting adds:
    const lights = new Lights(this, { fogCell: 4 });
    const soft = { sourceRadius: 4, soak: 24, height: 70 };
    lights.addTileLayer(walls);
    for (const lamp of lamps)
      lights.addLight(lamp, { range: 220, color: "#ffb060", flicker: 0.2, ...soft });
    for (const tree of trees) lights.addSprite(tree, { remembered: true });
    for (const person of [hero, ...guards]) lights.addSprite(person);
    lights.addLight(hero, { range: 150, color: "#a0c0ff", ...soft });
    lights.addViewer(hero, { soak: 24 });

    const keys = this.input.keyboard?.createCursorKeys();
    this.events.on("update", () => {
      const step = (/** @type {Phaser.Input.Keyboard.Key | undefined} */ key) =>
        key?.isDown ? 0.14 * this.game.loop.delta : 0;
      const to = [
        hero.x + step(keys?.right) - step(keys?.left),
        hero.y + step(keys?.down) - step(keys?.up),
      ];
      hero.setPosition(...lights.scene.moveAndSlide({ radius: 8 }, hero, to).position);
    });
  }
}

void init().then(() => new Phaser.Game({ width: 640, height: 400, scene: Yard, banner: false }));
