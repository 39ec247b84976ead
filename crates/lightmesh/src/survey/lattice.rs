//! Isovist measures over a whole floor.

use crate::base::{BadValue, Error, Point, Rect};
use crate::scene::Scene;
use crate::sight::{Eye, Measures, Region, Status};

/// The most cells that a [`Lattice`] may have.
pub const MAX_SAMPLES: usize = 1 << 26;

/// Square cells over an area, each to be sampled at its centre.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lattice {
    corner: Point,
    spacing: f64,
    size: [u32; 2],
}

impl Lattice {
    /// Cells of side `spacing` from the least corner of `area`, as many as have their centres in it.
    ///
    /// # Errors
    /// The area is not usable, or the spacing gives no cell or more than [`MAX_SAMPLES`].
    pub fn new(area: Rect, spacing: f64) -> Result<Self, Error> {
        if !area.is_usable() {
            return Err(Error::BadBounds(area));
        }
        let [columns, rows] = [area.size().x, area.size().y].map(|side| (side / spacing).round());
        let is_sound = columns >= 1.0 && rows >= 1.0 && columns * rows <= MAX_SAMPLES as f64;
        BadValue::check(
            is_sound,
            "the spacing",
            spacing,
            "one that gives from 1 to 67108864 cells",
        )?;
        Ok(Self { corner: area.min, spacing, size: [columns as u32, rows as u32] })
    }

    /// Cells whose centres are the whole multiples of `spacing` in `area`, as depthmapX lays them.
    ///
    /// # Errors
    /// As [`Self::new`].
    pub fn of_multiples(area: Rect, spacing: f64) -> Result<Self, Error> {
        Self::new(area, spacing)?;
        let [min, max] = [area.min, area.max].map(|corner| corner / spacing);
        let min = Point::new(min.x.ceil() - 0.5, min.y.ceil() - 0.5);
        let max = Point::new(max.x.floor() + 0.5, max.y.floor() + 0.5);
        Self::new(Rect::new(min * spacing, max * spacing), spacing)
    }

    /// A round spacing, 1, 2 or 5 times a power of ten, that puts at least `count` cells along the
    /// area's longer side, and one along the other.
    pub fn round_spacing(area: Rect, count: u32) -> f64 {
        let most = (area.extent() / f64::from(count)).min(area.size().x).min(area.size().y);
        let exponent = libm::log10(most).floor() as i32;
        let round = |digit: u8| format!("{digit}e{exponent}").parse().ok().filter(|&it| it <= most);
        [5, 2, 1].into_iter().find_map(round).unwrap_or(most)
    }

    /// The side of a cell.
    pub fn spacing(&self) -> f64 {
        self.spacing
    }

    /// The numbers of columns and rows.
    pub fn size(&self) -> [u32; 2] {
        self.size
    }

    /// What the cells cover.
    pub fn area(&self) -> Rect {
        let [columns, rows] = self.size.map(f64::from);
        Rect::new(self.corner, self.corner + Point::new(columns, rows) * self.spacing)
    }

    /// The centres, row by row from the least y.
    pub fn centers(&self) -> impl Iterator<Item = Point> + use<> {
        let lattice = *self;
        (0..self.size[0] * self.size[1]).map(move |cell| lattice.center(cell))
    }

    pub(super) fn center(&self, cell: u32) -> Point {
        let [x, y] = self.place(cell).map(|index| index as f64 + 0.5);
        self.corner + Point::new(x, y) * self.spacing
    }

    /// A cell's column and row.
    pub(super) fn place(&self, cell: u32) -> [i64; 2] {
        [cell % self.size[0], cell / self.size[0]].map(i64::from)
    }

    /// The column and row that hold a point, which may be off the lattice.
    pub(super) fn place_of(&self, point: Point) -> [i64; 2] {
        <[f64; 2]>::from((point - self.corner) / self.spacing).map(|it| (it.floor() as i32).into())
    }

    /// The cells at a column and a row, and next to them.
    pub(super) fn neighbourhood(&self, [x, y]: [i64; 2]) -> impl Iterator<Item = u32> + use<> {
        let [columns, rows] = self.size.map(i64::from);
        let near = |at: i64, count: i64| (at - 1).max(0)..(at + 2).min(count);
        near(y, rows).flat_map(move |y| near(x, columns).map(move |x| (y * columns + x) as u32))
    }
}

impl Scene {
    /// The measures of the view from each of the lattice's [centres](Lattice::centers), or `None`
    /// where one cannot stand: in a solid, or on a wall, from which it would see both sides. `eye`
    /// gives the range, height and channels. It streams, and uses threads, as [`Self::views`] does.
    ///
    /// ```
    /// use lightmesh::{Eye, Lattice, Rect, Scene};
    ///
    /// let room = Rect::new([0, 0], [4, 3]);
    /// let (scene, lattice) = (Scene::bounded(room, [])?, Lattice::new(room, 1.0)?);
    /// for sample in scene.survey(&lattice, &Eye::at([0, 0])) {
    ///     assert_eq!(sample?.map(|measures| measures.area), Some(12.0));
    /// }
    /// # Ok::<(), lightmesh::Error>(())
    /// ```
    pub fn survey(
        &self,
        lattice: &Lattice,
        eye: &Eye,
    ) -> impl Iterator<Item = Result<Option<Measures>, Error>> {
        let eyes = lattice.centers().map(|center| {
            let mut eye = eye.clone();
            eye.position = center;
            eye
        });
        let measure = move |region: &Region| {
            let mut eye = eye.clone();
            eye.position = region.eye();
            Ok((region.status() == Status::Ok && !self.is_on_wall(eye)?).then(|| region.measures()))
        };
        self.views(eyes, measure).map(Result::flatten)
    }
}
