import { wasm } from "../module.js";
import { transform, type Matrix } from "../points.js";
import { args, boolean, read } from "../wire.js";
import { sprite, type Sprite as Fields } from "./records.g.js";

/** A picture that stands upright on screen, with its root on the ground. */
export type Sprite = Fields;

export const Sprite = {
  /** The map from the frame's pixels to the scene: for picking, and for placing a traced outline. */
  placement(which: Sprite, yDown = false): Matrix {
    const all = args("sprite", sprite, which).put("yDown", boolean, yDown);
    return read(transform, wasm().sprite_placement(all.done));
  },
};
