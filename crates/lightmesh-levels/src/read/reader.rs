//! What every format's reader works with: the options, the other files, and the level so far.

use std::borrow::Cow;
use std::collections::{BTreeSet, HashMap};
use std::fmt::Display;
use std::path::{Path, PathBuf};

use lightmesh::{Color, Level, Light, MAX_PIECES, Occluder, Texture};

use super::{Loaded, Options, UNLIT_MAP};
use crate::Files;
use crate::error::{Fault, Place};
use crate::files::beside;
use crate::picture::{self, MAX_PIXELS};

/// Templates and tiles multiply what a small file holds.
const MOST_LIGHTS: usize = 1 << 20;
/// A folder of art that has moved would bury the output.
const MOST_UNDRAWN_NAMED: usize = 3;

pub(crate) struct Reader<'a> {
    pub name: &'a Path,
    pub options: &'a Options,
    pub loaded: Loaded,
    pub files: &'a dyn Files,
    textures: HashMap<PathBuf, Result<Texture, Fault>>,
    /// Why each picture that is not drawn is not.
    undrawn: BTreeSet<String>,
    pixels: u64,
    corners: usize,
}

impl<'a> Reader<'a> {
    pub fn new(files: &'a dyn Files, name: &'a Path, options: &'a Options) -> Self {
        let (loaded, textures, undrawn) = Default::default();
        Self { name, options, loaded, files, textures, undrawn, pixels: 0, corners: 0 }
    }

    pub fn level(&mut self) -> &mut Level {
        &mut self.loaded.level
    }

    pub fn note(&mut self, text: impl Into<String>) {
        self.loaded.notes.push(text.into());
    }

    pub fn warn(&mut self, text: impl Into<String>) {
        self.loaded.warnings.push(text.into());
    }

    /// Warns of `count` things, unless there are none.
    pub fn warn_of(&mut self, count: usize, text: &str) {
        if count > 0 {
            self.warn(format!("{text} ({count})"));
        }
    }

    /// Sets the ambient light that a map states, or else makes some up for show.
    pub fn set_ambient(&mut self, stated: Option<Color>) {
        match stated {
            Some(color) => self.level().ambient = color,
            None => self.level().ambient_for_show = UNLIT_MAP,
        }
    }

    /// Adds an occluder, which an error calls `item`.
    pub fn add(&mut self, occluder: Occluder, item: impl Display) -> Result<(), Fault> {
        occluder.check().map_err(|cause| Fault::at(&item, cause))?;
        self.corners += occluder.shape().rings().map(<[_]>::len).sum::<usize>();
        if self.corners > 2 * MAX_PIECES {
            return Err(Fault::at(item, format!("the level has more than {MAX_PIECES} walls")));
        }
        self.level().occluders.push(occluder);
        Ok(())
    }

    /// Adds a light, which an error calls `item`.
    pub fn add_light(&mut self, light: Light, item: impl Display) -> Result<(), Fault> {
        light.check().map_err(|cause| Fault::at(&item, cause))?;
        if self.level().lights.len() == MOST_LIGHTS {
            return Err(Fault::at(item, format!("the level has more than {MOST_LIGHTS} lights")));
        }
        self.level().lights.push(light);
        Ok(())
    }

    /// Another file that the level names.
    pub fn bytes(&mut self, path: &Path) -> Result<Cow<'a, [u8]>, Fault> {
        let missing = |error| {
            let name = path.to_string_lossy();
            Place::File.fault(format!("it needs {}: {error}", name.replace(char::is_control, "?")))
        };
        let bytes = self.files.read(path).map_err(missing)?;
        self.loaded.sources.push(path.into());
        Ok(bytes)
    }

    /// A picture that the level names. Each is decoded once.
    pub fn texture(&mut self, path: &Path) -> Result<Texture, Fault> {
        if let Some(texture) = self.textures.get(path) {
            return texture.clone();
        }
        let texture = self.bytes(path).and_then(|bytes| {
            let roots = self.options.picture_roots.iter().map(PathBuf::as_path);
            let mut roots = self.name.parent().into_iter().chain(roots);
            let is_chosen = roots.any(|root| self.files.is_under(path, root));
            let texture = self.decode(&bytes, Some(path).filter(|_| !is_chosen));
            texture.map_err(|cause| Place::File.fault(cause).within(path))
        });
        self.textures.insert(path.into(), texture.clone());
        texture
    }

    /// The picture that `file` means by `name`, a path or a data URL, if it can be drawn.
    pub fn picture(&mut self, file: &Path, name: &str) -> Option<Texture> {
        let is_inside = name.starts_with("data:");
        let path = if is_inside { name.into() } else { beside(file, name) };
        if is_inside && !self.textures.contains_key(&path) {
            let texture = self.embedded(name, "an embedded picture");
            self.textures.insert(path.clone(), texture);
        }
        let texture = self.texture(&path);
        self.or_undrawn(texture)
    }

    /// A picture that is only drawn does not stop a level from opening.
    pub fn or_undrawn(&mut self, texture: Result<Texture, Fault>) -> Option<Texture> {
        let describe = |fault: Fault| fault.in_file("".as_ref()).to_string();
        texture.map_err(|fault| self.undrawn.insert(describe(fault))).ok()
    }

    pub fn warn_of_undrawn(&mut self) {
        let undrawn = std::mem::take(&mut self.undrawn);
        for cause in undrawn.iter().take(MOST_UNDRAWN_NAMED) {
            self.warn(format!("a picture is not drawn: {}", cause.trim_start_matches(": ")));
        }
        self.warn_of(
            undrawn.len().saturating_sub(MOST_UNDRAWN_NAMED),
            "more pictures are not drawn",
        );
    }

    /// A picture inside the level, as base64.
    pub fn embedded(&mut self, text: &str, item: impl Display) -> Result<Texture, Fault> {
        let texture = picture::from_base64(text).and_then(|bytes| self.decode(&bytes, None));
        texture.map_err(|cause| Fault::at(item, cause))
    }

    fn decode(&mut self, bytes: &[u8], link: Option<&Path>) -> std::io::Result<Texture> {
        if self.pixels > 2 * MAX_PIXELS {
            let cause = format!("the level's pictures pass {} pixels in all", 2 * MAX_PIXELS);
            return Err(std::io::Error::other(cause));
        }
        let texture = match link {
            Some(path) => picture::linked_texture(bytes, path),
            None => picture::texture(bytes),
        };
        texture.inspect(|texture| self.pixels += texture.pixels().len() as u64)
    }
}
