//! The ground that a viewer perceives, as polygons.

use crate::base::{Error, Point};
use crate::geometry::{Area, Shape};
use crate::light::{BLINDING, Lamp, Viewer};
use crate::lighting::Lighting;
use crate::scene::Scene;
use crate::sight::Region;

impl Lighting {
    /// The ground that the viewer [perceives](Self::perceives), as polygons with holes: in view, lit
    /// or within darkvision, and in no darkness.
    ///
    /// Each lamp counts as far as it and the ambient light reach the threshold, with the hard shadows
    /// of its centre. That is all of the rule for a tabletop's lamps. It leaves out ground that only
    /// several faint lights make out together, and takes no account of tints, cookies, sprites or
    /// bounced light.
    ///
    /// # Errors
    /// As [`Scene::view`], or the viewer has a bad number.
    pub fn perceived(&self, scene: &Scene, viewer: &Viewer) -> Result<Vec<Shape>, Error> {
        viewer.check()?;
        let view = scene.view(&viewer.eye)?;
        let Some(bounds) = view.bounds() else { return Ok(Vec::new()) };
        let (mut lit, mut dark, mut region) = (Vec::new(), Vec::new(), Region::default());
        let ambient = self.ambient();
        let is_all_lit = ambient.luminance() >= viewer.threshold
            || viewer.eye.range.is_some_and(|range| range <= viewer.darkvision);
        let lamps = self.lamps.counted_in(bounds).into_iter().filter(|_| viewer.threshold > 0.0);
        for lamp in lamps.map(|place| &self.lamps.all()[place as usize]) {
            let (outlines, radius) = match lamp.light().darkness {
                true => (&mut dark, lamp.radius_where(|light| -light.luminance() >= BLINDING)),
                false if is_all_lit => continue,
                false => {
                    let with_ambient = |light| match lamp.data.has_rings() {
                        true => ambient.brighter(light),
                        false => ambient + light,
                    };
                    (
                        &mut lit,
                        lamp.radius_where(|it| with_ambient(it).luminance() >= viewer.threshold),
                    )
                }
            };
            if radius > 0.0 && view.nears(lamp.light().bounds(), 0.0) {
                outlines.push((
                    lamp.light().position,
                    vec![outline(scene, lamp, radius, &mut region)?],
                ));
            }
        }
        let mut perceived = Area::union([view.outline()]);
        if !is_all_lit {
            if viewer.darkvision > 0.0 {
                scene.view_into(viewer.eye.clone().range(viewer.darkvision), &mut region)?;
                lit.push((region.eye(), vec![region.outline()]));
            }
            let sun = self.sun().sun().filter(|sun| sun.is_up() && !sun.for_show);
            if let Some(sun) =
                sun.filter(|it| (ambient + it.light()).luminance() >= viewer.threshold)
            {
                let shadows = scene.shadows(sun)?;
                let shade = Area::union(shadows.iter().flat_map(Shape::rings).map(<[_]>::to_vec));
                let sunlit = perceived.clone().without(&shade).shapes();
                let rings = sunlit.iter().flat_map(Shape::rings).map(<[_]>::to_vec);
                lit.push((view.eye(), rings.collect()));
            }
            perceived = perceived.and(&united(lit));
        }
        Ok(perceived.without(&united(dark)).without_slivers(view.sliver()).shapes())
    }
}

/// The union of groups of rings, each after a point that it lies round.
fn united(mut groups: Vec<(Point, Vec<Vec<Point>>)>) -> Area {
    Area::cascaded(&mut groups, &|rings| Area::union(rings.iter().cloned()))
}

fn outline(
    scene: &Scene,
    lamp: &Lamp,
    radius: f64,
    region: &mut Region,
) -> Result<Vec<Point>, Error> {
    let mut eye = lamp.eye_in(scene).range(radius);
    // A soft cone is at half its strength half way out.
    eye.fov = lamp.light().spot.map_or(eye.fov, |spot| spot.inner.midpoint(spot.outer));
    scene.view_into(eye, region)?;
    Ok(region.outline())
}
