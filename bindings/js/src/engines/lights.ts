// What the adapters share: a scene and a lighting that follow an engine's own objects.

import { Color, Fog, Lighting, lightMap, Occluder, Scene, Shape, Texture } from "../light.js";
import type { EyeSettings, Light, LightId, LightMap, Look, Matrix, OccluderId } from "../light.js";
import type { Pixels, Point, Rect, Rules, Sprite, TileMap, Viewer } from "../light.js";

export interface LightsOptions {
  /** The light that falls everywhere. The default is a dark blue. */
  ambient?: Color;
  /** Texels of the light map for each pixel of the screen, along a side. The default is 0.5. */
  resolution?: number;
  look?: Look;
  /** Remembers what the viewers have seen, in cells of this side. */
  fogCell?: number;
}

/** A light's own settings. Its position and facing are measured from the object that carries it. */
export type CarriedLight = Omit<Light, "position"> & { position?: Readonly<Point> };

export type CarriedViewer = Omit<Viewer, "eye"> & { eye?: EyeSettings };

export interface SpriteOptions extends Pick<Sprite, "shadow" | "shadowOpacity"> {
  /** Whether it is scenery, which stays on screen out of the viewers' sight. Others are hidden there. */
  remembered?: boolean;
}

interface Standing<Thing> {
  thing: Thing;
  options: SpriteOptions;
  /** The tint that it came with, in linear light. */
  own: Readonly<[number, number, number]>;
  last?: string;
}

const apply = ([a, b, c, d, e, f]: Matrix, [x, y]: Readonly<Point>): Point => [
  a * x + c * y + e,
  b * x + d * y + f,
];

/** Lights a game whose y grows downward. Each object is followed until it is destroyed or removed. */
export abstract class Lights<Thing extends object> {
  /** For more walls, and for questions such as `sees` and `moveAndSlide`. */
  readonly scene = new Scene();
  /** For the sun, bounce and fixed lights, and for questions such as `lightAt`. */
  readonly lighting: Lighting;
  readonly fog: Fog | null;
  look: Look;
  resolution: number;

  readonly #followers = new Set<{ thing: Thing; move(to: Matrix): void; end(): void }>();
  readonly #viewers = new Map<object, Viewer>();
  readonly #tiles: TileMap[] = [];
  readonly #textures = new WeakMap<object, Texture>();
  #sprites: Standing<Thing>[] = [];
  #hasNewSprites = false;
  #hadViewers = false;
  #texels = new Uint8ClampedArray();

  protected constructor({ ambient = "#20243c", resolution = 0.5, look, fogCell }: LightsOptions) {
    this.lighting = new Lighting({ yDown: true, ambient });
    this.fog = fogCell === undefined ? null : new Fog(fogCell);
    this.look = look ?? {};
    this.resolution = resolution;
  }

  /** The map from an object's own coordinates to the world's, unless it has been destroyed. */
  protected abstract placeOf(thing: Thing): Matrix | null;
  /** The box that it fills, in its own coordinates. */
  protected abstract boxOf(thing: Thing): Rect;
  /** What stands for its present picture, how to read that, and whether it is mirrored. */
  protected abstract pictureOf(thing: Thing): { key: object; read(): Pixels; isFlipped: boolean };
  protected abstract tintOf(thing: Thing): number;
  /** Draws it over the light map with this tint, at a depth from 0 to 1, or with `null` hides it. */
  protected abstract showSprite(thing: Thing, shown: { tint: number; depth: number } | null): void;
  protected abstract showMap(map: LightMap, area: Rect): void;

  /** Gives an object a light. `lighting.edit` changes it later. */
  addLight(thing: Thing, { position = [0, 0], facing = 0, ...rest }: CarriedLight): LightId {
    const id = this.lighting.add({ position, ...rest });
    const move = (to: Matrix) => {
      const turned = facing + Math.atan2(to[1], to[0]);
      this.lighting.edit(id, { position: apply(to, position), facing: turned });
    };
    this.#follow(thing, move, () => this.lighting.remove(id));
    return id;
  }

  /** Makes an object solid: its box, or a `shape` in its own coordinates. */
  addOccluder(thing: Thing, { shape, ...rules }: Rules & { shape?: Shape } = {}): OccluderId {
    const [left, top, right, bottom] = this.boxOf(thing);
    const outline = shape ?? Shape.rectangle([left, top], [right, bottom]);
    const id = this.scene.add(Occluder.solid(outline, { lit: true, ...rules }));
    this.#follow(
      thing,
      (to) => this.scene.place(id, to),
      () => this.scene.remove(id),
    );
    return id;
  }

  /** Stands a sprite up: it takes the light at its feet, is sorted by them, and casts its shape. */
  addSprite(thing: Thing, options: SpriteOptions = {}): void {
    this.#sprites.push({ thing, options, own: Color.linear(this.tintOf(thing)) });
    this.#hasNewSprites = true;
  }

  /** From the first viewer on, only what the viewers see is shown. */
  addViewer(thing: Thing, { eye = {}, ...rest }: CarriedViewer = {}): void {
    const key = {};
    const move = (to: Matrix) => {
      const facing = (eye.facing ?? 0) + Math.atan2(to[1], to[0]);
      const position = apply(to, [0, 0]);
      this.#viewers.set(key, { ...rest, eye: { range: 2000, ...eye, position, facing } });
    };
    this.#follow(thing, move, () => this.#viewers.delete(key));
    this.#hadViewers = true;
  }

  /** Puts a tile map's solid tiles in the scene, and follows its edits. */
  addTiles(map: TileMap): TileMap {
    map.sync(this.scene);
    this.#tiles.push(map);
    return map;
  }

  /** Takes away an object's lights, occluders and viewers, and stops tinting it. */
  remove(thing: Thing): void {
    for (const follower of this.#followers) {
      if (follower.thing === thing && this.#followers.delete(follower)) follower.end();
    }
    const sprite = this.#sprites.find((it) => it.thing === thing);
    if (!sprite) return;
    if (this.placeOf(thing)) this.#show(sprite, 0xffffff, 1);
    this.#sprites = this.#sprites.filter((it) => it.thing !== thing);
    this.#hasNewSprites = true;
  }

  /** Stops lighting the game, and frees the memory. */
  destroy(): void {
    for (const resource of [this.scene, this.lighting, this.fog, ...this.#tiles]) resource?.free();
  }

  /** Draws the light for a camera that shows this part of the world, at so many pixels a unit. */
  protected draw([left, top, right, bottom]: Rect, zoom: number, seconds: number): void {
    const { scene, lighting, fog, look } = this;
    for (const { thing } of [...this.#followers, ...this.#sprites]) {
      if (!this.placeOf(thing)) this.remove(thing);
    }
    for (const follower of this.#followers) {
      const to = this.placeOf(follower.thing);
      if (to) follower.move(to);
    }
    for (const map of this.#tiles) map.sync(scene);
    scene.settleIfDue();
    this.#placeSprites();
    lighting.setTime(seconds);
    if (this.#hadViewers) lighting.setViewers([...this.#viewers.values()]);
    if (fog) lighting.explore(scene, fog);

    // Texels stay fixed to the world, so that edges do not crawl as the camera moves.
    const side = 1 / (zoom * this.resolution);
    const [x, y] = [left, top].map((at) => (Math.floor(at / side) - 1) * side);
    const [width, height] = [right - left, bottom - top].map((it) => Math.round(it / side) + 4);
    const area: Rect = [x, y, x + width * side, y + height * side];
    if (this.#texels.length !== 4 * width * height) {
      this.#texels = new Uint8ClampedArray(4 * width * height);
    }
    const map = lightMap(scene, lighting, area, [width, height], { fog, look }, this.#texels);
    this.showMap(map, area);

    const hidden = new Set(this.#sprites);
    map.sprites.forEach(({ index, tint, seen }, order) => {
      const sprite = this.#sprites[index];
      if (seen === 0 && !sprite.options.remembered) return;
      this.#show(sprite, tint, (order + 1) / map.sprites.length);
      hidden.delete(sprite);
    });
    for (const { thing } of hidden) this.showSprite(thing, null);
  }

  #show({ thing, own }: Standing<Thing>, light: number, depth: number): void {
    let tint = light;
    if (own.some((part) => part !== 1)) {
      const [r, g, b] = Color.linear(light);
      tint = Number.parseInt(Color.hex([r * own[0], g * own[1], b * own[2]]).slice(1), 16);
    }
    this.showSprite(thing, { tint, depth });
  }

  #follow(thing: Thing, moveTo: (to: Matrix) => void, end: () => void): void {
    let last: Matrix | undefined;
    const move = (to: Matrix) => {
      if (!last?.every((term, k) => term === to[k])) moveTo((last = to));
    };
    this.#followers.add({ thing, move, end });
    const to = this.placeOf(thing);
    if (to) move(to);
  }

  #placeSprites(): void {
    const all = this.#sprites.map((standing, index) => {
      const sprite = this.#spriteOf(standing);
      const state = JSON.stringify(sprite);
      if (!this.#hasNewSprites && state !== standing.last) this.lighting.setSprite(index, sprite);
      standing.last = state;
      return sprite;
    });
    if (this.#hasNewSprites) this.lighting.setSprites(all);
    this.#hasNewSprites = false;
  }

  #spriteOf({ thing, options: { shadow, shadowOpacity } }: Standing<Thing>): Sprite {
    const to: Matrix = this.placeOf(thing) ?? [1, 0, 0, 1, 0, 0];
    const picture = this.pictureOf(thing);
    const [[a, b, c, d], [left, top, right, bottom]] = [to, this.boxOf(thing)];
    const texture = this.#textures.get(picture.key) ?? Texture.fromPixels(picture.read());
    this.#textures.set(picture.key, texture);
    return {
      texture,
      position: apply(to, [(left + right) / 2, bottom]),
      size: [(right - left) * Math.hypot(a, b), (bottom - top) * Math.hypot(c, d)],
      angle: Math.atan2(-c, d),
      flip: [a * d < b * c !== picture.isFlipped, false],
      upright: true,
      shadow,
      shadowOpacity,
    };
  }
}
