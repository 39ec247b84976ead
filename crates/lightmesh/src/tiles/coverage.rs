//! Which tiles a region touches: those that its edge passes through, and those whose centres it
//! holds. The work is the length of that edge, and one step for each 64 tiles of its box.

use std::f64::consts::FRAC_PI_2;
use std::ops::Range;

use super::map::TileMap;
use super::mask::{CellMask, Window};
use crate::base::Point;
use crate::geometry::{Bits, bits};
use crate::sight::{Edge, EdgeKind, Region};

impl TileMap {
    /// The free tiles of which `region` covers any part, the solid tiles whose sides it lights, and
    /// those behind the corners at which two lit sides meet. Otherwise touching does not count.
    ///
    /// The region may come from this map, or from a scene that holds more than the tiles.
    pub fn cells_in(&self, region: &Region) -> CellMask {
        let mut mask = CellMask::default();
        self.cells_in_into(region, &mut mask);
        mask
    }

    /// Replaces `mask` with [`Self::cells_in`].
    pub fn cells_in_into(&self, region: &Region, mask: &mut CellMask) {
        let CellMask { window, edges, crossings, .. } = mask;
        let Some(bounds) = region.bounds() else { return window.reset([0..0, 0..0]) };
        window.reset(self.tiles_in(bounds.padded(self.tile_size())));
        window.used = 0..window.bits.height;
        // A few cells of the scene's grid, in tiles.
        let margin = 2e-8 * self.solid.width.max(self.solid.height) as f64;
        crossings.clear();
        crossings.resize(window.bits.stride * window.bits.height, 0);
        let mut painter = Painter { window, crossings, solid: &self.solid, margin };
        let eye = self.to_tiles(region.eye());
        region.edges_into(edges);
        // Each edge starts exactly where the last ended, so that every row is crossed evenly.
        let mut from = self.to_tiles(edges.last().map_or(Point::ZERO, |edge| edge.to));
        // The step from a wall to just behind it.
        let behind = |edge: &Edge| {
            let back = edge.from - edge.to;
            let is_wall = matches!(edge.kind, EdgeKind::Wall(_) | EdgeKind::Bounds);
            is_wall.then(|| back.left() * (2.0 * margin / back.length()))
        };
        let mut behind_last = edges.last().and_then(behind);
        for edge @ &Edge { from: start, to, kind } in &*edges {
            let to = self.to_tiles(to);
            match kind {
                EdgeKind::Arc { sweep } => painter.arc(eye, [from, to], sweep),
                _ => painter.edge(line(from, to)),
            }
            let behind_before = std::mem::replace(&mut behind_last, behind(edge));
            if let Some(behind) = behind_last {
                let start = self.to_tiles(start);
                painter.lit_side(line(start + behind, to + behind));
                if let Some(before) = behind_before {
                    painter.lit_side(line(start + behind, start + behind + before));
                }
            }
            from = to;
        }
        painter.fill_inside();
    }
}

/// A line or an arc that runs one way in y.
struct Curve<F> {
    ends: [Point; 2],
    /// Its x at a y between its ends.
    x_at: F,
}

fn line(from: Point, to: Point) -> Curve<impl Fn(f64) -> f64> {
    let slope = (to.x - from.x) / (to.y - from.y);
    Curve { ends: [from, to], x_at: move |y: f64| from.x + slope * (y - from.y) }
}

struct Painter<'a> {
    window: &'a mut Window,
    /// Laid out as the window is. A bit is flipped at the first centre past each crossing of a row.
    crossings: &'a mut [u64],
    solid: &'a Bits,
    /// Tiles are shrunk by this much, so that rounding cannot turn touching into overlapping.
    margin: f64,
}

impl Painter<'_> {
    /// Takes an arc round `eye` a quadrant at a time.
    fn arc(&mut self, eye: Point, [mut from, last]: [Point; 2], sweep: f64) {
        let radius = (last - eye).length();
        let start = Point::new(1.0, 0.0).angle_to(from - eye);
        let first = (start / FRAC_PI_2).floor();
        for end in (1..=5).map(|k| (first + f64::from(k)) * FRAC_PI_2) {
            let is_last = end >= start + sweep;
            let to = if is_last { last } else { eye + Point::from_angle(end) * radius };
            let across = |y: f64| (radius * radius - (y - eye.y) * (y - eye.y)).max(0.0).sqrt();
            let x_at = |y| eye.x + across(y).copysign(from.x + to.x - 2.0 * eye.x);
            self.edge(Curve { ends: [from, to], x_at });
            if is_last {
                return;
            }
            from = to;
        }
    }

    /// Marks the tiles that a part of the region's edge passes through, and notes its crossings.
    fn edge(&mut self, curve: Curve<impl Fn(f64) -> f64>) {
        let Window { origin: [left, top], bits: Bits { width, stride, .. }, .. } = *self.window;
        for y in self.rows(&curve) {
            let Range { start, end } = self.columns(&curve, y);
            bits::fill(
                self.window.bits.row_mut(y - top),
                true,
                start - left,
                end.max(start) - left,
            );
            let middle = y as f64 + 0.5;
            if (curve.ends[0].y > middle) != (curve.ends[1].y > middle) {
                let column = (((curve.x_at)(middle) + 0.5) as usize).saturating_sub(left);
                if column < width {
                    self.crossings[(y - top) * stride + column / 64] ^= 1 << (column % 64);
                }
            }
        }
    }

    /// Marks the solid tiles that a line just behind a wall passes through.
    fn lit_side(&mut self, curve: Curve<impl Fn(f64) -> f64>) {
        let [left, top] = self.window.origin;
        for y in self.rows(&curve) {
            for x in self.columns(&curve, y).filter(|&x| self.solid.get(x as i64, y as i64)) {
                self.window.bits.set(x - left, y - top, true);
            }
        }
    }

    /// Marks the tiles that come after an odd number of crossings in their row.
    fn fill_inside(self) {
        let seen = &mut self.window.bits;
        for (y, crossings) in self.crossings.chunks(seen.stride.max(1)).enumerate() {
            let (width, row, mut inside) = (seen.width, seen.row_mut(y), 0_u64);
            for (word, &flips) in row.iter_mut().zip(crossings) {
                let odd = [1, 2, 4, 8, 16, 32].iter().fold(flips, |odd, shift| odd ^ odd << shift);
                inside = odd ^ (inside >> 63).wrapping_neg();
                *word |= inside;
            }
            bits::fill(row, false, width, width.next_multiple_of(64));
        }
    }

    fn rows<F>(&self, Curve { ends: [a, b], .. }: &Curve<F>) -> Range<usize> {
        self.span([a.y, b.y], self.window.origin[1], self.window.bits.height)
    }

    /// The columns of row `y` that the curve passes through.
    #[inline]
    fn columns(&self, curve: &Curve<impl Fn(f64) -> f64>, y: usize) -> Range<usize> {
        let ends = curve.ends.map(|end| {
            let y = end.y.clamp(y as f64 + self.margin, (y + 1) as f64 - self.margin);
            if y == end.y { end.x } else { (curve.x_at)(y) }
        });
        self.span(ends, self.window.origin[0], self.window.bits.width)
    }

    /// Those of `count` rows or columns from `first` that lie between two positions.
    #[inline]
    fn span(&self, [a, b]: [f64; 2], first: usize, count: usize) -> Range<usize> {
        let end = ((a.max(b) + 1.0 - self.margin) as usize).min(first + count);
        ((a.min(b) + self.margin) as usize).max(first)..end
    }
}
