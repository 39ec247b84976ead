//! Tells at once that standing walls part two places, where a search would try every corner.

use super::walls::Walls;
use crate::base::Point;
use crate::scene::{Effect, Exit};

/// For each triangle, the first of those that no wall parts from it.
#[derive(Clone, Debug)]
pub(super) struct Islands(Vec<u32>);

impl Islands {
    pub fn new(Walls { query, .. }: &Walls) -> Self {
        const UNSEEN: u32 = u32::MAX;
        let mesh = &query.stage.mesh;
        let (mut islands, mut stack) = (vec![UNSEEN; mesh.triangle_count()], Vec::new());
        let is_open = |exit: &Exit| exit.is_step() || query.effect(*exit).0 == Effect::Passes;
        for first in 0..islands.len() as u32 {
            stack.push(first);
            while let Some(triangle) = stack.pop() {
                if islands[triangle as usize] == UNSEEN {
                    islands[triangle as usize] = first;
                    let exits = mesh.exits(triangle).into_iter().map(|edge| edge.1);
                    stack.extend(exits.filter(is_open).map(|exit| mesh.beyond(exit) / 3));
                }
            }
        }
        Self(islands)
    }

    /// Whether no path can lead from any of the starts to any of the goals.
    pub fn part(&self, walls: &Walls, starts: &[Point], goals: &[Point]) -> bool {
        let island = |&point: &Point| walls.locate(point).and_then(|it| self.0.get(it as usize));
        !starts.iter().map(island).any(|start| goals.iter().any(|goal| island(goal) == start))
    }

    pub fn heap_bytes(&self) -> usize {
        size_of_val(&*self.0)
    }
}
