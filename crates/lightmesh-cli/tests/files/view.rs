use std::f64::consts::PI;
use std::fs::File;

use crate::folder::{Folder, many_eyes, rows, succeeded};

#[test]
fn prints_a_row_for_each_eye_in_order() {
    let rows = Folder::with(&[]).rows("view room.json --from 2,5 --from 5,5 --from -1,-2.5");
    let found: Vec<_> =
        rows.iter().map(|row| ["x", "y", "area", "status"].map(|name| row.text(name))).collect();
    let expected = [
        ["2", "5", "70", "ok"],
        ["5", "5", "0", "inside_solid"],
        ["-1", "-2.5", "0", "outside_bounds"],
    ];
    assert_eq!(found, expected);
}

#[test]
fn prints_the_measures_of_an_empty_room() {
    let folder = Folder::with(&[("empty.json", r#"{"bounds": [0, 0, 8, 6]}"#)]);
    let (table, said) = folder.run("view empty.json --from 1,3");
    assert!(said.contains("has no walls"), "{said}");
    let expected = [
        ("area", 48.0),
        ("perimeter", 28.0),
        ("occlusivity", 0.0),
        ("compactness", 4.0 * PI * 48.0 / 784.0),
        ("drift", 3.0),
        ("nearest", 1.0),
        ("farthest", 58_f64.sqrt()),
    ];
    for (name, value) in expected {
        assert!((rows(&table)[0].number(name) - value).abs() < 1e-9, "{name}");
    }
}

#[test]
fn options_override_the_columns_for_range_and_cone() {
    let folder = Folder::with(&[("eyes.csv", "id,x,y,range,facing,fov\nguard,2,2,1,-45,90\n")]);
    let own = &folder.rows("view room.json --eyes eyes.csv")[0];
    assert_eq!(own.text("id"), "guard");
    assert!((own.number("area") - PI / 4.0).abs() < 1e-6);
    let given = &folder.rows("view room.json --eyes eyes.csv --range 2 --facing -170 --fov 270")[0];
    assert!((given.number("area") - 3.0 * PI).abs() < 1e-6);
}

#[test]
fn reads_eyes_from_standard_input() {
    let folder = Folder::with(&[("eyes.csv", "2,5\n")]);
    let eyes = File::open(folder.path("eyes.csv")).unwrap();
    let output = folder.command("view room.json --eyes -").stdin(eyes).output().unwrap();
    assert_eq!(rows(&succeeded(output).0)[0].number("area"), 70.0);
}

#[test]
fn either_polygon_convention_gives_the_same_view() {
    let wkt = "POLYGON ((0 0, 10 0, 10 10, 0 10, 0 0), (4 4, 6 4, 6 6, 4 6, 4 4))";
    let folder = Folder::with(&[("room.wkt", wkt)]);
    let areas = |options: &str| -> Vec<f64> {
        let rows = folder.rows(&format!("view room.wkt --from 2,5 --from 5,5 {options}"));
        rows.iter().map(|row| row.number("area")).collect()
    };
    assert_eq!(areas(""), [70.0, 4.0]);
    assert_eq!(areas("--polygons floor"), [70.0, 0.0]);
    assert_eq!(areas("--polygons obstacles"), [0.0, 4.0]);
}

#[test]
fn the_bits_are_the_same_on_any_number_of_threads() {
    let folder = Folder::with(&[("eyes.csv", &many_eyes(10_000))]);
    let on = |threads| folder.run(&format!("view room.json --eyes eyes.csv --threads {threads}")).0;
    let alone = on(1);
    assert_eq!(alone.lines().count(), 10_001);
    assert!([2, 7].into_iter().all(|threads| on(threads) == alone));
}

#[test]
fn every_format_keeps_the_order_of_many_eyes() {
    let folder = Folder::with(&[("eyes.csv", &many_eyes(3000))]);
    for name in ["views.geojson", "views.svg"] {
        let on = |threads| {
            folder.run(&format!("view room.json --eyes eyes.csv -o {name} --threads {threads}"));
            folder.text(name)
        };
        assert!(on(1) == on(5), "{name}");
    }
    let features = &folder.json("views.geojson")["features"];
    for (index, row) in rows(&folder.text("eyes.csv")).iter().enumerate() {
        let x = features[index]["properties"]["x"].as_f64();
        assert_eq!(x, Some(row.number("x")));
    }
}

#[test]
fn geojson_holds_each_outline_as_a_closed_ring() {
    let folder = Folder::with(&[]);
    folder.run("view room.json --from 2,5 --from 5,5 -o views.geojson");
    let features = &folder.json("views.geojson")["features"];
    let ring: Vec<[f64; 2]> =
        serde_json::from_value(features[0]["geometry"]["coordinates"][0].clone()).unwrap();
    assert_eq!(ring.first(), ring.last());
    let doubled: f64 = ring.windows(2).map(|p| p[0][0] * p[1][1] - p[0][1] * p[1][0]).sum();
    assert_eq!(doubled, 140.0);
    assert!(features[1]["geometry"].is_null());
    assert_eq!(features[1]["properties"]["status"], "inside_solid");
}

#[test]
fn a_picture_is_bright_where_the_eye_sees() {
    let folder = Folder::with(&[]);
    folder.run("view room.json --from 2,2 -o view.png --width 100");
    let (size, pixel) = folder.picture("view.png");
    assert_eq!(size, [100, 100]);
    // y points up, so the shadow falls to the top right.
    assert!(pixel(85, 15)[0] < 30 && pixel(85, 85)[0] > 60 && pixel(15, 15)[0] > 60);
}

#[test]
fn ids_stay_text() {
    let folder = Folder::with(&[("eyes.csv", "id,x,y\n=1+2,2,5\n\"<b>&,\"\"\",2,5\n-7,2,5\n")]);
    let table = folder.run("view room.json --eyes eyes.csv").0;
    for start in ["\n'=1+2,2,", "\n\"<b>&,\"\"\",2,", "\n-7,2,"] {
        assert!(table.contains(start), "{table}");
    }
    folder.run("view room.json --eyes eyes.csv -o view.svg");
    assert!(folder.text("view.svg").contains("<title>&lt;b&gt;&amp;,\"</title>"));
    folder.run("view room.json --eyes eyes.csv -o view.geojson");
    assert_eq!(folder.json("view.geojson")["features"][1]["properties"]["id"], "<b>&,\"");
}

#[test]
fn bad_input_is_named() {
    let folder = Folder::with(&[
        ("nan.csv", "x,y\n1,1\nNaN,2\n"),
        ("range.csv", "x,y,range\n1,1,-3\n"),
        ("cut.json", r#"{"walls": [[[0, 0], [1,"#),
    ]);
    folder.refuses("view room.json --eyes nan.csv", "nan.csv:3: x is \"NaN\"");
    folder.refuses("view room.json --eyes range.csv", "range.csv:2: the range is -3");
    folder.refuses("view room.json --eyes absent.csv", "absent.csv: ");
    folder.refuses("view absent.json --from 1,1", "absent.json: ");
    folder.refuses("view cut.json --from 1,1", "cut.json:1:");
    folder.refuses("view room.json --from inf,1", "finite");
    folder.refuses("view room.json --from 1,1 --bounds 0,0,0,5", "above its minimum");
    folder.refuses("view room.json --from 1,1 -o view.bmp", "must end in .csv");
    folder.refuses("view room.json --from 1,1 -o view.png --width 900000", "limit");
}
