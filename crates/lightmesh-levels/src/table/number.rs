//! Numbers as people type them.

use crate::error::excerpt;

#[inline]
pub(super) fn parse(cell: &[u8], separator: u8) -> Result<f64, String> {
    str::from_utf8(cell).ok().and_then(finite).map_or_else(|| parse_loosely(cell, separator), Ok)
}

#[inline]
fn finite(text: &str) -> Option<f64> {
    text.parse().ok().filter(|value: &f64| value.is_finite())
}

#[cold]
fn parse_loosely(cell: &[u8], separator: u8) -> Result<f64, String> {
    let text = String::from_utf8_lossy(cell.trim_ascii());
    let could_be_thousands = text.trim().split_once(',').is_some_and(|(whole, rest)| {
        let whole = whole.trim_start_matches(['-', '−', '+']);
        rest.len() == 3 && whole.len() <= 3 && !whole.starts_with('0')
    });
    match finite(&text.trim().replace('−', "-").replacen(',', ".", 1)) {
        // Spreadsheets separate by semicolons where the comma is the decimal mark.
        Some(_) if could_be_thousands && separator != b';' => Err(format!(
            "{}, whose comma may mark decimals or thousands; write a point or leave it out",
            excerpt(&text)
        )),
        Some(value) => Ok(value),
        None => Err(format!("{}; it must be a finite number", excerpt(&text))),
    }
}
