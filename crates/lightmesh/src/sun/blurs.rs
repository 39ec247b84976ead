//! Sprites' outlines, blurred once and kept, so that a soft shadow is drawn as a hard one is.

use foldhash::HashMap;

use crate::base::{Image, Point, Rect, Texture};
use crate::sprite::Sprite;

/// A larger frame is shrunk to this many pixels.
const LONGEST_SIDE: u32 = 128;
/// With more than this many, they are all made anew.
const KEPT: usize = 4096;

/// A frame's alpha, with clear pixels all round it.
#[derive(Clone, Debug)]
pub(crate) struct Blurred {
    pub texture: Texture,
    /// What it covers, where the frame runs from (0, 0) to (1, 1).
    pub area: Rect,
}

/// The texture's id, the frame, the bits of the root's row, and two blurs.
type Key = (u64, [u32; 4], u64, [i32; 2]);

#[derive(Clone, Debug, Default)]
pub(crate) struct Blurs(HashMap<Key, Blurred>);

impl Blurs {
    /// A sprite's frame, blurred by radii that grow from its root to its top. Those are rounded to
    /// half an octave, and count up to half its height.
    pub fn of(&mut self, sprite: &Sprite, radii: [f64; 2]) -> &Blurred {
        let steps = radii.map(|radius| {
            let pixels =
                radius.min(sprite.size[1] / 2.0) * f64::from(sprite.frame[2]) / sprite.size[0];
            if pixels >= 0.5 { libm::ilogb(1.414 * pixels.min(1e4).powi(2)) } else { i32::MIN }
        });
        if self.0.len() > KEPT {
            self.0.clear();
        }
        let key = (sprite.texture.id(), sprite.frame, sprite.root[1].to_bits(), steps);
        self.0
            .entry(key)
            .or_insert_with(|| blur(sprite, steps.map(|step| libm::exp2(f64::from(step) / 2.0))))
    }
}

/// The radii are in the frame's pixels.
fn blur(sprite: &Sprite, [least, most]: [f64; 2]) -> Blurred {
    let [left, top, width, height] = sprite.frame;
    let step = width.max(height).max(most as u32).div_ceil(LONGEST_SIDE).max((least / 2.0) as u32);
    let rim = (1.25 * most / f64::from(step)) as u32 + 2;
    let [columns, rows] = [width, height].map(|side| (side.div_ceil(step) + 2 * rim) as usize);
    let (mut alpha, stride) = (vec![0.0; columns * rows], sprite.texture.size()[0]);
    for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
        let byte = sprite.texture.pixels()[((top + y) * stride + left + x) as usize][3];
        alpha[(y / step + rim) as usize * columns + (x / step + rim) as usize] +=
            f64::from(byte) / f64::from(step * step);
    }
    let in_frame = |[x, y]: [usize; 2]| {
        let pixels =
            (Point::new(x as f64, y as f64) - Point::new(rim.into(), rim.into())) * f64::from(step);
        Point::new(pixels.x / f64::from(width), pixels.y / f64::from(height))
    };
    // Two boxes of 0.6 of a radius spread light as widely as a disc does.
    let reach = |row: usize| {
        let rise = (1.0 - in_frame([0, row]).y / sprite.root[1].max(1e-3)).clamp(0.0, 1.0);
        0.6 * (least + (most - least) * rise) / f64::from(step)
    };
    for _ in 0..2 {
        (0..rows).for_each(|row| smear(&mut alpha, (row * columns, 1, columns), |_| reach(row)));
        // A shadow is longer than it is wide, and that stretches this blur too.
        (0..columns)
            .for_each(|column| smear(&mut alpha, (column, columns, rows), |row| reach(row) / 2.0));
    }
    let marked = (0..columns * rows)
        .filter(|&it| alpha[it] >= 0.5)
        .map(|it| [it % columns, it / columns].map(|it| it as f64));
    let Rect { min, max } = Rect::around(marked).unwrap_or(Rect::new([1, 1], [1, 1]));
    let first = [min.x, min.y].map(|it| (it as usize).max(1) - 1);
    let end = [(max.x as usize + 2).min(columns), (max.y as usize + 2).min(rows)];
    let pixel = |x: u32, y: u32| {
        [0, 0, 0, (alpha[(first[1] + y as usize) * columns + first[0] + x as usize] + 0.5) as u8]
    };
    let image = Image::from_fn([0, 1].map(|k| (end[k] - first[k]) as u32), pixel)
        .expect("it is a few hundred pixels across");
    Blurred { texture: image.into(), area: Rect::new(in_frame(first), in_frame(end)) }
}

/// Replaces each value of a line, given by its first place, its stride and its length, by the mean
/// of those within `reach` of it.
fn smear(
    values: &mut [f64],
    (first, stride, length): (usize, usize, usize),
    reach: impl Fn(usize) -> f64,
) {
    let mut sums = vec![0.0];
    (0..length).for_each(|index| sums.push(sums[index] + values[first + index * stride]));
    let sum_up_to = |at: f64| {
        let at = at.clamp(0.0, length as f64);
        let whole = (at as usize).min(length - 1);
        sums[whole] + (sums[whole + 1] - sums[whole]) * (at - whole as f64)
    };
    for index in 0..length {
        let (middle, reach) = (index as f64 + 0.5, reach(index).max(0.5));
        values[first + index * stride] =
            (sum_up_to(middle + reach) - sum_up_to(middle - reach)) / (2.0 * reach);
    }
}
