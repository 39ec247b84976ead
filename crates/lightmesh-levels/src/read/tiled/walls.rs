//! Finds the walls, doors and lights of each layer.

use std::collections::HashMap;

use lightmesh::{Light, Occluder, Point, Rect, Rules, Shape, Transform};

use super::layers::Sheet;
use super::layout::{Cells, Layout};
use super::objects::Instance;
use super::tiles::{Library, Placed};
use crate::error::Fault;
use crate::read::picker::{Picker, Thing};
use crate::read::{Reader, grid};

pub(super) struct Finder<'f, 'a> {
    pub reader: &'f mut Reader<'a>,
    pub picker: Picker<'a>,
    pub layout: Layout,
    pub library: &'f Library,
}

/// What every use of one tile in a layer adds, measured from the cell's anchor.
#[derive(Default)]
struct Role {
    rules: Rules,
    shapes: Vec<Occluder>,
    /// If it fills its cell, the cells where it does.
    cells: Option<Vec<[i32; 2]>>,
    light: Option<Light>,
}

impl Finder<'_, '_> {
    pub fn add_layer(&mut self, sheet: &Sheet) -> Result<(), Fault> {
        // An empty layer may be asked for too.
        self.picker.picks(&sheet.thing);
        self.add_tiles(sheet)?;
        for object in &sheet.layer.objects {
            let item = format_args!("layer {:?}, object {}", sheet.layer.name, object.id);
            let instance = Instance::new(object, self.library).map_err(|it| Fault::at(item, it))?;
            let thing = instance.thing(&sheet.thing);
            let place = instance.place(&self.layout).translated(sheet.offset);
            if thing.is_light() {
                let Point { x, y } =
                    if instance.tile.is_some() { Point::ZERO } else { instance.size() };
                let (position, tile) = (place.apply(instance.middle()), self.layout.tile.x);
                let light = self.picker.light(&thing, position, x.max(y), tile);
                self.reader.add_light(light.map_err(|it| Fault::at(item, it))?, item)?;
            } else if let Some(rules) = self.rules(&thing, instance.tile, sheet) {
                for outline in instance.outlines() {
                    self.reader.add(placed(outline, place, rules), item)?;
                }
            }
        }
        Ok(())
    }

    /// The thing's rules, if it blocks.
    fn rules(&mut self, thing: &Thing, tile: Option<Placed>, sheet: &Sheet) -> Option<Rules> {
        let has_shapes = || tile.is_some_and(|tile| !tile.collision_shapes().is_empty());
        if self.picker.picks(thing) {
            self.picker.found_in(&sheet.layer.name);
        } else if self.picker.is_guessing() && thing.says_it_blocks().is_none() && has_shapes() {
            self.picker.found_in("collision shapes of tiles");
        } else if !thing.is_door() {
            return None;
        }
        Some(self.picker.rules(thing))
    }

    fn role(&mut self, gid: u32, sheet: &Sheet) -> Result<Role, String> {
        let (layout, tile) = (self.layout, self.library.tile(gid)?);
        let (place, mut role) = (tile.in_cell(&layout), Role::default());
        // A layer called "lights" is as likely painted glow, so a tile must be a light itself.
        let own = tile.thing(&Thing::default());
        if own.is_light() {
            let middle = place.apply(tile.area().center());
            role.light = Some(self.picker.light(&own, middle, 0.0, layout.tile.x)?);
            return Ok(role);
        }
        let Some(rules) = self.rules(&tile.thing(&sheet.thing), Some(tile), sheet) else {
            return Ok(role);
        };
        let cell: Vec<Point> =
            layout.outline([0, 0]).iter().map(|&at| at - layout.anchor([0, 0])).collect();
        let shapes = tile.collision_shapes().into_iter();
        (role.rules, role.shapes) = (rules, shapes.map(|it| placed(it, place, rules)).collect());
        let fills_cell = |shape: &Occluder| {
            let corners = || shape.edges().map(|[from, _]| from);
            shape.shape().is_closed()
                && corners().count() == cell.len()
                && cell.iter().all(|at| corners().any(|it| it == *at))
        };
        if role.shapes.is_empty() || role.shapes.iter().any(fills_cell) && role.shapes.len() == 1 {
            // Each door must open alone.
            let door =
                || placed(Occluder::solid(Shape::polygon(&cell)), Transform::IDENTITY, rules);
            (role.shapes, role.cells) =
                if rules.door { (vec![door()], None) } else { (vec![], Some(vec![])) };
        }
        Ok(role)
    }

    fn add_tiles(&mut self, sheet: &Sheet) -> Result<(), Fault> {
        let (item, mut roles, mut by_gid) = (sheet.item(), Vec::new(), HashMap::new());
        for (cell, gid) in sheet.tiles() {
            let index = *by_gid.entry(gid).or_insert(roles.len());
            if index == roles.len() {
                roles.push(self.role(gid, sheet).map_err(|cause| Fault::at(&item, cause))?);
            }
            let (role, anchor) = (&mut roles[index], self.layout.anchor(cell) + sheet.offset);
            role.cells.iter_mut().for_each(|cells| cells.push(cell));
            for shape in &role.shapes {
                self.reader.add(placed(shape.clone(), Transform::at(anchor), role.rules), &item)?;
            }
            if let Some(light) = &role.light {
                self.reader.add_light(
                    Light { position: light.position + anchor, ..light.clone() },
                    &item,
                )?;
            }
        }
        // Whole cells with the same rules share one outline.
        let mut groups: Vec<(Rules, Vec<[i32; 2]>)> = Vec::new();
        let mut by_rules = HashMap::new();
        for (rules, mut cells) in
            roles.into_iter().filter_map(|role| Some((role.rules, role.cells?)))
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
