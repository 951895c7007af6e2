import pytest

import merels

LOST = "a7 b6 d7 d6 g7xd6 d6 a4 f6xa4"


def test_a_query_and_a_review_give_the_same_reason(base):
    answer = base.query(moves=LOST)
    assert answer.mistake == base.review(LOST).mistakes[-1]
    assert (answer.mistake.move, answer.mistake.phase) == ("f6xa4", "placing")
    assert answer.plan.line == answer.mistake.refutation
    assert "White" in answer.mistake.why
    assert (base.query().plan, base.query().mistake) == (None, None)


def test_openings_are_classes_with_their_moves(base):
    openings = base.openings(plies=2)
    assert len(openings) == 46
    assert all(str(base.position(moves=each.moves)) == each.position for each in openings)
    with pytest.raises(merels.InputError, match="plies"):
        base.openings(plies=-1)


def test_a_summary_counts_one_players_games(base, tmp_path):
    path = tmp_path / "club.pgn"
    path.write_text("".join(f'[Black "{name}"]\n\n{LOST} *\n\n' for name in ("Ann", "Bo", "Ann")))
    assert base.summary(path)["games"] == 3
    own = base.summary(path, player="ann")
    assert (own["games"], own["recurring"][0]["games"]) == (2, 2)
    with pytest.raises(merels.InputError, match="Ann"):
        base.summary(path, player="Al")
