//! Coordinate reference systems, by name.

use std::f64::consts::PI;
use std::io::{BufRead, BufReader};

use lightmesh::Point;
use proj4rs::Proj;
use proj4rs::adaptors::transform_xy;

use crate::error::excerpt;

/// What `build.rs` made of the EPSG registry.
const TABLE: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/epsg.deflate"));
pub(super) const WGS_84: u32 = 4326;
const WEB_MERCATOR: u32 = 3857;

/// A geographic or projected coordinate reference system.
#[derive(Clone)]
pub(crate) struct Crs {
    pub(super) code: Option<u32>,
    system: Proj,
    /// Longitude and latitude with no datum, so that `system` is only unprojected and not shifted.
    globe: Proj,
    /// What `system` takes for one unit of a file's coordinates: radians if it is geographic.
    step: f64,
}

impl Crs {
    /// From an EPSG code, bare or in any URN or URL; from OGC's `CRS84`; or from a PROJ string.
    pub fn named(name: &str) -> Result<Self, String> {
        let name = name.trim();
        let unknown = || format!("the coordinate system {} is unknown", excerpt(name));
        let (code, definition) = match name.starts_with('+') {
            true => (None, name.to_owned()),
            false => {
                let code = code(name).ok_or_else(unknown)?;
                (Some(code), definition(code).ok_or_else(unknown)?)
            }
        };
        // With a null grid first, a datum that would need grid files, such as NAD27, needs none.
        let system = Proj::from_proj_string(&format!("+nadgrids=@null {definition}"));
        let system = system.map_err(|cause| format!("{}: {cause}", unknown()))?;
        let globe = Proj::from_proj_string("+proj=longlat +ellps=WGS84");
        let globe = globe.map_err(|cause| cause.to_string())?;
        let step = match system.is_latlong() {
            true if definition.contains("+grads") => PI / 200.0,
            true => PI / 180.0,
            false => 1.0,
        };
        Ok(Self { code, system, globe, step })
    }

    /// Whether its coordinates are degrees east of Greenwich and north of the equator.
    pub fn is_degrees(&self) -> bool {
        self.step == PI / 180.0 && self.system.from_greenwich() == 0.0
    }

    /// Whether its axes start at the centre of the earth, and so two of them make no map.
    pub fn is_geocentric(&self) -> bool {
        self.system.is_geocent()
    }

    /// The unit of its lengths, in metres.
    pub fn unit(&self) -> f64 {
        self.system.to_meter()
    }

    pub(super) fn unproject(&self, point: Point) -> Option<Point> {
        let Point { x, y } = point * self.step;
        let (longitude, latitude) = transform_xy(&self.system, &self.globe, x, y).ok()?;
        Some(Point::new(longitude.to_degrees(), latitude.to_degrees()))
    }

    pub(super) fn project(&self, degrees: Point) -> Option<Point> {
        let (longitude, latitude) = (degrees.x.to_radians(), degrees.y.to_radians());
        let (x, y) = transform_xy(&self.globe, &self.system, longitude, latitude).ok()?;
        Some(Point::new(x, y) / self.step)
    }
}

/// The EPSG code in a name.
fn code(name: &str) -> Option<u32> {
    let name = name.to_ascii_lowercase();
    // A compound system, such as `EPSG:25832+5783`, has its horizontal part first.
    let mut parts = name.split(['+', ',']);
    let part = parts.find(|part| part.ends_with(|c: char| c.is_ascii_digit()))?;
    let code = part.rsplit(|c: char| !c.is_ascii_digit()).next()?.parse().ok()?;
    Some(match code {
        84 => WGS_84,
        83 => 4269,
        27 => 4267,
        // What Google and Esri called it before it had a code.
        900_913 | 102_100 | 102_113 => WEB_MERCATOR,
        code => code,
    })
}

fn definition(code: u32) -> Option<String> {
    let (table, start) = (flate2::bufread::DeflateDecoder::new(TABLE), format!("{code} "));
    let mut lines = BufReader::new(table).lines().map_while(Result::ok);
    lines.find_map(|line| Some(line.strip_prefix(&start)?.to_owned()))
}
