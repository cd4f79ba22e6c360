//! The summary of a walk that goes inward from both ends of the list at once.

use std::cell::RefCell;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::mirror::Pairs;
use crate::Summary;

/// A stretch of the list's left half, and the stretch of the right half that it pairs with.
#[derive(Default, Serialize, Deserialize)]
#[serde(bound = "S: Summary")]
pub(crate) struct Halves<S> {
    pub(crate) left: S,
    pub(crate) right: Backwards<S>,
    pub pairs: Pairs,
}

impl<S: Summary> Halves<S> {
    pub(crate) fn whole(mut self) -> S {
        self.left.merge(self.right.whole());
        self.left
    }
}

impl<S: Summary> Summary for Halves<S> {
    fn merge(&mut self, later: Self) {
        self.left.merge(later.left);
        self.right.prepend(later.right.whole());
        self.pairs.merge(later.pairs);
    }
}

/// A stretch that grows at its front. It is stored as its one summary.
///
/// A summary can only append, so putting each new stretch before all the others would copy them
/// all, every time. Instead the stretches wait in parts of 1, 2, 4, ... of them, and two parts of
/// one size merge, as the digits of a binary counter carry. Of k stretches, each is copied at most
/// log2(k) times.
#[derive(Default)]
pub(crate) struct Backwards<S> {
    /// The last of the list first. Serializing joins them, and has only `&self`.
    parts: RefCell<Vec<Part<S>>>,
}

#[derive(Default)]
struct Part<S> {
    stretches: u64,
    summary: S,
}

impl<S: Summary> Part<S> {
    fn followed_by(mut self, later: Self) -> Self {
        self.stretches += later.stretches;
        self.summary.merge(later.summary);
        self
    }

    fn join(parts: Vec<Self>) -> Self {
        parts.into_iter().rev().reduce(Self::followed_by).unwrap_or_default()
    }
}

impl<S: Summary> Backwards<S> {
    pub(crate) fn prepend(&mut self, summary: S) {
        let parts = self.parts.get_mut();
        let mut front = Part { stretches: 1, summary };
        while let Some(later) = parts.pop_if(|later| later.stretches <= front.stretches) {
            front = front.followed_by(later);
        }
        parts.push(front);
    }

    fn whole(self) -> S {
        Part::join(self.parts.into_inner()).summary
    }
}

impl<S: Summary> Serialize for Backwards<S> {
    fn serialize<T: Serializer>(&self, serializer: T) -> Result<T::Ok, T::Error> {
        let whole = Part::join(self.parts.take());
        let written = whole.summary.serialize(serializer);
        self.parts.replace(vec![whole]);
        written
    }
}

impl<'de, S: Summary> Deserialize<'de> for Backwards<S> {
    fn deserialize<T: Deserializer<'de>>(deserializer: T) -> Result<Self, T::Error> {
        let mut stretch = Self::default();
        stretch.prepend(S::deserialize(deserializer)?);
        Ok(stretch)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A list, and how many of its items merging has copied.
    #[derive(Default, Serialize, Deserialize)]
    struct Copied {
        items: Vec<u32>,
        copies: usize,
    }

    impl Summary for Copied {
        fn merge(&mut self, later: Self) {
            self.copies += later.copies + later.items.len();
            self.items.extend(later.items);
        }
    }

    fn unit<S: Summary>(left: S, right: S) -> Halves<S> {
        let mut halves = Halves { left, ..Halves::default() };
        halves.right.prepend(right);
        halves
    }

    #[test]
    fn a_list_is_not_copied_again_for_each_unit() {
        let one = |item| Copied { items: vec![item], copies: 0 };
        let mut halves = Halves::default();
        (0..1000).for_each(|i| halves.merge(unit(one(i), one(1999 - i))));
        let whole = halves.whole();
        assert!(whole.items.into_iter().eq(0..2000));
        assert!(whole.copies < 12 * 1000, "{} copies", whole.copies);
    }

    #[test]
    fn the_right_half_is_stored_as_one_summary() {
        let mut halves = Halves::default();
        (1..=3).for_each(|i| halves.merge(unit(vec![i], vec![9 - i])));
        let stored = serde_json::to_string(&halves).unwrap();
        assert!(stored.starts_with(r#"{"left":[1,2,3],"right":[6,7,8],"pairs":{"#), "{stored}");
        for mut halves in [serde_json::from_str(&stored).unwrap(), halves] {
            halves.merge(unit(vec![4], vec![5]));
            assert!(halves.whole().into_iter().eq(1..=8));
        }
    }
}
