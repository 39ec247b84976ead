//! Draws with both renderers, and compares.

use std::fs::File;

use lightmesh::{Camera, Frame, Look};
use lightmesh_render::{Picture, Renderer};
use lightmesh_wgpu::{Offscreen, wgpu};

const MEAN: f64 = 1.0;
const WORST: u8 = 4;
/// A pixel is at an edge if the CPU's picture changes by more than this next to it.
const EDGE: u8 = 8;

pub fn open() -> Offscreen {
    Offscreen::with_limits(wgpu::Limits::downlevel_webgl2_defaults()).expect("there is an adapter")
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
    let is_at_edge = |index: usize| {
        let near = |at: usize, side: usize| at.saturating_sub(reach)..side.min(at + reach + 1);
        let mut around = near(index / width, height)
            .flat_map(|y| near(index % width, width).map(move |x| y * width + x));
        around.any(|other| gap(expected.pixels[other], expected.pixels[index]) > EDGE)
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
