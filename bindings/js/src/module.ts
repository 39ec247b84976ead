import load, * as exports from "#raw";

/** Where the WebAssembly comes from, if not from beside the script. */
export type WasmSource = string | URL | Response | BufferSource | WebAssembly.Module;

let memory: WebAssembly.Memory | undefined;
let loading: Promise<void> | undefined;

/** Unlike `fetch`, this reads a `file:` URL in a page that may, as Electron's and Cordova's do. */
function request(url: URL): Promise<ArrayBuffer> {
  return new Promise((resolve, reject) => {
    const file = Object.assign(new XMLHttpRequest(), { responseType: "arraybuffer" });
    file.onload = () => resolve(file.response as ArrayBuffer);
    file.onerror = () => reject(new Error(`${url.href} cannot be read`));
    file.open("GET", url);
    file.send();
  });
}

async function open(source: WasmSource): Promise<WasmSource> {
  if (!(source instanceof URL)) return source;
  if (source.protocol !== "file:") {
    // Before version 8, Vite's server moves the script away from the module.
    return source.href.replace(/\/\.vite\/deps\/(?=\w+\.wasm$)/, "/lightmesh/dist/");
  }
  // Not an import, which bundlers would try to follow.
  const { process } = globalThis as { process?: Partial<NodeJS.Process> };
  return process?.getBuiltinModule?.("node:fs/promises").readFile(source) ?? request(source);
}

/** @internal */
export function start(source: WasmSource): Promise<void> {
  loading ??= open(source)
    .then(async (module_or_path) => {
      ({ memory } = await load({ module_or_path }));
    })
    .catch((error: unknown) => {
      loading = undefined;
      throw error;
    });
  return loading;
}

/** @internal */
export function wasm(): typeof exports {
  if (!memory) throw new Error("lightmesh is not loaded yet; `await init()` first");
  return exports;
}

let numbers = new Float64Array(0);
let words = new Uint32Array(numbers.buffer);

/** @internal The module's memory. A view of it becomes empty whenever the memory grows. */
export function heap(): Float64Array<ArrayBuffer> {
  if (numbers.length === 0 && memory) numbers = new Float64Array(memory.buffer);
  return numbers;
}

/** @internal */
export function heapWords(): Uint32Array {
  if (words.length === 0) words = new Uint32Array(heap().buffer);
  return words;
}

/** Something that lives in WebAssembly's memory. */
export abstract class Resource<Raw extends { free(): void } = { free(): void }> {
  #raw: Raw | undefined;

  /** @internal */
  constructor(raw: Raw) {
    this.#raw = raw;
  }

  /** @internal */
  get raw(): Raw {
    if (!this.#raw) throw new Error(`this ${this.constructor.name} has been freed`);
    return this.#raw;
  }

  /** Gives its memory back now. Otherwise the garbage collector does, at some later time. */
  free(): void {
    this.#raw?.free();
    this.#raw = undefined;
  }
}

/** @internal */
export function rawOf<Raw extends { free(): void }>(
  value: unknown,
  kind: abstract new (...args: never[]) => Resource<Raw>,
): Raw {
  if (!(value instanceof kind)) throw new TypeError(`expected a ${kind.name}`);
  return value.raw;
}
