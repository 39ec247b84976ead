//! Flattens groups, and decodes the tiles of each layer.

use std::borrow::Cow;
use std::io::{self, Read};

use lightmesh::Point;

use super::classes::Classes;
use super::model::{Data, Layer, Map};
use crate::error::{Fault, excerpt};
use crate::picture::from_base64;
use crate::read::canvas::{OPAQUE, argb, faded, tinted};
use crate::read::picker::Thing;

/// The most cells that a map's layers may have between them.
const MOST_CELLS: u64 = 1 << 26;

/// A layer, with all that it inherits from its groups.
pub(super) struct Sheet<'m> {
    pub layer: &'m Layer,
    pub thing: Thing<'m>,
    pub offset: Point,
    pub tint: [u8; 4],
    pub is_visible: bool,
    blocks: Vec<Block<'m>>,
}

struct Block<'m> {
    corner: [i32; 2],
    width: u32,
    gids: Cow<'m, [u32]>,
}

impl Sheet<'_> {
    /// The cell and the gid of each tile.
    pub fn tiles(&self) -> impl Iterator<Item = ([i32; 2], u32)> {
        self.blocks.iter().flat_map(|&Block { corner: [x, y], width, ref gids }| {
            let used = (0..).zip(gids.iter()).filter(|&(_, &gid)| gid & !super::tiles::FLAGS != 0);
            used.map(move |(i, &gid)| {
                ([x.wrapping_add_unsigned(i % width), y.wrapping_add_unsigned(i / width)], gid)
            })
        })
    }

    /// What an error calls it.
    pub fn item(&self) -> String {
        format!("layer {}", excerpt(&self.layer.name))
    }
}

/// Every layer and group, from the bottom up.
pub(super) fn sheets<'m>(map: &'m Map, classes: &'m Classes) -> Result<Vec<Sheet<'m>>, Fault> {
    let (mut sheets, mut cells) = (Vec::<Sheet>::new(), 0_u64);
    let mut waiting: Vec<(&Layer, Option<usize>)> =
        map.layers.iter().rev().map(|it| (it, None)).collect();
    while let Some((layer, group)) = waiting.pop() {
        let group = group.map(|index| &sheets[index]);
        let tint =
            tinted(argb(&layer.tintcolor).unwrap_or(OPAQUE), faded(layer.opacity.unwrap_or(1.0)));
        let thing = group.map(|it| it.thing.clone()).unwrap_or_default().named(&layer.name);
        let shift = if layer.image.is_empty() { Point::ZERO } else { Point::new(layer.x, layer.y) };
        let mut sheet = Sheet {
            layer,
            thing: classes.with(classes.classed(thing, &layer.class, "layer"), &layer.properties),
            offset: group.map_or(Point::ZERO, |it| it.offset)
                + Point::new(layer.offsetx, layer.offsety)
                + shift,
            tint: tinted(tint, group.map_or(OPAQUE, |it| it.tint)),
            is_visible: layer.visible != Some(false) && group.is_none_or(|it| it.is_visible),
            blocks: Vec::new(),
        };
        let whole = layer.data.iter().map(|data| ([0, 0], layer.width, layer.height, data));
        let chunks = layer.chunks.iter().map(|it| ([it.x, it.y], it.width, it.height, &it.data));
        for (corner, width, height, data) in whole.chain(chunks) {
            let count = u64::from(width) * u64::from(height);
            cells = cells.saturating_add(count);
            if cells > MOST_CELLS {
                let cause = format!(
                    "with its {width} × {height}, the map passes the limit of {MOST_CELLS} cells"
                );
                return Err(Fault::at(sheet.item(), cause));
            }
            let gids =
                decode(layer, data, count).map_err(|cause| Fault::at(sheet.item(), cause))?;
            if gids.len() as u64 != count {
                let found =
                    if gids.len() as u64 > count { "more".into() } else { gids.len().to_string() };
                let cause = format!("it should have {width} × {height} tiles, but has {found}");
                return Err(Fault::at(sheet.item(), cause));
            }
            sheet.blocks.push(Block { corner, width, gids });
        }
        waiting.extend(layer.layers.iter().rev().map(|inner| (inner, Some(sheets.len()))));
        sheets.push(sheet);
    }
    Ok(sheets)
}

/// Unpacks no more than one tile past the `count` that is expected.
fn decode<'m>(layer: &Layer, data: &'m Data, count: u64) -> io::Result<Cow<'m, [u32]>> {
    let text = match data {
        Data::Numbers(gids) => return Ok(gids.into()),
        Data::Text(text) => text,
    };
    if layer.encoding != "base64" {
        let bad = |word| io::Error::other(format!("{} is not a tile's number", excerpt(word)));
        let words = text.split(',').map(str::trim).filter(|word| !word.is_empty());
        return words.map(|word| word.parse::<u32>().map_err(|_| bad(word))).collect();
    }
    let packed = from_base64(text)?;
    let source: Box<dyn Read> = match &*layer.compression {
        "" => Box::new(&*packed),
        "zlib" => Box::new(flate2::bufread::ZlibDecoder::new(&*packed)),
        "gzip" => Box::new(flate2::bufread::GzDecoder::new(&*packed)),
        "zstd" => {
            Box::new(ruzstd::decoding::StreamingDecoder::new(&*packed).map_err(io::Error::other)?)
        }
        other => {
            return Err(io::Error::other(format!("the compression {} is unknown", excerpt(other))));
        }
    };
    let mut bytes = Vec::new();
    source.take(4 * (count + 1)).read_to_end(&mut bytes)?;
    Ok(bytes.as_chunks().0.iter().map(|&gid| u32::from_le_bytes(gid)).collect())
}
