//! The one Exif tag that changes what a picture shows.

const ORIENTATION: usize = 0x112;
const ENTRY_BYTES: usize = 12;

/// The orientation, from 1 to 8, in the first directory of Exif data.
pub fn orientation(exif: &[u8]) -> Option<u8> {
    let number = |at: usize, len: usize| {
        let (bytes, append) = (exif.get(at..)?.get(..len)?.iter(), |sum, &byte| sum << 8 | usize::from(byte));
        Some(if exif.starts_with(b"II") { bytes.rev().fold(0, append) } else { bytes.fold(0, append) })
    };
    let directory = number(4, 4)?;
    let mut entries = (0..number(directory, 2)?).map(|index| directory + 2 + index * ENTRY_BYTES);
    let entry = entries.find(|&entry| number(entry, 2) == Some(ORIENTATION))?;
    number(entry + 8, 2).filter(|value| (1..=8).contains(value)).map(|value| value as u8)
}

#[test]
fn either_byte_order_is_read() {
    assert_eq!(orientation(b"MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0"), Some(6));
    assert_eq!(orientation(b"II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0\x08\0\0\0"), Some(8));
    assert_eq!(orientation(b"II*\0\xFF\0\0\0"), None);
}
