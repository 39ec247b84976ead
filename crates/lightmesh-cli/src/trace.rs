//! `lightmesh trace`.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use lightmesh::{Alpha, Image, Level, Occluder, Point, Rect, Shape, Tracer, Transform};
use lightmesh_levels::write::{Drawing, level_json};
use lightmesh_levels::{Disk, Files, decode_image};

use crate::input;
use crate::options::Width;
use crate::output;

/// Outlines from a sprite's alpha, as a level or a preview.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// The sprite, or a sheet of them
    #[arg(value_name = "SPRITE.png")]
    sprite: PathBuf,
    /// Write a level to a .json file, or a preview to a .svg or .png [default: the level on standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    width: Width,

    /// The least alpha that blocks, from 1 to 255
    #[arg(long, value_name = "A", default_value_t = Tracer::default().threshold, value_parser = clap::value_parser!(u8).range(1..), help_heading = "Outline")]
    threshold: u8,
    /// How many pixels the outline may stray; 0 follows every pixel
    #[arg(long, value_name = "PX", default_value_t = Tracer::default().tolerance, value_parser = input::length, allow_hyphen_values = true, help_heading = "Outline")]
    tolerance: f64,
    /// Drop islands and holes of fewer pixels
    #[arg(long, value_name = "N", default_value_t = 0, help_heading = "Outline")]
    min_pixels: u32,
    /// Fill every hole
    #[arg(long, help_heading = "Outline")]
    fill_holes: bool,
    /// Give the convex hull
    #[arg(long, help_heading = "Outline")]
    hull: bool,

    /// Trace only this part, in pixels from the top left corner
    #[arg(long, value_name = "X,Y,W,H", value_parser = input::pixels::<4>, help_heading = "Sheet")]
    frame: Option<[u32; 4]>,
    /// Trace each frame of this size as a solid of its own, laid out as on the sheet
    #[arg(long, value_name = "W,H", value_parser = input::pixels::<2>, help_heading = "Sheet")]
    frames: Option<[u32; 2]>,
    /// Pixels before the first frame
    #[arg(long, value_name = "PX", requires = "frames", help_heading = "Sheet")]
    margin: Option<u32>,
    /// Pixels between frames
    #[arg(long, value_name = "PX", requires = "frames", help_heading = "Sheet")]
    spacing: Option<u32>,

    /// The origin, as shares of the frame from its top left corner
    #[arg(long, value_name = "X,Y", default_value = "0.5,0.5", value_parser = input::numbers::<2>, allow_hyphen_values = true, help_heading = "Placing")]
    pivot: [f64; 2],
    /// Mirror left and right about the pivot
    #[arg(long, help_heading = "Placing")]
    flip_x: bool,
    /// Mirror top and bottom about the pivot
    #[arg(long, help_heading = "Placing")]
    flip_y: bool,
    /// Write a level in which y grows downward
    #[arg(long, help_heading = "Placing")]
    y_down: bool,
    /// How many pixels make one unit of the level
    #[arg(long, value_name = "N", default_value = "1", value_parser = input::length, allow_hyphen_values = true, help_heading = "Placing")]
    pixels_per_unit: f64,
}

const EXAMPLES: &str = "\
Examples:
  lightmesh trace examples/props.png --frame 0,0,96,96 -o key.json
  lightmesh trace examples/props.png --frames 96,96 --tolerance 2 -o preview.png";

/// The outline of one frame, and the frame's top left corner on the sheet.
struct Traced {
    shape: Shape,
    corner: Point,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let (path, output) = (&*arguments.sprite, arguments.output.as_deref());
    let preview = output::data_or_picture(output, "json")?;
    let name = || path.display().to_string();
    let image = Disk.read(path).and_then(|bytes| decode_image(&bytes)).with_context(name)?;
    if image.pixels().iter().all(|pixel| pixel[3] == u8::MAX) {
        crate::say(format_args!(
            "warning: {}: no pixel is transparent, so the outline is the frame",
            name()
        ));
    }
    // A preview lies over the sheet as it is stored.
    let tracer = match preview {
        None => arguments.tracer(),
        Some(_) => Tracer {
            pivot: Point::ZERO,
            flip_x: false,
            flip_y: false,
            y_down: true,
            pixels_per_unit: 1.0,
            ..arguments.tracer()
        },
    };
    let frames = arguments.trace(&image, &tracer).with_context(name)?;
    output::write(output, &[path], |out| {
        let Some(preview) = preview else {
            // The pivot of the first frame that has an outline is the origin.
            let origin = frames[0].corner;
            return Ok(level_json(out, &level(frames, &tracer, origin), None)?);
        };
        let size = arguments.width.size(Rect::new([0.0; 2], image.size().map(f64::from)))?;
        preview
            .write(&Drawing::sheet(image.into(), &level(frames, &tracer, Point::ZERO), size), out)
    })
}

/// The frames as they lie on the sheet, measured from its pixel `origin`.
fn level(frames: Vec<Traced>, tracer: &Tracer, origin: Point) -> Level {
    let &Tracer { y_down, pixels_per_unit, .. } = tracer;
    let solid = |Traced { shape, corner }| {
        let Point { x, y } = (corner - origin) / pixels_per_unit;
        Occluder::solid(shape).placed(Transform::at([x, if y_down { y } else { 0.0 - y }]))
    };
    Level { y_down, occluders: frames.into_iter().map(solid).collect(), ..Level::default() }
}

impl Arguments {
    fn tracer(&self) -> Tracer {
        let Self {
            threshold,
            tolerance,
            min_pixels,
            hull,
            flip_x,
            flip_y,
            y_down,
            pixels_per_unit,
            ..
        } = *self;
        let (holes, pivot) = (!self.fill_holes, Point::new(self.pivot[0], self.pivot[1]));
        Tracer {
            threshold,
            tolerance,
            holes,
            min_pixels,
            hull,
            pivot,
            flip_x,
            flip_y,
            y_down,
            pixels_per_unit,
        }
    }

    fn trace(&self, image: &Image, tracer: &Tracer) -> Result<Vec<Traced>> {
        let [width, height] = image.size();
        let [x, y, part @ ..] = self.frame.unwrap_or([0, 0, width, height]);
        let sheet = Alpha::from_rgba(width, height, image.pixels().as_flattened())?;
        let [margin, spacing] = [self.margin, self.spacing].map(Option::unwrap_or_default);
        let frames = sheet
            .frame([x, y], part)
            .and_then(|sheet| sheet.frames(self.frames.unwrap_or(part), margin, spacing));
        let mut traced = Vec::new();
        for frame in frames.with_context(|| format!("the picture is {width} × {height}"))? {
            let (shape, [x, y]) = (tracer.trace(frame)?, frame.corner());
            let is_empty = shape.rings().all(<[_]>::is_empty);
            traced.extend(
                (!is_empty).then(|| Traced { shape, corner: Point::new(x.into(), y.into()) }),
            );
        }
        let option =
            if self.min_pixels > 1 { "--threshold or --min-pixels" } else { "--threshold" };
        ensure!(
            !traced.is_empty(),
            "nothing is left to trace at an alpha of {}; lower {option}",
            self.threshold
        );
        Ok(traced)
    }
}
