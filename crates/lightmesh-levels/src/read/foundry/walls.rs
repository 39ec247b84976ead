//! What a scene's walls block.

use lightmesh::{Channels, Rules, Side};

use super::model::{Scene, Wall};

/// Up to version 0.8 the codes are 1 for normal and 2 for limited; later they are 20 and 10.
pub(super) fn rules(wall: &Wall, scene: &Scene) -> Rules {
    let door = wall.door > Some(0);
    let mut rules = Rules {
        one_way: match wall.dir {
            Some(1) => Some(Side::Right),
            Some(2) => Some(Side::Left),
            _ => None,
        },
        door,
        open: door && wall.ds == Some(1),
        locked: door && wall.ds == Some(2),
        secret: wall.door == Some(2),
        ..Rules::default()
    };
    let senses = [
        (Channels::SIGHT, wall.sight.or(wall.sense)),
        (Channels::LIGHT, wall.light.or(wall.sight).or(wall.sense)),
        (Channels::MOVEMENT, wall.movement),
        (Channels::SOUND, wall.sound.or(wall.sense)),
    ];
    for (channel, code) in senses {
        match code {
            Some(0) => rules.blocks = rules.blocks & !channel,
            Some(2 | 10) => rules.terrain = rules.terrain | channel,
            Some(30) => rules.proximity = rules.proximity | channel,
            Some(40) => rules.reverse_proximity = rules.reverse_proximity | channel,
            _ => {}
        }
    }
    if rules.blocks != Channels::ALL {
        rules.blocks = rules.blocks
            & (Channels::SIGHT | Channels::LIGHT | Channels::MOVEMENT | Channels::SOUND);
    }
    if rules.proximity | rules.reverse_proximity != Channels::NONE {
        let pixels =
            |sense: &str| wall.threshold[sense].as_f64().unwrap_or(0.0) * scene.pixels_per_unit();
        [rules.sight_threshold, rules.light_threshold, rules.sound_threshold] =
            ["sight", "light", "sound"].map(pixels);
        rules.attenuation = wall.threshold["attenuation"] == true;
    }
    rules
}
