//! The scene, and how a picture of it is judged.

use std::fmt;

use bevy::log::{Level, LogPlugin};
use bevy::prelude::*;
use bevy_lightmesh::lightmesh::{self, Light, Lighting, Occluder, Scene, Shape};
use fastrand::Rng;
use lightmesh_render::Picture;

use crate::plugins::Contender;
use crate::screen::Screen;

const SIZE: UVec2 = UVec2::new(1920, 1080);
/// Each cell holds a box. Lights keep to the lanes between cells.
const CELLS: UVec2 = UVec2::new(40, 25);
pub const BOX: f32 = 14.0;
pub const RANGE: f32 = 100.0;
const SWAY: f32 = 4.0;

#[derive(Clone, Copy)]
pub struct Job {
    pub lights: u32,
    pub is_soft: bool,
    /// Whether a tenth of the boxes move, as well as the lights.
    pub has_movers: bool,
}

#[derive(Resource)]
pub struct Moving;

#[derive(Component)]
struct Home(Vec2);

impl fmt::Display for Job {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let kind = if self.is_soft { "soft" } else { "hard" };
        write!(
            f,
            "Bevy, {} {kind} lights{}",
            self.lights,
            if self.has_movers { ", 100 boxes moving" } else { "" }
        )
    }
}

fn on_screen(cells: Vec2) -> Vec2 {
    (cells / CELLS.as_vec2() - 0.5) * SIZE.as_vec2()
}

fn boxes() -> impl Iterator<Item = Vec2> {
    let mut random = Rng::with_seed(1);
    let cells = (0..CELLS.y).flat_map(|y| (0..CELLS.x).map(move |x| UVec2::new(x, y).as_vec2()));
    cells.map(move |cell| on_screen(cell + 0.4 + 0.2 * Vec2::new(random.f32(), random.f32())))
}

impl Job {
    pub fn source_radius(self) -> f32 {
        if self.is_soft { 3.0 } else { 0.0 }
    }

    /// Dim enough that the sum is seldom brighter than white.
    pub fn intensity(self) -> f32 {
        (150.0 / self.lights as f32).min(0.8)
    }

    fn homes(self) -> impl Iterator<Item = Vec2> {
        let mut random = Rng::with_seed(2);
        (0..self.lights).map(move |_| {
            on_screen(Vec2::new(random.u32(1..CELLS.x) as f32, random.f32() * CELLS.y as f32))
        })
    }

    pub fn stage(self, contender: &Contender) -> Screen {
        let log = LogPlugin { level: Level::WARN, ..default() };
        let mut screen =
            Screen::new(SIZE.into(), (move |app: &mut App| log.build(app), contender.plugin));
        screen.add_systems(Update, sway.run_if(resource_exists::<Moving>));
        let (world, at) =
            (screen.world_mut(), |it: Vec2| Transform::from_translation(it.extend(0.0)));
        world.insert_resource(ClearColor(Color::WHITE));
        (contender.camera)(&mut world.spawn((Camera2d, Msaa::Off)), self);
        for (index, place) in boxes().enumerate() {
            let mut entity = world.spawn(at(place));
            if self.has_movers && index % 10 == 3 {
                entity.insert(Home(place));
            }
            (contender.occluder)(&mut entity);
        }
        self.homes().for_each(|it| (contender.light)(&mut world.spawn((at(it), Home(it))), self));
        screen
    }

    /// How far a picture's open ground is from the engine's answers, as a share of how far it would
    /// be with no shadows. A plugin is judged by its own way of combining lights.
    pub fn error_of(self, picture: &Picture, combine: fn(f32, f32) -> f32) -> f64 {
        /// In steps of sRGB, for scenes in which shadows change little.
        const ROUNDING: f64 = 2.0;
        let scene = |margin: f32| {
            let half = Vec2::splat(BOX / 2.0 + margin);
            Scene::new(boxes().map(|it| Occluder::solid(Shape::rectangle(it - half, it + half))))
        };
        let [scene, padded] = [0.0, 2.0].map(|margin| scene(margin).expect("the boxes are sound"));
        let [right, bare] = [scene, Scene::new([]).expect("it is empty")].map(|scene| {
            let mut lighting = Lighting::new();
            for home in self.homes() {
                let light = Light::new(home, RANGE.into()).intensity(self.intensity());
                lighting
                    .add(light.source_radius(self.source_radius().into()))
                    .expect("it is sound");
            }
            lighting.update(&scene).expect("the lights are near");
            lighting
        });
        let to_scene = lightmesh::Camera::new([0, 0], SIZE.as_vec2()).to_scene(SIZE.into(), false);
        let (mut wrong, mut worst) = (0.0, 0.0);
        for index in (0..SIZE.x * SIZE.y).step_by(101 + self.lights as usize / 4) {
            let place =
                to_scene.apply([index % SIZE.x, index / SIZE.x].map(|it| f64::from(it) + 0.5));
            let [right, bare] = [&right, &bare].map(|lighting| {
                let lights = lighting.levels().lights_at(place).map(|(_, light)| light.g);
                f64::from(lightmesh::Color::grey(lights.fold(0.0, combine)).to_srgb()[1])
            });
            if bare > 0.0 && padded.is_solid(place) == Ok(false) {
                wrong += (f64::from(picture.pixels[index as usize][1]) - right).abs();
                worst += (bare - right).abs() + ROUNDING;
            }
        }
        wrong / worst
    }
}

fn sway(time: Res<Time>, movers: Query<(&mut Transform, &Home)>) {
    for (mut transform, &Home(home)) in movers {
        transform.translation =
            (home + SWAY * Vec2::from_angle(time.elapsed_secs() + home.y)).extend(0.0);
    }
}
