//! Questions about one line.

use super::{Eye, Status};
use crate::{Error, IntoPoint, Scene};

impl Scene {
    /// Whether the eye sees the target.
    pub fn sees(&self, eye: impl Into<Eye>, target: impl IntoPoint) -> Result<bool, Error> {
        let mut eye = eye.into();
        eye.range = eye.range.or(Some((target.into_point() - eye.position).length()));
        Ok(self.view(eye)?.contains(target))
    }

    /// Whether the eye is inside a solid, off every floor or outside the bounds.
    pub fn is_solid(&self, eye: impl Into<Eye>) -> Result<bool, Error> {
        Ok(self.view(eye.into().range(0.0))?.status() != Status::Ok)
    }
}
