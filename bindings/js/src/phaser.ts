// Lights a Phaser game. It imports only Phaser's types, so any copy of Phaser will do.

import type Phaser from "phaser";
import { Lights as Adapter, type CarriedLight, type LightsOptions } from "./engines/lights.js";
import { TileMap, type LightId, type LightMap, type Matrix, type Rect } from "./light.js";

export type {
  CarriedLight,
  CarriedViewer,
  LightsOptions,
  SpriteOptions,
} from "./engines/lights.js";
export { init } from "./light.js";

type Image = Phaser.GameObjects.Image;

/** A game object, one of Phaser's own lights, or any other point. */
export type Thing = { x: number; y: number };

export interface PhaserOptions extends LightsOptions {
  /** The default is the main camera. */
  camera?: Phaser.Cameras.Scene2D.Camera;
  /** All below this depth is lit, and upright sprites lie within 1 above it. The default is 1000. */
  depth?: number;
}

let count = 0;

/** Multiplies what a camera shows by a light map, until the scene shuts down. Await `init()` first. */
export class Lights extends Adapter<Thing> {
  readonly #game: Phaser.Scene;
  readonly #camera: Phaser.Cameras.Scene2D.Camera;
  readonly #texture: Phaser.Textures.CanvasTexture;
  readonly #overlay: Image;
  readonly #layers: ((view: Rect) => void)[] = [];
  /** The alpha of each sprite that is hidden. */
  readonly #alphas = new WeakMap<Thing, number>();

  constructor(game: Phaser.Scene, options: PhaserOptions = {}) {
    super(options);
    const texture = game.textures.createCanvas(`lightmesh-${String(count++)}`, 1, 1);
    if (!texture) throw new Error("Phaser made no texture for the light map");
    this.#game = game;
    this.#camera = options.camera ?? game.cameras.main;
    this.#texture = texture;
    this.#overlay = game.add.image(0, 0, texture).setOrigin(0).setBlendMode("MULTIPLY");
    this.#overlay.setDepth(options.depth ?? 1000).cameraFilter = ~this.#camera.id;
    // Only by then has the camera followed its target.
    this.#camera.on("prerender", this.#update);
    game.events.once("shutdown", this.#end);
  }

  /** One of Phaser's own lights gives its radius, colour and intensity, and so needs no settings. */
  override addLight(thing: Thing, settings?: Partial<CarriedLight>): LightId {
    const { radius, intensity, color } = thing as Partial<Phaser.GameObjects.Light>;
    if (radius === undefined || !color) return super.addLight(thing, settings as CarriedLight);
    const [r, g, b] = [color.r, color.g, color.b].map((part) => Math.round(255 * part));
    const own = { range: radius, intensity, color: (r << 16) | (g << 8) | b };
    return super.addLight(thing, { ...own, ...settings });
  }

  /** Makes the tiles that collide solid, and follows those on screen as they change. */
  addTileLayer(
    layer: Phaser.Tilemaps.TilemapLayer,
    isSolid = (tile: Phaser.Tilemaps.Tile) => tile.collides,
  ): TileMap {
    const { width, height, tileWidth, tileHeight, data } = layer.layer;
    const tileSize = tileWidth * layer.scaleX;
    if (tileSize !== tileHeight * layer.scaleY) throw new Error("the layer's tiles are not square");
    const solid = data.flat().map((tile: Phaser.Tilemaps.Tile | null) => !!tile && isSolid(tile));
    const map = new TileMap(width, height, { solid, origin: [layer.x, layer.y], tileSize });
    this.#layers.push(([left, top, right, bottom]) => {
      const span = (from: number, to: number, most: number) =>
        [from, to + tileSize].map((at) => Math.min(Math.max(Math.floor(at / tileSize), 0), most));
      const [first, end] = span(left - layer.x, right - layer.x, width);
      for (let [y, rows] = span(top - layer.y, bottom - layer.y, height); y < rows; y++) {
        for (let x = first; x < end; x++) {
          const tile = data.at(y)?.at(x);
          const now = !!tile && isSolid(tile);
          if (now !== solid[y * width + x]) map.set([x, y], (solid[y * width + x] = now));
        }
      }
    });
    return this.addTiles(map);
  }

  override destroy(): void {
    this.#camera.off("prerender", this.#update);
    this.#game.events.off("shutdown", this.#end);
    this.#overlay.destroy();
    this.#texture.destroy();
    super.destroy();
  }

  readonly #end = () => this.destroy();

  readonly #update = () => {
    const camera = this.#camera;
    const corners = [camera.x, camera.x + camera.width].flatMap((x) =>
      [camera.y, camera.y + camera.height].map((y) => camera.getWorldPoint(x, y)),
    );
    const [xs, ys] = [corners.map((it) => it.x), corners.map((it) => it.y)];
    const view: Rect = [Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys)];
    for (const follow of this.#layers) follow(view);
    this.draw(view, camera.zoom, this.#game.time.now / 1000);
  };

  protected placeOf(thing: Thing): Matrix | null {
    if (!("getWorldTransformMatrix" in thing)) return [1, 0, 0, 1, thing.x, thing.y];
    if (!(thing as Partial<Image>).scene) return null;
    const { a, b, c, d, e, f } = (thing as Image).getWorldTransformMatrix();
    return [a, b, c, d, e, f];
  }

  protected boxOf(thing: Thing): Rect {
    const {
      width = 0,
      height = 0,
      displayOriginX = 0,
      displayOriginY = 0,
    } = thing as Partial<Image>;
    return [-displayOriginX, -displayOriginY, width - displayOriginX, height - displayOriginY];
  }

  protected pictureOf(thing: Thing) {
    const { frame, flipX = false } = thing as Partial<Image>;
    if (!frame) throw new TypeError("addSprite takes a Phaser Image or Sprite");
    const read = () => {
      const { cutX, cutY, cutWidth: width, cutHeight: height, realWidth, realHeight } = frame;
      const pen = new OffscreenCanvas(realWidth, realHeight).getContext("2d");
      if (!pen) throw new Error("this browser has no 2D canvas");
      const image = frame.source.image as CanvasImageSource;
      pen.drawImage(image, cutX, cutY, width, height, frame.x, frame.y, width, height);
      return pen.getImageData(0, 0, realWidth, realHeight);
    };
    return { key: frame, read, isFlipped: flipX };
  }

  protected tintOf(thing: Image): number {
    return thing.tintTopLeft;
  }

  // Phaser has already chosen what is visible in this frame, so only alpha hides it at once.
  protected showSprite(sprite: Image, shown: { tint: number; depth: number } | null): void {
    const alpha = this.#alphas.get(sprite);
    if (!shown) {
      this.#alphas.set(sprite, alpha ?? sprite.alpha);
      sprite.setAlpha(0);
      return;
    }
    if (this.#alphas.delete(sprite)) sprite.setAlpha(alpha);
    const depth = this.#overlay.depth + shown.depth;
    if (sprite.setTint(shown.tint).depth !== depth) sprite.setDepth(depth);
  }

  protected showMap({ data, width, height }: LightMap, [left, top, right, bottom]: Rect): void {
    const texture = this.#texture;
    if (texture.width !== width || texture.height !== height) {
      // Linear, even in a game of pixel art.
      texture.setSize(width, height).setFilter(0);
      this.#overlay.setSizeToFrame();
    }
    texture.context.putImageData(new ImageData(data, width, height), 0, 0);
    texture.refresh();
    this.#overlay.setPosition(left, top).setDisplaySize(right - left, bottom - top);
  }
}
