//! The sides of walls that have been seen, cut into faces and patches.
//!
//! A face runs between junctions, so that none carries one room's light into the next. Its patches are
//! the leaves of a binary pyramid of means, numbered as in a heap from the root at 1.

use foldhash::HashMap;
use smallvec::SmallVec;

use super::Setup;
use super::links::Sample;
use crate::base::{Color, Point, Rect};
use crate::scene::{Role, Rules, Scene};

const MOST_PATCHES: u32 = 16;

/// Red, green, blue and nothing, which is one vector.
pub(super) type Rgb = [f32; 4];

/// The bits of a wall's ends. The side that is seen is on its left.
pub(super) type WallKey = [u64; 4];

pub(super) fn key_of([a, b]: [Point; 2]) -> WallKey {
    [a.x, a.y, b.x, b.y].map(f64::to_bits)
}

/// A part of a wall.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Surface {
    /// How far along the wall it starts and ends.
    pub span: [f64; 2],
    pub reflects: Color,
    pub emits: Color,
    /// Whether any occluder still lies there.
    is_there: bool,
}

#[derive(Clone, Debug)]
pub(super) struct Wall {
    pub ends: [Point; 2],
    /// Each with the index of its face.
    pub parts: Vec<(Surface, u32)>,
}

#[derive(Clone, Debug)]
pub(super) struct Face {
    pub ends: [Point; 2],
    pub reflects: Color,
    pub emits: Color,
    /// Its node number 0, which is not used, and the number of its patches.
    pub first: u32,
    pub count: u32,
    /// One for each patch, or none yet.
    pub samples: Vec<Sample>,
    /// The faces that they link to, unless some of them are not linked.
    pub neighbours: Option<Vec<u32>>,
    /// The epoch that its values are for, and how many rounds of them there are.
    pub solved: (u64, usize),
    pub last_solve: u64,
}

impl Face {
    /// The ends of a patch.
    #[inline]
    pub fn patch(&self, index: u32) -> [Point; 2] {
        let [a, b] = self.ends;
        [index, index + 1].map(|step| a + (b - a) * (f64::from(step) / f64::from(self.count)))
    }

    /// The unit vector out of it.
    pub fn normal(&self) -> Point {
        let along = self.ends[1] - self.ends[0];
        along.left() / along.length()
    }

    pub fn bounds(&self) -> Rect {
        Rect::new(self.ends[0], self.ends[0]).union(Rect::new(self.ends[1], self.ends[1]))
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Faces {
    pub walls: HashMap<WallKey, Wall>,
    pub all: Vec<Face>,
    /// The face of each node.
    pub owners: Vec<u32>,
    /// By node: what a patch gives off before any other's light reaches it, and then what each node
    /// gives off after each round.
    pub sources: Vec<Rgb>,
    pub rounds: Vec<Vec<Rgb>>,
    /// Faces whose walls have gone, by the logarithm of their count. New ones take their nodes.
    vacant: [Vec<u32>; MOST_PATCHES.ilog2() as usize + 1],
}

impl Faces {
    pub fn add_wall(&mut self, scene: &Scene, setup: &Setup, ends @ [a, b]: [Point; 2]) {
        if self.walls.contains_key(&key_of(ends)) {
            return;
        }
        let along = (b - a) / (b - a).length();
        let add = |surface @ Surface { span, reflects, emits, .. }| {
            let count = (((span[1] - span[0]) / setup.spacing).ceil() as u32)
                .next_power_of_two()
                .min(MOST_PATCHES);
            let (ends, first) = (span.map(|it| a + along * it), self.owners.len() as u32);
            let face = Face {
                ends,
                reflects,
                emits,
                first,
                count,
                samples: Vec::new(),
                neighbours: None,
                solved: (0, 0),
                last_solve: 0,
            };
            let Some(index) = self.vacant[count.ilog2() as usize].pop() else {
                self.owners.resize((first + 2 * count) as usize, self.all.len() as u32);
                self.all.push(face);
                return (surface, self.all.len() as u32 - 1);
            };
            self.all[index as usize] = Face { first: self.all[index as usize].first, ..face };
            (surface, index)
        };
        let parts = surfaces(scene, setup, ends).into_iter().map(add).collect();
        self.walls.insert(key_of(ends), Wall { ends, parts });
    }

    /// Removes those of the walls that `may_differ` which do differ now, and returns their faces.
    /// Nothing may link to those when the next wall is added.
    pub fn remove_changed(
        &mut self,
        scene: &Scene,
        setup: &Setup,
        may_differ: impl Fn(Rect) -> bool,
    ) -> Vec<u32> {
        let mut removed = Vec::new();
        self.walls.retain(|_, Wall { ends, parts }| {
            let is_same = !Rect::around(*ends).is_some_and(&may_differ)
                || parts.iter().map(|it| it.0).eq(surfaces(scene, setup, *ends));
            removed.extend(parts.iter().filter(|_| !is_same).map(|it| it.1));
            is_same
        });
        removed.sort_unstable();
        for &index in &removed {
            let face = &mut self.all[index as usize];
            (face.samples, face.neighbours) = Default::default();
            self.vacant[face.count.ilog2() as usize].push(index);
        }
        removed
    }

    pub fn unlink_unused(&mut self, since: u64) {
        for face in self.all.iter_mut().filter(|face| face.last_solve < since) {
            (face.samples, face.neighbours) = Default::default();
        }
    }
}

/// Cuts a wall where others meet it, and where it grows too long.
fn surfaces(scene: &Scene, setup: &Setup, ends @ [a, b]: [Point; 2]) -> Vec<Surface> {
    let (length, contact) = ((b - a).length(), 2.0 * setup.contact);
    let measure =
        |point: Point| Point::new((b - a).dot(point - a), (b - a).cross(point - a)) / length;
    let (mut cuts, mut covers) =
        (vec![0.0, length], SmallVec::<[([f64; 2], Role, Rules); 2]>::new());
    let area = Rect::around(ends).unwrap_or(Rect::NOWHERE).padded(contact);
    scene.for_each_edge_in(area, |edge, role, occluder| {
        let ends @ [from, to] = edge.map(measure);
        if setup.is_wall(occluder.rules) {
            cuts.extend(ends.iter().filter(|end| end.y.abs() <= contact).map(|end| end.x));
            if from.y.abs().max(to.y.abs()) <= contact {
                covers.push(([from.x.min(to.x), from.x.max(to.x)], role, occluder.rules));
            } else if from.y * to.y < 0.0 {
                cuts.push(from.x + (to.x - from.x) * (from.y / (from.y - to.y)));
            }
        }
    });
    cuts.retain(|cut| (0.0..=length).contains(cut));
    cuts.sort_unstable_by(f64::total_cmp);
    let mut all = Vec::new();
    for cut in cuts.windows(2).filter(|cut| cut[1] - cut[0] > 64.0 * contact) {
        let over = || {
            covers.iter().filter(|(span, ..)| (span[0]..span[1]).contains(&cut[0].midpoint(cut[1])))
        };
        let outlines = || over().filter(|it| it.1 == Role::Outline).map(|it| it.2);
        let reflects = outlines()
            .filter_map(|it| it.reflects)
            .reduce(Color::brighter)
            .unwrap_or(setup.reflects);
        let (emits, is_there) = (
            outlines().map(|it| it.emits).fold(Color::BLACK, Color::brighter),
            over().next().is_some(),
        );
        let count = ((cut[1] - cut[0]) / (setup.spacing * f64::from(MOST_PATCHES))).ceil();
        let at = |step: u32| cut[0] + (cut[1] - cut[0]) * (f64::from(step) / count);
        all.extend((0..count as u32).map(|step| Surface {
            span: [at(step), at(step + 1)],
            reflects,
            emits,
            is_there,
        }));
    }
    all
}
