use std::io::Write;

use flate2::Compression;
use flate2::write::{GzEncoder, ZlibEncoder};
use lightmesh::{Body, Color, Level, Point};
use lightmesh_levels::{Loaded, Options};

use crate::support::{area, atlas, base64, boxes, open, pixel, says, sides, walls};

/// Tile 2 has a 4 × 2 collision box at its top left, tile 3 is a lamp, and tile 4 is a low wall.
pub const TILESET: &str = r#"<tileset tilewidth="10" tileheight="10" columns="4">
 <image source="art/atlas.png" width="40" height="10"/>
 <tile id="1"><objectgroup><object id="1" x="0" y="0" width="4" height="2"/></objectgroup></tile>
 <tile id="2"><properties><property name="lightRange" value="25"/></properties></tile>
 <tile id="3"><properties><property name="collides" type="bool" value="true"/>
  <property name="height" type="float" value="2"/></properties></tile>
</tileset>"#;
pub const TEMPLATE: &str = r#"<template><tileset firstgid="7" source="../set.tsx"/>
 <object type="wall" gid="7" width="20" height="30"/></template>"#;
const SQUARE: &str = r#"orientation="orthogonal" tilewidth="10" tileheight="10""#;
const FLIPS: [u32; 4] = [1 << 31, 1 << 30, 1 << 29, 1 << 28];

pub fn map(attributes: &str, layers: &str) -> String {
    format!(
        r#"<map width="3" height="2" {attributes}><tileset firstgid="1" source="set.tsx"/>{layers}</map>"#
    )
}

fn layer(name: &str, gids: [u32; 6]) -> String {
    let data = gids.map(|gid| gid.to_string()).join(",");
    format!(
        r#"<layer name="{name}" width="3" height="2"><data encoding="csv">{data}</data></layer>"#
    )
}

fn objects(inner: &str) -> String {
    format!(r#"<objectgroup name="Collisions">{inner}</objectgroup>"#)
}

fn read(text: &str, options: &Options) -> Result<Loaded, String> {
    let (atlas, [set, template]) = (atlas(), [TILESET, TEMPLATE].map(str::as_bytes));
    let name = if text.starts_with('{') { "a.tmj" } else { "a.tmx" };
    open(
        &[
            (name, text.as_bytes()),
            ("set.tsx", set),
            ("art/atlas.png", &atlas),
            ("t/pier.tx", template),
        ],
        options,
    )
}

#[track_caller]
fn level(attributes: &str, layers: &str) -> Level {
    read(&map(attributes, layers), &Options::default()).unwrap().level
}

#[track_caller]
fn refuses(text: &str, message: &str) {
    says(&[read(text, &Options::default()).unwrap_err()], message);
}

#[test]
fn the_evident_layer_blocks_and_is_named() {
    let layers = layer("Ground", [1; 6])
        + &layer("Wall decor", [1; 6])
        + &layer("Walls", [0, 1, 0, 0, 1, 0]);
    let loaded = read(&map(SQUARE, &layers), &Options::default()).unwrap();
    says(&loaded.notes, "walls are taken from \"Walls\";");
    assert_eq!(boxes(&loaded.level), [[10.0, 0.0, 20.0, 20.0]]);
    assert_eq!((area(&loaded.level, [5, 5]), loaded.level.cell), (200.0, Some(10.0)));
}

#[test]
fn without_an_evident_layer_the_choices_are_listed() {
    let text = map(SQUARE, &(layer("Sand", [1; 6]) + &layer("Cliffs", [1, 0, 0, 0, 0, 0])));
    refuses(&text, r#"pass `walls: vec!["NAME".into()]` with one of "Sand", "Cliffs""#);
    assert_eq!(boxes(&read(&text, &walls(&["cliffs"])).unwrap().level), [[0.0, 0.0, 10.0, 10.0]]);
    says(&[read(&text, &walls(&["Clifs"])).unwrap_err()], "no walls match \"Clifs\"");
    says(&read(&text, &walls(&["none"])).unwrap().warnings, "no walls");
}

#[test]
fn every_encoding_gives_the_same_cells() {
    let bytes: Vec<u8> = [0_u32, 1, 0, 0, 1, 0].into_iter().flat_map(u32::to_le_bytes).collect();
    let (mut gzip, mut zlib) = (
        GzEncoder::new(vec![], Compression::fast()),
        ZlibEncoder::new(vec![], Compression::fast()),
    );
    gzip.write_all(&bytes).and(zlib.write_all(&bytes)).unwrap();
    let zstd =
        ruzstd::encoding::compress_to_vec(&*bytes, ruzstd::encoding::CompressionLevel::Fastest);
    let packed = [
        ("", bytes),
        ("gzip", gzip.finish().unwrap()),
        ("zlib", zlib.finish().unwrap()),
        ("zstd", zstd),
    ];
    let packed = packed.map(|(kind, bytes)| {
        format!("<data encoding='base64' compression='{kind}'>\n {}\n</data>", base64(&bytes))
    });
    let tags = "<data><tile/><tile gid='1'/><tile/><tile/><tile gid='1'/><tile/></data>".to_owned();
    for data in packed.into_iter().chain([tags]) {
        let layers = format!("<layer name='walls' width='3' height='2'>{data}</layer>");
        assert_eq!(boxes(&level(SQUARE, &layers)), [[10.0, 0.0, 20.0, 20.0]], "{data}");
    }
}

pub const JSON_MAP: &str = r#"{"type": "map", "orientation": "orthogonal", "width": 3, "height": 2,
    "tilewidth": 10, "tileheight": 10, "tilesets": [{"firstgid": 1, "source": "set.tsx"}],
    "layers": [{"type": "group", "name": "Upstairs", "offsetx": 3, "layers": [
        {"type": "tilelayer", "name": "Walls", "width": 3, "height": 2, "offsety": 4, "data": [1, 0, 0, 0, 0, 0]},
        {"type": "objectgroup", "name": "Things", "properties": [{"name": "solid", "type": "bool", "value": true}],
         "objects": [{"id": 1, "x": 20, "y": 0, "polyline": [{"x": 1, "y": 1}, {"x": 1, "y": 9}]}]}]}]}"#;

#[test]
fn json_is_read_and_group_offsets_add_up() {
    let level = read(JSON_MAP, &Options::default()).unwrap().level;
    assert_eq!(boxes(&level), [[3.0, 4.0, 13.0, 14.0], [24.0, 1.0, 24.0, 9.0]]);
    assert_eq!((level.occluders[1].body(), level.cell), (Body::Wall, None));
    assert_eq!(pixel(&level, 4, 6), [1, 2, 0, 255]);
}

#[test]
fn collision_shapes_and_art_follow_the_flips() {
    let [x, y, diagonal, stray] = FLIPS;
    let cases = [
        (stray, [0.0, 0.0, 4.0, 2.0], [10, 0]),
        (x, [6.0, 0.0, 10.0, 2.0], [19, 0]),
        (y, [0.0, 8.0, 4.0, 10.0], [10, 9]),
        (diagonal, [0.0, 0.0, 2.0, 4.0], [10, 0]),
        (diagonal | x, [8.0, 0.0, 10.0, 4.0], [10, 9]),
        (diagonal | x | y, [8.0, 6.0, 10.0, 10.0], [19, 9]),
    ];
    for (flags, expected, corner) in cases {
        let level = level(SQUARE, &layer("Ground", [2 | flags, 0, 0, 0, 0, 0]));
        assert_eq!(boxes(&level), [expected], "{flags:x}");
        assert_eq!(pixel(&level, 0, 0)[..2], corner, "{flags:x}");
    }
}

#[test]
fn objects_turn_about_their_position() {
    let cases = [
        (r#"x="20" y="5" width="8" height="2" rotation="90">"#, [18.0, 5.0, 20.0, 13.0]),
        (r#"x="1" y="2" width="8" height="4"><ellipse/>"#, [1.0, 2.0, 9.0, 6.0]),
        (r#"x="1" y="2" width="8" height="4"><capsule/>"#, [1.0, 2.0, 9.0, 6.0]),
        (r#"x="5" y="5" rotation="180"><polygon points="1,1 4,1 1,3"/>"#, [1.0, 2.0, 4.0, 4.0]),
        (r#"gid="1" x="5" y="20" width="20" height="5">"#, [5.0, 15.0, 25.0, 20.0]),
        (r#"gid="1" x="5" y="0" width="20" height="5" rotation="90">"#, [5.0, 0.0, 10.0, 20.0]),
        (r#"gid="2147483650" x="0" y="20" width="20" height="20">"#, [12.0, 0.0, 20.0, 4.0]),
        (r#"template="t/pier.tx" x="1" y="20" height="7">"#, [1.0, 13.0, 21.0, 20.0]),
    ];
    for (object, expected) in cases {
        let inner = format!("<object {object}</object><object x='1' y='1'><point/></object>");
        assert_eq!(boxes(&level(SQUARE, &objects(&inner))), [expected], "{object}");
    }
}

#[test]
fn every_orientation_places_its_cells() {
    // The cell is column 1 of row 1.
    let cases = [
        ("isometric", "", [10.0, 10.0, 30.0, 20.0], [0.0, 0.0, 50.0, 25.0], 100.0),
        ("oblique", "skewx='5'", [25.0, 10.0, 50.0, 20.0], [0.0, 0.0, 70.0, 20.0], 200.0),
        (
            "staggered",
            "staggeraxis='y' staggerindex='odd'",
            [30.0, 5.0, 50.0, 15.0],
            [0.0, 0.0, 70.0, 15.0],
            100.0,
        ),
        (
            "hexagonal",
            "staggeraxis='y' staggerindex='even' hexsidelength='4'",
            [20.0, 7.0, 40.0, 17.0],
            [0.0, 0.0, 70.0, 17.0],
            140.0,
        ),
        (
            "hexagonal",
            "staggeraxis='x' staggerindex='odd' hexsidelength='10'",
            [15.0, 15.0, 35.0, 25.0],
            [0.0, 0.0, 50.0, 25.0],
            150.0,
        ),
    ];
    for (orientation, more, cell, bounds, cell_area) in cases {
        let attributes =
            format!("orientation='{orientation}' tilewidth='20' tileheight='10' {more}");
        let level = level(&attributes, &layer("Walls", [0, 0, 0, 0, 1, 0]));
        assert_eq!(
            (boxes(&level), sides(level.bounds.unwrap())),
            (vec![cell], bounds),
            "{attributes}"
        );
        let doubled: f64 = level.occluders[0].edges().map(|[a, b]| a.cross(b)).sum();
        assert_eq!(doubled.abs() / 2.0, cell_area, "{attributes}");
    }
}

#[test]
fn isometric_objects_are_measured_in_tile_heights() {
    let inner = r#"<object x="10" y="0" width="10" height="10"/><object gid="1" x="10" y="10"/>"#;
    let level = level("orientation='isometric' tilewidth='20' tileheight='10'", &objects(inner));
    assert_eq!(boxes(&level), [[20.0, 5.0, 40.0, 15.0], [15.0, 0.0, 25.0, 10.0]]);
}

#[test]
fn on_hexagons_two_flip_bits_make_half_a_turn() {
    let attributes = "orientation='hexagonal' tilewidth='10' tileheight='10' hexsidelength='4'";
    let level = level(attributes, &layer("Ground", [2 | FLIPS[2] | FLIPS[3], 0, 0, 0, 0, 0]));
    assert_eq!(boxes(&level), [[6.0, 8.0, 10.0, 10.0]]);
}

#[test]
fn infinite_maps_reach_as_far_as_their_chunks() {
    let chunk = |x, y| format!("<chunk x='{x}' y='{y}' width='2' height='1'>0,1</chunk>");
    let layers = format!(
        "<layer name='Walls'><data encoding='csv'>{}{}</data></layer>",
        chunk(-16, -16),
        chunk(1_000_000, 1_000_000)
    );
    let options = Options { skip_pictures: true, ..Options::default() };
    let level = read(&map(&format!("{SQUARE} infinite='1'"), &layers), &options).unwrap().level;
    assert_eq!(boxes(&level)[0], [-150.0, -160.0, -140.0, -150.0]);
    assert_eq!(sides(level.bounds.unwrap()), [-150.0, -160.0, 10_000_020.0, 10_000_010.0]);
}

pub const FURNISHED: &str = r##"<layer name="Ground" width="3" height="2"><data encoding="csv">4,0,3,0,0,0</data></layer>
 <objectgroup name="Things">
  <object id="1" type="Door" x="10" y="0" width="1" height="20">
   <properties><property name="open" type="bool" value="true"/><property name="height" value="tall"/></properties>
  </object>
  <object id="2" name="wall_light" x="4" y="15"><point/>
   <properties><property name="Radius" type="int" value="40"/><property name="colour" value="#80ff0000"/></properties>
  </object>
  <object id="3" x="25" y="15" width="2" height="2"><properties><property name="body" value="static"/></properties></object>
 </objectgroup>"##;

#[test]
fn properties_give_heights_doors_and_lights() {
    let Loaded { level, warnings, .. } =
        read(&map(SQUARE, FURNISHED), &Options::default()).unwrap();
    let rules: Vec<_> =
        level.occluders.iter().map(|it| (it.rules.height, it.rules.door, it.rules.open)).collect();
    assert_eq!(rules, [(2.0, false, false), (f64::INFINITY, true, true)]);
    let lights: Vec<_> = level.lights.iter().map(|it| (it.position, it.range, it.color)).collect();
    let red = Color::srgb(255, 0, 0);
    assert_eq!(
        lights,
        [(Point::new(25.0, 5.0), 25.0, Color::WHITE), (Point::new(4.0, 15.0), 40.0, red)]
    );
    says(&warnings, "ignored: \"height\"");
    let picked = read(&map(SQUARE, FURNISHED), &walls(&["body=static"])).unwrap().level;
    assert_eq!(boxes(&picked), [[10.0, 0.0, 11.0, 20.0], [25.0, 15.0, 27.0, 17.0]]);
}

#[test]
fn hidden_layers_block_but_are_not_drawn() {
    let hidden = layer("Walls", [1, 0, 0, 0, 0, 0]).replace("<layer", "<layer visible='0'");
    let faded = layer("Ground", [0, 1, 0, 0, 0, 0]).replace("<layer", "<layer opacity='0.5'");
    let level = level(SQUARE, &(hidden + &faded));
    assert_eq!(
        (level.occluders.len(), pixel(&level, 0, 0)[3], pixel(&level, 12, 3)),
        (1, 0, [2, 3, 0, 128])
    );
}

#[test]
fn pictures_are_opened_only_when_wanted() {
    let text = map(SQUARE, &layer("Walls", [1; 6]));
    let files = [("a.tmx", text.as_bytes()), ("set.tsx", TILESET.as_bytes())];
    let unopened = open(&files, &Options { skip_pictures: true, ..Options::default() }).unwrap();
    assert_eq!(unopened.warnings, [""; 0]);
    let bare = open(&files, &Options::default()).unwrap();
    says(&bare.warnings, "a picture is not drawn: it needs art/atlas.png");
    assert_eq!((boxes(&bare.level), bare.level.background), (vec![[0.0, 0.0, 30.0, 20.0]], None));
    says(&[open(&files[..1], &Options::default()).unwrap_err()], "a.tmx: it needs set.tsx");
    says(
        &[open(&[files[0], ("set.tsx", b"<tileset>\n<")], &Options::default()).unwrap_err()],
        "set.tsx:2:",
    );
}

#[test]
fn an_embedded_picture_is_cut_by_its_own_width_and_an_animation_shows_its_first_frame() {
    let tileset = format!(
        "<tileset firstgid='1' tilewidth='10' tileheight='10'>\
         <image format='png'><data encoding='base64'>\n {}\n</data></image>\
         <tile id='0'><animation><frame tileid='2'/><frame tileid='0'/></animation></tile></tileset>",
        base64(&atlas())
    );
    let layers =
        layer("Walls", [1, 4, 0, 0, 0, 0]) + "<imagelayer><image source='gone.png'/></imagelayer>";
    let text = format!("<map width='3' height='2' {SQUARE}>{tileset}{layers}</map>");
    let Loaded { level, warnings, .. } = read(&text, &Options::default()).unwrap();
    assert_eq!([pixel(&level, 1, 2), pixel(&level, 11, 2)], [[21, 2, 0, 255], [31, 2, 0, 255]]);
    says(&warnings, "gone.png");
}

#[test]
fn bad_maps_are_named() {
    let walls = layer("Walls", [1; 6]);
    refuses(
        &map(SQUARE, &walls.replace("1,1<", "1<")),
        "layer \"Walls\": it should have 3 × 2 tiles, but has 5",
    );
    refuses(&map(SQUARE, &walls.replace("1,1<", "1,x<")), "\"x\" is not a tile's number");
    refuses(&map(SQUARE, &walls.replace("\"3\"", "\"4000000000\"")), "limit of 67108864 cells");
    refuses(
        &map(SQUARE, &walls).replace("firstgid=\"1\"", "firstgid=\"5\""),
        "tile 1 is in no tileset",
    );
    refuses(&map(SQUARE, &objects("<object x='NaN'/>")), "layers[0].objects[0].x");
    refuses(
        &map(SQUARE, &objects("<object id='4' x='1e99' width='1' height='1'/>")),
        "object 4: a placed point",
    );
    refuses(&map(SQUARE, &"<group>".repeat(100_000)), "nested over 32 deep");
    refuses(&map(SQUARE, &walls).replace("</map>", ""), "cut short");
    refuses(&map("orientation='round'", ""), "unknown variant `round`");
    refuses(&r#"{"layers": ["#.repeat(100_000), "recursion limit");
}
