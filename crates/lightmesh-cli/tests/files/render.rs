use crate::folder::Folder;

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
    assert!(folder.run("render room.json --width 9 -o out.png").1.contains("no light reaches"));
    assert_eq!(folder.run("render room.json --light 2,2,5 --width 9 -o out.png").1, "");
}

#[test]
fn bad_input_is_refused_and_nothing_is_written() {
    let level = |light: &str| {
        format!(r#"{{"bounds": [0, 0, 9, 9], "lights": [{{"at": [1, 1], {light}}}]}}"#)
    };
    let (negative, missing) =
        (level(r#""range": -3"#), level(r#""range": 3, "cookie": "gone.png""#));
    let folder = Folder::with(&[("negative.json", &negative), ("missing.json", &missing)]);
    let before = folder.names();
    for (arguments, message) in [
        ("negative.json -o out.png", "range"),
        ("missing.json -o out.png", "gone.png"),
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
