//! How costs grow when an awkward level gets ten times the walls.

use bench_harness::Figure::{Bytes, Seconds};
use bench_harness::levels::Input;
use bench_harness::{Target, awkward, is_wanted, race, row, seconds};
use lightmesh::{Point, Scene};

use crate::regions::time_views;

/// The same level with every occluder in the moving layer, and the time to put them there.
fn all_moving(input: &Input) -> (Scene, f64) {
    let mut scene = Scene::bounded(input.level.bounds.unwrap(), []).unwrap();
    let occluders = input.level.occluders.clone();
    let time = seconds(|| occluders.into_iter().for_each(|it| _ = scene.add(it).unwrap()));
    (scene, time)
}

pub fn run() {
    for kind in awkward::KINDS.iter().filter(|kind| is_wanted(&format!("growth of {}", kind.name)))
    {
        let (inputs, walls) = ([kind.large(), kind.small()], kind.walls);
        let name = format!("{}, {} walls", inputs[0].name, 10 * walls);
        let report = |job: &str, [large, small]: [bench_harness::Figure; 2], most: f64| {
            row(job, &name, large, ("a tenth of them", small), Target::Within(most));
        };
        let [large, small] = &inputs;
        let build = |input: &Input| seconds(|| input.level.scene());
        report(
            "build a scene",
            race([&mut || build(large), &mut || build(small)]).map(Seconds),
            13.0,
        );
        let mut scenes = Vec::new();
        let keep = |input: &Input| {
            let counts = allocation_counter::measure(|| scenes.push(input.level.scene().unwrap()));
            Bytes(counts.bytes_max as f64)
        };
        report("peak memory of a build", inputs.each_ref().map(keep), 11.0);
        let views = |scenes: &[Scene]| {
            let time = |k: usize| time_views(&scenes[k], &inputs[k].eyes, Some(20.0));
            race([&mut || time(0), &mut || time(1)]).map(Seconds)
        };
        report("region of range 20", views(&scenes), 2.0);
        let lines = |scenes: &[Scene]| {
            let time = |k: usize| {
                let (eyes, step) = (&inputs[k].eyes, Point::new(7.0, -5.0));
                let count =
                    || eyes.iter().filter(|&&eye| scenes[k].sees(eye, eye + step).unwrap()).count();
                seconds(count) / eyes.len() as f64
            };
            race([&mut || time(0), &mut || time(1)]).map(Seconds)
        };
        report("a short sight line", lines(&scenes), 2.0);
        let (scenes, times): (Vec<_>, Vec<_>) = inputs.iter().map(all_moving).unzip();
        report("add every occluder", [times[0], times[1]].map(Seconds), 13.0);
        report("region of range 20, all moving", views(&scenes), 2.0);
    }
}
