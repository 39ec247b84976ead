//! Every example level that has light in it, and the shaders of the manual.

use std::path::{Path, PathBuf};

use lightmesh::{Camera, Look};
use lightmesh_levels::{Options, read};
use lightmesh_render::picture_size;

use crate::likeness::{assert_alike, open};

fn levels_in(folder: &Path) -> Vec<PathBuf> {
    let paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    let mut paths: Vec<_> =
        paths.filter(|path| path.extension() == Some("json".as_ref())).collect();
    paths.sort();
    paths
}

#[test]
fn every_gallery_scene_looks_as_on_the_cpu() {
    let (mut gpu, examples) = (open(), manual::root().join("examples"));
    let folders = ["gallery", "village"].map(|folder| examples.join(folder));
    let paths: Vec<_> = folders.iter().flat_map(|folder| levels_in(folder)).collect();
    assert!(paths.len() >= 2);
    for path in paths {
        let level = read(&path, &Options::default()).unwrap().level;
        let (scene, area) = (level.scene().unwrap(), level.frame().unwrap());
        let view = (Camera::from(area), picture_size(area, None).unwrap());
        let mut lighting = level.lighting().unwrap();
        let (name, frame) = (path.file_stem().unwrap(), lighting.frame(&scene, area).unwrap());
        assert_alike(&name.to_string_lossy(), &mut gpu, &frame, view, Look::default());
    }
}

#[test]
fn the_manuals_shaders_compile() {
    use lightmesh_wgpu::wgpu::naga::{front::wgsl, valid};
    let samples = manual::samples("wgsl");
    assert!(!samples.is_empty());
    for sample in samples {
        let mut validator = valid::Validator::new(Default::default(), Default::default());
        validator.validate(&wgsl::parse_str(&sample.code).unwrap()).unwrap();
    }
}
