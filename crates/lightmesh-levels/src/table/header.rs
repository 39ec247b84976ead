//! Finds a table's header, and with it the separator.

use std::io::Read;

use csv::ByteRecord;

use super::units::{Heading, factors};
use crate::error::{Fault, Place, excerpt};

const SEPARATORS: [u8; 5] = *b",;\t| ";
/// A title and notes above the header take no more rows than this.
const MOST_ROWS_ABOVE: usize = 100;

#[derive(Clone, Copy)]
pub(super) struct Header<const N: usize, const M: usize> {
    pub separator: u8,
    pub line_end: u8,
    pub width: usize,
    pub required: [(&'static str, usize); N],
    pub optional: [Option<(&'static str, usize)>; M],
    /// What the optional columns are multiplied by, for their units.
    pub factors: [f64; M],
    pub id: Option<usize>,
    /// The byte and the number of lines after which the rows begin.
    pub rows_start: usize,
    pub lines_before: usize,
}

pub(super) fn reader<R: Read>(separator: u8, line_end: u8, source: R) -> csv::Reader<R> {
    csv::ReaderBuilder::new()
        .delimiter(separator)
        .terminator(csv::Terminator::Any(line_end))
        .has_headers(false)
        .flexible(true)
        .from_reader(source)
}

impl<const N: usize, const M: usize> Header<N, M> {
    /// Takes the first row that names every required column. A table of just those numbers needs
    /// none.
    pub fn find(
        start: &[u8],
        required: [&'static str; N],
        optional: [&'static str; M],
        level_unit: Option<f64>,
    ) -> Result<Self, Fault> {
        // Left to take either ending, the parser would count a line late after each CR LF.
        let line_end = if start.contains(&b'\n') { b'\n' } else { b'\r' };
        for separator in SEPARATORS {
            let (mut rows, mut record) = (reader(separator, line_end, start), ByteRecord::new());
            let mut is_first = true;
            for _ in 0..MOST_ROWS_ABOVE {
                if !matches!(rows.read_byte_record(&mut record), Ok(true)) {
                    break;
                }
                if record.as_slice().trim_ascii().is_empty() {
                    continue;
                }
                let mut headings: Vec<Heading> = record.iter().map(Heading::new).collect();
                let mut rows_start = rows.position().byte() as usize;
                let is_number = |cell: &[u8]| super::number::parse(cell, separator).is_ok();
                if std::mem::take(&mut is_first)
                    && record.len() == N
                    && record.iter().all(is_number)
                {
                    (headings, rows_start) =
                        (required.map(|it| Heading::new(it.as_bytes())).into(), 0);
                }
                let names: Vec<&str> = headings.iter().map(|heading| &*heading.name).collect();
                let find = |name: &str| names.iter().position(|other| *other == name);
                let column =
                    |name: &str| find(name).or_else(|| on_globe(name).find_map(|n| find(&n)));
                if required.iter().any(|name| column(name).is_none()) {
                    continue;
                }
                let lines_before =
                    start[..rows_start].iter().filter(|&&byte| byte == line_end).count();
                let is_twice =
                    |name: &&&str| names.iter().filter(|other| other == name).count() > 1;
                if let Some(name) = required.iter().chain(&optional).find(is_twice) {
                    return Err(
                        Place::File.fault(format!("two columns are named {name}; rename one"))
                    );
                }
                let named = |name| Some((name, column(name)?));
                let heading = |name| column(name).map(|column| &headings[column]);
                let coordinates: Vec<_> = required.into_iter().filter_map(heading).collect();
                let factors = factors(&coordinates, optional.map(heading), level_unit)
                    .map_err(|cause| Place::Line(lines_before.max(1)).fault(cause))?;
                return Ok(Self {
                    factors,
                    separator,
                    line_end,
                    width: names.len(),
                    required: required.map(|name| named(name).unwrap_or_default()),
                    optional: optional.map(named),
                    id: column("id"),
                    rows_start,
                    lines_before,
                });
            }
        }
        let text = String::from_utf8_lossy(start);
        let found = text.trim().lines().next().map_or("nothing".into(), excerpt);
        let names = required.join(",");
        Err(Place::Line(1)
            .fault(format!("expected a header with the columns {names}; found {found}")))
    }
}

/// What a geographic table calls the column `x`, `y2` and so on.
fn on_globe(name: &str) -> impl Iterator<Item = String> {
    let (words, number): (&[&str], _) = match name.split_at_checked(1) {
        Some(("x", number)) => (&["lon", "lng", "long", "longitude"], number),
        Some(("y", number)) => (&["lat", "latitude"], number),
        _ => (&[], ""),
    };
    words.iter().map(move |word| format!("{word}{number}"))
}
