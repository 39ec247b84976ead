//! Streams rows of numbers from CSV, as people and spreadsheets save it.

mod block;
mod header;
mod number;
mod units;

use std::io::{self, BufRead, BufReader, Cursor, Read};
use std::path::Path;
use std::sync::Arc;

use crate::error::{FileError, Place};
pub use block::{Block, Row};
use header::Header;

/// How far into a file its header may lie.
const HEADER_BYTES: u64 = 1 << 16;

/// A table whose columns are found by name, in any order and letter case. It has `N` required
/// columns and `M` optional ones.
///
/// ```
/// use lightmesh_levels::table::Table;
///
/// let text = "Survey of the hall\n\nID;Y;X\ndoor;2,5;1\n";
/// let mut table = Table::new("eyes.csv".as_ref(), text.as_bytes(), ["x", "y"], [])?;
/// assert_eq!(table.next_block(usize::MAX)?.numbers()?, [[1.0, 2.5]]);
/// # Ok::<(), lightmesh_levels::FileError>(())
/// ```
pub struct Table<'a, const N: usize, const M: usize> {
    file: Arc<Path>,
    source: Box<dyn BufRead + 'a>,
    header: Header<N, M>,
    lines_read: usize,
}

impl<'a, const N: usize, const M: usize> Table<'a, N, M> {
    /// Finds the header in `source`, which errors will call `file`. Names are in lower case.
    ///
    /// The `required` columns are coordinates. Of the `optional` ones, `facing` and `fov` come out
    /// in degrees, and the rest in the coordinates' unit, whatever units the header gives them.
    ///
    /// # Errors
    /// The source cannot be read, has no row that names the `required` columns, or has a unit that
    /// cannot be converted.
    pub fn new(
        file: &Path,
        source: impl Read + 'a,
        required: [&'static str; N],
        optional: [&'static str; M],
    ) -> Result<Self, FileError> {
        Self::with_unit(file, source, required, optional, None)
    }

    /// As [`Self::new`], for a level whose unit of length may be known, in metres.
    ///
    /// # Errors
    /// As [`Self::new`].
    pub fn with_unit(
        file: &Path,
        source: impl Read + 'a,
        required: [&'static str; N],
        optional: [&'static str; M],
        unit: Option<f64>,
    ) -> Result<Self, FileError> {
        let mut decoder = encoding_rs_io::DecodeReaderBytesBuilder::new();
        let mut source = BufReader::new(decoder.utf8_passthru(true).strip_bom(true).build(source));
        let mut start = Vec::new();
        let filled = source.by_ref().take(HEADER_BYTES).read_to_end(&mut start);
        filled.map_err(|error| Place::File.fault(error).in_file(file))?;
        let header = Header::find(&start, required, optional, unit).map_err(|f| f.in_file(file))?;
        let mut start = Cursor::new(start);
        start.consume(header.rows_start);
        let (source, lines_read) = (Box::new(start.chain(source)), header.lines_before);
        Ok(Self { file: file.into(), source, header, lines_read })
    }

    /// Whether the table has an `id` column.
    pub fn has_ids(&self) -> bool {
        self.header.id.is_some()
    }

    /// Whether the table has this optional column.
    pub fn has(&self, name: &str) -> bool {
        self.header.optional.iter().flatten().any(|column| column.0 == name)
    }

    /// Takes this many bytes and the rest of their last row, unparsed. At the end the block is empty.
    ///
    /// # Errors
    /// The source cannot be read.
    pub fn next_block(&mut self, bytes: usize) -> Result<Block<N, M>, FileError> {
        let text = self.take_rows(bytes).map_err(|it| Place::File.fault(it).in_file(&self.file))?;
        let first_line = self.lines_read;
        self.lines_read += memchr::memchr_iter(self.header.line_end, &text[1..]).count();
        Ok(Block { file: self.file.clone(), header: self.header, text, first_line })
    }

    /// Whole rows, after the end of the line before them.
    fn take_rows(&mut self, bytes: usize) -> io::Result<Vec<u8>> {
        let Header { separator, line_end, .. } = self.header;
        let mut text = Vec::with_capacity(bytes.min(1 << 20) + 256);
        text.push(line_end);
        self.source.by_ref().take(bytes as u64).read_to_end(&mut text)?;
        let (mut scanned, mut is_quoted, mut closed_at) = (0, false, None);
        while self.source.read_until(line_end, &mut text)? > 0 {
            // A quote opens at the start of a cell, or again as the second of a doubled pair.
            for at in memchr::memchr_iter(b'"', &text[scanned..]).map(|at| scanned + at) {
                let opens =
                    [separator, line_end].contains(&text[at - 1]) || closed_at == Some(at - 1);
                (is_quoted, closed_at) = (!is_quoted && opens, is_quoted.then_some(at));
            }
            if !is_quoted {
                break;
            }
            scanned = text.len();
        }
        Ok(text)
    }
}
