//! Floors and their graphs, against the definitions.

use std::collections::HashSet;

use fastrand::Rng;
use lightmesh::{Error, Eye, Graph, Lattice, Occluder, Point, Progress, Rect, Scene, Shape, Side};

use crate::wall;

fn eye() -> Eye {
    Eye::at(Point::ZERO)
}

fn graph(scene: &Scene, eye: &Eye) -> Graph {
    let cells = scene.cells(&Lattice::new(scene.bounds().unwrap(), 1.0).unwrap(), eye).unwrap();
    scene.graph(&cells, eye, &Progress::new()).unwrap()
}

/// Over 512 cells among walls and boxes, with a closet of one cell. Odd seeds have one-way walls.
fn warren(seed: u64) -> Scene {
    let mut random = Rng::with_seed(seed);
    let mut occluders = vec![Occluder::wall(Shape::rectangle([0, 0], [1, 1]))];
    for index in 0..4 + 12 * seed {
        let [x, y, across, up] = [0..30, 0..20, -6..7, -6..7].map(|it| f64::from(random.i8(it)));
        let plain = wall(&[[x, y], [x + across, y + up]]);
        occluders.push(match index % 5 {
            0 => Occluder::solid(Shape::rectangle([x, y], [x + 2.0, y + 1.0])),
            1 if seed % 2 == 1 => plain.one_way(Side::Left),
            _ => plain,
        });
    }
    Scene::bounded(Rect::new([0, 0], [30, 20]), occluders).unwrap()
}

fn lists(graph: &Graph) -> Vec<Vec<usize>> {
    (0..graph.cells().len()).map(|node| graph.neighbours(node).flatten().collect()).collect()
}

fn depths(lists: &[Vec<usize>], sources: &[usize]) -> Vec<Option<u32>> {
    let (mut depths, mut ring) = (vec![None; lists.len()], sources.to_vec());
    for depth in 0..lists.len() as u32 {
        ring.retain(|&node| depths[node].is_none() && depths[node].replace(depth).is_none());
        ring = ring.iter().flat_map(|&node| lists[node].iter().copied()).collect();
    }
    depths
}

fn by_definition(lists: &[Vec<usize>], node: usize, radius: u32) -> [f64; 7] {
    let reached =
        depths(lists, &[node]).into_iter().flatten().filter(|it| (1..=radius).contains(it));
    let mut reached: Vec<_> = reached.collect();
    reached.sort_unstable();
    let (k, n) = (lists[node].len() as f64, reached.len() as f64 + 1.0);
    let mean = f64::from(reached.iter().sum::<u32>()) / (n - 1.0);
    let diamond = 2.0 * (n * (((n + 2.0) / 3.0).log2() - 1.0) + 1.0) / ((n - 1.0) * (n - 2.0));
    let shares = reached.chunk_by(u32::eq).map(|ring| ring.len() as f64 / (n - 1.0));
    let second = || lists[node].iter().flat_map(|&other| &lists[other]);
    let control = lists[node].iter().map(|&other| 1.0 / lists[other].len() as f64);
    [
        k,
        mean,
        diamond / (2.0 * (mean - 1.0) / (n - 2.0)),
        shares.map(|p| -p * p.log2()).reduce(|a, b| a + b).unwrap_or(f64::NAN),
        second().filter(|it| lists[node].binary_search(it).is_ok()).count() as f64
            / (k * (k - 1.0)),
        control.filter(|it| it.is_finite()).sum(),
        k / second().collect::<HashSet<_>>().len() as f64,
    ]
}

#[test]
fn measures_follow_their_definitions() {
    for seed in 0..6 {
        let graph = graph(&warren(seed), &if seed == 4 { eye().range(1.5) } else { eye() });
        let lists = lists(&graph);
        assert!(lists.len() > 512 && lists[0].is_empty());
        for radius in [None, Some(1), Some(2), Some(3)] {
            let all = graph.measures(radius, &Progress::new()).unwrap();
            for node in (0..lists.len()).step_by(13) {
                let expected = by_definition(&lists, node, radius.unwrap_or(u32::MAX));
                for (found, expected) in all[node].values().into_iter().zip(expected) {
                    let agrees =
                        (found - expected).abs() < 1e-9 || found.is_nan() && !expected.is_finite();
                    assert!(agrees, "seed {seed}, {radius:?}: {:?} for {expected}", all[node]);
                }
            }
        }
        assert_eq!(graph.step_depth(&[40, 500, 40]).unwrap(), depths(&lists, &[40, 500]));
    }
}

#[test]
fn through_vision_counts_the_lines_that_cross_a_cell() {
    for seed in [0, 3, 4] {
        let graph = graph(&warren(seed), &eye());
        let (lists, centers) = (lists(&graph), Vec::from_iter(graph.cells().centers()));
        let found = graph.through_vision(&Progress::new()).unwrap();
        for (node, &center) in centers.iter().enumerate().step_by(7) {
            let crosses = |&(a, b): &(usize, usize)| {
                let (from, to) = (centers[a], centers[b]);
                let along = to - from;
                Rect::around([from, to]).unwrap().contains(center)
                    && 2.0 * along.cross(center - from).abs() < along.x.abs() + along.y.abs()
            };
            let edges =
                lists.iter().enumerate().flat_map(|(a, it)| it.iter().map(move |&b| (a, b)));
            let expected = edges.filter(|&(a, b)| a != node && b != node).filter(crosses).count();
            assert_eq!(found[node], expected as u64, "seed {seed} at {center}");
        }
    }
}

#[test]
fn a_floor_is_filled_from_seeds_or_cut_by_polygons() {
    let rooms = [Shape::rectangle([1, 1], [9, 5]), Shape::segment([4.5, 1.0], [4.5, 5.0])];
    let scene = Scene::new(rooms.map(Occluder::wall)).unwrap();
    let lattice = Lattice::new(Rect::new([0, 0], [10, 6]), 1.0).unwrap();
    let from = |seeds: &[[f64; 2]]| scene.cells_from(&lattice, &eye().range(0.1), seeds);
    // The column on the wall belongs to neither room, and a seed beside it keeps to its own.
    let (west, both) = (from(&[[4.4, 2.0]]).unwrap(), from(&[[4.4, 2.0], [4.6, 2.0]]).unwrap());
    assert_eq!((west.len(), both.len(), both.reaches_rim()), (12, 28, false));
    assert!(from(&[[0.5, 0.5]]).unwrap().reaches_rim());
    assert_eq!(from(&[[2.0, 2.0], [4.5, 2.0]]), Err(Error::NoCellNear { index: 1 }));
    assert_eq!(from(&[[1e9, 2.0]]), Err(Error::NoCellNear { index: 0 }));
    assert_eq!(west.nearest(&scene, &eye(), &[[4.4, 1.2]]), Ok(vec![2]));
    assert!(west.nearest(&scene, &eye(), &[[4.6, 1.2]]).is_err());
    let all = scene.cells(&lattice, &eye()).unwrap();
    assert_eq!(all.within([Shape::rectangle([1, 1], [9, 5])]).unwrap(), both);
}

#[test]
fn a_job_that_is_too_large_or_stopped_ends_at_once() {
    let area = Rect::new([0, 0], [500, 500]);
    let post = |it: u32| {
        let [x, y] = [it * 7919 % 499, it * 104_729 % 491].map(|it| f64::from(it) + 0.1);
        wall(&[[x, y], [x + 0.2, y + 0.1]])
    };
    let scene = Scene::bounded(area, (0..3000).map(post)).unwrap();
    for spacing in [0.9, 1.0] {
        let cells = scene.cells(&Lattice::new(area, spacing).unwrap(), &eye()).unwrap();
        let refusal = scene.graph(&cells, &eye(), &Progress::new()).unwrap_err();
        assert_eq!(refusal, Error::GraphTooLarge { cells: cells.len() });
    }
    let (graph, progress) = (graph(&warren(0), &eye()), Progress::new());
    graph.measures(None, &progress).unwrap();
    assert_eq!(progress.share(), 1.0);
    progress.stop();
    assert_eq!(graph.measures(None, &progress), Err(Error::Stopped));
    assert_eq!(graph.through_vision(&progress), Err(Error::Stopped));
}

#[test]
fn a_view_drifts_toward_its_centroid_and_its_beams_name_what_they_hit() {
    let scene =
        Scene::bounded(Rect::new([0, 0], [8, 8]), [wall(&[[6.0, 0.0], [6.0, 8.0]])]).unwrap();
    let angle = |eye: Eye| scene.view(eye).unwrap().drift_angle().map(|it| it.to_degrees().round());
    assert_eq!(
        [[1, 6], [5, 4], [3, 4]].map(|at| angle(at.into())),
        [Some(315.0), Some(180.0), None]
    );
    assert_eq!(angle(Eye::at([3, 4]).range(2.0).cone(1.0, 5.0)), Some(57.0));
    let hits = scene.view(Eye::at([5, 1]).range(3.0)).unwrap().range_scan_hits(4);
    assert_eq!(hits, [Some(scene.occluders().next().unwrap().0), None, None, None]);
    assert_eq!(scene.view(Eye::at([2, 1]).range(3.0)).unwrap().range_scan_hits(1), [None]);
}
