//! Tile editors do not know what a wall is. This tells walls, doors and lights by their names and
//! custom properties.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use lightmesh::{Light, Point, Rules};
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use super::canvas::argb;
use super::{Reader, Setting};
use crate::error::{Fault, Place, excerpt, listed};
use crate::native::{LightKeys, Properties, keys_but};

const WALL_WORDS: [&str; 14] = [
    "wall",
    "collision",
    "collider",
    "collide",
    "collidable",
    "obstacle",
    "solid",
    "blocker",
    "blocking",
    "blocked",
    "occluder",
    "occlusion",
    "opaque",
    "caster",
];
/// With one of these, a name such as "wall decor" is not a wall's.
const SCENERY_WORDS: [&str; 14] = [
    "deco",
    "decor",
    "decoration",
    "detail",
    "top",
    "shadow",
    "background",
    "bg",
    "floor",
    "ladder",
    "water",
    "no",
    "non",
    "not",
];
/// A collision shape with one of these is there to be touched, and stops nothing.
const SENSOR_WORDS: [&str; 9] = [
    "coin",
    "gem",
    "pickup",
    "collectible",
    "collectable",
    "trigger",
    "sensor",
    "hitbox",
    "hurtbox",
];
const LIGHT_WORDS: [&str; 5] = ["light", "lamp", "torch", "torche", "lantern"];
static RULE_KEYS: LazyLock<Vec<&str>> = LazyLock::new(|| keys_but::<Rules>("door"));
static LIGHT_KEYS: LazyLock<Vec<&str>> = LazyLock::new(|| keys_but::<Light>("position"));
/// How many tiles a light reaches if it does not say.
const DEFAULT_REACH: f64 = 6.0;

/// Custom properties, by [`plain`] name.
#[derive(Clone, Default)]
pub(super) struct Custom(BTreeMap<String, Value>);

impl<S: AsRef<str>> FromIterator<(S, Value)> for Custom {
    fn from_iter<I: IntoIterator<Item = (S, Value)>>(pairs: I) -> Self {
        // A new property is text unless its maker remembers to pick a type.
        let typed = |value: Value| match value.as_str().map(|it| it.to_lowercase().parse()) {
            Some(Ok(typed @ (Value::Bool(_) | Value::Number(_)))) => typed,
            _ => value,
        };
        let given = pairs.into_iter().filter(|(_, value)| !value.is_null() && value != "");
        Self(given.map(|(name, value)| (plain(name.as_ref()), typed(value))).collect())
    }
}

/// A name in lower case with no gaps, so that `lightRange` is `light_range`.
fn plain(name: &str) -> String {
    let letters = name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase);
    letters.collect::<String>().replace("colour", "color")
}

/// The words of a name, in lower case and without a plural's s.
fn words(name: &str) -> Vec<String> {
    let (mut spaced, mut last) = (String::new(), ' ');
    for letter in name.chars().take(200) {
        if letter.is_uppercase() && last.is_lowercase() {
            spaced.push(' ');
        }
        spaced.extend(letter.to_lowercase());
        last = letter;
    }
    let words = spaced.split(|c: char| !c.is_alphabetic()).filter(|word| word.len() > 1);
    words.map(|word| word.strip_suffix('s').unwrap_or(word).into()).collect()
}

pub(super) fn has_word(name: &str, any: &[&str]) -> bool {
    words(name).iter().any(|word| any.contains(&&**word))
}

pub(super) fn is_scenery(name: &str) -> bool {
    has_word(name, &SCENERY_WORDS) && !has_word(name, &["caster"])
}

pub(super) fn is_wall_name(name: &str) -> bool {
    has_word(name, &WALL_WORDS) && !is_scenery(name)
}

/// A layer, tile or object, with all that it inherits. Later properties override earlier ones.
#[derive(Clone, Default)]
pub(super) struct Thing<'a> {
    names: Vec<&'a str>,
    properties: Vec<&'a Custom>,
}

impl<'a> FromIterator<&'a str> for Thing<'a> {
    fn from_iter<I: IntoIterator<Item = &'a str>>(names: I) -> Self {
        names.into_iter().fold(Self::default(), Self::named)
    }
}

impl<'a> Thing<'a> {
    pub fn named(mut self, name: &'a str) -> Self {
        self.names.extend(Some(name).filter(|name| !name.is_empty()));
        self
    }

    pub fn with(mut self, properties: &'a Custom) -> Self {
        self.properties.extend(Some(properties).filter(|it| !it.0.is_empty()));
        self
    }

    pub fn get(&self, name: &str) -> Option<&'a Value> {
        let name = plain(name);
        self.properties.iter().rev().find_map(|custom| custom.0.get(&name))
    }

    fn flag(&self, name: &str) -> Option<bool> {
        as_flag(self.get(name)?)
    }

    pub fn is_named(&self, wanted: &str) -> bool {
        self.names.iter().any(|name| name.trim().eq_ignore_ascii_case(wanted.trim()))
    }

    /// Whether a layer is among those `named`, or says itself that it stands up.
    pub fn is_upright(&self, named: &[String]) -> bool {
        named.iter().any(|name| self.is_named(name)) || self.flag("upright") == Some(true)
    }

    /// What a property such as `collides` says.
    pub fn says_it_blocks(&self) -> Option<bool> {
        let names = ["wall", "solid", "collides", "collision", "collidable", "opaque"];
        self.properties.iter().rev().find_map(|Custom(values)| {
            let flag = names.iter().find_map(|name| as_flag(values.get(*name)?));
            // A number there is a channel.
            flag.or_else(|| values.get("blocks")?.as_bool())
        })
    }

    pub fn is_sensor(&self) -> bool {
        let is_named = || self.names.iter().any(|name| has_word(name, &SENSOR_WORDS));
        ["sensor", "is_sensor", "trigger"]
            .iter()
            .find_map(|it| self.flag(it))
            .unwrap_or_else(is_named)
    }

    fn is_called(&self, last_words: &[&str]) -> bool {
        let ends_so = |name: &&str| {
            let words = words(name);
            // Not everything in "walls and doors" is a door.
            let is_mixed = name.contains(['&', '+', ',']) || words.iter().any(|word| word == "and");
            !is_mixed && words.last().is_some_and(|word| last_words.contains(&&**word))
        };
        self.names.iter().any(ends_so)
    }

    pub fn is_door(&self) -> bool {
        self.flag("door").unwrap_or_else(|| self.is_called(&["door"]))
    }

    pub fn is_light(&self) -> bool {
        let has_range = || self.get("light_range").or(self.get("light_radius")).is_some();
        self.flag("light").unwrap_or_else(|| has_range() || self.is_called(&LIGHT_WORDS))
    }
}

/// True and false, or 1 and 0.
fn as_flag(value: &Value) -> Option<bool> {
    value.as_bool().or_else(|| value.as_u64().filter(|&number| number <= 1).map(|it| it == 1))
}

pub(super) struct Picker<'a> {
    /// What the option `walls` named, and whether the map has it.
    wanted: Vec<(&'a str, bool)>,
    /// Where the evident walls were found.
    found_in: BTreeSet<String>,
    /// Properties with one of our names and a value that is not ours.
    unusable: BTreeSet<&'static str>,
}

impl<'a> Picker<'a> {
    pub fn new(wanted: &'a [String]) -> Self {
        let wanted = wanted.iter().map(|name| (name.trim(), name.eq_ignore_ascii_case("none")));
        Self { wanted: wanted.collect(), found_in: BTreeSet::new(), unusable: BTreeSet::new() }
    }

    /// Whether the walls are left to be guessed.
    pub fn is_guessing(&self) -> bool {
        self.wanted.is_empty()
    }

    /// Whether the thing blocks.
    pub fn picks(&mut self, thing: &Thing) -> bool {
        if self.is_guessing() {
            let is_named = || thing.names.iter().any(|name| is_wall_name(name));
            return thing.says_it_blocks().unwrap_or_else(is_named);
        }
        let mut is_picked = false;
        for (wanted, is_found) in &mut self.wanted {
            let has_property = |(name, value): (&str, &str)| match thing.get(name) {
                Some(Value::String(text)) => text.eq_ignore_ascii_case(value),
                Some(other) => other.to_string().eq_ignore_ascii_case(value),
                None => false,
            };
            if thing.is_named(wanted) || wanted.split_once('=').is_some_and(has_property) {
                (is_picked, *is_found) = (true, true);
            }
        }
        is_picked
    }

    /// Whether every wall came from this place.
    pub fn found_only_in(&self, place: &str) -> bool {
        self.found_in.iter().eq([place])
    }

    /// Notes that walls came from this place.
    pub fn found_in(&mut self, place: &str) {
        if !self.found_in.contains(place) {
            self.found_in.insert(place.into());
        }
    }

    pub fn rules(&mut self, thing: &Thing) -> Rules {
        let pairs = RULE_KEYS.iter().map(|&key| (key, thing.get(key).cloned()));
        Rules { door: thing.is_door(), ..self.keys::<Box<Properties>>(pairs).record }
    }

    /// The thing as a light at `position`. `size` is its own longer side, and `tile` a tile's.
    pub fn light(
        &mut self,
        thing: &Thing,
        position: Point,
        size: f64,
        tile: f64,
    ) -> Result<Light, String> {
        let get = |key: &str| thing.get(&format!("light{key}")).or_else(|| thing.get(key)).cloned();
        let pairs = LIGHT_KEYS.iter().map(|&key| match key {
            "range" => (key, get(key).or_else(|| get("radius"))),
            _ => (key, get(key)),
        });
        let mut keys = *self.keys::<Box<LightKeys>>(pairs);
        // A light drawn larger than a marker would be is drawn at its reach.
        let reach = if size > 2.0 * tile { size / 2.0 } else { DEFAULT_REACH * tile };
        if keys.count("range") == 0 {
            keys = keys.giving("range", |light| light.range = reach);
        }
        keys.light_at(position)
    }

    /// Reads properties as the same keys of our own format are read.
    fn keys<T: DeserializeOwned + Default>(
        &mut self,
        pairs: impl IntoIterator<Item = (&'static str, Option<Value>)>,
    ) -> T {
        let mut usable = Map::new();
        for (key, value) in pairs.into_iter().filter_map(|(key, value)| Some((key, value?))) {
            let alone = Map::from_iter([(key.to_owned(), opaque(value))]);
            if T::deserialize(&alone).is_ok() {
                usable.extend(alone);
            } else {
                self.unusable.insert(key);
            }
        }
        T::deserialize(usable).unwrap_or_default()
    }

    /// Says what was picked, or what could be. `whole` is the map itself. With a `doubt` about what
    /// was guessed, it asks.
    pub fn finish(
        self,
        reader: &mut Reader,
        whole: &Thing,
        choices: &[String],
        doubt: Option<String>,
    ) -> Result<(), Fault> {
        let choices = listed(choices);
        let [walls, none] = ["NAME", "none"].map(|name| reader.options.spell(Setting::Walls(name)));
        if let Some((name, _)) = self.wanted.iter().find(|(_, is_found)| !is_found) {
            let name = excerpt(name);
            return Err(Place::File.fault(format!("no walls match {name}; the map has {choices}")));
        }
        let nothing = self.found_in.is_empty().then(|| "no layer evidently holds the walls".into());
        if let Some(doubt) = doubt.or(nothing).filter(|_| self.is_guessing()) {
            let cause = format!("{doubt}; pass {walls} with one of {choices}, or {none}");
            return Err(Place::File.fault(cause));
        }
        if self.is_guessing() {
            let found = listed(&self.found_in);
            reader.note(format!(
                "walls are taken from {found}; to choose, pass {walls} with any of {choices}"
            ));
        }
        if !self.unusable.is_empty() {
            let names = listed(&self.unusable);
            reader.warn(format!(
                "custom properties with values of another kind are ignored: {names}"
            ));
        }
        let ambient = whole.get("ambient").cloned().map(opaque);
        reader.set_ambient(ambient.and_then(|color| color.as_str()?.parse().ok()));
        Ok(())
    }
}

/// Drops the alpha of `#aarrggbb`.
fn opaque(color: Value) -> Value {
    let bytes = color.as_str().and_then(argb);
    bytes.map_or(color, |[r, g, b, _]| format!("#{r:02x}{g:02x}{b:02x}").into())
}
