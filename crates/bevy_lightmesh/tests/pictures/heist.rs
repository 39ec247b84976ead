//! Plays Heist by its keys.

use KeyCode::{KeyA, KeyD, KeyE, KeyR, KeyS, KeyW, ShiftLeft};
use bevy::input::ButtonState;
use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::prelude::*;
use bevy_lightmesh::prelude::*;
use lightmesh_render::Picture;

use self::game::Round;
use self::game::guards::{Guard, Task};
use self::game::level::{center, depth, places};
use self::game::thief::Thief;
use crate::screen::Screen;
use crate::{pixel, save};

#[path = "../../examples/heist/game/mod.rs"]
mod game;

struct Player(Screen);

impl Player {
    fn new() -> Self {
        let mut screen = Screen::new([1152, 648], (LightmeshPlugin, game::heist));
        screen.update();
        let world = screen.world_mut();
        let camera = world.query_filtered::<Entity, With<Camera>>().single(world).unwrap();
        world.entity_mut(camera).insert(IsDefaultUiCamera);
        screen.set_drawing(false);
        Self(screen)
    }

    fn round(&self) -> Round {
        *self.0.world().resource()
    }

    fn place_of<C: Component>(&mut self) -> Vec2 {
        let world = self.0.world_mut();
        world.query_filtered::<&Transform, With<C>>().single(world).unwrap().translation.xy()
    }

    /// Leaves one guard, at the first of these stops, and puts the thief on a tile.
    fn stage(&mut self, thief: (usize, usize), stops: [(usize, usize); 2]) {
        let world = self.0.world_mut();
        let guards: Vec<_> = world.query_filtered::<Entity, With<Guard>>().iter(world).collect();
        guards[1..].iter().for_each(|&it| _ = world.despawn(it));
        let stops = stops.map(|(column, row)| center(column, row));
        world.get_mut::<Guard>(guards[0]).unwrap().route = stops.into();
        world.get_mut::<Transform>(guards[0]).unwrap().translation = depth(stops[0]);
        let mut places = world.query_filtered::<&mut Transform, With<Thief>>();
        places.single_mut(world).unwrap().translation = depth(center(thief.0, thief.1));
    }

    fn task(&mut self) -> Task {
        let world = self.0.world_mut();
        world.query::<&Guard>().single(world).unwrap().task
    }

    /// Whether the guard keeps to its patrol for so many seconds.
    fn goes_unnoticed(&mut self, seconds: u32) -> bool {
        (0..30 * seconds).all(|_| {
            self.0.update();
            self.task() == Task::Patrol
        })
    }

    fn set_key(&mut self, key_code: KeyCode, state: ButtonState) {
        let (logical_key, window) = (Key::Dead(None), Entity::PLACEHOLDER);
        let input =
            KeyboardInput { key_code, logical_key, state, text: None, repeat: false, window };
        self.0.world_mut().write_message(input);
    }

    fn wait_until(&mut self, what: &str, is_done: impl Fn(&mut Self) -> bool) {
        for _ in 0..900 {
            if is_done(self) {
                return;
            }
            self.0.update();
        }
        panic!("{what}: still at {}, and {:?}", self.place_of::<Thief>(), self.round());
    }

    fn tap(&mut self, key: KeyCode) {
        for state in [ButtonState::Pressed, ButtonState::Released] {
            self.set_key(key, state);
            self.0.update();
        }
    }

    /// To each tile in turn: along the row, and then along the column.
    fn walk(&mut self, tiles: &[(usize, usize)]) {
        for &(column, row) in tiles {
            for (key, way) in [(KeyD, Vec2::X), (KeyA, -Vec2::X), (KeyW, Vec2::Y), (KeyS, -Vec2::Y)]
            {
                self.set_key(key, ButtonState::Pressed);
                self.wait_until(&format!("walking to {column}, {row}"), |player| {
                    matches!(player.round(), Round::Won | Round::Caught)
                        || (center(column, row) - player.place_of::<Thief>()).dot(way) < 2.1
                });
                self.set_key(key, ButtonState::Released);
            }
        }
    }

    fn shoot(&mut self, name: &str) -> impl Fn(usize, usize) -> u8 + use<> {
        self.0.set_drawing(true);
        let picture: Picture = self.0.shoot();
        self.0.set_drawing(false);
        save(&picture, name);
        let camera = self.place_of::<LitCamera>();
        move |column, row| {
            let IVec2 { x, y } = ((center(column, row) + 5.0 - camera) * 1.5).as_ivec2();
            pixel(&picture, x, y)[1]
        }
    }
}

#[test]
fn a_crate_hides_a_crouching_thief_and_a_standing_one_is_chased_round_it() {
    let mut player = Player::new();
    player.set_key(ShiftLeft, ButtonState::Pressed);
    player.stage((27, 12), [(22, 12), (24, 12)]);
    assert!(player.goes_unnoticed(5));
    let _ = player.shoot("heist-cover");
    player.set_key(ShiftLeft, ButtonState::Released);
    player.wait_until("the chase", |player| matches!(player.task(), Task::Chase { .. }));
    let _ = player.shoot("heist-chase");
    player.wait_until("being caught", |player| player.round() == Round::Caught);
    player.tap(KeyR);
    assert_eq!(
        (player.round(), Some(player.place_of::<Thief>())),
        (Round::Sneaking, places('P').next())
    );
}

#[test]
fn with_its_lamp_out_a_guard_sees_nothing_but_still_hears() {
    let mut player = Player::new();
    player.stage((21, 11), [(31, 10), (30, 10)]);
    let lit = player.shoot("heist-lamp")(23, 12);
    player.tap(KeyE);
    assert!(lit > player.shoot("heist-dark")(23, 12) + 60);
    player.stage((21, 12), [(18, 10), (20, 10)]);
    assert!(player.goes_unnoticed(4));
    player.stage((21, 12), [(23, 12), (24, 12)]);
    player.walk(&[(22, 12), (19, 12)]);
    assert!(matches!(player.task(), Task::Search { .. }));
    player.set_key(ShiftLeft, ButtonState::Pressed);
    player.walk(&[(19, 10), (14, 10)]);
    player.wait_until("giving up", |player| player.task() == Task::Patrol);
}

#[test]
fn a_window_shows_the_thief_and_the_guard_comes_out_by_the_doors() {
    let mut player = Player::new();
    player.stage((11, 4), [(14, 4), (13, 4)]);
    player.wait_until("being noticed", |player| player.task() != Task::Patrol);
    player.wait_until("the guard leaves the house", |player| {
        player.place_of::<Guard>().x < center(12, 0).x
    });
}

/// Like a player, it tries again with other timing until the guards' rounds leave a way.
#[test]
fn the_jewel_can_be_won() {
    let mut player = Player::new();
    player.walk(&[(7, 14), (8, 12)]);
    (0..30).for_each(|_| player.0.update());
    let green = player.shoot("heist-yard");
    assert!(green(3, 12) > 80 && green(18, 6) < 60, "the yard is moonlit, and the house unseen");
    let has_won = (0..12).any(|attempt| {
        player.tap(KeyR);
        (0..45 * attempt).for_each(|_| player.0.update());
        player.walk(&[(11, 14), (11, 11)]);
        player.tap(KeyE);
        player.walk(&[(16, 11), (16, 10), (21, 10), (21, 11)]);
        player.tap(KeyE);
        player.set_key(ShiftLeft, ButtonState::Pressed);
        player.walk(&[(21, 10), (28, 10)]);
        player.set_key(ShiftLeft, ButtonState::Released);
        player.tap(KeyE);
        player.walk(&[(28, 7), (28, 10), (16, 10), (16, 11), (11, 11), (11, 14), (2, 14)]);
        println!(
            "attempt {attempt}: {:?} at {}",
            player.round(),
            player.place_of::<Thief>() / 32.0
        );
        player.round() == Round::Won
    });
    assert!(has_won);
}
