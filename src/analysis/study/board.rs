//! The cells and the board of a study's run.

use toml::Value;

use crate::board::{Cell, Position};
use crate::text::whole;
use crate::{Error, Result, Variant};

/// One cell, as `[4, 2]` or `"4,2"`, or a list of them.
pub(super) fn cells(value: &Value) -> Result<Vec<Cell>> {
    let cell = |value: &Value| value.as_str().map_or_else(|| value.to_string().parse(), str::parse);
    match value.as_array() {
        Some(items) if !items.iter().any(Value::is_integer) => items.iter().map(cell).collect(),
        _ => Ok(vec![cell(value)?]),
    }
}

/// The variant that has the board's given queens and blocked cells.
pub(super) fn variant(board: &Position) -> Variant {
    Variant::default().with_cells(board.queens(), board.blocked())
}

/// The TOML table that stands in place of a board's file, once a study has been read.
pub(super) fn to_toml(board: &Position) -> String {
    let sorted = variant(board);
    let [queens, blocked] = [sorted.queens(), sorted.blocked()]
        .map(|cells| Vec::from_iter(cells.iter().map(|cell| [cell.row, cell.column])));
    format!("{{ n = {}, queen = {queens:?}, block = {blocked:?} }}", board.n())
}

/// Reads what [`to_toml`] wrote.
pub(super) fn from_toml(value: &Value) -> Result<Position> {
    let keys = value.as_table().filter(|table| table.len() == 3);
    match ["n", "queen", "block"].map(|key| keys.and_then(|table| table.get(key))) {
        [Some(n), Some(queens), Some(blocked)] => {
            Ok(Position::new(whole(&n.to_string())?, cells(queens)?, cells(blocked)?))
        }
        _ => Err(Error::Invalid("`board` is the name of a file, in quotes".into())),
    }
}
