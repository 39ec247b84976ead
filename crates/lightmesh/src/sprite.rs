//! Pictures that stand on the ground, as users describe them.

use crate::base::{BadValue, Color, FieldValue, IntoPoint, Point, Record, Texture, Unit, record};
use crate::geometry::Transform;

/// The shadow that a [`Sprite`] casts. For one from its outline, add an occluder where
/// [`Sprite::placement`] says.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "bevy_reflect", derive(bevy_reflect::Reflect), reflect(Clone))]
pub enum SpriteShadow {
    /// No shadow.
    None,
    /// The whole picture, turned about the root and stretched along the light. The corners of a
    /// wide foot swing out from under the sprite.
    Turned,
    /// As `Turned`, through a mask that rounds those corners off.
    RoundFoot,
    /// The picture's base stays where it is and its top leans along the light. A second card
    /// stands across the first, so the shadow keeps a thickness in light from the side.
    Pinned {
        /// The width of the second card as a share of the first, from 0 to 1.
        thickness: f64,
    },
    /// A dark copy of the picture, as of something flat in the air.
    Drop {
        /// How high it flies.
        height: f64,
    },
    /// A soft ellipse round the root.
    Blob {
        /// Half its width and half its depth.
        radii: [f64; 2],
    },
}

impl SpriteShadow {
    /// A pinned shadow of half thickness, which suits trees and people.
    pub const PINNED: Self = Self::Pinned { thickness: 0.5 };
}

record! {
    /// A picture that stands upright on screen, with its root on the ground.
    #[derive(Clone, Debug, PartialEq)]
    pub struct Sprite {
        /// The picture, or the atlas that holds it.
        pub texture: Texture [Plain, "the picture", required] = Texture::blank(),
        /// Where the root stands.
        pub position: Point [Plain, "the position", required] = Point::ZERO,
        /// Width and height, in the scene's units.
        pub size: [f64; 2] [Length, "the width or the height", required] = [1.0; 2],
        /// The part of the texture to show, in pixels: left, top, width and height.
        pub frame: [u32; 4] [Plain, "the frame"] = [0, 0, 1, 1],
        /// The root within the frame, from (0, 0) at its top left to (1, 1) at its bottom right. The
        /// default is (0.5, 1).
        pub root: [f64; 2] [Plain, "the root"] = [0.5, 1.0],
        /// Its turn about the root, in radians.
        pub angle: f64 [Angle, "the angle"] = 0.0,
        /// Whether it is mirrored about the root: left to right, and top to bottom.
        pub flip: [bool; 2] [Plain, "the flip"] = [false; 2],
        /// What its colours are multiplied by. The default is white.
        pub tint: Color [Plain, "the tint"] = Color::WHITE,
        /// Higher layers are drawn over lower ones. Within a layer, a root lower on screen is in front.
        pub layer: i32 [Plain, "the layer"] = 0,
        /// Its shadow. The default is [`SpriteShadow::PINNED`].
        pub shadow: SpriteShadow [Plain, "the shadow"] = SpriteShadow::PINNED,
        /// How much light its shadow stops, from 0 to 1, the default.
        pub shadow_opacity: f32 [Share, "the shadow's opacity"] = 1.0,
        /// Whether a flat sprite darkens while its root is in another's shade. An upright one always does.
        pub takes_shade: bool [Plain, "taking shade"] = false,
        /// Whether it stands upright even with no shadow, or with a drop shadow. An upright sprite takes
        /// its light from its root, and stays whole; a flat one is lit as the ground is.
        pub upright: bool [Plain, "upright"] = false,
        /// A normal map, laid out as its texture is. Red points right and green up the picture.
        pub normals: Option<Texture> [Plain, "the normal map"] = None,
        /// The colours that it gives off whatever light falls on it, laid out as its texture is.
        pub emissive: Option<Texture> [Plain, "the emissive picture"] = None,
        /// What those colours are multiplied by. The default is 1.
        pub emission: f32 [Brightness, "the emission"] = 1.0,
    }
}

impl FieldValue for SpriteShadow {
    fn check_as(&self, _: &str, _: Unit) -> Result<(), BadValue> {
        match self {
            Self::None | Self::Turned | Self::RoundFoot => Ok(()),
            Self::Pinned { thickness } => thickness.check_as("the thickness", Unit::Share),
            Self::Drop { height } => height.check_as("the drop's height", Unit::Length),
            Self::Blob { radii } => radii.check_as("a radius", Unit::Length),
        }
    }
}

impl Sprite {
    /// A whole texture of this width and height, standing at `position`.
    pub fn new(texture: Texture, position: impl IntoPoint, size: impl IntoPoint) -> Self {
        let [width, height] = texture.size();
        let (position, size) = (position.into_point(), size.into_point().into());
        Self { texture, frame: [0, 0, width, height], position, size, ..Self::blank() }
    }

    /// Shows only these pixels: left, top, width and height.
    pub fn frame(self, frame: [u32; 4]) -> Self {
        Self { frame, ..self }
    }

    /// Sets the root within the frame.
    pub fn root(self, root: [f64; 2]) -> Self {
        Self { root, ..self }
    }

    /// Sets the shadow.
    pub fn shadow(self, shadow: SpriteShadow) -> Self {
        Self { shadow, ..self }
    }

    /// Whether it stands upright: it says so, or casts a shadow from its root.
    pub fn is_upright(&self) -> bool {
        self.upright || !matches!(self.shadow, SpriteShadow::None | SpriteShadow::Drop { .. })
    }

    /// Darkens while its root stands in another's shade.
    pub fn taking_shade(self) -> Self {
        Self { takes_shade: true, ..self }
    }

    /// The map from the frame's pixels (y down, from its top left corner) to the scene. It places
    /// an outline traced from the frame.
    pub fn placement(&self, y_down: bool) -> Transform {
        let per_pixel = [2, 3].map(|side| 1.0 / f64::from(self.frame[side]));
        Transform::IDENTITY.scaled(per_pixel).then(self.unit_placement(y_down))
    }

    /// As [`Self::placement`], from the unit square.
    pub(crate) fn unit_placement(&self, y_down: bool) -> Transform {
        let signed = |size: f64, is_reversed| if is_reversed { -size } else { size };
        let ([width, height], [flip_x, flip_y]) = (self.size, self.flip);
        Transform::at(-self.root.into_point())
            .scaled([signed(width, flip_x), signed(height, flip_y == y_down)])
            .then(Transform::pose(self.position, self.angle))
    }

    /// Reports the first bad number.
    pub fn check(&self) -> Result<(), BadValue> {
        let is_inside = (0..2).all(|axis| {
            let (start, length) = (self.frame[axis], self.frame[axis + 2]);
            length > 0 && start.saturating_add(length) <= self.texture.size()[axis]
        });
        BadValue::check(is_inside, "the frame", self.frame, "inside the picture, and not empty")?;
        let is_near = self.root.iter().all(|share| share.abs() <= 100.0);
        BadValue::check(is_near, "the root", self.root, "two shares of the frame, within ±100")?;
        self.check_fields()
    }
}
