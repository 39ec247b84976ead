use lightmesh::{IntoPoint, Point};

/// The WGS 84 ellipsoid.
const EQUATOR_RADIUS: f64 = 6_378_137.0;
const ECCENTRICITY_SQUARED: f64 = 6.694_379_990_14e-3;

/// Maps longitude and latitude to metres east and north of an origin, and back.
///
/// It is true to scale at the origin and keeps straight lines straight. At latitude 45°, east-west
/// lengths are off by 0.016% for each kilometre north or south.
///
/// ```
/// let projection = lightmesh_levels::Projection::at([12.5, 0.0]).unwrap();
/// assert_eq!(projection.to_metres([12.501, 0.0]).x.round(), 111.0);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Projection {
    origin: Point,
    metres_per_degree: Point,
}

impl Projection {
    /// The projection about this longitude and latitude, unless that is a pole or off the globe.
    pub fn at(origin: impl IntoPoint) -> Option<Self> {
        let origin = origin.into_point();
        let Point { x: cosine, y: sine } = Point::from_angle(origin.y.to_radians());
        let squash = 1.0 - ECCENTRICITY_SQUARED * sine * sine;
        let across = (EQUATOR_RADIUS / squash.sqrt()).to_radians();
        let metres_per_degree =
            Point::new(across * cosine, across * (1.0 - ECCENTRICITY_SQUARED) / squash);
        (Self::is_on_globe(origin) && origin.y.abs() < 90.0)
            .then_some(Self { origin, metres_per_degree })
    }

    /// Whether the point can be a longitude and a latitude.
    pub fn is_on_globe(point: Point) -> bool {
        point.x.abs() <= 180.0 && point.y.abs() <= 90.0
    }

    /// The longitude and latitude of the point (0, 0).
    pub fn origin(&self) -> Point {
        self.origin
    }

    /// Where a longitude and latitude lie in the level.
    pub fn to_metres(&self, degrees: impl IntoPoint) -> Point {
        let offset = degrees.into_point() - self.origin;
        Point::new(wrap(offset.x) * self.metres_per_degree.x, offset.y * self.metres_per_degree.y)
    }

    /// The longitude and latitude of a point in the level.
    pub fn to_degrees(&self, metres: impl IntoPoint) -> Point {
        let (Point { x, y }, scale) = (metres.into_point(), self.metres_per_degree);
        Point::new(wrap(self.origin.x + x / scale.x), self.origin.y + y / scale.y)
    }
}

/// Brings a longitude into ±180°.
pub(crate) fn wrap(degrees: f64) -> f64 {
    if degrees.abs() > 180.0 { degrees - 360.0 * (degrees / 360.0).round() } else { degrees }
}
