//! Removes specks and fills holes, a run of pixels at a time.

use crate::geometry::{Bits, bits};

/// Clears each island of fewer than `least` pixels. Pixels that touch at a corner are joined.
pub(super) fn remove_specks(solid: &mut Bits, least: u64) {
    flip_patches(solid, true, |pixels, _| pixels < least);
}

/// Fills each hole of fewer than `least` pixels. A gap that reaches the border is no hole.
pub(super) fn fill_holes(solid: &mut Bits, least: u64) {
    flip_patches(solid, false, |pixels, is_at_border| pixels < least && !is_at_border);
}

/// Flips the connected patches of `value` that `is_unwanted(pixels, is_at_border)` picks.
fn flip_patches(solid: &mut Bits, value: bool, is_unwanted: impl Fn(u64, bool) -> bool) {
    let (width, height, diagonal) = (solid.width, solid.height, usize::from(value));
    let mut unvisited = solid.clone();
    let mut runs: Vec<[usize; 3]> = Vec::new();
    // Takes the first unvisited run that reaches into `from..end` of row `y`.
    let mut take_run = |y: usize, from: usize, end: usize| {
        let row = unvisited.row_mut(y);
        let x = Some(bits::next(row, value, from, end)).filter(|&x| x < end)?;
        let (start, end) = (bits::after_last(row, !value, 0, x), bits::next(row, !value, x, width));
        bits::fill(row, !value, start, end);
        Some([y, start, end])
    };
    for y in 0..height {
        let mut x = 0;
        while let Some(seed) = take_run(y, x, width) {
            x = seed[2];
            runs.clear();
            runs.push(seed);
            let (mut done, mut pixels, mut is_at_border) = (0, 0, false);
            while let Some(&[y, start, end]) = runs.get(done) {
                done += 1;
                pixels += (end - start) as u64;
                is_at_border |= y == 0 || y == height - 1 || start == 0 || end == width;
                for y in [y.wrapping_sub(1), y + 1].into_iter().filter(|&y| y < height) {
                    let mut from = start.saturating_sub(diagonal);
                    while let Some(run) = take_run(y, from, width.min(end + diagonal)) {
                        from = run[2];
                        runs.push(run);
                    }
                }
            }
            if is_unwanted(pixels, is_at_border) {
                for &[y, start, end] in &runs {
                    bits::fill(solid.row_mut(y), !value, start, end);
                }
            }
        }
    }
}
