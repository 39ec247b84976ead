use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use super::map::TileMap;
use crate::base::{BadValue, Error, OccluderId, Rect};
use crate::geometry::Bits;
use crate::scene::{Occluder, Rules, Scene};

/// Tiles along a chunk's side: few enough that a view near an edit meets few loose edges, and
/// enough that the seams add little.
const CHUNK: u32 = 16;

/// Keeps a [`TileMap`] in a [`Scene`], among other occluders and for lights to use.
///
/// The tiles are solids of 16 × 16 tiles each, and an edit replaces only the one that it touches.
/// A layer serves one scene.
///
/// ```
/// use lightmesh::{Scene, TileLayer, TileMap};
///
/// let map = TileMap::from_rows(&["..#..", "..#..", "..#.."])?;
/// let mut scene = Scene::bounded(map.bounds(), [])?;
/// let mut layer = TileLayer::new(map);
/// layer.sync(&mut scene)?;
/// assert!(!scene.sees([0.5, 1.5], [4.5, 1.5])?);
///
/// layer.set([2, 1], false)?;
/// layer.sync(&mut scene)?;
/// assert!(scene.sees([0.5, 1.5], [4.5, 1.5])?);
/// # Ok::<(), lightmesh::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct TileLayer {
    map: TileMap,
    rules: Rules,
    /// The columns and rows of chunks that the scene should hold.
    loaded: [Range<u32>; 2],
    /// The solids that it does hold.
    solids: BTreeMap<[u32; 2], OccluderId>,
    stale: BTreeSet<[u32; 2]>,
}

impl TileLayer {
    /// A layer of tiles that block everything. None is in a scene until [`Self::sync`].
    pub fn new(map: TileMap) -> Self {
        Self::with_rules(map, Rules::default())
    }

    /// A layer whose tiles have a height, or block only some channels.
    pub fn with_rules(map: TileMap, rules: Rules) -> Self {
        Self { map, rules, loaded: [0..0, 0..0], solids: BTreeMap::new(), stale: BTreeSet::new() }
    }

    /// The tiles.
    pub fn map(&self) -> &TileMap {
        &self.map
    }

    /// The solids that the scene holds for it.
    pub fn solids(&self) -> impl Iterator<Item = OccluderId> {
        self.solids.values().copied()
    }

    /// As [`TileMap::set`]. The scene changes at the next [`Self::sync`].
    ///
    /// # Errors
    /// The tile is outside the map.
    pub fn set(&mut self, tile: [u32; 2], is_solid: bool) -> Result<bool, BadValue> {
        let changes = self.map.set(tile, is_solid)?;
        self.stale.extend(changes.then_some(tile.map(|k| k / CHUNK)));
        Ok(changes)
    }

    /// Brings the scene up to date with the whole map. After the first call, or many edits,
    /// [`Scene::settle`] makes views faster.
    ///
    /// # Errors
    /// As [`Scene::add`] and [`Scene::remove`].
    pub fn sync(&mut self, scene: &mut Scene) -> Result<(), Error> {
        self.sync_area(scene, self.map.bounds())
    }

    /// Makes the scene hold only the chunks that `area` overlaps, for a map too large to hold
    /// whole. The area must cover the range of every eye and light.
    ///
    /// # Errors
    /// As [`Self::sync`], or the area is not usable.
    pub fn sync_area(&mut self, scene: &mut Scene, area: Rect) -> Result<(), Error> {
        if !area.is_usable() {
            return Err(Error::BadBounds(area));
        }
        let to_chunks =
            |tiles: Range<usize>| tiles.start as u32 / CHUNK..(tiles.end as u32).div_ceil(CHUNK);
        let wanted = self.map.tiles_in(area).map(to_chunks);
        if wanted != self.loaded {
            for ([columns, rows], other) in [(&wanted, &self.loaded), (&self.loaded, &wanted)] {
                let chunks = columns.clone().flat_map(|x| rows.clone().map(move |y| [x, y]));
                self.stale.extend(chunks.filter(|&chunk| !holds(other, chunk)));
            }
            self.loaded = wanted;
        }
        // A chunk stays stale until it is done, so that a failed call can be repeated.
        while let Some(&chunk) = self.stale.first() {
            if let Some(id) = self.solids.remove(&chunk) {
                scene.remove(id)?;
            }
            if let Some(solid) = self.solid(chunk) {
                self.solids.insert(chunk, scene.add(solid)?);
            }
            self.stale.pop_first();
        }
        Ok(())
    }

    /// What the scene should hold for a chunk.
    fn solid(&self, chunk: [u32; 2]) -> Option<Occluder> {
        let [x, y] = holds(&self.loaded, chunk).then_some(chunk.map(|k| k * CHUNK))?;
        let is_solid = |dx: usize, dy: usize| self.map.is_solid([x + dx as u32, y + dy as u32]);
        let part = Bits::from_fn(CHUNK as usize, CHUNK as usize, is_solid);
        part.words.iter().any(|&word| word != 0).then(|| {
            let mut solid = Occluder::solid(self.map.shape_of(&part, [x, y]));
            solid.rules = self.rules;
            solid
        })
    }
}

fn holds([columns, rows]: &[Range<u32>; 2], [x, y]: [u32; 2]) -> bool {
    columns.contains(&x) && rows.contains(&y)
}
