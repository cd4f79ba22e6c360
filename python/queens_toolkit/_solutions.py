"""The solutions of a board, in lexicographic order."""

from . import _native
from ._native import Call, Variant
from ._types import Cells, Columns, Path, Queens, Rows, Shard, ShowProgress, Whole


def first(
    n: Whole,
    *,
    rules: str = "queens",
    search: str = "plain",
    queens: Queens = (),
    blocked: Cells = (),
    threads: Whole | None = None,
    timeout: float | None = None,
    progress: ShowProgress = None,
    checkpoint: Path | None = None,
    shard: Shard | None = None,
) -> list[int] | None:
    """The lexicographically first solution, or None if there is none.

    With a `search`, it is the first that this search reaches.
    Past n = 74 it may take minutes or far longer. A TimeoutError tells the columns proved so far.

    >>> first(8), first(3)
    ([1, 5, 8, 6, 3, 7, 2, 4], None)
    >>> first(8, queens=[(4, 2), (5, 4)])
    [3, 6, 8, 2, 4, 1, 7, 5]
    """
    variant = Variant(rules, search, queens, blocked)
    return _native.first(n, variant, Call(threads, timeout, progress, checkpoint, shard))


def count(
    n: Whole,
    *,
    unique: bool = False,
    rules: str = "queens",
    queens: Queens = (),
    blocked: Cells = (),
    threads: Whole | None = None,
    timeout: float | None = None,
    progress: ShowProgress = None,
    checkpoint: Path | None = None,
    shard: Shard | None = None,
) -> int:
    """The number of solutions. With `unique`, the symmetric images of one count as one.

    >>> count(8), count(8, unique=True), count(7, rules="torus")
    (92, 12, 28)
    >>> count(8, queens=[1, 0, 8])
    2
    """
    variant = Variant(rules, "plain", queens, blocked)
    return _native.count(n, unique, variant, Call(threads, timeout, progress, checkpoint, shard))


def solutions(
    n: Whole,
    *,
    unique: bool = False,
    start: Whole = 1,
    limit: Whole | None = None,
    rules: str = "queens",
    queens: Queens = (),
    blocked: Cells = (),
    threads: Whole | None = None,
    timeout: float | None = None,
    progress: ShowProgress = None,
) -> Rows:
    """The solutions in order, as the rows of an int8 array; past n = 127, of int16.

    `unique` takes only the least of each class of symmetric images. The list begins with solution
    number `start`, and has at most `limit` rows. For one that cannot fit in memory, use
    `leaf_batches(n, only="complete")`.

    >>> solutions(4)
    array([[2, 4, 1, 3],
           [3, 1, 4, 2]], dtype=int8)
    """
    variant = Variant(rules, "plain", queens, blocked)
    return _native.solutions(n, unique, start, limit, variant, Call(threads, timeout, progress))


def rank(
    columns: Columns,
    *,
    rules: str = "queens",
    queens: Queens = (),
    blocked: Cells = (),
    threads: Whole | None = None,
    timeout: float | None = None,
    progress: ShowProgress = None,
) -> int:
    """A solution's place among the solutions, from 1.

    >>> rank([3, 1, 4, 2])
    2
    """
    variant = Variant(rules, "plain", queens, blocked)
    return _native.rank(columns, variant, Call(threads, timeout, progress))
