//! The library's errors as Python's exceptions.

use pyo3::exceptions::{
    PyKeyboardInterrupt, PyMemoryError, PyRuntimeError, PyTimeoutError, PyValueError,
};
use pyo3::prelude::*;
use queens::Error;

pyo3::import_exception!(queens_toolkit._errors, Incomplete);

pub fn raise(error: Error) -> PyErr {
    let text = error.to_string();
    match error {
        Error::OutOfMemory(_) => {
            PyMemoryError::new_err(text.replace("in batches", "in batches, from leaf_batches"))
        }
        Error::Invalid(_) | Error::Unreadable { .. } | Error::Ambiguous { .. } => {
            PyValueError::new_err(text)
        }
        Error::TimedOut => PyTimeoutError::new_err(text),
        Error::Interrupted => PyKeyboardInterrupt::new_err(text),
        Error::Incomplete(_) => Incomplete::new_err(text),
        Error::Io { source, .. } => std::io::Error::new(source.kind(), text).into(),
        _ => PyRuntimeError::new_err(text),
    }
}
