//! MAT version 7.3, which is HDF5 with the dimensions in reverse.

use std::fs::File;
use std::io::{Cursor, Read, Seek, SeekFrom, Write};
use std::sync::{Mutex, PoisonError};

use hdf5_pure::mat::{Block, DataProducer, MatBuilder, MatError, Options};
use hdf5_pure::{Dataset, Datatype, DatatypeByteOrder, FormatError, Layout, ReadSeekSource};

use super::chunks::{Chunks, FILTERS};
use super::{Choice, VARIABLE, Variable, choose, invalid};
use crate::board::columns::Columns;
use crate::io::array::{Array, Element, Kind, cut_short, damaged};
use crate::{Error, Result};

/// An array of up to this many bytes is read whole, by the library.
const SMALL: u64 = 1 << 23;
const LARGEST_CHUNK: u64 = 1 << 30;

/// Writes a 1 by n row of int32 or uint32.
pub(in crate::io) fn write(
    out: &mut dyn Write,
    n: u32,
    kind: Kind,
    columns: Box<dyn Columns>,
) -> Result<()> {
    let mut builder = MatBuilder::new(Options::default());
    let producer = Producer(Mutex::new((columns, Vec::new(), 0)));
    let (shape, producer) = ([1, n as usize], Box::new(producer));
    let staged = match kind {
        Kind::Signed => builder.write_blocks::<i32>(VARIABLE, &shape, producer),
        _ => builder.write_blocks::<u32>(VARIABLE, &shape, producer),
    };
    staged.map(drop).and_then(|()| builder.finish_to(out)).map_err(|error| match error {
        MatError::Io(source) | MatError::Hdf5(hdf5_pure::Error::Io(source)) => source.into(),
        MatError::Source(source) => source.downcast().map_or_else(Error::Other, |ours| *ours),
        other => Error::Other(other.to_string().into()),
    })
}

/// The stream, its latest piece, and how much of that is written.
struct Producer(Mutex<(Box<dyn Columns>, Vec<u32>, usize)>);

impl DataProducer for Producer {
    fn block_bytes(&self, block: Block, out: &mut Vec<u8>) -> Result<(), MatError> {
        let (columns, piece, used) = &mut *self.0.lock().unwrap_or_else(PoisonError::into_inner);
        while out.len() < block.len() {
            if *used == piece.len() {
                columns.next(piece).map_err(MatError::from_source)?;
                *used = 0;
            }
            let count = (piece.len() - *used).min((block.len() - out.len()) / 4);
            if count == 0 {
                break;
            }
            out.extend(piece[*used..][..count].iter().flat_map(|column| column.to_le_bytes()));
            *used += count;
        }
        Ok(())
    }
}

pub(in crate::io) fn open(name: &str, mut file: File, choice: &mut Choice) -> Result<Array> {
    let fail = |error| refusal(name, error);
    let length = file.seek(SeekFrom::End(0)).map_err(|e| damaged(name, e))?;
    let source = ReadSeekSource::new(file.try_clone().map_err(|e| damaged(name, e))?);
    let hdf5 = hdf5_pure::File::from_source(source.map_err(|e| fail(e.into()))?).map_err(fail)?;
    let variables = variables(&hdf5).map_err(fail)?;
    let Some((dataset, mut shape, element)) = choose(name, variables, choice)? else {
        unreachable!("a variable without numbers is not chosen");
    };
    let unread = |what: &str| {
        let mend = "save it again with gzip in small chunks, or with no compression";
        Error::unreadable(name, format!("{what} is not read; {mend}"))
    };
    let bytes = |shape: &[u64]| shape.iter().fold(element.size as u64, |b, &s| b.saturating_mul(s));
    let (source, stored): (Box<dyn Read + Send>, _) = match dataset.layout().map_err(fail)? {
        Layout::Contiguous { address: Some(address), size } => {
            file.seek(SeekFrom::Start(address)).map_err(|e| damaged(name, e))?;
            (Box::new(file), Some(size.min(length.saturating_sub(address))))
        }
        Layout::Chunked { chunk_shape, .. } if bytes(&chunk_shape) > LARGEST_CHUNK => {
            return Err(unread("a chunk of over 1 GiB"));
        }
        _ if bytes(&shape) <= SMALL => {
            let raw = dataset.read_raw().map_err(fail)?;
            (Box::new(Cursor::new(raw)), None)
        }
        Layout::Chunked { chunk_shape, .. } => {
            let filters = dataset.filters();
            if let Some(id) = filters.iter().find(|id| !FILTERS.contains(id)) {
                return Err(unread(&format!("a long vector under HDF5's filter {id}")));
            }
            let is_line = |shape: &[u64]| shape.iter().filter(|&&side| side > 1).count() <= 1;
            if !is_line(&shape) || !is_line(&chunk_shape) {
                return Err(unread("a large matrix in chunks"));
            }
            let chunks = dataset.chunks().map_err(fail)?;
            let end =
                chunks.iter().map(|chunk| chunk.address.saturating_add(chunk.storage_size)).max();
            if let Some(end) = end.filter(|&end| end > length) {
                return Err(cut_short(name, end, length));
            }
            let (size, stride) = (element.size, bytes(&chunk_shape));
            let stored = stride.saturating_mul(chunks.len() as u64);
            (Box::new(Chunks::new(file, chunks, filters, size, stride)), Some(stored))
        }
        _ => return Err(unread("a dataset with no storage in the file")),
    };
    // MATLAB's dimensions stand in reverse, and a plain HDF5 file's as they are.
    let from_matlab = dataset.attrs().is_ok_and(|attrs| attrs.contains_key("MATLAB_class"));
    if from_matlab {
        shape.reverse();
    }
    Array::new(name, (&shape, from_matlab), element, source, stored)
}

/// Tells what is valid, but beyond the library, from what is damaged.
fn refusal(name: &str, error: hdf5_pure::Error) -> Error {
    use FormatError::*;
    match error {
        hdf5_pure::Error::Format(
            cause @ (UnsupportedVersion(_)
            | UnsupportedMessage(_)
            | UnsupportedFileSpaceInfoVersion(_)
            | UnsupportedFilteredHeapObject
            | UnsupportedVirtualLayout
            | UnsupportedExternalStorage
            | UnsupportedSohmReference
            | UnsupportedFilter(_)
            | UnsupportedZfp(_)
            | UnsupportedFillValueVersion(_)),
        ) => {
            let mend = "save the vector alone, with gzip or no compression";
            Error::unreadable(name, format!("this kind of HDF5 is not read ({cause}); {mend}"))
        }
        other => damaged(name, invalid(other.to_string())),
    }
}

type Numbers = Option<(Dataset, Vec<u64>, Element)>;

fn variables(file: &hdf5_pure::File) -> Result<Vec<Variable<Numbers>>, hdf5_pure::Error> {
    let mut variables = Vec::new();
    for name in file.root().datasets()? {
        let dataset = file.dataset(&name)?;
        let (shape, attrs) = (dataset.shape()?, dataset.attrs()?);
        let big = |order| order == DatatypeByteOrder::BigEndian;
        let element = match dataset.datatype()? {
            Datatype::FixedPoint { size, byte_order, layout } => {
                let kind = if layout.signed { Kind::Signed } else { Kind::Unsigned };
                Element::new(kind, size as usize, big(byte_order))
            }
            Datatype::FloatingPoint { size, byte_order, .. } => {
                Element::new(Kind::Float, size as usize, big(byte_order))
            }
            _ => None,
        };
        let unread = match attrs.get("MATLAB_class").and_then(|class| class.as_str()) {
            Some("char") => Some("text"),
            Some("cell") => Some("a cell array"),
            _ if attrs.contains_key("MATLAB_empty") => Some("empty"),
            _ if attrs.contains_key("MATLAB_object_decode") => Some("an object"),
            _ => element.is_none().then_some("of no real number type"),
        };
        let scalar = shape.iter().all(|&side| side <= 1);
        let place = element.map(|element| (dataset, shape, element));
        variables.push(Variable { name, unread, scalar, place });
    }
    // The groups whose names start with # are MATLAB's own.
    let groups = file.root().groups()?.into_iter().filter(|name| !name.starts_with('#'));
    let unread = Some("a struct or a sparse matrix");
    variables.extend(groups.map(|name| Variable { name, unread, scalar: false, place: None }));
    Ok(variables)
}
