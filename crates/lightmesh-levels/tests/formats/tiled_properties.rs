//! What Tiled's classes, templates and collision shapes say blocks or shines.

use lightmesh::{Body, Color, Point};
use lightmesh_levels::{Loaded, Options, read};
use serde_json::json;

use crate::support::{atlas, boxes, open, says, walls};

fn map(tiles: &str, layers: &str) -> String {
    format!(
        "<map orientation='orthogonal' width='4' height='2' tilewidth='10' tileheight='10'>\
         <tileset firstgid='1' tilewidth='10' tileheight='10'>{tiles}</tileset>{layers}</map>"
    )
}

fn layer(name: &str, gids: &str) -> String {
    format!("<layer name='{name}' width='4' height='2'><data encoding='csv'>{gids}</data></layer>")
}

fn property(name: &str, value: &str) -> String {
    format!("<properties><property name='{name}' value='{value}'/></properties>")
}

fn load(text: &str, options: &Options) -> Result<Loaded, String> {
    open(&[("a.tmx", text.as_bytes())], options)
}

fn heights(loaded: &Loaded) -> Vec<f64> {
    loaded.level.occluders.iter().map(|it| it.rules.height).collect()
}

#[test]
fn the_members_of_a_class_valued_property_count() {
    let xml = map(
        "",
        "<objectgroup name='Things'><object x='5' y='5'><properties>
          <property name='glow' type='class' propertytype='PointLight2d'><properties>
           <property name='range' type='float' value='500'/><property name='color' type='color' value='#ffff0000'/>
          </properties></property></properties><point/></object>
         <object width='2' height='2'><properties><property name='height' value='3'/>
          <property name='body' type='class' propertytype='Physics'><properties>
           <property name='height' value='9'/><property name='kind' value='static'/>
           <property name='inner' type='class'><properties><property name='solid' value='True'/></properties></property>
          </properties></property></properties></object></objectgroup>",
    );
    let glow = json!({"name": "glow", "type": "class", "propertytype": "PointLight2d", "value": {"range": 500, "color": "#ffff0000"}});
    let body = json!({"name": "body", "type": "class", "value": {"height": 9, "kind": "static", "inner": {"solid": 1}}});
    let objects = json!([{"x": 5, "y": 5, "point": true, "properties": [glow]},
        {"width": 2, "height": 2, "properties": [{"name": "height", "value": 3}, body]}]);
    let json = json!({"orientation": "orthogonal", "width": 4, "height": 2, "tilewidth": 10, "tileheight": 10,
        "layers": [{"name": "Things", "objects": objects}]});
    for text in [xml, json.to_string()] {
        for options in [Options::default(), walls(&["body.kind=static"])] {
            let loaded = load(&text, &options).unwrap();
            let lights: Vec<_> =
                loaded.level.lights.iter().map(|it| (it.range, it.color)).collect();
            assert_eq!(
                (lights, heights(&loaded)),
                (vec![(500.0, Color::srgb(255, 0, 0))], vec![3.0])
            );
        }
    }
}

pub fn project() -> String {
    let member = |name, value| json!({"name": name, "value": value});
    let class = |name, uses, members| json!({"name": name, "type": "class", "useAs": uses, "members": members});
    let flame =
        json!({"name": "flame", "type": "class", "propertyType": "Light", "value": {"range": 70}});
    let ring = json!({"name": "next", "type": "class", "propertyType": "Light", "value": {}});
    json!({"folders": ["."], "propertyTypes": [
        class("Crate", json!(["object", "tile"]), json!([member("solid", json!(true)), member("height", json!(4))])),
        class("Rock", json!(["object"]), json!([member("solid", json!(true)), member("height", json!(0))])),
        class("Light", json!(["property"]), json!([member("range", json!(30)), member("intensity", json!(2)), ring])),
        class("Brazier", json!(["object"]), json!([flame])),
        class("Night", json!(["map"]), json!([member("ambient", json!("#ff000040"))])),
        {"name": "Side", "type": "enum", "values": ["left"]}]})
    .to_string()
}

#[test]
fn classes_take_their_defaults_from_the_project_above_the_map() {
    let object = |class: &str, x: u32, inner: &str| {
        format!("<object type='{class}' x='{x}' y='12' width='2' height='2'>{inner}</object>")
    };
    let objects = [
        object("Crate", 0, ""),
        object("Crate", 4, &property("height", "1")),
        object("Crate", 8, &property("solid", "false")),
        object("Rock", 12, ""),
        object("Brazier", 16, ""),
    ];
    let layers =
        layer("Ground", "1,2,0,0,0,0,0,0") + "<objectgroup>" + &objects.concat() + "</objectgroup>";
    let text = map("<tile id='0' type='Crate'/><tile id='1' type='Rock'/>", &layers);
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("maps/caves/a.tmx");
    std::fs::create_dir_all(file.parent().unwrap()).unwrap();
    std::fs::write(&file, text.replace("<map", "<map class='Night'")).unwrap();
    std::fs::write(folder.path().join("game.tiled-project"), project()).unwrap();

    let loaded = read(&file, &Options::default()).unwrap();
    assert_eq!(heights(&loaded), [4.0, 4.0, 1.0, f64::INFINITY]);
    let light = &loaded.level.lights[0];
    assert_eq!((light.range, light.intensity), (70.0, 2.0));
    assert_eq!(loaded.level.ambient, Color::srgb(0, 0, 64));
    says(&loaded.notes, "taken from \"game.tiled-project\"");
}

#[test]
fn an_old_project_keeps_its_classes_in_another_file() {
    let text = map(
        "",
        "<objectgroup name='Walls'><object type='Crate' width='2' height='2'/></objectgroup>",
    );
    let forms = [
        "<objecttypes><objecttype name='Crate'><property name='height' type='int' default='4'/></objecttype></objecttypes>",
        r#"[{"name": "Crate", "properties": [{"name": "height", "type": "int", "value": 4}]}]"#,
        "<objecttypes>",
    ];
    let [xml, json, damaged] = forms.map(|types| {
        let project = r#"{"objectTypesFile": "types"}"#;
        let files = [("a.tmx", &*text), ("b.tiled-project", project), ("types", types)];
        open(&files.map(|(name, text)| (name, text.as_bytes())), &Options::default()).unwrap()
    });
    assert_eq!([&xml, &json, &damaged].map(heights), [[4.0], [4.0], [f64::INFINITY]]);
    says(&damaged.warnings, "the defaults of classes are not all read: types:1:");
}

#[test]
fn each_collision_shape_has_its_own_properties() {
    let shape = |attributes: &str, inner: &str| {
        format!("<object {attributes} width='2' height='2'>{inner}</object>")
    };
    let shapes = [
        shape("x='0'", &property("height", "1")),
        shape("x='2' type='Trunk'", ""),
        shape("x='4'", &property("collides", "false")),
        shape("x='6' name='trigger'", ""),
        format!("<object name='lamp' x='8' y='3'>{}<point/></object>", property("range", "25")),
    ];
    let tile = format!(
        "<tile id='0'>{}<objectgroup>{}</objectgroup></tile>",
        property("height", "5"),
        shapes.concat()
    );
    let flipped = (1_u32 << 31) + 1;
    let uses = [
        layer("Walls", &format!("{flipped},0,0,0,0,0,0,0")),
        format!("<objectgroup><object gid='{flipped}' x='0' y='10'/></objectgroup>"),
    ];
    for text in uses.map(|layers| map(&tile, &layers)) {
        let loaded = load(&text, &Options::default()).unwrap();
        assert_eq!(boxes(&loaded.level), [[8.0, 0.0, 10.0, 2.0], [6.0, 0.0, 8.0, 2.0]]);
        assert_eq!(heights(&loaded), [1.0, 5.0]);
        let lights: Vec<_> = loaded.level.lights.iter().map(|it| (it.position, it.range)).collect();
        assert_eq!(lights, [(Point::new(2.0, 3.0), 25.0)]);
        assert_eq!(heights(&load(&text, &walls(&["Trunk"])).unwrap()), [5.0]);
    }
}

#[test]
fn an_instance_has_its_own_shape_over_its_templates() {
    let template = "<template><object type='wall' width='8' height='4'><polygon points='0,0 9,0 9,9'/></object></template>";
    let cases = [
        ("", Body::Solid, [0.0, 0.0, 9.0, 9.0]),
        ("<polyline points='0,0 30,0'/>", Body::Wall, [0.0, 0.0, 30.0, 0.0]),
        ("<ellipse/>", Body::Solid, [0.0, 0.0, 8.0, 4.0]),
    ];
    for (shape, body, expected) in cases {
        let text = map(
            "",
            &format!("<objectgroup><object template='a.tx' type=''>{shape}</object></objectgroup>"),
        );
        let files = [("a.tmx", text.as_bytes()), ("a.tx", template.as_bytes())];
        let level = open(&files, &Options::default()).unwrap().level;
        assert_eq!((level.occluders[0].body(), boxes(&level)), (body, vec![expected]));
    }
}

#[test]
fn json_from_before_1_2_keeps_its_tiles_in_objects() {
    let shapes = json!({"objects": [{"x": 0, "y": 0, "width": 4, "height": 2}], "properties": {"height": "3"}});
    let sheet = json!({"firstgid": 1, "tilewidth": 10, "tileheight": 10, "properties": null,
        "tiles": {"0": {"objectgroup": shapes}}, "tileproperties": {"0": {"lit": true}, "1": {"collides": "true"}}});
    // A picture of its own, whose size is not stated.
    let collection = json!({"firstgid": 9, "tilewidth": 10, "tileheight": 10,
        "tiles": {"0": {"image": "atlas.png", "type": "wall"}}});
    let layers = json!([{"name": "World", "width": 4, "height": 1, "data": [1, 0, 2, 3]},
        {"name": "Things", "objects": [{"gid": 9, "x": 0, "y": 30, "width": 0, "height": 0}]}]);
    let text = json!({"version": 1, "orientation": "orthogonal", "width": 4, "height": 1,
        "tilewidth": 10, "tileheight": 10, "tilesets": [sheet, collection], "layers": layers});
    let files = [("a.json", &*text.to_string().into_bytes()), ("atlas.png", &atlas())];
    let loaded = open(&files, &Options { skip_pictures: true, ..Options::default() }).unwrap();
    let expected = [[0.0, 0.0, 4.0, 2.0], [20.0, 0.0, 30.0, 10.0], [0.0, 20.0, 40.0, 30.0]];
    assert_eq!(boxes(&loaded.level), expected);
    let rules = loaded.level.occluders[0].rules;
    assert_eq!((rules.height, rules.lit), (3.0, true));
}

/// Tile 1 is bare, 2 is a slope, 3 a coin, 4 a full block and 5 a post.
const SHAPED: &str = "
 <tile id='1'><objectgroup><object><polygon points='0,10 10,0 10,10'/></object></objectgroup></tile>
 <tile id='2'><objectgroup><object x='2' y='2' width='6' height='6'><ellipse/></object></objectgroup></tile>
 <tile id='3'><objectgroup><object width='10' height='10'/></objectgroup></tile>
 <tile id='4'><objectgroup><object x='4' y='4' width='2' height='2'/></objectgroup></tile>";

#[test]
fn a_platformers_slopes_are_too_little_to_go_on() {
    let (sky, coins) = (layer("Background", "1,1,1,1,1,1,1,1"), layer("Coins", "3,0,0,3,0,0,0,0"));
    for (name, gids) in [
        ("Ground", "0,0,2,0,1,1,1,1"),
        ("Level", "1,1,1,2,1,1,1,1"),
        ("Platforms", "0,4,0,0,1,1,0,0"),
    ] {
        let text = map(SHAPED, &[&*sky, &layer(name, gids), &coins].concat());
        let refusal = [load(&text, &Options::default()).unwrap_err()];
        says(&refusal, &format!("the rest of {name:?} may block too"));
        says(&refusal, "\"Coins\", \"tile-shapes\"");
        let scene = load(&text, &walls(&[name])).unwrap().level.scene().unwrap();
        assert_eq!(scene.is_solid([5, 15]), Ok(true), "{name}");
    }
    let only_coins = map(SHAPED, &(layer("Ground", "0,0,0,0,1,1,1,1") + &coins));
    says(&[load(&only_coins, &Options::default()).unwrap_err()], "no layer evidently");
}

#[test]
fn shapes_are_the_walls_where_the_rest_is_plainly_floor() {
    let coins = layer("Coins", "0,0,0,0,0,0,0,3");
    let cases = [
        layer("Ground", "1,1,1,1,1,1,1,1") + &layer("Trees", "5,1,0,0,0,0,0,0"),
        layer("Dungeon", "4,1,1,0,0,1,0,0"),
    ];
    for layers in cases {
        let loaded = load(&map(SHAPED, &(layers + &coins)), &Options::default()).unwrap();
        assert_eq!(loaded.level.occluders.len(), 1);
        says(&loaded.notes, "walls are taken from \"tile-shapes\"");
    }
}

#[test]
fn glass_glow_and_flames_are_properties_too() {
    let object = |name: &str, properties: [(&str, &str); 3]| {
        let each =
            properties.map(|(name, value)| format!("<property name='{name}' value='{value}'/>"));
        format!(
            "<object name='{name}' width='2' height='2'><properties>{}</properties></object>",
            each.concat()
        )
    };
    let wall = object("wall", [("tint", "#80ff0000"), ("emits", "#ff0000ff"), ("face", "12")]);
    let lamp =
        object("lamp", [("flicker", "0.5"), ("lightHaze", "0.25"), ("silhouettes", "false")]);
    let text = map("", &format!("<objectgroup>{wall}{lamp}</objectgroup>"));
    let level = load(&text, &Options::default()).unwrap().level;
    let (rules, light) = (level.occluders[0].rules, &level.lights[0]);
    assert_eq!(
        (rules.tint, rules.emits, rules.face),
        (Some(Color::srgb(255, 0, 0)), Color::srgb(0, 0, 255), 12.0)
    );
    assert_eq!((light.flicker, light.haze, light.silhouettes), (0.5, 0.25, false));
}
