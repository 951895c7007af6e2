"""Rules, positions and games, which need no database."""

import copy
import pickle
from xml.etree import ElementTree

import pytest

import merels
from merels import Game, Position, Rules

SLIDING = ".WB.W.BBWWBWWBW.WB.W.B.B b 0 0"
MILL = "d6 f4 d7 g4 d5"


def perft(position, depth):
    moves = position.legal_moves()
    return len(moves) if depth == 1 else sum(perft(position.play(move), depth - 1) for move in moves)


def test_the_first_three_plies_can_go_anywhere():
    assert perft(Position(), 3) == 24 * 23 * 22


def test_a_position_tells_its_parts():
    position = Position(moves=MILL)
    assert str(position) == ".W..W..W.....BB......... w 6 7 x"
    assert [point for point, cell in zip(merels.POINTS, position.board, strict=True) if cell == 2] == [
        "f4",
        "g4",
    ]
    assert (position.hands, position.turn, position.removals) == ((6, 7), "white", 1)
    assert (position.legal_moves(), position.legal_actions()) == (["xf4", "xg4"], [13, 14])
    assert position.action_name(13) == "xf4"
    assert position.step(13) == position.play("xf4") == Position(moves=[*MILL.split(), "xf4"])
    assert Position(position.fen) == position


def test_symmetries_carry_the_cells_and_the_actions_along():
    position, images = Position(SLIDING), merels.action_images()
    assert len(set(position.symmetries())) == 16
    assert {image.canonical() for image in position.symmetries()} == {position.canonical()}
    for image, actions in zip(position.symmetries(), images, strict=True):
        assert tuple(image.board[cell] for cell in actions[:24]) == position.board
        assert sorted(actions[position.legal_actions()]) == image.legal_actions()


def test_a_game_draws_by_repetition_unless_told_not_to():
    start, there_and_back = Position("WW.....B....B.B.W.B....W w 0 0"), "a7-a4 d5-c5 a4-a7 c5-d5 "
    game = Game(start, there_and_back * 2)
    assert ("repetition" in game.ending, game.winner, game.legal_moves()) == (True, None, [])
    with pytest.raises(merels.IllegalMoveError, match="the game is over"):
        game.play("a7-a4")
    assert (game.undo(), game.ending, len(game.positions)) == ("c5-d5", None, 8)
    assert Game(start, there_and_back * 2, repetition=False).ending is None
    assert "4 turns" in Game(start, there_and_back, no_capture_limit=4).ending


def test_a_game_has_no_limit_unless_its_rules_or_the_caller_have_one(base):
    won = base.sample(1, value="win", dtc=5)[0]
    late = base.position(f"{won} 98")
    assert (Game(base.position(f"{won} 300")).ending, base.value(Game(late))) == (None, "win")
    limited = Game(late, no_capture_limit=100)
    for ask in (base.value, lambda game: base.query(game).value):
        with pytest.warns(merels.InexactWarning, match=r"merels\.solve\(stones=4, no_capture_limit=100\)"):
            assert ask(limited) == "draw"
    with pytest.warns(merels.InexactWarning):
        merels.Player(base).choose(limited)


def test_a_game_is_resigned_or_agreed_drawn(base):
    game, player = Game(base.position("WW..B.B.......W......B.. w 0 0")), merels.Player(base)
    assert [player.accepts_draw(game, side) for side in ("white", "black")] == [False, True]
    game.resign("black")
    assert pickle.loads(pickle.dumps(game)).ending == "White has won: Black has resigned"
    with pytest.raises(merels.InputError, match="the game is over"):
        game.agree_draw()

    game = Game(base.position())
    while not player.offers_draw(game):
        game.play(player.choose(game))
    game.agree_draw()
    assert (game.position.clock, copy.copy(game).record()[-8:]) == (50, "1/2-1/2\n")


def test_a_won_game_has_its_result_in_its_record():
    game = Game(Position("WW..B.B.......W......B.. w 0 0"), "g4-g7")
    ahead = game.copy()
    ahead.step(21)
    assert (game.moves, game.winner) == (["g4-g7"], None)
    assert (ahead.moves, ahead.winner, ahead.position.winner) == (["g4-g7xa1"], "white", "white")
    assert ahead.record().endswith("1. g4-g7xa1\n1-0\n")


@pytest.mark.parametrize("again", [copy.copy, copy.deepcopy, lambda it: pickle.loads(pickle.dumps(it))])
def test_copies_and_pickles_keep_everything(again):
    rules = Rules(variant="lasker", stones=7, no_flying=True, removals="per-mill", no_capture_limit=9)
    assert again(rules) == rules == eval(repr(rules))
    owing = Position(moves=MILL, rules=rules)
    assert again(owing) == owing == eval(repr(owing))
    assert again(Game(Position(rules=rules), MILL)).position == owing
    late = Position(SLIDING + " 41")
    assert again(late).clock == 41
    assert "41 turns" in again(Game(late, no_capture_limit=41)).ending


def test_a_position_draws_itself():
    drawings = {Position()._repr_svg_(), Position(SLIDING)._repr_svg_(), Game(moves=MILL)._repr_svg_()}
    assert [ElementTree.fromstring(svg).tag for svg in drawings] == ["{http://www.w3.org/2000/svg}svg"] * 3


@pytest.mark.parametrize(
    ("call", "kind", "words"),
    [
        (lambda: Rules(stones=2), merels.InputError, "stones=2: write a number of stones from 3 to 12"),
        (lambda: Rules(stones=265), merels.InputError, "stones=265: .* from 3 to 12"),
        (lambda: Rules(variant="chess"), merels.InputError, "'chess': choose one of standard, "),
        (lambda: Rules(no_capture_limit=-1), merels.InputError, "no_capture_limit=-1: .* from 1 to 65535"),
        (lambda: Position("WWW w 0 0"), merels.InputError, "24"),
        (lambda: Position("." * 24 + " w 10 10"), merels.InputError, "9"),
        (lambda: Position(moves="d6 d6"), merels.IllegalMoveError, "d6 is occupied"),
        (lambda: Position(moves=[4, 13]), TypeError, "moves are text"),
        (lambda: Position().play("z9"), merels.InputError, "not a move"),
        (lambda: Position().step(600), merels.InputError, "from 0 to 599"),
        (lambda: Position().step(-1), merels.InputError, "from 0 to 599"),
        (lambda: Position().step(24), merels.IllegalMoveError, "must place"),
        (lambda: Position(moves=MILL).step(0), merels.IllegalMoveError, "no stone on a7"),
        (lambda: Game(no_capture_limit=0), merels.InputError, "allows no move"),
    ],
)
def test_bad_input_is_refused_in_words(call, kind, words):
    with pytest.raises(kind, match=words):
        call()
