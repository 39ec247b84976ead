use std::f64::consts::PI;

use lightmesh::{Body, Channels, Rules, Side};

use crate::support::{area, load, refuses, says};

#[test]
fn a_wall_is_a_list_of_points_or_an_object() {
    let text = r#"{"bounds": [0, 0, 10, 10],
        "walls": [[[4, 0], [4, 10]], {"points": [[0, 7], [4, 7]]}]}"#;
    let loaded = load("a.json", text);
    assert_eq!(area(&loaded.level, [1, 1]), 28.0);
    assert!(loaded.warnings.is_empty());
}

#[test]
fn shapes_enclose_their_areas() {
    let shapes = [
        (r#""rectangle": [2, 1, -2, -1]"#, 8.0),
        (r#""points": [[-1, -1], [3, -1], [-1, 3]], "closed": true"#, 8.0),
        (r#""circle": {"at": [0, 0], "radius": 2}"#, 4.0 * PI),
        (r#""ellipse": {"at": [0, 0], "radii": [3, 1], "angle": 30}"#, 3.0 * PI),
        (r#""capsule": {"from": [-1, 0], "to": [1, 0], "radius": 1}"#, 4.0 + PI),
    ];
    for (shape, expected) in shapes {
        let text = format!(r#"{{"walls": [{{{shape}, "tolerance": 1e-6}}]}}"#);
        assert!((area(&load("a.json", &text).level, [0, 0]) - expected).abs() < 1e-4, "{shape}");
    }
}

#[test]
fn a_floor_has_holes() {
    let text = r#"{"floors": [{"points": [[0, 0], [10, 0], [10, 10], [0, 10]],
        "holes": [[[4, 4], [6, 4], [6, 6], [4, 6]]]}]}"#;
    let level = load("a.json", text).level;
    assert_eq!(level.occluders[0].body(), Body::Floor);
    assert_eq!([area(&level, [2, 5]), area(&level, [5, 5])], [70.0, 0.0]);
}

#[test]
fn rules_are_read() {
    let text = r#"{"solids": [{"rectangle": [0, 0, 1, 1], "blocks": ["light", 3], "terrain": true,
        "one_way": "right", "lit": true, "door": true, "open": true, "base": 1, "height": 2,
        "tint": [1, 0, 0.5], "face": 3, "reflects": [0.5, 0, 0], "emits": [0, 2, 4],
        "proximity": "light", "reverse_proximity": ["sound"], "sight_threshold": 1, "light_threshold": 2,
        "sound_threshold": 3, "secret": true, "locked": true}]}"#;
    let expected = Rules {
        blocks: Channels::LIGHT | Channels::custom(3),
        terrain: Channels::ALL,
        one_way: Some(Side::Right),
        lit: true,
        door: true,
        open: true,
        base: 1.0,
        height: 2.0,
        tint: Some([1.0, 0.0, 0.5].into()),
        face: 3.0,
        reflects: Some([0.5, 0.0, 0.0].into()),
        emits: [0.0, 2.0, 4.0].into(),
        proximity: Channels::LIGHT,
        reverse_proximity: Channels::SOUND,
        sight_threshold: 1.0,
        light_threshold: 2.0,
        sound_threshold: 3.0,
        attenuation: false,
        secret: true,
        locked: true,
    };
    assert_eq!(load("a.json", text).level.occluders[0].rules, expected);
}

#[test]
fn a_byte_order_mark_and_a_capital_extension_do_no_harm() {
    assert_eq!(area(&load("A.JSON", "\u{feff}{\"bounds\": [0, 0, 2, 3]}").level, [1, 1]), 6.0);
}

#[test]
fn unknown_keys_and_a_lack_of_walls_are_reported() {
    let loaded = load("a.json", r#"{"wals": [], "solids": [{"rectangle": [0,0,1,1], "tall": 1}]}"#);
    says(&loaded.warnings, "`wals`");
    says(&loaded.warnings, "`solids[0].tall`");
    says(&load("a.json", r#"{"walls": []}"#).warnings, "no walls");
}

#[test]
fn bad_items_are_named() {
    let cases = [
        (r#"{"walls": [[[0, 0], [1, 1]], [[0, 0]]]}"#, "a.json: walls[1]: it has 1 of the 2"),
        ("{\"walls\": [\n[[0, 0], [1, null]]]}", "a.json:2:17: walls[0][1][1]: "),
        (r#"{"walls": [[[0, 0], [1, NaN]]]}"#, "walls[0][1][1]"),
        (r#"{"walls": [[[0, 0], [1, 1e999]]]}"#, "walls[0][1][1]: number out of range"),
        (r#"{"walls": [[[0, 0], [1, 1e99]]]}"#, "walls[0]: point 1 is"),
        (r#"{"walls": [[[0, 0], [1,"#, "cut short"),
        (r#"{"solids": [{"circle": {"at": [0, 0], "radius": -1}}]}"#, "solids[0]: radius is -1"),
        (r#"{"solids": [{"height": 3}]}"#, "solids[0]: it needs just one of"),
        (r#"{"bounds": [0, 0, 0, 1]}"#, "a.json: bounds: "),
        (r#"{"version": 2, "walls": 7}"#, "version: it is 2"),
        ("{}", "not a level"),
        ("[]", "not a level"),
        ("", "ends too early"),
    ];
    for (text, message) in cases {
        refuses("a.json", text, message);
    }
    refuses("a.bmp2", "", "unknown format");
}

#[test]
fn deep_nesting_is_refused() {
    let deep = "[".repeat(200_000);
    refuses("a.json", &format!(r#"{{"walls": [{{"blocks": {deep}"#), "a.json:1:");
    refuses("a.json", &format!(r#"{{"notes": {deep}"#), "a.json:1:");
}

#[test]
fn a_picture_that_is_only_drawn_may_be_missing() {
    let sprites = [1, 2, 3, 3].map(|n| format!(r#"{{"image": "tree-{n}.png", "at": [0, 0]}}"#));
    let text = format!(
        r#"{{"bounds": [0, 0, 1, 1], "walls": [[[0, 0], [1, 1]]], "sprites": [{}],
            "lights": [{{"at": [0, 0], "range": 1, "cookie": "gone.png"}}],
            "background": {{"picture": "p"}}, "pictures": {{"p": "data:,!"}}}}"#,
        sprites.join(",")
    );
    let loaded = load("a.json", &text);
    assert_eq!((loaded.level.sprites.len(), loaded.level.lights.len()), (0, 1));
    says(&loaded.warnings, "a picture is not drawn: it needs gone.png");
    assert_eq!(loaded.warnings.len(), 4);
    says(&loaded.warnings, "more pictures are not drawn");
}
