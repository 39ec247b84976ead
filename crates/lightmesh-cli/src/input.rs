//! Numbers from arguments, and tables from files.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};
use lightmesh::MAX_COORDINATE;
use lightmesh_levels::table::Table;

/// Parses `N` numbers between commas.
pub fn numbers<const N: usize>(text: &str) -> Result<[f64; N], String> {
    let parse = |part: &str| part.trim().parse().ok().filter(|x: &f64| x.abs() <= MAX_COORDINATE);
    let numbers: Option<Vec<f64>> = text.split(',').map(parse).collect();
    numbers.and_then(|numbers| numbers.try_into().ok()).ok_or_else(|| match N {
        1 => "expected a finite number within ±1e15".into(),
        _ => format!("expected {N} finite numbers within ±1e15, with commas between"),
    })
}

pub fn number(text: &str) -> Result<f64, String> {
    numbers(text).map(|[number]| number)
}

pub fn length(text: &str) -> Result<f64, String> {
    Some(number(text)?).filter(|&length| length >= 0.0).ok_or("it must be 0 or more".into())
}

/// Opens a CSV file, or standard input for `-`. Reading it drives a progress bar.
pub fn table<const N: usize, const M: usize>(
    path: &Path,
    required: [&'static str; N],
    optional: [&'static str; M],
) -> Result<Table<'static, N, M>> {
    if path == "-" {
        return Ok(Table::new("standard input".as_ref(), io::stdin(), required, optional)?);
    }
    let file = File::open(path).with_context(|| path.display().to_string())?;
    let progress = Progress::new(file.metadata()?.len());
    Ok(Table::new(path, Watched(file, progress), required, optional)?)
}

/// A bar on standard error, if that is a terminal. Short jobs never show it.
pub struct Progress(ProgressBar);

impl Progress {
    pub fn new(total: u64) -> Self {
        let style = ProgressStyle::with_template("{wide_bar} {percent:>3}%, {eta} left");
        let bar = ProgressBar::with_draw_target(Some(total), ProgressDrawTarget::hidden());
        Self(
            bar.with_style(style.expect("the template is valid"))
                .with_finish(ProgressFinish::AndClear),
        )
    }

    pub fn advance(&self, amount: u64) {
        if self.0.is_hidden() && self.0.elapsed() > Duration::from_millis(500) {
            self.0.set_draw_target(ProgressDrawTarget::stderr());
        }
        self.0.inc(amount);
    }
}

struct Watched(File, Progress);

impl Read for Watched {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).inspect(|&count| self.1.advance(count as u64))
    }
}
