//! The diagonals that a completion of a crowded position can use, found from sums of squares.
//!
//! A queen on row r and column c is on the diagonal d = r - c and the anti-diagonal s = r + c, and
//! d² + s² = 2r² + 2c². A completion fills each open row and column once. So, whichever it is, its
//! d have a known sum, its s have a known sum, and so have the squares of both together.
//!
//! The d are distinct, and so are the s, which keeps the squares from being small. After a prefix
//! that is far to the left, only the most central free diagonals will do. Then few choices of
//! diagonals, or none, have all three sums, and they can be listed. Fractional completions miss
//! this, as they may use part of a diagonal to make up a sum.
//!
//! To list them, take any a and b, and give each diagonal v of a family the cost (v - a)(v - b). A
//! choice's count and sum are fixed, so its cost differs from its squares by a constant. The cheapest
//! set has the diagonals between a and b; each one that is left out, or added, costs extra. The
//! identity fixes the extra cost of both families together, which is the slack.

use std::ops::Range;

use fnv::FnvHashMap;

use super::model::Model;

/// The most states in one family's table, and the most choices that are listed from it. More would
/// serve a few more positions, and cost each hard one over a tenth of a second.
const MOST_STATES: usize = 300_000;
const MOST_CHOICES: usize = 30_000;

/// For each line of a model, whether a queen stands on it.
type Pattern = Vec<bool>;

/// Patterns of which each completion on the `usable` lines fits exactly one, or `None` if there may
/// be over `most`.
pub(super) fn patterns(model: &Model, usable: &[bool], most: usize) -> Option<Vec<Pattern>> {
    let Some((diagonals, antis, slack)) = families(model, usable) else { return Some(Vec::new()) };
    let (diagonals, antis) = (diagonals.table(slack)?, antis.table(slack)?);
    let (Some(least_diagonals), Some(least_antis)) = (diagonals.least(), antis.least()) else {
        return Some(Vec::new());
    };

    let mut partners: FnvHashMap<_, Vec<_>> = FnvHashMap::default();
    for choice in antis.choices(slack - least_diagonals)? {
        partners.entry((slack - choice.cost, choice.odd)).or_default().push(choice);
    }
    let mut patterns = Vec::new();
    for choice in diagonals.choices(slack - least_antis)? {
        for partner in partners.get(&(choice.cost, choice.odd)).into_iter().flatten() {
            if patterns.len() == most {
                return None;
            }
            let mut pattern = vec![false; model.lines()];
            let chosen = diagonals.chosen(&choice).chain(antis.chosen(partner));
            (0..model.columns.end).chain(chosen).for_each(|line| pattern[line] = true);
            patterns.push(pattern);
        }
    }
    Some(patterns)
}

/// What a proof has to know, before it goes through the patterns in its own way.
pub(super) struct Outlook {
    /// The choices of diagonals that leave the anti-diagonals enough slack, times those the other
    /// way round.
    pub(super) pairs_of_choices: usize,
    /// The squares of the anti-diagonals of any completion add up to this at least.
    pub(super) least_of_antis: i64,
}

/// `None` if the choices are too many to list, or a family's sum alone is out of reach.
pub(super) fn outlook(model: &Model, usable: &[bool]) -> Option<Outlook> {
    let (diagonals, antis, slack) = families(model, usable)?;
    let (diagonals, antis) = (diagonals.table(slack)?, antis.table(slack)?);
    let [least_diagonals, least_antis] =
        [&diagonals, &antis].map(|it| it.least().unwrap_or(slack + 1));
    let pairs_of_choices = diagonals.choices(slack - least_antis)?.len()
        * antis.choices(slack - least_diagonals)?.len();
    Some(Outlook { pairs_of_choices, least_of_antis: antis.family.floor + least_antis })
}

/// The diagonals, the anti-diagonals and their slack. `None` if a family cannot have its sum.
fn families(model: &Model, usable: &[bool]) -> Option<(Family, Family, i64)> {
    let sum = |lines: &Range<usize>| model.values[lines.clone()].iter().sum::<i64>();
    let (rows, columns) = (sum(&model.rows), sum(&model.columns));
    let [upper, lower, antis] = model.groups.clone();
    let family = |lines: Range<usize>, sum| {
        Family::new(model, lines.filter(|&it| usable[it]).collect(), sum)
    };
    let diagonals = family(upper.start..lower.end, rows - columns)?;
    let antis = family(antis, rows + columns)?;
    let squares: i64 = model.values[..model.columns.end].iter().map(|v| 2 * v * v).sum();
    let slack = squares - diagonals.floor - antis.floor;
    Some((diagonals, antis, slack))
}

/// The diagonals of one direction.
struct Family {
    /// Those whose choice matters most come first, so that a table stays small for long.
    lines: Vec<Line>,
    goal: Totals,
    /// The squares of a choice, less its extra cost.
    floor: i64,
}

struct Line {
    number: usize,
    value: i64,
    cost: i64,
}

/// How many diagonals are chosen, and their sum.
type Totals = (i64, i64);

impl Line {
    fn extra_cost(&self, is_chosen: bool) -> i64 {
        if is_chosen { self.cost.max(0) } else { (-self.cost).max(0) }
    }
}

impl Family {
    /// `None` if no choice of `lines` has so small a `sum`.
    fn new(model: &Model, lines: Vec<usize>, sum: i64) -> Option<Self> {
        let (values, open) =
            (Vec::from_iter(lines.iter().map(|&it| model.values[it])), model.rows.len());
        // The slack is least if a and b are the ends of the run whose sum passes the goal.
        let runs = values.windows(open).map(|run| run.iter().sum::<i64>());
        let last = runs.take_while(|&run| run <= sum).count().checked_sub(1)?;
        let (a, b) = (values[last], values[(last + open).min(values.len() - 1)]);
        let line = |(number, value)| Line { number, value, cost: (value - a) * (value - b) };
        let mut lines: Vec<_> = lines.into_iter().zip(values).map(line).collect();
        lines.sort_by_key(|line| -line.cost.abs());
        let (count, cheapest) = (open as i64, lines.iter().map(|it| it.cost.min(0)).sum::<i64>());
        Some(Self { lines, goal: (count, sum), floor: cheapest + (a + b) * sum - a * b * count })
    }

    /// `None` if it would be too large.
    fn table(mut self, slack: i64) -> Option<Table> {
        self.lines.retain(|line| line.cost <= slack);
        if self.lines.len() > u128::BITS as usize {
            return None;
        }
        let mut least = vec![FnvHashMap::from_iter([((0, 0), 0)])];
        let mut states = 0;
        for line in &self.lines {
            let mut next = FnvHashMap::default();
            for (&(count, sum), &cost) in least.last()? {
                let ways = [(false, (count, sum)), (true, (count + 1, sum + line.value))];
                for (is_chosen, totals) in ways {
                    let cost = cost + line.extra_cost(is_chosen);
                    if cost <= slack {
                        let known = next.entry(totals).or_insert(cost);
                        *known = cost.min(*known);
                    }
                }
            }
            states += next.len();
            if states > MOST_STATES {
                return None;
            }
            least.push(next);
        }
        Some(Table { family: self, least })
    }
}

struct Table {
    family: Family,
    /// For each k, the least extra cost at which the first k lines reach some totals.
    least: Vec<FnvHashMap<Totals, i64>>,
}

#[derive(Clone, Copy, Default)]
struct Choice {
    /// A bit for each of the family's lines.
    lines: u128,
    cost: i64,
    /// A cell's d and s are both odd or both even, so the two families have as many odd ones.
    odd: i64,
}

impl Table {
    fn least(&self) -> Option<i64> {
        self.least.last()?.get(&self.family.goal).copied()
    }

    /// All with an extra cost up to `most`, unless they are too many. It decides the last line
    /// first, and the table tells at each step whether the earlier lines can make up the rest.
    fn choices(&self, most: i64) -> Option<Vec<Choice>> {
        let mut open = vec![(self.family.goal, Choice::default())];
        for (k, line) in self.family.lines.iter().enumerate().rev() {
            let ways = open.into_iter().flat_map(|((count, sum), choice)| {
                let without = Choice { cost: choice.cost + line.extra_cost(false), ..choice };
                let with = Choice {
                    lines: choice.lines | 1 << k,
                    cost: choice.cost + line.extra_cost(true),
                    odd: choice.odd + (line.value & 1),
                };
                [((count, sum), without), ((count - 1, sum - line.value), with)]
            });
            let fits = |(rest, choice): &(Totals, Choice)| {
                self.least[k].get(rest).is_some_and(|least| least + choice.cost <= most)
            };
            open = ways.filter(fits).collect();
            if open.len() > MOST_CHOICES {
                return None;
            }
        }
        Some(open.into_iter().map(|(_, choice)| choice).collect())
    }

    /// The model's numbers for the lines of a choice.
    fn chosen(&self, &Choice { lines, .. }: &Choice) -> impl Iterator<Item = usize> {
        let all = self.family.lines.iter().enumerate();
        all.filter(move |(k, _)| lines >> k & 1 == 1).map(|(_, line)| line.number)
    }
}
