//! The meshes, and what is kept from one frame to the next.

use std::collections::HashSet;

use fastrand::Rng;
use lightmesh::{
    Color, IntoPoint, LightMesh, Lighting, Occluder, Point, Rect, Scene, Shape, Transform,
};

use crate::{BOUNDS, anywhere, block, clutter, even_light, lit_by, tiles};

fn triangles(mesh: &LightMesh) -> impl Iterator<Item = [Point; 3]> {
    let corner = |index: u32| mesh.vertices[index as usize].position.into_point() + mesh.origin;
    mesh.indices.as_chunks().0.iter().map(move |corners: &[u32; 3]| corners.map(corner))
}

#[test]
fn triangles_and_patches_add_up_to_the_light_level() {
    let mut random = Rng::with_seed(5);
    for round in 0..30 {
        let occluders =
            if round % 2 == 0 { clutter(&mut random, 30) } else { tiles(&mut random, 40) };
        let scene = Scene::bounded(BOUNDS, occluders).unwrap();
        let light =
            even_light(anywhere(&mut random), 16.0).source_radius(f64::from(round % 3)).soak(1.0);
        let mut lighting = lit_by(if round % 5 == 0 { light.spot(1.0, 2.0, 4.0) } else { light });
        let mesh = lighting.frame(&scene, BOUNDS).unwrap().lights.clone();
        for point in std::iter::repeat_with(|| anywhere(&mut random)).take(200) {
            let holds = |ring: &[Point]| {
                (0..ring.len())
                    .all(|k| (ring[k] - point).cross(ring[(k + 1) % ring.len()] - point) >= 0.0)
            };
            let patches =
                mesh.patches.iter().filter(|it| holds(&it.corners.map(IntoPoint::into_point)));
            let share = triangles(&mesh).filter(|it| holds(it)).count() as f32
                + patches.map(|patch| patch.weight(point.into())).sum::<f32>();
            let drawn =
                mesh.lights.iter().map(|it| it.shine(point.into(), 0.0) * share).sum::<f32>();
            let level = lighting.light_at(&scene, point).unwrap().g;
            assert!((drawn - level).abs() < 0.004, "round {round} at {point}: {drawn} and {level}");
        }
    }
}

#[test]
fn triangles_meet_along_whole_edges() {
    let mut random = Rng::with_seed(6);
    for _ in 0..30 {
        let scene = Scene::bounded(BOUNDS, clutter(&mut random, 30)).unwrap();
        let mut lighting = lit_by(even_light(anywhere(&mut random), 16.0));
        let mesh = lighting.frame(&scene, BOUNDS).unwrap().lights;
        let sides = |&[a, b, c]: &[u32; 3]| [(a, b), (b, c), (c, a)];
        let edges: HashSet<_> = mesh.indices.as_chunks().0.iter().flat_map(sides).collect();
        // Only the outline may have a triangle on one side alone.
        for &(from, to) in edges.iter().filter(|&&(from, to)| !edges.contains(&(to, from))) {
            let outline = &mesh.outlines[0];
            assert!(
                to == from + 1 || (from + 1, to) == (outline.end, outline.start),
                "{from} to {to}"
            );
        }
    }
}

fn revisions(lighting: &mut Lighting, scene: &Scene) -> [u64; 2] {
    let mesh = lighting.frame(scene, BOUNDS).unwrap().lights;
    [mesh.lights_revision, mesh.shapes_revision]
}

#[test]
fn only_what_has_changed_is_remade() {
    let mut scene = Scene::bounded(BOUNDS, [block([8, 8], [9, 9])]).unwrap();
    let mut lighting = Lighting::new();
    let id = lighting.add(even_light([5, 5], 10.0).source_radius(1.0)).unwrap();
    let first = revisions(&mut lighting, &scene);
    assert_eq!(revisions(&mut lighting, &scene), first);

    lighting.edit(id, |light| light.color = Color::grey(0.3)).unwrap();
    let flickered = revisions(&mut lighting, &scene);
    assert!(flickered[0] != first[0] && flickered[1] == first[1]);

    let far = scene.add(block([30, 30], [31, 31])).unwrap();
    assert_eq!(revisions(&mut lighting, &scene), flickered);
    scene.place(far, Transform::at([-24, -27])).unwrap();
    assert_ne!(revisions(&mut lighting, &scene)[1], flickered[1]);
}

#[test]
fn a_wall_that_only_the_rim_of_the_source_sees_still_counts() {
    let mut scene = Scene::new([Occluder::wall(Shape::segment([10, 0], [10, -30]))]).unwrap();
    let mut lighting = lit_by(even_light([0, 0], 50.0).source_radius(2.0));
    assert!(lighting.light_at(&scene, [30, -2]).unwrap().g > 0.1);
    scene.add(Occluder::wall(Shape::segment([25.0, -0.5], [25.0, -9.0]))).unwrap();
    assert_eq!(lighting.light_at(&scene, [30, -2]).unwrap().g, 0.0);
}

#[test]
fn lights_off_screen_are_left_out_but_still_answer() {
    let (scene, mut lighting) = (Scene::new([]).unwrap(), lit_by(even_light([500, 0], 10.0)));
    lighting.add(even_light([-5, 20], 10.0)).unwrap();
    lighting.add(even_light([20, 20], 10.0).intensity(0.0)).unwrap();
    assert_eq!(lighting.frame(&scene, BOUNDS).unwrap().lights.lights.len(), 1);
    assert_eq!(lighting.levels().light_at([501, 0]), Color::BLACK);
    assert_eq!(lighting.light_at(&scene, [501, 0]).unwrap(), Color::WHITE);
}

#[test]
fn far_places_keep_their_precision() {
    let far = Point::new(500_000.0, 5_400_000.0);
    let corner = far + Point::new(1.001, 1.002);
    let scene =
        Scene::new([Occluder::wall(Shape::segment(corner, far + Point::new(1.0, -1.0)))]).unwrap();
    let mut lighting = lit_by(even_light(far, 5.0));
    let mesh = lighting.frame(&scene, Rect::new(far, far).padded(5.0)).unwrap().lights;
    assert!(triangles(mesh).flatten().any(|point| (point - corner).length() < 1e-5));
}

#[test]
fn a_warm_frame_of_moving_lights_allocates_nothing() {
    let scene = Scene::bounded(BOUNDS, tiles(&mut Rng::with_seed(7), 60)).unwrap();
    let mut lighting = Lighting::new();
    let ids = [0.0, 0.8]
        .map(|radius| lighting.add(even_light([0, 0], 12.0).source_radius(radius)).unwrap());
    let mut walk = || {
        for step in 0..40 {
            let position = Point::new(f64::from(step) + 0.5, 20.3);
            ids.iter()
                .for_each(|&id| lighting.edit(id, |light| light.position = position).unwrap());
            lighting.frame(&scene, BOUNDS).unwrap();
        }
    };
    (0..3).for_each(|_| walk());
    assert_eq!(allocation_counter::measure(walk).count_total, 0);
}

#[test]
fn many_lights_that_come_go_and_move_equal_each_light_alone() {
    let mut random = Rng::with_seed(8);
    let scene = Scene::bounded(BOUNDS, clutter(&mut random, 20)).unwrap();
    let (mut lighting, mut ids) = (Lighting::new(), Vec::new());
    for round in 0..12 {
        for _ in 0..150 {
            let light = even_light(anywhere(&mut random), 0.5 + 4.0 * random.f64());
            let light = light.source_radius(f64::from(random.u8(..2)) * 0.2);
            match (random.u8(..4), random.usize(..ids.len().max(1))) {
                (0, old) if !ids.is_empty() => drop(lighting.remove(ids.swap_remove(old)).unwrap()),
                (1, old) if !ids.is_empty() => lighting.set(ids[old], light).unwrap(),
                _ => ids.push(lighting.add(light).unwrap()),
            }
        }
        let area = if round % 2 == 1 { BOUNDS } else { Rect::new([5, 5], [12, 9]) };
        let point = area.center() + Point::new(random.f64(), random.f64());
        let (mut corners, mut patches, mut shining) = (Vec::new(), 0, Vec::new());
        for (id, light) in lighting.lights() {
            let mut alone = lit_by(light.clone());
            let mesh = alone.frame(&scene, area).unwrap().lights;
            corners.extend(triangles(mesh));
            patches += mesh.patches.len();
            shining.extend(alone.lights_at(&scene, point).unwrap().map(|(_, color)| (id, color)));
        }
        let mesh = lighting.frame(&scene, area).unwrap().lights;
        assert!(triangles(mesh).eq(corners) && mesh.patches.len() == patches, "round {round}");
        assert!(round < 11 || mesh.lights.len() > 256);
        for (light, [outlines, patches]) in (0_u16..).zip(&mesh.parts) {
            let first = mesh.outlines[outlines.start as usize].start as usize;
            let patches = &mesh.patches[patches.start as usize..patches.end as usize];
            let mut named = patches.iter().map(|it| it.light).chain([mesh.vertices[first].light]);
            assert!(named.all(|it| it == f32::from(light)));
        }
        assert!(lighting.lights_at(&scene, point).unwrap().eq(shining));
    }
}
