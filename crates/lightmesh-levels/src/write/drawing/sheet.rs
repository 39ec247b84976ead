//! A sheet of sprites, with their outlines over it.

use lightmesh::{Level, Point, Rect, Texture};

use super::{Drawing, Mark, Rgba};
use crate::native::placed_rings;

const CHECKS: [Rgba; 2] = [[28, 31, 44, 255], [36, 40, 56, 255]];
const CHECK_SIDE: u32 = 16;
const EDGE: Rgba = [90, 225, 255, 255];
/// Dots on more corners than this would hide the outlines.
const MOST_DOTS: usize = 5000;

impl Drawing {
    /// The sheet in a picture of `size` pixels, under the outlines of a level that is measured in
    /// the sheet's pixels, with y down.
    pub fn sheet(sheet: Texture, outlines: &Level, size: [u32; 2]) -> Self {
        let frame = Rect::new(Point::ZERO, sheet.size().map(f64::from));
        let radius = (f64::from(size[0]) / frame.max.x).clamp(1.0, 2.5);
        let mut drawing = Self::blank(outlines, frame, size);
        drawing.add_checks();
        drawing.add_picture(sheet, frame, false);
        let rings = || outlines.occluders.iter().flat_map(placed_rings);
        let paths = drawing.in_pixels(rings());
        drawing.marks.push(Mark::Line { paths, is_closed: true, color: EDGE, width: 0.8 * radius });
        if rings().flatten().nth(MOST_DOTS).is_none() {
            let rings = rings().flatten().map(|corner| drawing.circle(corner, radius)).collect();
            drawing.marks.push(Mark::Fill { rings, color: [255; 4] });
        }
        drawing
    }

    fn add_checks(&mut self) {
        let [columns, rows] = self.size.map(|side| side.div_ceil(CHECK_SIDE));
        let square = |[x, y]: [u32; 2]| {
            let [min, max] = [0, 1].map(|k| [x + k, y + k].map(|at| f64::from(at * CHECK_SIDE)));
            Rect::new(min, max).corners().into()
        };
        self.add_box(self.whole(), CHECKS[0]);
        for y in 0..rows {
            let rings = (1 - y % 2..columns).step_by(2).map(|x| square([x, y])).collect();
            self.marks.push(Mark::Fill { rings, color: CHECKS[1] });
        }
    }
}
