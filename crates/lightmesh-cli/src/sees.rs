//! `lightmesh sees`.

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use lightmesh::Scene;
use lightmesh_levels::table::Row;
use lightmesh_levels::write::{csv_header, csv_row};

use crate::options::Sight;
use crate::{level, output, rows};

const COLUMNS: [&str; 4] = ["x1", "y1", "x2", "y2"];

/// Whether the first point of each pair sees the second.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// A CSV file with the columns x1, y1, x2 and y2, and optionally id, range, height1 and height2; - for standard input
    #[arg(long, value_name = "FILE")]
    pairs: PathBuf,
    #[command(flatten)]
    sight: Sight,
    /// Write to a .csv file [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    level: level::Arguments,
}

const EXAMPLES: &str = "\
Examples:
  lightmesh sees examples/temple.json --pairs examples/temple.pairs.csv";

pub fn run(arguments: &Arguments) -> Result<()> {
    let output = arguments.output.as_deref();
    output.map(|path| output::format(path, &[("csv", ())])).transpose()?;
    let level = arguments.level.read()?;
    let table =
        rows::open(&arguments.pairs, COLUMNS, ["range", "height1", "height2"], &arguments.level)?;
    let scene = arguments.level.scene(&level)?;
    let inputs = [arguments.level.inputs(), vec![&arguments.pairs]].concat();
    output::write(output, &inputs, |out| {
        csv_header(out, table.has_ids(), &[&COLUMNS[..], &["visible"]].concat())?;
        let answer = |text: &mut Vec<u8>, row: Row<4, 3>| {
            let word = if arguments.sees(&scene, row)? { "true" } else { "false" };
            Ok(csv_row(text, row.id, row.numbers, Some(word))?)
        };
        rows::stream(table, Vec::new, answer, |text| out.write_all(text.drain(..).as_slice()))
    })
}

impl Arguments {
    /// An option overrides its column.
    fn sees(&self, scene: &Scene, row: Row<4, 3>) -> Result<bool> {
        let ([x1, y1, x2, y2], [range, from, to]) = (row.numbers, row.extras);
        let eye = self.sight.eye(self.level.to_level([x1, y1])?, [range, from]);
        let height = eye.target_height.or(to).unwrap_or(eye.height);
        Ok(scene.sees_at_height(eye, self.level.to_level([x2, y2])?, height)?)
    }
}
