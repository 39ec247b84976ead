//! The project's own JSON format, as `docs/levels.md` describes it.

mod occluder;

use lightmesh::{Body, Level, Rect};
use serde::Deserialize;
use serde::de::IgnoredAny;

use super::Loaded;
use super::json::{self, ListOrObject};
use crate::error::{Fault, Place};

const VERSION: u32 = 1;
/// More warnings than this would bury the output.
const MOST_UNKNOWN_KEYS: usize = 10;

#[derive(Deserialize)]
struct Versioned {
    version: Option<u32>,
}

#[derive(Deserialize)]
struct File {
    version: Option<u32>,
    bounds: Option<[f64; 4]>,
    #[serde(default)]
    y_down: bool,
    #[serde(default)]
    weld: f64,
    cell: Option<f64>,
    walls: Option<Vec<occluder::Entry>>,
    solids: Option<Vec<occluder::Entry>>,
    floors: Option<Vec<occluder::Entry>>,
}

pub(super) fn parse(text: &str) -> Result<Loaded, Fault> {
    let mut unknown = Vec::new();
    let file = match json::parse(text, |key| unknown.push(key)) {
        Ok(ListOrObject::<IgnoredAny, File>::Object(file)) => file,
        Ok(ListOrObject::List(_)) => return Err(not_a_level()),
        Err(fault) => {
            // A later format may fail to parse; its version is then the cause.
            check_version(serde_json::from_str(text).ok().and_then(|v: Versioned| v.version))?;
            return Err(fault);
        }
    };
    check_version(file.version)?;
    let lists = [
        ("walls", Body::Wall, file.walls),
        ("solids", Body::Solid, file.solids),
        ("floors", Body::Floor, file.floors),
    ];
    if file.bounds.is_none() && lists.iter().all(|list| list.2.is_none()) {
        return Err(not_a_level());
    }
    let bounds = file.bounds.map(|[x0, y0, x1, y1]| Rect::new([x0, y0], [x1, y1]));
    let check = |is_good: bool, key: &str, cause: &str| {
        if is_good { Ok(()) } else { Err(Place::Item(key.into()).fault(cause)) }
    };
    let order = "they must be [min x, min y, max x, max y], each maximum above its minimum";
    check(bounds.is_none_or(Rect::is_usable), "bounds", order)?;
    check(file.weld >= 0.0, "weld", "it must be 0 or more")?;
    check(file.cell.is_none_or(|cell| cell > 0.0), "cell", "it must be above 0")?;

    let (y_down, weld, cell) = (file.y_down, file.weld, file.cell);
    let mut level = Level { bounds, y_down, weld, cell, ..Level::default() };
    for (key, body, entries) in lists {
        for (index, entry) in entries.into_iter().flatten().enumerate() {
            let fault = |cause| Place::Item(format!("{key}[{index}]")).fault(cause);
            level.occluders.push(occluder::build(entry, body).map_err(fault)?);
        }
    }
    let shown = unknown.iter().take(MOST_UNKNOWN_KEYS);
    let mut warnings: Vec<_> = shown.map(|key| format!("unknown key `{key}` is ignored")).collect();
    if unknown.len() > MOST_UNKNOWN_KEYS {
        warnings.push(format!("{} more unknown keys", unknown.len() - MOST_UNKNOWN_KEYS));
    }
    Ok(Loaded { level, warnings })
}

fn not_a_level() -> Fault {
    Place::File.fault(r#"not a level; it must be an object with "walls", "solids" or "bounds""#)
}

fn check_version(version: Option<u32>) -> Result<(), Fault> {
    match version {
        None | Some(VERSION) => Ok(()),
        Some(other) => Err(Place::Item("version".into())
            .fault(format!("it is {other}, but this release reads version {VERSION}"))),
    }
}
