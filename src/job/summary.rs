//! What units come to, and how that merges.

use serde::Serialize;
use serde::de::DeserializeOwned;

/// What a stretch of the work comes to. The default value stands for no work.
///
/// Checkpoints store it through serde, and compare what two runs of the same units stored.
pub trait Summary: Default + Send + Serialize + DeserializeOwned + 'static {
    /// Appends the stretch that comes next. This must be associative, so no sums of floats.
    fn merge(&mut self, later: Self);
}

/// A count.
impl Summary for u128 {
    fn merge(&mut self, later: Self) {
        *self += later;
    }
}

/// A list, in the order of the units.
impl<T: Send + Serialize + DeserializeOwned + 'static> Summary for Vec<T> {
    fn merge(&mut self, later: Self) {
        self.extend(later);
    }
}

/// Adds two lists of counts, item by item. The shorter one counts as padded with zeros.
pub(crate) fn add_counts<T: Copy + std::ops::AddAssign>(counts: &mut Vec<T>, mut more: Vec<T>) {
    if counts.len() < more.len() {
        std::mem::swap(counts, &mut more);
    }
    counts.iter_mut().zip(more).for_each(|(count, more)| *count += more);
}
