"""Charts and boards that show themselves in a notebook."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Literal

from . import _native
from ._tables import Tables, Texts, to_texts
from ._types import Cells, Columns, Path, Queens, Sizes, Whole


class Picture:
    """A chart or a board. As the last line of a notebook's cell, it is shown. It can be pickled."""

    def __init__(self, draw: Callable[[], _native.Drawing], shown_width: int) -> None:
        self._draw = draw
        self._drawing = draw()
        self._shown_width = shown_width

    def __reduce__(self) -> tuple[object, ...]:
        # A drawing lives in the library, so a copy draws its own from the same plain values.
        return Picture, (self._draw, self._shown_width)

    def save(self, file: Path) -> None:
        """Writes a .png, .svg or .pdf file, whole or not at all."""
        self._drawing.save(file)

    def to_bytes(self, format: Literal["png", "svg", "pdf"] = "png") -> bytes:
        """The contents of such a file."""
        return self._drawing.encode(format)

    def _repr_png_(self) -> tuple[bytes, dict[str, int]]:
        return self.to_bytes(), {"width": self._shown_width}


def chart(
    name: str,
    tables: "Tables | Sequence[Tables]",
    n: Sizes | None = None,
    *,
    width: str | None = None,
    title: str | None = None,
    x_label: str | None = None,
    y_label: str | None = None,
) -> Picture:
    """One of the `charts()`, of these sizes or of all, from what `analyze` or `read_tables` gave.

    The tables of several variants, in a list, are compared. `width` is a width on paper, such as
    "8.5cm", at which the type keeps its size in points.
    """
    wanted = {table for _, _, read in _native.charts() for table in read}
    wanted = next((set(read) for it, _, read in _native.charts() if it == name), wanted)
    variants = tables if isinstance(tables, Sequence) and not isinstance(tables, str) else [tables]
    texts = [to_texts(each, wanted) for each in variants]
    words = (title, x_label, y_label)
    return Picture(partial(_draw_chart, name, texts, _native.sizes_text(n), width, words), 720)


def _draw_chart(
    name: str, texts: list[Texts], n: str | None, width: str | None, words: tuple[str | None, ...]
) -> _native.Drawing:
    variants = [(_native.Variant(*keywords), tables) for keywords, tables in texts]
    return _native.chart(name, variants, n, width, words)


def board(n_or_columns: Whole | Columns, queens: Queens = (), blocked: Cells = ()) -> Picture:
    """A board: of a solution or a row of `leaves`, or of size n with queens and blocked cells."""
    return Picture(partial(_draw_board, *_native.board_cells(n_or_columns, queens, blocked)), 360)


def _draw_board(n: int, queens: Queens, blocked: Cells) -> _native.Drawing:
    return _native.board(n, queens, blocked)


def charts() -> dict[str, str]:
    """The name of each chart, with what it shows."""
    return {name: about for name, about, _ in _native.charts()}
