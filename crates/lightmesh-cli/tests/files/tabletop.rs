//! `convert` to Universal VTT.

use crate::folder::Folder;

/// Two floors that touch, with y up, in units of which 10 make a square.
const INN: &str = r##"{"bounds": [0, 0, 100, 60], "grid": {"size": 10}, "ambient": "#404040",
  "floors": [{"rectangle": [10, 10, 50, 50]}, {"rectangle": [50, 20, 90, 40]}],
  "walls": [{"points": [[70, 20], [70, 30]], "door": true}, {"points": [[70, 30], [70, 40]], "door": true, "secret": true},
            {"points": [[10, 40], [50, 40]], "tint": "#ff0000"}],
  "lights": [{"at": [20, 15], "range": 30, "color": "#ff8000"}, {"at": [20, 15], "range": 30, "darkness": true}]}"##;

#[test]
fn a_written_map_has_the_same_sight_doors_and_lights() {
    let folder = Folder::with(&[("inn.json", INN)]);
    let (_, said) = folder.run("convert inn.json -o inn.dd2vtt");
    assert!(
        said.contains("secret doors, which become walls (1); sources of darkness (1)"),
        "{said}"
    );
    let map = folder.json("inn.dd2vtt");
    assert_eq!(map["resolution"]["map_size"].to_string(), r#"{"x":10,"y":6}"#);
    let closed: Vec<_> =
        map["portals"].as_array().unwrap().iter().map(|it| &it["closed"]).collect();
    assert_eq!(closed, [true, false]);
    assert_eq!(
        (&map["lights"][0]["position"]["y"], &map["lights"][0]["color"]),
        (&4.5.into(), &"ffff8000".into())
    );
    for (x, y) in [(20.0, 15.0), (55.0, 33.0), (80.0, 22.0)] {
        let area = |line: String| folder.rows(&line)[0].number("area");
        let own = area(format!("view inn.json --from {x},{y}"));
        let written = area(format!("view inn.dd2vtt --from {},{}", x / 10.0, 6.0 - y / 10.0));
        assert!((100.0 * written / own - 1.0).abs() < 1e-6, "{own} and {written}");
    }
    folder.refuses("convert inn.json -o inn.uvtt --square 0.001", "it needs another --square");
    assert!(!folder.names().contains(&"inn.uvtt".into()));
}

#[test]
fn the_art_goes_with_it_unlit() {
    let folder = Folder::with(&[]);
    let crypt = concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/crypt.tmx");
    let read =
        |path: &std::path::Path| lightmesh_levels::read(path, &Default::default()).unwrap().level;
    folder.run(&format!("convert {crypt} -o crypt.dd2vtt"));
    let [own, written] = [read(crypt.as_ref()), read(&folder.path("crypt.dd2vtt"))];
    assert_eq!(own.lights.len(), written.lights.len());
    let [own, written] = [own, written].map(|it| it.background.unwrap().picture.unwrap());
    let (scale, width) = ((written.size()[0] / own.size()[0]) as usize, own.size()[0] as usize);
    let is_kept = |&(at, pixel): &(usize, &[u8; 4])| {
        written.pixels()[(at / width * width * scale + at % width) * scale] == *pixel
    };
    let opaque = || own.pixels().iter().enumerate().filter(|it| it.1[3] == 255);
    // Sprites cover the rest.
    assert!(opaque().filter(is_kept).count() > opaque().count() * 4 / 5);
}
