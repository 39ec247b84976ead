//! Triangles, copied into the caller's arrays.

use lightmesh::Point;

use crate::boundary::{Out, check_capacity};
use crate::result::Outcome;
use crate::values::LmPoint;

/// Your arrays, for triangles to be written into. An array that is NULL is left out. Zero the
/// struct, then set the arrays and their capacities.
#[repr(C)]
pub struct LmMesh {
    /// x and y of each vertex.
    pub positions: Out<f32>,
    /// u and v of each vertex.
    pub uvs: Out<f32>,
    /// Linear red, green, blue and alpha of each vertex.
    pub colors: Out<f32>,
    /// Three vertices for each triangle, counter-clockwise where y points up.
    pub indices: Out<u32>,
    /// How many vertices the first three arrays have room for.
    pub vertex_capacity: usize,
    /// How many indices there is room for.
    pub index_capacity: usize,
    /// Gives each position a third number, 0.
    pub has_z: bool,
    /// Winds the triangles the other way.
    pub clockwise: bool,
    /// Set by the call: how many vertices there are, whether or not they fit.
    pub vertex_count: usize,
    /// Set by the call: how many indices there are, whether or not they fit.
    pub index_count: usize,
    /// Set by the call: what has been taken from every position, so that `float` holds far places.
    pub origin: LmPoint,
}

pub struct Vertex {
    pub position: [f32; 2],
    pub uv: [f32; 2],
    pub color: [f32; 4],
}

impl LmMesh {
    pub fn fill(
        &mut self,
        origin: Point,
        vertices: impl ExactSizeIterator<Item = Vertex> + Clone,
        indices: &[u32],
    ) -> Outcome {
        (self.vertex_count, self.index_count) = (vertices.len(), indices.len());
        self.origin = origin.into();
        check_capacity("vertices", self.vertex_count, self.vertex_capacity)?;
        check_capacity("indices", self.index_count, self.index_capacity)?;
        let positions = vertices.clone().map(|vertex| vertex.position);
        match self.has_z {
            true => write(&mut self.positions, positions.map(|[x, y]| [x, y, 0.0]))?,
            false => write(&mut self.positions, positions)?,
        }
        write(&mut self.uvs, vertices.clone().map(|vertex| vertex.uv))?;
        write(&mut self.colors, vertices.map(|vertex| vertex.color))?;
        let wound = |&[a, b, c]: &[u32; 3]| if self.clockwise { [a, c, b] } else { [a, b, c] };
        write(&mut self.indices, indices.as_chunks().0.iter().map(wound))
    }
}

fn write<T, const N: usize>(
    array: &mut Out<T>,
    items: impl ExactSizeIterator<Item = [T; N]>,
) -> Outcome {
    if !array.is_null() {
        let places = array.room(N * items.len())?.as_chunks_mut().0;
        places
            .iter_mut()
            .zip(items)
            .for_each(|(place, item)| *place = item.map(std::mem::MaybeUninit::new));
    }
    Ok(())
}
