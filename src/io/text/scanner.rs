//! Tells cells from remarks, line by line.
//!
//! A line is cut at byte offsets: each run of cells goes to the [`Blocks`], and all the text between
//! two such runs goes to the remarks. So no number can be lost between the two.
//!
//! A run is a stretch of tokens with no word or bracket in it. It is cells if nothing but brackets
//! is around it, or if it is long enough to be a board. A short run beside a word is that word's
//! value, as in `n = 8`.

use std::mem::take;
use std::ops::Range;

use super::blocks::Blocks;
use super::rows::{after_label, cells, comment_start, is_rule, numbering, rows_of, unbox};
use crate::Result;
use crate::io::block::{Part, Row, Shape, number, refuse, refuse_cell};
use crate::io::hints::Note;
use crate::io::notation::csv::Table;
use crate::io::notation::{none, packed, pairs};
use crate::io::remarks::{Name, Said, says_none};
use crate::io::tokens::Token::{self, *};
use crate::io::tokens::{plain, split};

/// No notation nests its brackets deeper.
const MOST_BRACKETS: usize = 64;

struct Bracket {
    sign: char,
    /// 1 if it has held cells, 2 if it has held brackets that did, and so on.
    height: u32,
    rows: usize,
}

/// The line that is being scanned.
struct Line<'a> {
    text: &'a str,
    /// The byte at which each token starts.
    starts: &'a [usize],
    /// The bytes before this one have gone to the blocks or to the remarks.
    done: usize,
    has_words: bool,
}

impl<'a> Line<'a> {
    /// The text before a token that has not been taken yet.
    fn before(&self, token: usize) -> &'a str {
        &self.text[self.done..self.starts[token].max(self.done)]
    }
}

#[derive(Default)]
pub(in crate::io) struct Scanner {
    pub(in crate::io) blocks: Blocks,
    pub(super) line: u32,
    brackets: Vec<Bracket>,
    pub(super) table: Option<Table>,
    /// The table's header with its line, until a record shows that it is one.
    header: Option<(u32, String)>,
    /// The label that waits for cells, with what it calls them; and the label of the block.
    label: Option<(Token, Name)>,
    block_label: Option<Token>,
    /// Whether the next cells go on with the last row.
    joins: bool,
    /// The rows, or the squares, that this line has given.
    rows_in_line: usize,
    ends_in_separator: bool,
}

impl Scanner {
    pub(super) fn is_outside(&self) -> bool {
        self.brackets.is_empty()
    }

    /// Takes a line, or with `is_continued` the next part of a long one.
    pub(super) fn scan(&mut self, text: &str, is_continued: bool) -> Result<()> {
        if !self.is_outside() || is_continued || text.trim().is_empty() || is_rule(text) {
            return self.scan_cells(text, split(text), is_continued);
        }
        let mut parts = Vec::new();
        if let Some(table) = &mut self.table
            && table.read(text, self.line, &mut parts)?
        {
            if let Some((line, _)) = self.header.take_if(|_| !parts.is_empty()) {
                self.blocks.boards.notes.add(table.note(line).map(Note::new));
                self.end_block()?;
            }
            return self.take_parts(parts);
        }
        let (tokens, starts) = split(text);
        let table = Table::new(text, &tokens);
        if table.is_some() || comment_start(&tokens, self.line)? > 0 {
            self.drop_header()?;
        }
        if table.is_none() {
            return self.scan_cells(text, (tokens, starts), false);
        }
        (self.table, self.header) = (table, Some((self.line, text.into())));
        Ok(())
    }

    /// Scans a header that has no record under it as any other line.
    pub(super) fn drop_header(&mut self) -> Result<()> {
        let Some((line, text)) = self.header.take() else { return Ok(()) };
        let later = std::mem::replace(&mut self.line, line);
        self.table = None;
        // The table of a board without queens is only its header.
        if text != "row,column" {
            self.scan_cells(&text, split(&text), false)?;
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
                    blocks.boards.spare = blocks
                        .boards
                        .spare
                        .take()
                        .or(says_none(&text).then(|| Shape::NoSolution.at(line)));
                }
                Part::Size(n) => blocks.boards.said.state_size(n),
                Part::ShortLeaf => {
                    (blocks.boards.said.is_short_leaf, blocks.boards.said.first) = (true, Some(1))
                }
                Part::Value(name, text) => self.value(name, &text)?,
                Part::Row(cells) => self.push(cells, false, None)?,
                Part::Pair(pair) => {
                    self.push(pair.into(), false, None)?;
                    self.blocks.open.is_paired = true;
                }
                Part::List(columns) => {
                    self.end_block()?;
                    self.blocks.add(Shape::list(columns).at(line))?;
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
            plain(text).lines().try_for_each(|text| self.scan_cells(text, split(text), false))?;
            self.check_brackets()?;
        }
        // The array around objects that are pairs holds one board.
        self.brackets = outer;
        self.brackets.last_mut().into_iter().for_each(|array| array.height = 2);
        Ok(())
    }

    fn end_block(&mut self) -> Result<()> {
        self.blocks.end()?;
        (self.blocks.name, self.block_label) = (Name::Absent, None);
        Ok(())
    }

    fn scan_cells(
        &mut self,
        text: &str,
        (mut tokens, starts): (Vec<Token>, Vec<usize>),
        is_continued: bool,
    ) -> Result<()> {
        let is_outside = self.is_outside() && !is_continued;
        let end = comment_start(&tokens, self.line)?;
        let (comment, is_blank) = (&text[starts[end]..], tokens.is_empty());
        tokens.truncate(end);
        if !is_continued {
            if is_outside && self.blocks.open.is_closed {
                self.end_block()?;
            }
            // A line of several pairs, or of squares, may be a whole board.
            self.blocks.open.is_paused |= is_blank || (is_outside && self.rows_in_line > 2);
            // Within brackets, a row goes on past a line end that has a comma beside it.
            let has_comma =
                self.ends_in_separator || matches!(tokens.first(), Some(Separator(',')));
            self.joins &= !is_outside && (has_comma || is_blank);
            self.rows_in_line = 0;
        }
        self.ends_in_separator =
            tokens.last().map_or(self.ends_in_separator, |last| *last == Separator(','));
        if is_outside && is_rule(text) {
            return match tokens.iter().all(|token| *token == tokens[0])
                && cells(&tokens).count() > 0
            {
                true => {
                    self.blocks.push_rule(Row { line: self.line, cells: cells(&tokens).collect() })
                }
                false => Ok(()),
            };
        }
        let has_words = tokens.iter().any(Token::is_word);
        let mut line = Line { text, starts: &starts, done: 0, has_words };
        self.label.take_if(|_| is_outside && has_words);
        let mut at = if is_outside { numbering(&tokens, text) } else { 0 };
        if !is_continued {
            unbox(&mut tokens[at..], self.is_outside());
        }
        let first = at;
        while at < tokens.len() {
            let (before, rest) = (&tokens[first..at], &tokens[at..]);
            let length =
                rest.iter().take_while(|it| !matches!(it, Word(_) | Open(_) | Close)).count();
            at += match *rest {
                _ if let Some((pair, used)) =
                    pairs::in_words(rest).filter(|_| has_words || at == 0) =>
                {
                    self.label.take_if(|(_, name)| *name > Name::Init);
                    self.joins = false;
                    self.push(pair.map(Number).into(), false, Some((&mut line, at..at + used)))?;
                    self.blocks.open.is_paired = true;
                    used
                }
                [Word(ref word), ..] => {
                    self.word(word, rest.get(1) == Some(&Link));
                    1
                }
                [Open(sign), ..] => self.open(sign, before, rest, &mut line, at).map(|()| 1)?,
                [Close, ..] => self.close(&rest[1..], has_words).map(|()| 1)?,
                _ => self.run(before, rest, length, &mut line, at).map(|()| length)?,
            };
        }
        // A label goes on to the lines below if it ends in `:`, or is a title of blocked cells.
        let is_label = tokens.last() == Some(&Link);
        if self.is_outside() && !tokens.is_empty() {
            self.label
                .take_if(|(_, name)| !is_label && (*name != Name::Blocked || tokens.len() > 3));
        }
        let remark = &text[line.done..starts[end]];
        if is_outside
            && self.is_outside()
            && self.rows_in_line == 0
            && !tokens.is_empty()
            && remark.contains(char::is_alphanumeric)
        {
            self.remark(&tokens, remark, is_label)?;
        } else {
            self.blocks.boards.say(self.line, remark, false);
        }
        // A comment that states a size is the title of the next board.
        if tokens.is_empty() && is_outside && Said::states_size(comment) {
            self.end_block()?;
        }
        self.blocks.open.is_paused |= !comment.is_empty() && self.rows_in_line > 0;
        self.blocks.boards.say(self.line, comment, false);
        Ok(())
    }

    /// Takes a line without cells, unless it is a list with a mistyped number.
    fn remark(&mut self, tokens: &[Token], text: &str, is_label: bool) -> Result<()> {
        let words: Vec<_> = tokens.iter().filter(|token| token.is_word()).collect();
        let small_numbers = tokens.iter().filter(|token| matches!(token, Number(..100))).count();
        let is_list = !tokens.iter().skip(2).any(|token| matches!(token, Link | Open(_)));
        if let Some(word) = words.last().filter(|_| is_list && small_numbers > words.len().max(2)) {
            number(self.line, word)?;
        }
        self.end_block()?;
        let (line, boards, is_none) = (self.line, &mut self.blocks.boards, says_none(text));
        boards.say(line, text, !is_label);
        // Without a size of its own, it may only say that there is no further solution.
        if is_none
            && (boards.said.size.is_some()
                || Said::states_size(text)
                || boards.lead().is_some_and(|n| n == 2 || n == 3))
        {
            boards.said.loose.pop_if(|loose| loose.skipped_line().is_some_and(|it| it.0 == line));
            return self.blocks.add(Shape::NoSolution.at(line));
        } else if is_none {
            boards.spare = Some(Shape::NoSolution.at(line));
        }
        Ok(())
    }

    /// Takes a word as a label of the cells that may follow.
    fn word(&mut self, word: &str, is_key: bool) {
        let name = match (Name::of(word), &self.label) {
            // Words such as `cells` and `array` keep the name of the label that they are in.
            (Name::Unknown, &Some((_, earlier))) if self.is_outside() || !is_key => earlier,
            (Name::Row, _) if !word.starts_with("row") && !is_key => Name::Unknown,
            (name, _) => name,
        };
        if self.is_outside() || is_key || name != Name::Unknown {
            self.label = Some((Word(word.into()), name));
        }
    }

    /// Another label ends the block. The same one again may, but `queen(1,3) queen(2,6)` goes on.
    fn take_label(&mut self) -> Result<()> {
        let Some((label, name)) = self.label.take() else { return Ok(()) };
        if self.block_label.as_ref() != Some(&label) || self.blocks.open.is_closed {
            self.blocks.end()?;
        }
        let open = &mut self.blocks.open;
        open.is_paused |= open.rows.last().is_some_and(|row| row.cells.len() != 2);
        (self.block_label, self.blocks.name, self.joins) = (Some(label), name, false);
        Ok(())
    }

    /// Adds a row. If it `may_go_on`, the next cells in the same brackets join it. Where it is these
    /// `tokens` of a line, the text before them is a remark on it.
    fn push(
        &mut self,
        cells: Vec<Token>,
        may_go_on: bool,
        tokens: Option<(&mut Line, Range<usize>)>,
    ) -> Result<()> {
        if cells.iter().any(Token::is_undecoded) {
            return refuse(self.line, "this board has a sign that cannot be read");
        }
        // A label with a number may start the next board, and one with a size does.
        let label = tokens.as_ref().map_or("", |(line, tokens)| line.before(tokens.start));
        if label.contains(|c: char| c.is_ascii_digit()) {
            self.blocks.open.is_paused |= cells.len() > 2;
            if Said::of(label).size.is_some() {
                self.blocks.end()?;
            }
        }
        self.take_label()?;
        self.rows_in_line += if matches!(cells[0], Square(_)) { cells.len() } else { 1 };
        let row = Row { line: self.line, cells };
        if !self.joins {
            self.blocks.make_way(&row)?;
        }
        if let Some((line, tokens)) = tokens {
            self.say_before(line, tokens);
        }
        if let Some(bracket) = self.brackets.last_mut() {
            (bracket.height, bracket.rows) =
                (bracket.height.max(1), bracket.rows + usize::from(!self.joins));
        }
        self.blocks.push(row, std::mem::replace(&mut self.joins, may_go_on))
    }

    /// Hands the text before these `tokens` to the remarks, and marks the tokens as taken.
    fn say_before(&mut self, line: &mut Line, tokens: Range<usize>) {
        let before = line.before(tokens.start);
        // `Queen 3: (3, 5)` numbers a row of the block.
        let (rows, digits) =
            (self.blocks.open.rows.len(), before.trim_matches(|c: char| !c.is_ascii_digit()));
        let numbers_row = rows > 0 && digits.parse() == Ok(rows + 1) && !Said::states_size(before);
        self.blocks.boards.say(self.line, if numbers_row { "" } else { before }, false);
        line.done = line.starts[tokens.end];
    }

    fn open(
        &mut self,
        sign: char,
        before: &[Token],
        rest: &[Token],
        line: &mut Line,
        at: usize,
    ) -> Result<()> {
        if self.brackets.len() == MOST_BRACKETS {
            return refuse(self.line, "too many brackets are open");
        }
        let is_value = before.last().is_none_or(|last| *last == Link);
        let is_empty = rest[1..].iter().find(|it| !matches!(it, Separator(_))) == Some(&Close);
        if is_value {
            self.take_label()?;
        }
        if is_empty && is_value {
            self.blocks.end()?;
            self.say_before(line, at..at);
            self.rows_in_line += 1;
            self.blocks.add(Shape::Nothing.at(self.line))?;
        }
        self.brackets.push(Bracket { sign, height: 0, rows: 0 });
        self.joins = false;
        Ok(())
    }

    fn close(&mut self, rest: &[Token], has_words: bool) -> Result<()> {
        let Some(Bracket { sign, height, rows }) = self.brackets.pop() else {
            return if has_words { Ok(()) } else { refuse(self.line, "a bracket closes nothing") };
        };
        if let (1, [Link, value, ..]) = (height, rest)
            && value.is_cell()
        {
            let cause = "is a value for a cell; list only the cells with a queen";
            return refuse_cell(self.line, value, cause);
        }
        if let Some(outer) = self.brackets.last_mut().filter(|_| height > 0) {
            outer.height = outer.height.max(height + 1);
        }
        let open = &mut self.blocks.open;
        let is_pair = open.rows.last().is_some_and(|row| row.cells.len() <= 2);
        open.is_bracketed |= rows == 1;
        open.is_paused |= height > 0 && !is_pair;
        open.is_paired |= (rows == 1 && sign == '(') || (height == 2 && open.rows.len() == 1);
        open.is_closed |=
            !open.rows.is_empty() && (height > 1 || (rows > 1 && self.brackets.is_empty()));
        self.blocks.is_in_long &= height == 0;
        self.joins = false;
        Ok(())
    }

    /// Takes the first `length` tokens of `rest` as cells of a board, or leaves them to a remark.
    fn run(
        &mut self,
        before: &[Token],
        rest: &[Token],
        length: usize,
        line: &mut Line,
        at: usize,
    ) -> Result<()> {
        let (is_inside, previous, next) = (!self.is_outside(), before.last(), rest.get(length));
        let (run, is_linked) = after_label(&rest[..length], previous, self.joins);
        let meets_word = next.is_some_and(Token::is_word) && !matches!(run, [.., Separator(_)]);
        let is_value = is_linked && !meets_word && !matches!(next, Some(Open(_)));
        let count = |test: fn(&Token) -> bool| run.iter().filter(|token| test(token)).count();
        let (cells, numbers) = (count(Token::is_cell), count(|cell| cell.number().is_some()));
        let is_group = |part: &[Token]| matches!(part, [Separator(','), Number(100..1000)]);
        let is_thousands = matches!(run, [_, groups @ ..] if (2..=4).contains(&cells) && groups.chunks(2).all(is_group));
        let is_named = matches!(self.label, Some((_, Name::Board | Name::Column | Name::Blocked)));
        let is_cells = if !is_inside && previous.is_none() && next.is_none() {
            cells > 0 || (!is_linked && !run.is_empty())
        } else if is_inside && !previous.is_some_and(Token::is_word) && !meets_word {
            // But not the `(0.3)` of a remark, or `["a", "b"]`.
            let is_foreign = |cell: &Token| {
                matches!(cell, Sign('a'..='n')) || matches!(cell, Numeral(it) if it.contains('.'))
            };
            let is_listed = self.brackets.len() > 1 || before.ends_with(&[Link, Open('[')]);
            cells > usize::from(line.has_words && next.is_some() && !is_listed)
                && count(is_foreign) < cells
        } else {
            let is_drawn = |cell: &Token| {
                matches!(cell, Sign(_) | Signs(_)) && cell.to_string().contains(['Q', '♛', '♕'])
            };
            // The value of a label that states only a size, as in `3x3: none`.
            let label = &line.text[..line.starts[at + length - run.len()]];
            let is_sized =
                || {
                    label.trim_end_matches([' ', ':', '=']).rsplit([' ', '=']).next().is_some_and(
                        |last| last.contains(char::is_numeric) || last.ends_with("ueens"),
                    ) && Said::states_size(label)
                };
            let is_answer = || match run.iter().find(|token| token.is_cell()) {
                Some(cell) if none::is_none(cell) => is_named || is_sized(),
                Some(Square(_)) => is_named,
                Some(cell) => {
                    packed::is_likely(cell) && (is_named || is_sized())
                        || (*cell == Number(1) && is_sized())
                }
                None => false,
            };
            (!is_thousands
                && (numbers > 2 || (is_value && numbers > 0 && numbers + count(Token::is_gap) > 2)))
                || (is_value && is_named && numbers == 2 && cells == 2 && !is_thousands)
                || (is_value && cells == 1 && is_answer())
                || (is_value && count(|token| *token == Separator('|')) > 1)
                || (is_value
                    && count(Token::is_undecoded) > 0
                    && line.text[line.starts[at]..].matches(char::is_numeric).count() > 3)
                || (count(is_drawn) > 0 && (cells > 3 || is_value))
                || count(|cell| matches!(cell, Square(_))) > 1
                || count(|cell| matches!(cell, Fen(_))) > 0
        };
        // In `2 4 1 3 5 ms` nothing tells where the board ends.
        let is_prose = |word: &Token| {
            ["is", "was", "and", "for"].contains(&&*word.to_string())
                && !matches!(rest[length + 1..], [Number(_)])
        };
        if let Some(word) =
            next.filter(|word| is_cells && numbers > 0 && meets_word && !is_prose(word))
        {
            number(self.line, word)?;
        } else if is_cells {
            let (rows, is_one) = rows_of(run, is_inside || next.is_some());
            self.joins &= is_one;
            for cells in rows.into_iter().filter(|cells| !cells.is_empty()) {
                self.push(cells, is_one, Some((line, at + length - run.len()..at + length)))?;
            }
            self.blocks.open.is_paired |= !is_one && run.contains(&Link);
        } else if numbers == 2
            && cells == 2
            && !is_thousands
            && !run.contains(&Link)
            && !Said::states_size(line.text)
        {
            self.blocks.boards.said.stray_pair = Some(self.line);
        }
        // A label that has had its value labels nothing else.
        self.label.take_if(|_| is_value && cells > 0);
        Ok(())
    }

    fn check_brackets(&self) -> Result<()> {
        match self.brackets.iter().any(|open| open.height > 0 || open.sign != '(') {
            true => refuse(self.line, "a bracket is still open; is the text cut short?"),
            false => Ok(()),
        }
    }

    /// Ends the input.
    pub(in crate::io) fn finish(&mut self) -> Result<()> {
        self.drop_header()?;
        self.check_brackets()?;
        self.blocks.end()?;
        self.blocks.boards.finish(self.blocks.long.is_some())
    }
}
