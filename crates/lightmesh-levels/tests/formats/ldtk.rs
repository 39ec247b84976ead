use lightmesh::{Color, Point};
use lightmesh_levels::{Loaded, Options};
use serde_json::{Value, json};

use crate::support::{area, atlas, boxes, levels, open, pixel, says, sides, walls};

/// Three cells by two. The middle column is wall, and the top right cell water.
fn level(name: &str) -> Value {
    let layer = |name, uid, more: Value| {
        let mut layer = json!({"__identifier": name, "layerDefUid": uid, "__cWid": 3, "__cHei": 2, "__gridSize": 10});
        layer.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
        layer
    };
    let field = |name, value| json!({"__identifier": name, "__value": value});
    let lamp = json!({"__identifier": "Lamp", "px": [5, 20], "__pivot": [0.5, 1], "width": 4, "height": 8,
        "fieldInstances": [field("radius", json!(30)), field("color", json!("#00ff00"))]});
    let tiles = json!([{"px": [0, 0], "src": [10, 0], "f": 1}]);
    let terrain = json!({"intGridCsv": [0, 7, 2, 0, 7, 0], "__tilesetRelPath": "atlas.png", "autoLayerTiles": tiles});
    json!({"identifier": name, "worldX": -1, "worldY": -1, "pxWid": 30, "pxHei": 20, "__bgColor": "#010203",
        "layerInstances": [layer("Entities", 1, json!({"entityInstances": [lamp]})), layer("Terrain", 2, terrain)]})
}

pub fn project() -> Value {
    let values = json!([{"value": 7, "identifier": "walls"}, {"value": 2, "identifier": "water"}]);
    let layers = json!([{"uid": 1, "identifier": "Entities"}, {"uid": 2, "identifier": "Terrain", "intGridValues": values}]);
    json!({"jsonVersion": "1.5.3", "defs": {"layers": layers}, "worldLayout": "LinearVertical", "levels": [level("One")]})
}

fn read(project: &Value, options: &Options) -> Result<Loaded, String> {
    let [project, second] = [project, &level("Two")].map(|it| it.to_string().into_bytes());
    open(&[("a.ldtk", &project), ("a/Two.ldtkl", &second), ("atlas.png", &atlas())], options)
}

#[test]
fn values_are_found_by_number_and_entities_by_their_pivot() {
    let level = read(&project(), &Options::default()).unwrap().level;
    assert_eq!((boxes(&level), area(&level, [25, 5])), (vec![[10.0, 0.0, 20.0, 20.0]], 200.0));
    let light = &level.lights[0];
    assert_eq!(
        (light.position, light.range, light.color),
        (Point::new(5.0, 16.0), 30.0, Color::srgb(0, 255, 0))
    );
    assert_eq!([pixel(&level, 0, 2), pixel(&level, 29, 19)], [[19, 2, 0, 255], [1, 2, 3, 255]]);
}

#[test]
fn a_value_is_picked_by_name_or_number() {
    for name in ["water", "Terrain:2"] {
        assert_eq!(
            boxes(&read(&project(), &walls(&[name])).unwrap().level),
            [[20.0, 0.0, 30.0, 10.0]]
        );
    }
    let mut unnamed = project();
    unnamed["defs"]["layers"][1]["intGridValues"][0]["identifier"] = Value::Null;
    says(&[read(&unnamed, &Options::default()).unwrap_err()], "\"Terrain:7\", \"water\"");
}

#[test]
fn levels_are_laid_out_and_loaded_from_their_own_files() {
    let (mut project, mut second) = (project(), level("Two"));
    (second["layerInstances"], second["externalRelPath"]) = (Value::Null, "a/Two.ldtkl".into());
    (second["worldX"], second["worldY"]) = (100.into(), (-50).into());
    project["levels"].as_array_mut().unwrap().push(second);
    assert_eq!(
        boxes(&read(&project, &Options::default()).unwrap().level)[1],
        [10.0, 20.0, 20.0, 40.0]
    );

    project["worldLayout"] = "Free".into();
    let alone = read(&project, &levels(&["two"])).unwrap().level;
    assert_eq!(sides(alone.bounds.unwrap()), [100.0, -50.0, 130.0, -30.0]);
    says(&[read(&project, &levels(&["Three"])).unwrap_err()], "the project has \"One\", \"Two\"");

    project["levels"][1]["worldDepth"] = 1.into();
    says(
        &read(&project, &Options::default()).unwrap().notes,
        r#"pass `levels: vec!["NAME".into()]` for any of "Two""#,
    );
}

#[test]
fn worlds_and_old_sparse_grids_are_read() {
    let (mut project, mut old) = (project(), level("Old"));
    old["layerInstances"][1]["intGridCsv"] = json!([]);
    old["layerInstances"][1]["intGrid"] = json!([{"coordId": 5, "v": 6}]);
    old["layerInstances"][1]["__pxTotalOffsetX"] = 2.into();
    project["worlds"] =
        json!([{"identifier": "Past", "worldLayout": "LinearHorizontal", "levels": [old]}]);
    project["levels"] = json!([]);
    assert_eq!(
        boxes(&read(&project, &Options::default()).unwrap().level),
        [[22.0, 10.0, 32.0, 20.0]]
    );
}

#[test]
fn a_field_that_is_drawn_as_a_radius_may_count_cells() {
    for (name, mode, range) in [
        ("radius", "RadiusGrid", 300.0),
        ("glow", "RadiusGrid", 300.0),
        ("glow", "RadiusPx", 30.0),
        ("glow", "Hidden", 60.0),
    ] {
        let mut project = project();
        let field = json!({"identifier": name, "editorDisplayMode": mode});
        project["defs"]["entities"] = json!([{"identifier": "Lamp", "fieldDefs": [field]}]);
        let lamp = &mut project["levels"][0]["layerInstances"][0]["entityInstances"][0];
        lamp["fieldInstances"][0]["__identifier"] = name.into();
        assert_eq!(read(&project, &Options::default()).unwrap().level.lights[0].range, range);
    }
}

#[test]
fn a_group_speaks_for_its_values() {
    let mut project = project();
    let layer = &mut project["defs"]["layers"][1];
    layer["identifier"] = "Collisions".into();
    layer["intGridValuesGroups"] =
        json!([{"uid": 1, "identifier": "walls"}, {"uid": 2, "identifier": "liquids"}]);
    layer["intGridValues"] = json!([{"value": 7, "identifier": "dirt", "groupUid": 1}, {"value": 2, "identifier": "lava", "groupUid": 2}]);
    project["levels"][0]["layerInstances"][1]["__identifier"] = "Collisions".into();
    let picked = |options| boxes(&read(&project, &options).unwrap().level);
    assert_eq!(picked(Options::default()), [[10.0, 0.0, 20.0, 20.0]]);
    assert_eq!(picked(walls(&["liquids"])), [[20.0, 0.0, 30.0, 10.0]]);
}

#[test]
fn tagged_tiles_and_round_entities_block() {
    let mut project = project();
    let tags = json!([{"enumValueId": "Solid", "tileIds": [1]}]);
    project["defs"]["tilesets"] = json!([{"uid": 5, "tileGridSize": 10, "enumTags": tags}]);
    project["defs"]["entities"] = json!([{"identifier": "Obstacle", "renderMode": "Ellipse"}]);
    let layers = &mut project["levels"][0]["layerInstances"];
    layers[0]["entityInstances"][0]["__identifier"] = "Obstacle".into();
    (layers[1]["__tilesetDefUid"], layers[1]["autoLayerTiles"][0]["t"]) = (5.into(), 1.into());
    let scene = read(&project, &Options::default()).unwrap().level.scene().unwrap();
    let is_solid = [[5.0, 5.0], [5.0, 12.5], [3.2, 12.5]].map(|at| scene.is_solid(at).unwrap());
    assert_eq!(is_solid, [true, true, false]);
}

#[test]
fn without_its_tiles_a_grid_shows_its_colours() {
    let mut project = project();
    project["defs"]["layers"][1]["intGridValues"][0]["color"] = "#ff0000".into();
    let loaded = open(&[("a.ldtk", project.to_string().as_bytes())], &Options::default()).unwrap();
    says(&loaded.warnings, "a picture is not drawn: it needs atlas.png");
    assert_eq!([5, 15].map(|x| pixel(&loaded.level, x, 5)), [[1, 2, 3, 255], [255, 0, 0, 255]]);
}

#[test]
fn a_grid_of_the_wrong_size_is_named() {
    let mut project = project();
    project["levels"][0]["layerInstances"][1]["__cWid"] = 4_000_000_000_u32.into();
    says(
        &[read(&project, &Options::default()).unwrap_err()],
        "level \"One\", layer \"Terrain\": it should have",
    );
}
