//! The readers' options, and how a message names them.

use std::path::PathBuf;

use lightmesh::Body;

use super::Format;

/// What a file cannot say for itself.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// Tiled and LDtk: what blocks. Each is the name of a layer, a class or an IntGrid value, or
    /// a custom property as `name=value`; `none` picks nothing. By default the evident ones do.
    /// DXF and SVG: the layers, blocks, ids or classes that are walls. By default all but annotations are.
    pub walls: Vec<String>,
    /// LDtk and Foundry: the levels, worlds or scene to read, by name.
    pub levels: Vec<String>,
    /// Tiled: the layers or groups whose tiles stand up as sprites, by name or class.
    pub upright: Vec<String>,
    /// WKT, GeoJSON and DXF: what a polygon encloses. By default GeoJSON's are solid, and the others'
    /// rings are walls.
    pub polygons: Option<Body>,
    /// WKT and GeoJSON: what the coordinates are, if not what they seem.
    pub coordinates: Option<Coordinates>,
    /// ROS: whether sight passes through unknown cells.
    pub unknown_is_free: bool,
    /// Pictures and SVG: whether the light pixels or fills are the solid ones.
    pub invert: bool,
    /// Leaves out the background, the sprites and all else that is only drawn, and so neither
    /// opens nor decodes their pictures.
    pub skip_pictures: bool,
    /// Folders whose pictures a written level or SVG may hold, besides the level's own. Any other
    /// picture is read and drawn, but written only as its path.
    pub picture_roots: Vec<PathBuf>,
    /// How notes, warnings and errors spell these options.
    pub caller: Caller,
}

/// What a file's coordinates are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Coordinates {
    /// Longitude and latitude, to be projected to metres.
    Degrees,
    /// Positions on a plane, to be left as they are.
    Plain,
}

/// Where the user sets the [`Options`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Caller {
    /// `unknown_is_free: true`
    #[default]
    Rust,
    /// `--unknown free`
    CommandLine,
    /// `unknownIsFree: true`
    JavaScript,
    /// `unknown_is_free=True`
    Python,
    /// `.unknown_is_free = true`
    C,
    /// `UnknownIsFree = true`
    CSharp,
}

/// An option with a value, for a message to suggest.
#[derive(Clone, Copy)]
pub(super) enum Setting {
    Walls(&'static str),
    Level,
    Coordinates(Coordinates),
    UnknownIsFree,
    Invert,
}

impl Options {
    /// The setting as the caller would write it.
    pub(super) fn spell(&self, setting: Setting) -> String {
        let (name, value) = match setting {
            Setting::Walls(name) => ("walls", self.caller.list(name)),
            Setting::Level => ("levels", self.caller.list("NAME")),
            Setting::Coordinates(kind) => ("coordinates", self.caller.coordinates(kind)),
            Setting::UnknownIsFree => ("unknown_is_free", self.caller.switch("free")),
            Setting::Invert => ("invert", self.caller.switch("")),
        };
        let name = self.caller.name(name);
        match self.caller {
            Caller::CommandLine => format!("{name} {value}").trim_end().into(),
            Caller::Python => format!("`{name}={value}`"),
            Caller::C => format!("`.{name} = {value}`"),
            Caller::CSharp => format!("`{name} = {value}`"),
            Caller::Rust | Caller::JavaScript => format!("`{name}: {value}`"),
        }
    }

    /// The names of those that are set, and mean nothing to this format.
    pub(super) fn idle(&self, format: Format) -> impl Iterator<Item = String> {
        use Format::*;
        let uses: [(&str, bool, &[Format]); 7] = [
            ("walls", !self.walls.is_empty(), &[Tiled, Ldtk, Dxf, Svg]),
            ("levels", !self.levels.is_empty(), &[Ldtk, Foundry]),
            ("upright", !self.upright.is_empty(), &[Tiled]),
            ("polygons", self.polygons.is_some(), &[Wkt, GeoJson, Dxf]),
            ("coordinates", self.coordinates.is_some(), &[Wkt, GeoJson]),
            ("unknown_is_free", self.unknown_is_free, &[Ros]),
            ("invert", self.invert, &[Plan, Svg]),
        ];
        let idle = uses.into_iter().filter(move |it| it.1 && !it.2.contains(&format));
        idle.map(|(name, ..)| self.caller.name(name))
    }
}

impl Caller {
    fn name(self, field: &str) -> String {
        match (self, field) {
            (Self::CommandLine, "levels") => "--level".into(),
            (Self::CommandLine, "unknown_is_free") => "--unknown".into(),
            (Self::CommandLine, _) => format!("--{field}"),
            (Self::JavaScript, "unknown_is_free") => "unknownIsFree".into(),
            (Self::CSharp, "unknown_is_free") => "UnknownIsFree".into(),
            (Self::CSharp, _) => field[..1].to_uppercase() + &field[1..],
            _ => field.into(),
        }
    }

    fn list(self, item: &str) -> String {
        match self {
            Self::CommandLine => item.into(),
            Self::Rust => format!("vec![{item:?}.into()]"),
            Self::JavaScript | Self::Python => format!("[{item:?}]"),
            Self::C => format!("{item:?}"),
            Self::CSharp => format!("new[] {{ {item:?} }}"),
        }
    }

    fn coordinates(self, kind: Coordinates) -> String {
        let word = format!("{kind:?}").to_lowercase();
        match self {
            Self::CommandLine => word,
            Self::Rust => format!("Some(Coordinates::{kind:?})"),
            Self::JavaScript | Self::Python => format!("{word:?}"),
            Self::C => format!("LM_COORDINATES_{}", word.to_uppercase()),
            Self::CSharp => format!("Coordinates.{kind:?}"),
        }
    }

    /// What turns an option on. On the command line that is `word`.
    fn switch(self, word: &str) -> String {
        String::from(match self {
            Self::CommandLine => word,
            Self::Python => "True",
            _ => "true",
        })
    }
}
