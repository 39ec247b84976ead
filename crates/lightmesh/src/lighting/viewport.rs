//! One camera's or one player's share of a lighting.

use super::carding::faces_in;
use super::explore::Judge;
use super::roots::Surroundings;
use super::{EVERYWHERE, LightId, Lighting};
use crate::base::{Color, Error, IntoPoint, MAX_COORDINATE, Point, Rect, fresh_revision};
use crate::fog::{Fog, FogRaster};
use crate::frame::{
    Background, BounceMesh, BounceVertex, Camera, CardMesh, FogColors, Frame, LightMesher, Veil,
};
use crate::light::{Lamp, Lamps, Light, Viewer};
use crate::scene::Scene;
use crate::sight::Region;
use crate::sun::SunMesher;

/// The viewers and the meshes of one camera or one player. Any number of viewports share the lights
/// and the shadows of a [`Lighting`], so a split screen or a server casts each shadow once, and each
/// picture is remade only where it has changed.
///
/// A `Lighting` has one of its own, behind its methods of the same names.
///
/// ```
/// use lightmesh::{Eye, Light, Lighting, Rect, Scene, Viewer, Viewport};
///
/// let (scene, mut lighting) = (Scene::new([])?, Lighting::new());
/// lighting.add(Light::new([0, 0], 9.0))?;
/// let [mut left, mut right] = [Viewport::new(), Viewport::new()];
/// right.set_viewers(&[Viewer::new(Eye::at([5, 0]).range(8.0))])?;
/// let first = left.frame(&mut lighting, &scene, Rect::new([-8, -4], [0, 4]))?;
/// let second = right.frame(&mut lighting, &scene, Rect::new([0, -4], [8, 4]))?;
/// assert!(first.veil.is_none() && second.veil.is_some());
/// # Ok::<(), lightmesh::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Viewport {
    viewers: Option<Vec<Viewer>>,
    fog_colors: FogColors,
    /// The lights and the sprites that it does not draw. The sprites are in order.
    left_out: (Vec<LightId>, Vec<usize>),
    /// The places of those lights among the lamps, in order.
    unlit: Vec<u32>,
    /// For each viewer, its sight and then its darkvision.
    views: Lamps,
    lights: LightMesher,
    sight: LightMesher,
    sun: SunMesher,
    remembered: FogRaster,
    bounce: BounceMesh,
    /// The area and the epoch that it shows.
    bounced: Option<(Rect, u64)>,
    cards: CardMesh,
    earlier_cards: CardMesh,
    faces: Vec<([Point; 2], f64)>,
    /// The area, the ambient light and the revisions that the cards are right for.
    carded: Option<(Rect, Color, [u64; 6])>,
    /// Changes with the viewers and the fog's colours.
    revision: u64,
    /// A copy, so that a frame borrows nothing from the lighting.
    background: Option<Background>,
}

impl Viewport {
    /// One with no viewers, whose frames show everything.
    pub fn new() -> Self {
        Self::default()
    }

    /// Makes frames show only what these viewers see. With none, they show nothing.
    ///
    /// # Errors
    /// A viewer has a bad number; nothing changes.
    pub fn set_viewers(&mut self, viewers: &[Viewer]) -> Result<(), Error> {
        viewers.iter().try_for_each(Viewer::check)?;
        if self.viewers.as_deref() != Some(viewers) {
            viewers.clone_into(self.viewers.get_or_insert_default());
            self.revision = fresh_revision();
        }
        Ok(())
    }

    /// Makes frames show everything again.
    pub fn remove_viewers(&mut self) {
        if self.viewers.take().is_some() {
            self.revision = fresh_revision();
        }
    }

    /// Sets how the ground that no viewer sees is drawn.
    ///
    /// # Errors
    /// A colour has a bad number.
    pub fn set_fog_colors(&mut self, colors: FogColors) -> Result<(), Error> {
        colors.check()?;
        if std::mem::replace(&mut self.fog_colors, colors) != colors {
            self.revision = fresh_revision();
        }
        Ok(())
    }

    /// Leaves these lights out of its frames, and the sprites with these indices. The sprites' shadows
    /// stay, and so does any light that has bounced.
    pub fn leave_out(&mut self, lights: &[LightId], sprites: &[usize]) {
        let mut sprites = sprites.to_vec();
        sprites.sort_unstable();
        if self.left_out.0 != lights || self.left_out.1 != sprites {
            (self.left_out, self.revision) = ((lights.to_vec(), sprites), fresh_revision());
        }
    }

    /// Puts the viewers' regions in view in `fog`, which remembers the cells that they
    /// [perceive](Lighting::perceives): ground that is dark to them stays unexplored.
    ///
    /// # Errors
    /// As [`Scene::view`] and [`Fog::see`].
    pub fn explore(
        &mut self,
        lighting: &mut Lighting,
        scene: &Scene,
        fog: &mut Fog,
    ) -> Result<(), Error> {
        self.place_views(scene)?;
        self.views.refresh(scene, EVERYWHERE)?;
        for (viewer, region) in self.sights() {
            if !(Judge { levels: lighting.levels(), viewer }).needs_no_lamps()
                && let Some(area) = region.bounds()
            {
                lighting.cast_within(scene, area)?;
            }
        }
        fog.see_where(self.sights().map(|(viewer, region)| {
            let judge = Judge { levels: lighting.levels(), viewer };
            (region, (!judge.needs_no_lamps()).then_some(move |block: &mut _| judge.sift(block)))
        }))
    }

    /// Each viewer that has been placed and has any range, with its region.
    fn sights(&self) -> impl Iterator<Item = (&Viewer, &Region)> {
        let pairs = self.viewers.iter().flatten().zip(self.views.all().iter().step_by(2));
        pairs
            .filter(|(_, view)| view.reaches(EVERYWHERE))
            .map(|(it, view)| (it, &view.shadows.region))
    }

    fn place_views(&mut self, scene: &Scene) -> Result<(), Error> {
        const SIGHT: Color = Color::linear(1.0, 0.0, 0.0);
        const DARKVISION: Color = Color::linear(0.0, 1.0, 0.0);
        let viewers = self.viewers.as_deref().unwrap_or_default();
        let (views, count) = (&mut self.views, 2 * viewers.len());
        (count..views.all().len()).rev().for_each(|last| _ = views.swap_remove(last));
        (views.all().len()..count)
            .for_each(|_| views.push(Lamp::new(Light::new(Point::ZERO, 0.0))));
        for (index, viewer) in viewers.iter().enumerate() {
            let world = viewer.eye.clip.or(scene.bounds());
            let all = world.map(|world| (2.0 * world.extent()).min(MAX_COORDINATE));
            let range = viewer.eye.range.or(all).ok_or(Error::NeedsRange)?;
            let (fade, near) =
                (viewer.eye.range.map_or(0.0, |_| viewer.fade), viewer.darkvision.min(range));
            views.edit(2 * index, |view| view.set_view(viewer, range, SIGHT, fade));
            views.edit(2 * index + 1, |view| view.set_view(viewer, near, DARKVISION, viewer.fade));
        }
        Ok(())
    }

    /// What there is to draw for a camera, or within a [`Rect`](crate::base::Rect). Lights and
    /// shadows off screen cost nothing, and once its buffers are warm a frame allocates nothing.
    ///
    /// # Errors
    /// The camera has a bad number, or a viewer has no range in a scene without bounds.
    pub fn frame(
        &mut self,
        lighting: &mut Lighting,
        scene: &Scene,
        camera: impl Into<Camera>,
    ) -> Result<Frame<'_>, Error> {
        self.mesh(lighting, scene, camera.into(), None)?;
        Ok(self.last_frame(lighting, false))
    }

    /// As [`Self::frame`], and where the viewers see nothing it shows what `fog` remembers.
    ///
    /// # Errors
    /// As [`Self::frame`] and [`Fog::raster`].
    pub fn frame_with_fog(
        &mut self,
        lighting: &mut Lighting,
        scene: &Scene,
        camera: impl Into<Camera>,
        fog: &Fog,
    ) -> Result<Frame<'_>, Error> {
        self.mesh(lighting, scene, camera.into(), Some(fog))?;
        Ok(self.last_frame(lighting, true))
    }

    pub(super) fn mesh(
        &mut self,
        lighting: &mut Lighting,
        scene: &Scene,
        camera: Camera,
        fog: Option<&Fog>,
    ) -> Result<(), Error> {
        camera.check()?;
        let area = camera.bounds();
        lighting.sun.mesh_within(scene, area, &mut self.sun);
        lighting.lamps.cast_silhouettes(&lighting.sun, area);
        self.unlit.clear();
        self.unlit.extend(self.left_out.0.iter().filter_map(|&id| lighting.places.get(id)));
        self.unlit.sort_unstable();
        self.lights.show(&mut lighting.lamps, &self.unlit, scene, area)?;
        self.place_views(scene)?;
        self.sight.show(&mut self.views, &[], scene, area)?;
        self.mesh_bounce(lighting, scene, area)?;
        self.card(lighting, scene, area, fog)?;
        self.background.clone_from(&lighting.background);
        fog.map_or(Ok(()), |fog| fog.raster_into(area, &mut self.remembered))
    }

    fn mesh_bounce(
        &mut self,
        lighting: &mut Lighting,
        scene: &Scene,
        area: Rect,
    ) -> Result<(), Error> {
        let Lighting { radiosity, lamps, sun, .. } = lighting;
        radiosity.as_mut().map_or(Ok(()), |it| it.cast_within(scene, (lamps, sun), area))?;
        let wanted = radiosity.as_ref().map(|it| (area, it.epoch));
        if std::mem::replace(&mut self.bounced, wanted) != wanted {
            let BounceMesh { origin, triangles, revision } = &mut self.bounce;
            (*origin, *revision) = (self.lights.mesh.origin, fresh_revision());
            triangles.clear();
            let vertex = |(corner, light): (Point, Color)| BounceVertex {
                position: (corner - *origin).into(),
                light: light.into(),
            };
            radiosity.iter().for_each(|it| {
                it.for_each_triangle(area, |[a, b, c]| {
                    triangles.push([vertex(a), vertex(b), vertex(c)])
                })
            });
        }
        Ok(())
    }

    fn card(
        &mut self,
        lighting: &mut Lighting,
        scene: &Scene,
        area: Rect,
        fog: Option<&Fog>,
    ) -> Result<(), Error> {
        let revisions = [
            lighting.lamps.revision,
            lighting.sun.stamp(),
            scene.revision(),
            self.revision,
            self.bounced.map_or(0, |it| it.1),
            fog.map_or(0, Fog::revision),
        ];
        let wanted = Some((area, lighting.ambient + lighting.ambient_for_show, revisions));
        if self.carded == wanted {
            return Ok(());
        }
        faces_in(scene, area, if lighting.y_down { -1.0 } else { 1.0 }, &mut self.faces);
        let origin = self.sun.meshes.origin;
        let bounds = |lighting: &Lighting, index| {
            let corners =
                lighting.sun.figure(index).2.quad.map(|it| origin + it.position.into_point());
            Rect::around(corners).filter(|it| it.overlaps(area))
        };
        // Roots may lie off screen.
        let roots = self.sun.sprites().filter_map(|index| bounds(lighting, index));
        // A body takes the bounced light beside it.
        let roots = roots
            .map(|it| if lighting.radiosity.is_some() { it.padded(1.6 * it.extent()) } else { it });
        let roots = roots
            .chain(self.faces.iter().map(|face| area.padded(1.1 * face.1)))
            .reduce(Rect::union);
        if let Some(roots) = roots {
            lighting.cast_within(scene, roots)?;
            self.views.refresh(scene, roots)?;
        }
        if roots.is_some() || !self.cards.cards.is_empty() {
            let views = (self.viewers.is_some() || fog.is_some()).then_some(&self.views);
            let around = Surroundings {
                lighting,
                scene,
                views,
                fog,
                darkvision: self.fog_colors.darkvision,
                unlit: &self.unlit,
            };
            std::mem::swap(&mut self.cards, &mut self.earlier_cards);
            self.cards.restart(origin);
            self.faces.iter().for_each(|&face| self.cards.add_face(&around, face, area));
            let is_drawn = |&index: &u32| {
                self.left_out.1.binary_search(&(index as usize)).is_err()
                    && bounds(lighting, index).is_some()
            };
            for index in self.sun.sprites().filter(is_drawn) {
                self.cards.add_sprite(&around, lighting.sun.figure(index));
            }
            self.cards.keep_revision_of(&self.earlier_cards);
        }
        self.carded = wanted;
        Ok(())
    }

    pub(super) fn last_frame(&self, lighting: &Lighting, has_fog: bool) -> Frame<'_> {
        let remembered = has_fog.then_some(&self.remembered);
        let veil = Veil { sight: &self.sight.mesh, remembered, colors: self.fog_colors };
        Frame {
            y_down: lighting.y_down,
            ambient: lighting.ambient + lighting.ambient_for_show,
            background: self.background.as_ref(),
            lights: &self.lights.mesh,
            sun: &self.sun.meshes,
            bounce: &self.bounce,
            cards: &self.cards,
            veil: (self.viewers.is_some() || has_fog).then_some(veil),
        }
    }
}

/// The lighting's own viewport, for a program with one camera.
impl Lighting {
    /// See [`Viewport::set_viewers`].
    ///
    /// # Errors
    /// A viewer has a bad number; nothing changes.
    pub fn set_viewers(&mut self, viewers: &[Viewer]) -> Result<(), Error> {
        self.viewport.set_viewers(viewers)
    }

    /// Makes frames show everything again.
    pub fn remove_viewers(&mut self) {
        self.viewport.remove_viewers();
    }

    /// Sets how the ground that no viewer sees is drawn.
    ///
    /// # Errors
    /// A colour has a bad number.
    pub fn set_fog_colors(&mut self, colors: FogColors) -> Result<(), Error> {
        self.viewport.set_fog_colors(colors)
    }

    /// See [`Viewport::explore`].
    ///
    /// # Errors
    /// As [`Scene::view`] and [`Fog::see`].
    pub fn explore(&mut self, scene: &Scene, fog: &mut Fog) -> Result<(), Error> {
        self.with_viewport(|viewport, lighting| viewport.explore(lighting, scene, fog))
    }

    /// See [`Viewport::frame`].
    ///
    /// # Errors
    /// The camera has a bad number, or a viewer has no range in a scene without bounds.
    pub fn frame(&mut self, scene: &Scene, camera: impl Into<Camera>) -> Result<Frame<'_>, Error> {
        self.with_viewport(|viewport, lighting| {
            viewport.mesh(lighting, scene, camera.into(), None)
        })?;
        Ok(self.viewport.last_frame(self, false))
    }

    /// See [`Viewport::frame_with_fog`].
    ///
    /// # Errors
    /// As [`Self::frame`] and [`Fog::raster`].
    pub fn frame_with_fog(
        &mut self,
        scene: &Scene,
        camera: impl Into<Camera>,
        fog: &Fog,
    ) -> Result<Frame<'_>, Error> {
        self.with_viewport(|viewport, lighting| {
            viewport.mesh(lighting, scene, camera.into(), Some(fog))
        })?;
        Ok(self.viewport.last_frame(self, true))
    }

    /// Lends the viewport out. An empty one is kept to take its place, so that nothing is allocated.
    fn with_viewport<T>(&mut self, work: impl FnOnce(&mut Viewport, &mut Self) -> T) -> T {
        let mut own = self.stand_in.take().unwrap_or_default();
        std::mem::swap(&mut own, &mut self.viewport);
        let result = work(&mut own, self);
        self.stand_in = Some(std::mem::replace(&mut self.viewport, own));
        result
    }
}
