//! LDtk projects, in the pixels of the world.

mod art;
mod model;

use std::collections::BTreeMap;

use lightmesh::{Occluder, Point, Rect, Shape, Transform};

use super::picker::{Custom, Picker, Thing, is_scenery, is_wall_name};
use super::{Reader, Setting, grid, text};
use crate::error::{Fault, Place, excerpt, listed};
use crate::files::beside;
use crate::json;
use model::{Definitions, Field, Layer, LayerDefinition, Level, Project, World};

pub(super) fn parse(reader: &mut Reader, source: &str) -> Result<(), Fault> {
    let Project { defs, levels, world_layout, mut worlds } = json::parse(source)?;
    if worlds.is_empty() {
        worlds.push(World { identifier: "World".into(), levels, world_layout });
    }
    let mut levels = choose(reader, worlds)?;
    let mut picker = Picker::new(&reader.options.walls);
    for (level, area) in &mut levels {
        if let (None, Some(name)) = (&level.layer_instances, &level.external_rel_path) {
            let file = beside(reader.name, name);
            *level = json::parse(&text(&reader.bytes(&file)?)).map_err(|it| it.within(&file))?;
        }
        for layer in level.layer_instances.iter().flatten() {
            let item = format!(
                "level {}, layer {}",
                excerpt(&level.identifier),
                excerpt(&layer.identifier)
            );
            let origin = area.min + Point::new(layer.offset_x, layer.offset_y);
            add_cells(reader, &mut picker, &defs, layer, origin, &item)?;
            add_entities(reader, &mut picker, layer, origin, &item)?;
        }
    }
    let names = defs.layers.iter().flat_map(|layer| {
        let values = values(layer)
            .map(|(number, name)| name.map_or_else(|| numbered(layer, number), Into::into));
        [layer.identifier.clone()].into_iter().chain(values)
    });
    let fields = custom(levels.first().map_or(&[], |(level, _)| &level.field_instances));
    picker.finish(reader, &Thing::default().and(&[], &fields), &names.collect::<Vec<_>>())?;

    let bounds = levels.iter().map(|&(_, area)| area).reduce(Rect::union);
    if let Some(area) = bounds.filter(|area| area.is_usable() && !reader.options.skip_pictures) {
        reader.level().background = Some(art::paint(reader, &defs, &levels, area)?);
    }
    let layers = levels.iter().flat_map(|(level, _)| level.layer_instances.iter().flatten());
    let sides: std::collections::BTreeSet<u32> = layers.map(|layer| layer.cell).collect();
    let level = reader.level();
    (level.bounds, level.y_down) = (bounds, true);
    level.cell = sides.iter().rev().take(4).find_map(|&side| grid::tile_side(level, side.into()));
    Ok(())
}

/// The levels to read, each with its place. Worlds and depths overlap, so only one is the default.
fn choose(reader: &mut Reader, worlds: Vec<World>) -> Result<Vec<(Level, Rect)>, Fault> {
    let (wanted, mut chosen, mut others) = (&reader.options.levels, Vec::new(), Vec::new());
    let is_wanted = |name: &str| wanted.iter().any(|it| it.eq_ignore_ascii_case(name));
    let names = || {
        let inside =
            |world: &World| world.levels.iter().map(|it| it.identifier.clone()).collect::<Vec<_>>();
        worlds
            .iter()
            .flat_map(move |world| inside(world).into_iter().chain([world.identifier.clone()]))
    };
    if let Some(name) = wanted.iter().find(|it| !names().any(|name| name.eq_ignore_ascii_case(it)))
    {
        let cause =
            format!("no level is called {}; the project has {}", excerpt(name), listed(names()));
        return Err(Place::File.fault(cause));
    }
    for (index, world) in worlds.into_iter().enumerate() {
        let (mut next, depth) = (Point::ZERO, world.levels.first().map(|level| level.world_depth));
        let is_whole = if wanted.is_empty() { index == 0 } else { is_wanted(&world.identifier) };
        for level in world.levels {
            if !(is_wanted(&level.identifier) || is_whole && Some(level.world_depth) == depth) {
                others.extend((wanted.is_empty() || is_whole).then_some(level.identifier));
                continue;
            }
            let size = Point::new(level.px_wid, level.px_hei);
            let (corner, step) = match world.world_layout.as_deref() {
                Some("LinearHorizontal") => (next, Point::new(size.x, 0.0)),
                Some("LinearVertical") => (next, Point::new(0.0, size.y)),
                _ => (Point::new(level.world_x, level.world_y), Point::ZERO),
            };
            next = next + step;
            chosen.push((level, Rect::new(corner, corner + size)));
        }
    }
    if !others.is_empty() {
        let (level, names) = (reader.options.spell(Setting::Level), listed(others));
        reader.note(format!(
            "levels of other worlds and depths are left out; pass {level} for any of {names}"
        ));
    }
    Ok(chosen)
}

fn values(layer: &LayerDefinition) -> impl Iterator<Item = (u32, Option<&str>)> {
    let values = (1..).zip(&layer.int_grid_values);
    values.map(|(position, it)| (it.value.unwrap_or(position), it.identifier.as_deref()))
}

/// What the option `walls` calls an IntGrid value, whether or not it has a name.
fn numbered(layer: &LayerDefinition, value: u32) -> String {
    format!("{}:{value}", layer.identifier)
}

fn custom(fields: &[Field]) -> Custom {
    fields.iter().map(|field| (&field.name, field.value.clone())).collect()
}

/// The cells of each IntGrid value. Tiles placed by hand count as the value 0.
fn cells_by_value(layer: &Layer) -> Result<BTreeMap<u32, Vec<[i32; 2]>>, String> {
    let (width, height, count) = (layer.width, layer.height, layer.int_grid_csv.len() as u64);
    if count > 0 && count != u64::from(width) * u64::from(height) {
        return Err(format!("it should have {width} × {height} cells, but has {count}"));
    }
    let sparse = layer.int_grid.iter().flatten().filter(|_| count == 0);
    let sparse = sparse.map(|cell| (cell.coord_id, cell.v.saturating_add(1).max(0) as u32));
    let mut cells = BTreeMap::<u32, Vec<_>>::new();
    for (index, value) in (0..).zip(layer.int_grid_csv.iter().copied()).chain(sparse) {
        if value > 0 && width > 0 {
            cells
                .entry(value)
                .or_default()
                .push([index % width, index / width].map(|at| at as i32));
        }
    }
    let side = layer.cell.clamp(1, i32::MAX as u32) as i32;
    for tile in &layer.grid_tiles {
        cells.entry(0).or_default().push(tile.px.map(|at| at.div_euclid(side)));
    }
    Ok(cells)
}

fn add_cells(
    reader: &mut Reader,
    picker: &mut Picker,
    definitions: &Definitions,
    layer: &Layer,
    origin: Point,
    item: &str,
) -> Result<(), Fault> {
    let definition = definitions.layers.iter().find(|it| it.uid == layer.layer_def_uid);
    let definition = definition.ok_or_else(|| Fault::at(item, "the project does not define it"))?;
    let mut by_value = cells_by_value(layer).map_err(|cause| Fault::at(item, cause))?;
    let names_a_wall = values(definition).any(|(_, name)| name.is_some_and(is_wall_name));
    let is_only_value = definitions.layers.iter().flat_map(values).nth(1).is_none();
    let (none, mut solid) = (Custom::default(), Vec::new());
    for (value, name) in values(definition).chain([(0, None)]) {
        let (name, numbered) = (name.unwrap_or_default(), numbered(definition, value));
        let is_picked = if !picker.is_guessing() {
            picker.picks(&Thing::default().and(&[&layer.identifier, name, &numbered], &none))
        } else if names_a_wall {
            is_wall_name(name)
        } else {
            (is_wall_name(&layer.identifier) || is_only_value && value > 0) && !is_scenery(name)
        };
        if let Some(mut cells) = by_value.remove(&value).filter(|_| is_picked) {
            picker.found_in(if value > 0 { &numbered } else { &layer.identifier });
            solid.append(&mut cells);
        }
    }
    if !solid.is_empty() {
        for (shape, place) in grid::outlines(&mut solid)? {
            let place = place.then(Transform::IDENTITY.scaled([f64::from(layer.cell); 2]));
            reader.add(Occluder::solid(shape).placed(place.translated(origin)), item)?;
        }
    }
    Ok(())
}

fn add_entities(
    reader: &mut Reader,
    picker: &mut Picker,
    layer: &Layer,
    origin: Point,
    item: &str,
) -> Result<(), Fault> {
    for (index, entity) in layer.entity_instances.iter().enumerate() {
        let item = format_args!("{item}, entity {index}");
        let fields = custom(&entity.field_instances);
        let names = [&layer.identifier, &entity.identifier].into_iter().chain(&entity.tags);
        let thing = Thing::default().and(&names.map(String::as_str).collect::<Vec<_>>(), &fields);
        let ([x, y], size) = (entity.px, Point::new(entity.width, entity.height));
        let corner =
            origin + Point::new(x - entity.pivot[0] * size.x, y - entity.pivot[1] * size.y);
        if thing.is_light() {
            let light =
                picker.light(&thing, corner + size / 2.0, size.x.max(size.y), layer.cell.into());
            reader.add_light(light.map_err(|cause| Fault::at(item, cause))?, item)?;
            continue;
        }
        if picker.picks(&thing) {
            picker.found_in(&entity.identifier);
        } else if !thing.is_door() {
            continue;
        }
        let mut solid = Occluder::solid(Shape::rectangle(corner, corner + size));
        solid.rules = picker.rules(&thing);
        reader.add(solid, item)?;
    }
    Ok(())
}
