//! The sun and the sprites as users set them, and the questions that they ask.

use super::cards::Figure;
use super::field::Field;
use super::finder::Item;
use super::lazy::Lazy;
use super::mesher::SunMesher;
use super::meshes::SunMeshes;
use super::settings::Sun;
use crate::base::{BadValue, Color, Error, IntoPoint, OccluderId, Point, Rect};
use crate::scene::Scene;
use crate::sprite::Sprite;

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
    /// The places in `sprites` that have changed since the last update. Some may come twice.
    stale_sprites: Vec<u32>,
    field: Field,
    whole: Lazy<SunMesher>,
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
        if checked.is_ok() {
            for index in 0..old.max(self.sprites.len() - old) {
                if self.sprites[..old].get(index) != self.sprites[old..].get(index) {
                    self.note_stale(index);
                }
            }
            self.sprites.drain(..old);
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
        if self.sprites[index] != sprite {
            self.sprites[index] = sprite;
            self.note_stale(index);
        }
        Ok(())
    }

    fn note_stale(&mut self, index: usize) {
        // Where no update ever comes, the list must not grow without end.
        if self.stale_sprites.len() > 2 * self.sprites.len() {
            self.stale_sprites.retain(|&stale| (stale as usize) < self.sprites.len());
            self.stale_sprites.sort_unstable();
            self.stale_sprites.dedup();
        }
        self.stale_sprites.push(index as u32);
    }

    /// Says whether y grows down the screen, and so which way sprites stand. By default it does not.
    pub fn set_y_down(&mut self, y_down: bool) {
        self.y_down = y_down;
    }

    /// The meshes of the whole scene, as of the last update. They are made when first asked for,
    /// and only those that are out of date.
    pub fn meshes(&self) -> &SunMeshes {
        &self.whole.get_or_refresh(|mesher| mesher.show(&self.field, None)).meshes
    }

    /// Updates, and meshes what stands or casts in `area` and a little way round it.
    pub(crate) fn mesh_within(&mut self, scene: &Scene, area: Rect, mesher: &mut SunMesher) {
        self.update(scene);
        mesher.show(&self.field, Some(area));
    }

    pub(crate) fn y_down(&self) -> bool {
        self.y_down
    }

    /// When anything last changed.
    pub(crate) fn stamp(&self) -> u64 {
        self.field.stamp
    }

    pub(crate) fn sprites_stamp(&self) -> u64 {
        self.field.figures_stamp
    }

    /// Visits the sprites that may stand in `area`. It must be up to date.
    pub(crate) fn for_each_sprite_in(&self, area: Rect, mut visit: impl FnMut(u32, &Sprite)) {
        let area = Rect::new(area.min - self.field.origin(), area.max - self.field.origin());
        self.field.for_each_figure_in(area, |index| visit(index, &self.sprites[index as usize]));
    }

    pub(crate) fn figure(&self, index: u32) -> (u32, &Sprite, &Figure) {
        (index, &self.sprites[index as usize], &self.field.figures[index as usize])
    }

    pub(crate) fn sprite_shade(&self, index: u32) -> f32 {
        self.field.figure_shade(index)
    }

    /// Gets ready for so many questions.
    pub(crate) fn expect_questions(&self, count: usize) {
        if self.field.sun.is_some() {
            self.field.expect_questions(count);
        }
    }

    /// Catches up with the sun, the sprites and the scene. That takes time only for what has
    /// changed, and allocates nothing for what has only moved, once the buffers are warm.
    pub fn update(&mut self, scene: &Scene) {
        let (sun, before) = (self.sun.as_ref().filter(|sun| sun.is_up()), self.field.stamp);
        self.field.update(scene, sun, (&self.sprites, &self.stale_sprites), self.y_down);
        self.stale_sprites.clear();
        if self.field.stamp != before {
            self.whole.outdate();
        }
    }

    /// The share of sunlight that the picture lacks at `point`, from 0 in the open to 1 in full
    /// shadow or with no sun. Glass counts by its luminance. On a sprite or a roof it is the shade of that.
    pub fn shade(&self, point: impl IntoPoint) -> f32 {
        self.field.shade(point.into_point() - self.field.origin()).total()
    }

    /// As [`Self::shade`], but on the ground, whatever sprite or roof is drawn over it.
    pub fn ground_shade(&self, point: impl IntoPoint) -> f32 {
        self.field.ground_shade(point.into_point() - self.field.origin(), |_| true).total()
    }

    /// The sunlight on a body at this place and height, which its own occluders and sprite do not shade.
    pub(crate) fn sunlight_on_body(
        &self,
        (point, height): (Point, f64),
        own: &[OccluderId],
        sprite: Option<u32>,
    ) -> Color {
        let is_own = |prism: u32| {
            own.iter().any(|id| id.index == self.field.prisms.all[prism as usize].owner)
        };
        let counts = |item| match item {
            Item::Prism(index) => !is_own(index),
            Item::Figure(index) => Some(index) != sprite,
        };
        self.field.shading.light
            * self.field.shade_at_height(point - self.field.origin(), height, counts).passed()
    }

    /// The sunlight on the ground, if there were no sprites.
    pub(crate) fn sunlight_past_occluders(&self, point: Point) -> Color {
        let shade = self
            .field
            .ground_shade(point - self.field.origin(), |item| matches!(item, Item::Prism(_)));
        self.field.shading.light * shade.passed()
    }

    /// Whether the [shade](Self::shade) is at least a half.
    pub fn in_shade(&self, point: impl IntoPoint) -> bool {
        self.shade(point) >= 0.5
    }

    /// The sun's share of the light at `point`.
    pub fn sunlight(&self, point: impl IntoPoint) -> Color {
        self.field.shading.light
            * self.field.shade(point.into_point() - self.field.origin()).passed()
    }
}

fn check_sprite((index, sprite): (usize, &Sprite)) -> Result<(), Error> {
    sprite.check().map_err(|cause| Error::BadSprite { index, cause })
}
