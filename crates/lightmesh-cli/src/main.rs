//! The `lightmesh` command: arguments, progress and messages.

mod check;
mod convert;
mod gpu;
mod heatmap;
mod input;
mod level;
mod method;
mod options;
mod output;
mod path;
mod progress;
mod render;
mod rows;
mod sees;
mod shade;
mod trace;
mod view;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// Exact 2D visibility, light and shadow.
#[derive(Parser)]
#[command(name = "lightmesh", version, after_help = EXAMPLES)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    /// How many threads to use [default: one a core]
    #[arg(long, global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

const EXAMPLES: &str = "\
Examples:
  lightmesh view examples/temple.json --from 48,27
  lightmesh view examples/temple.json --eyes examples/temple.eyes.csv -o view.png";

#[derive(Subcommand)]
enum Command {
    View(view::Arguments),
    Render(render::Arguments),
    Check(check::Arguments),
    Convert(convert::Arguments),
    Heatmap(heatmap::Arguments),
    Shade(shade::Arguments),
    Trace(trace::Arguments),
    Sees(sees::Arguments),
    Path(path::Arguments),
}

fn run(arguments: Arguments) -> anyhow::Result<()> {
    if let Some(threads) = arguments.threads {
        rayon::ThreadPoolBuilder::new().num_threads(threads.into()).build_global()?;
    }
    match arguments.command {
        Command::View(arguments) => view::run(&arguments),
        Command::Render(arguments) => render::run(&arguments),
        Command::Check(arguments) => check::run(&arguments),
        Command::Convert(arguments) => convert::run(&arguments),
        Command::Heatmap(arguments) => heatmap::run(&arguments),
        Command::Shade(arguments) => shade::run(&arguments),
        Command::Trace(arguments) => trace::run(&arguments),
        Command::Sees(arguments) => sees::run(&arguments),
        Command::Path(arguments) => path::run(&arguments),
    }
}

fn main() -> ExitCode {
    let is_closed_pipe = |error: &anyhow::Error| {
        error.downcast_ref::<io::Error>().is_some_and(|e| e.kind() == io::ErrorKind::BrokenPipe)
    };
    match run(Arguments::parse()) {
        Err(error) if !is_closed_pipe(&error) => {
            say(format_args!("error: {error:#}"));
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}

/// Writes a line to standard error, with no control codes that a file may have put in it. Unlike
/// `eprintln`, it does not panic if that is closed.
fn say(message: impl std::fmt::Display) {
    writeln!(io::stderr(), "{}", lightmesh_levels::printable(&message.to_string())).ok();
}
