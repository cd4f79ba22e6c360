//! The flags that choose a variant.

use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use queens::board::Cell;
use queens::{DataFolder, Error, Order, Result, Rules, Search, Sizes, Tree, Variant};

use crate::Globals;
use crate::board_input::read_board;

const HEADING: &str = "Variants";

/// The ids of the arguments that choose a search.
const SEARCH_ARGUMENTS: [&str; 3] = ["search", "row_order", "column_order"];

/// For `check`, which takes the rules alone.
#[derive(clap::Args)]
pub struct RulesArg {
    /// Which cells a queen attacks
    #[arg(long, help_heading = HEADING, default_value_t, value_parser = rules())]
    #[arg(ignore_case = true)]
    pub rules: Rules,
}

/// The problem, which is the rules and the board; and the search.
#[derive(clap::Args)]
#[group(id = "variant")]
pub struct Args {
    #[command(flatten)]
    rules: RulesArg,
    /// Give a queen on this row and column, counted from 1; repeat for more
    #[arg(long, help_heading = HEADING, value_name = "R,C", allow_hyphen_values = true)]
    queen: Vec<Cell>,
    /// Keep queens off this cell; repeat for more
    #[arg(long, help_heading = HEADING, value_name = "R,C", allow_hyphen_values = true)]
    block: Vec<Cell>,
    /// Given queens and blocked cells, in any notation of `queens complete`
    #[arg(long, help_heading = HEADING, value_name = "FILE")]
    pub board: Option<PathBuf>,
    /// Which row is filled next, and when a node is a leaf [default: plain]
    #[arg(long, help_heading = HEADING, value_parser = searches(), ignore_case = true)]
    search: Option<Search>,
    /// top-down, middle-out, outside-in, random:SEED, or a list such as 3,1,4,2 [default: top-down]
    #[arg(long, help_heading = HEADING, value_name = "ORDER", value_parser = Order::of_rows)]
    row_order: Option<Order>,
    /// The same for the cells of a row, with left-right for top-down [default: left-right]
    #[arg(long, help_heading = HEADING, value_name = "ORDER", value_parser = Order::of_columns)]
    column_order: Option<Order>,
}

/// Leaves the search out of a command's help. The command still reads it, to say why it is refused.
pub fn hide_search(argument: clap::Arg) -> clap::Arg {
    match SEARCH_ARGUMENTS.contains(&argument.get_id().as_str()) {
        true => argument.hide(true),
        false => argument,
    }
}

/// For the commands that can also set stored variants side by side.
#[derive(clap::Args)]
pub struct Several {
    #[command(flatten)]
    own: Args,
    /// Compare variants: all that are stored, or a comma list such as queens,torus+fewest-options
    ///
    /// The names are those of their folders, and `queens` for the default. The variant of the other
    /// options joins them; without such options, the default joins a single name.
    #[arg(long, help_heading = HEADING, value_name = "all|NAMES")]
    compare: Option<String>,
}

fn rules() -> impl TypedValueParser<Value = Rules> {
    PossibleValuesParser::new(Rules::ALL.iter().map(|it| it.name())).try_map(|name| name.parse())
}

fn searches() -> impl TypedValueParser<Value = Search> {
    PossibleValuesParser::new(Search::ALL.iter().map(|it| it.name())).try_map(|name| name.parse())
}

impl Args {
    /// The variant without the cells of `--board`, checked against the least n that it is for.
    pub fn typed(&self, least: Option<u32>) -> Result<Variant> {
        for (flag, cells) in [("--queen", &self.queen), ("--block", &self.block)] {
            let checked =
                least.map_or(Ok(()), |n| Variant::default().with_cells(cells, &[]).check(n));
            checked.map_err(|error| Error::Invalid(format!("{flag}: {error}")))?;
        }
        let variant = Variant::from(self.rules.rules)
            .with_search(self.search.unwrap_or_default())
            .with_row_order(self.row_order.clone().unwrap_or_default())
            .with_column_order(self.column_order.clone().unwrap_or_default());
        Ok(variant.with_cells(&self.queen, &self.block))
    }

    /// The variant, checked against the `sizes` that it is for, where those are known.
    pub fn get(&self, sizes: Option<&Sizes>, globals: &Globals) -> Result<Variant> {
        let least = sizes.and_then(|sizes| sizes.iter().next());
        let mut variant = self.typed(least)?;
        if let Some(path) = &self.board {
            let board = read_board(path, sizes.and_then(Sizes::largest), globals)?;
            if let Some(sizes) = sizes.filter(|&sizes| *sizes != board.n().into()) {
                let (path, n) = (path.display(), board.n());
                return Err(Error::Invalid(format!("{path} has n = {n}, not {sizes}; give {n}")));
            }
            variant = variant.with_cells(board.queens(), board.blocked());
        }
        if let Some(least) = least {
            variant.check(least)?;
            if let Some(conflict) = variant.conflict(least) {
                globals.note(format_args!("note: {conflict}, so n = {least} has no solution"));
            }
        }
        Ok(variant)
    }

    /// The rules and the board, for a question about the solutions of size `n`.
    pub fn problem(&self, n: u32, globals: &Globals) -> Result<Variant> {
        self.refuse_search()?;
        self.get(Some(&n.into()), globals)
    }

    pub fn refuse_search(&self) -> Result<()> {
        let given = [self.search.is_some(), self.row_order.is_some(), self.column_order.is_some()];
        let Some(place) = given.iter().position(|&is_given| is_given) else { return Ok(()) };
        Err(Error::Invalid(format!(
            "--{} cannot change this answer, since every search finds the same solutions; leave it out",
            SEARCH_ARGUMENTS[place].replace('_', "-")
        )))
    }

    /// Its tree for one size.
    pub fn tree(&self, n: u32, globals: &Globals) -> Result<Tree> {
        Tree::new(n, &self.get(Some(&n.into()), globals)?)
    }
}

impl Several {
    /// Whether it takes whichever variants are stored, and names none.
    pub fn is_all(&self) -> bool {
        self.compare.as_ref().is_some_and(|names| names.eq_ignore_ascii_case("all"))
    }

    /// One variant, or with `--compare` two or more.
    pub fn get(
        &self,
        sizes: Option<&Sizes>,
        data: &DataFolder,
        globals: &Globals,
    ) -> Result<Vec<Variant>> {
        let own = self.own.get(sizes, globals)?;
        let Some(names) = &self.compare else { return Ok(vec![own]) };
        let mut all = Variant::list(names, &[vec![Variant::default()], data.variants()?].concat())?;
        if !all.contains(&own) && (all.len() == 1 || !own.is_default()) {
            all.insert(0, own);
        }
        if all.len() < 2 {
            return Err(Error::Invalid(format!(
                "there is only one variant to compare ({}); name another, or store some in {} with \
                 `queens analyze --study variants`",
                all[0],
                data.root().display()
            )));
        }
        Ok(all)
    }
}

/// The flags that give `variant`.
pub fn arguments(variant: &Variant) -> Vec<String> {
    let (rules, search) = (variant.rules(), variant.search());
    let mut words = Vec::from_iter((rules != Rules::Queens).then(|| format!("--rules={rules}")));
    words.extend((search != Search::Plain).then(|| format!("--search={search}")));
    let (rows, columns) = (variant.row_order(), variant.column_order());
    let is_given = |order: &Order| *order != Order::Ascending;
    words.extend(is_given(rows).then(|| format!("--row-order={}", rows.text_for_rows())));
    words.extend(
        is_given(columns).then(|| format!("--column-order={}", columns.text_for_columns())),
    );
    for (flag, cells) in [("queen", variant.queens()), ("block", variant.blocked())] {
        words.extend(cells.iter().map(|cell| format!("--{flag}={},{}", cell.row, cell.column)));
    }
    words
}
