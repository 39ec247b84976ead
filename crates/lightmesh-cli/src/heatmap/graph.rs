//! The columns that a visibility graph adds to a heat map.

use anyhow::{Result, ensure};
use lightmesh::{Cells, Eye, GraphMeasures, Scene};

use super::Column;
use super::floor::name_point;
use crate::progress::watch;
use crate::{input, level};

const THROUGH_VISION: &str = "through_vision";
const STEP_DEPTH: &str = "step_depth";

#[derive(clap::Args)]
#[group(id = "graph options")]
#[command(next_help_heading = "Visibility graph")]
pub struct Arguments {
    /// Add the measures of space syntax, from the graph of which cells see which
    #[arg(long)]
    graph: bool,
    /// Count only the cells within this many steps toward mean depth, integration and entropy
    #[arg(long, value_name = "STEPS", value_parser = clap::value_parser!(u32).range(1..))]
    radius: Option<u32>,
    /// Add the step depth from the cell here; repeat it for more
    #[arg(long, value_name = "X,Y", value_parser = input::numbers::<2>, allow_hyphen_values = true)]
    depth_from: Vec<[f64; 2]>,
}

pub fn names() -> impl Iterator<Item = &'static str> {
    GraphMeasures::NAMES.into_iter().chain([THROUGH_VISION, STEP_DEPTH])
}

impl Arguments {
    pub fn default_measure(&self) -> Option<&'static str> {
        match self.depth_from.is_empty() {
            true => (self.graph || self.radius.is_some()).then_some("integration"),
            false => Some(STEP_DEPTH),
        }
    }

    pub fn is_wanted(&self, measure: &str) -> bool {
        self.default_measure().is_some() || names().any(|name| name == measure)
    }

    pub fn title(&self, measure: &str) -> String {
        let radius =
            self.radius.filter(|_| ["mean_depth", "integration", "entropy"].contains(&measure));
        let within = radius.map_or(String::new(), |steps| format!(" within {steps} steps"));
        format!("visibility graph: {}{within}", measure.replace('_', " "))
    }

    pub fn columns(
        &self,
        (scene, cells, eye): (&Scene, &Cells, &Eye),
        is_wanted: impl Fn(&str) -> bool,
        file: &level::Arguments,
    ) -> Result<Vec<Column>> {
        let has_depths = !self.depth_from.is_empty();
        ensure!(
            has_depths || !is_wanted(STEP_DEPTH) || is_wanted("area"),
            "step depth needs --depth-from"
        );
        let sources =
            cells.nearest(scene, eye, &file.all_to_level("--depth-from", &self.depth_from)?);
        let sources =
            sources.map_err(|error| name_point(error, "--depth-from", &self.depth_from))?;
        let graph = watch("graph ", |progress| scene.graph(cells, eye, progress))?;
        let mut columns = Vec::new();
        if GraphMeasures::NAMES.into_iter().any(&is_wanted) {
            let all = watch("measures ", |progress| graph.measures(self.radius, progress))?;
            for (place, name) in GraphMeasures::NAMES.into_iter().enumerate() {
                columns.push((name, all.iter().map(|it| it.values()[place]).collect()));
            }
        }
        if is_wanted(THROUGH_VISION) {
            let counts = watch("through vision ", |progress| graph.through_vision(progress))?;
            columns.push((THROUGH_VISION, counts.into_iter().map(|count| count as f64).collect()));
        }
        if has_depths {
            let depths = graph.step_depth(&sources)?.into_iter();
            columns.push((STEP_DEPTH, depths.map(|it| it.map_or(f64::NAN, f64::from)).collect()));
        }
        Ok(columns)
    }
}
