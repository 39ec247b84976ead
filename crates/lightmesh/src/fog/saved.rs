//! The saved form. Every later release must read it; `docs/fog.md` gives the layout.

use std::sync::{Mutex, MutexGuard, PoisonError};

use foldhash::HashMap;
use miniz_oxide::deflate::compress_to_vec;
use miniz_oxide::inflate::decompress_to_vec_with_limit;

use super::Fog;
use super::stencil::REACH;
use super::tiles::{Key, MAX_TILES, SIDE, Tile, Tiles};
use crate::base::{Error, FogError};

const MAGIC: &[u8; 4] = b"LMFG";
const VERSION: u8 = 1;
const WHOLE: u8 = 0;
const DELTA: u8 = 1;
/// The bytes of one tile: its column and row, then its rows of cells.
const RECORD: usize = 8 + 8 * SIDE;
/// Level 6 takes three times as long, and saves 7% more.
const COMPRESSION: u8 = 4;

struct Saved {
    is_delta: bool,
    cell: f64,
    /// The fingerprint of the whole fog that saved it.
    fingerprint: u32,
    tiles: Vec<(Key, Tile)>,
}

impl Fog {
    /// All that is remembered, as bytes for [`Self::load`]. The current views are not saved.
    pub fn save(&self) -> Vec<u8> {
        self.encode(WHOLE, self.tiles.filled().collect())
    }

    /// What has changed since [`Self::revision`] gave `revision`, as bytes for [`Self::apply`].
    pub fn save_since(&self, revision: u64) -> Vec<u8> {
        self.encode(DELTA, self.tiles.since(revision).collect())
    }

    /// Reads what [`Self::save`] wrote, in this release or an earlier one.
    ///
    /// # Errors
    /// The bytes are damaged, are a delta, or come from a later version of the format.
    pub fn load(bytes: &[u8]) -> Result<Self, Error> {
        let saved = decode(bytes)?;
        if saved.is_delta {
            return Err(FogError::OnlyDelta.into());
        }
        let mut fog = Self::new(saved.cell)?;
        fog.adopt(saved)?;
        Ok(fog)
    }

    /// Makes this fog remember just what the one that saved `bytes` did, from a whole save or a
    /// delta. To pool what two players know, use [`Self::merge`].
    ///
    /// # Errors
    /// The bytes are damaged, their cell size differs, or they are a delta and an earlier one is
    /// missing. Nothing changes.
    pub fn apply(&mut self, bytes: &[u8]) -> Result<(), Error> {
        Ok(self.adopt(decode(bytes)?)?)
    }

    fn adopt(&mut self, saved: Saved) -> Result<(), FogError> {
        let Saved { is_delta, cell, fingerprint: wanted, mut tiles } = saved;
        self.check_cell(cell)?;
        let given = fingerprint(tiles.iter().map(|(key, tile)| (*key, tile)));
        if is_delta {
            let replaced = tiles.iter().filter_map(|&(key, _)| Some((key, self.tiles.get(key)?)));
            let kept = self.fingerprint.of(&self.tiles).wrapping_sub(fingerprint(replaced));
            if given.wrapping_add(kept) != wanted {
                return Err(FogError::DeltaDoesNotFit);
            }
        } else if given == wanted {
            let is_replaced = |key: Key| tiles.binary_search_by_key(&key, |&(key, _)| key).is_ok();
            let others = self.tiles.filled().filter(|&(key, _)| !is_replaced(key));
            let wiped: Vec<_> = others.map(|(key, _)| (key, [0; SIDE])).collect();
            tiles.extend(wiped);
        } else {
            return Err(FogError::Damaged("its cells do not match its fingerprint"));
        }
        self.check_room(tiles.iter().map(|&(key, _)| key))?;
        tiles.iter().for_each(|(key, tile)| self.tiles.combine(*key, tile, |_, new| new));
        Ok(())
    }

    fn encode(&self, kind: u8, mut tiles: Vec<(Key, &Tile)>) -> Vec<u8> {
        tiles.sort_unstable_by_key(|&(key, _)| key);
        let records: Vec<_> = tiles.iter().map(|&(key, tile)| record(key, tile)).collect();
        let mut bytes = [
            &MAGIC[..],
            &[VERSION, kind],
            &self.cell.to_le_bytes(),
            &self.fingerprint.of(&self.tiles).to_le_bytes(),
            &compress_to_vec(records.as_flattened(), COMPRESSION),
        ]
        .concat();
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }
}

/// Each row is stored as its difference from the last, which leaves only outlines to compress.
fn record([x, y]: Key, tile: &Tile) -> [u8; RECORD] {
    let mut bytes = [0; RECORD];
    let (key, rows) = bytes.split_at_mut(8);
    key.copy_from_slice([x.to_le_bytes(), y.to_le_bytes()].as_flattened());
    let befores = [0].iter().chain(tile);
    for ((bytes, row), before) in rows.as_chunks_mut().0.iter_mut().zip(tile).zip(befores) {
        *bytes = (row ^ before).to_le_bytes();
    }
    bytes
}

fn read_record(bytes: &[u8; RECORD]) -> (Key, Tile) {
    let (key, rows) = (bytes.as_chunks::<4>().0, bytes[8..].as_chunks::<8>().0);
    let mut row = 0;
    let tile = std::array::from_fn(|index| {
        row ^= u64::from_le_bytes(rows[index]);
        row
    });
    ([key[0], key[1]].map(i32::from_le_bytes), tile)
}

/// A sum, so that it depends on no order and a part's share can be swapped for another's.
fn fingerprint<'a>(tiles: impl Iterator<Item = (Key, &'a Tile)>) -> u32 {
    let filled = tiles.filter(|(_, tile)| **tile != [0; SIDE]);
    filled.map(|(key, tile)| crc32fast::hash(&record(key, tile))).fold(0, u32::wrapping_add)
}

/// The [`fingerprint`] of a whole fog. It catches up when asked, so a delta costs only its tiles.
#[derive(Debug, Default)]
pub(super) struct Fingerprint(Mutex<Tally>);

#[derive(Clone, Debug, Default)]
struct Tally {
    revision: u64,
    sum: u32,
    shares: HashMap<Key, u32>,
}

impl Fingerprint {
    fn of(&self, tiles: &Tiles) -> u32 {
        let Tally { revision, sum, shares } = &mut *self.tally();
        for (key, tile) in tiles.since(std::mem::replace(revision, tiles.revision())) {
            let share = fingerprint([(key, tile)].into_iter());
            *sum = sum.wrapping_add(share).wrapping_sub(shares.insert(key, share).unwrap_or(0));
        }
        *sum
    }

    fn tally(&self) -> MutexGuard<'_, Tally> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Clone for Fingerprint {
    fn clone(&self) -> Self {
        Self(Mutex::new(self.tally().clone()))
    }
}

fn decode(bytes: &[u8]) -> Result<Saved, FogError> {
    const SHORT: FogError = FogError::Damaged("it is cut short");
    if !bytes.starts_with(MAGIC) {
        return Err(FogError::NotFog);
    }
    let (checked, checksum) = bytes.split_last_chunk().ok_or(SHORT)?;
    if crc32fast::hash(checked) != u32::from_le_bytes(*checksum) {
        return Err(FogError::Damaged(
            "its checksum does not match, so it was cut short or altered",
        ));
    }
    let (&[_, _, _, _, version, kind], rest) = checked.split_first_chunk().ok_or(SHORT)?;
    if version > VERSION {
        return Err(FogError::LaterVersion(version));
    }
    let (cell, rest) = rest.split_first_chunk().ok_or(SHORT)?;
    let (fingerprint, packed) = rest.split_first_chunk().ok_or(SHORT)?;
    let cell = f64::from_le_bytes(*cell);
    if version == 0 || kind > DELTA || Fog::new(cell).is_err() {
        return Err(FogError::Damaged("its header has a value that no release writes"));
    }
    let unpacked = decompress_to_vec_with_limit(packed, MAX_TILES * RECORD + 1)
        .map_err(|_| FogError::Damaged("its cells do not unpack within the size limit"))?;
    let (records, rest) = unpacked.as_chunks();
    let tiles: Vec<_> = records.iter().map(read_record).collect();
    let is_in_reach = |index: &i32| f64::from(*index).abs() <= REACH / SIDE as f64 + 1.0;
    let is_sound =
        tiles.is_sorted_by(|a, b| a.0 < b.0) && tiles.iter().all(|t| t.0.iter().all(is_in_reach));
    if !rest.is_empty() || !is_sound {
        return Err(FogError::Damaged("its tiles are incomplete, out of order or out of range"));
    }
    Ok(Saved {
        is_delta: kind == DELTA,
        cell,
        fingerprint: u32::from_le_bytes(*fingerprint),
        tiles,
    })
}
