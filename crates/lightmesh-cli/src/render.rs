//! `lightmesh render`.

mod staging;

use std::path::PathBuf;

use anyhow::{Context, Result};
use lightmesh::{
    Color, Eye, Fog, Level, Light, Lighting, Look, Rect, Scene, Status, Sun, ToneMap, Viewer,
};
use lightmesh_render::{Renderer, byte_count, paint_walls};

use crate::options::Width;
use crate::{input, level, output, say};
use staging::Stage;

/// Draws a level's lights, sun and sprites.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// The .png file to write
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    #[command(flatten)]
    width: Width,
    /// What draws it
    #[arg(long, value_enum, ignore_case = true, default_value_t = Backend::Cpu)]
    backend: Backend,
    /// Show only this part of the level [default: its bounds]
    #[arg(long, value_name = "X0,Y0,X1,Y1", value_parser = input::area, allow_hyphen_values = true)]
    crop: Option<Rect>,
    /// Paint walls and solids on the ground in this colour [default: a plan, if no art or light would show them]
    #[arg(long, value_name = "#RRGGBB")]
    paint_walls: Option<Color>,
    #[command(flatten)]
    extra: ExtraLight,
    #[command(flatten)]
    player: Player,
    #[command(flatten)]
    look: LookArguments,
    #[command(flatten)]
    level: level::Arguments,
}

const EXAMPLES: &str = "\
Examples:
  lightmesh render examples/gallery/crypt.json -o crypt.png --tone-map film --dither
  lightmesh render examples/temple.json --sun -30,25 --ambient 6478a8 --paint-walls e08a50 -o sun.png
  lightmesh render examples/temple.json --viewer 10,10 --viewer 48,27 -o stealth.png";

#[derive(Clone, Copy, clap::ValueEnum)]
enum Backend {
    Cpu,
    Gpu,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Light")]
struct ExtraLight {
    /// Add a soft white light; repeat for more
    #[arg(long, value_name = "X,Y,RANGE", value_parser = input::numbers::<3>, allow_hyphen_values = true)]
    light: Vec<[f64; 3]>,
    /// The light that falls everywhere [default: the level's own]
    #[arg(long, value_name = "#RRGGBB")]
    ambient: Option<Color>,
    /// Set the sun: the direction in which shadows fall and its elevation, in degrees
    #[arg(long, value_name = "DIRECTION,ELEVATION", value_parser = input::numbers::<2>, allow_hyphen_values = true)]
    sun: Option<[f64; 2]>,
    /// To the sun, the height of walls that have none [default with --sun: a town's median, or 1/25 of the level]
    #[arg(long, value_name = "H", value_parser = input::length, allow_hyphen_values = true)]
    wall_height: Option<f64>,
    /// Let light bounce off walls, and fill the shadows [default: as the level says]
    #[arg(long)]
    bounce: bool,
    /// The moment at which to draw lights that flicker
    #[arg(long, value_name = "SECONDS", default_value_t = 0.0, value_parser = input::number, allow_hyphen_values = true)]
    time: f64,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Fog of war")]
struct Player {
    /// Show only what a player here sees. Repeat for a walk: earlier places are remembered
    #[arg(long, value_name = "X,Y", value_parser = input::numbers::<2>, allow_hyphen_values = true)]
    viewer: Vec<[f64; 2]>,
    /// How far the player sees [default: 1/4 of the picture]
    #[arg(long, value_name = "R", requires = "viewer", value_parser = input::length, allow_hyphen_values = true)]
    sight: Option<f64>,
    /// How far the player sees without light [default: as far as --sight]
    #[arg(long, value_name = "R", requires = "viewer", value_parser = input::length, allow_hyphen_values = true)]
    darkvision: Option<f64>,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Look")]
struct LookArguments {
    /// Multiply all light by this
    #[arg(long, value_name = "X", default_value = "1", value_parser = input::length, allow_hyphen_values = true)]
    exposure: f64,
    /// What becomes of light that is brighter than white
    #[arg(long, value_enum, ignore_case = true, default_value_t = Tone::Clip)]
    tone_map: Tone,
    /// How much of the light that is brighter than white spreads round it
    #[arg(long, value_name = "X", default_value_t = 0.0, value_parser = input::number, allow_hyphen_values = true)]
    bloom: f64,
    /// Hide the bands in dark gradients
    #[arg(long)]
    dither: bool,
    /// Draw pixel art, in blocks of this side; implies --crisp
    #[arg(long, value_name = "PX", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..))]
    pixel_size: u32,
    /// Keep the pixels of the background and the sprites sharp
    #[arg(long)]
    crisp: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Tone {
    /// It stops at white
    Clip,
    /// x / (1 + x)
    Reinhard,
    /// It burns out gently, and dark tones are kept
    Film,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let Arguments { output, level: file, .. } = arguments;
    output::format(output, &[("png", ())])?;
    let mut level = file.load_to_draw(arguments.needs_walls())?.level;
    arguments.extra.add_to(&mut level, file)?;
    let view = match arguments.crop {
        Some(area) => file.area_to_level(area).context("--crop")?,
        None => file.frame(&level)?,
    };
    let size = arguments.width.size(view)?;
    byte_count(size)?;
    let mut look = arguments.look.look();
    let (blocks, camera) = look.blocks(view.into(), size, level.y_down);
    let stage = Stage {
        level: &mut level,
        projection: file.projection(),
        area: camera.bounds(),
        size: blocks,
    };
    arguments.stage(stage, &mut look).with_context(|| file.path.display().to_string())?;
    let scene = file.scene(&level)?;
    let mut lighting = level.lighting().with_context(|| file.path.display().to_string())?;
    lighting.set_time(arguments.extra.time)?;
    let frame = match arguments.player.walk(&scene, &mut lighting, view, size, file)? {
        Some(fog) => lighting.frame_with_fog(&scene, view, &fog)?,
        None => lighting.frame(&scene, view)?,
    };
    let is_dark = frame.ambient + frame.sun.shading.light == Color::BLACK;
    if is_dark && frame.lights.lights.is_empty() && frame.veil.is_none() {
        say("warning: no light reaches the picture, so it is black");
    }
    let picture = match arguments.backend {
        Backend::Cpu => Renderer::with_look(look).render(&frame, view, size)?,
        Backend::Gpu => crate::gpu::render(&frame, view, size, look)?,
    };
    output::write(Some(output), &file.inputs(), |out| Ok(picture.write_png(out)?))
}

impl Arguments {
    /// Whether an option asks what the walls hide.
    fn needs_walls(&self) -> bool {
        let ExtraLight { light, sun, bounce, .. } = &self.extra;
        !light.is_empty()
            || *bounce
            || sun.is_some()
            || self.paint_walls.is_some()
            || !self.player.viewer.is_empty()
    }

    /// Adds the light and the ground that the level lacks.
    fn stage(&self, mut stage: Stage, look: &mut Look) -> Result<()> {
        let (is_played, has_ambient) =
            (!self.player.viewer.is_empty(), self.extra.ambient.is_some());
        if !is_played {
            stage.count_all_ambient();
        }
        let is_unlit = !is_played && !has_ambient && stage.is_unlit();
        if is_unlit {
            say(
                "note: the level has no light, so it is drawn by day; try --light, --sun or --viewer",
            );
            stage.add_daylight(1.0);
            look.crisp |= stage.is_pixel_art();
        }
        match self.paint_walls {
            Some(color) => {
                stage.level.background =
                    Some(paint_walls(stage.level, color, stage.area, stage.size)?)
            }
            None if is_unlit => stage.add_plan_by_day()?,
            None if !is_played => stage.add_plan(has_ambient)?,
            None => {}
        }
        Ok(())
    }
}

impl ExtraLight {
    fn add_to(&self, level: &mut Level, file: &level::Arguments) -> Result<()> {
        for &[x, y, range] in &self.light {
            let light = Light::new(file.to_level([x, y])?, range).source_radius(range / 60.0);
            light.check().context("--light")?;
            level.lights.push(light);
        }
        if self.bounce {
            level.bounce.get_or_insert_default();
        }
        if let Some(ambient) = self.ambient {
            (level.ambient, level.ambient_for_show) = (ambient, Color::BLACK);
        }
        if let Some(angles) = self.sun {
            let [shadow_direction, elevation] = angles.map(f64::to_radians);
            let shadow_direction = file
                .projection()
                .map_or(shadow_direction, |it| it.true_direction(shadow_direction));
            let height = staging::building_height(level, file.projection());
            let height = height.unwrap_or(file.frame(level)?.extent() / 25.0);
            let sun = level.sun.get_or_insert(Sun::new(0.0, 0.0).default_height(height));
            (sun.shadow_direction, sun.elevation) = (shadow_direction, elevation);
            sun.check().context("--sun")?;
        }
        if let Some(height) = self.wall_height {
            let sun = level
                .sun
                .as_mut()
                .context("--wall-height is for the sun, and there is none; pass --sun")?;
            sun.default_height = height;
        }
        Ok(())
    }
}

impl Player {
    /// Leaves the viewer at the last place, and returns what it has seen.
    fn walk(
        &self,
        scene: &Scene,
        lighting: &mut Lighting,
        view: Rect,
        size: [u32; 2],
        file: &level::Arguments,
    ) -> Result<Option<Fog>> {
        if self.viewer.is_empty() {
            return Ok(None);
        }
        let range = self.sight.unwrap_or(view.extent() / 4.0);
        // Cells of a pixel, as far as a fog can hold them.
        let cell = (view.extent() / f64::from(size[0].max(size[1]).min(4096))).max(range / 4096.0);
        let mut fog = Fog::new(cell)?;
        for &[x, y] in &self.viewer {
            let eye = Eye::at(file.to_level([x, y])?).range(range);
            match scene.view(&eye)?.status() {
                Status::Ok => {}
                Status::InsideSolid => say(format_args!(
                    "warning: --viewer {x},{y} is inside a solid, and sees nothing"
                )),
                Status::OutsideBounds => say(format_args!(
                    "warning: --viewer {x},{y} is outside the bounds, and sees nothing"
                )),
            }
            let viewer = Viewer::new(eye).darkvision(self.darkvision.unwrap_or(range));
            lighting.set_viewers(&[viewer])?;
            lighting.explore(scene, &mut fog)?;
        }
        Ok(Some(fog))
    }
}

impl LookArguments {
    fn look(&self) -> Look {
        let Self { exposure, bloom, tone_map, dither, pixel_size, crisp } = *self;
        let tone_map = match tone_map {
            Tone::Clip => ToneMap::Clip,
            Tone::Reinhard => ToneMap::Reinhard,
            Tone::Film => ToneMap::Film,
        };
        Look {
            exposure: exposure as f32,
            bloom: bloom as f32,
            tone_map,
            dither,
            pixel_size,
            crisp: crisp || pixel_size > 1,
        }
    }
}
