//! [`SunMeshes`] on the GPU.

use lightmesh::{Color, SilhouetteVertex, SunMesh, SunMeshes, Texture};

use crate::GpuError;
use crate::atlas::Atlas;

use crate::layers::Pass;
use crate::memory::{Gpu, Mesh, when_new};
use crate::pipelines::{Features, Program};

#[derive(Debug, Default)]
pub(crate) struct Sun {
    pub is_up: bool,
    outlines: Mesh,
    silhouettes: Mesh,
    pub tints: Mesh,
    roofs: Mesh,

    /// For each mesh, its revision and the atlas's generation.
    made_for: [Option<[u64; 2]>; 4],
}

pub(crate) fn is_up(sun: &SunMeshes) -> bool {
    sun.shading.light != Color::BLACK
}

/// All that the atlas must hold.
pub(crate) fn pictures(sun: &SunMeshes) -> impl Iterator<Item = &Texture> {
    let batches = sun.silhouettes.batches.iter();
    let shading = is_up(sun).then_some([&sun.shading.gradient, &sun.shading.foot_mask]);
    batches.map(|batch| &batch.texture).chain(shading.into_iter().flatten())
}

impl Sun {
    pub fn set(&mut self, gpu: &mut Gpu, sun: &SunMeshes, atlas: &Atlas) -> Result<(), GpuError> {
        let SunMeshes { outlines, silhouettes, tints, roofs, .. } = sun;
        let [outlines_for, tints_for, roofs_for, silhouettes_for] = &mut self.made_for;
        self.is_up = is_up(sun);
        when_new(outlines_for, [outlines.revision, 0], || {
            self.outlines.set(gpu, &outlines.vertices, &outlines.indices)
        })?;
        when_new(tints_for, [tints.revision, 0], || {
            self.tints.set(gpu, &tints.vertices, &tints.indices)
        })?;
        when_new(roofs_for, [roofs.revision, 0], || {
            self.roofs.set(gpu, &roofs.vertices, &roofs.indices)
        })?;
        when_new(silhouettes_for, [silhouettes.revision, atlas.generation], || {
            self.silhouettes.set(gpu, &placed(silhouettes, atlas), &silhouettes.indices)
        })
    }

    /// Draws the share of the sunlight that arrives, into a layer that starts at 1.
    pub fn draw(&self, pass: &mut Pass) {
        let features = Features::default();
        pass.draw_mesh(Program::Outlines, features, &self.outlines);
        pass.draw_mesh(Program::Silhouettes, features, &self.silhouettes);
        pass.draw_mesh(Program::Tints, features, &self.tints);
        pass.draw_mesh(Program::Roofs, features, &self.roofs);
    }
}

fn join([a, b]: [f32; 2], [c, d]: [f32; 2]) -> [f32; 4] {
    [a, b, c, d]
}

/// Each vertex, after the place of its picture in the atlas.
fn placed(mesh: &SunMesh<SilhouetteVertex>, atlas: &Atlas) -> Vec<[[f32; 4]; 6]> {
    let mut vertices: Vec<_> = mesh.vertices.iter().map(flatten).collect();
    for batch in &mesh.batches {
        let place = atlas.place(&batch.texture);
        for &index in &mesh.indices[batch.indices.start as usize..batch.indices.end as usize] {
            vertices[index as usize][0] = place;
        }
    }
    vertices
}

fn flatten(it: &SilhouetteVertex) -> [[f32; 4]; 6] {
    [
        [0.0; 4],
        join(it.root, it.pinned),
        [it.across, it.height, it.max_stretch, it.opacity],
        join(it.uv, it.mask_uv),
        it.uv_bounds,
        join(it.narrowing, [it.masked, 0.0]),
    ]
}
