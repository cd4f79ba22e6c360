//! The typed value of a cell, and what a pass can give as one.

use std::fmt;

use serde::{Serialize, Serializer};

/// Reals of these sizes are saved as decimals, and others with an exponent. pandas reads only the
/// first 17 digits of a decimal, leading zeros included, so a tiny one would become 0.
const DECIMALS: std::ops::Range<f64> = 1e-4..1e15;

/// What a cell holds. It displays as it is saved.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Value<'a> {
    /// Nothing, such as the share 0 / 0.
    Empty,
    /// An exact count.
    Count(u128),
    /// A count whose last digits a spreadsheet has lost.
    Rounded(u128),
    /// Any other finite number.
    Real(f64),
    /// Words, or an arrangement.
    Text(&'a str),
    /// True or false, in a built-in column. In a user's column those words are text.
    Bool(bool),
}

impl<'a> Value<'a> {
    /// The count, if it is exact.
    pub fn count(self) -> Option<u128> {
        if let Self::Count(count) = self { Some(count) } else { None }
    }

    /// The number, exact or not.
    pub fn real(self) -> Option<f64> {
        match self {
            Self::Count(count) | Self::Rounded(count) => Some(count as f64),
            Self::Real(real) => Some(real),
            Self::Empty | Self::Text(_) | Self::Bool(_) => None,
        }
    }

    /// The text, if it is no number.
    pub fn text(self) -> Option<&'a str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }
}

impl fmt::Display for Value<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Empty => Ok(()),
            Self::Count(count) => count.fmt(f),
            Self::Rounded(count) => format!("{count:E}").replace('E', "E+").fmt(f),
            Self::Real(real) if real == 0.0 || DECIMALS.contains(&real.abs()) => real.fmt(f),
            Self::Real(real) => fmt::LowerExp::fmt(&real, f),
            Self::Text(text) => text.fmt(f),
            Self::Bool(is_true) => is_true.fmt(f),
        }
    }
}

/// A number that is saved without a point has none in JSON either.
impl Serialize for Value<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match *self {
            Self::Empty => serializer.serialize_none(),
            Self::Count(count) => serializer.serialize_u128(count),
            Self::Rounded(count) => serializer.serialize_f64(count as f64),
            Self::Real(value) => match self.to_string().parse() {
                Ok(whole) => serializer.serialize_u64(whole),
                Err(_) => serializer.serialize_f64(value),
            },
            Self::Text(text) => serializer.serialize_str(text),
            Self::Bool(is_true) => serializer.serialize_bool(is_true),
        }
    }
}

/// What [`Table::push`](crate::Table::push) takes as a cell: numbers, text, and [`Value`].
///
/// For a type of your own, `impl ToCell for Mine {}` stores the text that it displays as.
pub trait ToCell: fmt::Display {
    /// The cell, unless it is to be stored as the text that it displays as.
    fn value(&self) -> Option<Value<'_>> {
        None
    }
}

macro_rules! integers_are_counts {
    ($($integer:ty)*) => {$(
        /// A negative number is no count. As text, it keeps every digit.
        impl ToCell for $integer {
            fn value(&self) -> Option<Value<'_>> {
                u128::try_from(*self).ok().map(Value::Count)
            }
        }
    )*};
}

integers_are_counts!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);

impl ToCell for f64 {
    fn value(&self) -> Option<Value<'_>> {
        self.is_finite().then_some(Value::Real(*self))
    }
}

/// It is widened by way of its digits, so that 0.1 does not become 0.10000000149011612.
impl ToCell for f32 {
    fn value(&self) -> Option<Value<'_>> {
        self.to_string().parse().ok().filter(|_| self.is_finite()).map(Value::Real)
    }
}

impl ToCell for Value<'_> {
    fn value(&self) -> Option<Value<'_>> {
        Some(*self)
    }
}

impl<T: ToCell + ?Sized> ToCell for &T {
    fn value(&self) -> Option<Value<'_>> {
        T::value(self)
    }
}

impl ToCell for str {}
impl ToCell for String {}
impl ToCell for char {}
impl ToCell for bool {}
impl ToCell for fmt::Arguments<'_> {}
impl ToCell for crate::Arrangement {}

/// `part / whole`, empty for 0 / 0.
pub(crate) fn share(part: u128, whole: u128) -> Value<'static> {
    if whole > 0 { Value::Real(part as f64 / whole as f64) } else { Value::Empty }
}

/// A count or a real, or an empty cell.
pub(crate) fn optional(number: Option<impl ToCell>) -> Value<'static> {
    match number.as_ref().and_then(ToCell::value) {
        Some(Value::Count(count)) => Value::Count(count),
        Some(Value::Real(real)) => Value::Real(real),
        _ => Value::Empty,
    }
}
