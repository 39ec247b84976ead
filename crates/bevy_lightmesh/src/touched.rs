use bevy::ecs::entity_disabling::DefaultQueryFilters;
use bevy::ecs::query::QueryFilter;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

/// Finds the entities whose `C` has come, gone, changed or moved, or that pass `Also`.
#[derive(SystemParam)]
pub(crate) struct Touched<'w, 's, C: Component, Also: QueryFilter + 'static = Changed<C>> {
    changed: Query<'w, 's, Entity, (With<C>, Or<(Changed<C>, Changed<GlobalTransform>, Also)>)>,
    removed: RemovedComponents<'w, 's, C>,
    toggled: MessageReader<'w, 's, Toggled>,
}

impl<C: Component, Also: QueryFilter> Touched<'_, '_, C, Also> {
    /// They may repeat, and may have no `C`.
    pub fn read(&mut self) -> impl Iterator<Item = Entity> {
        self.removed.read().chain(self.toggled.read().map(|it| it.0)).chain(&self.changed)
    }

    /// Whether [`Self::read`] would give any. It consumes them all.
    pub fn any(&mut self) -> bool {
        self.read().count() > 0
    }
}

/// An entity has gained or lost `Disabled`, or one of the game's own disabling components.
#[derive(Message)]
pub(crate) struct Toggled(Entity);

pub(crate) fn watch_disabling(mut commands: Commands, filters: Res<DefaultQueryFilters>) {
    fn tell<E: EntityEvent>(event: On<E>, mut toggled: MessageWriter<Toggled>) {
        toggled.write(Toggled(event.event().event_target()));
    }
    for component in filters.disabling_ids() {
        commands.spawn(Observer::new(tell::<Add>).with_component(component));
        commands.spawn(Observer::new(tell::<Remove>).with_component(component));
    }
}
