//! The mesh that shows the lamps on screen.

use foldhash::HashMap;

use super::buffers::LightMesh;
use super::slices::MeshSlices;
use crate::base::{Color, Error, Point, Rect, both, fresh_revision};
use crate::light::{Chosen, Lamp, Lamps, LightData};
use crate::scene::Scene;
use crate::shadow::Sizes;

/// The origin moves to the screen once it is this many screens away: `f32` then still holds a
/// 250th of a pixel at 4,000 pixels across.
const STRAY: f64 = 8.0;
/// Fewer lamps than this are not worth copying on two threads.
const COPIED_ALONE: usize = 256;

/// A mesh, and what it was last made from.
#[derive(Clone, Debug, Default)]
pub(crate) struct LightMesher {
    pub mesh: LightMesh,
    revisions: Vec<[u64; 2]>,
    old_lights: Vec<LightData>,
    cookie_places: HashMap<u64, usize>,
}

impl LightMesher {
    /// Makes the mesh show those of the lamps that reach `area`.
    pub fn show(&mut self, lamps: &mut Lamps, scene: &Scene, area: Rect) -> Result<(), Error> {
        let (lamps, shown) = lamps.refresh(scene, area)?;
        let mesh = &mut self.mesh;
        let has_strayed = (area.center() - mesh.origin).magnitude() > STRAY * area.extent();
        if has_strayed {
            mesh.origin = area.center();
        }
        let revisions = shown.iter().map(|chosen| chosen.revision);
        if has_strayed || !revisions.clone().eq(self.revisions.iter().copied()) {
            self.revisions.clear();
            self.revisions.extend(revisions);
            mesh.shapes_revision = fresh_revision();
            let origin = mesh.origin;
            copy(lamps, shown, origin, MeshSlices::of(mesh, total(shown)));
        }
        self.list(shown.iter().map(|chosen| &lamps[chosen.index as usize]));
        Ok(())
    }

    fn list<'a>(&mut self, shown: impl Iterator<Item = &'a Lamp>) {
        let Self { mesh, old_lights, cookie_places: places, .. } = self;
        std::mem::swap(&mut mesh.lights, old_lights);
        mesh.lights.clear();
        places.clear();
        let mut has_new_cookies = false;
        mesh.is_cut = false;
        for lamp in shown {
            mesh.is_cut |= lamp.shadows.is_cut;
            let (light, data) = (lamp.light(), &lamp.data);
            let cookie = light.cookie.as_ref().map_or(-1.0, |cookie| {
                let count = places.len();
                let place = *places.entry(cookie.id()).or_insert(count);
                if mesh.cookies.get(place).is_none_or(|old| old.id() != cookie.id()) {
                    mesh.cookies.truncate(place);
                    mesh.cookies.push(cookie.clone());
                    has_new_cookies = true;
                }
                place as f32
            });
            let position = (light.position - mesh.origin).into();
            for (tint, _) in lamp.shadows.layers.iter().filter(|(_, it)| it.sizes().lights > 0) {
                let color = (tint * Color::from(data.color)).into();
                mesh.lights.push(LightData { position, color, cookie, ..*data });
            }
        }
        mesh.cookies.truncate(places.len());
        if has_new_cookies || mesh.lights != *old_lights {
            mesh.lights_revision = fresh_revision();
        }
    }
}

fn total(shown: &[Chosen]) -> Sizes {
    shown.iter().fold(Sizes::default(), |sum, chosen| sum + chosen.sizes)
}

/// Fills `slices` with the shapes of the lamps that are shown.
fn copy(lamps: &[Lamp], shown: &[Chosen], origin: Point, mut slices: MeshSlices) {
    if shown.len() > COPIED_ALONE {
        let (first, rest) = shown.split_at(shown.len() / 2);
        let front = slices.take(total(first));
        both(|| copy(lamps, first, origin, front), || copy(lamps, rest, origin, slices));
        return;
    }
    for chosen in shown {
        let shadows = &lamps[chosen.index as usize].shadows;
        for (_, shapes) in shadows.layers.iter().filter(|(_, it)| it.sizes().lights > 0) {
            slices.take(shapes.sizes()).write(shapes, shadows.region.eye() - origin);
        }
    }
}
