//! What viewers perceive and remember.

use fastrand::Rng;
use lightmesh::{
    Color, Error, Eye, Fog, Light, Lighting, Occluder, Point, Scene, Shape, Sun, Target, Viewer,
};

use crate::leaks::with_any_rules;
use crate::{BOUNDS, anywhere, block, clutter, even_light, lit_by};

#[test]
fn a_body_neither_hides_nor_shades_itself() {
    let mut builder = Scene::builder().bounds(BOUNDS);
    let body = builder.add(Occluder::solid(Shape::circle([20, 20], 1.0, 0.01)).height(2.0));
    let (scene, viewer) = (builder.build().unwrap(), Viewer::new([30, 20]));
    let monster = Target::at([20, 20]).ignoring(body);
    let mut sunny = Lighting::new();
    sunny.sun_mut().set_sun(Sun::new(0.0, 0.5)).unwrap();
    let lamp = even_light([10, 20], 15.0);
    for mut lighting in [lit_by(lamp.clone()), lit_by(lamp.source_radius(0.5)), sunny] {
        assert_eq!(lighting.perceives(&scene, &viewer, [20, 20]), Ok(false));
        assert_eq!(lighting.perceives(&scene, &viewer, &monster), Ok(true));
    }
    assert_eq!(Lighting::new().perceives(&scene, &viewer, &monster), Ok(false));
}

#[test]
fn a_thief_hides_by_crouching_and_gives_themself_away_by_their_width() {
    let low_wall = Occluder::wall(Shape::segment([20, 0], [20, 20])).height(1.0);
    let scene = Scene::bounded(BOUNDS, [low_wall]).unwrap();
    let guard = Viewer::new(Eye::at([10, 20]).height(1.7)).darkvision(30.0);
    let thief = Target::at([21.0, 19.8]);
    let thieves =
        [thief.clone().height(1.7), thief.clone().height(0.7), thief.height(0.7).radius(0.3)];
    assert_eq!(
        Lighting::new().perceives_each(&scene, &guard, &thieves),
        Ok(vec![true, false, true])
    );

    let bad = [Target::at([1, 1]), Target::at([1, 1]).radius(-1.0)];
    let error = Lighting::new().perceives_each(&scene, &guard, &bad).unwrap_err();
    assert!(matches!(error, Error::BadTarget { index: 1, .. }), "{error}");
}

#[test]
fn a_rim_that_touches_or_crosses_a_wall_is_not_seen_from_the_next_room() {
    let scene =
        Scene::bounded(BOUNDS, [Occluder::wall(Shape::segment([20, 0], [20, 40]))]).unwrap();
    let viewer = Viewer::new([10, 20]).threshold(0.0);
    for radius in [0.5, 0.5 / 0.999, 3.0] {
        let token = Target::at([20.5, 20.0]).radius(radius);
        assert_eq!(Lighting::new().perceives(&scene, &viewer, token), Ok(false));
    }
}

/// The independent answer takes the body out of the scene.
#[test]
fn a_target_is_perceived_as_its_place_would_be_without_it() {
    let (mut random, mut perceived) = (Rng::with_seed(1), 0);
    for round in 0..30 {
        let mut scene = Scene::bounded(BOUNDS, clutter(&mut random, 20)).unwrap();
        let mut lighting = Lighting::new();
        for _ in 0..4 {
            lighting
                .add(Light::new(anywhere(&mut random), 20.0).source_radius(f64::from(round % 2)))
                .unwrap();
        }
        let viewer = Viewer::new(anywhere(&mut random)).threshold(0.3).darkvision(4.0);
        for at in std::iter::repeat_with(|| anywhere(&mut random)).take(30) {
            let expected = lighting.perceives(&scene, &viewer, at).unwrap();
            let body = scene.add(Occluder::solid(Shape::circle(at, 0.7, 0.05))).unwrap();
            let is_on_a_lamp = lighting.lights().any(|(_, it)| (it.position - at).length() < 2.0);
            let found =
                lighting.perceives_each(&scene, &viewer, &[Target::at(at).ignoring(body)]).unwrap();
            assert!(found == [expected] || is_on_a_lamp, "{at}");
            scene.remove(body).unwrap();
            perceived += usize::from(expected);
        }
    }
    assert!(perceived > 100, "{perceived}");
}

#[test]
fn light_for_show_is_drawn_and_never_counted() {
    let scene = Scene::bounded(BOUNDS, []).unwrap();
    let mut lighting = lit_by(even_light([20, 20], 30.0).for_show());
    lighting.set_ambient_for_show(Color::grey(0.5)).unwrap();
    lighting.sun_mut().set_sun(Sun::new(0.0, 1.0).for_show()).unwrap();
    let (viewer, mut fog) = (Viewer::new([5, 5]), Fog::new(1.0).unwrap());
    assert_eq!(lighting.light_at(&scene, [20, 21]), Ok(Color::BLACK));
    assert_eq!(lighting.lights_at(&scene, [20, 21]).unwrap().count(), 0);
    assert_eq!(lighting.perceives(&scene, &viewer, [20, 21]), Ok(false));
    lighting.set_viewers(&[viewer]).unwrap();
    lighting.explore(&scene, &mut fog).unwrap();
    assert_eq!(fog.remembered_area(), 0.0);

    let frame = lighting.frame(&scene, BOUNDS).unwrap();
    assert_eq!((frame.ambient, frame.lights.lights.len()), (Color::grey(0.5), 1));
    assert_eq!(frame.sun.shading.light, Color::WHITE);
}

#[test]
fn a_black_room_is_remembered_only_once_it_has_been_lit() {
    let scene = Scene::bounded(BOUNDS, [block([10, 4], [12, 6])]).unwrap();
    let (mut lighting, mut fog) = (Lighting::new(), Fog::new(0.5).unwrap());
    lighting.set_viewers(&[Viewer::new(Eye::at([3, 5]).range(8.0))]).unwrap();
    lighting.explore(&scene, &mut fog).unwrap();
    assert_eq!(fog.remembered_area(), 0.0);
    lighting.add(even_light([3, 8], 2.0)).unwrap();
    lighting.explore(&scene, &mut fog).unwrap();
    assert!(fog.remembers([3, 8]) && !fog.remembers([3, 4]));
}

#[test]
fn fog_remembers_the_cells_in_view_whose_centres_are_perceived() {
    let (mut random, mut counts) = (Rng::with_seed(2), [0; 2]);
    for round in 0..40 {
        let occluders = clutter(&mut random, 24)
            .into_iter()
            .map(|it| with_any_rules(it, &mut random).height(3.0));
        let scene = Scene::bounded(BOUNDS, occluders.collect::<Vec<_>>()).unwrap();
        let mut lighting = Lighting::new();
        lighting.set_ambient(Color::grey(0.02)).unwrap();
        lighting
            .sun_mut()
            .set_sun((round % 4 == 0).then(|| Sun::new(1.0, 0.2).intensity(0.04)))
            .unwrap();
        for _ in 0..5 {
            let lamp = Light::new(anywhere(&mut random), 14.0)
                .intensity(0.1)
                .source_radius(f64::from(round % 3));
            lighting
                .add(if random.bool() { lamp.spot(random.f64() * 7.0, 1.0, 2.0) } else { lamp })
                .unwrap();
        }
        let viewer = Viewer::new(Eye::at(anywhere(&mut random)).range(25.0)).darkvision(3.0);
        let (mut fog, mut in_view) = (Fog::new(0.4).unwrap(), Fog::new(0.4).unwrap());
        in_view.remember(&scene.view(&viewer.eye).unwrap()).unwrap();
        lighting.set_viewers(std::slice::from_ref(&viewer)).unwrap();
        lighting.explore(&scene, &mut fog).unwrap();
        for cell in 0..10_000 {
            let center = Point::new(f64::from(cell % 100) + 0.5, f64::from(cell / 100) + 0.5) * 0.4;
            let expected =
                in_view.remembers(center) && lighting.perceives(&scene, &viewer, center).unwrap();
            assert_eq!(fog.remembers(center), expected, "round {round}, {center}");
            counts[usize::from(expected)] += usize::from(in_view.remembers(center));
        }
    }
    assert!(counts.iter().all(|&count| count > 10_000), "{counts:?}");
}
