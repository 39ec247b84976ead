//! The project's own JSON format, as `docs/levels.md` and `docs/level.schema.json` describe it.

mod grid;
mod layout;
mod lighting;
mod occluder;
mod pictures;
mod record;
mod schema;
mod spelling;
mod sprite;
mod values;

use std::io::{self, Write};

use lightmesh::{Background, Body, Bounce, Color, Level, Rect, Sprite, Sun};
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};

use crate::Projection;
use crate::error::{Fault, Place};
use crate::json::{self, ListOrObject};
use crate::read::Reader;
use grid::GridKeys;
pub(crate) use lighting::LightKeys;
pub(crate) use occluder::{Properties, placed_rings};
use pictures::{Album, Embedded, Names};
use record::Keys;
pub use schema::level_schema;
pub(crate) use spelling::keys_but;
use values::{Paint, Sides, keys, unless};

const VERSION: f64 = 1.0;
/// More warnings than this would bury the output.
const MOST_UNKNOWN_KEYS: usize = 10;

#[derive(Deserialize)]
struct Versioned {
    version: Option<f64>,
}

keys! {
    struct File {
        version: f64 = {"const": 1},
        /// The edge of the world: min x, min y, max x, max y.
        bounds: Sides,
        /// Whether y grows downward in pictures.
        y_down: bool = {"default": false},
        /// A wall end that stops this far short of another wall seals against it.
        weld: f64 = {"minimum": 0},
        /// The side of a tile, if the level is a grid with a corner at the origin.
        cell: f64 = {"exclusiveMinimum": 0},
        /// The squares or hexagons that it is played on.
        grid: GridKeys,
        /// The longitude and latitude of (0, 0) or, with `crs`, its place in that system.
        origin: [f64; 2],
        /// The coordinate system of `origin` and of eyes, such as EPSG:3857.
        crs: String,
        /// Outlines of no thickness.
        walls: Vec<occluder::Entry>,
        /// An eye inside one sees nothing.
        solids: Vec<occluder::Entry>,
        /// Once there is a floor, all that lies on no floor is solid.
        floors: Vec<occluder::Entry>,
        /// The light that falls everywhere.
        ambient: Paint,
        /// More ambient light, which is drawn but which nobody sees by.
        ambient_for_show: Paint,
        lights: Vec<Box<LightKeys>>,
        sun: Box<Keys<Sun>>,
        bounce: Box<Keys<Bounce>>,
        background: Box<Keys<Background>>,
        sprites: Vec<Box<Keys<Sprite>>>,
        /// Pictures by name, as data URLs.
        pictures: Embedded,
    }
}

schema::forms! {
    Embedded: {"type": "object", "additionalProperties": {"type": "string", "pattern": "^data:"}},
}

pub(crate) fn parse(reader: &mut Reader, text: &str) -> Result<(), Fault> {
    let file = parse_file(reader, text)?;
    let lists = [
        ("walls", Body::Wall, file.walls),
        ("solids", Body::Solid, file.solids),
        ("floors", Body::Floor, file.floors),
    ];
    let has_contents = file.lights.is_some() || file.sprites.is_some() || file.background.is_some();
    if !has_contents && file.bounds.is_none() && lists.iter().all(|list| list.2.is_none()) {
        return Err(not_a_level());
    }
    let check = |is_good: bool, key: &str, cause: &str| {
        if is_good { Ok(()) } else { Err(Fault::at(key, cause)) }
    };
    check(file.weld.is_none_or(|weld| weld >= 0.0), "weld", "it must be 0 or more")?;
    check(file.cell.is_none_or(|cell| cell > 0.0), "cell", "it must be above 0")?;
    check(file.crs.is_none() || file.origin.is_some(), "crs", "it needs `origin`")?;
    reader.loaded.projection = match file.crs.as_ref().zip(file.origin) {
        Some((crs, origin)) => {
            Some(Projection::of(crs, origin).map_err(|it| Fault::at("crs", it))?)
        }
        None => file.origin.and_then(Projection::at),
    };
    let is_placed = file.origin.is_some() == reader.loaded.projection.is_some();
    check(is_placed, "origin", "it must be [longitude, latitude], and no pole")?;

    let bounds = usable(file.bounds.map(Rect::from), "bounds")?;
    *reader.level() = Level {
        bounds,
        y_down: file.y_down == Some(true),
        weld: file.weld.unwrap_or(0.0),
        cell: file.cell,
        grid: file.grid.map(GridKeys::build).transpose().map_err(|it| Fault::at("grid", it))?,
        ambient: file.ambient.map_or(Color::BLACK, |paint| paint.0),
        ambient_for_show: file.ambient_for_show.map_or(Color::BLACK, |paint| paint.0),
        occluders: Vec::with_capacity(lists.iter().flat_map(|it| &it.2).map(Vec::len).sum()),
        lights: Vec::with_capacity(file.lights.as_ref().map_or(0, Vec::len)),
        sprites: Vec::with_capacity(file.sprites.as_ref().map_or(0, Vec::len)),
        ..Level::default()
    };
    for (key, body, entries) in lists {
        for (index, entry) in entries.into_iter().flatten().enumerate() {
            let item = format_args!("{key}[{index}]");
            reader.add(occluder::build(entry, body).map_err(|it| Fault::at(item, it))?, item)?;
        }
    }
    let embedded = file.pictures.unwrap_or_default();
    let mut album = Album { reader, embedded, decoded: Default::default() };
    for (index, keys) in file.lights.into_iter().flatten().enumerate() {
        let item = format_args!("lights[{index}]");
        keys.check().map_err(|cause| Fault::at(item, cause))?;
        let light = keys.with_pictures(&mut album);
        album.reader.add_light(light, item)?;
    }
    for (index, keys) in file.sprites.into_iter().flatten().enumerate() {
        keys.add(&mut album, format_args!("sprites[{index}]"))?;
    }
    let bounce =
        file.bounce.map(|keys| keys.build("bounce", &mut album, Bounce::check)).transpose()?;
    let sun = file.sun.map(|keys| keys.build("sun", &mut album, Sun::check)).transpose()?;
    let background = file.background.map(|keys| keys.background(&mut album, bounds)).transpose()?;
    let level = reader.level();
    (level.sun, level.bounce, level.background) = (sun, bounce, background);
    Ok(())
}

fn parse_file(reader: &mut Reader, text: &str) -> Result<File, Fault> {
    let mut unknown = 0;
    let note = |key: String| {
        unknown += usize::from(key != "$schema");
        if key != "$schema" && unknown <= MOST_UNKNOWN_KEYS {
            reader.warn(format!("unknown key `{key}` is ignored"));
        }
    };
    let file = match json::parse_noting(text, note) {
        Ok(ListOrObject::<IgnoredAny, File>::Object(file)) => file,
        Ok(ListOrObject::List(_)) => return Err(not_a_level()),
        Err(fault) => {
            // A later format may fail to parse; its version is then the cause.
            check_version(serde_json::from_str(text).ok().and_then(|v: Versioned| v.version))?;
            return Err(fault);
        }
    };
    reader.warn_of(unknown.saturating_sub(MOST_UNKNOWN_KEYS), "more unknown keys are ignored");
    check_version(file.version).and(Ok(file))
}

/// Writes a level in the project's own format, with its pictures inside it.
///
/// # Errors
/// The destination failed.
pub fn write_level(
    out: impl Write,
    level: &Level,
    projection: Option<Projection>,
) -> io::Result<()> {
    fn list<T>(items: impl Iterator<Item = T>) -> Option<Vec<T>> {
        Some(items.collect::<Vec<T>>()).filter(|items| !items.is_empty())
    }
    let entries = |body| {
        list(level.occluders.iter().filter(|it| it.body() == body).filter_map(occluder::describe))
    };
    let mut names = Names::default();
    let mut file = File {
        version: Some(VERSION),
        bounds: level.bounds.map(Into::into),
        y_down: unless(level.y_down, false),
        weld: unless(level.weld, 0.0),
        cell: level.cell,
        grid: level.grid.as_ref().map(GridKeys::of),
        origin: projection.map(|projection| projection.anchor().into()),
        crs: projection.and_then(|projection| projection.epsg()).map(|code| format!("EPSG:{code}")),
        walls: entries(Body::Wall),
        solids: entries(Body::Solid),
        floors: entries(Body::Floor),
        ambient: unless(level.ambient, Color::BLACK).map(Paint),
        ambient_for_show: unless(level.ambient_for_show, Color::BLACK).map(Paint),
        lights: list(level.lights.iter().map(|it| Keys::of(it).naming_pictures(&mut names))),
        bounce: level.bounce.as_ref().map(|it| Keys::of(it).naming_pictures(&mut names)),
        sun: level.sun.as_ref().map(|it| Keys::of(it).naming_pictures(&mut names)),
        background: level.background.as_ref().map(|it| Keys::of(it).naming_pictures(&mut names)),
        sprites: list(level.sprites.iter().map(|it| Keys::of_sprite(it, &mut names))),
        pictures: unless(names.embed()?, Embedded::new()),
    };
    // An empty level must still read as one.
    if file.bounds.is_none() && file.solids.is_none() {
        file.walls.get_or_insert_default();
    }
    let layout = layout::ItemPerLine::default();
    Ok(file.serialize(&mut serde_json::Serializer::with_formatter(out, layout))?)
}

fn usable(area: Option<Rect>, key: &str) -> Result<Option<Rect>, Fault> {
    let order = "it must be [min x, min y, max x, max y], each maximum above its minimum";
    match area {
        Some(area) if !area.is_usable() => Err(Fault::at(key, order)),
        area => Ok(area),
    }
}

fn not_a_level() -> Fault {
    Place::File.fault(r#"not a level; it must be an object with "walls", "solids" or "bounds""#)
}

fn check_version(version: Option<f64>) -> Result<(), Fault> {
    match version {
        None | Some(VERSION) => Ok(()),
        Some(other) => Err(Fault::at(
            "version",
            format!("it is {other}, but this release reads version {VERSION}"),
        )),
    }
}
