use std::f32::consts::FRAC_PI_2;

use bevy::ecs::entity_disabling::Disabled;
use bevy::prelude::*;
use bevy_lightmesh::LightWorld;
use bevy_lightmesh::prelude::*;

use crate::{ask, at, edit, server};

/// How far a ray from the origin along +x goes, and what it hits.
fn eastward(app: &mut App) -> Option<(f32, Entity)> {
    let hit = ask(app, |sight| sight.raycast(Eye::at(Vec2::ZERO).range(1e6), Vec2::X))?;
    Some(((hit.distance * 100.0).round() / 100.0, hit.entity?))
}

fn light_at(app: &mut App, x: f32) -> f32 {
    (ask(app, move |sight| sight.light_at(Vec2::X * x)).luminance() * 1e3).round() / 1e3
}

fn square(side: f32) -> Occluder2d {
    Occluder2d::solid(Rectangle::from_length(side))
}

#[test]
fn each_primitive_blocks_where_its_outline_is() {
    let corners = [Vec2::new(-7.0, -9.0), Vec2::new(9.0, 0.0), Vec2::new(-7.0, 9.0)];
    let occluders = [
        Occluder2d::solid(Rectangle::new(14.0, 3.0)),
        Occluder2d::solid(Rect::new(-7.0, -1.0, 30.0, 1.0)),
        Occluder2d::solid(Circle::new(7.0)),
        Occluder2d::solid(Ellipse::new(7.0, 2.0)),
        Occluder2d::solid(Annulus::new(3.0, 7.0)),
        Occluder2d::solid(Capsule2d::new(7.0, 30.0)),
        Occluder2d::solid(Rhombus::new(14.0, 5.0)),
        Occluder2d::solid(RegularPolygon::new(7.0, 4)),
        Occluder2d::solid(Triangle2d { vertices: corners }),
        Occluder2d::solid(Polygon::new(corners)),
        Occluder2d::solid(ConvexPolygon::new(corners).unwrap()),
        Occluder2d::wall(Segment2d::new(corners[0], corners[2])),
        Occluder2d::wall(Polyline2d::new([corners[1], corners[0], corners[2]])),
        square(2.0).offset(Vec2::X * -6.0),
    ];
    let mut app = server();
    let entity = app.world_mut().spawn(at(100.0, 0.0)).id();
    for occluder in occluders {
        app.world_mut().entity_mut(entity).insert(occluder.clone());
        assert_eq!(eastward(&mut app), Some((93.0, entity)), "{occluder:?}");
    }
}

#[test]
fn occluders_follow_the_hierarchy_however_far_it_goes() {
    let mut app = server();
    let parent = app.world_mut().spawn(at(50.0, 0.0)).id();
    let slab = Occluder2d::solid(Rectangle::new(10.0, 4.0));
    let child = app.world_mut().spawn((slab, at(0.0, -1.0), ChildOf(parent))).id();
    assert_eq!(eastward(&mut app), Some((45.0, child)));
    *edit(&mut app, parent) = at(50_000.0, 0.0)
        .with_rotation(Quat::from_rotation_z(FRAC_PI_2))
        .with_scale(Vec3::splat(-2.0));
    assert_eq!(eastward(&mut app), Some((49_994.0, child)));
    app.world_mut().entity_mut(child).insert(Disabled);
    assert_eq!(eastward(&mut app), None);
    app.world_mut().entity_mut(child).remove::<Disabled>();
    assert_eq!(eastward(&mut app), Some((49_994.0, child)));
    app.world_mut().despawn(parent);
    assert_eq!(eastward(&mut app), None);
}

#[test]
fn a_door_blocks_only_while_shut() {
    let mut app = server();
    let door = app.world_mut().spawn((square(10.0), Door { open: true }, at(50.0, 0.0))).id();
    app.world_mut().spawn(Light2d { falloff: Falloff::Linear, ..Light2d::point(200.0) });
    assert_eq!((eastward(&mut app), light_at(&mut app, 100.0)), (None, 0.5));
    edit::<Door>(&mut app, door).open = false;
    assert_eq!((eastward(&mut app), light_at(&mut app, 100.0)), (Some((45.0, door)), 0.0));
    edit::<Door>(&mut app, door).open = true;
    assert_eq!(eastward(&mut app), None);
    app.world_mut().entity_mut(door).remove::<Door>();
    assert_eq!(eastward(&mut app), Some((45.0, door)));
}

#[test]
fn tiles_are_edited_moved_replaced_and_despawned() {
    let mut app = server();
    let map = TileMap::from_fn(40, 3, |x, _| x == 2 || x == 35).unwrap();
    let place = at(100.0, -15.0).with_scale(Vec3::splat(10.0));
    let tiles = app.world_mut().spawn((TileOccluder::new(map), place)).id();
    assert_eq!(eastward(&mut app), Some((120.0, tiles)));
    edit::<TileOccluder>(&mut app, tiles).map.set([2, 1], false).unwrap();
    assert_eq!(eastward(&mut app), Some((450.0, tiles)));
    edit::<Transform>(&mut app, tiles).translation.x = 200.0;
    assert_eq!(eastward(&mut app), Some((550.0, tiles)));
    edit::<TileOccluder>(&mut app, tiles).map = TileMap::from_rows(&["..", ".#"]).unwrap();
    assert_eq!(eastward(&mut app), Some((210.0, tiles)));
    app.world_mut().despawn(tiles);
    assert_eq!(eastward(&mut app), None);
    assert_eq!(app.world().resource::<LightWorld>().scene().occluders().count(), 0);
}

#[test]
fn a_light_passes_its_own_body_and_those_that_it_is_told_to() {
    let mut app = server();
    let light = Light2d { falloff: Falloff::None, ..Light2d::spot(200.0, 1.0, 1.0) };
    let lamp = app.world_mut().spawn((light, square(10.0))).id();
    assert_eq!((light_at(&mut app, 100.0), light_at(&mut app, -100.0)), (1.0, 0.0));
    *edit(&mut app, lamp) = square(12.0);
    assert_eq!(light_at(&mut app, 100.0), 1.0);
    let carrier = app.world_mut().spawn(square(30.0)).id();
    assert_eq!(light_at(&mut app, 100.0), 0.0);
    app.world_mut().entity_mut(lamp).insert(SeesThrough(vec![carrier]));
    assert_eq!(light_at(&mut app, 100.0), 1.0);
    app.world_mut().despawn(carrier);
    edit::<Transform>(&mut app, lamp).rotate_z(3.0);
    assert_eq!((light_at(&mut app, 100.0), light_at(&mut app, -100.0)), (0.0, 1.0));
    edit::<Light2d>(&mut app, lamp).is_on = false;
    assert_eq!(light_at(&mut app, -100.0), 0.0);
}

#[test]
fn the_brightest_sun_casts_shadows_that_end() {
    let mut app = server();
    app.insert_resource(AmbientLight2d { intensity: 0.25, ..default() });
    app.world_mut().spawn(square(10.0).height(20.0));
    let sun = Sun2d { shadow_direction: 0.0, elevation: FRAC_PI_2 / 2.0, ..default() };
    let day = app.world_mut().spawn(sun).id();
    app.world_mut().spawn(Sun2d { elevation: FRAC_PI_2, intensity: 0.5, ..sun });
    assert_eq!((light_at(&mut app, 24.0), light_at(&mut app, 26.0)), (0.25, 1.25));
    app.world_mut().despawn(day);
    assert_eq!(light_at(&mut app, 24.0), 0.75);
}

#[test]
fn what_has_a_bad_number_is_left_out_until_it_is_mended() {
    let mut app = server();
    let wall = app.world_mut().spawn((square(10.0), at(f32::NAN, 0.0))).id();
    let lamp = app.world_mut().spawn((Light2d::point(-1.0), Viewer2d::new(f32::NAN))).id();
    assert_eq!((eastward(&mut app), light_at(&mut app, 0.0)), (None, 0.0));
    assert!(!ask(&mut app, |sight| sight.sees(Vec2::ZERO, Vec2::NAN)));
    *edit(&mut app, wall) = at(50.0, 0.0);
    edit::<Light2d>(&mut app, lamp).range = 10.0;
    assert_eq!((eastward(&mut app), light_at(&mut app, 0.0)), (Some((45.0, wall)), 1.0));
}

#[test]
fn a_still_scene_is_left_alone_once_it_has_settled() {
    let mut app = server();
    let boxes = (1..20).map(|step| (square(4.0), at(10.0 * step as f32, 0.0)));
    let boxes: Vec<_> = app.world_mut().spawn_batch(boxes).collect();
    app.world_mut().spawn((
        Light2d::default(),
        Sun2d::default(),
        RevealsFog(0),
        FogOfWar::default(),
    ));
    let changes_in = |app: &mut App, frames: usize| {
        let tick = |app: &App| app.world().resource_ref::<LightWorld>().last_changed();
        (0..frames).filter(|_| (tick(app), app.update()).0 != tick(app)).count()
    };
    assert_eq!(changes_in(&mut app, 300), 1);
    boxes.iter().for_each(|&it| edit::<Transform>(&mut app, it).translation.x += 1.0);
    // Once to move them, and once to rebuild when they have rested.
    assert_eq!(changes_in(&mut app, 600), 2);
    assert_eq!(eastward(&mut app), Some((9.0, boxes[0])));
}

#[test]
fn a_disabling_component_of_the_games_own_takes_things_out() {
    #[derive(Component)]
    struct Asleep;
    let mut app = server();
    app.register_disabling_component::<Asleep>();
    let wall = app.world_mut().spawn((square(10.0), at(50.0, 0.0))).id();
    let lamp =
        app.world_mut().spawn(Light2d { falloff: Falloff::Linear, ..Light2d::point(200.0) }).id();
    assert_eq!((light_at(&mut app, 20.0), light_at(&mut app, 100.0)), (0.9, 0.0));
    app.world_mut().entity_mut(wall).insert(Asleep);
    assert_eq!(light_at(&mut app, 100.0), 0.5);
    app.world_mut().entity_mut(lamp).insert(Asleep);
    assert_eq!(light_at(&mut app, 20.0), 0.0);
    [wall, lamp].into_iter().for_each(|it| _ = app.world_mut().entity_mut(it).remove::<Asleep>());
    assert_eq!((light_at(&mut app, 20.0), light_at(&mut app, 100.0)), (0.9, 0.0));
}

#[test]
fn an_inspector_can_copy_and_edit_an_occluder() {
    let mut app = server();
    let wall = app.world_mut().spawn((square(10.0), at(50.0, 0.0))).id();
    let copy = app.world().get::<Occluder2d>(wall).unwrap().to_dynamic();
    assert_eq!(Occluder2d::from_reflect(&*copy), Some(square(10.0)));
    let registry = app.world().resource::<AppTypeRegistry>().clone();
    let registered = registry
        .read()
        .get_type_data::<ReflectComponent>(std::any::TypeId::of::<Occluder2d>())
        .cloned();
    assert_eq!(eastward(&mut app), Some((45.0, wall)));
    let mut reflected = registered.unwrap().reflect_mut(app.world_mut().entity_mut(wall)).unwrap();
    *reflected.path_mut::<bool>("rules.open").unwrap() = true;
    assert_eq!(eastward(&mut app), None);
}

#[test]
fn floors_that_come_together_are_one_room() {
    let mut app = server();
    let floor = || Occluder2d { body: bevy_lightmesh::lightmesh::Body::Floor, ..square(20.0) };
    let floors = [0.0, 20.0, 40.0].map(|x| app.world_mut().spawn((floor(), at(x, 0.0))).id());
    assert_eq!(eastward(&mut app), Some((50.0, floors[2])));
}
