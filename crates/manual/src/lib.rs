//! The manual's samples, and a place to run them.

mod samples;

use std::fs;
use std::path::Path;

pub use samples::{Sample, pages, root, samples};

/// A temporary folder that holds a copy of `examples/` and an empty `docs/pictures/`.
pub fn scratch() -> tempfile::TempDir {
    let folder = tempfile::tempdir().expect("a temporary folder can be made");
    copy(&root().join("examples"), &folder.path().join("examples"));
    fs::create_dir_all(folder.path().join("docs/pictures")).expect("the folder is writable");
    folder
}

fn copy(from: &Path, to: &Path) {
    let Ok(entries) = from.read_dir() else {
        fs::copy(from, to).expect("the example can be copied");
        return;
    };
    fs::create_dir(to).expect("the folder is writable");
    for entry in entries.flatten() {
        copy(&entry.path(), &to.join(entry.file_name()));
    }
}
