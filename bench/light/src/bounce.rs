//! What bounced light costs.

use bench_harness::Figure::{Bytes, Seconds};
use bench_harness::{Target, race, row, seconds};
use fastrand::Rng;
use lightmesh::{
    Bounce, Eye, Light, Lighting, Occluder, Point, Rect, Region, Scene, Shape, Transform,
};
use lightmesh_render::Renderer;

use crate::stage::{SCREEN, SIZE, Stage};

pub fn run(scene: &Scene) {
    let input = "100 lights, 150 crates";
    let [mut with, mut without] = [(); 2].map(|()| Stage::new(scene, 100, |light| light));
    with.lighting.set_bounce(Bounce::default()).expect("the default is sound");
    let [a, b] = race([&mut || with.time_picture(), &mut || without.time_picture()]);
    row("picture with bounce", input, Seconds(a), ("without", Seconds(b)), Target::Within(2.0));
    let still = |stage: &mut Stage| seconds(|| stage.lighting.frame(scene, SCREEN).is_ok());
    let [a, b] = race([&mut || still(&mut with), &mut || still(&mut without)]);
    row("still frame with bounce", input, Seconds(a), ("without", Seconds(b)), Target::None);
    links(scene);
    growth();
}

fn links(scene: &Scene) {
    let mut scene = scene.clone();
    let door = scene
        .add(Occluder::wall(Shape::segment([900, 500], [960, 500])).door())
        .expect("the door is sound");
    scene.settle().expect("the crates are sound");
    let mut sky = Lighting::new();
    sky.set_bounce(Bounce { sky: lightmesh::Color::WHITE, ..Bounce::default() })
        .expect("the sky is sound");
    let mut linked = sky.clone();
    let corners =
        linked.frame(&scene, SCREEN).expect("the screen is sound").bounce.triangles.as_flattened();
    let mut probes: Vec<_> = corners.iter().map(|it| it.position).collect();
    probes.sort_by(|a, b| a.partial_cmp(b).expect("they are finite"));
    probes.dedup();
    let patches: f64 = scene
        .occluders()
        .flat_map(|(_, it)| it.edges())
        .map(|[a, b]| ((b - a).length() / 24.0).ceil())
        .sum();
    let mut region = Region::default();
    let mut views = || probes.iter().for_each(|&at| _ = scene.view_into(Eye::at(at), &mut region));
    let [all, views] =
        race([&mut || seconds(|| sky.clone().frame(&scene, SCREEN).is_ok()), &mut || {
            seconds(&mut views)
        }]);
    let count = probes.len() as f64;
    let view = ("a view", Seconds(views / count));
    row(
        "first frame, for each probe and patch",
        "150 crates",
        Seconds(all / (count + patches)),
        view,
        Target::Within(3.0),
    );
    let mut is_open = false;
    let [toggled] = race([&mut || {
        is_open = !is_open;
        seconds(|| (scene.set_open(door, is_open), linked.frame(&scene, SCREEN).is_ok()))
    }]);
    row(
        "frame after a door",
        "150 crates",
        Seconds(toggled),
        ("the first frame", Seconds(all)),
        Target::None,
    );
}

/// A strip of this many screens, each as the others are.
fn street(screens: u32) -> (Scene, Lighting) {
    let (mut random, mut lighting, one) =
        (Rng::with_seed(5), Lighting::new(), crate::stage::crates(150));
    let (mut crates, mut lamps) = (Vec::new(), Vec::new());
    lamps.resize_with(100, || Point::new(random.f64() * 1920.0, random.f64() * 1080.0));
    for shift in (0..screens).map(|screen| Point::new(1920.0 * f64::from(screen), 0.0)) {
        crates.extend(
            one.occluders()
                .map(|(_, it)| it.clone().placed(it.transform.then(Transform::at(shift)))),
        );
        lamps.iter().for_each(|&at| _ = lighting.add(Light::new(at + shift, 200.0)));
    }
    let bounce = Bounce { spacing: Some(24.0), reach: Some(300.0), ..Bounce::default() };
    lighting.set_bounce(bounce).expect("the setting is sound");
    (
        Scene::bounded(Rect::new([0, 0], [1920.0 * f64::from(screens), 1080.0]), crates)
            .expect("the crates are sound"),
        lighting,
    )
}

fn growth() {
    let ([small, large], input) = ([4, 40].map(street), "40 screens, with a reach");
    let first = |(scene, lighting): &(Scene, Lighting)| {
        let mut lighting = lighting.clone();
        let mut time = 0.0;
        let memory = allocation_counter::measure(|| {
            time = seconds(|| lighting.frame(scene, SCREEN).is_ok())
        });
        (time, memory.bytes_max as f64)
    };
    let [a, b] = race([&mut || first(&large).0, &mut || first(&small).0]);
    row(
        "first frame with bounce",
        input,
        Seconds(a),
        ("4 screens", Seconds(b)),
        Target::Within(1.3),
    );
    row(
        "its memory",
        input,
        Bytes(first(&large).1),
        ("4 screens", Bytes(first(&small).1)),
        Target::Within(1.3),
    );

    // The best of three runs for each frame, since one run's worst is the machine's.
    let (mut renderer, mut bytes, mut times) =
        (Renderer::new(), vec![0; 1920 * 1080 * 4], [f64::INFINITY; 240]);
    for _ in 0..3 {
        let (scene, mut lighting) = (&large.0, large.1.clone());
        let lamp = lighting.lights().next().expect("there are lamps").0;
        for (step, time) in (0..).zip(&mut times) {
            let shift = Point::new(4.0 * f64::from(step), 0.0);
            let area = Rect::new(SCREEN.min + shift, SCREEN.max + shift);
            *time = time.min(seconds(|| {
                lighting.edit(lamp, |it| it.position = area.center()).expect("the lamp is sound");
                renderer.render_into(
                    &lighting.frame(scene, area).expect("the area is sound"),
                    area,
                    SIZE,
                    &mut bytes,
                )
            }));
        }
    }
    let times = &mut times[1..];
    times.sort_by(f64::total_cmp);
    let usual = ("the median", Seconds(times[times.len() / 2]));
    row(
        "worst frame of a scroll",
        input,
        Seconds(times[times.len() - 1]),
        usual,
        Target::Within(2.0),
    );
}
