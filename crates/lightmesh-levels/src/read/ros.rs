//! ROS occupancy maps, as nav2's map server reads them.

use lightmesh::{Occluder, Point, Rect, Shape, Transform};
use serde::Deserialize;
use serde_json::Value;
use serde_saphyr::NonFiniteFloatPolicy;

use super::canvas::placed_box;
use super::plan::map_pixels;
use super::{Reader, Setting, grid};
use crate::error::{Fault, Place, excerpt};
use crate::files::beside;
use crate::native::placed_rings;
use crate::picture;

/// A map's description is a few lines.
const MOST_YAML_BYTES: usize = 1 << 20;
/// What map savers paint unknown cells with.
const UNKNOWN_GREY: u8 = 205;

/// The keys as they come, so that a refusal can name the one at fault.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Keys {
    image: Value,
    resolution: Value,
    origin: Value,
    negate: Value,
    occupied_thresh: Value,
    free_thresh: Value,
    mode: Value,
}

struct Description {
    image: String,
    resolution: f64,
    origin: [f64; 3],
    is_negated: bool,
    occupied_thresh: f64,
    free_thresh: f64,
    mode: Mode,
}

#[derive(Clone, Copy, PartialEq)]
enum Mode {
    Trinary,
    Scale,
    Raw,
}

#[derive(Clone, Copy, PartialEq)]
enum Cell {
    Free,
    Unknown,
    Occupied,
}

/// Reads a key's value, or gives its default if it has none.
fn key<T>(
    (name, value): (&str, &Value),
    default: Option<T>,
    expected: &str,
    read: impl Fn(&Value) -> Option<T>,
) -> Result<T, Fault> {
    let found = if value.is_null() { default } else { read(value) };
    let given = match value {
        Value::Null => {
            return found.ok_or_else(|| {
                Fault::at(name, format!("a ROS map needs this key, with {expected}"))
            });
        }
        value => excerpt(&spelling(value)),
    };
    found.ok_or_else(|| Fault::at(name, format!("it is {given}, but must be {expected}")))
}

fn spelling(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), |text| text.trim().into())
}

/// C's `printf` spells NaN in several ways, none of them YAML's.
fn number(value: &Value) -> Option<f64> {
    let text = spelling(value).to_lowercase();
    let is_nan = text.trim_start_matches(['-', '+', '.']).starts_with("nan");
    if is_nan { Some(f64::NAN) } else { text.parse().ok() }
}

impl Description {
    fn parse(text: &str) -> Result<Self, Fault> {
        if text.len() > MOST_YAML_BYTES {
            return Err(Place::File.fault("a ROS map's description is at most 1 MiB"));
        }
        let options =
            serde_saphyr::options! { non_finite_float_policy: NonFiniteFloatPolicy::AsString };
        let keys: Keys = serde_saphyr::from_str_with_options(text, options).map_err(|error| {
            let cause = format!("not a ROS map: {}", error.without_snippet());
            let line = error.location().map_or(0, |at| at.line() as usize);
            let entries = || text.lines().take(line).filter_map(|line| line.split_once(':'));
            // An open bracket is noticed only some lines later.
            let open = entries().find(|(_, value)| value.contains('[') && !value.contains(']'));
            let name = open.or(entries().last()).map(|entry| entry.0);
            match name.filter(|name| name.chars().all(|c| c.is_alphabetic() || c == '_')) {
                Some(name) => Fault::at(name, cause),
                None => Place::File.fault(cause),
            }
        })?;
        let share = |entry, default| {
            let read = |value: &Value| number(value).filter(|share| (0.0..=1.0).contains(share));
            key(entry, Some(default), "a number from 0 to 1", read)
        };
        Ok(Self {
            image: key(("image", &keys.image), None, "the name of a picture", |value| {
                value.as_str().filter(|name| !name.is_empty()).map(Into::into)
            })?,
            resolution: key(("resolution", &keys.resolution), None, "a number above 0", |value| {
                number(value).filter(|&side| side > 0.0 && side.is_finite())
            })?,
            origin: key(("origin", &keys.origin), Some([0.0; 3]), "[x, y, yaw]", |value| {
                let numbers: Vec<f64> =
                    value.as_array()?.iter().map(number).collect::<Option<_>>()?;
                let [x, y, yaw] = numbers.try_into().ok()?;
                (x.is_finite() && y.is_finite() && !yaw.is_infinite()).then_some([x, y, yaw])
            })?,
            is_negated: key(("negate", &keys.negate), Some(false), "0 or 1", |value| {
                let word = spelling(value).to_lowercase().parse().ok();
                word.or_else(|| number(value).filter(|it| it.is_finite()).map(|it| it != 0.0))
            })?,
            occupied_thresh: share(("occupied_thresh", &keys.occupied_thresh), 0.65)?,
            free_thresh: share(("free_thresh", &keys.free_thresh), 0.196)?,
            mode: key(
                ("mode", &keys.mode),
                Some(Mode::Trinary),
                "trinary, scale or raw",
                |value| {
                    let modes =
                        [("trinary", Mode::Trinary), ("scale", Mode::Scale), ("raw", Mode::Raw)];
                    let name = spelling(value);
                    modes.into_iter().find(|it| name.eq_ignore_ascii_case(it.0)).map(|it| it.1)
                },
            )?,
        })
    }

    fn cell(&self, grey: f64, is_opaque: bool) -> Cell {
        let occupancy = match grey {
            _ if self.mode == Mode::Raw => grey.round() / 100.0,
            _ if !is_opaque => return Cell::Unknown,
            _ if self.is_negated => grey / 255.0,
            _ => 1.0 - grey / 255.0,
        };
        if occupancy > 1.0 {
            Cell::Unknown
        } else if occupancy >= self.occupied_thresh {
            Cell::Occupied
        } else if occupancy <= self.free_thresh || self.mode != Mode::Trinary {
            // In the other modes the cells between are known, and less than occupied.
            Cell::Free
        } else {
            Cell::Unknown
        }
    }
}

pub(super) fn parse(reader: &mut Reader, text: &str) -> Result<(), Fault> {
    let map = Description::parse(text)?;
    let (size, is_solid) = solid_cells(reader, &map)?;
    let [x, y, mut yaw] = map.origin;
    if yaw.is_nan() {
        reader.warn("origin: the yaw is not a number, and is taken as 0");
        yaw = 0.0;
    }
    let place = Transform::IDENTITY.scaled([map.resolution; 2]).then(Transform::pose([x, y], yaw));
    let whole = Rect::new(Point::ZERO, size.map(f64::from));
    let bounds = placed_box(whole, place);
    if !bounds.is_usable() {
        let cause = format!("they put the map at {bounds}, which is empty or too large");
        return Err(Fault::at("origin and resolution", cause));
    }
    // In metres, as a converted level holds it: the two then draw alike to the last bit.
    let cells = Occluder::solid(grid::outline(size, &is_solid)?).placed(place);
    reader.add(Occluder::solid(Shape::from_rings(placed_rings(&cells))), "image")?;
    if yaw != 0.0 && !reader.options.unknown_is_free {
        // The corners of the bounds are off the map, and so unknown.
        reader
            .add(Occluder::floor(Shape::rectangle(whole.min, whole.max)).placed(place), "image")?;
    }
    let level = reader.level();
    level.bounds = Some(bounds);
    level.cell = grid::tile_side(level, map.resolution);
    Ok(())
}

/// The picture's size, and which of its cells block, from the bottom row up.
fn solid_cells(reader: &mut Reader, map: &Description) -> Result<([u32; 2], Vec<bool>), Fault> {
    let file = beside(reader.name, &map.image);
    let bytes = reader.bytes(&file).map_err(|fault| fault.for_item("image"))?;
    let image = picture::decode(&bytes)
        .map_err(|cause| Fault::at("image", format!("{}: {cause}", excerpt(&map.image))))?;
    let size = [image.width(), image.height()];
    // Grey is the mean of the three colours, so one table by their sum serves every pixel.
    let table = [false, true].map(|is_opaque| {
        (0..=765).map(|sum| map.cell(f64::from(sum) / 3.0, is_opaque)).collect::<Vec<_>>()
    });
    let (mut unknown, mut grey) = (0_usize, 0_usize);
    let unknown_blocks = !reader.options.unknown_is_free;
    let is_solid = map_pixels(image.flipv(), |sum, alpha| {
        let cell = table[usize::from(alpha == 255)][sum];
        unknown += usize::from(cell == Cell::Unknown);
        grey += usize::from(sum == 3 * usize::from(UNKNOWN_GREY) && cell == Cell::Free);
        cell == Cell::Occupied || cell == Cell::Unknown && unknown_blocks
    });
    if unknown_blocks && unknown > 0 {
        let free = reader.options.spell(Setting::UnknownIsFree);
        reader.note(format!("{unknown} unknown cells block; to see through them, pass {free}"));
    }
    if unknown_blocks && grey > 0 && map.mode == Mode::Trinary && !map.is_negated {
        reader.note(format!(
            "a free_thresh of {} frees the {grey} cells of the grey that map savers use for unknown; at 0.196 they block",
            map.free_thresh
        ));
    }
    Ok((size, is_solid))
}
