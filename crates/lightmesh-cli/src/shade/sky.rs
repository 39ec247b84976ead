//! Where and when the sun is taken.

use anyhow::{Context, Result, bail};
use jiff::civil::{Date, Time};
use jiff::tz::TimeZone;
use lightmesh::{Level, Sky, Sun};

use crate::{input, level};

#[derive(clap::Args)]
#[group(id = "sky")]
#[command(next_help_heading = "Sun")]
pub struct Arguments {
    /// The day
    #[arg(long, value_name = "YYYY-MM-DD")]
    date: Date,
    /// Add up the hours of every day up to this one
    #[arg(long, value_name = "YYYY-MM-DD")]
    until: Option<Date>,
    /// The minutes between suns [default: 2, and more over a long span]
    #[arg(long, value_name = "MINUTES", value_parser = input::length, allow_hyphen_values = true)]
    step: Option<f64>,
    /// Give the shadows at this local time, in place of hours
    #[arg(long, value_name = "HH:MM", requires = "zone", value_parser = clock, conflicts_with_all = ["until", "step"])]
    pub time: Option<Time>,
    /// The zone of that time, such as Europe/Rome, UTC or +09:00
    #[arg(long, value_name = "ZONE", requires = "time", value_parser = zone, allow_hyphen_values = true)]
    zone: Option<TimeZone>,
    /// Where a level with no coordinate system lies
    #[arg(long, value_name = "LON,LAT", value_parser = input::numbers::<2>, allow_hyphen_values = true)]
    place: Option<[f64; 2]>,
    /// The direction of north in such a level, in degrees from +x toward +y [default: up]
    #[arg(long, value_name = "DEG", requires = "place", value_parser = input::number, allow_hyphen_values = true)]
    north: Option<f64>,
    /// The height of walls and buildings that state none
    #[arg(long, value_name = "H", value_parser = input::length, allow_hyphen_values = true)]
    wall_height: Option<f64>,
}

fn clock(text: &str) -> Result<Time, &'static str> {
    let formats = ["%H:%M", "%H:%M:%S"].into_iter();
    formats
        .filter_map(|it| Time::strptime(it, text).ok())
        .next()
        .ok_or("expected HH:MM, with its zone in --zone")
}

fn zone(text: &str) -> Result<TimeZone, jiff::Error> {
    jiff::fmt::temporal::DateTimeParser::new().parse_time_zone(text)
}

impl Arguments {
    pub fn sky(&self, level: &Level, file: &level::Arguments) -> Result<Sky> {
        let name = file.path.display();
        match (file.projection(), self.place) {
            (Some(projection), None) => Ok(projection.sky()),
            (None, Some(place)) => {
                let north = self.north.unwrap_or(if level.y_down { -90.0 } else { 90.0 });
                Ok(Sky::over(place).context("--place")?.north(north.to_radians(), level.y_down))
            }
            (None, None) => {
                bail!("{name}: it does not say where on the globe it lies; pass --place LON,LAT")
            }
            (Some(_), Some(_)) => bail!("{name}: it has a place of its own, so drop --place"),
        }
    }

    /// The sun, with the height for what has none.
    pub fn raised(&self, sun: Sun, level: &Level) -> Sun {
        let own = level.sun.as_ref().map(|sun| sun.default_height);
        sun.default_height(self.wall_height.or(own).unwrap_or(f64::INFINITY))
    }

    /// The sun at the time, if one is given.
    pub fn sun(&self, sky: &Sky) -> Result<Option<Sun>> {
        let Some((time, zone)) = self.time.zip(self.zone.as_ref()) else { return Ok(None) };
        let instant = zone.to_ambiguous_timestamp(self.date.to_datetime(time)).unambiguous();
        let instant =
            instant.context("--time: the clocks change then; give --zone as an offset")?;
        Ok(Some(sky.sun_at(instant.as_second() as f64)?))
    }

    pub fn path(&self, sky: &Sky) -> Result<Vec<(Sun, f64)>> {
        let day =
            |it: Date| lightmesh::Date::new(it.year().into(), it.month() as u32, it.day() as u32);
        Ok(sky.path(day(self.date), day(self.until.unwrap_or(self.date)), self.step)?)
    }

    pub fn span(&self) -> String {
        self.until
            .map_or(format!("on {}", self.date), |last| format!("from {} to {last}", self.date))
    }
}
