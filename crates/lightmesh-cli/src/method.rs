//! The ways in which `lightmesh view` can find a region.

use anyhow::{Result, ensure};
use lightmesh::{Error, Eye, Level, MAX_RAYS, RayScan, Rect, Region, Scene, Sweep, TileScan};
use rayon::prelude::*;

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
    /// The side of a tile, for the method tiles [default: the level's own, or 1/64 of its extent]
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
    /// A sweep needs bounds, so a level without any gets them from each batch of eyes.
    OpenSweep(Level),
    Rays(Scene, RayScan),
    Tiles(Scene, RayScan, f64),
}

impl Arguments {
    pub fn viewer(&self, level: &Level) -> Result<Viewer> {
        let is_exact = matches!(self.method, Method::Expansion | Method::Sweep);
        ensure!(
            !is_exact || self.rays.or(self.bisect).is_none(),
            "--rays and --bisect need --method rays, corner-rays or tiles"
        );
        ensure!(self.cell.is_none() || self.method == Method::Tiles, "--cell needs --method tiles");
        Ok(match self.method {
            Method::Expansion => Viewer::Expansion(level.scene()?),
            Method::Sweep if level.bounds.is_some() => Viewer::Sweep(level.sweep()?),
            Method::Sweep => Viewer::OpenSweep(Level {
                occluders: level.occluders.clone(),
                weld: level.weld,
                ..Level::default()
            }),
            Method::Rays | Method::CornerRays => Viewer::Rays(level.scene()?, self.scan()),
            Method::Tiles => {
                let cell = self
                    .cell
                    .or(level.cell)
                    .unwrap_or_else(|| level.frame().map_or(1.0, |frame| frame.extent() / 64.0));
                ensure!(cell > 0.0, "--cell must be above 0");
                Viewer::Tiles(level.scene()?, self.scan(), cell)
            }
        })
    }

    fn scan(&self) -> RayScan {
        let mut scan = match (self.method, self.rays) {
            (Method::CornerRays, _) | (Method::Tiles, None) => RayScan::corners(),
            _ => RayScan::bisected(DEFAULT_RAYS),
        };
        scan.rays = self.rays.unwrap_or(scan.rays);
        scan.depth = self.bisect.unwrap_or(scan.depth);
        scan
    }
}

impl Viewer {
    /// What `measure` makes of each eye's region, in order.
    pub fn views<T: Send>(
        &self,
        eyes: Vec<Eye>,
        measure: impl Fn(&Region) -> T + Sync,
    ) -> Vec<Result<T, Error>> {
        let swept = |sweep: &Sweep| {
            each(&eyes, (), &measure, |(), eye, region| sweep.view_into(eye, region))
        };
        match self {
            Self::Expansion(scene) => scene.views(eyes, measure).collect(),
            Self::Sweep(sweep) => swept(sweep),
            Self::OpenSweep(level) => {
                match (Level { bounds: bounds_for(level, &eyes), ..level.clone() }).sweep() {
                    Ok(sweep) => swept(&sweep),
                    Err(error) => eyes.iter().map(|_| Err(error.clone())).collect(),
                }
            }
            Self::Rays(scene, scan) => each(&eyes, scan.clone(), &measure, |scan, eye, region| {
                scan.view_into(&mut scene.caster(eye)?, eye, region)
            }),
            Self::Tiles(scene, scan, cell) => {
                each(&eyes, TileScan::new(scan.clone()), &measure, |scan, eye, region| {
                    scan.view_scene_into(scene, *cell, eye, region)
                })
            }
        }
    }
}

/// Views from every eye, giving each thread a copy of `state`.
fn each<S: Clone + Send, T: Send>(
    eyes: &[Eye],
    state: S,
    measure: &(impl Fn(&Region) -> T + Sync),
    view: impl Fn(&mut S, &Eye, &mut Region) -> Result<(), Error> + Sync,
) -> Vec<Result<T, Error>> {
    let look =
        |(state, region): &mut (S, Region), eye| view(state, eye, region).map(|()| measure(region));
    eyes.par_iter().map_with((state, Region::default()), look).collect()
}

/// Bounds that hold the level, and that no eye can see.
fn bounds_for(level: &Level, eyes: &[Eye]) -> Option<Rect> {
    let reach = |eye: &Eye| Some(Rect::new(eye.position, eye.position).padded(eye.range?));
    let all = eyes
        .iter()
        .filter(|eye| eye.check().is_ok())
        .filter_map(reach)
        .chain(level.frame())
        .reduce(Rect::union)?;
    Some(all.padded(if all.extent() > 0.0 { all.extent() / 8.0 } else { 1.0 } + 2.0 * level.weld))
}
