//! The yard and the house.

use std::f32::consts::FRAC_PI_2;

use bevy::prelude::*;
use bevy::sprite::Anchor;
use bevy_lightmesh::prelude::*;

use super::art::{self, Painter};
use super::{guards, thief};

/// `#` wall, `W` window, `,` grass, `.` boards, `T` tree, `D` door, `L` lamp, `X` crate, `o` coin,
/// `$` jewel and `P` the gate.
pub const PLAN: [&str; 16] = [
    "##################################",
    "#,,,,,,,,,,,######################",
    "#,T,,,,,,,,o#....o.....#........o#",
    "#,,,,,,T,,,,#..........#..#...#..#",
    "#,,,,,,,,,,,W..#....#..#....L....#",
    "#,,,XX,,,,,,W....L.....D.........#",
    "#,,,,,,,,L,,#..........#..X...X..#",
    "#,T,,,,,,,,,#..#.XX.#..#....$....#",
    "#,,,,,,,X,,,#..........#.........#",
    "#,,,,,,,X,,,#####D###WW#####D#####",
    "#,,,,T,,,,,,#....................#",
    "#,,,,,,,,,,,D....X....L...X......#",
    "#,,,,,,,,,,,#o...X........X.....o#",
    "#,,,,,,T,,,,######################",
    "#,P,,,,,,,,,######################",
    "##################################",
];
/// The stops of each guard, as columns and rows.
const ROUTES: [&[(usize, usize)]; 4] = [
    &[(10, 3), (10, 10), (6, 10), (6, 7), (3, 4)],
    &[(21, 8), (14, 8), (14, 3), (21, 3)],
    &[(31, 10), (19, 10), (19, 12), (31, 11)],
    &[(25, 8), (25, 2), (31, 2), (31, 8)],
];
pub const TILE: f32 = 32.0;
/// How much of a wall's picture is its front.
pub const FACE: f32 = 24.0;
pub const SIZE: Vec2 = Vec2::new(PLAN[0].len() as f32 * TILE, PLAN.len() as f32 * TILE);
const HOUSE: Rect = Rect { min: Vec2::new(12.0 * TILE, 0.0), max: SIZE };
const WALL_HEIGHT: f32 = 60.0;
/// Guards plan their ways on a channel that doors do not block.
pub const STAFF: Channels = Channels::custom(2);
/// The roof stops the moon, and nothing else.
const MOON: Channels = Channels::custom(3);

/// The parent of all that a round spawns.
#[derive(Component)]
pub struct Level;

#[derive(Component)]
pub struct Lamp;

#[derive(Component)]
pub struct Coin;

#[derive(Component)]
pub struct Jewel;

/// The middle of the tile in this column and row of the plan.
pub fn center(column: usize, row: usize) -> Vec2 {
    Vec2::new(column as f32 + 0.5, (PLAN.len() - row) as f32 - 0.5) * TILE
}

/// What stands lower on screen is in front.
pub fn depth(at: Vec2) -> Vec3 {
    at.extend(2.0 - at.y / SIZE.y)
}

fn tiles() -> impl Iterator<Item = (char, usize, usize)> {
    let rows = PLAN.iter().enumerate();
    rows.flat_map(|(row, line)| line.char_indices().map(move |(column, tile)| (tile, column, row)))
}

pub fn places(wanted: char) -> impl Iterator<Item = Vec2> {
    tiles().filter(move |&(tile, ..)| tile == wanted).map(|(_, column, row)| center(column, row))
}

pub fn spawn(mut commands: Commands, mut painter: Painter) -> Result {
    let level = ChildOf(commands.spawn((Level, Transform::default(), Visibility::default())).id());
    let upward: Vec<_> = PLAN.into_iter().rev().collect();
    let map = TileMap::from_rows(&upward)?.placed(Vec2::ZERO, TILE.into())?;
    let rules = Rules { height: WALL_HEIGHT.into(), face: FACE.into(), ..default() };
    commands.spawn((
        level.clone(),
        TileOccluder { map, rules },
        painter.ground(),
        Anchor::BOTTOM_LEFT,
    ));
    commands.spawn((level.clone(), Occluder2d::solid(HOUSE).blocking(MOON).height(WALL_HEIGHT)));
    let (color, channels) = (Color::srgb(0.62, 0.72, 1.0), MOON);
    let moon = Sun2d {
        shadow_direction: -2.5,
        elevation: 0.8,
        color,
        intensity: 0.4,
        channels,
        ..default()
    };
    commands.spawn((level.clone(), moon));
    for route in ROUTES {
        let stops = route.iter().map(|&(column, row)| center(column, row)).collect();
        guards::spawn(&mut commands.spawn(level.clone()), &mut painter, stops);
    }

    for (tile, column, row) in tiles().filter(|(tile, ..)| !"#,.".contains(*tile)) {
        let at = center(column, row);
        let lying = Transform::from_translation(at.extend(0.5));
        let standing = (
            Transform::from_translation(depth(at)),
            Anchor::BOTTOM_CENTER,
            SpriteShadow2d::default(),
        );
        let trunk = Occluder2d::solid(Circle::new(4.0)).blocking(Channels::MOVEMENT | STAFF);
        let is_in_a_side_wall = b"#W".contains(&PLAN[row - 1].as_bytes()[column]);
        let in_wall = lying.with_rotation(Quat::from_rotation_z(if is_in_a_side_wall {
            FRAC_PI_2
        } else {
            0.0
        }));
        let mut thing = commands.spawn(level.clone());
        match tile {
            'T' => thing.insert((painter.sprite(art::PINE, 4.0), standing, trunk)),
            'W' => thing.insert((
                in_wall,
                Occluder2d::solid(Rectangle::from_length(TILE)).tint(Color::srgb(0.85, 0.95, 1.0)),
            )),
            'D' => thing.insert((
                (painter.sprite(art::DOOR, 2.0), in_wall, Door::default()),
                Occluder2d::solid(Rectangle::new(TILE, 8.0)).height(WALL_HEIGHT).blocking(!STAFF),
            )),
            'L' => {
                let lamp = Light2d::point(250.0)
                    .color(Color::srgb(1.0, 0.78, 0.5))
                    .intensity(1.3)
                    .soft(5.0)
                    .soak(14.0);
                thing.insert((
                    (Lamp, painter.sprite(art::LAMP, 2.5), standing, trunk),
                    SpriteMaps { emissive: Some(painter.flame()), ..default() },
                    Light2d { height: 50.0, flicker: 0.1, ..lamp },
                ))
            }
            'X' => thing.insert((
                (painter.sprite(art::CRATE, TILE / 14.0), lying),
                Occluder2d::solid(Rectangle::from_length(TILE))
                    .height(22.0)
                    .blocking(!Channels::SOUND),
            )),
            'o' => thing.insert((Coin, painter.sprite(art::COIN, 2.0), Unlit, lying)),
            '$' => thing.insert((
                (Jewel, painter.sprite(art::JEWEL, 2.5), Unlit, lying),
                Light2d::point(60.0).color(Color::srgb(0.2, 1.0, 0.9)).intensity(0.4),
            )),
            _ => {
                thing.commands().spawn((
                    level.clone(),
                    painter.sprite(art::GATE, 2.0),
                    Emissive(0.5),
                    lying,
                ));
                thing.insert(thief::thief(&mut painter, at))
            }
        };
    }
    Ok(())
}

/// An open door all but fades away.
pub fn swing(doors: Query<(&Door, &mut Sprite), Changed<Door>>) {
    for (door, mut sprite) in doors {
        sprite.color.set_alpha(if door.open { 0.15 } else { 1.0 });
    }
}
