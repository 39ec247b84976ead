//! Parses a run of a table's rows.

use std::fmt::Display;
use std::path::Path;
use std::sync::Arc;

use csv::ByteRecord;

use super::header::{self, Header};
use super::number;
use crate::error::{FileError, Place};

/// One row of a table.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Row<'a, const N: usize, const M: usize> {
    /// Its `id` column, byte for byte, if the table has one.
    pub id: Option<&'a [u8]>,
    /// The required columns, in the order asked for.
    pub numbers: [f64; N],
    /// The optional columns, where the table has them and the cell is not blank.
    pub extras: [Option<f64>; M],
}

/// Whole rows of a table, which any thread can parse.
pub struct Block<const N: usize, const M: usize> {
    pub(super) file: Arc<Path>,
    pub(super) header: Header<N, M>,
    /// It starts with the end of line `first_line`.
    pub(super) text: Vec<u8>,
    pub(super) first_line: usize,
}

impl<const N: usize, const M: usize> Block<N, M> {
    /// Its length in bytes.
    pub fn len(&self) -> usize {
        self.text.len() - 1
    }

    /// Whether the table had ended before it.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Visits each row that is not blank.
    ///
    /// # Errors
    /// A row is bad, or `visit` refuses it. Either way the error has its line.
    pub fn for_each_row<E: Display>(
        &self,
        mut visit: impl FnMut(Row<N, M>) -> Result<(), E>,
    ) -> Result<(), FileError> {
        let mut reader = header::reader(self.header.separator, self.header.line_end, &*self.text);
        let mut record = ByteRecord::new();
        loop {
            let start = reader.position().byte() as usize;
            let outcome = match reader.read_byte_record(&mut record) {
                Ok(false) => return Ok(()),
                Ok(true) if record.iter().all(is_blank) => continue,
                Ok(true) => {
                    self.row(&record).and_then(|row| visit(row).map_err(|it| format!("{it:#}")))
                }
                Err(error) => Err(error.to_string()),
            };
            outcome.map_err(|cause| self.place(start).fault(cause).in_file(&self.file))?;
        }
    }

    /// The required numbers of every row.
    ///
    /// # Errors
    /// A row is bad.
    pub fn numbers(&self) -> Result<Vec<[f64; N]>, FileError> {
        let mut all = Vec::new();
        self.for_each_row(|row| {
            all.push(row.numbers);
            Ok::<_, String>(())
        })?;
        Ok(all)
    }

    /// The first line from this offset on that is not empty.
    fn place(&self, offset: usize) -> Place {
        let is_end = |byte: &&u8| **byte == self.header.line_end;
        let (before, after) = self.text.split_at(offset);
        let ends = before.iter().filter(is_end).chain(after.iter().take_while(is_end));
        Place::Line(self.first_line + ends.count())
    }

    #[inline]
    fn row<'r>(&self, record: &'r ByteRecord) -> Result<Row<'r, N, M>, String> {
        let (header, found) = (&self.header, record.len());
        if found > header.width && !record.iter().skip(header.width).all(is_blank) {
            return Err(format!("the row has {found} cells, but the header has {}", header.width));
        }
        let cell = |column: usize| record.get(column).filter(|cell| !is_blank(cell));
        let parse = |name: &str, cell| {
            number::parse(cell, header.separator).map_err(|cause| is(name, &cause))
        };
        let (mut numbers, mut extras) = ([0.0; N], [None; M]);
        for (value, &(name, column)) in numbers.iter_mut().zip(&header.required) {
            *value = parse(name, cell(column).ok_or_else(|| is(name, "missing"))?)?;
        }
        for ((value, optional), factor) in
            extras.iter_mut().zip(&header.optional).zip(header.factors)
        {
            if let &Some((name, column)) = optional {
                *value =
                    cell(column).map(|cell| parse(name, cell)).transpose()?.map(|it| it * factor);
            }
        }
        let id = header.id.map(|column| record.get(column).unwrap_or_default().trim_ascii());
        if id.is_some_and(|id| id.eq_ignore_ascii_case(b"total")) {
            return Err("this looks like a row of totals; delete it, or change its id".into());
        }
        Ok(Row { id, numbers, extras })
    }
}

#[cold]
fn is(name: &str, fault: &str) -> String {
    format!("{name} is {fault}")
}

#[inline]
fn is_blank(cell: &[u8]) -> bool {
    cell.iter().all(u8::is_ascii_whitespace)
}
