//! Answers the rows of a table on every thread, and takes the answers in order.

use std::collections::VecDeque;
use std::fs::File;
use std::io;
use std::path::Path;
use std::sync::mpsc;
use std::time::Instant;

use anyhow::{Context, Result};
use lightmesh_levels::table::{Block, Row, Table};

use crate::level;
use crate::progress::{Progress, Watched};

/// A row may take 100 ns or a second, so blocks are sized to take about this long.
const BLOCK_SECONDS: f64 = 0.003;
const MOST_BLOCK_BYTES: usize = 1 << 17;
/// Blocks in hand for each thread, so that none waits for a slow one before it.
const BLOCKS_AHEAD: usize = 4;

/// Opens a CSV file, or standard input for `-`, for a level that has been read. Reading it drives a
/// progress bar.
pub fn open<const N: usize, const M: usize>(
    path: &Path,
    required: [&'static str; N],
    optional: [&'static str; M],
    level: &level::Arguments,
) -> Result<Table<'static, N, M>> {
    let unit = level.projection().map(|projection| projection.unit());
    if path == "-" {
        return Ok(Table::with_unit(
            "standard input".as_ref(),
            io::stdin(),
            required,
            optional,
            unit,
        )?);
    }
    let file = File::open(path).with_context(|| path.display().to_string())?;
    let progress = Progress::new(file.metadata()?.len());
    Ok(Table::with_unit(path, Watched(file, progress), required, optional, unit)?)
}

/// Calls `answer` for each row, to add to a `Batch`, and then `drain` on this thread for each batch
/// in the table's order. Batches are reused.
pub fn stream<Batch: Send, const N: usize, const M: usize>(
    mut table: Table<N, M>,
    new_batch: impl Fn() -> Batch,
    answer: impl Fn(&mut Batch, Row<N, M>) -> Result<()> + Sync,
    mut drain: impl FnMut(&mut Batch) -> io::Result<()>,
) -> Result<()> {
    let work = |block: Block<N, M>, mut batch: Batch| {
        let start = Instant::now();
        let outcome = block.for_each_row(|row| answer(&mut batch, row));
        // The next rows may be slower, so the size at most doubles.
        let growth = (BLOCK_SECONDS / start.elapsed().as_secs_f64()).min(2.0);
        (batch, outcome, MOST_BLOCK_BYTES.min((block.len() as f64 * growth) as usize))
    };
    let threads = rayon::current_num_threads();
    let ahead = if threads == 1 { 1 } else { BLOCKS_AHEAD * threads };
    let mut idle: Vec<Batch> = (0..ahead).map(|_| new_batch()).collect();
    let (mut running, mut bytes, mut has_ended) = (VecDeque::new(), 0, false);
    rayon::in_place_scope_fifo(|scope| {
        loop {
            while !has_ended && let Some(batch) = idle.pop() {
                let (block, (sender, receiver)) = (table.next_block(bytes)?, mpsc::sync_channel(1));
                has_ended = block.is_empty();
                running.push_back(receiver);
                // After a failure nobody is left to receive.
                let job = move || drop(sender.send(work(block, batch)));
                if threads == 1 { job() } else { scope.spawn_fifo(|_| job()) }
            }
            let Some(receiver) = running.pop_front() else { return Ok(()) };
            let (mut batch, outcome, next_bytes) = receiver.recv()?;
            drain(&mut batch)?;
            outcome?;
            idle.push(batch);
            bytes = next_bytes;
        }
    })
}
