import { wasm } from "../module.js";
import { Region } from "../region.js";
import { shape, type Shape } from "../shape.js";
import { args, list, read } from "../wire.js";

/** A region as polygons. Their holes are the dead ground of an eye with a `targetHeight`. */
export function shapesOf(region: Region): Shape[] {
  return read(list(shape), wasm().region_shapes(Region.slot(region)));
}

/** What a region holds of a shape, such as a spell's line or cube, as polygons with holes. */
export function within(region: Region, area: Shape): Shape[] {
  const all = args("shape", shape, area).done;
  return read(list(shape), wasm().region_within(Region.slot(region), all));
}

/** All that any of the regions holds, as polygons with holes. */
export function union(regions: Iterable<Region>): Shape[] {
  return read(list(shape), wasm().region_combine(Region.load(regions), true));
}

/** What every one of the regions holds, as polygons with holes. */
export function intersection(regions: Iterable<Region>): Shape[] {
  return read(list(shape), wasm().region_combine(Region.load(regions), false));
}
