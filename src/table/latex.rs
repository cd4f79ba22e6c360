//! A listing as LaTeX that needs no package, and fits a page of the class `article`.
//!
//! TeX breaks neither a `tabular` that is too wide nor one that is too long. So the widths are
//! estimated here, a little generously, and the first of these that suffices is taken:
//!
//! 1. The usual type, with long text wrapped.
//! 2. Smaller type, with the words of a header one above the other.
//! 3. Several tables, each with the first column and as many others as fit.
//!
//! A table that is too long for a page is cut between rows, and each piece has the header.
//! Lengths are in points.

use std::fmt::{self, Formatter};

use super::formula::{self, Part};
use super::listing::{Column, Entry, Line, Listing, Markup};

/// The class's line is 345 long, and indents a paragraph by 15.
const LINE: f64 = 345.0;
const INDENT: f64 = 15.0;
/// The class's page is 550 high. The rest is left for a caption.
const PAGE: f64 = 480.0;
/// Text is wrapped at the largest of these widths that lets the table fit, measured in the usual type.
const WRAPS: [f64; 7] = [290.0, 240.0, 190.0, 150.0, 120.0, 100.0, 85.0];

/// A size of type.
struct Type {
    /// None for the document's own.
    command: Option<&'static str>,
    /// The width of its letters, as a part of the usual type's.
    scale: f64,
    line_height: f64,
    /// On each side of a cell.
    padding: f64,
}

static TYPES: [Type; 4] = [
    Type { command: None, scale: 1.0, line_height: 12.0, padding: 6.0 },
    Type { command: Some("small"), scale: 0.925, line_height: 11.0, padding: 4.0 },
    Type { command: Some("footnotesize"), scale: 0.85, line_height: 9.5, padding: 3.0 },
    Type { command: Some("scriptsize"), scale: 0.8, line_height: 8.0, padding: 2.5 },
];

/// How a listing is set.
struct Setting<'a> {
    size: &'static Type,
    wrap: f64,
    columns: &'a [Measured],
}

/// A column, with its widths in the usual type.
struct Measured {
    column: Column,
    header: Entry,
    widest_cell: f64,
    /// Of the header and the cells.
    widest_word: f64,
}

pub(super) fn write(listing: &Listing, out: &mut Formatter) -> fmt::Result {
    let columns = &measure(listing);
    let all = Vec::from_iter(0..columns.len());
    let mut settings =
        TYPES.iter().flat_map(|size| WRAPS.map(|wrap| Setting { size, wrap, columns }));
    let in_parts = Setting { size: &TYPES[2], wrap: WRAPS[2], columns };
    let setting = settings.find(|setting| setting.fits(&all)).unwrap_or(in_parts);

    let mut parts = vec![vec![0]];
    for column in 1..columns.len() {
        let last = parts.last_mut().expect("there is a first part");
        match column == 1 || setting.fits(&[&last[..], &[column]].concat()) {
            true => last.push(column),
            false => parts.push(vec![0, column]),
        }
    }
    listing.caption.iter().try_for_each(|caption| writeln!(out, "% {caption}"))?;
    let mut gap = "";
    for part in &parts {
        let has_content = |line: &Line| part[1..].iter().any(|&at| width(&line.cells[at]) > 0.0);
        let mut rows = listing.rows().filter(|it| parts.len() == 1 || has_content(it)).peekable();
        loop {
            out.write_str(std::mem::replace(&mut gap, "\n\n\\medskip\n"))?;
            let mut height = 0.0;
            let fits_page = &mut |line: &Line| {
                let is_first = height == 0.0;
                height += setting.height(line, part);
                is_first || height <= PAGE - 3.0 * setting.size.line_height
            };
            let page = std::iter::from_fn(|| rows.next_if(&mut *fits_page));
            setting.tabular(out, part, page)?;
            if rows.peek().is_none() {
                break;
            }
        }
    }
    Ok(())
}

fn measure(listing: &Listing) -> Vec<Measured> {
    let widest_word = |entry: &Entry| word_widths(entry).into_iter().fold(0.0, f64::max);
    let start = |(column, header): (Column, &Entry)| {
        let (header, widest_word) = (header.clone(), widest_word(header));
        Measured { column, header, widest_cell: 0.0, widest_word }
    };
    let columns = listing.columns(Markup::Latex).into_iter().zip(&listing.header);
    let mut columns = Vec::from_iter(columns.map(start));
    for line in listing.rows() {
        for (column, entry) in columns.iter_mut().zip(&line.cells) {
            column.widest_cell = column.widest_cell.max(width(entry));
            column.widest_word = column.widest_word.max(widest_word(entry));
        }
    }
    columns
}

impl Setting<'_> {
    /// In the usual type. Text that is wider than its column is wrapped.
    fn width_of(&self, column: usize) -> f64 {
        let Measured { header, widest_cell, widest_word, .. } = &self.columns[column];
        let header = if self.size.command.is_none() { width(header) } else { 0.0 };
        widest_cell.max(header).min(self.wrap).max(*widest_word)
    }

    fn fits(&self, part: &[usize]) -> bool {
        let Type { command, scale, padding, .. } = self.size;
        let each = part.iter().map(|&column| scale * self.width_of(column) + 2.0 * padding);
        each.sum::<f64>() <= if command.is_some() { LINE } else { LINE - INDENT }
    }

    fn height(&self, line: &Line, part: &[usize]) -> f64 {
        let each = part.iter().map(|&at| wrapped_lines(&line.cells[at], self.width_of(at)));
        f64::from(each.max().unwrap_or(1)) * self.size.line_height
    }

    fn tabular(
        &self,
        out: &mut Formatter,
        part: &[usize],
        lines: impl Iterator<Item = Line>,
    ) -> fmt::Result {
        let Type { command, padding, .. } = self.size;
        if let Some(command) = command {
            writeln!(out, "{{\\{command}\\setlength{{\\tabcolsep}}{{{padding}pt}}\\noindent")?;
        }
        let side = |&at: &usize| if self.columns[at].column.is_numeric { 'r' } else { 'l' };
        writeln!(
            out,
            "\\begin{{tabular}}{{{}}}\n\\hline",
            String::from_iter(part.iter().map(side))
        )?;
        let header = part.iter().map(|&at| self.cell(&self.columns[at].header, at, 'b'));
        writeln!(out, "{}\n\\hline", row(header.collect()))?;
        let mut has_marks = false;
        for Line { cells, is_unconfirmed } in lines {
            let mut cells = Vec::from_iter(part.iter().map(|&at| self.cell(&cells[at], at, 't')));
            if is_unconfirmed {
                // It takes no room, so the digits stay in line with those above.
                cells[0] = format!("{}\\rlap{{$^\\dagger$}}", cells[0].trim_end());
            }
            has_marks |= is_unconfirmed;
            writeln!(out, "{}", row(cells))?;
        }
        writeln!(out, "\\hline")?;
        if has_marks {
            writeln!(out, "\\multicolumn{{{}}}{{l}}{{$^\\dagger$Unconfirmed}} \\\\", part.len())?;
        }
        write!(out, "\\end{{tabular}}{}", if command.is_some() { "\\par}" } else { "" })
    }

    /// A wrapped cell is level with the others at its `t`op or `b`ottom line.
    fn cell(&self, entry: &Entry, at: usize, level: char) -> String {
        let (text, column) = (entry.render(Markup::Latex), self.columns[at].column);
        if wrapped_lines(entry, self.width_of(at)) == 1 {
            return column.pad(text);
        }
        let width = self.size.scale * self.width_of(at);
        let ragged = if column.is_numeric { "raggedleft" } else { "raggedright" };
        format!("\\parbox[{level}]{{{width:.1}pt}}{{\\{ragged}\\strut {text}\\strut}}")
    }
}

fn row(cells: Vec<String>) -> String {
    // The `\\` before would take either of these for its option.
    let guard = if cells[0].trim_start().starts_with(['[', '*']) { "{}" } else { "" };
    format!("{guard}{} \\\\", cells.join(" & "))
}

/// The number of lines that an entry takes in a column of this width.
fn wrapped_lines(entry: &Entry, room: f64) -> u32 {
    if width(entry) <= room {
        return 1;
    }
    let (mut lines, mut used) = (0, f64::INFINITY);
    for word in word_widths(entry) {
        used += text_width(" ") + word;
        if used > room {
            (lines, used) = (lines + 1, word);
        }
    }
    lines
}

fn width(entry: &Entry) -> f64 {
    let words = word_widths(entry);
    words.iter().sum::<f64>() + (words.len() - 1) as f64 * text_width(" ")
}

/// The widths of the pieces between which an entry may be wrapped. There is at least one.
fn word_widths(entry: &Entry) -> Vec<f64> {
    /// What " × 10" and a sign before the exponent take, beyond the `e` that stands for them.
    const POWER_OF_TEN: f64 = 21.0;
    const BOLD: f64 = 1.16;
    let whole = match entry {
        Entry::Text(text) => return text.split(' ').map(text_width).collect(),
        Entry::Formula(header) => return header_widths(header),
        Entry::Symbol(letter) => text_width(&letter.to_string()) + 1.0,
        Entry::Number(digits) if digits.contains(['e', 'E']) => text_width(digits) + POWER_OF_TEN,
        Entry::Number(digits) => text_width(digits),
        Entry::Peak(digits) => BOLD * text_width(digits),
    };
    vec![whole]
}

/// The same for a header with formulas. Each is part of the word that it touches.
fn header_widths(header: &str) -> Vec<f64> {
    let (mut words, mut last) = (Vec::new(), 0.0);
    for part in formula::parts(header) {
        match part {
            Part::Formula(formula) => last += formula_width(formula),
            Part::Words(text) => {
                for (index, word) in text.split(' ').enumerate() {
                    words.extend((index > 0).then(|| std::mem::take(&mut last)));
                    last += text_width(word);
                }
            }
        }
    }
    words.push(last);
    words
}

/// It takes a fraction for its two halves side by side, and a subscript for full size.
fn formula_width(formula: &str) -> f64 {
    /// A sign or a command, with the space that TeX sets around it.
    const SIGN: f64 = 14.0;
    const ITALIC: f64 = 1.2;
    let glyphs = |text: &str| -> f64 {
        let each = text.chars().map(|glyph| match glyph {
            '{' | '}' | '^' | '_' | ' ' => 0.0,
            '(' | ')' | ',' | '.' | '0'..='9' | 'a'..='z' | 'A'..='Z' => {
                ITALIC * text_width(&glyph.to_string())
            }
            _ => SIGN,
        });
        each.sum()
    };
    // A command with an argument, such as `\mathrm{x}`, mostly sets nothing but that.
    let command = |text: &str| match text.trim_start_matches(char::is_alphabetic) {
        argument if argument.starts_with('{') => glyphs(argument),
        rest => SIGN + glyphs(rest),
    };
    let mut pieces = formula.split('\\');
    pieces.next().map_or(0.0, glyphs) + pieces.map(command).sum::<f64>()
}

/// No letter of Computer Modern Roman at 10 points is wider than this says.
fn text_width(text: &str) -> f64 {
    let each = text.chars().map(|letter| match letter {
        ',' | '.' | ':' | ';' | '\'' | '!' | '[' | ']' | 'i' | 'l' => 2.8,
        ' ' | '-' | 'j' => 3.4,
        'f' | 'r' | 's' | 't' | '(' | ')' => 4.0,
        'c' | 'e' | 'z' => 4.5,
        '0'..='9' | 'a' | 'g' | 'o' | '/' => 5.0,
        'm' | 'w' | '%' => 8.4,
        'a'..='z' | '_' => 5.6,
        'A'..='L' | 'N'..='V' | 'X'..='Z' => 7.9,
        _ => 10.3,
    });
    each.sum()
}

/// The command for a Greek letter or a sign, which pdfLaTeX refuses as it is typed.
pub(super) fn math_command(sign: char) -> Option<&'static str> {
    const COMMANDS: &str = r"α\alpha β\beta γ\gamma δ\delta ε\varepsilon ϵ\epsilon ζ\zeta η\eta
        θ\theta ι\iota κ\kappa λ\lambda μ\mu ν\nu ξ\xi οo π\pi ρ\rho σ\sigma ς\varsigma τ\tau
        υ\upsilon φ\varphi ϕ\phi χ\chi ψ\psi ω\omega Γ\Gamma Δ\Delta Θ\Theta Λ\Lambda Ξ\Xi Π\Pi
        Σ\Sigma Υ\Upsilon Φ\Phi Ψ\Psi Ω\Omega −- ±\pm ×\times ·\cdot ≤\leq ≥\geq ≠\neq ≈\approx
        ∞\infty √\surd ∑\sum ∈\in →\to ⌊\lfloor ⌋\rfloor ⌈\lceil ⌉\rceil ⟨\langle ⟩\rangle
        ∼\sim ≃\simeq ≡\equiv ∝\propto ≪\ll ≫\gg ∂\partial ℓ\ell ϑ\vartheta ′{}' ⋅\cdot
        Α\mathrm{A} Β\mathrm{B} Ε\mathrm{E} Ζ\mathrm{Z} Η\mathrm{H} Ι\mathrm{I} Κ\mathrm{K}
        Μ\mathrm{M} Ν\mathrm{N} Ο\mathrm{O} Ρ\mathrm{P} Τ\mathrm{T} Χ\mathrm{X}
        ⁰{}^0 ¹{}^1 ²{}^2 ³{}^3 ⁴{}^4 ⁵{}^5 ⁶{}^6 ⁷{}^7 ⁸{}^8 ⁹{}^9 ⁻{}^- ⁿ{}^n
        ₀{}_0 ₁{}_1 ₂{}_2 ₃{}_3 ₄{}_4 ₅{}_5 ₆{}_6 ₇{}_7 ₈{}_8 ₉{}_9 ᵢ{}_i ₖ{}_k ₘ{}_m ₙ{}_n";
    COMMANDS.split_whitespace().find_map(|entry| entry.strip_prefix(sign))
}
