use i_triangle::i_overlay::core::fill_rule::FillRule;
use i_triangle::i_overlay::float::simplify::SimplifyShape;
use i_triangle::i_overlay::i_shape::float::area::Area;
use lightmesh::*;

use crate::{assert_near, block, cutout, lattice, sun};

const ROOT: Point = Point::new(3.0, -2.0);

fn stand(sprites: impl IntoIterator<Item = Sprite>, sun: Sun, y_down: bool) -> SunShadows {
    let mut shadows = SunShadows::default();
    shadows.set_sun(sun).unwrap();
    shadows.set_sprites(sprites).unwrap();
    shadows.set_y_down(y_down);
    shadows.update(&Scene::new([]).unwrap());
    shadows
}

/// Opaque all over, 2 wide and 4 tall.
fn slab(shadow: SpriteShadow) -> Sprite {
    Sprite::new(cutout([4, 4], |_, _| true), ROOT, [2, 4]).shadow(shadow)
}

/// A pole with a flag to the right of its top.
fn flag() -> Texture {
    cutout([40, 40], |u, v| (0.4..0.6).contains(&u) || (u > 0.5 && v < 0.25))
}

fn union_area(quads: &[[f32; 2]]) -> f64 {
    let wound =
        |quad: &[[f32; 2]]| Shape::polygon(quad).rings().flatten().map(|&p| p.into()).collect();
    let rings: Vec<Vec<[f64; 2]>> = quads.chunks(4).map(wound).collect();
    rings.simplify_shape(FillRule::NonZero).area()
}

fn shaded_area(shadows: &SunShadows) -> f64 {
    let points = lattice(Rect::new(ROOT, ROOT).padded(6.0), 0.08);
    points.map(|point| f64::from(shadows.ground_shade(point))).sum::<f64>() * 0.08 * 0.08
}

#[test]
fn a_turned_shadow_is_the_sprite_turned_and_stretched_about_its_root() {
    let atlas =
        cutout([80, 40], |u, v| u < 0.5 || flag().alpha([(2.0 * u - 1.0) as f32, v as f32]) > 0.5);
    let mut rng = fastrand::Rng::with_seed(1);
    let mut shaded = 0;
    for _ in 0..100 {
        let mut sprite = Sprite::new(atlas.clone(), ROOT, [1.0 + rng.f64() * 3.0, 4.0]);
        sprite = sprite.frame([40, 0, 40, 40]).root([0.45, 0.9]).shadow(SpriteShadow::Turned);
        (sprite.angle, sprite.flip) = (rng.f64() * 7.0, [rng.bool(), rng.bool()]);
        let (sun, y_down) = (sun(rng.f64() * 360.0, 25.0 + rng.f64() * 40.0), rng.bool());
        let shadows = stand([sprite.clone()], sun.clone(), y_down);
        let (d, k) = (Point::from_angle(sun.shadow_direction), 1.0 / sun.elevation.tan());
        let up = if y_down { -90.0 } else { 90.0_f64 };
        let turn = Transform::IDENTITY.rotated(sun.shadow_direction - up.to_radians());
        for pixel in lattice(Rect::new([0.01, 0.01], [39.9, 39.9]), 1.3) {
            let turned = turn.apply(sprite.placement(y_down).apply(pixel) - ROOT);
            let stretched = turned + d * ((k - 1.0) * d.dot(turned));
            let wanted = flag().alpha((pixel / 40.0).into());
            assert_near(shadows.ground_shade(ROOT + stretched), wanted.into(), 1e-3);
            shaded += usize::from(wanted > 0.5);
        }
    }
    assert!(shaded > 10_000);
}

#[test]
fn sprites_stand_upright_on_screen_and_flip_about_their_roots() {
    let top_right = |flip, y_down| {
        let sprite = Sprite { flip, ..slab(SpriteShadow::None) };
        sprite.placement(y_down).apply([4, 0]) - ROOT
    };
    assert_eq!(top_right([false, false], false), Point::new(1.0, 4.0));
    assert_eq!(top_right([false, false], true), Point::new(1.0, -4.0));
    assert_eq!(top_right([true, false], false), Point::new(-1.0, 4.0));
    assert_eq!(top_right([false, true], false), Point::new(1.0, -4.0));
}

#[test]
fn a_pinned_shadow_stays_attached_and_thick_at_every_degree() {
    let mut areas = Vec::new();
    for degree in 0..=360 {
        let shadows = stand([slab(SpriteShadow::PINNED)], sun(degree.into(), 45.0), false);
        let SunMeshes { silhouettes, shading, .. } = shadows.meshes();
        let placed: Vec<_> = silhouettes.vertices.iter().map(|v| shading.place(v)).collect();
        assert!(placed.contains(&[2.0, -2.0]) && placed.contains(&[4.0, -2.0]), "{degree}°");
        // From the root to the tip there is no gap, and the width never falls below 0.89.
        let along = Point::from_angle(f64::from(degree).to_radians());
        for step in 1..40 {
            assert_eq!(
                shadows.ground_shade(ROOT + along * (f64::from(step) / 10.0)),
                1.0,
                "{degree}°"
            );
        }
        for side in [-0.44, 0.44] {
            assert_eq!(
                shadows.ground_shade(ROOT + along * 2.0 + along.left() * side),
                1.0,
                "{degree}°"
            );
        }
        areas.push(union_area(&placed));
    }
    for (degree, wanted) in [(0, 4.0), (45, 32_f64.sqrt()), (90, 8.0), (180, 4.0), (270, 8.0)] {
        assert_near(areas[degree], wanted, 1e-4);
    }
    // The wider card's area is 8 sin θ, which changes by up to 0.14 a degree.
    assert!(areas.windows(2).all(|pair| (pair[1] - pair[0]).abs() < 0.14), "{areas:?}");
}

#[test]
fn a_pinned_shadow_never_jumps_to_its_mirror_image() {
    let sprite = Sprite { angle: 0.3, ..Sprite::new(flag(), ROOT, [4, 4]) };
    let (scene, mut shadows) = (Scene::new([]).unwrap(), stand([sprite], sun(0.0, 45.0), false));
    for degree in 1..=360 {
        let before = shadows.meshes().clone();
        shadows.set_sun(sun(degree.into(), 45.0)).unwrap();
        shadows.update(&scene);
        let SunMeshes { silhouettes, shading, .. } = shadows.meshes();
        assert_eq!(silhouettes.vertices, before.silhouettes.vertices);
        for vertex in &silhouettes.vertices {
            let step =
                shading.place(vertex).into_point() - before.shading.place(vertex).into_point();
            // A tip swings on an arm of 4. The second card's corners, within 2.2 of the root, also
            // move in by up to 6 times that for each radian. A mirror would move them by 2 or more.
            let most = if vertex.narrowing == [0.0; 2] { 4.0 } else { 4.0 + 6.0 * 2.2 };
            assert!(step.length() <= most * 1_f64.to_radians(), "{degree}°");
        }
    }
}

#[test]
fn a_round_foot_has_no_corners_to_swing_out() {
    let mut areas = Vec::new();
    for degree in 0..=360 {
        let [plain, round] = [SpriteShadow::Turned, SpriteShadow::RoundFoot]
            .map(|kind| stand([slab(kind)], sun(degree.into(), 45.0), false));
        let along = Point::from_angle(f64::from(degree).to_radians());
        for side in [-0.9, 0.9] {
            let corner = ROOT + along * 0.1 + along.left() * side;
            assert_eq!([plain.ground_shade(corner), round.ground_shade(corner)], [1.0, 0.0]);
        }
        assert!(round.ground_shade(ROOT + along * 0.03) > 0.9, "{degree}°");
        areas.push(shaded_area(&round));
    }
    assert!(areas.iter().all(|area| (7.2..7.6).contains(area)), "{areas:?}");
}

#[test]
fn masks_and_blobs_can_be_replaced() {
    let left_half = cutout([20, 20], |u, _| u < 0.5);
    let sun = Sun { foot_mask: Some(left_half.clone()), blob: Some(left_half), ..sun(90.0, 45.0) };
    for kind in [SpriteShadow::RoundFoot, SpriteShadow::Blob { radii: [1.0, 1.0] }] {
        let shadows = stand([slab(kind)], sun.clone(), false);
        assert_eq!([2.1, 3.9].map(|x| shadows.ground_shade([x, -1.9])), [1.0, 0.0]);
    }
    let soft = Sun { foot_mask: Some(round_foot(0.5)), ..sun };
    assert_near(
        stand([slab(SpriteShadow::RoundFoot)], soft, false).ground_shade([3.75, 1.0]),
        0.5,
        0.03,
    );
}

#[test]
fn drops_and_blobs_fall_where_they_should() {
    let drop = stand([slab(SpriteShadow::Drop { height: 10.0 })], sun(0.0, 45.0), false);
    assert_eq!(
        [11.9, 12.1, 13.9, 14.1].map(|x| drop.in_shade([x, 1.9])),
        [false, true, true, false]
    );
    let capped =
        stand([slab(SpriteShadow::Drop { height: 10.0 })], sun(0.0, 1.0).max_length(5.0), false);
    assert!(capped.in_shade([8, 0]) && !capped.in_shade([9.1, 0.0]));

    let blob = stand([slab(SpriteShadow::Blob { radii: [4.0, 1.0] })], sun(0.0, 45.0), false);
    assert_eq!(blob.ground_shade(ROOT), 1.0);
    assert_near(blob.ground_shade([6.0, -2.0]), 0.5, 0.05);
    assert_near(blob.ground_shade([3.0, -2.75]), 0.5, 0.05);
    assert_eq!(blob.ground_shade([6.5, -2.8]), 0.0);
}

#[test]
fn a_shadow_fades_from_the_root() {
    let sprite = Sprite { shadow_opacity: 0.5, ..slab(SpriteShadow::PINNED) };
    let shadows = stand([sprite], sun(-90.0, 45.0).falloff(0.2), false);
    assert_near(shadows.shade([3, -5]), 0.5 * 0.4, 1e-5);
    assert_near(shadows.sunlight([3, -5]).g, 0.8, 1e-5);
}

#[test]
fn no_sprite_is_darkened_by_its_own_shadow() {
    let sprite = Sprite::new(flag(), ROOT, [4, 4]).taking_shade();
    for degree in (0..360).step_by(5) {
        let shadows = stand([sprite.clone()], sun(degree.into(), 30.0), false);
        assert!((0..39).all(|step| shadows.shade([3.0, -1.95 + f64::from(step) / 10.0]) == 0.0));
    }
    // Where the picture is clear, the ground shows.
    let shadows = stand([sprite], sun(60.0, 45.0), false);
    assert_eq!(shadows.shade(ROOT + Point::from_angle(60_f64.to_radians()) * 2.0), 1.0);
}

#[test]
fn an_upright_sprite_takes_the_shade_that_its_root_stands_in() {
    let scene = Scene::new([block([-9, -3], [-8, -1], 20.0)]).unwrap();
    let head = |sprites: Vec<Sprite>, scene: &Scene| {
        let mut shadows = stand(sprites, sun(0.0, 45.0), false);
        shadows.update(scene);
        shadows.shade([3.0, 1.5])
    };
    let person = slab(SpriteShadow::PINNED);
    let decal = slab(SpriteShadow::None);
    assert_eq!(head(vec![person.clone()], &scene), 1.0);
    assert_eq!(head(vec![decal.clone()], &scene), 0.0);
    assert_eq!(head(vec![decal.taking_shade()], &scene), 1.0);
    let tree = Sprite { position: Point::new(0.0, -2.0), ..person.clone() };
    assert_eq!(head(vec![person, tree], &Scene::new([]).unwrap()), 1.0);
}

#[test]
fn sprites_are_drawn_from_back_to_front_and_their_shadows_by_atlas() {
    let atlases = [flag(), flag()];
    let sprite = |i: i32| Sprite::new(atlases[i as usize % 2].clone(), [i, (i * 7) % 10], [1, 1]);
    let bird = Sprite { layer: 1, ..Sprite::new(atlases[0].clone(), [0, 5], [1, 1]) };
    for (y_down, wanted) in
        [(false, [9, 8, 7, 6, 5, 4, 3, 2, 1, 0, 5]), (true, [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 5])]
    {
        let shadows =
            stand([bird.clone()].into_iter().chain((0..10).map(sprite)), sun(0.0, 45.0), y_down);
        let SunMeshes { sprites, silhouettes, .. } = shadows.meshes();
        let feet: Vec<_> =
            sprites.vertices.chunks(4).map(|quad| quad[2].position[1] as i32).collect();
        assert_eq!(feet, wanted);
        assert_eq!(silhouettes.batches.len(), 2);
    }
}
