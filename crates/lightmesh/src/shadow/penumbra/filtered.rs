//! The term of a corner among barriers: what gets past it on one side, less what does on the other.

use std::ops::Range;

use smallvec::SmallVec;

use super::{LitCorner, PenumbraInput, Penumbrae, SLIVER, fit, look_ahead};
use crate::base::Point;
use crate::geometry::{Beam, Slice};
use crate::shadow::disc::Disc;
use crate::shadow::fades::Fades;
use crate::shadow::layers::Layers;
use crate::shadow::shapes::Quad;
use crate::shadow::walls::Wall;
use crate::sight::spans::{Cell, Face, Path, Walk};

/// How far a cubic may stray. Here patches are many, and this lets one cover half a penumbra.
const FIT: f64 = 0.007;

/// Faces in the order of a line.
type Faces = SmallVec<[Face; 4]>;

/// What penumbrae among barriers depend on.
#[derive(Clone, Copy)]
pub(in crate::shadow) struct Filtering<'a> {
    pub fades: Fades<'a>,
    /// The path of a line that starts at a point of the source, if solids there make it differ.
    pub path_at: Option<&'a dyn Fn(Point) -> Path>,
}

#[derive(Debug, Default)]
pub(super) struct Filtered {
    back: Walk<Faces>,
    on: Walk<[Path; 2]>,
    /// Stretches of the lines back from the corner that may meet the source, with what lies between.
    sources: Vec<(Cell, Faces)>,
}

/// The barriers among some walls, but for a corner's own.
fn barriers_of<'a>(
    walls: impl Iterator<Item = &'a Wall>,
    arms: &[(Point, Wall)],
) -> impl Iterator<Item = (u32, [Point; 2])> {
    let others = walls.filter(|wall| arms.iter().all(|arm| arm.1.barrier != wall.barrier));
    others.filter_map(|wall| Some((wall.barrier()?, wall.ends)))
}

impl Penumbrae {
    /// What a line along `direction` meets as it passes the corner on the centre's side, and on the
    /// other. `None` is a wall that stops it.
    fn sides(&self, direction: Point, corner: Point) -> [Option<Faces>; 2] {
        [true, false].map(|is_with_center| {
            let is_left = (direction.cross(corner) < 0.0) == is_with_center;
            let mut met = SmallVec::<[(f64, Face); 4]>::new();
            for (arm, wall) in
                self.arms.iter().filter(|(arm, _)| (direction.cross(*arm) > 0.0) == is_left)
            {
                if wall.stops(direction) {
                    return None;
                }
                let is_from_right = wall.is_met_from_right(direction);
                let depth = direction.dot(*arm) / direction.cross(*arm).abs();
                met.extend(wall.barrier().map(|barrier| (depth, Face { barrier, is_from_right })));
            }
            met.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
            Some(met.into_iter().map(|(_, face)| face).collect())
        })
    }

    /// `cuts` part the beam where the corner's arms change sides.
    pub(super) fn add_filtered_beam(
        &mut self,
        (input, filtering): (&PenumbraInput, Filtering),
        (corner, beam, disc): (LitCorner, Beam, &Disc),
        cuts: &[f64],
        layers: &mut Layers,
    ) {
        let parts = cuts.windows(2).filter(|cut| cut[1] - cut[0] > SLIVER);
        let parts = parts.map(|cut| {
            (cut[0]..cut[1], self.sides(beam.direction(cut[0].midpoint(cut[1])), corner.at))
        });
        let parts: SmallVec<[_; 4]> = parts.filter(|(_, [own, other])| own != other).collect();
        if parts.is_empty() {
            return;
        }
        self.look_behind(input, (corner, beam), [0.0, 1.0]);
        let Self { corners, arms, after, behind, ahead, filtered, farthest } = self;
        let (Filtered { back: walk_back, on, sources }, fades) = (filtered, filtering.fades);
        let (walls, barriers, back) = (input.walls, fades.barriers, beam.reversed());
        let near = walls
            .shading(corner.turn, corner.distance.max(input.disc.radius))
            .map(|(_, wall)| wall)
            .filter(|it| back.nears(it.ends));
        let before = walk_back.aim((&back, false), barriers_of(near, arms));
        let mut beyond: Option<Range<usize>> = None;
        for (part, sides) in parts {
            sources.clear();
            for slice in behind.slices.iter().filter_map(|slice| slice.within(&part)) {
                walk_back.run((before.clone(), slice), input.touch, Faces::new(), |cell, faces| {
                    let middle = cell.from.midpoint(cell.to);
                    let is_short = back.point(middle, cell.far).dot(back.direction(middle)) < 0.0;
                    if !(cell.is_thin || (disc.is_whole() && is_short)) {
                        sources.push((cell, faces.clone()));
                    }
                    faces.extend(cell.exit);
                    is_short || !disc.is_whole()
                });
            }
            let is_terrain = |face: &Face| barriers.all[face.barrier as usize].is_terrain();
            let may_gain = sides[0].as_ref().is_none_or(|faces| faces.iter().any(is_terrain));
            for (cell, faces) in &*sources {
                let segment = |s: f64| [cell.near, cell.far].map(|line| back.point(s, line));
                let mut path = filtering.path_at.map_or_else(
                    || barriers.start.clone(),
                    |path_at| path_at(nearest_on(segment(cell.from.midpoint(cell.to)))),
                );
                faces.iter().rev().for_each(|&face| path.cross(barriers, face));
                let paths = sides.each_ref().map(|side| {
                    let mut path = side.as_ref().map_or_else(Path::stopped, |_| path.clone());
                    side.iter().flatten().for_each(|&face| path.cross(barriers, face));
                    path
                });
                if paths[0].is_like(&paths[1], barriers) {
                    continue;
                }
                let share = |s: f64| match disc.is_whole() {
                    true => disc.share_beyond(corner.at, beam.direction(s)),
                    false => disc.share_behind(segment(s)),
                };
                fit(cell.from..cell.to, FIT, &share, &mut |part, cubic| {
                    let among = beyond.get_or_insert_with(|| {
                        look_ahead(input, (corner, beam, [0.0, 1.0]), arms, ahead, after);
                        on.aim(
                            (&beam, true),
                            barriers_of(after.iter().map(|&it| &walls.all[it as usize]), arms),
                        )
                    });
                    let term = Term { fades, beam, corner, part: part.clone(), cubic };
                    for lit in ahead.slices.iter().filter_map(|slice| slice.within(&part)) {
                        let ends = [lit.from, lit.to].map(|s| beam.point(s, lit.end));
                        *farthest = ends.iter().map(|end| end.dot(*end)).fold(*farthest, f64::max);
                        term.follow(on, (among.clone(), lit), input.touch, paths.clone(), layers);
                    }
                    if may_gain {
                        corners.reach(walls, after, (beam, [part.start, part.end]), &ahead.slices);
                    }
                });
            }
        }
    }
}

/// A part of a corner's beam, over which one cubic is the share of the source beyond the corner.
struct Term<'a> {
    fades: Fades<'a>,
    beam: Beam,
    corner: LitCorner,
    part: Range<f64>,
    cubic: [f64; 4],
}

impl Term<'_> {
    /// Adds patches until its two paths are alike.
    fn follow(
        &self,
        walk: &mut Walk<[Path; 2]>,
        lines: (Range<usize>, Slice),
        touch: f64,
        paths: [Path; 2],
        layers: &mut Layers,
    ) {
        let Self { fades, beam, corner, ref part, cubic } = *self;
        let [to_right, to_left] = beam.part(part.start, part.end).duals();
        // Toward the part of the source that lies beyond the corner.
        let turn = corner.at.cross(beam.direction(part.start.midpoint(part.end)));
        let aside = corner.at.left() * (-turn.signum() / corner.distance);
        walk.run(lines, touch, paths, |cell, paths| {
            if cell.to - cell.from <= SLIVER {
                return false;
            }
            let corners = cell.corners(&beam);
            if !cell.is_thin {
                fades.for_each_term(
                    corners,
                    [(&paths[0], -1.0), (&paths[1], 1.0)],
                    |part, depth, tint, weight| {
                        layers.of(tint).quads.extend(part.quads().map(|corners| {
                            let ramp =
                                |gradient: Point| (gradient, gradient.dot(corners[0] - beam.apex));
                            Quad {
                                corners,
                                numerator: ramp(to_left),
                                denominator: ramp(to_right + to_left),
                                cubic: cubic.map(|it| it * weight),
                                fade: depth.map_or(Quad::NO_FADE, |depth| {
                                    let cos = -aside.dot(depth.gradient) / depth.gradient.length();
                                    Quad::fade(depth.negated(), corners[0], cos)
                                }),
                            }
                        }));
                    },
                );
            }
            let Some(face) = cell.exit else { return false };
            for path in &mut *paths {
                fades.advance(path, corners);
                path.cross(fades.barriers, face);
            }
            !paths[0].is_like(&paths[1], fades.barriers)
        });
    }
}

/// The point of a segment that is nearest to the light, short of its ends.
fn nearest_on([a, b]: [Point; 2]) -> Point {
    a + (b - a) * (a.dot(a - b) / (b - a).dot(b - a)).clamp(0.01, 0.99)
}
