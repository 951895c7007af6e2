"""Games in which the sides begin with different numbers of stones."""

import pickle

import pytest

import merels


def test_a_database_shows_its_handicap_and_so_does_its_advice(tmp_path):
    base = merels.solve(tmp_path, stones=(3, 4), metric="wdl", progress=False)
    assert (base.rules.stones, base.position().hands) == ((3, 4), (3, 4))
    assert repr(base.rules) == "Rules(stones=(3, 4))"
    assert merels.open(tmp_path, **base.rules.options()).rules == base.rules
    with pytest.raises(merels.NotSolvedError, match=r"stones=\(3, 4\)"):
        base.values([base.position()], distance="dtm")
    with pytest.raises(merels.InputError, match="the keywords ask for"):
        merels.open(tmp_path, stones=3)


@pytest.mark.parametrize("stones", [(8, 9), (9, 8), (3, 5)])
def test_rules_positions_and_games_survive_pickle(stones):
    rules = merels.Rules(stones=stones)
    game = merels.Game(merels.Position(rules=rules), "a7 d6 g4 f2 a1 b4 a7-d7" if stones[0] == 3 else "d6")
    positions = merels.Positions(game.positions)
    copies = pickle.loads(pickle.dumps((rules, game.position, game, positions)))
    assert copies[:2] == (rules, game.position)
    assert copies[2].positions == list(copies[3]) == game.positions
    assert copies[2].start.hands == stones


def test_equal_stones_are_no_handicap():
    assert merels.Rules(stones=(9, 9)) == merels.Rules()
    assert merels.Rules(stones=[6, 6]).stones == 6


@pytest.mark.parametrize(
    ("stones", "kind", "words"),
    [
        ((8, 13), merels.InputError, r"stones=\(8, 13\): .* from 3 to 12, .* as in \(8, 9\)"),
        ((8, -1), merels.InputError, r"stones=\(8, -1\): .* from 3 to 12"),
        ((8, 9, 9), TypeError, r"as in \(8, 9\)"),
        ("8-9", TypeError, r"as in \(8, 9\)"),
    ],
)
def test_bad_stones_are_refused(stones, kind, words):
    with pytest.raises(kind, match=words):
        merels.Rules(stones=stones)
