//! `lightmesh shade`.

mod sky;

use std::path::PathBuf;

use anyhow::{Result, anyhow, ensure};
use lightmesh::{Error, Lattice, Level, Scene, Sensor, Sun, Sunshine, Surface};
use lightmesh_levels::table::Row;
use lightmesh_levels::write::{Drawing, csv_header, csv_long_row, shadows_geojson};

use crate::options::Width;
use crate::{input, level, output, progress, rows, say};

/// Cells along the longer side of a map, and of the façades, if no spacing is given.
const DEFAULT_CELLS: u32 = 400;
const COLUMNS: [&str; 6] = ["x", "y", "sun_hours", "shade_hours", "height", "surface"];

/// Hours of sun and of shade at points or as a map, or the shadows at one time.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(group = clap::ArgGroup::new("source").args(["from", "eyes", "facades", "time"]))]
pub struct Arguments {
    /// A point; repeat it for more [default: a map]
    #[arg(long, value_name = "X,Y", value_parser = input::numbers::<2>, allow_hyphen_values = true)]
    from: Vec<[f64; 2]>,
    /// A CSV file with the columns x and y, and optionally id and height; - for standard input
    #[arg(long, value_name = "FILE")]
    eyes: Option<PathBuf>,
    /// Points all over the buildings' walls
    #[arg(long)]
    facades: bool,
    /// How high above the ground the points are [default: on the ground, or on a roof]
    #[arg(long, alias = "eye-height", value_name = "H", conflicts_with_all = ["facades", "time"], value_parser = input::length, allow_hyphen_values = true)]
    height: Option<f64>,
    /// The distance between the points of a map or of the façades [default: a round 1/400 of the level]
    #[arg(long, value_name = "D", conflicts_with_all = ["from", "eyes", "time"], value_parser = input::length, allow_hyphen_values = true)]
    spacing: Option<f64>,
    /// What a picture shows
    #[arg(long, default_value = "sun_hours", value_parser = ["sun_hours", "shade_hours"])]
    measure: String,
    /// With --time, give each building's shadow as a feature of its own
    #[arg(long, requires = "time")]
    by_building: bool,
    /// Write to a .csv file or with --time a .geojson one, or to .svg or .png [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    width: Width,
    #[command(flatten)]
    sky: sky::Arguments,
    #[command(flatten)]
    level: level::Arguments,
}

const EXAMPLES: &str = "\
Examples:
  lightmesh shade examples/town.geojson --date 2025-12-21 -o winter.png
  lightmesh shade examples/town.geojson --date 2025-06-01 --until 2025-08-31 --from 11.2552,43.7711
  lightmesh shade examples/town.geojson --date 2025-06-21 --time 17:30 --zone Europe/Rome -o shadows.geojson";

/// The points, each with its id and its position as the user gave it.
#[derive(Default)]
struct Points {
    has_ids: bool,
    labels: Vec<(Option<Vec<u8>>, [f64; 2])>,
    sensors: Vec<Sensor>,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let (file, data) =
        (&arguments.level, if arguments.sky.time.is_some() { "geojson" } else { "csv" });
    let picture = output::data_or_picture(arguments.output.as_deref(), data)?;
    let level = file.read()?;
    let (scene, sky) = (file.scene(&level)?, arguments.sky.sky(&level, file)?);
    let raised = |sun| arguments.sky.raised(sun, &level);
    let any_sun = raised(Sun::new(0.0, -1.0));
    scene.check_heights(&any_sun).map_err(|error| match error {
        Error::NoHeights { count, .. } => anyhow!(
            "{}: {count} of its {} walls and buildings have no height, so their shadows would never end; \
             give them one with --wall-height",
            file.path.display(),
            level.occluders.len()
        ),
        error => error.into(),
    })?;
    if let Some(sun) = arguments.sky.sun(&sky)? {
        return arguments.write_shadows(&level, &scene, &raised(sun), picture);
    }
    let suns = Vec::from_iter(
        arguments.sky.path(&sky)?.into_iter().map(|(sun, hours)| (raised(sun), hours)),
    );
    let is_map = arguments.from.is_empty() && arguments.eyes.is_none() && !arguments.facades;
    ensure!(
        is_map || picture.is_none(),
        "a picture is a map, and takes no --from, --eyes or --facades"
    );
    let lattice = || -> Result<_> {
        let frame = file.frame(&level)?;
        Ok(Lattice::new(
            frame,
            arguments.spacing.unwrap_or(Lattice::round_spacing(frame, DEFAULT_CELLS)),
        )?)
    };
    let unlabelled = |sensors| Points { sensors, ..Points::default() };
    let points = match (is_map, arguments.facades) {
        (true, _) => {
            let sensor = |position| Sensor { position, height: arguments.height };
            unlabelled(lattice()?.centers().map(sensor).collect())
        }
        (_, true) => unlabelled(scene.facades(lattice()?.spacing(), &any_sun)?),
        _ => arguments.given_points()?,
    };
    let found = progress::watch("", |progress| scene.sun_hours(&points.sensors, &suns, progress))?;
    let indoors = found.iter().filter(|it| it.surface == Surface::Indoors).count();
    if indoors > 0 && !is_map {
        say(format_args!("warning: points that lie inside a building get no sun ({indoors})"));
    }
    let inputs = [file.inputs(), Vec::from_iter(arguments.eyes.as_deref())].concat();
    output::write(arguments.output.as_deref(), &inputs, |out| match picture {
        None => arguments.write_table(&points, &found, out),
        Some(picture) => picture.write(&arguments.map(&level, &lattice()?, &found)?, out),
    })
}

impl Arguments {
    fn given_points(&self) -> Result<Points> {
        let add = |points: &mut Points, Row { id, numbers, extras: [height] }: Row<2, 1>| {
            let (position, height) = (self.level.to_level(numbers)?, self.height.or(height));
            ensure!(height.is_none_or(|it| it >= 0.0), "the height must be 0 or more");
            points.sensors.push(Sensor { position, height });
            points.labels.push((id.map(Vec::from), numbers));
            Ok(())
        };
        let mut all = Points::default();
        for &numbers in &self.from {
            add(&mut all, Row { id: None, numbers, extras: [None] })
                .map_err(|it| it.context("--from"))?;
        }
        if let Some(path) = &self.eyes {
            let table = rows::open(path, ["x", "y"], ["height"], &self.level)?;
            all.has_ids = table.has_ids();
            rows::stream(table, Points::default, add, |some| {
                all.sensors.append(&mut some.sensors);
                all.labels.append(&mut some.labels);
                Ok(())
            })?;
        }
        Ok(all)
    }

    fn write_table(
        &self,
        points: &Points,
        found: &[Sunshine],
        out: &mut output::Out,
    ) -> Result<()> {
        csv_header(out, points.has_ids, &COLUMNS)?;
        for (row, (sensor, found)) in points.sensors.iter().zip(found).enumerate() {
            let label = points.labels.get(row);
            let position =
                label.map_or_else(|| self.level.to_user(sensor.position).into(), |it| it.1);
            // Suns are minutes apart, so more digits would say nothing.
            let [sun, shade] =
                [found.sun_hours, found.shade_hours].map(|it| (it * 1e4).round() / 1e4);
            let id = label.and_then(|it| it.0.as_deref());
            csv_long_row(
                out,
                id,
                position,
                [sun, shade, found.height],
                Some(found.surface.name()),
            )?;
        }
        Ok(())
    }

    fn map(&self, level: &Level, lattice: &Lattice, found: &[Sunshine]) -> Result<Drawing> {
        let is_of_sun = self.measure == "sun_hours";
        let value = |it: &Sunshine| match it.surface {
            Surface::Indoors => f32::NAN,
            _ => (if is_of_sun { it.sun_hours } else { it.shade_hours }) as f32,
        };
        let title =
            format!("hours of {} {}", if is_of_sun { "sun" } else { "shade" }, self.sky.span());
        let (frame, values) = (self.level.frame(level)?, Vec::from_iter(found.iter().map(value)));
        Ok(Drawing::sun_map(level, frame, self.width.size(frame)?, lattice, &values, &title)?)
    }

    fn write_shadows(
        &self,
        level: &Level,
        scene: &Scene,
        sun: &Sun,
        picture: Option<output::Picture>,
    ) -> Result<()> {
        if !sun.is_up() {
            say("warning: the sun is down at that time, so there are no shadows");
        }
        let (file, projection) = (&self.level, self.level.projection());
        output::write(self.output.as_deref(), &file.inputs(), |out| match picture {
            Some(picture) => {
                let frame = file.frame(level)?;
                picture.write(
                    &Drawing::shadows(level, frame, self.width.size(frame)?, &scene.shadows(sun)?),
                    out,
                )
            }
            None if self.by_building => {
                let each = scene.shadows_by_occluder(sun)?;
                let features = each
                    .iter()
                    .map(|(id, it)| (Some((id.index(), &level.occluders[id.index()])), &it[..]));
                Ok(shadows_geojson(out, features, projection)?)
            }
            None => {
                let shapes = scene.shadows(sun)?;
                Ok(shadows_geojson(
                    out,
                    (!shapes.is_empty()).then_some((None, &shapes[..])),
                    projection,
                )?)
            }
        })
    }
}
