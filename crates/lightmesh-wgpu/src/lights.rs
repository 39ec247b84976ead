//! A [`LightMesh`] on the GPU.

use lightmesh::{LightData, LightMesh, Texture};

use crate::GpuError;
use crate::atlas::{Atlas, Place};
use crate::layers::Pass;
use crate::masks::Masks;
use crate::memory::{Gpu, Table, when_new};
use crate::pipelines::Features;
use crate::shapes::Shapes;
use crate::uniforms::{Screen, Uniform};

/// Up to this many rows of the table are written one by one.
const FEW: usize = 16;

#[derive(Debug)]
pub(crate) struct Lights {
    pub uniform: Uniform,
    pub table: Table,
    /// For each light, the place of its cookie, and its mask's tile if any light has one.
    pub place_table: Table,
    places: Vec<Place>,
    pub masks: Masks,
    pub has_haze: bool,
    pub has_rings: bool,
    pub has_darkness: bool,
    pub shapes: Shapes,
    features: Features,
    /// What the table holds.
    listed: Vec<LightData>,
    lights_for: Option<u64>,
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
        let (table, place_table, places, masks, shapes, listed) = Default::default();
        Self {
            uniform: Uniform::new(gpu),
            table,
            place_table,
            places,
            masks,
            has_haze: false,
            has_rings: false,
            has_darkness: false,
            shapes,
            listed,
            features: Features::default(),
            lights_for: None,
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
            self.has_rings = mesh.lights.iter().any(LightData::has_rings);
            self.has_darkness = mesh.lights.iter().any(LightData::is_darkness);
            self.features.tabletop = self.has_rings || self.has_darkness;
            list(gpu, &mut self.table, &mut self.listed, &mesh.lights)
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
        self.shapes.set(gpu, mesh, antialias)
    }

    pub fn draw(&self, pass: &mut Pass, features: Features) {
        let Features { any_falloff, cookies, masks, tabletop, .. } = self.features;
        self.shapes.draw(pass, Features { any_falloff, cookies, masks, tabletop, ..features });
    }
}

/// Brings the table, and the copy of what it holds, up to date.
fn list(
    gpu: &mut Gpu,
    table: &mut Table,
    listed: &mut Vec<LightData>,
    lights: &[LightData],
) -> Result<(), GpuError> {
    let changed = || lights.iter().zip(&*listed).enumerate().filter(|(_, (new, old))| new != old);
    if table.0.is_some() && listed.len() == lights.len() && changed().nth(FEW).is_none() {
        for (index, (light, _)) in changed() {
            table.write(gpu, 4 * index, bytemuck::cast_slice(std::slice::from_ref(light)));
        }
    } else {
        listed.clear();
        table.set(gpu, bytemuck::cast_slice(lights))?;
    }
    lights.clone_into(listed);
    Ok(())
}
