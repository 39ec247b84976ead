//! `lightmesh heatmap`.

mod floor;
mod graph;

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::builder::PossibleValuesParser;
use lightmesh::{Error, Lattice, Level, Measures, Point, Rect, Region};
use lightmesh_levels::Format;
use lightmesh_levels::write::{Drawing, csv_header, csv_long_row, measures_at};

use crate::options::{Sight, Width};
use crate::output::{Out, Picture};
use crate::progress::Progress;
use crate::{input, level, output};

/// Cells along the longer side, if no spacing is given. A graph's cost grows far faster than they do.
const DEFAULT_CELLS: u32 = 300;
const DEFAULT_GRAPH_CELLS: u32 = 150;
const DRIFT_ANGLE: &str = "drift_angle";

/// How much is seen from everywhere: isovist and graph measures over a grid of the floor.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// The measure that a picture shows; CSV has them all [default: area, or with --graph integration]
    #[arg(long, ignore_case = true, value_parser = PossibleValuesParser::new(names()))]
    measure: Option<String>,
    /// The distance between samples [default: 1/300 of the longer side, or with --graph a round 1/150]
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
    floor: floor::Arguments,
    #[command(flatten)]
    graph: graph::Arguments,
    #[command(flatten)]
    level: level::Arguments,
}

const EXAMPLES: &str = "\
Examples:
  lightmesh heatmap examples/temple.json -o area.png
  lightmesh heatmap examples/temple.json --measure drift --range 20 -o drift.svg
  lightmesh heatmap examples/temple.json --spacing 2 -o samples.csv
  lightmesh heatmap examples/museum.dxf --walls walls --inside 20,8 --graph -o integration.png";

fn names() -> impl Iterator<Item = &'static str> {
    Measures::NAMES.into_iter().chain([DRIFT_ANGLE]).chain(graph::names())
}

/// A measure's name, and its value in each cell that is sampled.
type Column = (&'static str, Vec<f64>);
/// A cell's place in the lattice, its centre and its measures.
type Sample = Result<(usize, Point, Measures), Error>;

pub fn run(arguments: &Arguments) -> Result<()> {
    let output = arguments.output.as_deref();
    let picture = output::data_or_picture(output, "csv")?;
    let loaded = arguments.level.load(false)?;
    let (mut level, measure) = (loaded.level, arguments.measure());
    let has_graph = arguments.graph.is_wanted(measure);
    let frame = arguments.level.frame(&level)?;
    let is_of_multiples = level.bounds.is_none() && (has_graph || loaded.format == Format::Dxf);
    let lattice = arguments.lattice(frame, has_graph, is_of_multiples)?;
    let frame = if is_of_multiples { frame.union(lattice.area()) } else { frame };
    if arguments.sight.range.is_none() {
        level.bounds = Some(frame);
    }
    let (scene, eye) =
        (arguments.level.scene(&level)?, arguments.sight.eye(Point::ZERO, [None; 2]));
    // A picture needs only what it shows.
    let is_wanted = |name: &str| picture.is_none() || name == measure;
    let has_angles = measure == DRIFT_ANGLE || has_graph && is_wanted(DRIFT_ANGLE);
    let cells = (arguments.floor.is_chosen() || has_graph || has_angles)
        .then(|| arguments.floor.cells(&scene, &lattice, &eye, &arguments.level))
        .transpose()?;
    let eye_at = |center| arguments.sight.eye(center, [None; 2]);
    let mut columns = Vec::new();
    if let Some(cells) = cells.as_ref().filter(|_| has_graph) {
        columns = arguments.graph.columns((&scene, cells, &eye), is_wanted, &arguments.level)?;
    }
    if let Some(cells) = cells.as_ref().filter(|_| has_angles) {
        let angle = |region: &Region| region.drift_angle().map_or(f64::NAN, f64::to_degrees);
        let angles = scene.views(cells.centers().map(eye_at), angle).collect::<Result<_, _>>()?;
        columns.push((DRIFT_ANGLE, angles));
    }
    let samples: Box<dyn Iterator<Item = Sample>> = match &cells {
        Some(cells) => {
            let measures =
                counted(scene.views(cells.centers().map(eye_at), Region::measures), cells.len());
            let places = cells.indices().iter().zip(cells.centers());
            Box::new(places.zip(measures).map(|((&cell, at), it)| Ok((cell as usize, at, it?))))
        }
        None => {
            let measures = counted(scene.survey(&lattice, &eye), cell_count(&lattice));
            let all = lattice.centers().enumerate().zip(measures);
            Box::new(
                all.filter_map(|((cell, at), it)| Some(it.transpose()?.map(|it| (cell, at, it)))),
            )
        }
    };
    let inputs = [arguments.level.inputs(), arguments.floor.inputs()].concat();
    output::write(output, &inputs, |out| match picture {
        None => arguments.write_table(samples, &columns, is_of_multiples, out),
        Some(picture) => arguments.draw((&level, frame, &lattice), samples, &columns, picture, out),
    })
}

fn cell_count(lattice: &Lattice) -> usize {
    lattice.size().iter().product::<u32>() as usize
}

/// The items, under a progress bar.
fn counted<T>(items: impl Iterator<Item = T>, count: usize) -> impl Iterator<Item = T> {
    let progress = Progress::new(count as u64);
    items.enumerate().map(move |(index, item)| {
        if index % 1024 == 1023 {
            progress.advance(1024);
        }
        item
    })
}

impl Arguments {
    fn measure(&self) -> &'static str {
        let given =
            |name: &&str| self.measure.as_ref().is_some_and(|it| it.eq_ignore_ascii_case(name));
        names().find(given).or(self.graph.default_measure()).unwrap_or("area")
    }

    fn lattice(&self, frame: Rect, has_graph: bool, is_of_multiples: bool) -> Result<Lattice> {
        let spacing = self.spacing.unwrap_or_else(|| match (has_graph, is_of_multiples) {
            (true, _) => Lattice::round_spacing(frame, DEFAULT_GRAPH_CELLS),
            (false, true) => Lattice::round_spacing(frame, DEFAULT_CELLS),
            _ => {
                (frame.extent() / f64::from(DEFAULT_CELLS)).min(frame.size().x).min(frame.size().y)
            }
        });
        Ok(if is_of_multiples { Lattice::of_multiples } else { Lattice::new }(frame, spacing)?)
    }

    fn write_table(
        &self,
        samples: impl Iterator<Item = Sample>,
        columns: &[Column],
        is_rounded: bool,
        out: &mut Out,
    ) -> Result<()> {
        let names =
            ["x", "y"].into_iter().chain(Measures::NAMES).chain(columns.iter().map(|it| it.0));
        csv_header(out, false, &Vec::from_iter(names))?;
        // A multiple of 0.04 is written as it would be typed.
        let round = |it: f64| format!("{it:.12e}").parse().unwrap_or(it);
        for (row, sample) in samples.enumerate() {
            let (_, Point { x, y }, measures) = sample?;
            let center = if is_rounded { Point::new(round(x), round(y)) } else { Point::new(x, y) };
            let more = columns.iter().map(|column| column.1[row]);
            csv_long_row(out, None, measures_at(self.level.to_user(center), measures), more, None)?;
        }
        Ok(())
    }

    fn draw(
        &self,
        (level, frame, lattice): (&Level, Rect, &Lattice),
        samples: impl Iterator<Item = Sample>,
        columns: &[Column],
        picture: Picture,
        out: &mut Out,
    ) -> Result<()> {
        let (size, name) = (self.width.size(frame)?, self.measure());
        let own = Measures::NAMES.iter().position(|it| *it == name);
        let column = columns.iter().find(|it| it.0 == name).map_or(&[][..], |it| &it.1);
        let (mut values, mut is_empty) = (vec![f32::NAN; cell_count(lattice)], true);
        for (row, sample) in samples.enumerate() {
            let (cell, _, measures) = sample?;
            values[cell] = own.map_or_else(|| column[row], |own| measures.values()[own]) as f32;
            is_empty = false;
        }
        ensure!(!is_empty, "no sample lies on free ground; try a smaller --spacing");
        if values.iter().all(|it| it.is_nan()) {
            crate::say(format_args!("warning: no cell has a value for {name}"));
        }
        let title = match (self.level.projection().map(|it| it.unit_name()), name) {
            (_, DRIFT_ANGLE) => "isovist drift angle (degrees)".into(),
            _ if own.is_none() => self.graph.title(name),
            (None, _) | (_, "compactness") => format!("isovist {name}"),
            (Some(unit), "area") => format!("isovist area (square {unit})"),
            (Some(unit), _) => format!("isovist {name} ({unit})"),
        };
        picture.write(&Drawing::heatmap(level, frame, size, lattice, &values, &title)?, out)
    }
}
