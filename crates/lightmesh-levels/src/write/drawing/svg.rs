use std::io::{self, Write};

use lightmesh::Point;

use super::png::LETTER_WIDTH;
use super::{Drawing, Mark, Rgba};
use crate::picture;
use crate::write::svg::{escape, write_path};

impl Drawing {
    /// Writes the drawing as SVG, with its pictures inside it.
    ///
    /// # Errors
    /// The destination failed.
    pub fn write_svg(&self, mut out: impl Write) -> io::Result<()> {
        let [width, height] = self.size;
        writeln!(
            out,
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" stroke-linecap="round" stroke-linejoin="round" font-family="monospace" font-size="{}">"#,
            (LETTER_WIDTH / 0.6).round()
        )?;
        self.marks.iter().try_for_each(|mark| write_mark(&mut out, mark))?;
        writeln!(out, "</svg>")
    }
}

fn write_mark(out: &mut impl Write, mark: &Mark) -> io::Result<()> {
    let (paths, is_closed) = match mark {
        Mark::Picture { texture, area, is_smooth } => {
            let (Point { x, y }, Point { x: width, y: height }) = (area.min, area.size());
            let style = if *is_smooth { "" } else { r#" style="image-rendering:pixelated""# };
            let url = escape(&picture::to_url(texture)?).replace('"', "&quot;");
            return writeln!(
                out,
                r#"<image x="{x:.2}" y="{y:.2}" width="{width:.2}" height="{height:.2}" preserveAspectRatio="none"{style} href="{url}"/>"#
            );
        }
        Mark::Text { at: Point { x, y }, text, color } => {
            let (fill, text) = (paint("fill", *color), escape(text));
            return writeln!(out, r#"<text x="{x:.0}" y="{:.0}" {fill}>{text}</text>"#, y + 12.0);
        }
        Mark::Fill { rings, color } => {
            write!(out, r#"<path {} d=""#, paint("fill", *color))?;
            (rings, true)
        }
        Mark::Line { paths, is_closed, color, width } => {
            write!(
                out,
                r#"<path fill="none" {} stroke-width="{width}" d=""#,
                paint("stroke", *color)
            )?;
            (paths, *is_closed)
        }
    };
    paths.iter().try_for_each(|points| write_path(out, points.iter().copied(), is_closed))?;
    out.write_all(b"\"/>\n")
}

fn paint(attribute: &str, [r, g, b, a]: Rgba) -> String {
    let opacity = format!(r#" {attribute}-opacity="{:.2}""#, f64::from(a) / 255.0);
    format!(r##"{attribute}="#{r:02x}{g:02x}{b:02x}"{}"##, if a < 255 { &opacity } else { "" })
}
