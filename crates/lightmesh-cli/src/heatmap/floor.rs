//! Which cells a heat map samples.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, ensure};
use lightmesh::{Cells, Error, Eye, Lattice, Scene};

use crate::{input, level};

#[derive(clap::Args)]
#[group(id = "floor")]
#[command(next_help_heading = "Floor")]
pub struct Arguments {
    /// Sample only the floor that can be walked to from here; repeat it for more
    #[arg(long, value_name = "X,Y", value_parser = input::numbers::<2>, allow_hyphen_values = true)]
    inside: Vec<[f64; 2]>,
    /// Sample only within the polygons of this file, such as .wkt or .geojson
    #[arg(long, value_name = "FILE")]
    within: Option<PathBuf>,
}

/// Says which of an option's points has no cell.
pub fn name_point(error: Error, option: &str, points: &[[f64; 2]]) -> anyhow::Error {
    let Error::NoCellNear { index } = error else { return error.into() };
    let [x, y] = points[index];
    anyhow!(
        "{option} {x},{y} is in a solid, on a wall, or next to no cell of the floor; move it, or try a smaller --spacing"
    )
}

impl Arguments {
    pub fn is_chosen(&self) -> bool {
        !self.inside.is_empty() || self.within.is_some()
    }

    pub fn inputs(&self) -> Vec<&Path> {
        Vec::from_iter(self.within.as_deref())
    }

    pub fn cells(
        &self,
        scene: &Scene,
        lattice: &Lattice,
        eye: &Eye,
        file: &level::Arguments,
    ) -> Result<Cells> {
        let seeds = file.all_to_level("--inside", &self.inside)?;
        let cells = match seeds.is_empty() {
            true => scene.cells(lattice, eye),
            false => scene.cells_from(lattice, eye, &seeds),
        };
        let mut cells = cells.map_err(|error| name_point(error, "--inside", &self.inside))?;
        if let Some(path) = &self.within {
            cells = cells.within(file.polygons_of(path)?)?;
            ensure!(!cells.is_empty(), "{}: no cell of the floor lies within it", path.display());
        }
        if !seeds.is_empty() && cells.reaches_rim() {
            crate::say(
                "note: the floor reaches the edge of the level; if that is the outdoors, shut a gap \
                 with --weld, or pass --within",
            );
        }
        Ok(cells)
    }
}
