//! The nearest place that no viewer perceives, against a fine lattice of places.

use lightmesh::{Color, Eye, Falloff, Light, Lighting, Pathfinder, Point, Target, Viewer, Walker};

use crate::routes::assert_sound;
use crate::worlds::World;
use crate::{assert_near, room, rounds, wall};

#[test]
fn no_place_of_a_lattice_is_a_nearer_hiding_place() {
    let mut walked = 0;
    for seed in 0..rounds(200) {
        let mut world = World::new(seed, false);
        let (radius, has_lamps) = ([0.0, 0.2][seed as usize % 2], seed % 3 == 0);
        let (mut finder, mut lighting) = (Pathfinder::new(Walker::disc(radius)), Lighting::new());
        let mut viewer = || {
            let (range, facing) = (3.0 + 9.0 * world.random.f64(), 7.0 * world.random.f64());
            Viewer::new(Eye::at(world.point()).range(range).cone(facing, 3.0 + facing))
        };
        let viewers = [viewer(), viewer(), viewer()];
        let from = world.point();
        lighting.add(Light::new(from + Point::new(0.3, 0.1), 2.0)).unwrap();
        lighting.set_ambient(if has_lamps { Color::BLACK } else { Color::WHITE }).unwrap();
        let places: Vec<_> = (0..3000).map(|_| world.point()).collect();
        let scene = &world.scene;
        let found =
            finder.hide(scene, from, &viewers, has_lamps.then_some(&mut lighting), 6.0).unwrap();
        let mut is_hidden = |at: Point, radius: f64| {
            !viewers
                .iter()
                .any(|it| lighting.perceives(scene, it, Target::at(at).radius(radius)).unwrap())
        };
        if let Some(path) = &found {
            let end = *path.points.last().unwrap();
            assert!(is_hidden(end, radius), "seed {seed}: {path:?}");
            assert_near(finder.distance(scene, from, end).unwrap().unwrap(), path.length, 0.01);
            if path.length > 0.0 {
                assert_sound(scene, finder.walker(), [from, end], path);
                walked += 1;
            }
        }
        // A target is judged by nine points, and a hiding place by the whole disc.
        let views = viewers.each_ref().map(|it| scene.view(&it.eye).unwrap());
        let is_covered = |at| {
            views
                .iter()
                .all(|it| it.visible_fraction_of_circle(at, radius * 1.01 + 1e-3) == Ok(0.0))
        };
        let limit = found.as_ref().map_or(6.0, |path| path.length) - 0.01;
        let distances = finder.distances(scene, from, &places, limit.max(0.0)).unwrap();
        for (at, length) in places.into_iter().zip(distances).filter_map(|(at, it)| Some((at, it?)))
        {
            assert!(!is_covered(at), "seed {seed}: {at} at {length} beats {found:?}");
            let around =
                (0..8).map(|k| at + Point::from_angle(0.8 * f64::from(k)) * (0.06 * length));
            let is_wide_and_dark = has_lamps
                && around
                    .chain([at])
                    .all(|it| scene.sees(at, it).unwrap() && is_hidden(it, radius));
            assert!(!is_wide_and_dark, "seed {seed}: {at} at {length} beats {found:?}");
        }
    }
    assert!(walked > 70, "{walked}");
}

#[test]
fn cover_is_exact_and_darkness_is_close() {
    let (scene, guard) = (room([wall([5, 0], [5, 5])]), [Viewer::new([1, 5])]);
    for radius in [0.0, 0.5] {
        let mut finder = Pathfinder::new(Walker::disc(radius));
        let path = finder.hide(&scene, [8, 8], &guard, None, f64::INFINITY).unwrap().unwrap();
        assert_near(path.length, 3.0 + radius, 2e-3 * radius + 2e-5);
        assert_eq!(finder.hide(&scene, [8, 8], &guard, None, 2.9), Ok(None));
        assert_eq!(finder.hide(&scene, [8, 2], &guard, None, 0.0).unwrap().unwrap().length, 0.0);
        assert_eq!(finder.hide(&room([]), [8, 8], &guard, None, f64::INFINITY), Ok(None));
    }
    let (mut lighting, mut finder) = (Lighting::new(), Pathfinder::new(Walker::point()));
    lighting.add(Light::new([7.3, 7.6], 2.0).falloff(Falloff::None)).unwrap();
    let path = finder.hide(&scene, [7, 8], &guard, Some(&mut lighting), 9.0).unwrap().unwrap();
    assert_near(path.length, 1.5, 1e-3);
}

#[test]
fn a_low_wall_hides_a_short_walker_only() {
    let scene = room([wall([5, 0], [5, 10]).height(1.0)]);
    let guard = [Viewer::new(Eye::at([1, 5]).height(2.0))];
    let hide = |height| {
        Pathfinder::new(Walker::point().height(height))
            .hide(&scene, [9, 5], &guard, None, 9.0)
            .unwrap()
    };
    assert_near(hide(0.5).unwrap().length, 2.0, 1e-4);
    assert_eq!(hide(1.5), None);
}
