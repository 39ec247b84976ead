//! Where a level, and the files that it names, come from.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};

use crate::Format;

/// The largest file that is read.
const MAX_FILE_BYTES: u64 = 1 << 30;

/// A source of files: a disk, an archive, or what was dropped on a page.
pub trait Files {
    /// The whole of a file.
    ///
    /// # Errors
    /// There is no such file, or it cannot be read.
    fn read(&self, path: &Path) -> io::Result<Cow<'_, [u8]>>;

    /// The files in a folder that have this extension. A Tiled map does not name its project, which
    /// is found by this. By default there are none.
    fn list(&self, _folder: &Path, _extension: &str) -> Vec<PathBuf> {
        Vec::new()
    }

    /// Whether a file lies in a folder or below it, once links are followed. A picture that lies in
    /// no folder which the user chose is never copied into a file that is written. By default all
    /// files count as chosen.
    fn is_under(&self, _file: &Path, _folder: &Path) -> bool {
        true
    }
}

/// The file system.
#[derive(Clone, Copy, Debug, Default)]
pub struct Disk;

impl Files for Disk {
    fn read(&self, path: &Path) -> io::Result<Cow<'_, [u8]>> {
        // A level may name anything, and a pipe or a device may never end.
        let metadata = std::fs::metadata(path)?;
        if !metadata.is_file() {
            return Err(io::Error::other("it is not a regular file"));
        }
        if metadata.len() > MAX_FILE_BYTES {
            return Err(io::Error::other("the file is larger than the limit of 1 GiB"));
        }
        let mut bytes = Vec::with_capacity(metadata.len() as usize);
        File::open(path)?.take(MAX_FILE_BYTES).read_to_end(&mut bytes)?;
        Ok(bytes.into())
    }

    fn list(&self, folder: &Path, extension: &str) -> Vec<PathBuf> {
        let entries = std::fs::read_dir(folder).into_iter().flatten().flatten();
        entries.map(|entry| entry.path()).filter(|path| ends_in(path, extension)).collect()
    }

    fn is_under(&self, file: &Path, folder: &Path) -> bool {
        let [file, folder] = [file, &Path::new(".").join(folder)].map(std::fs::canonicalize);
        file.is_ok_and(|file| folder.is_ok_and(|folder| file.starts_with(folder)))
    }
}

/// Files in memory, by name.
///
/// Files dropped on a page lose their folders, so a path names the file with which it shares the
/// longest ending, in any letter case.
///
/// ```
/// use lightmesh_levels::{InMemory, Options, read_from};
///
/// let mut files = InMemory::default();
/// files.insert("lab.pgm", b"P2\n2 1\n255\n0 254\n".to_vec());
/// files.insert("lab.yaml", b"{image: maps/lab.pgm, resolution: 1}".to_vec());
/// let loaded = read_from(&files, files.level_name().unwrap(), &Options::default())?;
/// assert_eq!(loaded.level.scene()?.view([1.5, 0.5])?.area(), 1.0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct InMemory(Vec<(PathBuf, Vec<u8>)>);

impl InMemory {
    /// Adds a file, or replaces the one of this name.
    pub fn insert(&mut self, name: impl Into<PathBuf>, bytes: Vec<u8>) {
        let name = name.into();
        self.0.retain(|(other, _)| *other != name);
        self.0.push((name, bytes));
    }

    /// The file that is most likely the level, and not a picture or a tileset of it.
    pub fn level_name(&self) -> Option<&Path> {
        let ranked = self.0.iter().filter_map(|(name, bytes)| {
            Some((name, matches!(Format::of(name, bytes).ok()?, Format::Plan | Format::Svg)))
        });
        ranked.min_by_key(|&(_, rank)| rank).map(|(name, _)| name.as_path())
    }
}

impl Files for InMemory {
    fn read(&self, path: &Path) -> io::Result<Cow<'_, [u8]>> {
        let path = tidy(path);
        let likeness = |name: &Path| {
            let pairs = name.iter().rev().zip(path.iter().rev());
            (pairs.take_while(|(a, b)| a.eq_ignore_ascii_case(b)).count(), name == path)
        };
        let best = self.0.iter().map(|(name, _)| likeness(name)).max().filter(|best| best.0 > 0);
        let mut found = self.0.iter().filter(|(name, _)| Some(likeness(name)) == best);
        match (found.next(), found.next()) {
            (Some((_, bytes)), None) => Ok(bytes.into()),
            (Some(_), _) => Err(io::Error::other("several of the files given have this name")),
            _ => Err(io::Error::new(io::ErrorKind::NotFound, "it is not among the files given")),
        }
    }

    fn list(&self, _folder: &Path, extension: &str) -> Vec<PathBuf> {
        self.0.iter().map(|(name, _)| name).filter(|it| ends_in(it, extension)).cloned().collect()
    }
}

fn ends_in(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|it| it.eq_ignore_ascii_case(extension))
}

/// The path that `file` means by `name`.
pub(crate) fn beside(file: &Path, name: &str) -> PathBuf {
    file.parent().unwrap_or(file).join(name.replace('\\', "/"))
}

/// Resolves `.` and `..`, which is sound only where there are no links.
fn tidy(path: &Path) -> PathBuf {
    let mut tidied = PathBuf::new();
    for component in path.components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir => drop(tidied.pop()),
            _ => tidied.push(component),
        }
    }
    tidied
}
