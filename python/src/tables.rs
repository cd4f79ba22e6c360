//! Tables on their way to frames, as columns, and back, as the text of their files.

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::PyList;
use queens::analysis::{Analysis, BuiltInPass, Study};
use queens::table::Value;
use queens::{Claims, DataFolder, Request, Table, Tables};

use crate::arguments::{self, Any, Variant, items, optional, path, text, whole, word};
use crate::boards::{Pairs, pairs};
use crate::call::{self, Call};
use crate::errors::raise;

/// The keywords that give a variant.
type Keywords = (&'static str, &'static str, Pairs, Pairs, String, String);
/// Each table's name, with each column's name and cells.
type Columns<'py> = Vec<(String, Vec<(String, Bound<'py, PyList>)>)>;
/// A variant, and the name and the text of each of its tables.
pub type Texts<'py> = (PyRef<'py, Variant>, Vec<(String, String)>);

fn columns<'py>(py: Python<'py>, tables: &Tables) -> PyResult<(Keywords, Columns<'py>)> {
    let cell = |value: Value| match value {
        Value::Count(count) => count.into_py_any(py),
        Value::Bool(is_true) => is_true.into_py_any(py),
        Value::Text(text) => text.into_py_any(py),
        other => other.real().into_py_any(py),
    };
    let table = |table: &Table| {
        let column = |name: &str| {
            py.check_signals()?;
            let cells = table.column(name).into_iter().flatten().map(cell);
            Ok((name.to_owned(), PyList::new(py, cells.collect::<PyResult<Vec<_>>>()?)?))
        };
        let mut columns = table.column_names().map(column).collect::<PyResult<Vec<_>>>()?;
        let unconfirmed = table.unconfirmed_sizes();
        if !unconfirmed.is_empty() {
            let marks = table.rows().map(|row| unconfirmed.contains(row.n()));
            columns.push(("unconfirmed".into(), PyList::new(py, marks)?));
        }
        Ok((table.name().to_owned(), columns))
    };
    Ok((keywords_of(tables.variant()), tables.iter().map(table).collect::<PyResult<_>>()?))
}

fn keywords_of(of: &queens::Variant) -> Keywords {
    let (rows, columns) = (of.row_order().text_for_rows(), of.column_order().text_for_columns());
    (of.rules().name(), of.search().name(), pairs(of.queens()), pairs(of.blocked()), rows, columns)
}

/// The one spelling of a variant, however its keywords were given.
#[pyfunction]
pub fn keywords(variant: &Variant) -> Keywords {
    keywords_of(&variant.0)
}

pub fn from_texts((variant, texts): &Texts) -> PyResult<Tables> {
    let (py, variant) = (variant.py(), &variant.0);
    let read =
        |(name, csv): &(String, String)| Ok(Table::from_csv(name, csv)?.with_variant(variant));
    py.detach(|| texts.iter().map(read).collect::<queens::Result<_>>()).map_err(raise)
}

/// Some passes, to be run or planned.
#[pyclass(frozen, module = "queens_toolkit._native")]
pub struct Passes(Request);

/// A job's id, its units, its core-seconds with their standard error, and its bytes of memory.
type Cost = (String, u64, f64, Option<f64>, u64);

#[pymethods]
impl Passes {
    #[new]
    fn new(
        passes: &Any,
        sizes: &Any,
        study: &Any,
        sampling: (Any, Any, Any),
        method: &Any,
        variant: &Variant,
    ) -> PyResult<Self> {
        let (samples, seed, cutoff) = sampling;
        let study =
            optional("study", study, path)?.map(|study| Study::load(&study.to_string_lossy()));
        let mut analysis = Analysis::default();
        analysis.study = study.transpose().map_err(raise)?;
        analysis.passes = items("passes", passes, 1000, |name| {
            BuiltInPass::named(&text("a pass", name)?).map_err(raise)
        })?;
        analysis.sizes = optional("sizes", sizes, arguments::sizes)?;
        analysis.samples = optional("samples", &samples, whole)?;
        analysis.seed = optional("seed", &seed, whole)?;
        analysis.cutoff = optional("cutoff", &cutoff, whole)?;
        analysis.method = word("method", method)?;
        let mut request = Request::from(analysis);
        request.variant = variant.0.clone();
        Ok(Self(request))
    }

    fn run<'py>(&self, py: Python<'py>, call: &Call) -> PyResult<(Keywords, Columns<'py>)> {
        columns(py, &call.run(py, |cx| self.0.run(cx))?)
    }

    fn plan(&self, seconds: &Any, call: &Call) -> PyResult<Vec<Cost>> {
        let time = optional("seconds", seconds, call::seconds)?;
        let costs = call.run(seconds.py(), |cx| match time {
            Some(time) => self.0.plan_for(time, cx),
            None => self.0.plan(cx),
        })?;
        let each = costs.into_iter();
        Ok(each.map(|it| (it.id, it.units, it.core_seconds, it.standard_error, it.bytes)).collect())
    }
}

#[pyfunction]
pub fn read_tables<'py>(
    folder: &Any<'py>,
    variant: &Variant,
) -> PyResult<(Keywords, Columns<'py>)> {
    let (py, data) = (folder.py(), DataFolder::new(path("folder", folder)?).variant(&variant.0));
    let read = || {
        std::fs::read_dir(data.path()).map_err(queens::Error::io("read", data.path()))?;
        Ok(data.tables()?.into_iter().filter(|table| table.rows().len() > 0).collect())
    };
    columns(py, &py.detach(read).map_err(raise)?)
}

/// For each claim: its id, its words, what is stated, what is computed, and the verdict.
#[pyfunction]
pub fn claims(py: Python, texts: Texts) -> PyResult<Vec<[String; 5]>> {
    let tables = from_texts(&texts)?;
    let claims = py.detach(|| Claims::judge(&tables));
    Ok(claims.rows().map(|row| row.map(String::from)).collect())
}

#[pyfunction]
pub fn passes() -> Vec<(&'static str, &'static str)> {
    BuiltInPass::all().iter().map(|pass| (pass.name, pass.about)).collect()
}
