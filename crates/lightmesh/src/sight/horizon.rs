//! How far a view reaches in each of a few sectors: a far closer bound on it than its box.

use std::ops::RangeInclusive;

use crate::base::Point;
use crate::geometry::{GridBox, GridPoint, Segment};

const SECTORS: usize = 32;

/// The square of the greatest distance seen in each sector. Places are relative to the eye.
#[derive(Clone, Debug, Default)]
pub(crate) struct Horizon([f32; SECTORS]);

/// The sectors, counted on past a whole turn, that hold these pseudo-angles or are a hair from them.
#[inline]
fn sectors(first: f64, last: f64) -> RangeInclusive<usize> {
    let sector = |angle: f64| ((angle + 4.0) * (SECTORS as f64 / 4.0)) as usize;
    sector(first - 1e-6)..=sector(last + 1e-6)
}

/// How far the second pseudo-angle is past the first, if they are within half a turn.
#[inline]
fn turn(from: f64, to: f64) -> f64 {
    let turn = to - from;
    turn + if turn < -2.0 {
        4.0
    } else if turn > 2.0 {
        -4.0
    } else {
        0.0
    }
}

impl Horizon {
    /// Takes in a wedge of less than half a turn, and the wall that ends it if one does.
    #[inline]
    pub(super) fn add(&mut self, [right, left]: [GridPoint; 2], wall: Option<Segment>) {
        let depth = wall.map_or(f64::INFINITY, |wall| {
            let height = wall.from.cross(wall.to) as f64;
            let depth = |ray: GridPoint| {
                let (share, ray) = (height / ray.cross(wall.along()) as f64, ray.to_point());
                // A ray that runs along the wall gives NaN, and then counts as endless.
                (share * share * ray.dot(ray)).min(f64::INFINITY)
            };
            depth(right).max(depth(left))
        });
        let [first, last] = [right, left].map(|ray| ray.to_point().pseudo_angle());
        // Rounding may put a thin wedge's sides out of order, and a wide one's over half a turn.
        let last = if last < first - 1.0 { last + 4.0 } else { last };
        for sector in sectors(first, last) {
            let known = &mut self.0[sector % SECTORS];
            *known = known.max((depth * 1.0001) as f32);
        }
    }

    /// Whether any of a box may be in view.
    pub fn may_show(&self, area: GridBox) -> bool {
        let Point { x, y } = area.min.to_point();
        let far = area.max.to_point();
        let nearest = Point::new(x.max(far.x.min(0.0)), y.max(far.y.min(0.0)));
        // From this near, the box may fill half a turn to within rounding.
        if nearest.magnitude() <= 1e-3 * (far - Point::new(x, y)).magnitude() {
            return true;
        }
        let (middle, distance) = (nearest.pseudo_angle(), nearest.dot(nearest) as f32);
        let turns = area.corners().map(|corner| turn(middle, corner.to_point().pseudo_angle()));
        let [least, most] = [f64::min, f64::max].map(|pick| turns.into_iter().fold(0.0, pick));
        sectors(middle + least, middle + most).any(|sector| self.0[sector % SECTORS] >= distance)
    }
}
