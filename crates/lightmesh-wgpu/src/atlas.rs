//! One texture for every sprite and cookie, so that any number of them share a draw call.

use std::cmp::Reverse;

use foldhash::HashMap;
use guillotiere::{SimpleAtlasAllocator, size2};
use lightmesh::Texture;
use wgpu::{TextureFormat, TextureView};

use crate::GpuError;
use crate::memory::Gpu;

/// The left, top, width and height of a picture, in texels.
pub(crate) type Place = [f32; 4];

const LEAST_SIDE: u32 = 512;

#[derive(Default)]
pub(crate) struct Atlas {
    pub view: Option<TextureView>,
    /// Changes when pictures move.
    pub generation: u64,
    packer: Option<SimpleAtlasAllocator>,
    places: HashMap<u64, Place>,
}

impl Atlas {
    /// Makes room for all these pictures, if need be at the cost of all others.
    pub fn hold<'a>(
        &mut self,
        gpu: &mut Gpu,
        pictures: impl Iterator<Item = &'a Texture>,
    ) -> Result<(), GpuError> {
        let mut wanted: Vec<_> = pictures.collect();
        if wanted.iter().all(|picture| self.places.contains_key(&picture.id())) {
            return Ok(());
        }
        wanted.sort_unstable_by_key(|it| (Reverse(it.size()[0].max(it.size()[1])), it.id()));
        wanted.dedup_by_key(|picture| picture.id());
        if self.view.is_none() {
            // After a failure, the packer is for a texture that was never made.
            self.packer = None;
        }
        let mut side = LEAST_SIDE.min(gpu.longest_side);
        let mut corners = self.pack(gpu, &wanted)?;
        while corners.is_none() {
            (self.view, self.generation) = (None, self.generation + 1);
            self.places.clear();
            self.packer = Some(SimpleAtlasAllocator::new(size2(side as i32, side as i32)));
            corners = self.pack(gpu, &wanted)?;
            if corners.is_none() && side == gpu.longest_side {
                return Err(GpuError::AtlasFull(side));
            } else if corners.is_none() {
                side = (2 * side).min(gpu.longest_side);
            }
        }
        let view =
            self.view.get_or_insert_with(|| gpu.picture([side; 2], TextureFormat::Rgba8UnormSrgb));
        for (picture, [x, y]) in corners.into_iter().flatten() {
            let fitted = gpu.fitted(picture)?;
            let [width, height] = fitted.size();
            gpu.write_colors(view, [x, y], fitted);
            self.places.insert(picture.id(), [x, y, width, height].map(|texels| texels as f32));
        }
        Ok(())
    }

    /// A corner for each picture that has no place yet, unless they do not all fit.
    fn pack<'a>(
        &mut self,
        gpu: &Gpu,
        wanted: &[&'a Texture],
    ) -> Result<Option<Corners<'a>>, GpuError> {
        let mut corners = Vec::new();
        for &picture in wanted.iter().filter(|it| !self.places.contains_key(&it.id())) {
            let [width, height] = gpu.fitted(picture)?.size().map(|side| side as i32);
            let room = self.packer.as_mut().and_then(|it| it.allocate(size2(width, height)));
            let Some(room) = room else { return Ok(None) };
            corners.push((picture, [room.min.x as u32, room.min.y as u32]));
        }
        Ok(Some(corners))
    }

    /// Where a picture that was last [held](Self::hold) lies.
    pub fn place(&self, picture: &Texture) -> Place {
        self.places[&picture.id()]
    }
}

type Corners<'a> = Vec<(&'a Texture, [u32; 2])>;
