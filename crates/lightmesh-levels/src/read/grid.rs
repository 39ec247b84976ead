//! Grids of solid and free cells.

use lightmesh::{MAX_PIECES, Shape};

use crate::error::{Fault, Place};

/// The outline of the solid `cells`, which are listed row by row.
pub(super) fn outline([width, height]: [u32; 2], cells: &[bool]) -> Result<Shape, Fault> {
    // Noise has more corners than a scene takes, and tracing it first would fill memory.
    let rows = || cells.chunks_exact(width.max(1) as usize);
    let corners_between = |(above, below): (&[bool], &[bool])| {
        let squares = above.windows(2).zip(below.windows(2));
        squares
            .filter(|(a, b)| (a[0] != a[1]) != (b[0] != b[1]) || (a[0] != a[1] && a[0] != b[0]))
            .count()
    };
    if rows().zip(rows().skip(1)).map(corners_between).sum::<usize>() > MAX_PIECES {
        return Err(Place::File.fault(format!("the cells have more than {MAX_PIECES} corners")));
    }
    Ok(Shape::cells(width, height, |x, y| cells[y as usize * width as usize + x as usize]))
}
