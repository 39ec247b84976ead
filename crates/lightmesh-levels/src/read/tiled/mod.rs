//! Tiled maps, in the pixels of Tiled's own view of them.
//!
//! The `tiled` crate reads no JSON and leaves the fourth flip bit in a tile's number, so one model
//! of our own reads both forms.

mod art;
mod classes;
mod evidence;
mod layers;
mod layout;
mod model;
mod objects;
mod properties;
mod tiles;
mod walls;
mod xml;

use super::canvas::{Canvas, argb};
use super::picker::{Picker, Thing};
use super::{Reader, grid};
use crate::error::{Fault, Place, excerpt, listed};
use classes::Classes;
use layout::Layout;
use tiles::Library;
use walls::{Finder, TILE_SHAPES};

pub(super) fn parse(reader: &mut Reader, bytes: &[u8]) -> Result<(), Fault> {
    let mut map: model::Map = model::parse(bytes)?;
    if map.tilewidth == 0 || map.tileheight == 0 {
        return Err(Place::File.fault("tilewidth and tileheight must be above 0"));
    }
    let mut library = Library::open(reader, std::mem::take(&mut map.tilesets))?;
    let classes = &Classes::open(reader);
    let sheets = layers::sheets(&map, classes)?;
    library.open_templates(reader, &sheets)?;

    let is_missing = |name: &&String| !sheets.iter().any(|sheet| sheet.thing.is_named(name));
    if let Some(name) = reader.options.upright.iter().find(is_missing) {
        let (name, layers) = (excerpt(name), listed(sheets.iter().map(|sheet| &sheet.layer.name)));
        return Err(
            Place::File.fault(format!("no layer to stand up matches {name}; the map has {layers}"))
        );
    }

    let (layout, library) = (Layout::of(&map), &library);
    let picker = Picker::new(&reader.options.walls);
    let mut finder =
        Finder { reader, picker, layout, library, classes, evidence: Default::default() };
    sheets.iter().try_for_each(|sheet| finder.add_layer(sheet))?;
    let contents = map.infinite.then(|| finder.contents(&sheets)).flatten();
    let bounds = contents.or_else(|| layout.area([map.width, map.height]));
    let Finder { picker, evidence, .. } = finder;
    let is_by_shapes = picker.found_only_in(TILE_SHAPES);
    let doubts = if is_by_shapes { evidence.doubts(&map, &sheets) } else { Vec::new() };
    let doubt = (!doubts.is_empty()).then(|| {
        format!(
            "some tiles have collision shapes, but the rest of {} may block too",
            listed(&doubts)
        )
    });
    let layers = sheets.iter().filter(|sheet| sheet.layer.image.is_empty());
    let choices = doubts.into_iter().chain(layers.map(|sheet| &*sheet.layer.name));
    let choices: Vec<_> = choices
        .chain((is_by_shapes || evidence.has_shapes()).then_some(TILE_SHAPES))
        .map(Into::into)
        .collect();
    let whole = classes.classed(Thing::default(), &map.class, "map");
    picker.finish(reader, &classes.with(whole, &map.properties), &choices, doubt)?;
    let level = reader.level();
    (level.bounds, level.y_down) = (bounds, true);
    level.cell = grid::tile_side(level, layout.tile.x);
    let has_squares =
        map.orientation == model::Orientation::Orthogonal && layout.tile.x == layout.tile.y;
    level.grid = has_squares.then(|| lightmesh::MapGrid::squares(layout.tile.x));

    if let Some(area) = bounds.filter(|area| area.is_usable() && !reader.options.skip_pictures) {
        let canvas = Canvas::new(area, argb(&map.backgroundcolor).unwrap_or_default());
        let (order, standing) = (&*map.renderorder, Vec::new());
        let mut painter = art::Painter { reader, canvas, layout, library, order, standing };
        let mut visible = sheets.iter().filter(|sheet| sheet.is_visible);
        visible.try_for_each(|sheet| painter.paint_layer(sheet))?;
        painter.finish()?;
    }
    Ok(())
}
