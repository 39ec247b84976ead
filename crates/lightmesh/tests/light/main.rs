//! Lights, as the game is told of them and as meshes.

mod bounce;
mod frames;
mod glass;
mod heights;
mod leaks;
mod levels;
mod perception;
mod soak;
mod soft;
mod tabletop;
mod uprights;
mod viewports;

use fastrand::Rng;
use lightmesh::{Falloff, Light, Lighting, Occluder, Point, Rect, Scene, Shape};

const BOUNDS: Rect = Rect { min: Point::ZERO, max: Point::new(40.0, 40.0) };

fn lit_by(light: Light) -> Lighting {
    let mut lighting = Lighting::new();
    lighting.add(light).unwrap();
    lighting
}

/// A light whose level is the share of it that is seen.
fn even_light(at: impl lightmesh::IntoPoint, range: f64) -> Light {
    Light::new(at, range).falloff(Falloff::None)
}

fn block(min: [i32; 2], max: [i32; 2]) -> Occluder {
    Occluder::solid(Shape::rectangle(min, max))
}

fn anywhere(random: &mut Rng) -> Point {
    Point::new(random.f64(), random.f64()) * BOUNDS.extent()
}

/// A scene that is built with this many of the occluders, and then given the rest.
fn partly_moving(occluders: &[Occluder], standing: usize, weld: f64) -> Scene {
    let builder = Scene::builder().bounds(BOUNDS).weld(weld);
    let mut scene = builder.occluders(occluders[..standing].to_vec()).build().unwrap();
    occluders[standing..].iter().for_each(|it| _ = scene.add(it.clone()).unwrap());
    scene
}

/// Walls and triangles that cross and overlap.
fn clutter(random: &mut Rng, count: usize) -> Vec<Occluder> {
    let occluder = |index| {
        let middle = anywhere(random);
        let points = [(); 3].map(|()| middle + (anywhere(random) - BOUNDS.center()) * 0.18);
        match index % 3 {
            0 => Occluder::solid(Shape::polygon(points)),
            1 => Occluder::wall(Shape::polyline(points)),
            _ => Occluder::wall(Shape::segment(points[0], points[1])),
        }
    };
    (0..count).map(occluder).collect()
}

/// Separate squares on a grid, which share sides, corners and lines.
fn tiles(random: &mut Rng, count: usize) -> Vec<Occluder> {
    let corners = std::iter::repeat_with(|| [random.i32(0..20) * 2, random.i32(0..20) * 2]);
    corners.take(count).map(|[x, y]| block([x, y], [x + 2, y + 2])).collect()
}
