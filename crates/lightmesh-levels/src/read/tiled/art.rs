//! Paints the visible layers, or stands their tiles up as sprites.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use lightmesh::{Point, Texture, Transform};

use super::layers::Sheet;
use super::layout::Layout;
use super::model::Orientation;
use super::objects::Instance;
use super::tiles::{Library, Placed};
use crate::error::{Fault, Place};
use crate::read::canvas::{Canvas, Stamp, argb, faded, tinted};
use crate::read::{Reader, upright};

pub(super) struct Painter<'p, 'a> {
    pub reader: &'p mut Reader<'a>,
    pub canvas: Canvas,
    pub layout: Layout,
    pub library: &'p Library,
    /// Such as `right-down`. Only orthogonal and oblique maps heed it.
    pub order: &'p str,
    /// The tiles of upright layers, each with its tint and its place.
    pub standing: Vec<(Brush, [u8; 4], Transform)>,
}

/// A tile that is ready to paint.
#[derive(Clone)]
pub(super) struct Brush {
    texture: Texture,
    frame: [u32; 4],
    key: Option<[u8; 4]>,
}

impl Brush {
    fn stamp(&self, tint: [u8; 4]) -> Stamp<'_> {
        Stamp { image: &self.texture, frame: self.frame, tint, key: self.key }
    }
}

impl Painter<'_, '_> {
    pub fn paint_layer(&mut self, sheet: &Sheet) -> Result<(), Fault> {
        let stands = sheet.thing.is_upright(&self.reader.options.upright);
        self.paint_tiles(sheet, stands)?;
        self.paint_objects(sheet, stands)?;
        if sheet.layer.image.is_empty() { Ok(()) } else { self.paint_picture(sheet) }
    }

    /// Gives the level its background and its sprites.
    pub fn finish(self) -> Result<(), Fault> {
        let pieces = self.standing.iter().map(|(brush, tint, place)| (brush.stamp(*tint), *place));
        let (level, canvas) = (self.reader.level(), Some(self.canvas).filter(|it| !it.is_blank()));
        level.sprites = upright::sprites(&pieces.collect::<Vec<_>>())?;
        level.background = canvas.map(Canvas::finish).transpose()?;
        Ok(())
    }

    fn put(
        &mut self,
        brush: &Brush,
        tint: [u8; 4],
        place: Transform,
        stands: bool,
    ) -> Result<(), Fault> {
        if !stands {
            return self.canvas.paint(brush.stamp(tint), place);
        }
        if self.standing.len() == upright::MOST_TILES {
            return Err(Place::File
                .fault(format!("more than {} of its tiles stand upright", upright::MOST_TILES)));
        }
        self.standing.push((brush.clone(), tint, place));
        Ok(())
    }

    fn brush(&mut self, tile: Placed) -> Option<Brush> {
        let texture = self.reader.picture(tile.file, tile.picture()?)?;
        let frame = tile.frame(texture.size()[0]);
        Some(Brush { texture, frame, key: argb(&tile.set.transparentcolor) })
    }

    fn paint_tiles(&mut self, sheet: &Sheet, stands: bool) -> Result<(), Fault> {
        let layout = self.layout;
        let sign = |word| {
            let is_reversed =
                matches!(layout.orientation, Orientation::Orthogonal | Orientation::Oblique)
                    && self.order.contains(word);
            if is_reversed { -1.0 } else { 1.0 }
        };
        let (across, down) = (sign("left"), sign("up"));
        // Tall tiles overlap those behind them, across chunks too.
        let mut tiles: Vec<([i32; 2], u32)> = sheet.tiles().collect();
        tiles.sort_by(|a, b| {
            let [a, b] = [a, b].map(|tile| layout.anchor(tile.0));
            (a.y * down).total_cmp(&(b.y * down)).then((a.x * across).total_cmp(&(b.x * across)))
        });
        let mut brushes = HashMap::new();
        for (cell, gid) in tiles {
            let (brush, place) = match brushes.entry(gid) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(slot) => {
                    let tile = self.library.tile(gid).map_err(|it| Fault::at(sheet.item(), it))?;
                    slot.insert((self.brush(tile.still()), tile.still().in_cell(&layout)))
                }
            };
            if let Some(brush) = brush {
                let place = place.translated(layout.anchor(cell) + sheet.offset);
                self.put(brush, sheet.tint, place, stands)?;
            }
        }
        Ok(())
    }

    fn paint_objects(&mut self, sheet: &Sheet, stands: bool) -> Result<(), Fault> {
        let mut objects: Vec<_> = sheet.layer.objects.iter().collect();
        if sheet.layer.draworder != "index" {
            let depth = |x, y| self.layout.objects.apply([x, y]).y;
            objects.sort_by(|a, b| depth(a.x, a.y).total_cmp(&depth(b.x, b.y)));
        }
        for object in objects {
            let instance =
                Instance::new(object, self.library).map_err(|it| Fault::at(sheet.item(), it))?;
            if let Some(tile) =
                instance.tile.filter(|_| instance.get(|it| it.visible) != Some(false))
                && let Some(brush) = self.brush(tile.still())
            {
                let tint = tinted(sheet.tint, faded(instance.get(|it| it.opacity).unwrap_or(1.0)));
                let place = instance.place(&self.layout).translated(sheet.offset);
                self.put(&brush, tint, place, stands)?;
            }
        }
        Ok(())
    }

    fn paint_picture(&mut self, sheet: &Sheet) -> Result<(), Fault> {
        let (layer, area) = (sheet.layer, self.canvas.area());
        let Some(texture) = self.reader.picture(self.reader.name, &layer.image) else {
            return Ok(());
        };
        let stamp =
            Stamp { tint: sheet.tint, key: argb(&layer.transparentcolor), ..Stamp::of(&texture) };
        let [width, height] = texture.size().map(f64::from);
        let [from, to] = [area.min, area.max].map(|corner| corner - sheet.offset);
        let copies = |repeats: bool, from: f64, to: f64| match repeats {
            true => from.floor() as i32..=to as i32,
            false => 0..=0,
        };
        for row in copies(layer.repeaty, from.y / height, to.y / height) {
            for column in copies(layer.repeatx, from.x / width, to.x / width) {
                let corner = Point::new(f64::from(column) * width, f64::from(row) * height);
                self.canvas.paint(stamp, Transform::at(corner + sheet.offset))?;
            }
        }
        Ok(())
    }
}
