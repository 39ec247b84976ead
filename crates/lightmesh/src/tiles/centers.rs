//! Which tile centres one centre sees: shadowcasting a row at a time, up and then down.
//!
//! ```text
//!     lo \   \       / hi
//!   ------\---+-----/------  far:  2d + 1     A beam enters row d through its near side. Solid
//!    .   . \ .|###|/ .   .   centres: 2d      tiles there cut it; what is left lights the centres
//!   --------\-+---+--------  near: 2d - 1     that it covers, and the sides of its free run trim
//!            \   /                            it. A beam of no width is dropped, so nothing is
//!             eye                             seen through the point where two tiles meet.
//! ```
//!
//! A slope is tiles across for each half tile along, with 40 bits of fraction. True slopes are
//! fractions with denominators up to 2^16, so rounded ones keep their order and their ties. A
//! position is off by under 2^-24 and a true one is a multiple of 2^-17 at the finest, so a nudge
//! of 2^-20 tells exactly which side of a tile's edge or centre a ray passes.

use super::map::TileMap;
use super::mask::{CellMask, Window};
use crate::base::BadValue;
use crate::geometry::{Bits, bits};

const FRACTION: u32 = 40;
const HALF: i64 = 1 << (FRACTION - 1);
const NUDGE: i64 = 1 << 20;

/// The rays between two slopes, both included.
#[derive(Clone, Copy, Debug)]
struct Slopes {
    lo: i64,
    hi: i64,
    /// Whether each of those rays has just lit a wall beside the beam, up to the row's near side.
    walled: [bool; 2],
}

#[derive(Clone, Debug, Default)]
pub(super) struct Shadowcasting {
    beams: [Vec<Slopes>; 2],
    /// How many tiles to either side are in range in each row, and the squared radius that is for.
    half_widths: Vec<u32>,
    squared_radius: Option<u32>,
}

impl TileMap {
    /// The tiles seen from the centre of `tile`, whose centres are within `radius` tiles of it.
    ///
    /// A free tile is seen if its centre is, exactly as [`Self::view`] has it, so sight is mutual.
    /// A solid tile is seen if any of its side is, or it lies behind the corner at which two seen
    /// sides meet. Nothing is seen from a solid tile.
    ///
    /// # Errors
    /// The tile is outside the map, or the radius is negative or NaN. It may be infinite.
    pub fn cells_seen_from(&self, tile: [u32; 2], radius: f64) -> Result<CellMask, BadValue> {
        let mut mask = CellMask::default();
        self.cells_seen_from_into(tile, radius, &mut mask).map(|()| mask)
    }

    /// Replaces `mask` with [`Self::cells_seen_from`].
    ///
    /// # Errors
    /// As [`Self::cells_seen_from`]; the mask is left empty.
    pub fn cells_seen_from_into(
        &self,
        tile: [u32; 2],
        radius: f64,
        mask: &mut CellMask,
    ) -> Result<(), BadValue> {
        let CellMask { window, shadowcasting, .. } = mask;
        window.reset([0..0, 0..0]);
        self.check_tile(tile)?;
        BadValue::check(radius >= 0.0, "the radius", radius, "0 or more")?;
        if !self.is_solid(tile) {
            let Bits { width, height, .. } = self.solid;
            shadowcasting
                .set_radius((radius * radius).min((width * width + height * height) as f64) as u32);
            shadowcasting.run(&self.solid, tile.map(|k| k as usize), window);
        }
        Ok(())
    }
}

impl Shadowcasting {
    fn set_radius(&mut self, squared: u32) {
        if self.squared_radius.replace(squared) != Some(squared) {
            self.half_widths.clear();
            self.half_widths.extend((0..=squared.isqrt()).map(|d| (squared - d * d).isqrt()));
        }
    }

    fn run(&mut self, solid: &Bits, [x, y]: [usize; 2], window: &mut Window) {
        let around = |at: usize, reach: u32, side: usize| {
            at.saturating_sub(reach as usize)..side.min(at + reach as usize + 1)
        };
        let reach = self.half_widths[0];
        window.reset([around(x, reach, solid.width), around(y, reach, solid.height)]);
        // From here on, columns and rows count from the window's corner.
        let Window { bits: seen, origin, used } = window;
        let (x, y) = (x - origin[0], y - origin[1]);
        let (width, height) = (seen.width, seen.height);
        let solid_row = |y: usize| &solid.row(y + origin[1])[origin[0] / 64..];

        let left = x.saturating_sub(reach as usize);
        let (start, end) = (
            bits::after_last(solid_row(y), true, left, x),
            bits::next(solid_row(y), true, x, width),
        );
        bits::fill(seen.row_mut(y), true, start.saturating_sub(1).max(left), width.min(end + 1));
        *used = y..y + 1;

        let [beams, next] = &mut self.beams;
        let (mut beams, mut next) = (beams, next);
        for (step, rows) in [(1, height - 1 - y), (-1, y)] {
            beams.clear();
            beams.push(Slopes {
                lo: slope(x as i64, start as i64, 1),
                hi: slope(x as i64, end as i64, 1),
                walled: [start > left, end < width],
            });
            for distance in 1..=rows {
                let at = y.wrapping_add_signed(step * distance as isize);
                let columns = around(x, self.half_widths[distance], width);
                let mut row = Row {
                    solid: solid_row(at),
                    seen: seen.row_mut(at),
                    eye: x as i64,
                    near: 2 * distance as i64 - 1,
                    left: columns.start as i64,
                    right: columns.end as i64,
                };
                next.clear();
                for &beam in &*beams {
                    row.pass(beam, next);
                }
                *used = used.start.min(at)..used.end.max(at + 1);
                std::mem::swap(&mut beams, &mut next);
                if beams.is_empty() {
                    break;
                }
            }
        }
    }
}

/// The slope from the centre of column `eye` to the left side of `column`, `along` half tiles on.
#[inline]
fn slope(eye: i64, column: i64, along: i64) -> i64 {
    (2 * (column - eye) - 1) * HALF / along
}

struct Row<'a> {
    solid: &'a [u64],
    seen: &'a mut [u64],
    eye: i64,
    /// Half tiles from the eye to the near side.
    near: i64,
    /// The columns in range.
    left: i64,
    right: i64,
}

impl Row<'_> {
    /// The first column whose centre the beam covers, and one past the last.
    #[inline]
    fn centers(&self, Slopes { lo, hi, .. }: Slopes) -> [i64; 2] {
        let along = self.near + 1;
        [lo * along - NUDGE, hi * along + NUDGE].map(|x| self.eye + (x >> FRACTION) + 1)
    }

    /// The first column that the beam overlaps, `along` half tiles on, and one past the last.
    #[inline]
    fn columns(&self, Slopes { lo, hi, .. }: Slopes, along: i64) -> [i64; 2] {
        [lo * along + HALF + NUDGE, hi * along + 3 * HALF - NUDGE]
            .map(|x| self.eye + (x >> FRACTION))
    }

    #[inline]
    fn mark(&mut self, start: i64, end: i64) {
        bits::fill(self.seen, true, start as usize, end.max(start) as usize);
    }

    #[inline]
    fn next(&self, value: bool, from: i64, end: i64) -> i64 {
        bits::next(self.solid, value, from as usize, end as usize) as i64
    }

    /// Marks the tile past the end of a side wall, if the wall turns there into one that is `ahead`.
    #[inline]
    fn mark_room_corner(&mut self, column: i64, ahead: i64) {
        let bit = |column: i64| self.solid[column as usize / 64] >> (column % 64) & 1;
        self.seen[column as usize / 64] |= (bit(column) & bit(ahead)) << (column % 64);
    }

    /// Marks what the beam sees in this row, and adds what gets through to `onward`.
    #[inline]
    fn pass(&mut self, mut beam: Slopes, onward: &mut Vec<Slopes>) {
        let (eye, near, far) = (self.eye, self.near, self.near + 2);
        let [mut first, mut end] = self.columns(beam, near);
        let walled = std::mem::take(&mut beam.walled);
        if walled[0] && first > self.left {
            self.mark_room_corner(first - 1, first);
        }
        if walled[1] && end < self.right {
            self.mark_room_corner(end, end - 1);
        }
        if first < self.left || end > self.right {
            if first < self.left {
                (first, beam.lo) = (self.left, slope(eye, self.left, near));
            }
            if end > self.right {
                (end, beam.hi) = (self.right, slope(eye, self.right, near));
            }
            if first >= end {
                return;
            }
        }
        let [far_first, far_end] = self.columns(beam, far);
        let (least, most) = (far_first.clamp(self.left, first), far_end.clamp(end, self.right));
        if self.next(true, least, most) == most {
            let [start, end] = self.centers(beam);
            self.mark(start.max(least), end.min(most));
            return onward.push(beam);
        }
        let mut at = first;
        while at < end {
            let free = self.next(false, at, end);
            self.mark(at, free);
            if free == end {
                return;
            }
            let mut part = beam;
            let mut start = free;
            if free > first {
                part.lo = slope(eye, free, near);
            } else {
                start = bits::after_last(self.solid, true, least as usize, first as usize) as i64;
            }
            at = self.next(true, free, most);
            if at < end {
                part.hi = slope(eye, at, near);
            }
            let [first_center, end_center] = self.centers(part);
            self.mark(first_center.max(start), end_center.min(at));
            let [far_first, far_end] = self.columns(part, far);
            if far_first < start && start > least {
                self.mark(start - 1, start);
                (part.lo, part.walled[0]) = (slope(eye, start, far), true);
            }
            if far_end > at && at < most {
                self.mark(at, at + 1);
                (part.hi, part.walled[1]) = (slope(eye, at, far), true);
            }
            if part.lo < part.hi {
                onward.push(part);
            }
        }
    }
}
