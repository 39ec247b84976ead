//! A grid of tiles that is dug away, and a door that opens and shuts.

use bevy::prelude::*;
use bevy_lightmesh::prelude::*;

fn main() {
    App::new().add_plugins((DefaultPlugins, LightmeshPlugin, example)).run();
}

const TILE: f32 = 64.0;

pub(crate) fn example(app: &mut App) {
    app.insert_resource(ClearColor(Color::srgb(0.7, 0.65, 0.6)))
        .insert_resource(AmbientLight2d { intensity: 0.03, ..default() })
        .add_systems(Startup, setup)
        .add_systems(Update, ((dig, paint).chain(), swing));
}

#[derive(Component)]
struct Tile([u32; 2]);

fn setup(mut commands: Commands) -> Result {
    let map = TileMap::from_rows(&[
        "...................",
        "..#...#.......#..#.",
        "...................",
        "......###.###......",
        ".#....#.....#...#..",
        "...................",
        ".#....#.....#......",
        "......###.###...#..",
        "...................",
        "..#..#.....#...#...",
        "...................",
    ])?;
    let corner = Transform::from_xyz(-9.5 * TILE, -5.5 * TILE, 0.0);
    commands.spawn(LitCamera::default());
    let grid = commands.spawn((corner.with_scale(Vec3::splat(TILE)), Visibility::default())).id();
    let [width, height] = map.size();
    for tile in (0..height).flat_map(|y| (0..width).map(move |x| [x, y])) {
        let place = Transform::from_translation(Vec2::from(map.center(tile)).extend(0.0));
        commands.spawn((Tile(tile), Sprite::sized(Vec2::splat(0.96)), place, ChildOf(grid)));
    }
    commands.entity(grid).insert(TileOccluder::new(map));
    commands.spawn(Light2d::point(700.0).color(Color::srgb(1.0, 0.7, 0.4)).soft(10.0).soak(24.0));
    commands.spawn((
        Door::default(),
        Occluder2d::wall(Segment2d::new(Vec2::Y * -TILE / 2.0, Vec2::Y * TILE / 2.0)),
        Transform::from_xyz(3.0 * TILE, 0.0, 0.0),
    ));
    Ok(())
}

fn dig(time: Res<Time>, mut tiles: Single<&mut TileOccluder>) -> Result {
    let (tile, is_solid) = ([8, 7], time.elapsed_secs() % 6.0 < 3.0);
    if tiles.map.is_solid(tile) != is_solid {
        tiles.map.set(tile, is_solid)?;
    }
    Ok(())
}

fn paint(grid: Single<&TileOccluder, Changed<TileOccluder>>, tiles: Query<(&Tile, &mut Sprite)>) {
    for (&Tile(tile), mut sprite) in tiles {
        sprite.color =
            if grid.map.is_solid(tile) { Color::srgb(0.5, 0.6, 0.9) } else { Color::WHITE };
    }
}

fn swing(time: Res<Time>, mut door: Single<&mut Door>) {
    door.set_if_neq(Door { open: time.elapsed_secs() % 4.0 < 2.0 });
}
