//! Pictures from outside the folders that the user chose. A level may name any file on the disk,
//! so these are drawn, but written only as paths.

use std::any::Any;
use std::collections::BTreeSet;
use std::io;
use std::path::Path;

use lightmesh::internals::{Field, Fields, Visit};
use lightmesh::{Level, Texture};

use super::decode_image;

/// What the source of a linked texture starts with.
const LINK: &str = "link:";

/// A texture that a written level only names, by its path.
pub(crate) fn linked_texture(bytes: &[u8], path: &Path) -> io::Result<Texture> {
    let path = std::path::absolute(path)?;
    Ok(Texture::from_source(decode_image(bytes)?, format!("{LINK}{}", path.display())))
}

/// The path of a texture that is [linked](linked_texture).
pub(crate) fn link(texture: &Texture) -> Option<&str> {
    texture.source()?.strip_prefix(LINK)
}

/// The level's pictures that are written as paths, since they lie outside its folder and the
/// [`picture_roots`](crate::Options::picture_roots).
pub fn linked_pictures(level: &Level) -> BTreeSet<String> {
    let mut links = Links::default();
    links.add(&level.lights);
    links.add(&level.sprites);
    links.add(&level.sun);
    links.add(&level.background);
    links.0
}

#[derive(Default)]
struct Links(BTreeSet<String>);

impl Links {
    fn add<'a, R: Fields<Self> + 'a>(&mut self, records: impl IntoIterator<Item = &'a R>) {
        records.into_iter().for_each(|record| record.clone().visit_fields(self));
    }
}

impl<T: Any> Visit<T> for Links {
    fn visit(&mut self, _: &'static Field, value: &mut T) {
        let value: &dyn Any = value;
        let texture = value.downcast_ref().or_else(|| value.downcast_ref::<Option<_>>()?.as_ref());
        self.0.extend(texture.and_then(link).map(String::from));
    }
}
