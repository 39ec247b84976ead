//! The options of every command that reads a level.

use std::path::PathBuf;

use anyhow::{Context, Result};
use lightmesh::{Body, Level, Rect, Scene};
use lightmesh_levels::Options;

use crate::input::numbers;

#[derive(clap::Args)]
#[group(id = "level options")]
pub struct Arguments {
    /// The level: .json, .wkt, or a Moving AI .map
    #[arg(value_name = "LEVEL")]
    pub path: PathBuf,
    /// Which side of a WKT polygon is solid [default: neither; its rings are walls]
    #[arg(long, value_enum, ignore_case = true, help_heading = "Level")]
    polygons: Option<Polygons>,
    /// The edge of the world [default: the level's own, or a box round its contents]
    #[arg(long, value_name = "X0,Y0,X1,Y1", value_parser = parse_bounds, allow_hyphen_values = true, help_heading = "Level")]
    bounds: Option<Rect>,
    /// Seal wall ends that stop this far short of another wall
    #[arg(long, value_name = "D", value_parser = crate::input::length, allow_hyphen_values = true, help_heading = "Level")]
    weld: Option<f64>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Polygons {
    /// Polygons are where one can stand; all else is solid
    Floor,
    /// Polygons are solid
    Obstacles,
}

fn parse_bounds(text: &str) -> Result<Rect, String> {
    let [x0, y0, x1, y1] = numbers(text)?;
    let bounds = Rect::new([x0, y0], [x1, y1]);
    bounds.is_usable().then_some(bounds).ok_or("each maximum must be above its minimum".into())
}

impl Arguments {
    /// As [`Self::read`], with the pictures that the level names.
    pub fn read_with_pictures(&self) -> Result<Level> {
        self.read()
    }

    /// Reads the level, and prints its warnings.
    pub fn read(&self) -> Result<Level> {
        let polygons = self.polygons.map(|polygons| match polygons {
            Polygons::Floor => Body::Floor,
            Polygons::Obstacles => Body::Solid,
        });
        let loaded = lightmesh_levels::read(&self.path, &Options { polygons })?;
        for warning in &loaded.warnings {
            crate::say(format_args!("warning: {}: {warning}", self.path.display()));
        }
        let level = loaded.level;
        Ok(Level {
            bounds: self.bounds.or(level.bounds),
            weld: self.weld.unwrap_or(level.weld),
            ..level
        })
    }

    pub fn scene(&self, level: &Level) -> Result<Scene> {
        level.scene().with_context(|| self.path.display().to_string())
    }

    /// What a picture, or a view with no range, covers.
    pub fn frame(&self, level: &Level) -> Result<Rect> {
        let name = self.path.display();
        level
            .frame()
            .with_context(|| format!("{name}: the level is empty and has no bounds; pass --bounds"))
    }
}
