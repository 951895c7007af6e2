"""`values` and `action_values`."""

import pickle
import random

import numpy as np
import pytest

import merels

CODES = {"win": 1, "draw": 0, "loss": -1}


def arrays(positions):
    return {name: getattr(positions, name) for name in ("boards", "hands", "turn", "removals")}


def coded(answer, distance):
    plies = getattr(answer, distance)
    return CODES[answer.value], merels.NO_DISTANCE if plies is None else plies


@pytest.mark.parametrize("distance", ["dtc", "dtm"])
def test_values_are_those_of_query(base, met, distance):
    values, distances = base.values(**arrays(met), distance=distance)
    assert (values.dtype, distances.dtype, set(values)) == (np.int8, np.int16, {-1, 0, 1})
    assert list(zip(values, distances, strict=True)) == [
        coded(base.query(at, line=0), distance) for at in met
    ]
    assert np.array_equal(base.values(**arrays(met)), values)


def test_draw_ranks_are_those_of_query(base, endings, met):
    ranks, answers = base.draw_ranks(**arrays(met)), [base.query(at, line=0) for at in met]
    assert ranks.tolist() == [each.draw_rank if each.value == "draw" else merels.NO_RANK for each in answers]
    assert len(set(ranks)) == 4
    by_action, draws = base.action_draw_ranks(met), ranks != merels.NO_RANK
    assert np.array_equal(by_action != merels.NO_RANK, base.action_values(met) == 0)
    assert np.array_equal(by_action.max(axis=1)[draws], ranks[draws])
    won_and_drawn = [endings.sample(1, value=value)[0] for value in ("win", "draw")]
    with pytest.raises(merels.NotSolvedError, match=r"^row 1: .*ultra=True"):
        endings.draw_ranks(won_and_drawn)


def test_an_action_is_worth_what_it_leads_to(base, met):
    values, dtm = base.action_values(**arrays(met), distance="dtm")
    assert (values.dtype, values.shape, dtm.shape) == (np.int8, (len(met), 600), (len(met), 600))
    assert np.array_equal(base.action_values(**arrays(met)), values)
    for row, position in enumerate(met):
        actions = position.legal_actions()
        assert np.flatnonzero(values[row] != -2).tolist() == actions
        after = merels.Positions([position.step(action) for action in actions], rules=base.rules)
        worth, plies = base.values(after, distance="dtm")
        passes = after.removals == 0
        assert np.array_equal(values[row, actions], np.where(passes, -worth, worth))
        assert np.array_equal(dtm[row, actions], plies + (passes & (worth != 0)))


@pytest.mark.parametrize(
    "change",
    [
        *(lambda array, kind=kind: array.astype(kind) for kind in ["u1", "i2", ">u2", ">i4", "i8", "u8"]),
        np.asfortranarray,
        lambda array: array[::-1].copy()[::-1],
        lambda array: np.repeat(array, 2, axis=-1)[..., ::2],
        lambda array: array.tolist(),
    ],
)
def test_any_integer_type_and_memory_order_will_do(base, met, change):
    changed = {name: change(array) for name, array in arrays(met).items()}
    assert np.array_equal(base.values(**changed), base.values(met))


def test_positions_and_their_texts_will_do(base, met):
    again = merels.Positions.from_arrays(**arrays(met), rules=base.rules)
    assert list(again) == list(met) == list(pickle.loads(pickle.dumps(met)))
    assert np.array_equal(base.values(str(position) for position in met), base.values(met))
    assert np.array_equal(base.values(met[::-3]), base.values(met)[::-3])
    assert {position.removals for position in met[met.removals > 0]} == {1}


def test_no_rows_give_no_values(base, met):
    assert base.values([], [], []).shape == base.values([]).shape == (0,)
    assert base.action_values(**arrays(met[:0])).shape == (0, 600)


def test_a_call_in_parts_gives_the_same_and_counts_its_rows_through(base, met, monkeypatch):
    whole = base.values(met), base.action_values(met, distance="dtc")
    monkeypatch.setattr(merels._labels, "_AT_ONCE", {False: 100, True: 70})
    assert np.array_equal(base.values(met), whole[0])
    assert np.array_equal(base.action_values(met, distance="dtc"), whole[1])
    given = arrays(met)
    given["hands"][345] = 9
    with pytest.raises(merels.InputError, match=r"^row 345: "):
        base.action_values(**given)


@pytest.mark.parametrize("method", ["values", "action_values"])
@pytest.mark.parametrize(
    ("name", "entry", "words"),
    [
        ("boards", 3, r"boards\[7, 0\] is 3, but a cell is 0"),
        ("boards", -1, "is -1, but a cell"),
        ("boards", 256, "is 256, but a cell"),
        ("boards", 1, "White has 24 on the board"),
        ("hands", 260, "a hand is a count"),
        ("hands", 5, "these rules give a side 4 stones"),
        ("turn", 2, "0 for White and 1 for Black"),
        ("removals", 2, "never give that many removals"),
    ],
)
def test_a_bad_row_is_named_with_its_fault(base, met, method, name, entry, words):
    given = {name: array.astype(np.int64) for name, array in arrays(met).items()}
    given[name][[7, 20]] = entry
    with pytest.raises(merels.InputError, match=f"^row 7: .*{words}") as caught:
        getattr(base, method)(**given)
    assert pickle.loads(pickle.dumps(caught.value)).row == 7


@pytest.mark.parametrize(
    ("change", "kind", "words"),
    [
        ({"boards": np.zeros((2, 23), int)}, merels.InputError, r"shape \(N, 24\), and not \(2, 23\)"),
        ({"boards": np.zeros(24, int)}, merels.InputError, r"shape \(N, 24\)"),
        ({"boards": np.zeros((2, 24))}, merels.InputError, "integers, and not float64"),
        ({"boards": np.ones((2, 24), bool)}, merels.InputError, "integers, and not bool"),
        ({"hands": [[4, 4], [4]]}, merels.InputError, "differ in length"),
        ({"hands": [[4, 4]]}, merels.InputError, "boards has 2 rows, but hands has 1"),
        ({"turn": 0}, merels.InputError, r"shape \(N,\)"),
        ({"turn": np.ma.array([0, 0], mask=[0, 1])}, merels.InputError, "masked"),
        ({"turn": None}, TypeError, "turn is missing"),
        ({"hands": None, "turn": None}, TypeError, "goes with hands and turn"),
        ({"distance": "wdl"}, merels.InputError, "choose 'dtc' or 'dtm'"),
    ],
)
def test_bad_arrays_are_refused_in_words(base, change, kind, words):
    given = {"boards": np.zeros((2, 24), int), "hands": [[4, 4]] * 2, "turn": [False, False]}
    assert base.values(**given).tolist() == [0, 0]
    with pytest.raises(kind, match=words):
        base.values(**given | change)


def test_any_row_is_answered_or_refused(base):
    chance, answered = random.Random(7), 0
    for _ in range(4000):
        board = [1] * chance.randrange(6) + [2] * chance.randrange(6)
        board += [0] * (24 - len(board))
        chance.shuffle(board)
        row = [board], [chance.choices([0, 0, 1, 2, 12], k=2)], [chance.randrange(2)]
        owed = [chance.choice([0, 0, 0, 1, 2])]
        try:
            value, actions = base.values(*row, removals=owed), base.action_values(*row, removals=owed)
        except merels.InputError:
            continue
        assert value[0] == max(actions.max(), -1)
        answered += 1
    assert answered > 50


def test_a_row_that_is_not_solved_is_named(endings):
    positions = [endings.sample(1)[0], merels.Position()]
    for method in (endings.values, endings.action_values):
        with pytest.raises(merels.NotSolvedError, match=r"^row 1: .*add it with: merels\.solve\("):
            method(positions)


def test_positions_of_other_rules_are_refused(endings, met):
    with pytest.raises(merels.InputError, match=r"^row 0: the position is of .*4 stones"):
        endings.values(met)


def test_the_clock_counts_under_a_limit(tmp_path):
    limited = merels.solve(tmp_path, up_to=(3, 3), no_capture_limit=20, progress=False)
    won = arrays(limited.sample(1, value="win", dtc=5)[[0, 0]])
    assert limited.values(**won, clock=[15, 16]).tolist() == [1, 0]
    assert limited.action_values(**won, clock=[15, 16]).max(axis=1).tolist() == [1, 0]
