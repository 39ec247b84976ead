//! What has been seen.

mod bitmap;
mod block;
mod raster;
mod saved;
mod stencil;
mod tiles;

use crate::base::{BadValue, Error, FogError, IntoPoint, MAX_COORDINATE, Point};
use crate::geometry::Shape;
use crate::sight::Region;
use bitmap::Rim;
pub(crate) use block::Block;
pub use raster::FogRaster;
use saved::Fingerprint;
use stencil::{REACH, Stencil};
use tiles::{Key, SIDE, Tile, Tiles};

/// What a player knows of a place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum FogState {
    /// Never seen.
    Unseen,
    /// Seen before, but not now.
    Remembered,
    /// Seen now.
    InView,
}

/// The fog of war of one player or team: what they see now, and what they remember.
///
/// Memory is a sparse raster of square cells with a corner at the origin. A cell is remembered
/// only once all of it has been seen at one time, so nothing is revealed across a wall.
///
/// ```
/// use lightmesh::{Eye, Fog, FogState, Occluder, Scene, Shape};
/// let scene = Scene::new([Occluder::wall(Shape::segment([5, -9], [5, 9]))])?;
/// let mut fog = Fog::new(0.25)?;
/// fog.see([&scene.view(Eye::at([3, 0]).range(4.0))?])?;
/// fog.see([&scene.view(Eye::at([-3, 0]).range(4.0))?])?;
/// assert_eq!(fog.state([-2, 0]), FogState::InView);
/// assert_eq!(fog.state([4.9, 0.0]), FogState::Remembered);
/// assert_eq!(fog.state([5.1, 0.0]), FogState::Unseen);
/// # Ok::<(), lightmesh::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Fog {
    cell: f64,
    tiles: Tiles,
    fingerprint: Fingerprint,
    views: Vec<Region>,
    outline: Vec<Point>,
    stencil: Stencil,
}

impl Fog {
    /// Fog over everything, in cells with sides of `cell_size`.
    ///
    /// # Errors
    /// The size is not from 1e-15 to 1e15.
    pub fn new(cell_size: f64) -> Result<Self, Error> {
        let is_good = (1.0 / MAX_COORDINATE..=MAX_COORDINATE).contains(&cell_size);
        BadValue::check(is_good, "the fog's cell size", cell_size, "from 1e-15 to 1e15")?;
        let (tiles, fingerprint, views, outline, stencil) = Default::default();
        Ok(Self { cell: cell_size, tiles, fingerprint, views, outline, stencil })
    }

    /// The side of a cell.
    pub fn cell_size(&self) -> f64 {
        self.cell
    }

    /// Grows whenever what is remembered changes. It means nothing to another process.
    pub fn revision(&self) -> u64 {
        self.tiles.revision()
    }

    /// Makes these regions what is in view, in place of the last ones, and remembers them.
    ///
    /// # Errors
    /// As [`Self::remember`]. The regions before the one at fault are seen.
    pub fn see<'a>(&mut self, regions: impl IntoIterator<Item = &'a Region>) -> Result<(), Error> {
        self.see_where(regions.into_iter().map(|region| (region, None::<fn(&mut Block)>)))
    }

    /// As [`Self::see`], remembering of each region only what its `sift`, if any, leaves.
    pub(crate) fn see_where<'a>(
        &mut self,
        views: impl IntoIterator<Item = (&'a Region, Option<impl FnMut(&mut Block)>)>,
    ) -> Result<(), Error> {
        let mut count = 0;
        let result = views.into_iter().try_for_each(|(region, sift)| {
            match sift {
                Some(sift) => self.remember_sifted(region, sift)?,
                None => self.remember(region)?,
            }
            match self.views.get_mut(count) {
                Some(view) => view.clone_from(region),
                None => self.views.push(region.clone()),
            }
            count += 1;
            Ok(())
        });
        self.views.truncate(count);
        result
    }

    /// The regions that are in view.
    pub fn views(&self) -> &[Region] {
        &self.views
    }

    /// Remembers a region, without putting it in view.
    ///
    /// # Errors
    /// The region is [approximate](Region::is_approximate), or would take the fog past
    /// [`MAX_FOG_CELLS`].
    pub fn remember(&mut self, region: &Region) -> Result<(), Error> {
        self.stencil_region(region)?;
        self.add_stencil(|_, _, tile| *tile)
    }

    /// Remembers those cells of a region whose centres `is_made_out` accepts: the lit ones, say.
    /// It is asked only about cells that are not yet remembered.
    ///
    /// # Errors
    /// As [`Self::remember`].
    pub fn remember_where(
        &mut self,
        region: &Region,
        mut is_made_out: impl FnMut(Point) -> bool,
    ) -> Result<(), Error> {
        self.remember_sifted(region, |block| block.retain(&mut is_made_out))
    }

    fn remember_sifted(
        &mut self,
        region: &Region,
        mut sift: impl FnMut(&mut Block),
    ) -> Result<(), Error> {
        self.stencil_region(region)?;
        let cell = self.cell;
        self.add_stencil(|tiles, key, tile| {
            let known = tiles.get(key).unwrap_or(&[0; SIDE]);
            let mut block =
                Block::new(key, cell, std::array::from_fn(|row| tile[row] & !known[row]));
            if block.rows != [0; SIDE] {
                sift(&mut block);
            }
            block.rows
        })
    }

    /// Remembers every cell that lies wholly inside a shape. An open path is closed first.
    ///
    /// # Errors
    /// The shape has a bad number, or would take the fog past [`MAX_FOG_CELLS`].
    pub fn reveal(&mut self, shape: &Shape) -> Result<(), Error> {
        self.stencil_shape(shape, Rim::Out)?;
        self.add_stencil(|_, _, tile| *tile)
    }

    /// Forgets every cell that a shape reaches into. An open path is closed first. What is in view
    /// stays in view.
    ///
    /// # Errors
    /// The shape has a bad number, or spans more than [`MAX_FOG_CELLS`].
    pub fn hide(&mut self, shape: &Shape) -> Result<(), Error> {
        self.stencil_shape(shape, Rim::In)?;
        self.stencil
            .tiles()
            .for_each(|(key, tile)| self.tiles.combine(key, tile, |old, new| old & !new));
        Ok(())
    }

    /// Forgets everything, and ends the current views.
    pub fn clear(&mut self) {
        self.views.clear();
        let keys: Vec<Key> = self.tiles.filled().map(|(key, _)| key).collect();
        keys.into_iter().for_each(|key| self.tiles.combine(key, &[0; SIDE], |_, new| new));
    }

    /// Also remembers all that `other` does. Its views stay its own.
    ///
    /// # Errors
    /// The cell sizes differ, or the two together pass [`MAX_FOG_CELLS`].
    pub fn merge(&mut self, other: &Self) -> Result<(), Error> {
        self.check_cell(other.cell)?;
        self.check_room(other.tiles.filled().map(|(key, _)| key))?;
        other.tiles.filled().for_each(|(key, tile)| self.tiles.combine(key, tile, |a, b| a | b));
        Ok(())
    }

    /// What is known of `point`. Being in view is exact; being remembered goes by its cell.
    pub fn state(&self, point: impl IntoPoint) -> FogState {
        if self.views.iter().any(|view| view.contains(point)) {
            FogState::InView
        } else if self.remembers(point) {
            FogState::Remembered
        } else {
            FogState::Unseen
        }
    }

    /// Whether the cell that holds `point` is remembered.
    pub fn remembers(&self, point: impl IntoPoint) -> bool {
        let cells = point.into_point() / self.cell;
        let [x, y] = [cells.x, cells.y].map(|at| at.floor() as i64);
        let key = [x, y].map(|at| at.div_euclid(SIDE as i64) as i32);
        let [column, row] = [x, y].map(|at| at.rem_euclid(SIDE as i64) as usize);
        let is_in_reach = cells.x.abs() < REACH && cells.y.abs() < REACH;
        is_in_reach && self.tiles.get(key).is_some_and(|tile| tile[row] >> column & 1 == 1)
    }

    /// The area of all the remembered cells.
    pub fn remembered_area(&self) -> f64 {
        let rows = self.tiles.filled().flat_map(|(_, tile)| tile);
        rows.map(|row| u64::from(row.count_ones())).sum::<u64>() as f64 * self.cell * self.cell
    }

    fn stencil_region(&mut self, region: &Region) -> Result<(), FogError> {
        if region.is_approximate() {
            return Err(FogError::Approximate);
        }
        region.outline_into(&mut self.outline);
        self.stencil.begin([&self.outline[..]].into_iter(), self.cell)?;
        self.stencil.fill_simple(Rim::Out);
        Ok(())
    }

    fn stencil_shape(&mut self, shape: &Shape, rim: Rim) -> Result<(), Error> {
        shape.check()?;
        let rings: Vec<_> = shape.rings().collect();
        self.stencil.begin(rings.iter().copied(), self.cell)?;
        self.stencil.fill_wound(|winding| shape.encloses(winding), rim);
        Ok(())
    }

    /// Remembers what `choose` makes of each of the stencil's tiles.
    fn add_stencil(
        &mut self,
        mut choose: impl FnMut(&Tiles, Key, &Tile) -> Tile,
    ) -> Result<(), Error> {
        if !self.tiles.has_room(self.stencil.tile_count()) {
            self.check_room(self.stencil.tiles().map(|(key, _)| key))?;
        }
        for (key, tile) in self.stencil.tiles() {
            let chosen = choose(&self.tiles, key, tile);
            self.tiles.combine(key, &chosen, |old, new| old | new);
        }
        Ok(())
    }

    fn check_room(&self, keys: impl Iterator<Item = Key>) -> Result<(), FogError> {
        let new_tiles = keys.filter(|&key| self.tiles.get(key).is_none()).count();
        self.tiles.has_room(new_tiles).then_some(()).ok_or(FogError::TooLarge { cell: self.cell })
    }

    fn check_cell(&self, theirs: f64) -> Result<(), FogError> {
        (self.cell == theirs).then_some(()).ok_or(FogError::CellsDiffer { ours: self.cell, theirs })
    }
}

/// Fogs are equal when they remember the same cells, whatever is in view.
impl PartialEq for Fog {
    fn eq(&self, other: &Self) -> bool {
        self.cell == other.cell
            && self.tiles.filled().count() == other.tiles.filled().count()
            && self.tiles.filled().all(|(key, tile)| other.tiles.get(key) == Some(tile))
    }
}
