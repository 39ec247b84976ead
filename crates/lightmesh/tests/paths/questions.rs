//! The nearest wall, hits along a ray, free space, and the graph of corners.

use lightmesh::{Eye, Occluder, Pathfinder, Point, Scene, Shape, Side, Walker};

use crate::brute_force::{Plan, crosses, encloses};
use crate::worlds::World;
use crate::{assert_near, block, room, rounds, wall};

#[test]
fn the_nearest_wall_and_the_hits_along_a_ray_match_brute_force() {
    for seed in 0..rounds(500) {
        let mut world = World::new(seed, false);
        world.edit();
        let plan = Plan::of(&world.scene);
        for _ in 0..20 {
            let (from, to) = (world.point(), world.point());
            let (nearest, gap) =
                (world.scene.nearest_wall(from).unwrap().unwrap(), plan.clearance(from));
            assert_near(nearest.distance, gap, 1e-6);
            assert_near(
                (nearest.point + nearest.normal * nearest.distance - from).length(),
                0.0,
                1e-6,
            );
            assert_eq!(
                world.scene.nearest_wall(Eye::at(from).range(1.0)).unwrap().is_some(),
                gap < 1.0
            );

            let eye = Eye::at(from).range((to - from).length());
            let hits = world.scene.raycast_all(&eye, to - from).unwrap();
            let crossed = plan.walls.iter().filter(|&&wall| crosses([from, to], wall));
            assert_eq!(hits.len(), crossed.count(), "seed {seed}: {hits:?}");
            assert!(hits.is_sorted_by_key(|hit| hit.distance));
            if let Some(first) =
                world.scene.raycast(&eye, to - from).unwrap().filter(|_| plan.is_free(from))
            {
                assert_near((hits[0].point - first.point).length(), 0.0, 1e-6);
            }
        }
    }
}

#[test]
fn a_ray_misses_what_it_grazes_and_what_lets_it_by() {
    let gate = wall([8, 0], [8, 10]).one_way(Side::Right);
    let scene = room([block([2, 5], [3, 6]), block([4, 4], [6, 6]), wall([1, 0], [1, 10]), gate]);
    let distances = |direction| {
        Vec::from_iter(scene.raycast_all([1, 5], direction).unwrap().iter().map(|it| it.distance))
    };
    assert_eq!(distances([1, 0]), [3.0, 5.0, 9.0]);
    assert_eq!(distances([-1, 0]), [1.0]);
    assert_eq!(Scene::new([]).unwrap().nearest_wall([0, 0]), Ok(None));
}

#[test]
fn free_space_and_solids_hold_the_points_that_brute_force_says() {
    let holds = |shapes: &[Shape], point| {
        shapes.iter().any(|shape| encloses(Occluder::wall(shape.clone()).edges(), point))
    };
    for seed in 0..rounds(200) {
        let mut world = World::new(seed, seed % 4 == 0);
        world.edit();
        let radius = [0.0, 0.3][seed as usize % 2];
        let (plan, walker) = (Plan::of(&world.scene), Walker::disc(radius));
        let (solids, free) =
            (world.scene.solids(&walker).unwrap(), world.scene.free_space(&walker));
        assert_eq!(free.is_ok(), world.scene.bounds().is_some());
        for point in (0..200).map(|_| world.point()) {
            assert_eq!(holds(&solids, point), !plan.is_free(point), "seed {seed}: {point}");
            if let Some(free) =
                free.as_ref().ok().filter(|_| (plan.clearance(point) - radius).abs() > 1e-3)
            {
                assert_eq!(holds(free, point), plan.fits(point, radius), "seed {seed}: {point}");
            }
        }
    }
}

#[test]
fn polygons_come_back_with_their_holes_and_their_own_numbers() {
    let floor = Occluder::floor(Shape::rectangle([0.1, 0.2], [7.3, 9.4]));
    let occluders = [floor, block([2, 2], [4, 4]), block([4, 2], [5, 4])];
    let corners = |shape: &Shape| {
        let sorted = |ring: &[Point]| {
            let mut ring: Vec<[f64; 2]> = ring.iter().map(|&it| it.into()).collect();
            ring.sort_by(|a, b| a.partial_cmp(b).unwrap());
            ring
        };
        Vec::from_iter(shape.rings().map(sorted))
    };
    let (outline, pillar) = (
        [[0.1, 0.2], [0.1, 9.4], [7.3, 0.2], [7.3, 9.4]],
        [[2.0, 2.0], [2.0, 4.0], [5.0, 2.0], [5.0, 4.0]],
    );
    let scene = Scene::new(occluders.clone()).unwrap();
    assert_eq!(
        Vec::from_iter(scene.free_space(&Walker::point()).unwrap().iter().map(corners)),
        [[outline, pillar]]
    );
    assert_eq!(
        Vec::from_iter(scene.solids(&Walker::point()).unwrap().iter().map(corners)),
        [[pillar]]
    );
    assert_eq!(room(occluders).solids(&Walker::point()).unwrap().len(), 2);
}

#[test]
fn the_corner_graph_leads_through_no_wall_and_holds_the_shortest_ways() {
    for seed in 0..rounds(150) {
        let world = World::new(seed, seed % 5 == 0);
        let (plan, radius) = (Plan::of(&world.scene), [0.0, 0.0, 0.3][seed as usize % 3]);
        let mut finder = Pathfinder::new(Walker::disc(radius));
        let graph = finder.corner_graph(&world.scene).unwrap();
        let ends = |edge: &[u32; 2]| edge.map(|it| graph.points[it as usize]);
        assert!(graph.edges.is_sorted());
        assert!(graph.points.iter().all(|&it| plan.fits(it, (radius - 1e-6).max(0.0))));
        assert!(graph.edges.iter().all(|it| plan.is_lawful(ends(it), (radius - 1e-6).max(0.0))));
        let Some(&first) =
            graph.points.first().filter(|_| radius == 0.0 && plan.one_way.is_empty())
        else {
            continue;
        };
        let mut lengths = vec![f64::INFINITY; graph.points.len()];
        lengths[0] = 0.0;
        for edge in graph.edges.iter().cycle().take(graph.edges.len() * lengths.len()) {
            let ([a, b], [from, to]) = (ends(edge), edge.map(|it| it as usize));
            lengths[to] = lengths[to].min(lengths[from] + (b - a).length());
        }
        let expected = finder.distances(&world.scene, first, &graph.points, f64::INFINITY).unwrap();
        for (length, expected) in lengths.into_iter().zip(expected) {
            assert!(
                (length.min(1e3) - expected.unwrap_or(1e3)).abs() < 1e-4,
                "seed {seed}: {length} {expected:?} from {first}"
            );
        }
    }
}
