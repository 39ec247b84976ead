//! The one rule for what the barriers on a line let through.

use std::hash::BuildHasher;

use smallvec::SmallVec;

use super::barriers::{Barrier, Barriers, Form, Matter, Slab, Slope};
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
    fn through(self, pane: Color) -> Self {
        let hash = foldhash::quality::FixedState::default()
            .hash_one(<[f32; 3]>::from(pane).map(f32::to_bits));
        let key = self.key.wrapping_add(if pane == Color::WHITE { 0 } else { hash });
        Self { color: self.color * pane, key }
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
    slab: Slab,
    /// Where it went in, unless it started inside, and where it came out.
    faces: [Option<Face>; 2],
    winding: i32,
    /// The order of those faces along the line. Barriers that coincide have the same place.
    places: [u32; 2],
}

/// What a line has crossed so far.
#[derive(Clone, Debug, Default)]
pub(crate) struct Path {
    is_stopped: bool,
    /// Of the glass and the terrain that count for all the rest of the line.
    tint: Tint,
    terrain_place: Option<u32>,
    place: u32,
    passages: SmallVec<[Passage; 2]>,
}

/// The shadow of one passage along its line. A missing mark is at that end of the line.
#[derive(Clone, Copy, Debug)]
struct Shade {
    marks: [Option<Mark>; 2],
    matter: Matter,
    places: [u32; 2],
}

/// The shadows on a stretch of a line that crosses no barrier.
pub(crate) struct Shades<'a> {
    path: &'a Path,
    all: SmallVec<[Shade; 4]>,
}

impl Passage {
    #[inline]
    fn shade(&self, slope: Slope) -> Option<Shade> {
        let [first, last] = slope.through(&self.slab)?;
        let [way_in, way_out] = self.faces;
        let mark =
            |face: Option<Face>, share, is_start| Some(Mark { face: face?, share, is_start });
        let marks = [
            mark(way_in, last, true).filter(|_| last < 1.0),
            mark(way_out, first, false).filter(|_| first > 0.0),
        ];
        let counts = self.slab.form != Form::Lit || way_out.is_some();
        counts.then_some(Shade { marks, matter: self.slab.matter, places: self.places })
    }

    /// Whether the line is inside a solid whose top a picture shows.
    fn is_under_top(&self, source: f64) -> bool {
        let Slab { matter, form, base, top, .. } = self.slab;
        self.faces[1].is_none()
            && matter == Matter::Opaque
            && top < source
            && (base == 0.0 || form == Form::Lit)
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

    pub(super) fn is_clear(&self) -> bool {
        self.is_like(&Self::default(), Slope::default())
    }

    /// Whether the two will let the same through from here on.
    pub fn is_like(&self, other: &Self, slope: Slope) -> bool {
        let outlook =
            |it: &Passage| (it.slab.owner, it.winding, it.shade(slope).map(|it| it.marks));
        self.is_stopped == other.is_stopped
            && (self.is_stopped
                || self.tint == other.tint
                    && self.terrain_place.is_some() == other.terrain_place.is_some()
                    && self.passages.iter().map(outlook).eq(other.passages.iter().map(outlook)))
    }

    pub(super) fn start_in(&mut self, mut slab: Slab, winding: i32, slope: Slope) {
        // An eye on the side of a solid sees nothing of its inside, even if it is lit.
        if slope.through(&slab).is_some_and(|[first, _]| first <= 0.0) {
            slab.form = Form::Solid;
        }
        match slab.matter {
            _ if winding == 0 => {}
            Matter::Glass(pane) if slope.is_within(&slab) => self.tint = self.tint.through(pane),
            _ => self.passages.push(Passage { slab, faces: [None; 2], winding, places: [0; 2] }),
        }
    }

    /// Crosses a barrier, which `is_flush` with the last one or lies beyond it.
    pub fn cross(&mut self, barriers: &Barriers, face: Face, is_flush: bool) {
        self.place += u32::from(!is_flush);
        let (Barrier { slab, is_under_eye, .. }, place) =
            (barriers.all[face.barrier as usize], self.place);
        let Form::Thin(sides) = slab.form else {
            let step = if face.is_from_right { 1 } else { -1 };
            match self.passages.iter_mut().find(|it| it.winding != 0 && it.slab.owner == slab.owner)
            {
                Some(passage) => {
                    (passage.winding, passage.places[1]) = (passage.winding + step, place);
                    passage.faces[1] = (passage.winding == 0).then_some(face);
                }
                None if is_under_eye => self.start_in(slab, step, barriers.slope),
                None => self.passages.push(Passage {
                    slab,
                    faces: [Some(face), None],
                    winding: step,
                    places: [place; 2],
                }),
            }
            // A line that leaves a solid at the very eye was never in it.
            self.passages.retain(|it| !(is_under_eye && it.faces[1] == Some(face)));
            return;
        };
        match (slab.matter, barriers.slope.is_within(&slab)) {
            _ if !sides[usize::from(face.is_from_right)] => {}
            (Matter::Glass(pane), true) => self.tint = self.tint.through(pane),
            (Matter::Terrain, true) => {
                self.is_stopped |= *self.terrain_place.get_or_insert(place) != place
            }
            _ => self.passages.push(Passage {
                slab,
                faces: [Some(face); 2],
                winding: 0,
                places: [place; 2],
            }),
        }
    }

    /// Drops what the rest of the line has left behind, given the marks that it has surely passed.
    #[inline]
    pub fn advance(&mut self, slope: Slope, is_passed: impl Fn(Mark) -> bool) {
        let starts = || self.passages.iter().filter_map(|it| it.shade(slope)?.marks[0]);
        if !starts().all(&is_passed) {
            return;
        }
        self.passages.retain(|passage| match passage.shade(slope) {
            Some(Shade { marks: [_, None], matter: Matter::Opaque, .. }) => {
                let is_endless =
                    slope.through(&passage.slab).is_some_and(|[first, _]| first <= 0.0);
                self.is_stopped |= is_endless;
                true
            }
            shade => !shade.and_then(|it| it.marks[1]).is_some_and(&is_passed),
        });
    }

    /// Its shadows from the last barrier to the next: on the ground, or for a lamp on a solid's top.
    #[inline]
    pub fn shades(&self, &Barriers { mut slope, shows_tops, .. }: &Barriers) -> Shades<'_> {
        if shows_tops {
            let under = self.passages.iter().filter(|it| it.is_under_top(slope.from));
            slope.to = under.map(|it| it.slab.top).fold(slope.to, f64::max);
        }
        Shades { path: self, all: self.passages.iter().filter_map(|it| it.shade(slope)).collect() }
    }
}

impl Shades<'_> {
    #[inline]
    pub fn marks(&self) -> impl Iterator<Item = Mark> {
        self.all.iter().flat_map(|shade| shade.marks).flatten()
    }

    /// What gets to a target that has passed these marks, if anything does.
    #[inline]
    pub fn transmission(&self, is_passed: impl Fn(Mark) -> bool) -> Option<Tint> {
        let Path { is_stopped, mut tint, mut terrain_place, .. } = *self.path;
        for &Shade { marks: [start, end], matter, places: [place, _] } in &self.all {
            // A line that clears a sill cannot pass under a lintel that is no higher and no farther.
            // Saying so keeps rounding, and the bands of soft shadows, from opening a gap.
            let has_started = |start: Mark| {
                let implies = |other: &Shade| {
                    other.places[1] >= place
                        && other.marks[1]
                            .is_some_and(|end| end.share <= start.share && is_passed(end))
                };
                is_passed(start) || self.all.iter().any(implies)
            };
            match matter {
                _ if !start.is_none_or(has_started) || end.is_some_and(&is_passed) => {}
                Matter::Glass(pane) => tint = tint.through(pane),
                Matter::Terrain if *terrain_place.get_or_insert(place) == place => {}
                Matter::Terrain | Matter::Opaque => return None,
            }
        }
        (!is_stopped && tint.color != Color::BLACK).then_some(tint)
    }
}
