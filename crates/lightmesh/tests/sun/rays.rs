//! Random casters against a ray from the ground to the sun.

use fastrand::Rng;
use lightmesh::*;

use crate::{cast, cutout, lattice, signed_area, sun};

/// Points on a small grid, so that edges cross, overlap, repeat and line up with the light.
fn random_caster(rng: &mut Rng) -> Occluder {
    let mut path = |count: usize| -> Vec<[i32; 2]> {
        (0..count).map(|_| [rng.i32(-4..=4), rng.i32(-4..=4)]).collect()
    };
    let shapes = [
        Occluder::solid(Shape::polygon(path(7))),
        Occluder::solid(Shape::polygon(path(3))),
        Occluder::solid(Shape::polygon_with_holes(
            [[-5, -5], [5, -5], [5, 5], [-5, 5]],
            [path(3), path(3)],
        )),
        Occluder::wall(Shape::polyline(path(4))),
        Occluder::wall(Shape::polygon(path(4))),
        // These have enough corners to be cut into parts.
        Occluder::solid(Shape::polygon((0..50).map(|corner| {
            Point::from_angle(f64::from(corner) / 8.0) * [4.0, 2.5, 3.0][corner as usize % 3]
        }))),
        Occluder::wall(Shape::polyline(path(19))),
    ];
    let scale = [if rng.bool() { 1.0 } else { -0.7 }, 1.0];
    let pose = Transform::pose(
        [rng.i32(-8..8), rng.i32(-8..8)],
        if rng.bool() { 0.0 } else { rng.f64() * 7.0 },
    );
    let base = if rng.bool() { 0.0 } else { rng.f64() * 3.0 };
    let caster = rng.choice(shapes).unwrap().placed(Transform::IDENTITY.scaled(scale).then(pose));
    caster.floating(base, base + 0.5 + rng.f64() * 4.0)
}

fn is_inside(caster: &Occluder, point: Point) -> bool {
    let winding: i32 = (caster.edges())
        .map(|[a, b]| match (a.y <= point.y, b.y <= point.y, (b - a).cross(point - a) > 0.0) {
            (true, false, true) => 1,
            (false, true, false) => -1,
            _ => 0,
        })
        .sum();
    let is_mirrored = caster.transform.x_axis.cross(caster.transform.y_axis) < 0.0;
    let is_lone = caster.shape().rings().count() == 1;
    caster.body() == Body::Solid && winding != 0 && (is_lone || (winding < 0) == is_mirrored)
}

/// Whether it is a wall, or a solid with no area.
fn is_thin(caster: &Occluder) -> bool {
    let points: Vec<Point> = caster.shape().rings().flatten().copied().collect();
    caster.body() == Body::Wall
        || points.windows(3).all(|p| (p[1] - p[0]).cross(p[2] - p[0]) == 0.0)
}

fn distance_to([a, b]: [Point; 2], point: Point) -> f64 {
    let share = ((point - a).dot(b - a) / (b - a).dot(b - a).max(1e-30)).clamp(0.0, 1.0);
    (a + (b - a) * share - point).length()
}

/// The ground under the ray while it is between the caster's underside and its top.
fn track(caster: &Occluder, sun: &Sun, ground: Point) -> [Point; 2] {
    let (sin, cos) = sun.shadow_direction.sin_cos();
    let per_height = Point::new(-cos, -sin) / sun.elevation.tan();
    [caster.rules.base, caster.rules.height].map(|height| ground + per_height * height)
}

/// Cuts the ray at each side that it crosses. It is stopped by a wall there, or by matter between.
fn is_stopped(caster: &Occluder, sun: &Sun, ground: Point) -> bool {
    let [from, to] = track(caster, sun, ground);
    let mut cuts: Vec<f64> = (caster.edges())
        .filter_map(|[a, b]| {
            let [t, u] = [b - a, to - from].map(|v| (a - from).cross(v) / (to - from).cross(b - a));
            ((0.0..=1.0).contains(&t) && (0.0..=1.0).contains(&u)).then_some(t)
        })
        .collect();
    if is_thin(caster) {
        return !cuts.is_empty();
    }
    cuts.extend([0.0, 1.0]);
    cuts.sort_by(f64::total_cmp);
    let mut stretches = cuts.windows(2).filter(|pair| pair[1] - pair[0] > 1e-9);
    stretches.any(|pair| is_inside(caster, from + (to - from) * ((pair[0] + pair[1]) / 2.0)))
}

fn random_sun(rng: &mut Rng) -> Sun {
    let direction = if rng.bool() { 45.0 * f64::from(rng.u8(0..8)) } else { rng.f64() * 360.0 };
    sun(direction, 15.0 + rng.f64() * 70.0)
}

#[test]
fn hard_shadows_match_the_rays() {
    let mut counts = [0; 2];
    for seed in 0..300 {
        let rng = &mut Rng::with_seed(seed);
        let (casters, sun): (Vec<_>, _) =
            ((0..3).map(|_| random_caster(rng)).collect(), random_sun(rng));
        let shadows = cast(casters.clone(), sun.clone());
        let truth = |point| casters.iter().any(|caster| is_stopped(caster, &sun, point));
        for point in lattice(Rect::new([-16.013, -16.027], [16.0, 16.0]), 0.6) {
            let found = shadows.in_shade(point);
            counts[usize::from(found)] += 1;
            // The mesh is in `f32`.
            let mut near = Rect::new(point, point).padded(1e-5).corners().into_iter();
            assert!(
                found == truth(point) || near.any(|p| truth(p) == found),
                "seed {seed}: {point}"
            );
        }
        let mut triangles = shadows.meshes().outlines.triangles();
        assert!(triangles.all(|t| signed_area(t.map(|v| v.position)) > -1e-4), "seed {seed}");
    }
    assert!(counts[0] > 50_000 && counts[1] > 50_000, "{counts:?}");
}

#[test]
fn polygons_cover_the_shaded_ground_once() {
    let (mut counts, mut polygons) = ([0; 2], 0);
    for seed in 0..60 {
        let rng = &mut Rng::with_seed(seed);
        // From one heap, to casters that mostly stand alone.
        let (count, spread) = [(100, 1), (12, 10), (12, 30)][seed as usize % 3];
        let mut scattered = |_| {
            let (caster, mut shift) = (random_caster(rng), || rng.i32(-spread..spread));
            let place = caster.transform.translated([shift(), shift()]);
            caster.placed(place)
        };
        let (casters, sun) = (Vec::from_iter((0..count).map(&mut scattered)), random_sun(rng));
        let shapes = cast(casters.clone(), sun.clone()).shapes();
        let shapes = Vec::from_iter(shapes.into_iter().map(Occluder::solid));
        polygons += shapes.len();
        let truth = |at| usize::from(casters.iter().any(|caster| is_stopped(caster, &sun, at)));
        for point in lattice(Rect::new([-30.013, -30.027], [30.0, 30.0]), 2.0) {
            let found = shapes.iter().filter(|it| is_inside(it, point)).count();
            let mut near = Rect::new(point, point).padded(1e-5).corners().into_iter();
            assert!(
                found == truth(point) || near.any(|p| truth(p) == found),
                "seed {seed}: {point}"
            );
            counts[found] += 1;
        }
    }
    assert!(counts[0] > 5000 && counts[1] > 5000 && polygons > 150, "{counts:?}, {polygons}");
}

#[test]
fn the_fringe_follows_the_distance_to_the_hard_shadow() {
    const WIDTH: f64 = 0.8;
    let ramp = Image::from_fn([256, 1], |x, _| [0, 0, 0, 255 - x as u8]).unwrap();
    let mut in_fringe = 0;
    for seed in 0..200 {
        let rng = &mut Rng::with_seed(seed);
        let (caster, sun) = (random_caster(rng), random_sun(rng));
        let hard = cast([caster.clone()], sun.clone());
        let soft = cast(
            [caster.clone()],
            Sun { gradient: Some(ramp.clone().into()), ..sun.clone().softness(WIDTH) },
        );
        let triangles =
            hard.meshes().outlines.triangles().map(|t| t.map(|v| v.position.into_point()));
        let mut sides: Vec<_> = triangles.flat_map(|[a, b, c]| [[a, b], [b, c], [c, a]]).collect();
        // A wall seen edge-on casts a line, which has no triangles but has a fringe.
        let [near, far] = track(&caster, &sun, Point::ZERO);
        for [a, b] in caster.edges().filter(|_| is_thin(&caster)) {
            sides.extend([[a - near, b - near], [a - near, a - far], [b - near, b - far]]);
        }
        for point in lattice(Rect::new([-20.013, -20.027], [20.0, 20.0]), 0.6) {
            let distance = sides.iter().map(|&side| distance_to(side, point)).fold(WIDTH, f64::min);
            let wanted = if hard.in_shade(point) { 1.0 } else { 1.0 - distance / WIDTH };
            let found = f64::from(soft.shade(point));
            in_fringe += usize::from(wanted > 0.0 && wanted < 1.0);
            assert!((found - wanted).abs() < 0.025, "seed {seed}: {found} for {wanted} at {point}");
        }
    }
    assert!(in_fringe > 10_000, "{in_fringe}");
}

#[test]
fn a_traced_sprite_casts_from_its_outline() {
    let arch = cutout([16, 16], |u, v| !(0.25..0.75).contains(&u) || v < 0.25);
    let sprite = Sprite::new(arch.clone(), [10, 20], [8, 8]);
    let alpha = Alpha::from_rgba(16, 16, arch.pixels().as_flattened()).unwrap();
    let outline = Tracer { pivot: Point::ZERO, y_down: true, ..Tracer::default() }.trace(alpha);
    let caster = Occluder::solid(outline.unwrap()).placed(sprite.placement(false)).height(1.0);
    let shadows = cast([caster], sun(0.0, 45.0));
    let shaded = [8.9, 9.1, 11.9, 14.9, 15.1].map(|x| shadows.in_shade([x, 22.0]));
    assert_eq!(shaded, [true, false, false, true, false]);
    assert!(shadows.in_shade([10, 27]));
}
