//! Foundry VTT scenes, in the pixels of the padded canvas.

mod model;

use std::collections::HashMap;
use std::path::Path;

use lightmesh::{
    Background, Channels, Color, Falloff, Light, Occluder, Point, Rect, Rules, Shape, Side,
};

use super::{Reader, Setting, UNLIT_MAP};
use crate::error::{Fault, Place, excerpt, listed};
use crate::files::beside;
use crate::json;
use model::{Lamp, Scene, Storey, Wall};

const MOVEMENT: Channels = Channels::custom(0);
const SOUND: Channels = Channels::custom(1);
const DEFAULT_PADDING: f64 = 0.25;

pub(super) fn parse(reader: &mut Reader, text: &str) -> Result<(), Fault> {
    let scene = choose_scene(reader, scenes(reader.name, text)?)?;
    let storey = choose_storey(reader, &scene)?;
    let is_here = |ids: &[String]| ids.is_empty() || storey.is_none_or(|it| ids.contains(&it.id));
    let walls = || scene.walls.iter().enumerate().filter(|(_, wall)| is_here(&wall.levels));
    for (index, wall) in walls() {
        let [x0, y0, x1, y1] = wall.c;
        let mut occluder = Occluder::wall(Shape::segment([x0, y0], [x1, y1]));
        occluder.rules = rules(wall);
        reader.add(occluder, format_args!("walls[{index}]"))?;
    }
    let darkness = scene.environment["darknessLevel"].as_f64().or(scene.darkness).unwrap_or(0.0);
    let distance = scene.grid["distance"].as_f64().or(scene.grid_distance).unwrap_or(5.0);
    let mut dark_sources = 0;
    for (index, lamp) in scene.lights.iter().enumerate().filter(|(_, it)| is_here(&it.levels)) {
        match light(lamp, square(&scene) / distance, darkness) {
            Some(light) => reader.add_light(light, format_args!("lights[{index}]"))?,
            None => dark_sources += 1,
        }
    }
    let count = |test: fn(&Wall) -> bool| walls().filter(|(_, wall)| test(wall)).count();
    let losses = [
        ("sources of darkness", dark_sources),
        (
            "the distances of proximity walls, which always block",
            count(|it| it.sight.max(it.light) >= Some(30)),
        ),
        ("the secrecy of doors", count(|it| it.door == Some(2))),
        ("the locks of doors", count(|it| it.door > Some(0) && it.ds == Some(2))),
        ("the animation of lights", scene.lights.iter().filter(|it| it.is_animated()).count()),
        ("tokens and their lights", scene.tokens.len()),
        ("tiles", scene.tiles.len()),
        ("drawings", scene.drawings.len()),
        ("sounds", scene.sounds.len()),
        ("regions", scene.regions.len()),
    ];
    let lost: Vec<_> =
        losses.iter().filter(|it| it.1 > 0).map(|(what, n)| format!("{what} ({n})")).collect();
    if !lost.is_empty() {
        reader.warn(format!("not carried over: {}", lost.join("; ")));
    }
    let area = area(&scene);
    let backdrop = storey.map_or(&scene.background, |storey| &storey.background);
    let source = backdrop.as_ref().and_then(|it| it.src.as_deref()).or(scene.img.as_deref());
    if let (Some(source), Some(area), false) = (source, area, reader.options.skip_pictures) {
        add_picture(reader, source, area);
    }
    let is_daylit =
        scene.global_light == true || scene.environment["globalLight"]["enabled"] == true;
    let daylight = Color::grey(1.0 - darkness.clamp(0.0, 1.0) as f32);
    let level = reader.level();
    (level.bounds, level.y_down) = (area, true);
    level.ambient = if is_daylit && daylight.r > UNLIT_MAP.r { daylight } else { UNLIT_MAP };
    Ok(())
}

/// A pack has a document on each line, and the last one with an id replaces those before it.
fn scenes(name: &Path, text: &str) -> Result<Vec<Scene>, Fault> {
    let documents: Vec<Scene> = if name.extension().is_some_and(|it| it.eq_ignore_ascii_case("db"))
    {
        let mut stream = serde_json::Deserializer::from_str(text).into_iter();
        stream.by_ref().collect::<Result<_, _>>().map_err(|error| json::fault("", &error))?
    } else {
        match json::parse(text)? {
            json::ListOrObject::List(all) => all,
            json::ListOrObject::Object(one) => vec![one],
        }
    };
    let last: HashMap<_, _> =
        documents.iter().enumerate().map(|(i, it)| (it.id.clone(), i)).collect();
    let is_current =
        |(i, it): &(usize, Scene)| !it.is_deleted && (it.id.is_none() || last[&it.id] == *i);
    let current = documents.into_iter().enumerate().filter(is_current);
    let all =
        current.flat_map(|(_, mut it)| std::mem::take(&mut it.scenes).into_iter().chain([it]));
    Ok(all.filter(|scene| scene.width.is_some() || !scene.walls.is_empty()).collect())
}

fn is_wanted(reader: &Reader, name: &str) -> bool {
    reader.options.levels.iter().any(|wanted| wanted.eq_ignore_ascii_case(name))
}

fn choose_scene(reader: &Reader, mut scenes: Vec<Scene>) -> Result<Scene, Fault> {
    let names = listed(scenes.iter().map(|scene| &scene.name));
    let (count, is_asked) = (scenes.len(), !reader.options.levels.is_empty());
    scenes.retain(|scene| {
        let names = [&scene.name]
            .into_iter()
            .chain(&scene.id)
            .chain(scene.levels.iter().map(|it| &it.name));
        !is_asked || names.into_iter().any(|name| is_wanted(reader, name))
    });
    // Levels of different scenes often share a name.
    if scenes.iter().any(|scene| is_wanted(reader, &scene.name)) {
        scenes.retain(|scene| is_wanted(reader, &scene.name));
    }
    let level = reader.options.spell(Setting::Level);
    Err(Place::File.fault(match scenes.len() {
        1 => return Ok(scenes.remove(0)),
        _ if count == 0 => "the file holds no scene".into(),
        2.. if is_asked => {
            let ids = listed(scenes.iter().filter_map(|scene| scene.id.as_ref()));
            format!("several scenes match; pass {level} with one of their ids: {ids}")
        }
        _ => format!("pass {level} with one of its scenes: {names}"),
    }))
}

fn choose_storey<'s>(reader: &mut Reader, scene: &'s Scene) -> Result<Option<&'s Storey>, Fault> {
    let wanted = scene.levels.iter().find(|storey| is_wanted(reader, &storey.name));
    let names = || scene.levels.iter().map(|storey| &storey.name);
    let known = || names().chain([&scene.name]).chain(&scene.id);
    if let Some(name) =
        reader.options.levels.iter().find(|it| !known().any(|name| name.eq_ignore_ascii_case(it)))
    {
        return Err(Place::File.fault(format!(
            "the scene has no level {}; it has {}",
            excerpt(name),
            listed(names())
        )));
    }
    if wanted.is_none() && scene.levels.len() > 1 {
        reader.note(format!(
            "the scene's first level is read; pass {} for any of {}",
            reader.options.spell(Setting::Level),
            listed(names())
        ));
    }
    Ok(wanted.or(scene.levels.first()))
}

/// Up to version 0.8 the codes are 1 for normal and 2 for limited; later they are 20 and 10.
fn rules(wall: &Wall) -> Rules {
    let mut rules = Rules {
        one_way: match wall.dir {
            Some(1) => Some(Side::Right),
            Some(2) => Some(Side::Left),
            _ => None,
        },
        door: wall.door > Some(0),
        open: wall.door > Some(0) && wall.ds == Some(1),
        ..Rules::default()
    };
    let senses = [
        (Channels::SIGHT, wall.sight.or(wall.sense)),
        (Channels::LIGHT, wall.light.or(wall.sight).or(wall.sense)),
        (MOVEMENT, wall.movement),
        (SOUND, wall.sound.or(wall.sense)),
    ];
    for (channel, code) in senses {
        match code {
            Some(0) => rules.blocks = rules.blocks & !channel,
            Some(2 | 10) => rules.terrain = rules.terrain | channel,
            _ => {}
        }
    }
    if rules.blocks != Channels::ALL {
        rules.blocks = rules.blocks & (Channels::SIGHT | Channels::LIGHT | MOVEMENT | SOUND);
    }
    rules
}

/// The light, unless it is a source of darkness. One that is off has no intensity.
fn light(lamp: &Lamp, pixels_per_unit: f64, darkness: f64) -> Option<Light> {
    let glow = lamp.glow();
    let [dim, bright] =
        [glow.dim, glow.bright].map(|radius| radius.unwrap_or(0.0) * pixels_per_unit);
    if glow.negative == Some(true)
        || dim.min(bright) < 0.0
        || glow.luminosity.is_some_and(|it| it < 0.0)
    {
        return None;
    }
    let least = glow.darkness.and_then(|it| it.min).or(lamp.darkness_threshold).unwrap_or(0.0);
    let most = glow.darkness.and_then(|it| it.max).unwrap_or(1.0);
    let is_on = lamp.hidden != Some(true) && (least..=most).contains(&darkness);
    let is_free = lamp.walls == Some(false) || lamp.t.as_deref() == Some("u");
    let color = glow.color.as_ref().or(glow.tint_color.as_ref()).and_then(|text| text.parse().ok());
    let light = Light::new([lamp.x, lamp.y], dim.max(bright))
        .falloff(Falloff::BrightDim { bright })
        .color(color.unwrap_or(Color::WHITE))
        .intensity(if is_on { 1.0 } else { 0.0 })
        .channels(if is_free { Channels::NONE } else { Channels::LIGHT });
    // A rotation of 0 points down the screen.
    let facing = (lamp.rotation.unwrap_or(0.0) + 90.0).to_radians();
    Some(match glow.angle.filter(|&angle| angle > 0.0 && angle < 360.0) {
        Some(angle) => light.spot(facing, angle.to_radians(), angle.to_radians()),
        None => light,
    })
}

fn square(scene: &Scene) -> f64 {
    scene.grid.as_f64().or(scene.grid["size"].as_f64()).unwrap_or(100.0)
}

/// Where the picture lies: padding is rounded up to whole cells.
fn area(scene: &Scene) -> Option<Rect> {
    let (size, side) = ([scene.width?, scene.height?], square(scene));
    // Hexagons interlock along one axis. Before version 10 they were padded as squares are.
    let interlocking = match scene.grid["type"].as_u64() {
        _ if scene.flags["core"]["legacyHex"] == true => None,
        Some(2 | 3) => Some(1),
        Some(4 | 5) => Some(0),
        _ => None,
    };
    let pitch = [0, 1].map(|axis| {
        if interlocking == Some(axis) { 0.75 * (2.0 * side / 3_f64.sqrt()) } else { side }
    });
    // Foundry multiplies by the reciprocal; dividing can round to another cell.
    let padding = scene.padding.unwrap_or(DEFAULT_PADDING);
    let mut cells = [0, 1].map(|axis| (padding * size[axis] * (1.0 / pitch[axis])).ceil());
    if let Some(axis) = interlocking {
        cells[1 - axis] += cells[axis] % 2.0 / 2.0;
    }
    let backdrop = scene.background.as_ref();
    let shift = Point::new(
        scene.shift_x.or(backdrop.and_then(|it| it.offset_x)).unwrap_or(0.0),
        scene.shift_y.or(backdrop.and_then(|it| it.offset_y)).unwrap_or(0.0),
    );
    let corner = Point::new(cells[0] * pitch[0], cells[1] * pitch[1]) - shift;
    Some(Rect::new(corner, corner + Point::new(size[0], size[1])))
}

/// The path starts from Foundry's data folder, which an exported scene has left. So the picture is
/// sought beside the scene and in the folders above it, and its absence is no error.
fn add_picture(reader: &mut Reader, source: &str, area: Rect) {
    let source = percent_encoding::percent_decode_str(source).decode_utf8_lossy();
    let name = source.rsplit('/').next().unwrap_or_default();
    let above = (0..4).map(|depth| "../".repeat(depth) + source.trim_start_matches('/'));
    let mut paths = above.chain([name.into()]).map(|path| beside(reader.name, &path));
    match paths.find_map(|path| reader.texture(&path).ok()) {
        Some(picture) => reader.level().background = Some(Background::new(picture, area)),
        None if name.is_empty() => {}
        None => reader.warn(format!(
            "the picture {name:?} is missing or unreadable; put it beside the scene"
        )),
    }
}
