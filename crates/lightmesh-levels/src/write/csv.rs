//! Tables whose rows are an optional id, some numbers, and an optional word.

use std::io::{self, Write};

use lightmesh::{Measures, Point};

use super::text::{write_number, write_numbers};
use super::{View, ViewFormat};
use crate::printable;

/// Writes the header of a CSV table.
///
/// # Errors
/// The destination failed.
pub fn csv_header(out: &mut impl Write, has_ids: bool, columns: &[&str]) -> io::Result<()> {
    writeln!(out, "{}{}", if has_ids { "id," } else { "" }, columns.join(","))
}

/// Writes a row of a CSV table. `word` must need no quoting.
///
/// # Errors
/// The destination failed.
#[inline]
pub fn csv_row<const N: usize>(
    out: &mut impl Write,
    id: Option<&[u8]>,
    numbers: [f64; N],
    word: Option<&str>,
) -> io::Result<()> {
    csv_long_row(out, id, numbers, [], word)
}

/// As [`csv_row`], with `more` numbers after the first. NaN among those leaves its cell empty.
///
/// # Errors
/// The destination failed.
#[inline]
pub fn csv_long_row<const N: usize>(
    out: &mut impl Write,
    id: Option<&[u8]>,
    numbers: [f64; N],
    more: impl IntoIterator<Item = f64>,
    word: Option<&str>,
) -> io::Result<()> {
    if let Some(id) = id {
        write_text(out, id)?;
        out.write_all(b",")?;
    }
    write_numbers(out, numbers)?;
    for number in more {
        out.write_all(b",")?;
        if !number.is_nan() {
            write_number(out, number)?;
        }
    }
    if let Some(word) = word {
        out.write_all(b",")?;
        out.write_all(word.as_bytes())?;
    }
    out.write_all(b"\n")
}

/// Writes one cell so that a spreadsheet shows it as it is, and never runs it as a formula; nor
/// does a terminal obey it. Bytes that are not UTF-8 are another encoding's letters, and stay.
fn write_text(out: &mut impl Write, text: &[u8]) -> io::Result<()> {
    let mut spelt = Vec::new();
    if !text.iter().all(|byte| (b' '..=b'~').contains(byte)) {
        for chunk in text.utf8_chunks() {
            spelt.extend(printable(chunk.valid()).bytes().chain(chunk.invalid().iter().copied()));
        }
    }
    let text = if spelt.is_empty() { text } else { &spelt };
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

/// The numbers of a row: `x`, `y` and the measures.
#[inline]
pub fn measures_at(eye: Point, measures: Measures) -> [f64; 2 + Measures::NAMES.len()] {
    let mut numbers = [eye.x; _];
    numbers[1] = eye.y;
    numbers[2..].copy_from_slice(&measures.values());
    numbers
}

/// Views as CSV: `id` if there are ids, `x`, `y`, the [`Measures`] and `status`.
pub struct ViewCsv {
    /// Whether the views have ids.
    pub has_ids: bool,
}

impl ViewFormat for ViewCsv {
    fn start(&self, out: &mut impl Write) -> io::Result<()> {
        csv_header(out, self.has_ids, &[&["x", "y"][..], &Measures::NAMES, &["status"]].concat())
    }

    #[inline]
    fn body(&self, out: &mut impl Write, View { id, eye, region }: View) -> io::Result<()> {
        csv_row(out, id, measures_at(eye, region.measures()), Some(region.status().name()))
    }
}
