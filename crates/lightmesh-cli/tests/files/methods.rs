//! `lightmesh view --method`.

use crate::folder::{Folder, many_eyes};

/// Each method, and the share of the exact area by which it may be off.
const METHODS: [(&str, f64); 6] = [
    ("sweep", 1e-7),
    ("corner-rays", 1e-4),
    ("tiles", 1e-4),
    ("tiles --cell 0.3", 1e-4),
    ("tiles --rays 720", 2e-3),
    ("rays", 2e-3),
];

/// No bounds, a low wall, and a gap that only the weld seals.
const YARD: &str = r#"{"weld": 0.02, "solids": [{"rectangle": [6, 6, 7, 8]}],
    "walls": [[[1, 5], [5, 5]], [[5.01, 2], [5.01, 9]], {"points": [[2, 1], [8, 1]], "height": 1}]}"#;

#[test]
fn every_method_agrees_with_the_default() {
    let eyes = many_eyes(60) + "5,5\n4,4\n4,5\n2,5\n10,3\n-30,4\n";
    let folder = Folder::with(&[("eyes.csv", &eyes), ("yard.json", YARD)]);
    for view in [
        "room.json",
        "room.json --range 4 --facing 30 --fov 200",
        "yard.json --range 7",
        "yard.json --range 7 --eye-height 2",
    ] {
        let exact = folder.rows(&format!("view {view} --eyes eyes.csv"));
        for (method, tolerance) in METHODS {
            let found = folder.rows(&format!("view {view} --eyes eyes.csv --method {method}"));
            assert_eq!(found.len(), exact.len());
            for (found, exact) in found.iter().zip(&exact) {
                let place =
                    format!("{view}, {method}, from {},{}", exact.text("x"), exact.text("y"));
                let [found_area, exact_area] = [found, exact].map(|row| row.number("area"));
                assert_eq!(found.text("status"), exact.text("status"), "{place}");
                assert!(
                    (found_area - exact_area).abs() <= tolerance * exact_area,
                    "{place}: {found_area}, not {exact_area}"
                );
            }
        }
    }
}

#[test]
fn a_range_in_the_table_reaches_past_a_level_without_bounds() {
    let eyes = "x,y,range\n2,3,7\n2,3,\n2,3,40\n-30,4,2\n";
    let folder = Folder::with(&[("eyes.csv", eyes), ("yard.json", YARD)]);
    let alone = ["2,3 --range 7", "2,3", "2,3 --range 40", "-30,4 --range 2"]
        .map(|eye| folder.rows(&format!("view yard.json --from {eye}"))[0].number("area"));
    for (method, tolerance) in [("expansion", 0.0)].into_iter().chain(METHODS) {
        let rows = folder.rows(&format!("view yard.json --eyes eyes.csv --method {method}"));
        let areas: Vec<f64> = rows.iter().map(|row| row.number("area")).collect();
        let is_near = |k: usize| (areas[k] - alone[k]).abs() <= tolerance * alone[k];
        assert!((0..4).all(is_near), "{method}: {areas:?}, not {alone:?}");
    }
}

#[test]
fn plain_rays_join_their_hits() {
    let folder = Folder::with(&[]);
    for method in ["rays", "tiles"] {
        let rows = folder
            .rows(&format!("view room.json --from 2,5 --method {method} --rays 4 --bisect 0"));
        assert!((rows[0].number("area") - 20.0).abs() < 1e-6);
    }
}

#[test]
fn threads_do_not_change_a_result() {
    let folder = Folder::with(&[("eyes.csv", &many_eyes(500)), ("yard.json", YARD)]);
    for (method, _) in METHODS {
        let run = |threads| {
            folder.run(&format!(
                "view yard.json --range 7 --eyes eyes.csv --method {method} --threads {threads}"
            ))
        };
        assert_eq!(run(1), run(3));
    }
}

#[test]
fn options_of_another_method_are_refused() {
    let folder = Folder::with(&[]);
    for (options, message) in [
        ("--rays 90", "need --method rays"),
        ("--method rays --cell 2", "--cell needs --method tiles"),
        ("--method tiles --cell 0", "--cell must be above 0"),
        ("--method rays --rays 0", "--rays"),
        ("--method rays --bisect 33", "--bisect"),
    ] {
        folder.refuses(&format!("view room.json --from 2,5 {options}"), message);
    }
}

#[test]
#[ignore = "needs LIGHTMESH_LEVELS"]
fn real_maps_meet_the_stated_errors() {
    let levels = std::env::var("LIGHTMESH_LEVELS").unwrap();
    let folder = Folder::with(&[]);
    let errors = |map: &str, method: &str| -> Vec<f64> {
        let view = format!("view {levels}/bench/{map}.wkt --eyes {levels}/bench/{map}.eyes.csv");
        let (exact, found) =
            (folder.rows(&view), folder.rows(&format!("{view} --method {method}")));
        assert_eq!(found.len(), 1000);
        exact
            .iter()
            .zip(found)
            .map(|(exact, found)| (found.number("area") / exact.number("area") - 1.0).abs())
            .collect()
    };
    for (map, method) in [("arena", "corner-rays"), ("iron", "corner-rays"), ("arena", "tiles")] {
        let worst = errors(map, method).into_iter().fold(0.0, f64::max);
        assert!(worst <= 1e-4, "{map}, {method}: {worst}");
    }
    let [plain, bisected] =
        ["rays --bisect 0", "rays"].map(|method| errors("arena", method).iter().sum::<f64>());
    assert!(bisected <= plain / 10.0, "{bisected} against {plain}");
}
