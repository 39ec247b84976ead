//! Free space and solids, as polygons with holes.

use i_overlay::core::fill_rule::FillRule;
use i_overlay::core::overlay::Overlay;
use i_overlay::core::overlay_rule::OverlayRule;
use i_overlay::float::single::SingleFloatOverlay;
use i_overlay::i_float::int::point::IntPoint;
use i_overlay::mesh::float::outline::offset::OutlineOffset;
use i_overlay::mesh::float::stroke::offset::StrokeOffset;
use i_overlay::mesh::float::style::{LineCap, LineJoin, OutlineStyle, StrokeStyle};

use super::walker::Walker;
use super::walls::Walls;
use crate::base::{Error, Point};
use crate::geometry::{GridBox, GridPoint, Shape, mesh_outline};
use crate::scene::{Body, Scene, snap};
use crate::sight::Query;

/// The angle of each chord of an arc, which then lies at most 0.13% of its radius inside.
const CHORD: f64 = 0.1;

type Rings = Vec<Vec<IntPoint>>;

/// Each is an outline followed by its holes.
pub(super) type Polygons = Vec<Vec<Vec<[f64; 2]>>>;

impl Scene {
    /// The ground on which the walker's middle can stand, as polygons with holes. Thin walls take
    /// nothing from a point's ground, and one-way walls nothing from any.
    ///
    /// # Errors
    /// A bad number, a walker that ignores a removed occluder, or [`Error::NeedsBounds`] in a scene
    /// with neither bounds nor a floor.
    pub fn free_space(&self, walker: &Walker) -> Result<Vec<Shape>, Error> {
        let walls = Walls::new(self, walker, &[])?;
        let stage = walls.query.stage;
        if stage.layout.bounds.is_none() && stage.floors.is_empty() {
            return Err(Error::NeedsBounds);
        }
        let radius = walker.radius * walls.scale();
        let free = to_polygons(walls.free_rings());
        if walls.radii.is_point() {
            return Ok(walls.to_shapes(free));
        } else if radius > f64::from(GridPoint::LIMIT) {
            return Ok(Vec::new());
        }
        let mut thin = Vec::new();
        walls.for_each_near([Point::ZERO; 2], f64::INFINITY, |wall| {
            let is_thin = self.occluder(wall.owner).is_ok_and(|it| it.body() == Body::Wall);
            // The edge of a solid or a floor that runs in and back out is a thin wall too.
            let is_slit = || walls.places_off_walls(wall.segment.middle().to_point()).len() > 1;
            thin.extend(
                (!wall.is_one_way && (is_thin || is_slit()))
                    .then(|| Vec::from(wall.ends().map(<[f64; 2]>::from))),
            );
        });
        let (start_cap, end_cap) = (LineCap::Round(CHORD), LineCap::Round(CHORD));
        let thick = thin
            .stroke(StrokeStyle { start_cap, end_cap, ..StrokeStyle::new(2.0 * radius) }, false);
        Ok(walls.to_shapes(grown(&free, -radius).overlay(
            &thick,
            OverlayRule::Difference,
            FillRule::NonZero,
        )))
    }

    /// The union of the solids that stop the walker, as polygons with holes. Within bounds it includes
    /// what lies on no floor. The walker's radius plays no part.
    ///
    /// # Errors
    /// A bad number, or a walker that ignores a removed occluder.
    pub fn solids(&self, walker: &Walker) -> Result<Vec<Shape>, Error> {
        let walls = Walls::new(self, walker, &[])?;
        let stage = walls.query.stage;
        let free = walls.free_rings().concat();
        let all = match stage.layout.bounds {
            // Without bounds, the void round the floors has no outline to give.
            None if !stage.floors.is_empty() => {
                walls.rings_where(|it| !stage.rooms.is_solid(it, Some(|_| false)))
            }
            bounds => vec![Vec::from(bounds.unwrap_or(GridBox::GRID).corners().map(to_int))],
        };
        Ok(walls.to_shapes(to_polygons(difference(&all, &free))))
    }
}

impl Walls<'_> {
    /// The outlines of some of the triangles.
    fn rings_where(&self, is_wanted: impl Fn(u32) -> bool) -> Rings {
        let mesh = &self.query.stage.mesh;
        let triangles = (0..mesh.triangle_count() as u32).filter(|&triangle| is_wanted(triangle));
        let rings =
            mesh_outline::rings(triangles.map(|it| mesh.corners(it).map(GridPoint::to_point)));
        let to_ints =
            |ring: Vec<Point>| ring.into_iter().map(GridPoint::nearest).map(to_int).collect();
        rings.into_iter().map(to_ints).collect()
    }

    /// The ground that is in bounds and in no solid, polygon by polygon.
    fn free_rings(&self) -> Vec<Rings> {
        let Query { stage, occluders, filter } = self.query;
        let mut moving = Rings::new();
        for (id, solid) in occluders.iter() {
            if stage.movers.contains(id.index) && filter.is_solid(id.index, solid) {
                let (mut rings, mut start) = (Rings::new(), None);
                snap(id.index, solid, &stage.layout, |edge, _| {
                    rings.extend(start.is_none().then(Vec::new));
                    rings.last_mut().into_iter().for_each(|ring| ring.push(to_int(edge.from)));
                    start = start.or(Some(edge.from)).filter(|&start| start != edge.to);
                });
                let fill = match (solid.shape().encloses(-1), solid.transform.flips()) {
                    (true, _) => FillRule::NonZero,
                    (false, false) => FillRule::Positive,
                    (false, true) => FillRule::Negative,
                };
                moving.extend(
                    Overlay::from_subj(&rings).overlay(OverlayRule::Subject, fill).concat(),
                );
            }
        }
        difference(&self.rings_where(|triangle| self.query.is_open_ground(triangle)), &moving)
    }

    fn to_shapes(self, polygons: Polygons) -> Vec<Shape> {
        let to_world = |ring: &Vec<[f64; 2]>| {
            Vec::from_iter(ring.iter().map(|&[x, y]| self.to_world(Point::new(x, y))))
        };
        let to_shape = |rings: &Vec<_>| {
            Shape::polygon_with_holes(to_world(&rings[0]), rings[1..].iter().map(to_world))
        };
        polygons.iter().map(to_shape).collect()
    }
}

/// All that is within a distance of the polygons or, if it is negative, that far inside them.
pub(super) fn grown(polygons: &Polygons, distance: f64) -> Polygons {
    polygons.outline(&OutlineStyle::new(distance).line_join(LineJoin::Round(CHORD)))
}

fn difference(whole: &Rings, taken: &Rings) -> Vec<Rings> {
    Overlay::from_subj_and_clip(whole, taken).overlay(OverlayRule::Difference, FillRule::NonZero)
}

fn to_int(GridPoint { x, y }: GridPoint) -> IntPoint {
    IntPoint::new(x, y)
}

fn to_polygons(polygons: Vec<Rings>) -> Polygons {
    let to_floats =
        |ring: Vec<IntPoint>| ring.into_iter().map(|it| [it.x.into(), it.y.into()]).collect();
    polygons.into_iter().map(|rings| rings.into_iter().map(to_floats).collect()).collect()
}
