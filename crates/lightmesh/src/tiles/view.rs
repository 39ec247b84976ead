//! The exact region of a tile map, by carrying beams from row to row, up and then down.
//!
//! Rays are vectors to tile corners on the integer grid. Within a half, y is the distance from the
//! eye's row line, so both halves are alike, and beams are taken in the order of growing x.

use std::cell::RefCell;
use std::ops::Range;

use super::map::TileMap;
use crate::base::{Error, OccluderId, Point, Rect};
use crate::geometry::{GridPoint, Segment, bits};
use crate::sight::{Eye, Region, Status, Stop, Wedge};

/// The id that the tiles have in [`TileMap::scene`].
pub(crate) const TILES: OccluderId = OccluderId { index: 0, generation: 0 };

/// The rays from `lo` clockwise to `hi`.
#[derive(Clone, Copy, Debug)]
struct RowBeam {
    lo: GridPoint,
    hi: GridPoint,
}

/// What waits until the beams at lesser x are done.
#[derive(Clone, Copy, Debug)]
enum Pending {
    Enter { beam: RowBeam, row: usize, columns: [usize; 2] },
    End(RowBeam, Stop),
}

thread_local!(static PENDING: RefCell<Vec<Pending>> = RefCell::default());

impl TileMap {
    /// What an eye sees, exactly as in [`Self::scene`]. The work is in proportion to what is seen.
    /// Tiles block every channel, at every height.
    ///
    /// # Errors
    /// The eye has a bad number.
    pub fn view(&self, eye: impl Into<Eye>) -> Result<Region, Error> {
        let mut region = Region::default();
        self.view_into(eye, &mut region).map(|()| region)
    }

    /// Replaces `region` with [`Self::view`]. Allocates only when the region has to grow.
    ///
    /// # Errors
    /// As [`Self::view`]; the region is left empty.
    pub fn view_into(&self, eye: impl Into<Eye>, region: &mut Region) -> Result<(), Error> {
        let eye = &eye.into();
        region.reset(eye);
        region.stamp.set(self.revision());
        eye.check()?;
        match self.stand(eye) {
            Err(status) => region.status = status,
            Ok(at) if region.begin(eye, &self.layout, at, None) => {
                self.carry_beams(eye, at, region)
            }
            Ok(_) => {}
        }
        Ok(())
    }

    /// Places the eye. Inside a solid by no more than the contact tolerance, it is on its edge.
    pub(crate) fn stand(&self, eye: &Eye) -> Result<GridPoint, Status> {
        let at = self.layout.place(eye.position).ok_or(Status::OutsideBounds)?;
        let onto_line = |axis: usize, value: i32| {
            let (lines, tolerance) = (&self.lines[axis], self.layout.tolerance);
            let line = lines[lines.partition_point(|&line| line < value - tolerance)];
            if line <= value + tolerance { line } else { value }
        };
        let is_free = |at: &GridPoint| {
            let (columns, mut rows) = (self.touched(0, at.x), self.touched(1, at.y));
            rows.any(|y| {
                bits::next(self.solid.row(y), false, columns.start, columns.end) < columns.end
            })
        };
        Some(at)
            .filter(is_free)
            .or_else(|| {
                let (x, y) = (onto_line(0, at.x), onto_line(1, at.y));
                [GridPoint::new(x, at.y), GridPoint::new(at.x, y), GridPoint::new(x, y)]
                    .into_iter()
                    .find(is_free)
            })
            .ok_or(Status::InsideSolid)
    }

    /// Whether a ray from `at` starts into a solid tile.
    pub(crate) fn is_solid_toward(&self, at: GridPoint, direction: Point) -> bool {
        let [x, y] = [(0, at.x, direction.x), (1, at.y, direction.y)].map(|(axis, value, rate)| {
            let touched = self.touched(axis, value);
            (if rate < 0.0 { touched.start } else { touched.end - 1 }) as u32
        });
        self.is_solid([x, y])
    }

    /// The one or two columns or rows that a coordinate touches.
    fn touched(&self, axis: usize, value: i32) -> Range<usize> {
        let lines = &self.lines[axis];
        let after = lines.partition_point(|&line| line < value);
        after.saturating_sub(1)..(after + usize::from(lines[after] == value)).min(lines.len() - 1)
    }

    fn carry_beams(&self, eye: &Eye, at: GridPoint, region: &mut Region) {
        let reach = eye.range.unwrap_or(f64::INFINITY) + self.tile_size();
        let [columns, rows] = self.tiles_in(Rect::new(eye.position, eye.position).padded(reach));
        let range = region.range_in_units() + f64::from(2 * self.layout.tolerance);
        let Region { wedges, scratch, .. } = region;
        let (start, mut pending) = (self.touched(1, at.y), PENDING.take());
        let per_unit = 1.0 / (self.tile_size() * self.layout.grid.scale);
        let mut half = Half {
            map: self,
            at,
            is_up: true,
            columns,
            rows,
            per_unit,
            range,
            pending: &mut pending,
            wedges,
        };
        half.run(start.end - 1);
        half.wedges.reverse();
        half.is_up = false;
        half.run(start.start);
        PENDING.set(pending);

        wedges.dedup_by(|next, wedge| join(wedge, next));
        if let [first, .., last] = &mut wedges[..]
            && join(last, first)
        {
            *first = *last;
            wedges.pop();
        }
        scratch.shutters.darken(wedges);
        region.finish();
    }
}

/// Lengthens the wall of `wedge` by that of the `next`, if the two are in line.
fn join(wedge: &mut Wedge, next: &Wedge) -> bool {
    let (Stop { wall, owner }, more) = (&mut wedge.end, next.end.wall);
    let is_one = *owner == next.end.owner
        && owner.is_wall()
        && wall.side(more.from) == 0
        && wall.side(more.to) == 0;
    if is_one {
        wall.to = more.to;
    }
    is_one
}

struct Half<'a> {
    map: &'a TileMap,
    at: GridPoint,
    is_up: bool,
    /// The tiles within range. Their border stops beams as the bounds do.
    columns: Range<usize>,
    rows: Range<usize>,
    /// Tiles in a grid unit.
    per_unit: f64,
    /// In grid units, with a little to spare.
    range: f64,
    pending: &'a mut Vec<Pending>,
    wedges: &'a mut Vec<Wedge>,
}

impl Half<'_> {
    fn run(&mut self, row: usize) {
        let [right, up, left, _] = GridPoint::AXES;
        let (touched, solid) = (self.map.touched(0, self.at.x), self.map.solid.row(row));
        let free = bits::next(solid, false, touched.start, touched.end);
        let far = self.sides(row)[1];
        if free == touched.end || far == 0 {
            let dark = Stop::bare(OccluderId::SOLID);
            self.end(RowBeam { lo: left, hi: up }, dark);
            return self.end(RowBeam { lo: up, hi: right }, dark);
        }
        let run = [
            bits::after_last(solid, true, self.columns.start, free),
            bits::next(solid, true, free, self.columns.end),
        ];
        let [lo, hi] = run.map(|line| self.corner(line, far));
        self.end(RowBeam { lo: left, hi: lo }, self.side_wall(run[0], [0, far]));
        self.pending.clear();
        self.pending
            .push(Pending::End(RowBeam { lo: hi, hi: right }, self.side_wall(run[1], [far, 0])));
        self.enter(RowBeam { lo, hi }, self.after(row), run);
        while let Some(pending) = self.pending.pop() {
            match pending {
                Pending::Enter { beam, row, columns } => self.enter(beam, row, columns),
                Pending::End(beam, stop) => self.end(beam, stop),
            }
        }
    }

    /// Follows a beam that reaches the near side of `row` over the columns `first..end`.
    fn enter(&mut self, mut beam: RowBeam, mut row: usize, [mut first, mut end]: [usize; 2]) {
        while self.rows.contains(&row) {
            let (solid, [near, far]) = (self.map.solid.row(row), self.sides(row));
            let aside = self.corner(first, near).x.max(-self.corner(end, near).x).max(0);
            let nearest = GridPoint::new(aside, near);
            if nearest.dot(nearest) as f64 > self.range * self.range {
                return self.end(beam, Stop::bare(OccluderId::OPEN));
            }
            let free = bits::next(solid, false, first, end);
            if free > first {
                let wall = Segment::new(self.corner(first, near), self.corner(free, near));
                if free == end {
                    return self.end(beam, Stop { wall, owner: TILES });
                }
                self.end(RowBeam { hi: wall.to, ..beam }, Stop { wall, owner: TILES });
                (beam.lo, first) = (wall.to, free);
            }
            let blocked = bits::next(solid, true, first, end);
            if blocked < end {
                let corner = self.corner(blocked, near);
                self.pending.push(Pending::Enter {
                    beam: RowBeam { lo: corner, ..beam },
                    row,
                    columns: [blocked, end],
                });
                (beam.hi, end) = (corner, blocked);
            }
            // The sides of the free run, as far as the beam can reach them.
            let reach =
                [self.line_before(beam.lo, far, false), self.line_before(beam.hi, far, true) + 1];
            let left = bits::after_last(solid, true, reach[0].min(first), first);
            let right = bits::next(solid, true, end, reach[1].max(end));
            [first, end] = [reach[0].max(left), reach[1].min(right)];
            let [lo, hi] = [left, right].map(|line| self.corner(line, far));
            if beam.lo.cross(lo) < 0 {
                let stop = self.side_wall(left, [near, far]);
                if beam.hi.cross(lo) <= 0 {
                    return self.end(beam, stop);
                }
                self.end(RowBeam { hi: lo, ..beam }, stop);
                beam.lo = lo;
            }
            if beam.hi.cross(hi) > 0 {
                let stop = self.side_wall(right, [far, near]);
                if beam.lo.cross(hi) >= 0 {
                    return self.end(beam, stop);
                }
                self.pending.push(Pending::End(RowBeam { lo: hi, ..beam }, stop));
                beam.hi = hi;
            }
            row = self.after(row);
        }
        let last = self.sides(if self.is_up { self.rows.end - 1 } else { self.rows.start })[1];
        let wall = Segment::new(self.corner(first, last), self.corner(end, last));
        self.end(beam, Stop { wall, owner: OccluderId::BOUNDS });
    }

    /// The column in range that `ray` is in at `y`, or is nearest to. On a line between two, it is
    /// the lesser if `leans_left`.
    #[inline]
    fn line_before(&self, ray: GridPoint, y: i32, leans_left: bool) -> usize {
        let x = f64::from(ray.x) * f64::from(y) / f64::from(ray.y);
        let guess = (x + f64::from(self.at.x - self.map.lines[0][0])) * self.per_unit;
        let mut column = (guess as usize).clamp(self.columns.start, self.columns.end - 1);
        let is_past = |line: usize| ray.cross(self.corner(line, y)) >= i64::from(leans_left);
        while column > self.columns.start && !is_past(column) {
            column -= 1;
        }
        while column + 1 < self.columns.end && is_past(column + 1) {
            column += 1;
        }
        column
    }

    #[inline]
    fn after(&self, row: usize) -> usize {
        if self.is_up { row + 1 } else { row.wrapping_sub(1) }
    }

    /// The distances to the near and the far side of a row.
    #[inline]
    fn sides(&self, row: usize) -> [i32; 2] {
        let [low, high] = [row, row + 1].map(|line| self.map.lines[1][line] - self.at.y);
        if self.is_up { [low, high] } else { [-high, -low] }
    }

    #[inline]
    fn corner(&self, line: usize, y: i32) -> GridPoint {
        GridPoint::new(self.map.lines[0][line] - self.at.x, y)
    }

    #[inline]
    fn side_wall(&self, line: usize, [from, to]: [i32; 2]) -> Stop {
        let wall = Segment::new(self.corner(line, from), self.corner(line, to));
        match line == self.columns.start || line == self.columns.end {
            _ if wall.from.x == 0 => Stop::bare(OccluderId::SOLID),
            true => Stop { wall, owner: OccluderId::BOUNDS },
            false => Stop { wall, owner: TILES },
        }
    }

    /// Ends a beam at a wall that runs from its `lo` side to its `hi` side.
    #[inline]
    fn end(&mut self, RowBeam { lo, hi }: RowBeam, Stop { wall, owner }: Stop) {
        let mirror = |grid_point: GridPoint| GridPoint::new(grid_point.x, -grid_point.y);
        let (ray, wall) = match self.is_up {
            true => (hi, wall.reversed()),
            false => (mirror(lo), Segment::new(mirror(wall.from), mirror(wall.to))),
        };
        self.wedges.push(Wedge { ray, end: Stop { wall, owner } });
    }
}
