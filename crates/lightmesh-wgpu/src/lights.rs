//! A [`LightMesh`] on the GPU.

use bytemuck::{Pod, Zeroable};
use lightmesh::{LightData, LightMesh, Patch, Texture};

use crate::GpuError;
use crate::atlas::{Atlas, Place};
use crate::layers::Pass;
use crate::masks::Masks;
use crate::memory::{Buffer, Gpu, Mesh, Table, when_new};
use crate::pipelines::{Features, Program};
use crate::uniforms::{Screen, Uniform};

/// A triangle of a fan, whole, so that its shader can work out how much of a pixel it covers.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Triangle {
    corners: [[f32; 2]; 3],
    light: f32,
    weight: f32,
}

#[derive(Debug)]
pub(crate) struct Lights {
    pub uniform: Uniform,
    pub table: Table,
    /// For each light, the place of its cookie, and its mask's tile if any light has one.
    pub place_table: Table,
    places: Vec<Place>,
    pub masks: Masks,
    pub has_haze: bool,
    /// The fans are in one of these two, and the other is empty.
    stepped: Mesh,
    smooth: Buffer,
    patches: Buffer,
    triangles: Vec<Triangle>,
    features: Features,
    lights_for: Option<u64>,
    shapes_for: Option<(u64, bool)>,
}

/// For each light, the copy of its cookie that suits its size on screen.
pub(crate) fn cookies(mesh: &LightMesh, screen: Screen) -> impl Iterator<Item = Option<&Texture>> {
    let (pixel, count) = (screen.pixel(), if mesh.cookies.is_empty() { 0 } else { usize::MAX });
    mesh.lights.iter().take(count).map(move |light| {
        let across = 2.0 * f64::from(light.range) / pixel;
        (light.cookie >= 0.0).then(|| mesh.cookies[light.cookie as usize].reduced([across; 2]))
    })
}

impl Lights {
    pub fn new(gpu: &Gpu) -> Self {
        let (table, place_table, places, masks, stepped, smooth, patches) = Default::default();
        Self {
            uniform: Uniform::new(gpu),
            table,
            place_table,
            places,
            masks,
            has_haze: false,
            stepped,
            smooth,
            patches,
            triangles: Vec::new(),
            features: Features::default(),
            lights_for: None,
            shapes_for: None,
        }
    }

    pub fn set(
        &mut self,
        gpu: &mut Gpu,
        mesh: &LightMesh,
        (screen, atlas): (Screen, &Atlas),
        antialias: bool,
    ) -> Result<(), GpuError> {
        when_new(&mut self.lights_for, mesh.lights_revision, || {
            let is_plain = |light: &LightData| {
                light.falloff == LightData::SMOOTH && light.inner == 0.0 && light.cone[0] < -1.0
            };
            self.features.any_falloff = !mesh.lights.iter().all(is_plain);
            self.has_haze = mesh.lights.iter().any(|light| light.haze > 0.0);
            self.features.cookies = !mesh.cookies.is_empty();
            self.table.set(gpu, bytemuck::cast_slice(&mesh.lights))
        })?;
        self.masks.set((gpu, atlas), mesh, screen)?;
        self.features.masks = !self.masks.mesh.is_empty();
        let mut places: Vec<_> =
            cookies(mesh, screen).map(|it| it.map_or([0.0; 4], |it| atlas.place(it))).collect();
        if self.features.masks {
            places.resize(mesh.lights.len(), [0.0; 4]);
            let with_tile = |(light, cookie): (&LightData, Place)| {
                let tile = (light.mask as usize)
                    .checked_sub(1)
                    .map(|it| self.masks.tiles[it])
                    .unwrap_or_default();
                [cookie, tile.bounds, tile.placing]
            };
            places = mesh.lights.iter().zip(places).flat_map(with_tile).collect();
        }
        if places != self.places {
            self.place_table.set(gpu, &places)?;
            self.places = places;
        }
        // A patch cancels a fan's edge without sharing its corners, which takes exact coverage.
        let is_smooth = antialias || mesh.is_cut || !mesh.patches.is_empty();
        when_new(&mut self.shapes_for, (mesh.shapes_revision, is_smooth), || {
            self.features.fades = mesh.is_cut && mesh.patches.iter().any(Patch::fades);
            self.triangles.clear();
            if is_smooth {
                self.triangles.extend(mesh.indices.as_chunks().0.iter().map(
                    |indices: &[u32; 3]| {
                        let [a, b, c] = indices.map(|index| mesh.vertices[index as usize]);
                        let corners = [a.position, b.position, c.position];
                        Triangle { corners, light: a.light, weight: a.weight }
                    },
                ));
                self.stepped.indices.set_indices(gpu, &[])?;
            } else {
                self.stepped.set(gpu, &mesh.vertices, &mesh.indices)?;
            }
            self.smooth.set_vertices(gpu, &self.triangles)?;
            self.patches.set_vertices(gpu, &mesh.patches)
        })
    }

    pub fn is_empty(&self) -> bool {
        self.stepped.is_empty() && self.smooth.filled().is_none()
    }

    pub fn draw(&self, pass: &mut Pass, Features { normals, haze, uprights, .. }: Features) {
        let features = Features { normals, haze, uprights, ..self.features };
        pass.draw_mesh(Program::SteppedFans, features, &self.stepped);
        pass.draw_strips(Program::Fans, features, &self.smooth, 0..4);
        // A patch is two triangles.
        pass.draw_strips(Program::Patches, features, &self.patches, 0..4);
        pass.draw_strips(Program::Patches, features, &self.patches, 4..8);
    }
}
