use bevy::prelude::*;
use bevy_lightmesh::lightmesh::FogState;
use bevy_lightmesh::prelude::*;

use crate::{at, edit, server};

/// Runs a frame, and gives how many targets entered and left sight in it.
fn events(app: &mut App) -> [usize; 2] {
    app.update();
    let entered = app.world_mut().resource_mut::<Messages<EnteredSight>>().drain().count();
    [entered, app.world_mut().resource_mut::<Messages<LeftSight>>().drain().count()]
}

#[test]
fn a_target_must_be_in_range_in_the_cone_unblocked_and_lit() {
    let mut app = server();
    let viewer = Viewer2d::new(100.0).cone(1.0).needs_light(0.1).darkvision(20.0);
    let guard = app.world_mut().spawn((viewer, Occluder2d::solid(Circle::new(5.0)))).id();
    let thief = app.world_mut().spawn((SightTarget, at(50.0, 0.0))).id();
    assert_eq!(events(&mut app), [0, 0]);
    app.world_mut().spawn((Light2d::point(900.0), at(30.0, 90.0)));
    assert_eq!((events(&mut app), events(&mut app)), ([1, 0], [0, 0]));
    assert!(app.world().get::<InSight>(guard).unwrap().contains(thief));
    for outside in [at(101.0, 0.0), at(50.0, 30.0)] {
        *edit(&mut app, thief) = outside;
        assert_eq!(events(&mut app), [0, 1]);
        *edit(&mut app, thief) = at(99.0, 0.0);
        assert_eq!(events(&mut app), [1, 0]);
    }
    let screen = app.world_mut().spawn((Occluder2d::solid(Circle::new(2.0)), at(20.0, 0.0))).id();
    assert_eq!(events(&mut app), [0, 1]);
    app.world_mut().despawn(screen);
    assert_eq!(events(&mut app), [1, 0]);
    app.world_mut().despawn(thief);
    assert_eq!(events(&mut app), [0, 1]);
}

#[test]
fn a_target_with_a_body_is_seen_by_any_light_that_is_not_for_show() {
    let mut app = server();
    app.world_mut().spawn(Viewer2d::new(100.0).needs_light(0.1));
    app.world_mut().spawn((SightTarget, Occluder2d::solid(Circle::new(5.0)), at(50.0, 0.0)));
    app.insert_resource(AmbientForShow(AmbientLight2d { intensity: 1.0, ..default() }));
let lamp = app.world_mut().spawn((Light2d::point(200.0).for_show(), at(80.0, 0.0))).id();
assert_eq!(events(&mut app), [0, 0]);
edit::<Light2d>(&mut app, lamp).for_show = false;
assert_eq!(events(&mut app), [1, 0]);
}

#[test]
fn a_target_hides_by_crouching() {
let mut app = server();
app.world_mut().spawn(Viewer2d { height: 17.0, ..Viewer2d::new(100.0) });
app.world_mut().spawn((Occluder2d::solid(Rectangle::new(2.0, 40.0)).height(10.0), at(45.0, 0.0)));
let thief = app.world_mut().spawn((TargetSize::default(), at(50.0, 0.0))).id();
assert_eq!(events(&mut app), [1, 0]);
edit::<TargetSize>(&mut app, thief).height = Some(7.0);
assert_eq!(events(&mut app), [0, 1]);
edit::<TargetSize>(&mut app, thief).radius = 25.0;
assert_eq!(events(&mut app), [1, 0]);
}

#[test]
fn a_cameras_fog_remembers_dark_ground_once_a_lamp_comes_on() {
let mut app = server();
app.world_mut().spawn((Viewer2d::new(50.0), RevealsFog(0)));
let camera = app.world_mut().spawn((LitCamera::default(), FogOfWar::default())).id();
let remembers = |app: &mut App| {
app.update();
app.world().get::<FogOfWar>(camera).unwrap().memory.as_ref().unwrap().remembers([10, 10])
};
assert!(!remembers(&mut app));
app.world_mut().spawn(Light2d::point(40.0));
assert!(remembers(&mut app));
}

#[test]
fn each_team_has_its_own_fog() {
    let mut app = server();
    let scout = app.world_mut().spawn((Viewer2d::new(50.0), RevealsFog(1))).id();
    let fogs = [0, 1].map(|team| app.world_mut().spawn(FogOfWar { team, ..default() }).id());
    let states = |app: &mut App| {
        app.update();
        let memory = |fog| app.world().get::<FogOfWar>(fog).unwrap().memory.as_ref().unwrap();
        fogs.map(|fog| memory(fog).state([10, 10]))
    };
    assert_eq!(states(&mut app), [FogState::Unseen, FogState::InView]);
    *edit(&mut app, scout) = at(500.0, 0.0);
    assert_eq!(states(&mut app), [FogState::Unseen, FogState::Remembered]);
}

#[test]
fn the_server_example_sees_the_thief_on_each_side_of_the_post() {
    let mut app = server();
    crate::server::example(&mut app);
    let frames = (0..200).map(|_| events(&mut app));
    let seen: Vec<_> = frames.filter(|&events| events != [0, 0]).collect();
    assert_eq!(seen, [[1, 0], [0, 1], [1, 0], [0, 1]]);
}
