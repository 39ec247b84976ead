//! Messages spell options as each caller does.

use lightmesh_levels::{Caller, Options};

use crate::support::{open, says};

#[test]
fn each_caller_is_told_what_it_would_write() {
    let picture = ("a.pgm", &b"P2 2 1 255 0 128 "[..]);
    let ros = ("a.yaml", &b"{image: a.pgm, resolution: 1}"[..]);
    let wkt = ("a.wkt", &b"LINESTRING (50 50, 50.1 50.1)"[..]);
    let map = (
        "a.tmx",
        &b"<map orientation='orthogonal' width='1' height='1' tilewidth='1' tileheight='1'/>"[..],
    );
    let cases = [
        (
            Caller::CommandLine,
            [
                "--invert",
                "--unknown free",
                "--coordinates degrees",
                "--walls none",
                "option --level ",
            ],
        ),
        (
            Caller::JavaScript,
            [
                "`invert: true`",
                "`unknownIsFree: true`",
                r#"`coordinates: "degrees"`"#,
                r#"`walls: ["none"]`"#,
                "option levels ",
            ],
        ),
        (
            Caller::Python,
            [
                "`invert=True`",
                "`unknown_is_free=True`",
                r#"`coordinates="degrees"`"#,
                r#"`walls=["none"]`"#,
                "option levels ",
            ],
        ),
    ];
    for (caller, [invert, unknown, degrees, walls, levels]) in cases {
        let options = Options { caller, levels: vec!["Cellar".into()], ..Options::default() };
        says(&open(&[picture], &options).unwrap().notes, invert);
        says(&open(&[ros, picture], &options).unwrap().notes, unknown);
        says(&open(&[wkt], &options).unwrap().notes, degrees);
        says(&[open(&[map], &options).unwrap_err()], walls);
        says(&open(&[wkt], &options).unwrap().warnings, levels);
    }
}
