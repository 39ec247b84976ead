//! Pictures by name: an entry of `pictures`, or else a file beside the level.

use std::collections::{BTreeMap, HashMap};
use std::io;

use lightmesh::Texture;

use crate::error::{Fault, excerpt};
use crate::files::beside;
use crate::picture;
use crate::read::Reader;

pub(super) type Embedded = BTreeMap<String, String>;

pub(super) struct Album<'r, 'a> {
    pub reader: &'r mut Reader<'a>,
    pub embedded: Embedded,
    pub decoded: BTreeMap<String, Texture>,
}

impl Album<'_, '_> {
    /// The picture, if one is named, pictures are wanted, and it can be drawn.
    pub fn optional(&mut self, name: Option<&str>) -> Option<Texture> {
        let texture = name.filter(|_| !self.reader.options.skip_pictures).map(|it| self.get(it));
        texture.and_then(|texture| self.reader.or_undrawn(texture))
    }

    pub fn get(&mut self, name: &str) -> Result<Texture, Fault> {
        if let Some(url) = self.embedded.remove(name) {
            let texture = self.reader.embedded(&url, format_args!("pictures.{}", excerpt(name)))?;
            self.decoded.insert(name.into(), texture);
        }
        match self.decoded.get(name) {
            Some(texture) => Ok(texture.clone()),
            None if name.starts_with("data:") => self.reader.embedded(name, excerpt(name)),
            None => self.reader.texture(&beside(self.reader.name, name)),
        }
    }
}

/// Collects the pictures of a level that is being written, each once. A linked one is only named.
#[derive(Default)]
pub(super) struct Names(HashMap<u64, (String, Texture)>);

impl Names {
    pub fn of(&mut self, texture: Option<&Texture>) -> Option<String> {
        let (texture, number) = (texture?, self.0.len() + 1);
        if let Some(path) = picture::link(texture) {
            return Some(path.into());
        }
        let fresh = || (format!("picture-{number}"), texture.clone());
        Some(self.0.entry(texture.id()).or_insert_with(fresh).0.clone())
    }

    pub fn embed(self) -> io::Result<Embedded> {
        self.0.into_values().map(|(name, texture)| Ok((name, picture::to_url(&texture)?))).collect()
    }
}
