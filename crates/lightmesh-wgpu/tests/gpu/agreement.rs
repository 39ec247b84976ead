//! How near the GPU's picture must be to the CPU's.

use std::collections::HashSet;
use std::fs::File;

use lightmesh::Color;
use lightmesh_render::Picture;

const MEAN: f64 = 1.0;
const WORST: u8 = 4;
/// At an edge, how far a pixel may lie outside the range of the CPU's nine round it, in linear light.
/// Where the GPU takes four samples of what the CPU measures, this is one of them.
const WORST_AT_EDGES: f32 = 0.25;
/// A pixel is at an edge if the CPU's picture steps or bends there by more than this. The bend
/// finds hairlines, which are an edge on each side.
const EDGE: u8 = 8;

/// `edges` are pixels that are known to be at one. A failure leaves both pictures to look at.
pub fn assert_agree(
    name: &str,
    [cpu, gpu]: [&Picture; 2],
    block: usize,
    edges: &HashSet<[usize; 2]>,
) {
    assert_eq!(cpu.size, gpu.size);
    let [width, height] = cpu.size.map(|side| side as usize);
    let gap = |a: [u8; 3], b: [u8; 3]| (0..3).map(|k| a[k].abs_diff(b[k])).max().unwrap();
    let around = |index: usize| {
        let near = move |at: usize, side: usize| at.saturating_sub(block)..side.min(at + block + 1);
        near(index / width, height).flat_map(move |y| near(index % width, width).map(move |x| y * width + x))
    };
    let is_at_edge = |index: usize| {
        let [x, y] = [index % width, index / width];
        let bends = |step: usize| {
            let sides = index.checked_sub(step).zip(cpu.pixels.get(index + step));
            sides.is_some_and(|(before, after)| {
                let [a, b, c] =
                    [cpu.pixels[before], cpu.pixels[index], *after].map(|it| it.map(i32::from));
                (0..3).any(|k| (a[k] - 2 * b[k] + c[k]).abs() > EDGE.into())
            })
        };
        edges.contains(&[x, y])
            || bends(block)
            || bends(block * width)
            || around(index).any(|it| gap(cpu.pixels[it], cpu.pixels[index]) > EDGE)
    };
    let gaps = || cpu.pixels.iter().zip(&gpu.pixels).map(|(&a, &b)| gap(a, b));
    let mean = gaps().map(f64::from).sum::<f64>() / (width * height) as f64;
    let off_edges = gaps().enumerate().filter(|&(index, gap)| gap > 1 && !is_at_edge(index));
    let (index, worst) = off_edges.max_by_key(|&(_, gap)| gap).unwrap_or((0, 1));
    let overshoot = |index: usize, k: usize| {
        let linear = |pixel: [u8; 3]| Color::srgb(pixel[k], 0, 0).r;
        let overs = || around(index).map(|it| linear(gpu.pixels[index]) - linear(cpu.pixels[it]));
        overs().fold(f32::MAX, f32::min).max(-overs().fold(f32::MIN, f32::max))
    };
    let apart = gaps().enumerate().filter(|&(_, gap)| gap > WORST);
    let anywhere = apart.flat_map(|(index, _)| [0, 1, 2].map(|k| overshoot(index, k))).fold(0.0, f32::max);
    println!(
        "{name}: mean {mean:.3}, at most {worst} away from edges, and {anywhere:.3} of white on them"
    );
    if mean >= MEAN || worst > WORST || anywhere > WORST_AT_EDGES {
        let folder = env!("CARGO_TARGET_TMPDIR");
        for (picture, backend) in [(cpu, "cpu"), (gpu, "gpu")] {
            let file = File::create(format!("{folder}/{name}.{backend}.png")).unwrap();
            picture.write_png(file).unwrap();
        }
        let place = (index % width, index / width);
        panic!("{name}: mean {mean:.3}, and {worst} at {place:?}; see {folder}/{name}.*.png");
    }
}
