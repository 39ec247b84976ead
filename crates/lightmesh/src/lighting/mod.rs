//! All the light of a scene: what is drawn, and what the game is told.

mod carding;
mod explore;
mod illumination;
mod levels;
mod roots;
mod viewport;

use slotmap::{Key, KeyData, SlotMap};

use crate::base::{
    BadValue, Color, Error, IntoPoint, MAX_COORDINATE, Point, Rect, map_in_parallel,
};
use crate::bounce::{Bounce, Radiosity};
use crate::frame::Background;
use crate::light::{Lamp, Lamps, Light, Target, Viewer};
use crate::scene::Scene;
use crate::sun::SunShadows;
pub use illumination::Illumination;
pub use levels::LightLevels;
pub use viewport::Viewport;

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

/// Lights and the sun, with the shadows that they cast in a [`Scene`].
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
    seconds: f64,
    ambient: Color,
    ambient_for_show: Color,
    background: Option<Background>,
    pub(super) y_down: bool,
    sun: SunShadows,
    radiosity: Option<Box<Radiosity>>,
    viewport: Box<Viewport>,
    stand_in: Option<Box<Viewport>>,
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
        let mut lamp = Lamp::new(light);
        lamp.flicker(id.to_bits(), self.seconds);
        self.lamps.push(lamp);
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
        self.lamps.edit(self.place(id)?, |lamp| {
            lamp.set(light);
            lamp.flicker(id.to_bits(), self.seconds);
        });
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

    /// How light bounces, if it does.
    pub fn bounce(&self) -> Option<&Bounce> {
        self.radiosity.as_ref().map(|it| &it.bounce)
    }

    /// Lets light bounce, walls glow and the sky shine, or with `None` stops that.
    ///
    /// # Errors
    /// It has a bad number; nothing changes.
    pub fn set_bounce(&mut self, bounce: impl Into<Option<Bounce>>) -> Result<(), Error> {
        let bounce = bounce.into();
        bounce.as_ref().map_or(Ok(()), Bounce::check)?;
        if bounce.as_ref() != self.bounce() {
            self.radiosity = bounce.map(|it| Radiosity::new(it).into());
        }
        Ok(())
    }

    /// Sets the time, in seconds, that lights [flicker](Light::flicker) by. The same time always gives
    /// the same light, and each light wavers in its own way. No shadow is cast again.
    ///
    /// # Errors
    /// It is not from 0 to 1e15.
    pub fn set_time(&mut self, seconds: f64) -> Result<(), Error> {
        BadValue::check_length("the time", seconds)?;
        if std::mem::replace(&mut self.seconds, seconds) != seconds {
            for (place, id) in self.ids.iter().enumerate() {
                if self.lamps.all()[place].light().flicker > 0.0 {
                    self.lamps.edit(place, |lamp| lamp.flicker(id.to_bits(), seconds));
                }
            }
        }
        Ok(())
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
        background.as_ref().map_or(Ok(()), Background::check)?;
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

    /// All the light on flat ground at `point`: ambient, sun and lamps. A picture shows this, and
    /// any light that is only for show, times the ground's colour.
    ///
    /// # Errors
    /// The point is not finite.
    pub fn light_at(&mut self, scene: &Scene, point: impl IntoPoint) -> Result<Color, Error> {
        Ok(self.update_at(scene, point.into_point())?.light_at(point))
    }

    /// As [`Self::light_at`], this high above the ground: on a head that shows over a low wall, or on a shelf.
    ///
    /// # Errors
    /// The point or the height has a bad number.
    pub fn light_at_height(
        &mut self,
        scene: &Scene,
        point: impl IntoPoint,
        height: f64,
    ) -> Result<Color, Error> {
        let point = point.into_point();
        BadValue::check_length("the height", height)?;
        self.update_at(scene, point)?.light_on(scene, &Target::at(point).height(height), point)
    }

    /// [`Self::light_at`] for each point, on rayon's current thread pool.
    ///
    /// # Errors
    /// A point is not finite; the error names it.
    pub fn light_at_each<P: IntoPoint + Sync>(
        &mut self,
        scene: &Scene,
        points: &[P],
    ) -> Result<Vec<Color>, Error> {
        BadValue::check_points("point", points)?;
        let Some(area) = Rect::around(points) else { return Ok(Vec::new()) };
        let levels = self.cast_within(scene, area)?;
        levels.0.sun.expect_questions(points.len());
        Ok(map_in_parallel(points.iter().collect(), |(): &mut (), point| levels.light_at(point)))
    }

    /// The lights that reach `point`, each with what it would add there alone. Sources of darkness are left out.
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
        self.cast_within(scene, self.surroundings(scene, &target))?.perceives(scene, viewer, target)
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
        self.cast_toward(scene, std::slice::from_ref(viewer), targets)?
            .perceives_each(scene, viewer, targets)
    }

    /// Every `[viewer, target]` such that the one [perceives](Self::perceives) the other, in rising
    /// order. Each viewer is asked only about the targets in its range, on rayon's current thread pool.
    ///
    /// # Errors
    /// As [`Self::perceives_each`].
    pub fn who_perceives_whom(
        &mut self,
        scene: &Scene,
        viewers: &[Viewer],
        targets: &[Target],
    ) -> Result<Vec<[usize; 2]>, Error> {
        self.cast_toward(scene, viewers, targets)?.perceived_pairs(scene, viewers, targets)
    }

    /// Checks them, and casts the shadows that fall on the targets which a viewer may reach.
    fn cast_toward(
        &mut self,
        scene: &Scene,
        viewers: &[Viewer],
        targets: &[Target],
    ) -> Result<LightLevels<'_>, Error> {
        viewers.iter().try_for_each(Viewer::check)?;
        Target::check_each(targets)?;
        let reach = viewers.iter().map(Viewer::reach).reduce(Rect::union).unwrap_or(Rect::NOWHERE);
        match targets
            .iter()
            .map(|it| self.surroundings(scene, it))
            .filter(|it| it.overlaps(reach))
            .reduce(Rect::union)
        {
            Some(area) => self.cast_within(scene, area),
            None => Ok(self.levels()),
        }
    }

    /// The ground whose light a target may take.
    fn surroundings(&self, scene: &Scene, target: &Target) -> Rect {
        let body = self.radiosity.as_ref().and_then(|_| levels::box_round(scene, &target.ignored));
        body.into_iter().fold(target.bounds(), Rect::union)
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
        self.lamps.cast_silhouettes(&self.sun, area);
        if let Some(radiosity) = &mut self.radiosity {
            radiosity.cast_within(scene, (&mut self.lamps, &self.sun), area)?;
        }
        Ok(self.levels())
    }

    /// Answers from the shadows of the last [update](Self::update), for code that has only a
    /// shared reference. A light that has been added since gives none.
    pub fn levels(&self) -> LightLevels<'_> {
        LightLevels(self)
    }
}
