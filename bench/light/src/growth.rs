//! A game whose level gets ten times the walls, lamps and trees, while its screen stays the same.

use bench_harness::Figure::Seconds;
use bench_harness::levels::Input;
use bench_harness::{Target, awkward, race, row, seconds};
use fastrand::Rng;
use lightmesh::{
    Camera, Eye, Fog, Image, Light, LightId, Lighting, Occluder, OccluderId, Point, Rect, Scene,
    Shape, Sprite, Sun, Texture, Transform, Viewer,
};
use lightmesh_render::Renderer;

type Outcome<T> = Result<T, Box<dyn std::error::Error>>;

const SIZE: [u32; 2] = [640, 360];
/// Of lamps and of trees.
const ON_SCREEN: usize = 20;
const WALLS_PER_LAMP: usize = 10;

struct Game {
    scene: Scene,
    lighting: Lighting,
    fog: Fog,
    camera: Camera,
    cart: OccluderId,
    torches: Vec<LightId>,
    places: Vec<Point>,
    renderer: Renderer,
    bytes: Vec<u8>,
    step: f64,
}

fn sun(direction: f64) -> Sun {
    Sun::new(direction, 0.6).default_height(2.0)
}

impl Game {
    fn new(input: &Input) -> Outcome<Self> {
        let (mut scene, mut random) = (input.level.scene()?, Rng::with_seed(3));
        // All but an outlier, which comes last.
        let walls = input.segments();
        let built = Rect::around(walls[..walls.len() - 1].as_flattened()).ok_or("it is empty")?;
        let camera = Camera::new(built.center(), [64, 36]);
        let mut within = |Rect { min, max }| {
            min + Point::new((max.x - min.x) * random.f64(), (max.y - min.y) * random.f64())
        };
        let near = std::iter::repeat_with(|| within(camera.bounds()));
        let mut places: Vec<_> =
            near.filter(|&at| scene.is_solid(at) == Ok(false)).take(ON_SCREEN).collect();
        let far = (0..walls.len() / WALLS_PER_LAMP).map(|_| within(built));
        places.extend(far.filter(|at| !camera.bounds().padded(12.0).contains(at)));

        let (mut lighting, mut fog, mut torches) = (Lighting::new(), Fog::new(0.25)?, Vec::new());
        for &at in &places {
            torches.push(lighting.add(Light::new(at, 12.0).source_radius(0.2))?);
            fog.remember(&scene.view(Eye::at(at).range(12.0))?)?;
        }
        torches.truncate(ON_SCREEN);
        let bark = Texture::new(Image::from_fn([16, 16], |_, _| [90, 60, 30, 255])?);
        let tree = |&at| Sprite::new(bark.clone(), at, [1, 2]).taking_shade();
        lighting.sun_mut().set_sprites(places.iter().map(tree))?;
        let cart = scene.add(Occluder::solid(Shape::rectangle([0.0, 0.0], [0.3, 0.3])))?;
        let (renderer, bytes) = (Renderer::new(), vec![0; lightmesh_render::byte_count(SIZE)?]);
        Ok(Self {
            scene,
            lighting,
            fog,
            camera,
            cart,
            torches,
            places,
            renderer,
            bytes,
            step: 1e-3,
        })
    }

    /// The sun, a cart, a tree, a viewer and the lamps on screen all move.
    fn play(&mut self) -> Outcome<()> {
        let Self { scene, lighting, fog, camera, places, .. } = self;
        self.step = -self.step;
        let shift = Point::new(self.step, 0.0);
        scene.place(self.cart, Transform::at(camera.center + shift))?;
        lighting.sun_mut().set_sun(sun(0.5 + self.step))?;
        let tree = Sprite { position: places[0] + shift, ..lighting.sun().sprites()[0].clone() };
        lighting.sun_mut().set_sprite(0, tree)?;
        for (&torch, &home) in self.torches.iter().zip(&*places) {
            lighting.edit(torch, |light| light.position = home + shift)?;
        }
        lighting.set_viewers(&[Viewer::new(Eye::at(places[0] + shift).range(20.0))])?;
        lighting.explore(scene, fog)?;
        let frame = lighting.frame_with_fog(scene, *camera, fog)?;
        Ok(self.renderer.render_into(&frame, *camera, SIZE, &mut self.bytes)?)
    }

    fn ask(&mut self) -> Outcome<()> {
        for &at in &self.places[..ON_SCREEN] {
            std::hint::black_box(self.lighting.light_at(&self.scene, at)?);
        }
        Ok(())
    }

    fn send_fog(&mut self) -> Outcome<()> {
        let (sent, spot) = (self.fog.revision(), Shape::circle(self.camera.center, 3.0, 0.1));
        self.fog.hide(&spot)?;
        self.fog.reveal(&spot)?;
        std::hint::black_box(self.fog.save_since(sent));
        Ok(())
    }

    fn add_up_shade(&mut self) -> Outcome<()> {
        let day = (0..10).map(|hour| (sun(0.3 * f64::from(hour)), 1.0));
        std::hint::black_box(self.scene.shade_hours(&self.places, day)?);
        Ok(())
    }
}

pub fn run() {
    type Job = (&'static str, fn(&mut Game) -> Outcome<()>, f64);
    const JOBS: [Job; 4] = [
        ("picture of soft lights, sun, sprites and fog", Game::play, 1.3),
        ("light at 20 points", Game::ask, 1.5),
        ("a delta of fog", Game::send_fog, 1.3),
        ("hours of shade at every lamp", Game::add_up_shade, 13.0),
    ];
    for kind in awkward::KINDS {
        let walls = kind.walls.min(20_000);
        let [mut large, mut small] = [10 * walls, walls]
            .map(|walls| Game::new(&(kind.make)(walls)).expect("the level is sound"));
        let input = format!("{}, {} walls", kind.name, 10 * walls);
        for (job, run, most) in &JOBS[..if kind.name == "outlier" { 4 } else { 1 }] {
            let time = |game: &mut Game| seconds(|| run(game).expect("the game is sound"));
            let [ours, tenth] = race([&mut || time(&mut large), &mut || time(&mut small)]);
            let beside = ("a tenth of them", Seconds(tenth));
            row(job, &input, Seconds(ours), beside, Target::Within(*most));
        }
    }
}
