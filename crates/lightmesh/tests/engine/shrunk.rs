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
