"""Threads and processes."""

import multiprocessing
import shutil
import subprocess
import sys
import threading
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


# With so long a switch interval, the main thread runs again only when the other lets go of the GIL.
# The child can answer without the files only if the call had opened them all before the fork.
FORKS_DURING_FIRST_USE = """
import merels, os, shutil, signal, sys, threading
base, texts, answers = merels.open(sys.argv[1]), sys.argv[2:], []
rows = merels.Positions(texts, rules=base.rules)._rows.tobytes()
label = lambda: answers.append(base._core.label(rows, 0, True, None))
sys.setswitchinterval(1000)
threading.Thread(target=label).start()
if answers:
    sys.exit(77)
if os.fork() == 0:
    signal.alarm(20)
    shutil.rmtree(base.path)
    label()
    os._exit(0)
sys.exit(os.wait()[1] != 0)
"""
TOO_LATE_TO_FORK = 77


@needs_fork
def test_a_fork_waits_for_a_call_that_is_filling_the_librarys_tables(base, met, tmp_path):
    texts = {position.subspace: str(position) for position in met}.values()
    copy = shutil.copytree(base.path, tmp_path / "copy")
    command = [sys.executable, "-c", FORKS_DURING_FIRST_USE, copy, *texts]
    statuses = (subprocess.run(command, check=False, timeout=90).returncode for _ in range(10))
    assert next(status for status in statuses if status != TOO_LATE_TO_FORK) == 0


def test_threads_share_a_database(base, many):
    with ThreadPoolExecutor(4) as threads:
        parts = list(
            threads.map(merels.open(base.path, cache=1).values, [many[part::4] for part in range(4)])
        )
    assert all(np.array_equal(found, base.values(many)[part::4]) for part, found in enumerate(parts))


def test_labelling_lets_other_threads_run(base, many):
    # NumPy lets go of the GIL too, so this makes the library's call alone.
    rows, has_run, seen = many._rows[:1000].tobytes(), [], []

    def label():
        while not has_run and len(seen) < 1000:
            base._core.label(rows, 0, True, None)
            seen.append(bool(has_run))

    # The GIL now changes hands only when a thread lets go of it.
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)
    try:
        thread = threading.Thread(target=label)
        thread.start()
        has_run.append(True)
        thread.join()
    finally:
        sys.setswitchinterval(interval)
    assert seen[-1]
