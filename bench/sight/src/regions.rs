//! Regions, the sweep and building a scene, beside CGAL.

use std::hint::black_box;

use bench_harness::Figure::{Bytes, Seconds};
use bench_harness::levels::Input;
use bench_harness::{Target, is_wanted, on_threads, race, row, seconds};
use lightmesh::{Eye, Occluder, Point, Region, Scene, Shape};

use crate::cgal::Cgal;

/// The time for one region and its outline, from each of the eyes.
pub fn time_views(scene: &Scene, eyes: &[Point], range: Option<f64>) -> f64 {
    let (mut region, mut outline) = (Region::default(), Vec::new());
    let look = |&position: &Point| {
        let mut eye = Eye::at(position);
        eye.range = range;
        scene.view_into(eye, &mut region).unwrap();
        region.outline_into(&mut outline);
        black_box(&outline);
    };
    seconds(|| eyes.iter().for_each(look)) / eyes.len() as f64
}

fn assert_agree(input: &Input, theirs: &[f64], ours: impl Fn(Point) -> Region) {
    for (&eye, area) in input.eyes.iter().zip(theirs) {
        assert!(
            (ours(eye).area() / area - 1.0).abs() < 1e-4,
            "{}: areas differ at {eye}",
            input.name
        );
    }
}

pub fn run(input: &Input) {
    let (name, eyes, scene) = (&*input.name, &input.eyes[..], input.level.scene().unwrap());
    let target = |goals: &[(&str, f64)]| {
        goals
            .iter()
            .find(|goal| goal.0 == name)
            .map_or(Target::Ahead(2.0), |goal| Target::Ahead(goal.1))
    };
    let mut cgal = std::cell::LazyCell::new(|| Cgal::new(input));
    if is_wanted("region") {
        assert_agree(input, &cgal.run("expansion", eyes.len()).1, |eye| scene.view(eye).unwrap());
        let [ours, theirs] = race([&mut || time_views(&scene, eyes, None), &mut || {
            cgal.run("expansion", eyes.len()).0 / eyes.len() as f64
        }]);
        let target = target(&[("arena", 70.0), ("iron", 70.0), ("aurora", 130.0)]);
        row("region", name, Seconds(ours), ("CGAL expansion", Seconds(theirs)), target);
    }
    if is_wanted("build") {
        let [ours, theirs] =
            race([&mut || seconds(|| input.level.scene()), &mut || cgal.run("build", 0).0]);
        let target = target(&[("iron", 2.5), ("aurora", 2.5)]);
        row("build a scene", name, Seconds(ours), ("CGAL", Seconds(theirs)), target);
    }
    if is_wanted("sweep") && name != "aurora" {
        let (sweep, few, mut region) =
            (input.level.sweep().unwrap(), &eyes[..20], Region::default());
        assert_agree(input, &cgal.run("sweep", few.len()).1, |eye| sweep.view(eye).unwrap());
        let mut look = |eye| black_box((sweep.view_into(eye, &mut region), region.outline()));
        let times =
            race([&mut || seconds(|| few.iter().for_each(|eye| _ = look(eye))), &mut || {
                cgal.run("sweep", few.len()).0
            }]);
        let [ours, theirs] = times.map(|time| Seconds(time / few.len() as f64));
        row("endpoint sweep", name, ours, ("CGAL sweep", theirs), Target::Ahead(10.0));
    }
    if is_wanted("memory") {
        let mut kept = None;
        let bytes = allocation_counter::measure(|| kept = Some(input.level.scene())).bytes_current;
        let each = bytes as f64 / input.segments().len() as f64;
        row(
            "memory per wall corner",
            name,
            Bytes(each),
            ("the budget", Bytes(320.0)),
            Target::Within(1.0),
        );
    }
    if is_wanted("threads") && name != "arena" {
        let batch =
            || seconds(|| scene.views(eyes.iter().cycle().take(20_000), Region::area).count());
        let [two, one] = race([&mut || on_threads(2, batch), &mut || on_threads(1, batch)]);
        row(
            "20,000 regions, two threads",
            name,
            Seconds(two),
            ("one thread", Seconds(one)),
            Target::Ahead(1.8),
        );
    }
    if is_wanted("door") {
        let mut busy = scene.clone();
        let door = Shape::segment(eyes[0], eyes[0] + Point::new(1.0, 0.0));
        let door = busy.add(Occluder::wall(door)).unwrap();
        busy.settle().and_then(|()| busy.set_open(door, true)).unwrap();
        let [ours, plain] =
            race([&mut || time_views(&busy, eyes, None), &mut || time_views(&scene, eyes, None)]);
        row(
            "region, with an open door",
            name,
            Seconds(ours),
            ("with none", Seconds(plain)),
            Target::None,
        );
    }
}
