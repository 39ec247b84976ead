//! Runs the command on a level in a scratch folder.

use std::fs::File;
use std::io::BufWriter;
use std::path::Path;
use std::process::Command;

use lightmesh::Level;
use lightmesh_levels::write::level_json;
use tempfile::TempDir;

pub fn save_level(level: &Level) -> TempDir {
    let folder = tempfile::tempdir().expect("there is a temporary folder");
    let file = File::create(folder.path().join("level.json")).expect("the level is made");
    level_json(BufWriter::new(file), level, None).expect("the level is written");
    folder
}

/// `line` is the arguments but for the level.
pub fn lightmesh(folder: &Path, line: &str, threads: usize) -> Command {
    let program = std::env::current_exe().expect("it has a path").with_file_name("lightmesh");
    assert!(program.exists(), "first run: cargo build --release -p lightmesh-cli");
    let mut command = Command::new(program);
    command.current_dir(folder).args(line.split(' '));
    command.args(["level.json", "--threads", &threads.to_string()]);
    command
}
