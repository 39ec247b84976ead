//! Streams rows of numbers from CSV, as people and spreadsheets save it.

mod header;

use std::io::{BufRead, BufReader, Cursor, Read};
use std::path::{Path, PathBuf};

use csv::ByteRecord;

use crate::error::{Fault, FileError, Place, excerpt};
use header::Header;

/// How far into a file its header may lie.
const HEADER_BYTES: u64 = 1 << 16;

/// One row: its `N` required numbers, and its `M` optional ones.
#[derive(Clone, Debug, PartialEq)]
pub struct Row<const N: usize, const M: usize> {
    /// The line that it starts on, counting from 1.
    pub line: usize,
    /// Its `id` column, byte for byte, if the table has one.
    pub id: Option<Box<[u8]>>,
    /// The required columns, in the order asked for.
    pub numbers: [f64; N],
    /// The optional columns, where the table has them and the cell is not blank.
    pub extras: [Option<f64>; M],
}

/// A table whose columns are found by name, in any order and letter case.
///
/// ```
/// use lightmesh_levels::table::Table;
///
/// let text = "Survey of the hall\n\nID;Y;X\ndoor;2,5;1\n";
/// let mut table = Table::new("eyes.csv".as_ref(), text.as_bytes(), ["x", "y"], [])?;
/// assert_eq!(table.next().unwrap()?.numbers, [1.0, 2.5]);
/// # Ok::<(), lightmesh_levels::FileError>(())
/// ```
pub struct Table<'a, const N: usize, const M: usize> {
    file: PathBuf,
    reader: csv::Reader<Box<dyn Read + 'a>>,
    record: ByteRecord,
    header: Header<N, M>,
}

impl<'a, const N: usize, const M: usize> Table<'a, N, M> {
    /// Finds the header in `source`, which errors will call `file`. Names are in lower case.
    ///
    /// # Errors
    /// The source cannot be read, or has no row that names the `required` columns.
    pub fn new(
        file: &Path,
        source: impl Read + 'a,
        required: [&'static str; N],
        optional: [&'static str; M],
    ) -> Result<Self, FileError> {
        let mut decoder = encoding_rs_io::DecodeReaderBytesBuilder::new();
        let mut source = BufReader::new(decoder.utf8_passthru(true).strip_bom(true).build(source));
        let mut start = Vec::new();
        let filled = source.by_ref().take(HEADER_BYTES).read_to_end(&mut start);
        filled.map_err(|error| Place::File.fault(error).in_file(file))?;
        let header = Header::find(&start, required, optional).map_err(|f| f.in_file(file))?;
        let mut start = Cursor::new(start);
        start.consume(header.rows_start);
        let rows: Box<dyn Read> = Box::new(start.chain(source).chain(&b"\n"[..]));
        let reader = header::reader(header.separator, header.line_end, rows);
        Ok(Self { file: file.into(), reader, record: ByteRecord::new(), header })
    }

    /// Whether the table has an `id` column.
    pub fn has_ids(&self) -> bool {
        self.header.id.is_some()
    }

    fn next_row(&mut self) -> Result<Option<Row<N, M>>, Fault> {
        let is_blank = |cell: &[u8]| cell.trim_ascii().is_empty();
        loop {
            if !self.reader.read_byte_record(&mut self.record).map_err(|e| Place::File.fault(e))? {
                return Ok(None);
            }
            if !self.record.iter().all(is_blank) {
                break;
            }
        }
        let (header, record) = (&self.header, &self.record);
        // A record's own position lies before any empty lines above it, so count back from its end.
        let (end, inner) = (self.reader.position(), record.as_slice().iter());
        let lines = (end.line() - 1).max(end.record()) as usize;
        let line = header.lines_before + lines - inner.filter(|&&byte| byte == b'\n').count();
        let fault = |cause: String| Place::Line(line).fault(cause);
        if !record.iter().skip(header.width).all(is_blank) {
            let (found, width) = (record.len(), header.width);
            return Err(fault(format!("the row has {found} cells, but the header has {width}")));
        }
        let number = |(name, column): (&str, usize)| {
            let cell = record.get(column).filter(|cell| !is_blank(cell));
            let parsed = cell.map(|cell| parse_number(cell, header.separator)).transpose();
            parsed.map_err(|cause| fault(format!("{name} is {cause}")))
        };
        let (mut numbers, mut extras) = ([0.0; N], [None; M]);
        for (value, column) in numbers.iter_mut().zip(header.required) {
            *value = number(column)?.ok_or_else(|| fault(format!("{} is missing", column.0)))?;
        }
        for (value, column) in extras.iter_mut().zip(header.optional) {
            *value = column.map_or(Ok(None), number)?;
        }
        let id = header.id.map(|column| record.get(column).unwrap_or_default().trim_ascii());
        if id.is_some_and(|id| id.eq_ignore_ascii_case(b"total")) {
            return Err(fault(
                "this looks like a row of totals; delete it, or change its id".into(),
            ));
        }
        let id = id.map(Box::from);
        Ok(Some(Row { line, id, numbers, extras }))
    }
}

impl<const N: usize, const M: usize> Iterator for Table<'_, N, M> {
    type Item = Result<Row<N, M>, FileError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.next_row().map_err(|fault| fault.in_file(&self.file)).transpose()
    }
}

fn parse_number(cell: &[u8], separator: u8) -> Result<f64, String> {
    let finite = |text: &str| text.trim().parse().ok().filter(|value: &f64| value.is_finite());
    if let Some(value) = str::from_utf8(cell).ok().and_then(finite) {
        return Ok(value);
    }
    let text = String::from_utf8_lossy(cell.trim_ascii());
    let could_be_thousands = text.trim().split_once(',').is_some_and(|(whole, rest)| {
        let whole = whole.trim_start_matches(['-', '−', '+']);
        rest.len() == 3 && whole.len() <= 3 && !whole.starts_with('0')
    });
    match finite(&text.replace('−', "-").replacen(',', ".", 1)) {
        // Spreadsheets separate by semicolons where the comma is the decimal mark.
        Some(_) if could_be_thousands && separator != b';' => Err(format!(
            "{}, whose comma may mark decimals or thousands; write a point or leave it out",
            excerpt(&text)
        )),
        Some(value) => Ok(value),
        None => Err(format!("{}; it must be a finite number", excerpt(&text))),
    }
}
