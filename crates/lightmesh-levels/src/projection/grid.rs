//! How a projected coordinate system stretches and turns the ground round one point.

use lightmesh::{Point, Transform};

use super::{Crs, Projection};

/// National grids are this near true scale throughout, and surveyors take their lengths as true.
const TRUE_ENOUGH: f64 = 0.003;
/// The metres over which the stretch is measured: far above rounding, far below any curvature.
const STEP: f64 = 10.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Grid {
    /// The point, in the file's coordinates.
    pub anchor: Point,
    /// From the file's coordinates to the level's.
    pub to_level: Transform,
    pub to_file: Transform,
    /// True east and north in the level, as its axes.
    pub compass: Transform,
    pub unit: f64,
}

impl Grid {
    /// `tangent` touches the globe at `anchor`. There is no grid where the system does not reach.
    pub fn measure(crs: &Crs, tangent: &Projection, anchor: Point) -> Option<Self> {
        let unit = crs.unit();
        let project = |metres: Point| crs.project(tangent.to_degrees(metres));
        let middle = project(Point::ZERO)?;
        // What one true unit of length that way adds to the file's coordinates, unless the map is
        // cut there, as at the antimeridian.
        let along = |way: Point| {
            let [ahead, behind] = [project(way)? - middle, middle - project(-way)?];
            let is_smooth = (ahead - behind).length() < 0.01 * ahead.length();
            is_smooth.then(|| (ahead + behind) * (unit / (2.0 * STEP)))
        };
        let (east, north) = (along(Point::new(STEP, 0.0))?, along(Point::new(0.0, STEP))?);
        // Far outside its area, unprojecting gives a place that does not project back.
        let strays = (middle - anchor).length() > STEP * east.length();

        // The file's axes on the ground, as (east, north), are the columns of the inverse matrix.
        let area = east.cross(north);
        let [x, y] = [Point::new(north.y, -east.y) / area, Point::new(-north.x, east.x) / area];
        // The level keeps the file's x axis, so that upright boxes stay so under any conformal or
        // cylindrical projection: this is the triangle of that matrix's QR decomposition.
        let [width, shear, height] =
            [x.length(), x.dot(y) / x.length(), x.cross(y).abs() / x.length()].map(rounded);
        let linear = |x_axis, y_axis| Transform { x_axis, y_axis, translation: Point::ZERO };
        let stretch = linear(Point::new(width, 0.0), Point::new(shear, height));
        let shrink = linear(Point::new(1.0 / width, 0.0), Point::new(-shear / width, 1.0) / height);
        let is_true = [width - 1.0, shear, height - 1.0].iter().all(|it| it.abs() <= TRUE_ENOUGH);
        let [to_level, to_file] = match is_true {
            true => [Transform::IDENTITY; 2],
            false => [Transform::at(-anchor).then(stretch), shrink.translated(anchor)],
        };
        let [east, north] = [east, north].map(|way| {
            let way = stretch.apply(way);
            let Point { x, y } = way / way.length();
            Point::new(rounded(x), rounded(y))
        });
        let is_sound = !strays && width * height > 0.0 && (width * height).is_finite();
        is_sound.then_some(Self { anchor, to_level, to_file, compass: linear(east, north), unit })
    }
}

/// Drops the digits in which one platform's sines differ from another's.
fn rounded(factor: f64) -> f64 {
    (factor * 1e7).round() / 1e7 + 0.0
}
