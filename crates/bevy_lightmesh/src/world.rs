use std::fmt::Display;
use std::sync::{Mutex, MutexGuard, PoisonError};

use bevy::ecs::entity::EntityHashMap;
use bevy::prelude::*;
use lightmesh::{LightId, Lighting, OccluderId, Point, Scene};

use crate::SeesThrough;
use crate::tiles::Tiles;

/// How many frames an occluder must keep still to count as resting.
const REST: u32 = 120;
/// Fewer loose occluders than this are never worth a rebuild.
const FEW: usize = 8;

/// The engine's scene and lighting, as of the last `PostUpdate`. [`Sight`](crate::Sight) asks it
/// the usual questions.
#[derive(Resource)]
pub struct LightWorld {
    pub(crate) scene: Scene,
    /// Shadows are cast when first asked for, and any number of systems may be asking.
    lighting: Mutex<Lighting>,
    pub(crate) occluders: EntityHashMap<OccluderId>,
    pub(crate) tiles: EntityHashMap<Tiles>,
    pub(crate) lights: EntityHashMap<LightId>,
    /// By the occluder's index.
    slots: Vec<Slot>,
    frame: u32,
    /// How many occluders have been added or moved for the first time since the last rebuild.
    arrivals: usize,
}

#[derive(Clone, Copy, Default)]
struct Slot {
    owner: Option<Entity>,
    /// The frame in which it last moved, unless the scene has been rebuilt since.
    moved: Option<u32>,
}

impl Default for LightWorld {
    fn default() -> Self {
        let (lighting, occluders, tiles, lights, slots) = Default::default();
        let scene = Scene::new([]).expect("an empty scene has nothing to be wrong");
        Self { scene, lighting, occluders, tiles, lights, slots, frame: 0, arrivals: 0 }
    }
}

impl LightWorld {
    /// The scene, for any question that the engine answers.
    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    /// The entity that an occluder of the scene belongs to.
    pub fn entity(&self, occluder: OccluderId) -> Option<Entity> {
        self.scene.occluder(occluder).ok().and(self.slots.get(occluder.index())?.owner)
    }

    /// The occluders of an entity: one, or many for tiles.
    pub fn occluders(&self, entity: Entity) -> impl Iterator<Item = OccluderId> {
        let tiles = self.tiles.get(&entity).into_iter().flat_map(Tiles::solids);
        self.occluders.get(&entity).copied().into_iter().chain(tiles)
    }

    /// What a light or a viewer is not blocked by.
    pub(crate) fn ignored_by(
        &self,
        entity: Entity,
        others: Option<&SeesThrough>,
    ) -> impl Iterator<Item = OccluderId> {
        let others = others.into_iter().flat_map(|others| others.0.iter().copied());
        others.chain([entity]).flat_map(|entity| self.occluders(entity))
    }

    pub(crate) fn lighting(&self) -> MutexGuard<'_, Lighting> {
        self.lighting.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn lighting_mut(&mut self) -> &mut Lighting {
        self.lighting.get_mut().unwrap_or_else(PoisonError::into_inner)
    }

    /// Notes that an occluder is new, and whose it is.
    pub(crate) fn note_added(&mut self, id: OccluderId, owner: Entity) {
        self.slots.resize(self.slots.len().max(id.index() + 1), Slot::default());
        self.slots[id.index()] = Slot { owner: Some(owner), moved: Some(self.frame) };
        self.arrivals += 1;
    }

    pub(crate) fn place(
        &mut self,
        id: OccluderId,
        transform: lightmesh::Transform,
    ) -> Result<(), lightmesh::Error> {
        if self.scene.occluder(id)?.transform != transform {
            self.scene.place(id, transform)?;
            self.slots[id.index()].moved = Some(self.frame);
        }
        Ok(())
    }

    pub(crate) fn remove(&mut self, id: OccluderId) {
        if let Some(owner) = self.entity(id) {
            report(owner, self.scene.remove(id));
            self.slots[id.index()] = Slot::default();
        }
    }

    /// Whether a level has just been loaded, or enough has come to rest to pay for a rebuild.
    fn should_settle(&mut self) -> bool {
        let (arrivals, all) = (std::mem::take(&mut self.arrivals), self.slots.len());
        self.frame = self.frame.wrapping_add(1);
        let has_rested =
            |slot: &&Slot| slot.moved.is_some_and(|at| self.frame.wrapping_sub(at) > REST);
        (arrivals > 0 && arrivals == all)
            || arrivals >= FEW.max(all / 2)
            || (self.frame.is_multiple_of(REST)
                && self.slots.iter().filter(has_rested).count() >= FEW.max(all / 8))
    }
}

/// Moves resting occluders into the scene's standing layer, where views are faster.
pub(crate) fn settle(mut world: ResMut<LightWorld>) {
    if world.bypass_change_detection().should_settle() {
        report("the scene", world.scene.settle());
        world.slots.iter_mut().for_each(|slot| slot.moved = None);
    }
}

/// Logs an error with what it is about. A game goes on without the item at fault.
pub(crate) fn report<T>(subject: impl Display, result: Result<T, impl Display>) -> Option<T> {
    result.inspect_err(|error| error!("{subject}: {error}")).ok()
}

/// A transform as seen from above.
pub(crate) fn flatten(transform: &GlobalTransform) -> lightmesh::Transform {
    let affine = transform.affine();
    let [x_axis, y_axis, translation] = [affine.x_axis, affine.y_axis, affine.translation]
        .map(|column| Point::new(column.x.into(), column.y.into()));
    lightmesh::Transform { x_axis, y_axis, translation }
}

/// Where a transform stands, and the angle of its x axis.
pub(crate) fn pose(transform: &GlobalTransform) -> (Vec2, f64) {
    let affine = transform.affine();
    (affine.translation.truncate(), affine.x_axis.truncate().to_angle().into())
}

pub(crate) fn linear(color: Color) -> lightmesh::Color {
    // Colours outside sRGB have negative parts, and there is no negative light.
    color.to_linear().to_f32_array_no_alpha().map(|part| if part < 0.0 { 0.0 } else { part }).into()
}
