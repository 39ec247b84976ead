use bevy::ecs::entity_disabling::Disabled;
use bevy::ecs::query::QueryFilter;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

/// Finds the entities whose `C` has come, gone, changed or moved, or that pass `Also`.
#[derive(SystemParam)]
pub(crate) struct Touched<'w, 's, C: Component, Also: QueryFilter + 'static = Changed<C>> {
    changed: Query<'w, 's, Entity, (With<C>, Or<(Changed<C>, Changed<GlobalTransform>, Also)>)>,
    removed: RemovedComponents<'w, 's, C>,
    disabled: Query<'w, 's, Entity, (With<C>, Added<Disabled>)>,
    enabled: RemovedComponents<'w, 's, Disabled>,
}

impl<C: Component, Also: QueryFilter> Touched<'_, '_, C, Also> {
    /// They may repeat, and may have no `C`.
    pub fn read(&mut self) -> impl Iterator<Item = Entity> {
        self.removed.read().chain(self.enabled.read()).chain(&self.disabled).chain(&self.changed)
    }

    /// Whether [`Self::read`] would give any. It consumes them all.
    pub fn any(&mut self) -> bool {
        self.read().count() > 0
    }
}
