//! JSON objects. An array of numbers or strings needs nothing here: it reads as any list does.

use serde::Deserialize;
use serde_json::{Deserializer, Map, Value};

use super::columns::Style;
use super::{Notation, none, packed};
use crate::board::Position;
use crate::io::block::Part;
use crate::io::remarks::{Name, Said, says_none};
use crate::io::tokens::{Token, split};

/// A line of the program's own lists, or of a like one. Most JSON that is read is this, and it is
/// read many times faster than an object whose keys have to be understood.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Listed {
    n: Option<u32>,
    /// It numbers the boards.
    #[serde(rename = "step", alias = "id", alias = "index")]
    _step: Option<u128>,
    length: Option<usize>,
    complete: Option<bool>,
    #[serde(alias = "queens", alias = "solution", alias = "columns", alias = "board")]
    arrangement: Vec<Option<u32>>,
}

/// Appends the parts of the object that `text` starts with, and gives its length in bytes.
pub(in crate::io) fn read(text: &[u8], parts: &mut Vec<Part>) -> serde_json::Result<usize> {
    let mut listed = Deserializer::from_slice(text).into_iter::<Listed>();
    if let Some(Ok(Listed { n, length, complete, arrangement, .. })) = listed.next()
        && length.is_none_or(|length| length == arrangement.iter().flatten().count())
        && (complete.is_some()
            || arrangement.len() > 1 && arrangement.iter().any(|&it| it > Some(1)))
    {
        let is_short = complete == Some(false);
        parts.extend([Part::List { columns: arrangement, n, is_short }, Part::End]);
        return Ok(listed.byte_offset());
    }
    let mut values = Deserializer::from_slice(text).into_iter::<Value>();
    let value = values.next().transpose()?.unwrap_or_default();
    // The library keeps only the last value of a key that occurs twice.
    let colons = |text: &[u8]| text.iter().filter(|&&byte| byte == b':').count();
    if colons(&text[..values.byte_offset()]) > colons(value.to_string().as_bytes()) {
        return Err(serde::de::Error::custom("a key occurs twice in this object; give it once"));
    }
    add("", &value, false, parts);
    Ok(values.byte_offset())
}

/// Appends a value that stands under `key`. One that `is_aside` holds no board, since another key does.
fn add(key: &str, value: &Value, is_aside: bool, parts: &mut Vec<Part>) {
    let name = name_of(key);
    match value {
        Value::Object(object) if !is_map(object) => match pair(object) {
            Some(pair) if !is_aside => {
                let others = object.iter().filter(|(key, _)| Name::of(key) > Name::Column);
                others.for_each(|(key, value)| add(key, value, true, parts));
                parts.push(Part::Value(name, format!("({},{})", pair[0], pair[1])));
            }
            _ => add_object(key, object, is_aside, parts),
        },
        Value::Array(items) if items.iter().any(has_keys) => {
            for item in items {
                add(key, item, is_aside, parts);
                // An array of arrays of pairs is several boards.
                parts.extend((item.is_array() && !is_aside).then_some(Part::End));
            }
        }
        _ if holds_cells(key, value) && !is_aside => parts.push(Part::Value(name, text_of(value))),
        _ => parts.push(Part::Remark(format!("{key} = {}", text_of(value)))),
    }
}

fn add_object(path: &str, object: &Map<String, Value>, is_aside: bool, parts: &mut Vec<Part>) {
    let is_named = |key: &str| name_of(key) < Name::Unknown;
    // Beside a board, `"is_solution": false` and `"result": null` are no answers of their own.
    let is_none = |value: &Value| matches!(value, Value::Null | Value::Bool(false)) || *value == -1;
    let has_cells = object.iter().any(|(key, value)| holds_cells(key, value) && !is_none(value));
    let holds_cells =
        |key: &str, value: &Value| holds_cells(key, value) && !(has_cells && is_none(value));
    let has_board = |(key, value): (&String, &Value)| {
        holds_cells(key, value) && (Name::Init..=Name::Board).contains(&name_of(key))
    };
    let (has_named_board, start) = (object.iter().any(has_board), parts.len());
    // What is said about the boards has to be known before the first of them is handed on.
    let holds = |(key, value): &(&String, &Value)| {
        (holds_cells(key, value) || has_keys(value)) && (is_named(key) || !has_named_board)
    };
    let (boards, remarks): (Vec<_>, Vec<_>) = object.iter().partition(holds);
    for (key, value) in remarks {
        // Within `{"stats": {"size": 9}}`, the size is that of the statistics.
        add(&format!("{path} {key}"), value, true, parts);
    }
    for (key, value) in boards {
        // A key such as `7x7` or `solution 2` is the label of a board of its own.
        if key.contains(char::is_numeric) {
            parts.extend([Part::Start, Part::Remark(key.clone())]);
        }
        add(key, value, is_aside, parts);
    }
    let has_cells = parts[start..].iter().any(|part| matches!(part, Part::Value(..)));
    parts.extend(has_cells.then_some(Part::End));
}

fn name_of(key: &str) -> Name {
    if key.contains(char::is_alphabetic) { Name::of(key) } else { Name::Absent }
}

/// Whether it maps rows to columns, as `{"1": 2, "2": 4}` and `{"q1": 2, "q2": 4}` do.
fn is_map(object: &Map<String, Value>) -> bool {
    object.iter().all(|(key, value)| index(key).is_some() && value.is_number())
}

fn index(key: &str) -> Option<u32> {
    key.trim_start_matches(|c: char| !c.is_ascii_digit()).parse().ok()
}

fn has_keys(value: &Value) -> bool {
    match value {
        Value::Object(object) => !is_map(object),
        Value::Array(items) => items.iter().any(has_keys),
        _ => false,
    }
}

/// The row and the column of an object such as `{"row": 1, "column": 2}`.
fn pair(object: &Map<String, Value>) -> Option<[&Value; 2]> {
    let half = |name| {
        let mut halves = object.iter().filter(|(key, _)| Name::of(key) == name);
        let (key, value) = halves.next().filter(|_| halves.next().is_none())?;
        Some(value).filter(|value| value.is_number() && !key.ends_with('s'))
    };
    Some([half(Name::Row)?, half(Name::Column)?])
}

/// Whether a value is cells, or the answer that there are none, and so no remark.
fn holds_cells(key: &str, value: &Value) -> bool {
    let is_board = matches!(name_of(key), Name::Board | Name::Column);
    match value {
        // `"size": [8, 8]`
        Value::Array(_) if !is_board && Said::states_size(&format!("{key} 1")) => false,
        Value::Array(items) => {
            name_of(key) != Name::Unknown || items.len() > 1 || items.iter().any(Value::is_array)
        }
        Value::Object(object) => {
            is_map(object) && (is_board || !object.is_empty() || key.is_empty())
        }
        Value::String(text) if says_none(text) => is_board,
        Value::String(text) => {
            let (tokens, _) = split(text, false);
            let cells = tokens.iter().filter(|token| token.is_cell()).count();
            match &tokens[..] {
                [number @ Token::Number(_)] => is_board && packed::is_likely(number),
                _ => !tokens.iter().any(Token::is_word) && (cells > 3 || (is_board && cells > 0)),
            }
        }
        scalar => {
            let word = Token::new(&scalar.to_string());
            is_board && (none::is_none(&word) || packed::is_likely(&word))
        }
    }
}

/// A value as it would be written outside JSON, with no quotation marks or escapes.
fn text_of(value: &Value) -> String {
    let join = |items: Vec<String>| items.join(", ");
    match value {
        Value::String(text) => text.clone(),
        Value::Array(items) => {
            let item = |item: &Value| match item {
                Value::String(text) if text.trim().is_empty() => "\"\"".into(),
                Value::String(text) => format!("\"{}\"", text.trim().replace('\n', "\\n")),
                _ => text_of(item),
            };
            format!("[{}]", join(items.iter().map(item).collect()))
        }
        Value::Object(object) => {
            let mut pairs = Vec::from_iter(object.iter().map(|(key, value)| (index(key), value)));
            pairs.sort_by_key(|&(row, _)| row);
            let pair =
                |(row, column): &(Option<u32>, &Value)| format!("{}: {column}", row.unwrap_or(0));
            format!("{{{}}}", join(pairs.iter().map(pair).collect()))
        }
        scalar => scalar.to_string(),
    }
}

/// An array of columns, or an object where that cannot hold the board or the size `is_stated`.
pub(super) fn write(position: &Position, is_stated: bool) -> String {
    let (n, queens, blocked) = (position.n(), position.queens(), position.blocked());
    match super::columns_of(position, Notation::Json) {
        Ok(columns) if blocked.is_empty() && is_stated => {
            format!("{{\"n\":{n},\"arrangement\":{}}}\n", Style::JSON.text(&columns).trim_end())
        }
        Ok(columns) if blocked.is_empty() => Style::JSON.text(&columns),
        _ => serde_json::json!({ "n": n, "queens": queens, "blocked": blocked }).to_string() + "\n",
    }
}
