//! Fog of war against exact regions, cell by cell.

mod memory;
mod saved;

use fastrand::Rng;
use lightmesh::{Eye, Fog, Occluder, Point, Rect, Scene, Shape};

fn soup(rng: &mut Rng) -> Scene {
    // Walls on whole numbers run along the cells' sides and through their corners.
    let snap = if rng.bool() { f64::round } else { std::convert::identity };
    let mut point = || Point::new(snap(rng.f64() * 24.0 - 12.0), snap(rng.f64() * 24.0 - 12.0));
    let walls: Vec<_> = (0..10).map(|_| Occluder::wall(Shape::segment(point(), point()))).collect();
    Scene::bounded(Rect::new([-12, -12], [12, 12]), walls).unwrap()
}

fn random_eye(rng: &mut Rng) -> Eye {
    let eye = Eye::at([rng.f64() * 22.0 - 11.0, rng.f64() * 22.0 - 11.0]);
    match rng.u8(0..3) {
        0 => eye,
        1 => eye.range(6.0),
        _ => eye.range(9.0).cone(rng.f64() * 7.0, rng.f64() * 6.0),
    }
}

fn explored(seed: u64) -> Fog {
    let (rng, mut fog) = (&mut Rng::with_seed(seed), Fog::new(0.1).unwrap());
    let scene = soup(rng);
    (0..4).for_each(|_| fog.remember(&scene.view(random_eye(rng)).unwrap()).unwrap());
    assert!(fog.remembered_area() > 0.0);
    fog
}

/// Each cell of this size from −13 to 13.
fn cells(size: f64) -> impl Iterator<Item = Rect> {
    let half = (13.0 / size) as i32;
    let corners =
        (-half..half).flat_map(move |y| (-half..half).map(move |x| [x, y].map(f64::from)));
    corners.map(move |[x, y]| Rect::new([x * size, y * size], [(x + 1.0) * size, (y + 1.0) * size]))
}
