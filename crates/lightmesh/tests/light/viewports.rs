//! Many cameras and many questions over one lighting.

use fastrand::Rng;
use lightmesh::{Color, Eye, Frame, Light, Lighting, Rect, Sun, Target, Viewer, Viewport};

use crate::{anywhere, clutter, partly_moving};

fn lamps_and_sun(random: &mut Rng) -> Lighting {
    let mut lighting = Lighting::new();
    for _ in 0..12 {
        lighting.add(Light::new(anywhere(random), 6.0).source_radius(0.2)).unwrap();
    }
    lighting.sun_mut().set_sun(Some(Sun::new(1.0, 0.6).color(Color::WHITE * 0.1))).unwrap();
    lighting
}

fn sizes(frame: &Frame) -> [usize; 3] {
    let sight = frame.veil.as_ref().map_or(0, |veil| veil.sight.indices.len());
    [frame.lights.lights.len(), frame.lights.indices.len(), sight]
}

#[test]
fn each_viewport_has_the_frame_of_a_lighting_of_its_own_and_keeps_it() {
    let random = &mut Rng::with_seed(3);
    let scene = partly_moving(&clutter(random, 20), 15, 0.0);
    let mut shared = lamps_and_sun(random);
    let mut players = [Rect::new([0, 0], [7, 7]), Rect::new([9, 9], [20, 20])].map(|camera| {
        let viewers = [Viewer::new(Eye::at(camera.center()).range(9.0))];
        let (mut viewport, mut alone) = (Viewport::new(), shared.clone());
        viewport.set_viewers(&viewers).unwrap();
        alone.set_viewers(&viewers).unwrap();
        let frame = viewport.frame(&mut shared, &scene, camera).unwrap();
        assert_eq!(sizes(&frame), sizes(&alone.frame(&scene, camera).unwrap()));
        let revision = frame.lights.shapes_revision;
        (viewport, camera, revision)
    });
    for (viewport, camera, revision) in &mut players {
        let frame = viewport.frame(&mut shared, &scene, *camera).unwrap();
        assert_eq!(frame.lights.shapes_revision, *revision);
    }
}

#[test]
fn batches_equal_single_questions() {
    let random = &mut Rng::with_seed(4);
    let scene = partly_moving(&clutter(random, 20), 15, 0.0);
    let mut lighting = lamps_and_sun(random);
    let points = Vec::from_iter((0..200).map(|_| anywhere(random)));
    let levels = lighting.light_at_each(&scene, &points).unwrap();
    for (&point, level) in points.iter().zip(levels) {
        assert_eq!(lighting.light_at(&scene, point), Ok(level));
    }
    let viewer = |(index, at)| {
        let eye = Eye::at(at).range([7.0, 40.0][index % 2]).height([0.0, 0.0, 1.5][index % 3]);
        Viewer::new(eye).threshold(0.15).darkvision([0.0, 0.0, 0.0, 0.0, 3.0][index % 5])
    };
    let viewers = Vec::from_iter(points[..20].iter().enumerate().map(viewer));
    let target = |(index, at)| match index % 4 {
        0 => Target::at(at).radius(0.4),
        1 => Target::at(at).height(1.5),
        _ => Target::at(at),
    };
    let targets = Vec::from_iter(points[20..].iter().enumerate().map(target));
    let mut pairs = Vec::new();
    for (at, viewer) in viewers.iter().enumerate() {
        let is_perceived = |it: &usize| lighting.perceives(&scene, viewer, &targets[*it]).unwrap();
        pairs.extend((0..targets.len()).filter(is_perceived).map(|target| [at, target]));
    }
    assert!(pairs.len() > 50);
    assert_eq!(lighting.who_perceives_whom(&scene, &viewers, &targets), Ok(pairs));
}
