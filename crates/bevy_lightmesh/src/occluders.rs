use bevy::ecs::entity::EntityIndexMap;
use bevy::prelude::*;
use lightmesh::{Body, Channels, Error, Occluder, Rules, Shape};

use crate::Outline2d;
use crate::touched::Touched;
use crate::world::{LightWorld, flatten, linear, report};

/// Blocks light and sight, whether or not its entity is drawn. It follows the entity's transform,
/// and never blocks a light or a viewer on the same entity.
#[derive(Component, Clone, Debug, PartialEq, Reflect)]
#[reflect(Component, Clone)]
#[require(Transform)]
pub struct Occluder2d {
    /// Its outline.
    pub shape: Shape,
    /// Where the outline lies within its entity.
    pub placement: lightmesh::Transform,
    /// What the outline encloses.
    pub body: Body,
    /// What it blocks, and how high it is.
    pub rules: Rules,
}

impl Occluder2d {
    /// A solid: `Occluder2d::solid(Circle::new(8.0))`.
    pub fn solid(outline: impl Outline2d) -> Self {
        Self { shape: outline.outline(), placement: default(), body: Body::Solid, rules: default() }
    }

    /// A wall of no thickness along an outline.
    pub fn wall(outline: impl Outline2d) -> Self {
        Self { body: Body::Wall, ..Self::solid(outline) }
    }

    /// Lies this far from its entity's position: at the foot of a tree, say.
    pub fn offset(self, offset: Vec2) -> Self {
        Self { placement: self.placement.translated(offset), ..self }
    }

    /// Is lit itself, and shades only what lies behind it.
    pub fn lit(self) -> Self {
        Self { rules: Rules { lit: true, ..self.rules }, ..self }
    }

    /// Is this high: higher lights and viewers pass over it, and its shadow in the sun ends.
    pub fn height(self, height: f32) -> Self {
        Self { rules: Rules { height: height.into(), ..self.rules }, ..self }
    }

    /// Is glass: it stops neither sight nor light, and tints the light that passes.
    pub fn tint(self, color: impl Into<Color>) -> Self {
        Self { rules: Rules { tint: Some(linear(color.into())), ..self.rules }, ..self }
    }

    /// With [`BouncedLight`](crate::BouncedLight), gives back this share of each colour.
    pub fn reflecting(self, color: impl Into<Color>) -> Self {
        Self { rules: Rules { reflects: Some(linear(color.into())), ..self.rules }, ..self }
    }

    /// With [`BouncedLight`](crate::BouncedLight), gives off this light.
    pub fn emitting(self, color: impl Into<Color>) -> Self {
        Self { rules: Rules { emits: linear(color.into()), ..self.rules }, ..self }
    }

    /// Blocks only these channels.
    pub fn blocking(self, blocks: Channels) -> Self {
        Self { rules: Rules { blocks, ..self.rules }, ..self }
    }
}

/// Makes its entity's [`Occluder2d`] a door, which blocks nothing while it is open.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, Reflect)]
#[reflect(Component, Clone, Default)]
pub struct Door {
    /// Whether it is open.
    pub open: bool,
}

/// Lets its entity's light or viewer pass the occluders of these entities: of whoever carries a
/// lamp, say.
#[derive(Component, Clone, Debug, Default, PartialEq, Eq, Reflect)]
#[reflect(Component, Clone, Default)]
pub struct SeesThrough(#[entities] pub Vec<Entity>);

pub(crate) fn follow(
    mut world: ResMut<LightWorld>,
    mut touched: Touched<Occluder2d, Changed<Door>>,
    mut former_doors: RemovedComponents<Door>,
    occluders: Query<(Ref<Occluder2d>, &GlobalTransform, Option<&Door>)>,
) {
    let mut floors = EntityIndexMap::new();
    for entity in touched.read().chain(former_doors.read()) {
        let updated = occluders.get(entity).ok().and_then(|(occluder, transform, door)| {
            report(entity, update(&mut world, &mut floors, entity, &occluder, transform, door))
        });
        if updated.is_none() && world.occluders.contains_key(&entity) {
            remove(&mut world, entity);
        }
    }
    // A new floor rebuilds the scene, so they all come at once.
    if !floors.is_empty() {
        let added = report("the floors", world.scene.add_all(floors.values().cloned()));
        for (&entity, id) in floors.keys().zip(added.unwrap_or_default()) {
            world.occluders.insert(entity, id);
            world.note_added(id, entity);
        }
    }
}

fn update(
    world: &mut LightWorld,
    floors: &mut EntityIndexMap<Occluder>,
    entity: Entity,
    occluder: &Ref<Occluder2d>,
    transform: &GlobalTransform,
    door: Option<&Door>,
) -> Result<(), Error> {
    let (rules, transform) = (occluder.rules, occluder.placement.then(flatten(transform)));
    let rules = door.map_or(rules, |door| Rules { door: true, open: door.open, ..rules });
    if let Some(&id) = world.occluders.get(&entity) {
        let old = world.scene.occluder(id)?;
        if old.body() == occluder.body {
            if occluder.is_changed() && *old.shape() != occluder.shape {
                world.scene.reshape(id, occluder.shape.clone())?;
            }
            world.scene.set_rules(id, rules)?;
            return world.place(id, transform);
        }
        remove(world, entity);
    }
    let mut new = Occluder::new(occluder.shape.clone(), occluder.body).placed(transform);
    new.rules = rules;
    if new.body() == Body::Floor {
        new.check()?;
        floors.insert(entity, new);
        return Ok(());
    }
    let id = world.scene.add(new)?;
    world.occluders.insert(entity, id);
    world.note_added(id, entity);
    Ok(())
}

fn remove(world: &mut LightWorld, entity: Entity) {
    if let Some(id) = world.occluders.remove(&entity) {
        world.remove(id);
    }
}
