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
        "SRID=0;POLYGON((0 0 1,400 0 1,400 300 1,0 300 1,0 0 1))",
        "POLYGON((0 0 1 2,400 0 1 2,400 300 1 NaN,0 300 1 2,0 0 1 2))",
        "POLYGONM((0 0 1,400 0 1,400 300 1,0 300 1,0 0 1))",
        "PolygonZM ((0 0 1 2, 400 0 1 2, 400 300 1 2, 0 300 1 2, 0 0 1 2))",
        "MULTISURFACE (((0 0, 400 0, 400 300, 0 300, 0 0)), EMPTY)",
        "MultiSurface (CurvePolygon (CompoundCurve ((0 0, 400 0), (400 0, 400 300, 0 300, 0 0))))",
        "MULTICURVE ((0 0, 400 0, 400 300, 0 300), CIRCULARSTRING (0 300, 0 100, 0 0))",
        "POLYHEDRALSURFACE Z (((0 0 0, 400 0 0, 400 300 0, 0 300 0, 0 0 0)))",
        "TIN (((0 0, 400 0, 0 300, 0 0)), ((400 0, 400 300, 0 300, 400 0)))",
        "GEOMETRYCOLLECTION Z (POINT Z EMPTY, POLYGON EMPTY, LINEARRING (0 0, 400 0, 400 300, 0 300, 0 0))",
    ];
    for text in spellings {
        assert_eq!(area(&load("a.wkt", text).level, [1, 1]), 120_000.0, "{text}");
    }
}

#[test]
fn triangles_and_arcs_enclose_their_areas() {
    use std::f64::consts::PI;
    let cases = [
        ("TRIANGLE ((0 0, 8 0, 0 6, 0 0))", 24.0),
        ("SRID=25832;POLYGON((0 0 1,4 0 1,0 4 1,0 0 1))", 8.0),
        ("CURVEPOLYGON (CIRCULARSTRING (-10 0, 10 0, -10 0))", 100.0 * PI),
        (
            "CURVEPOLYGON (COMPOUNDCURVE (CIRCULARSTRING (-10 0, 6 8, 10 0), (10 0, -10 0)))",
            50.0 * PI,
        ),
        ("COMPOUNDCURVE (CIRCULARSTRING (0 -10, 6 8, -10 0), (-10 0, 0 0, 0 -10))", 75.0 * PI),
    ];
    for (text, expected) in cases {
        // Chords a thousandth of the radius deep cut off 4/3 of a thousandth of the area.
        let lost = 1.0 - area(&load("a.wkt", text).level, [1, 1]) / expected;
        assert!((-1e-9..1.34e-3).contains(&lost), "{text}: {lost}");
    }
}

#[test]
fn points_are_reported() {
    says(&load("a.wkt", "MULTIPOINT (1 1, 2 2)").warnings, "left out (2)");
    says(&load("a.wkt", "MULTIPOINT ((1 1), EMPTY) POINT EMPTY").warnings, "left out (1)");
}

#[test]
fn bad_text_is_placed() {
    refuses("a.wkt", "POINT (1 1)\nLINESTRING (0 0, 1 NaN)", "a.wkt:2:20: \"NaN\" is not a finite");
    refuses("a.wkt", "LINESTRING (0 0, 1 1e99)", "a.wkt:1:1: point 1 is");
    refuses("a.wkt", "POLYGON ((0 0, 1 0, 1", "cut short");
    refuses("a.wkt", "POINT (1 1))", "a.wkt:1:12: this `)` closes nothing");
    refuses("a.wkt", "CIRCLE (1 1)", "a.wkt:1:1: \"CIRCLE\" is not a type of geometry");
    refuses("a.wkt", "LINESTRING (0 0, 1)", "a.wkt:1:19: ')' is not a finite number");
    refuses("a.wkt", "CIRCULARSTRING (0 0, 1 1)", "an odd number of positions");
    refuses("a.wkt", "POLYGON (POINT (1 1))", "a.wkt:1:10: only a line");
    refuses("a.wkt", "SRID=4326;POINT (1 1)\nSRID=3857;POINT (1 1)", "a.wkt:2:11: its SRID is");
    refuses("a.wkt", " \n", "no geometry");
    refuses("a.wkt", &"GEOMETRYCOLLECTION (".repeat(100_000), "nested over 32 deep");
}
