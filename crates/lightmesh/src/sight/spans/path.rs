//! The one rule for what the barriers on a line let through.

use std::hash::BuildHasher;

use smallvec::SmallVec;

use super::barriers::{Barrier, Barriers, Form, Matter, Slab};
use crate::base::Color;

/// What glass has left of the light.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Tint {
    pub color: Color,
    /// The same for the same panes in any order, as the rounded product is not.
    key: u64,
}

impl Default for Tint {
    fn default() -> Self {
        Self { color: Color::WHITE, key: 0 }
    }
}

impl PartialEq for Tint {
    fn eq(&self, other: &Self) -> bool {
        self.key == other.key
    }
}

impl Tint {
    /// What one pane leaves of white light.
    pub(super) fn of(color: Color) -> Self {
        let hash = || {
            foldhash::quality::FixedState::default()
                .hash_one(<[f32; 3]>::from(color).map(f32::to_bits))
        };
        Self { color, key: if color == Color::WHITE { 0 } else { hash() } }
    }

    #[inline]
    fn times(self, other: Self) -> Self {
        Self { color: self.color * other.color, key: self.key.wrapping_add(other.key) }
    }
}

/// A barrier, and the side from which a line comes to it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Face {
    pub barrier: u32,
    pub is_from_right: bool,
}

/// Where a shadow starts or ends: at the targets whose lines cross a face at this share of their length.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Mark {
    pub face: Face,
    pub share: f64,
    pub is_start: bool,
}

/// A line's way through one slab.
#[derive(Clone, Copy, Debug)]
struct Passage {
    /// Any barrier of the slab.
    barrier: u32,
    /// Where it went in, unless it started inside, and where it came out.
    faces: [Option<Face>; 2],
    /// The order of those along the line.
    places: [u32; 2],
    winding: i32,
    is_lit: bool,
}

/// What a line has crossed so far.
#[derive(Debug, Default)]
pub(crate) struct Path {
    is_stopped: bool,
    /// Of the glass and the terrain that count for all the rest of the line.
    tint: Tint,
    terrain: Option<u32>,
    crossings: u32,
    passages: SmallVec<[Passage; 3]>,
}

impl Clone for Path {
    #[inline]
    fn clone(&self) -> Self {
        Self { passages: SmallVec::from_slice(&self.passages), ..*self }
    }
}

/// The shadow of one passage along its line. A missing mark is at that end of the line.
#[derive(Clone, Copy, Debug)]
struct Shade<'a> {
    marks: [Option<Mark>; 2],
    passage: &'a Passage,
    matter: &'a Matter,
}

/// The shadows on a stretch of a line that crosses no barrier.
pub(crate) struct Shades<'a> {
    barriers: &'a Barriers,
    path: &'a Path,
    all: SmallVec<[Shade<'a>; 3]>,
}

impl Passage {
    #[inline]
    fn slab<'a>(&self, barriers: &'a Barriers) -> &'a Slab {
        &barriers.all[self.barrier as usize].slab
    }

    /// Its marks, for a line that is level with the slab between these shares of its length.
    #[inline]
    fn marks(&self, [first, last]: [f64; 2]) -> [Option<Mark>; 2] {
        // The faces of a lit solid count by themselves. This is a line that goes out by a lid.
        let ([way_in, way_out], first) = (self.faces, if self.is_lit { last } else { first });
        [
            way_in.filter(|_| last < 1.0).map(|face| Mark { face, share: last, is_start: true }),
            way_out.filter(|_| first > 0.0).map(|face| Mark {
                face,
                share: first,
                is_start: false,
            }),
        ]
    }

    /// A lit solid shades only what lies beyond it.
    #[inline]
    fn counts(&self, [_, last]: [f64; 2]) -> bool {
        !self.is_lit || (self.faces[1].is_some() && last < 1.0)
    }
}

impl Path {
    /// One that lets nothing through, now or later.
    pub fn stopped() -> Self {
        Self { is_stopped: true, ..Self::default() }
    }

    #[inline]
    pub fn is_stopped(&self) -> bool {
        self.is_stopped
    }

    /// What gets through, if that is the same all the way to the next barrier.
    #[inline]
    pub fn steady(&self) -> Option<Option<Tint>> {
        let passes = !self.is_stopped && self.tint.color != Color::BLACK;
        (self.passages.is_empty() || !passes).then_some(passes.then_some(self.tint))
    }

    /// Whether the two will let the same through from here on.
    #[inline]
    pub fn is_like(&self, other: &Self, barriers: &Barriers) -> bool {
        let outlook = |it: &Passage| {
            (it.slab(barriers).owner, it.winding, it.marks(it.slab(barriers).shares))
        };
        self.is_stopped == other.is_stopped
            && (self.is_stopped
                || self.tint == other.tint
                    && self.terrain.is_some() == other.terrain.is_some()
                    && self.passages.len() == other.passages.len()
                    && self.passages.iter().map(outlook).eq(other.passages.iter().map(outlook)))
    }

    /// Is inside the solid of this barrier from its very start.
    pub(super) fn start_in(&mut self, (barrier, slab): (u32, &Slab), winding: i32) {
        // An eye on the side of a solid sees nothing of its inside, even if it is lit.
        let is_lit = slab.form == Form::Lit && slab.shares[0] > 0.0;
        match slab.matter {
            _ if winding == 0 => {}
            Matter::Glass(pane) if slab.is_in_every_way() => self.tint = self.tint.times(pane),
            _ => self.passages.push(Passage {
                barrier,
                faces: [None; 2],
                places: [0; 2],
                winding,
                is_lit,
            }),
        }
    }

    #[inline]
    pub fn cross(&mut self, barriers: &Barriers, face: Face) {
        self.crossings += 1;
        let Barrier { slab, is_underfoot, .. } = &barriers.all[face.barrier as usize];
        let (barrier, places, is_lit) = (face.barrier, [self.crossings; 2], slab.form == Form::Lit);
        let passage = Passage { barrier, faces: [Some(face), None], places, winding: 0, is_lit };
        let Form::Thin(sides) = slab.form else {
            let winding = if face.is_from_right { 1 } else { -1 };
            if is_lit && !face.is_from_right && !is_underfoot {
                self.passages.push(Passage { faces: [Some(face); 2], is_lit: false, ..passage });
            }
            let is_open = |it: &Passage| it.winding != 0 && it.slab(barriers).owner == slab.owner;
            match self.passages.iter().position(is_open) {
                // A line that leaves a solid at the very eye was never in it.
                Some(index) if *is_underfoot && self.passages[index].winding == -winding => {
                    _ = self.passages.remove(index)
                }
                Some(index) => {
                    let open = &mut self.passages[index];
                    let winding = open.winding + winding;
                    // Each face of a lit solid is a way out, even where its outline overlaps itself.
                    (open.winding, open.places[1]) =
                        (if open.is_lit { 0 } else { winding }, self.crossings);
                    open.faces[1] = (open.winding == 0).then_some(face);
                    if open.winding != winding {
                        self.passages.push(Passage { winding, ..passage });
                    }
                }
                None if *is_underfoot => self.start_in((barrier, slab), winding),
                None => self.passages.push(Passage { winding, ..passage }),
            }
            return;
        };
        if !sides[usize::from(face.is_from_right)] {
            return;
        }
        match (slab.matter, slab.is_in_every_way()) {
            (Matter::Glass(pane), true) => self.tint = self.tint.times(pane),
            (Matter::Terrain, true) => {
                self.is_stopped |= !barriers.coincide(*self.terrain.get_or_insert(barrier), barrier)
            }
            _ => self.passages.push(Passage { faces: [Some(face); 2], ..passage }),
        }
    }

    /// Drops what the rest of the line has left behind, given the marks that it has surely passed.
    #[inline]
    pub fn advance(&mut self, barriers: &Barriers, is_passed: impl Fn(Mark) -> bool) {
        let marks = |it: &Passage| it.marks(it.slab(barriers).shares);
        if self.passages.iter().filter_map(|it| marks(it)[0]).all(&is_passed) {
            for index in (0..self.passages.len()).rev() {
                let (passage, slab) = (self.passages[index], self.passages[index].slab(barriers));
                self.is_stopped |=
                    slab.matter == Matter::Opaque && slab.shares[0] <= 0.0 && !passage.is_lit;
                if marks(&passage)[1].is_some_and(|end| end.share >= 1.0 || is_passed(end)) {
                    self.passages.remove(index);
                }
            }
        }
    }

    /// Its shadows from the last barrier to the next: on the ground, or for a lamp on a solid's top.
    #[inline]
    pub fn shades<'a>(&'a self, barriers: &'a Barriers) -> Shades<'a> {
        let mut slope = barriers.slope;
        for passage in
            self.passages.iter().filter(|it| barriers.shows_tops && it.faces[1].is_none())
        {
            let Slab { matter, base, top, .. } = *passage.slab(barriers);
            if matter == Matter::Opaque && top < slope.from && (base == 0.0 || passage.is_lit) {
                slope.to = slope.to.max(top);
            }
        }
        let mut all = SmallVec::new();
        for passage in &self.passages {
            let slab = passage.slab(barriers);
            let shares = if slope == barriers.slope {
                Some(slab.shares)
            } else {
                slope.through(slab.base, slab.top)
            };
            if let Some(shares) = shares.filter(|&it| passage.counts(it)) {
                all.push(Shade { marks: passage.marks(shares), passage, matter: &slab.matter });
            }
        }
        Shades { barriers, path: self, all }
    }
}

impl Shades<'_> {
    #[inline]
    pub fn for_each_mark(&self, mut visit: impl FnMut(Mark)) {
        for Shade { marks: [start, end], .. } in &self.all {
            start.inspect(|&it| visit(it));
            end.inspect(|&it| visit(it));
        }
    }

    /// What gets to a target that has passed these marks, if anything does.
    #[inline]
    pub fn transmission(&self, is_passed: impl Fn(Mark) -> bool) -> Option<Tint> {
        let Path { is_stopped, mut tint, mut terrain, .. } = *self.path;
        // The ends that have been passed, each after its place along the line, from near to far.
        let mut ended = SmallVec::<[(u32, Mark); 4]>::new();
        for Shade { marks: [_, end], passage, .. } in &self.all {
            ended.extend(end.filter(|&it| is_passed(it)).map(|it| (passage.places[1], it)));
        }
        ended.sort_unstable_by_key(|it| (it.0, it.1.face.barrier));
        for &Shade { marks: [start, end], passage, matter } in &self.all {
            // A line that clears a sill cannot pass under a lintel that is no higher and no farther.
            // Saying so keeps rounding, and the bands of soft shadows, from opening a gap.
            let has_started = |start: Mark| {
                let is_no_nearer = |(place, end): &&(u32, Mark)| {
                    *place >= passage.places[0]
                        || self.barriers.coincide(end.face.barrier, start.face.barrier)
                };
                let mut sills = ended.iter().rev().take_while(is_no_nearer);
                is_passed(start) || sills.any(|(_, end)| end.share <= start.share)
            };
            match *matter {
                _ if !start.is_none_or(has_started) || end.is_some_and(&is_passed) => {}
                Matter::Glass(pane) => tint = tint.times(pane),
                Matter::Terrain
                    if self
                        .barriers
                        .coincide(*terrain.get_or_insert(passage.barrier), passage.barrier) => {}
                Matter::Terrain | Matter::Opaque => return None,
            }
        }
        (!is_stopped && tint.color != Color::BLACK).then_some(tint)
    }
}
