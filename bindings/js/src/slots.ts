// JavaScript owns each region as packed words, so there is nothing to free. To be asked about, it
// is loaded into one of WebAssembly's slots, and stays there until that is needed for another.

import { heapWords, wasm } from "./module.js";
import { Reply } from "./wire.js";

/** New regions are made in slot 0. Older ones take turns in this many more. */
const SLOTS = 256;
/** Small regions share buffers of this many words, since making one takes as long as a view. */
const SLAB = 8192;

let slab = new Uint32Array(0);
let slabUsed = 0;
/** The serial number of what each slot holds, or 0. */
const holders: number[] = [];
let lastSerial = 0;
let lastSlot = 0;

/** @internal Notes that slot 0 is being overwritten. */
export function vacateFirstSlot(): void {
  holders[0] = 0;
}

/** @internal A copy of the region in a slot. */
export class Packed {
  readonly #serial = ++lastSerial;
  readonly #words: Uint32Array;
  readonly #start: number;
  readonly #end: number;
  #slot: number;

  /** The reply at `address` says where its words lie. */
  constructor(address: number, slot: number) {
    const reply = new Reply(address);
    const [from, length] = [reply.next() >>> 2, reply.next()];
    const source = heapWords().subarray(from, from + length);
    if (length > SLAB / 4) {
      this.#words = source.slice();
      this.#start = 0;
    } else {
      if (slabUsed + length > slab.length) [slab, slabUsed] = [new Uint32Array(SLAB), 0];
      slab.set(source, slabUsed);
      this.#words = slab;
      this.#start = slabUsed;
      slabUsed += length;
    }
    this.#end = this.#start + length;
    holders[(this.#slot = slot)] = this.#serial;
  }

  /** A slot that holds it. */
  load(): number {
    if (holders[this.#slot] !== this.#serial) this.loadInto((lastSlot = (lastSlot % SLOTS) + 1));
    return this.#slot;
  }

  loadInto(slot: number): void {
    if (holders[slot] === this.#serial) return;
    wasm().region_load(slot, this.#words.subarray(this.#start, this.#end));
    holders[(this.#slot = slot)] = this.#serial;
  }
}
