//! The project's own format in full, its schema, and levels written out and read back.

use std::collections::BTreeSet;

use lightmesh::{Level, Occluder, Point};
use lightmesh_levels::write::{level_geojson, level_json};
use lightmesh_levels::{Loaded, Options};
use serde_json::Value;

use crate::support::{area, atlas, boxes, load, open, refuses};

pub const EVERYTHING: &str = include_str!("everything.json");
const SCHEMA: &str = include_str!("../../../../docs/level.schema.json");
const MANUAL: &str = include_str!("../../../../docs/levels.md");

fn everything() -> Loaded {
    open(&[("a.json", EVERYTHING.as_bytes()), ("atlas.png", &atlas())], &Options::default())
        .unwrap()
}

fn as_json(loaded: &Loaded) -> String {
    let mut text = Vec::new();
    level_json(&mut text, &loaded.level, loaded.projection).unwrap();
    String::from_utf8(text).unwrap()
}

#[test]
fn every_key_is_read_and_survives_writing() {
    let first = everything();
    assert_eq!(first.warnings, [""; 0]);
    let (level, light) = (&first.level, &first.level.lights[0]);
    assert_eq!([light.facing, light.spot.unwrap().inner], [33.0, 61.0].map(f64::to_radians));
    assert_eq!(level.sun.as_ref().unwrap().elevation, 31_f64.to_radians());
    assert_eq!(level.sprites[0].texture.id(), light.cookie.as_ref().unwrap().id());
    assert_eq!(level.occluders[2].tag.as_deref(), Some("gate"));
    assert!(light.for_show);
    assert_eq!(boxes(level).last(), Some(&[16.0, 73.0, 24.0, 75.0]), "the traced sprite");

    let text = as_json(&first);
    assert_eq!(text.matches("data:image/png").count(), 2);
    let second = load("b.json", &text);
    let bare = |level: &Level| Level { occluders: Vec::new(), ..level.clone() };
    assert_eq!((bare(&second.level), second.projection), (bare(level), first.projection));
    let is_same = |a: &Occluder, b: &Occluder| {
        let corners =
            |it: &Occluder| it.edges().flatten().map(|at| format!("{at}")).collect::<BTreeSet<_>>();
        (a.rules, &a.tag, a.body(), corners(a)) == (b.rules, &b.tag, b.body(), corners(b))
    };
    assert_eq!(second.level.occluders.len(), level.occluders.len());
    assert!(level.occluders.iter().all(|a| second.level.occluders.iter().any(|b| is_same(a, b))));
    assert_eq!(as_json(&second), text);
}

#[test]
fn geojson_keeps_walls_rules_and_lights() {
    let (first, mut text) = (everything(), Vec::new());
    level_geojson(&mut text, &first.level, None).unwrap();
    let second = open(&[("b.geojson", &text)], &Options::default()).unwrap().level;
    let second = Level { bounds: first.level.bounds, weld: first.level.weld, ..second };
    for eye in [[40.0, 40.0], [53.0, 53.0], [56.0, 56.0], [59.0, 61.0], [89.0, 12.0]] {
        assert!((area(&second, eye) - area(&first.level, eye)).abs() < 1e-6, "{eye:?}");
    }
    assert_eq!(second.occluders[2].rules, first.level.occluders[2].rules);
    assert_eq!(second.occluders[2].tag, first.level.occluders[2].tag);
    assert_eq!(
        (second.lights[0].position, &second.lights[1]),
        (Point::new(40.0, 40.0), &first.level.lights[1])
    );
}

#[test]
fn geojson_gives_each_hole_to_the_outline_round_it() {
    let mut random = fastrand::Rng::with_seed(1);
    for [width, height] in [[90, 30], [30, 90]] {
        // Noise between walls that nest, so that islands lie in holes and have holes.
        let depth = |x: u32, y: u32| x.min(y).min(width - 1 - x).min(height - 1 - y);
        let noise: Vec<bool> = (0..width * height).map(|_| random.f64() < 0.7).collect();
        let is_solid = |x, y| depth(x, y) % 6 != 5 && noise[(y * width + x) as usize];
        let solid = Occluder::solid(lightmesh::Shape::cells(width, height, is_solid));
        let mut text = Vec::new();
        level_geojson(&mut text, &Level { occluders: vec![solid], ..Level::default() }, None)
            .unwrap();
        let read = open(&[("a.geojson", &text)], &Options::default()).unwrap().level;
        assert!(read.occluders.iter().filter(|it| it.shape().rings().count() > 1).count() > 2);
        let scene = read.scene().unwrap();
        for (x, y) in (0..width * height).map(|index| (index % width, index / width)) {
            let center = [x, y].map(|at| f64::from(at) + 0.5);
            assert_eq!(scene.is_solid(center), Ok(is_solid(x, y)), "{center:?}");
        }
    }
}

#[test]
fn the_schema_describes_what_is_read_and_written() {
    assert!(SCHEMA == lightmesh_levels::level_schema(), "run cargo run -p bindings-generate");
    let parse = |text: &str| serde_json::from_str::<Value>(text).unwrap();
    let (mut schemas, mut compiler) = (boon::Schemas::new(), boon::Compiler::new());
    compiler.add_resource("urn:level", parse(SCHEMA)).unwrap();
    let schema = compiler.compile("urn:level", &mut schemas).unwrap();
    for text in
        [EVERYTHING, &as_json(&everything()), include_str!("../../../../examples/temple.json")]
    {
        schemas.validate(&parse(text), schema).unwrap();
    }
    for text in [r#"{"wals": []}"#, r#"{"walls": [[[0, 0]]]}"#, r#"{"lights": [{"at": [0, 0]}]}"#] {
        assert!(schemas.validate(&parse(text), schema).is_err(), "{text}");
    }
    let mut waiting = vec![parse(SCHEMA)];
    while let Some(value) = waiting.pop() {
        for key in value["properties"].as_object().into_iter().flat_map(|keys| keys.keys()) {
            let is_told =
                [format!("`{key}`"), format!("\"{key}\"")].iter().any(|it| MANUAL.contains(it));
            assert!(is_told, "docs/levels.md lacks the key {key}");
        }
        match value {
            Value::Object(inner) => waiting.extend(inner.into_values()),
            Value::Array(inner) => waiting.extend(inner),
            _ => {}
        }
    }
}

#[test]
fn bad_lights_suns_and_sprites_are_named() {
    let cases = [
        (r#""lights": [{"at": [0, 0]}]"#, "lights[0]: it needs `range`"),
        (
            r#""lights": [{"at": [0, 0], "range": 1, "color": "red"}]"#,
            "lights[0].color: the colour is \"red\"",
        ),
        (r#""lights": [{"range": 1, "range": 2}]"#, "lights[0]: duplicate field `range`"),
        (r#""lights": [{"at": [0, 0], "range": null}]"#, "lights[0]: it needs `range`"),
        (r#""lights": [{"at": [0, 0], "range": 2, "bright": 1, "falloff": "none"}]"#, "not both"),
        (r#""sun": 7"#, "sun: invalid type: integer `7`, expected an object"),
        (r#""sun": {"elevation": 100}"#, "sun: the elevation"),
        (r#""ambient": [1, -1, 1]"#, "ambient: expected"),
        (r#""origin": [0, 100]"#, "origin: it must be"),
        (
            r#""sprites": [{"image": "tree.png", "at": [0, 0], "shadow": {"outline": 1}}]"#,
            "it needs tree.png",
        ),
        (r#""sprites": [{"shadow": "long"}]"#, "sprites[0].shadow: expected \"none\""),
    ];
    for (keys, message) in cases {
        refuses("a.json", &format!(r#"{{"bounds": [0, 0, 1, 1], {keys}}}"#), message);
    }
}
