//! Damages each format's fixture at random. Reading may fail, but nothing may panic, and what
//! loads must write a file that loads. `LIGHTMESH_FUZZ_ROUNDS` sets the length of the run.

use std::panic::catch_unwind;

use fastrand::Rng;
use lightmesh_levels::table::Table;
use lightmesh_levels::write::{level_geojson, level_json};
use lightmesh_levels::{Options, parse};

use crate::support::{atlas, open};
use crate::{drawings, foundry, geojson, ldtk, raster, tiled, tiled_properties, uvtt, writing};

const NUMBERS: [&str; 14] = [
    "0",
    "-1",
    "1",
    "2",
    "7",
    "0.5",
    "1e-300",
    "1e15",
    "1e308",
    "2147483647",
    "-2147483648",
    "4294967295",
    "null",
    "NaN",
];

fn damage(bytes: &mut Vec<u8>, random: &mut Rng) {
    let at = random.usize(..=bytes.len());
    let end = bytes.len().min(at + random.usize(..30));
    match random.u8(..12) {
        0 => drop(bytes.drain(at..end)),
        1 => drop(bytes.splice(at..at, bytes[at..end].to_vec())),
        2 => bytes.insert(at, random.u8(..)),
        // Numbers keep the syntax sound, and so reach deepest.
        _ => {
            let start = at + bytes[at..].iter().take_while(|byte| !byte.is_ascii_digit()).count();
            let length =
                bytes[start..].iter().take_while(|byte| b"0123456789.".contains(byte)).count();
            bytes.splice(start..start + length, random.choice(NUMBERS).unwrap().bytes());
        }
    }
}

/// Returns whether the level loaded.
fn exercise(files: &[(&str, Vec<u8>)], skip_pictures: bool) -> bool {
    let files: Vec<_> = files.iter().map(|(name, bytes)| (*name, &bytes[..])).collect();
    if files[0].0.ends_with(".csv") {
        let table = Table::new("a.csv".as_ref(), files[0].1, ["x", "y"], ["range"]);
        return table
            .is_ok_and(|mut rows| rows.next_block(usize::MAX).and_then(|it| it.numbers()).is_ok());
    }
    let Ok(mut loaded) = open(&files, &Options { skip_pictures, ..Options::default() }) else {
        return false;
    };
    loaded.level.background = None;
    let mut text = Vec::new();
    level_json(&mut text, &loaded.level, loaded.projection).unwrap();
    parse("b.json".as_ref(), &text, &Options::default()).unwrap();
    level_geojson(std::io::sink(), &loaded.level, loaded.projection).unwrap();
    if let Ok(scene) = loaded.level.scene() {
        scene.likely_gaps();
        loaded.level.simplify(0.5).unwrap();
    }
    true
}

#[test]
fn damaged_files_never_panic() {
    let rounds = std::env::var("LIGHTMESH_FUZZ_ROUNDS").map_or(150, |text| text.parse().unwrap());
    let tmx = |orientation| {
        let attributes = format!(
            "orientation='{orientation}' tilewidth='10' tileheight='10' hexsidelength='4' infinite='1'"
        );
        let more = "<objectgroup name='walls'><object type='Brazier'/><object template='t/pier.tx' x='1' y='2' rotation='9'/></objectgroup>\
            <layer name='walls'><data encoding='csv'><chunk x='1' y='1' width='2' height='1'>1,2</chunk></data></layer>";
        tiled::map(&attributes, &(tiled::FURNISHED.to_owned() + more))
    };
    let town = geojson::collection(&[geojson::building(
        [10.0, 60.0],
        0.001,
        serde_json::json!({"height": "9 m"}),
    )]);
    let fixtures: [(&str, String); 17] = [
        ("a.dxf", drawings::dxf("", drawings::BLOCKS, &(drawings::CURVES.join(" ") + " 0 INSERT 2 pair 41 2"))),
        ("a.svg", drawings::svg(drawings::SHAPES)),
        ("a.json", writing::EVERYTHING.into()),
        ("a.tmx", tmx("isometric")),
        ("a.tmx", tmx("hexagonal")),
        ("a.tmj", tiled::JSON_MAP.into()),
        ("a.ldtk", ldtk::project().to_string()),
        ("a.uvtt", uvtt::map("")),
        ("a.json", foundry::scene().to_string()),
        ("a.db", foundry::scene().to_string()),
        ("a.geojson", town.to_string()),
        ("a.yaml", raster::YAML.into()),
        (
            "a.wkt",
            "SRID=4326;MULTIPOLYGON (((0 0, 1 0, 1 1, 0 0))) LINESTRING Z (0 0 1, 0 1 1)".into(),
        ),
        ("a.wkt", "SRID=3857;CURVEPOLYGON (CIRCULARSTRING (0 0, 4 4, 8 0, 4 1, 0 0)) TIN (((0 0, 1 0, 0 1, 0 0)))".into()),
        ("a.wkt", "SRID=2263;LINESTRING (987000 210000, 987100 210000)".into()),
        ("a.map", "type octile\nheight 2\nwidth 2\nmap\n.@\nT.\n".into()),
        ("a.csv", "Title\nid;x;y;range\n\"a\";1,5;2;\nb;3;4;5\n".into()),
    ];
    for (name, text) in fixtures {
        let sound = [
            (name, text.into_bytes()),
            ("set.tsx", tiled::TILESET.into()),
            ("t/pier.tx", tiled::TEMPLATE.into()),
            ("a.tiled-project", tiled_properties::project().into()),
            ("lab.pgm", raster::PGM.into()),
            ("atlas.png", atlas()),
        ];
        let loads = |&seed: &u64| {
            let (mut files, mut random) = (sound.clone(), Rng::with_seed(seed));
            for _ in 0..random.usize(1..4) {
                let index = if random.u8(..4) > 0 { 0 } else { random.usize(..files.len()) };
                damage(&mut files[index].1, &mut random);
            }
            // A damaged size often asks for the largest canvas, which is slow.
            let outcome = catch_unwind(|| exercise(&files, seed % 16 > 0));
            outcome.unwrap_or_else(|_| {
                panic!("{name}, seed {seed}:\n{}", String::from_utf8_lossy(&files[0].1))
            })
        };
        let loaded = (0..rounds).filter(loads).count() as u64;
        assert!(0 < loaded && loaded < rounds, "{name}: {loaded} of {rounds} loaded");
    }
}
