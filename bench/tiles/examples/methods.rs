//! Prints the picture of the five methods, as SVG.

use lightmesh::{Error, Eye, Point, Ray, RayPurpose, RayScan, Region, TileMap, TileScan};

const ROWS: [&str; 13] = [
    "###########",
    "#.....#...#",
    "#.........#",
    "#.##..#...#",
    "#.#...###.#",
    "#.........#",
    "#.......#.#",
    "#.........#",
    "##..#.....#",
    "#.......###",
    "#..#..#...#",
    "#.....#...#",
    "###########",
];

/// Path data for open paths.
fn path(paths: impl IntoIterator<Item = impl AsRef<[Point]>>) -> String {
    let text = |points: &[Point]| {
        points.iter().map(|p| format!("{:.2} {:.2}", p.x, p.y)).collect::<Vec<_>>().join(" ")
    };
    paths.into_iter().map(|points| format!("M{}", text(points.as_ref()))).collect()
}

fn stroke(data: &str, color: &str, width: f64) -> String {
    format!(r#"<path d="{data}" fill="none" stroke="{color}" stroke-width="{width}"/>"#)
}

fn rays(eye: Point, rays: &[Ray]) -> String {
    let lines =
        |purpose| path(rays.iter().filter(|ray| ray.purpose == purpose).map(|ray| [eye, ray.end]));
    let colors = [
        (RayPurpose::Even, "#ffe9c4"),
        (RayPurpose::Bisecting, "#ff5f87"),
        (RayPurpose::Beside, "#5ad7ff"),
        (RayPurpose::Corner, "#5ad7ff"),
    ];
    colors.map(|(purpose, color)| stroke(&lines(purpose), color, 0.018)).concat()
}

fn main() -> Result<(), Error> {
    let map = TileMap::from_rows(&ROWS)?;
    let (scene, at) = (map.scene()?, Point::new(5.3, 6.4));
    let eye = Eye::at(at).range(5.6);
    let exact = scene.view(&eye)?;
    let level = lightmesh::Level {
        bounds: Some(map.bounds()),
        occluders: vec![lightmesh::Occluder::solid(map.shape())],
        ..Default::default()
    };
    let caption = |region: &Region, scan: &RayScan| {
        format!(
            "{} rays, area off by {:.0e}",
            scan.rays_cast().len(),
            (region.area() / exact.area() - 1.0).abs()
        )
    };
    let mut panels = vec![
        ("expansion", exact.clone(), String::new(), "exact".to_owned()),
        ("sweep", level.sweep()?.view(&eye)?, String::new(), "exact".to_owned()),
    ];
    for (name, mut scan) in [("rays", RayScan::bisected(36)), ("corner-rays", RayScan::corners())] {
        let region = scan.view(&mut scene.caster(&eye)?, &eye)?;
        panels.push((name, region.clone(), rays(at, scan.rays_cast()), caption(&region, &scan)));
    }
    let mut tiles = TileScan::new(RayScan::plain(72));
    let region = tiles.view(&map, &eye)?;
    let tile = format!("M{} {}h1v1h-1z", at.x.floor(), at.y.floor());
    let marks =
        rays(at, tiles.scan.rays_cast()) + &stroke(&(path(tiles.edges()) + &tile), "#6cf09a", 0.07);
    panels.push(("tiles, with plain rays", region.clone(), marks, caption(&region, &tiles.scan)));

    let (walls, Point { x, y }) = (path(map.shape().rings()), at);
    println!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="1450" height="385" viewBox="0 0 58 15.4" font-family="sans-serif" text-anchor="middle">"#
    );
    println!(
        r##"<radialGradient id="glow" gradientUnits="userSpaceOnUse" cx="{x}" cy="{y}" r="5.6"><stop stop-color="#f0a040"/><stop offset="1" stop-color="#5a3520"/></radialGradient>"##
    );
    println!(r##"<rect width="58" height="15.4" fill="#0e1019"/>"##);
    for (index, (name, region, marks, caption)) in panels.into_iter().enumerate() {
        println!(r#"<g transform="translate({} 0.5)">"#, 0.5 + 11.5 * index as f64);
        println!(
            r##"<path d="{walls}" fill="#343c58"/><path d="{}" fill="url(#glow)"/>{marks}"##,
            path([region.outline()])
        );
        println!(
            r##"<circle cx="{x}" cy="{y}" r="0.16" fill="#fff"/><g transform="scale(0.04)">"##
        );
        println!(r##"<text x="137" y="347" font-size="17" fill="#fff">{name}</text>"##);
        println!(
            r##"<text x="137" y="365" font-size="13" fill="#9aa4c4">{caption}</text></g></g>"##
        );
    }
    println!("</svg>");
    Ok(())
}
