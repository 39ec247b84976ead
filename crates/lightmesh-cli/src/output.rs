//! Output that appears whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::{Context, Result, bail, ensure};
use lightmesh_levels::write::Drawing;

#[derive(Clone, Copy, PartialEq)]
pub enum Picture {
    Svg,
    Png,
}

impl Picture {
    pub fn write(self, drawing: &Drawing, out: &mut Out) -> Result<()> {
        match self {
            Self::Svg => Ok(drawing.write_svg(out)?),
            Self::Png => Ok(drawing.write_png(out)?),
        }
    }
}

pub type Out<'a> = BufWriter<&'a mut dyn Write>;

/// Picks from `formats` by the extension of `path`.
pub fn format<T: Copy>(path: &Path, formats: &[(&str, T)]) -> Result<T> {
    let extension = path.extension().unwrap_or_default();
    if let Some(&(_, format)) =
        formats.iter().find(|(name, _)| extension.eq_ignore_ascii_case(name))
    {
        return Ok(format);
    }
    let names: Vec<_> = formats.iter().map(|(name, _)| format!(".{name}")).collect();
    bail!("{}: unknown format; the name must end in {}", path.display(), names.join(", "))
}

/// The kind of picture that `path` names, or `None` for the extension `data`.
pub fn data_or_picture(path: Option<&Path>, data: &str) -> Result<Option<Picture>> {
    let formats = [(data, None), ("svg", Some(Picture::Svg)), ("png", Some(Picture::Png))];
    path.map_or(Ok(None), |path| format(path, &formats))
}

/// Runs `fill` on standard output, or on a temporary file that replaces `path` once it is whole.
/// `path` may not be one of the `inputs`.
pub fn write(
    path: Option<&Path>,
    inputs: &[&Path],
    fill: impl FnOnce(&mut Out) -> Result<()>,
) -> Result<()> {
    let Some(path) = path else { return buffered(&mut io::stdout().lock(), fill) };
    let name = || path.display().to_string();
    // Follow a link, so that it is not replaced by a file.
    let target = fs::canonicalize(path).unwrap_or_else(|_| path.into());
    let is_input = inputs.iter().any(|input| fs::canonicalize(input).is_ok_and(|it| it == target));
    ensure!(!is_input, "{}: this is also an input; write to another file", name());
    let existing = fs::metadata(&target).ok();
    if existing.as_ref().is_some_and(|metadata| !metadata.is_file()) {
        return buffered(&mut File::create(&target).with_context(name)?, fill);
    }
    let folder = target.parent().filter(|folder| *folder != "").unwrap_or(".".as_ref());
    ensure!(folder.is_dir(), "{}: the folder {} does not exist", name(), folder.display());
    let create = |path: &Path| File::create_new(path);
    // This fails where a signal is to be ignored, as under `nohup`, and so it should be.
    ctrlc::try_set_handler(abandon).ok();
    let mut file = {
        let mut partial = partial_file();
        let file = tempfile::Builder::new().make_in(folder, create).with_context(name)?;
        *partial = Some(file.path().into());
        file
    };
    if let Some(metadata) = existing {
        file.as_file().set_permissions(metadata.permissions()).with_context(name)?;
    }
    buffered(file.as_file_mut(), fill)
        .map_err(|error| if error.is::<io::Error>() { error.context(name()) } else { error })?;
    file.persist(&target).map_err(|error| error.error).with_context(name)?;
    Ok(())
}

fn partial_file() -> MutexGuard<'static, Option<PathBuf>> {
    static PATH: Mutex<Option<PathBuf>> = Mutex::new(None);
    PATH.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Ends the run on Ctrl-C or a request to stop, and leaves no partial file.
fn abandon() {
    let partial = partial_file();
    partial.as_ref().map(fs::remove_file);
    std::process::exit(130);
}

fn buffered(out: &mut dyn Write, fill: impl FnOnce(&mut Out) -> Result<()>) -> Result<()> {
    let mut out = BufWriter::with_capacity(1 << 16, out);
    fill(&mut out)?;
    Ok(out.flush()?)
}
