import pickle

import numpy as np
import pytest

import merels


@pytest.fixture(scope="module")
def achi(tmp_path_factory):
    return merels.solve(tmp_path_factory.mktemp("achi"), variant="achi", metric="dtm", progress=False)


def test_a_small_board_has_its_own_cells(achi):
    assert achi.rules.points[:4] == ("a3", "b3", "c3", "a2")
    assert (achi.query().value, achi.query().dtm) == ("win", 11)
    positions = achi.sample(200, seed=1)
    assert positions.boards.shape == (200, 9)
    assert (achi.values(positions.boards, positions.hands, positions.turn) == achi.values(positions)).all()
    with pytest.raises(merels.InputError, match=r"shape \(N, 9\)"):
        achi.values(np.zeros((1, 24), int), [[4, 4]], [0])


def test_its_actions_follow_its_eight_symmetries(achi):
    position, images = achi.position(moves="a1 b1"), merels.action_images(achi.rules)
    values = achi.action_values(position.symmetries())
    assert images.shape == (8, merels.ACTIONS)
    assert (values[0] != merels.ILLEGAL).sum() == 7
    assert (np.take_along_axis(values, images, axis=1) == values[0]).all()


def test_a_ban_survives_rows_and_pickles():
    rules = merels.Rules(variant="sanmill-morabaraba")
    position = merels.Position("...........BWWWBB..B.WW. w 0 0", "g4-g1xc4", rules=rules)
    positions = merels.Positions([position])
    assert position.bans == ("g1-g4", None)
    assert positions[0] == pickle.loads(pickle.dumps(position)) == position
    assert tuple(positions.boards[0]) == position.board


def test_every_named_game_is_listed_and_has_its_keywords():
    games = {game["name"]: game["points"] for game in merels.variants()}
    assert all(len(merels.Rules(variant=name).points) == points for name, points in games.items())
    assert merels.Rules(variant="eleven") == merels.Rules(variant="morabaraba", stones=11, fly_at=4)
    with pytest.raises(merels.InputError, match="does not play Dooz"):
        merels.Rules(variant="dooz")
