//! The soft ends of shadows that end.
//!
//! A [`Mark`] is a line on the ground for each point of a level disc. So the share of the disc that
//! has passed it is a smooth step across a band, and each mark in a cell adds one term.

use smallvec::SmallVec;

use super::layers::Layers;
use super::shapes::Quad;
use crate::base::Point;
use crate::geometry::{Convex, Linear};
use crate::sight::spans::{Barriers, Mark, Path, Shades, Tint};

#[derive(Clone, Copy)]
pub(super) struct Fades<'a> {
    pub barriers: &'a Barriers,
    /// Grid units in one of the scene's.
    pub scale: f64,
    pub radius: f64,
}

/// A mark, and how far past it a place is: from −1 to 1 across its band.
type Band = (Mark, Linear);

/// The shadows of some paths, each with the sign that it is added with.
struct Sum<'a, const N: usize> {
    terms: [(Shades<'a>, f64); N],
    /// The marks that count as not passed.
    ahead: SmallVec<[Mark; 8]>,
}

/// What gets through each path of a sum.
type Outcome = [Option<Tint>; 2];

impl<const N: usize> Sum<'_, N> {
    #[inline]
    fn outcome(&self) -> Outcome {
        [0, 1].map(|k| self.terms.get(k)?.0.transmission(|mark| !self.ahead.contains(&mark)))
    }

    /// Visits each tint that has another weight in one outcome than in another, with the gain.
    #[inline]
    fn compare(&self, [before, after]: [Outcome; 2], mut visit: impl FnMut(Tint, f64)) {
        if before == after || (after[0] == after[1] && before[0] == before[1] && N == 2) {
            return;
        }
        let sign = |k: usize| self.terms.get(k).map_or(0.0, |term| term.1);
        let all = [
            (after[0], sign(0)),
            (after[1], sign(1)),
            (before[0], -sign(0)),
            (before[1], -sign(1)),
        ];
        for (index, &(tint, _)) in all.iter().enumerate() {
            let gain: f64 = all.iter().filter(|it| it.0 == tint).map(|it| it.1).sum();
            if let Some(tint) =
                tint.filter(|_| gain != 0.0 && all[..index].iter().all(|it| it.0 != tint))
            {
                visit(tint, gain);
            }
        }
    }

    /// Takes the bands from the last that is passed to the first, each where it is the last.
    fn peel(
        &mut self,
        (cell, before): (&Convex, Outcome),
        bands: &[Band],
        visit: &mut impl FnMut(&Convex, Option<Linear>, Tint, f64),
    ) {
        for (index, &(mark, depth)) in bands.iter().enumerate() {
            let others = || bands.iter().enumerate().filter(|other| other.0 != index);
            let mut part = cell.clipped(Linear::constant(1.0).minus(depth));
            if part.0.is_empty() {
                continue;
            }
            for (other, &(_, rival)) in others() {
                let tie = Linear::constant(if other < index { 1e-9 } else { -1e-9 });
                part.clip(rival.minus(depth).minus(tie));
            }
            if part.area() <= 0.0 {
                continue;
            }
            self.ahead.push(mark);
            let after = self.outcome();
            self.compare([before, after], |tint, gain| visit(&part, Some(depth), tint, gain));
            if after != [None; 2] || others().any(|(_, band)| band.0.is_start) {
                let rest: SmallVec<[Band; 8]> = others().map(|(_, &band)| band).collect();
                self.peel((&part, after), &rest, visit);
            }
            self.ahead.pop();
        }
    }
}

impl Fades<'_> {
    /// A barrier under the source is shaded by a disc that does not reach it. The whole one would
    /// shade it from both sides, and that has no such terms.
    #[inline]
    fn depth_past(&self, Mark { face, share, .. }: Mark) -> Linear {
        let barrier = &self.barriers.all[face.barrier as usize];
        let (a, onward) = (
            barrier.ends[0] / self.scale,
            if face.is_from_right { barrier.normal } else { -barrier.normal },
        );
        let radius = self.radius.min(barrier.distance.max(1.0) / self.scale);
        let at_wall = -onward.dot(a) / radius;
        Linear::through(a, at_wall, onward * (share / ((1.0 - share) * radius)))
    }

    /// Drops from a path what the whole source has passed at the far side of a cell.
    #[inline]
    pub fn advance(&self, path: &mut Path, [_, right, left, _]: [Point; 4]) {
        path.advance(self.barriers, |mark| {
            let depth = self.depth_past(mark);
            depth.at(right).min(depth.at(left)) >= 1.0
        });
    }

    /// Visits terms that add up to what gets through some paths, each with its sign. A term is a
    /// part of the cell, a layer and a weight. With a band, it counts for the share of the source
    /// that has not passed that.
    #[inline]
    pub fn for_each_term<const N: usize>(
        &self,
        corners: [Point; 4],
        paths: [(&Path, f64); N],
        mut visit: impl FnMut(&Convex, Option<Linear>, Tint, f64),
    ) {
        let terms = paths.map(|(path, sign)| (path.shades(self.barriers), sign));
        let (mut bands, mut ahead) = (SmallVec::<[Band; 8]>::new(), SmallVec::new());
        for (shades, _) in &terms {
            shades.for_each_mark(|mark| {
                let depth = self.depth_past(mark);
                let depths = corners.map(|corner| depth.at(corner));
                if depths.iter().all(|&it| it <= -1.0) {
                    ahead.push(mark);
                } else if depths.iter().any(|&it| it < 1.0)
                    && bands.iter().all(|band| band.0 != mark)
                {
                    bands.push((mark, depth));
                }
            });
        }
        let (mut sum, cell) = (Sum { terms, ahead }, Convex::new(&corners));
        let outcome = sum.outcome();
        sum.compare([[None; 2], outcome], |tint, weight| visit(&cell, None, tint, weight));
        sum.peel((&cell, outcome), &bands, &mut visit);
    }

    /// Adds the patches that turn the hard ends of a cell's shadows into bands.
    pub fn add_bands(&self, corners: [Point; 4], path: &Path, layers: &mut Layers) {
        if path.steady().is_some() {
            return;
        }
        self.for_each_term(corners, [(path, 1.0)], |part, depth, tint, weight| {
            let Some(depth) = depth else { return };
            for (sign, depth) in [(1.0, depth), (-1.0, depth.negated())] {
                let mut half = part.clipped(depth);
                half.clip(Linear::constant(1.0).minus(depth));
                layers.of(tint).quads.extend(half.quads().map(|corners| Quad {
                    corners,
                    numerator: (Point::ZERO, 0.0),
                    denominator: (Point::ZERO, 1.0),
                    // The least of a half and the step: a pixel's middle may lie outside a thin band.
                    cubic: [0.5 * sign * weight, 0.0, 0.0, 0.0],
                    fade: Quad::fade(depth.negated(), corners[0], 1.0),
                }));
            }
        });
    }
}
