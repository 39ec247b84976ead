//! `check`, `convert` and `heatmap`, and the options that every command shares.

use crate::folder::{Folder, rows, succeeded};

/// The wall stops 0.05 short of the top.
const LEAKY: &str = r#"{"bounds": [0, 0, 10, 10], "walls": [[[4, 0], [4, 9.95]]]}"#;
/// A square building of 0.001° on the equator.
const TOWN: &str = r#"{"type": "Polygon", "coordinates":
    [[[30, -0.0005], [30.001, -0.0005], [30.001, 0.0005], [30, 0.0005], [30, -0.0005]]]}"#;

#[test]
fn check_finds_a_gap_and_the_weld_that_it_names_closes_it() {
    let folder = Folder::with(&[("leaky.json", LEAKY)]);
    let report = folder.run("check leaky.json -o gaps.csv").0;
    for line in
        ["walls    1\n", "1  0.05 wide at 4,9.975, at the bounds\n", "--weld 0.05 closes them\n"]
    {
        assert!(report.contains(line), "{report}");
    }
    assert_eq!(rows(&folder.text("gaps.csv"))[0].number("y1"), 9.95);
    folder.refuses("check leaky.json --strict", "it has gaps");
    assert!(folder.run("check leaky.json --strict --weld 0.05").0.contains("gaps     none"));
    assert!((folder.rows("view leaky.json --from 1,9.9")[0].number("area") - 40.075).abs() < 1e-9);
    assert_eq!(folder.rows("view leaky.json --from 1,9.9 --weld 0.05")[0].number("area"), 40.0);

    folder.run("check leaky.json -o gaps.png --width 200");
    assert_eq!(folder.picture("gaps.png").1(89, 0)[0], 255, "the ring round the gap is red");
}

#[test]
fn a_converted_map_renders_the_same() {
    let folder = Folder::with(&[]);
    let map = concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/crypt.tmx");
    for line in ["convert -o crypt.json", "render --width 240 -o first.png"] {
        succeeded(folder.command(line).arg(map).output().unwrap());
    }
    assert_eq!(folder.run("render crypt.json --width 240 -o second.png").1, "");
    let [first, second] =
        ["first.png", "second.png"].map(|name| std::fs::read(folder.path(name)).unwrap());
    assert!(first == second);
    folder.run("convert crypt.json -o plan.svg");
    assert!(folder.text("plan.svg").contains("href=\"data:image/png;base64,"));
}

#[test]
fn convert_simplifies_and_never_overwrites_what_it_read() {
    let wall = r#"{"walls": [[[0, 0], [1, 0.01]], [[2, 0], [1, 0.01]], [[2, 0], [2, 5]]]}"#;
    let folder = Folder::with(&[
        ("wall.json", wall),
        ("lab.yaml", "{image: lab.png, resolution: 1}"),
        ("lab.png", "P1\n2 1\n1 0\n"),
    ]);
    let expected = "{\n  \"version\": 1,\n  \"walls\": [\n    [[0, 0], [2, 0], [2, 5]]\n  ]\n}\n";
    assert_eq!(folder.run("convert wall.json --simplify 0.1").0, expected);
    folder.refuses("convert wall.json -o wall.json", "also an input");
    folder.refuses("convert lab.yaml -o lab.png", "also an input");
}

#[test]
fn a_heat_map_samples_the_floor_as_view_does() {
    let folder = Folder::with(&[]);
    folder.run("heatmap room.json --spacing 2 -o samples.csv");
    let (samples, views) =
        (rows(&folder.text("samples.csv")), folder.rows("view room.json --eyes samples.csv"));
    assert_eq!(samples.len(), 24, "all but the cell inside the pillar");
    for (sample, view) in samples.iter().zip(&views) {
        assert!(lightmesh::Measures::NAMES.iter().all(|name| sample.text(name) == view.text(name)));
    }
    folder.refuses("heatmap room.json --spacing 0", "the spacing is 0");
}

#[test]
fn a_heat_map_has_its_colours_the_right_way_up_and_a_legend() {
    let folder = Folder::with(&[(
        "two.json",
        r#"{"bounds": [0, 0, 10, 10], "walls": [[[0, 2], [10, 2]]]}"#,
    )]);
    folder.run("heatmap two.json --spacing 1 --width 300 -o heat.png");
    let (size, pixel) = folder.picture("heat.png");
    let (most, least) = ([253, 231, 37], [68, 1, 84]);
    assert_eq!((size, pixel(150, 100), pixel(150, 280)), ([300, 376], most, least));
    assert_eq!([pixel(16, 338), pixel(283, 338)], [least, most]);
    folder.run("heatmap two.json --spacing 1 --measure perimeter -o heat.svg");
    assert!(
        [">isovist perimeter<", ">30<"].iter().all(|text| folder.text("heat.svg").contains(text))
    );
}

#[test]
fn eyes_on_the_globe_are_in_degrees_and_areas_in_metres() {
    let folder =
        Folder::with(&[("town.geojson", TOWN), ("eyes.csv", "Lat,Lon\n0,30\n0,30.0005\n")]);
    let views = folder.rows("view town.geojson --eyes eyes.csv --range 10");
    assert_eq!([views[0].text("x"), views[1].text("status")], ["30", "inside_solid"]);
    assert!((views[0].number("area") - 50.0 * std::f64::consts::PI).abs() < 1e-3);
    folder.refuses("view town.geojson --from 0,130", "not a longitude and then a latitude");

    folder.run("convert town.geojson -o town.json");
    folder.run("view town.json --from 30,0 --range 10 -o view.geojson");
    let ring = folder.json("view.geojson")["features"][0]["geometry"]["coordinates"][0].take();
    let west =
        ring.as_array().unwrap().iter().map(|at| at[0].as_f64().unwrap()).fold(99.0, f64::min);
    assert!((west - (30.0 - 10.0 / 111_319.5)).abs() < 1e-7, "{west}");
}

#[cfg(target_os = "linux")]
#[test]
fn files_that_ask_for_too_much_are_refused_under_a_memory_cap() {
    use base64::Engine;
    use std::io::Write;

    // Each flushed megabyte of zeros packs to the same bytes, so a gigabyte is quick to make.
    let mut packer = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::best());
    let [start, end] = [(); 2].map(|()| {
        packer.write_all(&vec![0; 1 << 20]).and_then(|()| packer.flush()).unwrap();
        packer.get_ref().len()
    });
    let packed = [&packer.get_ref()[..start], &packer.get_ref()[start..end].repeat(1000)].concat();
    let bomb = base64::engine::general_purpose::STANDARD.encode(packed);
    let map = |side: u32, inner: &str| {
        format!(
            "<map orientation='orthogonal' width='{side}' height='{side}' tilewidth='8' tileheight='8'>\
             <layer name='walls' width='{side}' height='{side}'>\
             <data encoding='base64' compression='zlib'>{bomb}</data></layer>{inner}</map>"
        )
    };
    let cases = [
        ("bomb.tmx", map(10, ""), "should have 10 × 10 tiles, but has more"),
        ("huge.tmx", map(100_000, ""), "passes the limit"),
        ("lost.tmx", map(10, "<tileset firstgid='1' source='gone.tsx'/>"), "it needs gone.tsx"),
        ("folder.tmx", map(10, "<tileset firstgid='1' source='.'/>"), "not a regular file"),
        ("deep.tmx", map(10, &"<group>".repeat(1 << 20)), "nested over"),
        ("deep.json", "[".repeat(1 << 20), "deep.json:1:"),
        ("huge.pgm", "P5\n60000 60000\n255\n".into(), "outside the limit"),
    ];
    for (name, text, message) in cases {
        let folder = Folder::with(&[(name, &text)]);
        let mut shell = std::process::Command::new("sh");
        shell.args([
            "-c",
            r#"ulimit -v 400000 && exec "$0" check "$1""#,
            env!("CARGO_BIN_EXE_lightmesh"),
            name,
        ]);
        let output = shell.current_dir(folder.path("")).output().unwrap();
        let said = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.code() == Some(1) && said.contains(message), "{name}: {said}");
    }
}
