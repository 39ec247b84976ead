//! Scenes that long runs of the property tests shrank to: eyes on slanted walls that rounding moved.

use lightmesh::{Channels, Rules, Scene, Side};

use crate::brute_force::{self, Item, P};
use crate::checks::{assert_near, lattice};
use crate::lines::layered;

fn item(points: &[P], is_solid: bool, edit: impl FnOnce(&mut Rules)) -> Item {
    let mut rules = Rules::default();
    edit(&mut rules);
    Item { points: points.into(), is_solid, rules }
}

fn window(points: &[P]) -> Item {
    item(points, false, |rules| rules.blocks = Channels::LIGHT)
}

fn terrain(points: &[P]) -> Item {
    item(points, false, |rules| rules.terrain = Channels::ALL)
}

fn solid(points: &[P]) -> Item {
    item(points, true, |_| {})
}

fn lit(points: &[P]) -> Item {
    item(points, true, |rules| rules.lit = true)
}

#[track_caller]
fn assert_exact(items: &[Item]) {
    let builder = Scene::builder().bounds(brute_force::bounds());
    let sweep = builder.occluders(items.iter().map(Item::occluder)).sweep().unwrap();
    let scenes: Vec<_> = (0..=items.len()).map(|standing| layered(items, standing)).collect();
    for eye in lattice() {
        for region in scenes.iter().map(|scene| scene.view(eye)).chain([sweep.view(eye)]) {
            assert_near(region.unwrap().area(), brute_force::area(items, eye), 1e-5);
        }
        for scene in scenes.iter().filter(|_| items.iter().all(|it| it.rules == Rules::default())) {
            let is_mutual = |&other: &P| scene.sees(eye, other) == scene.sees(other, eye);
            assert_eq!(lattice().find(|other| !is_mutual(other)), None, "from {eye:?}");
        }
    }
}

#[test]
fn an_eye_at_a_shallow_crossing() {
    let thicket = terrain(&[[0, 4], [2, 4], [2, 8], [0, 8]]);
    assert_exact(&[window(&[[2, 6], [8, 4]]), terrain(&[[12, 2], [-2, 8]]), thicket]);
}

#[test]
fn an_eye_on_a_lit_solid_that_crosses_itself() {
    assert_exact(&[lit(&[[0, 0], [0, 6], [2, 0], [10, -2], [-2, 6], [0, 6]])]);
}

#[test]
fn an_eye_where_a_window_ends_on_a_lit_solid() {
    assert_exact(&[window(&[[6, 6], [4, 6]]), lit(&[[-2, 4], [10, 4], [-2, 8]])]);
}

#[test]
fn an_eye_a_hair_from_a_mover_that_crosses_a_wall() {
    let wall = [[10, 4], [-2, 6], [8, 6], [6, 14], [0, 0], [8, 0]];
    let wall = item(&wall, false, |rules| rules.one_way = Some(Side::Left));
    assert_exact(&[wall, lit(&[[12, 6], [0, 10], [-2, 4]])]);
}

#[test]
fn an_eye_where_edges_that_leave_the_bounds_cross() {
    assert_exact(&[solid(&[[0, 8], [6, 8], [12, 2], [-2, 14]])]);
    assert_exact(&[solid(&[[6, 12], [8, 4], [6, 14], [8, 2]])]);
}

#[test]
fn an_eye_on_a_flat_solid_that_leaves_the_bounds() {
    assert_exact(&[lit(&[[2, 10], [6, -2], [4, 4]])]);
    let flat = item(&[[8, 6], [14, 2], [2, 10]], true, |rules| rules.terrain = Channels::ALL);
    assert_exact(&[item(&[[8, 12], [6, -2]], false, |_| {}), flat]);
}

#[test]
fn an_eye_where_a_mover_meets_a_solid_that_rounding_bent() {
    assert_exact(&[solid(&[[10, -2], [0, 12], [2, 0]]), solid(&[[12, 0], [6, 2], [4, 8]])]);
    assert_exact(&[solid(&[[2, 14], [-2, 2], [10, 6]]), solid(&[[12, 0], [4, 4], [8, 4]])]);
}

#[test]
fn a_target_along_a_thicket_that_rounding_bent() {
    let items = [terrain(&[[10, 8], [2, 6]]), window(&[[8, 8], [6, 6], [8, 10], [6, 0]])];
    let targets: Vec<_> = lattice().filter(|&target| target != [2, 6]).collect();
    let seen = (0..targets.len()).filter(|&k| brute_force::sees(&items, [2, 6], targets[k]));
    assert_eq!(layered(&items, 2).visible_targets([2, 6], &targets), Ok(seen.collect()));
}
