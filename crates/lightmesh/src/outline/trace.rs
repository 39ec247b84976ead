use super::alpha::Alpha;
use super::regions;
use crate::base::{BadValue, FieldValue, Point, Record, record};
use crate::geometry::{Shape, Transform};

record! {
    /// Turns a sprite's alpha into a [`Shape`].
    ///
    /// ```
    /// use lightmesh::{Alpha, Occluder, Tracer, Transform};
    ///
    /// let alpha = Alpha::new(3, 2, &[0, 255, 0, 255, 255, 255])?;
    /// let shape = Tracer { tolerance: 0.0, ..Tracer::default() }.trace(alpha)?;
    /// assert_eq!(shape.rings().flatten().count(), 8);
    /// let occluder = Occluder::solid(shape).placed(Transform::pose([40, 25], 0.3));
    /// # Ok::<(), lightmesh::Error>(())
    /// ```
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct Tracer {
        /// The least alpha that blocks, from 1. The default is 128.
        pub threshold: u8 [Plain, "the threshold"] = 128,
        /// How many pixels the outline may stray from the pixels' edges. The default is 1.5.
        pub tolerance: f64 [Length, "the tolerance"] = 1.5,
        /// Whether holes are kept, as they are by default.
        pub holes: bool [Plain, "holes"] = true,
        /// Islands and holes of fewer pixels are dropped. The default keeps all.
        pub min_pixels: u32 [Plain, "the least size"] = 0,
        /// Gives the convex hull of the opaque pixels instead; it is not simplified.
        pub hull: bool [Plain, "the hull"] = false,
        /// The point that becomes the origin, as shares of the frame from its top left corner. The
        /// default is the middle, (0.5, 0.5); the middle of the bottom edge is (0.5, 1).
        pub pivot: Point [Plain, "the pivot"] = Point::new(0.5, 0.5),
        /// Mirrors left and right, about the pivot.
        pub flip_x: bool [Plain, "the flip"] = false,
        /// Mirrors top and bottom, about the pivot.
        pub flip_y: bool [Plain, "the flip"] = false,
        /// Whether y grows downward in your world. By default the top of the sprite is toward +y.
        pub y_down: bool [Plain, "y down"] = false,
        /// How many pixels make one unit of your world. The default is 1.
        pub pixels_per_unit: f64 [Plain, "the scale"] = 1.0,
    }
}

impl FieldValue for u8 {}

impl Default for Tracer {
    fn default() -> Self {
        Self::blank()
    }
}

impl Tracer {
    /// The outline of the opaque pixels. It has no points if none is opaque.
    ///
    /// # Errors
    /// A setting has a bad number.
    pub fn trace(&self, alpha: Alpha) -> Result<Shape, BadValue> {
        BadValue::check(self.threshold > 0, "the threshold", self.threshold, "from 1 to 255")?;
        self.check_fields()?;
        let mut solid = alpha.opaque(self.threshold);
        if self.min_pixels > 1 {
            regions::remove_specks(&mut solid, self.min_pixels.into());
        }
        if !self.holes || self.min_pixels > 1 {
            regions::fill_holes(
                &mut solid,
                if self.holes { self.min_pixels.into() } else { u64::MAX },
            );
        }
        let exact = Shape::of_bits(&solid);
        let outline =
            if self.hull { exact.convex_hull() } else { exact.simplified(self.tolerance) };
        self.fit(&outline, alpha.size())
    }

    /// Gives an outline of your own the pivot, flips and scale of a traced one. Its points are in
    /// pixels from the top left corner of a frame of this `size`.
    ///
    /// # Errors
    /// A setting or the outline has a bad number.
    pub fn fit(&self, outline: &Shape, size: [u32; 2]) -> Result<Shape, BadValue> {
        outline.check()?;
        let transform = self.transform(size)?;
        let rings = outline.rings().map(|ring| {
            let mut ring: Vec<Point> = ring.iter().map(|&point| transform.apply(point)).collect();
            // Keeps the inside on the left.
            if transform.flips() {
                ring.reverse();
            }
            ring
        });
        let shape = outline.with_rings(rings, outline.is_f32());
        shape.check().map(|()| shape)
    }

    /// The map from the pixels of a frame of this `size` to the traced shape's coordinates.
    ///
    /// # Errors
    /// The pivot or the scale is a bad number.
    pub fn transform(&self, size: [u32; 2]) -> Result<Transform, BadValue> {
        BadValue::check_point("the pivot", self.pivot)?;
        let scale = self.pixels_per_unit;
        let is_sound = (1e-15..=1e15).contains(&scale);
        BadValue::check(is_sound, "pixels per unit", scale, "from 1e-15 to 1e15")?;
        let pivot = [self.pivot.x * f64::from(size[0]), self.pivot.y * f64::from(size[1])];
        let is_mirrored = [self.flip_x, self.flip_y == self.y_down];
        let factors = is_mirrored.map(|is_mirrored| if is_mirrored { -1.0 } else { 1.0 } / scale);
        Ok(Transform::at([-pivot[0], -pivot[1]]).scaled(factors))
    }
}
