//! The kinds of column, and how a cell is read after a spreadsheet has saved it again.

use super::value::Value;
use crate::text::number::whole;

/// The digits that a spreadsheet keeps.
const SPREADSHEET_DIGITS: usize = 15;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    /// An exact whole number.
    Count,
    /// The same, or empty.
    OptionalCount,
    /// The same, in a column that a later release added. A file that lacks it has empty cells there.
    LaterCount,
    /// An exact whole number that tells runs of one size apart, such as a seed. A run replaces
    /// only the rows with its own settings.
    Setting,
    /// A number from 0 to 1, or empty.
    Share,
    /// A number from 0 up, or empty.
    Real,
    /// One of these words.
    Word(&'static [&'static str]),
    /// `true` or `false`.
    Bool,
    /// Columns, or `none`.
    Arrangement,
    /// Any text, even if it looks like a number.
    Text,
    /// Whatever a user put there.
    Any,
}

/// How a file was saved.
#[derive(Clone, Copy)]
pub(super) struct Dialect {
    pub delimiter: u8,
    /// Whether another program wrote it.
    pub resaved: bool,
}

impl Kind {
    pub(super) fn is_count(self) -> bool {
        matches!(self, Self::Count | Self::OptionalCount | Self::LaterCount | Self::Setting)
    }

    /// Whether a pass may put `value` in such a column.
    pub(super) fn takes(self, value: Value) -> bool {
        match (self, value) {
            (Self::Any, _) | (Self::Text | Self::Arrangement, Value::Text(_)) => true,
            (Self::Word(words), Value::Text(word)) => words.contains(&word),
            (Self::Bool, Value::Text("true" | "false")) => true,
            (Self::OptionalCount | Self::LaterCount | Self::Share | Self::Real, Value::Empty) => {
                true
            }
            (Self::Share, _) => value.real().is_some_and(|share| (0.0..=1.0).contains(&share)),
            (Self::Real, _) => value.real().is_some_and(|real| real >= 0.0),
            _ => self.is_count() && value.count().is_some(),
        }
    }

    /// What the cell holds, or what it should have been. Text that has to be mended goes to `room`.
    pub(super) fn read<'a>(
        self,
        cell: &'a str,
        dialect: Dialect,
        room: &'a mut String,
    ) -> Result<Value<'a>, String> {
        let text = cell.trim().trim_start_matches('\'');
        let fail = |wanted: &str| format!("is not {wanted}");
        match self {
            // A decimal comma would be out of place in the file that is written back.
            Self::Any if dialect.delimiter != b',' && is_decimal(text) => {
                *room = text.replace(',', ".");
                Ok(Value::Text(room))
            }
            Self::Any | Self::Text => Ok(Value::Text(cell)),
            Self::OptionalCount | Self::LaterCount | Self::Share | Self::Real
                if text.is_empty() =>
            {
                Ok(Value::Empty)
            }
            Self::Count | Self::OptionalCount | Self::LaterCount | Self::Setting => {
                count(text, dialect)
            }
            Self::Share => match number(text, true, dialect)? {
                share @ ..=1.0 => Ok(Value::Real(share)),
                _ => Err(fail("a share from 0 to 1")),
            },
            Self::Real => number(text, false, dialect).map(Value::Real),
            Self::Word(words) => (words.iter().find(|word| word.eq_ignore_ascii_case(text)))
                .map(|&word| Value::Text(word))
                .ok_or_else(|| fail(&format!("one of: {}", words.join(", ")))),
            Self::Bool => Self::Word(&["false", "true"]).read(cell, dialect, room),
            Self::Arrangement if text.eq_ignore_ascii_case("none") => Ok(Value::Text("none")),
            Self::Arrangement => {
                let columns: Result<Vec<u32>, _> = text.split_whitespace().map(whole).collect();
                let columns = columns.ok().filter(|columns| !columns.is_empty());
                let columns = columns.ok_or_else(|| fail("an arrangement"))?;
                *room = crate::board::spaced(&columns);
                Ok(Value::Text(room))
            }
        }
    }
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

fn is_decimal(text: &str) -> bool {
    text.contains(',') && text.replacen(',', ".", 1).parse::<f64>().is_ok()
}

/// The digits of `1,716,652`, if `mark` groups them in threes.
fn ungrouped(text: &str, mark: char) -> Option<String> {
    let (first, rest) = text.split_once(mark)?;
    let groups = rest.split(mark).all(|group| group.len() == 3 && is_digits(group));
    let lead = is_digits(first) && first.len() <= 3 && !first.starts_with('0');
    (lead && groups).then(|| text.replace(mark, ""))
}

/// The number with a decimal point and no grouping. `1,234` and `1.234` are left to the caller.
fn with_point(text: &str) -> String {
    let text = text.replace([' ', '\u{a0}', '\u{202f}', '\'', '’'], "\u{a0}");
    let grouped = |text: &str| [',', '.', '\u{a0}'].iter().find_map(|&m| ungrouped(text, m));
    match text.rfind([',', '.']) {
        Some(at) if text.matches(&text[at..=at]).count() == 1 => {
            let integer = grouped(&text[..at]).unwrap_or(text[..at].to_owned());
            format!("{integer}.{}", &text[at + 1..])
        }
        _ => grouped(&text).unwrap_or(text),
    }
}

fn count(text: &str, dialect: Dialect) -> Result<Value<'static>, String> {
    if let (..=SPREADSHEET_DIGITS, Ok(count)) = (text.len(), text.parse()) {
        return Ok(Value::Count(count));
    }
    let thousands = [',', '.'].iter().find_map(|&mark| ungrouped(text, mark));
    if let Some(digits) = &thousands
        && digits.len() <= 6
        && let Some(units) = digits.strip_suffix("000")
    {
        return Err(format!("could be {units} or {digits}"));
    }
    let text = thousands.unwrap_or_else(|| with_point(text));
    let value: u128 = whole(&text).map_err(|_| "is not a whole number from 0 up")?;
    let digits = value.to_string();
    let known = match text.split_once(['e', 'E']) {
        Some((mantissa, _)) => mantissa.bytes().filter(u8::is_ascii_digit).count(),
        None if dialect.resaved => SPREADSHEET_DIGITS.max(digits.trim_end_matches('0').len()),
        None => digits.len(),
    };
    let rounded = known < digits.len() && known <= SPREADSHEET_DIGITS;
    Ok(if rounded { Value::Rounded(value) } else { Value::Count(value) })
}

fn number(text: &str, is_share: bool, dialect: Dialect) -> Result<f64, String> {
    let other_mark = if dialect.delimiter == b',' { ',' } else { '.' };
    if !is_share
        && text.matches(other_mark).count() == 1
        && let Some(digits) = ungrouped(text, other_mark)
    {
        return Err(format!("could be {} or {digits}", text.replace(',', ".")));
    }
    let text = match text.strip_suffix('%') {
        Some(percent) => format!("{}e-2", with_point(percent.trim_end())),
        None => with_point(text),
    };
    let value = text.parse().ok().filter(|value: &f64| value.is_finite() && *value >= 0.0);
    value.ok_or_else(|| "is not a number from 0 up".to_owned())
}
