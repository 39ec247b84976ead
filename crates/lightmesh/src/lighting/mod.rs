//! All the light of a scene: what is drawn, and what the game is told.

mod explore;
mod levels;

use slotmap::{Key, KeyData, SlotMap};

use crate::base::{BadValue, Color, Error, IntoPoint, MAX_COORDINATE, Point, Rect};
use crate::fog::{Fog, FogRaster};
use crate::frame::{Background, Camera, FogColors, Frame, LightMesher, Veil};
use crate::light::{Lamp, Lamps, Light, Target, Viewer};
use crate::scene::Scene;
use crate::sight::Region;
use crate::sun::SunShadows;
use explore::Judge;
pub use levels::LightLevels;

slotmap::new_key_type! {
    /// Names a light in a [`Lighting`]. After the light is removed, the id never names another.
    pub struct LightId;
}

impl LightId {
    /// The id as a number that is never 0, for other languages.
    pub fn to_bits(self) -> u64 {
        self.data().as_ffi()
    }

    /// The id that gave this number. Any other number gives an id that is safe to use.
    pub fn from_bits(bits: u64) -> Self {
        KeyData::from_ffi(bits).into()
    }
}

const EVERYWHERE: Rect = Rect {
    min: Point::new(-MAX_COORDINATE, -MAX_COORDINATE),
    max: Point::new(MAX_COORDINATE, MAX_COORDINATE),
};

/// Lights, the sun and the viewers, with the shadows that they cast in a [`Scene`].
///
/// Shadows are cast when a picture or a question first needs them, and again only after the light
/// has moved or a wall in its range has changed.
///
/// ```
/// use lightmesh::{Color, Falloff, Light, Lighting, Occluder, Scene, Shape};
///
/// let scene = Scene::new([Occluder::wall(Shape::segment([5, -9], [5, 9]))])?;
/// let mut lighting = Lighting::new();
/// lighting.add(Light::new([0, 0], 8.0).falloff(Falloff::Linear))?;
/// assert!((lighting.light_at(&scene, [4, 0])?.luminance() - 0.5).abs() < 1e-6);
/// assert_eq!(lighting.light_at(&scene, [6, 0])?, Color::BLACK);
/// # Ok::<(), lightmesh::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Lighting {
    pub(super) lamps: Lamps,
    /// The id of each lamp, and the place among them of each id.
    pub(super) ids: Vec<LightId>,
    places: SlotMap<LightId, u32>,
    mesher: LightMesher,
    ambient: Color,
    ambient_for_show: Color,
    background: Option<Background>,
    pub(super) y_down: bool,
    sun: SunShadows,
    viewers: Option<Vec<Viewer>>,
    /// For each viewer, its sight and then its darkvision.
    views: Lamps,
    sight: LightMesher,
    remembered: FogRaster,
    fog_colors: FogColors,
}

impl Lighting {
    /// No light at all, over white ground.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a light.
    ///
    /// # Errors
    /// It has a bad number.
    pub fn add(&mut self, light: Light) -> Result<LightId, Error> {
        light.check().map_err(|cause| Error::BadLight { index: self.ids.len(), cause })?;
        let id = self.places.insert(self.ids.len() as u32);
        self.ids.push(id);
        self.lamps.push(Lamp::new(light));
        Ok(id)
    }

    #[inline]
    fn place(&self, id: LightId) -> Result<usize, Error> {
        self.places.get(id).map(|&place| place as usize).ok_or(Error::StaleLight)
    }

    /// Removes a light, and gives it back.
    ///
    /// # Errors
    /// [`Error::StaleLight`] if it was already removed.
    pub fn remove(&mut self, id: LightId) -> Result<Light, Error> {
        let place = self.place(id)?;
        self.places[self.ids[self.ids.len() - 1]] = place as u32;
        self.places.remove(self.ids.swap_remove(place));
        Ok(self.lamps.swap_remove(place).light().clone())
    }

    /// The light with this id.
    ///
    /// # Errors
    /// [`Error::StaleLight`] if it was removed.
    pub fn light(&self, id: LightId) -> Result<&Light, Error> {
        Ok(self.lamps.all()[self.place(id)?].light())
    }

    /// Every light, in the order of adding until one is removed.
    pub fn lights(&self) -> impl ExactSizeIterator<Item = (LightId, &Light)> {
        self.ids.iter().copied().zip(self.lamps.all().iter().map(Lamp::light))
    }

    /// Replaces a light. A new colour, intensity, falloff or cookie keeps its shadows.
    ///
    /// # Errors
    /// It was removed, or the new one has a bad number; nothing changes.
    pub fn set(&mut self, id: LightId, light: Light) -> Result<(), Error> {
        light.check()?;
        self.lamps.edit(self.place(id)?, |lamp| lamp.set(light));
        Ok(())
    }

    /// Changes a light in place: `lighting.edit(torch, |light| light.position = hand)`.
    ///
    /// # Errors
    /// As [`Self::set`].
    pub fn edit(&mut self, id: LightId, edit: impl FnOnce(&mut Light)) -> Result<(), Error> {
        let mut light = self.light(id)?.clone();
        edit(&mut light);
        self.set(id, light)
    }

    /// The light that falls everywhere.
    pub fn ambient(&self) -> Color {
        self.ambient
    }

    /// Sets the light that falls everywhere.
    ///
    /// # Errors
    /// The colour has a bad number.
    pub fn set_ambient(&mut self, ambient: Color) -> Result<(), Error> {
        ambient.check("the ambient light")?;
        self.ambient = ambient;
        Ok(())
    }

    /// The ambient light that is only drawn.
    pub fn ambient_for_show(&self) -> Color {
        self.ambient_for_show
    }

    /// Adds light everywhere to pictures, so that players can make out a dark level. No question
    /// counts it, and no fog.
    ///
    /// # Errors
    /// The colour has a bad number.
    pub fn set_ambient_for_show(&mut self, ambient: Color) -> Result<(), Error> {
        ambient.check("the ambient light for show")?;
        self.ambient_for_show = ambient;
        Ok(())
    }

    /// Sets the ground, or with `None` makes it white.
    ///
    /// # Errors
    /// Its area is empty or not finite.
    pub fn set_background(
        &mut self,
        background: impl Into<Option<Background>>,
    ) -> Result<(), Error> {
        let background = background.into();
        if let Some(Background { area, .. }) = background {
            let (corners, expected) =
                ([area.min, area.max].map(<[f64; 2]>::from), "finite and not empty");
            BadValue::check(area.is_usable(), "the background's area", corners, expected)?;
        }
        self.background = background;
        Ok(())
    }

    /// Says whether y grows down the screen. By default it does not.
    pub fn set_y_down(&mut self, y_down: bool) {
        self.y_down = y_down;
        self.sun.set_y_down(y_down);
    }

    /// The sun and the sprites, with their shadows as of the last frame, question or update.
    pub fn sun(&self) -> &SunShadows {
        &self.sun
    }

    /// The sun and the sprites, to change them.
    pub fn sun_mut(&mut self) -> &mut SunShadows {
        &mut self.sun
    }

    /// Makes frames show only what these viewers see. With none, they show nothing.
    ///
    /// # Errors
    /// A viewer has a bad number; nothing changes.
    pub fn set_viewers(&mut self, viewers: &[Viewer]) -> Result<(), Error> {
        viewers.iter().try_for_each(Viewer::check)?;
        viewers.clone_into(self.viewers.get_or_insert_default());
        Ok(())
    }

    /// Makes frames show everything again.
    pub fn remove_viewers(&mut self) {
        self.viewers = None;
    }

    /// Sets how the ground that no viewer sees is drawn.
    ///
    /// # Errors
    /// A colour has a bad number.
    pub fn set_fog_colors(&mut self, colors: FogColors) -> Result<(), Error> {
        colors.check()?;
        self.fog_colors = colors;
        Ok(())
    }

    /// Puts the viewers' regions in view in `fog`, which remembers the cells that they
    /// [perceive](Self::perceives): ground that is dark to them stays unexplored.
    ///
    /// # Errors
    /// As [`Scene::view`] and [`Fog::see`].
    pub fn explore(&mut self, scene: &Scene, fog: &mut Fog) -> Result<(), Error> {
        self.place_views(scene)?;
        self.views.refresh(scene, EVERYWHERE)?;
        for index in 0..self.views.all().len() / 2 {
            let (viewer, region) = self.sight_of(index);
            let is_plain = Judge { levels: self.levels(), viewer }.needs_no_lamps();
            if let Some(area) = region.filter(|_| !is_plain).and_then(Region::bounds) {
                self.cast_within(scene, area)?;
            }
        }
        let sights = (0..self.views.all().len() / 2).map(|index| self.sight_of(index));
        fog.see_where(sights.filter_map(|(viewer, region)| {
            let judge = Judge { levels: self.levels(), viewer };
            Some((
                region?,
                (!judge.needs_no_lamps()).then_some(move |block: &mut _| judge.sift(block)),
            ))
        }))
    }

    /// A viewer that has been placed, and its region unless it has no range at all.
    fn sight_of(&self, index: usize) -> (&Viewer, Option<&Region>) {
        let view = &self.views.all()[2 * index];
        let viewers = self.viewers.as_deref().unwrap_or_default();
        (&viewers[index], view.reaches(EVERYWHERE).then_some(&view.shadows.region))
    }

    fn place_views(&mut self, scene: &Scene) -> Result<(), Error> {
        const SIGHT: Color = Color::linear(1.0, 0.0, 0.0);
        const DARKVISION: Color = Color::linear(0.0, 1.0, 0.0);
        let viewers = self.viewers.as_deref().unwrap_or_default();
        let (views, count) = (&mut self.views, 2 * viewers.len());
        (count..views.all().len()).rev().for_each(|last| _ = views.swap_remove(last));
        (views.all().len()..count)
            .for_each(|_| views.push(Lamp::new(Light::new(Point::ZERO, 0.0))));
        let all = scene.bounds().map(|bounds| (2.0 * bounds.extent()).min(MAX_COORDINATE));
        for (index, viewer) in viewers.iter().enumerate() {
            let range = viewer.eye.range.or(all).ok_or(Error::NeedsRange)?;
            let (fade, near) =
                (viewer.eye.range.map_or(0.0, |_| viewer.fade), viewer.darkvision.min(range));
            views.edit(2 * index, |view| view.set_view(viewer, range, SIGHT, fade));
            views.edit(2 * index + 1, |view| view.set_view(viewer, near, DARKVISION, viewer.fade));
        }
        Ok(())
    }

    /// What there is to draw for a camera, or within a [`Rect`]. Lights and shadows off screen
    /// cost nothing, and once its buffers are warm a frame allocates nothing.
    ///
    /// # Errors
    /// The camera has a bad number, or a viewer has no range in a scene without bounds.
    pub fn frame(&mut self, scene: &Scene, camera: impl Into<Camera>) -> Result<Frame<'_>, Error> {
        self.frame_of(scene, camera.into(), None)
    }

    /// As [`Self::frame`], and where the viewers see nothing it shows what `fog` remembers.
    ///
    /// # Errors
    /// As [`Self::frame`] and [`Fog::raster`].
    pub fn frame_with_fog(
        &mut self,
        scene: &Scene,
        camera: impl Into<Camera>,
        fog: &Fog,
    ) -> Result<Frame<'_>, Error> {
        self.frame_of(scene, camera.into(), Some(fog))
    }

    fn frame_of(
        &mut self,
        scene: &Scene,
        camera: Camera,
        fog: Option<&Fog>,
    ) -> Result<Frame<'_>, Error> {
        camera.check()?;
        let area = camera.bounds();
        self.mesher.show(&mut self.lamps, scene, area)?;
        self.place_views(scene)?;
        self.sight.show(&mut self.views, scene, area)?;
        fog.map_or(Ok(()), |fog| fog.raster_into(area, &mut self.remembered))?;
        let veil = Veil {
            sight: &self.sight.mesh,
            remembered: fog.map(|_| &self.remembered),
            colors: self.fog_colors,
        };
        Ok(Frame {
            y_down: self.y_down,
            ambient: self.ambient + self.ambient_for_show,
            background: self.background.as_ref(),
            lights: &self.mesher.mesh,
            sun: self.sun.meshes_within(scene, area),
            veil: (self.viewers.is_some() || fog.is_some()).then_some(veil),
        })
    }

    /// All the light on flat ground at `point`: ambient, sun and lamps. A picture shows this, and
    /// any light that is only for show, times the ground's colour.
    ///
    /// # Errors
    /// The point is not finite.
    pub fn light_at(&mut self, scene: &Scene, point: impl IntoPoint) -> Result<Color, Error> {
        Ok(self.update_at(scene, point.into_point())?.light_at(point))
    }

    /// The lights that reach `point`, each with what it adds there.
    ///
    /// # Errors
    /// The point is not finite.
    pub fn lights_at(
        &mut self,
        scene: &Scene,
        point: impl IntoPoint,
    ) -> Result<impl Iterator<Item = (LightId, Color)>, Error> {
        let point = point.into_point();
        Ok(self.update_at(scene, point)?.lights_at(point))
    }

    /// Whether some of a point or a [`Target`] is in the viewer's view, and lit there or within its
    /// darkvision.
    ///
    /// # Errors
    /// The viewer or the target has a bad number, or ignores a removed occluder.
    pub fn perceives(
        &mut self,
        scene: &Scene,
        viewer: &Viewer,
        target: impl Into<Target>,
    ) -> Result<bool, Error> {
        let target = target.into();
        target.check()?;
        self.cast_within(scene, target.bounds())?.perceives(scene, viewer, target)
    }

    /// [`Self::perceives`] for each target, on rayon's current thread pool.
    ///
    /// # Errors
    /// As [`Self::perceives`]; the error names the target.
    pub fn perceives_each(
        &mut self,
        scene: &Scene,
        viewer: &Viewer,
        targets: &[Target],
    ) -> Result<Vec<bool>, Error> {
        viewer.check()?;
        Target::check_each(targets)?;
        let (eye, range) = (viewer.eye.position, viewer.eye.range.unwrap_or(f64::INFINITY));
        let in_range = Rect::new(eye, eye).padded(range);
        let near = targets.iter().map(Target::bounds).filter(|it| it.overlaps(in_range));
        if let Some(area) = near.reduce(Rect::union) {
            self.cast_within(scene, area)?;
        }
        self.levels().perceives_each(scene, viewer, targets)
    }

    fn update_at(&mut self, scene: &Scene, point: Point) -> Result<LightLevels<'_>, Error> {
        BadValue::check_point("the point", point)?;
        self.update_within(scene, Rect::new(point, point))
    }

    /// Casts every shadow that is out of date, on screen or not, so that any number of threads can
    /// ask about any point.
    ///
    /// # Errors
    /// A light stands so far from a scene without bounds that its walls would collapse.
    pub fn update(&mut self, scene: &Scene) -> Result<LightLevels<'_>, Error> {
        self.update_within(scene, EVERYWHERE)
    }

    /// As [`Self::update`], for questions about points within `area` only.
    ///
    /// # Errors
    /// As [`Self::update`], or a corner of the area is not finite or they are the wrong way round.
    pub fn update_within(&mut self, scene: &Scene, area: Rect) -> Result<LightLevels<'_>, Error> {
        if !(area.min.is_usable() && area.max.is_usable() && area.contains(area.min)) {
            return Err(Error::BadBounds(area));
        }
        self.cast_within(scene, area)
    }

    fn cast_within(&mut self, scene: &Scene, area: Rect) -> Result<LightLevels<'_>, Error> {
        self.sun.update(scene);
        self.lamps.refresh(scene, area)?;
        Ok(self.levels())
    }

    /// Answers from the shadows of the last [update](Self::update), for code that has only a
    /// shared reference. A light that has been added since gives none.
    pub fn levels(&self) -> LightLevels<'_> {
        LightLevels(self)
    }
}
