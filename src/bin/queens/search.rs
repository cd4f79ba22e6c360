//! Runs the request of `first` or `complete`, and prints its answer.

use std::io::{BufWriter, IsTerminal, Write};
use std::ops::ControlFlow::Continue;
use std::path::Path;
use std::time::{Duration, Instant};

use queens::{Arrangement, AtomicFile, Context, Known, Result, SearchRequest, Wanted};
use serde::Serialize;

use crate::timeout::or_partial;
use crate::{output, progress};

/// A list is written in blocks, unless its lines come this slowly.
const SLOW: Duration = Duration::from_millis(1);

#[derive(Clone, Copy, Default)]
pub struct Style {
    pub json: bool,
    /// Whether the nodes are added.
    pub stats: bool,
}

#[derive(Serialize)]
struct Line<'a> {
    n: u32,
    #[serde(flatten)]
    answer: Option<Answer<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    nodes: Option<u64>,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum Answer<'a> {
    Arrangement(Option<&'a Arrangement>),
    Count(u128),
}

pub fn print(request: &SearchRequest, style: Style, cx: &Context) -> Result<()> {
    let (n, wanted) = (request.n, request.wanted);
    let mut out = BufWriter::with_capacity(1 << 16, AtomicFile::create(Path::new("-"))?);
    let (mut known, mut only, mut listed) = (Known::default(), None, 0u128);
    let (is_terminal, mut last) = (std::io::stdout().is_terminal(), Instant::now());
    let mut lines = Lines::new(if wanted == Wanted::All { n } else { 0 }, style.json);
    let ended = request.run(&mut known, cx, |found| {
        if wanted == Wanted::All {
            out.write_all(lines.of(&found))?;
            listed += 1;
            if is_terminal || listed == 1 || last.elapsed() > SLOW {
                progress::clear();
                out.flush()?;
                last = Instant::now();
            }
        } else {
            only = Some(found);
        }
        Ok(Continue(()))
    });
    out.flush()?;
    or_partial(ended, || partial(request, &known, listed))?;
    let answer = match wanted {
        Wanted::Count => Some(Answer::Count(known.completions)),
        _ => (listed == 0).then_some(Answer::Arrangement(only.as_ref())),
    };
    match (Line { n, answer, nodes: style.stats.then_some(known.nodes) }) {
        Line { answer: None, nodes: None, .. } => Ok(()),
        line => output::print(style.text(&line)),
    }
}

/// Makes the lines of a long list, many times faster than `Display` would.
struct Lines {
    /// For each column: its digits and what follows them, and last their length.
    words: Vec<[u8; 8]>,
    text: Vec<u8>,
    start: usize,
    end: &'static [u8],
}

impl Lines {
    fn new(n: u32, json: bool) -> Self {
        let (start, between, end) = if json {
            (format!(r#"{{"n":{n},"arrangement":["#), ',', "]}\n")
        } else {
            (String::new(), ' ', "\n")
        };
        let word = |column: u32| {
            let (text, mut word) = (format!("{column}{between}"), [0; 8]);
            word[..text.len()].copy_from_slice(text.as_bytes());
            word[7] = text.len() as u8;
            word
        };
        let text = [start.as_bytes(), &vec![0; 8 * (n as usize + 1)]].concat();
        Self { words: (0..=n).map(word).collect(), text, start: start.len(), end: end.as_bytes() }
    }

    fn of(&mut self, arrangement: &Arrangement) -> &[u8] {
        let mut at = self.start;
        for &column in arrangement.columns() {
            let word = self.words[column as usize];
            self.text[at..][..8].copy_from_slice(&word);
            at += usize::from(word[7]);
        }
        self.text[at - 1..][..self.end.len()].copy_from_slice(self.end);
        &self.text[..at - 1 + self.end.len()]
    }
}

impl Style {
    fn text(self, line: &Line) -> String {
        if self.json {
            return serde_json::to_string(line).expect("a line has only strings for keys");
        }
        let answer = line.answer.as_ref().map(|answer| match answer {
            Answer::Arrangement(Some(found)) => found.to_string(),
            Answer::Arrangement(None) => "none".into(),
            Answer::Count(count) => count.to_string(),
        });
        match (answer, line.nodes) {
            (Some(answer), Some(nodes)) => format!("{answer}\nnodes: {nodes}"),
            (None, Some(nodes)) => format!("nodes: {nodes}"),
            (answer, None) => answer.unwrap_or_default(),
        }
    }
}

/// What a search that was cut short has found out.
fn partial(request: &SearchRequest, known: &Known, listed: u128) -> String {
    let first = if request.variant.has_board() { "completion" } else { "arrangement" };
    match request.wanted {
        Wanted::Count => format!("the count is unknown, and at least {}", known.completions),
        Wanted::All => format!("the list has the first {listed}, and there may be more"),
        Wanted::First if known.proved.is_empty() => {
            format!("no column of the first {first} is proved yet")
        }
        Wanted::First => {
            format!(
                "the first {first} is proved to begin {}",
                Arrangement::from(known.proved.clone())
            )
        }
        _ => "it is unknown whether the board can be completed".into(),
    }
}
