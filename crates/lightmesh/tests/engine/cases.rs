//! Degenerate scenes whose areas `cases/oracle.py` computed in rational arithmetic.

use std::path::Path;

use lightmesh::{Occluder, Rect, Region, Scene, Shape};

use crate::checks::assert_well_formed;

#[derive(serde::Deserialize)]
pub struct Case {
    #[serde(skip)]
    name: String,
    bounds: [f64; 4],
    walls: Vec<Vec<[f64; 2]>>,
    eyes: Vec<[f64; 2]>,
    areas: Vec<f64>,
}

impl Case {
    pub fn all() -> Vec<Self> {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases");
        let paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
        let read = |path: std::path::PathBuf| Self {
            name: path.display().to_string(),
            ..serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap()
        };
        let cases: Vec<_> =
            paths.filter(|path| path.extension().unwrap() == "json").map(read).collect();
        assert_eq!(cases.len(), 62);
        cases
    }

    pub fn bounds(&self) -> Rect {
        let [left, bottom, right, top] = self.bounds;
        Rect::new([left, bottom], [right, top])
    }

    pub fn walls(&self) -> impl Iterator<Item = Occluder> {
        self.walls.iter().map(|points| Occluder::wall(Shape::polyline(points)))
    }

    pub fn check(&self, mut view: impl FnMut([f64; 2]) -> Region) {
        for (&eye, &exact) in self.eyes.iter().zip(&self.areas) {
            let region = view(eye);
            let error = (region.area() / exact - 1.0).abs();
            assert!(error <= 1e-6, "{}: from {eye:?} the area is off by {error}", self.name);
            assert_well_formed(&region);
        }
    }
}

#[test]
fn standing_walls_give_the_exact_areas() {
    for case in Case::all() {
        let scene = Scene::bounded(case.bounds(), case.walls()).unwrap();
        case.check(|eye| scene.view(eye).unwrap());
    }
}

#[test]
fn moving_walls_give_the_exact_areas() {
    for (case, every) in Case::all().iter().flat_map(|case| [(case, 1), (case, 2)]) {
        let (moving, standing): (Vec<_>, Vec<_>) =
            case.walls().zip(0..).partition(|it| it.1 % every == 0);
        let mut scene = Scene::bounded(case.bounds(), standing.into_iter().map(|it| it.0)).unwrap();
        moving.into_iter().for_each(|(wall, _)| _ = scene.add(wall).unwrap());
        case.check(|eye| scene.view(eye).unwrap());
    }
}
