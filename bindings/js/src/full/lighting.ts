import type { RawLighting } from "#raw";
import { rawOf, Resource, wasm } from "../module.js";
import { flat, point, type PointLike, type Points } from "../points.js";
import { Scene } from "../scene.js";
import { shape, type Shape } from "../shape.js";
import { args, id, list, number, oneWay, option, read, record, u32 } from "../wire.js";
import { color, type Color, type Rgb } from "./color.js";
import { Fog } from "./fog.js";
import { levelArgs, type Level } from "./level.js";
import { background, light, lightChanges, viewer } from "./light.js";
import type { Background, FullLight, Light, LightId, Viewer } from "./light.js";
import { sprite, sun, type FullSun, type Sprite, type Sun } from "./sun.js";

/** How the ground that no viewer sees is drawn. */
export interface FogColors {
  unseen?: Color;
  /** The light under which remembered ground is shown, in grey. */
  remembered?: Color;
  /** The least light within a viewer's darkvision. */
  darkvision?: Color;
}

const fogColors = record<FogColors>({ unseen: color, remembered: color, darkvision: color });
const shares = list(
  record<{ light: LightId; color: Color }, { light: LightId; color: Rgb }>({ light: id, color }),
);

/** Lights, the sun, sprites and viewers. Shadows are cast when first needed, and kept until stale. */
export class Lighting extends Resource<RawLighting> {
  /** Takes all of a level but its geometry. */
  constructor(level: Level = {}) {
    super(new (wasm().RawLighting)(levelArgs({ ...level, occluders: [] }).done));
  }

  /** Every light's id. Until one is removed, they are in the order in which they were given. */
  ids(): LightId[] {
    return read(list(id), this.raw.ids());
  }

  /** A copy of a light. */
  light(which: LightId): FullLight {
    return read(light, this.raw.light(args("id", id, which).done));
  }

  add(added: Light): LightId {
    return read(id, this.raw.add(args("light", light, added).done));
  }

  remove(which: LightId): void {
    this.raw.remove(args("id", id, which).done);
  }

  /** Replaces a light. */
  set(which: LightId, replacement: Light): void {
    this.raw.set(args("id", id, which).put("light", light, replacement).done);
  }

  /** Changes the fields that are given. A new colour, intensity or falloff keeps the shadows. */
  edit(which: LightId, changes: Partial<Light>): void {
    this.raw.edit(args("id", id, which).put("light", lightChanges, changes).done);
  }

  get ambient(): Rgb {
    return read(color, this.raw.ambient());
  }

  setAmbient(ambient: Color): void {
    this.raw.set_ambient(args("ambient", color, ambient).done);
  }

  setBackground(ground: Background | null): void {
    this.raw.set_background(args("background", option(background), ground).done);
  }

  /** A copy of the sun, if there is one. */
  get sun(): FullSun | null {
    return read(option(sun), this.raw.sun());
  }

  setSun(replacement: Sun | null): void {
    this.raw.set_sun(args("sun", option(sun), replacement).done);
  }

  setSprites(sprites: readonly Sprite[]): void {
    this.raw.set_sprites(args("sprites", list(sprite), sprites).done);
  }

  /** Replaces one sprite: to move it, or to show its next frame. */
  setSprite(index: number, replacement: Sprite): void {
    this.raw.set_sprite(args("index", u32, index).put("sprite", sprite, replacement).done);
  }

  /** Makes pictures show only what these viewers see or, with `null`, everything again. */
  setViewers(viewers: readonly Viewer[] | null): void {
    this.raw.set_viewers(args("viewers", option(list(viewer)), viewers).done);
  }

  setFogColors(colors: FogColors): void {
    this.raw.set_fog_colors(args("colors", fogColors, colors).done);
  }

  /** Puts what the viewers see in view in a fog, which remembers it. */
  explore(scene: Scene, fog: Fog): void {
    this.raw.explore(rawOf(scene, Scene), rawOf(fog, Fog));
  }

  /** All the light on flat ground at a point: ambient, sun and lamps. */
  lightAt(scene: Scene, where: PointLike): Rgb {
    return read(color, this.raw.light_at(rawOf(scene, Scene), args("point", point, where).done));
  }

  /** Red, green and blue for each point. */
  lightAtEach(scene: Scene, points: Points): Float32Array {
    return this.raw.light_at_each(rawOf(scene, Scene), flat("points", points));
  }

  /** The lights that reach a point, each with what it adds there. */
  lightsAt(scene: Scene, where: PointLike): { light: LightId; color: Rgb }[] {
    return read(shares, this.raw.lights_at(rawOf(scene, Scene), args("point", point, where).done));
  }

  /** Whether a point is in the viewer's view, and lit or within its darkvision. */
  perceives(scene: Scene, who: Viewer, where: PointLike): boolean {
    const all = args("viewer", viewer, who).put("point", point, where);
    return this.raw.perceives(rawOf(scene, Scene), all.done);
  }

  /** The share of sunlight that a point lacks: 0 in the open, and 1 in full shadow or with no sun. */
  shade(scene: Scene, where: PointLike): number {
    return this.raw.shade(rawOf(scene, Scene), args("point", point, where).done);
  }

  /** The ground that the occluders shade from the sun, as polygons that do not overlap. */
  shadowShapes(scene: Scene): Shape[] {
    return read(list(shape), this.raw.shadow_shapes(rawOf(scene, Scene)));
  }
}

const timedSun = oneWay<readonly [Sun, number]>((out, [which, hours]) => {
  sun.put(out, which);
  number.put(out, hours);
});

/** How long each point lies in shade, given suns and how long each shines. */
export function shadeHours(
  scene: Scene,
  points: Points,
  suns: readonly (readonly [sun: Sun, hours: number])[],
): Float64Array {
  const all = args("suns", list(timedSun), suns).done;
  return wasm().shade_hours(rawOf(scene, Scene), all, flat("points", points));
}
