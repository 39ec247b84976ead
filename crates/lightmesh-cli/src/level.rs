//! The options of every command that reads a level.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use anyhow::{Context, Result, ensure};
use lightmesh::{Body, IntoPoint, Level, Point, Rect, Scene, Shape};
use lightmesh_levels::write::linked_pictures;
use lightmesh_levels::{Caller, Coordinates, Format, Loaded, Options, Projection};

use crate::input;
use crate::output::Picture;

const NOT_DEGREES: &str = "is not a longitude and then a latitude, as this level needs";

#[derive(clap::Args)]
#[group(id = "level options")]
pub struct Arguments {
    /// The level: Lightmesh JSON, Tiled, LDtk, Universal VTT, Foundry, GeoJSON, WKT, DXF, SVG, Moving AI, ROS or a PNG plan
    #[arg(value_name = "LEVEL", help_heading = None)]
    pub path: PathBuf,
    /// Tiled, LDtk, DXF, SVG: the layer, class, block, id, IntGrid value or PROPERTY=VALUE that blocks; repeat it for more [default: the evident ones]
    #[arg(long, value_name = "NAME", help_heading = "Level")]
    walls: Vec<String>,
    /// LDtk, Foundry: the level or scene to read; repeat it for more
    #[arg(long = "level", value_name = "NAME", help_heading = "Level")]
    levels: Vec<String>,
    /// Tiled: a layer whose tiles stand up as sprites, and cast their own shapes; repeat it for more
    #[arg(long, value_name = "LAYER", help_heading = "Level")]
    upright: Vec<String>,
    /// WKT, GeoJSON, DXF: what a polygon is [default: obstacles for GeoJSON, or else walls]
    #[arg(long, value_enum, ignore_case = true, help_heading = "Level")]
    polygons: Option<Polygons>,
    /// WKT, GeoJSON: what the coordinates are [default: what they seem]
    #[arg(long, value_enum, ignore_case = true, help_heading = "Level")]
    coordinates: Option<Units>,
    /// ROS: what unknown cells are
    #[arg(long, value_enum, ignore_case = true, default_value_t = Unknown::Solid, help_heading = "Level")]
    unknown: Unknown,
    /// Pictures, SVG: the light pixels or fills are the solid ones
    #[arg(long, help_heading = "Level")]
    invert: bool,
    /// A folder whose pictures may be copied into the output; repeat it for more [default: only the level's own]
    #[arg(long, value_name = "FOLDER", value_parser = input::folder, help_heading = "Level")]
    picture_root: Vec<PathBuf>,
    /// The edge of the world [default: the level's own, or a box round its contents]
    #[arg(long, value_name = "X0,Y0,X1,Y1", value_parser = input::area, allow_hyphen_values = true, help_heading = "Level")]
    bounds: Option<Rect>,
    /// Seal wall ends that stop this far short of another wall
    #[arg(long, value_name = "D", value_parser = input::length, allow_hyphen_values = true, help_heading = "Level")]
    weld: Option<f64>,
    /// Drop corners that lie within this distance of a straight wall; no gap opens
    #[arg(long, value_name = "D", value_parser = input::length, allow_hyphen_values = true, help_heading = "Level")]
    simplify: Option<f64>,
    /// Known once the level is read.
    #[arg(skip)]
    found: OnceLock<(Option<Projection>, Vec<PathBuf>)>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Polygons {
    /// Polygons are where one can stand; all else is solid
    Floor,
    /// Polygons are solid
    Obstacles,
    /// Their rings are walls, and neither side is solid
    Walls,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Units {
    /// Longitude and latitude; lengths are then in metres
    Degrees,
    /// Positions on a plane, whose lengths are taken as true
    Plain,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Unknown {
    Solid,
    Free,
}

impl Arguments {
    /// Reads the level without its pictures.
    pub fn read(&self) -> Result<Level> {
        Ok(self.load(false)?.level)
    }

    /// Reads the level, and prints its notes and warnings.
    pub fn load(&self, with_pictures: bool) -> Result<Loaded> {
        self.adopt(lightmesh_levels::read(&self.path, &self.options(with_pictures))?)
    }

    /// As [`Self::load`]. Unless it `needs_walls`, a map whose walls are not evident is drawn
    /// without any, and the question that would have refused it becomes a warning.
    pub fn load_to_draw(&self, needs_walls: bool) -> Result<Loaded> {
        let options = self.options(true);
        let loaded = lightmesh_levels::read(&self.path, &options).or_else(|refusal| {
            let bare = Options { walls: vec!["none".into()], ..options };
            let may_be_bare = !needs_walls && self.walls.is_empty();
            match may_be_bare.then(|| lightmesh_levels::read(&self.path, &bare)) {
                Some(Ok(mut loaded)) if loaded.level.background.is_some() => {
                    loaded.warnings.push(refusal.cause);
                    Ok(loaded)
                }
                _ => Err(refusal),
            }
        });
        self.adopt(loaded?)
    }

    fn adopt(&self, mut loaded: Loaded) -> Result<Loaded> {
        for (kind, lines) in [("note", &loaded.notes), ("warning", &loaded.warnings)] {
            for line in lines {
                crate::say(format_args!("{kind}: {}: {line}", self.path.display()));
            }
        }
        self.found.get_or_init(|| (loaded.projection, loaded.sources.clone()));
        let level = &mut loaded.level;
        if let Some(bounds) = self.bounds {
            level.bounds = Some(self.area_to_level(bounds).context("--bounds")?);
        }
        level.weld = self.weld.unwrap_or(level.weld);
        if let Some(tolerance) = self.simplify {
            // Foundry gives every segment an id, and walls with ids are never joined.
            if loaded.format == Format::Foundry {
                level.occluders.iter_mut().filter(|it| !it.rules.door).for_each(|it| it.tag = None);
                crate::say("note: --simplify joins walls, so only doors keep their ids");
            }
            level.simplify(tolerance).with_context(|| self.path.display().to_string())?;
        }
        Ok(loaded)
    }

    fn options(&self, with_pictures: bool) -> Options {
        Options {
            walls: self.walls.clone(),
            levels: self.levels.clone(),
            upright: self.upright.clone(),
            polygons: self.polygons.map(|polygons| match polygons {
                Polygons::Floor => Body::Floor,
                Polygons::Obstacles => Body::Solid,
                Polygons::Walls => Body::Wall,
            }),
            coordinates: self.coordinates.map(|units| match units {
                Units::Degrees => Coordinates::Degrees,
                Units::Plain => Coordinates::Plain,
            }),
            unknown_is_free: self.unknown == Unknown::Free,
            invert: self.invert,
            skip_pictures: !with_pictures,
            picture_roots: self.picture_root.clone(),
            caller: Caller::CommandLine,
        }
    }

    /// Says which of the level's pictures a file that is written only names.
    pub fn note_links(&self, level: &Level) {
        let (links, name) = (linked_pictures(level), self.path.display());
        let Some(first) = links.first() else { return };
        let others = if links.len() > 1 { &format!(" (and {} more)", links.len() - 1) } else { "" };
        crate::say(format_args!(
            "note: {name}: the picture {first}{others} lies outside the level's folder, so only its \
             path is written; to copy it in, pass --picture-root with its folder"
        ));
    }

    /// As [`Self::note_links`], for a plan, which holds only the background.
    pub fn note_links_of_plan(&self, level: &Level, picture: Picture) {
        if picture == Picture::Svg {
            self.note_links(&Level { background: level.background.clone(), ..Level::default() });
        }
    }

    /// Where the level that was read lies on the globe.
    pub fn projection(&self) -> Option<Projection> {
        self.found.get()?.0
    }

    /// Where a position that the user gave lies in the level that was read.
    #[inline]
    pub fn to_level(&self, given: impl IntoPoint) -> Result<Point> {
        let given = given.into_point();
        let Some((Some(projection), _)) = self.found.get() else { return Ok(given) };
        projection.to_level(given).with_context(|| format!("{given} {NOT_DEGREES}"))
    }

    /// As [`Self::to_level`], for the positions that an option gave.
    pub fn all_to_level(&self, option: &'static str, given: &[[f64; 2]]) -> Result<Vec<Point>> {
        given.iter().map(|point| self.to_level(point)).collect::<Result<_>>().context(option)
    }

    /// The polygons of another file, whose coordinates are those of this one.
    pub fn polygons_of(&self, path: &Path) -> Result<Vec<Shape>> {
        let plain = Some(Coordinates::Plain);
        let options = Options { coordinates: plain, skip_pictures: true, ..Options::default() };
        let occluders = lightmesh_levels::read(path, &options)?.level.occluders;
        let mut polygons = Vec::new();
        for occluder in occluders.iter().filter(|it| it.shape().is_closed()) {
            let place = |ring: &[Point]| -> Result<Vec<_>> {
                ring.iter().map(|point| self.to_level(occluder.transform.apply(point))).collect()
            };
            let rings: Result<Vec<_>> = occluder.shape().rings().map(place).collect();
            polygons.push(Shape::from_rings(rings.with_context(|| path.display().to_string())?));
        }
        ensure!(!polygons.is_empty(), "{}: it has no polygon", path.display());
        Ok(polygons)
    }

    /// As [`Self::to_level`], for a box.
    pub fn area_to_level(&self, given: Rect) -> Result<Rect> {
        let Some(projection) = self.projection() else { return Ok(given) };
        projection
            .area_to_level(given)
            .with_context(|| format!("a corner of {given} {NOT_DEGREES}"))
    }

    /// The inverse of [`Self::to_level`].
    pub fn to_user(&self, point: Point) -> Point {
        self.projection().map_or(point, |projection| projection.to_file(point))
    }

    /// The level's file, and the others that were read with it.
    pub fn inputs(&self) -> Vec<&Path> {
        let others = self.found.get().into_iter().flat_map(|found| &found.1);
        others.chain([&self.path]).map(PathBuf::as_path).collect()
    }

    pub fn scene(&self, level: &Level) -> Result<Scene> {
        level.scene().with_context(|| self.path.display().to_string())
    }

    /// What a picture, or a view with no range, covers.
    pub fn frame(&self, level: &Level) -> Result<Rect> {
        let name = self.path.display();
        level
            .frame()
            .with_context(|| format!("{name}: the level is empty and has no bounds; pass --bounds"))
    }
}
