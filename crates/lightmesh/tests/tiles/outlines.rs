//! Traced outlines, against the pixels that they came from.

use fastrand::Rng;
use lightmesh::{Alpha, Eye, Occluder, Point, Rect, Scene, Shape, Status, Tracer, Transform};

use crate::{area, assert_near, ring_area, ring_edges};

/// Keeps the pixels' own coordinates.
fn in_pixels(tolerance: f64) -> Tracer {
    Tracer { tolerance, pivot: Point::ZERO, y_down: true, ..Tracer::default() }
}

fn trace(tracer: Tracer, rows: &[&str]) -> Shape {
    let bytes: Vec<u8> = rows.concat().bytes().map(|c| if c == b'#' { 255 } else { 0 }).collect();
    tracer.trace(Alpha::new(rows[0].len() as u32, rows.len() as u32, &bytes).unwrap()).unwrap()
}

/// Noise, or overlapping discs that add and erase.
fn random_alpha(random: &mut Rng) -> ([u32; 2], Vec<u8>) {
    let [width, height] = [random.u32(1..80), random.u32(1..24)];
    let discs: Vec<_> = (0..12)
        .map(|_| {
            (
                Point::new(random.f64() * f64::from(width), random.f64() * f64::from(height)),
                random.f64() * 9.0,
            )
        })
        .collect();
    let noise = random.f64().powi(4);
    let pixel = |index: u32| {
        let at = Point::new((index % width).into(), (index / width).into());
        let count =
            discs.iter().filter(|&&(center, radius)| (at - center).length() < radius).count();
        if random.f64() < noise { random.u8(..) } else { 255 * (count % 2) as u8 }
    };
    ([width, height], (0..width * height).map(pixel).collect())
}

fn winding(ring: &[Point], point: Point) -> i32 {
    let turn = |[a, b]: [Point; 2]| {
        let side = (b - a).cross(point - a);
        i32::from(a.y <= point.y && b.y > point.y && side > 0.0)
            - i32::from(b.y <= point.y && a.y > point.y && side < 0.0)
    };
    ring_edges(ring).map(turn).sum()
}

fn distance([a, b]: [Point; 2], point: Point) -> f64 {
    (a + (b - a) * ((point - a).dot(b - a) / (b - a).dot(b - a)).clamp(0.0, 1.0) - point).length()
}

#[test]
fn an_exact_outline_holds_just_the_opaque_pixels() {
    let mut random = Rng::with_seed(1);
    for _ in 0..60 {
        let (([width, height], bytes), threshold) = (random_alpha(&mut random), random.u8(1..));
        let tracer = Tracer { threshold, ..in_pixels(0.0) };
        let shape = tracer.trace(Alpha::new(width, height, &bytes).unwrap()).unwrap();
        for (index, &alpha) in (0..).zip(&bytes) {
            let center = Point::new(f64::from(index % width) + 0.5, f64::from(index / width) + 0.5);
            assert_eq!(
                shape.rings().map(|ring| winding(ring, center)).sum::<i32>(),
                i32::from(alpha >= threshold)
            );
        }
        let rgba: Vec<u8> = bytes.iter().flat_map(|&alpha| [255, 0, 9, alpha]).collect();
        assert_eq!(tracer.trace(Alpha::from_rgba(width, height, &rgba).unwrap()).unwrap(), shape);
    }
}

#[test]
fn a_simplified_outline_stays_near_and_never_crosses() {
    let mut random = Rng::with_seed(2);
    for _ in 0..300 {
        let ([width, height], bytes) = random_alpha(&mut random);
        let alpha = Alpha::new(width, height, &bytes).unwrap();
        let tolerance = [0.75, 1.0, 2.5, 40.0][random.usize(..4)];
        let [exact, simple] = [0.0, tolerance].map(|t| in_pixels(t).trace(alpha).unwrap());
        assert_eq!(exact.rings().count(), simple.rings().count());
        for (before, after) in
            exact.rings().zip(simple.rings()).filter(|(ring, _)| !ring.is_empty())
        {
            assert!(ring_area(before) * ring_area(after) > 0.0);
            assert!(
                before
                    .iter()
                    .all(|&p| ring_edges(after).any(|edge| distance(edge, p) <= tolerance + 1e-9))
            );
        }
        let edges: Vec<_> = simple.rings().flat_map(ring_edges).collect();
        for (index, &[a, b]) in edges.iter().enumerate() {
            for &[c, d] in &edges[..index] {
                let splits = |[a, b]: [Point; 2], c: Point, d: Point| {
                    (b - a).cross(c - a) * (b - a).cross(d - a) < 0.0
                };
                assert!(!(splits([a, b], c, d) && splits([c, d], a, b)), "edges cross");
                let is_within = |p: Point, [a, b]: [Point; 2]| {
                    (a - p).cross(b - p) == 0.0 && (a - p).dot(b - p) < 0.0
                };
                assert!(
                    !is_within(a, [c, d]) && !is_within(c, [a, b]) && [a, b] != [d, c],
                    "edges overlap"
                );
            }
            // No hole has left its outline, and no island has been swallowed.
            let inside = (a + b) * 0.5 + (b - a).left() * 1e-7;
            assert_eq!(simple.rings().map(|ring| winding(ring, inside)).sum::<i32>(), 1);
        }
    }
}

#[test]
fn a_disc_needs_few_corners() {
    let is_inside =
        |i: i32| Point::new(f64::from(i % 200) - 99.5, f64::from(i / 200) - 99.5).length() < 100.0;
    let bytes: Vec<u8> = (0..200 * 200).map(|i| 255 * u8::from(is_inside(i))).collect();
    let shape = Tracer::default().trace(Alpha::new(200, 200, &bytes).unwrap()).unwrap();
    assert!(shape.rings().flatten().count() < 80);
    assert_near(area(&shape), std::f64::consts::PI * 1e4, 300.0);
}

#[test]
fn a_diagonal_line_of_pixels_still_blocks_once_simplified() {
    let shape = trace(in_pixels(3.0), &["...##", "..##.", "##...", "#...."]);
    let scene = Scene::bounded(Rect::new([0, 0], [5, 4]), [Occluder::solid(shape)]).unwrap();
    assert!(!scene.view([1.5, 1.0]).unwrap().contains([2.5, 3.0]));
}

#[test]
fn holes_specks_and_hulls() {
    let rows =
        ["#######..", "#.....#..", "#.##..#.#", "#.....#..", "#######..", "#.#......", "###......"];
    let area_with = |tracer| area(&trace(tracer, &rows));
    let exact = in_pixels(0.0);
    assert_eq!(area_with(exact), 28.0);
    assert_eq!(area_with(Tracer { holes: false, ..exact }), 42.0);
    assert_eq!(area_with(Tracer { min_pixels: 2, ..exact }), 28.0 - 1.0 + 1.0);
    assert_eq!(area_with(Tracer { min_pixels: 3, ..exact }), 26.0);
    assert_eq!(area_with(Tracer { hull: true, ..exact }), 63.0 - 2.0 - 10.0);
    // Pixels that touch at corners are one island, and they enclose a hole.
    let diamond = [".#.", "#.#", ".#."];
    assert_eq!(area(&trace(Tracer { holes: false, min_pixels: 4, ..exact }, &diamond)), 5.0);
    assert_eq!(trace(Tracer { hull: true, ..exact }, &["..."]).rings().flatten().count(), 0);
}

#[test]
fn pivot_flips_and_scale_move_the_outline() {
    let foot = Tracer { pivot: Point::new(0.5, 1.0), pixels_per_unit: 2.0, ..Tracer::default() };
    for (tracer, expected) in [
        (foot, Rect::new([-1.0, 0.5], [-0.5, 1.0])),
        (Tracer { flip_x: true, ..foot }, Rect::new([0.5, 0.5], [1.0, 1.0])),
        (Tracer { flip_y: true, ..foot }, Rect::new([-1.0, -1.0], [-0.5, -0.5])),
        (Tracer { y_down: true, ..foot }, Rect::new([-1.0, -1.0], [-0.5, -0.5])),
    ] {
        let supplied = tracer.fit(&Shape::rectangle([0, 0], [1, 1]), [4, 2]).unwrap();
        for shape in [trace(tracer, &["#...", "...."]), supplied] {
            assert_eq!(area(&shape), 0.25);
            assert_eq!(Occluder::solid(shape).bounds(), Some(expected));
        }
    }
}

#[test]
fn an_outline_with_a_hole_blocks_under_a_flipping_shear() {
    let ring = trace(Tracer::default(), &["######", "##..##", "##..##", "######"]);
    let shear = Transform {
        x_axis: Point::new(-2.0, 0.0),
        y_axis: Point::new(1.0, 3.0),
        translation: Point::new(5.0, 5.0),
    };
    let scene = Scene::new([Occluder::solid(ring).placed(shear)]).unwrap();
    let view = |at: [i32; 2]| scene.view(Eye::at(shear.apply(at)).range(50.0)).unwrap();
    assert_eq!(view([0, 0]).area(), 24.0);
    assert_eq!(view([2, 0]).status(), Status::InsideSolid);
}

#[test]
fn frames_of_a_sheet_skip_margins_and_spacing() {
    let mut bytes = [0; 7 * 6];
    for (index, [x, y]) in [[1, 1], [4, 1], [1, 4], [4, 4]].into_iter().enumerate() {
        (0..=index).for_each(|k| bytes[(y + k / 2) * 7 + x + k % 2] = 255);
    }
    let sheet = Alpha::new(7, 6, &bytes).unwrap();
    let areas = sheet
        .frames([2, 2], 1, 1)
        .unwrap()
        .map(|frame| area(&in_pixels(0.0).trace(frame).unwrap()));
    assert_eq!(areas.collect::<Vec<_>>(), [1.0, 2.0, 3.0, 4.0]);
}

#[test]
fn bad_sprites_and_settings_are_named() {
    let (alpha, tracer) = (Alpha::new(2, 1, &[0, 255]).unwrap(), Tracer::default());
    let errors = [
        (Alpha::new(2, 2, &[0]).unwrap_err(), "the number of bytes is 1"),
        (Alpha::from_rgba(u32::MAX, u32::MAX, &[]).unwrap_err(), "the sprite's size"),
        (alpha.frame([u32::MAX, 0], [2, 1]).unwrap_err(), "the frame"),
        (alpha.frames([0, 1], 0, 0).err().unwrap(), "the frame"),
        (Tracer { threshold: 0, ..tracer }.trace(alpha).unwrap_err(), "the threshold"),
        (Tracer { tolerance: f64::NAN, ..tracer }.trace(alpha).unwrap_err(), "the tolerance"),
        (Tracer { pixels_per_unit: 0.0, ..tracer }.trace(alpha).unwrap_err(), "pixels per unit"),
    ];
    for (error, expected) in errors {
        assert!(error.to_string().contains(expected), "{error}");
    }
}
