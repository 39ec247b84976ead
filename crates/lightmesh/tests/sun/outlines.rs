use std::f64::consts::PI;

use lightmesh::*;

use crate::{assert_near, block, cast, cutout, lattice, signed_area, sun};

fn mesh_area(shadows: &SunShadows) -> f64 {
    shadows.meshes().outlines.triangles().map(|t| signed_area(t.map(|v| v.position))).sum()
}

fn courtyard() -> Occluder {
    let [outer, inner] = [0, 2].map(|inset| Rect::new([inset; 2], [12 - inset; 2]).corners());
    Occluder::solid(Shape::polygon_with_holes(outer, [inner])).height(3.0)
}

#[test]
fn a_box_has_the_area_of_the_closed_form() {
    for direction in (0..360).map(f64::from) {
        for (elevation, base) in [(10.0, 0.0), (45.0, 0.0), (80.0, 0.0), (30.0, 1.5)] {
            let caster = block([1, 2], [6, 5], 4.0).floating(base, 4.0);
            let length = (4.0 - base) / f64::to_radians(elevation).tan();
            let (sin, cos) = direction.to_radians().sin_cos();
            let wanted = 15.0 + length * (5.0 * sin.abs() + 3.0 * cos.abs());
            assert_near(mesh_area(&cast([caster], sun(direction, elevation))), wanted, 1e-4);
        }
    }
}

#[test]
fn a_courtyard_keeps_its_sunny_part_unless_the_hull_is_asked_for() {
    let exact = cast([courtyard()], sun(0.0, 45.0));
    assert!(exact.in_shade([4.9, 6.0]) && !exact.in_shade([5.1, 6.0]));
    let hull = cast([courtyard()], sun(0.0, 45.0).outlines(Outlines::Hull));
    assert!(hull.in_shade([5.1, 6.0]));
    assert_near(mesh_area(&hull), 15.0 * 12.0, 1e-4);
}

#[test]
fn length_is_capped_from_the_horizon_to_the_zenith() {
    let post = || [block([0, 0], [1, 1], 2.0)];
    for elevation in [0.0, 1e-9, 0.5] {
        assert_near(mesh_area(&cast(post(), sun(0.0, elevation))), 201.0, 1e-3);
    }
    assert_near(mesh_area(&cast(post(), sun(0.0, 1.0).max_length(7.0))), 8.0, 1e-5);
    assert_eq!(mesh_area(&cast(post(), sun(0.0, 90.0))), 1.0);

    let night = cast(post(), sun(0.0, -5.0));
    assert!(night.in_shade([-50, 50]) && night.meshes().outlines.indices.is_empty());
    assert_eq!(night.sunlight([-50, 50]), Color::BLACK);
}

#[test]
fn a_wall_with_no_height_shades_the_whole_scene_or_takes_the_default() {
    let wall = Occluder::wall(Shape::segment([1, 0], [1, 10]));
    let scene = Scene::bounded(Rect::new([0, 0], [100, 10]), [wall]).unwrap();
    let shades = |sun, x: f64| SunShadows::new(&scene, sun).unwrap().in_shade([x, 5.0]);
    assert!(shades(sun(0.0, 80.0), 99.9) && !shades(sun(0.0, 80.0), 0.9));
    assert!(!shades(sun(0.0, 90.0), 1.1));
    assert!(shades(sun(0.0, 45.0).default_height(3.0), 3.9));
    assert!(!shades(sun(0.0, 45.0).default_height(3.0), 4.1));
}

#[test]
fn only_what_blocks_light_casts() {
    let wall = || Occluder::wall(Shape::segment([0, 0], [0, 4])).height(2.0);
    let sides = |wall: Occluder| {
        [(0.0, 1), (180.0, -1)].map(|(to, x)| cast([wall.clone()], sun(to, 45.0)).in_shade([x, 2]))
    };
    assert_eq!(sides(wall()), [true, true]);
    assert_eq!(sides(wall().blocking(Channels::SIGHT)), [false, false]);
    assert_eq!(sides(wall().one_way(Side::Left)), [true, false]);
    assert_eq!(sides(wall().one_way(Side::Right)), [false, true]);
    let mut door = wall();
    door.rules.open = true;
    assert_eq!(sides(door), [false, false]);
}

#[test]
fn shadows_fade_from_the_casting_edge_and_do_not_darken_twice() {
    let faded = sun(0.0, 45.0).falloff(0.1);
    let shadows = cast([block([0, 0], [5, 4], 20.0), block([0, 2], [7, 8], 20.0)], faded.clone());
    assert_near(shadows.shade([9, 1]), 0.6, 1e-5);
    assert_near(shadows.shade([9, 3]), 0.8, 1e-5);
    assert_eq!(shadows.shade([18, 3]), 0.0);
    assert_near(cast([courtyard()], faded).shade([3, 6]), 0.9, 1e-5);
}

#[test]
fn a_fringe_adds_the_area_of_a_band_with_round_corners() {
    let wall = Occluder::wall(Shape::segment([0, 0], [4, 0])).height(3.0);
    let cases = [(block([0, 0], [4, 2], 3.0), 0.0, 14.0, 18.0), (wall.clone(), 90.0, 12.0, 14.0)];
    for (caster, direction, area, perimeter) in cases.into_iter().chain([(wall, 0.0, 0.0, 14.0)]) {
        let shadows = cast([caster], sun(direction, 45.0).softness(0.5));
        // Sixteen chords hold 97.4% of a disc.
        assert_near(mesh_area(&shadows), area + perimeter * 0.5 + 0.9745 * PI * 0.25, 1e-3);
        let edges = || shadows.meshes().outlines.vertices.iter().map(|vertex| vertex.edge);
        assert!(edges().all(|edge| edge == 0.0 || edge == 1.0) && edges().any(|edge| edge == 1.0));
    }
}

#[test]
fn a_gradient_of_ones_own_shapes_the_fringe() {
    let mut sun = sun(0.0, 45.0).softness(2.0);
    sun.gradient = Some(cutout([100, 1], |u, _| !(0.25..=0.75).contains(&u)));
    let shadows = cast([block([0, 0], [1, 1], 1.0)], sun);
    assert_eq!([2.4, 3.0, 3.9, 4.1].map(|x| shadows.shade([x, 0.5])), [1.0, 0.0, 1.0, 0.0]);
}

#[test]
fn a_lit_roof_is_shaded_only_by_what_rises_over_it() {
    let roof = |tower_height| {
        let casters = [block([0, 0], [2, 9], tower_height), block([4, 2], [6, 4], 3.0).lit()];
        let shadows = cast(casters, sun(0.0, 45.0));
        assert!(shadows.in_shade([8.5, 3.0]));
        assert_eq!(shadows.ground_shade([5, 3]), 1.0);
        shadows.shade([5, 3])
    };
    assert_eq!([roof(0.1), roof(5.9), roof(6.1)], [0.0, 0.0, 1.0]);
    let inside = |height| [block([0, 0], [20, 9], height), block([4, 2], [6, 4], 3.0).lit()];
    assert_eq!([2.0, 4.0].map(|top| cast(inside(top), sun(0.0, 45.0)).shade([5, 3])), [0.0, 1.0]);
    let tower_behind = [block([7, 0], [8, 9], 30.0), block([4, 2], [6, 4], 5.0).lit()];
    assert_eq!(cast(tower_behind, sun(0.0, 45.0)).shade([5, 3]), 0.0);
}

#[test]
fn a_map_far_from_the_origin_is_as_sharp_as_one_near_it() {
    let far = Point::new(500_000.25, 6_200_000.75);
    let near = cast([courtyard()], sun(33.0, 40.0).softness(0.3));
    let moved = cast([courtyard().placed(Transform::at(far))], sun(33.0, 40.0).softness(0.3));
    for point in lattice(Rect::new([-2, -2], [18, 18]), 0.2) {
        assert_near(moved.shade(point + far), near.shade(point).into(), 1e-3);
    }
}

#[test]
fn hours_of_shade_add_up_over_the_day() {
    let scene = Scene::new([block([-1, -1], [1, 1], 5.0)]).unwrap();
    let at = |azimuth: f64, elevation: f64| {
        Sun::from_compass(azimuth.to_radians(), elevation.to_radians())
    };
    let day = [
        (at(90.0, 20.0), 1.0),
        (at(180.0, 60.0), 2.0),
        (at(270.0, 20.0), 4.0),
        (at(0.0, -9.0), 8.0),
    ];
    let points = [[-5, 0], [0, 3], [5, 0], [0, 5], [0, -3], [0, 0]];
    assert_eq!(scene.shade_hours(&points, day.clone()).unwrap(), [1.0, 2.0, 4.0, 0.0, 0.0, 7.0]);

    let many = scene.shade_hours(&points.repeat(2000), day.clone()).unwrap();
    assert_eq!(many, [1.0, 2.0, 4.0, 0.0, 0.0, 7.0].repeat(2000));
    let error = scene.shade_hours(&[[0.0, 0.0], [f64::NAN, 0.0]], day).unwrap_err();
    assert!(error.to_string().starts_with("point 1 is"), "{error}");
    let error = scene.shade_hours(&points, [(at(0.0, 9.0), -1.0)]).unwrap_err();
    assert!(error.to_string().starts_with("sun 0: the duration is -1"), "{error}");

    let endless = Scene::new([block([-1, -1], [1, 1], f64::INFINITY)]).unwrap();
    let error = endless.shade_hours(&points, [(at(90.0, 20.0), 1.0)]).unwrap_err();
    assert_eq!(error, lightmesh::Error::NoHeights { count: 1, first: 0 });
}
