//! Draws with both renderers, and compares.

use std::collections::{HashMap, HashSet};

use lightmesh::{Camera, Frame, Look, Point, SunMesh};
use lightmesh_render::{Picture, Renderer};
use lightmesh_wgpu::{Offscreen, wgpu};

use crate::agreement::assert_agree;

pub fn open() -> Offscreen {
    let mut gpu = Offscreen::with_limits(wgpu::Limits::downlevel_webgl2_defaults()).unwrap();
    gpu.renderer.precise = false;
    gpu
}

pub fn draw(gpu: &mut Offscreen, frame: &Frame, camera: Camera, size: [u32; 2]) -> Picture {
    let mut bytes = vec![0; 4 * (size[0] * size[1]) as usize];
    gpu.render_into(frame, camera, size, &mut bytes).unwrap();
    assert!(bytes.chunks(4).all(|pixel| pixel[3] == 255));
    Picture::from_rgba(size, &bytes)
}

/// Fails unless the two renderers agree.
pub fn assert_alike(
    name: &str,
    gpu: &mut Offscreen,
    frame: &Frame,
    (camera, size): (Camera, [u32; 2]),
    look: Look,
) {
    gpu.renderer.look = look;
    let expected = Renderer::with_look(look).render(frame, camera, size).unwrap();
    let drawn = draw(gpu, frame, camera, size);
    let crossed = sampled_edges(frame, camera, size, gpu.renderer.antialias);
    assert_agree(name, [&expected, &drawn], look.pixel_size as usize, &crossed);
}

/// The pixels on those edges of which the GPU takes samples, where the CPU measures areas: the
/// rims of the sun's meshes, and of lights that are not antialiased.
fn sampled_edges(
    frame: &Frame,
    camera: Camera,
    size: [u32; 2],
    antialias: bool,
) -> HashSet<[usize; 2]> {
    let (sun, lights) = (frame.sun, frame.lights);
    let mut edges = Vec::new();
    let mut add = |origin: Point, ends: [[f32; 2]; 2]| {
        let to_pixels = lightmesh::Transform::at(origin).then(camera.to_pixels(size, frame.y_down));
        edges.push(ends.map(|end| to_pixels.apply(end)));
    };
    rim(&sun.outlines).for_each(|ends| add(sun.origin, ends.map(|it| it.position)));
    rim(&sun.tints).for_each(|ends| add(sun.origin, ends.map(|it| it.position)));
    rim(&sun.roofs).for_each(|ends| add(sun.origin, ends.map(|it| it.position)));
    for outline in lights.outlines.iter().filter(|_| !antialias) {
        let ring = &lights.vertices[outline.start as usize..outline.end as usize];
        for (from, to) in ring.iter().zip(ring.iter().cycle().skip(1)) {
            add(lights.origin, [from.position, to.position]);
        }
    }
    let points = edges.into_iter().flat_map(|[from, to]| {
        let steps = ((to - from).length() * 16.0).ceil();
        (0..=steps as u32).map(move |step| from + (to - from) * (f64::from(step) / steps))
    });
    points.map(|Point { x, y }| [x as usize, y as usize]).collect()
}

/// The edges that only one triangle has.
fn rim<V: Copy>(mesh: &SunMesh<V>) -> impl Iterator<Item = [V; 2]> {
    let mut counts = HashMap::<_, u32>::new();
    for &[a, b, c] in mesh.indices.as_chunks().0 {
        for [from, to] in [[a, b], [b, c], [c, a]] {
            *counts.entry([from.min(to), from.max(to)]).or_default() += 1;
        }
    }
    let lone = counts.into_iter().filter(|&(_, count)| count == 1);
    lone.map(|(ends, _)| ends.map(|index| mesh.vertices[index as usize]))
}
