//! Views between a level's ground and its walls, as SVG.

use std::io::{self, Write};

use lightmesh::{Level, Point, Rect};

use super::svg::{escape, write_marks, write_path};
use super::{Drawing, WALL};
use crate::write::{View, ViewFormat};

const COLORS: [&str; 6] = ["#ffb454", "#4cc3ff", "#ff6b9d", "#7ee787", "#b392f0", "#ffe066"];

/// Views as an SVG picture. An eye's id is its tooltip.
pub struct ViewSvg {
    drawing: Drawing,
    /// How many of its marks lie under the views.
    under: usize,
}

impl ViewSvg {
    /// A picture of `size` pixels that covers `frame` exactly.
    pub fn new(level: &Level, frame: Rect, size: [u32; 2]) -> Self {
        let mut drawing = Drawing::blank(level, frame, size);
        drawing.add_ground(level);
        let under = drawing.marks.len();
        drawing.add_walls(level, WALL);
        Self { drawing, under }
    }
}

impl ViewFormat for ViewSvg {
    fn start(&self, out: &mut impl Write) -> io::Result<()> {
        self.drawing.open_svg(out)?;
        write_marks(out, &self.drawing.marks[..self.under])
    }

    fn lead(&self, out: &mut impl Write, index: usize) -> io::Result<()> {
        write!(out, r#"<g class="view" fill="{}">"#, COLORS[index % COLORS.len()])
    }

    fn body(&self, out: &mut impl Write, View { id, region, .. }: View) -> io::Result<()> {
        if let Some(id) = id {
            write!(out, "<title>{}</title>", escape(&String::from_utf8_lossy(id)))?;
        }
        let to_pixels = |point| self.drawing.to_pixels.apply(point);
        out.write_all(br#"<path fill-opacity=".4" d=""#)?;
        write_path(out, region.outline().into_iter().map(to_pixels), true)?;
        let Point { x, y } = to_pixels(region.eye());
        writeln!(out, r##""/><circle cx="{x:.2}" cy="{y:.2}" r="3" stroke="#fff"/></g>"##)
    }

    fn end(&self, out: &mut impl Write) -> io::Result<()> {
        write_marks(out, &self.drawing.marks[self.under..])?;
        writeln!(out, "</svg>")
    }
}
