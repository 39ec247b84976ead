//! Files in a projected system: positions stay in it, and lengths are true.

use crate::folder::Folder;

/// A wall 200 units east of x = 1,000,000, at 60° north, where Web Mercator doubles lengths.
const WALL: &str = "SRID=3857;LINESTRING (1000200 8399638, 1000200 8399838)";
/// The metres in a unit there. A degree is 55,800 m across and 111,412 m up, and 111,319 units across.
const SCALE: [f64; 2] = [55_800.0 / 111_319.5, 111_412.0 / 2.0 / 111_319.5];

#[test]
fn eyes_bounds_and_outlines_are_in_the_files_own_coordinates() {
    let folder = Folder::with(&[("wall.wkt", WALL)]);
    let options = "--from 1000100,8399738 --bounds 1000000,8399638,1000300,8399838";
    folder.run("convert wall.wkt -o wall.json");
    for name in ["wall.wkt", "wall.json"] {
        let row = &folder.rows(&format!("view {name} {options}"))[0];
        assert_eq!([row.number("x"), row.number("y")], [1_000_100.0, 8_399_738.0]);
        assert!((row.number("area") / (200.0 * 200.0 * SCALE[0] * SCALE[1]) - 1.0).abs() < 1e-5);

        folder.run(&format!("view {name} {options} -o view.geojson"));
        let view = folder.json("view.geojson");
        assert_eq!(view["crs"]["properties"]["name"], "urn:ogc:def:crs:EPSG::3857");
        for corner in view["features"][0]["geometry"]["coordinates"][0].as_array().unwrap() {
            let [x, y] = [0, 1].map(|axis| corner[axis].as_f64().unwrap());
            let reach = [x - 1_000_100.0, y - 8_399_738.0].map(f64::abs);
            assert!(reach.iter().all(|it| (it - 100.0).abs() < 1e-5), "{corner}");
        }
    }
}
