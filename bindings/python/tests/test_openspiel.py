"""Against the real OpenSpiel."""

import random

import numpy as np
import pyspiel
import pytest
from open_spiel.python import policy
from open_spiel.python.algorithms import evaluate_bots

import merels
from merels import openspiel

GAME = pyspiel.load_game("nine_mens_morris")


@pytest.fixture(scope="module")
def states(endings):
    return openspiel.sample_states(endings, 400, seed=1)


def plies(state):
    return int(str(state).partition("Turn number:")[2].split()[0])


def test_positions_and_legal_actions_agree_along_seeded_games():
    chance, results = random.Random(1993), set()
    for _ in range(150):
        state, position = GAME.new_initial_state(), merels.Position()
        while not state.is_terminal():
            assert position.legal_actions() == state.legal_actions()
            assert position.turn == ("white", "black")[state.current_player()]
            action = chance.choice(state.legal_actions())
            state.apply_action(action)
            position = position.step(action)
            assert openspiel.position(state) == position
        assert state.returns()[0] == {"white": 1, None: 0, "black": -1}[position.winner]
        assert position.winner or plies(state) == openspiel.CAP
        results.add(position.winner)
    assert results == {"white", "black", None}


def test_the_best_legal_action_has_the_states_value(endings, states):
    for state in states:
        for cap in (False, True):
            values = openspiel.action_values(endings, state, cap=cap)
            assert list(values) == state.legal_actions()
            assert max(values.values()) == openspiel.value(endings, state, cap=cap)


def test_the_bot_gets_at_least_the_value_against_random_play(endings, states):
    values = set()
    for seed, state in enumerate(states[::8]):
        own, value = state.current_player(), openspiel.value(endings, state, cap=True)
        bots = [pyspiel.make_uniform_random_bot(1 - own, seed)]
        bots.insert(own, openspiel.Bot(endings, seed=seed))
        assert evaluate_bots.evaluate_bots(state.clone(), bots, np.random)[own] >= value
        values.add(value)
    assert values == {-1, 0, 1}


def test_the_cap_draws_just_the_wins_that_end_after_it(endings, states):
    """Drawn endings are played on to the eve of the cap, where each mistake is then tried."""
    chance, bot, margins = random.Random(2), openspiel.Bot(endings), set()
    for state in [state.clone() for state in states if openspiel.value(endings, state, cap=False) == 0]:
        while not state.is_terminal() and not {-1, 0} <= margins:
            values = openspiel.action_values(endings, state, cap=False)
            errors = [action for action in values if values[action] < 0 and plies(state) > 190]
            for child in map(state.child, errors[:6]):
                if not child.is_terminal():
                    own, value = child.current_player(), openspiel.value(endings, child, cap=True)
                    margins.add(openspiel.CAP - plies(child) - endings.query(openspiel.position(child)).dtm)
                    assert pyspiel.evaluate_bots(child, [bot, bot], 0)[own] == value
            state.apply_action(chance.choice([action for action in values if values[action] == 0]))
    assert {-1, 0} <= margins


def test_without_dtm_a_win_whose_removal_is_past_the_cap_is_a_draw(endings, states, tmp_path):
    counts = merels.solve(tmp_path, up_to=(4, 4), progress=False)
    chance, late = random.Random(3), 0
    for state in [state.clone() for state in states if openspiel.value(endings, state, cap=False) == 0]:
        while not state.is_terminal() and late < 10:
            values = openspiel.action_values(endings, state, cap=False)
            if plies(state) == openspiel.CAP - 1:
                capped = openspiel.action_values(counts, state)
                for action in values:
                    child = state.child(action)
                    is_quiet = not any(openspiel.position(one).removals for one in (state, child))
                    if child.is_terminal() and child.returns() == [0, 0] and is_quiet:
                        late += values[action] == -1
                        assert capped[action] == 0
            state.apply_action(chance.choice([action for action in values if values[action] == 0]))
    assert late > 0
    with pytest.warns(merels.InexactWarning, match=r"merels\.solve\(.*metric='dtm'"):
        openspiel.Bot(counts).step(states[0])


def test_a_report_counts_a_policys_mistakes(endings, states):
    perfect = openspiel.report(endings, openspiel.Bot(endings), 400, seed=1)
    assert (perfect.total.states, perfect.total.kept, perfect.phases["placing"].kept) == (400, 1, None)
    assert all(perfect.phases[phase].states > 0 for phase in ("sliding", "flying", "removing"))
    assert str(perfect).splitlines()[-1].split() == [
        "all",
        "400",
        "100.0%",
        str(perfect.total.critical),
        "100.0%",
    ]

    def worst(state):
        values = openspiel.action_values(endings, state, cap=False)
        return min(values, key=values.get)

    assert openspiel.report(endings, worst, states).total.mistakes == perfect.total.critical > 0
    uniform = openspiel.report(endings, policy.UniformRandomPolicy(GAME), states).total
    rows = endings.action_values([openspiel.position(state) for state in states])
    keeping = (rows == rows.max(axis=1, keepdims=True)).sum(axis=1) / (rows != merels.ILLEGAL).sum(axis=1)
    assert uniform.kept == pytest.approx(keeping.mean())
    bots = [pyspiel.make_uniform_random_bot(player, 0) for player in range(2)]
    assert openspiel.report(endings, bots, states).total.kept == pytest.approx(uniform.kept, abs=0.08)


@pytest.mark.parametrize(
    ("judged", "kind", "words"),
    [
        (lambda state: 24, merels.IllegalMoveError, "action 24, which is not legal"),
        (lambda state: dict.fromkeys(state.legal_actions(), 2), merels.InputError, "add up to 1"),
        (lambda state: np.ones(600), TypeError, "an action or a dict"),
        ("random", TypeError, "a bot, a Policy or a function"),
    ],
)
def test_a_bad_policy_is_refused(endings, states, judged, kind, words):
    with pytest.raises(kind, match=words):
        openspiel.report(endings, judged, states)


def test_other_games_and_rules_are_refused(base, endings):
    with pytest.raises(merels.InputError, match=r"holds .*4 stones"):
        openspiel.Bot(base)
    with pytest.raises(merels.InputError, match="tic_tac_toe"):
        openspiel.position(pyspiel.load_game("tic_tac_toe").new_initial_state())
    with pytest.raises(merels.NotSolvedError, match=r"merels\.solve"):
        openspiel.Bot(endings).step(GAME.new_initial_state())
