use bevy::prelude::*;
use lightmesh::{Error, OccluderId, Rules, TileLayer, TileMap};

use crate::touched::Touched;
use crate::world::{LightWorld, flatten, report};

/// A grid of tiles, of which the solid ones block light and sight. It follows the entity's
/// transform, and editing [`Self::map`] rebuilds only the 16 × 16 tiles round each change.
#[derive(Component, Clone, Debug, Reflect)]
#[reflect(Component, Clone)]
#[require(Transform)]
pub struct TileOccluder {
    /// The tiles. Row 0 is at the bottom.
    #[reflect(ignore, clone, default = "no_tiles")]
    pub map: TileMap,
    /// What they block, and how high they are.
    pub rules: Rules,
}

fn no_tiles() -> TileMap {
    TileMap::from_rows(&["."]).expect("one free tile is a map")
}

impl TileOccluder {
    /// Tiles that block everything.
    pub fn new(map: TileMap) -> Self {
        Self { map, rules: Rules::default() }
    }
}

/// A [`TileOccluder`] as the scene holds it.
pub(crate) struct Tiles {
    layer: TileLayer,
    rules: Rules,
}

impl Tiles {
    pub fn solids(&self) -> impl Iterator<Item = OccluderId> {
        self.layer.solids()
    }

    fn can_become(&self, TileOccluder { map, rules }: &TileOccluder) -> bool {
        let old = self.layer.map();
        (old.size(), old.bounds(), self.rules) == (map.size(), map.bounds(), *rules)
    }

    fn copy(&mut self, map: &TileMap) -> Result<(), Error> {
        let [width, height] = map.size();
        for tile in (0..height).flat_map(|y| (0..width).map(move |x| [x, y])) {
            if map.is_solid(tile) != self.layer.map().is_solid(tile) {
                self.layer.set(tile, map.is_solid(tile))?;
            }
        }
        Ok(())
    }

    fn update(
        &mut self,
        world: &mut LightWorld,
        entity: Entity,
        occluder: &Ref<TileOccluder>,
        transform: &GlobalTransform,
    ) -> Result<(), Error> {
        if occluder.is_changed() {
            self.copy(&occluder.map)?;
        }
        let mut old: Vec<_> = self.solids().collect();
        old.sort_unstable();
        let synced = self.layer.sync(&mut world.scene);
        for id in self.solids().filter(|id| old.binary_search(id).is_err()) {
            world.note_added(id, entity);
        }
        synced?;
        self.solids().try_for_each(|id| world.place(id, flatten(transform)))
    }
}

pub(crate) fn follow(
    mut world: ResMut<LightWorld>,
    mut touched: Touched<TileOccluder>,
    occluders: Query<(Ref<TileOccluder>, &GlobalTransform)>,
) {
    let discard =
        |world: &mut LightWorld, tiles: Tiles| tiles.solids().for_each(|id| world.remove(id));
    for entity in touched.read() {
        let found = occluders.get(entity).ok();
        let mut kept = world.tiles.remove(&entity);
        let is_useless =
            |tiles: &mut Tiles| found.as_ref().is_none_or(|it| !tiles.can_become(&it.0));
        if let Some(tiles) = kept.take_if(is_useless) {
            discard(&mut world, tiles);
        }
        let Some((occluder, transform)) = found else { continue };
        let TileOccluder { map, rules } = &*occluder;
        let mut tiles = kept.unwrap_or_else(|| Tiles {
            layer: TileLayer::with_rules(map.clone(), *rules),
            rules: *rules,
        });
        match report(entity, tiles.update(&mut world, entity, &occluder, transform)) {
            Some(()) => _ = world.tiles.insert(entity, tiles),
            None => discard(&mut world, tiles),
        }
    }
}
