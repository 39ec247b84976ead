//! Each kind of shape, and what it encloses.

use std::f64::consts::PI;

use lightmesh::{Occluder, Rect, Scene, Shape, Status, Transform};

use crate::checks::assert_near;

fn scene(occluders: impl IntoIterator<Item = Occluder>) -> Scene {
    Scene::bounded(Rect::new([-10, -10], [10, 10]), occluders).unwrap()
}

fn is_solid(scene: &Scene, at: [f64; 2]) -> bool {
    scene.view(at).unwrap().status() == Status::InsideSolid
}

#[test]
fn curves_are_flattened_to_their_tolerance() {
    let curves = [
        (Shape::circle([0, 0], 5.0, 1e-3), 25.0 * PI),
        (Shape::ellipse([1, 0], [6.0, 2.0], 0.7, 1e-3), 12.0 * PI),
        (Shape::capsule([-3, -4], [3, 4], 2.0, 1e-3), 4.0 * PI + 40.0),
        (Shape::capsule([0, 0], [0, 0], 2.0, 1e-3), 4.0 * PI),
    ];
    for (shape, exact) in curves {
        let region = scene([Occluder::wall(shape)]).view([0, 0]).unwrap();
        let lost = exact - region.area();
        assert!(0.0 < lost && lost < 1e-3 * region.perimeter(), "{lost}");
    }
}

#[test]
fn holes_are_free_in_any_winding() {
    let square = |r: i32| [[-r, -r], [r, -r], [r, r], [-r, r]];
    for flips in 0..8 {
        let [mut outline, mut hole] = [square(5), square(2)];
        if flips & 1 != 0 {
            outline.reverse();
        }
        if flips & 2 != 0 {
            hole.reverse();
        }
        let mirror = Transform::IDENTITY.scaled([if flips & 4 != 0 { -1 } else { 1 }, 1]);
        let shape = Shape::polygon_with_holes(outline, [hole]);
        let solid = scene([Occluder::solid(shape.clone()).placed(mirror)]);
        assert_eq!(solid.view([0, 0]).unwrap().area(), 16.0);
        assert_eq!([0.0, 3.0, 7.0].map(|x| is_solid(&solid, [x, 0.0])), [false, true, false]);
        let floor = scene([Occluder::floor(shape).placed(mirror)]);
        assert_eq!([0.0, 3.0, 7.0].map(|x| is_solid(&floor, [x, 0.0])), [true, false, true]);
    }
}

#[test]
fn floors_may_overlap_and_leave_the_bounds() {
    let floors = [Shape::rectangle([-20, -20], [0, 20]), Shape::rectangle([-2, -1], [4, 1])];
    let scene = scene(floors.map(Occluder::floor));
    assert_eq!(
        [-9.0, -1.0, 2.0, 7.0].map(|x| is_solid(&scene, [x, 0.0])),
        [false, false, false, true]
    );
    assert_eq!(scene.view([0, 0]).unwrap().area(), 208.0);
    let edges = scene.view([-9, 9]).unwrap().edges();
    assert!(
        edges
            .iter()
            .filter(|e| e.from.x == -10.0 && e.to.x == -10.0)
            .all(|e| e.kind == lightmesh::EdgeKind::Bounds)
    );
}

#[test]
fn a_mesh_keeps_only_its_outline() {
    // Eight cells round an empty middle, with no shared indices and mixed windings.
    let cells = (0..9).filter(|&cell| cell != 4).map(|cell| [cell % 3, cell / 3]);
    let positions: Vec<_> = cells
        .flat_map(|[x, y]| [[x, y], [x + 1, y], [x + 1, y + 1], [x, y], [x, y + 1], [x + 1, y + 1]])
        .collect();
    let shape = Shape::mesh_outline(&positions, &Vec::from_iter(0..48));
    assert_eq!(shape.rings().map(<[_]>::len).sum::<usize>(), 16);
    let solid = scene([Occluder::solid(shape.clone())]);
    assert!(is_solid(&solid, [0.5, 0.4]));
    assert_eq!(solid.view([1.5, 1.5]).unwrap().area(), 1.0);
    assert_near(
        scene([Occluder::wall(shape)]).view([0.5, 0.5]).unwrap().area(),
        5.0 + 2.0 / 6.0,
        1e-9,
    );
}

#[cfg(all(feature = "glam", feature = "mint"))]
#[test]
fn points_convert_from_other_libraries() {
    use lightmesh::{IntoPoint, Point};
    let point = Point::new(1.0, 2.0);
    assert_eq!(glam::Vec2::from(point).into_point(), point);
    assert_eq!(glam::DVec2::from(point).into_point(), point);
    assert_eq!(mint::Point2::<f64>::from(point).into_point(), point);
    assert_eq!((1.0_f32, 2.0_f32).into_point(), point);
    assert_eq!(
        [glam::Vec2::IS_F32, glam::IVec2::IS_F32, glam::DVec2::IS_F32],
        [true, false, false]
    );
}

#[test]
fn a_grid_of_cells_is_solid_just_where_its_cells_are() {
    let mut random = fastrand::Rng::with_seed(5);
    for _ in 0..200 {
        let cells: Vec<bool> = (0..42).map(|_| random.bool()).collect();
        let shape = Shape::cells(7, 6, |x, y| cells[(y * 7 + x) as usize]);
        for ring in shape.rings() {
            assert!(ring.windows(3).all(|p| (p[1] - p[0]).dot(p[2] - p[1]) == 0.0), "{ring:?}");
        }
        let scene = scene([Occluder::solid(shape)]);
        for (index, &cell) in (0..).zip(&cells) {
            let middle = [index % 7, index / 7].map(|at: i32| f64::from(at) + 0.5);
            assert_eq!(is_solid(&scene, middle), cell);
        }
    }
}
