//! All that stands in the sun, kept in step with the scene and the sprites.

use super::blurs::Blurs;
use super::cards::{Figure, Stand};
use super::finder::{Finder, Item};
use super::prisms::{DERIVED, Prisms, Recipe};
use super::settings::{MAX_SHADOW_STRETCH, Sun};
use super::shading::SunShading;
use super::throw::Throw;
use crate::base::{Point, Rect, fresh_revision};
use crate::scene::{Occluder, Scene};
use crate::sprite::Sprite;

/// Positions are measured from its [origin](Self::origin). Meshes and answers are both made from it.
#[derive(Clone, Debug, Default)]
pub(super) struct Field {
    /// The sun, while it is up. At night the prisms wait as they are.
    pub sun: Option<Sun>,
    pub shading: SunShading,
    pub throw: Throw,
    pub prisms: Prisms,
    pub figures: Vec<Figure>,
    pub finder: Finder,
    pub identity: Identity,
    /// When anything last changed, when a prism did, and when a figure did.
    pub stamp: u64,
    pub prisms_stamp: u64,
    pub figures_stamp: u64,
    stand: Stand,
    blurs: Blurs,
    /// The scene's revision, and the recipe, that the prisms are right for.
    laid: Option<(u64, Recipe)>,
    /// A box round the scene. It shrinks only when all is laid out anew.
    area: Option<Rect>,
}

/// Tells one field from every other, its copies included.
#[derive(Debug)]
pub(super) struct Identity(pub u64);

impl Default for Identity {
    fn default() -> Self {
        Self(fresh_revision())
    }
}

impl Clone for Identity {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Field {
    pub fn origin(&self) -> Point {
        self.stand.origin
    }

    /// `sun` is up, and `stale` names the sprites that have changed, come or gone.
    pub fn update(
        &mut self,
        scene: &Scene,
        sun: Option<&Sun>,
        (sprites, stale): (&[Sprite], &[u32]),
        y_down: bool,
    ) {
        let revision = self.laid.map(|(revision, _)| revision);
        let is_edited = sun.is_some() && revision != Some(scene.revision());
        if !is_edited && sun == self.sun.as_ref() && stale.is_empty() && y_down == self.stand.y_down
        {
            return;
        }
        self.stamp = fresh_revision();
        self.finder.outdate();
        if sun.is_some() != self.sun.is_some() {
            (self.prisms_stamp, self.figures_stamp) = (self.stamp, self.stamp);
        }
        self.sun = sun.cloned();
        self.shading = sun.map(SunShading::new).unwrap_or_default();
        let since = revision.filter(|_| !self.prisms.is_wasteful());
        let edited = || scene.changes().edited_since(since?);
        if is_edited {
            let bounds = |index| scene.registry().at(index).and_then(Occluder::bounds);
            self.area = match edited() {
                Some(edited) => edited.filter_map(bounds).chain(self.area).reduce(Rect::union),
                None => {
                    every_index(scene).filter_map(bounds).chain(scene.bounds()).reduce(Rect::union)
                }
            };
        }
        let origin = self.next_origin(scene, sprites, stale);
        let old = &self.stand;
        let (max_length, softness, blob) = sun
            .map_or((old.max_length, old.softness, &old.blob), |sun| {
                (sun.max_length, sun.softness, &sun.blob)
            });
        self.stand_sprites(
            Stand { origin, y_down, max_length, softness, blob: blob.clone() },
            sprites,
            stale,
        );
        let Some(sun) = sun else {
            self.throw = Throw::default();
            return;
        };
        let recipe = Recipe::new(sun, origin);
        let is_same_recipe =
            self.laid.replace((scene.revision(), recipe)).is_some_and(|it| it.1 == recipe);
        match edited().filter(|_| is_same_recipe) {
            _ if is_same_recipe && !is_edited => {}
            Some(edited) => {
                edited.chain([DERIVED]).for_each(|index| self.lay(scene, index, &recipe))
            }
            None => self.lay_all(scene, &recipe),
        }
        let diagonal = self.area.map_or(0.0, |area| area.size().length());
        let margin = if scene.bounds().is_some() { 1.0 } else { MAX_SHADOW_STRETCH };
        self.throw = Throw::new(sun, diagonal * margin);
    }

    /// The origin stays, at first on zero, unless that would cost an `f32` more than four bits.
    fn next_origin(&self, scene: &Scene, sprites: &[Sprite], stale: &[u32]) -> Point {
        let is_far = |area: &Rect| {
            (area.center() - self.origin()).magnitude() > (16.0 * area.extent()).max(1024.0)
        };
        let round_sprites = || {
            let moved = stale.iter().filter_map(|&index| sprites.get(index as usize));
            Rect::around(moved.map(|sprite| sprite.position)).filter(is_far)?;
            Rect::around(sprites.iter().map(|sprite| sprite.position))
        };
        let area = scene.bounds().or(self.area).or_else(round_sprites).filter(is_far);
        area.map(Rect::center).map_or(self.origin(), |it| Point::new(it.x.round(), it.y.round()))
    }

    fn stand_sprites(&mut self, stand: Stand, sprites: &[Sprite], stale: &[u32]) {
        let (is_moved, old) = (stand != self.stand, self.figures.len());
        if !is_moved && stale.is_empty() {
            return;
        }
        (self.stand, self.figures_stamp) = (stand, self.stamp);
        (sprites.len()..old).for_each(|index| self.finder.remove(Item::Figure(index as u32)));
        self.figures.truncate(sprites.len());
        let kept = if is_moved { 0 } else { self.figures.len() };
        let stale = stale.iter().map(|&index| index as usize).filter(|&index| index < kept);
        for index in stale.chain(kept..sprites.len()) {
            let figure = Figure::new(&sprites[index], &self.stand, self.stamp, &mut self.blurs);
            self.finder.set_figure(index as u32, &figure);
            match self.figures.get_mut(index) {
                Some(old) => *old = figure,
                None => self.figures.push(figure),
            }
        }
    }

    fn lay_all(&mut self, scene: &Scene, recipe: &Recipe) {
        let old = self.prisms.all.len();
        self.prisms.clear(scene.registry().span());
        for index in every_index(scene).chain([DERIVED]) {
            self.prisms.lay(scene, index, recipe, self.stamp);
        }
        self.prisms_stamp = self.stamp;
        self.finder.refill(old, &self.prisms, &self.figures);
    }

    fn lay(&mut self, scene: &Scene, index: u32, recipe: &Recipe) {
        let old = self.prisms.owner(index).clone();
        if old.stamp == self.stamp {
            return;
        }
        self.prisms_stamp = self.stamp;
        self.prisms.lay(scene, index, recipe, self.stamp);
        let new = self.prisms.owner(index).prisms.clone();
        if new != old.prisms {
            old.prisms.for_each(|prism| self.finder.remove(Item::Prism(prism)));
        }
        new.for_each(|prism| self.finder.set_prism(prism, &self.prisms));
    }

    /// Every prism, in the order of their occluders. At night there are none.
    pub fn every_prism(&self) -> impl Iterator<Item = u32> {
        let owners = if self.sun.is_some() { &self.prisms.owners[..] } else { &[] };
        owners.iter().flat_map(|owner| owner.prisms.clone())
    }
}

fn every_index(scene: &Scene) -> impl Iterator<Item = u32> + use<> {
    0..scene.registry().span() as u32
}
