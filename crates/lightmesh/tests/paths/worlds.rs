//! Random scenes on a small lattice, where walls touch, overlap and line up all the time.

use fastrand::Rng;
use lightmesh::{Occluder, Point, Rect, Scene, Shape, Side, Transform};

const SIDE: i32 = 7;

pub struct World {
    pub scene: Scene,
    pub random: Rng,
    place: Transform,
    has_one_way: bool,
}

impl World {
    /// Some seeds turn the lattice, so that it lines up only to within rounding; some move it far from
    /// the origin; some leave occluders in the moving layer; and some have no bounds.
    pub fn new(seed: u64, has_one_way: bool) -> Self {
        let mut random = Rng::with_seed(seed);
        let angle = if random.bool() { 0.0 } else { random.f64() * 6.0 };
        let origin = if random.u8(..4) == 0 { [500_000.0, 4_000_000.0] } else { [0.0; 2] };
        let place = Transform::pose(origin, angle);
        let corners = Rect::new([0, 0], [SIDE, SIDE]).corners().map(|it| place.apply(it));
        let bounds = Rect::around(corners).filter(|_| random.u8(..5) > 0);
        let mut world = Self { scene: Scene::new([]).unwrap(), random, place, has_one_way };
        let count = world.random.usize(3..14);
        let mut standing: Vec<_> = (0..count).map(|_| world.occluder()).collect();
        let moving = standing.split_off([count, count, count / 2, 0][world.random.usize(..4)]);
        let builder = Scene::builder().occluders(standing);
        world.scene = bounds.into_iter().fold(builder, |it, at| it.bounds(at)).build().unwrap();
        moving.into_iter().for_each(|occluder| _ = world.scene.add(occluder).unwrap());
        world
    }

    pub fn occluder(&mut self) -> Occluder {
        let random = &mut self.random;
        let at = [random.i32(0..=SIDE), random.i32(0..=SIDE)];
        let kind = random.u8(..8);
        let mut near = |most: i32| at.map(|it| (it + random.i32(-most..=most)).clamp(0, SIDE));
        let occluder = match kind {
            0 | 1 => Occluder::solid(Shape::rectangle(at, at.map(|it| it + 1))),
            2 => Occluder::solid(Shape::polygon([at, near(2), near(2)])),
            3 => Occluder::wall(Shape::polyline([near(2), at, near(2)])),
            4 => Occluder::wall(Shape::segment(at, [near(4)[0], at[1]])),
            5 => Occluder::wall(Shape::segment(at, [at[0], near(4)[1]])),
            _ => Occluder::wall(Shape::segment(at, near(4))),
        };
        let is_one_way = self.has_one_way && kind >= 3 && random.bool();
        let side = if random.bool() { Side::Left } else { Side::Right };
        (if is_one_way { occluder.one_way(side) } else { occluder }).placed(self.place)
    }

    /// Anywhere on the lattice's square.
    pub fn point(&mut self) -> Point {
        self.place.apply(Point::new(self.random.f64(), self.random.f64()) * f64::from(SIDE))
    }

    /// On the lattice, or halfway between its points.
    pub fn lined_up_point(&mut self) -> Point {
        let [x, y] = [(); 2].map(|()| f64::from(self.random.i32(0..=2 * SIDE)) / 2.0);
        self.place.apply(Point::new(x, y))
    }

    /// Opens, shuts, adds, moves or removes something.
    pub fn edit(&mut self) {
        let ids: Vec<_> = self.scene.occluders().map(|it| it.0).collect();
        let (id, other) = (self.random.choice(ids), self.occluder());
        match (id, self.random.u8(..6)) {
            (Some(id), 0..3) => self.scene.set_open(id, self.random.bool()).unwrap(),
            (Some(id), 3) => drop(self.scene.remove(id).unwrap()),
            (Some(id), 4) => {
                let shift = Transform::at([self.random.i32(-1..=1), self.random.i32(-1..=1)]);
                self.scene.place(id, shift.then(self.place)).unwrap();
            }
            _ => drop(self.scene.add(other).unwrap()),
        }
    }
}
