//! What OpenStreetMap's tags, and their kin in other data sets, say of a feature.

use std::borrow::Cow;

use lightmesh::Body;

use crate::projection::{FOOT, is_foot};

/// The height of a storey, in metres.
const STOREY: f64 = 3.0;
/// The height of a fence, hedge or wall that states none, in metres: just above the eye.
pub(super) const BARRIER: f64 = 2.0;
/// The share of its height at which a roof with no walls begins.
const EAVES: f64 = 0.9;

/// Barriers that stop wheels or feet, and that one sees over, under or between.
const OPEN_BARRIERS: [&str; 28] = [
    "block",
    "bollard",
    "border_control",
    "bump_gate",
    "bus_trap",
    "cable_barrier",
    "cattle_grid",
    "chain",
    "cycle_barrier",
    "debris",
    "delineator_kerb",
    "ditch",
    "entrance",
    "guard_rail",
    "handrail",
    "height_restrictor",
    "jersey_barrier",
    "kerb",
    "lift_gate",
    "log",
    "motorcycle_barrier",
    "planter",
    "railing",
    "rope",
    "spikes",
    "swing_gate",
    "turnstile",
    "tyres",
];
/// With one of these, an area is what the barrier encloses.
const GROUNDS: [&str; 5] = ["amenity", "landuse", "leisure", "natural", "tourism"];

const TOPS: [&str; 3] = ["height", "building:height", "render_height"];
const STOREYS: [&str; 2] = ["building:levels", "num_floors"];
const BASES: [&str; 2] = ["min_height", "render_min_height"];
const LOWEST_STOREYS: [&str; 2] = ["building:min_level", "min_floor"];
/// A feature with one of these comes from OpenStreetMap.
const KINDS: [&str; 3] = ["building", "building:part", "barrier"];

/// These may put a feature underground.
const DEPTHS: [&str; 7] = [
    "location",
    "is_underground",
    "tunnel",
    "layer",
    "level",
    "parking",
    "building:levels:underground",
];

/// A feature's properties, as text by their names in any letter case.
pub(super) struct Tags<F>(pub F);

/// What a feature from OpenStreetMap is to the eye.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    Building,
    /// A barrier along its outline.
    Fence,
    /// A barrier that fills its outline.
    Bank,
    OpenBarrier,
    Underground,
    Other,
}

/// The heights that a feature's properties give it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Heights {
    /// The height of its underside.
    pub base: f64,
    /// The height of its top, if it has one.
    pub top: Option<f64>,
    /// How many of the properties were not lengths.
    pub unreadable: usize,
}

impl Heights {
    /// The properties that [`Self::of`] and [`Self::bodies`] may ask for.
    pub fn keys() -> impl Iterator<Item = &'static str> {
        [&TOPS[..], &STOREYS, &BASES, &LOWEST_STOREYS, &KINDS, &DEPTHS, &GROUNDS, &["area"]]
            .into_iter()
            .flatten()
            .copied()
    }

    /// What each of these features' polygons would be in a GeoJSON file, unless it is left out. If any
    /// is from OpenStreetMap, only the buildings and the barriers that stand in the way of sight stay.
    pub fn bodies<'a, F: Fn(&str) -> Option<Cow<'a, str>>>(
        features: impl Iterator<Item = F>,
    ) -> Vec<Option<Body>> {
        let all: Vec<_> = features.map(Tags).collect();
        let is_town = all.iter().any(Tags::is_from_osm);
        let body = |it: &Tags<F>| match if is_town { it.role() } else { Role::Building } {
            Role::Building | Role::Bank => Some(Body::Solid),
            Role::Fence => Some(Body::Wall),
            Role::OpenBarrier | Role::Underground | Role::Other => None,
        };
        all.iter().map(body).collect()
    }

    /// Reads them as from a GeoJSON file whose unit of length is `unit` metres, in that unit.
    ///
    /// ```
    /// let property = |key: &str| (key == "height").then(|| "40 ft".into());
    /// assert_eq!(lightmesh_levels::Heights::of(property, 1.0).top, Some(40.0 * 0.3048));
    /// ```
    pub fn of<'a>(property: impl Fn(&str) -> Option<Cow<'a, str>>, unit: f64) -> Self {
        Tags(property).heights(unit)
    }
}

impl<'a, F: Fn(&str) -> Option<Cow<'a, str>>> Tags<F> {
    /// The value of a tag that is set, and is no denial.
    fn get(&self, key: &str) -> Option<Cow<'a, str>> {
        self.0(key).filter(|value| !matches!(value.trim(), "" | "no" | "false"))
    }

    pub fn has(&self, key: &str) -> bool {
        self.get(key).is_some()
    }

    fn is(&self, key: &str, values: &[&str]) -> bool {
        self.get(key).is_some_and(|value| values.contains(&value.trim()))
    }

    /// Whether it names a kind of building or barrier. A number there is some other data set's id.
    pub fn is_from_osm(&self) -> bool {
        KINDS.iter().any(|key| self.get(key).is_some_and(|value| number(&value).is_none()))
    }

    pub fn role(&self) -> Role {
        let is_building = self.has("building") || self.has("building:part");
        if !is_building && !self.has("barrier") {
            Role::Other
        } else if self.is_underground() {
            Role::Underground
        } else if is_building {
            Role::Building
        } else if self.is("barrier", &OPEN_BARRIERS) {
            Role::OpenBarrier
        } else if self.is("barrier", &["hedge", "wall", "city_wall"])
            && self.is("area", &["yes"])
            && !GROUNDS.iter().any(|key| self.has(key))
        {
            Role::Bank
        } else {
            Role::Fence
        }
    }

    pub fn is_underground(&self) -> bool {
        let count = |key| number(self.get(key)?.split(';').next_back()?);
        let is_said = self.is("location", &["underground", "underwater"])
            || self.has("is_underground")
            || self.is("tunnel", &["yes", "culvert"]);
        // A layer below 0 only lies under something, as a house does under a bridge.
        let is_hinted =
            ["layer", "level"].into_iter().any(|key| count(key).is_some_and(|it| it < 0.0))
                || self.is("parking", &["underground"])
                || count("building:levels") == Some(0.0) && self.has("building:levels:underground");
        let stands =
            || self.is("location", &["surface", "overground"]) || self.stated(1.0).top.is_some();
        is_said || is_hinted && !stands()
    }

    /// Whether its top is the usual one for a barrier, for want of its own.
    pub fn is_usual_barrier(&self) -> bool {
        !self.has("building")
            && self.get("barrier").is_some_and(|kind| kind != "city_wall")
            && self.stated(1.0).top.is_none()
    }

    pub fn heights(&self, unit: f64) -> Heights {
        let mut heights = self.stated(unit);
        if self.is_usual_barrier() && heights.base < BARRIER / unit {
            heights.top = Some(BARRIER / unit);
        }
        if heights.base == 0.0 && self.is("building", &["roof", "carport"]) {
            heights.base = EAVES * heights.top.unwrap_or(STOREY / unit);
        }
        heights
    }

    fn stated(&self, unit: f64) -> Heights {
        // OpenStreetMap's bare numbers are metres, however the extract was projected.
        let bare = if self.is_from_osm() { 1.0 / unit } else { 1.0 };
        let mut unreadable = 0;
        let mut first = |keys: &[&str], read: &dyn Fn(&str) -> Option<f64>| {
            keys.iter().find_map(|key| {
                let value = read(&self.get(key)?);
                unreadable += usize::from(value.is_none());
                // Data sets write 0 or -1 where they do not know.
                value.filter(|&value| value > 0.0)
            })
        };
        let length = |text: &str| length(text, bare, unit);
        let storeys = |text: &str| Some(number(text)? * STOREY / unit);
        let top = first(&TOPS, &length).or_else(|| first(&STOREYS, &storeys));
        let base = first(&BASES, &length).or_else(|| first(&LOWEST_STOREYS, &storeys));
        let base = base.filter(|&base| top.is_none_or(|top| base < top)).unwrap_or(0.0);
        Heights { base, top, unreadable }
    }
}

fn number(text: &str) -> Option<f64> {
    let text = text.trim();
    let number = text.parse().or_else(|_| text.replace(',', ".").parse());
    number.ok().filter(|number: &f64| number.is_finite())
}

/// Reads `12`, `12,5 m`, `40 ft` and `7'4"`, in a `unit` of which a bare number counts `bare`.
fn length(text: &str, bare: f64, unit: f64) -> Option<f64> {
    let foot = if is_foot(unit) { 1.0 } else { FOOT / unit };
    if let Some(number) = number(text) {
        return Some(number * bare);
    }
    if let Some((feet, inches)) = text.split_once('\'') {
        let inches = number(inches.trim().trim_end_matches('"')).unwrap_or(0.0);
        return Some((number(feet)? + inches / 12.0) * foot);
    }
    let (digits, name) = text.split_at(text.find(char::is_alphabetic)?);
    match &*name.trim().to_lowercase() {
        "m" | "meter" | "meters" | "metre" | "metres" => Some(number(digits)? / unit),
        "ft" | "foot" | "feet" => Some(number(digits)? * foot),
        _ => None,
    }
}
