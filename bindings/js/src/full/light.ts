import { eye, type Eye } from "../eye.js";
import { channels, type OccluderId } from "../occluder.js";
import { point, rect, type Point, type PointLike, type Rect } from "../points.js";
import { asNumber, boolean, choice, id, isObject, list, number } from "../wire.js";
import { option, record, reject, type Codec } from "../wire.js";
import { color, type Color, type Rgb } from "./color.js";
import { texture, type Texture } from "./texture.js";

/** Names a light in a lighting. It is never 0, and never names another after a removal. */
export type LightId = number;

/** How light weakens up to its range. `{bright}` is full strength to that radius, then a quarter. */
export type Falloff = "none" | "linear" | "smooth" | "inverseSquare" | { bright: number };

/** A point or spot light. It is plain data. */
export interface Light {
  position: PointLike;
  range: number;
  color?: Color;
  /** What the colour is multiplied by; 0 switches it off. */
  intensity?: number;
  /** The default is `"smooth"`. */
  falloff?: Falloff;
  /** The radius of the disc that shines. Above 0, shadows are soft. */
  sourceRadius?: number;
  /** The direction of its cone and of its cookie, in radians. */
  facing?: number;
  /** A cone that fades from `inner` to `outer`, which are whole widths in radians. */
  spot?: { inner: number; outer: number } | null;
  /** A picture that tints it, stretched over the square round its range. */
  cookie?: Texture | null;
  /** It is stopped by walls that block any of these `Channels`. */
  channels?: number;
  /** How high it hangs: it shines over lower walls. */
  height?: number;
  /** How deep it soaks into the solids that it strikes. */
  soak?: number;
  /** Where it stands on a thin wall, a direction toward the side that it lights. */
  mount?: PointLike | null;
  /** Occluders that it shines through, such as whoever carries it. */
  ignored?: readonly OccluderId[];
}

/** A light as the engine gives it back, with every field filled in. */
export type FullLight = Required<Light> & { position: Point; color: Rgb; mount: Point | null };

/** An eye that needs light to see by. */
export interface Viewer {
  eye: Eye;
  /** The radius within which it needs no light. */
  darkvision?: number;
  /** The least luminance by which it sees. The default is 0.05. */
  threshold?: number;
  /** In pictures, the outer share of its range over which its view fades. The default is 0.25. */
  fade?: number;
  /** In pictures, how deep it sees into solids. */
  soak?: number;
}

/** The ground that light falls on. */
export interface Background {
  area: Readonly<Rect>;
  picture?: Texture | null;
  /** Red points right and green up the picture, as in OpenGL. */
  normals?: Texture | null;
  /** Whether copies of the area pave the whole plane. */
  repeats?: boolean;
}

const falloffName = choice("none", "linear", "smooth", "inverseSquare", "brightDim");

const falloff: Codec<Falloff> = {
  put(out, value) {
    if (isObject(value)) out.push(4, asNumber(value.bright));
    else if ((value as string) === "brightDim") reject(value, "given as {bright: radius}");
    else {
      falloffName.put(out, value);
      out.push(0);
    }
  },
  take(reply) {
    const [name, bright] = [falloffName.take(reply), reply.next()];
    return name === "brightDim" ? { bright } : name;
  },
};

const spot: Codec<NonNullable<Light["spot"]>> = {
  put: (out, value) =>
    isObject(value) && typeof value.inner === "number" && typeof value.outer === "number"
      ? out.push(value.inner, value.outer)
      : reject(value, "{inner, outer}, in radians"),
  take: (reply) => ({ inner: reply.next(), outer: reply.next() }),
};

const lightFields = {
  position: point,
  range: number,
  color,
  intensity: number,
  falloff,
  sourceRadius: number,
  facing: number,
  spot: option(spot),
  cookie: option(texture),
  channels,
  height: number,
  soak: number,
  mount: option(point),
  ignored: list(id),
};

/** @internal */
export const light = record<Light, FullLight>(lightFields, ["position", "range"]);
/** @internal */
export const lightChanges = record<Partial<Light>, FullLight>(lightFields);

/** @internal */
export const viewer = record<Viewer>(
  { eye, darkvision: number, threshold: number, fade: number, soak: number },
  ["eye"],
);

/** @internal */
export const background = record<Background, Required<Background>>(
  { area: rect, picture: option(texture), normals: option(texture), repeats: boolean },
  ["area"],
);
