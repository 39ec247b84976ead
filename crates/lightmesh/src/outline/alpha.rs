use crate::base::BadValue;
use crate::geometry::Bits;

/// The most pixels that a sprite or a sheet may have. Neither side may pass 65,536.
pub const MAX_SPRITE_PIXELS: u64 = 1 << 28;

/// The opacity of a sprite or a sheet, borrowed from your pixels. Rows run from the top.
#[derive(Clone, Copy, Debug)]
pub struct Alpha<'a> {
    /// Starts at the top left pixel.
    bytes: &'a [u8],
    corner: [u32; 2],
    size: [u32; 2],
    /// Bytes in a pixel, of which the last is its alpha.
    depth: usize,
    row_bytes: usize,
}

impl<'a> Alpha<'a> {
    /// One byte a pixel.
    ///
    /// # Errors
    /// The length does not match the size, or the size passes [`MAX_SPRITE_PIXELS`].
    pub fn new(width: u32, height: u32, alpha: &'a [u8]) -> Result<Self, BadValue> {
        Self::interleaved([width, height], 1, alpha, "width × height")
    }

    /// Four bytes a pixel, with alpha last.
    ///
    /// # Errors
    /// As [`Self::new`].
    pub fn from_rgba(width: u32, height: u32, rgba: &'a [u8]) -> Result<Self, BadValue> {
        Self::interleaved([width, height], 4, rgba, "width × height × 4")
    }

    /// One byte a pixel or four, as the length says.
    ///
    /// # Errors
    /// As [`Self::new`].
    pub fn from_bytes(width: u32, height: u32, bytes: &'a [u8]) -> Result<Self, BadValue> {
        let depth = if bytes.len() as u64 == u64::from(width) * u64::from(height) { 1 } else { 4 };
        Self::interleaved([width, height], depth, bytes, "width × height × 4, or × 1")
    }

    fn interleaved(
        size: [u32; 2],
        depth: usize,
        bytes: &'a [u8],
        expected: &'static str,
    ) -> Result<Self, BadValue> {
        let pixels = u64::from(size[0]) * u64::from(size[1]);
        let is_sized = (1..=MAX_SPRITE_PIXELS).contains(&pixels) && size[0].max(size[1]) <= 1 << 16;
        BadValue::check(
            is_sized,
            "the sprite's size",
            size,
            "from 1 to 65536 each way, and at most 2^28 pixels",
        )?;
        let length = bytes.len();
        BadValue::check(
            length == pixels as usize * depth,
            "the number of bytes",
            length,
            expected,
        )?;
        Ok(Self { bytes, corner: [0, 0], size, depth, row_bytes: size[0] as usize * depth })
    }

    /// The width and height in pixels.
    pub fn size(&self) -> [u32; 2] {
        self.size
    }

    /// Where a frame's top left corner lies on its sheet.
    pub fn corner(&self) -> [u32; 2] {
        self.corner
    }

    /// The part of a sheet with this top left `corner` and `size`.
    ///
    /// # Errors
    /// It is empty, or reaches outside the sheet.
    pub fn frame(&self, corner: [u32; 2], size: [u32; 2]) -> Result<Self, BadValue> {
        let fits = |k: usize| size[k] > 0 && corner[k].saturating_add(size[k]) <= self.size[k];
        let frame = [corner[0], corner[1], size[0], size[1]];
        BadValue::check(fits(0) && fits(1), "the frame", frame, "inside the sheet, and not empty")?;
        Ok(self.part(corner, size))
    }

    /// Every whole frame of this `size`, row by row. The first lies `margin` pixels from the top
    /// left corner, and `spacing` pixels lie between neighbours.
    ///
    /// # Errors
    /// Not even one frame fits.
    pub fn frames(
        &self,
        size: [u32; 2],
        margin: u32,
        spacing: u32,
    ) -> Result<impl Iterator<Item = Self> + use<'a>, BadValue> {
        self.frame([margin; 2], size)?;
        let sheet = *self;
        let starts = move |k: usize| {
            (margin..=sheet.size[k] - size[k]).step_by(size[k].saturating_add(spacing) as usize)
        };
        Ok(starts(1).flat_map(move |y| starts(0).map(move |x| sheet.part([x, y], size))))
    }

    fn part(&self, [x, y]: [u32; 2], size: [u32; 2]) -> Self {
        let start = y as usize * self.row_bytes + x as usize * self.depth;
        let corner = [self.corner[0] + x, self.corner[1] + y];
        Self { bytes: &self.bytes[start..], corner, size, ..*self }
    }

    /// The pixels whose alpha is at least `threshold`.
    pub(super) fn opaque(&self, threshold: u8) -> Bits {
        let mut bits = Bits::new(self.size[0] as usize, self.size[1] as usize);
        for y in 0..bits.height {
            let row = &self.bytes[y * self.row_bytes..][..bits.width * self.depth];
            match self.depth {
                1 => pack::<1>(row, threshold, bits.row_mut(y)),
                _ => pack::<4>(row, threshold, bits.row_mut(y)),
            }
        }
        bits
    }
}

fn pack<const DEPTH: usize>(row: &[u8], threshold: u8, words: &mut [u64]) {
    /// Multiplying by this gathers the low bit of each byte in the top byte.
    const GATHER: u64 = 0x0102_0408_1020_4080;
    for (word, pixels) in words.iter_mut().zip(row.as_chunks::<DEPTH>().0.chunks(64)) {
        let mut flags = [0; 64];
        for (flag, pixel) in flags.iter_mut().zip(pixels) {
            *flag = u8::from(pixel[DEPTH - 1] >= threshold);
        }
        let gather = |k: usize| u64::from_le_bytes(flags.as_chunks().0[k]).wrapping_mul(GATHER);
        *word = u64::from_le_bytes(std::array::from_fn(|k| (gather(k) >> 56) as u8));
    }
}
