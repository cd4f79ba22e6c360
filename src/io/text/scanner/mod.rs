//! Tells cells from remarks, line by line.
//!
//! A line is cut at byte offsets: each run of cells goes to the [`Blocks`], and all the text between
//! two such runs goes to the remarks. So no number can be lost between the two.

mod parts;
mod runs;

use std::ops::Range;

use super::blocks::Blocks;
use crate::Result;
use crate::io::block::{Row, Shape, number, refuse, refuse_cell};
use crate::io::notation::csv::Table;
use crate::io::pattern::pattern;
use crate::io::remarks::{Name, Said, says_none};
use crate::io::spellings::{PAIR_SIGN, respelled};
use crate::io::tokens::Token::{self, *};
use crate::io::tokens::split;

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
    tokens: &'a [Token],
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

    fn end_block(&mut self) -> Result<()> {
        self.blocks.end()?;
        (self.blocks.name, self.block_label) = (Name::Absent, None);
        Ok(())
    }

    /// Takes a line that is no part of a table, or with `is_continued` the next part of a long one.
    fn scan_cells(&mut self, text: &str, is_continued: bool) -> Result<()> {
        let is_outside = self.is_outside() && !is_continued;
        let text = &*respelled(text, is_outside);
        let (mut tokens, starts) = split(text, is_outside);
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
            let rule = Row { line: self.line, cells: tokens.clone() };
            let is_plain = tokens
                .first()
                .is_some_and(|first| first.is_cell() && tokens.iter().all(|it| it == first));
            return if is_plain { self.blocks.push_rule(rule) } else { Ok(()) };
        }
        let has_words = tokens.iter().any(Token::is_word);
        let mut line = Line { text, tokens: &tokens, starts: &starts, done: 0, has_words };
        self.label.take_if(|_| is_outside && has_words);
        let mut at = 0;
        while at < tokens.len() {
            match &tokens[at] {
                Word(word) if let Some((row, column)) = word.split_once(PAIR_SIGN) => {
                    // Only a label of blocked cells or given queens says more than the words did.
                    self.label.take_if(|(_, name)| *name > Name::Init);
                    self.joins = false;
                    let pair = vec![Token::new(row), Token::new(column)];
                    self.push(pair, false, Some((&mut line, at..at + 1)))?;
                    self.blocks.open.is_paired = true;
                }
                Word(word) => self.word(word, tokens.get(at + 1) == Some(&Link)),
                &Open(sign) => self.open(sign, &mut line, at)?,
                Close => self.close(&tokens[at + 1..], has_words)?,
                _ => at += self.run(&mut line, at)? - 1,
            }
            at += 1;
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
            // The numbering of a line, or a time, labels nothing.
            _ if !word.contains(char::is_alphabetic) => return,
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
        let was_paused = self.blocks.open.is_paused;
        self.take_label()?;
        // In `Solution 2 3 1 4 2` the first number may belong to the label, as the whole block shows.
        if cells[0] == Number(self.blocks.open.rows.len() as u32 + 1)
            && !label.contains([':', '=', '[', '('])
        {
            self.blocks.open.is_paused = was_paused;
        }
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

    fn open(&mut self, sign: char, line: &mut Line, at: usize) -> Result<()> {
        let (before, rest) = line.tokens.split_at(at);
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

/// Whether a line is only strokes, such as `-----`, `* * *` or `|---|---|`.
fn is_rule(text: &str) -> bool {
    let is_stroke = |c: char| "-=+_~*#%$/|: \t".contains(c) || ('─'..='╿').contains(&c);
    let text = text.trim();
    let is_one_sign = || text.chars().all(|c| c == ' ' || text.starts_with(c));
    text.chars().all(is_stroke)
        && !["", "-", "_", "*"].contains(&text)
        && (pattern!(r"--|\+-\+|=|─|━|═").is_match(text)
            || (!text.contains('|') && (!text.contains([' ', '\t']) || is_one_sign())))
}

/// The token with which a comment starts. `#` also blocks a cell, so only words make a comment.
fn comment_start(tokens: &[Token], line: u32) -> Result<usize> {
    let is_sign = |token: &Token| match token {
        Signs(text) | Word(text) => pattern!(r"^(//|[#%$](?u-i:[^0-9]))").is_match(text),
        _ => matches!(token, Sign('#' | '%' | '$')),
    };
    let is_word =
        |token: &Token| token.is_word() || (token.is_undecoded() && !tokens.contains(&Sign('Q')));
    let last_word = tokens.iter().rposition(is_word).map_or(0, |at| at + 1);
    // In `Solution # 1: ...` the sign only stands for "number".
    let starts = |&at: &usize| {
        is_sign(&tokens[at]) && (at == 0 || !matches!(tokens[at..], [Sign('#'), Number(_), ..]))
    };
    let Some(at) = (0..last_word).find(starts) else { return Ok(tokens.len()) };
    match tokens[at].to_string().to_uppercase() {
        error if pattern!(r"^#(DIV/0!|N/A|NAME\?|NULL!|NUM!|REF!|VALUE!)$").is_match(&error) => {
            refuse(line, format!("{error} is a spreadsheet's error; mend that cell"))
        }
        _ => Ok(at),
    }
}
