//! What comes in parts: the rows of a table, and the keys of a JSON object.

use std::mem::take;

use super::{Scanner, is_rule};
use crate::Result;
use crate::io::block::{Part, Shape};
use crate::io::hints::Note;
use crate::io::notation::csv::Table;
use crate::io::remarks::{Name, says_none};
use crate::io::spellings::plain;

impl Scanner {
    /// Takes a line, or with `is_continued` the next part of a long one.
    pub(in crate::io::text) fn scan(&mut self, text: &str, is_continued: bool) -> Result<()> {
        if !self.is_outside() || is_continued || text.trim().is_empty() || is_rule(text) {
            return self.scan_cells(text, is_continued);
        }
        if let Some(table) = &mut self.table
            && let Some(parts) = table.read(text, self.line)?
        {
            if let Some((line, _)) = self.header.take_if(|_| !parts.is_empty()) {
                self.blocks.boards.notes.add(table.note(line).map(Note::new));
                self.end_block()?;
            }
            return self.take_parts(parts);
        }
        let table = Table::new(text);
        // A comment may stand between a header and its first record.
        if table.is_some() || !text.starts_with('#') {
            self.drop_header()?;
        }
        if table.is_none() {
            return self.scan_cells(text, false);
        }
        (self.table, self.header) = (table, Some((self.line, text.into())));
        Ok(())
    }

    /// Scans a header that has no record under it as any other line.
    pub(in crate::io::text) fn drop_header(&mut self) -> Result<()> {
        let Some((line, text)) = self.header.take() else { return Ok(()) };
        let later = std::mem::replace(&mut self.line, line);
        let is_names = self.table.take().is_some_and(|table| table.names_rows());
        if is_names && self.blocks.boards.hints.notation.is_none() {
            self.end_block()?;
            self.blocks.boards.say(line, &text, true);
        } else if text != "row,column" {
            // That header alone is the table of a board without queens.
            self.scan_cells(&text, false)?;
        }
        self.line = later;
        Ok(())
    }

    /// Takes what a JSON object, a row of a table, a page or an array consists of.
    pub(in crate::io) fn take_parts(
        &mut self,
        parts: impl IntoIterator<Item = Part>,
    ) -> Result<()> {
        for part in parts {
            let (line, blocks) = (self.line, &mut self.blocks);
            match part {
                Part::Remark(text) => {
                    blocks.boards.say(line, &plain(&text), false);
                    if says_none(&text) {
                        blocks.boards.spare = Some(Shape::NoSolution.at(line));
                    }
                }
                Part::Value(name, text) => self.value(name, &text)?,
                Part::Row(cells) => self.push(cells, false, None)?,
                Part::Pair(pair) => {
                    self.push(pair.into(), false, None)?;
                    self.blocks.open.is_paired = true;
                }
                Part::List { columns, n, is_short } => {
                    self.end_block()?;
                    let said = &mut self.blocks.boards.said;
                    n.into_iter().for_each(|n| said.state_size(n));
                    if is_short {
                        (said.is_short_leaf, said.first) = (true, Some(1));
                    }
                    if self.blocks.long.is_some() {
                        self.blocks.boards.check_alone(line, true)?;
                    }
                    self.blocks.boards.add_list(columns, line)?;
                }
                Part::Start => {
                    self.end_block()?;
                    self.blocks.boards.settle(false)?;
                }
                Part::End => {
                    self.end_block()?;
                    self.blocks.boards.end_board(false)?;
                }
            }
        }
        Ok(())
    }

    /// Takes text in any notation, which stands under a key or in a field.
    fn value(&mut self, name: Name, text: &str) -> Result<()> {
        let outer = take(&mut self.brackets);
        if says_none(text) {
            self.end_block()?;
            self.blocks.add(Shape::NoSolution.at(self.line))?;
        } else {
            // Pairs that are objects of their own go on with one block.
            if self.blocks.name != name || !text.starts_with('(') {
                self.end_block()?;
            }
            (self.blocks.name, self.label) = (name, None);
            plain(text).lines().try_for_each(|text| self.scan_cells(text, false))?;
            self.check_brackets()?;
        }
        self.brackets = outer;
        // The array around objects that are pairs holds one board.
        if let Some(array) = self.brackets.last_mut() {
            array.height = 2;
        }
        Ok(())
    }
}
