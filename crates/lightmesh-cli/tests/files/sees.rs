use crate::folder::Folder;

#[test]
fn prints_each_pair_with_its_answer() {
    let pairs = "id,x1,y1,x2,y2\nbehind,2,5,8,5\ngrazing,2,4,8,4\nfar,0,1,9.5,1\ninside,5,5,1,1\n";
    let folder = Folder::with(&[("pairs.csv", pairs)]);
    let expected = "id,x1,y1,x2,y2,visible\nbehind,2,5,8,5,false\ngrazing,2,4,8,4,true\n\
        far,0,1,9.5,1,true\ninside,5,5,1,1,false\n";
    assert_eq!(folder.run("sees room.json --pairs pairs.csv").0, expected);
    folder.run("sees room.json --pairs pairs.csv --range 7 -o near.csv");
    assert_eq!(folder.text("near.csv"), expected.replace("1,true", "1,false"));
}

#[test]
fn heights_come_from_columns_unless_options_override_them() {
    let level = r#"{"walls": [{"points": [[5, -9], [5, 9]], "height": 1}]}"#;
    let pairs = "x1,y1,x2,y2,height2\n0,0,6,0,0.7\n0,0,6,0,\n0,0,60,0,0\n";
    let folder = Folder::with(&[("low.json", level), ("pairs.csv", pairs)]);
    let answers = |options: &str| {
        let rows = folder.rows(&format!("sees low.json --pairs pairs.csv {options}"));
        rows.iter().map(|row| row.text("visible") == "true").collect::<Vec<_>>()
    };
    assert_eq!(answers(""), [false, false, false]);
    assert_eq!(answers("--eye-height 1.7"), [false, true, true]);
    assert_eq!(answers("--eye-height 1.7 --target-height 0"), [false, false, true]);
    assert_eq!(answers("--eye-height 1.7 --target-height 1.7"), [true, true, true]);
}

#[test]
fn a_bad_row_is_named_and_nothing_is_written() {
    let folder = Folder::with(&[
        ("word.csv", "x1,y1,x2,y2\n1,1,2,2\n1,1,two,2\n"),
        ("huge.csv", "x1,y1,x2,y2\n1,1,1e300,2\n"),
    ]);
    folder.refuses("sees room.json --pairs word.csv -o out.csv", "word.csv:3");
    folder.refuses("sees room.json --pairs huge.csv -o out.csv", "huge.csv:2: the target");
    folder.refuses("sees room.json --pairs huge.csv -o huge.csv", "also an input");
    assert_eq!(folder.names(), ["huge.csv", "room.json", "word.csv"]);
}
