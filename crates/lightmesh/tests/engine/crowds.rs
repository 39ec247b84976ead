//! Crowds and graphs, which fill regions into rows, against a line for each pair.

use lightmesh::{Eye, Lattice, Occluder, Point, Progress, Rect, Scene};
use proptest::prelude::*;

use crate::brute_force::{self, Item};
use crate::checks::*;
use crate::lines::layered;

fn pairs(scene: &Scene, agents: &[Eye]) -> Vec<[usize; 2]> {
    let all = (0..agents.len()).flat_map(|a| (0..agents.len()).map(move |b| [a, b]));
    let sees = |a: &Eye, b: &Eye| scene.sees_at_height(a, b.position, b.height).unwrap();
    all.filter(|&[a, b]| a != b && sees(&agents[a], &agents[b])).collect()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 24, ..seeded() })]

    #[test]
    fn any_crowd_equals_single_lines(
        items in items(ruled(any_item())),
        standing in 0..7_usize,
        (seed, is_bounded) in (any::<u64>(), any::<bool>()),
    ) {
        let scene = match is_bounded {
            true => layered(&items, standing),
            false => Scene::new(items.iter().map(Item::occluder).collect::<Vec<Occluder>>()).unwrap(),
        };
        let mut random = fastrand::Rng::with_seed(seed);
        let agents = Vec::from_iter(lattice().map(|[x, y]| {
            let stray = Point::new(random.f64(), random.f64()) * f64::from(seed as u8 % 2 * random.u8(0..2));
            let eye = Eye::at(Point::new(x.into(), y.into()) + stray);
            match random.u8(0..8) {
                0 => eye.range(10.0),
                1 => eye.cone(random.f64() * 7.0, random.f64() * 6.0),
                2 => eye.height(1.5),
                3 => eye.clip(Rect::new([1, 2], [11, 9])),
                _ => eye,
            }
        }));
        let (found, expected) = (scene.who_sees_whom(&agents).unwrap(), pairs(&scene, &agents));
        let odd = found.iter().chain(&expected).find(|it| {
            found.binary_search(it).is_ok() != expected.binary_search(it).is_ok()
        });
        prop_assert!(found == expected, "{:?}", odd.map(|it| it.map(|it| &agents[it])));
    }

    #[test]
    fn a_graph_equals_single_lines(
        items in items(ruled(any_item())),
        standing in 0..7_usize,
        range in prop::option::of(1..9),
    ) {
        let (scene, mut eye) = (layered(&items, standing), Eye::at(Point::ZERO));
        eye.range = range.map(f64::from);
        let lattice = Lattice::of_multiples(brute_force::bounds(), 0.5).unwrap();
        let cells = scene.cells(&lattice, &eye).unwrap();
        let graph = scene.graph(&cells, &eye, &Progress::new()).unwrap();
        let agents = Vec::from_iter(cells.centers().map(|center| {
            eye.position = center;
            eye.clone()
        }));
        let edges = (0..cells.len()).flat_map(|a| graph.neighbours(a).flatten().map(move |b| [a, b]));
        prop_assert!(Vec::from_iter(edges) == pairs(&scene, &agents));
    }
}
