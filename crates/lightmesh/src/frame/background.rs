use crate::base::{BadValue, Point, Record, Rect, Texture, record};
use crate::geometry::Transform;

record! {
    /// The ground that light falls on. Where it has no picture it is white.
    #[derive(Clone, Debug, PartialEq)]
    pub struct Background {
        /// The ground's colour.
        pub picture: Option<Texture> [Plain, "the picture"] = None,
        /// The ground's normals: red points right and green up the picture, as in OpenGL.
        pub normals: Option<Texture> [Plain, "the normals"] = None,
        /// What the pictures cover, the right way up on screen.
        pub area: Rect [Plain, "the background's area", required] = Rect::new([0, 0], [1, 1]),
        /// Whether copies of the area pave the whole plane.
        pub repeats: bool [Plain, "repeating"] = false,
    }
}

impl Background {
    /// One picture over `area`.
    pub fn new(picture: Texture, area: Rect) -> Self {
        Self { area, picture: Some(picture), ..Self::blank() }
    }

    /// Reports an area that is empty or not finite.
    pub fn check(&self) -> Result<(), BadValue> {
        self.check_fields()
    }

    /// The map from the scene to the pictures' texture coordinates.
    pub fn to_uv(&self, y_down: bool) -> Transform {
        let (Rect { min, max }, size) = (self.area, self.area.size());
        Transform::at(-Point::new(min.x, if y_down { min.y } else { max.y }))
            .scaled([1.0 / size.x, if y_down { 1.0 } else { -1.0 } / size.y])
    }

    /// What a light is multiplied by on a slope. Both are unit vectors whose z is up off the ground.
    ///
    /// Flat ground keeps all its light however low the lamp, so that it agrees with
    /// [`light_at`](crate::Lighting::light_at); a slope gains or loses what Lambert's law gives it
    /// over flat ground.
    #[inline]
    pub fn relief(normal: [f32; 3], to_light: [f32; 3]) -> f32 {
        let [x, y, z] = to_light;
        (1.0 + normal[0] * x + normal[1] * y + (normal[2] - 1.0) * z).max(0.0)
    }
}
