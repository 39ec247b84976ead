use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use lightmesh::{Error, Move, Path, Pathfinder, Viewer, Walker};

use crate::sight::Hit;
use crate::world::{LightWorld, report};

/// Moves bodies among the occluders, and finds their paths. Like [`Sight`](crate::Sight) it only
/// reads, and answers for the last `PostUpdate`. A bad number is logged, and goes nowhere.
#[derive(SystemParam)]
pub struct Ways<'w> {
    world: Res<'w, LightWorld>,
}

/// Where a move ended, and what it met.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Moved {
    /// Where the body now is.
    pub position: Vec2,
    /// The first wall that was hit.
    pub hit: Option<Hit>,
    /// Whether the body could not move, being walled up in a solid.
    pub is_stuck: bool,
}

impl Ways<'_> {
    /// Moves a body straight toward `to`, and stops it at the first wall.
    pub fn move_and_stop(&self, walker: &Walker, from: Vec2, to: Vec2) -> Moved {
        self.moved(from, self.world.scene.move_and_stop(walker, from, to))
    }

    /// Moves a body toward `to`, sliding along the walls that it meets.
    pub fn move_and_slide(&self, walker: &Walker, from: Vec2, to: Vec2) -> Moved {
        self.moved(from, self.world.scene.move_and_slide(walker, from, to))
    }

    /// The shortest path, if there is one. Keep the finder, since it learns the scene.
    pub fn path(&self, finder: &mut Pathfinder, from: Vec2, to: Vec2) -> Option<Path> {
        report("Ways::path", finder.path(&self.world.scene, from, to))?
    }

    /// The shortest path, within `limit`, to cover or darkness in which no viewer perceives the walker.
    pub fn hide(
        &self,
        finder: &mut Pathfinder,
        from: Vec2,
        viewers: &[Viewer],
        limit: f32,
    ) -> Option<Path> {
        let mut lighting = self.world.lighting();
        let path =
            finder.hide(&self.world.scene, from, viewers, Some(&mut *lighting), limit.into());
        report("Ways::hide", path)?
    }

    /// The walker, made to pass through the occluders of an entity, such as its own body.
    pub fn ignoring(&self, walker: Walker, entity: Entity) -> Walker {
        self.world.occluders(entity).fold(walker, Walker::ignoring)
    }

    fn moved(&self, from: Vec2, outcome: Result<Move, Error>) -> Moved {
        match report("a move", outcome) {
            Some(Move { position, hit, is_stuck, .. }) => {
                let hit = hit.map(|hit| Hit::of(hit, &self.world));
                Moved { position: position.into(), hit, is_stuck }
            }
            None => Moved { position: from, hit: None, is_stuck: true },
        }
    }
}
