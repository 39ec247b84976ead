import type { RawScene } from "#raw";
import { eye, eyeArgs, eyeSettings, type Eye, type EyeSettings } from "./eye.js";
import { Resource, wasm } from "./module.js";
import { occluder, type FullOccluder, type Occluder, type OccluderId } from "./occluder.js";
import { flat, point, rect, transform } from "./points.js";
import type { Point, PointLike, Points, Rect, Segments, Transform } from "./points.js";
import { rules, type Rules } from "./records.g.js";
import { Region, takeOutline } from "./region.js";
import { shape, type Shape } from "./shape.js";
import { vacateFirstSlot } from "./slots.js";
import { args, boolean, id, list, number, option, read, record, Reply } from "./wire.js";
import { settings, text } from "./wire.js";

/** What a scene is built from. A `Level` is one, and so is a `Scene`. */
export interface SceneSource {
  /** The edge of the world. Without it, a view needs a range. */
  bounds?: Readonly<Rect> | null;
  /** A wall end this near another wall seals against it. */
  weld?: number;
  occluders?: readonly Occluder[];
}

/** Where a ray was stopped. */
export interface Hit {
  point: Point;
  /** The wall's unit normal, on the side that the ray came from. */
  normal: Point;
  distance: number;
  /** `null` for the bounds, and for a ray that is stopped where it starts. */
  occluder: OccluderId | null;
}

/** Many outlines in one buffer: number `i` is `points.subarray(starts[i], starts[i + 1])`. */
export interface Outlines {
  points: Float64Array<ArrayBuffer>;
  starts: Uint32Array<ArrayBuffer>;
}

/** @internal */
export const LEVEL_KEYS = [
  ...["bounds", "occluders", "weld", "yDown", "cell", "origin", "ambient", "ambientForShow"],
  ...["lights", "background", "sun", "bounce", "sprites", "grid"],
] as const;

/** @internal A level as plain data. A misspelt key would otherwise leave a world with no walls. */
export function levelOf<Source extends SceneSource>(source: Source): Source {
  return source instanceof Scene
    ? (source.toJSON() as unknown as Source)
    : settings("level", source, LEVEL_KEYS);
}

/** @internal */
export function sourceArgs(given: SceneSource): Float64Array {
  const source = levelOf(given);
  return args("bounds", option(rect), source.bounds)
    .put("weld", number, source.weld ?? 0)
    .put("occluders", list(occluder), source.occluders ?? []).done;
}

/** @internal */
export const hit = record<Hit>({ point, normal: point, distance: number, occluder: option(id) });
const maybeHit = option(hit);
const height = option(number);

/** Walls and solids, ready to answer what can be seen from where. */
export class Scene extends Resource<RawScene> {
  constructor(source: SceneSource = {}) {
    super(new (wasm().RawScene)(sourceArgs(source)));
  }

  get #facts() {
    const reply = new Reply(this.raw.facts());
    const [bounds, weld] = [option(rect).take(reply), reply.next()];
    return { bounds, weld, tolerance: reply.next(), revision: reply.next() };
  }

  get bounds(): Rect | null {
    return this.#facts.bounds;
  }

  /** The distance across which wall ends seal. */
  get weld(): number {
    return this.#facts.weld;
  }

  /** The distance within which an eye is on a wall. It makes up for rounding; a weld does not widen it. */
  get contactTolerance(): number {
    return this.#facts.tolerance;
  }

  /** A number that changes with every edit. */
  get revision(): number {
    return this.#facts.revision;
  }

  /** Every occluder's id. Until one is removed, they are in the order in which they were given. */
  ids(): OccluderId[] {
    return read(list(id), this.raw.ids());
  }

  /** The occluders that have this tag. It looks at them all. */
  tagged(tag: string): OccluderId[] {
    return read(list(id), this.raw.tagged(args("tag", text, tag).done));
  }

  /** The scene as it is now, as plain data that builds it again. `JSON.stringify` writes this. */
  toJSON(): { bounds: Rect | null; weld: number; occluders: FullOccluder[] } {
    const { bounds, weld } = this.#facts;
    return { bounds, weld, occluders: this.ids().map((which) => this.occluder(which)) };
  }

  /** A copy of an occluder. */
  occluder(which: OccluderId): FullOccluder {
    return read(occluder, this.raw.occluder(args("id", id, which).done));
  }

  /** Adds an occluder. It may cross any other. */
  add(added: Occluder): OccluderId {
    return read(id, this.raw.add(args("occluder", occluder, added).done));
  }

  remove(which: OccluderId): void {
    this.raw.remove(args("id", id, which).done);
  }

  /** Moves, turns or scales an occluder: `placing` replaces the transform that it had. */
  place(which: OccluderId, placing: Transform): void {
    this.raw.place(args("id", id, which).put("transform", transform, placing).done);
  }

  /** Gives an occluder another outline. It keeps its id, its transform, its rules and its tag. */
  reshape(which: OccluderId, outline: Shape): void {
    this.raw.reshape(args("id", id, which).put("shape", shape, outline).done);
  }

  /** Places many occluders: `poses` has an x, a y and an angle for each. An error stops it there. */
  placeEach(ids: ArrayLike<OccluderId>, poses: ArrayLike<number>): void {
    const [all, numbers] = [args("ids", list(id), ids).done, flat("poses", poses, 3)];
    if (numbers.length !== 3 * ids.length) throw new TypeError("poses must hold 3 numbers an id");
    this.raw.place_each(all, numbers);
  }

  /** Changes the rules that are given, and keeps the others. */
  setRules(which: OccluderId, changes: Rules): void {
    this.raw.set_rules(args("id", id, which).put("rules", rules, changes).done);
  }

  /** Opens or shuts a door, or any other occluder. */
  setOpen(which: OccluderId, open: boolean): void {
    args("open", boolean, open);
    this.setRules(which, { open });
  }

  /** Rebuilds the scene, so that views are fast again once many edits have come to rest. */
  settle(): void {
    this.raw.settle();
  }

  /** Call it once a frame, after the edits. It settles the scene if that pays, and says if it did. */
  settleIfDue(): boolean {
    return this.raw.settle_if_due();
  }

  /** What an eye sees. Inside a solid or outside the bounds, the region is empty and says why. */
  view(from: Eye): Region {
    const all = eyeArgs(from);
    return new Region(() => this.raw.view(all));
  }

  /** The same as `view(eye).outline(into)`, and faster, since no region is kept. */
  outline(from: Eye, into?: Float64Array<ArrayBuffer>): Float64Array<ArrayBuffer> {
    const all = eyeArgs(from);
    vacateFirstSlot();
    return takeOutline(this.raw.outline(all), into);
  }

  /** Whether taking this view again would give the same region. `false` may be a false alarm. */
  isCurrent(region: Region): boolean {
    const slot = Region.slot(region);
    const renewed = this.raw.renew(slot);
    if (renewed !== undefined) region.renew(renewed, slot);
    return renewed !== undefined;
  }

  /** The area seen from each of many points. */
  areas(eyes: Points, settings: EyeSettings = {}): Float64Array {
    return this.raw.areas(args("settings", eyeSettings, settings).done, flat("eyes", eyes));
  }

  /** The seven `Measures` of the view from each point, in the order in which they are declared. */
  measures(eyes: Points, settings: EyeSettings = {}): Float64Array {
    return this.raw.measures(args("settings", eyeSettings, settings).done, flat("eyes", eyes));
  }

  /** The outline seen from each of many points. */
  outlines(eyes: Points, settings: EyeSettings = {}): Outlines {
    const all = args("settings", eyeSettings, settings).done;
    const reply = new Reply(this.raw.outlines(all, flat("eyes", eyes)));
    return { points: reply.numbers(), starts: new Uint32Array(reply.numbers()) };
  }

  /** Whether the eye sees the target. The line is level, unless the target has a height. */
  sees(from: Eye, target: PointLike, targetHeight?: number): boolean {
    const all = args("eye", eye, from).put("target", point, target);
    return this.raw.sees(all.put("targetHeight", height, targetHeight).done);
  }

  /** 1 for each line whose first end sees its second, and 0 for the others. */
  seesEach(lines: Segments, settings: EyeSettings = {}): Uint8Array {
    return this.raw.sees_each(
      args("settings", eyeSettings, settings).done,
      flat("lines", lines, 4),
    );
  }

  /** The places in `targets` of those that the eye sees. */
  visibleTargets(from: Eye, targets: Points): Uint32Array {
    const address = this.raw.visible_targets(args("eye", eye, from).done, flat("targets", targets));
    return new Uint32Array(new Reply(address).numbers());
  }

  /** Every pair a, b such that agent a sees agent b, in one flat list. */
  whoSeesWhom(agents: readonly Eye[]): Uint32Array {
    const address = this.raw.who_sees_whom(args("agents", list(eye), agents).done);
    return new Uint32Array(new Reply(address).numbers());
  }

  /** The first thing within the eye's range that stops a ray. */
  raycast(from: Eye, direction: PointLike): Hit | null {
    return read(
      maybeHit,
      this.raw.raycast(args("eye", eye, from).put("direction", point, direction).done),
    );
  }

  /** Whether an eye is inside a solid, off every floor or outside the bounds. */
  isSolid(from: Eye): boolean {
    return this.raw.is_solid(args("eye", eye, from).done);
  }

  /** Whether an eye stands on a wall, a solid's edge or the bounds. On a thin wall it sees both sides. */
  isOnWall(from: Eye): boolean {
    return this.raw.is_on_wall(eyeArgs(from));
  }

  /** The triangles that views are expanded through, six numbers each, to draw. */
  triangles(): Float64Array {
    return new Reply(this.raw.triangles()).numbers();
  }
}
