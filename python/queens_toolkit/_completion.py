"""Solutions that keep some queens and avoid some cells."""

from typing import NamedTuple

from . import _native
from ._native import Call, Variant
from ._types import Cells, Path, Queens, Shard, ShowProgress, Whole


class Completion(NamedTuple):
    """A completion, or None, with the nodes that were searched for it."""

    arrangement: list[int] | None
    nodes: int


def complete(
    n: Whole,
    queens: Queens = (),
    blocked: Cells = (),
    *,
    first: bool = False,
    rules: str = "queens",
    threads: Whole | None = None,
    timeout: float | None = None,
    progress: ShowProgress = None,
    checkpoint: Path | None = None,
    shard: Shard | None = None,
) -> list[int] | None:
    """A solution that keeps `queens` and avoids `blocked`, or None once it is proved there is none.

    With `first` it is the lexicographically first. Otherwise which one it is may change from
    release to release. Queens that attack each other have no completion.

    >>> complete(8, queens=[(4, 2), (5, 4)], blocked=[(1, 6)])
    [3, 6, 8, 2, 4, 1, 7, 5]
    """
    variant = Variant(rules, "plain", queens, blocked)
    call = Call(threads, timeout, progress, checkpoint, shard)
    return _native.complete(n, variant, "first" if first else "any", call)[0]


def complete_with_stats(
    n: Whole,
    queens: Queens = (),
    blocked: Cells = (),
    *,
    first: bool = False,
    rules: str = "queens",
    threads: Whole | None = None,
    timeout: float | None = None,
    progress: ShowProgress = None,
    checkpoint: Path | None = None,
    shard: Shard | None = None,
) -> Completion:
    """What `complete` gives, and the nodes that it searched, as `queens complete --stats` has them.

    The nodes do not depend on the threads or the machine, but may change from release to release.
    """
    variant = Variant(rules, "plain", queens, blocked)
    call = Call(threads, timeout, progress, checkpoint, shard)
    found, _, nodes = _native.complete(n, variant, "first" if first else "any", call)
    return Completion(found, nodes)


def count_completions(
    n: Whole,
    queens: Queens = (),
    blocked: Cells = (),
    *,
    rules: str = "queens",
    threads: Whole | None = None,
    timeout: float | None = None,
    progress: ShowProgress = None,
    checkpoint: Path | None = None,
    shard: Shard | None = None,
) -> int:
    """The number of solutions that keep `queens` and avoid `blocked`.

    It is what `count` gives, and `solutions` lists them.

    >>> count_completions(8, queens=[(4, 2), (5, 4)])
    2
    """
    variant = Variant(rules, "plain", queens, blocked)
    call = Call(threads, timeout, progress, checkpoint, shard)
    return _native.complete(n, variant, "count", call)[1]
