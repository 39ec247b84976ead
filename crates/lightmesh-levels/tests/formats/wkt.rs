use crate::support::{area, load, refuses, says};

#[test]
fn every_spelling_of_a_room_is_the_same_room() {
    let spellings = [
        "POLYGON ((0 0, 400 0, 400 300, 0 300, 0 0))",
        "polygon((0 0,0 300,400 300,400 0,0 0))\r\n",
        "SRID=28992;POLYGON Z ((0 0 1, 400 0 1, 400 300 1, 0 300 1, 0 0 1))",
        "MULTIPOLYGON (((0 0, 400 0, 400 300, 0 300, 0 0)))",
        "LINESTRING (0 0, 400 0, 400 300)\nLINESTRING EMPTY\nLINESTRING (400 300, 0 300, 0 0)",
        "GEOMETRYCOLLECTION (MULTILINESTRING ((0 0, 400 0, 400 300), (400 300, 0 300, 0 0)))",
        "\"POLYGON ((0 0, 4e2 0, 400 300, 0 300, 0 0))\"",
    ];
    for text in spellings {
        assert_eq!(area(&load("a.wkt", text).level, [1, 1]), 120_000.0, "{text}");
    }
}

#[test]
fn points_are_reported() {
    says(&load("a.wkt", "MULTIPOINT (1 1, 2 2)").warnings, "left out (2)");
}

#[test]
fn bad_text_is_placed() {
    refuses("a.wkt", "POINT (1 1)\nLINESTRING (0 0, 1 NaN)", "a.wkt:2:20: \"NaN\" is not a finite");
    refuses("a.wkt", "LINESTRING (0 0, 1 1e99)", "a.wkt:1:1: point 1 is");
    refuses("a.wkt", "POLYGON ((0 0, 1 0, 1", "cut short");
    refuses("a.wkt", "POINT (1 1))", "a.wkt:1:12: this `)` closes nothing");
    refuses("a.wkt", "CIRCLE (1 1)", "is not valid WKT");
    refuses("a.wkt", " \n", "no geometry");
    refuses("a.wkt", &"GEOMETRYCOLLECTION (".repeat(100_000), "nested over 32 deep");
}
