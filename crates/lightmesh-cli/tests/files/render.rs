use crate::folder::{Folder, ROOM};

const LIT: &str = r#"{
  "bounds": [0, 0, 100, 50],
  "solids": [{"rectangle": [40, 30, 50, 40], "height": 10}],
  "lights": [{"at": [20, 30], "range": 70, "falloff": "none", "source_radius": 3}]
}"#;

#[test]
fn a_picture_covers_the_bounds_in_linear_light_with_y_up() {
    let folder = Folder::with(&[("lit.json", LIT)]);
    assert_eq!(folder.run("render lit.json -o out.png --width 500 --backend cpu").1, "");
    let (size, pixel) = folder.picture("out.png");
    assert_eq!(size, [500, 250]);
    assert_eq!([pixel(300, 200), pixel(300, 50), pixel(480, 200)], [[255; 3], [0; 3], [0; 3]]);
    // 0.1 to either side of the line through the centre and two corners, whose penumbrae are 3.4
    // and 6.6 wide there: a half, less 0.1 / 3.4 × 2/π and plus 0.1 / 6.6 × 2/π.
    assert_eq!([99, 100].map(|y| pixel(420, y)[0]), [184, 189]);
}

#[test]
fn a_sun_gives_walls_a_height_and_shadows_an_end() {
    let folder = Folder::with(&[]);
    folder.run("render room.json --sun -180,45 --wall-height 2 --width 100 -o out.png");
    let (_, pixel) = folder.picture("out.png");
    assert_eq!([18, 22, 38, 62].map(|x| pixel(x, 50)[0]), [255, 0, 0, 255]);
    folder.run("render room.json --sun 0,10 --ambient 808080 --paint-walls f00 --crop 3,3,7,7 --width 40 -o out.png");
    assert_eq!(folder.picture("out.png").1(20, 20), [128, 0, 0]);
}

#[test]
fn a_viewer_sees_a_circle_and_remembers_the_way() {
    let folder = Folder::with(&[]);
    folder.run("render room.json --viewer 2,2 --viewer 8,8 --sight 1.5 --width 100 -o out.png");
    let (_, pixel) = folder.picture("out.png");
    let [here, before, never] = [pixel(80, 20), pixel(20, 80), pixel(80, 80)].map(|color| color[1]);
    assert!(here > before && before > 0 && never == 0, "{here}, {before}, {never}");
    assert!(
        folder
            .run("render room.json --viewer 5,5 --width 9 -o out.png")
            .1
            .contains("inside a solid")
    );
}

#[test]
fn a_black_picture_says_why() {
    let folder = Folder::with(&[]);
    let said = folder.run("render room.json --ambient 000 --width 9 -o out.png").1;
    assert!(said.contains("no light reaches"));
    assert_eq!(folder.run("render room.json --light 2,2,5 --width 9 -o out.png").1, "");
}

/// Whether no two of the colours could be taken for one another, nor any for black or white.
fn are_distinct(colors: &[[u8; 3]]) -> bool {
    let all = [colors, &[[0; 3], [255; 3]]].concat();
    let differ = |a: &[u8; 3], b: &[u8; 3]| a.iter().zip(b).any(|(a, b)| a.abs_diff(*b) >= 30);
    all.iter().enumerate().all(|(index, a)| all[..index].iter().all(|b| differ(a, b)))
}

#[test]
fn a_level_with_no_light_or_only_daylight_shows_its_solids_and_their_shadows() {
    let daylit = ROOM.replacen('{', r##"{"ambient": "#fff", "##, 1);
    let folder = Folder::with(&[("daylit.json", &daylit)]);
    for name in ["room.json", "daylit.json"] {
        let said = folder.run(&format!("render {name} --width 700 -o out.png")).1;
        assert_eq!(said.contains("drawn by day"), name == "room.json");
        let (_, pixel) = folder.picture("out.png");
        let [ground, top, shadow] = [pixel(100, 100), pixel(350, 350), pixel(350, 424)];
        assert!(are_distinct(&[ground, top, shadow]), "{name}: {ground:?}, {top:?}, {shadow:?}");
    }
}

#[test]
fn a_scene_that_has_lost_its_picture_shows_its_walls_among_its_lamps() {
    let lamp = r#"{"x": 300, "y": 500, "config": {"dim": 20, "bright": 20}}"#;
    let scene = format!(
        r#"{{"width": 1000, "height": 1000, "padding": 0, "img": "gone.webp", "grid": 100,
            "walls": [{{"c": [500, 300, 500, 700]}}], "lights": [{lamp}, {lamp}, {lamp}]}}"#
    );
    let folder = Folder::with(&[("scene.json", &scene)]);
    assert!(folder.run("render scene.json -o out.png").1.contains("gone.webp"));
    let (_, pixel) = folder.picture("out.png");
    let [lit, wall, behind] = [pixel(400, 600), pixel(599, 600), pixel(700, 600)];
    assert!(are_distinct(&[wall, behind]), "{wall:?}, {behind:?}");
    assert!(lit.iter().all(|part| (200..255).contains(part)), "three lamps burn out {lit:?}");
}

#[test]
fn a_towns_sun_is_from_true_north_and_spares_its_roofs() {
    // On this polar grid, true north is toward -x, and 100 units are 101 m of ground.
    let town = r#"{"type": "Feature", "crs": {"properties": {"name": "EPSG:3413"}}, "properties": {"height": 30},
        "geometry": {"type": "Polygon", "coordinates": [[[2000000, -10], [2000020, -10], [2000020, 10], [2000000, 10]]]}}"#;
    let folder = Folder::with(&[("town.geojson", town)]);
    folder.run(
        "render town.geojson --sun 90,45 --crop 1999950,-50,2000050,50 --width 100 -o out.png",
    );
    let (size, pixel) = folder.picture("out.png");
    assert_eq!((size, pixel(22, 50), pixel(48, 50)), ([100, 100], [0; 3], [0; 3]));
    assert_eq!([pixel(18, 50), pixel(60, 30), pixel(75, 50)], [pixel(5, 5); 3]);
    assert!(are_distinct(&[pixel(5, 5), pixel(60, 50)]));
}

#[test]
fn a_building_with_no_height_is_as_high_as_the_rest_of_its_town() {
    let town = r#"{"origin": [10, 50], "bounds": [0, 0, 100, 100],
        "solids": [{"rectangle": [10, 10, 20, 20], "height": 15}, {"rectangle": [10, 70, 20, 80]}]}"#;
    let folder = Folder::with(&[("town.json", town)]);
    folder.run("render town.json --sun 0,45 --width 100 -o out.png");
    let (_, pixel) = folder.picture("out.png");
    assert_eq!([34, 36].map(|x| pixel(x, 25) == [0; 3]), [true, false]);
}

#[test]
fn a_map_whose_walls_are_not_evident_is_drawn_unless_they_matter() {
    let map = "<map orientation='orthogonal' width='1' height='1' tilewidth='2' tileheight='1'>\
        <imagelayer><image source='art.pgm'/></imagelayer><objectgroup name='Rocks'/></map>";
    let folder = Folder::with(&[("a.tmx", map), ("art.pgm", "P2 2 1 255 40 200 ")]);
    let question = "pass --walls NAME with one of \"Rocks\"";
    assert!(folder.run("render a.tmx --width 20 -o out.png").1.contains(question));
    let (_, pixel) = folder.picture("out.png");
    assert_eq!([pixel(9, 5), pixel(10, 5)], [[40; 3], [200; 3]]);
    folder.refuses("render a.tmx --light 1,1,1 -o out.png", question);
}

#[test]
fn bad_input_is_refused_and_nothing_is_written() {
    let level = |light: &str| {
        format!(r#"{{"bounds": [0, 0, 9, 9], "lights": [{{"at": [1, 1], {light}}}]}}"#)
    };
    let folder = Folder::with(&[("negative.json", &level(r#""range": -3"#))]);
    let before = folder.names();
    for (arguments, message) in [
        ("negative.json -o out.png", "range"),
        ("room.json -o out.png --width 1000000", "smaller width"),
        ("room.json -o out.png --crop 0,0,10,0.001 --width 40000", "32768"),
        ("room.json -o out.jpg", ".png"),
        ("room.json -o out.png --sun 0,100", "from -90 to 90"),
        ("room.json -o out.png --light 1,1,-2", "the range is -2"),
        ("room.json -o out.png --wall-height 2", "pass --sun"),
        ("room.json -o out.png --ambient blue", "#rrggbb"),
    ] {
        folder.refuses(&format!("render {arguments}"), message);
    }
    assert_eq!(folder.names(), before);
}
