use lightmesh::{Channels, Eye, Falloff, Level};
use lightmesh_levels::Options;
use serde_json::{Value, json};

use crate::support::{atlas, levels, load, open, refuses, says, sides};

pub fn scene() -> Value {
    let config = json!({"dim": 10, "bright": 20, "angle": 90, "color": "#ff0000"});
    json!({"name": "Inn", "width": 1000, "height": 500, "padding": 0.25,
        "grid": {"type": 1, "size": 100, "distance": 5},
        "background": {"src": "worlds/x/My%20Inn.png", "offsetX": 10},
        "walls": [{"c": [300, 400, 900, 400], "sight": 20, "light": 20, "move": 20, "sound": 20}],
        "lights": [{"x": 500, "y": 300, "rotation": 0, "config": config}]})
}

/// The scene with two walls like this one, one behind the other.
fn with_walls(wall: Value) -> Level {
    let (mut scene, mut walls) = (scene(), [wall.clone(), wall]);
    (walls[0]["c"], walls[1]["c"]) = (json!([300, 400, 900, 400]), json!([300, 500, 900, 500]));
    scene["walls"] = walls.into_iter().collect();
    load("a.json", &scene.to_string()).level
}

#[test]
fn walls_block_as_each_version_says() {
    // How many walls are passed: by sight going down the screen, by light, and by sight going up.
    let cases = [
        (json!({"sense": 0}), [2, 2, 2]),
        (json!({"sense": 1, "dir": null}), [0, 0, 0]),
        (json!({"sense": 2}), [1, 1, 1]),
        (json!({"sight": 10, "light": 20}), [1, 0, 1]),
        (json!({"sight": 20, "light": 0}), [0, 2, 0]),
        (json!({"sight": 20, "dir": 1}), [0, 0, 2]),
        (json!({"sight": 20, "dir": 2}), [2, 2, 0]),
        (json!({"sight": 20, "door": 1, "ds": 1}), [2, 2, 2]),
        (json!({"sight": 20, "door": 2, "ds": 2}), [0, 0, 0]),
        (json!({"sight": 20, "door": 0, "ds": 1}), [0, 0, 0]),
    ];
    for (wall, expected) in cases {
        let scene = with_walls(wall.clone()).scene().unwrap();
        let passed = |channels, from: i32, targets: [i32; 2]| {
            let sees =
                |&y: &i32| scene.sees(Eye::at([600, from]).channels(channels), [600, y]).unwrap();
            targets.into_iter().filter(sees).count()
        };
        let down =
            [Channels::SIGHT, Channels::LIGHT].map(|channels| passed(channels, 350, [450, 550]));
        assert_eq!(
            [down[0], down[1], passed(Channels::SIGHT, 550, [450, 350])],
            expected,
            "{wall}"
        );
    }
}

#[test]
fn lights_are_in_distance_units_and_point_down() {
    let light = load("a.json", &scene().to_string()).level.lights.remove(0);
    assert_eq!((light.range, light.falloff), (400.0, Falloff::BrightDim { bright: 400.0 }));
    assert_eq!([light.facing, light.spot.unwrap().outer].map(f64::to_degrees), [90.0, 90.0]);

    let old = json!({"width": 100, "height": 100, "grid": 50, "gridDistance": 10, "walls": [], "tokens": [{}], "lights": [
        {"x": 1, "y": 1, "dim": 8, "bright": 2, "tintColor": "", "hidden": true}, {"x": 1, "y": 1, "dim": -5}]});
    let loaded = load("a.json", &old.to_string());
    assert_eq!(
        loaded.level.lights.iter().map(|it| (it.range, it.intensity)).collect::<Vec<_>>(),
        [(40.0, 0.0)]
    );
    says(
        &loaded.warnings,
        "not carried over: sources of darkness (1); tokens and their lights (1)",
    );
}

#[test]
fn the_picture_lies_inside_the_padding() {
    let mut scene = scene();
    let text = scene.to_string();
    let level = open(&[("a.json", text.as_bytes()), ("My Inn.png", &atlas())], &Options::default())
        .unwrap()
        .level;
    assert_eq!(sides(level.background.unwrap().area), [290.0, 200.0, 1290.0, 700.0]);
    says(&load("a.json", &text).warnings, "the picture \"My Inn.png\" is missing");

    // Columns of hexagons are 86.6 apart. Three of them pad the left, which is odd.
    scene["grid"]["type"] = 4.into();
    assert_eq!(
        sides(load("a.json", &scene.to_string()).level.bounds.unwrap())[..2],
        [249.807621, 250.0]
    );
}

#[test]
fn a_pack_keeps_the_last_line_for_each_id() {
    let line = |id: &str, name: &str, width: u32| json!({"_id": id, "name": name, "width": width, "height": 9, "padding": 0});
    let lines = [
        line("a", "Inn", 1),
        line("b", "Cave", 2),
        line("c", "Gone", 3),
        line("a", "Inn", 4),
        json!({"_id": "c", "$$deleted": true}),
    ];
    let pack = lines.map(|line| line.to_string()).join("\n");
    refuses("a.db", &pack, "with one of its scenes: \"Cave\", \"Inn\"");
    assert_eq!(
        open(&[("a.db", pack.as_bytes())], &levels(&["inn"])).unwrap().level.bounds.unwrap().max.x,
        4.0
    );
    assert_eq!(load("a.json", &json!({"scenes": [scene()]}).to_string()).level.occluders.len(), 1);
}

#[test]
fn a_scene_with_levels_is_read_one_at_a_time() {
    let mut scene = scene();
    scene["levels"] = json!([{"_id": "g", "name": "Ground"}, {"_id": "r", "name": "Roof"}]);
    scene["walls"][0]["levels"] = json!(["r"]);
    let text = scene.to_string();
    let ground = load("a.json", &text);
    says(&ground.notes, "\"Ground\", \"Roof\"");
    let roof = open(&[("a.json", text.as_bytes())], &levels(&["Roof"])).unwrap();
    assert_eq!(
        [ground, roof].map(|it| (it.level.occluders.len(), it.level.lights.len())),
        [(0, 1), (1, 1)]
    );
}
