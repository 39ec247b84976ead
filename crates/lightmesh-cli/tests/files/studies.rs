//! `heatmap --graph` and `shade`.

use crate::folder::{Folder, Row};

/// An L of five cells, in a yard.
const ELL: &str = r#"{"bounds": [-2, -2, 5, 5], "walls": [[[0, 0], [3, 0], [3, 1], [1, 1], [1, 3], [0, 3], [0, 0]]]}"#;
/// On the equator at the equinox the sun passes overhead from east to west. The block is 10 high.
const BLOCK: &str = r#"{"origin": [0, 0], "solids": [{"rectangle": [-30, -50, -10, 50], "height": 10, "tag": "a"}]}"#;
const DAY: &str = "--date 2025-03-20";

fn column<'a>(rows: &'a [Row], name: &str) -> Vec<&'a str> {
    rows.iter().map(|row| row.text(name)).collect()
}

#[test]
fn a_graph_adds_its_columns_for_the_floor_that_is_chosen() {
    let mask = "POLYGON ((0 0, 3 0, 3 1, 0 1, 0 0))";
    let folder = Folder::with(&[("ell.json", ELL), ("arm.wkt", mask)]);
    let rows = |options: &str| folder.rows(&format!("heatmap ell.json --spacing 1 {options}"));
    let ell = rows("--inside 0.2,0.2 --graph --depth-from 2.6,0.4");
    // The two cells beside the corner see each other past the wall's own corner.
    assert_eq!(column(&ell, "connectivity"), ["4", "3", "2", "3", "2"]);
    assert_eq!(column(&ell, "mean_depth"), ["1", "1.25", "1.5", "1.25", "1.5"]);
    assert_eq!(column(&ell, "step_depth"), ["1", "1", "0", "2", "2"]);
    assert_eq!(column(&ell, "through_vision"), ["0", "2", "0", "2", "0"]);
    assert_eq!(ell[0].text("integration"), "");
    assert!((ell[0].number("drift_angle") - 45.0).abs() < 1e-9);
    assert_eq!(column(&rows("--inside 0.2,0.2 --radius 1"), "mean_depth"), ["1"; 5]);
    assert_eq!(column(&rows("--within arm.wkt"), "x"), ["0.5", "1.5", "2.5"]);
    assert_eq!(rows("--graph").len(), 49);

    assert!(folder.run("heatmap ell.json --spacing 1 --inside 4,4").1.contains("reaches the edge"));
    folder.run(
        "heatmap ell.json --spacing 1 --inside 0.2,0.2 --measure connectivity --width 70 -o a.png",
    );
    let pixel = folder.picture("a.png").1;
    assert_eq!(
        [pixel(25, 45), pixel(45, 45), pixel(5, 5)],
        [[253, 231, 37], [68, 1, 84], [44, 51, 71]]
    );
    folder.refuses("heatmap room.json --inside 1,1 --inside 5,5", "--inside 5,5 is in a solid");
    folder.refuses("heatmap room.json --measure step_depth -o a.png", "needs --depth-from");
    folder.refuses("heatmap room.json --spacing 0.019 --graph", "limit of 262144 cells");
}

#[test]
fn results_do_not_depend_on_the_threads() {
    let folder = Folder::with(&[("block.json", BLOCK)]);
    for line in [
        "heatmap room.json --spacing 0.25 --graph",
        &format!("shade block.json {DAY} --spacing 0.4 --step 60"),
    ] {
        let [one, three] =
            [1, 3].map(|threads| folder.run(&format!("{line} --threads {threads}")).0);
        assert!(one == three && one.lines().count() > 1024, "{line}");
    }
}

#[test]
fn a_block_hides_the_sun_below_its_top() {
    let eyes = "id,lon,lat,height\nyard,0,0,\nroof,-0.00018,0,\nhigh,0,0,10\nhall,-0.00018,0,2\n";
    let folder = Folder::with(&[("block.json", BLOCK), ("eyes.csv", eyes)]);
    let rows = folder.rows(&format!("shade block.json {DAY} --eyes eyes.csv"));
    assert_eq!(column(&rows, "id"), ["yard", "roof", "high", "hall"]);
    assert_eq!(column(&rows, "surface"), ["ground", "roof", "air", "indoors"]);
    // The top stands 45° up, which the sun passes three hours after noon.
    for (row, expected) in rows.iter().zip([9.04, 12.07, 12.07, 0.0]) {
        assert!((row.number("sun_hours") - expected).abs() < 0.03, "{}", row.text("sun_hours"));
        assert!((row.number("sun_hours") + row.number("shade_hours") - 12.07).abs() < 0.01);
    }
    let week = folder.rows(&format!("shade block.json {DAY} --until 2025-03-26 --from 0,0"));
    assert!((week[0].number("sun_hours") - 7.0 * 9.04).abs() < 0.1);
    let walls = folder.rows(&format!("shade block.json {DAY} --facades --spacing 20"));
    assert!(
        walls.len() == 12
            && walls.iter().filter(|it| (it.number("sun_hours") - 6.04).abs() < 0.03).count() >= 10
    );
    folder.run(&format!("shade block.json {DAY} --width 50 -o map.png"));
    let pixel = folder.picture("map.png").1;
    assert!(pixel(25, 90)[1] > 240 && pixel(44, 90)[1] < 100);
}

#[test]
fn shadows_at_a_local_time() {
    let folder = Folder::with(&[("block.json", BLOCK)]);
    // Noon is at 12:07:24 in Greenwich, so the sun is 45° up in the west.
    for time in ["15:07:24 --zone UTC", "10:07:24 --zone -05:00"] {
        folder.run(&format!("shade block.json {DAY} --time {time} --by-building -o a.geojson"));
        let properties = &folder.json("a.geojson")["features"][0]["properties"];
        assert!((properties["area"].as_f64().unwrap() - 3000.0).abs() < 5.0, "{properties}");
        assert_eq!((&properties["tag"], &properties["height"]), (&"a".into(), &10.0.into()));
    }
    let (night, said) = folder.run(&format!("shade block.json {DAY} --time 1:00 --zone UTC"));
    assert!(said.contains("the sun is down") && !night.contains("Polygon"));
    folder.refuses(&format!("shade block.json {DAY} --time 15:00"), "--zone");
}

#[test]
fn a_plan_needs_a_place_and_heights() {
    let folder = Folder::with(&[(
        "down.json",
        &crate::folder::ROOM.replacen('{', r#"{"y_down": true, "#, 1),
    )]);
    folder.refuses(&format!("shade room.json {DAY}"), "pass --place");
    folder.refuses(
        &format!("shade room.json {DAY} --place 0,60"),
        "1 of its 1 walls and buildings have no height",
    );
    folder.refuses("shade room.json --date 2025-02-30 --place 0,60", "--date");
    let shade = |level: &str| {
        let line =
            format!("shade {level} {DAY} --place 0,60 --wall-height 9 --from 5,7 --from 5,3");
        Vec::from_iter(folder.rows(&line).iter().map(|row| row.number("shade_hours") > 3.0))
    };
    assert_eq!(shade("room.json"), [true, false]);
    assert_eq!([shade("down.json"), shade("room.json --north -90")], [[false, true]; 2]);
}
