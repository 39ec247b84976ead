//! `lightmesh view`.

use std::f64::consts::TAU;
use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result};
use lightmesh::{Eye, Level, Point};
use lightmesh_levels::table::{Row, Table};
use lightmesh_levels::write::{View, ViewCsv, ViewFormat, ViewGeoJson, ViewSvg};
use lightmesh_render::Plan;

use crate::options::{Sight, Width};
use crate::output::{self, Out};
use crate::{input, level, method, rows};

/// What each eye sees: its area and other measures, its outline, or a picture.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(group = clap::ArgGroup::new("source").required(true).args(["from", "eyes"]))]
pub struct Arguments {
    /// An eye; repeat it for more
    #[arg(long, value_name = "X,Y", value_parser = input::numbers::<2>, allow_hyphen_values = true)]
    from: Vec<[f64; 2]>,
    /// A CSV file with the columns x and y, and optionally id, range, height, facing and fov; - for standard input
    #[arg(long, value_name = "FILE")]
    eyes: Option<PathBuf>,
    #[command(flatten)]
    sight: Sight,
    /// The direction of the cone, in degrees from +x toward +y [default: 0]
    #[arg(long, value_name = "DEG", value_parser = input::number, allow_hyphen_values = true)]
    facing: Option<f64>,
    /// The whole width of the cone, in degrees [default: 360]
    #[arg(long, value_name = "DEG", value_parser = input::length, allow_hyphen_values = true)]
    fov: Option<f64>,
    /// Write to a .csv, .geojson, .svg or .png file [default: CSV on standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    width: Width,
    #[command(flatten)]
    method: method::Arguments,

    #[command(flatten)]
    level: level::Arguments,
}

const EXAMPLES: &str = "\
Examples:
  lightmesh view examples/temple.json --from 48,27 --from 10,10
  lightmesh view examples/temple.json --from 48,27 --range 30 --facing -45 --fov 90 -o cone.svg
  lightmesh view examples/temple.json --eyes examples/temple.eyes.csv -o view.png";

#[derive(Clone, Copy)]
enum Format {
    Csv,
    GeoJson,
    Svg,
    Png,
}

const FORMATS: [(&str, Format); 4] = [
    ("csv", Format::Csv),
    ("geojson", Format::GeoJson),
    ("svg", Format::Svg),
    ("png", Format::Png),
];

pub fn run(arguments: &Arguments) -> Result<()> {
    let output = arguments.output.as_deref();
    let format = output.map_or(Ok(Format::Csv), |path| output::format(path, &FORMATS))?;
    let (file, range) = (&arguments.level, arguments.sight.range);
    let mut level = file.read()?;
    let open = |path| rows::open(path, ["x", "y"], ["range", "height", "facing", "fov"], file);
    let table = arguments.eyes.as_deref().map(open).transpose()?;
    let has_ids = table.as_ref().is_some_and(Table::has_ids);
    let viewer = |level: &Level| {
        arguments.method.viewer(level, range).with_context(|| file.path.display().to_string())
    };
    let mut ranged = None;
    if range.is_none() && level.bounds.is_none() {
        let has_ranges = table.as_ref().is_some_and(|table| table.has("range"));
        ranged = has_ranges.then(|| viewer(&level)).transpose()?;
        level.bounds = Some(file.frame(&level)?);
    }
    let job = Job { arguments, viewer: viewer(&level)?, ranged, table };
    let mut inputs = file.inputs();
    inputs.extend(arguments.eyes.as_deref());
    let picture = || file.frame(&level).and_then(|frame| Ok((frame, arguments.width.size(frame)?)));
    output::write(output, &inputs, |out| match format {
        Format::Csv => job.write(&ViewCsv { has_ids }, out),
        Format::GeoJson => job.write(&ViewGeoJson { projection: file.projection() }, out),
        Format::Svg => {
            let (frame, size) = picture()?;
            job.write(&ViewSvg::new(&level, frame, size), out)
        }
        Format::Png => {
            let (frame, size) = picture()?;
            job.draw(Plan::new(&level, frame, size), out)
        }
    })
}

impl Arguments {
    /// An option on the command line overrides the file's column.
    #[inline]
    fn eye(&self, row: Row<2, 4>) -> Result<Eye> {
        let [range, height, facing, fov] = row.extras;
        let facing = self.facing.or(facing).map_or(0.0, f64::to_radians);
        let fov = self.fov.or(fov).map_or(TAU, f64::to_radians);
        Ok(self.sight.eye(self.level.to_level(row.numbers)?, [range, height]).cone(facing, fov))
    }
}

struct Job<'a> {
    arguments: &'a Arguments,
    viewer: method::Viewer,
    /// For the rows that have a range, where `viewer` has bounds that were made up for the rest.
    ranged: Option<method::Viewer>,
    /// The eyes, unless they are arguments.
    table: Option<Table<'static, 2, 4>>,
}

/// The bodies of some views, and where each ends.
#[derive(Default)]
struct Bodies {
    text: Vec<u8>,
    ends: Vec<usize>,
}

impl Job<'_> {
    fn write(self, format: &impl ViewFormat, out: &mut Out) -> Result<()> {
        let add = |Bodies { text, ends }: &mut Bodies, view: View| {
            format.body(text, view).map(|()| ends.push(text.len()))
        };
        let mut count = 0;
        format.start(out)?;
        self.stream(add, |Bodies { text, ends }| {
            let mut start = 0;
            for end in ends.drain(..) {
                format.lead(out, count)?;
                out.write_all(&text[start..end])?;
                (start, count) = (end, count + 1);
            }
            text.clear();
            Ok(())
        })?;
        Ok(format.end(out)?)
    }

    fn draw(self, mut plan: Plan, out: &mut Out) -> Result<()> {
        let add = |views: &mut Vec<_>, View { region, .. }: View| {
            views.push((region.eye(), region.outline()));
            Ok(())
        };
        self.stream(add, |views| {
            views.drain(..).for_each(|(eye, outline)| plan.add_view(eye, &outline));
            Ok(())
        })?;
        Ok(plan.finish().write_png(out)?)
    }

    /// Adds each view to a batch, and drains the batches in order.
    fn stream<Batch: Default + Send>(
        self,
        add: impl Fn(&mut Batch, View) -> io::Result<()> + Sync,
        mut drain: impl FnMut(&mut Batch) -> io::Result<()>,
    ) -> Result<()> {
        let Self { arguments, viewer, ranged, table } = self;
        let new_batch = || (Batch::default(), arguments.method.scratch());
        let answer = |(batch, scratch): &mut (Batch, method::Scratch), row: Row<2, 4>| {
            let eye = arguments.eye(row)?;
            let viewer = ranged.as_ref().filter(|_| eye.range.is_some()).unwrap_or(&viewer);
            let region = viewer.view(eye, scratch)?;
            let eye = Point::new(row.numbers[0], row.numbers[1]);
            Ok(add(batch, View { id: row.id, eye, region })?)
        };
        if let Some(table) = table {
            return rows::stream(table, new_batch, answer, |(batch, _)| drain(batch));
        }
        let mut all = new_batch();
        for &numbers in &arguments.from {
            answer(&mut all, Row { id: None, numbers, extras: [None; 4] }).context("--from")?;
        }
        Ok(drain(&mut all.0)?)
    }
}
