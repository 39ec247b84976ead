//! Bad numbers and sizes get an error that names the item.

use lightmesh::{Error, Eye, Occluder, Point, Rect, Scene, Shape, Transform};

fn room() -> Occluder {
    Occluder::wall(Shape::rectangle([0, 0], [10, 10]))
}

#[test]
fn a_bad_occluder_is_named() {
    let faults = [
        (Shape::polyline([[0.0, 0.0], [f64::NAN, 1.0]]), "point 1 is (NaN, 1.0)"),
        (
            Shape::polygon([[0.0, 0.0], [0.0, 1.0], [1.0, f64::INFINITY], [1.0, 0.0]]),
            "point 2 is (1.0, inf)",
        ),
        (Shape::segment([1e300, 0.0], [0.0, 0.0]), "point 0 is (1e300, 0.0)"),
        (Shape::circle([0, 0], -1.0, 0.1), "radius is -1.0"),
        (Shape::circle([0, 0], 1.0, 0.0), "tolerance is 0.0"),
        (Shape::capsule([0, 0], [1, 1], 1.0, 1e-30), "tolerance is 1e-30"),
        (Shape::mesh_outline(&[[0, 0]], &[0, 0, 7]), "index 2 is 7"),
        (Shape::mesh_outline(&[[0, 0]], &[0, 0]), "the number of indices is 2"),
    ];
    for (shape, cause) in faults {
        let message = Scene::new([room(), Occluder::solid(shape)]).unwrap_err().to_string();
        assert!(message.starts_with(&format!("occluder 1: {cause}")), "{message}");
    }
    let adrift = room().placed(Transform::pose([0, 0], f64::NAN));
    assert!(matches!(Scene::new([adrift]), Err(Error::BadOccluder { index: 0, .. })));
}

#[test]
fn bad_bounds_are_refused() {
    for max in [[0.0, 1.0], [-1.0, 1.0], [f64::NAN, 1.0], [f64::INFINITY, 1.0], [1e-12, 1.0]] {
        assert!(matches!(Scene::bounded(Rect::new([0, 0], max), []), Err(Error::BadBounds(_))));
    }
}

#[test]
fn a_bad_eye_is_named() {
    let scene = Scene::new([room()]).unwrap();
    let eye = || Eye::at([1, 1]).range(1.0);
    let faults = [
        (Eye::at([f64::NAN, 0.0]).range(1.0), "the eye is (NaN, 0.0)"),
        (eye().range(-1.0), "the range is -1.0"),
        (eye().range(f64::INFINITY), "the range is inf"),
        (eye().cone(f64::NAN, 1.0), "the facing is NaN"),
        (eye().cone(0.0, -1.0), "the field of view is -1.0"),
        (Eye::at([1, 1]), "a view needs a range"),
    ];
    for (eye, cause) in faults {
        let message = scene.view(eye).unwrap_err().to_string();
        assert!(message.starts_with(cause), "{message}");
    }
}

#[test]
fn an_outlier_that_would_collapse_the_rest_is_named() {
    let outlier = Occluder::wall(Shape::segment([5.0, 5.0], [1e12, 0.0]));
    let expected = Error::Outlier { index: 1, at: Point::new(1e12, 0.0) };
    assert_eq!(Scene::new([room(), outlier.clone()]).unwrap_err(), expected);
    assert!(Scene::bounded(Rect::new([0, 0], [20, 20]), [room(), outlier]).is_ok());
    let huge = Rect::new([0.0, 0.0], [1e12, 1e12]);
    assert_eq!(Scene::bounded(huge, [room()]).unwrap_err(), Error::BoundsTooLarge(huge));
}

#[test]
fn a_soup_of_too_many_crossings_is_refused() {
    // 50,000 walls each way would cross 2.5 billion times.
    let lines = (0..50_000).flat_map(|i| [[[i, -1], [i, 50_000]], [[-1, i], [50_000, i]]]);
    let error = Scene::new(lines.map(Shape::polyline).map(Occluder::wall)).unwrap_err();
    assert_eq!(error, Error::TooManyPieces);
}
