//! Moving AI grid maps. The format speaks only of movement; trees and the void block sight.

use lightmesh::{Occluder, Rect};

use super::{Reader, grid};
use crate::error::{Fault, Place, excerpt};

pub(super) fn parse(reader: &mut Reader, text: &str) -> Result<(), Fault> {
    let lines = text.split(if text.contains('\n') { '\n' } else { '\r' });
    let mut lines = (1..).zip(lines.map(str::trim)).filter(|(_, line)| !line.is_empty());
    let [width, height] = header(&mut lines)?;
    let mut cells = Vec::new();
    let mut rows = 0;
    for (number, line) in lines {
        for (column, symbol) in (1..).zip(line.chars()) {
            cells.push(match symbol.to_ascii_uppercase() {
                '@' | 'O' | 'T' => true,
                '.' | 'G' | 'S' | 'W' => false,
                _ => {
                    let cause = format!("{symbol:?} is no terrain; expected one of . G S W @ O T");
                    return Err(Place::Column(number, column).fault(cause));
                }
            });
        }
        if line.len() != width as usize {
            let cause = format!("the row has {} cells, but the width is {width}", line.len());
            return Err(Place::Line(number).fault(cause));
        }
        rows += 1;
    }
    if rows != height {
        return Err(
            Place::File.fault(format!("the map has {rows} rows, but its height is {height}"))
        );
    }
    let level = reader.level();
    level.occluders.push(Occluder::solid(grid::outline([width, height], &cells)?));
    level.bounds = Some(Rect::new([0, 0], [width, height].map(f64::from)));
    (level.y_down, level.cell) = (true, Some(1.0));
    Ok(())
}

/// Reads up to the line `map`, and returns the width and the height.
fn header<'a>(lines: impl Iterator<Item = (usize, &'a str)>) -> Result<[u32; 2], Fault> {
    let mut size = [None; 2];
    for (number, line) in lines {
        let fault =
            |expected| Place::Line(number).fault(format!("{} is not {expected}", excerpt(line)));
        let (key, value) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let count =
            || value.trim().parse().ok().filter(|&n| n > 0).ok_or_else(|| fault("a size above 0"));
        match (key.to_lowercase().as_str(), size) {
            ("type", _) => {}
            ("width", _) => size[0] = Some(count()?),
            ("height", _) => size[1] = Some(count()?),
            ("map", [Some(width), Some(height)]) => return Ok([width, height]),
            _ => return Err(fault("the next line of a header: type, height, width, then map")),
        }
    }
    Err(Place::File.fault("the file ends before the line `map`"))
}
