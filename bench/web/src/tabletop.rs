//! A tabletop's tick in Node: four players with torches move, and 200 tokens are judged for each.

use bench_bindings::Runner;
use bench_harness::Figure::Seconds;
use bench_harness::{Target, levels, race, row};
use fastrand::Rng;
use lightmesh::Point;

use crate::PACKAGE;

pub const JOB: &str = "tabletop tick in Node";

pub fn compare() {
    let Some(folder) = levels::folder() else {
        return eprintln!("Not run: {JOB}, which needs LIGHTMESH_LEVELS.");
    };
    for name in ["v10-magaambya", "v07-underbark-ground"] {
        let map = folder.join(format!("foundry/{name}.json"));
        let options = lightmesh_levels::Options { skip_pictures: true, ..Default::default() };
        let level = lightmesh_levels::read(&map, &options).expect("the map opens").level;
        let (area, square) =
            (level.frame().expect("it has bounds"), level.grid.expect("it has a grid").size);
        let mut random = Rng::with_seed(1);
        let mut places = |count| -> Vec<[f64; 2]> {
            let mut anywhere =
                || Point::new(random.f64() * area.size().x, random.f64() * area.size().y);
            (0..count).map(|_| (area.min + anywhere()).into()).collect()
        };
        let table = serde_json::json!({
            "map": map, "players": places(4), "tokens": places(200),
            "range": 60.0 * square, "darkvision": 12.0 * square,
        });
        let script = format!("{PACKAGE}/bench/tabletop.js");
        let mut own = Runner::start("node", &script, &table);
        // The `dist/full.js` of an earlier release, to race its calls and not today's.
        let earlier = std::env::var("LIGHTMESH_EARLIER").ok();
        let mut command = std::process::Command::new("node");
        command.arg(&script).envs(earlier.iter().map(|build| ("LIGHTMESH_BUILD", build)));
        let mut other = Runner::of(command, &table);
        let (counted, expected) = (own.ask("tick").1, other.ask("call by call").1);
        assert!(counted == expected && counted > 0.0, "{name}: {counted} and {expected}");
        let [tick, calls] = race([&mut || own.ask("tick").0, &mut || other.ask("call by call").0]);
        let beside = if earlier.is_some() { "the earlier release" } else { "a call for each pair" };
        row(JOB, name, Seconds(tick), (beside, Seconds(calls)), Target::Ahead(5.0));
    }
}
