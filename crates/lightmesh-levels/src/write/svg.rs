use std::io::{self, Write};

use lightmesh::{Body, Level, Point, Rect, Region};

use super::{ViewWriter, write_point};

const COLORS: [&str; 6] = ["#ffb454", "#4cc3ff", "#ff6b9d", "#7ee787", "#b392f0", "#ffe066"];
const STYLE: &str = ".floor{fill:#12151f}.solid{fill:#2c3347}\
    .wall{fill:none;stroke:#aeb8d4;stroke-width:1.2;stroke-linejoin:round;stroke-linecap:round}\
    .view path{fill-opacity:.4}.view circle{stroke:#fff}";

/// Views as an SVG picture that covers `frame` exactly. An eye's id is its tooltip.
pub struct ViewSvg<'a, W> {
    out: W,
    level: &'a Level,
    frame: Rect,
    /// Pixels a unit. Positions are written in pixels: viewers hold them as `f32`.
    scale: f64,
    count: usize,
}

impl<'a, W: Write> ViewSvg<'a, W> {
    /// Draws the ground of a picture `width` pixels wide.
    ///
    /// # Errors
    /// The destination failed.
    pub fn new(mut out: W, level: &'a Level, frame: Rect, width: u32) -> io::Result<Self> {
        let scale = f64::from(width) / frame.size().x;
        let height = frame.size().y * scale;
        let has_floors = level.occluders.iter().any(|occluder| occluder.body() == Body::Floor);
        let (size, ground) = (
            format!(r#"width="{width}" height="{height}""#),
            if has_floors { "solid" } else { "floor" },
        );
        writeln!(
            out,
            r#"<svg xmlns="http://www.w3.org/2000/svg" {size} viewBox="0 0 {width} {height}">"#
        )?;
        writeln!(out, r#"<style>{STYLE}</style><rect class="{ground}" {size}/>"#)?;
        let mut svg = Self { out, level, frame, scale, count: 0 };
        svg.draw_occluders("floor", |body| body == Body::Floor)?;
        svg.draw_occluders("solid", |body| body == Body::Solid)?;
        Ok(svg)
    }

    fn to_pixels(&self, point: Point) -> Point {
        let Rect { min, max } = self.frame;
        let y = if self.level.y_down { point.y - min.y } else { max.y - point.y };
        Point::new(point.x - min.x, y) * self.scale
    }

    fn draw_path(
        &mut self,
        points: impl Iterator<Item = Point>,
        is_closed: bool,
    ) -> io::Result<()> {
        let pixels: Vec<Point> = points.map(|point| self.to_pixels(point)).collect();
        write_path(&mut self.out, pixels, is_closed)
    }

    fn draw_occluders(&mut self, class: &str, is_drawn: impl Fn(Body) -> bool) -> io::Result<()> {
        writeln!(self.out, r#"<g class="{class}">"#)?;
        for occluder in self.level.occluders.iter().filter(|occluder| is_drawn(occluder.body())) {
            self.out.write_all(br#"<path d=""#)?;
            for ring in occluder.shape().rings() {
                let points = ring.iter().map(|point| occluder.transform.apply(point));
                self.draw_path(points, occluder.shape().is_closed())?;
            }
            self.out.write_all(b"\"/>\n")?;
        }
        writeln!(self.out, "</g>")
    }
}

impl<W: Write> ViewWriter for ViewSvg<'_, W> {
    type Summary = (Point, Vec<Point>);

    fn summarize(region: &Region) -> Self::Summary {
        (region.eye(), region.outline())
    }

    fn write(&mut self, id: Option<&[u8]>, _: Point, view: &Self::Summary) -> io::Result<()> {
        let (eye, outline) = (view.0, &view.1);
        write!(self.out, r#"<g class="view" fill="{}">"#, COLORS[self.count % COLORS.len()])?;
        self.count += 1;
        if let Some(id) = id {
            write!(self.out, "<title>{}</title>", escape(&String::from_utf8_lossy(id)))?;
        }
        self.out.write_all(br#"<path d=""#)?;
        self.draw_path(outline.iter().copied(), true)?;
        let Point { x, y } = self.to_pixels(eye);
        writeln!(self.out, r#""/><circle cx="{x:.2}" cy="{y:.2}" r="3"/></g>"#)
    }

    fn finish(mut self) -> io::Result<()> {
        self.draw_occluders("wall", |_| true)?;
        writeln!(self.out, "</svg>")
    }
}

/// Writes a path's data, to a hundredth of a pixel.
pub(super) fn write_path(
    out: &mut impl Write,
    pixels: impl IntoIterator<Item = Point>,
    is_closed: bool,
) -> io::Result<()> {
    let mut command: &[u8] = b"M";
    for Point { x, y } in pixels {
        out.write_all(std::mem::replace(&mut command, b" "))?;
        write_point(out, Point::new((x * 100.0).round(), (y * 100.0).round()) / 100.0)?;
    }
    out.write_all(if is_closed && command != b"M" { b"Z" } else { b"" })
}

/// XML has no way to write most control characters.
pub(super) fn escape(text: &str) -> String {
    let is_barred = |c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}');
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace(is_barred, " ")
}
