import { checkKeys, isList, isObject, list, named, number, oneWay, reject } from "./wire.js";
import { tuple, u32, type Codec, type Writer } from "./wire.js";

/** A position or a direction. */
export type Point = [x: number, y: number];
/** `[x, y]`, or anything with an `x` and a `y`. */
export type PointLike = ArrayLike<number> | { readonly x: number; readonly y: number };
/** A list of points, or their coordinates in one flat list: x, y, x, y and so on. */
export type Points = ArrayLike<number> | readonly PointLike[];
/** A list of pairs of points, or four numbers for each in one flat list. */
export type Segments = ArrayLike<number> | readonly Points[];
/** An upright rectangle. */
export type Rect = [minX: number, minY: number, maxX: number, maxY: number];
/** An affine map, in the order of a canvas's `setTransform`. */
export type Matrix = [a: number, b: number, c: number, d: number, x: number, y: number];

/** Scales, then turns by `angle` radians, then moves the origin to `position`. */
export interface Pose {
  position?: PointLike;
  angle?: number;
  /** One factor, or one for each axis. A negative factor flips. */
  scale?: number | PointLike;
}

/** Where a shape stands. */
export type Transform = Pose | Readonly<Matrix>;

/** @internal */
export const point: Codec<PointLike, Point> = {
  put(out, value: unknown) {
    let x, y;
    if (isList(value)) {
      if (value.length === 2) ({ 0: x, 1: y } = value);
    } else if (isObject(value)) ({ x, y } = value);
    if (typeof x !== "number" || typeof y !== "number")
      reject(value, "two numbers: [x, y] or {x, y}");
    out.push(x, y);
  },
  take: (reply) => [reply.next(), reply.next()],
};

/** @internal */
export const rect = tuple<Rect>(4, number);

/** @internal The pixels of a part of a picture: left, top, width and height. */
export const frame = tuple<Rect>(4, u32);

/**
 * @internal A record with a `position`, or a bare point. A point that `hasSettings` is refused, since
 * they would be ignored.
 */
export function placed<Fields extends { position: PointLike }>(
  fields: Writer<Fields>,
  hasSettings: (point: object) => boolean,
): Codec<PointLike | Fields, never> {
  const start: number[] = [];
  fields.put(start, { position: [0, 0] as PointLike } as Fields);
  const [count, position] = start;
  return oneWay((out, value) => {
    if (isObject(value)) {
      if ("position" in value) {
        fields.put(out, value);
        return;
      }
      if (hasSettings(value)) reject(value, "a point, or {position, ...} with its settings");
    }
    out.push(count, position);
    point.put(out, value);
  });
}

const POSE_KEYS = ["position", "angle", "scale"];
const matrix = tuple<Matrix>(6, number);

/** @internal */
export const transform: Codec<Transform, Matrix> = {
  put(out, value) {
    if (isList(value)) {
      out.push(1);
      matrix.put(out, value);
      return;
    }
    if (!isObject(value)) reject(value, "{position, angle, scale}, or a matrix of 6 numbers");
    const { position = [0, 0], angle = 0, scale = 1 } = checkKeys(value as Pose, POSE_KEYS);
    out.push(0);
    point.put(out, position);
    number.put(out, angle);
    if (typeof scale === "number") out.push(scale, scale);
    else point.put(out, scale);
  },
  take: (reply) => matrix.take(reply),
};

const segment = oneWay<Points>((out, ends) => {
  const start = out.length;
  for (const value of flatten(ends, point)) out.push(value);
  if (out.length !== start + 4) reject(ends, "two points");
});

function flatten(
  values: unknown,
  item: Codec<never, unknown>,
): ArrayLike<number> & Iterable<number> {
  if (ArrayBuffer.isView(values)) return values as Float64Array;
  const out: number[] = [];
  const isFlat = Array.isArray(values) && typeof values[0] === "number";
  list<never, unknown>(isFlat ? number : item).put(out, values as never[]);
  return out.slice(1);
}

/** @internal The numbers of a flat or nested list, which come in groups of `size`. */
export function numbersOf(name: string, values: Points | Segments, size = 2): ArrayLike<number> {
  return named(name, () => {
    const numbers = flatten(values, size === 4 ? segment : point);
    if (numbers.length % size !== 0) reject(numbers, `${String(size)} numbers for each item`);
    return numbers;
  });
}

/** @internal As `numbersOf`, in a typed array. */
export function flat(name: string, values: Points | Segments, size = 2): Float64Array {
  const numbers = numbersOf(name, values, size);
  return numbers instanceof Float64Array ? numbers : new Float64Array(numbers);
}

/** @internal A part of a list as a plain array. `Array.from` is several times slower. */
export function plain(numbers: ArrayLike<number>, start = 0, end = numbers.length): number[] {
  const copy = [];
  for (let at = start; at < end; at++) copy.push(numbers[at]);
  return copy;
}
