//! The tasks of players, level files and whole levels, which C# races beside the shared ones.

use lightmesh::{Error, Eye, Fog, Lattice, Level, Point, Region, Shape, Target, Viewer, Viewport};
use lightmesh_levels::{Options, parse, write};

use super::{FEW, RANGE, SOME, World, areas, ids};

/// Their names.
pub const PLAYERS: [&str; 11] = [
    "light_at_each",
    "perceives, one by one",
    "perceives_each",
    "who_perceives_whom",
    "explore on a walk",
    "is_on_wall and settle_if_due",
    "reshape some",
    "union of the kept",
    "gaps up to 0.1",
    "survey of a lattice",
    "write and read a level",
];

impl World {
    pub(super) fn player_task(&mut self, task: &str) -> Result<f64, Error> {
        let Self { scene, eyes, bounds, lighting, .. } = self;
        let viewer = |at: &Point| Viewer::new(Eye::at(at).range(RANGE));
        let targets = || Vec::from_iter(eyes.iter().map(Target::at));
        let mut sum = 0.0;
        match task {
            "light_at_each" => {
                sum = lighting.light_at_each(scene, eyes)?.iter().map(|it| f64::from(it.g)).sum();
            }
            "perceives, one by one" => {
                for at in eyes.iter() {
                    sum += f64::from(lighting.perceives(
                        scene,
                        &viewer(at),
                        *at + Point::new(3.0, 1.0),
                    )?);
                }
            }
            "perceives_each" => {
                let each = lighting.perceives_each(scene, &viewer(&eyes[0]), &targets())?;
                sum = each.into_iter().map(f64::from).sum();
            }
            "who_perceives_whom" => {
                let viewers = Vec::from_iter(eyes[..SOME].iter().map(viewer));
                sum = lighting.who_perceives_whom(scene, &viewers, &targets())?.len() as f64;
            }
            "explore on a walk" => {
                let (mut viewport, mut fog) = (Viewport::new(), Fog::new(0.5)?);
                for at in &eyes[..FEW] {
                    viewport.set_viewers(&[viewer(at)])?;
                    viewport.explore(lighting, scene, &mut fog)?;
                }
                sum = fog.remembered_area();
            }
            "is_on_wall and settle_if_due" => {
                for at in eyes.iter() {
                    sum += f64::from(scene.is_on_wall(at)?) + f64::from(scene.settle_if_due()?);
                }
            }
            "reshape some" => {
                for (id, at) in ids(&self.moving).into_iter().zip(&eyes[1..=SOME]) {
                    self.moving.reshape(id, Shape::rectangle(*at, *at + Point::new(0.5, 0.5)))?;
                }
                sum = areas(&self.moving, &eyes[..1])?;
            }
            "union of the kept" => {
                sum = Region::union(&self.kept).iter().flat_map(Shape::rings).flatten().count()
                    as f64;
            }
            "gaps up to 0.1" => sum = scene.gaps(0.1)?.len() as f64,
            "survey of a lattice" => {
                let lattice = Lattice::new(*bounds, bounds.size().x.min(bounds.size().y) / 32.0)?;
                for cell in scene.survey(&lattice, &Eye::at(Point::ZERO).range(RANGE)) {
                    sum += cell?.map_or(0.0, |it| it.area);
                }
            }
            _ => {
                let occluders = scene.occluders().map(|(_, it)| it.clone()).collect();
                let level = Level { bounds: Some(*bounds), occluders, ..Level::default() };
                let mut text = Vec::new();
                write::level_json(&mut text, &level, None).expect("memory takes it");
                parse("a.json".as_ref(), &text, &Options::default()).expect("it is sound");
                sum = text.len() as f64;
            }
        }
        Ok(sum)
    }
}
