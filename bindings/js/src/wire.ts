// Values as lists of numbers; `wasm/src/wire.rs` is the other end. Types are checked here, and
// ranges by the engine.

import { heap, Resource } from "./module.js";

/** A reply, which is good until the next call into WebAssembly. */
export class Reply {
  readonly #numbers = heap();
  #at: number;

  constructor(address: number) {
    this.#at = address >>> 3;
  }

  next(): number {
    return this.#numbers[this.#at++];
  }

  /** A copy of a list of numbers: in the start of `into` if that has room, or else in a new array. */
  numbers(into?: Float64Array<ArrayBuffer>): Float64Array<ArrayBuffer> {
    const length = this.next();
    const [start, end] = [this.#at, (this.#at += length)];
    if (!into || into.length < length) return this.#numbers.slice(start, end);
    into.set(this.#numbers.subarray(start, end));
    return into.subarray(0, length);
  }
}

export interface Writer<In> {
  put(out: number[], value: In): void;
}

export interface Codec<In, Out = In> extends Writer<In> {
  take(reply: Reply): Out;
}

/** A value of the wrong type. Each enclosing list and record adds its part of the path. */
class Mistyped extends TypeError {
  #path = "";
  readonly #fault: string;

  constructor(fault: string) {
    super(`an argument ${fault}`);
    this.#fault = fault;
  }

  static within(error: unknown, step: string): unknown {
    if (error instanceof Mistyped) {
      error.#path = step + error.#path;
      error.message = `${error.#path.replace(/^\./, "")} ${error.#fault}`;
    }
    return error;
  }
}

function describe(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value.slice(0, 40));
  if (typeof value === "function") return "a function";
  if (typeof value !== "object" || value === null) return String(value);
  if (isList(value)) return `a list of ${String(value.length)}`;
  return isPlain(value) ? "an object" : `of the class ${value.constructor.name}`;
}

export function reject(value: unknown, expected: string): never {
  throw new Mistyped(`is ${describe(value)}; it must be ${expected}`);
}

export function isList(value: unknown): value is ArrayLike<unknown> {
  return Array.isArray(value) || ArrayBuffer.isView(value);
}

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !isList(value);
}

/** Whether an object is of no class. It may come from another frame, with prototypes of its own. */
export function isPlain(value: unknown): boolean {
  if (typeof value !== "object" || value === null) return false;
  if (value.constructor === Object) return true;
  const prototype: unknown = Object.getPrototypeOf(value);
  return !prototype || !Object.getPrototypeOf(prototype);
}

/** The arguments of one call. */
export class Args {
  readonly #out: number[] = [];

  put<In>(name: string, writer: Writer<In>, value: In): this {
    try {
      writer.put(this.#out, value);
    } catch (error) {
      throw Mistyped.within(error, name);
    }
    return this;
  }

  /** The glue only copies from it, for which a plain array does, and is far cheaper to make. */
  get done(): Float64Array {
    return this.#out as unknown as Float64Array;
  }
}

export function args<In>(name: string, writer: Writer<In>, value: In): Args {
  return new Args().put(name, writer, value);
}

export function read<Out>(codec: Codec<never, Out>, address: number): Out {
  return codec.take(new Reply(address));
}

/** Runs a conversion whose errors call its input `name`. */
export function named<T>(name: string, convert: () => T): T {
  try {
    return convert();
  } catch (error) {
    throw Mistyped.within(error, name);
  }
}

export function asNumber(value: unknown): number {
  return typeof value === "number" ? value : reject(value, "a number");
}

export const number: Codec<number> = {
  put: (out, value) => out.push(asNumber(value)),
  take: (reply) => reply.next(),
};

/** A number that may be infinite, which JSON writes as `null`. */
export const limit: Codec<number | null, number> = {
  ...number,
  put: (out, value) => out.push(value === null ? Infinity : asNumber(value)),
};

export function integer(least: number, most: number, expected?: string): Codec<number> {
  return {
    ...number,
    put(out, value) {
      if (!Number.isInteger(value) || value < least || value > most) {
        reject(value, expected ?? `a whole number from ${String(least)} to ${String(most)}`);
      }
      out.push(value);
    },
  };
}

export const u32 = integer(0, 2 ** 32 - 1);
export const i32 = integer(-(2 ** 31), 2 ** 31 - 1);
export const id = integer(1, Number.MAX_SAFE_INTEGER, "an id");

export const boolean: Codec<boolean> = {
  put: (out, value: unknown) =>
    out.push(typeof value === "boolean" ? Number(value) : reject(value, "true or false")),
  take: (reply) => reply.next() !== 0,
};

export const text: Codec<string> = {
  put(out, value: unknown) {
    if (typeof value !== "string") reject(value, "a string");
    const bytes = new TextEncoder().encode(value);
    out.push(bytes.length);
    for (const byte of bytes) out.push(byte);
  },
  take: (reply) =>
    new TextDecoder("utf-8", { ignoreBOM: true }).decode(Uint8Array.from(reply.numbers())),
};

export function choice<const Name extends string>(...names: Name[]): Codec<Name> {
  return {
    put(out, value) {
      const position = names.indexOf(value);
      out.push(position < 0 ? reject(value, `one of "${names.join('", "')}"`) : position);
    },
    take: (reply) => names[reply.next()],
  };
}

export function option<In, Out>(codec: Codec<In, Out>): Codec<In | null | undefined, Out | null> {
  return {
    put(out, value) {
      out.push(value == null ? 0 : 1);
      if (value != null) codec.put(out, value);
    },
    take: (reply) => (reply.next() ? codec.take(reply) : null),
  };
}

export function list<In, Out>(codec: Codec<In, Out>): Codec<ArrayLike<In>, Out[]> {
  return {
    put(out, items) {
      if (!isList(items)) reject(items, "a list");
      out.push(items.length);
      let index = 0;
      try {
        for (; index < items.length; index++) codec.put(out, items[index]);
      } catch (error) {
        throw Mistyped.within(error, `[${String(index)}]`);
      }
    },
    take(reply) {
      const items = new Array<Out>(reply.next());
      for (let index = 0; index < items.length; index++) items[index] = codec.take(reply);
      return items;
    },
  };
}

/** A list of a fixed length. */
export function tuple<Items extends readonly unknown[]>(
  length: Items["length"],
  codec: Codec<Items[number]>,
): Codec<Readonly<Items>, Items> {
  return {
    put(out, items) {
      if (!isList(items) || items.length !== length) reject(items, `a list of ${String(length)}`);
      for (let index = 0; index < length; index++) codec.put(out, items[index]);
    },
    take(reply) {
      const items = [];
      while (items.length < length) items.push(codec.take(reply));
      return items as unknown as Items;
    },
  };
}

/** A codec for what only ever goes in. */
export function oneWay<In>(put: Writer<In>["put"]): Codec<In, never> {
  return { put, take: () => undefined as never };
}

/**
 * A plain object itself, or else a copy of its own fields and of those of `names` that are its getters.
 * One of a class that has none of them, such as a promise, would pass for an empty record.
 */
function asPlain(value: unknown, names: readonly string[]): Record<string, unknown> {
  if (isPlain(value)) return value as Record<string, unknown>;
  const isOthers = isObject(value) && !(value instanceof Resource);
  const known = isOthers ? names.filter((name) => name in value) : [];
  if (!isOthers || known.length === 0) {
    reject(value, `an object such as {${names.slice(0, 5).join(", ")}}`);
  }
  return { ...value, ...Object.fromEntries(known.map((name) => [name, value[name]])) };
}

const unknownKey = (names: readonly string[]) =>
  new Mistyped(`is unknown; use ${names.join(", ")}`);

/** An object that has no keys but these, as a plain one. */
export function checkKeys<T>(value: T, names: readonly string[]): T {
  const given = asPlain(value, names);
  for (const key in given) {
    let at = 0;
    while (at < names.length && names[at] !== key) at++;
    if (at === names.length) throw Mistyped.within(unknownKey(names), `.${key}`);
  }
  return given as T;
}

/** As `checkKeys`, for an argument called `name`. */
export function settings<T>(name: string, value: T, names: readonly string[]): T {
  return named(name, () => checkKeys(value, names));
}

type Fields<In, Out> = { [Key in keyof Required<In> & keyof Out]: Codec<In[Key] & {}, Out[Key]> };

/** An object whose absent fields keep the engine's defaults. `fields` are in the other end's order. */
export function record<In extends object, Out = In>(
  fields: Fields<In, Out>,
  required: (keyof In & string)[] = [],
): Codec<In, Out> {
  const names = Object.keys(fields);
  const codecs = Object.values(fields as Record<string, Codec<unknown>>);
  const positions = new Map(names.map((name, position) => [name, position]));
  // Copying an object that has every key is faster than adding them one by one.
  const blank: Record<string, unknown> = { ...Object.fromEntries(names.map((it) => [it, null])) };
  return {
    put(out, value) {
      const given = asPlain(value, names);
      const start = out.push(0) - 1;
      let name = "";
      try {
        for (let at = 0; at < required.length; at++) {
          if (given[(name = required[at])] === undefined) throw new Mistyped("is missing");
        }
        for (const key in given) {
          const position = positions.get((name = key));
          if (position === undefined) throw unknownKey(names);
          const item = given[key];
          if (item === undefined) continue;
          out[start]++;
          out.push(position);
          codecs[position].put(out, item);
        }
      } catch (error) {
        throw Mistyped.within(error, `.${name}`);
      }
    },
    take(reply) {
      const value = { ...blank };
      for (let at = 0; at < names.length; at++) value[names[at]] = codecs[at].take(reply);
      return value as Out;
    },
  };
}
