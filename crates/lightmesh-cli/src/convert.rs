//! `lightmesh convert`.

use std::path::PathBuf;

use anyhow::Result;
use lightmesh_levels::write::{Drawing, level_geojson, level_json};

use crate::level;
use crate::options::Width;
use crate::output::{self, Picture};

/// Writes any level as Lightmesh JSON, as GeoJSON, or as a plan.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// Write to a .json, .geojson, .svg or .png file [default: JSON on standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Leave out the background, sprites and other pictures
    #[arg(long)]
    no_pictures: bool,
    #[command(flatten)]
    width: Width,
    #[command(flatten)]
    level: level::Arguments,
}

const EXAMPLES: &str = "\
Examples:
  lightmesh convert examples/crypt.tmx -o crypt.json
  lightmesh convert examples/temple.json --simplify 0.2 -o temple.svg";

#[derive(Clone, Copy, PartialEq)]
enum Format {
    Json,
    GeoJson,
    Plan(Picture),
}

const FORMATS: [(&str, Format); 4] = [
    ("json", Format::Json),
    ("geojson", Format::GeoJson),
    ("svg", Format::Plan(Picture::Svg)),
    ("png", Format::Plan(Picture::Png)),
];

pub fn run(arguments: &Arguments) -> Result<()> {
    let output = arguments.output.as_deref();
    let format = output.map_or(Ok(Format::Json), |path| output::format(path, &FORMATS))?;
    let loaded = arguments.level.load(!arguments.no_pictures && format != Format::GeoJson)?;
    let (level, projection) = (&loaded.level, loaded.projection);
    output::write(output, &arguments.level.inputs(), |out| match format {
        Format::Json => {
            arguments.level.note_links(level);
            Ok(level_json(out, level, projection)?)
        }
        Format::GeoJson => {
            if level.bounds.is_some() || level.weld > 0.0 || level.y_down || level.sun.is_some() {
                crate::say("note: GeoJSON holds only the walls and lights; .json keeps everything");
            }
            Ok(level_geojson(out, level, projection)?)
        }
        Format::Plan(picture) => {
            let frame = arguments.level.frame(level)?;
            arguments.level.note_links_of_plan(level, picture);
            picture.write(&Drawing::of(level, frame, arguments.width.size(frame)?), out)
        }
    })
}
