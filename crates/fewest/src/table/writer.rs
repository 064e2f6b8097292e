//! Writes a table.

use std::io::{self, BufWriter, Write};

use super::entries::Entries;
use super::header::Header;
use crate::atomic_file::AtomicFile;

pub fn write(new: AtomicFile, header: &Header, entries: &Entries) -> io::Result<()> {
    let (mut out, mut bytes) = (BufWriter::with_capacity(1 << 18, &new.file), Vec::new());
    out.write_all(&header.to_bytes())?;
    for (piece, words) in (0..).zip(entries.words.chunks(Header::PIECE)) {
        bytes.clear();
        bytes.extend(words.iter().flat_map(|word| word.to_le_bytes()));
        out.write_all(&bytes)?;
        out.write_all(&header.checksum(piece, &bytes))?;
    }
    out.into_inner()?;
    new.commit()
}
