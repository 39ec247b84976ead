import { integer, u32, type Codec } from "./wire.js";

/** Sets of the senses that a wall blocks or a query uses. Join them with `|`. */
export const Channels = {
  NONE: 0,
  /** What eyes use unless told otherwise. */
  SIGHT: 1,
  /** What lights use unless told otherwise. */
  LIGHT: 2,
  /** What walkers use unless told otherwise. It is your own channel 0. */
  MOVEMENT: 4,
  /** For how far a sound carries. It is your own channel 1. */
  SOUND: 8,
  ALL: 0xffffffff,
  /** One of your own 30 channels, numbered from 0. */
  custom(number: number): number {
    integer(0, 29).put([], number);
    return 2 ** (number + 2);
  },
} as const;

const eitherSign = integer(-(2 ** 31), 2 ** 32 - 1, "a set of Channels");

/** @internal Bitwise operators give signed numbers. */
export const channels: Codec<number> = {
  ...u32,
  put(out, value) {
    eitherSign.put(out, value);
    out[out.length - 1] = value >>> 0;
  },
};
