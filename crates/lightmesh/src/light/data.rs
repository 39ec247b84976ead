//! A light as shaders have it.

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
    /// Its colour times its intensity. It is below zero for a source of darkness.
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
    /// See [`Light::haze`](crate::Light::haze).
    pub haze: f32,
    /// One more than its place in [`LightMesh::masks`](crate::LightMesh::masks), or 0.
    pub mask: f32,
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

    /// Whether it is a source of [darkness](crate::Light#structfield.darkness).
    #[inline]
    pub fn is_darkness(&self) -> bool {
        self.color.iter().any(|&part| part < 0.0)
    }

    /// Whether it is a lamp with [two rings](Self::BRIGHT_DIM).
    #[inline]
    pub fn has_rings(&self) -> bool {
        self.falloff == Self::BRIGHT_DIM && !self.is_darkness()
    }

    /// What a lamp with two rings counts for in them: 1, unless it is faint.
    #[inline]
    pub fn count(&self) -> f32 {
        self.color.into_iter().fold(0.0, f32::max).min(1.0)
    }

    /// What the sum of the lamps with two rings is multiplied by, where they [count](Self::count)
    /// for this much within their ranges and within their inner rings.
    #[inline]
    pub fn overlap([dim, bright]: [f32; 2]) -> f32 {
        (0.25 * dim.min(1.0) + 0.75 * bright.min(1.0)) / (0.25 * dim + 0.75 * bright).max(1e-9)
    }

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
