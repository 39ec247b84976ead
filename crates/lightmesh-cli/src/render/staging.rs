//! What `render` adds to a level that would otherwise show nothing: daylight, and a plan for art.
//!
//! It goes by what the level holds and never by its format, so a converted level looks the same.

use anyhow::Result;
use lightmesh::{
    Background, Body, Color, Falloff, Image, Lattice, Level, Occluder, Rect, Sun, Texture,
};
use lightmesh_levels::{Projection, UNLIT_MAP};
use lightmesh_render::paint_walls;

/// These two add up to white.
const SKYLIGHT: Color = Color::linear(0.24, 0.29, 0.42);
const SUNLIGHT: Color = Color::linear(0.76, 0.71, 0.58);
const NIGHT: Color = Color::linear(0.05, 0.08, 0.2);
const SAND: Color = Color::linear(0.87, 0.81, 0.68);
/// These are multiplied by the ground's colour.
const YARDS: Color = Color::linear(0.6, 0.78, 0.56);
const ROOFS: Color = Color::linear(0.66, 0.27, 0.17);
const INK: Color = Color::grey(0.04);
const DOORS: Color = Color::linear(1.0, 0.3, 0.03);
/// Four storeys, in metres.
const BUILDING: f64 = 12.0;
/// Across more metres than this, a building's shadow is under a pixel.
const TOWN: f64 = 10_000.0;

/// If the level is a town, the height of its buildings that state none: the median of the others'.
pub fn building_height(level: &Level, projection: Option<Projection>) -> Option<f64> {
    let unit = projection?.unit();
    let mut heights: Vec<f64> = level.occluders.iter().map(|it| it.rules.height).collect();
    heights.retain(|height| height.is_finite());
    heights.sort_by(f64::total_cmp);
    let height = heights.get(heights.len() / 2).copied().unwrap_or(BUILDING / unit);
    (level.frame()?.extent() * unit < TOWN).then_some(height)
}

/// A level, and the part of it that is drawn.
pub struct Stage<'a> {
    pub level: &'a mut Level,
    pub projection: Option<Projection>,
    pub area: Rect,
    pub size: [u32; 2],
}

impl Stage<'_> {
    /// Walls that glow and a sky count as lamps.
    fn has_lamps(&self) -> bool {
        let glows = || self.level.occluders.iter().any(|it| it.rules.emits != Color::BLACK);
        self.level.lights.iter().any(|light| light.intensity > 0.0)
            || self.level.bounce.is_some_and(|it| it.sky != Color::BLACK || glows())
    }

    fn picture(&self) -> Option<(&Texture, Rect)> {
        let Background { picture, normals, area, .. } = self.level.background.as_ref()?;
        Some((picture.as_ref().or(normals.as_ref())?, *area))
    }

    /// With no viewer, ambient light that is for show is drawn as any other.
    pub fn count_all_ambient(&mut self) {
        self.level.ambient = self.level.ambient + std::mem::take(&mut self.level.ambient_for_show);
    }

    /// Whether the level says nothing at all about light.
    pub fn is_unlit(&self) -> bool {
        let is_dark = [Color::BLACK, UNLIT_MAP].contains(&self.level.ambient);
        is_dark && !self.has_lamps() && self.level.sun.is_none()
    }

    /// Whether its art is so enlarged that smoothing would only blur it.
    pub fn is_pixel_art(&self) -> bool {
        let per_unit = |pixels: u32, area: Rect| f64::from(pixels) / area.size().x;
        self.picture().is_some_and(|(picture, area)| {
            per_unit(self.size[0], self.area) >= 2.0 * per_unit(picture.size()[0], area)
        })
    }

    /// Lights it from the upper left, as maps are shaded.
    pub fn add_daylight(&mut self, brightness: f32) {
        let direction = if self.level.y_down { 50_f64 } else { -50.0 };
        let sun =
            Sun::new(direction.to_radians(), 45_f64.to_radians()).color(SUNLIGHT * brightness);
        let height = self.usual_height();
        // A floor's edge takes no default height.
        for floor in self.level.occluders.iter_mut().filter(|it| it.body() == Body::Floor) {
            floor.rules.height = floor.rules.height.min(floor.rules.base + height);
        }
        self.level.sun = Some(sun.default_height(height));
        self.level.ambient = SKYLIGHT * brightness;
        self.light_roofs();
    }

    /// For walls that have none: a town's, or one whose shadows leave most of the ground in the sun.
    fn usual_height(&self) -> f64 {
        if let Some(height) = building_height(self.level, self.projection) {
            return height;
        }
        let (occluders, frame) = (&self.level.occluders, self.level.frame().unwrap_or(self.area));
        let length: f64 =
            occluders.iter().flat_map(Occluder::edges).map(|[a, b]| (b - a).length()).sum();
        let spacing = frame.size().x * frame.size().y / length.max(frame.extent());
        (frame.extent() / 70.0).min(spacing / 4.0)
    }

    /// Keeps each solid's own shadow off its top, unless lamps would then shine into it.
    fn light_roofs(&mut self) {
        if !self.has_lamps() {
            let solids = self.level.occluders.iter_mut().filter(|it| it.body() == Body::Solid);
            solids.for_each(|solid| solid.rules.lit = true);
        }
    }

    /// Paints a plan for a level with no art, unless its own lamps or sun are what it shows.
    /// `keeps_ambient` forbids any change to the light.
    pub fn add_plan(&mut self, keeps_ambient: bool) -> Result<()> {
        if self.picture().is_some() {
            return Ok(());
        }
        let (ambient, has_lamps) = (self.level.ambient, self.has_lamps());
        let is_tabletop = !self.level.lights.is_empty()
            && has_lamps
            && self.level.lights.iter().all(|it| matches!(it.falloff, Falloff::BrightDim { .. }));
        let is_daylit = is_tabletop && ambient.luminance() >= 0.25
            || ambient == Color::WHITE && !self.level.occluders.is_empty();
        match self.level.sun {
            Some(_) if self.projection.is_some() => self.light_roofs(),
            Some(_) => return Ok(()),
            None if ambient == UNLIT_MAP && !keeps_ambient => self.level.ambient = NIGHT,
            None if is_daylit && !keeps_ambient => self.add_daylight(ambient.luminance()),
            None if has_lamps => return Ok(()),
            None => return self.paint(Color::WHITE),
        }
        let ground = if has_lamps { SAND * (1.0 / self.bright_light()?.max(1.0)) } else { SAND };
        self.paint(ground)
    }

    /// Paints a plan for a level with no art, whatever its light.
    pub fn add_plan_by_day(&mut self) -> Result<()> {
        if self.picture().is_some() { Ok(()) } else { self.paint(SAND) }
    }

    /// The light that all but the brightest twentieth of the picture stays under. A map's lamps
    /// are meant for its art, and would burn pale ground out where they overlap.
    fn bright_light(&self) -> Result<f32> {
        let (scene, mut lighting) = (self.level.scene()?, self.level.lighting()?);
        let (lights, size) = (lighting.update_within(&scene, self.area)?, self.area.size());
        let lattice = Lattice::new(self.area, (self.area.extent() / 64.0).min(size.x).min(size.y))?;
        let mut samples: Vec<f32> =
            lattice.centers().map(|at| lights.light_at(at).luminance()).collect();
        samples.sort_by(f32::total_cmp);
        Ok(samples[samples.len() * 19 / 20])
    }

    /// Paints the ground, what walls enclose, the solids, every outline, and last the shut doors.
    fn paint(&mut self, ground: Color) -> Result<()> {
        let [r, g, b] = ground.to_srgb();
        let paper = Texture::new(Image::new([1, 1], vec![[r, g, b, 255]])?);
        let shut = || self.level.occluders.iter().filter(|it| !it.rules.open);
        let recast = |body| {
            move |it: &Occluder| Occluder::new(it.shape().clone(), body).placed(it.transform)
        };
        let is_yard = |it: &&Occluder| {
            let meets_itself = |path: &[_]| path.len() > 3 && path.first() == path.last();
            it.body() == Body::Wall
                && (it.shape().is_closed() || it.shape().rings().all(meets_itself))
        };
        let coats: [(Color, Vec<Occluder>); 4] = [
            (YARDS, shut().filter(is_yard).map(recast(Body::Solid)).collect()),
            (ROOFS, shut().filter(|it| it.body() != Body::Wall).cloned().collect()),
            (INK, shut().filter(|it| !it.rules.door).map(recast(Body::Wall)).collect()),
            (DOORS, shut().filter(|it| it.rules.door).cloned().collect()),
        ];
        let background = Some(Background::new(paper, self.area));
        let mut plan = Level { background, y_down: self.level.y_down, ..Level::default() };
        for (color, occluders) in coats.into_iter().filter(|coat| !coat.1.is_empty()) {
            plan.occluders = occluders;
            plan.background = Some(paint_walls(&plan, color * ground, self.area, self.size)?);
        }
        self.level.background = plan.background;
        Ok(())
    }
}
