//! A level in each format, at any multiple of a size above that of real files.

use bench_harness::levels::{cave_cells, city};
use lightmesh::{Occluder, Point};
use lightmesh_levels::InMemory;
use lightmesh_levels::write::{level_geojson, level_json};
use serde_json::{Value, json};

type Make = fn(usize) -> InMemory;

pub const FORMATS: [(&str, Make); 14] = [
    ("JSON", native),
    ("Tiled", tiled),
    ("Tiled, with classes", tiled_classes),
    ("Tiled, its pictures missing", tiled_without_pictures),
    ("LDtk", ldtk),
    ("Universal VTT", uvtt),
    ("Foundry", foundry),
    ("GeoJSON", geojson),
    ("GeoJSON, OSM in Web Mercator", osm),
    ("WKT", wkt),
    ("WKT, curves", curves),
    ("Moving AI", moving_ai),
    ("ROS", ros),
    ("picture", |times| files([("a.pgm", greymap(640, times))])),
];

fn files<const N: usize>(all: [(&str, Vec<u8>); N]) -> InMemory {
    let mut files = InMemory::default();
    all.into_iter().for_each(|(name, bytes)| files.insert(name, bytes));
    files
}

/// `times` square caves, one below another.
fn cells(side: usize, times: usize) -> Vec<bool> {
    cave_cells(side).repeat(times)
}

/// About 10,000 buildings for each time.
fn town(times: usize) -> lightmesh::Level {
    city((100.0 * (times as f64).sqrt()) as usize).level
}

fn ring(building: &Occluder) -> Vec<Point> {
    let corners: Vec<Point> = building.edges().map(|[from, _]| from).collect();
    [&corners[..], &corners[..1]].concat()
}

fn greymap(side: usize, times: usize) -> Vec<u8> {
    let pixels = cells(side, times).into_iter().map(|is_rock| if is_rock { 0 } else { 254 });
    format!("P5\n{side} {}\n255\n", side * times).bytes().chain(pixels).collect()
}

fn tile() -> Vec<u8> {
    b"P5\n4 4\n255\n0123456789abcdef".into()
}

fn native(times: usize) -> InMemory {
    let mut text = Vec::new();
    level_json(&mut text, &town(times), None).expect("memory takes it");
    files([("a.json", text)])
}

fn geojson(times: usize) -> InMemory {
    let mut text = Vec::new();
    level_geojson(&mut text, &town(times), lightmesh_levels::Projection::at([10, 50]))
        .expect("memory takes it");
    files([("a.geojson", text)])
}

fn wkt(times: usize) -> InMemory {
    let polygon = |building| {
        let corners: Vec<_> =
            ring(building).iter().map(|at| format!("{} {}", at.x, at.y)).collect();
        format!("POLYGON (({}))\n", corners.join(", "))
    };
    files([("a.wkt", town(times).occluders.iter().map(polygon).collect::<String>().into())])
}

fn osm(times: usize) -> InMemory {
    let kinds = [("building", "yes"), ("barrier", "fence")];
    let feature = |(building, (key, value)): (&Occluder, (&str, &str))| {
        let corners: Vec<_> = ring(building).iter().map(|at| [at.x, at.y + 8e6]).collect();
        let geometry = json!({"type": "Polygon", "coordinates": [corners]});
        json!({"type": "Feature", "properties": {key: value, "height": "9 m"}, "geometry": geometry})
    };
    let features: Value =
        town(times).occluders.iter().zip(kinds.into_iter().cycle()).map(feature).collect();
    let crs = json!({"properties": {"name": "EPSG:3857"}});
    let town = json!({"type": "FeatureCollection", "crs": crs, "features": features});
    files([("a.geojson", town.to_string().into())])
}

fn curves(times: usize) -> InMemory {
    let circle = |x| format!("CURVEPOLYGON(CIRCULARSTRING({x} 0 1,{x} 1 1,{x} 0 1))");
    let circles: Vec<_> = (0..1000 * times).map(circle).collect();
    files([("a.wkt", format!("MULTISURFACE({})", circles.join(",")).into())])
}

/// Each tile has a class, a collision shape and a picture of its own, and is one object.
fn tile_collection(times: usize, picture: fn(usize) -> String) -> Vec<u8> {
    let tile = |id| {
        format!(
            "<tile id='{id}' type='Class{id}'><image source='{}'/>\
             <objectgroup><object width='2' height='2'/></objectgroup></tile>",
            picture(id)
        )
    };
    let object = |id: usize| format!("<object gid='{}' x='{}' y='9'/>", id + 1, id % 200 * 4);
    let [tiles, objects]: [String; 2] =
        [(0..2000 * times).map(tile).collect(), (0..2000 * times).map(object).collect()];
    let map = format!(
        "<map orientation='orthogonal' tilewidth='4' tileheight='4' width='200' height='4'>\
         <tileset firstgid='1'>{tiles}</tileset><objectgroup>{objects}</objectgroup></map>"
    );
    map.into()
}

fn tiled_classes(times: usize) -> InMemory {
    let class =
        |id| json!({"name": format!("Class{id}"), "members": [{"name": "height", "value": 3}]});
    let project = json!({"propertyTypes": (0..2000 * times).map(class).collect::<Value>()});
    let map = tile_collection(times, |_| "tile.pgm".into());
    files([("a.tmx", map), ("a.tiled-project", project.to_string().into()), ("tile.pgm", tile())])
}

fn tiled_without_pictures(times: usize) -> InMemory {
    files([("a.tmx", tile_collection(times, |id| format!("{id}.png")))])
}

fn uvtt(times: usize) -> InMemory {
    let line =
        |building| ring(building).iter().map(|at| json!({"x": at.x, "y": at.y})).collect::<Value>();
    let lines: Value = town(times).occluders.iter().map(line).collect();
    let map = json!({"resolution": {"map_size": {"x": 4000, "y": 4000}}, "line_of_sight": lines});
    files([("a.uvtt", map.to_string().into())])
}

fn foundry(times: usize) -> InMemory {
    let wall = |[a, b]: [Point; 2]| json!({"c": [a.x, a.y, b.x, b.y], "sight": 20, "light": 20});
    let walls: Value =
        town(times).occluders.iter().flat_map(Occluder::edges).step_by(4).map(wall).collect();
    files([("a.json", json!({"width": 4000, "height": 4000, "walls": walls}).to_string().into())])
}

fn tiled(times: usize) -> InMemory {
    let data: Vec<_> =
        cells(256, times).into_iter().map(|is_rock| if is_rock { "1" } else { "0" }).collect();
    let size = format!("width='256' height='{}'", 256 * times);
    let objects = "<object gid='1' x='9' y='9' rotation='30'/>".repeat(1000 * times);
    let map = format!(
        "<map orientation='orthogonal' tilewidth='4' tileheight='4' {size}>\
         <tileset firstgid='1' tilewidth='4' tileheight='4'><image source='tile.pgm'/></tileset>\
         <layer name='walls' {size}><data encoding='csv'>{}</data></layer>\
         <objectgroup name='obstacles'>{objects}</objectgroup></map>",
        data.join(",")
    );
    files([("a.tmx", map.into()), ("tile.pgm", tile())])
}

fn ldtk(times: usize) -> InMemory {
    let grid: Vec<u8> = cells(128, 1).into_iter().map(u8::from).collect();
    let tiles: Value =
        (0..128 * 128).map(|i| json!({"px": [i % 128 * 4, i / 128 * 4], "src": [0, 0]})).collect();
    let layer = json!({"__identifier": "Walls", "layerDefUid": 1, "__cWid": 128, "__cHei": 128, "__gridSize": 4,
        "__tilesetRelPath": "tile.pgm", "intGridCsv": grid, "autoLayerTiles": tiles});
    let level =
        json!({"identifier": "Cave", "pxWid": 512, "pxHei": 512, "layerInstances": [layer]});
    let layers = json!([{"uid": 1, "identifier": "Walls", "intGridValues": [{"value": 1}]}]);
    let project = json!({"defs": {"layers": layers}, "worldLayout": "LinearVertical", "levels": vec![level; times]});
    files([("a.ldtk", project.to_string().into()), ("tile.pgm", tile())])
}

fn moving_ai(times: usize) -> InMemory {
    let symbols: Vec<u8> =
        cells(256, times).into_iter().map(|is_rock| if is_rock { b'@' } else { b'.' }).collect();
    let header = format!("type octile\nheight {}\nwidth 256\nmap\n", 256 * times);
    files([(
        "a.map",
        [header.into_bytes(), symbols.chunks(256).collect::<Vec<_>>().join(&b'\n')].concat(),
    )])
}

fn ros(times: usize) -> InMemory {
    files([("a.yaml", b"{image: a.pgm, resolution: 0.05}".into()), ("a.pgm", greymap(640, times))])
}
