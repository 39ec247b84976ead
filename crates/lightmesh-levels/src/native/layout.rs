//! Lays JSON out for people and for diffs: a line for each key of the level and each item of a list.

use std::io::{self, Write};

use serde_json::ser::Formatter;

use crate::write::write_number;

#[derive(Default)]
pub(super) struct ItemPerLine {
    depth: usize,
    /// Whether the items of the list in hand have lines of their own.
    is_broken: bool,
    /// Whether an item of a list comes next.
    is_at_item: bool,
}

impl ItemPerLine {
    fn open(&mut self, out: &mut (impl Write + ?Sized), bracket: &str) -> io::Result<()> {
        let starts_line = self.depth == 2 && self.is_at_item;
        self.is_broken |= starts_line;
        (self.depth, self.is_at_item) = (self.depth + 1, false);
        if starts_line {
            out.write_all(b"\n    ")?;
        }
        out.write_all(bracket.as_bytes())
    }

    fn close(&mut self, out: &mut (impl Write + ?Sized), bracket: &str) -> io::Result<()> {
        (self.depth, self.is_at_item) = (self.depth - 1, false);
        match self.depth {
            0 => writeln!(out, "\n{bracket}"),
            1 if std::mem::take(&mut self.is_broken) => write!(out, "\n  {bracket}"),
            _ => out.write_all(bracket.as_bytes()),
        }
    }
}

impl Formatter for ItemPerLine {
    fn write_f64<W: Write + ?Sized>(&mut self, mut out: &mut W, value: f64) -> io::Result<()> {
        write_number(&mut out, value)
    }

    fn begin_array<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        self.open(out, "[")
    }

    fn end_array<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        self.close(out, "]")
    }

    fn begin_object<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        self.open(out, "{")
    }

    fn end_object<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        self.close(out, "}")
    }

    fn begin_array_value<W: Write + ?Sized>(&mut self, out: &mut W, first: bool) -> io::Result<()> {
        self.is_at_item = true;
        match (first, self.depth == 2 && self.is_broken) {
            (true, _) => Ok(()),
            (_, true) => out.write_all(b","),
            _ => out.write_all(b", "),
        }
    }

    fn begin_object_key<W: Write + ?Sized>(&mut self, out: &mut W, first: bool) -> io::Result<()> {
        out.write_all(match (first, self.depth) {
            (true, 1) => b"\n  ",
            (false, 1) => b",\n  ",
            (true, _) => b"",
            (false, _) => b", ",
        })
    }

    fn begin_object_value<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        out.write_all(b": ")
    }
}
