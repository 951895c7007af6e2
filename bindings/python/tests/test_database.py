"""Queries, samples, reviews and the player."""

import dataclasses
import pickle
import shutil
import subprocess
import sys

import numpy as np
import pytest

import merels

WON = "WW..B.B.......W......B.. w 0 0"


def test_a_query_has_the_value_the_moves_and_a_line(base):
    assert base.query(moves="d6 f4").value == base.value(moves=["d6", "f4"]) == "draw"
    answer = base.query(WON)
    assert (answer.value, answer.dtc, answer.dtm, answer.line) == ("win", 1, 1, [answer.moves[0].move])
    assert (answer.moves[0].move[:6], answer.verdict) == ("g4-g7x", "White wins in 1 move")
    assert sorted(move.move for move in answer.moves) == answer.position.legal_moves()
    assert len(base.query(line=20).line) == 20
    assert pickle.loads(pickle.dumps(answer)) == answer
    assert dataclasses.asdict(answer)["moves"][0]["dtm"] == 1
    assert answer._repr_svg_() == base.svg(WON) != answer.position.svg()


def test_stats_have_the_known_counts(endings):
    three = endings.stats()["subspaces"][0]
    assert [three[count] for count in ("wins", "draws", "losses")] == [2232160, 4112, 455648]
    assert (endings.covers(WON), endings.covers()) == (True, False)


def test_a_sample_is_seeded_and_to_order(base):
    order = {"subspace": ["3-3", "4-3-0-0"], "value": "win", "dtc": (5, 9)}
    found = base.sample(300, seed=1, **order)
    assert list(found) == list(base.sample(300, seed=1, **order)) != list(base.sample(300, seed=2, **order))
    values, dtc = base.values(found, distance="dtc")
    assert (len(found), set(values), set(dtc)) == (300, {1}, {5, 7, 9})
    assert {position.subspace for position in found} <= {"3-3-0-0", "4-3-0-0"}
    assert base.values(base.sample(20, dtm=(20, None)), distance="dtm")[1].min() >= 20
    for position in base.sample(20, only_move=True, from_games=True):
        answer = base.query(position)
        assert [move.value for move in answer.moves].count(answer.value) == 1


def test_the_classes_of_a_kind_make_up_its_count(endings):
    classes = [position for batch in endings.classes(subspace="3-3", value="draw") for position in batch]
    assert sum(len(set(position.symmetries())) for position in classes) == 4112


def test_a_perfect_player_wins_a_won_game_and_makes_no_mistake(base):
    game = merels.Game(base.sample(1, value="win", dtm=(15, None))[0])
    players = {side: merels.Player(base, "random", seed=3) for side in ("white", "black")}
    players[game.position.turn] = merels.Player(base)
    while not game.ending:
        game.play(players[game.position.turn].choose(game))
    assert game.winner == game.start.turn
    assert base.review(game).summary[game.winner]["mistakes"] == 0
    assert players["white"].choose(game) is None


def test_a_review_reads_a_game_a_text_and_a_file(base, tmp_path):
    game = merels.Game(base.position(WON))
    game.play(base.query(WON).moves[-1].move)
    review = base.review(game)
    [mistake] = review.mistakes
    assert (review.plies, review.final) == (1, str(game.position))
    assert (mistake.ply, mistake.move, mistake.before, mistake.better[0][:5]) == (
        1,
        *game.moves,
        "win",
        "g4-g7",
    )
    assert review.moves[0].after.value == mistake.after != "win"
    (tmp_path / "game.pgn").write_text(game.record(), encoding="utf-16")
    assert base.review(game.record()).mistakes == base.review(tmp_path / "game.pgn").mistakes == [mistake]


def test_reviews_go_on_after_a_bad_game_only_when_asked(base, tmp_path):
    file, errors = tmp_path / "games.txt", []
    file.write_text("1. d6 f4 *\n1. d6 d6 *\n1. a1 *\n")
    assert [review.plies for review in base.reviews(file, on_error=errors.append)] == [2, 1]
    assert [str(error)[:14] for error in errors] == ["game 2, line 2"]
    with pytest.raises(merels.IllegalMoveError, match="game 2"):
        list(base.reviews(file))
    with pytest.raises(FileNotFoundError, match="gone"):
        base.reviews(tmp_path / "gone")


@pytest.mark.parametrize(
    ("call", "kind", "words"),
    [
        (lambda base: base.query(merels.Position()), merels.InputError, "the database holds"),
        (lambda base: base.query(line=10**6), merels.InputError, "at most 2000"),
        (lambda base: base.query(5), TypeError, "not int"),
        (lambda base: base.sample(-1), merels.InputError, "cannot be negative"),
        (lambda base: base.sample(10**12), merels.InputError, "over the limit"),
        (lambda base: base.sample(1, value=1), merels.InputError, "choose 'win'"),
        (lambda base: base.sample(1, dtc=(9, 5)), merels.InputError, "empty"),
        (lambda base: base.sample(1, dtc=200), merels.NothingFitsError, "no position fits"),
        (lambda base: base.review("1. d6 *\n1. d7 *"), merels.InputError, "more than one game"),
        (lambda base: base.review("game.pgn"), merels.InputError, "pathlib.Path"),
        (lambda base: merels.Player(base, "best"), merels.InputError, "one of perfect, hard"),
        (lambda base: merels.open(base.path, stones=5), merels.InputError, "holds .*4 stones"),
        (lambda base: merels.open(base.path, threads=0), merels.InputError, "1 or more"),
        (lambda base: merels.open(base.path, cache="much"), merels.InputError, "such as 4G"),
        (lambda base: merels.open(""), merels.InputError, "empty"),
    ],
)
def test_bad_input_is_refused_in_words(base, call, kind, words):
    with pytest.raises(kind, match=words):
        call(base)


def test_damage_is_an_error_that_names_the_file(base, tmp_path):
    table = shutil.copytree(base.path, tmp_path / "copy") / "3-3-0-0.wdl"
    table.write_bytes(table.read_bytes()[:100])
    with pytest.raises(merels.DamagedError, match=r"3-3-0-0\.wdl.*call merels\.solve"):
        merels.open(table.parent).values([WON])


def test_a_relative_path_outlasts_a_change_of_directory(base, met, tmp_path, monkeypatch):
    monkeypatch.chdir(base.path.parent)
    opened = merels.open(base.path.name)
    monkeypatch.chdir(tmp_path)
    assert np.array_equal(opened.values(met), base.values(met))


def test_openspiel_is_needed_only_when_it_is_used():
    script = "import sys; sys.modules['pyspiel'] = None; import merels; print('imported'); merels.openspiel"
    ran = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=False)
    assert (ran.stdout, "pip install 'open-spiel>=2'" in ran.stderr) == ("imported\n", True)
