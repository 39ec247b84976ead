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
        let Self { corner, spacing, size: [columns, rows] } = *self;
        let middle = |index: u32| f64::from(index) + 0.5;
        (0..columns * rows)
            .map(move |i| corner + Point::new(middle(i % columns), middle(i / columns)) * spacing)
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
