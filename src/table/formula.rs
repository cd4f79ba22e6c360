//! Mathematics in a header that the user has typed, such as `Leaves, $m_n$`.

use super::latex::math_command;
use super::listing::Markup;

pub(super) enum Part<'a> {
    Words(&'a str),
    /// What stands between two dollar signs.
    Formula(&'a str),
}

/// The words and the formulas of a header, in turn. As in Pandoc, a formula neither starts nor ends
/// with a space, and no digit follows it, so that `$5 to $10` stays text.
pub(super) fn parts(header: &str) -> Vec<Part<'_>> {
    let is_formula = |(formula, after): &(&str, &str)| {
        !formula.is_empty() && formula.trim() == *formula && !after.starts_with(char::is_numeric)
    };
    let (mut parts, mut rest) = (Vec::new(), header);
    while let Some((before, opened)) = rest.split_once('$') {
        let (part, after) = match opened.split_once('$').filter(is_formula) {
            Some((formula, after)) => (Part::Formula(formula), after),
            None => (Part::Words("$"), opened),
        };
        parts.extend([Part::Words(before), part]);
        rest = after;
    }
    parts.push(Part::Words(rest));
    parts
}

/// A formula between its dollar signs. A sign that would end its cell or its row is spelt out.
pub(super) fn render(formula: &str, markup: Markup) -> String {
    let is_escaped =
        |at: usize| formula[..at].chars().rev().take_while(|&it| it == '\\').count() % 2 == 1;
    let each = formula.char_indices().map(|(at, sign)| match (markup, sign) {
        (_, sign) if sign.is_control() => " ".into(),
        (Markup::Markdown, '|') if is_escaped(at) => "Vert{}".into(),
        (Markup::Markdown, '|') => "\\vert{}".into(),
        (Markup::Markdown, '<') => "\\lt{}".into(),
        (Markup::Markdown | Markup::Latex, '%' | '#') if !is_escaped(at) => format!("\\{sign}"),
        // Within an environment, such as a matrix, an `&` separates that environment's columns.
        (Markup::Markdown | Markup::Latex, '&')
            if !is_escaped(at) && !formula.contains("\\begin") =>
        {
            "\\&".into()
        }
        (Markup::Latex, sign) => math_command(sign).map_or(sign.into(), |it| format!("{it} ")),
        _ => sign.into(),
    });
    format!("${}$", String::from_iter(each))
}
