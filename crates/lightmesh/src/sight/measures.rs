//! The measures of an isovist (Benedikt, "To take hold of space", 1979).

use std::f64::consts::PI;

use super::boundary::{EdgeKind, Stretch};
use super::region::Region;
use crate::base::{OccluderId, Point};

/// How large, how open and how lopsided a region is. All are zero for an empty one.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Measures {
    /// The area.
    pub area: f64,
    /// The length of the whole edge.
    pub perimeter: f64,
    /// The length of the shadow edges, behind which something could hide.
    pub occlusivity: f64,
    /// 4π × area / perimeter²: 1 for a disc, near 0 for a sliver.
    pub compactness: f64,
    /// The distance from the eye to the region's centroid.
    pub drift: f64,
    /// The distance to the nearest wall in view. The bounds and the range count as walls.
    pub nearest: f64,
    /// The distance to the farthest point in view.
    pub farthest: f64,
}

impl Measures {
    /// The measures' names, in the order of [`Self::values`].
    pub const NAMES: [&str; 7] =
        ["area", "perimeter", "occlusivity", "compactness", "drift", "nearest", "farthest"];

    /// The measures, in the order of [`Self::NAMES`].
    pub fn values(self) -> [f64; 7] {
        let Self { area, perimeter, occlusivity, compactness, drift, nearest, farthest } = self;
        [area, perimeter, occlusivity, compactness, drift, nearest, farthest]
    }
}

/// Running totals, in grid units.
pub(super) struct Totals {
    pub doubled_area: f64,
    /// Six times the first moment of the area.
    pub moment: Point,
    pub perimeter: f64,
    pub occlusivity: f64,
    pub nearest_squared: f64,
    pub farthest_squared: f64,
}

/// One instruction, where `f64::max` takes four to look for NaN.
#[inline]
fn larger(a: f64, b: f64) -> f64 {
    if a > b { a } else { b }
}

#[inline]
fn smaller(a: f64, b: f64) -> f64 {
    if a < b { a } else { b }
}

impl Totals {
    #[inline]
    fn add(&mut self, stretch: Stretch, radius: f64) {
        let Stretch { from, to, sweep, owner } = stretch;
        let (along, doubled_area) = (to - from, stretch.doubled_area(radius));
        let ends = [from.dot(from), to.dot(to)];
        self.doubled_area += doubled_area;
        self.farthest_squared = larger(self.farthest_squared, larger(ends[0], ends[1]));
        let mut nearest_squared = smaller(ends[0], ends[1]);
        if sweep > 0.0 {
            self.perimeter += sweep * radius;
            self.moment = self.moment - along.left() * (2.0 * radius * radius);
        } else {
            self.perimeter += along.length();
            self.moment = self.moment + (from + to) * doubled_area;
            // A stretch's nearest point is seldom both between its ends and the nearest so far.
            let (height, base) = (doubled_area * doubled_area, along.dot(along));
            if (height < self.nearest_squared * base) & (from.dot(along) * to.dot(along) < 0.0) {
                std::hint::cold_path();
                nearest_squared = height / base;
            }
        }
        if owner != OccluderId::CONE {
            self.nearest_squared = smaller(self.nearest_squared, nearest_squared);
        }
    }

    #[inline]
    fn measures(self, scale: f64) -> Measures {
        if self.doubled_area <= 0.0 {
            return Measures::default();
        }
        Measures {
            area: self.doubled_area / (2.0 * scale * scale),
            perimeter: self.perimeter / scale,
            occlusivity: self.occlusivity / scale,
            compactness: 2.0 * PI * self.doubled_area / (self.perimeter * self.perimeter),
            drift: self.moment.length() / (3.0 * self.doubled_area * scale),
            nearest: self.nearest_squared.sqrt() / scale,
            farthest: self.farthest_squared.sqrt() / scale,
        }
    }

    #[inline]
    fn join(&mut self, before: Stretch, after: Stretch) {
        let length = (after.from - before.to).length();
        self.perimeter += length;
        if !before.meets_at_cone_side(after) {
            self.occlusivity += length;
        }
    }
}

impl Region {
    /// The length of the whole edge, shadow edges included.
    pub fn perimeter(&self) -> f64 {
        self.measures().perimeter
    }

    /// All the isovist measures, in one pass.
    pub fn measures(&self) -> Measures {
        let totals = self.wall_totals::<true>().unwrap_or_else(|| self.stretch_totals());
        totals.measures(self.grid.scale)
    }

    pub(super) fn stretch_totals(&self) -> Totals {
        let radius = self.range_in_units();
        let mut totals = Totals {
            doubled_area: 0.0,
            moment: Point::ZERO,
            perimeter: 0.0,
            occlusivity: 0.0,
            nearest_squared: f64::INFINITY,
            farthest_squared: 0.0,
        };
        if self.is_cut {
            for edge in self.rings().edges {
                totals.add(Stretch::of(edge), radius);
                totals.occlusivity +=
                    f64::from(edge.kind == EdgeKind::Shadow) * (edge.to - edge.from).length();
            }
            // An eye may see no wall at all, but only ground between shadows.
            if totals.nearest_squared.is_infinite() {
                totals.nearest_squared = totals.farthest_squared;
            }
        } else {
            let (mut first, mut last) =
                (None, Stretch::straight(Point::ZERO, Point::ZERO, OccluderId::OPEN));
            self.for_each_stretch(
                #[inline(always)]
                |stretch| {
                    totals.add(stretch, radius);
                    match first {
                        Some(_) => totals.join(last, stretch),
                        None => first = Some(stretch),
                    }
                    last = stretch;
                },
            );
            first.inspect(|&first| totals.join(last, first));
        }
        totals
    }
}
