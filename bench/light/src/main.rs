//! Times pictures of 1920 × 1080 in which every light has moved.

mod bounce;
mod growth;
mod skia;
mod sprites;
mod stage;

use bench_harness::Figure::{Bytes, Seconds};
use bench_harness::{Target, is_wanted, on_threads, race, row, seconds};
use lightmesh::{Background, Color, Eye, Image, Light, Occluder, Scene, Sun, Texture, Viewer};

use crate::skia::Skia;
use crate::stage::{SCREEN, Stage, crates};

const CRATES: usize = 150;

fn main() {
    let scene = crates(CRATES);
    on_threads(1, || {
        if is_wanted("hard lights") {
            hard(
                &scene,
                CRATES,
                [(10, Target::Ahead(2.0)), (100, Target::Ahead(10.0)), (1000, Target::Ahead(10.0))],
            );
            hard(&crates(2000), 2000, [(1000, Target::None)]);
        }
        if is_wanted("soft lights") {
            soft(&scene, CRATES, 10.0, [10, 100, 1000], Target::Within(4.0));
            soft(&scene, CRATES, 30.0, [100], Target::Within(4.0));
            soft(&crates(2000), 2000, 5.0, [100], Target::Within(4.0));
        }
        if is_wanted("barriers") {
            barriers(&scene);
        }
        if is_wanted("sprites") {
            sprites::run();
        }
        if is_wanted("bounce") {
            bounce::run(&scene);
        }
        if is_wanted("effects") {
            effects(&scene);
        }
        if is_wanted("growth") {
            growth::run();
        }
    });
    if is_wanted("two threads") {
        threads(&scene);
    }
}

fn hard<const N: usize>(scene: &Scene, crates: usize, counts: [(usize, Target); N]) {
    for (count, target) in counts {
        let mut stage = Stage::new(scene, count, |light| light);
        let mut skia = Skia::new(scene, &stage.lighting);
        let [ours, theirs] = race([&mut || stage.time_picture(), &mut || seconds(|| skia.draw())]);
        let difference = skia.difference_from(&stage.bytes);
        assert!(difference < 0.04, "the pictures of {count} lights differ by {difference}");
        let input = format!("{count} lights, {crates} crates");
        row(
            "picture of hard lights",
            &input,
            Seconds(ours),
            ("tiny-skia", Seconds(theirs)),
            target,
        );
    }
}

fn soft<const N: usize>(
    scene: &Scene,
    crates: usize,
    radius: f64,
    counts: [usize; N],
    target: Target,
) {
    for count in counts {
        let mut stages =
            [radius, 0.0].map(|radius| Stage::new(scene, count, |it| it.source_radius(radius)));
        let [soft, hard] = &mut stages;
        let input = format!("{count} lights, sources of {radius} px, {crates} crates");
        let [ours, theirs] = race([&mut || soft.time_picture(), &mut || hard.time_picture()]);
        row(
            "picture of soft lights",
            &input,
            Seconds(ours),
            ("hard lights", Seconds(theirs)),
            target,
        );
        if count == 1000 {
            let [ours, theirs] = race([&mut || soft.time_meshes(), &mut || hard.time_meshes()]);
            row(
                "meshes of soft lights",
                &input,
                Seconds(ours),
                ("hard lights", Seconds(theirs)),
                Target::None,
            );
        }
    }
}

/// Crates that are low, glass or terrain, beside plain ones.
fn barriers(plain: &Scene) {
    let tint = |index: usize| Color::linear(0.9, 0.3 + 0.1 * (index % 6) as f32, 0.5);
    type Dress<'a> = &'a dyn Fn(usize, Occluder) -> Occluder;
    let kinds: [(&str, Dress); 3] = [
        ("low", &|_, it| it.height(20.0)),
        ("glass", &|index, it| it.tint(tint(index))),
        ("terrain", &|_, it| it.terrain()),
    ];
    for (kind, dress) in kinds {
        let crates = plain.occluders().map(|(id, it)| dress(id.index(), it.clone()));
        let scene = Scene::bounded(SCREEN, crates).expect("the crates are sound");
        for (name, radius) in [("hard", 0.0), ("soft", 10.0)] {
            let stage = |scene| Stage::new(scene, 100, |it| it.height(60.0).source_radius(radius));
            let (job, input) =
                (format!("picture of 100 {name} lights"), format!("150 {kind} crates"));
            let [mut ours, mut theirs] = [&scene, plain].map(stage);
            let [a, b] = race([&mut || ours.time_picture(), &mut || theirs.time_picture()]);
            row(&job, &input, Seconds(a), ("plain ones", Seconds(b)), Target::Within(2.5));
            let [a, b] = race([&mut || ours.time_meshes(), &mut || theirs.time_meshes()]);
            row(
                &format!("meshes of 100 {name} lights"),
                &input,
                Seconds(a),
                ("plain ones", Seconds(b)),
                Target::None,
            );
            let [a, b] = [&scene, plain].map(|scene| {
                Bytes(
                    allocation_counter::measure(|| _ = stage(scene).time_picture()).bytes_max
                        as f64,
                )
            });
            row(&format!("memory of a {job}"), &input, a, ("plain ones", b), Target::Within(2.0));
        }
    }
}

/// What each effect adds to a picture of 100 hard lights.
fn effects(scene: &Scene) {
    let pattern = |x: u32, y: u32| [(x * 7) as u8, (y * 5) as u8, 200, 255];
    let texture = |size| Texture::new(Image::from_fn(size, pattern).expect("the size is sound"));
    let (ground, cookie) = (Background::new(texture([1920, 1080]), SCREEN), texture([256, 256]));
    let bumpy = Background { normals: ground.picture.clone(), ..ground.clone() };
    let sun = Sun::new(0.5, 0.6).default_height(50.0);
    let stage = |adapt: &dyn Fn(Light) -> Light| Stage::new(scene, 100, adapt);
    let mut plain = stage(&|light| light);
    let mut time = |name: &str, mut stage: Stage| {
        let [with, without] = race([&mut || stage.time_picture(), &mut || plain.time_picture()]);
        row(
            "picture of 100 hard lights",
            name,
            Seconds(with),
            ("without", Seconds(without)),
            Target::None,
        );
    };
    time("with cookies", stage(&|light| light.cookie(cookie.clone())));
    time(
        "with turned cookies",
        stage(&|light| Light { facing: 0.4, ..light.cookie(cookie.clone()) }),
    );
    time("with soaking", stage(&|light| light.soak(8.0)));
    type Setting<'a> = &'a dyn Fn(&mut lightmesh::Lighting) -> Result<(), lightmesh::Error>;
    let settings: [(&str, Setting); 5] = [
        ("with a background", &|it| it.set_background(ground.clone())),
        ("with a background and normals", &|it| it.set_background(bumpy.clone())),
        ("with a sun", &|it| it.sun_mut().set_sun(sun.clone())),
        ("with a soft, fading sun", &|it| {
            it.sun_mut().set_sun(sun.clone().softness(8.0).falloff(0.01))
        }),
        ("with a viewer", &|it| {
            it.set_viewers(&[Viewer::new(Eye::at(SCREEN.center()).range(500.0))])
        }),
    ];
    for (name, set) in settings {
        let mut stage = stage(&|light| light);
        set(&mut stage.lighting).expect("the setting is sound");
        time(name, stage);
    }
}

fn threads(scene: &Scene) {
    for (count, radius) in [(100, 0.0), (1000, 0.0), (1000, 10.0)] {
        let [mut a, mut b] =
            [(); 2].map(|()| Stage::new(scene, count, |it| it.source_radius(radius)));
        let [two, one] = race([&mut || best_on(2, || a.time_picture()), &mut || {
            best_on(1, || b.time_picture())
        }]);
        let input = format!("{count} {} lights", if radius > 0.0 { "soft" } else { "hard" });
        row(
            "picture on two threads",
            &input,
            Seconds(two),
            ("one thread", Seconds(one)),
            Target::Ahead(1.7),
        );
    }
    let [mut a, mut b] =
        [(); 2].map(|()| Stage::new(scene, 10_000, |it| Light { range: 100.0, ..it }));
    let [two, one] =
        race([&mut || best_on(2, || a.time_meshes()), &mut || best_on(1, || b.time_meshes())]);
    let beside = ("one thread", Seconds(one));
    row("meshes on two threads", "10000 hard lights", Seconds(two), beside, Target::Ahead(1.7));
}

fn best_on(threads: usize, mut time: impl FnMut() -> f64 + Send) -> f64 {
    on_threads(threads, || (0..5).map(|_| time()).fold(f64::INFINITY, f64::min))
}
