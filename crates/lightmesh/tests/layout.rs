//! The engine's modules import only those above them in the table of `ARCHITECTURE.md`.

use std::fs;
use std::path::{Path, PathBuf};

/// In order. Each may name only those before it.
const MODULES: [&str; 20] = [
    "base",
    "geometry",
    "scene",
    "sight",
    "outline",
    "tiles",
    "rays",
    "fog",
    "shadow",
    "sprite",
    "sun",
    "light",
    "bounce",
    "frame",
    "lighting",
    "level",
    "tabletop",
    "paths",
    "survey",
    "internals",
];

/// What a file names after `crate::`, outside its comments.
fn imports(file: &Path) -> Vec<String> {
    let text = fs::read_to_string(file).unwrap();
    let code = text.lines().map(|line| line.split("//").next().unwrap());
    let name = |rest: &str| rest.split(|c: char| !c.is_alphanumeric()).next().unwrap().into();
    code.flat_map(|line| line.split("crate::").skip(1).map(name)).collect()
}

fn files_in(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(folder) => folder.flat_map(|entry| files_in(&entry.unwrap().path())).collect(),
        Err(_) => vec![path.into()],
    }
}

#[test]
fn imports_point_up_the_list_and_name_their_module() {
    let mut seen = 0;
    for entry in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("src")).unwrap() {
        let path = entry.unwrap().path();
        let module = path.file_stem().unwrap().to_str().unwrap();
        if module == "lib" {
            continue;
        }
        let place = MODULES.iter().position(|&it| it == module).expect("each module is listed");
        for file in files_in(&path) {
            for import in imports(&file) {
                assert!(MODULES[..=place].contains(&&*import), "{file:?} imports crate::{import}");
                seen += 1;
            }
            // From the top of a module, `super` would be a way round through the crate's root.
            let is_top = file == path || file == path.join("mod.rs");
            let way_round = if is_top { "\nuse super::" } else { "super::super" };
            assert!(!fs::read_to_string(&file).unwrap().contains(way_round), "{file:?}");
        }
    }
    assert!(seen > 200, "{seen}");
}
