//! Thins a level's outlines without opening it.
//!
//! Light is kept in by contacts: where walls cross, and where one ends on another or on the bounds.
//! Every corner and edge that makes a contact is pinned, and only the stretches between pins are
//! simplified, so each contact stays exactly as it was.

use super::chains;
use crate::base::{BadValue, Error, Point, Rect};
use crate::geometry::{Grid, GridPoint, Segment, SegmentIndex, Shape};
use crate::level::Level;
use crate::outline::Simplifier;
use crate::scene::Occluder;

impl Level {
    /// Joins walls that run on from one another, and drops corners that lie within `tolerance` of
    /// the line that replaces them. Walls that met still meet, so no gap opens.
    ///
    /// Joining renumbers the occluders.
    ///
    /// # Errors
    /// The tolerance is a bad number, or the level has one, or has an outlier.
    pub fn simplify(&mut self, tolerance: f64) -> Result<(), Error> {
        BadValue::check_length("the tolerance", tolerance)?;
        let layout = self.builder().layout()?;
        let contact = f64::from(layout.widest_seal) / layout.grid.scale;
        if self.occluders.iter().any(|occluder| occluder.shape().is_f32()) {
            // The new shapes are `f64`, and would not seal their own gaps.
            self.weld = contact;
        }
        let occluders = chains::join(&self.occluders);
        let frame = self.bounds.map(|it| Occluder::wall(Shape::rectangle(it.min, it.max)));
        let all = || occluders.iter().chain(&frame);
        let Some(area) = all().filter_map(Occluder::bounds).reduce(Rect::union) else {
            return Ok(());
        };
        let grid = Grid::covering(area);
        let mut paths: Vec<PinnedPath> =
            all().flat_map(|it| PinnedPath::all_of(it, grid)).collect();
        pin_contacts(&mut paths, (contact * grid.scale + 2.0).min(f64::from(1 << 28)) as i32);
        paths.iter_mut().for_each(PinnedPath::start_at_pin);

        let grid_points: Vec<GridPoint> =
            paths.iter().flat_map(|path| &path.corners).map(|it| it.grid_point).collect();
        let (mut simplifier, mut first) =
            (Simplifier::new(&grid_points, tolerance * grid.scale), 0);
        let mut thinned = paths.iter().map(|path| {
            first += path.corners.len();
            path.thinned(&mut simplifier, &grid_points[..first])
        });
        let rebuild = |old: &Occluder| {
            let rings = thinned.by_ref().take(old.shape().rings().count());
            old.reshaped(old.shape().with_rings(rings, false))
        };
        self.occluders = occluders.iter().map(rebuild).collect();
        self.cell = None;
        Ok(())
    }
}

#[derive(Clone, Copy)]
struct PathCorner {
    /// Before it is placed.
    point: Point,
    grid_point: GridPoint,
    is_pinned: bool,
}

struct PinnedPath {
    corners: Vec<PathCorner>,
    is_closed: bool,
}

impl PinnedPath {
    fn all_of(occluder: &Occluder, grid: Grid) -> impl Iterator<Item = Self> {
        let corner = move |&point| PathCorner {
            point,
            grid_point: grid.snap(occluder.transform.apply(point)),
            is_pinned: false,
        };
        let paths = occluder.shape().paths();
        paths.map(move |it| Self {
            corners: it.points.iter().map(corner).collect(),
            is_closed: it.is_closed,
        })
    }

    /// Makes a ring with pins run from one of them round to the same.
    fn start_at_pin(&mut self) {
        if let (true, Some(pin)) = (self.is_closed, self.corners.iter().position(|it| it.is_pinned))
        {
            self.corners.rotate_left(pin);
            self.corners.push(self.corners[0]);
        }
    }

    /// The points that stay. This path's corners are the last of `grid_points`.
    fn thinned(&self, simplifier: &mut Simplifier, grid_points: &[GridPoint]) -> Vec<Point> {
        let (count, first) = (self.corners.len(), grid_points.len() - self.corners.len());
        let point = |index: usize| self.corners[index].point;
        if count < 2 || self.is_closed && !self.corners[0].is_pinned {
            let kept = simplifier.kept(first, &grid_points[first..], self.is_closed);
            return kept.iter().map(|&index| point(index)).collect();
        }
        let (mut points, mut from) = (vec![point(0)], 0);
        for to in (1..count).filter(|&to| self.corners[to].is_pinned || to == count - 1) {
            let kept =
                simplifier.kept(first + from, &grid_points[first + from..=first + to], false);
            points.extend(kept[1..].iter().map(|&index| point(from + index)));
            from = to;
        }
        if self.is_closed && points.len() < 4 {
            // A ring must still enclose something.
            points = (0..count).map(point).collect();
        }
        points.truncate(points.len() - usize::from(self.is_closed));
        points
    }
}

/// An edge: its path, its two corners, and how far along the path each is.
struct Place {
    path: usize,
    corners: [usize; 2],
    along: [f64; 2],
}

fn pin_contacts(paths: &mut [PinnedPath], tolerance: i32) {
    let (mut segments, mut places, mut laps) = (Vec::new(), Vec::new(), Vec::new());
    for (index, PinnedPath { corners, is_closed }) in paths.iter().enumerate() {
        let mut along = 0.0;
        for from in 0..corners.len().saturating_sub(usize::from(!is_closed)) {
            let to = (from + 1) % corners.len();
            let segment = Segment::new(corners[from].grid_point, corners[to].grid_point);
            let start = along;
            along += segment.along().to_point().length();
            segments.push(segment);
            places.push(Place { path: index, corners: [from, to], along: [start, along] });
        }
        laps.push(if *is_closed { along } else { f64::INFINITY });
    }
    // Edges that coincide pin each other, so the first of them can stand for all.
    let undirected = |&index: &usize| segments[index].min(segments[index].reversed());
    let (mut order, mut distinct) = (Vec::from_iter(0..segments.len()), Vec::<usize>::new());
    order.sort_by_cached_key(undirected);
    for alike in order.chunk_by(|a, b| undirected(a) == undirected(b)) {
        let is_shared = alike.iter().any(|&it| places[it].path != places[alike[0]].path);
        distinct.extend(&alike[..if is_shared { 1 } else { alike.len() }]);
        for Place { path, corners, .. } in alike.iter().map(|&it| &places[it]).filter(|_| is_shared)
        {
            corners.iter().for_each(|&corner| paths[*path].corners[corner].is_pinned = true);
        }
    }
    let edges = SegmentIndex::new(distinct.len(), |index| segments[distinct[index]]);
    for (own, &edge) in places.iter().zip(&segments) {
        edges.for_each_near(edge, tolerance, |index, wall| {
            let other: &Place = &places[distinct[index]];
            let mut pin = |place: &Place, ends: &[usize]| {
                ends.iter().for_each(|&end| {
                    paths[place.path].corners[place.corners[end]].is_pinned = true
                });
            };
            if edge.crosses(wall) {
                pin(other, &[0, 1]);
            }
            for (end, grid_point) in [edge.from, edge.to].into_iter().enumerate() {
                // A path is always near itself, a little way on.
                let is_onward = own.path == other.path
                    && other.along.iter().any(|along| {
                        let apart = (along - own.along[end]).abs();
                        apart.min(laps[own.path] - apart) <= 3.0 * f64::from(tolerance)
                    });
                if !is_onward && wall.is_near(grid_point, tolerance) {
                    pin(own, &[end]);
                    if grid_point != wall.from && grid_point != wall.to {
                        pin(other, &[0, 1]);
                    }
                }
            }
        });
    }
}
