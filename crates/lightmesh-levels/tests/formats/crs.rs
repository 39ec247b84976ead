//! Coordinate systems: true lengths, one unit, and true north.

use std::f64::consts::FRAC_PI_2;

use lightmesh::{Eye, IntoPoint, Point, Rect, Sun, SunShadows};
use lightmesh_levels::write::{level_geojson, level_json};
use lightmesh_levels::{Coordinates, Loaded, Options, Projection};
use serde_json::{Value, json};

use crate::geojson::{building, collection};
use crate::support::{area, boxes, load, open, refuses, says};

const RADIUS: f64 = 6_378_137.0;

fn town(crs: &str, corner: [f64; 2], side: f64, properties: Value) -> String {
    let mut town = collection(&[building(corner, side, properties)]);
    town["crs"] = json!({"type": "name", "properties": {"name": crs}});
    town.to_string()
}

fn size(loaded: &Loaded) -> Point {
    loaded.level.occluders[0].bounds().unwrap().size()
}

/// Web Mercator's y at 60° north.
fn sixty_north() -> f64 {
    RADIUS * 75_f64.to_radians().tan().ln()
}

#[test]
fn the_registry_says_which_codes_are_degrees() {
    // Geographic systems outside the block from 4000 to 4999, and in every spelling.
    let names = ["EPSG:6697", "EPSG:3824", "urn:ogc:def:crs:OGC:1.3:CRS84", "CRS:27", "epsg:7683"];
    for name in names.into_iter().chain(["http://www.opengis.net/def/crs/EPSG/0/5340"]) {
        // Wider than a town, so that only the name can tell.
        let loaded = load("a.geojson", &town(name, [10.0, -1.5], 3.0, json!({})));
        assert_eq!((size(&loaded).x / 3.0).round(), 111_319.0, "{name}");
    }
    // Projected systems inside that block.
    for (name, corner) in [("EPSG::4647", [32.5e6, 5.8e6]), ("EPSG:4547", [5e5, 2.5e6])] {
        let loaded = load("a.geojson", &town(name, corner, 20.0, json!({})));
        let [x, y] = corner;
        assert_eq!(boxes(&loaded.level), [[x, y, x + 20.0, y + 20.0]], "{name}");
        assert_eq!((loaded.notes.len(), loaded.warnings.len()), (0, 0));
    }
}

#[test]
fn grads_are_nine_tenths_of_a_degree() {
    let paris = load("a.geojson", &town("EPSG:4807", [-0.0005, -0.0005], 0.001, json!({})));
    assert!((size(&paris).x - 0.9 * 111.319).abs() < 1e-3);
    assert!((paris.projection.unwrap().origin().x - 2.337229).abs() < 1e-6);
}

#[test]
fn a_null_crs_says_nothing_but_in_our_own_files() {
    let mut town = collection(&[building([13.4, 52.5], 0.0002, json!({}))]);
    town["crs"] = Value::Null;
    let Loaded { level, projection, .. } = load("a.geojson", &town.to_string());
    let eye = Eye::at(projection.unwrap().to_level([13.3999, 52.5001]).unwrap()).range(50.0);
    let nearest = level.scene().unwrap().view(eye).unwrap().measures().nearest;
    assert!((nearest - 6.79).abs() < 0.005, "{nearest}");

    let (plan, mut text) = (load("a.wkt", "LINESTRING (0 0, 1 1)"), Vec::new());
    level_geojson(&mut text, &plan.level, None).unwrap();
    assert!(open(&[("b.geojson", &text)], &Options::default()).unwrap().projection.is_none());
}

#[test]
fn heights_are_in_the_unit_of_the_coordinates() {
    let metre = 3937.0 / 1200.0;
    let cases = [
        (json!({"height": "100 ft"}), 100.0),
        (json!({"height": 100}), 100.0),
        (json!({"height": "12 m"}), 12.0 * metre),
        (json!({"num_floors": 2}), 6.0 * metre),
        (json!({"building": "yes", "height": "12"}), 12.0 * metre),
    ];
    for (properties, height) in cases {
        let text = town("EPSG:2263", [987_000.0, 210_000.0], 100.0, properties.clone());
        let loaded = load("a.geojson", &text);
        assert_eq!(size(&loaded), Point::new(100.0, 100.0));
        assert!((loaded.level.occluders[0].rules.height - height).abs() < 1e-9, "{properties}");
        says(&loaded.notes, "lengths and heights are in feet");
    }
}

#[test]
fn web_mercator_casts_shadows_of_true_length() {
    for name in ["urn:ogc:def:crs:EPSG::3857", "EPSG:900913", "ESRI:102100"] {
        let text = town(name, [0.0, sixty_north() - 20.0], 40.0, json!({"height": 30}));
        let loaded = load("a.geojson", &text);
        // At latitude 60° a degree is 55,800 m across and 111,412 m up.
        let degree = RADIUS.to_radians();
        let expected = Point::new(55_800.0, 111_412.0 / 2.0) * (40.0 / degree);
        assert!((size(&loaded) - expected).length() < 1e-3, "{name}: {}", size(&loaded));

        let (scene, projection) = (loaded.level.scene().unwrap(), loaded.projection.unwrap());
        let sun = Sun::new(projection.true_direction(0.0), 45_f64.to_radians());
        let shadows = SunShadows::new(&scene, sun).unwrap();
        let is_shaded = |x: f64| shadows.in_shade(projection.to_level([x, sixty_north()]).unwrap());
        assert_eq!([99.7, 100.0].map(is_shaded), [true, false]);
        assert!(projection.is_east_north());
    }
}

#[test]
fn north_is_true_north() {
    // Meridians converge on UTM's central one by the longitude between, times the latitude's sine.
    let utm = Projection::of("EPSG:32633", [667_295, 6_655_205]).unwrap();
    assert!((utm.origin() - Point::new(18.0, 60.0)).length() < 1e-5, "{}", utm.origin());
    let convergence = (3_f64.to_radians().tan() * 60_f64.to_radians().sin()).atan();
    assert!((utm.true_direction(FRAC_PI_2) - FRAC_PI_2 - convergence).abs() < 1e-5);
    // North is toward the pole of a polar map, and against the y axis of a southing.
    let polar = Projection::of("EPSG:3413", [2e6, 0.0]).unwrap();
    assert!(Point::from_angle(polar.true_direction(FRAC_PI_2)).x < -0.999_999);
    let southing = Projection::of("EPSG:2053", [0.0, 2.9e6]).unwrap();
    assert!(Point::from_angle(southing.true_direction(FRAC_PI_2)).y < -0.999_999);
}

/// The positions are PROJ's.
#[test]
fn old_grids_lie_where_they_should() {
    let grids = [
        ("EPSG:8044", [-228_125.199, -20_207.031], [14.42, 50.09], [-1.0, 0.0]),
        ("EPSG:8045", [-109_112.887, -17_177.220], [16.61, 49.19], [-1.0, 0.0]),
        ("EPSG:3167", [20_403.145, 17_162.894], [101.69, 3.12], [0.0, 1.0]),
    ];
    for (name, position, degrees, [x, y]) in grids {
        let grid = Projection::of(name, position).unwrap();
        assert!(
            (grid.origin() - degrees.into_point()).length() < 1e-5,
            "{name}: {}",
            grid.origin()
        );
        let north = Point::from_angle(grid.true_direction(FRAC_PI_2));
        assert!((north - Point::new(x, y)).length() < 0.01, "{name}: {north}");
        assert_eq!(grid.to_level(position), Some(position.into_point()), "{name} is true to scale");
    }
}

#[test]
fn an_equal_area_map_is_unsheared_and_keeps_its_areas() {
    let (corner, side) = ([2_665_000.0, 1_946_000.0], 100.0);
    let lisbon = load("a.geojson", &town("EPSG:3035", corner, side, json!({})));
    let doubled: f64 = lisbon.level.occluders[0].edges().map(|[a, b]| a.cross(b)).sum();
    assert!((doubled / 2.0 - side * side).abs() < 0.01 && size(&lisbon).x > 101.0);
    let whole = Rect::new(corner, corner.map(|at| at + side));
    let bounds = lisbon.projection.unwrap().area_to_level(whole).unwrap();
    assert!((bounds.size() - size(&lisbon)).length() < 1e-6);
}

#[test]
fn a_level_keeps_its_system_when_it_is_written() {
    let towns = [
        ("EPSG:3857", [1e6, sixty_north()], 40.0),
        ("EPSG:2263", [987_000.0, 210_000.0], 100.0),
        ("EPSG:4269", [-74.0, 40.0], 0.001),
    ];
    for (name, corner, side) in towns {
        let first = load("a.geojson", &town(name, corner, side, json!({"height": "9 m"})));
        let (mut ours, mut features) = (Vec::new(), Vec::new());
        level_json(&mut ours, &first.level, first.projection).unwrap();
        level_geojson(&mut features, &first.level, first.projection).unwrap();
        for file in [("b.json", &ours[..]), ("b.geojson", &features)] {
            let second = open(&[file], &Options::default()).unwrap();
            assert_eq!(second.projection, first.projection, "{name}");
            assert_eq!(boxes(&second.level), boxes(&first.level));
            assert_eq!(second.level.occluders[0].rules, first.level.occluders[0].rules);
        }
    }
}

#[test]
fn a_level_file_with_only_an_origin_is_in_degrees() {
    let text = r#"{"version": 1, "origin": [10, 60], "bounds": [0, 0, 90, 90]}"#;
    let Loaded { level, projection, .. } = load("a.json", text);
    assert_eq!(projection, Projection::at([10, 60]));
    assert_eq!(area(&level, projection.unwrap().to_level([10.001, 60.0001]).unwrap()), 8100.0);
}

#[test]
fn what_cannot_be_placed_is_said() {
    let square = |name, corner| town(name, corner, 20.0, json!({}));
    let unknown = load("a.geojson", &square("ESRI:102718", [1e6, 2e5]));
    says(&unknown.warnings, "the coordinate system \"ESRI:102718\" is unknown");
    let astray = load("a.geojson", &square("EPSG:3035", [9e7, 9e7]));
    says(&astray.warnings, "lies outside its coordinate system");
    assert_eq!([size(&unknown), size(&astray)], [Point::new(20.0, 20.0); 2]);
    assert!(Projection::of("EPSG:3857", [RADIUS * std::f64::consts::PI - 1.0, 0.0]).is_err());
    refuses("a.geojson", &square("EPSG:4978", [4e6, 1e6]), "is geocentric");
    refuses("a.json", r#"{"walls": [], "crs": "EPSG:1", "origin": [0, 0]}"#, "a.json: crs: ");

    let plain = Options { coordinates: Some(Coordinates::Plain), ..Options::default() };
    let text = square("EPSG:3857", [0.0, sixty_north()]);
    assert_eq!(size(&open(&[("a.geojson", text.as_bytes())], &plain).unwrap()).x, 20.0);
}
