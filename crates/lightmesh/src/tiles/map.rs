use std::ops::Range;

use crate::base::{BadValue, Error, IntoPoint, Point, Rect, fresh_revision};
use crate::geometry::{Bits, Shape};
use crate::scene::{Layout, Occluder, Registry, Scene};

/// The most tiles along either side of a [`TileMap`].
pub const MAX_TILES_ACROSS: u32 = 1 << 15;
/// The fewest grid units across a tile: well above the contact tolerance.
const LEAST_UNITS: f64 = 64.0;

/// A grid of solid and free tiles that answers what can be seen with nothing to build, so that an
/// edit costs one bit. The world ends at its edge.
///
/// Tile (x, y) is the unit square from (x, y) to (x + 1, y + 1) until the map is
/// [`placed`](Self::placed).
///
/// ```
/// use lightmesh::TileMap;
///
/// let mut map = TileMap::from_rows(&["..#..", "..#..", "..#.."])?;
/// assert_eq!(map.view([0.5, 1.5])?.area(), 6.0);
/// map.set([2, 1], false)?;
/// assert!(map.cells_seen_from([0, 1], 8.0)?.contains([4, 1]));
/// # Ok::<(), lightmesh::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct TileMap {
    pub(crate) solid: Bits,
    origin: Point,
    tile_size: f64,
    /// The grid that a scene of these tiles has, so that both give the same regions.
    pub(crate) layout: Layout,
    /// Where the lines between columns, and between rows, lie on that grid.
    pub(crate) lines: [Vec<i32>; 2],
    revision: u64,
}

impl TileMap {
    /// A map of free tiles.
    ///
    /// # Errors
    /// A side is 0, or passes [`MAX_TILES_ACROSS`].
    pub fn new(width: u32, height: u32) -> Result<Self, BadValue> {
        Self::from_fn(width, height, |_, _| false)
    }

    /// A map whose tile (x, y) is solid where `is_solid(x, y)`.
    ///
    /// # Errors
    /// As [`Self::new`].
    pub fn from_fn(
        width: u32,
        height: u32,
        mut is_solid: impl FnMut(u32, u32) -> bool,
    ) -> Result<Self, BadValue> {
        let is_sized = [width, height].iter().all(|side| (1..=MAX_TILES_ACROSS).contains(side));
        BadValue::check(is_sized, "the map's size", (width, height), "from 1 to 32768 each way")?;
        let solid =
            Bits::from_fn(width as usize, height as usize, |x, y| is_solid(x as u32, y as u32));
        Self::lay_out(solid, Point::ZERO, 1.0)
    }

    /// A map drawn as text, in which `#` is solid. The first row has y = 0.
    ///
    /// # Errors
    /// As [`Self::new`], or the rows differ in length.
    pub fn from_rows(rows: &[impl AsRef<str>]) -> Result<Self, BadValue> {
        let rows: Vec<Vec<char>> = rows.iter().map(|row| row.as_ref().chars().collect()).collect();
        let width = rows.first().map_or(0, Vec::len);
        if let Some(y) = rows.iter().position(|row| row.len() != width) {
            return Err(BadValue::new(
                format!("the length of row {y}"),
                rows[y].len(),
                "that of row 0",
            ));
        }
        let [width, height] = [width, rows.len()].map(|side| side.try_into().unwrap_or(u32::MAX));
        Self::from_fn(width, height, |x, y| rows[y as usize][x as usize] == '#')
    }

    /// Puts the least corner of tile (0, 0) at `origin`, and makes each tile `tile_size` across.
    ///
    /// # Errors
    /// A bad number, or tiles too small to tell apart that far from zero.
    pub fn placed(self, origin: impl IntoPoint, tile_size: f64) -> Result<Self, BadValue> {
        Self::lay_out(self.solid, origin.into_point(), tile_size)
    }

    fn lay_out(solid: Bits, origin: Point, tile_size: f64) -> Result<Self, BadValue> {
        BadValue::check_point("the map's origin", origin)?;
        let size = Point::new(solid.width as f64, solid.height as f64);
        let bounds = Rect::new(origin, origin + size * tile_size);
        let bad_size = || {
            BadValue::new("the tile size", tile_size, "above 0, and in scale with the map's origin")
        };
        let layout =
            bounds.is_usable().then(|| Layout::new(bounds, true, 0.0, &Registry::default()));
        let layout = layout
            .filter(|layout| layout.grid.scale * tile_size >= LEAST_UNITS)
            .ok_or_else(bad_size)?;
        let snap = |x: usize, y: usize| {
            layout.grid.snap(origin + Point::new(x as f64, y as f64) * tile_size)
        };
        let lines = [
            (0..=solid.width).map(|x| snap(x, 0).x).collect(),
            (0..=solid.height).map(|y| snap(0, y).y).collect(),
        ];
        Ok(Self { solid, origin, tile_size, layout, lines, revision: fresh_revision() })
    }

    /// The width and height in tiles.
    pub fn size(&self) -> [u32; 2] {
        [self.solid.width as u32, self.solid.height as u32]
    }

    /// The side of one tile.
    pub fn tile_size(&self) -> f64 {
        self.tile_size
    }

    /// The part of the world that the map covers.
    pub fn bounds(&self) -> Rect {
        self.layout.area
    }

    /// A number that changes with every edit.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// Whether the tile is solid. None outside the map is.
    #[inline]
    pub fn is_solid(&self, [x, y]: [u32; 2]) -> bool {
        self.solid.get(x.into(), y.into())
    }

    /// Makes a tile solid or free, and returns whether that changed it.
    ///
    /// # Errors
    /// The tile is outside the map.
    #[inline]
    pub fn set(&mut self, tile: [u32; 2], is_solid: bool) -> Result<bool, BadValue> {
        self.check_tile(tile)?;
        let changes = self.is_solid(tile) != is_solid;
        if changes {
            self.solid.set(tile[0] as usize, tile[1] as usize, is_solid);
            self.revision = fresh_revision();
        }
        Ok(changes)
    }

    /// The tile that holds `point`, if one does.
    pub fn tile_at(&self, point: impl IntoPoint) -> Option<[u32; 2]> {
        let (Point { x, y }, [width, height]) = (self.to_tiles(point.into_point()), self.size());
        let is_inside = (0.0..width.into()).contains(&x) && (0.0..height.into()).contains(&y);
        is_inside.then_some([x as u32, y as u32])
    }

    /// The middle of a tile.
    pub fn center(&self, [x, y]: [u32; 2]) -> Point {
        self.to_world(Point::new(f64::from(x) + 0.5, f64::from(y) + 0.5))
    }

    /// The outline of the solid tiles, with straight runs merged.
    pub fn shape(&self) -> Shape {
        self.shape_of(&self.solid, [0, 0])
    }

    /// A scene of the tiles as they are now, as one solid. For tiles that change among other
    /// occluders, see [`TileLayer`](crate::TileLayer).
    ///
    /// # Errors
    /// The tiles make more than [`MAX_PIECES`](crate::MAX_PIECES) edges.
    pub fn scene(&self) -> Result<Scene, Error> {
        Scene::bounded(self.bounds(), [Occluder::solid(self.shape())])
    }

    /// The outline of a part of the map whose first tile is (x, y).
    pub(super) fn shape_of(&self, part: &Bits, [x, y]: [u32; 2]) -> Shape {
        let place = |&point: &Point| self.to_world(point + Point::new(x.into(), y.into()));
        let shape = Shape::of_bits(part);
        Shape::of_rings(shape.rings().map(|ring| ring.iter().map(place).collect()), false)
    }

    /// The columns and rows that `area` overlaps.
    pub(crate) fn tiles_in(&self, area: Rect) -> [Range<usize>; 2] {
        let (min, max) = (self.to_tiles(area.min), self.to_tiles(area.max));
        let span = |least: f64, most: f64, side: usize| {
            (least as usize).min(side)..((most + 1.0) as usize).min(side)
        };
        [span(min.x, max.x, self.solid.width), span(min.y, max.y, self.solid.height)]
    }

    #[inline]
    pub(super) fn check_tile(&self, [x, y]: [u32; 2]) -> Result<(), BadValue> {
        BadValue::check(self.solid.holds(x.into(), y.into()), "the tile", (x, y), "inside the map")
    }

    #[inline]
    pub(super) fn to_world(&self, tiles: Point) -> Point {
        self.origin + tiles * self.tile_size
    }

    #[inline]
    pub(super) fn to_tiles(&self, point: Point) -> Point {
        (point - self.origin) / self.tile_size
    }
}
