//! Levels that strain one thing each, at two sizes, to show how costs grow.

use std::f64::consts::TAU;

use lightmesh::{Occluder, Point, Shape, Transform};

use crate::levels::{self, Input};

/// One kind of awkward level.
pub struct Kind {
    /// What the table calls it.
    pub name: &'static str,
    /// About how many walls the small one has.
    pub walls: usize,
    /// Makes one with about this many walls.
    pub make: fn(usize) -> Input,
}

impl Kind {
    /// The level at its smaller size.
    pub fn small(&self) -> Input {
        (self.make)(self.walls)
    }

    /// The level with ten times the walls.
    pub fn large(&self) -> Input {
        (self.make)(10 * self.walls)
    }
}

/// Every kind.
pub const KINDS: [Kind; 7] = [
    Kind { name: "city", walls: 100_000, make: |walls| levels::city(root(walls, 4.0)) },
    Kind { name: "cave", walls: 100_000, make: |walls| levels::cave(root(walls, 0.2)) },
    Kind { name: "maze", walls: 100_000, make: maze },
    Kind { name: "posts", walls: 40_000, make: posts },
    Kind { name: "spiral", walls: 100_000, make: spiral },
    Kind { name: "diagonals", walls: 2_000, make: diagonals },
    Kind { name: "outlier", walls: 10_000, make: outlier },
];

fn root(walls: usize, each: f64) -> usize {
    (walls as f64 / each).sqrt() as usize
}

/// Each cell is shut on one of two sides, at random.
fn maze(walls: usize) -> Input {
    let (side, mut random) = (root(walls, 1.0) as i32, fastrand::Rng::with_seed(4));
    let wall = |k: i32| {
        let (x, y) = (k % side, k / side);
        Occluder::wall(Shape::segment([x, y], if random.bool() { [x + 1, y] } else { [x, y + 1] }))
    };
    Input::new("maze", side.into(), (0..side * side).map(wall).collect())
}

fn posts(walls: usize) -> Input {
    let (side, mut random) = (3.0 * root(walls, 4.0) as f64, fastrand::Rng::with_seed(5));
    let post = |_| {
        let place = Transform::pose([random.f64() * side, random.f64() * side], random.f64());
        Occluder::solid(Shape::rectangle([-0.1, -0.1], [0.1, 0.1])).placed(place)
    };
    Input::new("posts", side, (0..walls / 4).map(post).collect())
}

/// Unit steps, three units between turns.
fn spiral(walls: usize) -> Input {
    let radius = |step: usize| (6.0 * step as f64 / TAU).sqrt();
    let middle = Point::new(1.0, 1.0) * (radius(walls) + 1.0);
    let point = |step| middle + Point::from_angle(radius(step) * TAU / 3.0) * radius(step);
    Input::new(
        "spiral",
        2.0 * middle.x,
        vec![Occluder::wall(Shape::polyline((0..walls).map(point)))],
    )
}

/// Each runs half way across the level.
fn diagonals(walls: usize) -> Input {
    let half = walls as f64;
    let wall = |k: usize| Occluder::wall(Shape::segment([k as f64, 9.0], [k as f64 + half, half]));
    Input::new("diagonals", 2.0 * half, (0..walls).map(wall).collect())
}

/// A city in the corner of bounds a hundred times as wide.
fn outlier(walls: usize) -> Input {
    let mut input = levels::city(root(walls, 4.0));
    let far = input.level.bounds.unwrap().max * 100.0;
    input.level.occluders.push(Occluder::wall(Shape::segment(far * 0.999, far)));
    input.level.bounds = Some(lightmesh::Rect::new(Point::ZERO, far));
    Input { name: "city and outlier".into(), ..input }
}
