//! The `.meta` files without which Unity imports nothing from a git URL.

use std::fs;
use std::path::Path;

use uuid::Uuid;

use crate::Result;

/// The path and the text of one for each file and folder under `folder` that Unity does not hide.
pub fn meta_files(folder: &str) -> Result<Vec<(String, String)>> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder)? {
        let name = entry?.file_name().to_string_lossy().into_owned();
        if name.starts_with('.') || name.ends_with('~') || name.ends_with(".meta") {
            continue;
        }
        let path = format!("{folder}/{name}");
        let guid = Uuid::new_v5(&Uuid::NAMESPACE_URL, format!("lightmesh/{path}").as_bytes());
        let mut text = format!("fileFormatVersion: 2\nguid: {}\n", guid.simple());
        if Path::new(&path).is_dir() {
            text += "folderAsset: yes\n";
            files.extend(meta_files(&path)?);
        }
        files.push((path + ".meta", text));
    }
    Ok(files)
}
