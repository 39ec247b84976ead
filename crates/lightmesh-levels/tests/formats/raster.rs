use lightmesh::Level;
use lightmesh_levels::{InMemory, Options};

use crate::support::{area, boxes, open, png, says, sides};

/// The top row is occupied on the left and unknown on the right.
pub const PGM: &[u8] = b"P2\n# a comment\n3 2\n255\n0 254 205\n254 254 254\n";
pub const YAML: &str = "image: maps/lab.pgm\nresolution: 0.5\norigin: [10, 20, 0]\nnegate: 0\n\
    occupied_thresh: 0.65\nfree_thresh: 0.196\n";

fn ros(yaml: &str, image: &[u8], options: &Options) -> Result<Level, String> {
    open(&[("lab.yaml", yaml.as_bytes()), ("lab.pgm", image)], options).map(|loaded| loaded.level)
}

/// Which cells are solid, from the top left.
fn cells(yaml: &str, image: &[u8], options: &Options) -> String {
    let scene = ros(yaml, image, options).unwrap().scene().unwrap();
    let centers = [20.75, 20.25].into_iter().flat_map(|y| [10.25, 10.75, 11.25].map(|x| [x, y]));
    centers.map(|center| if scene.is_solid(center).unwrap() { '#' } else { '.' }).collect()
}

#[test]
fn the_origin_is_the_bottom_left_and_unknown_cells_block() {
    let default = &Options::default();
    assert_eq!(sides(ros(YAML, PGM, default).unwrap().bounds.unwrap()), [10.0, 20.0, 11.5, 21.0]);
    assert_eq!(cells(YAML, PGM, default), "#.#...");
    assert_eq!(
        cells(YAML, PGM, &Options { unknown_is_free: true, ..Options::default() }),
        "#....."
    );
    assert_eq!(cells(&YAML.replace("0.196", "0.25"), PGM, default), "#.....");
    assert_eq!(cells(&format!("{YAML}mode: scale"), PGM, default), "#.....");
    for negate in ["negate: 1", "negate: true"] {
        assert_eq!(cells(&YAML.replace("negate: 0", negate), PGM, default), ".#####");
    }
    assert_eq!(
        cells(&format!("{YAML}mode: raw"), b"P2\n3 2\n255\n0 100 255\n30 70 0\n", default),
        ".##.#."
    );
    assert_eq!(
        cells(YAML, &png([3, 2], |x, _| [255, 255, 255, 255 - x as u8 % 2]), default),
        ".#..#."
    );
}

#[test]
fn yaw_turns_the_map_about_its_origin() {
    let turned = |yaw: f64, image| {
        ros(&YAML.replace("20, 0]", &format!("20, {yaw}]")), image, &Options::default()).unwrap()
    };
    assert_eq!(boxes(&turned(std::f64::consts::FRAC_PI_2, PGM))[0], [9.0, 20.0, 9.5, 21.5]);
    let empty = turned(0.5, b"P2\n3 2\n255\n254 254 254 254 254 254\n");
    assert!((area(&empty, [10.3, 20.6]) - 1.5).abs() < 1e-6);
}

#[test]
fn a_yaw_that_is_no_number_is_0() {
    for yaw in ["-nan", "nan", ".NaN", "-nan(ind)"] {
        let yaml = YAML.replace("20, 0]", &format!("20.0, {yaw}]"));
        assert_eq!(cells(&yaml, PGM, &Options::default()), "#.#...");
        let loaded = open(&[("a.yaml", yaml.as_bytes()), ("lab.pgm", PGM)], &Options::default());
        says(&loaded.unwrap().warnings, "origin: the yaw is not a number");
    }
}

#[test]
fn a_threshold_that_frees_unknown_grey_is_noted() {
    let notes = ["0.196", "0.25"].map(|threshold| {
        let yaml = YAML.replace("0.196", threshold);
        open(&[("a.yaml", yaml.as_bytes()), ("lab.pgm", PGM)], &Options::default()).unwrap().notes
    });
    assert!(!notes[0].concat().contains("free_thresh"));
    says(&notes[1], "a free_thresh of 0.25 frees the 1 cells");
}

#[test]
fn every_refusal_names_the_key() {
    let refused = |yaml: &str, image| ros(yaml, image, &Options::default()).unwrap_err();
    for (sound, bad, message) in [
        ("0.5", "-1", "resolution: it is \"-1\", but must be a number above 0"),
        ("0.5", "0,5", "resolution: "),
        ("0.5", ".inf", "resolution: "),
        ("0.5", "1e300", "origin and resolution: "),
        ("resolution: 0.5", "", "resolution: a ROS map needs this key"),
        ("[10, 20, 0]", "[10, 20]", "origin: "),
        ("[10, 20, 0]", "[-nan, 20, 0]", "origin: "),
        ("[10, 20, 0]", "[10, 20, 0", "origin: not a ROS map"),
        ("negate: 0", "negate: maybe", "negate: "),
        ("negate: 0", "mode: fuzzy", "mode: "),
        ("0.65", "65", "occupied_thresh: "),
        ("0.196", "[]", "free_thresh: "),
        ("maps/lab.pgm", "", "image: "),
        ("lab.pgm", "other.pgm", "image: it needs maps/other.pgm"),
    ] {
        says(&[refused(&YAML.replace(sound, bad), PGM)], &format!("lab.yaml: {message}"));
    }
    says(
        &[refused(YAML, b"P5\n90000 90000\n255\n")],
        "image: \"maps/lab.pgm\": a picture of 90000 × 90000 is outside the limit",
    );
    says(&[refused(YAML, b"P5\n9 9\n255\nshort")], "lab.pgm\": the picture cannot be decoded");
    says(&[refused(&format!("{YAML}x: {}", "[".repeat(99_999)), PGM)], "not a ROS map");
}

#[test]
fn the_dark_pixels_of_a_plan_are_walls() {
    let plan =
        png([5, 2], |x, _| [[255; 4], [0; 4], [40, 40, 40, 255]][[0, 1, 0, 2, 0][x as usize]]);
    let level = open(&[("plan.png", &plan)], &Options::default()).unwrap().level;
    assert_eq!((boxes(&level), area(&level, [0.5, 0.5])), (vec![[3.0, 0.0, 4.0, 2.0]], 6.0));
    let inverted =
        open(&[("plan.png", &plan)], &Options { invert: true, ..Options::default() }).unwrap();
    assert_eq!(area(&inverted.level, [3.5, 0.5]), 2.0);
}

#[test]
fn the_level_is_told_from_the_files_dropped_with_it() {
    let mut files = InMemory::default();
    files.insert("a.png", Vec::new());
    assert_eq!(files.level_name().unwrap(), "a.png");
    files.insert("set.json", br#"{"type": "tileset", "tilewidth": 8}"#.into());
    files.insert("map.json", br#"{"type": "map", "tilewidth": 8}"#.into());
    assert_eq!(files.level_name().unwrap(), "map.json");
}
