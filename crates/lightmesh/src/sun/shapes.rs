//! Shadows as polygons, for maps.

use i_overlay::core::fill_rule::FillRule;
use i_overlay::float::simplify::SimplifyShape;

use super::shadows::SunShadows;
use crate::base::IntoPoint;
use crate::geometry::Shape;

impl SunShadows {
    /// The ground that the occluders shade, as polygons with holes that do not overlap. Soft
    /// fringes and the shadows of sprites are left out, and shadows that fade count in full.
    ///
    /// ```
    /// use lightmesh::{Occluder, Scene, Shape, Sun, SunShadows};
    ///
    /// let hut = |x| Occluder::solid(Shape::rectangle([x, 0], [x + 4, 4])).height(3.0);
    /// let scene = Scene::new([hut(0), hut(6), hut(20)])?;
    /// assert_eq!(SunShadows::new(&scene, Sun::new(0.0, 45_f64.to_radians()))?.shapes().len(), 2);
    /// # Ok::<(), lightmesh::Error>(())
    /// ```
    pub fn shapes(&self) -> Vec<Shape> {
        let meshes = self.meshes();
        let solid = meshes.outlines.triangles().filter(|it| it.iter().all(|v| v.edge == 0.0));
        let triangles: Vec<Vec<[f64; 2]>> =
            solid.map(|it| it.map(|vertex| vertex.position.map(f64::from)).into()).collect();
        let placed = |ring: &Vec<[f64; 2]>| -> Vec<_> {
            ring.iter().map(|point| point.into_point() + meshes.origin).collect()
        };
        let polygon = |rings: &Vec<Vec<[f64; 2]>>| {
            Shape::polygon_with_holes(placed(&rings[0]), rings[1..].iter().map(placed))
        };
        triangles.simplify_shape(FillRule::NonZero).iter().map(polygon).collect()
    }
}
