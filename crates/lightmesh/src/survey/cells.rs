//! The cells of a lattice that make up a floor.

use super::lattice::Lattice;
use crate::base::{BadValue, Error, IntoPoint, Point, map_in_parallel};
use crate::geometry::Shape;
use crate::scene::{Occluder, Scene};
use crate::sight::Eye;

/// Cells that are judged at a time.
const CHUNK: usize = 1 << 16;

/// Some cells of a [`Lattice`], row by row. An eye can stand at the centre of each.
#[derive(Clone, Debug, PartialEq)]
pub struct Cells {
    lattice: Lattice,
    indices: Vec<u32>,
}

/// The eye at another place, where it sees all round, level and without end.
fn walker(eye: &Eye, position: Point) -> Eye {
    let mut walker = Eye::from(eye).cone(0.0, std::f64::consts::TAU);
    (walker.position, walker.range, walker.target_height) = (position, None, None);
    walker
}

impl Scene {
    /// All the cells on whose centres the eye can stand: in no solid, and on no wall.
    ///
    /// # Errors
    /// As [`Self::sees`].
    pub fn cells(&self, lattice: &Lattice, eye: &Eye) -> Result<Cells, Error> {
        let all = 0..lattice.size().iter().product();
        Cells::sifted(*lattice, all, |center| self.has_room(eye, center))
    }

    /// The cells that can be reached from the seeds, in steps to any of the eight neighbours that
    /// cross no wall. This leaves out the outdoors, and the insides of walls drawn as two lines.
    ///
    /// ```
    /// use lightmesh::{Eye, Lattice, Occluder, Rect, Scene, Shape};
    ///
    /// let scene = Scene::new([Occluder::wall(Shape::rectangle([1, 1], [4, 3]))])?;
    /// let lattice = Lattice::new(Rect::new([0, 0], [9, 9]), 1.0)?;
    /// assert_eq!(scene.cells_from(&lattice, &Eye::at([0, 0]), &[[2, 2]])?.len(), 6);
    /// # Ok::<(), lightmesh::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::NoCellNear`] for a seed that is in a solid, on a wall or off the lattice, or as
    /// [`Self::sees`].
    pub fn cells_from<P: IntoPoint>(
        &self,
        lattice: &Lattice,
        eye: &Eye,
        seeds: &[P],
    ) -> Result<Cells, Error> {
        let mut is_reached = vec![false; lattice.size().iter().product::<u32>() as usize];
        let mut indices = Vec::new();
        for (index, seed) in seeds.iter().enumerate() {
            let cell = self.cell_near(lattice, eye, (index, seed.into_point()), |_| true)?;
            if !std::mem::replace(&mut is_reached[cell as usize], true) {
                indices.push(cell);
            }
        }
        let mut done = 0;
        while let Some(&cell) = indices.get(done) {
            for next in lattice.neighbourhood(lattice.place(cell)) {
                let [from, to] = [cell, next].map(|cell| lattice.center(cell));
                if !is_reached[next as usize] && self.can_step(eye, from, to)? {
                    is_reached[next as usize] = true;
                    indices.push(next);
                }
            }
            done += 1;
        }
        indices.sort_unstable();
        Ok(Cells { lattice: *lattice, indices })
    }

    fn has_room(&self, eye: &Eye, point: Point) -> Result<bool, Error> {
        let eye = walker(eye, point);
        Ok(eye.may_see(point) && !self.is_solid(&eye)? && !self.is_on_wall(eye)?)
    }

    fn can_step(&self, eye: &Eye, from: Point, to: Point) -> Result<bool, Error> {
        Ok(self.sees(walker(eye, from), to)?
            && self.sees(walker(eye, to), from)?
            && self.has_room(eye, to)?)
    }

    /// The nearest of the nine cells round a numbered point that is one step from it.
    fn cell_near(
        &self,
        lattice: &Lattice,
        eye: &Eye,
        (index, point): (usize, Point),
        is_chosen: impl Fn(u32) -> bool,
    ) -> Result<u32, Error> {
        let mut near = Vec::new();
        if self.has_room(eye, point)? {
            near.extend(lattice.neighbourhood(lattice.place_of(point)).filter(|&it| is_chosen(it)));
        }
        let distance = |cell: &u32| (lattice.center(*cell) - point).length();
        near.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
        for cell in near {
            if self.can_step(eye, point, lattice.center(cell))? {
                return Ok(cell);
            }
        }
        Err(Error::NoCellNear { index })
    }
}

impl Cells {
    fn sifted(
        lattice: Lattice,
        mut all: impl Iterator<Item = u32>,
        keeps: impl Fn(Point) -> Result<bool, Error> + Sync,
    ) -> Result<Self, Error> {
        let judge = |(): &mut (), cell| keeps(lattice.center(cell)).map(|it| it.then_some(cell));
        let mut indices = Vec::new();
        loop {
            let chunk: Vec<u32> = all.by_ref().take(CHUNK).collect();
            if chunk.is_empty() {
                return Ok(Self { lattice, indices });
            }
            for kept in map_in_parallel(chunk, judge) {
                indices.extend(kept?);
            }
        }
    }

    /// Those of them whose centres lie in one of these polygons, or on its edge.
    ///
    /// # Errors
    /// There is no polygon, or one has a bad number.
    pub fn within(&self, polygons: impl IntoIterator<Item = Shape>) -> Result<Self, Error> {
        let mask = Scene::new(polygons.into_iter().map(Occluder::floor))?;
        let count = mask.occluders().count();
        BadValue::check(count > 0, "the number of polygons", count, "1 or more")?;
        Self::sifted(self.lattice, self.indices.iter().copied(), |at| Ok(!mask.is_solid(at)?))
    }

    /// The lattice that they are of.
    pub fn lattice(&self) -> &Lattice {
        &self.lattice
    }

    /// The place of each among the lattice's [centres](Lattice::centers), in rising order.
    pub fn indices(&self) -> &[u32] {
        &self.indices
    }

    /// How many there are.
    pub fn len(&self) -> usize {
        self.indices.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.indices.is_empty()
    }

    /// Their centres.
    pub fn centers(&self) -> impl ExactSizeIterator<Item = Point> {
        self.indices.iter().map(|&cell| self.lattice.center(cell))
    }

    /// Whether one lies on the lattice's rim, as it does when a floor is open to the outdoors.
    pub fn reaches_rim(&self) -> bool {
        let is_on_rim = |&cell| self.lattice.neighbourhood(self.lattice.place(cell)).count() < 9;
        self.indices.iter().any(is_on_rim)
    }

    /// For each point, the place among these of the nearest cell that no wall parts from it.
    ///
    /// # Errors
    /// [`Error::NoCellNear`] if none is within a step of a point, or as [`Scene::sees`].
    pub fn nearest<P: IntoPoint>(
        &self,
        scene: &Scene,
        eye: &Eye,
        points: &[P],
    ) -> Result<Vec<usize>, Error> {
        let is_chosen = |cell| self.indices.binary_search(&cell).is_ok();
        let nearest = |point| {
            let cell = scene.cell_near(&self.lattice, eye, point, is_chosen)?;
            Ok(self.indices.partition_point(|&other| other < cell))
        };
        points.iter().map(|point| point.into_point()).enumerate().map(nearest).collect()
    }
}
