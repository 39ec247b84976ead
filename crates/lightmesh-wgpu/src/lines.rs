//! Lines over the finished picture.

use bytemuck::{Pod, Zeroable};
use lightmesh::{Color, Point};

use crate::GpuError;
use crate::memory::{Buffer, Gpu};

/// A thin line over the picture, which no light or fog touches: for editors and for debugging.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Line {
    /// Its ends in the scene.
    pub ends: [Point; 2],
    /// Its colour.
    pub color: Color,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Stroke {
    ends: [[f32; 2]; 2],
    color: [f32; 3],
}

pub(crate) fn set_lines(
    gpu: &mut Gpu,
    buffer: &mut Buffer,
    lines: &[Line],
    origin: Point,
) -> Result<(), GpuError> {
    let stroke = |&Line { ends, color }| Stroke {
        ends: ends.map(|end| (end - origin).into()),
        color: color.into(),
    };
    buffer.set_vertices(gpu, &lines.iter().map(stroke).collect::<Vec<_>>())
}
