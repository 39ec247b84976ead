import { wasm } from "./module.js";
import { args, integer, isList, number, read, reject, tuple, type Codec } from "./wire.js";

/** Red, green and blue in linear light. White is 1; light may be brighter. */
export type Rgb = [r: number, g: number, b: number];
/** `"#rrggbb"`, `"#rgb"` or `0xrrggbb` in sRGB, or three linear numbers. */
export type Color = string | number | Readonly<Rgb>;

const rgb = tuple<Rgb>(3, number);
const packed = integer(0, 0xffffff, "a colour from 0x000000 to 0xffffff");

/** @internal */
export const color: Codec<Color, Rgb> = {
  put(out, value) {
    if (typeof value === "number") {
      packed.put([], value);
      value = `#${value.toString(16).padStart(6, "0")}`;
    }
    if (typeof value === "string") value = read(rgb, wasm().color_parse(value));
    rgb.put(out, isList(value) ? value : reject(value, '"#rrggbb", 0xrrggbb or [r, g, b]'));
  },
  take: (reply) => rgb.take(reply),
};

/** Converts colours. */
export const Color = {
  linear: (value: Color): Rgb => args("color", color, value).done as unknown as Rgb,
  /** As `"#rrggbb"`. What is brighter than white is clipped. */
  hex: (value: Color): string => wasm().color_text(...Color.linear(value)),
  /** How bright it looks: 0 for black and 1 for white. */
  luminance: (value: Color): number => wasm().color_luminance(...Color.linear(value)),
};
