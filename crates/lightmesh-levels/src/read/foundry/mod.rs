//! Foundry VTT scenes, in the pixels of the padded canvas.

mod art;
mod lights;
mod model;
mod walls;

use std::collections::HashMap;
use std::path::Path;

use lightmesh::{Occluder, Rules, Shape};

use super::{Reader, Setting};
use crate::error::{Fault, Place, excerpt, listed};
use crate::json;
use model::{Lamp, Scene, Storey};

pub(super) fn parse(reader: &mut Reader, text: &str) -> Result<(), Fault> {
    let scene = choose_scene(reader, scenes(reader.name, text)?)?;
    let storey = choose_storey(reader, &scene)?;
    let is_here = |ids: &[String]| ids.is_empty() || storey.is_none_or(|it| ids.contains(&it.id));
    let walls: Vec<_> = scene.walls.iter().enumerate().filter(|it| is_here(&it.1.levels)).collect();
    let lamps: Vec<_> =
        scene.lights.iter().enumerate().filter(|it| is_here(&it.1.levels)).collect();
    let has_heights = scene.flags["wall-height"]["advancedVision"] != false
        && walls.iter().any(|(_, wall)| wall.heights() != [None; 2]);
    let (mut buried_walls, mut buried_lights, mut unattenuated) = (0, 0, 0);
    let grid = scene.map_grid();
    grid.check().map_err(|cause| Fault::at("grid", cause))?;
    for &(index, wall) in &walls {
        let [bottom, top] = if has_heights { wall.heights() } else { [None; 2] };
        let (base, height) = (bottom.unwrap_or(0.0).max(0.0), top.unwrap_or(f64::INFINITY));
        if height <= base {
            buried_walls += 1;
            continue;
        }
        let [x0, y0, x1, y1] = wall.c;
        let mut occluder = Occluder::wall(Shape::segment([x0, y0], [x1, y1]));
        occluder.rules = Rules { base, height, ..walls::rules(wall, &scene) };
        occluder.tag = wall.id.as_deref().map(Into::into);
        if base > 0.0 || height.is_finite() {
            unattenuated += usize::from(std::mem::take(&mut occluder.rules.attenuation));
        }
        reader.add(occluder, format_args!("walls[{index}]"))?;
    }
    for &(index, lamp) in &lamps {
        let height = if has_heights { lamp.elevation() } else { 0.0 };
        if height < 0.0 {
            buried_lights += 1;
            continue;
        }
        reader.add_light(
            lights::light(lamp, &scene).height(height),
            format_args!("lights[{index}]"),
        )?;
    }
    if has_heights {
        reader.note("heights are elevations in the scene's own unit of distance, and not pixels");
    }
    let dropped = [
        ("the attenuation of walls that have a height", unattenuated),
        ("walls with no height above ground", buried_walls),
        ("lights below ground", buried_lights),
    ];
    warn_of_losses(reader, dropped.into_iter().chain(losses(&scene, storey, &lamps)));

    let area = art::area(&scene);
    let backdrop = storey.and_then(|it| it.background.as_ref()).or(scene.background.as_ref());
    let source = backdrop.and_then(|it| it.src.as_deref()).or(scene.img.as_deref());
    if let (Some(source), Some(area), false) = (source, area, reader.options.skip_pictures) {
        reader.level().background = art::background(reader, source, area);
    }
    reader.set_ambient(lights::global_light(&scene));
    let level = reader.level();
    (level.bounds, level.y_down, level.grid) = (area, true, Some(grid));
    Ok(())
}

/// What a level cannot hold, and how many of each there are.
fn losses(
    scene: &Scene,
    storey: Option<&Storey>,

    lamps: &[(usize, &Lamp)],
) -> impl Iterator<Item = (&'static str, usize)> {
    let lamps = |test: fn(&Lamp) -> bool| lamps.iter().filter(|it| test(it.1)).count();
    let is_named = |name: &serde_json::Value| name.as_str().is_some_and(|name| !name.is_empty());
    let foreground = storey.map_or(&scene.foreground, |storey| &storey.foreground["src"]);
    [
        ("the animation of lights", lamps(Lamp::is_animated)),
        ("the vision that lights give", lamps(Lamp::gives_vision)),
        ("tokens and their lights", scene.tokens.len()),
        ("tiles", scene.tiles.len()),
        ("drawings", scene.drawings.len()),
        ("sounds", scene.sounds.len()),
        ("regions", scene.regions.len()),
        ("notes", scene.notes.len()),
        ("templates", scene.templates.len()),
        ("the foreground", is_named(foreground).into()),
        ("weather", is_named(&scene.weather).into()),
    ]
    .into_iter()
}

fn warn_of_losses(reader: &mut Reader, losses: impl Iterator<Item = (&'static str, usize)>) {
    let lost: Vec<_> =
        losses.filter(|it| it.1 > 0).map(|(what, n)| format!("{what} ({n})")).collect();
    if !lost.is_empty() {
        reader.warn(format!("not carried over: {}", lost.join("; ")));
    }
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
            .chain(scene.levels.iter().flat_map(Storey::names));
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
    let wanted = scene.levels.iter().find(|it| it.names().iter().any(|it| is_wanted(reader, it)));
    let names = || scene.levels.iter().map(|storey| &storey.name);
    let known =
        || scene.levels.iter().flat_map(Storey::names).chain([&scene.name]).chain(&scene.id);
    if let Some(name) =
        reader.options.levels.iter().find(|it| !known().any(|name| name.eq_ignore_ascii_case(it)))
    {
        return Err(Place::File.fault(format!(
            "the scene has no level {}; it has {}",
            excerpt(name),
            listed(names())
        )));
    }
    let initial = scene.levels.iter().find(|it| scene.initial_level.as_ref() == Some(&it.id));
    let default = initial.or(scene.levels.first());
    if let (None, Some(storey), 2..) = (wanted, default, scene.levels.len()) {
        reader.note(format!(
            "the scene's level {} is read; pass {} for any of {}",
            excerpt(&storey.name),
            reader.options.spell(Setting::Level),
            listed(names())
        ));
    }
    Ok(wanted.or(default))
}
