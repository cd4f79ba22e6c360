"""Single boards: one solution for any n, the check of a board, and boards in files."""

import warnings
from typing import NamedTuple

import numpy as np

from . import _native
from ._native import Call
from ._types import Columns, Path, Rows, ShowProgress, Whole


class Position(NamedTuple):
    """A board with any queens and blocked cells. `complete(*it)` and `board(*it)` take it."""

    n: int
    queens: list[tuple[int, int]]
    blocked: list[tuple[int, int]]


def solve(
    n: Whole,
    seed: Whole | None = None,
    *,
    threads: Whole | None = None,
    timeout: float | None = None,
    progress: ShowProgress = None,
) -> Rows | None:
    """One solution for any n, as an int32 array of columns; None for n = 2 and 3.

    It comes from a closed form, or with a seed from random placement and repair. The same n and
    seed give the same board on any machine. Solutions are not equally likely. From n = 2^31 on,
    the array is of int64.

    >>> solve(8)
    array([2, 4, 6, 8, 3, 1, 7, 5], dtype=int32)
    """
    columns = _native.solve(n, seed, Call(threads, timeout, progress))
    if columns is None:
        return None
    fits = len(columns) <= np.iinfo(np.int32).max
    return columns.view(np.int32) if fits else columns.astype(np.int64)


def is_solution(columns: Columns, *, rules: str = "queens") -> bool:
    """Whether these columns, one for each row, fill a square board with no attack.

    >>> is_solution([2, 4, 1, 3]), is_solution([1, 3, 0, 2])
    (True, False)
    """
    return _native.is_solution(columns, rules, Call(None, None, False))


def read_board(
    file: Path,
    *,
    n: Whole | None = None,
    notation: str | None = None,
    count_from: Whole | None = None,
    variable: str | None = None,
) -> Position:
    """The one board in a file, in any notation that `queens complete` reads.

    The keywords settle what the file leaves open: the size, the notation, whether it counts from 0
    or 1, and the variable of a MAT file. What the reader took for granted comes as a warning.
    """
    position, notes = _native.read_board(file, n, notation, count_from, variable)
    for note in notes:
        warnings.warn(note, stacklevel=2)
    return Position(*position)
