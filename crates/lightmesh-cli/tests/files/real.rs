//! Real levels, from the folder that `LIGHTMESH_LEVELS` names.

use std::fs;
use std::path::PathBuf;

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
