//! Axes, and how one is fitted to its data.
//!
//! plotters hangs or panics on a range that is empty, flat or not finite. A fitted [`Scale`] is
//! none of these, whatever the data, and has ticks whose labels do not touch.

use std::ops::Range;

use plotters::coord::ranged1d::{KeyPointHint, NoDefaultFormatting, Ranged, ValueFormatter};

use crate::draw::canvas::{Canvas, Type};
use crate::draw::theme::{MUTED, SMALL_SIZE};
use crate::text::number::grouped;

/// The length of a tick.
pub(super) const TICK: f64 = 4.0;
/// The type of a tick's number.
pub(super) const QUIET: Type = Type::new(SMALL_SIZE, MUTED);
/// The part of the data's span that is left free at each end.
const PADDING: f64 = 0.04;

#[derive(Clone, Default)]
pub(crate) struct Axis {
    label: String,
    whole: bool,
    log: bool,
    percent: bool,
    zero: bool,
    tight: bool,
    downward: bool,
}

impl Axis {
    pub(crate) fn new(label: &str) -> Self {
        Self { label: label.to_owned(), ..Self::default() }
    }

    /// The axis of board sizes.
    pub(crate) fn sizes() -> Self {
        Self::new("Board size n").whole()
    }

    /// Has ticks at whole numbers alone.
    pub(crate) fn whole(self) -> Self {
        Self { whole: true, ..self }
    }

    /// Is logarithmic. Points at 0 are left out.
    pub(crate) fn log(self) -> Self {
        Self { log: true, ..self }
    }

    /// Is logarithmic if `values` are positive, and the largest over `ratio` times the least.
    pub(crate) fn log_beyond(self, ratio: f64, values: impl IntoIterator<Item = f64>) -> Self {
        let (least, most) = extent(values).unwrap_or_default();
        Self { log: least > 0.0 && most > ratio * least, ..self }
    }

    /// Shows shares as percentages.
    pub(crate) fn percent(self) -> Self {
        Self { percent: true, ..self }
    }

    /// Starts at 0, unless it is logarithmic.
    pub(crate) fn with_zero(self) -> Self {
        Self { zero: true, ..self }
    }

    /// Ends where the data does.
    pub(crate) fn tight(self) -> Self {
        Self { tight: true, ..self }
    }

    /// Grows downward, as a board's rows do.
    pub(crate) fn downward(self) -> Self {
        Self { downward: true, ..self }
    }

    pub(super) fn label(&self) -> String {
        format!("{}{}", self.label, if self.log { " (log scale)" } else { "" })
    }

    /// Where a value lies along the axis, if it has a place there.
    pub(super) fn place(&self, value: f64) -> Option<f64> {
        Some(if self.log { libm::log10(value) } else { value }).filter(|at| at.abs() < 1e300)
    }

    /// The scale that holds `values` in `length`, where a label takes up `room`.
    pub(super) fn fit(&self, values: &[f64], length: f64, room: &dyn Fn(&str) -> f64) -> Scale {
        let Some((least, most)) = extent(values.iter().filter_map(|&at| self.place(at))) else {
            return Scale { low: 0.0, high: 1.0, downward: false, ticks: Vec::new() };
        };
        let zero = self.zero && !self.log;
        let least = if zero { least.min(0.0) } else { least };
        let padding = match most - least {
            span if span > 1e-9 * most.abs() => f64::from(!self.tight) * PADDING * span,
            _ if self.log => 0.5,
            _ if most == 0.0 => return self.fit(&[0.0, 1.0], length, room),
            _ => f64::max(0.1 * most.abs(), if self.whole { 0.9 } else { 0.0 }),
        };
        let (low, high) = (if zero { least } else { least - padding }, most + padding);
        // The eye cannot carry a logarithmic scale on past its last tick, so a short one starts at a tick.
        let low = if self.log && !self.whole && high - low < 3.0 { round_below(low) } else { low };
        let apart = |ticks: &Vec<Tick>| {
            ticks.windows(2).all(|pair| {
                let distance = (pair[1].at - pair[0].at) / (high - low) * length;
                2.0 * distance >= room(&pair[0].label) + room(&pair[1].label)
            })
        };
        let ticks = if self.log && high - low >= 0.9 {
            self.log_ticks(low, high).find(apart)
        } else {
            self.even_ticks(low, high, least < 0.0 && !self.log).find(apart)
        };
        Scale { low, high, downward: self.downward, ticks: ticks.unwrap_or_default() }
    }

    /// The same for an upright axis, whose labels all take the same room.
    pub(super) fn upright(&self, values: &[f64], length: f64) -> Scale {
        self.fit(values, length, &|_| (length / 11.0).clamp(1.5 * SMALL_SIZE, 3.0 * SMALL_SIZE))
    }

    /// Ever sparser sets of evenly spaced round values. The padding may reach below 0, where only
    /// data that `has_negative` values gets ticks.
    fn even_ticks(
        &self,
        low: f64,
        high: f64,
        has_negative: bool,
    ) -> impl Iterator<Item = Vec<Tick>> {
        let value = |at| if self.log { libm::exp10(at) } else { at };
        let (low, high) = (value(low), value(high));
        let finest = libm::log10((high - low) / 20.0).floor() as i32;
        let finest = if self.whole { finest.max(0) } else { finest };
        let steps = (finest..finest + 4).flat_map(|power| [1.0, 2.0, 5.0].map(|k| (k, power)));
        steps.map(move |(factor, power)| {
            let step = factor * libm::exp10(power.into());
            let counts = (low / step - 1e-6).ceil() as i64..=(high / step + 1e-6).floor() as i64;
            let values = counts
                .map(|count| count as f64 * step)
                .filter(|&value| has_negative || value >= 0.0);
            let tick =
                |value| Some(Tick { at: self.place(value)?, label: self.show(value, power) });
            values.filter_map(tick).collect()
        })
    }

    /// Ever sparser sets of round multiples of the powers of ten, then of the powers alone.
    fn log_ticks(&self, low: f64, high: f64) -> impl Iterator<Item = Vec<Tick>> {
        let plain = low > -5.0 && high < if self.percent { 1.0 } else { 5.0 };
        let finest =
            (!self.whole && high - low < 1.6).then_some(&[1.0, 1.5, 2.0, 3.0, 5.0, 7.0][..]);
        let fine = (high - low < 3.0).then_some(&[1.0, 2.0, 5.0][..]);
        let fine =
            finest.into_iter().chain(fine).filter(move |_| plain).map(|factors| (1, factors));
        let strides = [1, 2, 3, 5, 10, 20, 50, 100, 200].map(|stride| (stride, &[1.0][..]));
        fine.chain(strides).map(move |(stride, factors)| {
            let powers = (low.floor() as i32..=high as i32).filter(|power| power % stride == 0);
            let tick = |power: i32, factor: f64| {
                let value = factor * libm::exp10(power.into());
                let last_digit = power - i32::from(factor.fract() > 0.0);
                let label = if plain { self.show(value, last_digit) } else { power_of_ten(power) };
                Tick { at: f64::from(power) + libm::log10(factor), label }
            };
            let ticks = powers.flat_map(|power| factors.iter().map(move |&k| tick(power, k)));
            ticks.filter(|tick| (low..=high).contains(&tick.at)).collect()
        })
    }

    /// A tick's label, whose last digit stands for 10 to the `power`.
    fn show(&self, value: f64, power: i32) -> String {
        if value < 0.0 {
            return format!("−{}", self.show(-value, power));
        }
        let (value, power, unit) =
            if self.percent { (100.0 * value, power + 2, "%") } else { (value, power, "") };
        let number = match value {
            0.0 => "0".into(),
            1e10.. => {
                let exponent = libm::log10(value * (1.0 + 1e-12)) as i32;
                let digits = (exponent - power).max(0) as usize;
                let mantissa = value / libm::exp10(exponent.into());
                format!("{mantissa:.digits$}×{}", power_of_ten(exponent))
            }
            1e3.. if power >= 0 => grouped(value.round() as u128),
            _ => format!("{value:.*}", (-power).max(0) as usize),
        };
        number + unit
    }
}

/// The least and the largest.
pub(crate) fn extent(values: impl IntoIterator<Item = f64>) -> Option<(f64, f64)> {
    let each = values.into_iter().map(|value| (value, value));
    each.reduce(|(least, most), (value, _)| (least.min(value), most.max(value)))
}

/// The logarithm of 1, 2 or 5 times a power of ten that is next below `log`.
fn round_below(log: f64) -> f64 {
    let ticks = [5.0, 2.0].map(|factor| log.floor() + libm::log10(factor));
    ticks.into_iter().find(|&tick| tick <= log).unwrap_or(log.floor())
}

fn power_of_ten(power: i32) -> String {
    let raised = |digit: char| "⁰¹²³⁴⁵⁶⁷⁸⁹".chars().nth(digit.to_digit(10)? as usize);
    let power: String = power.to_string().chars().map(|sign| raised(sign).unwrap_or('⁻')).collect();
    format!("10{power}")
}

/// An axis that was fitted to its data. Its values are those of [`Axis::place`].
#[derive(Clone)]
pub(super) struct Scale {
    low: f64,
    high: f64,
    downward: bool,
    pub ticks: Vec<Tick>,
}

#[derive(Clone)]
pub(super) struct Tick {
    pub at: f64,
    pub label: String,
}

impl Scale {
    /// The room between an upright axis and its label.
    pub(super) fn width(&self) -> f64 {
        let widths = self.ticks.iter().map(|tick| QUIET.width(&tick.label));
        2.0 * TICK + widths.fold(0.0, f64::max) + 10.0
    }
}

impl Ranged for Scale {
    type FormatOption = NoDefaultFormatting;
    type ValueType = f64;

    fn map(&self, at: &f64, (start, end): (i32, i32)) -> i32 {
        let part = (at - self.low) / (self.high - self.low);
        let part = if self.downward { 1.0 - part } else { part };
        start + (part.clamp(0.0, 1.0) * f64::from(end - start)).round() as i32
    }

    fn key_points<Hint: KeyPointHint>(&self, hint: Hint) -> Vec<f64> {
        let light = hint.weight().allow_light_points();
        self.ticks.iter().filter(|_| !light).map(|tick| tick.at).collect()
    }

    fn range(&self) -> Range<f64> {
        if self.downward { self.high..self.low } else { self.low..self.high }
    }
}

impl ValueFormatter<f64> for Scale {
    fn format_ext(&self, at: &f64) -> String {
        let tick = self.ticks.iter().find(|tick| tick.at == *at);
        tick.map(|tick| tick.label.clone()).unwrap_or_default()
    }
}

/// An axis's label, in as many lines as it needs.
pub(super) struct Label {
    lines: Vec<String>,
    style: Type,
}

impl Label {
    /// More would leave a small chart no room for its plot.
    const MOST_LINES: usize = 3;
    /// From one line to the next, as a multiple of the type's size.
    const LEADING: f64 = 1.25;

    pub(super) fn new(text: &str, style: Type, room: f64) -> Self {
        Self { lines: style.wrap(text, room, Self::MOST_LINES), style: style.centred() }
    }

    /// The room that it takes across its lines.
    pub(super) fn thickness(&self) -> f64 {
        self.lines().last().map_or(0.0, |(middle, _)| middle + self.style.size / 2.0)
    }

    pub(super) fn draw_level(&self, canvas: &mut Canvas, middle: f64, top: f64) {
        self.lines().for_each(|(y, line)| canvas.text(line, (middle, top + y), self.style));
    }

    pub(super) fn draw_upright(&self, canvas: &mut Canvas, left: f64, middle: f64) {
        let style = Type { upward: true, ..self.style };
        self.lines().for_each(|(x, line)| canvas.text(line, (left + x, middle), style));
    }

    /// Each line, after the distance of its middle from the label's edge.
    fn lines(&self) -> impl Iterator<Item = (f64, &String)> {
        (0..)
            .map(|index| self.style.size * (0.5 + Self::LEADING * f64::from(index)))
            .zip(&self.lines)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn labels(axis: Axis, values: &[f64]) -> String {
        let ticks = axis.fit(values, 300.0, &|_| 50.0).ticks;
        ticks.into_iter().map(|tick| tick.label).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn ticks_are_round_and_apart_whatever_the_data() {
        let axis = || Axis::new("");
        assert_eq!(labels(axis(), &[]), "");
        assert_eq!(labels(axis(), &[f64::NAN, f64::INFINITY]), "");
        assert_eq!(labels(Axis::sizes(), &[8.0]), "8");
        assert_eq!(labels(Axis::sizes(), &[7.0, 16.0]), "8 10 12 14 16");
        assert_eq!(labels(axis(), &[0.5, 0.5]), "0.46 0.48 0.50 0.52 0.54");
        assert_eq!(labels(axis(), &[-2000.0, 1000.0]), "−2,000 −1,000 0 1,000");
        assert_eq!(labels(axis(), &[-3.0, -3.0]), "−3.2 −3.0 −2.8");
        assert_eq!(labels(axis().percent().with_zero(), &[0.206]), "0% 5% 10% 15% 20%");
        assert_eq!(labels(axis().log(), &[0.0, 1.0, 1e9]), "10⁰ 10² 10⁴ 10⁶ 10⁸");
        assert_eq!(labels(axis().log().percent(), &[0.012, 0.2]), "1% 2% 5% 10% 20%");
        assert_eq!(labels(axis().log(), &[30.0, 60.0]), "20 40 60");
        assert_eq!(labels(axis().with_zero(), &[2e12]), "0 5×10¹¹ 1.0×10¹² 1.5×10¹² 2.0×10¹²");
    }
}
