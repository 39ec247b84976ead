//! Each command on the awkward levels at two sizes. A row shows the level that grows most.

use std::fs;
use std::path::Path;
use std::process::Stdio;

use bench_harness::awkward::KINDS;
use bench_harness::levels::Input;
use bench_harness::{Figure, row, seconds};
use tempfile::TempDir;

use crate::program::{lightmesh, save_level};

/// A name, and the arguments but for the level.
const JOBS: [(&str, &str); 8] = [
    ("view, 1,000 eyes", "view --eyes eyes.csv --range 20 -o out.geojson"),
    ("view by tiles, 2 eyes", "view --eyes two.csv --method tiles"),
    ("sees, 1,000 pairs", "sees --pairs pairs.csv"),
    ("render", "render --sun 30,40 --paint-walls c08040 --width 400 -o out.png"),
    ("check", "check --width 400 -o out.png"),
    ("convert", "convert -o out.geojson"),
    ("convert and simplify", "convert --simplify 1 -o out.json"),
    ("heatmap", "heatmap --range 2 --width 400 -o out.png"),
];

pub fn of_commands() {
    let levels =
        KINDS.map(|kind| (kind.name, [kind.walls / 10, kind.walls].map(kind.make).map(save)));
    for (job, line) in JOBS {
        let times = levels.iter().map(|(name, folders)| {
            let turn = || folders.each_ref().map(|folder| time(folder.path(), line));
            let [a, b, c] = [turn(), turn(), turn()];
            (name, [0, 1].map(|size| a[size].min(b[size]).min(c[size])))
        });
        let growth = |&(_, [small, large]): &(_, [f64; 2])| large / small;
        let (name, [small, large]) =
            times.max_by(|a, b| growth(a).total_cmp(&growth(b))).expect("there are levels");
        let tenth = ("a tenth of the walls", Figure::Seconds(small));
        row(job, &format!("{name}, the worst"), Figure::Seconds(large), tenth, crate::LINEAR);
    }
}

fn save(Input { level, eyes, .. }: Input) -> TempDir {
    let folder = save_level(&level);
    let rows: Vec<String> = eyes.iter().map(|eye| format!("{},{}", eye.x, eye.y)).collect();
    let pairs: Vec<String> = rows.windows(2).map(|pair| pair.join(",")).collect();
    for (name, rows) in [("eyes.csv", &rows[..]), ("two.csv", &rows[..2]), ("pairs.csv", &pairs)] {
        fs::write(folder.path().join(name), rows.join("\n")).expect("the table is written");
    }
    folder
}

fn time(folder: &Path, line: &str) -> f64 {
    // Replacing a file makes the file system write the new one to disk at once.
    if let Some((_, output)) = line.split_once("-o ") {
        fs::remove_file(folder.join(output)).ok();
    }
    let mut command = lightmesh(folder, line, 1);
    command.stdout(Stdio::null()).stderr(Stdio::null());
    seconds(|| assert!(command.status().expect("it runs").success(), "{line} failed"))
}
