//! The graph of corners, for users' own searches and measures.

use super::corner::POINT_TURN;
use super::finder::Pathfinder;
use super::tangent::{Angle, RADIANS, direction_of};
use super::walls::Walls;
use crate::base::{Error, MAX_LINKS, Point};
use crate::scene::Scene;

/// Places just outside the corners that jut, and the straight moves between them.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct CornerGraph {
    /// Where the walker can stand, clear of the walls. A corner sharper than 60° has one on each side.
    pub points: Vec<Point>,
    /// Each `[from, to]`, as places in `points`, such that a move from the one to the other hits
    /// nothing. They are in rising order, and come both ways unless a one-way wall forbids it.
    pub edges: Vec<[u32; 2]>,
}

impl Pathfinder {
    /// The visibility graph of the corners. For a point it holds the shortest way between any two.
    ///
    /// # Errors
    /// As [`Self::path`].
    pub fn corner_graph(&mut self, scene: &Scene) -> Result<CornerGraph, Error> {
        let walls = Walls::new(scene, &self.walker, &[])?;
        let (graph, radii) = (&mut self.memory.search(scene, &walls).graph, walls.radii);
        let corners = graph.find_all_corners(&walls);
        let (mut points, mut ranges) = (Vec::new(), vec![0..0; graph.nodes.len()]);
        for &index in &corners {
            let (corner, first) = (&graph.nodes[index as usize].corner, points.len() as u32);
            let (start, width) = corner.arc();
            let count = (width / (POINT_TURN + 2)) + 1;
            let half = width / (2 * count);
            let distance = radii.drawn / libm::cos(f64::from(half) * RADIANS);
            let angles = (0..count).map(|k: Angle| start.wrapping_add(half * (2 * k + 1)));
            let places = angles.map(|angle| corner.at.to_point() + direction_of(angle) * distance);
            let fits = |&at: &Point| {
                walls.is_clear(at, at, radii.leg()) && walls.is_free(at, walls.locate(at))
            };
            points.extend(places.filter(fits));
            ranges[index as usize] = first..points.len() as u32;
        }
        let mut edges = Vec::new();
        for (from, &point) in (0..).zip(&points) {
            graph.look_from(&walls, point);
            let seen = graph.in_view.iter().filter_map(|&corner| ranges.get(corner as usize));
            let others = seen.cloned().flatten().filter(|&to| to != from);
            edges.extend(others.map(|to| [from.min(to), from.max(to)]));
            if edges.len() > MAX_LINKS {
                return Err(Error::TooManyLinks);
            }
        }
        edges.sort_unstable();
        edges.dedup();
        let is_clear = |&[from, to]: &[u32; 2]| {
            walls.is_clear(points[from as usize], points[to as usize], radii.hard + 0.5)
        };
        let mut edges =
            Vec::from_iter(edges.iter().flat_map(|&[a, b]| [[a, b], [b, a]]).filter(is_clear));
        edges.sort_unstable();
        Ok(CornerGraph { points: points.into_iter().map(|it| walls.to_world(it)).collect(), edges })
    }
}
