use std::cell::RefCell;

use fearless_simd::{Level, dispatch};
use lightmesh::{BadValue, Camera, Frame, Look};

use crate::band::{Band, Job, Placed, finish};
use crate::bloom::{Bloom, Exposed};
use crate::develop::Developer;
use crate::ground::Ground;
use crate::lanes::ROWS;
use crate::light_map::Mapper;
use crate::screen::Screen;
use crate::veil::Hiding;
use crate::{MAX_PIXELS, Picture};

/// The longest side of a picture that a [`Renderer`] draws.
pub const MAX_SIDE: u32 = 32_768;

/// Why a picture could not be drawn.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum RenderError {
    /// A side is 0 or passes [`MAX_SIDE`], or the whole passes [`MAX_PIXELS`].
    #[error(
        "a picture of {} × {} cannot be drawn; each side must be from 1 to {MAX_SIDE}, \
         and the whole at most {MAX_PIXELS} pixels", .0[0], .0[1]
    )]
    BadSize([u32; 2]),
    /// The buffer does not fit the picture.
    #[error("the buffer has {given} bytes; it must have {needed}, which is 4 for each pixel")]
    BadBuffer {
        /// Its length.
        given: usize,
        /// The length that it must have.
        needed: usize,
    },
    /// The camera or the look has a bad number.
    #[error(transparent)]
    BadValue(#[from] BadValue),
}

/// Draws [`Frame`]s. Keep one from picture to picture, so that its buffers stay warm.
///
/// ```
/// use lightmesh::{Falloff, Light, Lighting, Rect, Scene};
/// use lightmesh_render::Renderer;
///
/// let (scene, view) = (Scene::new([])?, Rect::new([0, 0], [4, 3]));
/// let mut lighting = Lighting::new();
/// lighting.add(Light::new([2, 1], 10.0).falloff(Falloff::None).intensity(0.5))?;
/// let picture = Renderer::new().render(&lighting.frame(&scene, view)?, view, [40, 30])?;
/// assert!(picture.pixels.iter().all(|&pixel| pixel == [188; 3]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Default)]
pub struct Renderer {
    /// How light becomes pixels.
    pub look: Look,
    placed: Placed,
    exposed: Vec<Exposed>,
    bloom: Bloom,
    /// Pixel art, before it is enlarged.
    blocks: Vec<[u8; 4]>,
    pub(crate) mapper: Mapper,
}

impl Renderer {
    /// A renderer with the default look.
    pub fn new() -> Self {
        Self::default()
    }

    /// A renderer with this look.
    pub fn with_look(look: Look) -> Self {
        Self { look, ..Self::default() }
    }

    /// Draws what `camera` shows of a frame, as a picture of this width and height.
    ///
    /// # Errors
    /// The size is out of range, or the camera or the look has a bad number.
    pub fn render(
        &mut self,
        frame: &Frame,
        camera: impl Into<Camera>,
        size: [u32; 2],
    ) -> Result<Picture, RenderError> {
        let mut bytes = vec![0; byte_count(size)?];
        self.render_into(frame, camera, size, &mut bytes)?;
        Ok(Picture::from_rgba(size, &bytes))
    }

    /// As [`Self::render`], into opaque RGBA bytes, row by row from the top. It uses rayon's current
    /// thread pool, and the bytes do not depend on the number of threads.
    ///
    /// # Errors
    /// As [`Self::render`], or `bytes` is not 4 × width × height long. It is then left alone.
    pub fn render_into(
        &mut self,
        frame: &Frame,
        camera: impl Into<Camera>,
        size: [u32; 2],
        bytes: &mut [u8],
    ) -> Result<(), RenderError> {
        let (camera, needed) = (camera.into(), byte_count(size)?);
        camera.check()?;
        self.look.check()?;
        if bytes.len() != needed {
            return Err(RenderError::BadBuffer { given: bytes.len(), needed });
        }
        let (pixels, side) = (bytes.as_chunks_mut().0, self.look.pixel_size as usize);
        if side == 1 {
            self.draw(frame, Screen::new(camera, size, frame.y_down), pixels);
            return Ok(());
        }
        let ([across, down], camera) = self.look.blocks(camera, size, frame.y_down);
        let mut blocks = std::mem::take(&mut self.blocks);
        blocks.resize(across as usize * down as usize, [0; 4]);
        self.draw(frame, Screen::new(camera, [across, down], frame.y_down), &mut blocks);
        for (index, row) in pixels.chunks_mut(size[0] as usize).enumerate() {
            let colors = &blocks[index / side * across as usize..];
            row.chunks_mut(side).zip(colors).for_each(|(block, &color)| block.fill(color));
        }
        self.blocks = blocks;
        Ok(())
    }

    fn draw(&mut self, frame: &Frame, screen: Screen, pixels: &mut [[u8; 4]]) {
        thread_local!(static BAND: RefCell<Band> = RefCell::default());
        let Self { look, placed, exposed, bloom, .. } = self;
        placed.lights.place(frame.lights, &screen);
        placed.bounced.place(frame.bounce, &screen);
        placed.shadows.place(frame.sun, &screen);
        placed.silhouettes.place(frame.sun, &screen);
        placed.cards.place(frame.cards, &screen);
        if let Some(veil) = frame.veil {
            placed.sight.place(veil.sight, &screen);
        }
        let ground =
            frame.background.map(|background| Ground::new(background, &screen, look.crisp));
        let (developer, hiding) =
            (Developer::new(look), frame.veil.map(|veil| Hiding::new(veil, &screen)));
        let job = &Job { frame, screen, look: *look, developer, ground, hiding, placed };
        let (level, bands) = (Level::new(), pixels.chunks_mut(ROWS * screen.size[0] as usize));
        if look.bloom == 0.0 {
            return for_each_band(bands, |top, pixels| {
                BAND.with_borrow_mut(
                    |band| dispatch!(level, simd => band.draw(simd, job, top, pixels)),
                );
            });
        }
        exposed.resize(bands.len(), Exposed::default());
        for_each_band(exposed.iter_mut(), |top, exposed| {
            BAND.with_borrow_mut(
                |band| dispatch!(level, simd => band.expose(simd, job, top, exposed)),
            );
        });
        bloom.spread(exposed, look, screen.size);
        for_each_band(exposed.iter_mut().zip(bands), |top, (exposed, pixels)| {
            dispatch!(level, simd => finish(simd, (job, bloom), top, exposed, pixels));
        });
    }
}

/// Visits each with its top row, on all cores.
fn for_each_band<T: Send>(bands: impl Iterator<Item = T> + Send, visit: impl Fn(u32, T) + Sync) {
    let (bands, visit) = ((0..).step_by(ROWS).zip(bands), |(top, band)| visit(top, band));
    #[cfg(feature = "threads")]
    if rayon::current_num_threads() > 1 {
        use rayon::prelude::*;
        return bands.par_bridge().for_each(visit);
    }
    bands.for_each(visit);
}

/// The length of the RGBA buffer for a picture of this width and height.
///
/// # Errors
/// [`RenderError::BadSize`].
pub fn byte_count(size: [u32; 2]) -> Result<usize, RenderError> {
    let count = u64::from(size[0]) * u64::from(size[1]);
    let is_good = count <= MAX_PIXELS && size.iter().all(|side| (1..=MAX_SIDE).contains(side));
    if is_good { Ok(4 * count as usize) } else { Err(RenderError::BadSize(size)) }
}
