//! Glass tints the light of lamps and the sun, and hides nothing.

use lightmesh::{Channels, Color, Error, Eye, Lighting, Occluder, Scene, Shape, Sun, Viewer};

use crate::{BOUNDS, block, even_light, lit_by};

const AMBER: Color = Color::linear(1.0, 0.5, 0.125);
const TEAL: Color = Color::linear(0.25, 1.0, 0.5);

fn panes() -> Scene {
    let pane = Occluder::wall(Shape::segment([10, 0], [10, 40])).tint(AMBER);
    Scene::bounded(BOUNDS, [pane.height(30.0), block([14, 0], [16, 40]).tint(TEAL).height(30.0)])
        .unwrap()
}

#[test]
fn tints_multiply_for_lamps_and_for_the_sun() {
    let mut sun = Lighting::new();
    sun.sun_mut().set_sun(Sun::new(0.0, 0.5).softness(0.5)).unwrap();
    let lamps = [0.0, 1.0].map(|radius| lit_by(even_light([5, 20], 30.0).source_radius(radius)));
    for mut lighting in lamps.into_iter().chain([sun]) {
        let levels = [8, 12, 15, 20].map(|x| lighting.light_at(&panes(), [x, 20]).unwrap());
        assert_eq!(levels, [Color::WHITE, AMBER, AMBER * TEAL, AMBER * TEAL]);
    }
}

#[test]
fn glass_stops_bodies_but_not_sight() {
    let scene = panes();
    assert_eq!(scene.view([15, 20]).unwrap().area(), 1600.0);
    assert_eq!(scene.sees(Eye::at([5, 20]).channels(Channels::custom(0)), [12, 20]), Ok(false));
    let mut lighting = Lighting::new();
    lighting.set_viewers(&[Viewer::new(Eye::at([5, 20]).range(30.0))]).unwrap();
    let frame = lighting.frame(&scene, BOUNDS).unwrap();
    assert_eq!(frame.veil.unwrap().sight.lights.len(), 1);
}

#[test]
fn a_pane_that_is_opened_or_dyed_changes_the_light_at_once() {
    let (mut scene, mut lighting) =
        (Scene::bounded(BOUNDS, []).unwrap(), lit_by(even_light([5, 20], 30.0)));
    let id = scene.add(Occluder::wall(Shape::segment([10, 0], [10, 40]))).unwrap();
    assert_eq!(lighting.light_at(&scene, [12, 20]), Ok(Color::BLACK));
    scene.set_rules(id, lightmesh::Rules { tint: Some(TEAL), ..Default::default() }).unwrap();
    assert_eq!(lighting.light_at(&scene, [12, 20]), Ok(TEAL));
    scene.set_open(id, true).unwrap();
    assert_eq!(lighting.light_at(&scene, [12, 20]), Ok(Color::WHITE));
}

#[test]
fn a_bad_tint_names_its_occluder() {
    for bad in [1.5, -0.1, f32::NAN] {
        let error =
            Scene::new([block([0, 0], [1, 1]), block([2, 2], [3, 3]).tint(Color::grey(bad))])
                .unwrap_err();
        assert!(
            matches!(error, Error::BadOccluder { index: 1, .. })
                && error.to_string().contains("the tint"),
            "{error}"
        );
    }
}
