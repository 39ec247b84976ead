//! Level readers, one module a format.

mod canvas;
mod format;
mod foundry;
mod geojson;
mod globe;
mod grid;
mod ldtk;
mod movingai;
mod picker;
mod raster;
mod reader;
mod tiled;
mod uvtt;
mod wkt;

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use lightmesh::{Body, Color, Level};

use crate::error::{Fault, FileError, Place};
use crate::{Disk, Files, InMemory, Projection, native};
pub use format::Format;
pub(crate) use reader::Reader;

/// The ambient light of a map that states none: its art shows, and so do lights on it.
const UNLIT_MAP: Color = Color::grey(0.125);

/// What a file cannot say for itself. Messages name these as the command line does: `--walls`.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// Tiled and LDtk: what blocks. Each is the name of a layer, a class or an IntGrid value, or
    /// a custom property as `name=value`; `none` picks nothing. By default the evident ones do.
    pub walls: Vec<String>,
    /// LDtk and Foundry: the levels, worlds or scene to read, by name.
    pub levels: Vec<String>,
    /// WKT and GeoJSON: what a polygon encloses. By default WKT's rings are walls, and GeoJSON's
    /// polygons are solid.
    pub polygons: Option<Body>,
    /// WKT and GeoJSON: what the coordinates are, if not what they seem.
    pub coordinates: Option<Coordinates>,
    /// ROS: whether sight passes through unknown cells.
    pub unknown_is_free: bool,
    /// Pictures: whether the light pixels are the walls.
    pub invert: bool,
    /// Leaves out the background, the sprites and all else that is only drawn, and so neither
    /// opens nor decodes their pictures.
    pub skip_pictures: bool,
}

/// What a file's coordinates are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Coordinates {
    /// Longitude and latitude, to be projected to metres.
    Degrees,
    /// Positions on a plane, to be left as they are.
    Plain,
}

/// A level, and what its reader has to say about it.
#[derive(Clone, Debug, Default)]
pub struct Loaded {
    /// The level.
    pub level: Level,
    /// The format that it was in.
    pub format: Format,
    /// Where the level lies on the globe, if its file says. The level itself is in metres.
    pub projection: Option<Projection>,
    /// What was chosen where the file does not say. Show these to the user.
    pub notes: Vec<String>,
    /// What was left out or changed. Show these to the user.
    pub warnings: Vec<String>,
    /// The other files that were read.
    pub sources: Vec<PathBuf>,
}

/// Reads a level from disk, with the files that it names.
///
/// # Errors
/// A file cannot be read, or is not sound.
pub fn read(path: impl AsRef<Path>, options: &Options) -> Result<Loaded, FileError> {
    read_from(&Disk, path.as_ref(), options)
}

/// Reads the level `name` from `files`, with the others that it names.
///
/// # Errors
/// A file cannot be read, or is not sound.
pub fn read_from(files: &dyn Files, name: &Path, options: &Options) -> Result<Loaded, FileError> {
    let bytes = files.read(name).map_err(|error| Place::File.fault(error).in_file(name))?;
    load(Reader::new(files, name, options), &bytes).map_err(|fault| fault.in_file(name))
}

/// Reads a level that needs no other file, as if `bytes` were the file `name`.
///
/// # Errors
/// The bytes are not a sound level.
pub fn parse(name: &Path, bytes: &[u8], options: &Options) -> Result<Loaded, FileError> {
    load(Reader::new(&InMemory::default(), name, options), bytes).map_err(|it| it.in_file(name))
}

fn load(mut reader: Reader, bytes: &[u8]) -> Result<Loaded, Fault> {
    let format = Format::of(reader.name, bytes)?;
    reader.loaded.format = format;
    warn_of_idle_options(&mut reader, format);
    match format {
        Format::Lightmesh => native::parse(&mut reader, &text(bytes)),
        Format::Wkt => wkt::parse(&mut reader, &text(bytes)),
        Format::MovingAi => movingai::parse(&mut reader, &text(bytes)),
        Format::Tiled => tiled::parse(&mut reader, bytes),
        Format::Ldtk => ldtk::parse(&mut reader, &text(bytes)),
        Format::UniversalVtt => uvtt::parse(&mut reader, &text(bytes)),
        Format::Foundry => foundry::parse(&mut reader, &text(bytes)),
        Format::GeoJson => geojson::parse(&mut reader, &text(bytes)),
        Format::Ros => raster::parse_ros(&mut reader, &text(bytes)),
        Format::Plan => raster::parse_plan(&mut reader, bytes),
    }?;
    let level = &reader.loaded.level;
    if let Some(bounds) = level.bounds.filter(|bounds| !bounds.is_usable()) {
        return Err(Place::File.fault(format!("the level's area, {bounds}, is empty or too large")));
    }
    // Sprites cast shadows of their own.
    if level.sprites.is_empty() && level.occluders.iter().all(|it| it.bounds().is_none()) {
        reader.warn("the level has no walls");
    }
    Ok(reader.loaded)
}

fn warn_of_idle_options(reader: &mut Reader, format: Format) {
    use Format::*;
    let options = reader.options;
    let uses: [(&str, bool, &[Format]); 6] = [
        ("--walls", !options.walls.is_empty(), &[Tiled, Ldtk]),
        ("--level", !options.levels.is_empty(), &[Ldtk, Foundry]),
        ("--polygons", options.polygons.is_some(), &[Wkt, GeoJson]),
        ("--coordinates", options.coordinates.is_some(), &[Wkt, GeoJson]),
        ("--unknown", options.unknown_is_free, &[Ros]),
        ("--invert", options.invert, &[Plan]),
    ];
    for (name, is_given, formats) in uses {
        if is_given && !formats.contains(&format) {
            reader.warn(format!("{name} does not apply to this format, {format}"));
        }
    }
}

fn text(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}
