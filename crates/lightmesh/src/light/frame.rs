//! The plain buffers from which any renderer draws light.

use std::ops::Range;

use crate::{Background, Color, FogColors, FogRaster, Point, SunMeshes, Texture};

/// All that there is to draw. A pixel is made in five steps, whatever the number of lights:
///
/// 1. `ground` is the [background](Self::background), and `shade` the [sun's](Self::sun) mask;
///    sprites are drawn over both.
/// 2. `light` is the ambient light + the sun's × (1 − `shade`) + the [lights](Self::lights).
/// 3. `color` is `ground` × `light`.
/// 4. A [`Veil`], if there is one, hides what is out of view.
/// 5. A [`Look`](crate::Look) turns `color` into sRGB.
#[derive(Clone, Copy, Debug)]
pub struct Frame<'a> {
    /// Whether y grows downward on screen. It sets which way up pictures lie.
    pub y_down: bool,
    /// The light that falls everywhere, with what is only for show.
    pub ambient: Color,
    /// The ground, unless it is plain white.
    pub background: Option<&'a Background>,
    /// The point and spot lights that reach the screen.
    pub lights: &'a LightMesh,
    /// The sun's shadows and the sprites.
    pub sun: &'a SunMeshes,
    /// The fog of war.
    pub veil: Option<Veil<'a>>,
}

/// What hides the ground that no viewer sees.
///
/// With `sight` drawn into a target of its own and clamped to 0..1, and `known` read from
/// `remembered`:
///
/// ```text
/// light  = max(light, colors.darkvision × sight.g)
/// hidden = mix(colors.unseen, colors.remembered × luminance(ground), known)
/// color  = mix(hidden, ground × light, sight.r)
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Veil<'a> {
    /// The viewers, as lights: red where they see, and green as far as their darkvision.
    pub sight: &'a LightMesh,
    /// The ground that has been seen, if any is remembered.
    pub remembered: Option<&'a FogRaster>,
    /// The colours of hidden ground.
    pub colors: FogColors,
}

/// Any number of lights, in two additive draw calls.
///
/// Each fragment adds [`LightData::shine`] times a weight: a vertex's own for the triangles, and
/// [`Patch::weight`] for the patches. Without the patches, shadows are hard and nothing soaks.
#[derive(Clone, Debug, Default)]
pub struct LightMesh {
    /// What has been subtracted from every position, so that `f32` holds far places. It stays
    /// the same until the camera has gone far from it.
    pub origin: Point,
    /// The lights, which vertices and patches name by their place here.
    pub lights: Vec<LightData>,
    /// The pictures that lights shine through, each once.
    pub cookies: Vec<Texture>,
    /// The corners of the lit ground. They reach a little past a light's range.
    pub vertices: Vec<LightVertex>,
    /// Three vertices for each triangle, counter-clockwise where y points up. Neighbours share
    /// whole edges, so they leave no cracks.
    pub indices: Vec<u32>,
    /// Penumbrae, and light that has soaked into solids.
    pub patches: Vec<Patch>,
    /// For renderers that fill polygons: runs of `vertices`, each the outline of one fan.
    pub outlines: Vec<Range<u32>>,
    /// For each light, its part of `outlines` and of `patches`.
    pub parts: Vec<[Range<u32>; 2]>,
    /// Changes when `lights` or `cookies` do. Meshes that share one hold the same data.
    pub lights_revision: u64,
    /// Changes when the other buffers do. A light that only flickers leaves it alone.
    pub shapes_revision: u64,
}

/// What a shader needs to know of one light: four RGBA texels of `f32`.
#[derive(Clone, Copy, Debug, Default, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct LightData {
    /// Where it stands.
    pub position: [f32; 2],
    /// How far it reaches.
    pub range: f32,
    /// How high it hangs; see [`Background::relief`].
    pub height: f32,
    /// Its colour times its intensity.
    pub color: [f32; 3],
    /// One of [`Self::NONE`] to [`Self::BRIGHT_DIM`].
    pub falloff: f32,
    /// The unit vector that it faces along.
    pub axis: [f32; 2],
    /// The cosines of half its outer and half its inner angle; (−2, −1) if it has no cone.
    pub cone: [f32; 2],
    /// The share of the range that is at full strength, for smooth and two-ring falloffs.
    pub inner: f32,
    /// Its place in [`LightMesh::cookies`], or −1.
    pub cookie: f32,
    /// Zero.
    pub padding: [f32; 2],
}

/// A corner of the ground that a light reaches.
#[derive(Clone, Copy, Debug, Default, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct LightVertex {
    /// Where it lies.
    pub position: [f32; 2],
    /// Its place in [`LightMesh::lights`].
    pub light: f32,
    /// What the light is multiplied by: 1, unless several fans make up the light.
    pub weight: f32,
}

/// A convex quadrilateral over which a light gains or loses a smooth share of its strength.
///
/// ```text
///                 _..--''|       The centre of the source casts the hard edge `----`.
///   ( · )   v.--''   −   |       One patch takes light from its lit side, and one adds
///           |`-----------|       light to its dark side, so that they meet at a half.
///           | `'-.._ +   |
/// ```
///
/// Where a patch meets a hard edge the two steps cancel, but they share no vertices. Draw patches
/// and triangles with the same coverage rule, or the seam will sparkle.
#[derive(Clone, Copy, Debug, Default, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct Patch {
    /// Counter-clockwise where y points up. The first and last coincide in a triangle.
    pub corners: [[f32; 2]; 4],
    /// `[a, b, c]` of `a·x + b·y + c`, with x and y measured from the first corner.
    pub numerator: [f32; 3],
    /// Its place in [`LightMesh::lights`].
    pub light: f32,
    /// As `numerator`. It is positive inside the patch.
    pub denominator: [f32; 3],
    /// Zero.
    pub padding: f32,
    /// The weight's coefficients, from the constant up.
    pub cubic: [f32; 4],
}

impl Patch {
    /// The weight at a point inside, from −1 to 1: the cubic of the ratio, clamped to 0..1.
    #[inline]
    pub fn weight(&self, position: [f32; 2]) -> f32 {
        let [x, y] = [0, 1].map(|k| position[k] - self.corners[0][k]);
        let [above, below] = [self.numerator, self.denominator].map(|[a, b, c]| a * x + b * y + c);
        let ratio = (above / below.max(f32::MIN_POSITIVE)).clamp(0.0, 1.0);
        self.cubic.iter().rev().fold(0.0, |sum, coefficient| sum * ratio + coefficient)
    }
}

impl LightData {
    /// [`Falloff::None`](crate::Falloff::None).
    pub const NONE: f32 = 0.0;
    /// [`Falloff::Linear`](crate::Falloff::Linear).
    pub const LINEAR: f32 = 1.0;
    /// [`Falloff::Smooth`](crate::Falloff::Smooth).
    pub const SMOOTH: f32 = 2.0;
    /// [`Falloff::InverseSquare`](crate::Falloff::InverseSquare).
    pub const INVERSE_SQUARE: f32 = 3.0;
    /// [`Falloff::BrightDim`](crate::Falloff::BrightDim).
    pub const BRIGHT_DIM: f32 = 4.0;
    pub(super) const NO_CONE: [f32; 2] = [-2.0, -1.0];

    /// The fragment shader: the share of the light's colour that reaches `position` if nothing is
    /// in the way, before its cookie. Steps are smoothed over `pixel`, a length that may be 0.
    #[inline]
    pub fn shine(&self, position: [f32; 2], pixel: f32) -> f32 {
        let [x, y] = self.local(position);
        let (d, pixel) = ((x * x + y * y).sqrt(), pixel / self.range);
        let saturate = |value: f32| value.clamp(0.0, 1.0);
        let within = |edge: f32| match pixel > 0.0 {
            true => saturate((edge - d) / pixel + 0.5),
            false => f32::from(d <= edge),
        };
        let falloff = match self.falloff {
            Self::NONE => within(1.0),
            Self::LINEAR => saturate(1.0 - d),
            Self::SMOOTH => {
                let out = saturate((d - self.inner) / (1.0 - self.inner));
                (1.0 - out * out) * (1.0 - out * out)
            }
            Self::INVERSE_SQUARE => saturate(1.0 - d * d) / (1.0 + 25.0 * d * d),
            _ => 0.25 * within(1.0) + 0.75 * within(self.inner),
        };
        let [outer, inner] = self.cone;
        if outer < -1.0 || d == 0.0 {
            return falloff;
        }
        let narrowest = (pixel * (1.0 - outer * outer).sqrt() / d).max(1e-7);
        let t = saturate((x / d - outer) / (inner - outer).max(narrowest));
        falloff * t * t * (3.0 - 2.0 * t)
    }

    /// Where `position` lies in the cookie, whose [sample](crate::Image::sample) tints the light.
    #[inline]
    pub fn cookie_uv(&self, position: [f32; 2], y_down: bool) -> [f32; 2] {
        let [x, y] = self.local(position);
        [0.5 + 0.5 * x, 0.5 + if y_down { 0.5 } else { -0.5 } * y]
    }

    /// `position` along and to the left of the axis, as shares of the range.
    #[inline]
    fn local(&self, position: [f32; 2]) -> [f32; 2] {
        let [x, y] = [0, 1].map(|k| (position[k] - self.position[k]) / self.range);
        [x * self.axis[0] + y * self.axis[1], y * self.axis[0] - x * self.axis[1]]
    }
}
