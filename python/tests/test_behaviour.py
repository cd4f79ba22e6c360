"""Bad input, signals, threads, forks and imports."""

import itertools
import multiprocessing
import os
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import queens_toolkit as qt

ENDLESS = [
    lambda **it: qt.count(24, **it),
    lambda **it: qt.first(89, **it),
    lambda **it: qt.analyze("gaps", 22, **it),
    lambda **it: qt.count_completions(40, [(1, 1)], **it),
    lambda **it: qt.leaves(22, start=10**13, limit=1, **it),
    lambda **it: qt.solutions(24, start=10**14, limit=1, **it),
    lambda **it: next(qt.leaf_batches(40, only="complete", **it)),
]


@pytest.mark.parametrize(
    "bad", [0, -1, 10**6 * 2**32, 10**5000, 8.0, "8", None, [8], np.ones(2)], ids=type
)
@pytest.mark.parametrize(
    "function",
    [qt.first, qt.count, qt.leaves, qt.leaf_batches, qt.solutions, qt.complete, qt.solve],
)
def test_a_bad_size_is_a_value_error(function, bad):
    with pytest.raises(ValueError, match=r"^n "):
        function(bad)


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: qt.complete(8, [(1, 2), (3,)]), "pair"),
        (lambda: qt.complete(8, [(1, 2), 3]), "list"),
        (lambda: qt.complete(8, [(9, 1)]), "off a board"),
        (lambda: qt.complete(8, [(0, 1)]), "count from 1"),
        (lambda: qt.complete(8, np.ones((2, 3), int)), "over 2"),
        (lambda: qt.complete(8, np.ones((2, 2))), "an int"),
        (lambda: qt.is_solution(itertools.count()), "over"),
        (lambda: qt.is_solution(range(10**12)), "over"),
        (lambda: qt.is_solution(np.ones((4, 4), int)), "an int"),
        (lambda: qt.is_solution("2413"), "list"),
        (lambda: qt.is_solution([]), "empty"),
        (lambda: qt.count(8, rules="rooks"), "torus"),
        (lambda: qt.count(8, threads=0), "threads"),
        (lambda: qt.count(8, timeout=float("nan")), "timeout"),
        (lambda: qt.count(8, progress="yes"), "progress"),
        (lambda: qt.count(8, shard=(0, 2)), "checkpoint"),
        (lambda: qt.analyze("gap-sizes", 8), "gaps"),
        (lambda: qt.analyze("gaps", range(1, 10**18)), "over"),
        (lambda: qt.analyze("gaps", []), "empty"),
        (lambda: qt.leaf_batches(8, size=0), "size"),
        (lambda: qt.leaves(8, prefix=[1, 2]), "diagonal"),
        (lambda: qt.chart("gaps", {"gaps": 3}), "frame"),
        (lambda: qt.chart("gaps", []), "no variant"),
        (lambda: qt.board([1, 9]), "off a board"),
        (lambda: qt.board(4).save("board.jpg"), "png"),
    ],
)
def test_bad_input_names_its_cause(call, words):
    with pytest.raises(ValueError, match=words):
        call()


def test_strided_and_byte_swapped_arrays_read_like_lists():
    cells = np.array([[4, 0, 2], [5, 0, 4]], dtype=">i2")[:, ::2]
    assert qt.count_completions(np.int8(8), cells) == 2


@pytest.mark.parametrize(
    "call", [lambda: qt.leaves(20), lambda: qt.leaves(64), lambda: qt.solutions(24)]
)
def test_a_list_that_cannot_fit_is_refused(call):
    with pytest.raises(MemoryError, match="leaf_batches"):
        call()


@pytest.mark.parametrize("call", ENDLESS)
def test_a_timeout_and_ctrl_c_end_any_call(call):
    # A shell's background job starts with SIGINT ignored, and Python leaves it so.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    with pytest.raises(TimeoutError):
        call(timeout=0.05)
    # The timer's thread runs only if the call has released the GIL.
    threading.Timer(0.2, os.kill, [os.getpid(), signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        call(timeout=20)


def test_progress_goes_to_a_function_which_may_end_the_call():
    seen = []
    qt.count(13, progress=seen.append)
    assert seen[-1].label == "count v1 n=13" and seen[-1].done == seen[-1].total
    with pytest.raises(ZeroDivisionError):
        qt.first(89, progress=lambda _: 1 / 0, timeout=20)


def test_several_threads_at_once():
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(qt.count, [11] * 16)) == [2680] * 16
        assert [len(it) for it in pool.map(qt.leaves, [10] * 16)] == [12774] * 16


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_fork_after_a_call_works():
    assert qt.count(12) == 14200
    with multiprocessing.get_context("fork").Pool(2) as pool:
        assert pool.map_async(qt.count, [10, 11, 12]).get(60) == [724, 2680, 14200]


def test_pandas_is_loaded_only_for_a_frame():
    script = "import sys, queens_toolkit as qt; qt.leaves(8); assert 'pandas' not in sys.modules"
    subprocess.run([sys.executable, "-c", script], check=True)
