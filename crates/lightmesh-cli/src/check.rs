//! `lightmesh check`.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use lightmesh::{Body, Gap, Level, Occluder, Point};
use lightmesh_levels::write::{Drawing, csv_header, csv_row};

use crate::options::Width;
use crate::output::{self, Out};
use crate::{input, level};

/// More would scroll the summary away.
const MOST_LISTED: usize = 50;

/// Says what a level holds, and where walls nearly meet so that light would leak.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// The widest gap to report [default: from the sizes of the walls and the level]
    #[arg(long, value_name = "D", value_parser = input::length, allow_hyphen_values = true)]
    gap: Option<f64>,
    /// Do not open the level's pictures
    #[arg(long)]
    no_pictures: bool,
    /// Fail if there is a gap or a warning
    #[arg(long)]
    strict: bool,
    /// Also draw the walls and gaps over the level's art (.svg, .png), or list every gap (.csv)
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    width: Width,
    #[command(flatten)]
    level: level::Arguments,
}

const EXAMPLES: &str = "\
Examples:
  lightmesh check examples/crypt.tmx -o walls.png
  lightmesh check examples/temple.json --gap 1 --weld 0.5";

pub fn run(arguments: &Arguments) -> Result<()> {
    let output = arguments.output.as_deref();
    let picture = output::data_or_picture(output, "csv")?;
    let loaded = arguments.level.load(!arguments.no_pictures)?;
    let (level, scene) = (&loaded.level, arguments.level.scene(&loaded.level)?);
    let (gaps, sought) = match arguments.gap {
        Some(width) => (scene.gaps(width)?, format!("up to {width} wide")),
        None => {
            let (gaps, width) = scene.likely_gaps();
            let [ends, corners] = [width, width / 5.0].map(|width| rounded(width, f64::round));
            (gaps, format!("up to {ends} wide at wall ends, or {corners} at corners"))
        }
    };
    if output.is_some() {
        output::write(output, &arguments.level.inputs(), |out| {
            let Some(picture) = picture else { return arguments.write_table(&gaps, out) };
            let frame = arguments.level.frame(level)?;
            arguments.level.note_links_of_plan(level, picture);
            let mut drawing = Drawing::of(level, frame, arguments.width.size(frame)?);
            drawing.mark_gaps(&gaps);
            picture.write(&drawing, out)
        })?;
    }
    let printed = output::write(None, &[], |out| {
        writeln!(out, "format   {}", loaded.format)?;
        arguments.write_contents(level, out)?;
        arguments.write_gaps(&gaps, &sought, out)
    });
    let is_clean = gaps.is_empty() && loaded.warnings.is_empty();
    ensure!(
        is_clean || !arguments.strict,
        "{}: it has gaps or warnings",
        arguments.level.path.display()
    );
    printed
}

impl Arguments {
    fn place(&self, point: Point) -> String {
        let Point { x, y } = self.level.to_user(point);
        let decimals = if self.level.projection().is_some() { 1e7 } else { 1e6 };
        format!("{},{}", (x * decimals).round() / decimals, (y * decimals).round() / decimals)
    }

    fn write_contents(&self, level: &Level, out: &mut Out) -> Result<()> {
        if let Some(frame) = level.frame() {
            let (min, max) = (self.place(frame.min), self.place(frame.max));
            let kind = if level.bounds.is_some() { "" } else { " (round the contents)" };
            writeln!(
                out,
                "bounds   {min} to {max}{kind}, y {}",
                if level.y_down { "down" } else { "up" }
            )?;
        }
        let count =
            |test: fn(&Occluder) -> bool| level.occluders.iter().filter(|it| test(it)).count();
        let counts = [
            ("edges", level.occluders.iter().flat_map(Occluder::edges).count()),
            ("walls", count(|it| it.body() == Body::Wall && !it.rules.door)),
            ("solids", count(|it| it.body() == Body::Solid && !it.rules.door)),
            ("floors", count(|it| it.body() == Body::Floor)),
            ("doors", count(|it| it.rules.door)),
            ("open", count(|it| it.rules.open)),
            ("one-way", count(|it| it.rules.one_way.is_some())),
            ("terrain", count(|it| it.rules.terrain.intersects(it.rules.blocks))),
            ("heights", count(|it| it.rules.height.is_finite())),
            ("lights", level.lights.len()),
            ("sprites", level.sprites.len()),
            ("sun", level.sun.iter().count()),
            ("art", level.background.iter().filter(|it| it.picture.is_some()).count()),
        ];
        for (name, count) in
            counts.into_iter().filter(|&(name, count)| count > 0 || name == "edges")
        {
            writeln!(out, "{name:8} {count}")?;
        }
        Ok(())
    }

    fn write_gaps(&self, gaps: &[Gap], sought: &str, out: &mut Out) -> Result<()> {
        let Some(widest) = gaps.last() else {
            return Ok(writeln!(out, "gaps     none {sought}")?);
        };
        writeln!(out, "gaps     {} {sought}", gaps.len())?;
        for (number, gap) in (1..=MOST_LISTED).zip(gaps) {
            let (width, place) = (rounded(gap.width(), f64::round), self.place(gap.center()));
            let edge = if gap.misses.is_none() { ", at the bounds" } else { "" };
            writeln!(out, "{number:7}  {width} wide at {place}{edge}")?;
        }
        if gaps.len() > MOST_LISTED {
            writeln!(
                out,
                "         and {} more; -o gaps.csv lists them all",
                gaps.len() - MOST_LISTED
            )?;
        }
        Ok(writeln!(out, "--weld {} closes them", rounded(widest.width(), f64::ceil))?)
    }

    fn write_table(&self, gaps: &[Gap], out: &mut Out) -> Result<()> {
        csv_header(out, false, &["x1", "y1", "x2", "y2", "width"])?;
        for gap in gaps {
            let [from, to] = [gap.from, gap.to].map(|end| self.level.to_user(end));
            csv_row(out, None, [from.x, from.y, to.x, to.y, gap.width()], None)?;
        }
        Ok(())
    }
}

/// The length to three digits.
fn rounded(length: f64, round: fn(f64) -> f64) -> f64 {
    let exponent = length.log10().floor().max(-300.0) - 2.0;
    // Noise in the last bits must not round 0.25 up to 0.251.
    let digits = round(length / 10_f64.powf(exponent) * (1.0 - 1e-12));
    format!("{digits}e{exponent}").parse().unwrap_or(length)
}
