//! Level readers, one module a format.

mod canvas;
#[cfg(not(target_family = "wasm"))]
mod drawing;
mod format;
mod foundry;
mod geojson;
mod globe;
mod grid;
mod ldtk;
mod movingai;
mod options;
mod picker;
mod plan;
mod reader;
mod ros;
mod tiled;
mod upright;
mod uvtt;
mod wkt;

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use lightmesh::{Color, Level};

use crate::error::{Fault, FileError, Place, printable};
use crate::{Disk, Files, InMemory, Projection, native};
pub use format::Format;
pub use geojson::Heights;
use options::Setting;
pub use options::{Caller, Coordinates, Options};
pub(crate) use reader::Reader;

/// The [`Level::ambient_for_show`] of a map that states no ambient light: its art shows, and so do
/// lights on it, but it reveals nobody.
pub const UNLIT_MAP: Color = Color::grey(0.125);

/// A level, and what its reader has to say about it.
#[derive(Clone, Debug, Default)]
pub struct Loaded {
    /// The level.
    pub level: Level,
    /// The format that it was in.
    pub format: Format,
    /// Where the level lies on the globe, if its file says, and how the file's coordinates map to
    /// the level's.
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
    for name in reader.options.idle(format) {
        reader.warn(format!("the option {name} does not apply to this format, {format}"));
    }
    match format {
        Format::Lightmesh => native::parse(&mut reader, &text(bytes)),
        Format::Wkt => wkt::parse(&mut reader, &text(bytes)),
        Format::MovingAi => movingai::parse(&mut reader, &text(bytes)),
        Format::Tiled => tiled::parse(&mut reader, bytes),
        Format::Ldtk => ldtk::parse(&mut reader, &text(bytes)),
        Format::UniversalVtt => uvtt::parse(&mut reader, &text(bytes)),
        Format::Foundry => foundry::parse(&mut reader, &text(bytes)),
        Format::GeoJson => geojson::parse(&mut reader, &text(bytes)),
        Format::Ros => ros::parse(&mut reader, &text(bytes)),
        Format::Plan => plan::parse(&mut reader, bytes),
        #[cfg(not(target_family = "wasm"))]
        Format::Dxf => drawing::dxf::parse(&mut reader, bytes),
        #[cfg(not(target_family = "wasm"))]
        Format::Svg => drawing::svg::parse(&mut reader, &text(bytes)),
        #[cfg(target_family = "wasm")]
        Format::Dxf | Format::Svg => Err(Place::File.fault(
            "a browser does not read this format; run `lightmesh convert` on it, and open the .json",
        )),
    }?;
    reader.warn_of_undrawn();
    let level = &reader.loaded.level;
    if let Some(bounds) = level.bounds.filter(|bounds| !bounds.is_usable()) {
        return Err(Place::File.fault(format!("the level's area, {bounds}, is empty or too large")));
    }
    // Sprites cast shadows of their own.
    if level.sprites.is_empty() && level.occluders.iter().all(|it| it.bounds().is_none()) {
        reader.warn("the level has no walls");
    }
    let Loaded { notes, warnings, .. } = &mut reader.loaded;
    notes.iter_mut().chain(warnings).for_each(|line| *line = printable(line).into());
    Ok(reader.loaded)
}

fn text(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}
