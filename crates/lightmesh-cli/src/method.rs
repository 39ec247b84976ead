//! The ways in which `lightmesh view` can find a region.

use anyhow::Result;
use lightmesh::{Error, Eye, Level, Region, Scene};

#[derive(clap::Args)]
#[group(id = "method options")]
pub struct Arguments {
    /// How to find each region
    #[arg(long, value_enum, ignore_case = true, default_value_t = Method::Expansion, help_heading = "Method")]
    method: Method,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Method {
    /// Exact, and the fastest
    Expansion,
}

/// A level made ready for one method.
pub struct Viewer(Scene);

impl Arguments {
    pub fn viewer(&self, level: &Level) -> Result<Viewer> {
        match self.method {
            Method::Expansion => Ok(Viewer(level.scene()?)),
        }
    }
}

impl Viewer {
    /// What `measure` makes of each eye's region, in order.
    pub fn views<T: Send>(
        &self,
        eyes: Vec<Eye>,
        measure: impl Fn(&Region) -> T + Sync,
    ) -> Vec<Result<T, Error>> {
        self.0.views(eyes, measure).collect()
    }
}
