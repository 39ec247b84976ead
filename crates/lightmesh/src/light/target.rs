//! Someone or something to be perceived.

use std::f64::consts::FRAC_1_SQRT_2;

use crate::base::{BadValue, Error, IntoPoint, OccluderId, Point, Record, Rect, record};
use crate::scene::Scene;
use crate::sight::Eye;

/// The points of a rim are taken this much of the way out, so that none lies on a wall that the
/// body only touches.
const INSET: f64 = 0.999;

record! {
    /// What a [`Viewer`](crate::Viewer) may perceive. Any point converts into one with no size.
    ///
    /// ```
    /// use lightmesh::Target;
    /// let crouching_thief = Target::at([7, 0]).height(0.8).radius(0.3);
    /// assert!(crouching_thief.check().is_ok());
    /// ```
    #[derive(Clone, Debug, PartialEq)]
    pub struct Target {
        /// Where its middle stands.
        pub position: Point [Plain, "the target", required] = Point::ZERO,
        /// How high it is looked at. It takes the light at that height. By default it is as high as the viewer looks, and takes the light on the ground.
        pub height: Option<f64> [Length, "the target's height"] = None,
        /// Above 0 it is a disc, looked at in its middle and at eight points of its rim. Points that a
        /// wall parts from its middle do not count.
        pub radius: f64 [Length, "the target's radius"] = 0.0,
        /// Its own occluders, which neither hide it nor shade it.
        pub ignored: Vec<OccluderId> [Plain, "its own occluders"] = Vec::new(),
    }
}

impl<P: IntoPoint> From<P> for Target {
    fn from(position: P) -> Self {
        Self::at(position)
    }
}

impl From<&Target> for Target {
    fn from(target: &Target) -> Self {
        target.clone()
    }
}

impl Target {
    /// A point with no body.
    pub fn at(position: impl IntoPoint) -> Self {
        Self { position: position.into_point(), ..Self::blank() }
    }

    /// Is looked at this high above the ground.
    pub fn height(self, height: f64) -> Self {
        Self { height: Some(height), ..self }
    }

    /// Is a disc of this radius.
    pub fn radius(self, radius: f64) -> Self {
        Self { radius, ..self }
    }

    /// Has this occluder for its body. Call it again for more.
    pub fn ignoring(mut self, id: OccluderId) -> Self {
        self.ignored.push(id);
        self
    }

    /// Reports the first bad number.
    pub fn check(&self) -> Result<(), BadValue> {
        self.check_fields()
    }

    pub(crate) fn check_each(targets: &[Self]) -> Result<(), Error> {
        let check = |(index, it): (usize, &Self)| {
            it.check().map_err(|cause| Error::BadTarget { index, cause })
        };
        targets.iter().enumerate().try_for_each(check)
    }

    /// The square round it.
    pub(crate) fn bounds(&self) -> Rect {
        Rect::new(self.position, self.position).padded(self.radius)
    }

    /// Whether the eye sees it just as it sees its position.
    pub(crate) fn is_a_point_to(&self, eye: &Eye) -> bool {
        self.radius == 0.0
            && self.ignored.is_empty()
            && self.height.is_none_or(|height| height == eye.aim())
    }

    /// Whether the eye sees a point of it that `is_made_out`.
    pub(crate) fn is_seen_where(
        &self,
        scene: &Scene,
        eye: &Eye,
        mut is_made_out: impl FnMut(Point) -> Result<bool, Error>,
    ) -> Result<bool, Error> {
        let (eye, height) = (self.through(eye.into()), self.height.unwrap_or(eye.aim()));
        let mut is_seen = |point| {
            Ok::<_, Error>(scene.sees_at_height(&eye, point, height)? && is_made_out(point)?)
        };
        if self.radius == 0.0 {
            return is_seen(self.position);
        } else if is_seen(self.position)? {
            return Ok(true);
        }
        let middle = self.through(Eye::at(self.position).height(height).channels(eye.channels));
        let toward = eye.position - self.position;
        let toward = if toward == Point::ZERO { Point::new(1.0, 0.0) } else { toward };
        let mut spoke = toward * (self.radius / toward.length());
        for _ in 0..8 {
            if is_seen(self.position + spoke * INSET)?
                && scene.sees(&middle, self.position + spoke)?
            {
                return Ok(true);
            }
            spoke = spoke.turned(Point::new(FRAC_1_SQRT_2, FRAC_1_SQRT_2));
        }
        Ok(false)
    }

    /// The eye, seeing through this target's body.
    pub(super) fn through(&self, eye: Eye) -> Eye {
        self.ignored.iter().copied().fold(eye, Eye::ignoring)
    }
}
