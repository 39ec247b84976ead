//! Paints a level's backdrop and tiles.

use std::collections::{BTreeSet, HashMap};

use lightmesh::{Background, Point, Rect, Texture, Transform};

use super::model::{Definitions, Layer, Level};
use crate::error::{Fault, listed};
use crate::read::Reader;
use crate::read::canvas::{Canvas, Stamp, argb, faded, tinted};

pub(super) fn paint(
    reader: &mut Reader,
    definitions: &Definitions,
    levels: &[(Level, Rect)],
    area: Rect,
) -> Result<Background, Fault> {
    let mut canvas = Canvas::new(area, [0, 0, 0, 255]);
    let mut unreadable = BTreeSet::new();
    let mut open = |name: Option<&str>| -> Option<Texture> {
        let is_aseprite = |name: &&str| name.ends_with(".aseprite") || name.ends_with(".ase");
        match name.filter(|name| !is_aseprite(name)) {
            Some(name) => return reader.picture(reader.name, name),
            None => unreadable.insert(name.unwrap_or("LDtk's own icons").to_owned()),
        };
        None
    };
    for (level, area) in levels {
        canvas.fill(*area, level.color.as_deref().and_then(argb).unwrap_or([255; 4]))?;
        if let (Some(name), Some(backdrop)) = (&level.bg_rel_path, &level.backdrop)
            && let Some(texture) = open(Some(name))
        {
            let stamp =
                Stamp { frame: backdrop.crop_rect.map(|at| at as u32), ..Stamp::of(&texture) };
            let place = Transform::IDENTITY.scaled(backdrop.scale).translated(backdrop.top_left_px);
            canvas.paint(stamp, place.translated(area.min))?;
        }
        let layers = level.layer_instances.iter().flatten().rev();
        for layer in layers.filter(|layer| layer.visible != Some(false)) {
            let corner = area.min + Point::new(layer.offset_x, layer.offset_y);
            let Some(texture) = layer.tiles().next().and_then(|_| open(layer.tileset.as_deref()))
            else {
                paint_values(&mut canvas, definitions, layer, corner)?;
                continue;
            };
            let set = definitions.tileset(layer);
            let side = set.map_or(layer.cell, |set| set.tile_grid_size);
            let middle = Point::new(side.into(), side.into()) / 2.0;
            let origin = corner + middle;
            for tile in layer.tiles() {
                let tint = faded(layer.opacity.unwrap_or(1.0) * tile.a.unwrap_or(1.0));
                let stamp = Stamp {
                    frame: [tile.src[0], tile.src[1], side, side],
                    tint,
                    ..Stamp::of(&texture)
                };
                let flips = [1, 2].map(|bit| if tile.f & bit == 0 { 1.0 } else { -1.0 });
                canvas.paint(
                    stamp,
                    Transform::at(-middle).scaled(flips).translated(origin).translated(tile.px),
                )?;
            }
        }
    }
    if !unreadable.is_empty() {
        reader.warn(format!("art from {} is not drawn; export it as PNG", listed(unreadable)));
    }
    canvas.finish()
}

/// Where no tiles cover an IntGrid, the editor shows each value's colour.
fn paint_values(
    canvas: &mut Canvas,
    definitions: &Definitions,
    layer: &Layer,
    corner: Point,
) -> Result<(), Fault> {
    let values = definitions.layer(layer).into_iter().flat_map(|it| it.values());
    let colors: HashMap<_, _> =
        values.filter_map(|(number, it)| Some((number, argb(it.color.as_deref()?)?))).collect();
    let place = Transform::IDENTITY.scaled([f64::from(layer.cell); 2]).translated(corner);
    for (cell, value) in layer.cells() {
        if let Some(&color) = colors.get(&value) {
            let area =
                Rect::new(place.apply(cell), place.apply(cell.map(|at| f64::from(at) + 1.0)));
            canvas.fill(area, tinted(color, faded(layer.opacity.unwrap_or(1.0))))?;
        }
    }
    Ok(())
}
