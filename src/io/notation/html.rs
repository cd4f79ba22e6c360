//! A page with the board as a table.

use crate::board::{Cell, Position};
use crate::io::block::Part;
use crate::io::tokens::Token::{self, Sign};

/// The rows of each table of a page, and the text around them as remarks.
pub(in crate::io) fn read(page: &str) -> Vec<Part> {
    let (page, mut parts) = (page.to_ascii_lowercase().replace("&nbsp;", " "), Vec::new());
    for table in page.split_inclusive("</table") {
        for row in table.split("<tr") {
            let (mut pieces, mut cells) = (row.split("<td"), Vec::new());
            let mut around = text_of(pieces.next().unwrap_or_default());
            for piece in pieces {
                let (inside, after) = piece.split_once("</td").unwrap_or((piece, ""));
                cells.push(cell(inside));
                around += &text_of(after);
            }
            parts.push(Part::Remark(around));
            parts.extend((!cells.is_empty()).then_some(Part::Row(cells)));
        }
        parts.push(Part::End);
    }
    parts
}

/// The text that is shown between the tags. It may start inside a tag.
fn text_of(html: &str) -> String {
    let shown =
        html.split('<').filter(|tag| !tag.starts_with("style") && !tag.starts_with("script"));
    shown.filter_map(|tag| Some(format!("{} ", tag.split_once('>')?.1.trim()))).collect()
}

/// The sign of a cell. One with a picture in it holds a queen.
fn cell(html: &str) -> Token {
    let text = text_of(html).replace(' ', "");
    let is_denied = |before: &str| {
        let before = before.trim_end_matches(['-', '_']);
        ["no", "not", "non", "un"].iter().any(|no| before.ends_with(no))
    };
    let has = |class| html.split_once(class).is_some_and(|(before, _)| !is_denied(before));
    if ["<svg", "<img", "&#9819;", "&#9813;"].iter().any(|sign| html.contains(sign)) {
        Sign('Q')
    } else if !text.is_empty() {
        Token::new(&text)
    } else if has("blocked") {
        Sign('*')
    } else {
        Sign(if has("queen") { 'Q' } else { '.' })
    }
}

/// The queen as SVG path data in a box of 100 by 100: a crown, its base, and five pearls.
pub(crate) const QUEEN_PATH: &str = "\
    M14 33L32 55L30 22L44 52L50 18L56 52L70 22L68 55L86 33L74 69Q50 64 26 69Z\
    M27 72Q50 67 73 72L72 77L77 85Q50 90 23 85L28 77Z\
    M14 26C16.8 26 19 28.2 19 31C19 33.8 16.8 36 14 36\
    C11.2 36 9 33.8 9 31C9 28.2 11.2 26 14 26Z\
    M30 16C32.8 16 35 18.2 35 21C35 23.8 32.8 26 30 26\
    C27.2 26 25 23.8 25 21C25 18.2 27.2 16 30 16Z\
    M50 12C52.8 12 55 14.2 55 17C55 19.8 52.8 22 50 22\
    C47.2 22 45 19.8 45 17C45 14.2 47.2 12 50 12Z\
    M70 16C72.8 16 75 18.2 75 21C75 23.8 72.8 26 70 26\
    C67.2 26 65 23.8 65 21C65 18.2 67.2 16 70 16Z\
    M86 26C88.8 26 91 28.2 91 31C91 33.8 88.8 36 86 36\
    C83.2 36 81 33.8 81 31C81 28.2 83.2 26 86 26Z";

/// The CSS of [`html_table`]. The board fits any screen.
pub(crate) const TABLE_STYLE: &str = "\
table.board { width: min(100%, 90vh); table-layout: fixed; border-collapse: collapse;
  border: 1px solid #5b6470; color: #1c2128 }
table.board td { position: relative; padding: 0; background: #f4f6f8 }
table.board td::before { content: ''; display: block; padding-top: 100% }
table.board tr:nth-child(odd) td:nth-child(even),
table.board tr:nth-child(even) td:nth-child(odd) { background: #b7cfe2 }
table.board svg, table.board .blocked::after { position: absolute; inset: 0; fill: currentColor }
table.board .blocked::after { content: ''; margin: 25%; background: #d55e00 }
";

pub(crate) fn html_table(position: &Position) -> String {
    let n = position.n();
    let cell = |cell: Cell| {
        if position.queens().binary_search(&cell).is_ok() {
            let label = format!("role=\"img\" aria-label=\"queen at {cell}\"");
            format!(
                "<td><svg viewBox=\"0 0 100 100\" {label}><path d=\"{QUEEN_PATH}\"/></svg></td>"
            )
        } else if position.blocked().binary_search(&cell).is_ok() {
            "<td class=\"blocked\" aria-label=\"blocked\"></td>".into()
        } else {
            "<td></td>".into()
        }
    };
    let row = |row| (1..=n).map(|column| cell(Cell { row, column })).collect::<String>();
    let rows: String = (1..=n).map(|index| format!("<tr>{}</tr>\n", row(index))).collect();
    format!("<table class=\"board\" aria-label=\"A board of {n} by {n}\">\n{rows}</table>")
}

/// A page that needs no other file.
pub(super) fn write(position: &Position) -> String {
    format!(
        "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <title>Queens, n = {}</title>\n<style>\n{TABLE_STYLE}table.board {{ margin: 4vh auto }}\n\
         </style>\n{}\n</html>\n",
        position.n(),
        html_table(position)
    )
}
