//! The yard and the house.

use std::f32::consts::FRAC_PI_2;

use bevy::prelude::*;
use bevy::sprite::Anchor;
use bevy_lightmesh::prelude::*;

use super::art::{self, Painter};
use super::{guards, thief};

/// `#` wall, `,` grass, `.` boards, `T` tree, `D` door, `L` lamp, `X` crate, `$` jewel and `P` the
/// gate. A guard walks between a small letter and its capital.
pub const PLAN: [&str; 16] = [
    "##################################",
    "#,,,,,,,,,,,######################",
    "#,,,,,,,,,a,#..........#.........#",
    "#,,T,,,,,,,,#.b......B.#.........#",
    "#,,,,,,T,,,,#..#....#..#..#.L.#..#",
    "#,,,,,,,,,,,#....L.....D.........#",
    "#,,,,T,,,,,,#..........#.c......C#",
    "#,,,,,,,,,,,#..#....#..#.........#",
    "#,,,,,,,T,,,#..........#......$..#",
    "#,T,,,,,,,A,#####D##########D#####",
    "#,,,,,,,,,,,#.........L.....X....#",
    "#,,,,,,,,,,,D..................Gg#",
    "#,,,,,,,,,,,#.....#....#.........#",
    "#,,,,,T,,,,,######################",
    "#,P,,,,,,,,,######################",
    "##################################",
];
pub const TILE: f32 = 32.0;
pub const SIZE: Vec2 = Vec2::new(PLAN[0].len() as f32 * TILE, PLAN.len() as f32 * TILE);
const HOUSE: Rect = Rect { min: Vec2::new(12.0 * TILE, 0.0), max: SIZE };

/// What stops walking.
pub const FEET: Channels = Channels::custom(0);
/// The roof stops the moon, and nothing else.
const MOON: Channels = Channels::custom(1);

/// The parent of all that a round spawns.
#[derive(Component)]
pub struct Level;
#[derive(Component)]
pub struct Lamp;
#[derive(Component)]
pub struct Crate;
#[derive(Component)]
pub struct Jewel;

/// The middle of the tile in this column and row of the plan.
pub fn center(column: usize, row: usize) -> Vec2 {
    Vec2::new(column as f32 + 0.5, (PLAN.len() - row) as f32 - 0.5) * TILE
}

fn tiles() -> impl Iterator<Item = (char, usize, usize)> {
    let rows = PLAN.iter().enumerate();
    rows.flat_map(|(row, line)| line.char_indices().map(move |(column, tile)| (tile, column, row)))
}

pub fn find(wanted: char) -> Option<Vec2> {
    tiles().find(|&(tile, ..)| tile == wanted).map(|(_, column, row)| center(column, row))
}

pub fn spawn(mut commands: Commands, mut painter: Painter) -> Result {
    let level = ChildOf(commands.spawn((Level, Transform::default(), Visibility::default())).id());
    let upward: Vec<_> = PLAN.into_iter().rev().collect();
    let map = TileMap::from_rows(&upward)?.placed(Vec2::ZERO, TILE.into())?;
    let walls = TileOccluder { map, rules: Rules { height: 30.0, ..default() } };
    commands.spawn((level.clone(), walls, painter.ground(), Anchor::BOTTOM_LEFT));
    commands.spawn((level.clone(), Occluder2d::solid(HOUSE).blocking(MOON).height(40.0)));
    commands.spawn((
        level.clone(),
        Sun2d {
            shadow_direction: -0.6,
            elevation: 0.5,
            color: Color::srgb(0.6, 0.72, 1.0),
            intensity: 0.55,
            softness: 3.0,
            channels: MOON,
            ..default()
        },
    ));
    for (tile, column, row) in tiles().filter(|(tile, ..)| !"#,.ABCG".contains(*tile)) {
        let at = center(column, row);
        let place = |z: f32| Transform::from_translation(at.extend(z));
        let mut thing = commands.spawn(level.clone());
        match tile {
            'T' => thing.insert((
                (painter.sprite(art::PINE, 4.0), Anchor::BOTTOM_CENTER, place(5.0)),
                SpriteShadow2d { takes_shade: false, ..default() },
                Occluder2d::solid(Circle::new(6.0)).blocking(FEET),
            )),
            'D' => {
                let is_upright = PLAN[row - 1].as_bytes()[column] == b'#';
                let turn = Quat::from_rotation_z(if is_upright { FRAC_PI_2 } else { 0.0 });
                thing.insert((
                    (painter.sprite(art::DOOR, 2.0), place(1.0).with_rotation(turn)),
                    (Door::default(), Occluder2d::solid(Rectangle::new(TILE, 8.0)).height(30.0)),
                ))
            }
            'L' => thing.insert((
                (Lamp, painter.sprite(art::LAMP, 2.0), Emissive(1.0), place(4.0)),
                Light2d::point(230.0)
                    .color(Color::srgb(1.0, 0.76, 0.45))
                    .intensity(1.6)
                    .soft(6.0)
                    .soak(18.0),
            )),
            'X' => thing.insert((
                (Crate, painter.sprite(art::CRATE, 2.0), place(1.0)),
                Occluder2d::solid(Rectangle::from_length(28.0)).height(24.0),
            )),
            '$' => thing.insert((
                (Jewel, painter.sprite(art::JEWEL, 2.0), Unlit, place(1.0)),
                Light2d::point(50.0).color(Color::srgb(0.2, 1.0, 0.9)).intensity(0.3),
            )),
            'P' => {
                let gate = (painter.sprite(art::GATE, 2.0), Emissive(0.3), place(0.5));
                thing.commands().spawn((level.clone(), gate));
                thing.insert((thief::thief(&mut painter), place(3.0)))
            }
            _ => {
                let end = find(tile.to_ascii_uppercase()).ok_or("a guard has nowhere to go")?;
                thing.insert(guards::guard(&mut painter, [at, end], tile == 'g'))
            }
        };
    }
    Ok(())
}
