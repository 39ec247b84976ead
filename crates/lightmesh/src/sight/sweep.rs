//! The endpoint sweep: one view from a list of walls, with no triangulation.

use super::angular_sweep::AngularSweep;
use super::eye::Eye;
use super::region::{Region, Status};
use super::stance::Ground;
use super::view::ViewScratch;
use crate::base::{Error, IntoPoint, Rect};
use crate::geometry::{GridBox, GridPoint, NudgedRay, Pieces, Segment, Shape};
use crate::scene::{
    Body, Cover, Effect, Filter, Layout, Occluder, Registry, Scene, SceneBuilder, Wider, node,
};

/// What an eye sees among `segments`, in O(n log n) and with no scene to build or keep.
///
/// The segments may cross, overlap and repeat. For more than a few views of the same walls, a
/// [`Scene`] is far faster.
///
/// ```
/// use lightmesh::{Eye, sweep};
/// let region = sweep(Eye::at([0, 0]).range(5.0), &[[[1, -9], [1, 9]]])?;
/// assert!(region.contains([-3, 0]) && !region.contains([3, 0]));
/// # Ok::<(), lightmesh::Error>(())
/// ```
///
/// # Errors
/// A bad number, or an eye with no range.
pub fn sweep<P: IntoPoint>(eye: impl Into<Eye>, segments: &[[P; 2]]) -> Result<Region, Error> {
    let eye = eye.into();
    eye.check()?;
    let range = eye.range.ok_or(Error::NeedsRange)?;
    // The margin keeps the square's sides, and the seals to them, out of the circle.
    let half = (range * 1.25).max(eye.position.magnitude() * 1e-5).max(1e-9);
    let square = Rect::new(eye.position, eye.position).padded(half);
    let walls = segments.iter().map(|&[a, b]| Occluder::wall(Shape::segment(a, b)));
    Scene::builder().bounds(square).occluders(walls).sweep()?.view(eye)
}

/// Occluders split where they cross, ready for the endpoint sweep. It gives the regions that a
/// [`Scene`] would: sooner for the first, but each takes O(n log n) for the n walls in range.
#[derive(Clone, Debug)]
pub struct Sweep {
    occluders: Registry,
    weld: f64,
    walls: NodedWalls,
    wider: Wider<NodedWalls>,
    has_solids: bool,
    has_floors: bool,
}

#[derive(Clone, Debug)]
struct NodedWalls {
    layout: Layout,
    pieces: Pieces<Cover>,
}

impl NodedWalls {
    fn new(layout: Layout, occluders: &Registry) -> Result<Self, Error> {
        Ok(Self { layout, pieces: node(occluders, |_| true, &layout)? })
    }
}

impl SceneBuilder {
    /// Prepares the endpoint sweep instead of a scene.
    ///
    /// # Errors
    /// As [`Self::build`].
    pub fn sweep(self) -> Result<Sweep, Error> {
        let (layout, Self { occluders, weld, .. }) = (self.layout()?, self);
        let walls = NodedWalls::new(layout, &occluders)?;
        let has = |body| occluders.iter().any(|(_, occluder)| occluder.body() == body);
        let (has_solids, has_floors) = (has(Body::Solid), has(Body::Floor));
        Ok(Sweep { occluders, weld, walls, wider: Wider::default(), has_solids, has_floors })
    }
}

impl Sweep {
    /// As [`Scene::view`].
    ///
    /// # Errors
    /// As [`Scene::view`].
    pub fn view(&self, eye: impl Into<Eye>) -> Result<Region, Error> {
        let mut region = Region::default();
        self.view_into(eye, &mut region)?;
        Ok(region)
    }

    /// As [`Scene::view_into`].
    ///
    /// # Errors
    /// As [`Self::view`].
    pub fn view_into(&self, eye: impl Into<Eye>, region: &mut Region) -> Result<(), Error> {
        let eye = &eye.into();
        region.reset(eye);
        eye.check().and_then(|()| eye.check_level())?;
        let walls @ NodedWalls { layout, .. } = self.walls_for(eye)?;
        let filtered = Filtered { sweep: self, walls, filter: eye.filter() };
        filtered.filter.ignored.iter().try_for_each(|&id| self.occluders.get(id).map(drop))?;
        let place = layout.place(eye.position).ok_or(Status::OutsideBounds);
        match place.and_then(|at| filtered.foothold(at, eye.mount(), layout)) {
            Err(status) => region.status = status,
            Ok((at, touches)) => {
                if region.begin(eye, layout, at, touches.then_some(&filtered)) {
                    let range = region.range_in_units();
                    let ViewScratch { shutters, angular_sweep, .. } = &mut region.scratch;
                    filtered.gather(at, touches, eye.mount().is_none(), range, angular_sweep);
                    angular_sweep.sweep(&mut region.wedges);
                    shutters.darken(&mut region.wedges);
                    region.finish(eye, layout.area);
                }
            }
        }
        Ok(())
    }

    fn walls_for(&self, eye: &Eye) -> Result<&NodedWalls, Error> {
        let (layout, Rect { min, max }) =
            (&self.walls.layout, eye.clip.unwrap_or(Rect::new(eye.position, eye.position)));
        if eye.range.is_none() && eye.clip.is_none() && layout.bounds.is_none() {
            return Err(Error::NeedsRange);
        } else if layout.serves(&[eye.position, min, max]) {
            return Ok(&self.walls);
        }
        self.wider.holding(layout.area, &[eye.position, min, max], |area| {
            NodedWalls::new(Layout::new(area, false, self.weld, &self.occluders), &self.occluders)
        })
    }
}

struct Filtered<'a> {
    sweep: &'a Sweep,
    walls: &'a NodedWalls,
    filter: Filter<'a>,
}

impl Filtered<'_> {
    /// Gives the sweep the walls within `range` of the eye that can stop it.
    fn gather(
        &self,
        eye: GridPoint,
        touches: bool,
        sees_both_sides: bool,
        range: f64,
        to: &mut AngularSweep,
    ) {
        let (occluders, pieces) = (&self.sweep.occluders, &self.walls.pieces);
        to.clear();
        pieces.tree.for_each_in(GridBox::within(range, eye), |piece, segment| {
            let Some((wall, side)) = segment.seen_from(eye).facing() else { return };
            let covers = pieces.labels(piece);
            let (mut effect, cover) =
                self.filter.strongest(covers, side, |index| occluders.at(index));
            if touches && segment.is_underfoot(eye, self.tolerance()) {
                let rays = [NudgedRay::left_of(wall.along()), NudgedRay::right_of(wall.along())];
                let is_free = rays.map(|ray| self.is_free_along(eye + wall.from, ray));
                effect = effect.when_touched(is_free, sees_both_sides);
            }
            if effect != Effect::Passes {
                to.add(wall, cover.unwrap_or(covers[0]).owner(occluders), effect);
            }
        });
    }

    fn is_free_along(&self, grid_point: GridPoint, ray: NudgedRay) -> bool {
        let (Sweep { occluders, has_solids, has_floors, .. }, NodedWalls { layout, pieces }) =
            (self.sweep, self.walls);
        let is_well_inside =
            layout.bounds.is_none_or(|bounds| bounds.padded(-1).contains(grid_point));
        if is_well_inside && !has_solids && !has_floors {
            return true;
        }
        let is_in_bounds = layout.bounds.is_none_or(|bounds| {
            bounds
                .seen_from(grid_point)
                .sides()
                .into_iter()
                .map(|side| ray.winding(side))
                .sum::<i32>()
                > 0
        });
        let mut steps = Vec::new();
        pieces.tree.for_each_along(grid_point, ray.along, |piece, segment| {
            let segment = segment.seen_from(grid_point);
            for cover in if ray.winding(segment) == 0 { &[] } else { pieces.labels(piece) } {
                if let Some(occluder) = occluders.at(cover.occluder) {
                    let key = cover.winding_key(occluder.body());
                    steps.push((key, cover.occluder, cover.winding(segment, ray)));
                }
            }
        });
        steps.sort_unstable();
        let mut enclosing = steps.chunk_by(|a, b| a.0 == b.0).filter_map(|steps| {
            let (index, winding) = (steps[0].1, steps.iter().map(|step| step.2).sum());
            Some((index, occluders.at(index).filter(|it| it.shape().encloses(winding))?))
        });
        is_in_bounds
            && (!has_floors || enclosing.clone().any(|(_, it)| it.body() == Body::Floor))
            && !enclosing.any(|(index, it)| self.filter.is_solid(index, it))
    }
}

impl Ground for Filtered<'_> {
    fn tolerance(&self) -> i32 {
        self.walls.layout.tolerance
    }

    fn for_each_wall_near(&self, grid_point: GridPoint, visit: &mut dyn FnMut(Segment)) {
        self.walls.pieces.tree.for_each_within(self.tolerance(), grid_point, visit);
    }

    fn is_free_toward(&self, grid_point: GridPoint, ray: GridPoint) -> bool {
        self.is_free_along(grid_point, NudgedRay::left_of(ray))
    }
}
