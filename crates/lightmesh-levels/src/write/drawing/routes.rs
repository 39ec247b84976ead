//! Shortest paths over a plan.

use super::{ALARM, Drawing, Mark, Rgba, TEXT};
use crate::write::Route;

const COLORS: [[u8; 3]; 5] =
    [[255, 224, 102], [76, 195, 255], [126, 231, 135], [255, 140, 190], [179, 146, 240]];

impl Drawing {
    /// Draws each path from a white dot to a coloured one, over the band that a body of this radius
    /// sweeps. Ends that no way joins are ringed in red.
    pub fn mark_routes(&mut self, routes: &[Route], radius: f64) {
        let band = (2.0 * radius * self.to_pixels.x_axis.length()).min(1e6);
        for (route, [r, g, b]) in routes.iter().zip(COLORS.into_iter().cycle()) {
            let Some(path) = &route.path else {
                let paths = route.ends.map(|end| self.circle(end, 6.0)).into();
                self.marks.push(Mark::Line { paths, is_closed: true, color: ALARM, width: 2.0 });
                continue;
            };
            let (color, paths): (Rgba, _) =
                ([r, g, b, 255], self.in_pixels([path.points.clone()].into_iter()));
            if band > 2.0 {
                let (paths, color) = (paths.clone(), [r, g, b, 56]);
                self.marks.push(Mark::Line { paths, is_closed: false, color, width: band });
            }
            self.marks.push(Mark::Line { paths, is_closed: false, color, width: 2.0 });
            for (end, color) in route.ends.into_iter().zip([TEXT, color]) {
                self.marks.push(Mark::Fill { rings: vec![self.circle(end, 4.0)], color });
            }
        }
    }
}
