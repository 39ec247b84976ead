//! The tasks of `features` in Rust. Each gives a sum of its answers, which the others must match.

mod players;

use bench_harness::levels::{Input, cave_cells};
use lightmesh::{
    CellMask, Error, Eye, Fog, Light, LightId, Lighting, Occluder, OccluderId, Point, Rect, Region,
    Scene, Shape, Sun, SunShadows, TileLayer, TileMap, Transform,
};

pub use players::PLAYERS;

const RANGE: f64 = 20.0;
/// How many regions are kept, and how many views follow a move.
const FEW: usize = 20;
/// How many occluders are added or opened.
const SOME: usize = 200;
const WALLS_A_LIGHT: usize = 40;
const PICTURE: [u32; 2] = [256, 256];

pub struct World {
    bounds: Rect,
    solids: Vec<Vec<Point>>,
    walls: Vec<Vec<Point>>,
    eyes: Vec<Point>,
    /// The side of a square cave of tiles, and its rock.
    tiles: (u32, Vec<bool>),
    scene: Scene,
    /// A copy, in which everything moves.
    moving: Scene,
    kept: Vec<Region>,
    lighting: Lighting,
    lights: Vec<LightId>,
    /// Grows in each turn, so that what moves never stands where it did.
    shift: f64,
}

fn occluders(solids: &[Vec<Point>], walls: &[Vec<Point>]) -> impl Iterator<Item = Occluder> {
    let solids = solids.iter().map(|ring| Occluder::solid(Shape::polygon(ring)));
    solids.chain(walls.iter().map(|path| Occluder::wall(Shape::polyline(path))))
}

fn areas(scene: &Scene, eyes: &[Point]) -> Result<f64, Error> {
    let mut region = Region::default();
    let area = |&at| scene.view_into(Eye::at(at).range(RANGE), &mut region).map(|()| region.area());
    eyes.iter().map(area).sum()
}

fn ids(scene: &Scene) -> Vec<OccluderId> {
    scene.occluders().map(|(id, _)| id).collect()
}

impl World {
    pub fn new(Input { level, eyes, .. }: Input) -> Self {
        let (mut solids, mut walls) = (Vec::new(), Vec::new());
        for occluder in &level.occluders {
            let shape = occluder.shape();
            let is_solid = shape.is_closed() && shape.rings().count() == 1;
            for ring in shape.rings() {
                let end = ring.first().filter(|_| shape.is_closed() && !is_solid);
                let path = ring.iter().chain(end).map(|at| occluder.transform.apply(at));
                if is_solid { &mut solids } else { &mut walls }.push(path.collect::<Vec<_>>());
            }
        }
        let edges = level.occluders.iter().flat_map(Occluder::edges).count();
        let (bounds, side) = (level.bounds.expect("it has bounds"), (5 * edges).isqrt());
        let build = || Scene::bounded(bounds, occluders(&solids, &walls)).expect("it is sound");
        let (scene, moving, mut lighting) = (build(), build(), Lighting::new());
        let view = |&at| scene.view(Eye::at(at).range(RANGE)).expect("the eye is sound");
        let kept = eyes[..FEW].iter().map(view).collect();
        let add = |at| lighting.add(Light::new(at, RANGE)).expect("the light is sound");
        let lights = eyes[..edges / WALLS_A_LIGHT].iter().map(add).collect();
        let tiles = (side as u32, cave_cells(side));
        Self {
            bounds,
            solids,
            walls,
            eyes,
            tiles,
            scene,
            moving,
            kept,
            lighting,
            lights,
            shift: 0.0,
        }
    }

    pub fn setting(&self) -> serde_json::Value {
        let pairs = |path: &Vec<Point>| path.iter().map(|at| [at.x, at.y]).collect::<Vec<_>>();
        let Rect { min, max } = self.bounds;
        serde_json::json!({
            "bounds": [min.x, min.y, max.x, max.y],
            "solids": self.solids.iter().map(pairs).collect::<Vec<_>>(),
            "walls": self.walls.iter().map(pairs).collect::<Vec<_>>(),
            "eyes": pairs(&self.eyes),
            "side": self.tiles.0,
            "rock": self.tiles.1,
            "lights": self.lights.len(),
            "range": RANGE,
            "few": FEW,
            "some": SOME,
            "width": PICTURE[0],
        })
    }

    pub fn run(&mut self, task: &str) -> Result<f64, Error> {
        self.shift += 1.0 / 1024.0;
        let Self { scene, eyes, bounds, .. } = self;
        let ranged = eyes.iter().map(|&at| Eye::at(at).range(RANGE));
        let sun = Sun::new(self.shift, 1.0).default_height(3.0);
        let mut sum = 0.0;
        match task {
            "build" | "build from Shapely" | "pickle" => {
                let built = Scene::bounded(*bounds, occluders(&self.solids, &self.walls))?;
                sum = areas(&built, &eyes[..1])?;
            }
            "move every occluder" => {
                for id in ids(&self.moving) {
                    self.moving.place(id, Transform::pose([self.shift, 0.0], 0.0))?;
                }
                sum = areas(&self.moving, &eyes[..1])?;
            }
            "add and remove" => {
                let some = occluders(&self.solids, &self.walls).take(SOME);
                let added: Result<Vec<_>, _> = some.map(|it| self.moving.add(it)).collect();
                for id in added? {
                    sum += self.moving.remove(id).map(|_| 1.0)?;
                }
            }
            "doors" => {
                for (id, eye) in ids(scene).into_iter().zip(&eyes[..SOME]) {
                    scene.set_open(id, true)?;
                    sum += areas(scene, &[*eye])?;
                    scene.set_open(id, false)?;
                }
            }
            "views" => {
                for eye in ranged {
                    sum += scene.view(eye)?.outline().len() as f64;
                }
            }
            "ask kept regions" => {
                for at in eyes {
                    sum += self.kept.iter().filter(|it| it.contains(*at)).count() as f64;
                }
            }
            "lines and rays" => {
                for (eye, target) in eyes.iter().zip(&eyes[1..]) {
                    sum += f64::from(scene.sees(eye, target)?);
                    sum += scene.raycast(eye, [3, 1])?.map_or(0.0, |hit| hit.distance);
                }
            }
            "batch of measures" => {
                sum = scene.views(ranged, |it| it.measures().area).sum::<Result<_, _>>()?;
            }
            "batch of lines" => {
                let mut answers = vec![false; eyes.len() - 1];
                let line = |at: usize| (Eye::at(eyes[at]), eyes[at + 1], 0.0);
                scene.sees_each_into(&mut answers, line).map_err(|(_, error)| error)?;
                sum = answers.into_iter().map(f64::from).sum();
            }
            "who sees whom" => sum = scene.who_sees_whom(&Vec::from_iter(ranged))?.len() as f64,
            "shade" => sum = scene.shade_hours(eyes, [(sun, 1.0)])?.iter().sum(),
            "shadow shapes" => sum = SunShadows::new(scene, sun)?.shapes().len() as f64,
            "fog" => {
                let mut fog = Fog::new(0.5)?;
                for eye in ranged.take(SOME) {
                    fog.see([&scene.view(eye)?])?;
                }
                sum = fog.save().len() as f64;
            }
            "tiles" => sum = self.tiles()?,
            _ if PLAYERS.contains(&task) => sum = self.player_task(task)?,
            _ => sum = self.light(task)?,
        }
        Ok(sum)
    }

    /// Digs along the diagonal of a cave, looking round at each step.
    fn tiles(&self) -> Result<f64, Error> {
        let (side, rock) = (self.tiles.0, &self.tiles.1);
        let map = TileMap::from_fn(side, side, |x, y| rock[(y * side + x) as usize])?;
        let (mut layer, mut mask, mut sum) = (TileLayer::new(map), CellMask::default(), 0.0);
        for at in 0..side {
            layer.set([at, at], false)?;
            layer.map().cells_seen_from_into([at, at], RANGE, &mut mask)?;
            sum += Vec::from_iter(mask.iter()).len() as f64;
        }
        layer.sync(&mut Scene::bounded(layer.map().bounds(), [])?)?;
        Ok(sum)
    }

    /// Moves one light, and asks about them all.
    fn light(&mut self, task: &str) -> Result<f64, Error> {
        let Self { scene, eyes, bounds, lighting, .. } = self;
        lighting.edit(self.lights[0], |it| it.position = eyes[0] + Point::new(self.shift, 0.0))?;
        Ok(match task {
            "light levels" => {
                let levels = lighting.update(scene)?;
                eyes.iter().map(|at| f64::from(levels.light_at(at).g)).sum()
            }
            "light meshes" => lighting.frame(scene, *bounds)?.lights.indices.len() as f64,
            "picture" => {
                let frame = lighting.frame(scene, *bounds)?;
                let picture = lightmesh_render::Renderer::new().render(&frame, *bounds, PICTURE);
                picture.expect("it is small").pixels.iter().map(|it| f64::from(it[1])).sum()
            }
            _ => unreachable!("there is no task {task}"),
        })
    }
}
