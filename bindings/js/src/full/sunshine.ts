import { rawOf, wasm } from "../module.js";
import type { OccluderId } from "../occluder.js";
import { point, type Point, type PointLike } from "../points.js";
import { Scene } from "../scene.js";
import { shape, type Shape } from "../shape.js";
import { args, checkKeys, choice, id, isObject, list, named, number, oneWay } from "../wire.js";
import { option, read, record, reject, type Codec } from "../wire.js";
import { sun, type FullSun, type Sun } from "../light/records.g.js";

/** The sky over a place on the globe. */
export interface Sky {
  /** The longitude and the latitude, in degrees. */
  place: PointLike;
  /** The unit vector along which true east lies in the scene. The default is +x. */
  east?: PointLike;
  /** The same for true north. The default is +y. */
  north?: PointLike;
}

/** Where sunshine is measured. Without a height, it lies on the ground or on a solid's roof. */
export type Sensor = PointLike | { position: PointLike; height?: number | null };

/** What a sensor measures. Its two times add up to the daylight. */
export interface Sunshine {
  sunHours: number;
  shadeHours: number;
  /** How high above the ground it is. */
  height: number;
  surface: "ground" | "roof" | "facade" | "air" | "indoors";
  /** The solid that it lies on or in. */
  occluder: OccluderId | null;
}

/** @internal */
export const sky: Codec<Sky, Record<keyof Sky, Point>> = {
  put(out, value) {
    const { place, east = [1, 0], north = [0, 1] } = checkKeys(value, ["place", "east", "north"]);
    for (const it of [place, east, north]) point.put(out, it);
  },
  take: (reply) => ({
    place: point.take(reply),
    east: point.take(reply),
    north: point.take(reply),
  }),
};

/** @internal */
export const timedSuns = list<readonly [Sun, number], [sun: FullSun, hours: number]>({
  put(out, [which, hours]) {
    sun.put(out, which);
    number.put(out, hours);
  },
  take: (reply) => [sun.take(reply), reply.next()],
});

const date = oneWay<string>((out, value: unknown) => {
  const parts = typeof value === "string" && /^(\d{4})-(\d\d)-(\d\d)$/.exec(value);
  out.push(...(parts || reject(value, 'a date, such as "2025-12-21"')).slice(1).map(Number));
});

const maybeNumber = option(number);

const sensors = list<Sensor, { position: Point; height: number }>({
  put(out, value) {
    const isFull = isObject(value) && "position" in value;
    const it = isFull ? checkKeys(value, ["position", "height"]) : { position: value };
    point.put(out, it.position);
    maybeNumber.put(out, it.height);
  },
  take: (reply) => ({ position: point.take(reply), height: maybeNumber.take(reply) ?? 0 }),
});

const sunshine = record<Sunshine>({
  ...{ sunHours: number, shadeHours: number, height: number },
  ...{ surface: choice("ground", "roof", "facade", "air", "indoors"), occluder: option(id) },
});

export const Sky = {
  /** The sun at a moment, as seen through a standard atmosphere. */
  sunAt(over: Sky, time: Date): FullSun {
    if (!(time instanceof Date)) named("time", () => reject(time, "a Date"));
    return read(sun, wasm().sky_sun_at(args("sky", sky, over).done, time.getTime() / 1000));
  },
  /**
   * Suns from each sunrise to each sunset of these days, each with the hours that it stands for.
   * They are at most `minutes` apart: by default 2, and more over a long span.
   */
  path(over: Sky, first: string, last = first, minutes?: number): [sun: FullSun, hours: number][] {
    const all = args("sky", sky, over).put("first", date, first).put("last", date, last);
    return read(timedSuns, wasm().sky_path(all.put("minutes", maybeNumber, minutes).done));
  },
};

/** The sunshine at each sensor. What has no height is refused, unless there is a default. */
export function sunHours(
  scene: Scene,
  at: readonly Sensor[],
  suns: readonly (readonly [sun: Sun, hours: number])[],
  defaultHeight?: number,
): Sunshine[] {
  const all = args("sensors", sensors, at).put("suns", timedSuns, suns);
  all.put("defaultHeight", maybeNumber, defaultHeight);
  return read(list(sunshine), rawOf(scene, Scene).sun_hours(all.done));
}

/** Sensors about `spacing` apart over the sides of the solids, but for what another solid covers. */
export function facades(
  scene: Scene,
  spacing: number,
  defaultHeight = Infinity,
): { position: Point; height: number }[] {
  const all = args("spacing", number, spacing).put("defaultHeight", number, defaultHeight);
  return read(sensors, rawOf(scene, Scene).facades(all.done));
}

const cast = list(record<ShadowOf>({ occluder: id, shapes: list(shape) }));

/** The ground that one occluder would shade if it stood alone. */
export interface ShadowOf {
  occluder: OccluderId;
  shapes: Shape[];
}

export function shadowsByOccluder(scene: Scene, light: Sun): ShadowOf[] {
  return read(cast, rawOf(scene, Scene).shadows_by_occluder(args("sun", sun, light).done));
}
