//! The pictures that lie under everything: the background, and the remembered ground.

use lightmesh::{Frame, Rect, Texture};
use wgpu::{TextureFormat, TextureView};

use crate::GpuError;
use crate::memory::{Gpu, size_of_texture, when_new};
use crate::uniforms::Screen;

#[derive(Debug, Default)]
pub(crate) struct Ground {
    pub picture: Option<TextureView>,
    pub normal_map: Option<TextureView>,
    pub fog: Option<TextureView>,
    picture_for: Option<Option<u64>>,
    normal_map_for: Option<Option<u64>>,
    fog_for: Option<Option<(Rect, [u32; 2], u64)>>,
}

impl Ground {
    pub fn set(&mut self, gpu: &mut Gpu, frame: &Frame, screen: Screen) -> Result<(), GpuError> {
        let [picture, normals] = frame.background.map_or([None; 2], |background| {
            let pixels = (background.area.size() / screen.pixel()).into();
            [&background.picture, &background.normals].map(|it| Some(it.as_ref()?.reduced(pixels)))
        });
        when_new(&mut self.picture_for, picture.map(Texture::id), || {
            self.picture = picture.map(|it| gpu.fitted(it)).transpose()?.map(|picture| {
                let view = gpu.picture(picture.size(), TextureFormat::Rgba8UnormSrgb);
                gpu.write_colors(&view, [0, 0], picture);
                view
            });
            Ok(())
        })?;
        when_new(&mut self.normal_map_for, normals.map(Texture::id), || {
            self.normal_map = normals.map(|it| gpu.fitted(it)).transpose()?.map(|map| {
                let view = gpu.picture(map.size(), TextureFormat::Rgba8Unorm);
                gpu.write(&view, [0, 0], map.size(), map.pixels().as_flattened());
                view
            });
            Ok(())
        })?;
        let fog = frame.veil.and_then(|veil| veil.remembered);
        when_new(&mut self.fog_for, fog.map(|it| (it.area, it.size, it.revision)), || {
            self.fog.take_if(|view| fog.is_none_or(|fog| fog.size != size_of_texture(view)));
            let Some(fog) = fog else { return Ok(()) };
            gpu.check_size("the fog on screen, in cells,", fog.size)?;
            let view =
                self.fog.get_or_insert_with(|| gpu.picture(fog.size, TextureFormat::R8Unorm));
            gpu.write(view, [0, 0], fog.size, &fog.cells);
            Ok(())
        })
    }
}
