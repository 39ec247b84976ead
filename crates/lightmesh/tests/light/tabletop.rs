//! A tabletop's rules: windows, darkness, rings, templates, and what a client is told.

use fastrand::Rng;
use lightmesh::{
    Color, Eye, Falloff, Illumination, Level, Light, Lighting, Occluder, Point, Scene, Shape,
    Viewer,
};

use crate::{BOUNDS, anywhere, block, clutter, even_light, lit_by, partly_moving};

fn ringed(at: impl lightmesh::IntoPoint, bright: f64, dim: f64) -> Light {
    Light::new(at, dim).falloff(Falloff::BrightDim { bright })
}

fn holds(shapes: &[Shape], point: Point) -> bool {
    let edges = shapes
        .iter()
        .flat_map(Shape::rings)
        .flat_map(|it| it.iter().zip(it.iter().cycle().skip(1)));
    let crosses = |(a, b): &(&Point, &Point)| {
        (a.y > point.y) != (b.y > point.y)
            && ((**a - point).cross(**b - point) > 0.0) == (a.y < b.y)
    };
    edges.filter(crosses).count() % 2 == 1
}

/// Plain, terrain, one-way, door and window walls, and solids.
fn dungeon(random: &mut Rng) -> Vec<Occluder> {
    let all = clutter(random, 45);
    let any = |(index, it): (usize, Occluder)| match (index % 3, random.u8(0..7)) {
        (0, _) | (_, 0) => it,
        (_, 1 | 2) => it.terrain(),
        (_, 3) => it.one_way(lightmesh::Side::Left),
        (_, 4) => it.door(),
        (_, 5) => it.proximity(9.0).attenuating(),
        _ => it.reverse_proximity(7.0),
    };
    all.into_iter().enumerate().map(any).collect()
}

fn lamps(random: &mut Rng) -> Lighting {
    let mut lighting = lit_by(Light::dark(anywhere(random), 6.0));
    (0..5).for_each(|_| _ = lighting.add(ringed(anywhere(random), 5.0, 12.0)).unwrap());
    lighting
}

#[test]
fn a_window_passes_by_distance_and_attenuates_by_the_formula() {
    let window = || Occluder::wall(Shape::segment([20, 0], [20, 40]));
    // How far past the wall an eye at each distance sees. At a share p of the threshold t, that is t (1 − p) / 2p.
    let cases = [
        (window().proximity(10.0), [(9.9, 20.0), (10.1, 0.0)]),
        (window().reverse_proximity(10.0), [(9.9, 0.0), (10.1, 20.0)]),
        (window().proximity(10.0).attenuating(), [(5.0, 5.0), (8.0, 1.25)]),
        (window().reverse_proximity(10.0).attenuating(), [(15.0, 5.0), (20.0, 20.0)]),
    ];
    for ((wall, expected), standing) in cases.iter().flat_map(|it| [(it, 0), (it, 1)]) {
        let scene = partly_moving(std::slice::from_ref(wall), standing, 0.0);
        for &(distance, past) in expected {
            let eye = [20.0 - distance, 20.0];
            let (region, mut lighting) = (scene.view(eye).unwrap(), lit_by(even_light(eye, 60.0)));
            for (x, is_seen) in [(19.99 + past, true), (20.01 + past, false)] {
                let is_lit = lighting.light_at(&scene, [x, 20.0]).unwrap() != Color::BLACK;
                assert_eq!(
                    [scene.sees(eye, [x, 20.0]).unwrap(), region.contains([x, 20.0]), is_lit],
                    [is_seen; 3],
                    "{wall:?} {distance} {x}"
                );
            }
        }
        assert!(
            scene
                .move_and_stop(&lightmesh::Walker::point(), [19, 20], [21, 20])
                .unwrap()
                .position
                .x
                < 20.0
        );
    }
}

#[test]
fn among_windows_a_region_holds_just_what_a_line_reaches() {
    let (mut random, mut seen) = (Rng::with_seed(3), 0);
    for round in 0..60 {
        let scene = partly_moving(&dungeon(&mut random), [45, 20][round % 2], 0.0);
        let eye = Eye::at(anywhere(&mut random)).range([50.0, 15.0][round % 3 / 2]);
        let region = scene.view(&eye).unwrap();
        if let Some(bounds) = region.bounds() {
            let around = lightmesh::Rect::around(region.outline()).unwrap();
            assert!((bounds.size() - around.size()).length() < 0.1, "round {round}, {bounds:?}");
        }
        for point in std::iter::repeat_with(|| anywhere(&mut random)).take(400) {
            assert_eq!(
                Ok(region.contains(point)),
                scene.sees(&eye, point),
                "round {round}, {point}"
            );
            seen += usize::from(region.contains(point));
        }
    }
    assert!(seen > 2_000, "{seen}");
}

#[test]
fn dim_and_dim_is_dim_and_walls_stop_darkness() {
    let scene =
        Scene::bounded(BOUNDS, [Occluder::wall(Shape::segment([0, 25], [40, 25]))]).unwrap();
    let mut lighting = lit_by(ringed([20, 28], 1.0, 9.0));
    (0..8).for_each(|_| _ = lighting.add(ringed([20, 20], 2.0, 9.0)).unwrap());
    let at = |lighting: &mut Lighting, point: [i32; 2]| {
        (
            lighting.illumination_at(&scene, point).unwrap(),
            lighting.light_at(&scene, point).unwrap().g,
        )
    };
    let expected =
        [(Illumination::Bright, 1.0), (Illumination::Dim, 0.25), (Illumination::Dark, 0.0)];
    assert_eq!([[21, 20], [25, 20], [30, 20]].map(|it| at(&mut lighting, it)), expected);

    lighting.add(Light::dark([20, 23], 6.0)).unwrap();
    assert_eq!([[20, 28], [20, 26], [21, 20]].map(|it| at(&mut lighting, it)), expected);
    let dwarf = Viewer::new([20, 10]).darkvision(30.0);
    assert_eq!(
        [[21, 20], [30, 20]].map(|it| lighting.perceives(&scene, &dwarf, it).unwrap()),
        [false, true]
    );
}

#[test]
fn the_perceived_polygon_holds_the_points_that_are_perceived() {
    let (mut random, mut counts, mut wrong) = (Rng::with_seed(4), [0; 2], 0);
    for _ in 0..40 {
        let scene = Scene::bounded(BOUNDS, dungeon(&mut random)).unwrap();
        let (mut lighting, viewer) =
            (lamps(&mut random), Viewer::new(anywhere(&mut random)).darkvision(4.0));
        let shapes = lighting.perceived(&scene, &viewer).unwrap();
        for point in std::iter::repeat_with(|| anywhere(&mut random)).take(500) {
            let mut perceives = |point| lighting.perceives(&scene, &viewer, point).unwrap();
            let expected = perceives(point);
            counts[usize::from(expected)] += 1;
            // Arcs are flattened, so the two may differ only right beside a change.
            let mut beside =
                (0..8).map(|it| point + Point::from_angle(f64::from(it) * 0.785) * 0.02);
            wrong += usize::from(
                holds(&shapes, point) != expected && beside.all(|it| perceives(it) == expected),
            );
        }
    }
    assert!(wrong == 0 && counts[1] > 1_000, "{wrong} of {counts:?}");
}

#[test]
fn a_template_is_cut_by_walls() {
    let scene = Scene::bounded(BOUNDS, [block([20, 0], [22, 20])]).unwrap();
    let shapes =
        scene.view([10, 20]).unwrap().within(&Shape::rectangle([10, 18], [1000, 22])).unwrap();
    let area: f64 = shapes
        .iter()
        .flat_map(Shape::rings)
        .flat_map(|it| it.iter().zip(it.iter().cycle().skip(1)))
        .map(|(a, b)| a.cross(*b) / 2.0)
        .sum();
    assert!((area - (10.0 * 4.0 + 20.0 * 2.0)).abs() < 1e-4, "{area}");
}

#[test]
fn a_client_perceives_what_the_server_says_and_learns_of_no_wall_that_does_nothing() {
    let (mut random, mut perceived, mut told_walls) = (Rng::with_seed(5), 0, 0);
    for round in 0..60 {
        let scene = partly_moving(&dungeon(&mut random), [45, 25][round % 2], 0.0);
        let viewers = [(); 2]
            .map(|()| Viewer::new(Eye::at(anywhere(&mut random)).range(18.0)).darkvision(3.0));
        let mut lighting = if round % 3 == 0 { Lighting::new() } else { lamps(&mut random) };
        let told: Level = lighting.disclose(&scene, &viewers).unwrap();
        let (client, mut client_lighting) = (told.scene().unwrap(), told.lighting().unwrap());
        for (point, viewer) in
            std::iter::repeat_with(|| anywhere(&mut random)).zip(viewers.iter().cycle()).take(800)
        {
            if scene.view(&viewer.eye).unwrap().is_empty() {
                continue;
            }
            assert_eq!(
                client.sees(&viewer.eye, point),
                scene.sees(&viewer.eye, point),
                "round {round}, {point}"
            );
            let expected = lighting.perceives(&scene, viewer, point).unwrap();
            assert_eq!(
                client_lighting.perceives(&client, viewer, point),
                Ok(expected),
                "round {round}, {point}"
            );
            perceived += usize::from(expected);
        }
        // Without lamps, all along each part that is told, one side or the other is in view.
        let is_part = |it: &&Occluder| it.rules == Default::default() && round % 3 == 0;
        for [from, to] in told
            .occluders
            .iter()
            .filter(is_part)
            .flat_map(Occluder::edges)
            .filter(|[a, b]| (*b - *a).length() > 0.1)
        {
            for place in [0.2, 0.5, 0.8].map(|share| from + (to - from) * share) {
                let aside = (to - from).left() * (1e-5 / (to - from).length());
                let is_seen = |it: &Viewer| {
                    [place + aside, place - aside].iter().any(|at| scene.sees(&it.eye, at).unwrap())
                };
                assert!(viewers.iter().any(is_seen), "round {round}, {place}");
            }
            told_walls += 1;
        }
    }
    assert!(perceived > 2_000 && told_walls > 100, "{perceived}, {told_walls}");
}

#[test]
fn a_secret_door_is_told_as_the_wall_round_it() {
    let wall = |from, to| Occluder::wall(Shape::segment([20, from], [20, to]));
    let mut secret = wall(25, 15).door().tag("vault");
    secret.rules.secret = true;
    let told = |walls: Vec<Occluder>| {
        Lighting::new()
            .disclose(&Scene::bounded(BOUNDS, walls).unwrap(), &[Viewer::new([10, 20])])
            .unwrap()
    };
    assert_eq!(
        told(vec![wall(0, 15), secret, wall(25, 40), block([30, 5], [35, 9])]),
        told(vec![wall(0, 40)])
    );
}
