//! Which tiles a region touches.

use std::f64::consts::FRAC_PI_2;

use super::bits::{self, Bits};
use super::mask::Window;
use super::{CellMask, TileMap};
use crate::{Edge, EdgeKind, Point, Region};

impl TileMap {
    /// The free tiles of which `region` covers any part, and the solid tiles whose sides it lights.
    /// Touching a tile's edge or corner alone does not count.
    ///
    /// The region may come from this map, or from a scene that holds more than the tiles.
    pub fn cells_in(&self, region: &Region) -> CellMask {
        let mut mask = CellMask::default();
        self.cells_in_into(region, &mut mask);
        mask
    }

    /// Replaces `mask` with [`Self::cells_in`].
    pub fn cells_in_into(&self, region: &Region, mask: &mut CellMask) {
        let CellMask { window, edges, .. } = mask;
        let Some(bounds) = region.bounds() else { return window.reset([0..0, 0..0]) };
        window.reset(self.tiles_in(bounds.padded(self.tile_size())));
        window.used = 0..window.bits.height;
        // A few cells of the scene's grid, in tiles.
        let margin = 2e-8 * self.solid.width.max(self.solid.height) as f64;
        let mut painter = Painter { window, solid: &self.solid, margin };
        let eye = self.to_tiles(region.eye());
        region.edges_into(edges);
        for &Edge { from, to, kind } in &*edges {
            let (from, to) = (self.to_tiles(from), self.to_tiles(to));
            match kind {
                EdgeKind::Arc { sweep } => painter.sector(eye, from, sweep),
                EdgeKind::Wall(_) | EdgeKind::Bounds => {
                    painter.fill([eye, from, to], None, false);
                    let behind = (from - to).left() * (2.0 * margin / (to - from).length());
                    painter.fill([from, from, to].map(|point| point + behind), None, true);
                }
                _ => {}
            }
        }
    }
}

struct Painter<'a> {
    window: &'a mut Window,
    solid: &'a Bits,
    /// Tiles are shrunk by this much, so that rounding cannot turn touching into overlapping.
    margin: f64,
}

impl Painter<'_> {
    /// Fills a sector a quadrant at a time, so that each arc runs one way in y.
    fn sector(&mut self, eye: Point, mut from: Point, sweep: f64) {
        let radius = (from - eye).length();
        let start = Point::new(1.0, 0.0).angle_to(from - eye);
        let first = (start / FRAC_PI_2).floor();
        for quadrant in
            (0..5).map(|k| first + f64::from(k)).take_while(|q| q * FRAC_PI_2 < start + sweep)
        {
            let to =
                eye + Point::from_angle((start + sweep).min((quadrant + 1.0) * FRAC_PI_2)) * radius;
            self.fill([eye, from, to], Some(radius), false);
            from = to;
        }
    }

    /// Marks the tiles that a triangle overlaps. With a radius, its side from `b` to `c` is an arc
    /// round `a`.
    fn fill(&mut self, [a, b, c]: [Point; 3], radius: Option<f64>, only_solid: bool) {
        let Window { bits: seen, origin: [left, top], .. } = self.window;
        let (low, high) = (a.y.min(b.y).min(c.y), a.y.max(b.y).max(c.y));
        let span = |least: f64, most: f64, first: usize, count: usize| {
            let end = ((most + 1.0 - self.margin) as usize).min(first + count);
            ((least + self.margin) as usize).max(first)..end
        };
        for y in span(low, high, *top, seen.height) {
            let band = [y as f64 + self.margin, (y + 1) as f64 - self.margin];
            let (mut least, mut most) = (f64::INFINITY, f64::NEG_INFINITY);
            for (from, to, radius) in [(a, b, None), (a, c, None), (b, c, radius)] {
                if from.y.max(to.y) < band[0] || from.y.min(to.y) > band[1] {
                    continue;
                }
                for end in [from, to] {
                    let y = end.y.clamp(band[0], band[1]);
                    let x = match radius {
                        _ if y == end.y => end.x,
                        None => from.x + (to.x - from.x) * (y - from.y) / (to.y - from.y),
                        Some(radius) => {
                            let across = (radius * radius - (y - a.y) * (y - a.y)).max(0.0).sqrt();
                            a.x + across.copysign(b.x + c.x - 2.0 * a.x)
                        }
                    };
                    (least, most) = (least.min(x), most.max(x));
                }
            }
            let columns = span(least, most, *left, seen.width);
            if only_solid {
                for x in columns.filter(|&x| self.solid.get(x as i64, y as i64)) {
                    seen.set(x - *left, y - *top, true);
                }
            } else if !columns.is_empty() {
                bits::fill(
                    seen.row_mut(y - *top),
                    true,
                    columns.start - *left,
                    columns.end - *left,
                );
            }
        }
    }
}
