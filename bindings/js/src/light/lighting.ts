import type { RawLighting } from "#raw";
import { color, type Color, type Rgb } from "../color.js";
import { rawOf, Resource, wasm } from "../module.js";
import { flat, placed, point, type PointLike, type Points } from "../points.js";
import { Scene } from "../scene.js";
import { args, asNumber, id, isList, list, number, oneWay, option, read, record } from "../wire.js";
import { choice, Reply, u32 } from "../wire.js";
import type { Fog } from "./fog.js";
import { levelArgs, type Level } from "./level.js";
import { background, bounce, light, lightCodecs, sprite, sun } from "./records.g.js";
import { targetFields, viewer } from "./records.g.js";
import type { Background, Bounce, FogColors, FullBounce, FullLight, FullSun } from "./records.g.js";
import type { Light, Sprite, Sun, TargetFields, Viewer } from "./records.g.js";
import { Viewport } from "./viewport.js";

/** Names a light in a lighting. It is never 0, and never names another after a removal. */
export type LightId = number;

/** What a viewer may perceive. A bare point has no size. */
export type Target = PointLike | TargetFields;

/** How lit a place is, in a tabletop's terms. */
export type Illumination = "dark" | "dim" | "bright";

const illumination = choice<Illumination>("dark", "dim", "bright");
const lightChanges = record<Partial<Light>>(lightCodecs);
const target = placed(targetFields, (it) => "radius" in it || "ignored" in it);
const targetList = list(target);

const targets = oneWay<Points | readonly Target[]>((out, items) => {
  if (!isList(items) || typeof items[0] !== "number") {
    targetList.put(out, items as Target[]);
    return;
  }
  const numbers = flat("", items as Points);
  out.push(numbers.length / 2);
  for (let at = 0; at < numbers.length; at += 2) target.put(out, [numbers[at], numbers[at + 1]]);
});

const shares = list(
  record<{ light: LightId; color: Color }, { light: LightId; color: Rgb }>({ light: id, color }),
);

/** Lights, the sun, sprites and viewers. Shadows are cast when first needed, and kept until stale. */
export class Lighting extends Resource<RawLighting> {
  /** @internal The bundler renames it, and errors quote this. */
  static override readonly name: string = "Lighting";
  #viewport: Viewport | undefined;

  /** Takes all of a level but its geometry. */
  constructor(level: Level = {}) {
    super(new (wasm().RawLighting)(levelArgs(level, false).done));
  }

  /** @internal */
  get viewport(): Viewport {
    rawOf(this, Resource);
    return (this.#viewport ??= new Viewport());
  }

  override free(): void {
    super.free();
    this.#viewport?.free();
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

  get ambientForShow(): Rgb {
    return read(color, this.raw.ambient_for_show());
  }

  /** Adds light everywhere to pictures. No question counts it, and no fog. */
  setAmbientForShow(ambient: Color): void {
    this.raw.set_ambient_for_show(args("ambient", color, ambient).done);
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

  /** A copy of how light bounces, if it does. */
  get bounce(): FullBounce | null {
    return read(option(bounce), this.raw.bounce());
  }

  /** Lets light bounce, walls glow and the sky shine, or with `null` stops that. */
  setBounce(settings: Bounce | null): void {
    this.raw.set_bounce(args("bounce", option(bounce), settings).done);
  }

  /** Sets the time that lights flicker by. The same time always gives the same light. */
  setTime(seconds: number): void {
    this.raw.set_time(asNumber(seconds));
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
    this.viewport.setViewers(viewers);
  }

  setFogColors(colors: FogColors): void {
    this.viewport.setFogColors(colors);
  }

  /** Puts the viewers' regions in view in a fog, which remembers the ground that they perceive. */
  explore(scene: Scene, fog: Fog): void {
    this.viewport.explore(this, scene, fog);
  }

  /** All the light on flat ground at a point, but none that is only for show. */
  lightAt(scene: Scene, where: PointLike): Rgb {
    return read(color, this.raw.light_at(rawOf(scene, Scene), args("point", point, where).done));
  }

  /** As `lightAt`, this high above the ground. */
  lightAtHeight(scene: Scene, where: PointLike, height: number): Rgb {
    const all = args("point", point, where).put("height", number, height).done;
    return read(color, this.raw.light_at_height(rawOf(scene, Scene), all));
  }

  /** Red, green and blue for each point. */
  lightAtEach(scene: Scene, points: Points): Float32Array {
    return this.raw.light_at_each(rawOf(scene, Scene), flat("points", points));
  }

  /** Whether the ground at a point is bright, dim or dark. No number of dim lights makes it bright. */
  illuminationAt(scene: Scene, where: PointLike): Illumination {
    const all = args("point", point, where).done;
    return read(illumination, this.raw.illumination_at(rawOf(scene, Scene), all));
  }

  /** The lights that reach a point, each with what it adds there. */
  lightsAt(scene: Scene, where: PointLike): { light: LightId; color: Rgb }[] {
    return read(shares, this.raw.lights_at(rawOf(scene, Scene), args("point", point, where).done));
  }

  /** Whether some of a target is in the viewer's view, and lit there or within its darkvision. */
  perceives(scene: Scene, who: Viewer, whom: Target): boolean {
    const all = args("viewer", viewer, who).put("target", target, whom);
    return this.raw.perceives(rawOf(scene, Scene), all.done);
  }

  /** 1 for each target that the viewer perceives, and 0 for the others. */
  perceivesEach(scene: Scene, who: Viewer, whom: Points | readonly Target[]): Uint8Array {
    const all = args("viewer", viewer, who).put("targets", targets, whom).done;
    return new Uint8Array(new Reply(this.raw.perceives_each(rawOf(scene, Scene), all)).numbers());
  }

  /** Every pair v, t such that viewer v perceives target t, in one flat list in rising order. */
  whoPerceivesWhom(
    scene: Scene,
    viewers: readonly Viewer[],
    whom: Points | readonly Target[],
  ): Uint32Array {
    const all = args("viewers", list(viewer), viewers).put("targets", targets, whom).done;
    const reply = new Reply(this.raw.who_perceives_whom(rawOf(scene, Scene), all));
    return new Uint32Array(reply.numbers());
  }

  /** The share of sunlight that a point lacks: 0 in the open, and 1 in full shadow or with no sun. */
  shade(scene: Scene, where: PointLike): number {
    return this.raw.shade(rawOf(scene, Scene), args("point", point, where).done);
  }
}
