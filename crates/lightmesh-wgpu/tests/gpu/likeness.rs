//! Draws with both renderers, and compares.

use std::collections::{HashMap, HashSet};
use std::fs::File;

use lightmesh::{Camera, Frame, Look, Point, SunMesh};
use lightmesh_render::{Picture, Renderer};
use lightmesh_wgpu::{Offscreen, wgpu};

const MEAN: f64 = 1.0;
const WORST: u8 = 4;
/// A pixel is at an edge if the CPU's picture changes by more than this next to it, or if
/// a [sampled edge](sampled_edges) crosses it.
const EDGE: u8 = 8;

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

/// Fails unless the two renderers agree, and then leaves both pictures to look at.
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
    let [width, height] = size.map(|side| side as usize);
    let gap = |a: [u8; 3], b: [u8; 3]| (0..3).map(|k| a[k].abs_diff(b[k])).max().unwrap();
    let reach = look.pixel_size as usize;
    let crossed = sampled_edges(frame, camera, size, gpu.renderer.antialias);
    let is_at_edge = |index: usize| {
        let near = |at: usize, side: usize| at.saturating_sub(reach)..side.min(at + reach + 1);
        let mut around = near(index / width, height)
            .flat_map(|y| near(index % width, width).map(move |x| y * width + x));
        crossed.contains(&[index % width, index / width])
            || around.any(|other| gap(expected.pixels[other], expected.pixels[index]) > EDGE)
    };
    let gaps = || expected.pixels.iter().zip(&drawn.pixels).map(|(&a, &b)| gap(a, b));
    let mean = gaps().map(f64::from).sum::<f64>() / (width * height) as f64;
    let off_edges = gaps().enumerate().filter(|&(index, gap)| gap > 1 && !is_at_edge(index));
    let (index, worst) = off_edges.max_by_key(|&(_, gap)| gap).unwrap_or((0, 1));
    println!("{name}: mean {mean:.3}, worst {worst} or less away from edges");
    if mean >= MEAN || worst > WORST {
        let folder = env!("CARGO_TARGET_TMPDIR");
        for (picture, backend) in [(&expected, "cpu"), (&drawn, "gpu")] {
            let file = File::create(format!("{folder}/{name}.{backend}.png")).unwrap();
            picture.write_png(file).unwrap();
        }
        let place = (index % width, index / width);
        panic!("{name}: mean {mean:.3}, and {worst} at {place:?}; see {folder}/{name}.*.png");
    }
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
