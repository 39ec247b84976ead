use std::fmt::Display;
use std::sync::{Mutex, MutexGuard, PoisonError};

use bevy::ecs::entity::EntityHashMap;
use bevy::prelude::*;
use lightmesh::{LightId, Lighting, OccluderId, Point, Scene};

use crate::SeesThrough;
use crate::tiles::Tiles;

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
    owners: Vec<Option<Entity>>,
}

impl Default for LightWorld {
    fn default() -> Self {
        let (lighting, occluders, tiles, lights, owners) = Default::default();
        let scene = Scene::new([]).expect("an empty scene has nothing to be wrong");
        Self { scene, lighting, occluders, tiles, lights, owners }
    }
}

impl LightWorld {
    /// The scene, for any question that the engine answers.
    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    /// The entity that an occluder of the scene belongs to.
    pub fn entity(&self, occluder: OccluderId) -> Option<Entity> {
        self.scene.occluder(occluder).ok().and(*self.owners.get(occluder.index())?)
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

    /// The lighting, for the engine's other questions, such as a tabletop's. Change it only through components.
    pub fn lighting(&self) -> MutexGuard<'_, Lighting> {
        self.lighting.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn lighting_mut(&mut self) -> &mut Lighting {
        self.lighting.get_mut().unwrap_or_else(PoisonError::into_inner)
    }

    /// Notes that an occluder is new, and whose it is.
    pub(crate) fn note_added(&mut self, id: OccluderId, owner: Entity) {
        self.owners.resize(self.owners.len().max(id.index() + 1), None);
        self.owners[id.index()] = Some(owner);
    }

    pub(crate) fn place(
        &mut self,
        id: OccluderId,
        transform: lightmesh::Transform,
    ) -> Result<(), lightmesh::Error> {
        if self.scene.occluder(id)?.transform != transform {
            self.scene.place(id, transform)?;
        }
        Ok(())
    }

    pub(crate) fn remove(&mut self, id: OccluderId) {
        if let Some(owner) = self.entity(id) {
            report(owner, self.scene.remove(id));
            self.owners[id.index()] = None;
        }
    }
}

/// Moves resting occluders into the scene's standing layer, where views are faster.
pub(crate) fn settle(mut world: ResMut<LightWorld>) {
    if report("the scene", world.bypass_change_detection().scene.settle_if_due()) == Some(true) {
        world.set_changed();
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
