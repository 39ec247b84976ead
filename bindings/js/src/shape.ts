import { wasm } from "./module.js";
import { flat, frame, numbersOf, plain, point, transform } from "./points.js";
import type { Point, PointLike, Points, Transform } from "./points.js";
import { args, asNumber, boolean, isList, isObject, list, named, number } from "./wire.js";
import { integer, oneWay, option, read, record, reject, settings, u32 } from "./wire.js";
import type { Codec } from "./wire.js";

/** Flat points: x, y, x, y and so on. They are no typed array, which JSON would not keep. */
type Ring = readonly number[];

/** An outline: one open path, or closed rings. It is plain data, made by the functions of `Shape`. */
export type Shape = { /** Whether it came as `Float32Array`. */ readonly f32?: boolean } & Readonly<
  | { kind: "polyline"; points: Ring }
  | { kind: "polygon"; points: Ring; holes: readonly Ring[] }
  | { kind: "rings"; rings: readonly Ring[] }
  | { kind: "rectangle"; corner: Point; opposite: Point }
  | { kind: "ellipse"; center: Point; radii: Point; angle: number; tolerance?: number }
  | { kind: "capsule"; from: Point; to: Point; radius: number; tolerance?: number }
>;

/** Pixels, row by row from the top: four bytes each as in `ImageData`, or alpha alone. */
export interface Pixels {
  readonly width: number;
  readonly height: number;
  readonly data: Uint8Array | Uint8ClampedArray;
}

/** How a sprite's alpha becomes a shape. */
export interface Tracer {
  /** The least alpha that blocks, from 1. The default is 128. */
  threshold?: number;
  /** How many pixels the outline may stray from the pixels' edges. The default is 1.5. */
  tolerance?: number;
  /** Whether holes are kept, as they are by default. */
  holes?: boolean;
  /** Islands and holes of fewer pixels are dropped. */
  minPixels?: number;
  /** Gives the convex hull of the opaque pixels instead. */
  hull?: boolean;
  /** What becomes the origin, as shares of the frame from its top left. The default is the middle. */
  pivot?: PointLike;
  flipX?: boolean;
  flipY?: boolean;
  /** Whether y grows downward in your world. */
  yDown?: boolean;
  pixelsPerUnit?: number;
  /** The part of a sheet to trace. */
  frame?: readonly [left: number, top: number, width: number, height: number];
}

const KINDS = ["polyline", "polygon", "rings", "rectangle", "ellipse", "capsule"];
const optional = option(number);

const ring: Codec<ArrayLike<number>, Ring> = {
  put(out, points) {
    if (!isList(points) || points.length % 2 !== 0) reject(points, "a flat list of x and y");
    out.push(points.length);
    for (let at = 0; at < points.length; at++) out.push(asNumber(points[at]));
  },
  take(reply) {
    const points = [];
    for (let left = reply.next(); left > 0; left--) points.push(reply.next());
    return points;
  },
};
const rings = list(ring);
const typedRings = list<never, Float64Array>({ ...ring, take: (reply) => reply.numbers() });

/** @internal */
export const shape: Codec<Shape> = {
  put(out, value) {
    const kind = isObject(value) ? KINDS.indexOf(value.kind) : -1;
    if (kind < 0) reject(value, "a shape, such as Shape.polygon(points)");
    out.push(kind, value.f32 ? 1 : 0);
    switch (value.kind) {
      case "polyline":
        ring.put(out, value.points);
        break;
      case "polygon":
        ring.put(out, value.points);
        rings.put(out, value.holes);
        break;
      case "rings":
        rings.put(out, value.rings);
        break;
      case "rectangle":
        point.put(out, value.corner);
        point.put(out, value.opposite);
        break;
      case "ellipse":
        point.put(out, value.center);
        point.put(out, value.radii);
        out.push(asNumber(value.angle));
        optional.put(out, value.tolerance);
        break;
      case "capsule":
        point.put(out, value.from);
        point.put(out, value.to);
        out.push(asNumber(value.radius));
        optional.put(out, value.tolerance);
    }
  },
  take(reply) {
    const [isClosed, f32, all] = [boolean.take(reply), boolean.take(reply), rings.take(reply)];
    const made: Shape = isClosed
      ? { kind: "rings", rings: all }
      : { kind: "polyline", points: all.at(0) ?? [] };
    return f32 ? { ...made, f32 } : made;
  },
};

const tracerCodecs = {
  threshold: integer(0, 255),
  tolerance: number,
  holes: boolean,
  minPixels: u32,
  hull: boolean,
  pivot: point,
  flipX: boolean,
  flipY: boolean,
  yDown: boolean,
  pixelsPerUnit: number,
};
const tracer = record<Omit<Tracer, "frame">>(tracerCodecs);
const TRACER_KEYS = [...Object.keys(tracerCodecs), "frame"];

/** @internal */
export const pixelSize = oneWay<Pixels>((out, pixels) => {
  const isBytes = isObject(pixels) && isList(pixels.data) && pixels.data.BYTES_PER_ELEMENT === 1;
  if (!isBytes) reject(pixels, "{width, height, data}, with the data in a Uint8Array");
  u32.put(out, pixels.width);
  u32.put(out, pixels.height);
});

function own(name: string, points: Points): Ring {
  const numbers = numbersOf(name, points);
  return Array.isArray(numbers) ? (numbers as number[]) : plain(numbers);
}

function ownPoint(name: string, value: PointLike): Point {
  return args(name, point, value).done as unknown as Point;
}

function precision(...lists: unknown[]): { f32?: boolean } {
  return lists.some((list) => list instanceof Float32Array) ? { f32: true } : {};
}

/** Makes shapes, and shapes from shapes. A bad number is reported where the shape is used. */
export const Shape = {
  /** The straight line between two points. */
  segment(from: PointLike, to: PointLike): Shape {
    return { ...Shape.polyline([from, to]), ...precision(from, to) };
  },

  /** An open path. */
  polyline(points: Points): Shape {
    return { kind: "polyline", points: own("points", points), ...precision(points) };
  },

  /** A closed ring with any holes, each of either winding. */
  polygon(points: Points, holes: readonly Points[] = []): Shape {
    const rings = { points: own("points", points), holes: holes.map((it) => own("hole", it)) };
    return { kind: "polygon", ...rings, ...precision(points, ...holes) };
  },

  /** Any number of islands, counter-clockwise, and holes, clockwise. */
  fromRings(rings: readonly Points[]): Shape {
    return { kind: "rings", rings: rings.map((it) => own("ring", it)), ...precision(rings[0]) };
  },

  /** The upright rectangle with these opposite corners. */
  rectangle(corner: PointLike, opposite: PointLike): Shape {
    const corners = {
      corner: ownPoint("corner", corner),
      opposite: ownPoint("opposite", opposite),
    };
    return { kind: "rectangle", ...corners, ...precision(corner, opposite) };
  },

  /** A circle, as a polygon that is nowhere more than `tolerance` inside it: by default, a thousandth of the radius. */
  circle(center: PointLike, radius: number, tolerance?: number): Shape {
    named("radius", () => asNumber(radius));
    return Shape.ellipse(center, [radius, radius], 0, tolerance);
  },

  /** An ellipse whose first radius lies at `angle` radians. */
  ellipse(center: PointLike, radii: PointLike, angle = 0, tolerance?: number): Shape {
    const sizes = { center: ownPoint("center", center), radii: ownPoint("radii", radii) };
    return { kind: "ellipse", ...sizes, angle, tolerance };
  },

  /** All that is within `radius` of the line between two points. */
  capsule(from: PointLike, to: PointLike, radius: number, tolerance?: number): Shape {
    return {
      kind: "capsule",
      from: ownPoint("from", from),
      to: ownPoint("to", to),
      radius,
      tolerance,
    };
  },

  /** The outline of a triangle mesh, holes and islands included. */
  meshOutline(positions: Points, indices: ArrayLike<number>): Shape {
    const mesh = args("indices", list(u32), indices).put(
      "positions",
      ring,
      flat("positions", positions),
    );
    return { ...read(shape, wasm().shape_mesh_outline(mesh.done)), ...precision(positions) };
  },

  /** The outline of a sprite's opaque pixels. */
  trace(pixels: Pixels, how: Tracer = {}): Shape {
    const { frame: part, ...rest } = settings("tracer", how, TRACER_KEYS);
    const all = args("tracer", tracer, rest).put("pixels", pixelSize, pixels);
    all.put("frame", option(frame), part);
    return read(shape, wasm().trace(all.done, pixels.data as Uint8Array));
  },

  /** The shape with fewer corners, nowhere more than `tolerance` from it. */
  simplified(original: Shape, tolerance: number): Shape {
    const all = args("shape", shape, original).put("tolerance", number, tolerance);
    return read(shape, wasm().shape_simplified(all.done));
  },

  /** The smallest convex polygon that holds the shape. */
  convexHull(original: Shape): Shape {
    return read(shape, wasm().shape_convex_hull(args("shape", shape, original).done));
  },

  /** The flat points of the path or of each ring, where `placing` puts them. */
  rings(original: Shape, placing: Transform = {}): Float64Array[] {
    const all = args("shape", shape, original).put("transform", transform, placing);
    return read(typedRings, wasm().shape_placed(all.done));
  },
};
