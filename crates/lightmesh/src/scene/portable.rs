//! Ids and scenes as plain values, for other languages and other processes.

use super::Scene;
use super::builder::SceneBuilder;
use super::occluder::Occluder;
use crate::base::OccluderId;
use crate::geometry::Shape;

impl Shape {
    /// Says whether the coordinates were computed in `f32`, whatever type they came in. A scene
    /// widens its contact tolerance to that precision.
    pub fn with_f32(mut self, is_f32: bool) -> Self {
        self.is_f32 = is_f32;
        self
    }
}

impl Scene {
    /// The [weld distance](SceneBuilder::weld).
    pub fn weld(&self) -> f64 {
        self.source.weld
    }

    /// For each index, how often its occluder has been removed, and the one that has it now.
    pub fn slots(&self) -> impl Iterator<Item = (u32, Option<&Occluder>)> {
        let occluders = &self.source.occluders;
        (0..occluders.span() as u32).map(|at| (occluders.id_at(at).generation, occluders.at(at)))
    }
}

impl SceneBuilder {
    /// Starts a copy of the scene that gave these [slots](Scene::slots). Its ids name the same
    /// occluders in the copy, and its stale ids stay stale.
    pub fn from_slots(slots: impl IntoIterator<Item = (u32, Option<Occluder>)>) -> Self {
        let stand_in = Occluder::wall(Shape::polyline([[0; 2]; 0]));
        let (mut builder, mut vacant) = (Self::default(), Vec::new());
        for (generation, occluder) in slots {
            // A vacant slot is filled one generation early, and then emptied.
            let generation = generation.wrapping_sub(u32::from(occluder.is_none()));
            let id = OccluderId { generation, ..builder.add(stand_in.clone()) };
            vacant.extend(occluder.is_none().then_some(id));
            builder.occluders.restore(id, occluder.unwrap_or_else(|| stand_in.clone()));
        }
        for id in vacant {
            builder.occluders.remove(id).expect("the slot was just filled");
        }
        builder
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_copy_keeps_live_and_stale_ids() {
        let wall = |x| Occluder::wall(Shape::segment([x, 0], [x, 1]));
        let mut scene = Scene::new([]).unwrap();
        let [first, second] = [1, 2].map(|x| scene.add(wall(x)).unwrap());
        scene.remove(first).unwrap();
        let third = scene.add(wall(3)).unwrap();
        scene.remove(second).unwrap();

        let slots = scene.slots().map(|(generation, it)| (generation, it.cloned()));
        let mut copy = SceneBuilder::from_slots(slots).build().unwrap();
        assert_eq!(copy.add(wall(4)), scene.add(wall(4)));
        assert_eq!(copy.occluder(OccluderId::from_bits(third.to_bits())), Ok(&wall(3)));
        for stale in [first, second, OccluderId::from_bits(0)] {
            assert!(copy.occluder(stale).is_err());
        }
    }
}
