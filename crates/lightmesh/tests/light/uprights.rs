//! Sprites that stand: the light that they take, and the shadows that they cast from lamps.

use fastrand::Rng;
use lightmesh::{
    Bounce, Card, CardKind, Color, Eye, Image, IntoPoint, Lighting, Occluder, Point, Scene, Shape,
    Sprite, SpriteShadow, Sun, Viewer,
};

use crate::{BOUNDS, anywhere, block, even_light, lit_by, partly_moving};

/// An opaque board, 2 wide and 3 high.
fn board(at: impl IntoPoint) -> Sprite {
    Sprite::new(Image::from_fn([64, 96], |_, _| [255; 4]).unwrap().into(), at, [2, 3])
}

fn with(mut lighting: Lighting, sprites: impl IntoIterator<Item = Sprite>) -> Lighting {
    lighting.sun_mut().set_sprites(sprites).unwrap();
    lighting
}

fn cards(scene: &Scene, lighting: &mut Lighting) -> Vec<Card> {
    lighting.frame(scene, BOUNDS).unwrap().cards.cards.clone()
}

#[test]
fn a_silhouette_lies_where_lines_from_the_lamp_meet_the_sprite() {
    let (scene, mut random, mut shaded) = (partly_moving(&[], 0, 0.0), Rng::with_seed(3), 0);
    for case in 0..60 {
        let (lamp, root, height) =
            (anywhere(&mut random), anywhere(&mut random), 1.0 + 9.0 * random.f64());
        let is_turned = case % 4 < 2;
let shadow = if is_turned { SpriteShadow::Turned } else { SpriteShadow::Pinned { thickness: 0.0 } };
        let mut lighting = with(lit_by(even_light(lamp, 60.0).height(height)), [board(root).shadow(shadow)]);
        lighting.set_y_down(case % 2 == 0);
        let (distance, along) = ((root - lamp).length(), (root - lamp) / (root - lamp).length());
        for _ in (0..200).filter(|_| distance > 1.0) {
            let point = root
                + along * (12.0 * random.f64() - 2.0)
                + along.left() * (6.0 * random.f64() - 3.0);
            // Where the line crosses the plane of the board.
            let normal = if is_turned { along } else { Point::new(0.0, 1.0) };
let share = normal.dot(root - lamp) / normal.dot(point - lamp);
            let (across, up) = (normal.cross(lamp + (point - lamp) * share - root), height * (1.0 - share));
            let depth = (1.0 - across.abs()).min(3.0 - up).min(up);
            if BOUNDS.contains(point) && share > 0.0 && depth.abs() > 0.04 {
                let light = lighting.light_at(&scene, point).unwrap().g;
                assert_eq!(light, f32::from(depth < 0.0), "case {case}, {depth} deep");
                shaded += usize::from(depth > 0.0);
            }
        }
    }
    assert!(shaded > 1000);
}

#[test]
fn a_pinned_silhouette_keeps_a_width_as_its_lamp_goes_round() {
    let (scene, root) = (partly_moving(&[], 0, 0.0), BOUNDS.center());
    let widths = (0..=360).map(|degree| {
        let along = Point::from_angle(f64::from(degree).to_radians());
        let mut lighting = with(lit_by(even_light(root - along * 10.0, 60.0)), [board(root)]);
        let places = (-100..100).map(|step| root + along * 2.0 + along.left() * (f64::from(step) / 50.0));
        places.map(|it| 1.0 - lighting.light_at(&scene, it).unwrap().g).sum::<f32>() / 50.0
    });
    let widths: Vec<_> = widths.collect();
    assert!(widths.windows(2).all(|it| it[0] > 1.0 && (it[0] - it[1]).abs() < 0.1), "{widths:?}");
}

#[test]
fn a_shadow_takes_only_its_own_lamps_light_and_only_once() {
    let scene = partly_moving(&[], 0, 0.0);
    let mut lighting = lit_by(even_light([5, 20], 60.0).color(Color::linear(1.0, 0.0, 0.0)));
    lighting.add(even_light([30, 5], 60.0).color(Color::linear(0.0, 1.0, 0.0))).unwrap();
    let mut lighting =
        with(lighting, [10, 15].map(|x| Sprite { shadow_opacity: 0.75, ..board([x, 20]) }));
    assert_eq!(lighting.light_at(&scene, [30, 20]).unwrap(), Color::linear(0.25, 1.0, 0.0));
    let id = lighting.lights().next().unwrap().0;
    lighting.edit(id, |light| light.silhouettes = false).unwrap();
    assert_eq!(lighting.light_at(&scene, [30, 20]).unwrap(), Color::linear(1.0, 1.0, 0.0));
}

#[test]
fn a_wide_lamp_softens_a_silhouette_more_with_distance() {
    let scene = partly_moving(&[], 0, 0.0);
    let penumbra = |radius: f64, x: f64| {
        let mut lighting = with(
            lit_by(even_light([5, 20], 60.0).height(3.0).source_radius(radius)),
            [board([10, 20])],
        );
        let lights = (0..1000)
            .map(|step| lighting.light_at(&scene, [x, 20.0 + f64::from(step) / 100.0]).unwrap().g);
        lights.filter(|light| (0.05..0.95).contains(light)).count()
    };
    let [hard, near, far] = [penumbra(0.0, 20.0), penumbra(0.5, 11.0), penumbra(0.5, 20.0)];
    assert!(far > 5 * hard && far > 4 * near, "{hard}, {near} and {far}");
}

#[test]
fn the_suns_softness_blurs_silhouettes() {
    let scene = partly_moving(&[], 0, 0.0);
    let [hard, soft] = [0.0, 0.5].map(|softness| {
        let mut lighting = with(Lighting::new(), [board([10, 20]).shadow(SpriteShadow::Turned)]);
        lighting.sun_mut().set_sun(Sun::new(0.0, 0.4).softness(softness)).unwrap();
        let lights = (0..300).map(|step| {
            lighting.light_at(&scene, [14.0, 20.0 + f64::from(step) / 100.0]).unwrap().g
        });
        lights.filter(|light| (0.05..0.95).contains(light)).count()
    });
    assert!(hard < 5 && soft > 25, "{hard} and {soft}");
}

#[test]
fn a_sprite_takes_light_and_sight_from_its_root() {
    // The first stands before the wall, with its top beyond it. The second is beyond it.
    let scene = partly_moving(&[Occluder::wall(Shape::segment([0, 21], [40, 21]))], 1, 0.0);
    let flat = board([30, 20]).shadow(SpriteShadow::None);
    let mut lighting =
        with(lit_by(even_light([20, 10], 60.0)), [board([20, 20]), board([10, 22]), flat]);
    lighting.set_viewers(&[Viewer::new(Eye::at([20, 5]).range(50.0))]).unwrap();
    let cards = cards(&scene, &mut lighting);
    let found = cards.iter().map(|it| (it.kind, it.ends[0].light.g > 0.99, it.ends[0].seen));
    let expected = [
        (CardKind::Upright, false, 0.0),
        (CardKind::Upright, true, 1.0),
        (CardKind::Flat, false, 0.0),
    ];
    assert_eq!(found.collect::<Vec<_>>(), expected);
}

#[test]
fn a_sprite_is_not_darkened_by_its_own_occluder_but_is_by_another() {
    let cup = Shape::polygon([
        [19.0, 19.9],
        [21.0, 19.9],
        [21.0, 23.0],
        [20.5, 23.0],
        [20.5, 21.0],
        [19.5, 21.0],
        [19.5, 23.0],
        [19.0, 23.0],
    ]);
    for standing in [0, 2] {
        let scene = partly_moving(
            &[Occluder::solid(cup.clone()), block([25, 15], [26, 25])],
            standing,
            0.0,
        );
        for (lamp, expected) in [([20, 10], 1.0), ([20, 30], 1.0), ([10, 22], 1.0), ([30, 20], 0.0)]
        {
            let mut lighting = with(lit_by(even_light(lamp, 60.0)), [board([20, 20])]);
            assert_eq!(cards(&scene, &mut lighting)[0].ends[0].light.g, expected, "from {lamp:?}");
        }
    }
}

#[test]
fn a_wide_sprite_varies_along_its_root_and_takes_bounced_light() {
    let scene = partly_moving(&[Occluder::wall(Shape::segment([20, 0], [20, 40]))], 1, 0.0);
    let mut lighting =
        with(lit_by(even_light([10, 10], 60.0)), [Sprite { size: [20.0, 3.0], ..board([20, 20]) }]);
    let sides =
        |cards: Vec<Card>| [cards[0].ends[0].light.g, cards[cards.len() - 1].ends[1].light.g];
    assert_eq!(sides(cards(&scene, &mut lighting)), [1.0, 0.0]);
    lighting.set_bounce(Bounce { sky: Color::WHITE, ..Bounce::default() }).unwrap();
    let [left, right] = sides(cards(&scene, &mut lighting));
    assert!(left > 1.5 && (0.5..1.0).contains(&right), "{left} and {right}");
}

#[test]
fn a_face_is_lit_from_the_ground_before_it_and_never_from_behind() {
    let mut wall = block([10, 20], [30, 24]);
    wall.rules.face = 2.0;
    for (lamp, expected) in [([20, 10], 1.0), ([20, 30], 0.0)] {
        let cards =
            cards(&partly_moving(&[wall.clone()], 1, 0.0), &mut lit_by(even_light(lamp, 60.0)));
        assert!(
            cards
                .iter()
                .all(|it| it.kind == CardKind::Face
                    && it.ends.map(|end| end.light.g) == [expected; 2])
        );
        let area = |it: &Card| {
            let [a, b, _, d]: [Point; 4] = it.corners.map(IntoPoint::into_point);
            (b - a).cross(d - a).abs()
        };
        assert!((cards.iter().map(area).sum::<f64>() - 40.0).abs() < 1e-3);
    }
}

#[test]
fn flicker_follows_the_time_alone() {
    let scene = partly_moving(&[], 0, 0.0);
    let mut lighting = lit_by(even_light([5, 5], 3.0).flicker(0.4));
    lighting.add(even_light([30, 30], 3.0).flicker(0.4)).unwrap();
    let mut at = |step: u32| {
        lighting.set_time(f64::from(step) / 60.0).unwrap();
        [[5, 5], [30, 30]].map(|it| lighting.light_at(&scene, it).unwrap().g)
    };
    let levels: Vec<_> = (0..600).map(&mut at).collect();
    assert!((0..600).rev().all(|step| at(step) == levels[step as usize]));
    assert!(levels.as_flattened().iter().all(|it| (0.6..=1.0).contains(it)));
    assert!(levels.windows(2).all(|it| (it[0][0] - it[1][0]).abs() < 0.1));
    assert!(levels.iter().any(|[a, b]| (a - b).abs() > 0.15));
}
