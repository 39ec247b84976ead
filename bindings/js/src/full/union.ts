import { wasm } from "../module.js";
import { Region } from "../region.js";
import { shape, type Shape } from "../shape.js";
import { list, read } from "../wire.js";

/** All that any of the regions holds, as polygons with holes. */
export function union(regions: Iterable<Region>): Shape[] {
  return read(list(shape), wasm().region_combine(Region.load(regions), true));
}

/** What every one of the regions holds, as polygons with holes. */
export function intersection(regions: Iterable<Region>): Shape[] {
  return read(list(shape), wasm().region_combine(Region.load(regions), false));
}
