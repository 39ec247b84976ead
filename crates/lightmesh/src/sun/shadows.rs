//! Keeps the meshes in step with the sun, the sprites and the scene.

use super::bins::LazyBins;
use super::cards::{Stand, mesh_silhouettes, mesh_sprites};
use super::casters::{Casters, Source, span};
use super::shading::blob_texture;
use super::sweep::{Throw, sweep};
use super::{MAX_SHADOW_STRETCH, RoofVertex, Sprite, Sun, SunMeshes, SunShading};
use crate::{BadValue, Error, Point, Rect, Scene};

/// The shadows that a [`Sun`] casts from a scene's occluders and from sprites: as meshes to draw,
/// and as answers that agree with them.
///
/// Setters only take note. Meshes and answers follow at the next [`update`](Self::update).
///
/// ```
/// use lightmesh::{Occluder, Scene, Shape, Sun, SunShadows};
/// let hut = Occluder::solid(Shape::rectangle([0, 0], [4, 4])).height(3.0);
/// let shadows = SunShadows::new(&Scene::new([hut])?, Sun::new(0.0, 45_f64.to_radians()))?;
/// assert!(shadows.in_shade([6.9, 2.0]) && !shadows.in_shade([7.1, 2.0]));
/// # Ok::<(), lightmesh::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct SunShadows {
    sun: Option<Sun>,
    sprites: Vec<Sprite>,
    y_down: bool,
    has_new_sun: bool,
    has_new_sprites: bool,
    /// What the sprites' meshes were made for.
    stand: Stand,
    silhouettes_for: Option<(f64, u64)>,
    /// The box round the scene, when last it had casters.
    area: Option<Rect>,
    pub(super) is_day: bool,
    pub(super) casters: Casters,
    pub(super) throw: Throw,
    pub(super) meshes: SunMeshes,
    /// See [`sweep`].
    pub(super) outline_ends: Vec<u32>,
    /// The sprite of each quad in the meshes.
    pub(super) silhouette_owners: Vec<u32>,
    pub(super) sprite_order: Vec<u32>,
    pub(super) bins: LazyBins,
}

impl SunShadows {
    /// The shadows of a scene, ready to draw and to ask.
    ///
    /// # Errors
    /// The sun has a bad number.
    pub fn new(scene: &Scene, sun: Sun) -> Result<Self, Error> {
        let mut shadows = Self::default();
        shadows.set_sun(sun)?;
        shadows.update(scene);
        Ok(shadows)
    }

    /// The sun, if there is one.
    pub fn sun(&self) -> Option<&Sun> {
        self.sun.as_ref()
    }

    /// Replaces the sun, or with `None` takes it away.
    ///
    /// # Errors
    /// The sun has a bad number; nothing changes.
    pub fn set_sun(&mut self, sun: impl Into<Option<Sun>>) -> Result<(), Error> {
        let sun = sun.into();
        sun.as_ref().map_or(Ok(()), Sun::check)?;
        self.has_new_sun |= sun != self.sun;
        self.sun = sun;
        Ok(())
    }

    /// The sprites, in the order in which they were given.
    pub fn sprites(&self) -> &[Sprite] {
        &self.sprites
    }

    /// Replaces all the sprites. Giving the same ones again costs only the comparison.
    ///
    /// # Errors
    /// A sprite has a bad number; nothing changes.
    pub fn set_sprites(&mut self, sprites: impl IntoIterator<Item = Sprite>) -> Result<(), Error> {
        let old = self.sprites.len();
        self.sprites.extend(sprites);
        let checked = self.sprites[old..].iter().enumerate().try_for_each(check_sprite);
        if checked.is_ok() && self.sprites[..old] != self.sprites[old..] {
            self.sprites.drain(..old);
            self.has_new_sprites = true;
        } else {
            self.sprites.truncate(old);
        }
        checked
    }

    /// Replaces one sprite: to move it, or to show its next frame.
    ///
    /// # Errors
    /// There is no such sprite, or the new one has a bad number; nothing changes.
    pub fn set_sprite(&mut self, index: usize, sprite: Sprite) -> Result<(), Error> {
        let exists = index < self.sprites.len();
        BadValue::check(exists, "the sprite's index", index, "less than the number of sprites")?;
        check_sprite((index, &sprite))?;
        self.has_new_sprites |= self.sprites[index] != sprite;
        self.sprites[index] = sprite;
        Ok(())
    }

    /// Says whether y grows down the screen, and so which way sprites stand. By default it does not.
    pub fn set_y_down(&mut self, y_down: bool) {
        self.y_down = y_down;
    }

    /// The meshes, as of the last update.
    pub fn meshes(&self) -> &SunMeshes {
        &self.meshes
    }

    /// Remakes the meshes that are out of date. That is free if nothing has changed, and allocates
    /// nothing for a sun, a sprite or an occluder that has only moved, once the buffers are warm.
    pub fn update(&mut self, scene: &Scene) {
        let sun = self.sun.as_ref().filter(|sun| sun.is_up());
        let source = sun.map(|sun| Source::of(scene, sun));
        let has_new_casters = source.is_some() && source != self.casters.source;
        let has_new_sun = std::mem::take(&mut self.has_new_sun);
        let has_new_sprites = std::mem::take(&mut self.has_new_sprites);
        if !(has_new_casters || has_new_sun || has_new_sprites) && self.y_down == self.stand.y_down
        {
            return;
        }
        self.bins.outdate();
        if has_new_casters {
            let boxes = scene.occluders().filter_map(|(_, occluder)| occluder.bounds());
            self.area = boxes.chain(scene.bounds()).reduce(Rect::union);
        }
        let area = scene.bounds().or(self.area);
        let area = area.or_else(|| Rect::around(self.sprites.iter().map(|sprite| sprite.position)));
        let stand = Stand { origin: area.map_or(Point::ZERO, origin_for), y_down: self.y_down };
        if stand.origin != self.stand.origin {
            self.casters.source = None;
        }
        let must_stand = std::mem::replace(&mut self.stand, stand) != stand || has_new_sprites;
        let SunMeshes { origin, shading, outlines, silhouettes, sprites, .. } = &mut self.meshes;
        (*origin, self.is_day) = (stand.origin, sun.is_some());
        if must_stand {
            mesh_sprites(&self.sprites, stand, sprites, &mut self.sprite_order);
            self.silhouettes_for = None;
        }
        let Some((sun, source)) = sun.zip(source) else {
            if has_new_sun {
                self.end_day();
            }
            return;
        };
        *shading = SunShading::new(sun);
        let must_lay_out = self.casters.source != Some(source);
        if must_lay_out {
            self.casters.refill(scene, source, stand.origin);
        }
        if must_lay_out || has_new_sun {
            let diagonal = self.area.map_or(0.0, |area| area.size().length());
            let margin = if scene.bounds().is_some() { 1.0 } else { MAX_SHADOW_STRETCH };
            self.throw = Throw::new(sun, diagonal * margin);
            sweep(
                &self.casters,
                &self.throw,
                sun.softness as f32,
                outlines,
                &mut self.outline_ends,
            );
        }
        let wanted = Some((sun.max_length, blob_texture(sun).id()));
        if std::mem::replace(&mut self.silhouettes_for, wanted) != wanted {
            mesh_silhouettes(&self.sprites, sun, stand, silhouettes, &mut self.silhouette_owners);
        }
        if must_lay_out {
            self.mesh_roofs();
        }
        self.shade_tops();
    }

    fn end_day(&mut self) {
        (self.casters.source, self.silhouettes_for) = (None, None);
        self.meshes.shading = SunShading::default();
        self.meshes.outlines.clear();
        self.meshes.silhouettes.clear();
        self.meshes.roofs.clear();
    }

    fn mesh_roofs(&mut self) {
        let (Casters { casters, corners, fill, roofs, .. }, mesh) =
            (&self.casters, &mut self.meshes.roofs);
        if roofs.is_empty() && mesh.indices.is_empty() {
            return;
        }
        mesh.clear();
        for caster in roofs.iter().map(|roof| &casters[roof.caster]) {
            let first = mesh.vertices.len() as u32;
            let fill = fill[span(&caster.fill)].iter();
            mesh.indices.extend(fill.map(|near| first + (near / 2 - caster.corners.start)));
            let positions = corners[span(&caster.corners)].iter().map(|corner| corner.position);
            mesh.vertices.extend(positions.map(|position| RoofVertex { position, shade: 0.0 }));
        }
    }

    /// Gives each roof and each sprite the shade that others cast on it.
    fn shade_tops(&mut self) {
        let (mut first, mut are_roofs_new, mut are_sprites_new) = (0, false, false);
        for roof in &self.casters.roofs {
            let (shade, count) =
                (self.roof_shade(roof), self.casters.casters[roof.caster].corners.len());
            for vertex in &mut self.meshes.roofs.vertices[first..first + count] {
                are_roofs_new |= std::mem::replace(&mut vertex.shade, shade) != shade;
            }
            first += count;
        }
        for (quad, &index) in self.sprite_order.iter().enumerate() {
            let sprite = &self.sprites[index as usize];
            if sprite.takes_shade {
                let shade = self.cast_on(sprite.position - self.meshes.origin, Some(index));
                for vertex in &mut self.meshes.sprites.vertices[4 * quad..4 * quad + 4] {
                    are_sprites_new |= std::mem::replace(&mut vertex.shade, shade) != shade;
                }
            }
        }
        if are_roofs_new {
            self.meshes.roofs.revise();
        }
        if are_sprites_new {
            self.meshes.sprites.revise();
        }
    }
}

fn check_sprite((index, sprite): (usize, &Sprite)) -> Result<(), Error> {
    sprite.check().map_err(|cause| Error::BadSprite { index, cause })
}

/// Zero, unless that would cost an `f32` more than four bits.
fn origin_for(area: Rect) -> Point {
    let center = area.center();
    let is_far = center.magnitude() > (16.0 * area.extent()).max(1024.0);
    if is_far { Point::new(center.x.round(), center.y.round()) } else { Point::ZERO }
}
