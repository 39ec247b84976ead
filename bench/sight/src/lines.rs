//! `sees`, `raycast` and a frame of moving boxes, beside parry2d's bounding volume hierarchy.

use std::f64::consts::TAU;
use std::hint::black_box;

use bench_harness::Figure::Seconds;
use bench_harness::levels::Input;
use bench_harness::{Target, is_wanted, race, row, seconds};
use lightmesh::{Eye, Occluder, Point, Region, Scene, Shape, Transform};
use parry2d::math::{Pose, Vector};
use parry2d::partitioning::{Bvh, BvhBuildStrategy, BvhWorkspace};
use parry2d::query::{Ray, RayCast};
use parry2d::shape::{Cuboid, Polyline};

fn vector(point: Point) -> Vector {
    Vector::new(point.x as f32, point.y as f32)
}

fn polyline(input: &Input) -> Polyline {
    let mut segments = input.segments();
    segments.extend(Occluder::wall(Shape::polygon(input.level.bounds.unwrap().corners())).edges());
    let ends = segments.as_flattened().iter().map(|&end| vector(end)).collect();
    Polyline::new(ends, Some((0..segments.len() as u32).map(|k| [2 * k, 2 * k + 1]).collect()))
}

pub fn run(input: &Input) {
    let (scene, walls) = (input.level.scene().unwrap(), polyline(input));
    let mut random = fastrand::Rng::with_seed(3);
    let mut eye = || *random.choice(&input.eyes).unwrap();
    let pairs = std::iter::repeat_with(|| [eye(), eye()]).filter(|[a, b]| a != b);
    let pairs: Vec<_> = pairs.take(20_000).collect();
    let cast = |[a, b]: [Point; 2], most| {
        walls.cast_local_ray(&Ray::new(vector(a), vector(b - a)), most, true)
    };
    let compare = |job: &str,
                   ours: &dyn Fn([Point; 2]) -> f64,
                   theirs: &dyn Fn([Point; 2]) -> f64| {
        if !is_wanted(job) {
            return;
        }
        // parry2d works in f32, which shows on rays that graze a wall.
        let differs =
            |&&pair: &&[Point; 2]| (ours(pair) - theirs(pair)).abs() > 1e-3 * (1.0 + ours(pair));
        let differing = pairs.iter().filter(differs).count();
        assert!(differing * 1000 < pairs.len(), "{job}: {differing} answers differ");
        let time = |ask: &dyn Fn([Point; 2]) -> f64| {
            seconds(|| pairs.iter().map(|&pair| ask(pair)).sum::<f64>()) / pairs.len() as f64
        };
        let [ours, theirs] = race([&mut || time(ours), &mut || time(theirs)]).map(Seconds);
        row(job, &input.name, ours, ("parry2d", theirs), Target::Ahead(3.0));
    };
    compare("sees", &|[a, b]| scene.sees(a, b).unwrap().into(), &|pair| {
        cast(pair, 1.0).is_none().into()
    });
    compare("raycast", &|[a, b]| scene.raycast(a, b - a).unwrap().unwrap().distance, &|[a, b]| {
        cast([a, b], f32::MAX).map_or(0.0, f64::from) * (b - a).length()
    });
    if is_wanted("moving") && matches!(&*input.name, "iron" | "city") {
        moving_boxes(input, scene, &walls);
    }
}

const RANGE: f64 = 10.0;

/// A thousand unit boxes, each circling one of the eyes, and a hundred lights.
fn moving_boxes(input: &Input, mut scene: Scene, walls: &Polyline) {
    let (homes, lights) = (&input.eyes, &input.eyes[..100]);
    let frames: Vec<Vec<Point>> = (0..50)
        .map(|frame| {
            let swing =
                |k: usize| Point::from_angle(TAU * f64::from(frame) / 50.0 + k as f64) * 1.5;
            homes.iter().enumerate().map(|(k, &home)| home + swing(k)).collect()
        })
        .collect();
    let unit_box =
        |at| Occluder::solid(Shape::rectangle([-0.5, -0.5], [0.5, 0.5])).placed(Transform::at(at));
    let ids: Vec<_> = homes.iter().map(|&home| scene.add(unit_box(home)).unwrap()).collect();

    let (mut region, mut outline) = (Region::default(), Vec::new());
    let mut shine = move |scene: &Scene, areas: Option<&mut Vec<f64>>| {
        let mut areas = areas;
        for light in lights {
            scene.view_into(Eye::at(light).range(RANGE), &mut region).unwrap();
            region.outline_into(black_box(&mut outline));
            areas.iter_mut().for_each(|areas| areas.push(region.area()));
        }
    };
    let mut shine_afresh = shine.clone();
    let mut edit = |places: &[Point], areas: Option<&mut Vec<f64>>| {
        ids.iter().zip(places).for_each(|(&id, at)| scene.place(id, Transform::at(at)).unwrap());
        shine(&scene, areas);
    };
    let mut rebuild = |places: &[Point], areas: Option<&mut Vec<f64>>| {
        let occluders =
            input.level.occluders.iter().cloned().chain(places.iter().map(|&at| unit_box(at)));
        shine_afresh(&Scene::bounded(input.level.bounds.unwrap(), occluders).unwrap(), areas);
    };

    let cuboid = Cuboid::new(Vector::splat(0.5));
    let pose = |at: Point| Pose::from_translation(vector(at));
    let boxes = homes.iter().map(|&home| cuboid.aabb(&pose(home))).enumerate();
    let (mut tree, mut workspace) =
        (Bvh::from_iter(BvhBuildStrategy::Binned, boxes), BvhWorkspace::default());
    let bearings: Vec<_> =
        (0..360).map(|k| vector(Point::from_angle(f64::from(k).to_radians()))).collect();
    let mut cast = |places: &[Point], mut areas: Option<&mut Vec<f64>>| {
        for (key, &at) in (0..).zip(places) {
            tree.insert_or_update_partially(cuboid.aabb(&pose(at)), key, 0.0);
        }
        tree.refit(&mut workspace);
        for &light in lights {
            let squares = bearings.iter().map(|&bearing| {
                let ray = Ray::new(vector(light), bearing);
                let wall = walls.cast_local_ray(&ray, RANGE as f32, true).unwrap_or(RANGE as f32);
                let hit =
                    |key: u32, most| cuboid.cast_ray(&pose(places[key as usize]), &ray, most, true);
                f64::from(tree.cast_ray(&ray, wall, hit).map_or(wall, |hit| hit.1)).powi(2)
            });
            let area = black_box(squares.sum::<f64>()) * TAU / 720.0;
            areas.iter_mut().for_each(|areas| areas.push(area));
        }
    };

    let mut areas = [Vec::new(), Vec::new(), Vec::new()];
    edit(&frames[0], Some(&mut areas[0]));
    rebuild(&frames[0], Some(&mut areas[1]));
    cast(&frames[0], Some(&mut areas[2]));
    let [ours, exact, sampled] = areas.map(|areas| areas.iter().sum::<f64>());
    assert!((ours / exact - 1.0).abs() < 1e-6 && (sampled / exact - 1.0).abs() < 0.01);

    let mut turns = [0; 3].map(|_| frames.iter().cycle());
    let [a, b, c] = &mut turns;
    let [ours, rebuilt, rays] = race([
        &mut || seconds(|| a.take(10).for_each(|places| edit(places, None))) / 10.0,
        &mut || seconds(|| rebuild(b.next().unwrap(), None)),
        &mut || seconds(|| cast(c.next().unwrap(), None)),
    ]);
    let job = "1,000 moving boxes, 100 lights";
    row(job, &input.name, Seconds(ours), ("rebuilding", Seconds(rebuilt)), Target::Ahead(10.0));
    row(job, &input.name, Seconds(ours), ("parry2d, 360 rays", Seconds(rays)), Target::Ahead(8.0));
}
