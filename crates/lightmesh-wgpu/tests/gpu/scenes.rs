//! Generated scenes, one for each thing that is drawn.

use fastrand::Rng;
use lightmesh::{
    Background, Bounce, Camera, Color, Eye, Falloff, Fog, Image, Light, Lighting, Look, Occluder,
    Point, Rect, Scene, Shape, Sprite, SpriteShadow, Sun, Texture, ToneMap, Transform, Viewer,
};

use crate::likeness::{assert_alike, draw, open};

pub const SIZE: [u32; 2] = [403, 301];

/// A yard of crates and fences, 40 by 30, to light.
pub struct Yard {
    pub scene: Scene,
    pub lighting: Lighting,
    pub camera: Camera,
    rng: Rng,
}

impl Yard {
    pub fn new() -> Self {
        Self::at(Point::ZERO)
    }

    fn at(center: Point) -> Self {
        let (scene, camera) = (Scene::new([]).unwrap(), Camera::new(center, [40, 30]));
        let mut yard = Self { scene, lighting: Lighting::new(), camera, rng: Rng::with_seed(8) };
        let occluders = (0..30).map(|index| {
            let occluder = match index % 3 {
                0 => Occluder::wall(Shape::segment([-1.5, 0.0], [1.5, 0.0])),
                1 => Occluder::solid(Shape::rectangle([-1, -1], [1, 1])).lit(),
                _ => Occluder::solid(Shape::circle([0, 0], 0.8, 0.02)),
            };
            occluder.height(2.0).placed(Transform::pose(yard.anywhere(), f64::from(index)))
        });
        yard.scene = Scene::new(occluders.collect::<Vec<_>>()).unwrap();
        yard
    }

    fn anywhere(&mut self) -> Point {
        self.camera.center + Point::new(self.rng.f64() * 44.0 - 22.0, self.rng.f64() * 34.0 - 17.0)
    }

    pub fn with_lights(
        mut self,
        count: usize,
        mut style: impl FnMut(usize, Light) -> Light,
    ) -> Self {
        for index in 0..count {
            let color = Color::from([(); 3].map(|()| 0.1 + 0.5 * self.rng.f32()));
            let light = Light::new(self.anywhere(), 14.0).color(color);
            self.lighting.add(style(index, light)).unwrap();
        }
        self
    }

    pub fn with_sprites(mut self, count: usize, sun: Sun) -> Self {
        let shadows = [
            SpriteShadow::Turned,
            SpriteShadow::RoundFoot,
            SpriteShadow::PINNED,
            SpriteShadow::Drop { height: 2.0 },
            SpriteShadow::Blob { radii: [1.5, 0.7] },
        ];
        let textures = [blotch(32), blotch(19)];
        let sprites: Vec<_> = (0..count)
            .map(|index| Sprite {
                takes_shade: index % 3 == 0,
                tint: Color::linear(1.0, 0.8, 0.6),
                ..Sprite::new(textures[index % 2].clone(), self.anywhere(), [3, 4])
                    .shadow(shadows[index % 5])
            })
            .collect();
        self.lighting.sun_mut().set_sprites(sprites).unwrap();
        self.lighting.sun_mut().set_sun(sun).unwrap();
        self
    }

    /// Gives sprites normal maps and glowing parts, walls faces and a glow, and lets light bounce.
    pub fn with_everything(mut self) -> Self {
        let (mut sprites, bumps, sparks) =
            (self.lighting.sun().sprites().to_vec(), bumps(), blotch(9));
        for (index, sprite) in sprites.iter_mut().enumerate() {
            sprite.normals = (index % 2 == 0).then(|| bumps.clone());
            (sprite.emissive, sprite.emission) = ((index % 3 == 1).then(|| sparks.clone()), 0.4);
            sprite.size[0] *= if index % 7 == 2 { 4.0 } else { 1.0 };
        }
        self.lighting.sun_mut().set_sprites(sprites).unwrap();
        let mut wall = Occluder::solid(Shape::rectangle([-9, 6], [2, 9]));
        (wall.rules.face, wall.rules.emits) = (2.0, Color::linear(0.0, 0.3, 0.6));
        self.scene.add(wall).unwrap();
        self.lighting
            .set_bounce(Bounce { sky: Color::grey(0.02), spacing: Some(1.5), ..Bounce::default() })
            .unwrap();
        self
    }

    fn with_ground(mut self, repeats: bool) -> Self {
        let area = Rect::new(self.camera.center, self.camera.center).padded(9.0);
        let (picture, normals) = (Some(blotch(64)), Some(bumps()));
        self.lighting.set_background(Background { area, picture, normals, repeats }).unwrap();
        self
    }

    fn check(mut self, name: &str, look: Look) {
        let mut gpu = open();
        for y_down in [false, true] {
            self.lighting.set_y_down(y_down);
            let frame = self.lighting.frame(&self.scene, self.camera).unwrap();
            assert_alike(name, &mut gpu, &frame, (self.camera, SIZE), look);
        }
    }
}

fn bumps() -> Texture {
    let tilt = |x, y| {
        let [x, y] = [x, y].map(|at| (128.0 + 70.0 * (at as f32 * 0.196).sin()) as u8);
        [x, y, 230, 255]
    };
    Image::from_fn([64, 64], tilt).unwrap().into()
}

/// A colourful disc that fades out, and has no symmetry.
pub fn blotch(side: u32) -> Texture {
    let paint = |x, y| {
        let [u, v] = [x, y].map(|at| (at as f32 + 0.5) / side as f32);
        let alpha = (0.48 - (u - 0.5).hypot(v - 0.5)) * 6.0;
        [u, v, 1.0 - u * v, alpha].map(|share| (share * 255.0) as u8)
    };
    Image::from_fn([side; 2], paint).unwrap().into()
}

#[test]
fn hard_lights() {
    Yard::new().with_lights(12, |_, light| light).check("hard", Look::default());
}

#[test]
fn hard_lights_without_antialiasing() {
    let (Yard { scene, mut lighting, camera, .. }, mut gpu) =
        (Yard::new().with_lights(4, |_, light| light.falloff(Falloff::None)), open());
    gpu.renderer.antialias = false;
    let frame = lighting.frame(&scene, camera).unwrap();
    assert_alike("stepped", &mut gpu, &frame, (camera, [1612, 1204]), Look::default());
}

#[test]
fn a_tabletops_rings_and_darkness() {
    let style = |index: usize, light: Light| match index % 4 {
        0 => Light::dark(light.position, 5.0).intensity(0.4 + 0.1 * index as f32),
        1 => light,
        2 => light.falloff(Falloff::BrightDim { bright: 6.0 }).source_radius(0.3),
        _ => light
            .color(Color::WHITE)
            .falloff(Falloff::BrightDim { bright: 3.0 })
            .spot(1.0, 3.0, 4.0),
    };
    let mut yard = Yard::new().with_lights(16, style);
    yard.lighting.set_ambient(Color::grey(0.1)).unwrap();
    yard.lighting
        .set_viewers(&[Viewer::new(Eye::at([1, 1]).range(25.0)).darkvision(12.0)])
        .unwrap();
    yard.check("tabletop", Look::default());
}

#[test]
fn soft_and_soaking_lights() {
    let style = |index, light: Light| light.source_radius(0.1 + 0.1 * index as f64).soak(0.4);
    Yard::new().with_lights(8, style).check("soft", Look::default());
}

#[test]
fn raised_lamps_and_the_sun_among_low_things_and_glass() {
    let style = |index, light: Light| {
        light.height(3.0 + index as f64).source_radius(0.2 * (index % 4) as f64)
    };
    let mut yard = Yard::new()
        .with_lights(8, style)
        .with_sprites(4, Sun::new(0.6, 0.5).intensity(0.3).falloff(0.05));
    for index in 0..8 {
        let shape = Shape::rectangle([-2.0, -0.5], [2.0, 0.5]);
        let pane = if index % 2 == 0 {
            Occluder::wall(shape)
        } else {
            Occluder::solid(shape).floating(1.0, 2.5)
        };
        let pose = Transform::pose(yard.anywhere(), f64::from(index));
        yard.scene
            .add(pane.tint(Color::linear(0.9, 0.1 * index as f32, 0.4)).placed(pose))
            .unwrap();
    }
    yard.check("raised", Look::default());
}

#[test]
fn upright_sprites_bounce_haze_and_bloom() {
    let style = |index: usize, light: Light| {
        light
            .height(2.0 * index as f64)
            .source_radius(0.1 * (index % 3) as f64)
            .haze(0.1 * (index % 2) as f32)
    };
    let yard = || {
        Yard::new()
            .with_lights(6, style)
            .with_sprites(25, Sun::new(0.6, 0.5).intensity(0.1))
            .with_everything()
    };
    yard().check("uprights", Look::default());
    yard().with_ground(true).check("bloom", Look { bloom: 0.6, exposure: 2.0, ..Look::default() });
    let mut veiled = yard();
    veiled
        .lighting
        .set_viewers(&[Viewer::new(Eye::at([1, 1]).range(15.0)).darkvision(5.0)])
        .unwrap();
    veiled.check("veiled", Look::default());
}

#[test]
fn masks_that_do_not_fit_are_only_blurred() {
    let style = |_, light: Light| light.intensity(0.5).height(6.0).source_radius(0.3);
    let Yard { scene, mut lighting, camera, .. } =
        Yard::new().with_lights(20, style).with_sprites(30, Sun::new(0.6, 0.5).intensity(0.0));
    let frame = lighting.frame(&scene, camera).unwrap();
    let size = SIZE.map(|side| 4 * side);
    let cpu = lightmesh_render::Renderer::new().render(&frame, camera, size).unwrap();
    let gpu = draw(&mut open(), &frame, camera, size);
    // Their edges move by a pixel or two, which leaves the mean of each block as it was.
    for (x, y) in (0..size[0] - 16)
        .step_by(16)
        .flat_map(|x| (0..size[1] - 16).step_by(16).map(move |y| (x, y)))
    {
        let block = (0..256).map(|it| ((y + it / 16) * size[0] + x + it % 16) as usize);
        let gap: i32 =
            block.map(|it| i32::from(cpu.pixels[it][1]) - i32::from(gpu.pixels[it][1])).sum();
        assert!(gap.abs() < 4 * 256, "{gap} at {x}, {y}");
    }
}

#[test]
fn a_soft_light_beside_terrain() {
    let mut yard = Yard::new();
    yard.scene.add(Occluder::wall(Shape::circle([3, 2], 2.0, 0.05)).terrain()).unwrap();
    yard.lighting.add(Light::new([-2, -2], 20.0).source_radius(0.5)).unwrap();
    yard.check("fans", Look::default());
}

#[test]
fn hundreds_of_faint_lights() {
    Yard::new().with_lights(300, |_, light| light.intensity(0.1)).check("faint", Look::default());
}

#[test]
fn falloffs_and_cones() {
    let rings = Falloff::BrightDim { bright: 5.0 };
    let falloffs = [Falloff::None, Falloff::Linear, Falloff::Smooth, Falloff::InverseSquare, rings];
    let style = |index: usize, light: Light| match (light.falloff(falloffs[index % 5]), index % 3) {
        (light, 0) => light,
        (light, 1) => light.spot(index as f64, 0.4, 1.5),
        (light, _) => light.spot(index as f64, 4.0, 4.0),
    };
    Yard::new().with_lights(15, style).check("falloffs", Look::default());
}

#[test]
fn cookies() {
    let cookies = [blotch(16), blotch(1500), blotch(70)];
    let style = |index: usize, light: Light| Light {
        cookie: cookies.get(index % 4).cloned(),
        facing: index as f64,
        ..light
    };
    Yard::new().with_lights(8, style).check("cookies", Look::default());
}

#[test]
fn sun_and_sprites() {
    Yard::new().with_sprites(20, Sun::new(0.7, 0.5)).check("sun", Look::default());
    let soft = Sun::new(-2.0, 0.3).softness(0.5).falloff(0.1);
    Yard::new().with_sprites(20, soft).check("soft-sun", Look::default());
}

#[test]
fn backgrounds_and_normal_maps() {
    for repeats in [false, true] {
        let yard = Yard::new().with_lights(5, |_, light| light.height(1.5)).with_ground(repeats);
        let sun = Sun::new(2.0, 0.6).intensity(0.3);
        yard.with_sprites(6, sun).check("ground", Look::default());
    }
}

#[test]
fn a_turned_camera_far_from_the_origin() {
    let mut yard = Yard::at(Point::new(500_000.0, 4_649_776.0)).with_ground(true);
    yard.camera.angle = 0.4;
    let yard = yard.with_lights(5, |_, light| light.source_radius(0.2));
    yard.with_sprites(6, Sun::new(2.0, 0.6).intensity(0.3)).check("far", Look::default());
}

#[test]
fn a_camera_deep_inside_a_light() {
    let mut yard = Yard::new().with_lights(20, |_, light| light.source_radius(0.2));
    yard.camera.size = Point::new(0.4, 0.3);
    yard.check("close", Look::default());
}

#[test]
fn looks() {
    let looks = [
        Look { exposure: 3.0, tone_map: ToneMap::Reinhard, ..Look::default() },
        Look { exposure: 2.0, tone_map: ToneMap::Film, dither: true, ..Look::default() },
        Look { pixel_size: 3, crisp: true, dither: true, ..Look::default() },
    ];
    for look in looks {
        Yard::new().with_lights(6, |_, light| light).with_ground(false).check("look", look);
    }
}

#[test]
fn fog_of_war() {
    let Yard { scene, mut lighting, camera, .. } =
        Yard::new().with_lights(4, |_, light| light).with_ground(true);
    let (mut fog, mut gpu) = (Fog::new(0.25).unwrap(), open());
    for x in [-12, -4, 6] {
        let viewer = Viewer { soak: 0.3, ..Viewer::new(Eye::at([x, 1]).range(11.0)) };
        lighting.set_viewers(&[viewer.darkvision(5.0)]).unwrap();
        lighting.explore(&scene, &mut fog).unwrap();
        let frame = lighting.frame_with_fog(&scene, camera, &fog).unwrap();
        assert_alike("fog", &mut gpu, &frame, (camera, SIZE), Look::default());
    }
    lighting.set_viewers(&[]).unwrap();
    let frame = lighting.frame(&scene, camera).unwrap();
    assert_alike("blind", &mut gpu, &frame, (camera, SIZE), Look::default());
}
