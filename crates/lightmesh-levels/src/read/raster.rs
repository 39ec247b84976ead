//! Levels that are pictures: ROS occupancy maps and black-and-white plans.

use image::DynamicImage;
use lightmesh::{Background, Image, Occluder, Point, Rect, Shape, Transform};
use serde::Deserialize;

use super::canvas::placed_box;
use super::{Reader, Setting, grid};
use crate::error::{Fault, Place};
use crate::files::beside;
use crate::native::placed_rings;
use crate::picture;

/// A map's description is a few lines.
const MOST_YAML_BYTES: usize = 1 << 20;

#[derive(Deserialize)]
struct Description {
    image: String,
    resolution: f64,
    #[serde(default)]
    origin: [f64; 3],
    #[serde(default)]
    negate: serde_json::Value,
    occupied_thresh: Option<f64>,
    free_thresh: Option<f64>,
    mode: Option<String>,
}

#[derive(Clone, Copy, PartialEq)]
enum Cell {
    Free,
    Unknown,
    Occupied,
}

impl Description {
    fn cell(&self, grey: f64, is_opaque: bool) -> Cell {
        let is_mode = |name| self.mode.as_ref().is_some_and(|mode| mode.eq_ignore_ascii_case(name));
        let is_negated = self.negate == true || self.negate.as_f64().is_some_and(|it| it != 0.0);
        let occupancy = match grey {
            _ if is_mode("raw") => grey.round() / 100.0,
            _ if !is_opaque => return Cell::Unknown,
            _ if is_negated => grey / 255.0,
            _ => 1.0 - grey / 255.0,
        };
        if occupancy > 1.0 {
            Cell::Unknown
        } else if occupancy >= self.occupied_thresh.unwrap_or(0.65) {
            Cell::Occupied
        } else if occupancy <= self.free_thresh.unwrap_or(0.196)
            || is_mode("raw")
            || is_mode("scale")
        {
            // In those modes the cells between are known, and less than occupied.
            Cell::Free
        } else {
            Cell::Unknown
        }
    }
}

pub(super) fn parse_ros(reader: &mut Reader, text: &str) -> Result<(), Fault> {
    if text.len() > MOST_YAML_BYTES {
        return Err(Place::File.fault("a ROS map's description is at most 1 MiB"));
    }
    let map: Description = serde_saphyr::from_str(text).map_err(|error| {
        Place::File.fault(format!("not a ROS map: {}", error.without_snippet()))
    })?;
    if !(map.resolution > 0.0 && map.resolution.is_finite()) {
        return Err(Fault::at("resolution", "it must be a finite number above 0"));
    }
    for (key, share) in [("occupied_thresh", map.occupied_thresh), ("free_thresh", map.free_thresh)]
    {
        if share.is_some_and(|share| !(0.0..=1.0).contains(&share)) {
            return Err(Fault::at(key, "it must be from 0 to 1"));
        }
    }
    if map
        .mode
        .as_ref()
        .is_some_and(|mode| !["trinary", "scale", "raw"].contains(&&*mode.to_lowercase()))
    {
        return Err(Fault::at("mode", "it must be trinary, scale or raw"));
    }
    let file = beside(reader.name, &map.image);
    let image =
        picture::decode(&reader.bytes(&file)?).map_err(|it| Place::File.fault(it).within(&file))?;
    let size = [image.width(), image.height()];
    // Grey is the mean of the three colours, so one table by their sum serves every pixel.
    let table = [false, true].map(|is_opaque| {
        (0..=765).map(|sum| map.cell(f64::from(sum) / 3.0, is_opaque)).collect::<Vec<_>>()
    });
    let mut cells = map_pixels(image.flipv(), |sum, alpha| table[usize::from(alpha == 255)][sum]);
    let unknown = cells.iter().filter(|&&cell| cell == Cell::Unknown).count();
    if reader.options.unknown_is_free {
        cells.iter_mut().filter(|cell| **cell == Cell::Unknown).for_each(|cell| *cell = Cell::Free);
    } else if unknown > 0 {
        reader.note(format!(
            "{unknown} unknown cells block; to see through them, pass {}",
            reader.options.spell(Setting::UnknownIsFree)
        ));
    }
    let is_solid: Vec<bool> = cells.iter().map(|&cell| cell != Cell::Free).collect();

    let [x, y, yaw] = map.origin;
    let place = Transform::IDENTITY.scaled([map.resolution; 2]).then(Transform::pose([x, y], yaw));
    let whole = Rect::new(Point::ZERO, size.map(f64::from));
    // In metres, as a converted level holds it: the two then draw alike to the last bit.
    let cells = Occluder::solid(grid::outline(size, &is_solid)?).placed(place);
    reader.add(Occluder::solid(Shape::from_rings(placed_rings(&cells))), "origin")?;
    if yaw != 0.0 && !reader.options.unknown_is_free {
        // The corners of the bounds are off the map, and so unknown.
        reader
            .add(Occluder::floor(Shape::rectangle(whole.min, whole.max)).placed(place), "origin")?;
    }
    let level = reader.level();
    level.bounds = Some(placed_box(whole, place));
    level.cell = grid::tile_side(level, map.resolution);
    Ok(())
}

pub(super) fn parse_plan(reader: &mut Reader, bytes: &[u8]) -> Result<(), Fault> {
    let image = picture::decode(bytes).map_err(|cause| Place::File.fault(cause))?;
    let (size, invert) = ([image.width(), image.height()], reader.options.invert);
    let area = Rect::new(Point::ZERO, size.map(f64::from));
    if !reader.options.skip_pictures {
        let picture =
            Image::from_bytes(size, &image.to_rgba8()).map_err(|it| Place::File.fault(it))?;
        reader.level().background = Some(Background::new(picture.into(), area));
    }
    let is_solid = map_pixels(image, |sum, alpha| alpha >= 128 && (sum < 3 * 128) != invert);
    reader.add(Occluder::solid(grid::outline(size, &is_solid)?), "the picture")?;
    if !invert {
        let invert = reader.options.spell(Setting::Invert);
        reader.note(format!("dark pixels are the walls; if the light ones are, pass {invert}"));
    }
    let level = reader.level();
    (level.bounds, level.y_down, level.cell) = (Some(area), true, Some(1.0));
    Ok(())
}

/// What `read` makes of each pixel's sum of red, green and blue, and its alpha.
fn map_pixels<T>(image: DynamicImage, read: impl Fn(usize, u8) -> T) -> Vec<T> {
    if let Some(grey) = image.as_luma8() {
        return grey.iter().map(|&shade| read(3 * usize::from(shade), 255)).collect();
    }
    let sum = |pixel: &[u8; 4]| pixel[..3].iter().map(|&part| usize::from(part)).sum();
    image.into_rgba8().pixels().map(|pixel| read(sum(&pixel.0), pixel.0[3])).collect()
}
