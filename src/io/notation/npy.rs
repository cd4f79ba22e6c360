//! NumPy's `.npy`: a header that is a Python dictionary, then the elements.

use std::io::Read;

use npyz::{DType, Endianness, NpyHeader, Order, TypeChar};

use crate::io::array::{Array, Element, Kind, damaged};
use crate::{Error, Result};

pub(in crate::io) const MAGIC: &[u8] = b"\x93NUMPY";

/// Every header written here has this length, so that one can replace another.
const HEADER_BYTES: usize = 128;

/// The header of an array with one or two dimensions, of a type such as `<u4`.
pub(in crate::io) fn header(descr: &str, shape: &[u64]) -> Vec<u8> {
    let sides: Vec<_> = shape.iter().map(u64::to_string).collect();
    let shape = sides.join(", ") + if shape.len() == 1 { "," } else { "" };
    let fields = format!("{{'descr': '{descr}', 'fortran_order': False, 'shape': ({shape}), }}");
    let text = format!("{fields:width$}\n", width = HEADER_BYTES - MAGIC.len() - 5);
    [MAGIC, &[1, 0], &(text.len() as u16).to_le_bytes(), text.as_bytes()].concat()
}

/// Reads the header. `length` is the file's, where it is known.
pub(in crate::io) fn open(
    name: &str,
    mut source: Box<dyn Read + Send>,
    length: Option<u64>,
) -> Result<Array> {
    // NumPy's own limit. The library would make room for any length that a file claims.
    const LONGEST_HEADER: u64 = 10_000;
    let unclear = || Error::unreadable(name, "the .npy header is damaged; save the file again");
    let mut bytes = Vec::new();
    let mut take = |bytes: &mut Vec<u8>, count: usize| {
        let start = bytes.len();
        bytes.resize(start + count, 0);
        source.read_exact(&mut bytes[start..]).map_err(|cause| damaged(name, cause))
    };
    take(&mut bytes, MAGIC.len() + 2)?;
    let width = if bytes[MAGIC.len()] == 1 { 2 } else { 4 };
    take(&mut bytes, width)?;
    let size = bytes.iter().rev().take(width).fold(0, |size, &byte| size << 8 | u64::from(byte));
    if size > LONGEST_HEADER {
        return Err(unclear());
    }
    let text = bytes.len();
    take(&mut bytes, size as usize)?;
    // The library's parser takes time that doubles with each brace, and lacks Python 2's `8L`.
    if bytes[text..].iter().filter(|byte| b"{[(".contains(byte)).count() > 12 {
        return Err(unread(name, "records"));
    }
    bytes[text..].iter_mut().filter(|byte| **byte == b'L').for_each(|byte| *byte = b' ');
    let header = NpyHeader::from_reader(&bytes[..]).map_err(|_| unclear())?;
    let DType::Plain(descr) = header.dtype() else { return Err(unread(name, "records")) };
    let kind = match descr.type_char() {
        TypeChar::Uint | TypeChar::Bool => Some(Kind::Unsigned),
        TypeChar::Int => Some(Kind::Signed),
        TypeChar::Float => Some(Kind::Float),
        TypeChar::Object => return Err(unread(name, "Python objects")),
        _ => None,
    };
    let is_big = descr.endianness() == Endianness::Big;
    let element = kind.and_then(|kind| Element::new(kind, descr.size_field() as usize, is_big));
    let element = element.ok_or_else(|| unread(name, &format!("type `{descr}`")))?;
    let stored = length.map(|length| length.saturating_sub(bytes.len() as u64));
    let shape = (header.shape(), header.order() == Order::Fortran);
    let mut array = Array::new(name, shape, element, source, stored)?;
    array.may_be_leaves =
        header.shape().len() == 2 && element.size <= 2 && descr.type_char() != TypeChar::Bool;
    Ok(array)
}

fn unread(name: &str, what: &str) -> Error {
    let mend = "save the columns with .astype('uint32')";
    Error::unreadable(name, format!("an array of {what} is not read; {mend}"))
}
