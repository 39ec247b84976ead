//! Sun shadows against closed forms and rays traced in three dimensions.

mod changes;
mod outlines;
mod rays;
mod sprites;
mod windows;

use lightmesh::{Image, IntoPoint, Occluder, Point, Rect, Scene, Shape, Sun, SunShadows, Texture};

fn sun(direction: f64, elevation: f64) -> Sun {
    Sun::new(direction.to_radians(), elevation.to_radians())
}

fn block(min: [i32; 2], max: [i32; 2], height: f64) -> Occluder {
    Occluder::solid(Shape::rectangle(min, max)).height(height)
}

fn cast(occluders: impl IntoIterator<Item = Occluder>, sun: Sun) -> SunShadows {
    SunShadows::new(&Scene::new(occluders).unwrap(), sun).unwrap()
}

/// A white picture, opaque where `is_opaque` says of the middle of a pixel in the unit square.
fn cutout(size: [u32; 2], is_opaque: impl Fn(f64, f64) -> bool) -> Texture {
    let middle = |pixel: u32, side: u32| (f64::from(pixel) + 0.5) / f64::from(side);
    let alpha = |x, y| 255 * u8::from(is_opaque(middle(x, size[0]), middle(y, size[1])));
    Image::from_fn(size, |x, y| [255, 255, 255, alpha(x, y)]).unwrap().into()
}

/// Points `step` apart over `area`, sheared so that no straight edge lines up with them.
fn lattice(area: Rect, step: f64) -> impl Iterator<Item = Point> {
    let [columns, rows] = [area.size().x, area.size().y].map(|side| (side / step) as u32);
    (0..columns * rows).map(move |i| {
        let (x, y) = (f64::from(i % columns), f64::from(i / columns));
        area.min + Point::new(x + (y * 0.618_034).fract(), y + (x * 0.754_878).fract()) * step
    })
}

fn signed_area(corners: [[f32; 2]; 3]) -> f64 {
    let [a, b, c] = corners.map(IntoPoint::into_point);
    (b - a).cross(c - a) / 2.0
}

#[track_caller]
fn assert_near(found: impl Into<f64>, wanted: f64, tolerance: f64) {
    let found = found.into();
    assert!((found - wanted).abs() <= tolerance, "{found} is not within {tolerance} of {wanted}");
}
