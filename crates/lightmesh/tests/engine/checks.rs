//! What must hold of every region, and generators of degenerate scenes.

use lightmesh::{Channels, EdgeKind, Point, Region, Rules, Side};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::brute_force::{Item, P, SIZE};

/// A fixed seed; `PROPTEST_CASES` asks for a longer run.
pub fn seeded() -> Config {
    Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

#[track_caller]
pub fn assert_near(found: f64, expected: f64, tolerance: f64) {
    assert!((found - expected).abs() <= tolerance, "found {found}, expected {expected}");
}

/// Every integer point in bounds: corners, points on walls and on edges of the triangulation.
pub fn lattice() -> impl Iterator<Item = P> + Clone {
    (0..=SIZE).flat_map(|x| (0..=SIZE).map(move |y| [x, y]))
}

/// An even point, at times out of bounds, so that walls line up and eyes fit between them.
fn corner() -> impl Strategy<Value = P> {
    [-1..=SIZE / 2 + 1, -1..=SIZE / 2 + 1].prop_map(|[x, y]| [2 * x, 2 * y])
}

fn item(points: Vec<P>, is_solid: bool) -> Item {
    Item { points, is_solid, rules: Rules::default() }
}

/// Boxes and level, upright or diagonal walls: every crossing is an integer point.
pub fn tidy_item() -> impl Strategy<Value = Item> {
    let block = (corner(), 0..3, 1..3, any::<bool>()).prop_map(|([x, y], w, h, is_solid)| {
        item(vec![[x, y], [x + 2 * w, y], [x + 2 * w, y + 2 * h], [x, y + 2 * h]], is_solid)
    });
    let wall = (corner(), -1..=1, -1..=1, 1..6).prop_map(|([x, y], dx, dy, k)| {
        item(vec![[x, y], [x + 2 * k * dx, y + 2 * k * dy]], false)
    });
    prop_oneof![block, wall]
}

/// Anything, self-crossing solids included.
pub fn any_item() -> impl Strategy<Value = Item> {
    let scrawl = (
        prop_oneof![9 => prop::collection::vec(corner(), 2..5), 1 => prop::collection::vec(corner(), 9..11)],
        any::<bool>(),
    );
    prop_oneof![tidy_item(), scrawl.prop_map(|(points, is_solid)| item(points, is_solid))]
}

/// Mostly the default, or else one or two special rules.
pub fn rules() -> impl Strategy<Value = Rules> {
    (0..12, 0..12).prop_map(|kinds| {
        let has = |kind| kinds.0 == kind || kinds.1 == kind;
        Rules {
            blocks: if has(0) { Channels::LIGHT } else { Channels::ALL },
            terrain: if has(1) || has(2) || has(3) { Channels::ALL } else { Channels::NONE },
            one_way: [(4, Side::Left), (5, Side::Right)].iter().find(|it| has(it.0)).map(|it| it.1),
            lit: has(6),
            open: kinds.0 == 7,
            ..Rules::default()
        }
    })
}

pub fn ruled(item: impl Strategy<Value = Item>) -> impl Strategy<Value = Item> {
    (item, rules()).prop_map(|(item, rules)| Item { rules, ..item })
}

pub fn items(item: impl Strategy<Value = Item>) -> impl Strategy<Value = Vec<Item>> {
    prop::collection::vec(item, 0..7)
}

fn turn(a: Point, b: Point, c: Point) -> f64 {
    let [a, b, c] = [a, b, c].map(|Point { x, y }| robust::Coord { x, y });
    robust::orient2d(a, b, c)
}

pub fn shoelace(ring: &[Point]) -> f64 {
    ring.windows(2).map(|pair| (pair[0] - ring[0]).cross(pair[1] - ring[0])).sum::<f64>() / 2.0
}

/// The outline does not cross itself, the fan has no flipped triangle, the edges chain, and all
/// of them agree with the area and the perimeter.
pub fn assert_well_formed(region: &Region) {
    let (outline, area, reach) = (region.outline(), region.area(), region.reach());
    let sides: Vec<_> = outline.iter().zip(outline.iter().cycle().skip(1)).collect();
    for &(&a, &b) in &sides {
        assert_ne!(a, b, "repeated point in {outline:?}");
        for &(&c, &d) in &sides {
            let crosses =
                turn(a, b, c) * turn(a, b, d) < 0.0 && turn(c, d, a) * turn(c, d, b) < 0.0;
            assert!(!crosses, "{a}-{b} crosses {c}-{d}, seen from {}", region.eye());
        }
    }
    let slack = reach * reach * if region.range().is_some() { 3e-3 } else { 1e-6 };
    assert_near(shoelace(&outline), area, slack);

    let mut fan = lightmesh::Fan { origin: region.eye(), ..Default::default() };
    region.fan_into(&mut fan);
    let mut fan_area = 0.0;
    for triangle in fan.indices.as_chunks::<3>().0 {
        let [a, b, c] =
            triangle.map(|i| lightmesh::IntoPoint::into_point(fan.positions[i as usize]));
        assert!(turn(a, b, c) > 0.0, "flipped triangle {a} {b} {c}");
        fan_area += turn(a, b, c) / 2.0;
    }
    assert_near(fan_area, area, slack);
    assert!(fan.uvs.iter().all(|&[u, v]| (u - 0.5).hypot(v - 0.5) <= 0.500_001));

    let edges = region.edges();
    let mut perimeter = 0.0;
    for (edge, next) in edges.iter().zip(edges.iter().cycle().skip(1)) {
        assert_near((edge.to - next.from).length(), 0.0, reach * 1e-7);
        perimeter += match edge.kind {
            EdgeKind::Arc { sweep } => sweep * reach,
            _ => (edge.to - edge.from).length(),
        };
    }
    assert_near(perimeter, region.perimeter(), reach * 1e-6);
    let bounds = region.bounds().map(|bounds| bounds.padded(reach * 1e-9));
    assert!(outline.iter().all(|&corner| bounds.unwrap().contains(corner)));
}
