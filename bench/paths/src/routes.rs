//! Shortest paths beside polyanya, their preparation, and what edits cost them.

use bench_harness::Figure::{Bytes, Seconds};
use bench_harness::levels::Input;
use bench_harness::{Target, is_wanted, race, row, seconds};
use lightmesh::{Eye, Occluder, Path, Pathfinder, Point, Scene, Shape, Transform, Viewer, Walker};
use polyanya::geo::{LineString, Polygon};
use polyanya::{Mesh, Triangulation};

/// The mesh of the largest piece of free space, merged and baked as polyanya advises.
fn navigation_mesh(scene: &Scene) -> Mesh {
    let pieces = scene.free_space(&Walker::point()).unwrap();
    let largest = pieces.iter().max_by_key(|it| it.rings().flatten().count()).unwrap();
    let to_line = |ring: &[Point]| ring.iter().map(|&it| <[f32; 2]>::from(it)).collect();
    let mut rings = largest.rings().map(to_line);
    let outline: LineString<f32> = rings.next().unwrap();
    let mut mesh =
        Triangulation::from_geo_polygon(Polygon::new(outline, rings.collect())).as_navmesh();
    while mesh.merge_polygons() {}
    mesh.bake();
    mesh
}

fn vector(point: Point) -> parry2d::math::Vector {
    <[f32; 2]>::from(point).into()
}

/// The mean time of a path.
fn time(finder: &mut Pathfinder, scene: &Scene, pairs: &[[Point; 2]]) -> f64 {
    let mut path = Path::default();
    let mut find = |&[a, b]: &[Point; 2]| finder.path_into(scene, a, b, &mut path).unwrap();
    seconds(|| pairs.iter().filter(|pair| find(pair)).count()) / pairs.len() as f64
}

pub fn run(input: &Input) {
    if !["paths", "prepare", "door", "movers", "distances", "hide"].into_iter().any(is_wanted) {
        return;
    }
    let (scene, name) = (input.level.scene().unwrap(), &*input.name);
    let (mesh, mut finder) = (navigation_mesh(&scene), Pathfinder::default());
    let mut pairs = input.eyes.as_chunks::<2>().0.to_vec();
    pairs.retain(|&[a, b]| mesh.point_in_mesh(vector(a)) && mesh.point_in_mesh(vector(b)));
    pairs.retain(|&[a, b]| finder.distance(&scene, a, b).unwrap().is_some());
    let radius = scene.bounds().unwrap().extent() / 1000.0;
    if is_wanted("paths") {
        let theirs =
            |&[a, b]: &[Point; 2]| mesh.path(vector(a), vector(b)).map_or(0.0, |it| it.length);
        let differs = |pair: &&[Point; 2]| {
            let ours = finder.distance(&scene, pair[0], pair[1]).unwrap().unwrap();
            (f64::from(theirs(pair)) / ours - 1.0).abs() > 1e-3
        };
        let differing = pairs.iter().filter(differs).count();
        assert!(
            differing * 50 <= pairs.len(),
            "{name}: {differing} of {} lengths differ",
            pairs.len()
        );
        let mut disc = Pathfinder::new(Walker::disc(radius));
        let [warm, cold, wide, theirs] = race([
            &mut || time(&mut finder, &scene, &pairs),
            &mut || time(&mut Pathfinder::default(), &scene, &pairs),
            &mut || time(&mut disc, &scene, &pairs),
            &mut || seconds(|| pairs.iter().map(theirs).sum::<f32>()) / pairs.len() as f64,
        ])
        .map(Seconds);
        row("path", name, warm, ("polyanya", theirs), Target::Ahead(2.0));
        row(
            "path, with a new finder for all pairs",
            name,
            cold,
            ("polyanya", theirs),
            Target::None,
        );
        row("path of a disc", name, wide, ("of a point", warm), Target::None);
    }
    if is_wanted("prepare") {
        let prepared = |radius| {
            let mut finder = Pathfinder::new(Walker::disc(radius));
            finder.prepare(&scene).unwrap();
            finder
        };
        let [point, disc, build] = race([
            &mut || seconds(|| prepared(0.0)),
            &mut || seconds(|| prepared(radius)),
            &mut || seconds(|| input.level.scene()),
        ])
        .map(Seconds);
        row("prepare every corner", name, point, ("a build", build), Target::Within(20.0));
        row("prepare for a disc", name, disc, ("a build", build), Target::Within(20.0));
        let [point, disc] = [0.0, radius].map(|radius| Bytes(prepared(radius).memory() as f64));
        row("memory, prepared", name, point, ("for a disc", disc), Target::None);
    }
    if is_wanted("door") {
        doors(input, &scene, &pairs);
    }
    if is_wanted("movers") {
        among_movers(input, scene.clone(), &pairs[..50], radius);
    }
    if is_wanted("distances") {
        let (from, mut other) = (pairs[0][0], finder.clone());
        let each = Vec::from_iter(input.eyes.iter().map(|&to| [from, to]));
        let [all, each] = race([
            &mut || seconds(|| finder.distances(&scene, from, &input.eyes, f64::INFINITY)),
            &mut || time(&mut other, &scene, &each) * each.len() as f64,
        ]);
        row(
            "distances to 1,000 points",
            name,
            Seconds(all),
            ("a path to each", Seconds(each)),
            Target::None,
        );
    }
    if is_wanted("hide") {
        let (range, pairs, mut other) = (radius * 100.0, &pairs[..50], finder.clone());
        let mut hide = |&[at, _]: &[Point; 2]| {
            let guard = Viewer::new(Eye::at(at + Point::new(radius, 0.0)).range(range));
            finder.hide(&scene, at, &[guard], None, f64::INFINITY).unwrap().is_some()
        };
        let [hide, path] = race([
            &mut || seconds(|| pairs.iter().filter(|pair| hide(pair)).count()) / 50.0,
            &mut || time(&mut other, &scene, pairs),
        ]);
        row("hide from one viewer", name, Seconds(hide), ("a path", Seconds(path)), Target::None);
    }
}

/// Each of 50 paths gets a door across its middle, from wall to wall, which opens just before it is
/// asked for. The same path is then asked for again.
fn doors(input: &Input, scene: &Scene, pairs: &[[Point; 2]]) {
    let (mut finder, mut level) = (Pathfinder::default(), input.level.clone());
    for &[a, b] in &pairs[..50] {
        let points = finder.path(scene, a, b).unwrap().unwrap().points;
        let [from, to] = [1, 0].map(|back| points[points.len() / 2 - back]);
        let jamb = |side| {
            scene.raycast((from + to) / 2.0, (to - from).left() * side).unwrap().unwrap().point
        };
        let mut door = Occluder::wall(Shape::segment(jamb(1.0), jamb(-1.0))).door().tag("door");
        door.rules.open = true;
        level.occluders.push(door);
    }
    let mut scene = level.scene().unwrap();
    let doors: Vec<_> = scene.tagged("door").collect();
    let (mut first, mut warm) = ([f64::INFINITY; 50], [f64::INFINITY; 50]);
    for (k, &door) in (0..5).flat_map(|_| doors.iter().enumerate()) {
        scene.set_open(door, false).unwrap();
        time(&mut finder, &scene, &pairs[k..=k]);
        scene.set_open(door, true).unwrap();
        first[k] = first[k].min(time(&mut finder, &scene, &pairs[k..=k]));
        warm[k] = warm[k].min(time(&mut finder, &scene, &pairs[k..=k]));
    }
    let [first, warm] = [first, warm].map(|times| Seconds(times.iter().sum::<f64>() / 50.0));
    row(
        "first path after a door opens",
        &input.name,
        first,
        ("a warm one", warm),
        Target::Within(10.0),
    );
}

/// Twenty boxes all move before each path.
fn among_movers(input: &Input, mut scene: Scene, pairs: &[[Point; 2]], size: f64) {
    let (still, homes) = (scene.clone(), &input.eyes[input.eyes.len() - 20..]);
    let cart = Occluder::solid(Shape::rectangle([0.0, 0.0], [size, size]));
    let ids: Vec<_> = homes.iter().map(|_| scene.add(cart.clone()).unwrap()).collect();
    let (mut finder, mut other, mut frame) = (Pathfinder::default(), Pathfinder::default(), 0.0);
    let mut moving = |pair: &[[Point; 2]]| {
        frame += 0.1;
        for (&id, &home) in ids.iter().zip(homes) {
            scene.place(id, Transform::pose(home, frame)).unwrap();
        }
        time(&mut finder, &scene, pair)
    };
    let [moving, still] = race([
        &mut || pairs.chunks(1).map(&mut moving).sum::<f64>() / pairs.len() as f64,
        &mut || time(&mut other, &still, pairs),
    ]);
    row(
        "path after 20 boxes have moved",
        &input.name,
        Seconds(moving),
        ("with none", Seconds(still)),
        Target::None,
    );
}
