//! `lightmesh path`.

use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result};
use lightmesh::{Channels, Pathfinder, Scene, Walker};
use lightmesh_levels::table::{Row, Table};
use lightmesh_levels::write::{Drawing, Route, ViewFormat, ViewGeoJson};
use lightmesh_levels::write::{csv_header, csv_long_row};

use crate::options::Width;
use crate::output::{self, Picture};
use crate::{input, level, rows};

const COLUMNS: [&str; 4] = ["x1", "y1", "x2", "y2"];

/// The shortest way between two points: its length, its line, or a picture.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(group = clap::ArgGroup::new("source").required(true).args(["from", "pairs"]))]
pub struct Arguments {
    /// The start
    #[arg(long, value_name = "X,Y", value_parser = input::numbers::<2>, allow_hyphen_values = true, requires = "to")]
    from: Option<[f64; 2]>,
    /// A goal; repeat it for more
    #[arg(long, value_name = "X,Y", value_parser = input::numbers::<2>, allow_hyphen_values = true, conflicts_with = "pairs")]
    to: Vec<[f64; 2]>,
    /// A CSV file with the columns x1, y1, x2 and y2, and optionally id; - for standard input
    #[arg(long, value_name = "FILE")]
    pairs: Option<PathBuf>,
    /// How far the body's middle keeps from walls
    #[arg(long, value_name = "R", default_value_t = 0.0, value_parser = input::length, allow_hyphen_values = true)]
    radius: f64,
    /// How tall the body is; it passes under what floats this high
    #[arg(long, value_name = "H", default_value_t = 0.0, value_parser = input::length, allow_hyphen_values = true)]
    height: f64,
    /// It steps over what is no higher than this
    #[arg(long, value_name = "H", default_value_t = 0.0, value_parser = input::length, allow_hyphen_values = true)]
    step: f64,
    /// Go round what blocks sound, and not what blocks movement
    #[arg(long)]
    sound: bool,
    /// Write to a .csv, .geojson, .svg or .png file [default: CSV on standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    width: Width,
    #[command(flatten)]
    level: level::Arguments,
}

const EXAMPLES: &str = "\
Examples:
  lightmesh path examples/temple.json --pairs examples/temple.pairs.csv
  lightmesh path examples/temple.json --from 48,27 --to 10,10 --radius 0.4 -o path.png";

#[derive(Clone, Copy)]
enum Format {
    Csv,
    GeoJson,
    Picture(Picture),
}

const FORMATS: [(&str, Format); 4] = [
    ("csv", Format::Csv),
    ("geojson", Format::GeoJson),
    ("svg", Format::Picture(Picture::Svg)),
    ("png", Format::Picture(Picture::Png)),
];

pub fn run(arguments: &Arguments) -> Result<()> {
    let (output, file) = (arguments.output.as_deref(), &arguments.level);
    let format = output.map_or(Ok(Format::Csv), |path| output::format(path, &FORMATS))?;
    let level = file.load(matches!(format, Format::Picture(_)))?.level;
    let open = |path| rows::open(path, COLUMNS, [], file);
    let table = arguments.pairs.as_deref().map(open).transpose()?;
    let (scene, mut inputs) = (file.scene(&level)?, file.inputs());
    inputs.extend(arguments.pairs.as_deref());
    output::write(output, &inputs, |out| match format {
        Format::Csv => {
            let has_ids = table.as_ref().is_some_and(Table::has_ids);
            csv_header(out, has_ids, &[&COLUMNS[..], &["length"]].concat())?;
            arguments.stream(&scene, table, |Route { id, given, path, .. }| {
                let length = path.map_or(f64::NAN, |path| path.length);
                csv_long_row(out, id.as_deref(), given, [length], None)
            })
        }
        Format::GeoJson => {
            let (features, mut count) = (ViewGeoJson { projection: file.projection() }, 0);
            features.start(out)?;
            arguments.stream(&scene, table, |route| {
                count += 1;
                features.route(out, count - 1, &route)
            })?;
            Ok(features.end(out)?)
        }
        Format::Picture(picture) => {
            let (frame, mut routes) = (file.frame(&level)?, Vec::new());
            let size = arguments.width.size(frame)?;
            arguments.stream(&scene, table, |route| {
                routes.push(route);
                Ok(())
            })?;
            file.note_links_of_plan(&level, picture);
            let mut drawing = Drawing::of(&level, frame, size);
            drawing.mark_routes(&routes, arguments.radius);
            picture.write(&drawing, out)
        }
    })
}

impl Arguments {
    fn walker(&self) -> Walker {
        let channel = if self.sound { Channels::SOUND } else { Channels::MOVEMENT };
        Walker::disc(self.radius).height(self.height).step(self.step).channels(channel)
    }

    /// Finds the route of each pair, and gives them to `take` in order.
    fn stream(
        &self,
        scene: &Scene,
        table: Option<Table<4, 0>>,
        mut take: impl FnMut(Route) -> io::Result<()>,
    ) -> Result<()> {
        // A finder is the faster the more it has been asked, so there are no more than threads.
        let idle = Mutex::new(Vec::new());
        let idle = || idle.lock().unwrap_or_else(PoisonError::into_inner);
        let find = |Row { id, numbers: given @ [x1, y1, x2, y2], .. }: Row<4, 0>| -> Result<Route> {
            let ends = [self.level.to_level([x1, y1])?, self.level.to_level([x2, y2])?];
            let mut finder = idle().pop().unwrap_or_else(|| Pathfinder::new(self.walker()));
            let path = finder.path(scene, ends[0], ends[1])?;
            idle().push(finder);
            Ok(Route { id: id.map(<[u8]>::to_vec), given, ends, path })
        };
        if let Some(table) = table {
            let answer = |all: &mut Vec<_>, row: Row<4, 0>| find(row).map(|route| all.push(route));
            return rows::stream(table, Vec::new, answer, |all| {
                all.drain(..).try_for_each(&mut take)
            });
        }
        for ([x1, y1], &[x2, y2]) in self.from.into_iter().cycle().zip(&self.to) {
            let row = Row { id: None, numbers: [x1, y1, x2, y2], extras: [] };
            take(find(row).context("--from and --to")?)?;
        }
        Ok(())
    }
}
