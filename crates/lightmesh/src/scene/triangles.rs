//! The triangulation, to look at.

use super::Scene;
use crate::base::Point;

impl Scene {
    /// The triangles through which views are expanded, each counter-clockwise: for drawing how a
    /// view was found. They follow the standing walls only, and reach past any bounds.
    pub fn triangles(&self) -> impl Iterator<Item = [Point; 3]> {
        let (mesh, grid) = (&self.stage.mesh, self.stage.layout.grid);
        let corners = (0..mesh.triangle_count() as u32).map(|triangle| mesh.corners(triangle));
        corners.map(move |corners| corners.map(|corner| grid.to_world(corner.to_point())))
    }
}
