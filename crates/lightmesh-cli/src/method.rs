//! The ways in which `lightmesh view` can find a region.

use anyhow::{Result, ensure};
use lightmesh::{Error, Eye, Level, MAX_RAYS, RayScan, Region, Scene, Sweep, TileScan};

use crate::input;

const DEFAULT_RAYS: u32 = 360;

#[derive(clap::Args)]
#[group(id = "method options")]
#[command(next_help_heading = "Method")]
pub struct Arguments {
    /// How to find each region
    #[arg(long, value_enum, ignore_case = true, default_value_t = Method::Expansion)]
    method: Method,
    /// How many even rays to cast [default: 360 for rays; tiles aims at the edges' ends instead]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=i64::from(MAX_RAYS)))]
    rays: Option<u32>,
    /// How many times to halve the gap between two rays that disagree; 0 for none [default: 8, or 16 with corners]
    #[arg(long, value_name = "DEPTH", value_parser = clap::value_parser!(u32).range(..=32))]
    bisect: Option<u32>,
    /// The side of a tile, for the method tiles [default: the level's own, or the lesser of the range and 1/64 of its extent]
    #[arg(long, value_name = "SIZE", value_parser = input::length, allow_hyphen_values = true)]
    cell: Option<f64>,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Method {
    /// Exact, and the fastest
    Expansion,
    /// Exact, with the least to build
    Sweep,
    /// Even rays, bisected where neighbours disagree
    Rays,
    /// Rays at every corner, and a hair to either side
    CornerRays,
    /// Rays against a list of edges that is made for the eye's tile
    Tiles,
}

/// A level made ready for one method.
pub enum Viewer {
    Expansion(Scene),
    Sweep(Sweep),
    Rays(Scene),
    Tiles(Scene, f64),
}

/// What one thread keeps from view to view.
pub struct Scratch {
    region: Region,
    tiles: TileScan,
}

impl Arguments {
    /// `range` is that of every eye, if they share one.
    pub fn viewer(&self, level: &Level, range: Option<f64>) -> Result<Viewer> {
        let is_exact = matches!(self.method, Method::Expansion | Method::Sweep);
        ensure!(
            !is_exact || self.rays.or(self.bisect).is_none(),
            "--rays and --bisect need --method rays, corner-rays or tiles"
        );
        ensure!(self.cell.is_none() || self.method == Method::Tiles, "--cell needs --method tiles");
        Ok(match self.method {
            Method::Expansion => Viewer::Expansion(level.scene()?),
            Method::Sweep => Viewer::Sweep(level.sweep()?),
            Method::Rays | Method::CornerRays => Viewer::Rays(level.scene()?),
            Method::Tiles => {
                // A tile much wider than the range would list edges that no eye reaches.
                let extent = level.frame().map_or(1.0, |frame| frame.extent() / 64.0);
                let default =
                    range.filter(|&range| range > 0.0).map_or(extent, |it| it.min(extent));
                let cell = self.cell.or(level.cell).unwrap_or(default);
                ensure!(cell > 0.0, "--cell must be above 0");
                Viewer::Tiles(level.scene()?, cell)
            }
        })
    }

    pub fn scratch(&self) -> Scratch {
        let mut scan = match (self.method, self.rays) {
            (Method::CornerRays, _) | (Method::Tiles, None) => RayScan::corners(),
            _ => RayScan::bisected(DEFAULT_RAYS),
        };
        scan.rays = self.rays.unwrap_or(scan.rays);
        scan.depth = self.bisect.unwrap_or(scan.depth);
        Scratch { region: Region::default(), tiles: TileScan::new(scan) }
    }
}

impl Viewer {
    #[inline]
    pub fn view<'s>(&self, eye: Eye, scratch: &'s mut Scratch) -> Result<&'s Region, Error> {
        let Scratch { region, tiles } = scratch;
        match self {
            Self::Expansion(scene) => scene.view_into(eye, region),
            Self::Sweep(sweep) => sweep.view_into(eye, region),
            Self::Rays(scene) => tiles.scan.view_into(&mut scene.caster(&eye)?, &eye, region),
            Self::Tiles(scene, cell) => tiles.view_scene_into(scene, *cell, eye, region),
        }?;
        Ok(region)
    }
}
