//! Options that several commands share.

use anyhow::Result;
use lightmesh::{Eye, Point, Rect};

use crate::input;

#[derive(clap::Args)]
pub struct Width {
    /// The width of a picture [default: 1200 on the longer side]
    #[arg(long, value_name = "PX", value_parser = clap::value_parser!(u32).range(1..))]
    width: Option<u32>,
}

impl Width {
    /// The size of a picture that covers `frame`.
    pub fn size(&self, frame: Rect) -> Result<[u32; 2]> {
        Ok(lightmesh_render::picture_size(frame, self.width)?)
    }
}

#[derive(clap::Args)]
pub struct Sight {
    /// How far the eyes see [default: to the bounds]
    #[arg(long, value_name = "R", value_parser = input::length, allow_hyphen_values = true)]
    pub range: Option<f64>,
    /// How high the eyes are; they see over lower walls
    #[arg(long, value_name = "H", default_value = "0", value_parser = input::length, allow_hyphen_values = true)]
    eye_height: f64,
}

impl Sight {
    #[inline]
    pub fn eye(&self, position: Point) -> Eye {
        let mut eye = Eye::at(position).height(self.eye_height);
        eye.range = self.range;
        eye
    }
}
