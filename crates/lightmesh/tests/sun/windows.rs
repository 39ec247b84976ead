//! A frame, and a few questions, look only at a part of the level. They must agree with the whole.

use std::collections::HashSet;

use fastrand::Rng;
use lightmesh::*;

use crate::{block, cast, cutout, lattice, sun};

const TOWN: Rect = Rect { min: Point::ZERO, max: Point::new(300.0, 300.0) };

fn anywhere(rng: &mut Rng) -> Point {
    Point::new(rng.f64(), rng.f64()) * TOWN.extent()
}

fn house(rng: &mut Rng) -> Occluder {
    let height = [2.0, 3.0, 9.0, 40.0, f64::INFINITY][rng.usize(..100).saturating_sub(95)];
    let house = match rng.u8(..8) {
        0 => Occluder::solid(Shape::circle([0, 0], 4.0, 0.01)).height(height).lit(),
        1 => Occluder::wall(Shape::segment([0, 0], [30, 0])).floating(1.0, height),
        _ => block([-2, -1], [2, 1], height).lit(),
    };
    house.placed(Transform::pose(anywhere(rng), rng.f64() * 7.0))
}

fn tree(rng: &mut Rng, picture: &Texture) -> Sprite {
    let shadows = [SpriteShadow::Turned, SpriteShadow::PINNED, SpriteShadow::Drop { height: 9.0 }];
    let tree = Sprite::new(picture.clone(), anywhere(rng), [4, 7]).root([0.5, rng.f64()]);
    tree.shadow(rng.choice(shadows).unwrap()).taking_shade()
}

/// Each triangle of each mesh that has a corner or the middle of a side in `area`, with its values.
fn triangles_in(meshes: &SunMeshes, area: Rect) -> HashSet<[[u32; 4]; 3]> {
    let outlines = meshes.outlines.triangles().map(|it| it.map(|v| (v.position, v.edge, 0)));
    let place = |v: SilhouetteVertex| (meshes.shading.place(&v), v.height, 1);
    let silhouettes = meshes.silhouettes.triangles().map(|it| it.map(place));
    let roofs = meshes.roofs.triangles().map(|it| it.map(|v| (v.position, v.shade, 2)));
    let sprites = meshes.sprites.triangles().map(|it| it.map(|v| (v.position, v.shade, 3)));
    let all = outlines.chain(silhouettes).chain(roofs).chain(sprites);
    all.filter(|corners| {
        let [a, b, c] = corners.map(|corner| corner.0.into_point());
        [a, b, c, (a + b) / 2.0, (b + c) / 2.0, (c + a) / 2.0].iter().any(|it| area.contains(it))
    })
    .map(|it| it.map(|([x, y], value, mesh)| [x.to_bits(), y.to_bits(), value.to_bits(), mesh]))
    .collect()
}

#[test]
fn frames_and_first_questions_agree_with_a_fresh_whole() {
    let (rng, picture) = (&mut Rng::with_seed(9), cutout([8, 8], |u, v| u + v > 0.6));
    let mut scene =
        Scene::bounded(TOWN.padded(40.0), (0..600).map(|_| house(rng)).collect::<Vec<_>>())
            .unwrap();
    let (mut lighting, mut center, mut shaded) = (Lighting::new(), TOWN.center(), 0);
    lighting.sun_mut().set_sprites((0..400).map(|_| tree(rng, &picture))).unwrap();
    for step in 0..200 {
        let id = rng.choice(scene.occluders().map(|(id, _)| id).collect::<Vec<_>>()).unwrap();
        let sun = sun(rng.f64() * 360.0, rng.f64() * 60.0 - 5.0).softness(rng.u8(0..2).into());
        match if step == 0 { 0 } else { rng.u8(0..7) } {
            0 => lighting.sun_mut().set_sun(sun).unwrap(),
            1 => scene.place(id, Transform::pose(center, rng.f64())).unwrap(),
            2 => drop(scene.remove(id).unwrap()),
            3 => drop(scene.add(house(rng).placed(Transform::at(center))).unwrap()),
            4 => {
                let tree = Sprite { position: center, ..tree(rng, &picture) };
                lighting.sun_mut().set_sprite(rng.usize(..400), tree).unwrap();
            }
            5 => center = anywhere(rng),
            _ => center.x += 3.0,
        }
        let mut whole = SunShadows::default();
        whole.set_sun(lighting.sun().sun().cloned()).unwrap();
        whole.set_sprites(lighting.sun().sprites().to_vec()).unwrap();
        whole.update(&scene);
        // So many questions are answered from a grid, and not from the tree.
        lattice(TOWN, 10.0).for_each(|point| _ = whole.shade(point));

        let area = Rect::new(center, center).padded(15.0);
        let part = lighting.frame(&scene, area).unwrap().sun;
        assert!(triangles_in(part, area) == triangles_in(whole.meshes(), area), "step {step}");
        assert!(8 * part.outlines.indices.len() <= whole.meshes().outlines.indices.len());
        for point in lattice(area, 6.0) {
            assert_eq!(lighting.sun().shade(point), whole.shade(point), "step {step} at {point}");
            shaded += usize::from(whole.sun().is_some_and(Sun::is_up) && whole.in_shade(point));
        }
    }
    assert!((500..4000).contains(&shaded), "{shaded}");
}

#[test]
fn an_edit_far_off_screen_leaves_the_frame_alone() {
    let mut scene = Scene::bounded(TOWN, [block([5, 5], [7, 7], 2.0)]).unwrap();
    let mut lighting = Lighting::new();
    lighting.sun_mut().set_sun(sun(0.0, 45.0).default_height(2.0)).unwrap();
    let mut revision = |scene: &Scene| {
        lighting.frame(scene, Rect::new([0, 0], [20, 20])).unwrap().sun.outlines.revision
    };
    let first = revision(&scene);
    let far = scene.add(block([200, 5], [202, 7], 2.0)).unwrap();
    assert_eq!(revision(&scene), first);
    scene.place(far, Transform::at([-190, 0])).unwrap();
    assert_ne!(revision(&scene), first);
}

#[test]
fn long_parallel_walls_shade_what_each_does_alone() {
    let fence = |k: u32| {
        let x = f64::from(k) * 3.0;
        Occluder::wall(Shape::segment([x, 0.0], [x + 200.0, 150.0])).height(1.0 + f64::from(k % 3))
    };
    for direction in [0.0, 36.5, 38.0, 127.0, 290.0] {
        let sun = sun(direction, 60.0).softness(0.2);
        let all = cast((0..40).map(fence), sun.clone());
        let each: Vec<_> = (0..40).map(|k| cast([fence(k)], sun.clone())).collect();
        let (mut lighting, area) = (Lighting::new(), Rect::new([195, 145], [215, 155]));
        lighting.sun_mut().set_sun(sun.clone()).unwrap();
        let part = lighting.frame(&Scene::new((0..40).map(fence)).unwrap(), area).unwrap().sun;
        assert!(triangles_in(part, area) == triangles_in(all.meshes(), area));
        assert!(
            (1..all.meshes().outlines.indices.len() / 2).contains(&part.outlines.indices.len())
        );
        let mut shaded = 0;
        for point in lattice(Rect::new([90, 60], [150, 80]), 1.0) {
            let darkest = each.iter().map(|it| it.shade(point)).fold(0.0, f32::max);
            assert_eq!(all.shade(point), darkest, "{direction} at {point}");
            shaded += usize::from(darkest > 0.0);
        }
        assert!((100..1100).contains(&shaded), "{shaded}");
    }
}
