//! Level files, in and out.

use std::path::Path;

use bytemuck::{CheckedBitPattern, NoUninit};
use lightmesh::{Body, IntoPoint};
use lightmesh_levels::{Caller, Coordinates, InMemory, Loaded, Options, write};

use crate::boundary::{In, Mut, New, Out, Owned, Ref, Text, Unchecked};
use crate::bytes::LmBytes;
use crate::lighting::LmLighting;
use crate::result::{Failure, LmResult, Outcome, guard};
use crate::scene::LmScene;
use crate::sunshine::LmSky;
use crate::values::{LmPoint, LmRect};

/// All that a level file holds, whatever its format, and what its reader has to say about it.
pub struct LmLevel(pub Loaded);

/// What a polygon of WKT or GeoJSON encloses.
#[derive(Clone, Copy, CheckedBitPattern, NoUninit)]
#[repr(u32)]
#[allow(dead_code, reason = "C makes these")]
pub enum LmPolygons {
    /// WKT's rings are walls, and GeoJSON's polygons are solid.
    Usual,
    Wall,
    Solid,
    Floor,
}

/// What the coordinates of WKT or GeoJSON are.
#[derive(Clone, Copy, CheckedBitPattern, NoUninit)]
#[repr(u32)]
#[allow(dead_code, reason = "C makes these")]
pub enum LmCoordinates {
    /// What they seem.
    Guessed,
    /// Longitude and latitude, to be projected to metres.
    Degrees,
    /// Positions on a plane, to be left as they are.
    Plain,
}

/// What a file cannot say for itself. Zeroes are the defaults.
#[repr(C)]
pub struct LmOptions {
    /// Tiled and LDtk: what blocks, with a line for each. A line is the name of a layer, a class or
    /// an IntGrid value, or a custom property as `name=value`; `none` picks nothing.
    pub walls: Text,
    /// LDtk and Foundry: the names of the levels, worlds or scene to read, with a line for each.
    pub levels: Text,
    /// Tiled: the layers whose tiles stand up as sprites, with a line for each.
    pub upright: Text,
    /// Folders whose pictures a written level may hold, besides the level's own, with a line for
    /// each. Any other picture is written only as its path.
    pub picture_roots: Text,
    pub polygons: Unchecked<LmPolygons>,
    pub coordinates: Unchecked<LmCoordinates>,
    /// ROS: whether sight passes through unknown cells.
    pub unknown_is_free: bool,
    /// Pictures: whether the light pixels are the walls.
    pub invert: bool,
    /// Leaves out the background, the sprites and all else that is only drawn.
    pub skip_pictures: bool,
    /// Makes messages spell these options as C# does.
    pub is_csharp: bool,
}

/// A file in memory.
#[repr(C)]
pub struct LmFile {
    pub name: Text,
    pub bytes: In<u8>,
    pub byte_count: usize,
}

/// What a level says of itself as a whole.
#[repr(C)]
pub struct LmLevelInfo {
    /// The bounds or, without any, a box round the contents. Zeroes if there are neither.
    pub frame: LmRect,
    /// The side of a tile, if the level is a grid of them with a corner at the origin; otherwise 0.
    pub cell: f64,
    /// Whether y grows downward in pictures.
    pub y_down: bool,
}

fn lines<T: for<'a> From<&'a str>>(text: &Text) -> Outcome<Vec<T>> {
    Ok(text.optional()?.unwrap_or_default().lines().map(Into::into).collect())
}

fn options_of(options: &In<LmOptions>) -> Outcome<Options> {
    let Some(it) = options.optional() else {
        return Ok(Options { caller: Caller::C, ..Options::default() });
    };
    Ok(Options {
        walls: lines(&it.walls)?,
        levels: lines(&it.levels)?,
        upright: lines(&it.upright)?,
        picture_roots: lines(&it.picture_roots)?,
        polygons: match it.polygons.get()? {
            LmPolygons::Usual => None,
            LmPolygons::Wall => Some(Body::Wall),
            LmPolygons::Solid => Some(Body::Solid),
            LmPolygons::Floor => Some(Body::Floor),
        },
        coordinates: match it.coordinates.get()? {
            LmCoordinates::Guessed => None,
            LmCoordinates::Degrees => Some(Coordinates::Degrees),
            LmCoordinates::Plain => Some(Coordinates::Plain),
        },
        unknown_is_free: it.unknown_is_free,
        invert: it.invert,
        skip_pictures: it.skip_pictures,
        caller: if it.is_csharp { Caller::CSharp } else { Caller::C },
    })
}

fn give(
    level: Ref<LmLevel>,
    bytes: Out<LmBytes>,
    write: impl FnOnce(&mut Vec<u8>, &Loaded) -> std::io::Result<()>,
) -> LmResult {
    let mut out = Vec::new();
    guard(|| bytes.give(|| Ok(write(&mut out, &level.get()?.0).map(|()| out)?)))
}

fn write_lines(out: &mut impl std::io::Write, lines: &[String]) -> std::io::Result<()> {
    lines.iter().try_for_each(|line| writeln!(out, "{}", lightmesh_levels::printable(line)))
}

/// An empty level.
#[unsafe(no_mangle)]
pub extern "C" fn lm_level_new(level: New<LmLevel>) -> LmResult {
    guard(|| level.make(|| Ok(LmLevel(Loaded::default()))))
}

/// Reads a level of any format from disk, with the files that it names. `options` may be NULL.
#[unsafe(no_mangle)]
pub extern "C" fn lm_level_read(
    path: Text,
    options: In<LmOptions>,
    level: New<LmLevel>,
) -> LmResult {
    guard(|| {
        level.make(|| Ok(LmLevel(lightmesh_levels::read(path.get()?, &options_of(&options)?)?)))
    })
}

/// Reads a level from the first of these files, with the others that it names. Its format goes by
/// its name. `options` may be NULL.
#[unsafe(no_mangle)]
pub extern "C" fn lm_level_read_from(
    files: In<LmFile>,
    count: usize,
    options: In<LmOptions>,
    level: New<LmLevel>,
) -> LmResult {
    let read = || {
        let (files, mut copies) = (files.slice(count)?, InMemory::default());
        Failure::check(count > 0, "there are no files")?;
        for file in files {
            copies.insert(file.name.get()?, file.bytes.slice(file.byte_count)?.to_vec());
        }
        let name = Path::new(files[0].name.get()?);
        Ok(LmLevel(lightmesh_levels::read_from(&copies, name, &options_of(&options)?)?))
    };
    guard(|| level.make(read))
}

/// What the reader chose where the file does not say, as lines of text. Show these to the user.
#[unsafe(no_mangle)]
pub extern "C" fn lm_level_notes(level: Ref<LmLevel>, text: Out<LmBytes>) -> LmResult {
    give(level, text, |out, loaded| write_lines(out, &loaded.notes))
}

/// What the reader left out or changed, as lines of text. Show these to the user.
#[unsafe(no_mangle)]
pub extern "C" fn lm_level_warnings(level: Ref<LmLevel>, text: Out<LmBytes>) -> LmResult {
    give(level, text, |out, loaded| write_lines(out, &loaded.warnings))
}

/// The level's frame, its tiles' size and which way is up.
#[unsafe(no_mangle)]
pub extern "C" fn lm_level_info(level: Ref<LmLevel>, info: Out<LmLevelInfo>) -> LmResult {
    guard(|| {
        let level = &level.get()?.0.level;
        let frame = level.frame().map(Into::into).unwrap_or_default();
        info.put(LmLevelInfo { frame, cell: level.cell.unwrap_or(0.0), y_down: level.y_down })
    })
}

/// Where a position in the file's coordinates, such as a longitude and a latitude, lies in the level.
#[unsafe(no_mangle)]
pub extern "C" fn lm_level_to_level(
    level: Ref<LmLevel>,
    position: LmPoint,
    point: Out<LmPoint>,
) -> LmResult {
    guard(|| {
        let position = position.into_point();
        let found = level.get()?.0.projection.map_or(Some(position), |it| it.to_level(position));
        Failure::check(found.is_some(), format_args!("{position} is no longitude and latitude"))?;
        point.put(found.unwrap_or(position).into())
    })
}

/// The sky over a level that says where on the globe it lies.
#[unsafe(no_mangle)]
pub extern "C" fn lm_level_sky(level: Ref<LmLevel>, sky: Out<LmSky>) -> LmResult {
    guard(|| {
        let nowhere = || Failure::new(LmResult::BadValue, "the level has no place on the globe");
        sky.put(level.get()?.0.projection.ok_or_else(nowhere)?.sky().into())
    })
}

/// A point of the level, in the file's coordinates.
#[unsafe(no_mangle)]
pub extern "C" fn lm_level_to_file(
    level: Ref<LmLevel>,
    point: LmPoint,
    position: Out<LmPoint>,
) -> LmResult {
    guard(|| position.put(level.get()?.0.projection.map_or(point, |it| it.to_file(point).into())))
}

/// Builds the level's scene. An occluder's index is its place in the level.
#[unsafe(no_mangle)]
pub extern "C" fn lm_level_scene(level: Ref<LmLevel>, scene: New<LmScene>) -> LmResult {
    guard(|| scene.make(|| Ok(LmScene(level.get()?.0.level.scene()?))))
}

/// The level's lights, sun, sprites and background, ready to draw and to ask.
#[unsafe(no_mangle)]
pub extern "C" fn lm_level_lighting(level: Ref<LmLevel>, lighting: New<LmLighting>) -> LmResult {
    guard(|| lighting.make(|| LmLighting::of(&level.get()?.0.level)))
}

/// Replaces the level's occluders, bounds and weld with those of a scene as it is now.
#[unsafe(no_mangle)]
pub extern "C" fn lm_level_set_scene(level: Mut<LmLevel>, scene: Ref<LmScene>) -> LmResult {
    guard(|| {
        let (level, scene) = (&mut level.get()?.0.level, &scene.get()?.0);
        level.occluders = scene.occluders().map(|(_, occluder)| occluder.clone()).collect();
        (level.bounds, level.weld) = (scene.bounds(), scene.weld());
        Ok(())
    })
}

/// Replaces the level's light, sprites and background with those of a lighting as it is now.
#[unsafe(no_mangle)]
pub extern "C" fn lm_level_set_lighting(
    level: Mut<LmLevel>,
    lighting: Ref<LmLighting>,
) -> LmResult {
    guard(|| {
        lighting.get()?.copy_into(&mut level.get()?.0.level);
        Ok(())
    })
}

/// The level as a file in Lightmesh's own format, with its pictures inside it.
#[unsafe(no_mangle)]
pub extern "C" fn lm_level_json(level: Ref<LmLevel>, text: Out<LmBytes>) -> LmResult {
    give(level, text, |out, it| write::level_json(out, &it.level, it.projection))
}

/// The level's walls and lights as a GeoJSON file.
#[unsafe(no_mangle)]
pub extern "C" fn lm_level_geojson(level: Ref<LmLevel>, text: Out<LmBytes>) -> LmResult {
    give(level, text, |out, it| write::level_geojson(out, &it.level, it.projection))
}

/// Frees a level.
#[unsafe(no_mangle)]
pub extern "C" fn lm_level_free(level: Owned<LmLevel>) {
    drop(level);
}
