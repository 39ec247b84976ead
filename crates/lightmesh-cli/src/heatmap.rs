//! `lightmesh heatmap`.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::builder::PossibleValuesParser;
use lightmesh::{Lattice, Measures, Point};
use lightmesh_levels::write::{Drawing, csv_header, csv_row, measures_at};

use crate::options::{Sight, Width};
use crate::progress::Progress;
use crate::{input, level, output};

/// Cells along the longer side, if no spacing is given.
const DEFAULT_CELLS: f64 = 300.0;

/// How much is seen from everywhere: isovist measures over a grid of the floor.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// The measure that a picture shows; CSV has them all
    #[arg(long, default_value = "area", ignore_case = true, value_parser = PossibleValuesParser::new(Measures::NAMES))]
    measure: String,
    /// The distance between samples [default: 1/300 of the longer side]
    #[arg(long, value_name = "D", value_parser = input::length, allow_hyphen_values = true)]
    spacing: Option<f64>,
    #[command(flatten)]
    sight: Sight,
    /// Write to a .csv, .svg or .png file [default: CSV on standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    width: Width,
    #[command(flatten)]
    level: level::Arguments,
}

const EXAMPLES: &str = "\
Examples:
  lightmesh heatmap examples/temple.json -o area.png
  lightmesh heatmap examples/temple.json --measure drift --range 20 -o drift.svg
  lightmesh heatmap examples/temple.json --spacing 2 -o samples.csv";

pub fn run(arguments: &Arguments) -> Result<()> {
    let output = arguments.output.as_deref();
    let picture = output::data_or_picture(output, "csv")?;
    let mut level = arguments.level.read()?;
    let frame = arguments.level.frame(&level)?;
    if arguments.sight.range.is_none() {
        level.bounds = Some(frame);
    }
    let scene = arguments.level.scene(&level)?;
    let default_spacing = (frame.extent() / DEFAULT_CELLS).min(frame.size().x).min(frame.size().y);
    let lattice = Lattice::new(frame, arguments.spacing.unwrap_or(default_spacing))?;
    let eye = arguments.sight.eye(Point::ZERO, [None; 2]);
    let progress = Progress::new(lattice.size().map(u64::from).iter().product());
    let samples = scene.survey(&lattice, &eye).enumerate().map(|(index, sample)| {
        if index % 1024 == 1023 {
            progress.advance(1024);
        }
        sample
    });
    output::write(output, &arguments.level.inputs(), |out| {
        let Some(picture) = picture else {
            csv_header(out, false, &[&["x", "y"][..], &Measures::NAMES].concat())?;
            for (center, sample) in lattice.centers().zip(samples) {
                if let Some(measures) = sample? {
                    csv_row(
                        out,
                        None,
                        measures_at(arguments.level.to_user(center), measures),
                        None,
                    )?;
                }
            }
            return Ok(());
        };
        let size = arguments.width.size(frame)?;
        let is_chosen = |name: &&str| name.eq_ignore_ascii_case(&arguments.measure);
        let column = Measures::NAMES.iter().position(is_chosen).unwrap_or_default();
        let value =
            |sample: Option<Measures>| sample.map_or(f32::NAN, |it| it.values()[column] as f32);
        let values: Vec<f32> = samples.map(|sample| sample.map(value)).collect::<Result<_, _>>()?;
        ensure!(
            values.iter().any(|it| !it.is_nan()),
            "no sample lies on free ground; try a smaller --spacing"
        );
        let unit = match (arguments.level.projection(), Measures::NAMES[column]) {
            (None, _) | (_, "compactness") => "",
            (Some(projection), "area") => &format!(" (square {})", projection.unit_name()),
            (Some(projection), _) => &format!(" ({})", projection.unit_name()),
        };
        let title = format!("isovist {}{unit}", Measures::NAMES[column]);
        picture.write(&Drawing::heatmap(&level, frame, size, &lattice, &values, &title)?, out)
    })
}
