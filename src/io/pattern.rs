//! Regular expressions for words and labels. They know only ASCII, and ignore case.

use regex::{Captures, Match, Regex, RegexBuilder};

/// A pattern that is compiled when it is first used. Several arguments are alternatives.
macro_rules! pattern {
    ($($alternative:expr),+ $(,)?) => {{
        static PATTERN: std::sync::LazyLock<regex::Regex> = std::sync::LazyLock::new(|| {
            $crate::io::pattern::compile(&[$($alternative),+].join("|"))
        });
        &*PATTERN
    }};
}
pub(super) use pattern;

/// The group of that alternative which has matched.
pub(super) fn first_group<'a>(found: &Captures<'a>) -> Option<Match<'a>> {
    found.iter().skip(1).flatten().next()
}

pub(super) fn compile(pattern: &str) -> Regex {
    let built = RegexBuilder::new(pattern).unicode(false).case_insensitive(true).build();
    built.expect("the tests compile each pattern")
}
