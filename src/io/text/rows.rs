//! The punctuation of a line: its comment, its numbering, its label, and what parts its cells.

use crate::Result;
use crate::io::block::refuse;
use crate::io::tokens::Token::{self, *};

/// It stands for a bracket that only decorates a cell.
const NOTHING: Token = Separator(' ');

pub(super) fn cells(tokens: &[Token]) -> impl Iterator<Item = Token> {
    tokens.iter().filter(|token| token.is_cell()).cloned()
}

/// Whether a line is only strokes, such as `-----`, `* * *` or `|---|---|`.
pub(super) fn is_rule(text: &str) -> bool {
    let is_stroke = |c: char| "-=+_~*#%$/|: \t".contains(c) || ('─'..='╿').contains(&c);
    let text = text.trim();
    text.chars().all(is_stroke)
        && !["", "-", "_", "*"].contains(&text)
        && (text.contains("--")
            || text.contains("+-+")
            || text.contains(['=', '─', '━', '═'])
            || (!text.contains('|')
                && (!text.contains([' ', '\t'])
                    || text.chars().all(|c| c == ' ' || text.starts_with(c)))))
}

/// The token with which a comment starts. `#` also blocks a cell, so only words make a comment.
pub(super) fn comment_start(tokens: &[Token], line: u32) -> Result<usize> {
    let is_sign = |token: &Token| match token {
        Signs(text) | Word(text) => {
            text.starts_with("//")
                || (text.starts_with(['#', '%', '$']) && !text[1..].starts_with(char::is_numeric))
        }
        _ => matches!(token, Sign('#' | '%' | '$')),
    };
    let is_word =
        |token: &Token| token.is_word() || (token.is_undecoded() && !tokens.contains(&Sign('Q')));
    let starts = |&at: &usize| {
        // In `Solution # 1: ...` the sign only stands for "number".
        let reach = if at > 0 && tokens[at] == Sign('#') { 2 } else { usize::MAX };
        is_sign(&tokens[at]) && tokens[at..].iter().take(reach).any(is_word)
    };
    let Some(at) = (0..tokens.len()).find(starts) else { return Ok(tokens.len()) };
    const ERRORS: [&str; 7] = ["#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!"];
    match ERRORS.iter().find(|error| tokens[at].to_string().eq_ignore_ascii_case(error)) {
        Some(error) => refuse(line, format!("{error} is a spreadsheet's error; mend that cell")),
        None => Ok(at),
    }
}

/// The number of tokens in a line's numbering, bullet or one-letter label, such as `1.` or `7 x 7`.
pub(super) fn numbering(tokens: &[Token], text: &str) -> usize {
    let is_numbered = text.matches('.').count() == 1
        && text.trim_start().trim_start_matches(char::is_numeric).starts_with(". ");
    let is_numbers = |rest: &[Token]| {
        rest.iter().all(|token| matches!(token, Number(_) | Separator(_)))
            && rest.iter().filter(|cell| cell.number() > Some(1)).count() > 1
    };
    match tokens {
        [Number(_), _, _, _, ..] if is_numbered => 1,
        [Number(_), Close, _, ..] => 2,
        [Open('[' | '('), Number(1..), Close, Number(_), ..] => 3,
        [Open('['), Number(1..), Separator(','), Close, Number(_), ..] => 4,
        [Number(2..), Sign('x' | 'X' | '×' | '*'), Number(2..), ..] => 3,
        [Sign('-'), Number(_)] => 1,
        [Sign('n' | 'N'), Number(_)] => 2,
        // `true` and a time such as `0.25` are remarks.
        [Sign('1')] => 1,
        [Numeral(time)] if time.starts_with("0.") => 1,
        // R numbers the columns of a matrix as `[,1] [,2]`.
        [Open('['), Separator(','), Number(1), Close, Open('['), ..] => tokens.len(),
        [Sign(letter), rest @ ..] if letter.is_alphabetic() && is_numbers(rest) => 1,
        [Signs(number), rest @ ..] if number.starts_with('#') && is_numbers(rest) => 1,
        _ => 0,
    }
}

/// Takes off brackets that box single cells, as in `[Q][ ]` or `| (@) |`.
pub(super) fn unbox(tokens: &mut [Token], is_outside: bool) {
    let boxes = || (0..tokens.len()).filter(|&at| matches!(tokens[at], Open(_)));
    let is_box = |at| matches!(tokens[at..], [_, Close, ..] | [_, Sign(_) | Number(_), Close, ..]);
    let has_signs = tokens.iter().any(|token| matches!(token, Sign(_) | Separator('|')));
    let is_alone =
        matches!(tokens, [_, Close] | [_, _, Close] | [_, Separator(_), Separator(_), Close]);
    if !is_outside
        || is_alone
        || !(has_signs || boxes().count() > 1)
        || !boxes().all(is_box)
        || tokens.iter().any(|token| matches!(token, Word(_) | Link))
    {
        return;
    }
    for at in 0..tokens.len() {
        match tokens[at..] {
            [Open(_), Close, ..] => tokens[at] = Blank,
            [Open(_) | Close, ..] => tokens[at] = NOTHING,
            _ => {}
        }
    }
}

/// A run without the end of its label, as in `Solution 1: 2 4 1 3`, and whether a link ended that.
/// The one separator after a word, a closing bracket or the row so far leaves no empty cell.
pub(super) fn after_label<'a>(
    run: &'a [Token],
    previous: Option<&Token>,
    joins: bool,
) -> (&'a [Token], bool) {
    /// Room for `Solution 1 / 92` or `Board 7 x 7` before the link.
    const LONGEST_LABEL: usize = 3;
    let follows_word = previous.is_some_and(Token::is_word);
    let last_link = run.iter().rposition(|token| *token == Link);
    let (mut run, is_linked) = match run.iter().position(|token| *token == Link) {
        // In `n = 4: 2 4 1 3` both links belong to the label.
        Some(_)
            if follows_word
                && let Some(at @ ..=LONGEST_LABEL) = last_link
                && (at < 2
                    || cells(&run[at..]).count() != 1
                    || run[0] == Link
                    || run[..at].iter().all(|it| *it != Link)) =>
        {
            (&run[at + 1..], true)
        }
        Some(0) => (&run[1..], true),
        // `1: 2 4 1 3`, but not the pair `1: 2`.
        Some(1)
            if last_link == Some(1)
                && !matches!(run[2..], [Number(_)] | [Number(_), Separator(_)])
                && cells(&run[2..]).count() != 2 =>
        {
            (&run[2..], true)
        }
        _ => (run, false),
    };
    while let [Separator('\t'), rest @ ..] = run
        && (follows_word || is_linked)
    {
        run = rest;
    }
    let is_dash = |sign: &Token| matches!(sign, Sign('-' | char::REPLACEMENT_CHARACTER));
    match run {
        [dash, rest @ ..] | [Number(_), dash, rest @ ..]
            if is_dash(dash) && follows_word && !is_linked =>
        {
            (rest, true)
        }
        // `n = 4, 2 4 1 3`
        [Number(_), Separator(',' | ';' | '\t'), rest @ ..]
            if is_linked && rest.len() > 2 && rest.iter().all(Token::is_cell) =>
        {
            (rest, true)
        }
        [Separator(',' | ';' | '\t'), rest @ ..]
            if joins || matches!(previous, Some(Word(_) | Close)) =>
        {
            (rest, is_linked)
        }
        _ => (run, is_linked),
    }
}

/// The fields of a run, which its strongest separator parts, or else spaces.
fn fields(mut run: &[Token]) -> Vec<&[Token]> {
    let separators = ['|', ';', ',', '\t'].map(Separator);
    let Some(separator) = separators.iter().find(|sign| run.contains(sign)) else {
        return run.chunks(1).filter(|field| field[0].is_cell()).collect();
    };
    if *separator == Separator('|') {
        run = &run[run.iter().take_while(|&token| *token == Separator('\t')).count()..];
        run = run.strip_prefix(&[Separator('|')]).unwrap_or(run);
        run = run.strip_suffix(&[Separator('|')]).unwrap_or(run);
    }
    run.split(|token| token == separator).collect()
}

/// The rows in a run of cells and separators, and whether that is simply one row.
/// Where more `follows`, a separator at the end leaves no empty cell.
pub(super) fn rows_of(run: &[Token], follows: bool) -> (Vec<Vec<Token>>, bool) {
    let (all, mut fields) = (Vec::from_iter(cells(run)), fields(run));
    // Whether this token joins the cells two by two, as in `1:2 2:4` or `1,2 2,4`.
    let pairs_up = |joint: Token| {
        let is_joint =
            |three: &&[Token]| three[1] == joint && three[0].is_cell() && three[2].is_cell();
        2 * run.windows(3).filter(is_joint).count() == all.len()
    };
    let has_no_blank = || fields.iter().all(|field| !field.is_empty());
    if (pairs_up(Link) && !all.is_empty())
        || (all.len() > 2 && pairs_up(Separator(',')) && has_no_blank())
    {
        return (all.chunks(2).map(<[_]>::to_vec).collect(), false);
    } else if fields.iter().all(|field| cells(field).nth(1).is_none()) {
        if fields.len() > 1 {
            fields.pop_if(|field| follows && field.is_empty());
        }
        let row = fields.into_iter().map(|field| cells(field).next().unwrap_or(Blank));
        return (vec![row.collect()], true);
    }
    let rows = fields.into_iter().map(|field| Vec::from_iter(cells(field)));
    let rows = Vec::from_iter(rows.filter(|row| !row.is_empty()));
    // In `5 | Q . . |` the bars only frame a row.
    let is_framed = run.contains(&Separator('|')) && rows.iter().any(|row| row.len() == 1);
    (if is_framed { vec![all] } else { rows }, false)
}
