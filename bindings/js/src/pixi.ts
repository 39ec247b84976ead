// Lights a PixiJS game.

import { BufferImageSource, Matrix, RenderLayer, Sprite, Texture, UPDATE_PRIORITY } from "pixi.js";
import type { RenderGroup, Application, Container } from "pixi.js";
import { Lights as Adapter, type LightsOptions } from "./engines/lights.js";
import { init, TileMap, type LightMap, type Matrix as Placing, type Rect } from "./light.js";

export type {
  CarriedLight,
  CarriedViewer,
  LightsOptions,
  SpriteOptions,
} from "./engines/lights.js";

/** Multiplies all that `world` holds by a light map. Move, scale or turn `world` as your camera. */
export class Lights extends Adapter<Container> {
  readonly #app: Application;
  readonly #world: Container;
  readonly #overlay = new Sprite({ blendMode: "multiply", eventMode: "none", zIndex: 1e9 });
  readonly #depths = new WeakMap<Container, number>();
  readonly #uprights = new RenderLayer({
    sortableChildren: true,
    sortFunction: (a, b) => (this.#depths.get(a) ?? 0) - (this.#depths.get(b) ?? 0),
  });

  private constructor(app: Application, world: Container, options: LightsOptions) {
    super(options);
    this.#app = app;
    this.#world = world;
    this.#uprights.zIndex = this.#overlay.zIndex + 1;
    // After the game has moved things, and before they are drawn.
    app.ticker.add(this.#update, undefined, UPDATE_PRIORITY.LOW + 1);
  }

  /** Loads the engine, and lights `world` in every frame from now on. */
  static async create(
    app: Application,
    world: Container = app.stage,
    options: LightsOptions = {},
  ): Promise<Lights> {
    await init();
    return new Lights(app, world, options);
  }

  /** Makes a solid tile of the square that each child of `layer` stands in. Edit the map that it gives. */
  addTileLayer(layer: Container, tileSize: number): TileMap {
    const tiles = layer.children.map((child) => {
      const [a, b, c, d, e, f] = this.placeOf(child) ?? [1, 0, 0, 1, 0, 0];
      const [left, top, right, bottom] = this.boxOf(child);
      const [x, y] = [(left + right) / 2, (top + bottom) / 2];
      return [a * x + c * y + e, b * x + d * y + f].map((at) => Math.floor(at / tileSize));
    });
    const ends = (pick: (a: number, b: number) => number) =>
      [0, 1].map((k) => tiles.reduce((end, tile) => pick(end, tile[k]), 0));
    const [[left, top], [right, bottom]] = [ends(Math.min), ends(Math.max)];
    const origin = [left * tileSize, top * tileSize];
    const map = new TileMap(right - left + 1, bottom - top + 1, { origin, tileSize });
    for (const [x, y] of tiles) map.set([x - left, y - top], true);
    return this.addTiles(map);
  }

  override destroy(): void {
    this.#app.ticker.remove(this.#update);
    this.#uprights.detachAll();
    this.#uprights.destroy();
    this.#overlay.destroy({ texture: true, textureSource: true });
    super.destroy();
  }

  readonly #update = () => {
    const [world, { width, height }] = [this.#world, this.#app.screen];
    if (world.children.at(-1) !== this.#uprights) world.addChild(this.#overlay, this.#uprights);
    const toScreen = world.getGlobalTransform(new Matrix());
    const corners = [0, width].flatMap((x) =>
      [0, height].map((y) => toScreen.applyInverse({ x, y })),
    );
    const [xs, ys] = [corners.map((it) => it.x), corners.map((it) => it.y)];
    const view: Rect = [Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys)];
    this.draw(view, Math.hypot(toScreen.a, toScreen.b), this.#app.ticker.lastTime / 1000);
  };

  protected placeOf(thing: Container): Placing | null {
    if (thing.destroyed) return null;
    // Going up to the world, and not through the screen, leaves what stands still exactly so.
    const to = new Matrix();
    for (let at: Container | null = thing; at && at !== this.#world; at = at.parent) {
      at.updateLocalTransform();
      to.prepend(at.localTransform);
    }
    return [to.a, to.b, to.c, to.d, to.tx, to.ty];
  }

  protected boxOf(thing: Container): Rect {
    const { minX, minY, maxX, maxY } = thing.getLocalBounds();
    return [minX, minY, maxX, maxY];
  }

  protected pictureOf(thing: Container) {
    if (!(thing instanceof Sprite)) throw new TypeError("addSprite takes a PixiJS Sprite");
    const read = () => {
      const { pixels, width, height } = this.#app.renderer.extract.pixels(
        new Sprite(thing.texture),
      );
      return { data: pixels, width, height };
    };
    return { key: thing.texture, read, isFlipped: false };
  }

  protected tintOf(thing: Container): number {
    return thing.tint;
  }

  protected showSprite(thing: Container, shown: { tint: number; depth: number } | null): void {
    thing.renderable = shown !== null;
    if (!shown) return;
    thing.tint = shown.tint;
    if (thing.parent && thing.parentRenderLayer !== this.#uprights) this.#uprights.attach(thing);
    if (this.#depths.get(thing) === shown.depth) return;
    this.#depths.set(thing, shown.depth);
    // The layer is sorted only when its group is rebuilt.
    const group = this.#uprights.parentRenderGroup as RenderGroup | null;
    if (group) group.structureDidChange = true;
  }

  protected showMap({ data, width, height }: LightMap, [left, top, right, bottom]: Rect): void {
    const { texture } = this.#overlay;
    if (texture.source.resource !== data || texture.width !== width) {
      const settings = { format: "rgba8unorm", scaleMode: "linear" } as const;
      const source = new BufferImageSource({ resource: data, width, height, ...settings });
      this.#overlay.texture = new Texture({ source });
      if (texture !== Texture.EMPTY) texture.destroy(true);
    }
    this.#overlay.texture.source.update();
    this.#overlay.position.set(left, top);
    this.#overlay.setSize(right - left, bottom - top);
  }
}
