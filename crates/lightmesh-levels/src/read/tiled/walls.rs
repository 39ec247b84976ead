//! Finds the walls, doors and lights of each layer.

use std::collections::HashMap;
use std::fmt::Display;

use lightmesh::{Channels, Light, Occluder, Point, Rect, Rules, Shape, Transform};

use super::classes::Classes;
use super::evidence::{Evidence, Fit};
use super::layers::Sheet;
use super::layout::{Cells, Layout};
use super::objects::Instance;
use super::tiles::{Library, Placed};
use crate::error::Fault;
use crate::read::picker::{Picker, Thing};
use crate::read::{Reader, grid};

/// What the option `walls` calls the collision shapes of all tiles.
pub(super) const TILE_SHAPES: &str = "tile-shapes";

pub(super) struct Finder<'f, 'a> {
    pub reader: &'f mut Reader<'a>,
    pub picker: Picker<'a>,
    pub layout: Layout,
    pub library: &'f Library,
    pub classes: &'f Classes,
    pub evidence: Evidence<'f>,
}

/// What a tile or an object adds to the level.
#[derive(Default)]
struct Parts {
    shapes: Vec<Occluder>,
    lights: Vec<Light>,
    /// Its rules, if it is a tile that blocks and has no shapes to block by.
    whole: Option<Rules>,
    fit: Fit,
}

/// What every use of one tile in a layer adds, measured from the cell's anchor.
struct Role {
    parts: Parts,
    /// The cells that it fills, if it is `whole`.
    cells: Vec<[i32; 2]>,
}

impl<'f> Finder<'f, '_> {
    pub fn add_layer(&mut self, sheet: &Sheet<'f>) -> Result<(), Fault> {
        // An empty layer may be asked for too.
        self.picker.picks(&sheet.thing);
        self.add_tiles(sheet)?;
        for object in &sheet.layer.objects {
            let item = format_args!("layer {:?}, object {}", sheet.layer.name, object.id);
            let instance = Instance::new(object, self.library).map_err(|it| Fault::at(item, it))?;
            let parts = self.object_parts(instance, sheet).map_err(|it| Fault::at(item, it))?;
            self.add(&parts, instance.place(&self.layout).translated(sheet.offset), item)?;
        }
        Ok(())
    }

    fn add(&mut self, parts: &Parts, place: Transform, item: impl Display) -> Result<(), Fault> {
        for shape in &parts.shapes {
            self.reader.add(placed(shape.clone(), place, shape.rules), &item)?;
        }
        for light in &parts.lights {
            let light = Light { position: place.apply(light.position), ..light.clone() };
            self.reader.add_light(light, &item)?;
        }
        Ok(())
    }

    /// The thing's rules, if it blocks.
    fn rules(&mut self, thing: &Thing, is_tile_shape: bool, sheet: &Sheet) -> Option<Rules> {
        let is_guessed = is_tile_shape && self.picker.is_guessing() && !thing.is_sensor();
        if self.picker.picks(thing) {
            self.picker.found_in(&sheet.layer.name);
        } else if is_guessed && thing.says_it_blocks().is_none() {
            self.picker.found_in(TILE_SHAPES);
        } else if !thing.is_door() {
            return None;
        }
        let mut rules = self.picker.rules(thing);
        // Its sprite casts the shadow instead.
        let stands = sheet.is_visible && sheet.thing.is_upright(&self.reader.options.upright);
        if stands && !rules.door && thing.get("blocks").is_none() {
            rules.blocks = Channels(rules.blocks.0 & !Channels::LIGHT.0);
        }
        Some(rules)
    }

    fn light(&mut self, thing: &Thing, at: Point, size: Point) -> Result<Light, String> {
        self.picker.light(thing, at, size.x.max(size.y), self.layout.tile.x)
    }

    /// In the object's own coordinates.
    fn object_parts(&mut self, object: Instance<'f>, sheet: &Sheet<'f>) -> Result<Parts, String> {
        let (thing, mut parts) =
            (object.thing(sheet.thing.clone(), self.classes), Parts::default());
        if thing.is_light() {
            let size = if object.tile.is_some() { Point::ZERO } else { object.size() };
            parts.lights.push(self.light(&thing, object.middle(), size)?);
        } else if let Some(tile) = object.tile {
            parts = self.tile_parts(tile, &thing, sheet)?;
            let whole = Occluder::solid(Shape::rectangle(Point::ZERO, tile.area().max));
            parts.shapes.extend(parts.whole.map(|it| placed(whole, Transform::IDENTITY, it)));
        } else if let Some(rules) = self.rules(&thing, false, sheet) {
            parts.shapes.extend(object.shape().map(|it| placed(it, Transform::IDENTITY, rules)));
        }
        Ok(parts)
    }

    /// In the tile's own pixels. Each collision shape has its own say, over that of `thing`.
    fn tile_parts(
        &mut self,
        tile: Placed<'f>,
        thing: &Thing<'f>,
        sheet: &Sheet,
    ) -> Result<Parts, String> {
        let (mut parts, mut outlines) = (Parts::default(), Vec::new());
        for (object, place) in tile.objects() {
            let own = object.thing(Thing::default(), self.classes);
            if own.is_light() {
                parts.lights.push(self.light(&own, place.apply(object.middle()), object.size())?);
            } else if let Some(shape) = object.shape().map(|shape| shape.placed(place)) {
                let all = object.thing(thing.clone().named(TILE_SHAPES), self.classes);
                let is_passed = own.is_sensor() && !self.picker.picks(&own);
                let rules = if is_passed { None } else { self.rules(&all, true, sheet) };
                parts.shapes.extend(rules.map(|it| placed(shape.clone(), Transform::IDENTITY, it)));
                outlines.push(shape);
            }
        }
        parts.fit = Fit::of(outlines.iter(), tile.area());
        if outlines.is_empty() {
            parts.whole = self.rules(thing, false, sheet);
        }
        Ok(parts)
    }

    fn role(&mut self, gid: u32, sheet: &Sheet<'f>) -> Result<Role, String> {
        let (layout, tile, classes) = (self.layout, self.library.tile(gid)?, self.classes);
        let over = |outer| match tile.tile {
            Some(tile) => tile.thing(outer, classes),
            None => outer,
        };
        // A layer called "lights" is as likely painted glow, so a tile must be a light itself.
        let own = over(Thing::default());
        let mut parts = match own.is_light() {
            true => {
                let lights = vec![self.light(&own, tile.area().center(), Point::ZERO)?];
                Parts { lights, ..Parts::default() }
            }
            false => self.tile_parts(tile, &over(sheet.thing.clone()), sheet)?,
        };
        let place = tile.in_cell(&layout);
        parts.shapes.iter_mut().for_each(|it| it.transform = it.transform.then(place));
        parts.lights.iter_mut().for_each(|light| light.position = place.apply(light.position));
        let cell: Vec<Point> =
            layout.outline([0, 0]).iter().map(|&at| at - layout.anchor([0, 0])).collect();
        let fills_cell = |shape: &mut Occluder| {
            let corners = || shape.edges().map(|[from, _]| from);
            shape.shape().is_closed()
                && corners().count() == cell.len()
                && cell.iter().all(|at| corners().any(|it| it == *at))
        };
        if parts.shapes.len() == 1 {
            parts.whole = parts.shapes.pop_if(fills_cell).map(|shape| shape.rules);
        }
        // Each door must open alone.
        if let Some(rules) = parts.whole.take_if(|rules| rules.door) {
            let door = Occluder::solid(Shape::polygon(&cell));
            parts.shapes.push(placed(door, Transform::IDENTITY, rules));
        }
        Ok(Role { parts, cells: Vec::new() })
    }

    fn add_tiles(&mut self, sheet: &Sheet<'f>) -> Result<(), Fault> {
        let (item, mut roles, mut by_gid) = (sheet.item(), Vec::new(), HashMap::new());
        let mut counts = [0; 4];
        for (cell, gid) in sheet.tiles() {
            let index = *by_gid.entry(gid).or_insert(roles.len());
            if index == roles.len() {
                roles.push(self.role(gid, sheet).map_err(|cause| Fault::at(&item, cause))?);
            }
            let Role { parts, cells } = &mut roles[index];
            cells.extend(parts.whole.map(|_| cell));
            counts[parts.fit as usize] += 1;
            self.add(parts, Transform::at(self.layout.anchor(cell) + sheet.offset), &item)?;
        }
        self.evidence.0.push((&sheet.layer.name, counts));
        // Whole cells with the same rules share one outline.
        let mut groups: Vec<(Rules, Vec<[i32; 2]>)> = Vec::new();
        let mut by_rules = HashMap::new();
        for (rules, mut cells) in
            roles.into_iter().filter_map(|role| Some((role.parts.whole?, role.cells)))
        {
            let index = *by_rules.entry(format!("{rules:?}")).or_insert(groups.len());
            match groups.get_mut(index) {
                Some(group) => group.1.append(&mut cells),
                None => groups.push((rules, cells)),
            }
        }
        for (rules, mut cells) in groups {
            for outline in self.outlines(&mut cells)? {
                self.reader.add(placed(outline, Transform::at(sheet.offset), rules), &item)?;
            }
        }
        Ok(())
    }

    fn outlines(&self, cells: &mut [[i32; 2]]) -> Result<Vec<Occluder>, Fault> {
        /// Hexagons are joined this many at a time, which bounds the memory for their triangles.
        const BATCH: usize = 1 << 16;
        if let Cells::Squares(map) = self.layout.cells {
            let outlines = grid::outlines(cells)?.into_iter();
            return Ok(outlines
                .map(|(shape, place)| Occluder::solid(shape).placed(place.then(map)))
                .collect());
        }
        let join = |cells: &[[i32; 2]]| {
            let (mut corners, mut indices) = (Vec::new(), Vec::new());
            for &cell in cells {
                let first = corners.len() as u32;
                corners.extend(self.layout.outline(cell));
                indices.extend(
                    (first + 2..corners.len() as u32).flat_map(|last| [first, last - 1, last]),
                );
            }
            Occluder::solid(Shape::mesh_outline(&corners, &indices))
        };
        Ok(cells.chunks(BATCH).map(join).collect())
    }

    /// The box round all that an infinite map holds.
    pub fn contents(&mut self, sheets: &[Sheet]) -> Option<Rect> {
        let (layout, library) = (self.layout, self.library);
        let tiles = sheets.iter().flat_map(|sheet| {
            sheet.tiles().filter_map(move |(cell, gid)| {
                let tile = library.tile(gid).ok()?;
                let place = tile.in_cell(&layout).translated(layout.anchor(cell) + sheet.offset);
                Some(crate::read::canvas::placed_box(tile.area(), place))
            })
        });
        let walls = self.reader.loaded.level.occluders.iter().filter_map(Occluder::bounds);
        tiles.chain(walls).reduce(Rect::union)
    }
}

/// The occluder with these rules, placed further by `place`.
fn placed(mut occluder: Occluder, place: Transform, rules: Rules) -> Occluder {
    (occluder.transform, occluder.rules) = (occluder.transform.then(place), rules);
    occluder
}
