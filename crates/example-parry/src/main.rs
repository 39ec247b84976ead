//! Sight from the rays of `parry2d`. With Rapier, `cast` calls the query pipeline instead.

use lightmesh::{Caster, Error, Eye, Point, RayHit, RayScan};
use parry2d::math::{Pose, Vector};
use parry2d::query::Ray;
use parry2d::shape::SharedShape;

struct Colliders(Vec<(Pose, SharedShape)>);

fn vector(point: Point) -> Vector {
    Vector::from_array(point.into())
}

impl Caster for Colliders {
    fn cast(&mut self, from: Point, direction: Point, range: f64) -> Option<RayHit> {
        let ray = Ray::new(vector(from), vector(direction));
        let hits = self.0.iter().zip(0..).filter_map(|((pose, shape), index)| {
            Some((shape.cast_ray_and_get_normal(pose, &ray, range as f32, true)?, index))
        });
        let (hit, index) = hits.min_by(|a, b| a.0.time_of_impact.total_cmp(&b.0.time_of_impact))?;
        Some(RayHit::new(hit.time_of_impact.into(), index).with_normal(hit.normal.to_array()))
    }

    fn is_inside(&mut self, point: Point) -> bool {
        self.0.iter().any(|(pose, shape)| shape.contains_point(pose, vector(point)))
    }

    /// A ball has no corners; bisecting finds its outline.
    fn corners(&mut self, _: Point, _: f64, visit: &mut dyn FnMut(Point)) {
        for (pose, shape) in &self.0 {
            for corner in shape.as_cuboid().into_iter().flat_map(|cuboid| cuboid.to_polyline()) {
                let Vector { x, y } = pose * corner;
                visit(Point::new(x.into(), y.into()));
            }
        }
    }
}

fn yard() -> Colliders {
    Colliders(vec![
        (Pose::new(Vector::new(5.0, 1.0), 0.5), SharedShape::cuboid(1.0, 2.0)),
        (Pose::new(Vector::new(-2.0, -7.0), 0.0), SharedShape::cuboid(9.0, 0.5)),
        (Pose::new(Vector::new(-4.0, 3.0), 0.0), SharedShape::ball(1.5)),
    ])
}

/// Both scans, with a hair that `f32` can resolve.
fn scans() -> [(&'static str, RayScan); 2] {
    let mut scans =
        [("bisected rays", RayScan::bisected(120)), ("corner rays", RayScan::corners())];
    scans.iter_mut().for_each(|(_, scan)| scan.hair = 1e-4);
    scans
}

fn main() -> Result<(), Error> {
    for (name, mut scan) in scans() {
        let region = scan.view(&mut yard(), Eye::at([0, 0]).range(10.0))?;
        println!("{name}: an area of {:.2} from {} rays", region.area(), scan.rays_cast().len());
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use lightmesh::{Occluder, Scene, Shape, Transform};

    use super::*;

    #[test]
    fn scans_through_parry_match_the_exact_region() {
        let scene = Scene::new([
            Occluder::solid(Shape::rectangle([-1, -2], [1, 2]))
                .placed(Transform::pose([5, 1], 0.5)),
            Occluder::solid(Shape::rectangle([-11.0, -7.5], [7.0, -6.5])),
            Occluder::solid(Shape::circle([-4, 3], 1.5, 1e-6)),
        ]);
        let scene = scene.unwrap();
        for at in [[0.0, 0.0], [8.0, -3.0], [-7.0, 1.0], [1.0, -9.0], [5.0, 1.0], [-4.0, 3.5]] {
            for eye in [Eye::at(at).range(10.0), Eye::at(at).range(14.0).cone(2.0, 2.5)] {
                let exact = scene.view(&eye).unwrap();
                for (name, mut scan) in scans() {
                    let found = scan.view(&mut yard(), &eye).unwrap();
                    assert_eq!(found.status(), exact.status());
                    let error = (found.area() - exact.area()).abs();
                    assert!(error <= 1e-3 * exact.area(), "{name} from {at:?}: off by {error}");
                }
            }
        }
    }
}
