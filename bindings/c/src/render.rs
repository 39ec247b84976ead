//! Pictures and light maps, drawn on the CPU.

use lightmesh::{Camera, Frame, Image, IntoPoint, Rect, Scene};
use lightmesh_render::{Picture, Renderer, SpriteLight, byte_count};

use crate::boundary::{In, Mut, New, Out, Owned, Ref};
use crate::bytes::LmBytes;
use crate::fog::LmFog;
use crate::frame::with_frame;
use crate::lighting::LmLighting;
use crate::records::LmLook;
use crate::result::{Failure, LmResult, Outcome, guard};
use crate::scene::LmScene;
use crate::texture::Textures;
use crate::values::{LmPoint, LmRect, LmTransform};
use crate::viewport::LmViewport;

/// Draws pictures on all cores. Keep one from picture to picture, so that its buffers stay warm.
pub struct LmRenderer(Renderer);

/// The part of the scene that fills a picture.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct LmCamera {
    /// The point in the middle of the picture.
    pub center: LmPoint,
    /// The picture's width and height, in the scene's units.
    pub size: LmPoint,
    /// The direction that points right in the picture.
    pub angle: f64,
}

/// The light on an upright sprite, as one colour.
#[repr(C)]
pub struct LmSpriteLight {
    /// Its place among the lighting's sprites.
    pub index: u32,
    /// How much of it the viewers see, from 0 to 1.
    pub seen: f32,
    /// What to multiply its sRGB colours by.
    pub r: u8,
    pub g: u8,
    pub b: u8,
}

/// What a picture or a light map shows.
struct Picturing {
    lighting: Mut<LmLighting>,
    scene: Ref<LmScene>,
    viewport: Mut<LmViewport>,
    fog: Ref<LmFog>,
    camera: LmCamera,
    size: [u32; 2],
}

impl Picturing {
    fn draw(
        self,
        mut rgba: Out<u8>,
        count: usize,
        draw: impl FnOnce(&Frame, &Scene, Camera, [u32; 2], &mut [u8]) -> Outcome,
    ) -> Outcome {
        let Self { lighting, scene, viewport, fog, camera, size } = self;
        let (needed, camera) = (byte_count(size)?, Camera::from(camera));
        Failure::check(
            count == needed,
            format_args!("the picture takes {needed} bytes, not {count}"),
        )?;
        let (viewport, fog) = (viewport.optional()?, fog.optional()?);
        Failure::check(
            fog.is_none() || viewport.is_some(),
            "fog is drawn only through a viewport",
        )?;
        with_frame(lighting, &scene, viewport, fog.as_deref(), camera, |frame, _| {
            draw(&frame, &scene.get()?.0, camera, size, rgba.zeroed(count)?)
        })
    }
}

impl From<LmCamera> for Camera {
    fn from(LmCamera { center, size, angle }: LmCamera) -> Self {
        Self { center: center.into_point(), size: size.into_point(), angle }
    }
}

/// The camera that shows exactly this rectangle.
#[unsafe(no_mangle)]
pub extern "C" fn lm_camera_from(area: LmRect) -> LmCamera {
    let Camera { center, size, angle } = Rect::from(area).into();
    LmCamera { center: center.into(), size: size.into(), angle }
}

/// The map to the scene from the pixels of a picture of this size, whose top left is (0, 0).
#[unsafe(no_mangle)]
pub extern "C" fn lm_camera_to_scene(
    camera: LmCamera,
    width: u32,
    height: u32,
    y_down: bool,
) -> LmTransform {
    Camera::from(camera).to_scene([width, height], y_down).into()
}

/// A renderer with the default look.
#[unsafe(no_mangle)]
pub extern "C" fn lm_renderer_new(renderer: New<LmRenderer>) -> LmResult {
    guard(|| renderer.make(|| Ok(LmRenderer(Renderer::new()))))
}

/// Sets how light becomes pixels.
#[unsafe(no_mangle)]
pub extern "C" fn lm_renderer_set_look(renderer: Mut<LmRenderer>, look: In<LmLook>) -> LmResult {
    guard(|| {
        let look = look.get()?.read(Textures::NONE)?;
        look.check()?;
        renderer.get().map(|mut renderer| renderer.0.look = look)
    })
}

/// Draws what `camera` shows into opaque RGBA bytes, row by row from the top. `count` must be
/// 4 x `width` x `height`. With a `viewport`, it shows only what its viewers see, and elsewhere what
/// `fog` remembers. Either may be NULL.
#[unsafe(no_mangle)]
pub extern "C" fn lm_renderer_render_into(
    renderer: Mut<LmRenderer>,
    lighting: Mut<LmLighting>,
    scene: Ref<LmScene>,
    viewport: Mut<LmViewport>,
    fog: Ref<LmFog>,
    camera: LmCamera,
    width: u32,
    height: u32,
    rgba: Out<u8>,
    count: usize,
) -> LmResult {
    let shot = Picturing { lighting, scene, viewport, fog, camera, size: [width, height] };
    guard(|| {
        shot.draw(rgba, count, |frame, _, camera, size, bytes| {
            Ok(renderer.get()?.0.render_into(frame, camera, size, bytes)?)
        })
    })
}

/// As `lm_renderer_render_into`, but it draws the light and the veil alone: a light map, to stretch
/// over your own picture and multiply it by. Bilinear smoothing carries nothing across a wall.
#[unsafe(no_mangle)]
pub extern "C" fn lm_renderer_light_map_into(
    renderer: Mut<LmRenderer>,
    lighting: Mut<LmLighting>,
    scene: Ref<LmScene>,
    viewport: Mut<LmViewport>,
    fog: Ref<LmFog>,
    camera: LmCamera,
    width: u32,
    height: u32,
    rgba: Out<u8>,
    count: usize,
) -> LmResult {
    let shot = Picturing { lighting, scene, viewport, fog, camera, size: [width, height] };
    guard(|| {
        shot.draw(rgba, count, |frame, scene, camera, size, bytes| {
            Ok(renderer.get()?.0.light_map_into(frame, scene, camera, size, bytes)?)
        })
    })
}

/// The light on each upright sprite that the last light map's camera shows, from back to front.
#[unsafe(no_mangle)]
pub extern "C" fn lm_renderer_sprite_lights(
    renderer: Ref<LmRenderer>,
    lights: Out<LmSpriteLight>,
    capacity: usize,
    count: Out<usize>,
) -> LmResult {
    let convert =
        |&SpriteLight { index, tint: [r, g, b], seen }: &_| LmSpriteLight { index, seen, r, g, b };
    guard(|| lights.fill(capacity, count, renderer.get()?.0.sprite_lights().iter().map(convert)))
}

/// Frees a renderer.
#[unsafe(no_mangle)]
pub extern "C" fn lm_renderer_free(renderer: Owned<LmRenderer>) {
    drop(renderer);
}

/// Encodes RGBA bytes, row by row from the top, as an opaque PNG file.
#[unsafe(no_mangle)]
pub extern "C" fn lm_picture_write_png(
    rgba: In<u8>,
    byte_count: usize,
    width: u32,
    height: u32,
    png: Out<LmBytes>,
) -> LmResult {
    let encode = || {
        let (image, mut png) =
            (Image::from_bytes([width, height], rgba.slice(byte_count)?)?, Vec::new());
        Picture::from_rgba(image.size(), image.pixels().as_flattened()).write_png(&mut png)?;
        Ok(png)
    };
    guard(|| png.give(encode))
}
