use crate::base::{Color, Error, MAX_COORDINATE, MapGrid, Point, Rect};
use crate::bounce::Bounce;
use crate::frame::Background;
use crate::light::Light;
use crate::lighting::Lighting;
use crate::scene::{Occluder, Scene, SceneBuilder};
use crate::sight::Sweep;
use crate::sprite::Sprite;
use crate::sun::Sun;

/// All that a level file holds, whatever its format.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Level {
    /// The edge of the world, if the file gives one.
    pub bounds: Option<Rect>,
    /// Whether y grows downward in pictures.
    pub y_down: bool,
    /// The distance across which wall ends seal; see [`SceneBuilder::weld`].
    pub weld: f64,
    /// The side of a tile, if the level is a grid of them with a corner at the origin.
    pub cell: Option<f64>,
    /// The grid that it is played on, if it is a tabletop's map.
    pub grid: Option<MapGrid>,
    /// The walls and solids. Each keeps its position in this list as its
    /// [index](crate::OccluderId::index) in the scene.
    pub occluders: Vec<Occluder>,
    /// The light that falls everywhere. The default is black.
    pub ambient: Color,
    /// More of it, which is only drawn; see [`Lighting::set_ambient_for_show`].
    pub ambient_for_show: Color,
    /// The point and spot lights.
    pub lights: Vec<Light>,
    /// The ground, unless it is plain white.
    pub background: Option<Background>,
    /// The sun, if there is one.
    pub sun: Option<Sun>,
    /// How light bounces, if it does.
    pub bounce: Option<Bounce>,
    /// The pictures that stand on the ground.
    pub sprites: Vec<Sprite>,
}

impl Level {
    /// The bounds or, without any, a box round the contents with a margin of 5%.
    pub fn frame(&self) -> Option<Rect> {
        self.bounds.or_else(|| {
            let pools = self.lights.iter().map(Light::bounds);
            let outlines = self.occluders.iter().filter_map(Occluder::bounds);
            let picture = self.background.iter().filter(|it| !it.repeats).map(|it| it.area);
            // Lights would widen the frame, and so change views that have no range.
            let contents = outlines.chain(picture).reduce(Rect::union);
            let contents = contents.or_else(|| pools.reduce(Rect::union))?;
            let extent = contents.extent();
            let limit = Point::new(MAX_COORDINATE, MAX_COORDINATE);
            let Rect { min, max } = contents.padded(if extent > 0.0 { extent / 20.0 } else { 1.0 });
            let world = Rect::new(-limit, limit);
            Some(Rect::new(world.clamp(min), world.clamp(max)))
        })
    }

    /// Builds the scene.
    ///
    /// # Errors
    /// As [`SceneBuilder::build`].
    pub fn scene(&self) -> Result<Scene, Error> {
        self.builder().build()
    }

    /// Prepares the endpoint sweep.
    ///
    /// # Errors
    /// As [`SceneBuilder::sweep`].
    pub fn sweep(&self) -> Result<Sweep, Error> {
        self.builder().sweep()
    }

    pub(crate) fn builder(&self) -> SceneBuilder {
        let builder = Scene::builder().weld(self.weld).occluders(self.occluders.iter().cloned());
        SceneBuilder { bounds: self.bounds, ..builder }
    }

    /// The lights, the sun, the sprites and the background, ready to draw and to ask.
    ///
    /// # Errors
    /// One of them has a bad number.
    pub fn lighting(&self) -> Result<Lighting, Error> {
        let mut lighting = Lighting::new();
        lighting.set_y_down(self.y_down);
        lighting.set_ambient(self.ambient)?;
        lighting.set_ambient_for_show(self.ambient_for_show)?;
        lighting.set_bounce(self.bounce)?;
        lighting.set_background(self.background.clone())?;
        lighting.sun_mut().set_sun(self.sun.clone())?;
        lighting.sun_mut().set_sprites(self.sprites.iter().cloned())?;
        self.lights.iter().try_for_each(|light| lighting.add(light.clone()).map(drop))?;
        Ok(lighting)
    }
}
