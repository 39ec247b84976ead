//! `lightmesh sees`.

use std::path::PathBuf;

use anyhow::{Context, Result};
use lightmesh::{Eye, Point};
use lightmesh_levels::table::Row;
use lightmesh_levels::write::CsvRows;

use crate::{input, level, output};

/// Rows read at a time.
const BATCH: usize = 16_384;
const COLUMNS: [&str; 4] = ["x1", "y1", "x2", "y2"];

/// Whether the first point of each pair sees the second.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// A CSV file with the columns x1, y1, x2 and y2, and optionally id, height1 and height2; - for standard input
    #[arg(long, value_name = "FILE")]
    pairs: PathBuf,
    /// How far an eye sees [default: any distance]
    #[arg(long, value_name = "R", value_parser = input::length, allow_hyphen_values = true)]
    range: Option<f64>,
    /// How high the first points are, where the file does not say
    #[arg(long, value_name = "H", default_value = "0", value_parser = input::length, allow_hyphen_values = true)]
    eye_height: f64,
    /// How high the second points are, where the file does not say [default: as high as the first]
    #[arg(long, value_name = "H", value_parser = input::length, allow_hyphen_values = true)]
    target_height: Option<f64>,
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
    let mut table = input::table(&arguments.pairs, COLUMNS, ["height1", "height2"])?;
    let scene = arguments.level.scene(&arguments.level.read()?)?;
    let inputs = [arguments.level.inputs(), vec![&arguments.pairs]].concat();
    let place = |row: &Row<4, 2>| format!("{}:{}", arguments.pairs.display(), row.line);
    output::write(output, &inputs, |out| {
        let mut csv = CsvRows::new(out, table.has_ids(), &[&COLUMNS[..], &["visible"]].concat())?;
        loop {
            let rows: Vec<_> = table.by_ref().take(BATCH).collect::<Result<_, _>>()?;
            if rows.is_empty() {
                return Ok(());
            }
            let lines = rows.iter().map(|row| arguments.line(row).with_context(|| place(row)));
            let (lines, mut answers) =
                (lines.collect::<Result<Vec<_>>>()?, vec![false; rows.len()]);
            if let Err((index, error)) = scene.sees_each_into(&mut answers, |at| lines[at].clone())
            {
                return Err(error).context(place(&rows[index]));
            }
            for (row, sees) in rows.iter().zip(answers) {
                let word = if sees { "true" } else { "false" };
                csv.write(row.id.as_deref(), &row.numbers, word.as_bytes())?;
            }
        }
    })
}

impl Arguments {
    /// The eye, the target and the target's height.
    fn line(&self, row: &Row<4, 2>) -> Result<(Eye, Point, f64)> {
        let ([x1, y1, x2, y2], [from, to]) = (row.numbers, row.extras);
        let mut eye =
            Eye::at(self.level.to_level([x1, y1])?).height(from.unwrap_or(self.eye_height));
        eye.range = self.range;
        let height = to.or(self.target_height).unwrap_or(eye.height);
        Ok((eye, self.level.to_level([x2, y2])?, height))
    }
}
