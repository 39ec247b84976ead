//! Tilesets and templates, and how a tile is placed.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use lightmesh::{Point, Rect, Transform};

use super::layers::Sheet;
use super::layout::Layout;
use super::model::{self, Orientation, Template, Tile, Tileset};
use crate::error::Fault;
use crate::files::beside;
use crate::read::Reader;

const FLIP_X: u32 = 1 << 31;
const FLIP_Y: u32 = 1 << 30;
/// On a hexagonal map this turns a tile by 60°, and the next by 120°.
const DIAGONAL: u32 = 1 << 29;
const THIRD_TURN: u32 = 1 << 28;
pub(super) const FLAGS: u32 = FLIP_X | FLIP_Y | DIAGONAL | THIRD_TURN;

/// Every tileset and template that a map uses.
#[derive(Default)]
pub(super) struct Library {
    /// Each with the file that its paths start from.
    sets: Vec<(Tileset, PathBuf)>,
    by_path: HashMap<PathBuf, usize>,
    /// The map's first gids in rising order, and their sets.
    ranges: Vec<Range>,
    pub templates: HashMap<String, (model::Object, Option<Range>)>,
}

pub(super) type Range = (u32, usize);

/// A tile, with its flips.
#[derive(Clone, Copy)]
pub(super) struct Placed<'l> {
    pub set: &'l Tileset,
    pub tile: Option<&'l Tile>,
    /// The file that the path of its picture starts from.
    pub file: &'l Path,
    id: u32,
    flags: u32,
}

impl Library {
    pub fn open(reader: &mut Reader, sets: Vec<Tileset>) -> Result<Self, Fault> {
        let mut library = Self::default();
        for set in sets {
            let range = library.add(reader, set, reader.name)?;
            library.ranges.push(range);
        }
        library.ranges.sort_unstable();
        Ok(library)
    }

    fn add(&mut self, reader: &mut Reader, mut set: Tileset, file: &Path) -> Result<Range, Fault> {
        let (first, mut file) = (set.firstgid, file.to_owned());
        if let Some(source) = set.source.take() {
            file = beside(&file, &source);
            if let Some(&index) = self.by_path.get(&file) {
                return Ok((first, index));
            }
            set = model::parse(&reader.bytes(&file)?).map_err(|fault| fault.within(&file))?;
            self.by_path.insert(file.clone(), self.sets.len());
        }
        let mut old = std::mem::take(&mut set.tileproperties);
        for tile in &mut set.tiles {
            if let Some(properties) = old.remove(&tile.id) {
                tile.properties = properties;
            }
            // Its walls depend on its size, so this picture is opened even where none is wanted.
            let has_size = tile.width.unwrap_or(tile.imagewidth) > 0 || tile.image.is_empty();
            if !has_size && let Some(picture) = reader.picture(&file, &tile.image) {
                [tile.imagewidth, tile.imageheight] = picture.size();
            }
        }
        let rest =
            old.into_iter().map(|(id, properties)| Tile { id, properties, ..Tile::default() });
        set.tiles.extend(rest);
        set.tiles.sort_by_key(|tile| tile.id);
        self.sets.push((set, file));
        Ok((first, self.sets.len() - 1))
    }

    pub fn open_templates(&mut self, reader: &mut Reader, sheets: &[Sheet]) -> Result<(), Fault> {
        let objects = sheets.iter().flat_map(|sheet| &sheet.layer.objects);
        for name in objects.filter_map(|object| object.template.as_ref()) {
            if !self.templates.contains_key(name) {
                let file = beside(reader.name, name);
                let Template { tileset, object } =
                    model::parse(&reader.bytes(&file)?).map_err(|fault| fault.within(&file))?;
                let range = tileset.map(|set| self.add(reader, set, &file)).transpose()?;
                self.templates.insert(name.clone(), (object, range));
            }
        }
        Ok(())
    }

    /// The tile that the map means by `gid`.
    pub fn tile(&self, gid: u32) -> Result<Placed<'_>, String> {
        let after = self.ranges.partition_point(|range| range.0 <= gid & !FLAGS);
        self.tile_in(self.ranges[..after].last().copied(), gid)
    }

    pub fn tile_in(&self, range: Option<Range>, gid: u32) -> Result<Placed<'_>, String> {
        let found =
            range.and_then(|(first, index)| Some(((gid & !FLAGS).checked_sub(first)?, index)));
        let (id, index) = found.ok_or_else(|| format!("tile {} is in no tileset", gid & !FLAGS))?;
        let (set, file) = &self.sets[index];
        Ok(Placed { set, tile: None, file, id, flags: gid & FLAGS }.numbered(id))
    }
}

impl<'l> Placed<'l> {
    fn numbered(self, id: u32) -> Self {
        let found = self.set.tiles.binary_search_by_key(&id, |tile| tile.id);
        Self { tile: found.ok().map(|at| &self.set.tiles[at]), id, ..self }
    }

    /// The tile that is drawn for it: the first of its animation, if it has one.
    pub fn still(self) -> Self {
        self.tile.and_then(|it| it.animation.first()).map_or(self, |it| self.numbered(it.tileid))
    }

    /// Its entry, if it has a picture to itself.
    fn alone(&self) -> Option<&'l Tile> {
        self.tile.filter(|tile| !tile.image.is_empty())
    }

    /// The name of its picture.
    pub fn picture(&self) -> Option<&'l str> {
        Some(&**self.alone().map_or(&self.set.image, |it| &it.image)).filter(|it| !it.is_empty())
    }

    /// Its left, top, width and height in a picture of this width. Tiled too counts the columns
    /// there, whatever the tileset states.
    pub fn frame(&self, picture_width: u32) -> [u32; 4] {
        let [width, height] = self.size();
        if let Some(tile) = self.alone() {
            return [tile.x, tile.y, width, height];
        }
        let &Tileset { margin, spacing, .. } = self.set;
        let pitch = [width, height].map(|side| side.saturating_add(spacing).max(1));
        let columns =
            (picture_width.saturating_add(spacing).saturating_sub(margin) / pitch[0]).max(1);
        let start = |index: u32, pitch: u32| index.saturating_mul(pitch).saturating_add(margin);
        [start(self.id % columns, pitch[0]), start(self.id / columns, pitch[1]), width, height]
    }

    fn size(&self) -> [u32; 2] {
        let own =
            |it: &Tile| [it.width.unwrap_or(it.imagewidth), it.height.unwrap_or(it.imageheight)];
        let own = self.alone().map(own).filter(|size| !size.contains(&0));
        own.unwrap_or([self.set.tilewidth, self.set.tileheight])
    }

    /// The box of its own pixels.
    pub fn area(&self) -> Rect {
        Rect::new(Point::ZERO, self.size().map(|side| f64::from(side.max(1))))
    }

    /// From its own pixels to the screen, for a cell whose anchor is the origin.
    pub fn in_cell(&self, layout: &Layout) -> Transform {
        let size = if self.set.tilerendersize == "grid" { layout.tile } else { self.area().max };
        self.in_box(size, layout)
    }

    /// From its own pixels to a box of this size whose bottom left corner is the origin.
    pub fn in_box(&self, mut size: Point, layout: &Layout) -> Transform {
        let own = self.area().max;
        let mut scale = [size.x / own.x, size.y / own.y];
        if self.set.fillmode == "preserve-aspect-fit" {
            scale = [scale[0].min(scale[1]); 2];
        }
        let has = |flag| self.flags & flag != 0;
        let mut place = Transform::at(-own / 2.0).scaled(scale);
        let is_hexagon = layout.orientation == Orientation::Hexagonal;
        if has(DIAGONAL) && !is_hexagon {
            place = place.then(Transform {
                x_axis: Point::new(0.0, 1.0),
                y_axis: Point::new(1.0, 0.0),
                ..Transform::IDENTITY
            });
            size = Point::new(size.y, size.x);
        }
        place = place.scaled([FLIP_X, FLIP_Y].map(|flag| if has(flag) { -1.0 } else { 1.0 }));
        if is_hexagon {
            let sixths = u8::from(has(DIAGONAL)) + 2 * u8::from(has(THIRD_TURN));
            place = place.rotated(f64::from(60 * sixths).to_radians());
        }
        let offset = self.set.tileoffset;
        place.translated([size.x / 2.0 + offset.x * scale[0], offset.y * scale[1] - size.y / 2.0])
    }

    /// Where, as shares of its size from the bottom left, an object of this tile has its position.
    pub fn alignment(&self, layout: &Layout) -> Point {
        let name = match &*self.set.objectalignment {
            "" | "unspecified" if layout.orientation == Orientation::Isometric => "bottom",
            "" | "unspecified" => "bottomleft",
            name => name,
        };
        let share = |low, high| {
            if name.contains(low) {
                0.0
            } else if name.contains(high) {
                1.0
            } else {
                0.5
            }
        };
        Point::new(share("left", "right"), -share("bottom", "top"))
    }
}
