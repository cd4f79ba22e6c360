//! Lists of leaves and of solutions as arrays, and places in those lists.

use std::sync::{Mutex, PoisonError};

use numpy::{IntoPyArray, PyArray2, PyArrayMethods};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use queens::{LeafKind, LeafRows, LeafSelection, Rules, Solutions, Tree};

use crate::arguments::{self, Any, Variant, optional, positive, text, whole, word};
use crate::call::Call;
use crate::errors::raise;

type Rows<'py> = Bound<'py, PyArray2<u8>>;

/// The array takes over the list's memory.
fn array(py: Python, rows: Vec<u8>, n: u32) -> PyResult<Rows> {
    let shape = [rows.len() / n as usize, n as usize];
    rows.into_pyarray(py).reshape(shape)
}

/// A leaf or a prefix, less the padding that an array's row has.
fn unpadded(name: &str, value: &Any) -> PyResult<Vec<u32>> {
    let mut columns = arguments::columns(name, value)?;
    while columns.pop_if(|column| *column == 0).is_some() {}
    Ok(columns)
}

#[pyclass(frozen, module = "queens_toolkit._native")]
pub struct Leaves {
    n: u32,
    /// The rows in each array.
    size: usize,
    rest: Mutex<LeafRows>,
}

#[pymethods]
impl Leaves {
    #[new]
    fn new(
        n: &Any,
        size: &Any,
        variant: &Variant,
        only: &Any,
        prefix: &Any,
        start: &Any,
        limit: &Any,
    ) -> PyResult<Self> {
        let n = positive("n", n)?;
        let all = LeafSelection::of(&Tree::new(n, &variant.0).map_err(raise)?);
        let prefix = optional("prefix", prefix, unpadded)?.unwrap_or_default();
        let below = all.with_prefix(&prefix).map_err(raise)?;
        let kind = match optional("only", only, text)?.as_deref() {
            None => below,
            Some("complete") => below.only(LeafKind::Complete),
            Some("short") => below.only(LeafKind::Short),
            Some(_) => return Err(PyValueError::new_err("only has to be 'complete' or 'short'")),
        };
        let started =
            optional("start", start, positive)?.map_or(kind, |step| kind.starting_at(step));
        let selection = started.with_limit(optional("limit", limit, whole)?.unwrap_or(u128::MAX));
        let size = optional("size", size, positive)?.unwrap_or(usize::MAX);
        Ok(Self { n, size, rest: Mutex::new(LeafRows::new(&selection)) })
    }

    /// The next array, which is empty at the end.
    fn take<'py>(&self, py: Python<'py>, call: &Call) -> PyResult<Rows<'py>> {
        let rest = || self.rest.lock().unwrap_or_else(PoisonError::into_inner);
        array(py, call.run(py, |cx| rest().take(self.size, cx))?, self.n)
    }
}

#[pyfunction]
pub fn solutions<'py>(
    n: &Any<'py>,
    unique: &Any,
    start: &Any,
    limit: &Any,
    rules: &Any,
    call: &Call,
) -> PyResult<Rows<'py>> {
    let all = Solutions::new(positive("n", n)?, word("rules", rules)?).map_err(raise)?;
    let list = (if unique.is_truthy()? { all.unique() } else { all })
        .starting_at(positive("start", start)?)
        .with_limit(optional("limit", limit, whole)?.unwrap_or(u128::MAX));
    array(n.py(), call.run(n.py(), |cx| list.to_vec(cx))?, list.n())
}

#[pyfunction]
pub fn locate(n: &Any, columns: &Any, variant: &Variant, call: &Call) -> PyResult<u128> {
    let (py, n, columns) = (n.py(), positive("n", n)?, unpadded("columns", columns)?);
    call.run(py, |cx| Tree::new(n, &variant.0)?.locate(&columns, cx))
}

#[pyfunction]
pub fn rank(columns: &Any, rules: &Any, call: &Call) -> PyResult<u128> {
    let (py, columns) = (columns.py(), arguments::columns("columns", columns)?);
    let variant = word::<Rules>("rules", rules)?.into();
    call.run(py, |cx| Tree::new(columns.len() as u32, &variant)?.rank(&columns, cx))
}
