//! Charts and boards, as the bytes of their files.

use pyo3::prelude::*;
use queens::AtomicFile;
use queens::board::Position;
use queens::draw::{Chart, Figure, Format, Size, Style};
use queens::io::Board;

use crate::arguments::{self, Any, optional, path, text, word};
use crate::boards::{Pairs, pairs};
use crate::errors::raise;
use crate::tables::{Texts, from_texts};

#[pyclass(frozen, module = "queens_toolkit._native")]
pub struct Drawing(Subject);

enum Subject {
    Chart(Box<Figure>, Style),
    Board(Position),
}

impl Drawing {
    fn bytes(&self, format: Format) -> queens::Result<Vec<u8>> {
        match &self.0 {
            Subject::Chart(figure, style) => Ok(figure.encode(format, style)),
            Subject::Board(position) => {
                Board::new(position.clone())?.picture(format, &Default::default())
            }
        }
    }
}

#[pymethods]
impl Drawing {
    fn encode(&self, format: &Any) -> PyResult<Vec<u8>> {
        let (py, format) = (format.py(), word("format", format)?);
        py.detach(|| self.bytes(format)).map_err(raise)
    }

    fn save(&self, file: &Any) -> PyResult<()> {
        let path = path("file", file)?;
        let format =
            path.extension().unwrap_or_default().to_string_lossy().parse().map_err(raise)?;
        file.py().detach(|| AtomicFile::replace(&path, &self.bytes(format)?)).map_err(raise)
    }
}

#[pyfunction]
pub fn chart(
    name: &Any,
    variants: Vec<Texts>,
    n: &Any,
    width: &Any,
    words: (Any, Any, Any),
) -> PyResult<Drawing> {
    let chart = Chart::named(&text("name", name)?).map_err(raise)?;
    let tables = variants.iter().map(from_texts).collect::<PyResult<Vec<_>>>()?;
    let mut style = Style::default();
    style.size =
        optional("width", width, text)?.map(|it| Size::width(&it)).transpose().map_err(raise)?;
    style.title = optional("title", &words.0, text)?;
    (style.x_label, style.y_label) =
        (optional("x_label", &words.1, text)?, optional("y_label", &words.2, text)?);
    let sizes = optional("n", n, arguments::sizes)?;
    let figure = name.py().detach(|| chart.compare(&tables, sizes)).map_err(raise)?;
    Ok(Drawing(Subject::Chart(Box::new(figure), style)))
}

/// Sizes as text, which can be pickled whatever they were given as.
#[pyfunction]
pub fn sizes_text(n: &Any) -> PyResult<Option<String>> {
    Ok(optional("n", n, arguments::sizes)?.map(|sizes| sizes.to_string()))
}

/// The size, the queens and the blocked cells of a board. `what` is n, or the columns of all rows.
#[pyfunction]
pub fn board_cells(what: &Any, queens: &Any, blocked: &Any) -> PyResult<(u32, Pairs, Pairs)> {
    let rows = match what.try_iter() {
        Err(_) => Position::new(arguments::positive("n", what)?, Vec::new(), Vec::new()),
        Ok(_) => {
            let columns = arguments::columns("columns", what)?;
            Position::from_columns(columns.len() as u32, &columns)
        }
    };
    let queens = [rows.queens(), &arguments::queens("queens", queens)?].concat();
    Ok((rows.n(), pairs(&queens), pairs(&arguments::cells("blocked", blocked)?)))
}

#[pyfunction]
pub fn board(n: u32, queens: &Any, blocked: &Any) -> PyResult<Drawing> {
    let position = Position::new(
        n,
        arguments::queens("queens", queens)?,
        arguments::cells("blocked", blocked)?,
    );
    Board::new(position.clone()).map_err(raise)?;
    Ok(Drawing(Subject::Board(position)))
}

/// For each chart: its name, what it shows, and the tables that it reads.
#[pyfunction]
pub fn charts() -> Vec<(&'static str, &'static str, Vec<&'static str>)> {
    Chart::all()
        .iter()
        .map(|chart| (chart.name, chart.about, chart.all_tables().collect()))
        .collect()
}
