//! `lightmesh view` on 100,000 eyes, beside a program that has the level and the eyes in memory.

use std::fs;
use std::process::Stdio;

use bench_harness::levels::{self, Input};
use bench_harness::{Figure, Target, on_threads, race, row, seconds};
use lightmesh::{Measures, Point, Region};

use crate::program::{lightmesh, save_level};

const EYES: usize = 100_000;

pub fn beside_library() {
    for input in levels::standard() {
        compare(&input);
    }
}

fn compare(input: &Input) {
    let folder = save_level(&input.level);
    let short = |at: f64| (at * 1e6).round() / 1e6;
    let eyes =
        input.eyes.iter().cycle().take(EYES).map(|eye| Point::new(short(eye.x), short(eye.y)));
    let eyes: Vec<Point> = eyes.collect();
    let table: String = eyes.iter().map(|eye| format!("{},{}\n", eye.x, eye.y)).collect();
    fs::write(folder.path().join("eyes.csv"), table).expect("the eyes are written");

    let library = || -> Vec<Measures> {
        let scene = input.level.scene().expect("the level is sound");
        scene.views(&eyes, Region::measures).collect::<Result<_, _>>().expect("the eyes are sound")
    };
    let command = |threads| lightmesh(folder.path(), "view --eyes eyes.csv", threads);
    let printed =
        String::from_utf8(command(1).output().expect("it runs").stdout).expect("it is text");
    let areas = printed.lines().skip(1).map(|line| line.split(',').nth(2)?.parse().ok());
    assert!(areas.eq(library().iter().map(|it| Some(it.area))), "the areas differ");

    for (threads, job) in [(1, "command line, 1 thread"), (2, "command line, 2 threads")] {
        let run =
            || assert!(command(threads).stdout(Stdio::null()).status().expect("it runs").success());
        let [ours, other] =
            race([&mut || seconds(run), &mut || on_threads(threads, || seconds(library))]);
        let input = format!("{}, {EYES} eyes", input.name);
        row(
            job,
            &input,
            Figure::Seconds(ours),
            ("the library", Figure::Seconds(other)),
            Target::Within(1.3),
        );
    }
}
