//! `lightmesh render --backend gpu`.

#[expect(dead_code, reason = "the other tests use the rest")]
#[path = "files/folder.rs"]
mod folder;

use folder::{Folder, succeeded};

const RENDER: &str = "render room.json --light 2,5,9 --width 90 --tone-map film -o";

#[test]
fn both_backends_write_the_same_picture() {
    let folder = Folder::with(&[]);
    let [(size, cpu), (gpu_size, gpu)] = ["cpu", "gpu"].map(|backend| {
        folder.run(&format!("{RENDER} {backend}.png --backend {backend}"));
        folder.picture(&format!("{backend}.png"))
    });
    assert_eq!((size, gpu_size), ([90; 2], [90; 2]));
    assert!(gpu(18, 45)[0] > 150);
    for (x, y) in (0..90).flat_map(|x| (0..90).map(move |y| (x, y))) {
        assert!(cpu(x, y)[0].abs_diff(gpu(x, y)[0]) <= 4, "at {x}, {y}");
    }
}

#[test]
fn with_no_adapter_it_names_the_cpu_and_writes_nothing() {
    let folder = Folder::with(&[]);
    let mut command = folder.command(&format!("{RENDER} out.png --backend gpu"));
    // The command is built without OpenGL.
    let output = command.env("WGPU_BACKEND", "gl").output().unwrap();
    let said = String::from_utf8(output.stderr).unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(said.contains("no GPU adapter") && said.contains("--backend cpu"), "{said}");
    assert_eq!(folder.names(), ["room.json"]);
}

#[test]
fn the_manuals_commands_succeed() {
    let (folder, scratch) = (Folder::with(&[]), manual::scratch());
    let samples = manual::samples("sh");
    let lines = samples.iter().filter(|it| it.page == "gpu").flat_map(|it| it.code.lines());
    let commands: Vec<_> = lines.filter_map(|line| line.strip_prefix("lightmesh ")).collect();
    assert!(!commands.is_empty());
    for line in commands {
        succeeded(folder.command(line).current_dir(scratch.path()).output().unwrap());
    }
}
