//! `lightmesh render --backend gpu`.

#[path = "../../lightmesh-wgpu/tests/gpu/agreement.rs"]
mod agreement;
#[expect(dead_code, reason = "the other tests use the rest")]
#[path = "files/folder.rs"]
mod folder;

use agreement::assert_agree;
use folder::{Folder, succeeded};
use lightmesh_render::Picture;

/// The arguments of the commands on a page of the manual.
fn commands(page: &str) -> Vec<String> {
    let samples = manual::samples("sh");
    let lines = samples.iter().filter(|it| it.page == page).flat_map(|it| it.code.lines());
    let commands: Vec<_> =
        lines.filter_map(|line| Some(line.strip_prefix("lightmesh ")?.replace('"', ""))).collect();
    assert!(!commands.is_empty());
    commands
}

#[test]
fn both_backends_draw_the_gallery_alike() {
    let (folder, scratch) = (Folder::with(&[]), manual::scratch());
    for line in commands("gallery") {
        let after = |option| line.split(' ').skip_while(|&word| word != option).nth(1);
        let [cpu, gpu] = ["cpu", "gpu"].map(|backend| {
            let mut command = folder.command(&format!("{line} --backend {backend}"));
            succeeded(command.current_dir(scratch.path()).output().unwrap());
            let path = scratch.path().join(after("-o").unwrap());
            let (size, pixel) = folder.picture(path.to_str().unwrap());
            let pixels = (0..size[0] * size[1]).map(|it| pixel(it % size[0], it / size[0]));
            Picture { size, pixels: pixels.collect() }
        });
        let block = after("--pixel-size").map_or(1, |side| side.parse().unwrap());
        let name = after("-o").unwrap().trim_end_matches(".png");
        assert_agree(name, [&cpu, &gpu], block, (&Default::default(), 4));
    }
}

#[test]
fn with_no_adapter_it_names_the_cpu_and_writes_nothing() {
    let folder = Folder::with(&[]);
    let mut command = folder.command("render room.json --light 2,5,9 -o out.png --backend gpu");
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
    for line in commands("gpu") {
        succeeded(folder.command(&line).current_dir(scratch.path()).output().unwrap());
    }
}
