//! What a change costs, and what a bad one does.

use lightmesh::*;

use crate::{block, cutout, lattice, sun};

fn revisions(shadows: &SunShadows) -> [u64; 4] {
    let SunMeshes { outlines, silhouettes, roofs, sprites, .. } = shadows.meshes();
    [outlines.revision, silhouettes.revision, roofs.revision, sprites.revision]
}

fn person(x: i32) -> Sprite {
    Sprite::new(cutout([2, 2], |_, _| true), [x, -2], [1, 2])
}

fn street() -> (Scene, SunShadows) {
    let houses = (0..20).map(|i| block([5 * i, 0], [5 * i + 3, 4], 3.0).lit());
    let scene = Scene::bounded(Rect::new([-10, -10], [110, 20]), houses).unwrap();
    let mut shadows = SunShadows::default();
    shadows.set_sun(sun(20.0, 60.0)).unwrap();
    shadows.set_sprites((0..20).map(|i| person(4 * i).taking_shade())).unwrap();
    shadows.update(&scene);
    (scene, shadows)
}

#[test]
fn only_what_changed_is_remade() {
    let (mut scene, mut shadows) = street();
    let mut changed = |scene: &Scene, edit: &dyn Fn(&mut SunShadows) -> Result<(), Error>| {
        let before = revisions(&shadows);
        edit(&mut shadows).unwrap();
        shadows.update(scene);
        [0, 1, 2, 3].map(|mesh| revisions(&shadows)[mesh] != before[mesh])
    };
    assert_eq!(changed(&scene, &|s| s.set_sun(sun(20.0, 60.0))), [false; 4]);
    assert_eq!(changed(&scene, &|s| s.set_sprites(s.sprites().to_vec())), [false; 4]);
    assert_eq!(changed(&scene, &|s| s.set_sun(sun(21.0, 60.0))), [true, false, false, false]);
    assert_eq!(changed(&scene, &|s| s.set_sprite(0, person(1))), [false, true, false, true]);
    scene.add(block([0, 10], [1, 11], 1.0)).unwrap();
    assert_eq!(changed(&scene, &|_| Ok(())), [true, false, true, false]);
}

#[test]
fn a_warm_day_allocates_nothing() {
    let (scene, mut shadows) = street();
    let mut day = || {
        for degree in (0..360).step_by(10) {
            shadows.set_sun(sun(degree.into(), 30.0).softness(0.2)).unwrap();
            let position = Point::new(degree.into(), 0.0) / 4.0;
            shadows.set_sprite(3, Sprite { position, ..shadows.sprites()[3].clone() }).unwrap();
            shadows.update(&scene);
            assert_eq!(shadows.ground_shade([1, 1]), 1.0);
        }
    };
    day();
    assert_eq!(allocation_counter::measure(day).count_total, 0);
}

#[test]
fn any_run_of_edits_ends_as_a_fresh_start_would() {
    let mut rng = fastrand::Rng::with_seed(5);
    let (mut scene, mut shadows) = street();
    let mut y_down = false;
    for _ in 0..150 {
        let id = rng.choice(scene.occluders().map(|(id, _)| id).collect::<Vec<_>>()).unwrap();
        let sun = sun(rng.f64() * 360.0, rng.f64() * 80.0 - 20.0).softness(rng.u8(0..2).into());
        match rng.u8(0..8) {
            0 => shadows.set_sun(sun).unwrap(),
            1 => shadows.set_sun(sun.outlines(Outlines::Hull).max_length(2.0)).unwrap(),
            2 => scene.place(id, Transform::at([rng.f64(), rng.f64() * 5.0])).unwrap(),
            3 => scene.set_open(id, rng.bool()).unwrap(),
            4 => {
                scene.remove(id).unwrap();
                let arrow = Shape::polygon([[0, 0], [4, 2], [0, 4], [rng.i32(1..4), 2]]);
                scene.add(Occluder::solid(arrow).height(9.0)).unwrap();
            }
            5 => shadows.set_sprites((0..rng.i32(0..9)).map(|i| person(i).taking_shade())).unwrap(),
            6 => y_down = !y_down,
            _ => shadows.set_sun(None).unwrap(),
        }
        let mut fresh = SunShadows::default();
        fresh.set_sun(shadows.sun().cloned()).unwrap();
        fresh.set_sprites(shadows.sprites().to_vec()).unwrap();
        for shadows in [&mut shadows, &mut fresh] {
            shadows.set_y_down(y_down);
            shadows.update(&scene);
        }
        assert_eq!(shadows.meshes().outlines.vertices, fresh.meshes().outlines.vertices);
        for point in lattice(Rect::new([-5, -8], [40, 12]), 1.0) {
            assert_eq!(shadows.sunlight(point), fresh.sunlight(point));
        }
    }
}

#[test]
fn bad_numbers_are_named_and_change_nothing() {
    let (scene, mut shadows) = street();
    let before = revisions(&shadows);
    let errors = [
        (
            shadows.set_sun(sun(0.0, 91.0)),
            "the elevation in degrees is 91.0; it must be from -90 to 90",
        ),
        (shadows.set_sun(sun(f64::NAN, 9.0)), "the shadow direction is NaN"),
        (shadows.set_sun(sun(0.0, 9.0).softness(-1.0)), "the softness is -1.0"),
        (shadows.set_sun(sun(0.0, 9.0).max_length(f64::NAN)), "the maximum length is NaN"),
        (shadows.set_sprites([person(0), person(0).frame([1, 0, 2, 2])]), "sprite 1: the frame is"),
        (shadows.set_sprite(2, person(0).root([f64::NAN, 0.0])), "sprite 2: the root is"),
        (shadows.set_sprite(20, person(0)), "the sprite's index is 20"),
    ];
    for (result, start) in errors {
        let message = result.unwrap_err().to_string();
        assert!(message.starts_with(start), "{message}");
    }
    shadows.update(&scene);
    assert_eq!((revisions(&shadows), shadows.sprites().len()), (before, 20));
    assert_eq!(shadows.shade([f64::NAN, f64::INFINITY]), 0.0);
}

#[test]
fn degenerate_and_extreme_casters_give_finite_meshes() {
    let squashed = Transform::IDENTITY.scaled([0, 1]);
    let casters = [
        Occluder::solid(Shape::polygon([[0; 2]; 0])),
        Occluder::wall(Shape::polyline([[1, 1]])),
        Occluder::solid(Shape::polygon([[1, 1], [1, 1], [1, 1]])).lit(),
        Occluder::solid(Shape::polygon([[0, 0], [1, 1], [2, 2]])).lit(),
        Occluder::wall(Shape::segment([2, 2], [2, 2])).one_way(Side::Left),
        block([0, 0], [1, 1], 1e300).lit().placed(squashed),
        Occluder::solid(Shape::polygon([
            [0.0, 0.0],
            [1e-300, 0.0],
            [0.0, 1e-300],
            [1e-301, 1e-301],
        ])),
        Occluder::solid(Shape::polygon([[-1e15, 0.0], [1e15, 0.0], [0.0, 1e15], [0.0, 1.0]])),
    ];
    for caster in casters {
        let frame = Shape::polygon((0..9).map(|i| Point::from_angle(i.into()) * 9.0));
        let scene =
            Scene::bounded(Rect::new([-9, -9], [9, 9]), [caster, Occluder::wall(frame)]).unwrap();
        for (elevation, outlines) in
            [(0.0, Outlines::Exact), (90.0, Outlines::Exact), (9.0, Outlines::Hull)]
        {
            let sun = sun(10.0, elevation).softness(1.0).outlines(outlines);
            let mut shadows = SunShadows::new(&scene, sun).unwrap();
            shadows.set_sprites([Sprite { size: [0.0; 2], ..person(0).taking_shade() }]).unwrap();
            shadows.update(&scene);
            let vertices = &shadows.meshes().outlines.vertices;
            assert!(vertices.iter().flat_map(|vertex| vertex.position).all(f32::is_finite));
            assert!((0.0..=1.0).contains(&shadows.shade([0.5, 0.5])));
        }
    }
}
