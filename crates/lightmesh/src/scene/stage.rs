use super::{Cover, Layout, Mesh, Registry, Rooms, cover};
use crate::Error;
use crate::geometry::noding::Pieces;

/// How a standing occluder differs from a wall that blocks everything.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Standing {
    Plain,
    /// Its rules must be read.
    Special,
}

/// A scene's occluders on one grid, ready for queries.
#[derive(Clone, Debug)]
pub(crate) struct Stage {
    pub layout: Layout,
    pub pieces: Pieces<Cover>,
    pub mesh: Mesh,
    pub rooms: Rooms,
    /// By index, for the occluders that were there when the mesh was made.
    pub standing: Vec<Standing>,
    /// How many of those are not plain.
    pub exceptions: usize,
    /// No standing occluder is lower than this.
    pub lowest: f64,
}

impl Stage {
    pub fn new(layout: Layout, occluders: &Registry) -> Result<Self, Error> {
        let pieces = Pieces::node(cover::soup(occluders, &layout)?, layout.tolerance)?;
        let mesh = Mesh::new(pieces.segments(), |piece| pieces.labels(piece)[0].owner(occluders));
        let rooms = Rooms::new(&mesh, &pieces, occluders);
        let standing: Vec<Standing> = (0..occluders.span() as u32)
            .map(|index| match occluders.at(index) {
                Some(occluder) if !occluder.rules.is_plain() => Standing::Special,
                _ => Standing::Plain,
            })
            .collect();
        let exceptions = standing.iter().filter(|&&state| state != Standing::Plain).count();
        let lowest = occluders.iter().map(|(_, o)| o.rules.height).fold(f64::INFINITY, f64::min);
        Ok(Self { layout, pieces, mesh, rooms, standing, exceptions, lowest })
    }
}
