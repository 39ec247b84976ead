//! Level files, from bytes and to text.

use std::path::Path;

use lightmesh::{Level, Point, Texture};
use lightmesh_levels::{Caller, Coordinates, InMemory, Options, Projection, read_from, write};
use wasm_bindgen::prelude::*;

use crate::wire::{Patch, Reply, Result, choice, fields, input, reply, take};

/// The files that one level is read from.
#[wasm_bindgen]
#[derive(Default)]
pub struct RawFiles(InMemory);

choice!(Coordinates: Degrees, Plain);
fields!(Options: walls, levels, upright, polygons, coordinates, unknown_is_free, invert, skip_pictures; ..);

#[wasm_bindgen]
impl RawFiles {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    pub fn insert(&mut self, name: &str, bytes: Vec<u8>) {
        self.0.insert(name, bytes);
    }

    /// Reads the file `name` or, without one, the likeliest level or else `first`.
    pub fn read(&self, first: &str, args: &[f64]) -> Result {
        let mut input = input(args);
        let options = Options { caller: Caller::JavaScript, ..Options::default() };
        let (options, name) = (options.patched(&mut input), input.take::<Option<String>>());
        let name = name.as_deref().map(Path::new).or(self.0.level_name()).unwrap_or(first.as_ref());
        let loaded = read_from(&self.0, name, &options)?;
        let origin = loaded.projection.filter(Projection::is_east_north).map(|it| it.origin());
        let names = (name.display().to_string(), loaded.format.to_string());
        let sky = loaded.projection.map(|it| it.sky());
        Ok(reply((loaded.level, (origin, sky), names, (loaded.notes, loaded.warnings))))
    }
}

#[wasm_bindgen]
pub fn level_json(args: &[f64]) -> Result<String> {
    let (level, origin): (Level, Option<Point>) = take(args);
    level.occluders.iter().try_for_each(lightmesh::Occluder::check)?;
    level.lighting()?;
    level.grid.iter().try_for_each(lightmesh::MapGrid::check)?;
    let mut text = Vec::new();
    write::level_json(&mut text, &level, origin.and_then(Projection::at))?;
    Ok(String::from_utf8(text)?)
}

#[wasm_bindgen]
pub fn level_filled(args: &[f64]) -> Reply {
    reply(take::<(Level, Option<Point>)>(args))
}

#[wasm_bindgen]
pub fn level_frame(args: &[f64]) -> Reply {
    reply(take::<Level>(args).frame())
}

#[wasm_bindgen]
pub fn texture_decode(bytes: &[u8]) -> Result<Reply> {
    Ok(reply(Texture::new(lightmesh_levels::decode_image(bytes)?)))
}
