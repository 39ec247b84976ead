//! Plays Heist by its keys.

use KeyCode::{KeyA, KeyD, KeyE, KeyR, KeyS, KeyW};
use bevy::ecs::system::RunSystemOnce;
use bevy::input::ButtonState;
use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::prelude::*;
use bevy_lightmesh::prelude::*;
use lightmesh_render::Picture;

use self::game::Round;
use self::game::guards::Guard;
use self::game::level::{center, find};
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

    /// Where the guard of this letter is, whether it is on its way out, and whether it notices.
    fn guard(&mut self, letter: char) -> (Vec2, bool, bool) {
        let (world, post) = (self.0.world_mut(), find(letter).unwrap());
        let mut guards = world.query::<(&Guard, &Transform, &InSight)>();
        let (guard, place, in_sight) =
            guards.iter(world).find(|it| it.0.route.contains(&post)).unwrap();
        (
            place.translation.xy(),
            guard.route[0] == post,
            in_sight.iter().any(|it| world.get::<Thief>(it).is_some()),
        )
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
                    player.round() == Round::Won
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

    fn wait_for_the_yard(&mut self) {
        self.wait_until("the yard's guard walks away", |player| {
            let (place, is_outward, _) = player.guard('a');
            !is_outward && (center(10, 8).y..center(10, 7).y).contains(&place.y)
        });
    }

    fn break_in(&mut self) {
        self.wait_for_the_yard();
        self.walk(&[(9, 11), (11, 11)]);
        self.tap(KeyE);
        self.walk(&[(14, 11)]);
    }

    fn is_in_the_sentrys_view(&mut self) -> bool {
        let (eye, thief) = (self.guard('g').0, self.place_of::<Thief>());
        let eye = Eye::at(eye).range(210.0).cone(std::f64::consts::PI, 1.1);
        self.0.world_mut().run_system_once(move |sight: Sight| sight.sees(&eye, thief)).unwrap()
    }
}

#[test]
fn with_the_lamp_on_the_sentry_catches_the_thief() {
    let mut player = Player::new();
    player.break_in();
    player.walk(&[(25, 11)]);
    assert!(!player.is_in_the_sentrys_view() && !player.guard('g').2);
    player.walk(&[(26, 11)]);
    assert!(player.is_in_the_sentrys_view() && player.guard('g').2);
    player.wait_until("being caught", |player| player.round() == Round::Caught);
    let _ = player.shoot("heist-caught");
    player.tap(KeyR);
    assert_eq!((player.round(), Some(player.place_of::<Thief>())), (Round::Sneaking, find('P')));
}

#[test]
fn in_the_dark_the_thief_wins() {
    let mut player = Player::new();
    player.walk(&[(4, 11)]);
    let green = player.shoot("heist-yard");
    // Moonlit grass, the wall's shadow, and the house that has not been seen into.
    assert!(green(3, 12) > green(1, 12) + 30 && green(1, 12) > 10);
    assert_eq!(green(15, 11), 0);

    player.break_in();
    player.walk(&[(22, 11)]);
    let lit = player.shoot("heist-lamp")(21, 11);
    player.tap(KeyE);
    let green = player.shoot("heist-dark");
    assert!(lit > green(21, 11) + 100);
    // The yard is remembered, and the hall is still unseen.
    assert!(green(11, 13) > 10 && green(18, 6) == 0);

    player.walk(&[(26, 11)]);
    assert!(player.is_in_the_sentrys_view() && !player.guard('g').2);
    player.walk(&[(26, 10), (28, 10)]);
    assert!(player.place_of::<game::level::Crate>().x > center(28, 10).x + 20.0);
    player.wait_until("the vault's guard walks away", |player| {
        let (place, is_outward, _) = player.guard('c');
        !is_outward && (center(27, 6).x..center(28, 6).x).contains(&place.x)
    });
    player.tap(KeyE);
    player.walk(&[(28, 8)]);
    let _ = player.shoot("heist-vault");
    player.walk(&[(30, 8)]);
    assert_eq!(player.round(), Round::Escaping);

    player.walk(&[(28, 10), (26, 11), (14, 11)]);
    player.wait_for_the_yard();
    player.walk(&[(2, 14)]);
    assert_eq!(player.round(), Round::Won);
}
