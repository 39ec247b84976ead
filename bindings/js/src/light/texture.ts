import { wasm } from "../module.js";
import { pixelSize, type Pixels } from "../shape.js";
import { args, read, reject, type Codec } from "../wire.js";

/** A file's contents. */
export type Bytes = ArrayBuffer | ArrayBufferView;

/** @internal */
export function asBytes(bytes: unknown): Uint8Array {
  if (bytes instanceof ArrayBuffer) return new Uint8Array(bytes);
  if (!ArrayBuffer.isView(bytes)) reject(bytes, "an ArrayBuffer or a Uint8Array");
  return new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.byteLength);
}

/** One object stands for each of the engine's textures, so that `===` compares them. */
const held = new Map<number, WeakRef<Texture>>();

function release(id: number): void {
  held.delete(id);
  wasm().texture_release(id);
}

const collected = new FinalizationRegistry<number>((id) => {
  if (!held.get(id)?.deref()) release(id);
});

/** A picture that never changes, in WebAssembly's memory. */
export class Texture {
  /** A number that no other texture has: a key for caches. */
  readonly id: number;
  readonly width: number;
  readonly height: number;

  /** @internal */
  constructor(id: number, width: number, height: number) {
    this.id = id;
    this.width = width;
    this.height = height;
  }

  /** From sRGB pixels of four bytes that are not multiplied by alpha, such as `ImageData`. */
  static fromPixels(pixels: Pixels): Texture {
    const size = args("pixels", pixelSize, pixels).done;
    return read(texture, wasm().texture_new(size, asBytes(pixels.data)));
  }

  /** From a PNG, JPEG, WebP, GIF, BMP or PGM file. Only the full build can. */
  static decode(file: Bytes): Texture {
    if (!Object.hasOwn(wasm(), "texture_decode")) {
      throw new Error(
        "this build decodes no files; draw the picture on a canvas, for `fromPixels`",
      );
    }
    return read(texture, wasm().texture_decode(asBytes(file)));
  }

  /** A copy of the pixels. */
  pixels(): Pixels {
    const data = wasm().texture_pixels(args("texture", texture, this).done);
    return { width: this.width, height: this.height, data };
  }

  /** Lets go of it now. Lights and sprites that already use it keep it. */
  free(): void {
    if (held.get(this.id)?.deref() === this) release(this.id);
  }
}

/** @internal */
export const texture: Codec<Texture> = {
  put(out, value) {
    if (!(value instanceof Texture)) reject(value, "a Texture, which only `writeLevel` can store");
    if (held.get(value.id)?.deref() !== value) throw new Error("this Texture has been freed");
    out.push(value.id);
  },
  take(reply) {
    const [id, width, height] = [reply.next(), reply.next(), reply.next()];
    let found = held.get(id)?.deref();
    if (!found) {
      found = new Texture(id, width, height);
      held.set(id, new WeakRef(found));
      collected.register(found, id);
    }
    return found;
  },
};
