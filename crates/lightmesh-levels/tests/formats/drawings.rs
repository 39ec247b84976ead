//! DXF and SVG plans.

use std::f64::consts::PI;

use lightmesh::{Body, Level, Occluder, Point};
use lightmesh_levels::{Loaded, Options};

use crate::support::{area, boxes, load, open, refuses, says, walls};

/// A drawing from its pairs of codes and values, parted by spaces.
pub fn dxf(tables: &str, blocks: &str, entities: &str) -> String {
    let text = format!(
        "0 SECTION 2 TABLES 0 TABLE 2 LAYER {tables} 0 ENDTAB 0 ENDSEC 0 SECTION 2 BLOCKS {blocks} \
         0 ENDSEC 0 SECTION 2 ENTITIES {entities} 0 ENDSEC 0 EOF"
    );
    text.split_whitespace().flat_map(|word| [word, "\r\n"]).collect()
}

const ROOM: &str = "0 LWPOLYLINE 8 Walls 90 4 70 1 10 0 20 0 10 10 20 0 10 10 20 10 10 0 20 10";
pub const BLOCKS: &str = "0 BLOCK 2 post 10 1 20 1 0 LINE 8 0 10 1 20 1 11 3 21 2 0 ENDBLK \
    0 BLOCK 2 pair 10 0 20 0 0 INSERT 8 0 2 POST 10 0 20 0 70 2 44 5 0 ENDBLK";
pub const CURVES: [&str; 8] = [
    "0 CIRCLE 10 0 20 0 40 2",
    "0 ARC 10 0 20 0 40 2 50 270 51 90 0 ARC 10 0 20 0 40 2 50 270 51 90 210 0 220 0 230 -1",
    "0 LWPOLYLINE 90 2 70 1 10 2 20 0 42 1 10 -2 20 0 42 1",
    "0 POLYLINE 66 1 70 1 0 VERTEX 10 2 20 0 42 -2.414213562373095 0 VERTEX 10 0 20 2 42 -0.414213562373095 0 SEQEND",
    "0 ELLIPSE 10 0 20 0 11 0 21 4 40 0.25 41 0 42 6.283185307179586",
    "0 SPLINE 71 2 40 0 40 0 40 0 40 1 40 1 40 2 40 2 40 3 40 3 40 3 41 1 41 0.5 41 1 41 0.5 41 1 41 0.5 41 1 \
     10 2 20 0 30 0 10 2 20 3.4641016151377544 30 0 10 -1 20 1.7320508075688772 30 0 10 -4 20 0 30 0 \
     10 -1 20 -1.7320508075688772 30 0 10 2 20 -3.4641016151377544 30 0 10 2 20 0 30 0",
    "0 SPLINE 70 1 71 3 12 0 22 1 13 0 23 1 11 2 21 0 31 0 11 1.4142 21 1.4142 31 0 11 0 21 2 31 0 \
     11 -1.4142 21 1.4142 31 0 11 -2 21 0 31 0 11 -1.4142 21 -1.4142 31 0 11 0 21 -2 31 0 11 1.4142 21 -1.4142 31 0",
    "0 CIRCLE 10 -0.5 20 0 40 2 210 0 220 0 230 -1",
];

fn picked(name: &str, text: &str, names: &[&str]) -> Result<Loaded, String> {
    open(&[(name, text.as_bytes())], &walls(names))
}

fn ends(level: &Level) -> Vec<[f64; 4]> {
    let sides = |[a, b]: [Point; 2]| [a.x, a.y, b.x, b.y].map(|it| (it * 1e6).round() / 1e6);
    level.occluders.iter().flat_map(Occluder::edges).map(sides).collect()
}

#[test]
fn every_kind_of_curve_encloses_a_disc() {
    for curve in CURVES {
        let found = area(&load("a.dxf", &dxf("", "", curve)).level, [0.1, 0.1]);
        assert!((0.995..1.0).contains(&(found / (4.0 * PI))), "{curve}: {found}");
    }
    assert_eq!(boxes(&load("a.dxf", &dxf("", "", CURVES[7])).level)[0][0], -1.5);
}

#[test]
fn blocks_are_scaled_turned_mirrored_nested_and_repeated() {
    let placed = |insert: &str| ends(&load("a.dxf", &dxf("", BLOCKS, insert)).level);
    assert_eq!(placed("0 INSERT 2 post 10 5 20 5 41 2 42 3 50 90"), [[5.0, 5.0, 2.0, 9.0]]);
    assert_eq!(placed("0 INSERT 2 post 10 5 20 5 210 0 220 0 230 -1"), [[-5.0, 5.0, -7.0, 6.0]]);
    let pair = placed("0 INSERT 2 pair 10 0 20 1 41 -2");
    assert_eq!(pair, [[0.0, 1.0, -4.0, 2.0], [-10.0, 1.0, -14.0, 2.0]]);
    let endless = "0 BLOCK 2 a 0 INSERT 2 a 0 ENDBLK";
    refuses("a.dxf", &dxf("", endless, "0 INSERT 2 a"), "block \"a\": it holds itself");
    let vast = dxf("", "0 BLOCK 2 a 0 ENDBLK", "0 INSERT 2 a 70 30000 71 30000");
    refuses("a.dxf", &vast, "its blocks make over");
    says(&load("a.dxf", &dxf("", "", "0 INSERT 2 lost")).warnings, "blocks that are missing");
}

#[test]
fn a_multiline_is_its_lines_and_a_solid_is_filled() {
    let vertex = |x| {
        format!(
            "11 {x} 21 0 31 0 12 1 22 0 32 0 13 0 23 1 33 0 74 2 41 0.5 41 0 75 0 74 2 41 -0.5 41 0 75 0"
        )
    };
    let entities = format!("0 MLINE 2 STANDARD 71 1 72 2 73 2 {} {}", vertex(0), vertex(9));
    let lines = ends(&load("a.dxf", &dxf("", "", &entities)).level);
    assert_eq!(lines[..3], [[0.0, 0.5, 9.0, 0.5], [0.0, -0.5, 9.0, -0.5], [0.0, 0.5, 0.0, -0.5]]);
    let pillar = format!("{ROOM} 0 SOLID 8 Walls 10 4 20 4 11 6 21 4 12 4 22 6 13 6 23 6");
    let level = load("a.dxf", &dxf("", "", &pillar)).level;
    assert_eq!([[2, 5], [5, 5]].map(|eye| area(&level, eye)), [70.0, 0.0]);
}

#[test]
fn layers_are_picked_and_annotations_are_no_walls() {
    let across = |layer: &str, x| format!("0 LINE 8 {layer} 10 {x} 20 0 11 {x} 21 10");
    let entities = [
        ROOM.into(),
        across("Furniture", 8),
        across("A-ANNO-DIMS", 2),
        across("off", 3),
        across("frozen", 4),
        across("Walls 67 1", 5),
        "0 TEXT 8 Walls 10 2 20 2 40 3 1 Hall 0 HATCH 8 Walls 10 0 20 0 0 DIMENSION 8 Walls 2 post"
            .into(),
        "0 INSERT 8 Doors 2 post 10 20 20 0".into(),
    ];
    let text = dxf("0 LAYER 2 off 70 0 62 -7 0 LAYER 2 Frozen 70 1", BLOCKS, &entities.join(" "));
    let seen = |names: &[&str]| area(&picked("a.dxf", &text, names).unwrap().level, [1, 5]);
    assert_eq!([seen(&[]), seen(&["walls"]), seen(&["walls", "frozen"])], [80.0, 100.0, 40.0]);
    let whole = load("a.dxf", &text);
    says(&whole.notes, r#"a wall but "A-ANNO-DIMS"; to choose"#);
    assert_eq!(
        (whole.level.occluders[0].tag.as_deref(), whole.level.bounds),
        (Some("Walls"), None)
    );
    for name in ["doors", "post"] {
        assert_eq!(
            boxes(&picked("a.dxf", &text, &[name]).unwrap().level),
            [[20.0, 0.0, 22.0, 1.0]]
        );
    }
    let refusal = picked("a.dxf", &text, &["wal"]).unwrap_err();
    says(&[refusal], r#"nothing is named "wal"; the names are "Doors", "Furniture", "Walls""#);
    refuses("a.dxf", "no drawing", "not sound DXF");
}

pub fn svg(body: &str) -> String {
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" xmlns:e="e" width="30cm" height="9in" viewBox="-10 0 20 10">{body}</svg>"#
    )
}

pub const SHAPES: &str = r##"<style>g > .thin {stroke: #888; fill: none}</style>
    <defs><rect id="post" class="column" width="1" height="1"/>
      <marker id="arrow" markerUnits="userSpaceOnUse" overflow="visible"><circle r="3"/></marker></defs>
    <rect x="-10" width="20" height="10" fill="#fff"/>
    <g e:label="Ground floor" transform="translate(0.1 0)"><path class="thin wall" d="M-0.1 0v10" marker-end="url(#arrow)"/></g>
    <use href="#post" transform="translate(4 4) scale(2)"/>
    <g id="dimensions"><line x1="1" x2="1" y2="10" stroke="red"/></g>
    <text x="1" y="5">Hall</text><rect x="1" width="2" height="9" display="none"/>
    <rect id="rug" x="1" y="1" width="2" height="8" opacity="0.2"/>"##;

#[test]
fn strokes_are_walls_and_dark_fills_are_solid_in_the_drawings_units() {
    let Loaded { level, warnings, .. } = load("a.svg", &svg(SHAPES));
    assert_eq!([[2, 5], [5, 5], [-2, 5]].map(|eye| area(&level, eye)), [70.0, 0.0, 100.0]);
    assert!(level.y_down && warnings.is_empty(), "{warnings:?}");
    let pick = |name| boxes(&picked("a.svg", &svg(SHAPES), &[name]).unwrap().level);
    for name in ["wall", ".wall", "Ground floor"] {
        assert_eq!(pick(name), [[0.0, 0.0, 0.0, 10.0]], "{name}");
    }
    assert_eq!([pick("#post"), pick("column")], [[[4.0, 4.0, 6.0, 6.0]]; 2]);
    assert_eq!(pick("dimensions"), [[1.0, 0.0, 1.0, 10.0]]);
    refuses("a.svg", "<svg><g></svg>", "not sound SVG");
}

#[test]
fn fills_are_read_as_they_are_painted() {
    let seen = |body: &str| area(&load("a.svg", &svg(body)).level, [5, 5]);
    let rings = r#"d="M0 0h10v10h-10z M3 3h4v4h-4z""#;
    assert_eq!(seen(&format!(r#"<path fill-rule="evenodd" {rings}/>"#)), 16.0);
    assert_eq!(seen(&format!("<path {rings}/>")), 0.0);
    let (dark, light) =
        (r#"<rect width="9" height="9"/>"#, r#"<circle cx="5" cy="5" r="2" fill="ivory"/>"#);
    assert!((0.995..1.0).contains(&(seen(&format!("{dark}{light}")) / (4.0 * PI))));
    assert_eq!(seen(&format!("{light}{dark}")), 0.0);

    let night = svg(&format!(
        r#"<rect x="-10" width="20" height="10"/>{}"#,
        light.replace("cx=\"5", "id=\"a\" cx=\"0")
    ));
    let inverted =
        open(&[("a.svg", night.as_bytes())], &Options { invert: true, ..Options::default() });
    for loaded in [inverted, picked("a.svg", &night, &["a"])] {
        let level = loaded.unwrap().level;
        assert_eq!(
            (boxes(&level), level.occluders[0].body()),
            (vec![[-2.0, 3.0, 2.0, 7.0]], Body::Solid)
        );
    }
    says(
        &load("a.svg", &svg(r#"<rect x="-10" width="20" height="10"/>"#)).notes,
        "taken for paper",
    );
}
