//! Light that goes on into the solid that it strikes, and fades out there.
//!
//! Behind each lit wall, the walls that the rays meet cut the beam into cells. A cell holds no
//! wall, so it is all solid or all open: the light stops at the first open one.

use super::beam::{Beam, Envelope, Nearness, Slice};
use super::sectors::span;
use super::spill::{Quad, Spill};
use super::walls::{Wall, Walls};
use crate::{Error, Point};

/// How many times a wall is halved so that the depth and the weight follow their curves.
const HALVINGS: u32 = 6;
/// No wall matters that is more than this many depths behind a face.
pub(super) const DEEPEST: f64 = 1.2;

#[derive(Debug, Default)]
pub(super) struct Soak {
    /// The walls behind the part in hand, and within its depth.
    walls: Vec<Slice>,
    near_face: Vec<Wall>,
    /// The penumbrae that may lie over the face in hand.
    over_face: Vec<Quad>,
    /// Slices that light has got to, each with the line that it has got to.
    fronts: Vec<Slice>,
    backs: Envelope,
    pub quads: Vec<Quad>,
}

/// What the soaking of one light depends on, measured from it.
pub(super) struct Setting<'a> {
    pub walls: &'a Walls,
    pub depth: f64,
    /// Walls this near each other are one.
    pub contact: f64,
    /// The light's spill, if its shadows are soft.
    pub soft: Option<&'a Spill>,
    pub is_solid: &'a dyn Fn(Point) -> Result<bool, Error>,
}

impl Soak {
    /// Adds the patches behind one lit stretch of wall, given counter-clockwise.
    pub fn add_face(&mut self, setting: &Setting, [right, left]: [Point; 2]) -> Result<(), Error> {
        if right.cross(left) <= 0.0 {
            return Ok(());
        }
        let depth = setting.depth * DEEPEST;
        let (reach, farthest) = ((left - right).length() / 2.0, right.length().max(left.length()));
        self.near_face.clear();
        for (_, wall) in setting.walls.toward((span([right, left]), 0.0), farthest + depth) {
            if wall.is_near((right + left) * 0.5, reach + depth) {
                self.near_face.push(*wall);
            }
        }
        // A penumbra over the face has a corner within each of its ends, and one as far as it.
        let slack = 1e-5 * farthest * (left - right).magnitude();
        let is_over = |&&Quad { corners: [a, b, c, _], .. }: &&Quad| {
            let any = |test: &dyn Fn(Point) -> bool| test(a) | test(b) | test(c);
            any(&|it| right.cross(it) >= 0.0)
                & any(&|it| it.cross(left) >= 0.0)
                & any(&|it| (left - right).cross(it - right) <= slack)
        };
        self.over_face.clear();
        self.over_face.extend(setting.soft.iter().flat_map(|spill| &spill.quads).filter(is_over));
        self.add_part(setting, [right, left], HALVINGS)
    }

    fn add_part(
        &mut self,
        setting: &Setting,
        [right, left]: [Point; 2],
        halvings: u32,
    ) -> Result<(), Error> {
        if right.cross(left) <= 0.0 {
            return Ok(());
        }
        let nearness = |face: Point| face.length() / (face.length() + setting.depth);
        let (deepest, middle) = (Nearness(nearness(right), nearness(left)), (right + left) * 0.5);
        let depth = middle.length() * (1.0 / deepest.at(0.5) - 1.0);
        // Only what the centre lights is soaked, so fade out by the half share at that edge.
        let weight = |s: f64| {
            let share = |spill: &Spill| {
                spill.share_among(&self.over_face, right + (left - right) * s, Some([right, left]))
            };
            setting.soft.map_or(1.0, |spill| (2.0 * f64::from(share(spill)) - 1.0).max(0.0))
        };
        let weights = [0.02, 0.5, 0.98].map(weight);
        let is_uneven = weights.iter().any(|weight| (weight - weights[1]).abs() > 0.04);
        if halvings > 0 && (is_uneven || (depth / setting.depth - 1.0).abs() > 0.03) {
            self.add_part(setting, [right, middle], halvings - 1)?;
            return self.add_part(setting, [middle, left], halvings - 1);
        }
        self.add_cells(setting, Beam { apex: Point::ZERO, right, left }, deepest, weights[1])
    }

    fn add_cells(
        &mut self,
        setting: &Setting,
        beam: Beam,
        deepest: Nearness,
        weight: f64,
    ) -> Result<(), Error> {
        let Self { walls, near_face, fronts, backs, quads, .. } = self;
        walls.clear();
        walls.extend(near_face.iter().filter_map(|wall| beam.project(wall.ends)));
        // The ratio runs from 0 on the face to 1 at the depth.
        let [to_right, to_left] = beam.duals();
        let (face, inside) = (to_right + to_left, to_right * deepest.0 + to_left * deepest.1);
        let apart = 1.0 + setting.contact / beam.right.length().min(beam.left.length());
        fronts.clear();
        fronts.push(Slice::whole(Nearness(1.0, 1.0)));
        while let Some(front) = fronts.pop() {
            backs.reset(Slice { end: deepest, ..front });
            for wall in &*walls {
                let part =
                    Slice { from: wall.from.max(front.from), to: wall.to.min(front.to), ..*wall };
                if part.from < part.to
                    && part.end.at(part.middle()) * apart < front.end.at(part.middle())
                {
                    backs.add(part);
                }
            }
            for back in backs.slices.iter().filter(|back| back.to - back.from > 1e-6) {
                let [near, far] = [front.end, back.end].map(|line| beam.point(back.middle(), line));
                if !(setting.is_solid)((near + far) * 0.5)? {
                    continue;
                }
                let corners = [
                    (back.from, front.end),
                    (back.from, back.end),
                    (back.to, back.end),
                    (back.to, front.end),
                ]
                .map(|(s, line)| beam.point(s, line));
                quads.push(Quad {
                    corners,
                    numerator: (face, face.dot(corners[0]) - 1.0),
                    denominator: (face - inside, (face - inside).dot(corners[0])),
                    cubic: [weight, -weight, 0.0, 0.0],
                });
                if back.end != deepest {
                    fronts.push(*back);
                }
            }
        }
        Ok(())
    }
}
