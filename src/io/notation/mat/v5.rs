//! MAT versions 5, 6 and 7: a list of tagged elements, each perhaps compressed with zlib.

use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom};

use flate2::read::ZlibDecoder;

use super::{Choice, VARIABLE, Variable, choose, invalid};
use crate::Result;
use crate::io::array::{Array, Element, Kind, cut_short, damaged};

const HEADER_BYTES: u64 = 128;
const INT8: u32 = 1;
const INT32: u32 = 5;
const UINT32: u32 = 6;
const MATRIX: u32 = 14;
const COMPRESSED: u32 = 15;
const INT32_CLASS: u32 = 12;
const UINT32_CLASS: u32 = 13;
const COMPLEX: u32 = 0x800;

/// The most columns that leave a variable, with its tags, under 2 GiB.
pub(crate) const LARGEST: u32 = (1 << 29) - 32;

/// What stands before and after the `n` words of a 1 by n row of int32 or uint32.
pub(in crate::io) fn frame(n: u32, kind: Kind) -> (Vec<u8>, &'static [u8]) {
    let (class, code) =
        if kind == Kind::Signed { (INT32_CLASS, INT32) } else { (UINT32_CLASS, UINT32) };
    let words =
        |words: &[u32]| words.iter().flat_map(|word| word.to_le_bytes()).collect::<Vec<_>>();
    let padding: &[u8] = if n % 2 == 1 { &[0; 4] } else { &[] };
    let matrix = [
        words(&[UINT32, 8, class, 0, INT32, 8, 1, n, INT8, VARIABLE.len() as u32]),
        format!("{VARIABLE:\0<8}").into(),
        words(&[code, 4 * n]),
    ]
    .concat();
    let text = format!("{:116}\0\0\0\0\0\0\0\0\0\x01IM", "MATLAB 5.0 MAT-file, written by queens");
    let tag = words(&[MATRIX, (matrix.len() + padding.len()) as u32 + 4 * n]);
    ([text.into(), tag, matrix].concat(), padding)
}

pub(in crate::io) fn open(
    name: &str,
    mut file: File,
    big_endian: bool,
    choice: &mut Choice,
) -> Result<Array> {
    let fail = |cause| damaged(name, cause);
    let length = file.seek(SeekFrom::End(0)).map_err(fail)?;
    let mut variables = Vec::new();
    let mut at = HEADER_BYTES;
    while at < length {
        let (mut stream, size) = Stream::at(&file, at, big_endian).map_err(fail)?;
        if size > length - at - 8 {
            return Err(cut_short(name, size, length - at - 8));
        }
        let (variable, _) = stream.variable(at).map_err(fail)?;
        // The variable without a name is MATLAB's own.
        variables.extend(Some(variable).filter(|variable| !variable.name.is_empty()));
        at += 8 + size;
    }
    let at = choose(name, variables, choice)?;
    let (mut stream, _) = Stream::at(&file, at, big_endian).map_err(fail)?;
    let (_, shape) = stream.variable(at).map_err(fail)?;
    let (code, size) = stream.tag().map_err(fail)?;
    // MATLAB stores whole doubles in the narrowest type that holds them.
    let (kind, bytes) = match code {
        1 | 3 | 5 => (Kind::Signed, 1 << (code / 2)),
        2 | 4 | 6 => (Kind::Unsigned, 1 << (code / 2 - 1)),
        7 => (Kind::Float, 4),
        9 => (Kind::Float, 8),
        12 => (Kind::Signed, 8),
        13 => (Kind::Unsigned, 8),
        _ => return Err(fail(invalid("an unknown type of element"))),
    };
    let element = Element::new(kind, bytes, big_endian).expect("these sizes are read");
    Array::new(name, (&shape, true), element, stream.source, Some(size.into()))
}

struct Stream {
    source: Box<dyn Read + Send>,
    big_endian: bool,
}

impl Stream {
    /// The inside of the variable at an offset, and the bytes that it takes in the file.
    fn at(file: &File, at: u64, big_endian: bool) -> io::Result<(Self, u64)> {
        let mut file = file.try_clone()?;
        file.seek(SeekFrom::Start(at))?;
        let mut stream = Self { source: Box::new(BufReader::new(file)), big_endian };
        let (mut code, size) = (stream.word()?, stream.word()?.into());
        stream.source = Box::new(stream.source.take(size));
        if code == COMPRESSED {
            stream.source = Box::new(ZlibDecoder::new(stream.source));
            (code, _) = (stream.word()?, stream.word()?);
        }
        if code == MATRIX {
            Ok((stream, size))
        } else {
            Err(invalid("no variable where one is due"))
        }
    }

    fn value(&self, bytes: [u8; 4]) -> u32 {
        if self.big_endian { u32::from_be_bytes(bytes) } else { u32::from_le_bytes(bytes) }
    }

    fn word(&mut self) -> io::Result<u32> {
        let mut bytes = [0; 4];
        self.source.read_exact(&mut bytes)?;
        Ok(self.value(bytes))
    }

    /// An element's type and size. One of up to four bytes packs both into one word.
    fn tag(&mut self) -> io::Result<(u32, u32)> {
        let first = self.word()?;
        Ok(if first >> 16 == 0 { (first, self.word()?) } else { (first & 0xffff, first >> 16) })
    }

    /// The bytes of a short element, such as a name.
    fn short(&mut self) -> io::Result<Vec<u8>> {
        let first = self.word()?;
        let (size, padded) = match first >> 16 {
            0 => self.word().map(|size| (size, u64::from(size).next_multiple_of(8)))?,
            size => (size, 4),
        };
        if size > 4096 {
            return Err(invalid("an overlong name or shape"));
        }
        let mut bytes = vec![0; padded as usize];
        self.source.read_exact(&mut bytes)?;
        bytes.truncate(size as usize);
        Ok(bytes)
    }

    /// Reads up to the variable's elements, and gives its shape too.
    fn variable(&mut self, at: u64) -> io::Result<(Variable<u64>, Vec<u64>)> {
        const OPAQUE_CLASS: u32 = 17;
        let flags = self.short()?.first_chunk().map_or(0, |&bytes| self.value(bytes));
        let unread = match flags & 0xff {
            6..=15 if flags & COMPLEX == 0 => None,
            6..=15 => Some("complex"),
            1 => Some("a cell array"),
            2 => Some("a struct"),
            4 => Some("text"),
            5 => Some("sparse"),
            _ => Some("an object"),
        };
        let sides = if flags & 0xff == OPAQUE_CLASS { Vec::new() } else { self.short()? };
        let shape: Vec<u64> =
            sides.as_chunks().0.iter().map(|&side| self.value(side).into()).collect();
        let name = String::from_utf8_lossy(&self.short()?).into_owned();
        let scalar = shape.iter().all(|&side| side <= 1);
        Ok((Variable { name, unread, scalar, place: at }, shape))
    }
}
