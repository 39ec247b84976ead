//! Numbers as text.

use std::io::{self, Write};

/// The shortest decimal that reads back as `value`.
#[inline]
fn shortest(buffer: &mut zmij::Buffer, value: f64) -> &[u8] {
    let text = buffer.format(value + 0.0);
    text.strip_suffix(".0").unwrap_or(text).as_bytes()
}

#[inline]
pub(crate) fn write_number(out: &mut impl Write, value: f64) -> io::Result<()> {
    out.write_all(shortest(&mut zmij::Buffer::new(), value))
}

/// Writes numbers with commas between. Copying digits right after they are made stalls the
/// processor, so all are made first.
#[inline]
pub(super) fn write_numbers<const N: usize>(
    out: &mut impl Write,
    values: [f64; N],
) -> io::Result<()> {
    let mut buffers = [(); N].map(|()| zmij::Buffer::new());
    let mut texts: [&[u8]; N] = [&[]; N];
    for ((text, buffer), value) in texts.iter_mut().zip(&mut buffers).zip(values) {
        *text = shortest(buffer, value);
    }
    write_each(out, texts, Write::write_all)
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
