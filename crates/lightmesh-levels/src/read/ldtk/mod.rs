//! LDtk projects, in the pixels of the world.

mod art;
mod model;

use std::collections::{BTreeMap, HashMap};

use lightmesh::{Occluder, Point, Rect, Shape, Transform};
use serde_json::Value;

use super::picker::{Custom, Picker, Thing, is_scenery, is_wall_name};
use super::{Reader, Setting, grid, text};
use crate::error::{Fault, Place, excerpt, listed};
use crate::files::beside;
use crate::json;
use model::{Definitions, EntityDefinition, Field, Layer, LayerDefinition, Level, Project, World};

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
            add_entities(reader, &mut picker, &defs, layer, origin, &item)?;
        }
    }
    let fields = levels.first().map_or(&[][..], |(level, _)| &level.field_instances);
    let fields: Custom = fields.iter().map(|field| (&field.name, field.value.clone())).collect();
    picker.finish(reader, &Thing::default().with(&fields), &choices(&defs), None)?;

    let bounds = levels.iter().map(|&(_, area)| area).reduce(Rect::union);
    if let Some(area) = bounds.filter(|area| area.is_usable() && !reader.options.skip_pictures) {
        reader.level().background = Some(art::paint(reader, &defs, &levels, area)?);
    }
    let layers = levels.iter().flat_map(|(level, _)| level.layer_instances.iter().flatten());
    let sides: std::collections::BTreeSet<u32> = layers.map(|layer| layer.cell).collect();
    let level = reader.level();
    (level.bounds, level.y_down) = (bounds, true);
    level.cell = sides.iter().rev().take(4).find_map(|&side| grid::tile_side(level, side.into()));
    let side = level.cell.or(sides.last().copied().map(f64::from)).filter(|&side| side > 0.0);
    level.grid = side.map(lightmesh::MapGrid::squares);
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

/// What the option `walls` may pick.
fn choices(definitions: &Definitions) -> Vec<String> {
    let mut choices = Vec::new();
    for layer in &definitions.layers {
        choices.push(layer.identifier.clone());
        for (number, value) in layer.values() {
            let [group, name] = layer.names(value);
            choices.extend((!group.is_empty()).then(|| group.into()));
            choices.push(if name.is_empty() { numbered(layer, number) } else { name.into() });
        }
    }
    let tags = definitions.tilesets.iter().flat_map(|set| &set.enum_tags);
    choices.extend(tags.map(|tag| tag.enum_value_id.clone()));
    choices
}

/// What the option `walls` calls an IntGrid value, whether or not it has a name.
fn numbered(layer: &LayerDefinition, value: u32) -> String {
    format!("{}:{value}", layer.identifier)
}

/// The cells of each IntGrid value. Tiles placed by hand count as the value 0.
fn cells_by_value(layer: &Layer) -> Result<BTreeMap<u32, Vec<[i32; 2]>>, String> {
    let (width, height, count) = (layer.width, layer.height, layer.int_grid_csv.len() as u64);
    if count > 0 && count != u64::from(width) * u64::from(height) {
        return Err(format!("it should have {width} × {height} cells, but has {count}"));
    }
    let mut cells = BTreeMap::<u32, Vec<_>>::new();
    for (cell, value) in
        layer.cells().chain(layer.grid_tiles.iter().map(|it| (layer.cell_of(it), 0)))
    {
        cells.entry(value).or_default().push(cell);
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
    let definition = definitions.layer(layer);
    let definition = definition.ok_or_else(|| Fault::at(item, "the project does not define it"))?;
    let mut by_value = cells_by_value(layer).map_err(|cause| Fault::at(item, cause))?;
    let values = || definition.values().map(|(number, value)| (number, definition.names(value)));
    let is_wall =
        |[group, name]: [&str; 2]| is_wall_name(group) || is_wall_name(name) && !is_scenery(group);
    let names_a_wall = values().any(|(_, names)| is_wall(names));
    let is_only_value =
        definitions.layers.iter().flat_map(LayerDefinition::values).nth(1).is_none();
    let mut solid = Vec::new();
    for (value, names) in values().chain([(0, [""; 2])]) {
        let numbered = numbered(definition, value);
        let is_picked = if !picker.is_guessing() {
            picker.picks(&names.into_iter().chain([&*layer.identifier, &numbered]).collect())
        } else if names_a_wall {
            is_wall(names)
        } else {
            (is_wall_name(&layer.identifier) || is_only_value && value > 0)
                && !names.into_iter().any(is_scenery)
        };
        if let Some(mut cells) = by_value.remove(&value).filter(|_| is_picked) {
            picker.found_in(if value > 0 { &numbered } else { &layer.identifier });
            solid.append(&mut cells);
        }
    }
    for tag in definitions.tileset(layer).iter().flat_map(|set| &set.enum_tags) {
        // Rules paint the shade and the top of a wall with its tiles too, on cells that are free.
        let is_placed = !picker.is_guessing() || !is_scenery(&layer.identifier);
        if picker.picks(&Thing::default().named(&tag.enum_value_id)) && is_placed {
            let tiles =
                layer.tiles().filter(|it| it.t.is_some_and(|id| tag.tile_ids.contains(&id)));
            let tiles = tiles.inspect(|_| picker.found_in(&tag.enum_value_id));
            solid.extend(tiles.map(|tile| layer.cell_of(tile)));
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

/// An entity's fields, in pixels. One that the editor draws as a circle is also its `radius`.
fn entity_fields(fields: &[Field], definition: Option<&EntityDefinition>, cell: u32) -> Custom {
    let (mut radii, mut all) = (Vec::new(), Vec::new());
    for Field { name, value } in fields {
        let mut known = definition.iter().flat_map(|it| &it.field_defs);
        let unit = match known.find(|it| it.identifier == *name).map(|it| &*it.editor_display_mode)
        {
            Some("RadiusGrid") => Some(f64::from(cell)),
            Some("RadiusPx") => Some(1.0),
            _ => None,
        };
        let radius = value.as_f64().zip(unit).map(|(radius, unit)| radius * unit);
        radii.extend(radius);
        all.push((&**name, radius.map_or_else(|| value.clone(), Value::from)));
    }
    let widest = radii.into_iter().reduce(f64::max).map(|radius| ("radius", radius.into()));
    widest.into_iter().chain(all).collect()
}

fn add_entities(
    reader: &mut Reader,
    picker: &mut Picker,
    definitions: &Definitions,
    layer: &Layer,
    origin: Point,
    item: &str,
) -> Result<(), Fault> {
    let by_name: HashMap<_, _> =
        definitions.entities.iter().map(|it| (&it.identifier, it)).collect();
    for (index, entity) in layer.entity_instances.iter().enumerate() {
        let item = format_args!("{item}, entity {index}");
        let definition = by_name.get(&entity.identifier).copied();
        let fields = entity_fields(&entity.field_instances, definition, layer.cell);
        let names = [&layer.identifier, &entity.identifier].into_iter().chain(&entity.tags);
        let thing = Thing::from_iter(names.map(String::as_str)).with(&fields);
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
        let mut solid = Occluder::solid(match definition.map(|it| &*it.render_mode) {
            Some("Ellipse") => {
                let tolerance = Shape::default_tolerance(size.x.max(size.y) / 2.0);
                Shape::ellipse(corner + size / 2.0, (size / 2.0).into(), 0.0, tolerance)
            }
            _ => Shape::rectangle(corner, corner + size),
        });
        solid.rules = picker.rules(&thing);
        reader.add(solid, item)?;
    }
    Ok(())
}
