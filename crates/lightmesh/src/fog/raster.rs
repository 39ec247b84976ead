//! A window of the fog as bytes, for a texture.

use super::Fog;
use super::stencil::REACH;
use super::tiles::SIDE;
use crate::base::{BadValue, Error, FogError, IntoPoint, MAX_IMAGE_SIDE, Point, Rect};

/// What a [`Fog`] remembers within an area, as a one-channel picture.
#[derive(Clone, Debug, PartialEq)]
pub struct FogRaster {
    /// What the picture covers: the area that was asked for, grown to whole cells and by one more.
    pub area: Rect,
    /// Its width and height in cells.
    pub size: [u32; 2],
    /// 255 for a remembered cell and 0 for another, row by row from the least y.
    pub cells: Vec<u8>,
    /// The [revision](Fog::revision) that it shows.
    pub revision: u64,
}

impl Default for FogRaster {
    fn default() -> Self {
        Self { area: Rect::new([0, 0], [1, 1]), size: [1, 1], cells: vec![0], revision: 0 }
    }
}

impl FogRaster {
    /// How well `point` is remembered, from 0 to 1, with the cells' corners smoothed off.
    ///
    /// In a shader it is `saturate(4 × bilinear − 3)`. Bilinear filtering alone would reveal
    /// across walls: it gives up to ¾ in a cell that was never seen.
    #[inline]
    pub fn sample(&self, point: impl IntoPoint) -> f32 {
        let (point, size) = (point.into_point() - self.area.min, self.area.size());
        let x = point.x / size.x * f64::from(self.size[0]) - 0.5;
        let y = point.y / size.y * f64::from(self.size[1]) - 0.5;
        let is_inside = |at: f64, side: u32| at >= 0.0 && at < f64::from(side) - 1.0;
        if !(is_inside(x, self.size[0]) && is_inside(y, self.size[1])) {
            return 0.0;
        }
        let (column, row) = (x as u32, y as u32);
        let mix = |a: f32, b: f32, share: f64| a + (b - a) * share as f32;
        let along = |row: u32| {
            let cells = &self.cells[row as usize * self.size[0] as usize + column as usize..];
            mix(cells[0].into(), cells[1].into(), x - f64::from(column))
        };
        (mix(along(row), along(row + 1), y - f64::from(row)) / 255.0 * 4.0 - 3.0).max(0.0)
    }
}

impl Fog {
    /// What is remembered within `area`.
    ///
    /// # Errors
    /// The area is not usable, or is more than [`MAX_IMAGE_SIDE`] cells across.
    pub fn raster(&self, area: Rect) -> Result<FogRaster, Error> {
        let mut raster = FogRaster::default();
        self.raster_into(area, &mut raster)?;
        Ok(raster)
    }

    /// Replaces `raster` with [`Self::raster`], keeping its memory. That is free if it already
    /// shows the same cells.
    ///
    /// # Errors
    /// As [`Self::raster`].
    pub fn raster_into(&self, area: Rect, raster: &mut FogRaster) -> Result<(), Error> {
        if !area.is_usable() {
            return Err(Error::BadBounds(area));
        }
        let [min, max] = [area.min, area.max].map(|corner| corner / self.cell);
        let min = Point::new(min.x.floor() - 1.0, min.y.floor() - 1.0);
        let max = Point::new(max.x.ceil() + 1.0, max.y.ceil() + 1.0);
        if min.magnitude().max(max.magnitude()) >= REACH {
            return Err(FogError::TooFar { area, cell: self.cell }.into());
        }
        let across = (max - min).magnitude();
        let fits = across <= f64::from(MAX_IMAGE_SIDE);
        BadValue::check(fits, "the fog's picture, in cells across,", across, "at most 32768")?;
        let area = Rect::new(min * self.cell, max * self.cell);
        let size = [(max.x - min.x) as u32, (max.y - min.y) as u32];
        if (raster.area, raster.size, raster.revision) == (area, size, self.revision()) {
            return Ok(());
        }
        (raster.area, raster.size, raster.revision) = (area, size, self.revision());
        raster.cells.clear();
        raster.cells.resize(size[0] as usize * size[1] as usize, 0);

        let [columns, rows] = [(min.x, max.x), (min.y, max.y)].map(|(a, b)| a as i64..b as i64);
        let side = SIDE as i64;
        let tiles = |cells: &std::ops::Range<i64>| {
            cells.start.div_euclid(side)..=(cells.end - 1).div_euclid(side)
        };
        for (y, x) in tiles(&rows).flat_map(|y| tiles(&columns).map(move |x| (y, x))) {
            let Some(tile) = self.tiles.get([x as i32, y as i32]) else { continue };
            let (from, to) = (columns.start.max(x * side), columns.end.min((x + 1) * side));
            for (row, word) in (y * side..).zip(tile).filter(|(row, _)| rows.contains(row)) {
                let start = (row - rows.start) * i64::from(size[0]) + from - columns.start;
                let (count, bytes) = ((to - from) as usize, word.to_le_bytes().map(spread));
                let bytes = &bytes.as_flattened()[(from - x * side) as usize..][..count];
                raster.cells[start as usize..][..count].copy_from_slice(bytes);
            }
        }
        Ok(())
    }
}

/// Eight bits as eight bytes of 0 or 255.
#[inline]
fn spread(bits: u8) -> [u8; 8] {
    std::array::from_fn(|bit| (bits >> bit & 1).wrapping_neg())
}
