//! `lightmesh view`.

use std::f64::consts::TAU;
use std::io;
use std::path::PathBuf;

use anyhow::{Context, Result};
use lightmesh::{Eye, Point, Region};
use lightmesh_levels::FileError;
use lightmesh_levels::table::Row;
use lightmesh_levels::write::{ViewCsv, ViewGeoJson, ViewSvg, ViewWriter};
use lightmesh_render::Plan;

use crate::{input, level, method, output};

/// Rows read at a time: enough to hide the cost of waking threads.
const BATCH: usize = 4096;
/// One thread wakes no other, and buffers this small are reused without page faults.
const LONE_BATCH: usize = 128;

/// What each eye sees: its area and other measures, its outline, or a picture.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(group = clap::ArgGroup::new("source").required(true).args(["from", "eyes"]))]
pub struct Arguments {
    /// An eye; repeat it for more
    #[arg(long, value_name = "X,Y", value_parser = input::numbers::<2>, allow_hyphen_values = true)]
    from: Vec<[f64; 2]>,
    /// A CSV file with the columns x and y, and optionally id, range, facing and fov; - for standard input
    #[arg(long, value_name = "FILE")]
    eyes: Option<PathBuf>,
    /// How far the eyes see [default: to the bounds]
    #[arg(long, value_name = "R", value_parser = input::length, allow_hyphen_values = true)]
    range: Option<f64>,
    /// The direction of the cone, in degrees from +x toward +y [default: 0]
    #[arg(long, value_name = "DEG", value_parser = input::number, allow_hyphen_values = true)]
    facing: Option<f64>,
    /// The whole width of the cone, in degrees [default: 360]
    #[arg(long, value_name = "DEG", value_parser = input::length, allow_hyphen_values = true)]
    fov: Option<f64>,
    /// How high the eyes are; they see over lower walls
    #[arg(long, value_name = "H", default_value = "0", value_parser = input::length, allow_hyphen_values = true)]
    eye_height: f64,
    /// Write to a .csv, .geojson, .svg or .png file [default: CSV on standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// The width of a picture [default: 1200 on the longer side]
    #[arg(long, value_name = "PX", value_parser = clap::value_parser!(u32).range(1..))]
    width: Option<u32>,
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

type EyeRow = Row<2, 3>;
type EyeRows = Box<dyn Iterator<Item = Result<EyeRow, FileError>>>;

pub fn run(arguments: &Arguments) -> Result<()> {
    let output = arguments.output.as_deref();
    let format = output.map_or(Ok(Format::Csv), |path| output::format(path, &FORMATS))?;
    let (has_ids, rows) = arguments.rows()?;
    let mut level = arguments.level.read()?;
    if arguments.range.is_none() {
        level.bounds = Some(arguments.level.frame(&level)?);
    }
    let viewer = arguments
        .method
        .viewer(&level)
        .with_context(|| arguments.level.path.display().to_string())?;
    let job = Job { arguments, viewer, rows };
    let mut inputs = arguments.level.inputs();
    inputs.extend(arguments.eyes.as_deref());
    let picture = || arguments.level.picture(&level, arguments.width);
    output::write(output, &inputs, |out| match format {
        Format::Csv => job.write(ViewCsv::new(out, has_ids)?),
        Format::GeoJson => job.write(ViewGeoJson::new(out, arguments.level.projection())?),
        Format::Svg => {
            let (frame, [width, _]) = picture()?;
            job.write(ViewSvg::new(out, &level, frame, width)?)
        }
        Format::Png => {
            let (frame, size) = picture()?;
            job.write(ViewPng(Plan::new(&level, frame, size), out))
        }
    })
}

impl Arguments {
    /// Whether the eyes have ids, and the eyes.
    fn rows(&self) -> Result<(bool, EyeRows)> {
        let Some(path) = &self.eyes else {
            let row = |numbers| Ok(Row { line: 0, id: None, numbers, extras: [None; 3] });
            return Ok((false, Box::new(self.from.clone().into_iter().map(row))));
        };
        let table = input::table(path, ["x", "y"], ["range", "facing", "fov"])?;
        Ok((table.has_ids(), Box::new(table)))
    }

    /// An option on the command line overrides the file's column.
    fn eye(&self, row: &EyeRow) -> Result<Eye> {
        let [range, facing, fov] = row.extras;
        let facing = self.facing.or(facing).map_or(0.0, f64::to_radians);
        let fov = self.fov.or(fov).map_or(TAU, f64::to_radians);
        let position = self.level.to_level(row.numbers).with_context(|| self.place_of(row))?;
        let mut eye = Eye::at(position).height(self.eye_height).cone(facing, fov);
        eye.range = self.range.or(range);
        Ok(eye)
    }

    fn place_of(&self, row: &EyeRow) -> String {
        self.eyes
            .as_ref()
            .map_or("--from".into(), |path| format!("{}:{}", path.display(), row.line))
    }
}

struct Job<'a> {
    arguments: &'a Arguments,
    viewer: method::Viewer,
    rows: EyeRows,
}

impl Job<'_> {
    fn write<W: ViewWriter>(mut self, mut writer: W) -> Result<()> {
        let is_threaded = rayon::current_num_threads() > 1;
        let batch = if is_threaded { BATCH } else { LONE_BATCH };
        let mut read = || self.rows.by_ref().take(batch).collect::<Result<Vec<EyeRow>, _>>();
        let (mut next, mut done) =
            (read(), Vec::<(EyeRow, Result<W::Summary, lightmesh::Error>)>::new());
        loop {
            let (rows, mut views) = (next?, Vec::new());
            let eyes = rows.iter().map(|row| self.arguments.eye(row)).collect::<Result<_>>()?;
            let look = || views = self.viewer.views(eyes, W::summarize);
            let mut write_and_read = || -> Result<_> {
                for (row, view) in done.drain(..) {
                    let view = view.with_context(|| self.arguments.place_of(&row))?;
                    writer.write(
                        row.id.as_deref(),
                        Point::new(row.numbers[0], row.numbers[1]),
                        &view,
                    )?;
                }
                Ok(if rows.is_empty() { Ok(Vec::new()) } else { read() })
            };
            // The pool looks from this batch while this thread deals with the last and the next.
            next = if is_threaded {
                rayon::in_place_scope(|scope| {
                    scope.spawn(|_| look());
                    write_and_read()
                })
            } else {
                look();
                write_and_read()
            }?;
            if rows.is_empty() {
                return Ok(writer.finish()?);
            }
            done.extend(rows.into_iter().zip(views));
        }
    }
}

struct ViewPng<'a, W>(Plan<'a>, W);

impl<W: io::Write> ViewWriter for ViewPng<'_, W> {
    type Summary = (Point, Vec<Point>);

    fn summarize(region: &Region) -> Self::Summary {
        (region.eye(), region.outline())
    }

    fn write(&mut self, _: Option<&[u8]>, _: Point, view: &Self::Summary) -> io::Result<()> {
        self.0.add_view(view.0, &view.1);
        Ok(())
    }

    fn finish(self) -> io::Result<()> {
        self.0.finish().write_png(self.1)
    }
}
