//! Writes leaves or solutions as text, CSV, JSON Lines or the rows of a `.npy` array, on all threads.

mod encoder;
mod lines;
mod rows;

use std::io::{BufWriter, Seek, Write, sink};
use std::ops::ControlFlow::Continue;
use std::time::{Duration, Instant};

use encoder::Layout;
pub use encoder::LeafFormat;
pub use lines::Lines;
pub use rows::LeafRows;

use crate::job::in_order;
use crate::tree::Piece;
use crate::{AtomicFile, Context, LeafSelection, Result};

/// The pieces that a thread may encode ahead of the output. More keep it busy while a slow piece
/// is awaited, and each holds up to a few megabytes.
const PIECES_AHEAD: usize = 2;
/// Solutions are written in blocks, unless they come this slowly.
const SLOW: Duration = Duration::from_millis(1);

/// Writes the selected leaves to `out`, and returns their number.
///
/// ```
/// use queens::{LeafFormat, LeafKind, LeafSelection, Tree};
///
/// let first = LeafSelection::of(&Tree::classic(8)?).only(LeafKind::Complete).with_limit(1);
/// let mut csv = Vec::new();
/// queens::write_leaves(&first, LeafFormat::Csv, &mut csv, &Default::default())?;
/// assert_eq!(csv, b"step,length,complete,arrangement\n43,8,true,1 5 8 6 3 7 2 4\n");
/// # Ok::<(), queens::Error>(())
/// ```
pub fn write_leaves(
    selection: &LeafSelection,
    format: LeafFormat,
    mut out: impl Write + Send,
    cx: &Context,
) -> Result<u64> {
    Listing::new(selection, format, cx).stream(&mut out)
}

/// Writes the selected leaves to `file`, commits it, and returns their number. An array is written
/// faster than by [`write_leaves`], which has to count its rows first.
pub fn save_leaves(
    selection: &LeafSelection,
    format: LeafFormat,
    mut file: AtomicFile,
    cx: &Context,
) -> Result<u64> {
    let listing = Listing::new(selection, format, cx);
    let written = if format == LeafFormat::Npy && file.rewind().is_ok() {
        // The header holds the number of rows, so it is written again at the end.
        let rows = listing.write(0, &mut file)?;
        file.rewind()?;
        file.write_all(&listing.layout.header(rows))?;
        rows
    } else {
        listing.stream(&mut file)?
    };
    file.commit().map(|()| written)
}

struct Listing<'a> {
    selection: LeafSelection,
    layout: Layout,
    cx: &'a Context,
}

impl<'a> Listing<'a> {
    fn new(selection: &LeafSelection, format: LeafFormat, cx: &'a Context) -> Self {
        let selection = selection.clone();
        let selection = if format.has_steps() { selection } else { selection.without_steps() };
        let layout = Layout { format, n: selection.n() as usize, steps: selection.has_steps() };
        Self { selection, layout, cx }
    }

    /// A stream cannot go back, so the rows of an array are counted first.
    fn stream(&self, out: &mut (dyn Write + Send)) -> Result<u64> {
        let rows = match self.layout.format {
            LeafFormat::Npy if self.selection.is_of_solutions() => self.write(0, &mut sink())?,
            LeafFormat::Npy => {
                let pieces = self.selection.pieces(self.cx)?;
                pieces.map(|piece| Ok(piece?.leaves as u64)).sum::<Result<_>>()?
            }
            _ => 0,
        };
        self.write(rows, out)
    }

    /// The header, which may announce `rows`, is written once the selection is known to be sound.
    fn write(&self, rows: u64, out: &mut (dyn Write + Send)) -> Result<u64> {
        if self.selection.is_of_solutions() {
            return self.write_solutions(rows, out);
        }
        let pieces = self.selection.pieces(self.cx)?;
        out.write_all(&self.layout.header(rows))?;
        let encode = |piece: Result<Piece>, cx: &Context| {
            let piece = piece?;
            Ok((piece.leaves, self.layout.encode(&piece, cx.kernel())))
        };
        let mut written = 0;
        in_order(self.cx, pieces, PIECES_AHEAD, encode, |(leaves, bytes)| {
            out.write_all(&bytes)?;
            written += leaves as u64;
            self.cx.report("leaves written", written, None);
            Ok(Continue(()))
        })?;
        out.flush()?;
        Ok(written)
    }

    fn write_solutions(&self, rows: u64, out: &mut (dyn Write + Send)) -> Result<u64> {
        let (mut out, mut header) =
            (BufWriter::with_capacity(1 << 16, out), self.layout.header(rows));
        let (lines, mut flushed) = (Lines::new(self.layout.n, self.layout.format), None::<Instant>);
        let written = self.selection.encode_solutions(&lines, self.cx, &mut |bytes| {
            out.write_all(&std::mem::take(&mut header))?;
            out.write_all(bytes)?;
            if flushed.is_none_or(|then| then.elapsed() > SLOW) {
                out.flush()?;
                flushed = Some(Instant::now());
            }
            Ok(())
        })?;
        out.write_all(&header)?;
        out.flush()?;
        Ok(written as u64)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tree::Leaf;
    use crate::{LeafKind, Tree};

    fn plainly(leaf: &Leaf, Layout { format, n, steps }: Layout) -> Vec<u8> {
        let (step, length, complete) = (leaf.step(), leaf.columns().len(), leaf.is_complete());
        let list = leaf.to_string().replace(' ', ",");
        let fields = format!(r#""length":{length},"complete":{complete},"arrangement":[{list}]"#);
        match format {
            LeafFormat::Csv if steps => format!("{step},{length},{complete},{leaf}\n").into(),
            LeafFormat::Csv => format!("{length},{complete},{leaf}\n").into(),
            LeafFormat::Jsonl if steps => format!("{{\"step\":{step},{fields}}}\n").into(),
            LeafFormat::Jsonl => format!("{{{fields}}}\n").into(),
            LeafFormat::Text => format!("{leaf}{}\n", " .".repeat(n - length)).into(),
            LeafFormat::Npy => [leaf.columns(), &vec![0; n - length]].concat(),
        }
    }

    #[test]
    fn each_format_holds_the_enumerators_leaves() {
        let cx = Context::default().with_threads(2);
        for (n, limit, solutions) in
            [(1, 1, false), (10, 12_774, false), (10, 700, true), (64, 300, false)]
        {
            let leaves =
                Tree::classic(n).unwrap().leaves().filter(|leaf| !solutions || leaf.is_complete());
            let leaves: Vec<Leaf> = leaves.take(limit).collect();
            let all = LeafSelection::of(&Tree::classic(n).unwrap()).with_limit(limit as u128);
            let numbered = if solutions { all.only(LeafKind::Complete) } else { all };
            for format in [LeafFormat::Csv, LeafFormat::Jsonl, LeafFormat::Npy, LeafFormat::Text] {
                for selection in [numbered.clone(), numbered.clone().without_steps()] {
                    let layout = Layout { format, n: n as usize, steps: selection.has_steps() };
                    let mut expected = layout.header(limit as u64);
                    expected.extend(leaves.iter().flat_map(|leaf| plainly(leaf, layout)));
                    let mut out = Vec::new();
                    let written = write_leaves(&selection, format, &mut out, &cx).unwrap();
                    assert!(out == expected && written == limit as u64, "n = {n} {format:?}");
                }
            }
        }
    }
}
