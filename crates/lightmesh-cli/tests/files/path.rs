use crate::folder::Folder;

const WALL: &str = r#"{"bounds": [0, 0, 10, 10], "walls": [
    {"points": [[5, 0], [5, 6]], "blocks": ["movement"], "height": 1}]}"#;
const PAIRS: &str = "id,x1,y1,x2,y2\nround,2,2,8,2\nout,2,2,11,2\nnear,1,1,1,3\n";

#[test]
fn prints_each_pair_with_its_length() {
    let folder = Folder::with(&[("wall.json", WALL), ("pairs.csv", PAIRS)]);
    let expected = "id,x1,y1,x2,y2,length\nround,2,2,8,2,10\nout,2,2,11,2,\nnear,1,1,1,3,2\n";
    assert_eq!(folder.run("path wall.json --pairs pairs.csv").0, expected);
    let length = |options: &str| {
        folder.rows(&format!("path wall.json --from 4,2 --to 6,2 {options}"))[0].number("length")
    };
    assert!((length("--radius 1") - 8.0 - std::f64::consts::PI).abs() < 1e-6);
    assert_eq!([length("--sound"), length("--step 1")], [2.0, 2.0]);
}

#[test]
fn threads_change_nothing() {
    let at = |i: u32, step: f64| f64::from(i) * step % 10.0;
    let row = |i| format!("{},{},{},{}\n", at(i, 0.618), at(i, 0.414), at(i, 2.236), at(i, 1.732));
    let pairs = "x1,y1,x2,y2\n".to_owned() + &(0..3000).map(row).collect::<String>();
    let folder = Folder::with(&[("pairs.csv", &pairs)]);
    let run =
        |n| folder.run(&format!("path room.json --pairs pairs.csv --radius 0.3 --threads {n}")).0;
    assert_eq!(run(1).lines().count(), 3001);
    assert_eq!(run(1), run(3));
}

#[test]
fn writes_lines_and_pictures() {
    let folder = Folder::with(&[("wall.json", WALL), ("pairs.csv", PAIRS)]);
    folder.run("path wall.json --pairs pairs.csv -o paths.geojson");
    let features = &folder.json("paths.geojson")["features"];
    assert_eq!(features[0]["properties"]["length"], 10.0);
    let bend = |axis: usize| features[0]["geometry"]["coordinates"][1][axis].as_f64().unwrap();
    assert!((bend(0) - 5.0).hypot(bend(1) - 6.0) < 1e-5);
    assert!(features[1]["geometry"].is_null() && features[1]["properties"]["id"] == "out");

    folder.run("path wall.json --pairs pairs.csv -o paths.png --width 200");
    let (_, pixel) = folder.picture("paths.png");
    // (3.5, 4) is on the way round, and (3.5, 2) on the straight line.
    assert!(pixel(70, 120)[0] > 200 && pixel(70, 160)[0] < 50);
    folder.run("path wall.json --pairs pairs.csv --radius 0.5 -o paths.svg --width 200");
    assert!(folder.text("paths.svg").contains(r#"stroke-width="20""#));
}

#[test]
fn bad_input_is_named_and_nothing_is_written() {
    let folder = Folder::with(&[("huge.csv", "x1,y1,x2,y2\n1,1,1e300,2\n")]);
    folder.refuses("path room.json --pairs huge.csv -o out.csv", "huge.csv:2: the goal");
    folder.refuses("path room.json --pairs huge.csv --radius -1", "0 or more");
    folder.refuses("path room.json --from 1,1", "--to");
    assert_eq!(folder.names(), ["huge.csv", "room.json"]);
}
