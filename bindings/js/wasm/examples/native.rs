//! Prints the bits of the regions of the case files that it is given, a line for each file, for
//! `test/node/bits.spec.ts` to compare with WebAssembly's.

use lightmesh::{Eye, Occluder, Rect, Scene, Shape};

#[derive(serde::Deserialize)]
struct Case {
    bounds: [f64; 4],
    walls: Vec<Vec<[f64; 2]>>,
    eyes: Vec<[f64; 2]>,
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    for path in std::env::args().skip(1) {
        let case: Case = serde_json::from_slice(&std::fs::read(path)?)?;
        let [left, bottom, right, top] = case.bounds;
        let bounds = Rect::new([left, bottom], [right, top]);
        let walls = || case.walls.iter().map(|points| Occluder::wall(Shape::polyline(points)));
        let (standing, mut moving) =
            (Scene::bounded(bounds, walls())?, Scene::bounded(bounds, [])?);
        walls().try_for_each(|wall| moving.add(wall).map(drop))?;
        for (scene, position) in [&standing, &moving]
            .iter()
            .flat_map(|scene| case.eyes.iter().map(move |eye| (scene, eye)))
        {
            for eye in
                [Eye::at(position), Eye::at(position).range((right - left) / 3.0).cone(1.0, 4.0)]
            {
                let region = scene.view(eye)?;
                let outline = region.outline().into_iter().flat_map(<[f64; 2]>::from);
                for number in outline.chain(region.measures().values()) {
                    print!("{:016x}", number.to_bits());
                }
            }
        }
        println!();
    }
    Ok(())
}
