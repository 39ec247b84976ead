//! Where a level lies on the globe.

mod crs;
mod grid;

use lightmesh::{IntoPoint, Point, Rect, Sky, Transform};

pub(crate) use crs::Crs;
use grid::Grid;

/// The WGS 84 ellipsoid.
const EQUATOR_RADIUS: f64 = 6_378_137.0;
const ECCENTRICITY_SQUARED: f64 = 6.694_379_990_14e-3;

/// Maps a file's coordinates to those of its level, in which lengths are true, and back.
///
/// | The file's coordinates | The level's |
/// |---|---|
/// | Longitude and latitude | Metres east and north of the origin |
/// | Projected, within 0.3% of true scale, as UTM is | The same |
/// | Projected otherwise, as Web Mercator is | From the origin along the same axes, in the same unit, at true scale |
///
/// The map keeps straight lines straight, and so is exact only at the origin. For longitude and
/// latitude at 45°, east-west lengths are off by 0.016% for each kilometre north or south.
///
/// ```
/// use lightmesh_levels::Projection;
///
/// let degrees = Projection::at([12.5, 0.0]).unwrap();
/// assert_eq!(degrees.to_metres([12.501, 0.0]).x.round(), 111.0);
/// // At 60° north, Web Mercator doubles every length.
/// let mercator = Projection::of("EPSG:3857", [0, 8_399_738])?;
/// assert_eq!(mercator.to_level([100, 8_399_738]).unwrap().x.round(), 50.0);
/// # Ok::<(), String>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Projection {
    origin: Point,
    metres_per_degree: Point,
    code: Option<u32>,
    /// Unless the file is in degrees.
    grid: Option<Grid>,
}

impl Projection {
    /// For a file in degrees, about this longitude and latitude, unless that is a pole or off the
    /// globe.
    pub fn at(origin: impl IntoPoint) -> Option<Self> {
        let origin = origin.into_point();
        let Point { x: cosine, y: sine } = Point::from_angle(origin.y.to_radians());
        let squash = 1.0 - ECCENTRICITY_SQUARED * sine * sine;
        let across = (EQUATOR_RADIUS / squash.sqrt()).to_radians();
        let metres_per_degree =
            Point::new(across * cosine, across * (1.0 - ECCENTRICITY_SQUARED) / squash);
        let projection = Self { origin, metres_per_degree, code: None, grid: None };
        (Self::is_on_globe(origin) && origin.y.abs() < 90.0).then_some(projection)
    }

    /// For a file in the coordinate system `crs`, such as `EPSG:2263` or a PROJ string, about the
    /// point `anchor` of that system.
    ///
    /// # Errors
    /// The system is unknown, or does not reach that point.
    pub fn of(crs: &str, anchor: impl IntoPoint) -> Result<Self, String> {
        Self::within(&Crs::named(crs)?, anchor.into_point())
    }

    pub(crate) fn within(crs: &Crs, anchor: Point) -> Result<Self, String> {
        let projected = || {
            let Point { x, y } = crs.unproject(anchor)?;
            let tangent = Self::at([wrap(x), y])?;
            Some(Self { grid: Some(Grid::measure(crs, &tangent, anchor)?), ..tangent })
        };
        let projection = if crs.is_degrees() { Self::at(anchor) } else { projected() };
        let projection =
            projection.ok_or_else(|| format!("{anchor} lies outside its coordinate system"))?;
        Ok(Self { code: crs.code.filter(|&code| code != crs::WGS_84), ..projection })
    }

    /// Whether the point can be a longitude and a latitude.
    pub fn is_on_globe(point: Point) -> bool {
        point.x.abs() <= 180.0 && point.y.abs() <= 90.0
    }

    /// The longitude and latitude at which the level is true to scale.
    pub fn origin(&self) -> Point {
        self.origin
    }

    /// The origin, in the file's coordinates.
    pub fn anchor(&self) -> Point {
        self.grid.map_or(self.origin, |grid| grid.anchor)
    }

    /// The EPSG code of the file's coordinate system, if it has one other than WGS 84's.
    pub fn epsg(&self) -> Option<u32> {
        self.code
    }

    /// The unit of the level's lengths and heights, in metres.
    pub fn unit(&self) -> f64 {
        self.grid.map_or(1.0, |grid| grid.unit)
    }

    /// The name of that unit, in the plural.
    pub fn unit_name(&self) -> &'static str {
        match self.unit() {
            1.0 => "metres",
            unit if is_foot(unit) => "feet",
            _ => "units",
        }
    }

    /// Whether the level is in metres east and north of the origin, which is its (0, 0).
    pub fn is_east_north(&self) -> bool {
        self.grid.is_none_or(|Grid { to_level, compass, unit, .. }| {
            unit == 1.0 && to_level != Transform::IDENTITY && compass == Transform::IDENTITY
        })
    }

    /// The transforms from the file's coordinates to the level's and back, unless those are degrees.
    pub fn transforms(&self) -> Option<[Transform; 2]> {
        self.grid.map(|grid| [grid.to_level, grid.to_file])
    }

    /// Where a position in the file's coordinates lies in the level. There is none if it should be
    /// a longitude and a latitude, and is not.
    #[inline]
    pub fn to_level(&self, position: impl IntoPoint) -> Option<Point> {
        let position = position.into_point();
        match &self.grid {
            Some(grid) => Some(grid.to_level.apply(position)),
            None => Self::is_on_globe(position).then(|| self.to_metres(position)),
        }
    }

    /// The box in the level that holds a box in the file's coordinates, as [`Self::to_level`].
    pub fn area_to_level(&self, area: Rect) -> Option<Rect> {
        let [min, max] = [self.to_level(area.min)?, self.to_level(area.max)?];
        // Only x is sheared, so the other two corners can only widen it.
        let shear = self.grid.map_or(0.0, |grid| grid.to_level.y_axis.x * area.size().y).min(0.0);
        Some(Rect::new([min.x + shear, min.y], [max.x - shear, max.y]))
    }

    /// A point of the level, in the file's coordinates.
    #[inline]
    pub fn to_file(&self, point: impl IntoPoint) -> Point {
        match &self.grid {
            Some(grid) => grid.to_file.apply(point),
            None => self.to_degrees(point),
        }
    }

    /// The direction in the level that is `angle` radians from true east toward true north. Pass a
    /// sun's shadow direction through this, since a grid's own north is often degrees off.
    pub fn true_direction(&self, angle: f64) -> f64 {
        let Some(grid) = self.grid.filter(|grid| grid.compass != Transform::IDENTITY) else {
            return angle;
        };
        let Point { x, y } = grid.compass.apply(Point::from_angle(angle));
        libm::atan2(y, x)
    }

    /// The sky over the level, with true north where it lies there.
    pub fn sky(&self) -> Sky {
        let compass = self.grid.map_or(Transform::IDENTITY, |grid| grid.compass);
        Sky::over(self.origin).expect("it is on the globe").compass(compass.x_axis, compass.y_axis)
    }

    /// How many metres east and north of the origin a longitude and latitude lie.
    pub fn to_metres(&self, degrees: impl IntoPoint) -> Point {
        let offset = degrees.into_point() - self.origin;
        Point::new(wrap(offset.x) * self.metres_per_degree.x, offset.y * self.metres_per_degree.y)
    }

    /// The longitude and latitude that lie so many metres east and north of the origin.
    pub fn to_degrees(&self, metres: impl IntoPoint) -> Point {
        let (Point { x, y }, scale) = (metres.into_point(), self.metres_per_degree);
        Point::new(wrap(self.origin.x + x / scale.x), self.origin.y + y / scale.y)
    }
}

/// The international foot, in metres.
pub(crate) const FOOT: f64 = 0.3048;

/// Whether a unit, in metres, is one of the feet, which differ by parts in a million.
pub(crate) fn is_foot(unit: f64) -> bool {
    (unit / FOOT - 1.0).abs() < 1e-4
}

/// Brings a longitude into ±180°.
pub(crate) fn wrap(degrees: f64) -> f64 {
    if degrees.abs() > 180.0 { degrees - 360.0 * (degrees / 360.0).round() } else { degrees }
}
