"""`solve`, and the advice that leads to it."""

import signal
import subprocess
import sys

import pytest

import merels


def follow(advice):
    return eval(str(advice.value).rpartition(": ")[2])


def test_the_advice_of_an_error_mends_it(tmp_path, capsys):
    path = tmp_path / "Jo's \\ db"
    with pytest.raises(merels.NoDatabaseError) as advice:
        merels.open(path, stones=3, no_flying=True)
    base = follow(advice)
    assert (base.path, base.rules) == (path, merels.Rules(stones=3, no_flying=True))
    assert "100%" in capsys.readouterr().err
    with pytest.raises(merels.NotSolvedError) as advice:
        base.values([base.position()], distance="dtm")
    assert follow(advice).stats()["digests"].keys() == {"wdl", "dtc", "dtm"}


def test_with_no_path_it_is_the_commands_directory(tmp_path, monkeypatch):
    monkeypatch.setenv("MERELS_DB", str(tmp_path / "named"))
    merels.solve(stones=3, metric="wdl", compact=True, threads=1, memory="1G", progress=False)
    assert (merels.open().path, merels.open().stats()["compact"]) == (tmp_path / "named", True)
    assert merels.open().query().value == "win"
    monkeypatch.delenv("MERELS_DB")
    assert merels._core.default_directory(merels.Rules(stones=3)).parts[-2:] == (
        "merels",
        "standard-stones-3",
    )


def test_an_exception_of_progress_stops_a_solve_that_then_carries_on(tmp_path):
    def stop(done, total):
        raise ZeroDivisionError

    with pytest.raises(ZeroDivisionError):
        merels.solve(tmp_path, stones=3, progress=stop)
    told = []
    assert merels.solve(tmp_path, stones=3, progress=lambda *now: told.append(now)).value() == "win"
    assert told == sorted(told)
    assert told[-1][0] == told[-1][1]


@pytest.mark.skipif(sys.platform == "win32", reason="it has no SIGINT to send")
def test_ctrl_c_stops_a_solve(tmp_path):
    # `print` runs no Python code, so only the binding can notice the signal.
    script = (
        "import merels, signal, sys; signal.signal(signal.SIGINT, signal.default_int_handler); "
        "merels.solve(sys.argv[1], stones=6, progress=print)"
    )
    command = [sys.executable, "-u", "-c", script, tmp_path]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as solving:
        solving.stdout.readline()
        solving.send_signal(signal.SIGINT)
        assert solving.communicate(timeout=60)[1].endswith("KeyboardInterrupt\n")
    assert not (tmp_path / "0-0-6-6.wdl").exists()


@pytest.mark.parametrize(
    ("options", "kind", "words"),
    [
        ({"metric": "dtz"}, merels.InputError, "choose one of 'wdl', 'dtc', 'dtm'"),
        ({"compact": True}, merels.InputError, "values only"),
        ({"up_to": (2, 9)}, merels.InputError, "from 3 to 12"),
        ({"threads": 0}, merels.InputError, "from 1 to 1024"),
        ({"memory": 1000}, merels.SolveError, "the argument memory allows 1.0 kB"),
        ({"stone": 3}, TypeError, "stone"),
    ],
)
def test_bad_options_are_refused_before_anything_is_written(tmp_path, options, kind, words):
    with pytest.raises(kind, match=words):
        merels.solve(tmp_path / "db", **options)
    assert not (tmp_path / "db").exists()


def test_a_directory_of_other_rules_is_left_alone(base):
    with pytest.raises(merels.InputError, match=r"stones=4\)"):
        merels.solve(base.path, stones=3)


def test_a_pocket_database_answers_and_plays_without_distances(tmp_path):
    base = merels.solve(tmp_path, stones=3, pocket=True, progress=False)
    found = base.query("WW..B.B.......W......B.. w 0 0")
    assert (found.value, found.dtc, base.stats()["pocket"]) == ("win", None, True)
    assert [str(move) for move in found.line] == ["g4-g7xa1"]
    with pytest.raises(merels.InputError, match="is a pocket database"):
        merels.solve(tmp_path, stones=3, progress=False)


def test_a_pocket_database_is_made_from_another_that_is_only_read(tmp_path, base, met):
    before = {path: path.read_bytes() for path in base.path.iterdir()}
    with pytest.raises(merels.InputError, match="cannot be made from it"):
        merels.solve(tmp_path, stones=3, pocket=True, from_=base.path)
    pocket = merels.solve(tmp_path, stones=4, pocket=True, from_=base.path, progress=False)
    assert pocket.values(met).tolist() == base.values(met).tolist()
    assert {path: path.read_bytes() for path in base.path.iterdir()} == before


# Each call would take many seconds. The timer counts CPU time, so a busy machine changes nothing.
INTERRUPTED = """
import merels, numpy as np, signal, sys, time
base = merels.open(sys.argv[1], threads=1)
boards = np.random.default_rng(1).permuted(np.tile([1, 1, 2, 2] + [0] * 20, (200_000, 1)), axis=1)
positions = merels.Positions.from_arrays(boards, [[2, 2]] * len(boards), [0] * len(boards), rules=base.rules)
signal.signal(signal.SIGVTALRM, signal.default_int_handler)
began = time.process_time()
signal.setitimer(signal.ITIMER_VIRTUAL, 0.5)
try:
    base.action_values(positions)
except KeyboardInterrupt:
    print(time.process_time() - began, base.value())
"""


@pytest.mark.skipif(sys.platform == "win32", reason="it has no timer that sends signals")
def test_ctrl_c_stops_an_array_call_on_a_pocket_database(tmp_path):
    base = merels.solve(tmp_path, stones=4, pocket=True, progress=False)
    command = [sys.executable, "-c", INTERRUPTED, tmp_path]
    seconds, value = subprocess.check_output(command, text=True, timeout=120).split()
    assert float(seconds) < 2
    assert value == base.value()
