//! Decides what a level's coordinates are, and makes its lengths true.

use lightmesh::{Level, Point, Rect, Shape};

use super::{Coordinates, Reader, Setting};
use crate::Projection;
use crate::error::{Fault, Place, excerpt};
use crate::projection::{Crs, wrap};

/// Wider than any town, in degrees; and smaller than any floor plan, in its units.
const TOWN: f64 = 2.0;
const TOWN_IN_METRES: f64 = 200_000.0;

/// What a file says of its coordinates.
pub(super) enum Declared {
    System(Box<Crs>),
    Plain,
    /// Nothing, in a format that is meant for degrees.
    MostlyDegrees,
    /// Nothing, in a format that is meant for anything.
    SeldomDegrees,
}

impl Declared {
    /// The system of this name, or else `unknown`.
    pub fn named(reader: &mut Reader, name: &str, unknown: Self) -> Result<Self, Fault> {
        let is_overridden = reader.options.coordinates.is_some();
        match Crs::named(name) {
            Ok(crs) if crs.is_geocentric() && !is_overridden => Err(Place::File.fault(format!(
                "the coordinate system {} is geocentric, and no map; reproject the file",
                excerpt(name)
            ))),
            Ok(crs) => Ok(Self::System(crs.into())),
            Err(_) if is_overridden => Ok(unknown),
            Err(cause) => {
                reader.warn(format!("{cause}, so its unit, scale and north are too"));
                Ok(unknown)
            }
        }
    }

    /// The unit of the level's lengths, in metres.
    pub fn unit(&self, reader: &Reader) -> f64 {
        match self {
            Self::System(crs) if reader.options.coordinates != Some(Coordinates::Degrees) => {
                crs.unit()
            }
            _ => 1.0,
        }
    }
}

fn points(level: &Level) -> impl Iterator<Item = Point> {
    let corners = level.occluders.iter().flat_map(|it| it.shape().rings()).flatten().copied();
    corners.chain(level.lights.iter().map(|light| light.position))
}

pub(super) fn project(reader: &mut Reader, declared: &Declared) -> Result<(), Fault> {
    let Some(area) = Rect::around(points(&reader.loaded.level)) else { return Ok(()) };
    let projection = match (reader.options.coordinates, declared) {
        (Some(Coordinates::Plain), _) | (None, Declared::Plain) => None,
        (_, Declared::System(crs)) if crs.is_degrees() => Some(from_degrees(reader, Some(crs))?),
        (Some(Coordinates::Degrees), _) => Some(from_degrees(reader, None)?),
        (None, Declared::System(crs)) => from_grid(reader, crs, area),
        (None, _) => {
            let is_expected = matches!(declared, Declared::MostlyDegrees);
            let is_remote = area.center().length() > 10.0 * area.extent();
            match on_globe(&reader.loaded.level) {
                Ok(area) if is_expected && area.extent() < TOWN => {
                    Some(from_degrees(reader, None)?)
                }
                Ok(_) if is_expected || is_remote => {
                    let degrees = reader.options.spell(Setting::Coordinates(Coordinates::Degrees));
                    reader.note(format!("the coordinates are taken as they are; if they are longitude and latitude, pass {degrees}"));
                    None
                }
                _ => None,
            }
        }
    };
    let Some(projection) = projection else { return Ok(()) };
    let place = |point: Point| projection.to_level(point).unwrap_or(point);
    let level = reader.level();
    for occluder in &mut level.occluders {
        let shape = occluder.shape();
        let rings = shape.rings().map(|ring| ring.iter().copied().map(place));
        let shape = if shape.is_closed() {
            Shape::from_rings(rings)
        } else {
            Shape::polyline(rings.flatten())
        };
        *occluder = occluder.reshaped(shape);
    }
    level.lights.iter_mut().for_each(|light| light.position = place(light.position));
    reader.loaded.projection = Some(projection);
    Ok(())
}

/// The box round a level in degrees, or the first of its points that is off the globe.
fn on_globe(level: &Level) -> Result<Rect, Point> {
    if let Some(stray) = points(level).find(|&point| !Projection::is_on_globe(point)) {
        return Err(stray);
    }
    // Measured from one of its points, a town may lie across the antimeridian.
    let first = points(level).next().unwrap_or_default();
    let unwrapped = points(level).map(|at| Point::new(first.x + wrap(at.x - first.x), at.y));
    Rect::around(unwrapped).ok_or(first)
}

fn from_degrees(reader: &mut Reader, crs: Option<&Crs>) -> Result<Projection, Fault> {
    let plain = reader.options.spell(Setting::Coordinates(Coordinates::Plain));
    let fault = |at| Place::File.fault(format!("{at} is no longitude and latitude; pass {plain}"));
    let area = on_globe(&reader.loaded.level).map_err(fault)?;
    let origin = rounded(Point::new(wrap(area.center().x), area.center().y));
    let projection = match crs {
        Some(crs) => Projection::within(crs, origin).ok(),
        None => Projection::at(origin),
    };
    reader.note(format!(
        "positions are longitude and latitude, and lengths are in metres; if not, pass {plain}"
    ));
    if area.extent() >= TOWN {
        reader
            .warn("the level is over 2° across, so east-west lengths are true only at its middle");
    }
    projection.ok_or_else(|| fault(origin))
}

fn from_grid(reader: &mut Reader, crs: &Crs, area: Rect) -> Option<Projection> {
    let projection = Projection::within(crs, rounded(area.center()))
        .inspect_err(|cause| reader.warn(format!("{cause}, so scale and north are unknown")))
        .ok()?;
    let (level, unit) = (projection.area_to_level(area)?, projection.unit_name());
    if level != area {
        let plain = reader.options.spell(Setting::Coordinates(Coordinates::Plain));
        reader.note(format!(
            "the coordinate system is not true to scale here, so lengths are in {unit} on the ground; for its own, pass {plain}"
        ));
    } else if projection.unit() != 1.0 {
        reader.note(format!("lengths and heights are in {unit}, as the coordinates are"));
    }
    if level.extent() * projection.unit() > TOWN_IN_METRES {
        reader.warn(
            "the level is over 200 km across, so scale and north are true only at its middle",
        );
    }
    Some(projection)
}

/// A point that is short to write.
fn rounded(Point { x, y }: Point) -> Point {
    Point::new((x * 1e6).round() / 1e6, (y * 1e6).round() / 1e6)
}
