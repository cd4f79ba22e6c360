//! Choices that a user makes by name, such as the rules or a format.

use super::quote;
use crate::{Error, Result};

/// The option that a user named, whatever its case and whether with `-` or `_`. The error says
/// that there is no such `what`, and lists the names.
pub(crate) fn choose<'a, T>(
    what: &str,
    name: &str,
    options: impl IntoIterator<Item = (&'a str, T)>,
) -> Result<T> {
    let plain = |name: &str| name.trim().to_lowercase().replace('_', "-");
    let mut names = Vec::new();
    for (known, option) in options {
        if plain(known) == plain(name) {
            return Ok(option);
        }
        names.push(known);
    }
    let (name, names) = (quote(name), names.join(", "));
    Err(Error::Invalid(format!("there is no {what} {name}; use one of: {names}")))
}

/// Names each choice of an enum, and so gives it `ALL`, `name`, `Display` and `FromStr`. The words
/// after the enum say what one choice is called in an error. A choice that is left out does not
/// compile.
///
/// ```text
/// name_choices!(Format, "format", { Png => "png", Svg => "svg", Pdf => "pdf" });
/// ```
macro_rules! name_choices {
    ($enum:ident, $what:literal, { $($choice:ident => $name:literal),+ $(,)? }) => {
        impl $enum {
            /// Every choice, in the order in which they are listed to a user.
            pub const ALL: &[Self] = &[$(Self::$choice),+];

            /// The word that it is printed as, and parsed from:
            $(#[doc = concat!("- `", $name, "`")])+
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$choice => $name),+
                }
            }
        }

        impl std::fmt::Display for $enum {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(self.name())
            }
        }

        impl std::str::FromStr for $enum {
            type Err = $crate::Error;

            fn from_str(name: &str) -> $crate::Result<Self> {
                $crate::text::choose($what, name, Self::ALL.iter().map(|&it| (it.name(), it)))
            }
        }
    };
}
pub(crate) use name_choices;

#[cfg(test)]
mod tests {
    use crate::Rules;

    #[test]
    fn a_choice_is_read_as_people_type_it_and_a_wrong_one_lists_the_others() {
        for &rules in Rules::ALL {
            assert_eq!(rules.to_string().parse::<Rules>().unwrap(), rules);
        }
        assert_eq!(" Semi_Queens".parse::<Rules>().unwrap(), Rules::SemiQueens);
        assert_eq!(
            "rooks".parse::<Rules>().unwrap_err().to_string(),
            "there is no set of rules `rooks`; use one of: queens, torus, superqueens, semi-queens"
        );
    }
}
