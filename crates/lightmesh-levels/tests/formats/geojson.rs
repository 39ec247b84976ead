use lightmesh::{Body, Eye, Point};
use lightmesh_levels::{Coordinates, Options, Projection};
use serde_json::{Value, json};

use crate::support::{boxes, load, open, refuses, says};

/// A clockwise square of this side.
pub fn building([x, y]: [f64; 2], side: f64, properties: Value) -> Value {
    let ring = [[x, y], [x, y + side], [x + side, y + side], [x + side, y], [x, y]];
    json!({"type": "Feature", "properties": properties, "geometry": {"type": "Polygon", "coordinates": [ring]}})
}

pub fn collection(features: &[Value]) -> Value {
    json!({"type": "FeatureCollection", "features": features})
}

#[test]
fn degrees_become_metres() {
    // At latitude 60° a degree is 55,800 m across and 111,412 m up.
    let loaded = load("a.json", &building([9.9995, 59.9995], 0.001, json!({})).to_string());
    let size = loaded.level.occluders[0].bounds().unwrap().size();
    assert!((size - Point::new(55.800, 111.412)).length() < 1e-3, "{size}");
    let projection = loaded.projection.unwrap();
    assert_eq!(projection.origin(), Point::new(10.0, 60.0));
    let back = projection.to_degrees(projection.to_metres([10.002, 59.99]));
    assert!((back - Point::new(10.002, 59.99)).length() < 1e-12);
    assert!(Projection::at([0, 90]).is_none());
}

#[test]
fn a_town_may_lie_across_the_antimeridian() {
    let town = collection(&[179.998, -179.999].map(|x| building([x, 0.0], 0.001, json!({}))));
    let [west, east] = boxes(&load("a.geojson", &town.to_string()).level)[..] else { panic!() };
    assert_eq!((east[0] - west[2]).round(), 223.0);
}

#[test]
fn projected_coordinates_stay_as_they_are() {
    let far = collection(&[building([500_000.0, 4e6], 10.0, json!({}))]);
    assert_eq!(
        boxes(&load("a.geojson", &far.to_string()).level),
        [[500_000.0, 4e6, 500_010.0, 4_000_010.0]]
    );
    says(
        &load("a.geojson", &building([0.0, 0.0], 10.0, json!({})).to_string()).notes,
        "`coordinates: Some(Coordinates::Degrees)`",
    );

    let mut small = collection(&[building([0.0, 0.0], 1.0, json!({}))]);
    let plain = Options { coordinates: Some(Coordinates::Plain), ..Options::default() };
    assert!(
        open(&[("a.geojson", small.to_string().as_bytes())], &plain).unwrap().projection.is_none()
    );
    small["crs"] = json!({"type": "name", "properties": {"name": "urn:ogc:def:crs:EPSG::32633"}});
    assert_eq!(boxes(&load("a.geojson", &small.to_string()).level), [[0.0, 0.0, 1.0, 1.0]]);
    assert!(load("a.wkt", "SRID=4326;LINESTRING (10 50, 10.1 50)").projection.is_some());
    refuses(
        "a.wkt",
        "SRID=4326;LINESTRING (10 50, 10 95)",
        "(10.0, 95.0) is no longitude and latitude",
    );
}

#[test]
fn heights_come_in_many_spellings() {
    let cases = [
        (json!({"HEIGHT": 12}), [0.0, 12.0]),
        (json!({"height": "12,5 m", "min_height": "3", "building:levels": "9"}), [3.0, 12.5]),
        (json!({"height": "50 ft"}), [0.0, 15.24]),
        (json!({"height": "12'6\""}), [0.0, 3.81]),
        (json!({"height": "tall", "building:levels": "4"}), [0.0, 12.0]),
        (json!({"height": 0}), [0.0, f64::INFINITY]),
        (Value::Null, [0.0, f64::INFINITY]),
    ];
    for (properties, expected) in cases {
        let rules = load("a.geojson", &building([0.0, 0.0], 9.0, properties.clone()).to_string())
            .level
            .occluders[0]
            .rules;
        assert_eq!([rules.base, (rules.height * 1e9).round() / 1e9], expected, "{properties}");
    }
}

#[test]
fn parks_among_buildings_do_not_block() {
    let features = [json!({"building": "yes"}), json!({"leisure": "park"})]
        .map(|it| building([0.0, 0.0], 9.0, it));
    let loaded = load("a.geojson", &collection(&features).to_string());
    assert_eq!(loaded.level.occluders.len(), 1);
    says(&loaded.warnings, "neither buildings nor barriers are left out (1)");
}

#[test]
fn barriers_and_cellars_block_as_they_do_on_the_ground() {
    let (wall, solid) = (|top| Some((Body::Wall, 0.0, top)), |top| Some((Body::Solid, 0.0, top)));
    let cases = [
        (json!({"leisure": "park", "barrier": "fence"}), wall(2.0)),
        (json!({"barrier": "wall", "height": "3"}), wall(3.0)),
        (json!({"barrier": "city_wall"}), wall(f64::INFINITY)),
        (json!({"barrier": "hedge", "area": "yes"}), solid(2.0)),
        (json!({"barrier": "hedge", "area": "yes", "landuse": "meadow"}), wall(2.0)),
        (json!({"barrier": "wall", "building": "yes", "height": 9}), solid(9.0)),
        (json!({"barrier": "kerb", "height": "0.1"}), None),
        (json!({"barrier": "guard_rail"}), None),
        (json!({"barrier": "no"}), None),
        (json!({"building": "yes", "location": "underground", "height": 9}), None),
        (json!({"building": "train_station", "layer": "-2"}), None),
        (json!({"building": "parking", "parking": "underground"}), None),
        (json!({"building": "yes", "building:levels": 0, "building:levels:underground": 2}), None),
        (json!({"barrier": "wall", "tunnel": "yes"}), None),
        (json!({"building": "house", "layer": "-1", "building:levels": "2"}), solid(6.0)),
        (json!({"building": "roof", "height": 5}), Some((Body::Solid, 4.5, 5.0))),
        (json!({"tags": {"building": "yes", "height": "7"}}), solid(7.0)),
        (json!({"building": "yes", "other_tags": r#""a"=>"b,c","height"=>"8""#}), solid(8.0)),
    ];
    for (properties, expected) in cases {
        let house = building([20.0, 0.0], 9.0, json!({"building": "yes"}));
        let town = collection(&[house, building([0.0, 0.0], 9.0, properties.clone())]);
        let loaded = load("a.geojson", &town.to_string());
        let found = loaded.level.occluders.get(1);
        let found = found.map(|it| (it.body(), it.rules.base, it.rules.height));
        assert_eq!(found, expected, "{properties}");
        assert_eq!(loaded.warnings.len(), usize::from(expected.is_none()), "{properties}");
    }
}

#[test]
fn a_fenced_park_is_free_ground_even_with_no_building_near() {
    let park = building([13.401, 52.5], 0.002, json!({"leisure": "park", "barrier": "fence"}));
    let lawn = building([13.4015, 52.5005], 0.001, json!({"landuse": "grass"}));
    let loaded = load("a.geojson", &collection(&[park, lawn]).to_string());
    let eye = loaded.projection.unwrap().to_level([13.402, 52.501]).unwrap();
    let seen = loaded.level.scene().unwrap().view(Eye::at(eye).range(999.0).height(1.7)).unwrap();
    // At latitude 52.5° a degree is 67,909 m across and 111,277 m up.
    assert!((seen.area() - 135.818 * 222.554).abs() < 1.0, "{}", seen.area());
}

#[test]
fn empty_geometries_block_nothing() {
    let ring = json!([[0, 0, 5], [9, 0, null], [9, 9, 5, 1], [0, 0]]);
    let kinds = ["Point", "MultiPoint", "LineString", "MultiLineString", "Polygon", "MultiPolygon"];
    let empties = [json!([]), json!([[]]), Value::Null];
    let mut geometries: Vec<_> = (kinds.iter())
        .flat_map(|kind| empties.iter().map(move |it| json!({"type": kind, "coordinates": it})))
        .collect();
    geometries.push(json!({"type": "GeometryCollection", "geometries": []}));
    geometries.push(json!({"type": "MultiPolygon", "coordinates": [[], [ring, []]]}));
    let feature = |geometry| json!({"type": "Feature", "properties": [], "geometry": geometry});
    let features: Vec<_> = geometries.into_iter().chain([Value::Null]).map(feature).collect();
    let loaded = load("a.geojson", &collection(&features).to_string());
    assert_eq!((loaded.level.occluders.len(), loaded.warnings.len()), (1, 0));
    assert_eq!(boxes(&loaded.level), [[0.0, 0.0, 9.0, 9.0]]);
}

#[test]
fn bad_features_are_named() {
    let town =
        collection(&[9.0, 1e99].map(|side| building([0.0, 0.0], side, json!({})))).to_string();
    refuses("a.geojson", &town, "a.geojson: features[1]: point 1 is");
    refuses(
        "a.geojson",
        &town.replace("1e+99", "null").replace("1e99", "null"),
        "features[1].geometry",
    );
    let shallow = town.replace("Polygon", "MultiPolygon");
    refuses("a.geojson", &shallow, "features[0]: its geometry is not nested as a MultiPolygon's");
    refuses("a.geojson", r#"{"type": "Point", "coordinates": [1]}"#, "needs two numbers");
    refuses("a.json", &town[..99], "cut short");
    refuses(
        "a.geojson",
        &r#"{"type": "GeometryCollection", "geometries": ["#.repeat(9999),
        "recursion limit",
    );
}
