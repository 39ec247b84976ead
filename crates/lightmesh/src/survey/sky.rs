//! Where the sun stands, by NREL's algorithm (Reda and Andreas, 2003).

use solar_positioning::time::JulianDate;
use solar_positioning::{Location, RefractionCorrection, SolarPositions, delta_t};

use crate::base::{BadValue, Error, IntoPoint, Point};
use crate::sun::Sun;

/// The most suns in a [path](Sky::path).
pub const MAX_PATH_SUNS: usize = 1 << 18;

const DAY: f64 = 86_400.0;
/// The Julian date at the start of 1970.
const EPOCH: f64 = 2_440_587.5;
/// A day is searched for sunrise and sunset in this many parts, of which noon ends one.
const PARTS: u32 = 24;
/// Each day's suns are offset by this share of a step from the last day's, which spreads them best.
const GOLDEN: f64 = 0.618_033_988_749_895;

/// A day of the Gregorian calendar.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Date {
    /// From 1600 to 2999.
    pub year: i32,
    /// From 1 to 12.
    pub month: u32,
    /// From 1.
    pub day: u32,
}

impl Date {
    /// It is checked when it is used.
    pub const fn new(year: i32, month: u32, day: u32) -> Self {
        Self { year, month, day }
    }

    /// The Unix time at which it starts in Greenwich.
    fn start(self) -> Result<f64, BadValue> {
        let Self { year, month, day } = self;
        let date = JulianDate::from_utc(year, month, day, 0, 0, 0.0, 0.0).ok();
        let date = date.filter(|_| (1600..3000).contains(&year));
        let refusal = || BadValue::new("the date", (year, month, day), "a day from 1600 to 2999");
        Ok((date.ok_or_else(refusal)?.julian_date() - EPOCH) * DAY)
    }
}

/// The sky over a place on the globe.
///
/// ```
/// use lightmesh::{Date, Sky};
///
/// let (lisbon, midsummer) = (Sky::over([-9.14, 38.72])?, Date::new(2025, 6, 21));
/// let daylight: f64 = lisbon.path(midsummer, midsummer, None)?.iter().map(|it| it.1).sum();
/// assert_eq!(daylight.round(), 15.0);
/// # Ok::<(), lightmesh::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sky {
    place: Point,
    east: Point,
    north: Point,
}

impl Sky {
    /// Over a longitude and a latitude in degrees, for a scene whose +x is east and +y north.
    ///
    /// # Errors
    /// The place is off the globe.
    pub fn over(place: impl IntoPoint) -> Result<Self, BadValue> {
        let place @ Point { x, y } = place.into_point();
        let is_good = x.abs() <= 180.0 && y.abs() <= 90.0;
        BadValue::check(is_good, "the place", (x, y), "a longitude and then a latitude")?;
        Ok(Self { place, east: Point::new(1.0, 0.0), north: Point::new(0.0, 1.0) })
    }

    /// For a scene in which true east and true north lie along these unit vectors.
    pub fn compass(self, east: impl IntoPoint, north: impl IntoPoint) -> Self {
        Self { east: east.into_point(), north: north.into_point(), ..self }
    }

    /// For a plan that is drawn as from above, in which north lies in the direction `angle`.
    pub fn north(self, angle: f64, y_down: bool) -> Self {
        let north = Point::from_angle(angle);
        self.compass(if y_down { north.left() } else { -north.left() }, north)
    }

    /// Its longitude and latitude.
    pub fn place(&self) -> Point {
        self.place
    }

    /// True east and true north in the scene.
    pub fn axes(&self) -> [Point; 2] {
        [self.east, self.north]
    }

    /// The sun at a Unix time: so many seconds since 1970 began in Greenwich. Its elevation is the
    /// one that is seen through a standard atmosphere.
    ///
    /// # Errors
    /// The time lies outside the years 1600 to 2999.
    pub fn sun_at(&self, unix_time: f64) -> Result<Sun, BadValue> {
        let year = 1970.0 + unix_time / (365.2425 * DAY);
        let position = (1599.9..3000.1).contains(&year).then(|| {
            let time =
                JulianDate::new(EPOCH + unix_time / DAY, delta_t::estimate(year.min(2999.9))?)?;
            let place = Location { longitude: self.place.x, latitude: self.place.y };
            SolarPositions::new().at_from_julian(
                time,
                place,
                0.0,
                Some(RefractionCorrection::standard()),
            )
        });
        let refusal = || BadValue::new("the Unix time", unix_time, "in the years 1600 to 2999");
        let position = position.and_then(Result::ok).ok_or_else(refusal)?;
        let bearing = Point::from_angle(position.azimuth().to_radians());
        let shadow = -(self.north * bearing.x + self.east * bearing.y);
        Ok(Sun::new(libm::atan2(shadow.y, shadow.x), position.elevation_angle().to_radians()))
    }

    /// Suns from each sunrise to each sunset of the days from `first` to `last`, each with the hours
    /// that it stands for. These add up to the daylight. A day runs from one solar midnight to the
    /// next, so no time zone is needed. A polar night is one sun that is down, for no time.
    ///
    /// Suns are at most `minutes` apart. By default that is 2 for up to six days, and then grows
    /// to 120 for a year. Each day's suns fall between those of the days before.
    ///
    /// # Errors
    /// A date does not exist or they are the wrong way round, or there would be over
    /// [`MAX_PATH_SUNS`].
    pub fn path(
        &self,
        first: Date,
        last: Date,
        minutes: Option<f64>,
    ) -> Result<Vec<(Sun, f64)>, Error> {
        let days = ((last.start()? - first.start()?) / DAY).round() + 1.0;
        BadValue::check(days >= 1.0, "the last date", last, "the first, or a later one")?;
        let minutes = minutes.unwrap_or((days / 3.0).clamp(2.0, 120.0));
        let is_good = minutes > 0.0 && days * (1440.0 / minutes).max(1.0) <= MAX_PATH_SUNS as f64;
        let expected = "minutes above 0, of which the days hold at most 262144";
        BadValue::check(is_good, "the step", minutes, expected)?;
        let mut suns = Vec::new();
        for day in (0..days as u32).map(f64::from) {
            let midnight = first.start()? + (day - self.place.x / 360.0) * DAY;
            for [rise, set] in self.daylight(midnight)? {
                let count = ((set - rise) / (60.0 * minutes)).ceil().max(1.0);
                let (step, phase) = ((set - rise) / count, (0.5 + day * GOLDEN).fract());
                for index in (0..count as u32).map(f64::from) {
                    let mut sun = self.sun_at(rise + (index + phase) * step)?;
                    sun.elevation = sun.elevation.max(0.0);
                    suns.push((sun, step / 3600.0));
                }
            }
        }
        if suns.is_empty() {
            suns.push((Sun::new(0.0, -1.0), 0.0));
        }
        Ok(suns)
    }

    /// The times between which the sun is up, in the day that starts then.
    fn daylight(&self, start: f64) -> Result<Vec<[f64; 2]>, BadValue> {
        let is_up = |time| self.sun_at(time).map(|sun| sun.is_up());
        let mut was_up = is_up(start)?;
        let mut turns = Vec::from_iter(was_up.then_some(start));
        for part in (0..PARTS).map(f64::from) {
            let mut span = [part, part + 1.0].map(|it| start + it * DAY / f64::from(PARTS));
            if is_up(span[1])? != was_up {
                while span[1] - span[0] > 1.0 {
                    let middle = span[0].midpoint(span[1]);
                    span[usize::from(is_up(middle)? != was_up)] = middle;
                }
                turns.push(span[0].midpoint(span[1]));
                was_up = !was_up;
            }
        }
        turns.push(start + DAY);
        Ok(turns.as_chunks().0.to_vec())
    }
}
