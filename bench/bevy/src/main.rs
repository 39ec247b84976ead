//! One scene under four lighting plugins: moving lights of radius 100 px among 1,000 boxes, at
//! 1920 × 1080 with no multisampling. A frame is one update, and the wait for the GPU.
//!
//! Each runs in a process of its own, so that one that fails or stalls spoils no other. Their
//! pictures are left beside the executable.

mod plugins;
mod scene;
#[path = "../../../crates/bevy_lightmesh/tests/pictures/screen.rs"]
mod screen;

use std::fs::File;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use bench_harness::{Figure, Target, race, row, seconds};
use bevy::render::renderer::RenderAdapterInfo;

use crate::plugins::{CONTENDERS, Contender};
use crate::scene::Job;

/// Names the contender and the job that a child process runs.
const TASK: &str = "LIGHTMESH_BENCH_TASK";
const PATIENCE: Duration = Duration::from_secs(60);
/// A picture is right if it is less than this share as wrong as one with no shadows at all.
const RIGHT: f64 = 0.5;

struct Outcome {
    seconds: f64,
    error: f64,
    adapter: String,
}

fn measure(contender: &Contender, job: Job) {
    let mut screen = job.stage(contender);
    // Shaders load in the background.
    screen.update();
    std::thread::sleep(Duration::from_millis(500));
    (0..5).for_each(|_| screen.update());
    let picture = screen.shoot();
    let error = job.error_of(&picture, contender.combine);
    let name = format!("{job}, {}.png", contender.name);
    let file = std::env::current_exe().and_then(|it| File::create(it.with_file_name(name)));
    file.and_then(|file| picture.write_png(file)).expect("the build folder is writable");
    screen.world_mut().insert_resource(scene::Moving);
    let [best] = race([&mut || seconds(|| (screen.update(), screen.finish_drawing()))]);
    println!("{best} {error} {}", screen.world().resource::<RenderAdapterInfo>().name);
}

fn measure_apart(contender: usize, job: usize) -> Option<Outcome> {
    let mut command = Command::new(std::env::current_exe().ok()?);
    command.env(TASK, format!("{contender} {job}")).stdout(Stdio::piped());
    let (mut child, start) = (command.spawn().ok()?, Instant::now());
    while child.try_wait().ok()?.is_none() && start.elapsed() < PATIENCE {
        std::thread::sleep(Duration::from_millis(100));
    }
    child.kill().ok()?;
    let printed = String::from_utf8(child.wait_with_output().ok()?.stdout).ok()?;
    let mut words = printed.trim().splitn(3, ' ');
    let (seconds, error) = (words.next()?.parse().ok()?, words.next()?.parse().ok()?);
    Some(Outcome { seconds, error, adapter: words.next()?.into() })
}

fn compare(index: usize, job: Job) {
    let ours = measure_apart(0, index).expect("Lightmesh draws the scene");
    assert!(ours.error < RIGHT, "{job}: Lightmesh's error is {}", ours.error);
    let (input, figure) = (format!("1,000 boxes, {}", ours.adapter), Figure::Seconds(ours.seconds));
    for (peer, contender) in CONTENDERS.iter().enumerate().skip(1) {
        if !contender.draws(job) {
            continue;
        }
        let Some(Outcome { seconds, error, .. }) = measure_apart(peer, index) else {
            println!(
                "| {job} | {input} | {figure} | {} | failed, or over a minute | | |",
                contender.name
            );
            continue;
        };
        let (name, target) = match error < RIGHT {
            true => (contender.name.into(), Target::Ahead(2.0)),
            false => (format!("{} (wrong picture: {error:.2})", contender.name), Target::None),
        };
        row(&job.to_string(), &input, figure, (&name, Figure::Seconds(seconds)), target);
    }
}

fn main() {
    let jobs = [16, 256, 4096].map(|lights| {
        [(false, false), (true, false), (true, true)].map(|(is_soft, has_movers)| Job {
            lights,
            is_soft,
            has_movers,
        })
    });
    let jobs = jobs.as_flattened();
    if let Ok(task) = std::env::var(TASK) {
        let numbers: Vec<usize> = task.split(' ').flat_map(str::parse).collect();
        return measure(&CONTENDERS[numbers[0]], jobs[numbers[1]]);
    }
    for (index, &job) in jobs.iter().enumerate() {
        if bench_harness::is_wanted(&job.to_string()) {
            compare(index, job);
        }
    }
}
