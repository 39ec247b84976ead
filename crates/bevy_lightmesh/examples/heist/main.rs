//! Heist: take the jewel from the vault, and get back to the gate.
//!
//! WASD or the arrows run, Shift creeps, E works a door or a lamp, R starts again, and F1 shows the overlay.

mod game;

use bevy::prelude::*;
use bevy_lightmesh::prelude::*;

fn main() {
    App::new().add_plugins((DefaultPlugins, LightmeshPlugin, game::heist)).run();
}
