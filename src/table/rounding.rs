//! Numbers as a listing shows them.

use crate::text::number::grouped;

/// About six digits, unless the number is whole.
pub(crate) fn six_digits(value: f64) -> String {
    match value.abs() {
        ..1e15 if value.fract() == 0.0 => value.to_string(),
        1e-3..1.0 => format!("{value:.6}"),
        size @ 1.0..1e6 => format!("{value:.*}", 5usize.saturating_sub(size.log10() as usize)),
        _ => format!("{value:.5e}"),
    }
}

/// A number with commas among the digits before its point.
pub(crate) fn in_groups(number: &str) -> String {
    let (sign, rest) = number.split_at(usize::from(number.starts_with('-')));
    let (whole, rest) =
        rest.split_at(rest.find(|c: char| !c.is_ascii_digit()).unwrap_or(rest.len()));
    whole.parse().map_or(number.to_owned(), |whole| format!("{sign}{}{rest}", grouped(whole)))
}

pub(crate) struct WithError {
    pub value: String,
    pub error: String,
}

/// The error to two figures, and the value to the same place: 2,692.5 and 8.3. None if the value
/// has no error.
pub(crate) fn with_error(value: f64, error: f64) -> Option<WithError> {
    let power = |text: &str| text.split_once('e')?.1.parse::<i32>().ok();
    let two_figures = Some(format!("{error:.1e}")).filter(|_| error > 0.0)?;
    let last = power(&two_figures)? - 1;
    if value.abs().max(error) < 1e9 && last >= -9 {
        let plain = |number: f64| {
            let unit = libm::exp10(last.max(0).into());
            let number = if last > 0 { (number / unit).round() * unit } else { number };
            in_groups(&format!("{number:.*}", (-last).max(0) as usize))
        };
        return Some(WithError { value: plain(value), error: plain(two_figures.parse().ok()?) });
    }
    // Rounding may carry into the next power, and then the same place takes one digit more.
    let scientific = |first: i32| format!("{value:.*e}", (first - last).clamp(0, 16) as usize);
    let first = power(&format!("{value:e}"))?;
    let mut value = scientific(first);
    if power(&value)? > first {
        value = value.replacen('e', if value.contains('.') { "0e" } else { ".0e" }, 1);
    }
    Some(WithError { value, error: two_figures })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_number_may_round_up_to_seven_digits() {
        assert_eq!(six_digits(1e6f64.next_down()), "1000000");
    }

    #[test]
    fn a_value_ends_where_two_figures_of_its_error_do() {
        let cases = [
            (2692.549, 8.264, "2,692.5 8.3"),
            (61094.3, 244.4, "61,090 240"),
            (0.012345, 0.0000996, "0.01235 0.00010"),
            (1234.56, 9.96, "1,235 10"),
            (2.349079e17, 1.234e14, "2.3491e17 1.2e14"),
            (9.9999e20, 1.2e18, "1.0000e21 1.2e18"),
            (-1234.5678, 0.012, "-1,234.568 0.012"),
        ];
        for (value, error, shown) in cases {
            let rounded = with_error(value * (1.0 + 1e-12), error).unwrap();
            assert_eq!(format!("{} {}", rounded.value, rounded.error), shown);
        }
        assert!(with_error(736.0, 0.0).is_none());
    }
}
