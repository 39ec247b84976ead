//! Gaps, simplifying, sampling, graphs and sunshine.

mod graph;
mod sunshine;

use std::f64::consts::TAU;

use fastrand::Rng;
use lightmesh::{Channels, Eye, Lattice, Level, Occluder, Point, Rect, Scene, Shape, Side};

fn wall(points: &[[f64; 2]]) -> Occluder {
    Occluder::wall(Shape::polyline(points))
}

fn level(occluders: Vec<Occluder>) -> Level {
    Level { bounds: Some(Rect::new([-20, -20], [20, 20])), occluders, ..Level::default() }
}

fn widths(level: &Level, most: f64) -> Vec<f64> {
    let gaps = level.scene().unwrap().gaps(most).unwrap();
    gaps.iter().map(|gap| (gap.width() * 1e6).round() / 1e6).collect()
}

fn edges(level: &Level) -> usize {
    level.occluders.iter().flat_map(Occluder::edges).count()
}

/// The corners of a rough cave round the origin, from 9 to 11 out.
fn cave(random: &mut Rng, count: u32) -> Vec<Point> {
    let corner = |i| {
        let angle = TAU * f64::from(i) / f64::from(count);
        Point::from_angle(angle) * (10.0 + 0.9 * (5.0 * angle).sin() + 0.05 * random.f64())
    };
    (0..count).map(corner).collect()
}

fn loose_walls(corners: &[Point], random: &mut Rng) -> Vec<Occluder> {
    let pairs = corners.iter().zip(corners.iter().cycle().skip(1));
    let mut walls: Vec<_> = pairs
        .map(|(a, b)| {
            Occluder::wall(if random.bool() { Shape::segment(a, b) } else { Shape::segment(b, a) })
        })
        .collect();
    random.shuffle(&mut walls);
    walls
}

#[test]
fn only_near_misses_are_gaps() {
    let base = || wall(&[[-5.0, 0.0], [5.0, 0.0]]);
    let block = |from: [f64; 2], to| Occluder::solid(Shape::rectangle(from, to));
    let short = || wall(&[[0.0, 9.0], [0.0, 0.1]]);
    let cases: [(&str, Vec<Occluder>, &[f64]); 12] = [
        ("short of a wall", vec![base(), short()], &[0.1]),
        ("end to end", vec![base(), wall(&[[5.2, 0.0], [9.0, 0.0]])], &[0.2]),
        (
            "short of an open door",
            vec![base(), {
                let mut door = short().door();
                door.rules.open = true;
                door
            }],
            &[0.1],
        ),
        ("short of the bounds", vec![wall(&[[0.0, 0.0], [19.75, 0.0]])], &[0.25]),
        ("short of itself", vec![wall(&[[0.0, 0.0], [5.0, 0.0], [0.0, 5.0], [0.0, 0.1]])], &[0.1]),
        (
            "between blocks",
            vec![block([0.0, 0.0], [3.0, 3.0]), block([3.1, 0.0], [6.0, 3.0])],
            &[0.1],
        ),
        ("too wide", vec![base(), wall(&[[0.0, 9.0], [0.0, 0.6]])], &[]),
        ("meeting", vec![base(), wall(&[[1.0, 9.0], [0.0, 0.0]])], &[]),
        ("overshooting", vec![base(), wall(&[[3.0, 9.0], [0.0, -0.1]])], &[]),
        ("bridged", vec![base(), short(), wall(&[[0.0, 0.1], [0.1, 0.0]])], &[]),
        ("inside a solid", vec![base(), short(), block([-2.0, -2.0], [2.0, 2.0])], &[]),
        ("short of a window", vec![base().blocking(Channels::NONE), short()], &[]),
    ];
    for (name, occluders, expected) in cases {
        let level = level(occluders);
        assert_eq!(widths(&level, 0.5), expected, "{name}");
        assert_eq!(widths(&Level { weld: 0.25, ..level }, 0.5), [0.0; 0], "{name}, welded");
    }
    assert!(Scene::new([]).unwrap().gaps(f64::NAN).is_err());
}

/// Two rooms and a doorway, with walls 0.2 thick drawn as two lines, and an overshoot inside one.
fn thick_plan(slip: f64) -> Vec<Vec<[f64; 2]>> {
    let inside = [
        [0.0, 0.0],
        [6.0, 0.0],
        [6.0, 4.0],
        [6.2, 4.0],
        [6.2, 0.0],
        [12.0, 0.0],
        [12.0, 9.0],
        [6.2, 9.0],
        [6.2, 5.0],
        [6.0, 5.0],
        [6.0, 9.0],
        [0.0, 9.0],
        [0.0, slip],
    ];
    let outside = [[-0.2, -0.2], [12.2, -0.2], [12.2, 9.2], [-0.2, 9.2], [-0.2, -0.2]];
    vec![inside.into(), outside.into(), vec![[3.0, 9.2], [3.0, 9.02]]]
}

#[test]
fn the_thickness_of_a_wall_is_no_gap_however_its_lines_are_grouped() {
    for (slip, expected) in [(0.0, &[][..]), (0.01, &[0.01])] {
        let paths = thick_plan(slip);
        let lines = paths.iter().flat_map(|path| path.windows(2)).map(wall).collect();
        for level in [level(lines), level(paths.iter().map(|path| wall(path)).collect())] {
            assert_eq!(widths(&level, 0.5), expected);
            assert_eq!(level.scene().unwrap().likely_gaps().0.len(), expected.len());
        }
    }
}

#[test]
fn every_planted_gap_is_found_and_a_weld_of_the_widest_seals_the_cave() {
    for seed in 0..40 {
        let mut random = Rng::with_seed(seed);
        let corners = cave(&mut random, 100);
        let (mut walls, planted) = (Vec::new(), random.usize(..6));
        for (i, (&a, &b)) in corners.iter().zip(corners.iter().cycle().skip(1)).enumerate() {
            let short =
                if i % 10 == 0 && i / 10 < planted { 0.001 + 0.05 * random.f64() } else { 0.0 };
            walls.push(Occluder::wall(Shape::segment(a + (b - a) * short, b)));
        }
        let level = level(walls);
        let gaps = level.scene().unwrap().gaps(0.1).unwrap();
        assert_eq!(gaps.len(), planted, "seed {seed}");
        let reach =
            |level: Level| level.scene().unwrap().view([0.1, 0.2]).unwrap().measures().farthest;
        let weld = gaps.last().map_or(0.0, |gap| gap.width());
        assert!(reach(Level { weld, ..level.clone() }) < 12.0, "seed {seed}");
        assert_eq!(reach(level) > 12.0, planted > 0, "seed {seed}");
    }
}

#[test]
fn simplifying_thins_a_cave_and_keeps_every_chamber_sealed() {
    for seed in 0..40 {
        let mut random = Rng::with_seed(seed);
        let corners = cave(&mut random, 800);
        let mut occluders = match seed % 2 {
            0 => loose_walls(&corners, &mut random),
            _ => vec![Occluder::wall(Shape::polygon(&corners))],
        };
        // Three partitions from the middle: to a corner, to the middle of an edge, and just through one.
        let ends = [
            corners[0],
            (corners[266] + corners[267]) / 2.0,
            (corners[533] + corners[534]) * 0.5001,
        ];
        occluders.extend(ends.map(|end| Occluder::wall(Shape::segment(Point::ZERO, end))));
        let before = level(occluders);
        let (mut after, tolerance) = (before.clone(), 0.1 + 0.4 * random.f64());
        after.simplify(tolerance).unwrap();
        assert!(edges(&after) < 80, "seed {seed}: {} edges", edges(&after));
        let scenes = [&before, &after].map(|level| level.scene().unwrap());
        for chamber in [1.0, 3.0, 5.0] {
            let middle = Point::from_angle(TAU * chamber / 6.0);
            let [old, new] = scenes.each_ref().map(|scene| scene.view(middle * 3.0).unwrap());
            let is_within =
                |at: &Point| at.length() < 11.0 && at.dot(middle) >= 0.49 * at.length() - 1e-6;
            assert!(new.outline().iter().all(is_within), "seed {seed} leaks");
            assert!((new.area() - old.area()).abs() < tolerance * 25.0, "seed {seed}");
        }
    }
}

#[test]
fn simplifying_keeps_contacts_with_the_bounds_and_across_a_weld() {
    let bump = wall(&[[-9.0, 19.8], [-5.0, 19.9], [0.0, 20.0], [5.0, 19.9], [9.0, 19.8]]);
    let bent = wall(&[[-20.0, 0.0], [-10.0, 0.1], [0.0, 0.3], [20.0, 0.0]]);
    let mut level =
        Level { weld: 0.05, ..level(vec![bump, bent, wall(&[[0.0, 0.34], [0.0, 20.0]])]) };
    level.simplify(1.0).unwrap();
    assert_eq!(level.occluders[0].edges().count(), 2);
    let view = level.scene().unwrap().view([-5.0, 0.5]).unwrap();
    assert!(view.outline().iter().all(|corner| corner.x < 0.01));
}

#[test]
fn doors_and_opposed_one_way_walls_are_not_joined() {
    let piece = |from: f64, to: f64| wall(&[[from, 0.0], [to, 0.0]]);
    let one_way = |from, to| piece(from, to).one_way(Side::Left);
    let mut level = level(vec![
        piece(0.0, 1.0).door(),
        piece(1.0, 2.0).door(),
        one_way(3.0, 4.0),
        one_way(2.0, 3.0),
        one_way(5.0, 4.0),
    ]);
    level.simplify(0.1).unwrap();
    let ends_of = |path: &[Point]| [path[0].x, path[path.len() - 1].x];
    let ends: Vec<_> =
        level.occluders.iter().flat_map(|it| it.shape().rings()).map(ends_of).collect();
    assert_eq!(ends, [[0.0, 1.0], [1.0, 2.0], [2.0, 4.0], [5.0, 4.0]]);
}

#[test]
fn a_survey_skips_cells_whose_centres_are_on_a_wall_that_blocks() {
    let area = Rect::new([0, 0], [5, 1]);
    let walls = [
        wall(&[[1.5, 0.0], [1.5, 1.0]]),
        wall(&[[3.5, 0.0], [3.5, 1.0]]).blocking(Channels::LIGHT),
    ];
    let (scene, eye) = (Scene::bounded(area, walls).unwrap(), Eye::at(Point::ZERO));
    let lattice = Lattice::new(area, 1.0).unwrap();
    let samples = scene.survey(&lattice, &eye);
    let areas: Vec<_> = samples.map(|it| it.unwrap().map(|it| it.area)).collect();
    assert_eq!(areas, [Some(1.5), None, Some(3.5), Some(3.5), Some(3.5)]);
}

#[test]
fn a_survey_runs_row_by_row_and_skips_solids() {
    let area = Rect::new([0, 0], [4, 2]);
    let scene = Scene::bounded(area, [Occluder::solid(Shape::rectangle([1, 0], [2, 2]))]).unwrap();
    let lattice = Lattice::new(area, 1.0).unwrap();
    assert_eq!(lattice.centers().nth(5), Some(Point::new(1.5, 1.5)));
    let eye = Eye::at(Point::ZERO);
    let areas: Vec<_> =
        scene.survey(&lattice, &eye).map(|it| it.unwrap().map(|it| it.area)).collect();
    assert_eq!(areas, [Some(2.0), None, Some(4.0), Some(4.0)].repeat(2));
    assert!(
        [0.0, -1.0, f64::NAN, 1e-9, 99.0]
            .iter()
            .all(|&spacing| Lattice::new(area, spacing).is_err())
    );
}
