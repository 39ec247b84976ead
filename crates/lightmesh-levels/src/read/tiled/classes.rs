//! The classes of a map's project. A map leaves out every property that is at its class's default.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde_json::Value;

use super::model;
use super::properties::{Properties, Property};
use crate::error::{Fault, excerpt};
use crate::files::beside;
use crate::json::{self, ListOrObject};
use crate::read::picker::Thing;
use crate::read::{Reader, text};

/// How many folders above the map its project is sought.
const MOST_FOLDERS_UP: usize = 6;
/// Classes may hold one another, even in a ring.
const MOST_NESTED: usize = 16;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Project {
    property_types: Vec<Definition>,
    /// Before Tiled 1.9, the classes of objects and tiles had a file of their own.
    object_types_file: String,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct ObjectTypes {
    objecttypes: Vec<Definition>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Definition {
    name: String,
    #[serde(alias = "properties")]
    members: Vec<Property>,
    use_as: Option<Vec<String>>,
}

struct Class {
    defaults: Properties,
    /// The kinds of thing that it is for, unless it is for all.
    uses: Option<Vec<String>>,
}

#[derive(Default)]
pub(super) struct Classes(HashMap<String, Class>);

impl Classes {
    /// Those of the nearest project beside or above the map.
    pub fn open(reader: &mut Reader) -> Self {
        let Some(file) = find_project(reader) else { return Self::default() };
        let mut definitions = Vec::new();
        if let Err(fault) = read_project(reader, &file, &mut definitions) {
            let cause = fault.in_file(&file);
            reader.warn(format!("the defaults of classes are not all read: {cause}"));
        }
        // A new member is 0 until its maker says otherwise, and a wall of height 0 is no wall.
        let is_set =
            |value: &Value| value.as_f64().or_else(|| value.as_str()?.parse().ok()) != Some(0.0);
        definitions.retain(|it| !it.members.is_empty());
        if !definitions.is_empty() {
            let name = excerpt(&file.file_name().unwrap_or_default().to_string_lossy());
            reader.note(format!("the defaults of classes are taken from {name}"));
        }
        let class = |it: Definition| {
            (it.name, Class { defaults: Properties::of(it.members, is_set), uses: it.use_as })
        };
        Self(definitions.into_iter().map(class).collect())
    }

    /// The thing, named by `class` and with its defaults. `kind` is Tiled's word for the thing.
    pub fn classed<'a>(&'a self, thing: Thing<'a>, class: &'a str, kind: &str) -> Thing<'a> {
        let is_for_kind =
            |it: &&Class| it.uses.as_ref().is_none_or(|uses| uses.iter().any(|it| it == kind));
        match self.0.get(class).filter(is_for_kind) {
            Some(found) => self.with(thing, &found.defaults),
            None => thing,
        }
        .named(class)
    }

    /// The thing with these properties, over the defaults of the classes of their values.
    pub fn with<'a>(&'a self, thing: Thing<'a>, properties: &'a Properties) -> Thing<'a> {
        let (mut chain, mut next) = (vec![properties], 0);
        while let Some(outer) = chain.get(next) {
            let inner = outer.parts.iter().filter_map(|[_, class]| self.0.get(class));
            chain.extend(inner.map(|class| &class.defaults).take(MOST_NESTED - chain.len()));
            next += 1;
        }
        chain.into_iter().rev().fold(thing, |thing, it| {
            let names = it.parts.iter().take(MOST_NESTED).flatten();
            names.fold(thing.with(&it.custom), |thing, name| thing.named(name))
        })
    }
}

fn find_project(reader: &Reader) -> Option<PathBuf> {
    let in_folder = |depth| {
        let folder = beside(reader.name, &format!("./{}", "../".repeat(depth)));
        let projects = reader.files.list(&folder, "tiled-project").into_iter();
        projects.min_by_key(|file| (file.file_stem() != reader.name.file_stem(), file.clone()))
    };
    (0..=MOST_FOLDERS_UP).find_map(in_folder)
}

fn read_project(
    reader: &mut Reader,
    file: &Path,
    found: &mut Vec<Definition>,
) -> Result<(), Fault> {
    let project: Project = json::parse(&text(&reader.bytes(file)?))?;
    found.extend(project.property_types);
    if !project.object_types_file.is_empty() {
        let file = beside(file, &project.object_types_file);
        found.extend(match model::parse(&reader.bytes(&file)?).map_err(|it| it.within(&file))? {
            ListOrObject::List(all) | ListOrObject::Object(ObjectTypes { objecttypes: all }) => all,
        });
    }
    Ok(())
}
