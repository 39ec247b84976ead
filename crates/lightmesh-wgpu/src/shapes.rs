//! The fans and patches of a [`LightMesh`] on the GPU.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use lightmesh::{LightMesh, LightVertex, Patch};
use wgpu::BufferUsages;

use crate::GpuError;
use crate::layers::Pass;
use crate::memory::{Buffer, Gpu, Mesh};
use crate::pipelines::{Features, Program};

/// A triangle of a fan, whole, so that its shader can work out how much of a pixel it covers.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
struct Triangle {
    corners: [[f32; 2]; 3],
    light: f32,
    weight: f32,
}

impl Triangle {
    fn of(mesh: &LightMesh, indices: &[u32; 3]) -> Self {
        let [a, b, c] = indices.map(|index| mesh.vertices[index as usize]);
        Self { corners: [a.position, b.position, c.position], light: a.light, weight: a.weight }
    }
}

#[derive(Debug, Default)]
pub(crate) struct Shapes {
    /// Each triangle of a fan is drawn from one of these two.
    stepped: Mesh,
    smooth: Buffer,
    patches: Buffer,
    has_fades: bool,
    /// The revision that they hold, and whether all of it is smooth.
    held: Option<(u64, bool)>,
    triangles: Vec<Triangle>,
    indices: Vec<[u32; 3]>,
}

impl Shapes {
    pub fn set(
        &mut self,
        gpu: &mut Gpu,
        mesh: &LightMesh,
        antialias: bool,
    ) -> Result<(), GpuError> {
        let is_smooth = antialias || mesh.is_cut;
        let wanted = Some((mesh.shapes_revision, is_smooth));
        let held = self.held.take();
        if held != wanted {
            let follows = held.is_some() && held == mesh.changes.since.map(|it| (it, is_smooth));
            let runs = Runs(follows.then_some(&mesh.changes.runs));
            match is_smooth {
                true => self.set_smooth(gpu, mesh, runs)?,
                false => self.set_stepped(gpu, mesh, runs)?,
            }
            self.has_fades = mesh.is_cut && mesh.patches.iter().any(Patch::fades);
            let is_kept =
                self.patches.resize::<Patch>(gpu, BufferUsages::VERTEX, mesh.patches.len())?;
            for run in runs.of(2, is_kept, mesh.patches.len()) {
                self.patches.write(gpu, run.start, &mesh.patches[run]);
            }
        }
        self.held = wanted;
        Ok(())
    }

    fn set_smooth(&mut self, gpu: &mut Gpu, mesh: &LightMesh, runs: Runs) -> Result<(), GpuError> {
        self.stepped.indices.set_indices(gpu, &[])?;
        let count = mesh.indices.len();
        let is_kept = self.smooth.resize::<Triangle>(gpu, BufferUsages::VERTEX, count / 3)?;
        for run in runs.of(1, is_kept, count) {
            let corners = mesh.indices[run.clone()].as_chunks().0.iter();
            self.triangles.clear();
            self.triangles.extend(corners.map(|it| Triangle::of(mesh, it)));
            self.smooth.write(gpu, run.start / 3, &self.triangles);
        }
        Ok(())
    }

    /// A patch cancels a fan's edge without sharing its corners, which takes exact coverage. So the
    /// lights that have any stay smooth.
    fn set_stepped(&mut self, gpu: &mut Gpu, mesh: &LightMesh, runs: Runs) -> Result<(), GpuError> {
        let Mesh { vertices, indices } = &mut self.stepped;
        let is_kept =
            vertices.resize::<LightVertex>(gpu, BufferUsages::VERTEX, mesh.vertices.len())?;
        for run in runs.of(0, is_kept, mesh.vertices.len()) {
            vertices.write(gpu, run.start, &mesh.vertices[run]);
        }
        let is_soft = |&[a, b, _]: &[u32; 3]| {
            a != b && !mesh.parts[mesh.vertices[a as usize].light as usize][1].is_empty()
        };
        let is_kept = indices.resize::<u32>(gpu, BufferUsages::INDEX, mesh.indices.len())?;
        for run in runs.of(1, is_kept, mesh.indices.len()) {
            let (first, mut corners) = (run.start / 3, mesh.indices[run].as_chunks().0);
            if !mesh.patches.is_empty() {
                self.indices.clear();
                self.indices
                    .extend(corners.iter().map(|it| if is_soft(it) { [0; 3] } else { *it }));
                corners = &self.indices;
            }
            indices.write(gpu, first, corners);
        }
        let all = if mesh.patches.is_empty() { &[] } else { mesh.indices.as_chunks().0 };
        let soft = all.iter().filter(|it| is_soft(it)).map(|it| Triangle::of(mesh, it));
        if runs.0.is_none() || !soft.clone().eq(self.triangles.iter().copied()) {
            self.triangles.clear();
            self.triangles.extend(soft);
            self.smooth.set_vertices(gpu, &self.triangles)?;
        }
        Ok(())
    }

    pub fn is_empty(&self) -> bool {
        self.stepped.is_empty() && self.smooth.filled().is_none()
    }

    pub fn draw(&self, pass: &mut Pass, features: Features) {
        let features = Features { fades: self.has_fades, ..features };
        pass.draw_mesh(Program::SteppedFans, features, &self.stepped);
        pass.draw_strips(Program::Fans, features, &self.smooth, 0..4);
        // A patch is two triangles.
        pass.draw_strips(Program::Patches, features, &self.patches, 0..4);
        pass.draw_strips(Program::Patches, features, &self.patches, 4..8);
    }
}

/// What has changed since the buffers were filled, if that is known.
#[derive(Clone, Copy)]
struct Runs<'a>(Option<&'a Vec<[Range<u32>; 3]>>);

impl Runs<'_> {
    /// What to write of one of the three buffers, which has this many items.
    fn of(self, buffer: usize, is_kept: bool, count: usize) -> impl Iterator<Item = Range<usize>> {
        let known = self.0.filter(|_| is_kept);
        let runs = known
            .into_iter()
            .flatten()
            .map(move |it| it[buffer].start as usize..it[buffer].end as usize);
        runs.chain(known.is_none().then_some(0..count))
    }
}
