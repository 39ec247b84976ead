use lightmesh::*;

use crate::{cells, explored};

/// Saved by version 1 of the format. These files must open in every release: never remake them.
const WHOLE_V1: &[u8] = include_bytes!("whole-v1.fog");
const DELTA_V1: &[u8] = include_bytes!("delta-v1.fog");

/// The bytes with one changed, and their checksum made good.
fn altered(bytes: &[u8], at: usize, value: u8) -> Vec<u8> {
    let mut bytes = bytes[..bytes.len() - 4].to_vec();
    bytes[at] = value;
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    bytes
}

#[test]
fn version_1_opens() {
    let (hall, wing) = (Rect::new([-10, -3], [9, 4]), Rect::new([2, -12], [5, 11]));
    let mut fog = Fog::load(WHOLE_V1).unwrap();
    assert_eq!((fog.cell_size(), fog.remembered_area()), (0.125, 19.0 * 7.0));
    assert!(cells(0.125).map(Rect::center).all(|p| fog.remembers(p) == hall.contains(p)));
    // The delta adds the wing, and hides all that is left of x = −8.
    fog.apply(DELTA_V1).unwrap();
    let is_known = |p: Point| p.x > -8.0 && (hall.contains(p) || wing.contains(p));
    assert!(cells(0.125).map(Rect::center).all(|p| fog.remembers(p) == is_known(p)));
}

#[test]
fn a_save_is_small_and_comes_back_the_same() {
    for fog in [explored(1), explored(2), Fog::new(3.0).unwrap()] {
        let saved = fog.save();
        let loaded = Fog::load(&saved).unwrap();
        assert!(
            cells(0.1).all(|cell| loaded.remembers(cell.center()) == fog.remembers(cell.center()))
        );
        assert_eq!(loaded.save(), saved);
        // A bit for each cell of the scene would take 7,200 bytes.
        assert!(saved.len() < 2000, "{}", saved.len());
        let mut other = if fog.cell_size() == 0.1 { explored(9) } else { continue };
        other.apply(&saved).unwrap();
        assert!(other == fog);
    }
}

#[test]
fn deltas_keep_a_copy_in_step_and_a_missing_one_is_noticed() {
    let mut server = explored(5);
    let (mut client, mut late) = (Fog::load(&server.save()).unwrap(), server.clone());
    for step in 0..6 {
        let (mark, spot) = (server.revision(), Shape::circle([40 * (step / 2), 0], 9.0, 0.1));
        if step % 2 == 0 { server.reveal(&spot) } else { server.hide(&spot) }.unwrap();
        let delta = server.save_since(mark);
        client.apply(&delta).unwrap();
        assert!(client == server);
        assert_eq!(Fog::load(&delta).unwrap_err(), FogError::OnlyDelta.into());
        if step == 2 {
            let before = late.revision();
            assert_eq!(late.apply(&delta), Err(FogError::DeltaDoesNotFit.into()));
            assert_eq!(late.revision(), before);
        }
    }
    assert!(server.save_since(server.revision()).len() < 32);
}

#[test]
fn every_cut_and_every_flipped_bit_is_an_error() {
    let saved = explored(6).save();
    for at in 0..saved.len() {
        assert!(Fog::load(&saved[..at]).is_err());
        for bit in 0..8 {
            let mut damaged = saved.clone();
            damaged[at] ^= 1 << bit;
            assert!(Fog::load(&damaged).is_err());
        }
    }
    assert_eq!(Fog::load(b"{\"version\": 1}").unwrap_err(), FogError::NotFog.into());
    assert_eq!(Fog::load(&altered(&saved, 4, 2)).unwrap_err(), FogError::LaterVersion(2).into());
}

#[test]
fn damage_behind_a_good_checksum_never_gives_other_cells() {
    let (fog, saved) = (explored(7), explored(7).save());
    // From the fingerprint on: another cell size would be a sound file.
    for at in 14..saved.len() - 4 {
        let loaded = Fog::load(&altered(&saved, at, !saved[at]));
        assert!(loaded.is_err() || loaded.is_ok_and(|loaded| loaded == fog));
    }
}
