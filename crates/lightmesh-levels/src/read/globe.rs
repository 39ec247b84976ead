//! Decides whether a level is in longitude and latitude, and turns it into metres.

use lightmesh::{Occluder, Point, Rect, Shape};

use super::{Coordinates, Reader, Setting};
use crate::Projection;
use crate::error::{Fault, Place};
use crate::projection::wrap;

/// Wider than any town, in degrees; and smaller than any floor plan, in its units.
const TOWN: f64 = 2.0;

/// What a file says of its coordinates.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Declared {
    Degrees,
    Plain,
    /// Nothing, in a format that is meant for degrees.
    MostlyDegrees,
    /// Nothing, in a format that is meant for anything.
    SeldomDegrees,
}

impl Declared {
    /// From a name that ends in an EPSG code, or in `CRS84`.
    pub fn named(name: &str) -> Self {
        let code = name.rsplit(|c: char| !c.is_ascii_digit()).next();
        match code.and_then(|code| code.parse().ok()) {
            // NAD83(2011), JGD2011 and GDA2020 came after the geographic block was full.
            Some(83 | 84 | 4000..5000 | 6318 | 6668 | 7844) => Self::Degrees,
            _ => Self::Plain,
        }
    }
}

pub(super) fn project(reader: &mut Reader, declared: Declared) -> Result<(), Fault> {
    let level = &reader.loaded.level;
    let corners = || level.occluders.iter().flat_map(|it| it.shape().rings()).flatten().copied();
    let points = || corners().chain(level.lights.iter().map(|light| light.position));
    let Some(first) = points().next() else { return Ok(()) };
    let stray = points().find(|&point| !Projection::is_on_globe(point));
    // Measured from one of its points, a town may lie across the antimeridian.
    let unwrapped = points().map(|point| Point::new(first.x + wrap(point.x - first.x), point.y));
    let area = Rect::around(unwrapped).unwrap_or(Rect::new(first, first));
    let is_town = stray.is_none() && area.extent() < TOWN;
    let [degrees, plain] = [Coordinates::Degrees, Coordinates::Plain]
        .map(|kind| reader.options.spell(Setting::Coordinates(kind)));
    let is_degrees = match (reader.options.coordinates, declared) {
        (Some(given), _) => given == Coordinates::Degrees,
        (None, Declared::Degrees) => true,
        (None, Declared::MostlyDegrees) if is_town => true,
        (None, Declared::Plain) => false,
        (None, _) => {
            let is_remote = area.center().length() > 10.0 * area.extent();
            if stray.is_none() && (is_remote || declared == Declared::MostlyDegrees) {
                reader.note(format!("the coordinates are taken as they are; if they are longitude and latitude, pass {degrees}"));
            }
            false
        }
    };
    if !is_degrees {
        return Ok(());
    }
    let round = |degrees: f64| (degrees * 1e6).round() / 1e6;
    let origin = Point::new(round(wrap(area.center().x)), round(area.center().y));
    let projection = Projection::at(origin).filter(|_| stray.is_none()).ok_or_else(|| {
        let point = stray.unwrap_or(origin);
        Place::File.fault(format!("{point} is no longitude and latitude; pass {plain}"))
    })?;
    let level = reader.level();
    for occluder in &mut level.occluders {
        let shape = occluder.shape();
        let rings = shape.rings().map(|ring| ring.iter().map(|&point| projection.to_metres(point)));
        let shape = if shape.is_closed() {
            Shape::from_rings(rings)
        } else {
            Shape::polyline(rings.flatten())
        };
        let rules = occluder.rules;
        *occluder = Occluder::new(shape, occluder.body());
        occluder.rules = rules;
    }
    level.lights.iter_mut().for_each(|light| light.position = projection.to_metres(light.position));
    reader.loaded.projection = Some(projection);
    reader.note(format!(
        "positions are longitude and latitude, and lengths are in metres; if not, pass {plain}"
    ));
    if !is_town {
        reader
            .warn("the level is over 2° across, so east-west lengths are true only at its middle");
    }
    Ok(())
}
