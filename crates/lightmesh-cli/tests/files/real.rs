//! Real levels, from the folder that `LIGHTMESH_LEVELS` names.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use crate::folder::{Folder, rows, succeeded};

fn levels() -> PathBuf {
    fs::canonicalize(std::env::var_os("LIGHTMESH_LEVELS").expect("LIGHTMESH_LEVELS is set"))
        .unwrap()
}

#[test]
#[ignore = "needs LIGHTMESH_LEVELS"]
fn game_maps_give_their_exact_areas() {
    let folder = Folder::with(&[]);
    for (name, options) in ["arena", "iron", "aurora"].into_iter().zip(["", "--polygons floor", ""])
    {
        let level = levels().join("bench").join(name).with_extension("wkt");
        let eyes = level.with_extension("eyes.csv");
        let mut command = folder.command(&format!("view {options}"));
        let output = command.arg(&level).arg("--eyes").arg(&eyes).output().unwrap();
        let (ours, exact) = (rows(&succeeded(output).0), rows(&fs::read_to_string(eyes).unwrap()));
        assert_eq!((ours.len(), exact.len()), (1000, 1000));
        let errors =
            ours.iter().zip(&exact).map(|(a, b)| (a.number("area") / b.number("area") - 1.0).abs());
        let (worst, mean) = (errors.clone().fold(0.0, f64::max), errors.sum::<f64>() / 1000.0);
        println!("{name}: worst {worst:.1e}, mean {mean:.1e}");
        assert!(worst < 1e-4 && mean < 1e-7, "{name}: worst {worst}, mean {mean}");
    }
}

#[test]
#[ignore = "needs LIGHTMESH_LEVELS"]
fn the_gallery_has_the_graph_that_depthmapx_gives_it() {
    let line = "heatmap --spacing 0.04 --inside 1.32,7.24 --inside 4.88,5.24 --graph";
    let folder = Folder::with(&[]);
    let output = folder.command(line).arg(levels().join("dxf/gallery.dxf")).output().unwrap();
    let theirs = fs::read_to_string(levels().join("dxf/gallery.depthmapx.csv")).unwrap();
    let (mut ours, names) = (rows(&succeeded(output).0), theirs.lines().next().unwrap().split(','));
    ours.sort_by(|a, b| a.number("x").total_cmp(&b.number("x")));
    assert_eq!(ours.len(), 4332);
    for (ours, theirs) in ours.iter().zip(rows(&theirs)) {
        for name in names.clone() {
            // It keeps its measures as `f32`, and adds some of them up so.
            let (found, expected) = (ours.number(name), theirs.number(name));
            let most = if name == "drift_angle" { 1e-3 } else { 1e-5 * expected.abs() };
            assert!(
                (found - expected).abs() <= most,
                "{name} at {}: {found} for {expected}",
                ours.text("x")
            );
        }
    }
}

fn files_under(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { files_under(&path) } else { vec![path] }).collect()
}

/// The layer that a map's refusal lists first.
fn first_choice(refusal: &str) -> Option<&str> {
    refusal.split_once("pass --walls NAME with one of \"")?.1.split('"').next()
}

fn maps() -> Vec<PathBuf> {
    let kinds = ["tmx", "json", "ldtk", "dd2vtt", "geojson", "wkt", "dxf", "map", "yaml"];
    let mut maps = files_under(&levels());
    maps.retain(|path| kinds.iter().any(|kind| path.extension() == Some(kind.as_ref())));
    maps.retain(|path| !path.ends_with("standard_tileset.json"));
    assert!(maps.len() >= 30);
    maps
}

#[test]
#[ignore = "needs LIGHTMESH_LEVELS"]
fn every_map_opens_and_converts_to_the_same_picture() {
    for map in maps() {
        let folder = Folder::with(&[]);
        let said = String::from_utf8(
            folder.command("check --no-pictures").arg(&map).output().unwrap().stderr,
        )
        .unwrap();
        let walls = first_choice(&said).map(|name| ["--walls", name]);
        let run = |line: &str| {
            succeeded(folder.command(line).arg(&map).args(walls.iter().flatten()).output().unwrap())
        };
        let render = "render --width 160 --sun 30,50 --threads 1";
        run("convert -o level.json");
        run(&format!("{render} -o first.png"));
        folder.run(&format!("{render} level.json -o second.png"));
        let [first, second] =
            ["first.png", "second.png"].map(|name| fs::read(folder.path(name)).unwrap());
        assert!(first == second, "{}", map.display());
    }
}

#[test]
#[ignore = "needs LIGHTMESH_LEVELS"]
fn every_map_makes_a_picture_with_no_options() {
    for map in maps() {
        let folder = Folder::with(&[]);
        succeeded(folder.command("render --width 200 -o out.png").arg(&map).output().unwrap());
        let ([width, height], pixel) = folder.picture("out.png");
        let pixels: Vec<_> = (0..width * height).map(|at| pixel(at % width, at / width)).collect();
        let blank = pixels.iter().filter(|it| [[0; 3], [255; 3]].contains(it)).count();
        let colors: HashSet<_> = pixels.iter().collect();
        assert!(3 * blank < 2 * pixels.len() && colors.len() >= 8, "{}", map.display());
    }
}
