//! Level readers, one module a format.

mod json;
mod movingai;
mod native;
mod wkt;

use std::fs::File;
use std::io::Read;
use std::path::Path;

use lightmesh::{Body, Level};

use crate::error::{Fault, FileError, Place};

/// The largest level file that is read.
pub const MAX_FILE_BYTES: u64 = 1 << 30;

/// What a file cannot say for itself.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// What a WKT polygon encloses. By default its rings are walls, and neither side is solid.
    pub polygons: Option<Body>,
}

/// A level, and what its reader has to say about it.
#[derive(Clone, Debug, Default)]
pub struct Loaded {
    /// The level.
    pub level: Level,
    /// What was guessed or left out. Show these to the user.
    pub warnings: Vec<String>,
}

/// Reads a level file. Its extension says which format it is in.
///
/// # Errors
/// The file cannot be read, or is not a sound level.
pub fn read(path: impl AsRef<Path>, options: &Options) -> Result<Loaded, FileError> {
    let path = path.as_ref();
    let bytes = read_bytes(path).map_err(|fault| fault.in_file(path))?;
    parse(path, &bytes, options)
}

/// Reads a level from memory, as if `bytes` were the file `name`.
///
/// # Errors
/// The bytes are not a sound level.
pub fn parse(name: &Path, bytes: &[u8], options: &Options) -> Result<Loaded, FileError> {
    let extension = name.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let text = || encoding_rs::UTF_8.decode(bytes).0;
    let loaded = match extension.as_str() {
        "json" => native::parse(&text()),
        "wkt" => wkt::parse(&text(), options),
        "map" => movingai::parse(&text()),
        _ => Err(Place::File.fault("unknown format; a level's name ends in .json, .wkt or .map")),
    };
    let mut loaded = loaded.map_err(|fault| fault.in_file(name))?;
    if loaded.level.occluders.iter().all(|occluder| occluder.bounds().is_none()) {
        loaded.warnings.push("the level has no walls".into());
    }
    Ok(loaded)
}

fn read_bytes(path: &Path) -> Result<Vec<u8>, Fault> {
    let fault = |error| Place::File.fault(error);
    let file = File::open(path).map_err(fault)?;
    let mut bytes = Vec::new();
    // A pipe or a device states no size.
    let stated = file.metadata().map_err(fault)?.len();
    if stated > MAX_FILE_BYTES
        || file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes).map_err(fault)? as u64
            > MAX_FILE_BYTES
    {
        return Err(Place::File.fault("the file is larger than the limit of 1 GiB"));
    }
    Ok(bytes)
}
