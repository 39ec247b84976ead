//! Questions about `scene.json`, with answers that every language must match to the bit.
//!
//! Each line is a name and then numbers, parted by spaces. Read them all as `f64`: an `f32` has been
//! widened, a truth is 1 or 0, and none is infinite. A point is `x y`, and measures are the seven of
//! [`Measures::NAMES`]. `rings` are, for each ring, its number of points and then the points.
//!
//! The first lines are what to ask about:
//!
//! | Name | Numbers |
//! |---|---|
//! | `eyes` | for each: `x y range facing fov height` |
//! | `points` | the points |
//! | `viewers` | for each: an eye's six, `darkvision threshold` |
//! | `targets` | for each: `x y height radius` |
//! | `clip`, `block` | a rectangle: `min max` |
//! | `tile_rows` | 8 × 6 tiles, row by row from y = 0; 1 is solid |
//! | `alpha` | 8 × 8 bytes, row by row from the top |
//!
//! The rest are answers, in the order of the calls. Where two lists meet, the first is the outer loop.
//!
//! | Name | Numbers |
//! |---|---|
//! | `tagged` | the indices of the occluders tagged `crate` |
//! | `measures` | of each eye's view |
//! | `outline` | the points of the first eye's view |
//! | `clipped` | the area of each eye's view within `clip` |
//! | `sees` | whether each eye sees each point |
//! | `is_on_wall` | for each point |
//! | `union` | the rings of each shape in the union of the eyes' views |
//! | `union_area` | half the sum of `x₀ y₁ − y₀ x₁` over those rings' edges, in order |
//! | `gaps` | up to 0.5 wide, each as `from to`, its occluder's index, and whether it is at an end |
//! | `survey` | of the bounds, at a spacing of 4, for a plain eye: each cell's area, or -1 if it has none |
//! | `light_at` | `r g b` at each point |
//! | `perceives` | whether each viewer perceives each target |
//! | `who_perceives_whom` | the pairs `viewer target` |
//! | `fog_area` | what a fog with cells of 0.5 remembers, once all the viewers have explored and then the first alone |
//! | `fog_states` | at each point: 0 unseen, 1 remembered, 2 in view |
//! | `fog_bytes` | that fog, saved |
//! | `picture` | the checksum of the bounds drawn on the CPU at 64 × 48 in the default look, with no viewers |
//! | `picture_with_fog` | the same with that fog, and with only the first viewer |
//! | `opened` | the area of each eye's view once the occluder tagged `door` is open |
//! | `reshaped` | the same once `pillar` has also been reshaped to the rectangle `block` |
//! | `tile_measures` | of the view from (1.5, 1.5) among unit tiles |
//! | `tile_cells` | `x y` of the tiles seen from tile (1, 1) within 5, row by row |
//! | `traced` | the rings that the default tracer makes of `alpha` |
//!
//! A checksum starts at 0, and for each RGBA byte becomes `(31 × checksum + byte) mod 2³²`.

use std::error::Error;
use std::path::Path;

use lightmesh::{
    Alpha, Eye, Fog, Frame, Lattice, Level, Measures, Point, Rect, Region, Scene, Shape, Target,
    TileMap, Tracer, Viewer, Viewport,
};
use lightmesh_render::Renderer;

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

const EYES: [[f64; 6]; 5] = [
    [5.0, 6.0, 40.0, 0.0, 7.0, 0.0],
    [13.0, 11.5, 9.0, 0.25, 1.5, 0.0],
    [6.0, 21.0, 15.0, 0.0, 7.0, 1.5],
    [27.5, 14.25, 12.0, 3.0, 4.0, 0.5],
    [9.0, 8.0, 5.0, 0.0, 7.0, 0.0],
];
const POINTS: [[f64; 2]; 10] = [
    [4.0, 4.0],
    [12.0, 10.0],
    [6.5, 14.0],
    [16.0, 5.0],
    [18.0, 12.0],
    [26.5, 13.75],
    [22.5, 18.0],
    [22.0, 21.5],
    [29.0, 4.0],
    [0.5, 0.5],
];
const VIEWERS: [[f64; 8]; 3] = [
    [5.0, 6.0, 14.0, 0.0, 7.0, 0.0, 0.0, 0.0625],
    [27.5, 14.25, 12.0, 3.0, 4.0, 0.5, 4.0, 0.125],
    [6.0, 8.0, 15.0, 0.5, 2.0, 1.75, 0.0, 0.03125],
];
const TARGETS: [[f64; 4]; 6] = [
    [7.0, 4.0, 0.0, 0.0],
    [11.0, 8.0, 0.25, 0.0],
    [11.0, 8.0, 1.5, 0.0],
    [11.0, 7.25, 0.25, 0.75],
    [20.5, 14.0, 0.5, 0.25],
    [25.5, 16.0, 0.5, 0.0],
];
const CLIP: [[f64; 2]; 2] = [[4.0, 5.0], [28.0, 15.0]];
const BLOCK: [[f64; 2]; 2] = [[3.0, 2.5], [29.0, 4.5]];
const TILES: [&str; 6] = ["########", "#..#...#", "#......#", "#.#..#.#", "#......#", "########"];
const ALPHA: [&str; 8] = [
    "..####..", ".######.", "###..###", "###..###", "########", "..####..", "..####..", ".######.",
];

fn line<T: Into<f64>>(name: &str, numbers: impl IntoIterator<Item = T>) {
    print!("{name}");
    numbers.into_iter().for_each(|number| print!(" {:?}", number.into()));
    println!();
}

fn all<T>(answers: impl Iterator<Item = Result<T, lightmesh::Error>>) -> Outcome<Vec<T>> {
    Ok(answers.collect::<Result<_, _>>()?)
}

fn eye(numbers: &[f64]) -> Eye {
    let eye = Eye::at([numbers[0], numbers[1]]).range(numbers[2]);
    eye.cone(numbers[3], numbers[4]).height(numbers[5])
}

fn areas(scene: &Scene, eyes: &[Eye]) -> Outcome<Vec<f64>> {
    all(scene.views(eyes, Region::area))
}

fn flat(points: &[Point]) -> impl Iterator<Item = f64> {
    points.iter().flat_map(|point| [point.x, point.y])
}

fn rings(shape: &Shape) -> impl Iterator<Item = f64> {
    shape.rings().flat_map(|ring| [ring.len() as f64].into_iter().chain(flat(ring)))
}

fn bytes(rows: &[&str], set: u8) -> Vec<u8> {
    rows.concat().bytes().map(|byte| if byte == b'#' { set } else { 0 }).collect()
}

fn print_sight(scene: &Scene, eyes: &[Eye], bounds: Rect) -> Outcome {
    line("tagged", scene.tagged("crate").map(|id| id.index() as f64));
    let views = all(eyes.iter().map(|eye| scene.view(eye)))?;
    line("measures", views.iter().map(Region::measures).flat_map(Measures::values));
    line("outline", flat(&views[0].outline()));
    let clipped = eyes.iter().map(|eye| eye.clone().clip(Rect::new(CLIP[0], CLIP[1])));
    line("clipped", areas(scene, &clipped.collect::<Vec<_>>())?);
    line("sees", all(eyes.iter().flat_map(|eye| POINTS.map(|point| scene.sees(eye, point))))?);
    line("is_on_wall", all(POINTS.iter().map(|point| scene.is_on_wall(point)))?);
    let union = Region::union(&views);
    line("union", union.iter().flat_map(rings));
    let edges = union
        .iter()
        .flat_map(Shape::rings)
        .flat_map(|ring| ring.iter().zip(ring.iter().cycle().skip(1)));
    line("union_area", [edges.map(|(a, b)| a.x * b.y - a.y * b.x).sum::<f64>() / 2.0]);
    let gaps = scene.gaps(0.5)?.into_iter().flat_map(|gap| {
        let (from, to) = (gap.from, gap.to);
        [from.x, from.y, to.x, to.y, gap.occluder.index() as f64, gap.is_at_end.into()]
    });
    line("gaps", gaps);
    let cells = all(scene.survey(&Lattice::new(bounds, 4.0)?, &Eye::at(Point::ZERO)))?;
    line("survey", cells.iter().map(|cell| cell.map_or(-1.0, |measures| measures.area)));
    Ok(())
}

fn print_light(level: &Level, scene: &Scene, bounds: Rect) -> Outcome {
    let mut lighting = level.lighting()?;
    let viewers = VIEWERS.map(|it| Viewer::new(eye(&it)).darkvision(it[6]).threshold(it[7] as f32));
    let targets = TARGETS.map(|it| Target::at([it[0], it[1]]).height(it[2]).radius(it[3]));
    line(
        "light_at",
        lighting.light_at_each(scene, &POINTS)?.into_iter().flat_map(<[f32; 3]>::from),
    );
    let each = viewers.iter().map(|viewer| lighting.perceives_each(scene, viewer, &targets));
    line("perceives", all(each)?.concat());
    let pairs = lighting.who_perceives_whom(scene, &viewers, &targets)?;
    line("who_perceives_whom", pairs.as_flattened().iter().map(|&place| place as f64));

    let (mut viewport, mut fog) = (Viewport::new(), Fog::new(0.5)?);
    for team in [&viewers[..], &viewers[..1]] {
        viewport.set_viewers(team)?;
        viewport.explore(&mut lighting, scene, &mut fog)?;
    }
    line("fog_area", [fog.remembered_area()]);
    line("fog_states", POINTS.map(|point| fog.state(point) as u8));
    line("fog_bytes", fog.save());

    let checksum = |frame: Frame| -> Outcome<u32> {
        let mut rgba = vec![0; 64 * 48 * 4];
        Renderer::new().render_into(&frame, bounds, [64, 48], &mut rgba)?;
        Ok(rgba.iter().fold(0, |sum, &byte| sum.wrapping_mul(31).wrapping_add(byte.into())))
    };
    line("picture", [checksum(Viewport::new().frame(&mut lighting, scene, bounds)?)?]);
    let frame = viewport.frame_with_fog(&mut lighting, scene, bounds, &fog)?;
    line("picture_with_fog", [checksum(frame)?]);
    Ok(())
}

fn print_edits(mut scene: Scene, eyes: &[Eye]) -> Outcome {
    let [door, pillar] = ["door", "pillar"].map(|tag| scene.tagged(tag).next().ok_or(tag));
    scene.set_open(door?, true)?;
    line("opened", areas(&scene, eyes)?);
    scene.reshape(pillar?, Shape::rectangle(BLOCK[0], BLOCK[1]))?;
    line("reshaped", areas(&scene, eyes)?);
    Ok(())
}

pub fn print() -> Outcome {
    line("eyes", EYES.concat());
    line("points", POINTS.concat());
    line("viewers", VIEWERS.concat());
    line("targets", TARGETS.concat());
    line("clip", CLIP.concat());
    line("block", BLOCK.concat());
    line("tile_rows", bytes(&TILES, 1));
    line("alpha", bytes(&ALPHA, 255));

    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("scene.json");
    let level = lightmesh_levels::read(path, &Default::default())?.level;
    let (scene, eyes) = (level.scene()?, EYES.map(|it| eye(&it)));
    let bounds = level.bounds.ok_or("the scene has no bounds")?;
    print_sight(&scene, &eyes, bounds)?;
    print_light(&level, &scene, bounds)?;
    print_edits(scene, &eyes)?;

    let map = TileMap::from_rows(&TILES)?;
    line("tile_measures", map.view([1.5, 1.5])?.measures().values());
    line("tile_cells", map.cells_seen_from([1, 1], 5.0)?.iter().flatten());
    line("traced", rings(&Tracer::default().trace(Alpha::new(8, 8, &bytes(&ALPHA, 255))?)?));
    Ok(())
}
