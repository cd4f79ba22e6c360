//! A long HDF5 vector, chunk by chunk.
//!
//! The library reads windows of the first dimension only, and a MATLAB column is one such window.
//! So it is asked only where the chunks lie, and they are unpacked here.

use std::fs::File;
use std::io::{self, Cursor, Read, Seek, SeekFrom};

use flate2::read::ZlibDecoder;
use hdf5_pure::Chunk;

use super::invalid;

const DEFLATE: u16 = 1;
const SHUFFLE: u16 = 2;
const FLETCHER32: u16 = 3;
pub(super) const FILTERS: [u16; 3] = [DEFLATE, SHUFFLE, FLETCHER32];

/// The bytes of a vector that is stored in chunks.
pub(super) struct Chunks {
    file: File,
    /// Those still to be read, the next one last.
    chunks: Vec<Chunk>,
    filters: Vec<u16>,
    /// The bytes of an element, and of a chunk.
    size: usize,
    stride: u64,
    /// The elements in the chunks before the next.
    done: u64,
    unpacked: Cursor<Vec<u8>>,
}

impl Chunks {
    pub(super) fn new(
        file: File,
        mut chunks: Vec<Chunk>,
        filters: Vec<u16>,
        size: usize,
        stride: u64,
    ) -> Self {
        chunks.sort_by(|a, b| b.offset.cmp(&a.offset));
        Self { file, chunks, filters, size, stride, done: 0, unpacked: Cursor::default() }
    }

    fn unpack(&mut self, chunk: &Chunk) -> io::Result<Vec<u8>> {
        let all = |source: &mut dyn Read, most: u64| {
            let mut bytes = Vec::with_capacity(most.min(1 << 23) as usize);
            source.take(most).read_to_end(&mut bytes).map(|_| bytes)
        };
        self.file.seek(SeekFrom::Start(chunk.address))?;
        let mut bytes = all(&mut self.file, chunk.storage_size)?;
        for (&filter, bit) in self.filters.iter().zip(0..32).rev() {
            match filter {
                _ if chunk.filter_mask >> bit & 1 == 1 => {}
                DEFLATE => bytes = all(&mut ZlibDecoder::new(&bytes[..]), self.stride + 8)?,
                FLETCHER32 => bytes.truncate(bytes.len().saturating_sub(4)),
                _ => {
                    // All first bytes come first, then all second bytes, and so on.
                    let (planes, count) = (bytes.clone(), bytes.len() / self.size);
                    for (at, plane) in planes.chunks_exact(count.max(1)).take(self.size).enumerate()
                    {
                        let places = bytes.iter_mut().skip(at).step_by(self.size);
                        places.zip(plane).for_each(|(place, &byte)| *place = byte);
                    }
                }
            }
        }
        if chunk.offset.iter().max() != Some(&self.done) || bytes.len() as u64 != self.stride {
            return Err(invalid(format!("no whole chunk at element {}", self.done + 1)));
        }
        self.done += self.stride / self.size as u64;
        Ok(bytes)
    }
}

impl Read for Chunks {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        if self.unpacked.position() == self.unpacked.get_ref().len() as u64
            && let Some(chunk) = self.chunks.pop()
        {
            self.unpacked = Cursor::new(self.unpack(&chunk)?);
        }
        self.unpacked.read(out)
    }
}
