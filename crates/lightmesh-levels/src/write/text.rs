//! Numbers as text.

use std::io::{self, Write};

use lightmesh::Point;

/// Writes the shortest decimal that reads back as `value`.
#[inline]
pub(crate) fn write_number(out: &mut impl Write, value: f64) -> io::Result<()> {
    let mut buffer = zmij::Buffer::new();
    let text = buffer.format(value + 0.0);
    out.write_all(text.strip_suffix(".0").unwrap_or(text).as_bytes())
}

/// Writes `x,y`.
#[inline]
pub(super) fn write_point(out: &mut impl Write, point: Point) -> io::Result<()> {
    write_number(out, point.x)?;
    out.write_all(b",")?;
    write_number(out, point.y)
}

/// Writes each item, with commas between.
#[inline]
pub(super) fn write_each<W: Write, T>(
    out: &mut W,
    items: impl IntoIterator<Item = T>,
    mut write: impl FnMut(&mut W, T) -> io::Result<()>,
) -> io::Result<()> {
    items.into_iter().enumerate().try_for_each(|(index, item)| {
        if index > 0 {
            out.write_all(b",")?;
        }
        write(out, item)
    })
}
