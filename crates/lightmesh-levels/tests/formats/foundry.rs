use lightmesh::{Channels, Color, Eye, Falloff, Level};
use lightmesh_levels::{Options, UNLIT_MAP};
use serde_json::{Value, json};

use crate::support::{atlas, levels, load, open, pixel, refuses, says, sides};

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
        [(40.0, 0.0), (25.0, 1.0)]
    );
    assert!(loaded.level.lights[1].darkness);
    says(&loaded.warnings, "not carried over: tokens and their lights (1)");
}

#[test]
fn the_picture_lies_inside_the_padding() {
    let mut scene = scene();
    let text = scene.to_string();
    let level = open(&[("a.json", text.as_bytes()), ("My Inn.png", &atlas())], &Options::default())
        .unwrap()
        .level;
    assert_eq!(sides(level.background.unwrap().area), [290.0, 200.0, 1290.0, 700.0]);
    says(&load("a.json", &text).warnings, "not drawn: \"My Inn.png\" is missing");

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

#[test]
fn a_scene_opens_at_its_initial_level() {
    let mut scene = scene();
    scene["levels"] = json!([{"_id": "c", "name": "Cellar"}, {"_id": "g", "name": "Ground"}]);
    (scene["initialLevel"], scene["walls"][0]["levels"]) = ("g".into(), json!(["g"]));
    let text = scene.to_string();
    let initial = load("a.json", &text);
    says(&initial.notes, "level \"Ground\" is read");
    let by_id = open(&[("a.json", text.as_bytes())], &levels(&["c"])).unwrap();
    assert_eq!([initial, by_id].map(|it| it.level.occluders.len()), [1, 0]);
}

#[test]
fn a_colour_tints_a_light_and_never_dims_it() {
    let color = |config: Value| {
        let mut scene = scene();
        scene["lights"][0] = config;
        (scene["lights"][0]["x"], scene["lights"][0]["y"]) = (0.into(), 0.into());
        load("a.json", &scene.to_string()).level.lights[0].color
    };
    let tinted = |tint: &str, alpha: f64| color(json!({"config": {"color": tint, "alpha": alpha}}));
    for white in [tinted("#000000", 0.5), tinted("#ff0000", 0.0), tinted("#808080", 1.0)] {
        assert_eq!(white, Color::WHITE);
    }
    let [faint, usual, full] = [0.1, 0.5, 1.0].map(|alpha| tinted("#0000ff", alpha));
    assert!([faint, usual, full].iter().all(|it| (it.luminance() - 1.0).abs() < 1e-6));
    assert!(1.0 < faint.b && faint.b < usual.b && usual.b < full.b);
    // White and as much blue again, in sRGB.
    assert_eq!((usual * (1.0 / usual.b)).to_srgb(), [128, 128, 255]);
    assert_eq!(color(json!({"tintColor": "#0000ff", "tintAlpha": 0.1})), faint);
}

#[test]
fn global_light_is_on_only_within_its_range_of_darkness() {
    let new = |darkness: f64, min: f64, max: f64| json!({"environment": {"darknessLevel": darkness, "globalLight": {"enabled": true, "darkness": {"min": min, "max": max}}}});
    let old = |darkness: f64, most: Value| json!({"darkness": darkness, "globalLight": true, "globalLightThreshold": most});
    for (settings, expected) in [
        (new(0.5, 0.0, 0.5), Color::grey(0.5)),
        (new(0.6, 0.0, 0.5), Color::BLACK),
        (new(0.1, 0.2, 1.0), Color::BLACK),
        (old(0.5, json!(0.5)), Color::grey(0.5)),
        (old(0.6, json!(0.5)), Color::BLACK),
        (old(1.0, Value::Null), Color::grey(0.25)),
    ] {
        let mut scene = scene();
        scene.as_object_mut().unwrap().extend(settings.as_object().unwrap().clone());
        let level = load("a.json", &scene.to_string()).level;
        let for_show = if expected == Color::BLACK { UNLIT_MAP } else { Color::BLACK };
        assert_eq!((level.ambient, level.ambient_for_show), (expected, for_show), "{settings}");
    }
}

#[test]
fn the_wall_height_module_gives_walls_their_heights() {
    let read = |flags: Value, more: Value| {
        let mut scene = scene();
        (scene["walls"][0]["flags"], scene["flags"]) = (flags, more);
        scene["lights"][0]["elevation"] = 12.into();
        load("a.json", &scene.to_string())
    };
    let storey = json!({"wall-height": {"bottom": 10, "top": 19}});
    for (flags, expected) in [
        (storey.clone(), [10.0, 19.0]),
        (
            json!({"wallHeight": {"wallHeightBottom": "10", "wallHeightTop": null}}),
            [10.0, f64::INFINITY],
        ),
        (json!({"wall-height": {"bottom": -10, "top": 3}}), [0.0, 3.0]),
    ] {
        let level = read(flags, Value::Null).level;
        let rules = level.occluders[0].rules;
        assert_eq!(([rules.base, rules.height], level.lights[0].height), (expected, 12.0));
    }
    let cellar = read(json!({"wall-height": {"bottom": -10, "top": -1}}), Value::Null);
    assert!(cellar.level.occluders.is_empty());
    says(&cellar.warnings, "walls with no height above ground (1)");
    let switched_off = read(storey, json!({"wall-height": {"advancedVision": false}})).level;
    assert_eq!(switched_off.occluders[0].rules, Default::default());
}

#[test]
fn what_is_dropped_is_counted() {
    let mut scene = scene();
    scene["lights"][0]["vision"] = true.into();
    (scene["notes"], scene["foreground"]) = (json!([{}, {}]), "roofs.webp".into());
    says(
        &load("a.json", &scene.to_string()).warnings,
        "not carried over: the vision that lights give (1); notes (2); the foreground (1)",
    );
}

#[test]
fn art_is_found_in_a_modules_own_checkout() {
    let checkout = tempfile::tempdir().unwrap();
    let (mut scene, file) = (scene(), checkout.path().join("packs/_source/scenes/inn.json"));
    scene["background"]["src"] = "modules/inns/art/My%20Inn.png?1699".into();
    for (path, bytes) in
        [(&file, scene.to_string().into()), (&checkout.path().join("art/My Inn.png"), atlas())]
    {
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, bytes).unwrap();
    }
    let loaded = lightmesh_levels::read(file, &Options::default()).unwrap();
    assert_eq!((pixel(&loaded.level, 3, 4), loaded.warnings.len()), ([3, 4, 0, 255], 0));
}

#[test]
fn a_window_lets_through_those_within_its_threshold_in_the_scenes_unit() {
    for (code, expected) in [(30, [true, false]), (40, [false, true])] {
        let window =
            json!({"sight": code, "threshold": {"sight": 5, "light": null, "attenuation": false}});
        let scene = with_walls(window).scene().unwrap();
        assert_eq!([310, 290].map(|y| scene.sees([600, y], [600, 450]).unwrap()), expected);
    }
}

#[test]
fn the_grid_ids_secrets_and_locks_survive_conversion() {
    let mut scene = scene();
    scene["grid"] = json!({"type": 3, "size": 140, "distance": 1.5, "units": "m"});
    scene["walls"] = json!([{"_id": "k7", "c": [0, 0, 9, 0], "door": 2, "ds": 2, "sight": 30, "threshold": {"sight": 3, "attenuation": true}}]);
    scene["lights"][0]["config"] = json!({"dim": 3, "negative": true});
    let (level, mut text) = (load("a.json", &scene.to_string()).level, Vec::new());
    let (grid, wall) = (level.grid.as_ref().unwrap(), &level.occluders[0]);
    assert_eq!(
        (grid.kind.name(), grid.size, grid.distance, &*grid.unit),
        ("hex_even_rows", 140.0, 1.5, "m")
    );
    assert_eq!(
        (wall.tag.as_deref(), wall.rules.secret, wall.rules.locked),
        (Some("k7"), true, true)
    );
    assert!(
        (wall.rules.sight_threshold - 280.0).abs() < 1e-9
            && wall.rules.attenuation
            && level.lights[0].darkness
    );
    lightmesh_levels::write::level_json(&mut text, &level, None).unwrap();
    assert_eq!(load("b.json", str::from_utf8(&text).unwrap()).level, level);
    refuses(
        "b.json",
        r#"{"walls": [], "grid": {"kind": "hex"}}"#,
        "grid: a grid's kind must be one of square,",
    );
}
