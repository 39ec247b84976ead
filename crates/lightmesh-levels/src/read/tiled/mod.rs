//! Tiled maps, in the pixels of Tiled's own view of them.
//!
//! The `tiled` crate reads no JSON and leaves the fourth flip bit in a tile's number, so one model
//! of our own reads both forms.

mod art;
mod layers;
mod layout;
mod model;
mod objects;
mod tiles;
mod walls;
mod xml;

use super::canvas::{Canvas, argb};
use super::picker::{Picker, Thing};
use super::{Reader, grid};
use crate::error::{Fault, Place};
use layout::Layout;
use tiles::Library;

pub(super) fn parse(reader: &mut Reader, bytes: &[u8]) -> Result<(), Fault> {
    let mut map: model::Map = model::parse(bytes)?;
    if map.tilewidth == 0 || map.tileheight == 0 {
        return Err(Place::File.fault("tilewidth and tileheight must be above 0"));
    }
    let mut library = Library::open(reader, std::mem::take(&mut map.tilesets))?;
    let sheets = layers::sheets(&map)?;
    library.open_templates(reader, &sheets)?;

    let (layout, library) = (Layout::of(&map), &library);
    let picker = Picker::new(&reader.options.walls);
    let mut finder = walls::Finder { reader, picker, layout, library };
    sheets.iter().try_for_each(|sheet| finder.add_layer(sheet))?;
    let contents = map.infinite.then(|| finder.contents(&sheets)).flatten();
    let bounds = contents.or_else(|| layout.area([map.width, map.height]));
    let layers = sheets.iter().filter(|sheet| sheet.layer.image.is_empty());
    let names: Vec<String> = layers.map(|sheet| sheet.layer.name.clone()).collect();
    let picker = finder.picker;
    picker.finish(reader, &Thing::default().and(&[], &map.properties), &names)?;
    let level = reader.level();
    (level.bounds, level.y_down) = (bounds, true);
    level.cell = grid::tile_side(level, layout.tile.x);

    if let Some(area) = bounds.filter(|area| area.is_usable() && !reader.options.skip_pictures) {
        let canvas = Canvas::new(area, argb(&map.backgroundcolor).unwrap_or_default());
        let mut painter = art::Painter { reader, canvas, layout, library, order: &map.renderorder };
        let mut visible = sheets.iter().filter(|sheet| sheet.is_visible);
        visible.try_for_each(|sheet| painter.paint_layer(sheet))?;
        reader.level().background = Some(painter.canvas.finish()?);
    }
    Ok(())
}
