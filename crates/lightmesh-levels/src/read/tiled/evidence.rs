//! Whether the collision shapes of tiles, where nothing else marks a wall, can be all the walls.
//!
//! Some games block by shapes alone. Others, platformers above all, block by whole layers, and
//! give shapes only to the slopes and coins that are not square.

use lightmesh::{Occluder, Rect};

use super::layers::Sheet;
use super::model::{Map, Orientation};
use crate::read::picker::{has_word, is_scenery};

const BACKDROP_WORDS: [&str; 6] = ["background", "bg", "backdrop", "sky", "parallax", "cloud"];
/// A layer covers the map, and shapes fill their tile, from this share on.
const NEARLY_ALL: f64 = 0.9;

/// What a tile's collision shapes are like.
#[derive(Clone, Copy, Default)]
pub(super) enum Fit {
    /// It has none.
    #[default]
    Bare,
    Full,
    Slanted,
    Partial,
}

impl Fit {
    pub fn of<'a>(shapes: impl Iterator<Item = &'a Occluder>, tile: Rect) -> Self {
        let (mut count, mut area, mut is_slanted) = (0, 0.0, false);
        for shape in shapes {
            count += 1;
            area += shape.edges().map(|[a, b]| a.cross(b)).sum::<f64>().abs() / 2.0;
            is_slanted |= shape.edges().any(|[a, b]| a.x != b.x && a.y != b.y);
        }
        match count {
            0 => Self::Bare,
            _ if area >= NEARLY_ALL * tile.size().x * tile.size().y => Self::Full,
            _ if is_slanted => Self::Slanted,
            _ => Self::Partial,
        }
    }
}

/// How many tiles of each [`Fit`] each layer has.
#[derive(Default)]
pub(super) struct Evidence<'m>(pub Vec<(&'m str, [usize; 4])>);

impl<'m> Evidence<'m> {
    pub fn has_shapes(&self) -> bool {
        self.0.iter().any(|(_, counts)| counts.iter().sum::<usize>() > counts[Fit::Bare as usize])
    }

    /// The layers whose bare tiles may be walls too.
    pub fn doubts(&self, map: &Map, sheets: &[Sheet]) -> Vec<&'m str> {
        if map.orientation != Orientation::Orthogonal {
            return Vec::new();
        }
        let used = || Rect::around(sheets.iter().flat_map(Sheet::tiles).map(|(cell, _)| cell));
        let cells = match map.infinite.then(used).flatten() {
            Some(area) => (area.size().x + 1.0) * (area.size().y + 1.0),
            None => f64::from(map.width) * f64::from(map.height),
        };
        let layers = || self.0.iter().filter(|(name, _)| !has_word(name, &BACKDROP_WORDS));
        // Seen from above, a map has a floor everywhere, which is rightly bare.
        let has_floor = layers().any(|(_, counts)| {
            counts[Fit::Slanted as usize] == 0
                && counts.iter().sum::<usize>() as f64 >= NEARLY_ALL * cells
        });
        let bare = || layers().filter(|it| it.1[Fit::Bare as usize] > 0 && !is_scenery(it.0));
        let full: usize = self.0.iter().map(|(_, counts)| counts[Fit::Full as usize]).sum();
        let blocks_by_shapes = 10 * full >= bare().map(|it| it.1[Fit::Bare as usize]).sum();
        let is_doubtful =
            |name: &&str| has_word(name, &["platform"]) || !(has_floor || blocks_by_shapes);
        bare().map(|it| it.0).filter(is_doubtful).collect()
    }
}
