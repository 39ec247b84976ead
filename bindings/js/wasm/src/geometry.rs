//! Shapes, occluders and eyes on the wire, and the functions of shapes.

use lightmesh::{Alpha, Body, Eye, Occluder, Point, Rules, Shape, Side, Tracer, Transform};
use wasm_bindgen::prelude::*;

use crate::wire::{
    Flat, Input, Patch, Put, Result, Take, choice, fields, input, records, reply, take,
};

choice!(Body: Wall, Solid, Floor);
choice!(Side: Left, Right);
records!(Eye, Rules);
fields!(Tracer: threshold, tolerance, holes, min_pixels, hull, pivot, flip_x, flip_y, y_down,
    pixels_per_unit);

impl Take for Shape {
    fn take(input: &mut Input) -> Self {
        let rings = |input: &mut Input| -> Vec<Vec<[f64; 2]>> {
            (0..input.take::<usize>()).map(|_| input.points().to_vec()).collect()
        };
        let tolerance = |input: &mut Input, radius| {
            input.take::<Option<f64>>().unwrap_or(Self::default_tolerance(radius))
        };
        let (kind, is_f32): (u32, bool) = input.take();
        let shape = match kind {
            0 => Self::polyline(input.points()),
            1 => Self::polygon_with_holes(input.points().to_vec(), rings(input)),
            2 => Self::from_rings(rings(input)),
            3 => Self::rectangle::<Point>(input.take(), input.take()),
            4 => {
                let (center, radii, angle): (Point, [f64; 2], f64) = input.take();
                Self::ellipse(center, radii, angle, tolerance(input, radii[0].max(radii[1])))
            }
            _ => {
                let (from, to, radius): (Point, Point, f64) = input.take();
                Self::capsule(from, to, radius, tolerance(input, radius))
            }
        };
        shape.with_f32(is_f32)
    }
}

impl Put for Shape {
    fn put(&self, out: &mut Vec<f64>) {
        (self.is_closed(), self.is_f32(), self.rings().map(Flat).collect::<Vec<_>>()).put(out);
    }
}

impl Take for Transform {
    fn take(input: &mut Input) -> Self {
        if input.take() {
            Self { x_axis: input.take(), y_axis: input.take(), translation: input.take() }
        } else {
            let (position, angle, scale): (Point, f64, Point) = input.take();
            Self::IDENTITY.scaled(scale).then(Self::pose(position, angle))
        }
    }
}

impl Put for Transform {
    fn put(&self, out: &mut Vec<f64>) {
        [self.x_axis, self.y_axis, self.translation].put(out);
    }
}

/// An occluder's fields, with those of its rules among them.
struct Parts(Shape, Body, Transform, Option<Box<str>>, Rules);

impl Patch for Parts {
    fn set_field(&mut self, position: usize, input: &mut Input) {
        match position {
            0 => self.0 = input.take(),
            1 => self.1 = input.take(),
            2 => self.2 = input.take(),
            3 => self.3 = input.take(),
            _ => self.4.set_field(position - 4, input),
        }
    }
}

impl Take for Occluder {
    fn take(input: &mut Input) -> Self {
        let nothing = Shape::polyline([Point::ZERO; 0]);
        let blank = Parts(nothing, Body::Wall, Transform::IDENTITY, None, Rules::default());
        let Parts(shape, body, transform, tag, rules) = blank.patched(input);
        let mut occluder = Self::new(shape, body);
        (occluder.transform, occluder.tag, occluder.rules) = (transform, tag, rules);
        occluder
    }
}

impl Put for Occluder {
    fn put(&self, out: &mut Vec<f64>) {
        ((self.shape(), self.body(), self.transform, &self.tag), self.rules).put(out);
    }
}

fn checked(shape: Shape) -> Result {
    shape.check()?;
    Ok(reply(shape))
}

#[wasm_bindgen]
pub fn shape_placed(args: &[f64]) -> Result {
    let (shape, transform): (Shape, Transform) = take(args);
    let occluder = Occluder::wall(shape).placed(transform);
    occluder.check()?;
    let placed = |ring: &[Point]| ring.iter().map(|point| transform.apply(point)).collect();
    let rings: Vec<Vec<Point>> = occluder.shape().rings().map(placed).collect();
    Ok(reply(rings.iter().map(|ring| Flat(ring)).collect::<Vec<_>>()))
}

#[wasm_bindgen]
pub fn shape_simplified(args: &[f64]) -> Result {
    let (shape, tolerance): (Shape, f64) = take(args);
    checked(shape.simplified(tolerance))
}

#[wasm_bindgen]
pub fn shape_convex_hull(args: &[f64]) -> Result {
    checked(take::<Shape>(args).convex_hull())
}

#[wasm_bindgen]
pub fn shape_mesh_outline(args: &[f64]) -> Result {
    let mut input = input(args);
    let indices: Vec<u32> = input.take();
    checked(Shape::mesh_outline(input.points(), &indices))
}

#[wasm_bindgen]
pub fn trace(args: &[f64], pixels: &[u8]) -> Result {
    let mut input = input(args);
    let tracer = Tracer::default().patched(&mut input);
    let ([width, height], frame): ([u32; 2], Option<[[u32; 2]; 2]>) = input.take();
    let alpha = Alpha::from_bytes(width, height, pixels)?;
    let alpha = frame.map_or(Ok(alpha), |[corner, size]| alpha.frame(corner, size))?;
    Ok(reply(tracer.trace(alpha)?))
}
