//! Grids of solid and free cells.

use lightmesh::{Level, MAX_PIECES, Occluder, Shape, Transform};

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

/// The outlines of cells that may lie anywhere, each with the map from its own cells to theirs.
pub(super) fn outlines(cells: &mut [[i32; 2]]) -> Result<Vec<(Shape, Transform)>, Fault> {
    /// Cells that are spread thin are traced in blocks of this side, so that space costs nothing.
    const BLOCK: i32 = 16;
    let (_, [width, height]) = extent(cells);
    if u64::from(width) * u64::from(height) <= 256 * cells.len() as u64 {
        return Ok(vec![dense(cells)?]);
    }
    let block = |cell: &[i32; 2]| cell.map(|at| at.div_euclid(BLOCK));
    cells.sort_unstable_by_key(block);
    cells.chunk_by(|a, b| block(a) == block(b)).map(dense).collect()
}

fn dense(cells: &[[i32; 2]]) -> Result<(Shape, Transform), Fault> {
    let ([left, top], size) = extent(cells);
    let mut is_solid = vec![false; size[0] as usize * size[1] as usize];
    for &[x, y] in cells {
        is_solid[y.abs_diff(top) as usize * size[0] as usize + x.abs_diff(left) as usize] = true;
    }
    Ok((outline(size, &is_solid)?, Transform::at([left, top])))
}

/// The least corner and the size of the box round the cells.
fn extent(cells: &[[i32; 2]]) -> ([i32; 2], [u32; 2]) {
    let along = |axis: usize| cells.iter().map(move |cell| cell[axis]);
    let least = [0, 1].map(|axis| along(axis).min().unwrap_or(0));
    let count =
        |axis| along(axis).max().map_or(0, |most| most.abs_diff(least[axis]).saturating_add(1));
    (least, [0, 1].map(count))
}

/// The side of a tile, if every wall runs along the lines of that grid.
pub(super) fn tile_side(level: &Level, side: f64) -> Option<f64> {
    let is_on_line = |at: f64| ((at / side).round() - at / side).abs() < 1e-9;
    let mut edges = level.occluders.iter().flat_map(Occluder::edges);
    let is_grid =
        edges.all(|[a, b]| is_on_line(a.x) && is_on_line(a.y) && (a.x == b.x || a.y == b.y));
    is_grid.then_some(side)
}
