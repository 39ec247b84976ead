//! The shared cases with Rust's answers, as numbers that any language reads back exactly.
//!
//! A list is its length and then its items. The output is a list of cases, and a case is:
//!
//! 1. the four sides of the bounds;
//! 2. the list of walls, each a list of points;
//! 3. the list of eyes;
//! 4. for each eye: its seven measures; its outline; the area of a cone with facing 1, width 2 and
//!    a third of the bounds' width as its range; and 1 or 0 for whether it sees each eye.

use std::error::Error;
use std::path::Path;

use lightmesh::{Eye, Occluder, Point, Rect, Scene, Shape};
use serde_json::{Value, from_value};

fn print_points(points: &[[f64; 2]]) {
    println!("{}", points.len());
    points.iter().for_each(|[x, y]| println!("{x:e} {y:e}"));
}

fn print_case(mut case: Value) -> Result<(), Box<dyn Error>> {
    let [left, bottom, right, top]: [f64; 4] = from_value(case["bounds"].take())?;
    let walls: Vec<Vec<[f64; 2]>> = from_value(case["walls"].take())?;
    let eyes: Vec<[f64; 2]> = from_value(case["eyes"].take())?;
    println!("{left:e} {bottom:e} {right:e} {top:e}\n{}", walls.len());
    walls.iter().for_each(|wall| print_points(wall));
    print_points(&eyes);

    let walls = walls.iter().map(|points| Occluder::wall(Shape::polyline(points)));
    let scene = Scene::bounded(Rect::new([left, bottom], [right, top]), walls)?;
    for eye in &eyes {
        let region = scene.view(eye)?;
        region.measures().values().iter().for_each(|value| println!("{value:e}"));
        print_points(&region.outline().into_iter().map(Point::into).collect::<Vec<_>>());
        let cone = Eye::at(eye).range((right - left) / 3.0).cone(1.0, 2.0);
        println!("{:e}", scene.view(cone)?.area());
        for other in &eyes {
            println!("{}", u8::from(scene.sees(eye, other)?));
        }
    }
    Ok(())
}

pub fn print() -> Result<(), Box<dyn Error>> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../crates/lightmesh/tests/cases");
    let mut paths: Vec<_> =
        folder.read_dir()?.map(|it| Ok(it?.path())).collect::<std::io::Result<_>>()?;
    paths.retain(|path| path.extension() == Some("json".as_ref()));
    paths.sort();
    println!("{}", paths.len());
    paths.iter().try_for_each(|path| print_case(serde_json::from_slice(&std::fs::read(path)?)?))
}
