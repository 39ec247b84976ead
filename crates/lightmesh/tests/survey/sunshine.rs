//! The sun's path, and hours of sun against lines of sight.

use std::f64::consts::{FRAC_PI_4, PI, TAU};

use fastrand::Rng;
use lightmesh::{
    Date, Error, Eye, Occluder, Point, Progress, Scene, Sensor, Shape, Side, Sky, Sun, Surface,
    Transform,
};

use crate::wall;

fn block(corner: [i32; 2], opposite: [i32; 2], height: f64) -> Occluder {
    Occluder::solid(Shape::rectangle(corner, opposite)).height(height)
}

fn hours(scene: &Scene, sensors: &[Sensor], suns: &[(Sun, f64)]) -> Vec<(Surface, f64)> {
    let all = scene.sun_hours(sensors, suns, &Progress::new()).unwrap();
    all.iter().map(|it| (it.surface, it.sun_hours)).collect()
}

fn at(x: f64, y: f64, height: f64) -> Sensor {
    Sensor { position: Point::new(x, y), height: Some(height) }
}

#[test]
fn sunshine_equals_a_line_from_the_sun() {
    let mut random = Rng::with_seed(1);
    let mut number = |most: f64| random.f64() * most;
    let court =
        Shape::polygon_with_holes([[0, 0], [9, 0], [9, 9], [0, 7]], [[[2, 2], [7, 2], [6, 6]]]);
    let occluders = Vec::from_iter((0..60).map(|index| {
        let (top, flip) = (1.0 + number(12.0), if index % 3 == 0 { -1.0 } else { 1.0 });
        let pose = Transform::pose([5e5 + number(90.0), number(90.0)], number(TAU));
        let occluder = match index % 5 {
            0 => Occluder::solid(court.clone()).floating(top * 0.8, top),
            1 => wall(&[[0.0, 0.0], [8.0, 1.0], [9.0, 9.0]]).floating(top / 3.0, top),
            2 => wall(&[[0.0, 0.0], [9.0, 0.0]]).one_way(Side::Left).height(top),
            _ => Occluder::solid(court.clone()).height(top),
        };
        occluder.placed(Transform::IDENTITY.scaled([flip, 1.0]).then(pose))
    }));
    let scene = Scene::new(occluders).unwrap();
    // More than one patch of them.
    let sensors = Vec::from_iter((0..20_000).map(|index| Sensor {
        position: Point::new(5e5 + number(90.0), number(90.0)),
        height: (index % 2 == 0).then(|| number(10.0)),
    }));
    let mut angles = vec![(0.0, 0.3), (PI / 2.0, 0.05)];
    angles.extend((0..6).map(|_| (number(TAU), 0.1 + number(1.4))));
    for (direction, elevation) in angles {
        let sun = Sun::new(direction, elevation);
        let found = scene.sun_hours(&sensors, &[(sun.clone(), 2.0)], &Progress::new()).unwrap();
        for (sensor, found) in sensors.iter().zip(&found).step_by(5) {
            let far = sensor.position
                - Point::from_angle(direction) * ((14.0 - found.height) * sun.stretch());
            let sees = scene.sees_at_height(
                Eye::at(far).height(14.0),
                sensor.position,
                found.height + 1e-9,
            );
            let expected = if sees.unwrap() { (2.0, 0.0) } else { (0.0, 2.0) };
            assert_eq!((found.sun_hours, found.shade_hours), expected, "{sensor:?} {sun:?}");
        }
        let on = |surface| found.iter().filter(|it| it.surface == surface).count();
        assert!(
            [Surface::Ground, Surface::Roof, Surface::Air, Surface::Indoors]
                .map(on)
                .iter()
                .all(|&it| it > 500)
        );
    }
}

#[test]
fn roofs_and_facades() {
    let tower = Occluder::solid(Shape::rectangle([0, 0], [4, 4])).floating(6.0, 10.0);
    let scene =
        Scene::new([tower, block([0, 0], [12, 4], 6.0), block([12, 0], [16, 4], 2.0)]).unwrap();
    let suns = [(Sun::new(0.0, FRAC_PI_4), 1.0), (Sun::new(PI, FRAC_PI_4), 2.0)];
    let roofs = [[2, 2], [7, 2], [9, 2], [15, 2], [30, 2]].map(Sensor::from);
    use Surface::{Facade, Ground, Indoors, Roof};
    assert_eq!(
        hours(&scene, &roofs, &suns),
        [(Roof, 3.0), (Roof, 2.0), (Roof, 3.0), (Roof, 2.0), (Ground, 3.0)]
    );
    let walls = [at(0.0, 2.0, 9.9), at(4.0, 2.0, 9.9), at(12.0, 2.0, 3.0), at(2.0, 2.0, 9.9)];
    assert_eq!(
        hours(&scene, &walls, &suns),
        [(Facade, 1.0), (Facade, 2.0), (Facade, 2.0), (Indoors, 0.0)]
    );

    // Of 16 × 4 + 32 × 6 + 16 × 2 points, the two lower blocks cover 4 × 2 on each other.
    let facades = scene.facades(1.0, &suns[0].0).unwrap();
    assert_eq!(facades.len(), 288 - 16);
    assert!(hours(&scene, &facades, &suns).iter().all(|it| it.0 == Facade));
}

#[test]
fn shadows_need_heights_and_come_whole_or_by_occluder() {
    let scene =
        Scene::new([block([0, 0], [2, 2], 3.0), block([4, 0], [6, 2], f64::INFINITY)]).unwrap();
    let sun = Sun::new(0.0, FRAC_PI_4);
    let refusal = scene.sun_hours(&[], &[(sun.clone(), 1.0)], &Progress::new());
    assert_eq!(refusal, Err(Error::NoHeights { count: 1, first: 1 }));
    let sun = sun.default_height(1.0);
    let reach = |shape: &Shape| shape.rings().flatten().map(|it| it.x).fold(0.0, f64::max).round();
    assert_eq!(Vec::from_iter(scene.shadows(&sun).unwrap().iter().map(reach)), [7.0]);
    let each = scene.shadows_by_occluder(&sun).unwrap();
    assert_eq!(
        Vec::from_iter(each.iter().map(|it| (it.0.index(), reach(&it.1[0])))),
        [(0, 5.0), (1, 7.0)]
    );
}

/// The worked example of Reda and Andreas, "Solar position algorithm for solar radiation
/// applications": Golden, Colorado, on 17 October 2003 at 19:30:30 in Greenwich.
#[test]
fn the_sun_stands_where_its_authors_say() {
    let sky = Sky::over([-105.1786, 39.742_476]).unwrap();
    let sun = sky.sun_at(1_066_419_030.0).unwrap();
    let expected =
        Sun::from_compass(194.340_24_f64.to_radians(), (90.0 - 50.111_62_f64).to_radians());
    let [found, way] = [&sun, &expected].map(|it| Point::from_angle(it.shadow_direction));
    assert!((found - way).length() < 1e-4 && (sun.elevation - expected.elevation).abs() < 1e-4);
    let mirrored = sky.compass([1, 0], [0, -1]).sun_at(1_066_419_030.0).unwrap();
    assert!((mirrored.shadow_direction + sun.shadow_direction).abs() < 1e-12);
}

#[test]
fn a_path_holds_all_the_daylight_anywhere() {
    let daylight = |place: [f64; 2], first, last, minutes| -> f64 {
        Sky::over(place).unwrap().path(first, last, minutes).unwrap().iter().map(|it| it.1).sum()
    };
    let [june, december] = [6, 12].map(|month| Date::new(2024, month, 21));
    assert!((daylight([15.6, 78.2], june, june, None) - 24.0).abs() < 1e-9);
    assert_eq!(daylight([15.6, 78.2], december, december, None), 0.0);
    let night = Sky::over([15.6, 78.2]).unwrap().path(december, december, None).unwrap();
    assert!(matches!(&night[..], [(sun, 0.0)] if !sun.is_up()));
    for longitude in [-179.0, 0.0, 179.0] {
        assert!((daylight([longitude, 0.0], june, june, Some(600.0)) - 12.07).abs() < 0.02);
    }
    let sky = Sky::over([139.7, 35.5]).unwrap();
    assert!(sky.path(Date::new(2023, 2, 29), june, None).is_err());
    assert!(sky.path(december, june, None).is_err() && sky.path(june, june, Some(0.0)).is_err());
    assert!(Sky::over([35.5, 139.7]).is_err() && sky.sun_at(f64::NAN).is_err());

    // Over a season the default's few suns a day come within 1% of many.
    let street = Scene::new([block([0, 0], [30, 9], 12.0), block([0, 20], [9, 40], 20.0)]).unwrap();
    let [coarse, fine] = [None, Some(10.0)].map(|minutes| {
        hours(&street, &[[12, 22].into()], &sky.path(june, december, minutes).unwrap())[0].1
    });
    assert!((coarse / fine - 1.0).abs() < 0.01, "{coarse} for {fine}");
}
