//! Paints a level's backdrop and tiles.

use std::collections::BTreeSet;

use lightmesh::{Background, Point, Rect, Texture, Transform};

use super::model::{Definitions, Level};
use crate::error::{Fault, listed};
use crate::files::beside;
use crate::read::Reader;
use crate::read::canvas::{Canvas, Stamp, argb, faded};

pub(super) fn paint(
    reader: &mut Reader,
    definitions: &Definitions,
    levels: &[(Level, Rect)],
    area: Rect,
) -> Result<Background, Fault> {
    let mut canvas = Canvas::new(area, [0, 0, 0, 255]);
    let mut unreadable = BTreeSet::new();
    let mut open = |name: Option<&str>| -> Result<Option<Texture>, Fault> {
        let is_aseprite = |name: &&str| name.ends_with(".aseprite") || name.ends_with(".ase");
        match name.filter(|name| !is_aseprite(name)) {
            Some(name) => return reader.texture(&beside(reader.name, name)).map(Some),
            None => unreadable.insert(name.unwrap_or("LDtk's own icons").to_owned()),
        };
        Ok(None)
    };
    for (level, area) in levels {
        canvas.fill(*area, level.color.as_deref().and_then(argb).unwrap_or([255; 4]))?;
        if let (Some(name), Some(backdrop)) = (&level.bg_rel_path, &level.backdrop)
            && let Some(texture) = open(Some(name))?
        {
            let stamp =
                Stamp { frame: backdrop.crop_rect.map(|at| at as u32), ..Stamp::of(&texture) };
            let place = Transform::IDENTITY.scaled(backdrop.scale).translated(backdrop.top_left_px);
            canvas.paint(stamp, place.translated(area.min))?;
        }
        let layers = level.layer_instances.iter().flatten().rev();
        for layer in layers.filter(|layer| layer.visible != Some(false)) {
            let tiles = || layer.auto_layer_tiles.iter().chain(&layer.grid_tiles);
            let texture = tiles().next().map(|_| open(layer.tileset.as_deref())).transpose()?;
            let Some(texture) = texture.flatten() else { continue };
            let set = definitions.tilesets.iter().find(|set| Some(set.uid) == layer.tileset_uid);
            let side = set.map_or(layer.cell, |set| set.tile_grid_size);
            let middle = Point::new(side.into(), side.into()) / 2.0;
            let origin = area.min + Point::new(layer.offset_x, layer.offset_y) + middle;
            for tile in tiles() {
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
