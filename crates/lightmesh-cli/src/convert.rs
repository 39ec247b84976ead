//! `lightmesh convert`.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use lightmesh::{Color, Level, Look, Scene};
use lightmesh_levels::write::{Drawing, UniversalVtt, level_geojson, level_json};
use lightmesh_render::Renderer;

use crate::options::Width;
use crate::output::{self, Out, Picture};
use crate::{input, level};

/// Writes any level as Lightmesh JSON, as GeoJSON, as a Universal VTT map, or as a plan.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// Write to a .json, .geojson, .dd2vtt, .uvtt, .svg or .png file [default: JSON on standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Leave out the background, sprites and other pictures
    #[arg(long)]
    no_pictures: bool,
    /// Universal VTT: the side of a grid square [default: the level's own grid or tiles]
    #[arg(long, value_name = "SIDE", value_parser = input::length)]
    square: Option<f64>,
    #[command(flatten)]
    width: Width,
    #[command(flatten)]
    level: level::Arguments,
}

const EXAMPLES: &str = "\
Examples:
  lightmesh convert examples/crypt.tmx -o crypt.json
  lightmesh convert examples/crypt.tmx -o crypt.dd2vtt
  lightmesh convert examples/temple.json --simplify 0.2 -o temple.svg";

#[derive(Clone, Copy, PartialEq)]
enum Format {
    Json,
    GeoJson,
    UniversalVtt,
    Plan(Picture),
}

const FORMATS: [(&str, Format); 7] = [
    ("json", Format::Json),
    ("geojson", Format::GeoJson),
    ("dd2vtt", Format::UniversalVtt),
    ("df2vtt", Format::UniversalVtt),
    ("uvtt", Format::UniversalVtt),
    ("svg", Format::Plan(Picture::Svg)),
    ("png", Format::Plan(Picture::Png)),
];

pub fn run(arguments: &Arguments) -> Result<()> {
    let output = arguments.output.as_deref();
    let format = output.map_or(Ok(Format::Json), |path| output::format(path, &FORMATS))?;
    ensure!(
        arguments.square.is_none() || format == Format::UniversalVtt,
        "--square is only for a Universal VTT map"
    );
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
        Format::UniversalVtt => write_tabletop(arguments, level, out),
        Format::Plan(picture) => {
            let frame = arguments.level.frame(level)?;
            arguments.level.note_links_of_plan(level, picture);
            picture.write(&Drawing::of(level, frame, arguments.width.size(frame)?), out)
        }
    })
}

fn write_tabletop(arguments: &Arguments, level: &Level, out: &mut Out) -> Result<()> {
    let name = || format!("{}: it needs another --square", arguments.level.path.display());
    let map = UniversalVtt::of(level, arguments.level.frame(level)?, arguments.square)
        .with_context(name)?;
    if arguments.square.is_none() && level.grid.is_none() && level.cell.is_none() {
        crate::say(format_args!(
            "note: the level has no grid, so a square is {}; --square sets it",
            map.square
        ));
    }
    if !map.losses.is_empty() {
        let lost: Vec<_> =
            map.losses.iter().map(|(what, count)| format!("{what} ({count})")).collect();
        crate::say(format_args!("warning: Universal VTT does not hold: {}", lost.join("; ")));
    }
    let mut picture = Vec::new();
    if level.background.is_none() && level.sprites.is_empty() {
        // Players see the picture, so doors are left to the tabletop, and secret ones look like walls.
        let mut plan =
            Level { y_down: level.y_down, occluders: level.occluders.clone(), ..Level::default() };
        plan.occluders.retain(|it| !it.rules.door || it.rules.secret);
        plan.occluders.iter_mut().for_each(|it| (it.rules.door, it.rules.open) = (false, false));
        Drawing::of(&plan, map.area, map.pixels).write_png(&mut picture)?;
    } else {
        let Level { y_down, background, sprites, .. } = level.clone();
        let mut art =
            Level { y_down, background, sprites, ambient: Color::WHITE, ..Level::default() }
                .lighting()?;
        let frame = art.frame(&Scene::new([])?, map.area)?;
        // Only pixel art is drawn larger than it is, and smoothing would blur it.
        let look = Look { crisp: true, ..Look::default() };
        Renderer::with_look(look).render(&frame, map.area, map.pixels)?.write_png(&mut picture)?;
    }
    Ok(map.write(out, &picture)?)
}
