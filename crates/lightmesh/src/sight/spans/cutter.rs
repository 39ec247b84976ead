//! Cuts a hull into the spans that a point source gets to.

use std::ops::Range;

use smallvec::SmallVec;

use super::barriers::Barriers;
use super::path::{Mark, Path, Tint};
use super::walk::{Cell, Walk};
use crate::base::{IntoPoint, OccluderId, Point};
use crate::geometry::{Beam, GridPoint, Nearness, Slice};
use crate::sight::Region;

/// Stands in for the owner of a side that lies on no wall.
pub(super) const NO_WALL: OccluderId = OccluderId::CONE;
/// Stands in for the line of a side that lies on the circle of the range.
pub(super) const ARC: Nearness = Nearness(0.0, 0.0);

/// The part of a quadrant between two directions and two lines, in grid units from the eye.
#[derive(Clone, Copy, Debug, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(crate) struct Span {
    pub(super) quadrant: u32,
    /// Its place in [`Cutter::tints`].
    pub layer: u32,
    pub(super) from: f64,
    pub(super) to: f64,
    /// The near one and the far one, and the bits of their owners.
    pub(super) sides: [Nearness; 2],
    pub(super) owners: [u64; 2],
    /// In a region, the farthest turn of this and all the spans before it.
    pub(super) reach: f64,
}

/// In these beams, corners that are in line with the eye have exactly the same s.
#[inline]
pub(super) fn quadrant(number: u32) -> Beam {
    let right =
        [[1.0, 0.0], [0.0, 1.0], [-1.0, 0.0], [0.0, -1.0]][number as usize % 4].into_point();
    Beam { apex: Point::ZERO, right, left: right.left() }
}

/// The quadrant of a direction, and its s there.
pub(super) fn locate(direction: Point) -> (u32, f64) {
    let within = |number| {
        let Beam { right, left, .. } = quadrant(number);
        let (x, y) = (direction.dot(right), direction.dot(left));
        (x > 0.0 && y >= 0.0).then(|| (number, y / (x + y)))
    };
    (0..4).find_map(within).unwrap_or_default()
}

/// Where a direction of a quadrant meets a side.
#[inline]
pub(super) fn point_on(number: u32, s: f64, side: Nearness, range: f64) -> Point {
    let direction = quadrant(number).direction(s);
    match side {
        Nearness::APEX => Point::ZERO,
        ARC => direction * (range / direction.length()),
        _ => direction / side.at(s),
    }
}

impl Span {
    /// Counter-clockwise: near right, far right, far left and near left.
    #[inline]
    pub fn corners(&self, range: f64) -> [Point; 4] {
        let (from, to, [near, far]) = (self.from, self.to, self.sides);
        [(from, near), (from, far), (to, far), (to, near)]
            .map(|(s, side)| point_on(self.quadrant, s, side, range))
    }

    pub fn ends_at_range(&self) -> bool {
        self.sides[1] == ARC
    }

    /// Its directions, as quarter turns.
    pub(super) fn turns(&self) -> [f64; 2] {
        [self.from, self.to].map(|s| f64::from(self.quadrant) + s)
    }
}

#[derive(Debug, Default)]
pub(crate) struct Cutter {
    pub spans: Vec<Span>,
    /// What gets to each layer. The first is white.
    pub tints: Vec<Tint>,
    walk: Walk<(Path, OccluderId)>,
    /// What ends the hull in each quadrant, in order.
    ends: [Vec<(Slice, OccluderId)>; 4],
}

/// What one quadrant's cells are cut with.
struct Cutting<'a, F> {
    barriers: &'a Barriers,
    number: u32,
    range: f64,
    contact: f64,
    spans: &'a mut Vec<Span>,
    tints: &'a mut Vec<Tint>,
    visit: F,
}

impl Cutter {
    /// Replaces the spans. `visit` sees each cell too, and [advances](Path::advance) its path.
    pub fn cut(
        &mut self,
        barriers: &Barriers,
        hull: &Region,
        mut visit: impl FnMut(&Beam, Cell, &mut Path),
    ) {
        self.read_hull(hull);
        let Self { spans, tints, walk, ends } = self;
        spans.clear();
        tints.clear();
        tints.push(Tint::default());
        let (range, contact) = (hull.range_in_units(), f64::from(hull.tolerance));
        for (number, ends) in (0..).zip(&*ends) {
            let among = walk.aim(
                (&quadrant(number), true),
                (0..)
                    .zip(&barriers.all)
                    .flat_map(|(index, it)| it.as_seen().map(move |ends| (index, ends))),
            );
            Cutting { barriers, number, range, contact, spans, tints, visit: &mut visit }
                .run(walk, among, ends);
        }
    }

    /// The visitor for a point source.
    pub fn advance(barriers: &Barriers) -> impl Fn(&Beam, Cell, &mut Path) {
        |beam, Cell { from, to, far, .. }, path| {
            let is_passed =
                |line: Nearness| line.at(from) >= far.at(from) && line.at(to) >= far.at(to);
            path.advance(barriers, |mark| is_passed(line_of(barriers, beam, mark)));
        }
    }

    fn read_hull(&mut self, hull: &Region) {
        self.ends.iter_mut().for_each(Vec::clear);
        for (wedge, next) in hull.wedges.iter().zip(hull.wedges.iter().cycle().skip(1)) {
            let [(first, mut from), (last, end)] =
                [wedge.ray, next.ray].map(|it| locate(it.to_point()));
            let (wall, owner) = (wedge.end.wall, wedge.end.owner);
            let count = (last + 4 - first) % 4;
            for number in (first..=first + count).filter(|_| !wedge.end.is_dark()) {
                let (beam, to) = (quadrant(number), if number % 4 == last { end } else { 1.0 });
                let end = match owner {
                    OccluderId::OPEN => beam.beyond(1.05 * hull.range_in_units()).end,
                    _ => beam.line([wall.from, wall.to].map(GridPoint::to_point)),
                };
                self.ends[number as usize % 4]
                    .extend((from < to).then_some((Slice { from, to, end }, owner)));
                from = 0.0;
            }
        }
        for ends in &mut self.ends {
            ends.sort_unstable_by(|a, b| a.0.from.total_cmp(&b.0.from));
        }
    }
}

#[inline]
fn line_of(barriers: &Barriers, beam: &Beam, Mark { face, share, .. }: Mark) -> Nearness {
    let barrier = &barriers.all[face.barrier as usize];
    if barrier.is_under_eye {
        return Nearness::APEX;
    }
    let Nearness(right, left) = beam.line(barrier.ends);
    Nearness(right * share, left * share)
}

impl<F: FnMut(&Beam, Cell, &mut Path)> Cutting<'_, F> {
    fn run(
        &mut self,
        walk: &mut Walk<(Path, OccluderId)>,
        among: Range<usize>,
        ends: &[(Slice, OccluderId)],
    ) {
        if let [(first, _), .., (last, _)] = *ends {
            let among = walk.narrow(among, Slice { from: first.from, to: last.to, end: ARC }, None);
            let (right, left) = ends.split_at(ends.len() / 2);
            self.run(walk, among.clone(), right);
            return self.run(walk, among, left);
        }
        let (&[(end, owner)], barriers) = (ends, self.barriers) else { return };
        walk.run(
            (among, end),
            self.contact,
            (barriers.start.clone(), NO_WALL),
            |cell, (path, near)| {
                let far =
                    cell.exit.map_or(owner, |face| barriers.all[face.barrier as usize].slab.owner);
                if !cell.is_thin {
                    self.add_cell(cell, [std::mem::replace(near, far), far], path);
                    (self.visit)(&quadrant(self.number), cell, path);
                }
                cell.exit.inspect(|&face| path.cross(barriers, face));
                !path.is_stopped()
            },
        );
    }

    fn add_cell(
        &mut self,
        Cell { from, to, near, far, .. }: Cell,
        owners: [OccluderId; 2],
        path: &Path,
    ) {
        if let Some(tint) = path.steady() {
            tint.inspect(|&tint| {
                self.add_span([from, to], [(near, owners[0]), (far, owners[1])], tint)
            });
            return;
        }
        let (shades, beam) = (path.shades(self.barriers), quadrant(self.number));
        let line = |mark| line_of(self.barriers, &beam, mark);
        let is_nearer = |a: Nearness, b: Nearness| a.at(from) > b.at(from) || a.at(to) > b.at(to);
        let mut lines = SmallVec::<[Nearness; 8]>::new();
        shades.for_each_mark(|mark| {
            if let line = line(mark)
                && is_nearer(near, line)
                && is_nearer(line, far)
            {
                lines.push(line);
            }
        });
        let mut cuts = SmallVec::<[f64; 8]>::from_slice(&[from, to]);
        for (index, &line) in lines.iter().enumerate() {
            let others = lines[..index].iter().chain([&near, &far]);
            cuts.extend(others.filter_map(|&other| Slice { from, to, end: line }.meets(other)));
        }
        cuts.sort_unstable_by(f64::total_cmp);
        for cut in cuts.windows(2).filter(|cut| cut[0] < cut[1]) {
            let s = cut[0].midpoint(cut[1]);
            lines.sort_unstable_by(|a, b| b.at(s).total_cmp(&a.at(s)));
            let (mut front, last) = ((near, owners[0]), 1.0 / far.at(s));
            for back in lines.iter().map(|&line| (line, NO_WALL)).chain([(far, owners[1])]) {
                let depths = [front.0, back.0].map(|line| 1.0 / line.at(s));
                // Lines that only rounding parts are one.
                let is_apart =
                    depths[1] > depths[0] + self.contact && depths[1] < last - self.contact;
                if back.0 == far || (is_apart && depths[1] > 0.0) {
                    let nearness = 1.0 / depths[0].midpoint(depths[1]);
                    if let Some(tint) = shades.transmission(|mark| line(mark).at(s) > nearness) {
                        self.add_span([cut[0], cut[1]], [front, back], tint);
                    }
                    front = back;
                }
                if back.0 == far {
                    break;
                }
            }
        }
    }

    /// Adds the part that is in range.
    fn add_span(&mut self, [from, to]: [f64; 2], sides: [(Nearness, OccluderId); 2], tint: Tint) {
        let layer = self.tints.iter().position(|&it| it == tint).unwrap_or_else(|| {
            self.tints.push(tint);
            self.tints.len() - 1
        });
        let (range, [near, far]) = (self.range, sides.map(|side| side.0));
        let is_in_range =
            |line: Nearness, s: f64| s * s + (1.0 - s) * (1.0 - s) <= (range * line.at(s)).powi(2);
        let mut cuts = SmallVec::<[f64; 6]>::from_slice(&[from, to]);
        if !(is_in_range(far, from) && is_in_range(far, to)) {
            let meetings = [near, far]
                .into_iter()
                .filter(|&it| it != Nearness::APEX)
                .flat_map(|line| meet_circle(line, range));
            cuts.extend(meetings.filter(|&s| from < s && s < to));
            cuts.sort_unstable_by(f64::total_cmp);
        }
        for cut in cuts.windows(2).filter(|cut| is_in_range(near, cut[0].midpoint(cut[1]))) {
            let (from, to, quadrant, layer) = (cut[0], cut[1], self.number, layer as u32);
            let far = if is_in_range(far, from.midpoint(to)) {
                sides[1]
            } else {
                (ARC, OccluderId::OPEN)
            };
            let owners = [sides[0].1, far.1].map(OccluderId::to_bits);
            match self.spans.last_mut() {
                Some(last)
                    if (last.quadrant, last.layer, last.from, last.to, last.sides[1])
                        == (quadrant, layer, from, to, near) =>
                {
                    (last.sides[1], last.owners[1]) = (far.0, owners[1]);
                }
                _ => self.spans.push(Span {
                    quadrant,
                    layer,
                    from,
                    to,
                    sides: [near, far.0],
                    owners,
                    reach: 0.0,
                }),
            }
        }
    }
}

/// The s of the two places where a line meets the circle round a quadrant's apex. They may be NaN.
fn meet_circle(Nearness(x, y): Nearness, radius: f64) -> [f64; 2] {
    let normal = Point::new(x, y);
    let along = normal.left() * (radius * radius * normal.dot(normal) - 1.0).sqrt();
    [normal + along, normal - along]
        .map(|Point { x, y }| if x + y > 0.0 { y / (x + y) } else { f64::NAN })
}
