//! Takes all but the pixels out of a JPEG or a WebP, which as a PNG would be ten times as large.

/// The file with only the segments that decode its picture, unless it is not sound.
pub(super) fn bare_jpeg(bytes: &[u8]) -> Option<Vec<u8>> {
    const START_OF_SCAN: u8 = 0xda;
    const END: u8 = 0xd9;
    const COMMENT: u8 = 0xfe;
    let (start, mut rest) = bytes.split_at_checked(2)?;
    let mut bare = start.to_vec();
    loop {
        let length = match *rest {
            [0xff, END, ..] => return Some([&bare, &rest[..2]].concat()),
            [0xff, 0xff, ..] => 1,
            [0xff, marker, high, low, ..] => {
                let mut length = 2 + usize::from(u16::from_be_bytes([high, low]));
                // Coded data runs on to a marker that is no restart and no stuffed byte.
                let ends_scan =
                    |pair: &[u8]| pair[0] == 0xff && !matches!(pair[1], 0 | 0xd0..=0xd7);
                if marker == START_OF_SCAN {
                    length += rest.get(length..)?.windows(2).position(ends_scan)?;
                }
                // Of the application segments only Adobe's is needed: it names the colour space.
                let is_adobe = marker == 0xee && length == 16;
                if is_adobe || !matches!(marker, 0xe0..=0xef | COMMENT) {
                    bare.extend(rest.get(..length)?);
                }
                length
            }
            _ => return None,
        };
        rest = rest.get(length..)?;
    }
}

/// The file with only the chunks of its one picture, unless it is animated or not sound.
pub(super) fn bare_webp(bytes: &[u8]) -> Option<Vec<u8>> {
    const HAS_ALPHA: u8 = 0x10;
    let (head, mut rest) = bytes.split_at_checked(12)?;
    let mut bare = head.to_vec();
    loop {
        let length = u32::from_le_bytes(*rest.get(4..)?.first_chunk()?) as usize;
        let chunk;
        (chunk, rest) = rest.split_at_checked(length.checked_add(8 + length % 2)?)?;
        match &chunk[..4] {
            b"VP8X" if length == 10 => {
                bare.extend([&chunk[..8], &[chunk[8] & HAS_ALPHA], &chunk[9..]].concat())
            }
            b"ALPH" => bare.extend(chunk),
            b"VP8 " | b"VP8L" => {
                bare.extend(chunk);
                let size = bare.len() as u32 - 8;
                bare[4..8].copy_from_slice(&size.to_le_bytes());
                return Some(bare);
            }
            _ => {}
        }
    }
}
