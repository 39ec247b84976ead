//! The shaders of sun shadows, and the textures that they use unless users bring their own.

use std::sync::LazyLock;

use super::meshes::{SilhouetteVertex, clamp_uv};
use super::settings::Sun;
use crate::base::{Color, Image, Texture};

/// The share of a sprite's height over which [`round_foot`] is round.
const FOOT: f32 = 0.25;

static GRADIENT: LazyLock<Texture> = LazyLock::new(|| paint([256, 1], |u, _| ease(1.0 - u)));
static FOOT_MASK: LazyLock<Texture> = LazyLock::new(|| round_foot(0.05));
static BLOB: LazyLock<Texture> = LazyLock::new(|| {
    paint([64, 64], |u, v| ease((1.0 - libm::hypotf(2.0 * u - 1.0, 2.0 * v - 1.0)) * 2.0))
});

/// What shaders need to know of the sun. Its methods are those shaders, for renderers to call or
/// copy.
#[derive(Clone, Debug)]
pub struct SunShading {
    /// The light on ground in no shadow: black if there is no sun, or it has set.
    pub light: Color,
    /// The unit vector along which shadows fall.
    pub direction: [f32; 2],
    /// The length of the shadow of a unit of height.
    pub stretch: f32,
    /// See [`Sun::falloff`].
    pub falloff: f32,
    /// See [`Sun::gradient`].
    pub gradient: Texture,
    /// See [`Sun::foot_mask`].
    pub foot_mask: Texture,
}

impl Default for SunShading {
    fn default() -> Self {
        Self::new(&Sun::new(0.0, -1.0))
    }
}

impl SunShading {
    pub(super) fn new(sun: &Sun) -> Self {
        Self {
            light: sun.light(),
            direction: sun.direction().into(),
            stretch: sun.stretch() as f32,
            falloff: sun.falloff as f32,
            gradient: sun.gradient.as_ref().unwrap_or_else(|| &GRADIENT).clone(),
            foot_mask: sun.foot_mask.as_ref().unwrap_or_else(|| &FOOT_MASK).clone(),
        }
    }

    /// The shade where an [`OutlineVertex`](crate::OutlineVertex)'s values blend to these.
    #[inline]
    pub fn outline_shade(&self, edge: f32, distance: f32) -> f32 {
        self.gradient.alpha([edge, 0.5]) * self.fade(distance)
    }

    /// What the sunlight is multiplied by where a [`TintVertex`](crate::TintVertex)'s values blend to these.
    #[inline]
    pub fn tint(&self, tint: Color, distance: f32) -> Color {
        tint * self.fade(distance) + Color::grey(1.0 - self.fade(distance))
    }

    /// Where a corner of a sprite's shadow falls.
    #[inline]
    pub fn place(&self, vertex: &SilhouetteVertex) -> [f32; 2] {
        let SilhouetteVertex { root, pinned, across, height, max_stretch, narrowing, .. } = *vertex;
        let ([x, y], along) = (self.direction, height * self.stretch.min(max_stretch));
        let width = (4.0 - (x * narrowing[0] + y * narrowing[1]).abs()).clamp(0.0, 1.0);
        let pinned = pinned.map(|offset| offset * width);
        [root[0] + pinned[0] + along * x + across * y, root[1] + pinned[1] + along * y - across * x]
    }

    /// The shade at `position` in a sprite's shadow. `at` is any corner of the triangle, with its
    /// `uv` and `mask_uv` blended to that place; its other values are the same at every corner.
    #[inline]
    pub fn silhouette_shade(
        &self,
        image: &Image,
        at: &SilhouetteVertex,
        position: [f32; 2],
    ) -> f32 {
        let alpha = image.alpha(clamp_uv(at.uv, at.uv_bounds));
        let mask = if at.masked > 0.5 { self.foot_mask.alpha(at.mask_uv) } else { 1.0 };
        let [x, y] = [position[0] - at.root[0], position[1] - at.root[1]];
        alpha * mask * at.opacity * self.fade((x * x + y * y).sqrt())
    }

    #[inline]
    fn fade(&self, distance: f32) -> f32 {
        1.0 - (distance * self.falloff).clamp(0.0, 1.0)
    }
}

pub(super) fn blob_texture(own: &Option<Texture>) -> &Texture {
    own.as_ref().unwrap_or_else(|| &BLOB)
}

/// A [`Sun::foot_mask`] whose bottom quarter is round. Its sides and foot fade over `softness`, a
/// share of half its width from 0 to 1. The default mask has a softness of 0.05.
pub fn round_foot(softness: f32) -> Texture {
    const SIDE: u32 = 128;
    // A fade of at least a pixel keeps the curve from showing steps.
    let softness = softness.max(2.0 / SIDE as f32);
    paint([SIDE; 2], |u, v| {
        let down = ((v - 1.0) / FOOT + 1.0).max(0.0);
        // Squared, the fade is thinner at the root, so the shadow stays attached.
        let inside = 1.0 - libm::hypotf(2.0 * u - 1.0, down);
        ease(inside / (softness * (1.0 - down * down)).max(1e-3) + down * down)
    })
}

/// Black, with an alpha that is a function of u and v. Those reach 0 and 1 in the edge pixels.
fn paint(size: [u32; 2], alpha: impl Fn(f32, f32) -> f32) -> Texture {
    let [right, bottom] = size.map(|side| (side - 1).max(1) as f32);
    let pixel = |x, y| [0, 0, 0, (alpha(x as f32 / right, y as f32 / bottom) * 255.0 + 0.5) as u8];
    Image::from_fn(size, pixel).expect("the size is a small constant").into()
}

fn ease(share: f32) -> f32 {
    let share = share.clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}
