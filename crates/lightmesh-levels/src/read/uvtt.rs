//! Universal VTT maps, in grid squares.

use std::borrow::Cow;

use lightmesh::{Background, Channels, Color, Light, MapGrid, Occluder, Point, Rect, Shape, Side};
use serde::Deserialize;

use super::Reader;
use super::canvas::argb;
use crate::error::{Fault, excerpt};
use crate::json::{self, Xy};

/// Object outlines are traced from pictures, and may miss closing by a pixel or so.
const NEARLY_CLOSED: f64 = 0.02;

#[derive(Deserialize)]
struct File<'a> {
    resolution: Resolution,
    line_of_sight: Option<Vec<Vec<Xy>>>,
    objects_line_of_sight: Option<Vec<Vec<Xy>>>,
    portals: Option<Vec<Portal>>,
    lights: Option<Vec<Lamp>>,
    environment: Option<Environment>,
    #[serde(borrow)]
    image: Option<Picture<'a>>,
}

/// Borrowed, since it is most of the file and often not wanted.
#[derive(Deserialize)]
struct Picture<'a>(#[serde(borrow)] Cow<'a, str>);

#[derive(Deserialize)]
struct Resolution {
    #[serde(default)]
    map_origin: Xy,
    map_size: Xy,
}

#[derive(Deserialize)]
struct Portal {
    bounds: [Xy; 2],
    closed: Option<bool>,
}

#[derive(Deserialize)]
struct Lamp {
    position: Xy,
    range: f64,
    intensity: Option<f32>,
    color: Option<String>,
    shadows: Option<bool>,
}

#[derive(Default, Deserialize)]
struct Environment {
    baked_lighting: Option<bool>,
    ambient_light: Option<String>,
}

pub(super) fn parse(reader: &mut Reader, text: &str) -> Result<(), Fault> {
    let file: File = json::parse(text)?;
    let origin = file.resolution.map_origin.point();
    let area = Rect::new(origin, origin + file.resolution.map_size.point());
    let lists = [
        ("line_of_sight", file.line_of_sight),
        ("objects_line_of_sight", file.objects_line_of_sight),
    ];
    for (is_object, (key, lines)) in [false, true].into_iter().zip(lists) {
        for (index, line) in lines.iter().flatten().enumerate() {
            let points: Vec<Point> = line.iter().map(Xy::point).collect();
            let is_ring = matches!(points[..], [first, _, _, .., last]
                if is_object && (first - last).length() <= NEARLY_CLOSED);
            // An object blocks only where a line leaves it, and so is seen itself.
            let wall = match is_ring {
                true => Occluder::wall(Shape::polygon(points)).one_way(Side::Left),
                false => Occluder::wall(Shape::polyline(points)),
            };
            reader.add(wall, format_args!("{key}[{index}]"))?;
        }
    }
    for (index, Portal { bounds: [from, to], closed }) in file.portals.iter().flatten().enumerate()
    {
        let mut door = Occluder::wall(Shape::segment(from.point(), to.point())).door();
        // Editors write a window as a portal that is not closed.
        if *closed == Some(false) {
            door.rules.blocks = Channels::MOVEMENT | Channels::SOUND;
        }
        reader.add(door, format_args!("portals[{index}]"))?;
    }
    for (index, lamp) in file.lights.iter().flatten().enumerate() {
        let item = format!("lights[{index}]");
        let light = Light::new(lamp.position.point(), lamp.range)
            .color(color(lamp.color.as_deref(), &item)?.unwrap_or(Color::WHITE))
            .intensity(lamp.intensity.unwrap_or(1.0))
            .channels(if lamp.shadows == Some(false) { Channels::NONE } else { Channels::LIGHT });
        reader.add_light(light, item)?;
    }
    let environment = file.environment.unwrap_or_default();
    let ambient = color(environment.ambient_light.as_deref(), "environment.ambient_light")?;
    let image = file.image.filter(|image| !image.0.is_empty() && !reader.options.skip_pictures);
    let picture = image.map(|image| reader.embedded(&image.0, "image"));
    let picture = picture.and_then(|picture| reader.or_undrawn(picture));
    if picture.is_some()
        && environment.baked_lighting == Some(true)
        && !reader.level().lights.is_empty()
    {
        reader.note(
            "the picture already shows its lights; export it without lighting to light it once",
        );
    }
    reader.set_ambient(ambient);
    let level = reader.level();
    (level.bounds, level.y_down, level.grid) = (Some(area), true, Some(MapGrid::squares(1.0)));
    level.background = picture.map(|picture| Background::new(picture, area));
    Ok(())
}

fn color(text: Option<&str>, item: &str) -> Result<Option<Color>, Fault> {
    let read = |text| match argb(text) {
        Some([r, g, b, _]) => Ok(Color::srgb(r, g, b)),
        None => Err(Fault::at(item, format!("the colour {} is not AARRGGBB", excerpt(text)))),
    };
    text.filter(|text| !text.is_empty()).map(read).transpose()
}
