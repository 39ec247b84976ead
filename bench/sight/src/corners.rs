//! Inputs that are made to be slow, each at two sizes.

use bench_harness::Figure::{Bytes, Number, Seconds};
use bench_harness::{Target, is_wanted, on_threads, race, row, seconds};
use fastrand::Rng;
use lightmesh::{Eye, Level, Light, Lighting, Occluder, Point, Rect, Region, Scene, Shape};

const GROWTH: Target = Target::Within(15.0);

pub fn boxes(count: usize, side: f64, extent: f64) -> Vec<Occluder> {
    let mut random = Rng::with_seed(1);
    let corners = std::iter::repeat_with(|| Point::new(random.f64(), random.f64()) * extent);
    corners
        .take(count)
        .map(|at| Occluder::solid(Shape::rectangle(at, at + Point::new(side, side))))
        .collect()
}

pub fn grow<T>(job: &str, count: usize, make: impl Fn(usize) -> T, time: impl Fn(&T) -> f64) {
    if is_wanted(&format!("corners: {job}")) {
        let [large, small] = [count, count / 10].map(make);
        let [large, small] = race([&mut || time(&large), &mut || time(&small)]).map(Seconds);
        row(job, &count.to_string(), large, ("a tenth of them", small), GROWTH);
    }
}

fn patches((scene, light): &(Scene, Light)) -> usize {
    let mut lighting = Lighting::new();
    lighting.add(light.clone()).unwrap();
    lighting.frame(scene, light.bounds()).map_or(0, |frame| frame.lights.patches.len())
}

pub fn run() {
    on_threads(1, || {
        soft_lights();
        builds();
        if is_wanted("corners: union") {
            let (scene, mut random) =
                (Scene::new(boxes(1600, 1.0, 200.0)).unwrap(), Rng::with_seed(2));
            let eye = |_| Eye::at(Point::new(random.f64(), random.f64()) * 200.0).range(40.0);
            let regions: Vec<_> = (0..1000).map(eye).map(|eye| scene.view(eye).unwrap()).collect();
            let time = |count| seconds(|| Region::union(&regions[..count]));
            let [all, few] = race([&mut || time(1000), &mut || time(100)]).map(Seconds);
            row("union of regions", "1000", all, ("a tenth of them", few), GROWTH);
        }
    });
}

fn soft_lights() {
    let posts = |count| {
        let side = 10.0 * (count as f64).sqrt();
        let light = Light::new([side / 2.0; 2], side).source_radius(side / 60.0);
        (Scene::new(boxes(count, 0.3, side)).unwrap(), light)
    };
    let job = "one wide soft light among posts";
    grow(job, 15_000, posts, |it| seconds(|| patches(it)));
    if is_wanted(&format!("corners: {job}")) {
        let [large, small] = [15_000, 1500].map(|count| Number(patches(&posts(count)) as f64));
        row("its patches", "15000", large, ("a tenth of them", small), Target::None);
    }
    let circle = |count: usize| {
        let corners = (0..count)
            .map(|it| Point::from_angle(std::f64::consts::TAU * it as f64 / count as f64) * 3.0);
        let scene = Scene::new([Occluder::solid(Shape::polygon(corners))]).unwrap();
        (scene, Light::new([-7, 0], 20.0).source_radius(0.5))
    };
    grow("a soft light and one circle's edges", 50_000, circle, |it| seconds(|| patches(it)));
}

fn builds() {
    let level = |occluders| Level { occluders, ..Level::default() };
    let alike = |count| level(vec![Occluder::solid(Shape::rectangle([0, 0], [4, 3])); count]);
    grow("check identical boxes", 10_000, alike, |it| {
        seconds(|| it.scene().unwrap().likely_gaps())
    });
    grow("simplify identical boxes", 10_000, alike, |it| seconds(|| it.clone().simplify(0.1)));

    let row_of = |count: usize| {
        let rectangle =
            |it: usize| Shape::rectangle([it as f64, 10.0], [(it + count / 2) as f64, 20.0]);
        level((0..count).map(rectangle).map(Occluder::solid).collect())
    };
    let job = "build long rectangles that overlap in a row";
    grow(job, 3000, row_of, |it| seconds(|| it.scene().unwrap()));
    if is_wanted(&format!("corners: {job}")) {
        let [large, small] = [3000, 300]
            .map(row_of)
            .map(|it| Bytes(allocation_counter::measure(|| _ = it.scene()).bytes_max as f64));
        row("its peak memory", "3000", large, ("a tenth of them", small), GROWTH);
    }

    let star = |count: usize| {
        let spoke =
            |it| Point::from_angle(std::f64::consts::TAU * it as f64 / count as f64) * 100.0;
        level((0..count).map(|it| Occluder::wall(Shape::segment(Point::ZERO, spoke(it)))).collect())
    };
    grow("build walls that meet at a point", 20_000, star, |it| seconds(|| it.scene().unwrap()));

    if is_wanted("corners: add floors") {
        let floors: Vec<_> =
            boxes(1000, 8.0, 300.0).iter().map(|it| Occluder::floor(it.shape().clone())).collect();
        let bounds = Rect::new([0, 0], [310, 310]);
        let add =
            || seconds(|| Scene::bounded(bounds, []).unwrap().add_all(floors.clone()).unwrap());
        let [ours, build] =
            race([&mut || add(), &mut || seconds(|| Scene::bounded(bounds, floors.clone()))]);
        row(
            "add floors at once",
            "1000",
            Seconds(ours),
            ("a build", Seconds(build)),
            Target::Within(1.5),
        );
    }
}
