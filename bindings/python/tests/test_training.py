"""Data for training, the report on a policy, and the search for a win against one."""

import re
from pathlib import Path

import numpy as np
import pytest

import merels
from merels import Positions


@pytest.fixture(scope="module")
def five(tmp_path_factory):
    return merels.solve(tmp_path_factory.mktemp("five"), variant="five", progress=False)


def test_a_dataset_has_removals_and_a_sample_has_none(base):
    positions, actions = base.dataset(2000, seed=1)
    assert 0 < positions.removals.mean() < 1
    assert np.array_equal(actions != merels.ILLEGAL, positions.legal)
    assert not base.sample(2000, from_games=True).removals.any()
    assert base.sample(50, owing=True).removals.all()
    with pytest.raises(TypeError, match="criticl"):
        base.sample(1, criticl=True)


def test_twins_with_the_colours_exchanged_have_one_canonical_form(base):
    first, twin = (
        base.position(text) for text in ("WW.B.................... b 2 3", "BB.W.................... w 3 2")
    )
    both = Positions([first]) + Positions([twin.symmetries()[5]])
    assert list(both.canonical()) == [first.canonical(colours=True)] * 2
    assert list(both.unique()) == [first]
    train, test = (base.sample(3000, from_games=True, split=split) for split in ("train", "test"))
    assert not test.isin(train).any()
    assert test.isin(Positions.concatenate([train, test])).all()
    with pytest.raises(merels.InputError, match="row 0"):
        both + Positions([merels.Position()])


def test_a_report_counts_what_a_policy_gives_up(base, met):
    best = merels.report(base, base.action_values, met)
    worst = merels.report(base, lambda batch: -base.action_values(batch), met)
    assert (best.total.kept, worst.total.kept_critical) == (1, 0)
    assert best.total.states == sum(not position.ending for position in met)
    assert best.phases["removing"].states == met.removals.sum()
    for scores, words in [(np.zeros(3), "shape"), (np.full((1, 600), np.nan), "NaN")]:
        with pytest.raises(merels.InputError, match=words):
            merels.report(base, lambda _, scores=scores: scores, met[:1])


def test_the_search_finds_one_planted_mistake(five):
    def perfect(batch):
        return five.action_values(batch)

    safe = merels.exploit(five, perfect, side="white", budget=1_000_000)
    assert (safe.games, safe.complete) == ([], True)
    assert not merels.exploit(five, perfect, budget=50).complete

    # A position late in a drawn game, where Black can go wrong.
    for seed in range(100):
        game, attacker = merels.Game(five.position()), np.random.default_rng(seed)
        while not game.ending and len(game.moves) < 13:
            values = five.action_values([game.position])[0]
            keeping = np.flatnonzero(values == values.max())
            game.step(int(attacker.choice(keeping) if game.position.turn == "white" else keeping[0]))
        planted = game.position
        if not game.ending and (five.action_values([planted]) == -1).any():
            break

    def flawed(batch):
        values = perfect(batch)
        return np.where(np.array([each == planted for each in batch])[:, None], -values, values)

    found = merels.exploit(five, flawed, side="white", budget=1_000_000)
    [game], [ply] = found.games, found.lost_at
    assert (game.winner, game.positions[ply - 1]) == ("white", planted)
    assert [mistake.ply for mistake in five.review(game).mistakes] == [ply]


def test_the_manual_trains_a_policy_and_beats_it(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    manual = (Path(__file__).parents[3] / "docs" / "training.md").read_text()
    code = "\n".join(re.findall(r"```python\n(.*?)```", manual, re.DOTALL))
    small = code.replace("merels.solve()", "merels.solve('db', variant='six')").replace("00_000", "0_000")
    exec(small, names := {})
    untrained = merels.report(names["base"], lambda batch: np.zeros((len(batch), 600)), names["test"])
    assert names["score"].total.kept_critical > untrained.total.kept_critical + 0.1
    assert names["found"].games


def test_the_literature_and_differences(base, tmp_path):
    four = next(each for each in base.stats(classes=True)["subspaces"] if each["draws"] == 3_225_409)
    assert (four["mover"], four["other"], four["wins"]) == (4, 4, 159)
    assert {"name": "Wins in 4-4", "computed": "159"}.items() <= base.prove()["gasser"][8].items()
    assert base.wins_chart().startswith("<svg")
    sliding = merels.solve(tmp_path / "sliding", stones=3, no_flying=True, progress=False)
    assert base.diff(sliding)["changes"] == base.diff(sliding.path)["changes"] != {}
    (tmp_path / "theirs.csv").write_text(f"position,value\n{base.position()},win\n")
    assert base.diff(tmp_path / "theirs.csv")["changes"] == {"draw-win": 1}
