//! Heights, glass, silhouettes, bounce, paths and a tabletop's rules, on awkward inputs at two sizes.

use bench_harness::{on_threads, seconds};
use lightmesh::{
    Bounce, Color, Eye, Falloff, Image, Lattice, Light, Lighting, Occluder, Pathfinder, Point,
    Progress, Rect, Scene, Shape, Sprite, Texture, Viewer, Walker,
};

use crate::corners::{boxes, grow};

const AREA: Rect = Rect { min: Point::ZERO, max: Point::new(100.0, 100.0) };
const MIDDLE: Point = Point::new(50.0, 50.0);

fn scene(occluders: impl IntoIterator<Item = Occluder>) -> Scene {
    Scene::bounded(AREA.padded(1.0), occluders).unwrap()
}

/// Long walls, one behind the other.
fn fences(count: usize, dress: impl Fn(Occluder, f32) -> Occluder) -> Scene {
    scene((0..count).map(|index| {
        let share = index as f32 / count as f32;
        let y = 51.0 + 48.0 * f64::from(share);
        dress(Occluder::wall(Shape::segment([0.0, y], [100.0, y])), share)
    }))
}

/// Posts so thin that most see each other.
fn posts(count: usize, dress: impl Fn(Occluder) -> Occluder) -> Scene {
    scene(boxes(count, 20.0 / count as f64, 100.0).into_iter().map(dress))
}

fn frame(scene: &Scene, fill: impl Fn(&mut Lighting)) -> f64 {
    let mut lighting = Lighting::new();
    lighting.add(Light::new(MIDDLE, 80.0).height(3.0)).unwrap();
    fill(&mut lighting);
    seconds(|| lighting.frame(scene, AREA).unwrap().lights.indices.len())
}

pub fn run() {
    on_threads(1, || {
        heights_and_glass();
        sprites_and_bounce();
        paths_and_tabletops();
    });
}

fn heights_and_glass() {
    let look = |scene: &Scene| {
        seconds(|| scene.view(Eye::at(MIDDLE).height(3.0).target_height(0.0)).unwrap().area())
    };
    let low_fences = |count| fences(count, |it, _| it.height(1.0 / count as f64));
    grow("a raised eye behind low fences", 5000, low_fences, look);
    grow("a raised eye among low posts", 10_000, |count| posts(count, |it| it.height(1.0)), look);
    let tint = |share: f32| Color::linear(0.999, 0.999 - share / 1e3, 0.9995);
    let panes = |count| fences(count, |it, share| it.tint(tint(share)));
    grow("a lamp behind panes of many tints", 2000, panes, |it| frame(it, |_| {}));
    let beams = |count| fences(count, |it, _| it.floating(1.0, 1.0 + 1.0 / count as f64));
    grow("a lamp over floating beams", 2000, beams, |it| frame(it, |_| {}));
}

fn sprites_and_bounce() {
    let texture = Texture::new(Image::from_fn([8, 16], |_, _| [255; 4]).unwrap());
    let crowd = |count| {
        let places = boxes(count, 1.0, 100.0).into_iter().map(|it| it.bounds().unwrap().min);
        Vec::from_iter(places.map(|at| Sprite::new(texture.clone(), at, [1, 2])))
    };
    let open = scene([]);
    grow("silhouettes from one lamp", 20_000, crowd, |sprites| {
        frame(&open, |it| it.sun_mut().set_sprites(sprites.clone()).unwrap())
    });
    grow(
        "bounce among posts",
        1000,
        |count| posts(count, |it| it),
        |it| frame(it, |it| it.set_bounce(Bounce::default()).unwrap()),
    );
}

fn paths_and_tabletops() {
    let plain = |count| posts(count, |it| it);
    grow("a first path among posts", 10_000, plain, |scene| {
        let mut finder = Pathfinder::new(Walker::point());
        seconds(|| finder.path(scene, [-0.5, -0.5], [100.5, 100.5]).unwrap().unwrap())
    });
    grow("a graph of 2,500 cells among posts", 1000, plain, |scene| {
        let (lattice, eye) = (Lattice::new(AREA, 2.0).unwrap(), Eye::at(MIDDLE));
        let cells = scene.cells(&lattice, &eye).unwrap();
        seconds(|| scene.graph(&cells, &eye, &Progress::new()).unwrap().edge_count())
    });
    let viewer = [Viewer::new(MIDDLE)];
    let lit = |lamps: usize| {
        let mut lighting = Lighting::new();
        for at in boxes(lamps, 1.0, 99.0).iter().map(|it| it.bounds().unwrap().max) {
            lighting.add(Light::new(at, 20.0).falloff(Falloff::BrightDim { bright: 5.0 })).unwrap();
        }
        lighting
    };
    let (few, sparse) = (lit(4), plain(100));
    grow("disclose posts", 2000, plain, |it| seconds(|| few.disclose(it, &viewer).unwrap()));
    grow("disclose lamps", 1000, lit, |it| seconds(|| it.disclose(&sparse, &viewer).unwrap()));
    grow("perceived among lamps", 1000, lit, |it| {
        seconds(|| it.perceived(&sparse, &viewer[0]).unwrap())
    });
    let windows = |count| fences(count, |it, _| it.proximity(200.0).attenuating());
    grow("a view through windows", 2000, windows, |it| seconds(|| it.view(MIDDLE).unwrap().area()));
}
