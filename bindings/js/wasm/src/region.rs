//! Regions, in the slots that `../src/slots.ts` loads them into.

use std::cell::RefCell;

use lightmesh::{Edge, EdgeKind, Fan, Point, Region, Shape, Status, internals};
use wasm_bindgen::prelude::*;

use crate::wire::{Flat, Put, Reply, Result, choice, reply, take};

#[derive(Default)]
struct Slots {
    regions: Vec<Region>,
    words: Vec<u32>,
    outline: Vec<Point>,
}

thread_local! {
    static SLOTS: RefCell<Slots> = RefCell::default();
}

impl Slots {
    fn slot(&mut self, slot: usize) -> &mut Region {
        if self.regions.len() <= slot {
            self.regions.resize_with(slot + 1, Region::default);
        }
        &mut self.regions[slot]
    }
}

/// Lets `fill` write the region in slot 0, and replies with where its packed words lie.
pub fn make(fill: impl FnOnce(&mut Region) -> Result<()>) -> Result {
    SLOTS.with_borrow_mut(|slots| fill(slots.slot(0)))?;
    Ok(pack(0))
}

/// Replies with where the packed words of a slot's region lie.
pub fn pack(slot: usize) -> Reply {
    SLOTS.with_borrow_mut(|Slots { regions, words, .. }| {
        internals::pack(&regions[slot], words);
        reply((words.as_ptr() as usize, words.len()))
    })
}

pub fn with<T>(slot: usize, ask: impl FnOnce(&Region) -> T) -> T {
    SLOTS.with_borrow(|slots| ask(&slots.regions[slot]))
}

#[cfg(feature = "light")]
pub fn with_first<T>(count: usize, ask: impl FnOnce(&[Region]) -> T) -> T {
    SLOTS.with_borrow(|slots| ask(&slots.regions[..count]))
}

choice!(Status: Ok, InsideSolid, OutsideBounds);

impl Put for Edge {
    fn put(&self, out: &mut Vec<f64>) {
        (self.from, self.to).put(out);
        match self.kind {
            EdgeKind::Wall(occluder) => (0, occluder).put(out),
            EdgeKind::Arc { sweep } => (1, sweep).put(out),
            EdgeKind::Shadow => 2.put(out),
            EdgeKind::Bounds => 3.put(out),
            EdgeKind::ConeSide => 4.put(out),
        }
    }
}

#[wasm_bindgen]
pub fn region_load(slot: usize, words: &[u32]) {
    SLOTS.with_borrow_mut(|slots| internals::unpack(slots.slot(slot), words));
}

#[wasm_bindgen]
pub fn region_facts(slot: usize) -> Reply {
    with(slot, |it| {
        reply(((it.status(), it.eye()), it.range(), it.is_approximate(), it.is_empty()))
    })
}

#[wasm_bindgen]
pub fn region_area(slot: usize) -> f64 {
    with(slot, Region::area)
}

#[wasm_bindgen]
pub fn region_measures(slot: usize) -> Reply {
    with(slot, |region| reply(region.measures().values()))
}

#[wasm_bindgen]
pub fn region_bounds(slot: usize) -> Reply {
    with(slot, |region| reply(region.bounds()))
}

#[wasm_bindgen]
pub fn region_contains(slot: usize, x: f64, y: f64) -> bool {
    with(slot, |region| region.contains([x, y]))
}

#[wasm_bindgen]
pub fn region_contains_each(slot: usize, points: &[f64]) -> Vec<u8> {
    let points = points.as_chunks::<2>().0.iter();
    with(slot, |region| points.map(|point| region.contains(point).into()).collect())
}

/// Lets `fill` write the region in slot 0, and replies with its outline alone.
pub fn outline(fill: impl FnOnce(&mut Region) -> Result<()>) -> Result {
    SLOTS.with_borrow_mut(|slots| fill(slots.slot(0)))?;
    Ok(region_outline(0))
}

#[wasm_bindgen]
pub fn region_outline(slot: usize) -> Reply {
    SLOTS.with_borrow_mut(|Slots { regions, outline, .. }| {
        regions[slot].outline_into(outline);
        reply(Flat(outline))
    })
}

#[wasm_bindgen]
pub fn region_edges(slot: usize) -> Reply {
    with(slot, |region| reply(region.edges()))
}

#[wasm_bindgen]
pub fn region_fan(slot: usize, args: &[f64]) -> Reply {
    let mut fan = Fan { origin: take(args), ..Fan::default() };
    with(slot, |region| region.fan_into(&mut fan));
    reply((fan.positions.as_flattened(), fan.uvs.as_flattened(), &fan.indices))
}

#[wasm_bindgen]
pub fn region_distance_toward(slot: usize, angle: f64) -> f64 {
    with(slot, |region| region.distance_toward(angle))
}

#[wasm_bindgen]
pub fn region_range_scan(slot: usize, count: usize) -> Vec<f64> {
    with(slot, |region| region.range_scan(count))
}

#[wasm_bindgen]
pub fn region_range_scan_hits(slot: usize, count: usize) -> Reply {
    with(slot, |region| reply(region.range_scan_hits(count)))
}

#[wasm_bindgen]
pub fn region_drift_angle(slot: usize) -> Option<f64> {
    with(slot, |region| region.drift_angle())
}

#[wasm_bindgen]
pub fn region_occluders(slot: usize) -> Reply {
    with(slot, |region| reply(region.occluders()))
}

#[wasm_bindgen]
pub fn region_visible_fraction(slot: usize, args: &[f64]) -> Result<f64> {
    Ok(with(slot, |region| region.visible_fraction(&take::<Shape>(args)))?)
}

#[wasm_bindgen]
pub fn region_visible_fraction_of_circle(slot: usize, args: &[f64]) -> Result<f64> {
    let (center, radius): (Point, f64) = take(args);
    Ok(with(slot, |region| region.visible_fraction_of_circle(center, radius))?)
}

#[cfg(feature = "full")]
#[wasm_bindgen]
pub fn region_shapes(slot: usize) -> Reply {
    with(slot, |region| reply(region.shapes()))
}

#[cfg(feature = "full")]
#[wasm_bindgen]
pub fn region_within(slot: usize, args: &[f64]) -> Result {
    Ok(reply(with(slot, |region| region.within(&take(args)))?))
}

#[cfg(feature = "full")]
#[wasm_bindgen]
pub fn region_combine(count: usize, is_union: bool) -> Reply {
    with_first(count, |regions| {
        reply(if is_union { Region::union(regions) } else { Region::intersection(regions) })
    })
}
