//! The part of a level that a player's client needs.

use super::told_walls::ToldWalls;
use crate::base::{Error, Point};
use crate::geometry::{Area, Linear};
use crate::level::Level;
use crate::light::{Lamp, Viewer};
use crate::lighting::Lighting;
use crate::scene::{Channels, Scene};
use crate::sight::{Eye, MetWall, Region, narrowed};

impl Lighting {
    /// The walls and the lights from which a client draws what these viewers see, and no more.
    ///
    /// It holds the stretches of wall in their line of sight, lit or not; the lights that reach that
    /// ground; and the stretches of hidden wall whose shadows fall on it. Doors, walls with a threshold,
    /// and solids that are not simply opaque come whole. Only doors keep their tags, no lock shows, and a
    /// secret door is a part of the wall round it. Walls are chosen for the centre of each light, so a
    /// penumbra may differ. The sun, bounced light, sprites and the background are left to you.
    ///
    /// # Errors
    /// As [`Scene::view`], or a viewer has a bad number.
    pub fn disclose(&self, scene: &Scene, viewers: &[Viewer]) -> Result<Level, Error> {
        viewers.iter().try_for_each(Viewer::check)?;
        let views = viewers.iter().map(|it| scene.view(&it.eye)).collect::<Result<Vec<_>, _>>()?;
        let seen = Area::union(views.iter().map(Region::outline));
        let sliver = views.iter().map(Region::sliver).fold(0.0, f64::max);
        let lit_in_view = |region: &Region| {
            let is_near = |it| views.iter().any(|view| view.nears(it, 0.0));
            match region.bounds().is_some_and(is_near) {
                true => seen
                    .and(&Area::union([region.outline()]))
                    .without_slivers(sliver + region.sliver()),
                false => Area::default(),
            }
        };

        let mut lamps: Vec<(&Lamp, Eye, Region)> = Vec::new();
        if let Some(area) = views.iter().filter_map(Region::bounds).reduce(|a, b| a.union(b)) {
            for lamp in self.lamps.reaching(area) {
                let eye = lamp.eye_in(scene);
                let region = scene.view(&eye)?;
                if !lit_in_view(&region).is_empty() {
                    lamps.push((lamp, eye, region));
                }
            }
        }
        let mut walls = ToldWalls::new(scene, lamps.iter().flat_map(|it| it.1.filter().ignored));
        let of_lamps = lamps.iter().fold(Channels::NONE, |all, it| all | it.1.channels);
        for (Viewer { eye, .. }, view) in viewers.iter().zip(&views) {
            for wall in scene.walls_met(eye, view)? {
                if !eye.filter().ignored.contains(&wall.owner) {
                    walls.show(wall, view.eye(), eye.channels | of_lamps);
                }
            }
        }

        // What the client would light from those walls alone tells which hidden ones it needs.
        let mut level = Level { bounds: scene.bounds(), y_down: self.y_down, ..Level::default() };
        let (occluders, ids) = walls.occluders();
        let client = Level { occluders, ..level.clone() }.scene()?;
        for (lamp, eye, region) in &lamps {
            let lit = lit_in_view(&client.view(ids.light(lamp.light()).eye())?);
            for mut wall in scene.walls_met(eye, region)? {
                if !eye.filter().ignored.contains(&wall.owner) {
                    keep_shading(&mut wall, region.eye(), &lit, 4.0 * sliver);
                    walls.add(wall, region.eye(), eye.channels);
                }
            }
        }
        let (occluders, ids) = walls.occluders();
        level.occluders = occluders;
        level.lights = lamps.iter().map(|it| ids.light(it.0.light())).collect();
        (level.ambient, level.ambient_for_show) = (self.ambient(), self.ambient_for_show());
        Ok(level)
    }
}

/// Leaves the stretches whose shadows, from `margin` behind the wall on, fall on `ground`.
fn keep_shading(wall: &mut MetWall, source: Point, ground: &Area, margin: f64) {
    let [a, b] = wall.ends.map(|end| end - source);
    let (turn, length) = (a.cross(b).signum(), (b - a).length());
    // A lamp may be mounted on it.
    if Point::ZERO.squared_distance_to([a, b]) <= margin * margin {
        return;
    }
    let behind = Linear::left_of([b, a]).times(turn / length).minus(Linear::constant(margin));
    let sides = [[Point::ZERO, a], [b, Point::ZERO]].map(|side| Linear::left_of(side).times(turn));
    let shaded = ground.edges().filter_map(|edge| {
        let [from, to] = edge.map(|end| end - source);
        let narrow = |part, side: Linear| narrowed(part, [side.at(from), side.at(to)]);
        let part = sides.into_iter().chain([behind]).try_fold([0.0, 1.0], narrow)?;
        let [first, last] = part.map(|share| {
            let toward = from + (to - from) * share;
            a.cross(toward) / (a - b).cross(toward)
        });
        Some([first.min(last), first.max(last)])
    });
    let shaded: Vec<[f64; 2]> = shaded.collect();
    let shared =
        |own: [f64; 2]| shaded.iter().map(move |it| [it[0].max(own[0]), it[1].min(own[1])]);
    // Shadows that only graze the ground are rounding.
    let is_real = |it: &[f64; 2]| (it[1] - it[0]) * length > margin || *it == [0.0, 1.0];
    wall.stretches = wall.stretches.iter().copied().flat_map(shared).filter(is_real).collect();
}
