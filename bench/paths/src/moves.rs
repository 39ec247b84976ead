//! Moves beside parry2d's cast of a ball against a polyline.

use bench_harness::Figure::Seconds;
use bench_harness::levels::Input;
use bench_harness::{Target, is_wanted, race, row, seconds};
use lightmesh::{Occluder, Point, Shape, Walker};
use parry2d::math::{Pose, Vector};
use parry2d::query::{ShapeCastOptions, cast_shapes};
use parry2d::shape::{Ball, Polyline};

fn vector(point: Point) -> Vector {
    <[f32; 2]>::from(point).into()
}

pub fn run(input: &Input) {
    if !is_wanted("moves") {
        return;
    }
    let (scene, bounds) = (input.level.scene().unwrap(), input.level.bounds.unwrap());
    let mut segments = input.segments();
    segments.extend(Occluder::wall(Shape::polygon(bounds.corners())).edges());
    let ends = segments.as_flattened().iter().map(|&end| vector(end)).collect();
    let indices = (0..segments.len() as u32).map(|k| [2 * k, 2 * k + 1]).collect();
    let (walls, radius) = (Polyline::new(ends, Some(indices)), bounds.extent() / 1000.0);
    let (walker, ball) = (Walker::disc(radius), Ball::new(radius as f32));
    let mut starts = input.eyes.clone();
    starts.retain(|&at| scene.nearest_wall(at).unwrap().unwrap().distance > 1.01 * radius);

    for (job, radii) in [("move by one radius", 1.0), ("move by 100 radii", 100.0)] {
        let mut random = fastrand::Rng::with_seed(3);
        let mut step =
            |from: Point| [from, from + Point::from_angle(7.0 * random.f64()) * (radii * radius)];
        let steps: Vec<_> = starts.iter().cycle().take(20_000).map(|&from| step(from)).collect();
        let stop = |[a, b]: [Point; 2]| {
            scene
                .move_and_stop(&walker, a, b)
                .unwrap()
                .hit
                .map_or(radii * radius, |hit| hit.distance)
        };
        let slide = |[a, b]: [Point; 2]| scene.move_and_slide(&walker, a, b).unwrap().position.x;
        let cast = |[a, b]: [Point; 2]| {
            let (pose, options) =
                (Pose::from_translation(vector(a)), ShapeCastOptions::with_max_time_of_impact(1.0));
            let hit = cast_shapes(
                &pose,
                vector(b - a),
                &ball,
                &Pose::IDENTITY,
                Vector::ZERO,
                &walls,
                options,
            );
            hit.unwrap().map_or(1.0, |hit| f64::from(hit.time_of_impact)) * radii * radius
        };
        // parry2d works in f32, and finds its contacts by iteration.
        let differing =
            steps.iter().filter(|&&it| (stop(it) - cast(it)).abs() > 0.1 * radius).count();
        assert!(differing * 100 < steps.len(), "{job}: {differing} answers differ");
        let time = |go: &dyn Fn([Point; 2]) -> f64| {
            seconds(|| steps.iter().map(|&step| go(step)).sum::<f64>()) / steps.len() as f64
        };
        let [stop, slide, cast] =
            race([&mut || time(&stop), &mut || time(&slide), &mut || time(&cast)]).map(Seconds);
        row(job, &input.name, stop, ("parry2d", cast), Target::Ahead(2.0));
        row(
            &format!("{job}, sliding"),
            &input.name,
            slide,
            ("parry2d, not sliding", cast),
            Target::None,
        );
    }
}
