//! A drawing as SVG.

use std::io::{self, Write};

use lightmesh::Point;

use super::png::LETTER_WIDTH;
use super::{Drawing, Mark, Rgba};
use crate::picture;
use crate::write::text::write_numbers;

impl Drawing {
    /// Writes the drawing as SVG, with its pictures inside it.
    ///
    /// # Errors
    /// The destination failed.
    pub fn write_svg(&self, mut out: impl Write) -> io::Result<()> {
        self.open_svg(&mut out)?;
        write_marks(&mut out, &self.marks)?;
        writeln!(out, "</svg>")
    }

    pub(super) fn open_svg(&self, out: &mut impl Write) -> io::Result<()> {
        let [width, height] = self.size;
        writeln!(
            out,
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" stroke-linecap="round" stroke-linejoin="round" font-family="monospace" font-size="{}">"#,
            (LETTER_WIDTH / 0.6).round()
        )
    }
}

/// Neighbours of one style share a group.
pub(super) fn write_marks(out: &mut impl Write, marks: &[Mark]) -> io::Result<()> {
    for group in marks.chunk_by(|a, b| style(a) == style(b)) {
        match style(&group[0]) {
            (color, None) => writeln!(out, "<g {}>", paint("fill", color)),
            (color, Some(width)) => {
                writeln!(
                    out,
                    r#"<g fill="none" {} stroke-width="{width}">"#,
                    paint("stroke", color)
                )
            }
        }?;
        group.iter().try_for_each(|mark| write_mark(out, mark))?;
        writeln!(out, "</g>")?;
    }
    Ok(())
}

/// Its colour, and its width if it is a line.
fn style(mark: &Mark) -> (Rgba, Option<f64>) {
    match *mark {
        Mark::Picture { .. } => ([255; 4], None),
        Mark::Fill { color, .. } | Mark::Text { color, .. } => (color, None),
        Mark::Line { color, width, .. } => (color, Some(width)),
    }
}

fn file_url(path: &str) -> String {
    use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
    const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b':');
    let path = path.replace(std::path::MAIN_SEPARATOR, "/");
    format!("file:///{}", utf8_percent_encode(path.trim_start_matches('/'), ESCAPED))
}

fn write_mark(out: &mut impl Write, mark: &Mark) -> io::Result<()> {
    let (paths, is_closed) = match mark {
        Mark::Picture { texture, area, is_smooth } => {
            let (Point { x, y }, Point { x: width, y: height }) = (area.min, area.size());
            let style = if *is_smooth { "" } else { r#" style="image-rendering:pixelated""# };
            let url = match picture::link(texture) {
                Some(path) => file_url(path),
                None => escape(&picture::to_url(texture)?).replace('"', "&quot;"),
            };
            return writeln!(
                out,
                r#"<image x="{x:.2}" y="{y:.2}" width="{width:.2}" height="{height:.2}" preserveAspectRatio="none"{style} href="{url}"/>"#
            );
        }
        Mark::Text { at: Point { x, y }, text, .. } => {
            return writeln!(
                out,
                r#"<text x="{x:.0}" y="{:.0}">{}</text>"#,
                y + 12.0,
                escape(text)
            );
        }
        Mark::Fill { rings, .. } => (rings, true),
        Mark::Line { paths, is_closed, .. } => (paths, *is_closed),
    };
    out.write_all(br#"<path d=""#)?;
    paths.iter().try_for_each(|points| write_path(out, points.iter().copied(), is_closed))?;
    out.write_all(b"\"/>\n")
}

fn paint(attribute: &str, [r, g, b, a]: Rgba) -> String {
    let opacity = format!(r#" {attribute}-opacity="{:.2}""#, f64::from(a) / 255.0);
    format!(r##"{attribute}="#{r:02x}{g:02x}{b:02x}"{}"##, if a < 255 { &opacity } else { "" })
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
        write_numbers(out, [x, y].map(|at| (at * 100.0).round() / 100.0))?;
    }
    out.write_all(if is_closed && command != b"M" { b"Z" } else { b"" })
}

/// XML has no way to write most control characters.
pub(super) fn escape(text: &str) -> String {
    let is_barred = |c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}');
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace(is_barred, " ")
}
