use std::io::{self, Write};

use lightmesh::{Measures, Point, Region};

use super::{ViewWriter, write_number};

/// A CSV table whose rows are an optional id, some numbers, and an ending.
pub struct CsvRows<W>(W);

impl<W: Write> CsvRows<W> {
    /// Writes the header.
    ///
    /// # Errors
    /// The destination failed.
    pub fn new(mut out: W, has_ids: bool, columns: &[&str]) -> io::Result<Self> {
        writeln!(out, "{}{}", if has_ids { "id," } else { "" }, columns.join(","))?;
        Ok(Self(out))
    }

    /// Writes a row. `ending` is its last cells, if any, and must need no quoting.
    ///
    /// # Errors
    /// The destination failed.
    pub fn write(&mut self, id: Option<&[u8]>, numbers: &[f64], ending: &[u8]) -> io::Result<()> {
        if let Some(id) = id {
            write_text(&mut self.0, id)?;
            self.0.write_all(b",")?;
        }
        match numbers.split_last() {
            Some((&last, rest)) if ending.is_empty() => {
                write_cells(&mut self.0, rest).and_then(|()| write_number(&mut self.0, last))?;
            }
            _ => write_cells(&mut self.0, numbers).and_then(|()| self.0.write_all(ending))?,
        }
        self.0.write_all(b"\n")
    }
}

fn write_cells(out: &mut impl Write, numbers: &[f64]) -> io::Result<()> {
    numbers.iter().try_for_each(|&number| {
        write_number(out, number)?;
        out.write_all(b",")
    })
}

/// Writes one cell so that a spreadsheet shows it as it is, and never runs it as a formula.
fn write_text(out: &mut impl Write, text: &[u8]) -> io::Result<()> {
    let is_number =
        || str::from_utf8(text).is_ok_and(|text| text.parse().is_ok_and(f64::is_finite));
    let is_formula = text.first().is_some_and(|first| b"=+-@".contains(first)) && !is_number();
    let guard: &[u8] = if is_formula { b"'" } else { b"" };
    if !text.iter().any(|byte| b",;\t\"\r\n".contains(byte)) {
        return out.write_all(guard).and_then(|()| out.write_all(text));
    }
    let doubled = text.split(|&byte| byte == b'"').collect::<Vec<_>>().join(&b"\"\""[..]);
    out.write_all(&[b"\"", guard, &doubled, b"\""].concat())
}

/// Views as CSV: `id` if there are ids, `x`, `y`, the [`Measures`] and `status`.
pub struct ViewCsv<W>(CsvRows<W>);

impl<W: Write> ViewCsv<W> {
    /// Writes the header.
    ///
    /// # Errors
    /// The destination failed.
    pub fn new(out: W, has_ids: bool) -> io::Result<Self> {
        let columns = [&["x", "y"][..], &Measures::NAMES, &["status"]].concat();
        CsvRows::new(out, has_ids, &columns).map(Self)
    }
}

impl<W: Write> ViewWriter for ViewCsv<W> {
    /// The cells after `y`, and their length. A number takes at most 24 bytes.
    type Summary = ([u8; 191], u8);

    fn summarize(region: &Region) -> Self::Summary {
        let mut text = io::Cursor::new([0; 191]);
        write_cells(&mut text, &region.measures().values())
            .and_then(|()| text.write_all(region.status().name().as_bytes()))
            .expect("seven numbers and a status fit");
        (*text.get_ref(), text.position() as u8)
    }

    fn write(&mut self, id: Option<&[u8]>, eye: Point, view: &Self::Summary) -> io::Result<()> {
        self.0.write(id, &[eye.x, eye.y], &view.0[..view.1.into()])
    }

    fn finish(self) -> io::Result<()> {
        Ok(())
    }
}
