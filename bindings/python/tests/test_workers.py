"""Threads and processes."""

import multiprocessing
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import merels

needs_fork = pytest.mark.skipif("fork" not in multiprocessing.get_all_start_methods(), reason="no fork")


@pytest.fixture(scope="module")
def many(base):
    """Enough to be shared among threads."""
    return base.sample(5000)


@pytest.mark.parametrize("method", multiprocessing.get_all_start_methods())
def test_a_database_and_its_errors_cross_to_workers(base, many, method):
    expected = base.action_values(many)
    with multiprocessing.get_context(method).Pool(1) as pool:
        assert np.array_equal(pool.apply_async(base.action_values, [many]).get(60), expected)
        with pytest.raises(merels.InputError) as caught:
            pool.apply_async(base.values, [[many[0], "no position"]]).get(60)
    assert caught.value.row == 1


@needs_fork
def test_a_fork_inherits_a_database_that_has_used_its_threads(base, many):
    expected, context = base.values(many), multiprocessing.get_context("fork")

    def work():
        assert list(base.sample(5000)) == list(many)
        assert np.array_equal(base.values(many), expected)

    child = context.Process(target=work, daemon=True)
    child.start()
    child.join(60)
    assert child.exitcode == 0


FORKS_DURING_FIRST_USE = """
import merels, os, signal, sys, threading, time
base, texts = merels.open(sys.argv[1]), sys.argv[2:]
busy = threading.Thread(target=base.action_values, args=[merels.Positions(texts, rules=base.rules)])
busy.start()
children = []
while busy.is_alive() and len(children) < 8:
    time.sleep(0.0003)
    children.append(os.fork())
    if children[-1] == 0:
        signal.alarm(20)
        base.action_values(texts)
        os._exit(0)
sys.exit(any([os.waitpid(child, 0)[1] for child in children]))
"""


@needs_fork
def test_a_fork_while_another_thread_fills_the_librarys_tables_does_not_hang(base, met):
    texts = {position.subspace: str(position) for position in met}.values()
    subprocess.run([sys.executable, "-c", FORKS_DURING_FIRST_USE, base.path, *texts], check=True, timeout=90)


def test_threads_share_a_database(base, many):
    with ThreadPoolExecutor(4) as threads:
        parts = list(
            threads.map(merels.open(base.path, cache=1).values, [many[part::4] for part in range(4)])
        )
    assert all(np.array_equal(found, base.values(many)[part::4]) for part, found in enumerate(parts))


def test_labelling_lets_other_threads_run(base, many):
    rows, done, ticks = many._rows.tobytes() * 4, threading.Event(), []

    def tick():
        while not done.wait(0.001):
            ticks.append(time.perf_counter())

    threading.Thread(target=tick).start()
    # NumPy lets go of the GIL too, so this times the library's call alone.
    began, _, ended = time.perf_counter(), base._core.label(rows, 0, True, None), time.perf_counter()
    done.set()
    quarter = (ended - began) / 4
    assert any(began + quarter < at < ended - quarter for at in ticks)
