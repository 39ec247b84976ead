//! The part of a light's disc that shines: what its centre sees.

use std::f64::consts::TAU;

use super::shapes::for_each_arc_part;
use crate::base::{Error, Point};
use crate::geometry::Linear;
use crate::scene::{Scene, Strictness};
use crate::sight::{Edge, EdgeKind, Eye, Region, part_in_circle};

/// A star-shaped part of the disc round zero.
#[derive(Debug, Default)]
pub(super) struct Disc {
    pub radius: f64,
    /// Twice the area within the rim.
    doubled_area: f64,
    /// Its rim, unless it is the whole disc: ends less than half a turn apart, and whether an arc
    /// joins them.
    rim: Vec<([Point; 2], bool)>,
    view: Option<Box<(Region, Vec<Edge>)>>,
}

impl Disc {
    pub fn whole(radius: f64) -> Self {
        Self { radius, ..Self::default() }
    }

    pub fn set_whole(&mut self, radius: f64) {
        self.rim.clear();
        self.radius = radius;
    }

    /// Leaves what an eye at its centre gets to. That ends at any wall, even one that the eye sees
    /// through: from beyond a terrain wall it would pass one more, and from beyond a one-way wall it
    /// would not light its own side.
    pub fn cut(&mut self, scene: &Scene, eye: &Eye) -> Result<(), Error> {
        let (radius, (region, edges)) = (self.radius, &mut **self.view.get_or_insert_default());
        let level = eye.clone().cone(0.0, TAU).range(radius).target_height(eye.height);
        scene.fill_hull(&level, Strictness::EvenGlass, region)?;
        region.edges_into(edges);
        let center = region.eye();
        self.doubled_area = 0.0;
        for edge in edges {
            let ends = [edge.from - center, edge.to - center];
            match edge.kind {
                EdgeKind::Shadow | EdgeKind::ConeSide => {}
                EdgeKind::Wall(_) | EdgeKind::Bounds => {
                    self.doubled_area += ends[0].cross(ends[1]);
                    self.rim.push((ends, false));
                }
                EdgeKind::Arc { sweep } => {
                    self.doubled_area += sweep * radius * radius;
                    for_each_arc_part(ends, sweep, 2.5, |part| self.rim.push((part, true)));
                }
            }
        }
        Ok(())
    }

    pub fn is_whole(&self) -> bool {
        self.rim.is_empty()
    }

    /// The share of the whole disc beyond the line through `point` along `direction`.
    #[inline]
    pub fn share_beyond(&self, point: Point, direction: Point) -> f64 {
        let t = point.cross(direction).abs() / (direction.length() * self.radius);
        let depth = (1.0 - t).max(0.0);
        // Within 4e-5 of (acos t − t √(1 − t²)) / π.
        depth * depth.sqrt() * (0.5 + t * (0.113 - 0.014 * t))
    }

    /// The share of a source that is not whole that a segment would hide from the centre.
    pub fn share_behind(&self, ends: [Point; 2]) -> f64 {
        let Some([a, b]) = part_in_circle(ends, self.radius) else { return 0.0 };
        let chord = if a.cross(b) < 0.0 { [b, a] } else { [a, b] };
        let to_arc =
            |[a, b]: [Point; 2]| self.radius * self.radius * a.angle_to(b).abs() - a.cross(b);

        let doubled = self.rim.iter().filter_map(|&([right, left], is_arc)| {
            let [right_side, left_side] =
                [right, -left].map(|it| Linear::left_of([Point::ZERO, it]));
            let [a, b] = left_side.clip(right_side.clip(chord)?)?;
            if is_arc {
                return Some(to_arc([a, b]));
            }
            let [a, b] = Linear::left_of([right, left]).clip([a, b])?;
            let stretch = |point: Point| right.cross(left) / point.cross(left - right);
            Some(((stretch(a) * stretch(b) - 1.0) * a.cross(b)).max(0.0))
        });
        (doubled.sum::<f64>() / self.doubled_area).min(1.0)
    }
}
