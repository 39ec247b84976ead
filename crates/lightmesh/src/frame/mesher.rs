//! The mesh that shows the lamps on screen.

use foldhash::HashMap;

use super::buffers::LightMesh;
use super::slots::Slots;
use crate::base::{Color, Error, Rect, fresh_revision};
use crate::light::{Chosen, Lamp, Lamps, LightData};
use crate::scene::Scene;

/// The origin moves to the screen once it is this many screens away: `f32` then still holds a
/// 250th of a pixel at 4,000 pixels across.
const STRAY: f64 = 8.0;

/// A mesh, and what it was last made from.
#[derive(Clone, Debug, Default)]
pub(crate) struct LightMesher {
    pub mesh: LightMesh,
    slots: Slots,
    old_lights: Vec<LightData>,
    cookie_places: HashMap<u64, usize>,
    /// The revision of each mask's silhouettes, and the area that they were chosen for.
    masked: (Vec<u64>, Option<Rect>),
}

impl LightMesher {
    /// Makes the mesh show those of the lamps that reach `area`, but for those at some indices, in order.
    pub fn show(
        &mut self,
        lamps: &mut Lamps,
        left_out: &[u32],
        scene: &Scene,
        area: Rect,
    ) -> Result<(), Error> {
        let (lamps, shown) = lamps.refresh(scene, area)?;
        let is_kept = |it: &&Chosen| left_out.binary_search(&it.index).is_err();
        let shown = if left_out.is_empty() {
            shown
        } else {
            &Vec::from_iter(shown.iter().filter(is_kept).copied())
        };
        let mesh = &mut self.mesh;
        let has_strayed = (area.center() - mesh.origin).magnitude() > STRAY * area.extent();
        if has_strayed {
            mesh.origin = area.center();
        }
        self.slots.fill(mesh, lamps, shown, has_strayed);
        let shown = shown.iter().map(|chosen| &lamps[chosen.index as usize]);
        self.mask(shown.clone().filter(|lamp| !lamp.silhouettes.all.is_empty()), area, has_strayed);
        self.list(shown);
        Ok(())
    }

    fn mask<'a>(
        &mut self,
        lamps: impl Iterator<Item = &'a Lamp> + Clone,
        area: Rect,
        has_strayed: bool,
    ) {
        let (Self { mesh, cookie_places: places, masked, .. }, revisions) =
            (self, lamps.clone().map(|it| it.silhouettes.revision));
        let is_in_place = masked.0.is_empty() || (masked.1 == Some(area) && !has_strayed);
        if is_in_place && revisions.clone().eq(masked.0.iter().copied()) {
            return;
        }
        masked.0.clear();
        masked.0.extend(revisions);
        (masked.1, mesh.silhouettes_revision) = (Some(area), fresh_revision());
        mesh.silhouettes.clear();
        mesh.silhouette_textures.clear();
        mesh.masks.clear();
        places.clear();
        for lamp in lamps {
            let (first, at) = (mesh.silhouettes.len() as u32, lamp.light().position);
            let from_lamp = Rect::new(area.min - at, area.max - at);
            for cast in lamp
                .silhouettes
                .all
                .iter()
                .filter(|it| Rect::around(it.corners).is_some_and(|it| it.overlaps(from_lamp)))
            {
                let texture = *places.entry(cast.texture.id()).or_insert_with(|| {
                    mesh.silhouette_textures.push(cast.texture.clone());
                    mesh.silhouette_textures.len() - 1
                });
                mesh.silhouettes.push(cast.to_silhouette(at - mesh.origin, texture as u32));
            }
            mesh.masks.push(first..mesh.silhouettes.len() as u32);
        }
    }

    fn list<'a>(&mut self, shown: impl Iterator<Item = &'a Lamp>) {
        let Self { mesh, old_lights, cookie_places: places, .. } = self;
        std::mem::swap(&mut mesh.lights, old_lights);
        mesh.lights.clear();
        places.clear();
        let mut has_new_cookies = false;
        mesh.is_cut = false;
        let mut masks = 0.0;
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
            let has_mask = f32::from(!lamp.silhouettes.all.is_empty());
            masks += has_mask;
            let position = (light.position - mesh.origin).into();
            for (tint, _) in lamp.shadows.layers.iter().filter(|(_, it)| it.sizes().lights > 0) {
                let color = (tint * Color::from(data.color)).into();
                mesh.lights.push(LightData {
                    position,
                    color,
                    cookie,
                    mask: masks * has_mask,
                    ..*data
                });
            }
        }
        mesh.cookies.truncate(places.len());
        if has_new_cookies || mesh.lights != *old_lights {
            mesh.lights_revision = fresh_revision();
        }
    }
}
