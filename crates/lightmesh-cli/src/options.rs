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
    /// How high the eyes are; they see over lower walls [default: 0]
    #[arg(long, value_name = "H", value_parser = input::length, allow_hyphen_values = true)]
    eye_height: Option<f64>,
    /// How high the things are that they look for, over and under walls [default: level with the eyes]
    #[arg(long, value_name = "T", value_parser = input::length, allow_hyphen_values = true)]
    target_height: Option<f64>,
}

impl Sight {
    /// An eye whose row in a table gives this range and height. An option overrides its column.
    #[inline]
    pub fn eye(&self, position: Point, [range, height]: [Option<f64>; 2]) -> Eye {
        let mut eye = Eye::at(position).height(self.eye_height.or(height).unwrap_or(0.0));
        (eye.range, eye.target_height) = (self.range.or(range), self.target_height);
        eye
    }
}
