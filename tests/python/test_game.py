import copy
import pickle
import random
from xml.etree import ElementTree

import numpy as np
import pytest

import hayago
from hayago import Game


def state(game):
    return game.board.tolist(), game.to_sgf(), game.legal_moves(), game.prisoners, game.score()


def test_the_board_has_its_top_row_first():
    game = Game((3, 2))
    game.play("A2")
    game.play("c1")
    assert game.board.tolist() == [[1, 0, 0], [0, 0, -1]]
    assert game.moves == [("black", "A2"), ("white", "C1")]


@pytest.mark.parametrize("move", ["B3", (2, 1), 11, np.int64(11), (np.int8(2), np.int64(1))])
def test_a_move_is_a_name_a_row_and_column_or_an_index(move):
    game = Game(5)
    game.play(move)
    assert game.moves == [("black", "B3")]


def test_a_ko_may_not_be_retaken_at_once(ko):
    assert ko.play("C3") == ["B3"]
    before = state(ko)
    with pytest.raises(hayago.IllegalMove, match="ko"):
        ko.play("B3")
    assert state(ko) == before
    assert "B3" not in ko.legal_moves()
    assert not ko.legal_mask()[ko.index("B3")]


@pytest.mark.parametrize("rules", ["chinese", "japanese", "tromp_taylor"])
def test_the_mask_holds_just_the_moves_that_play_takes(rules):
    dice = random.Random(1)
    game = Game(3, rules=rules)
    for _ in range(300):
        for index, is_legal in enumerate(game.legal_mask()):
            if is_legal:
                game.copy().play(index)
            else:
                with pytest.raises(hayago.IllegalMove):
                    game.play(index)
        game = Game(3, rules=rules) if game.is_over else game
        game.play(dice.choice(game.legal_moves()))


def test_dead_stones_change_the_count():
    game = Game.from_board(
        """
        . X O . .
        . X O . .
        O X O . .
        . X O . .
        . X O . .
        """,
        komi=0.5,
    )
    assert (game.score(), game.score(dead=["A3"])) == (-11.5, -5.5)
    with pytest.raises(RuntimeError):
        game.finish()
    game.play("pass")
    game.play("pass")
    assert (game.is_over, game.result) == (True, None)
    assert game.finish(dead=["A3"]) == "W+5.5"
    assert state(pickle.loads(pickle.dumps(game))) == state(game)


def test_a_handicap_is_placed_and_sets_the_komi():
    game = Game(19, handicap=4)
    assert (game.board.sum(), game.to_move, game.komi) == (4, "white", 0.5)


@pytest.mark.parametrize(
    "twin", [copy.copy, copy.deepcopy, lambda g: pickle.loads(pickle.dumps(g))]
)
def test_a_copy_has_the_history_and_goes_its_own_way(ko, twin):
    ko.play("C3")
    other = twin(ko)
    assert type(other) is Game
    assert state(other) == state(ko)
    other.undo()
    assert len(ko.moves) == 1
    ko.play("resign")
    assert twin(ko).result == "B+R"


def test_pickling_keeps_prisoners_from_before_a_set_up():
    game = Game.from_sgf("(;SZ[5]RU[Japanese];B[ba];W[aa];B[ab];AW[ee];W[cc];W[dd])")
    game.undo()
    game.play("B2")
    assert game.prisoners == (1, 0)
    assert state(pickle.loads(pickle.dumps(game))) == state(game)


def test_saving_keeps_a_records_notes_and_variations(tmp_path, blunder):
    path = tmp_path / "game.sgf"
    path.write_bytes(blunder)
    game = Game.load(path, moves=2)
    game.play("G3")
    game.save(path)
    assert Game.load(path).moves == game.moves
    assert all(part in path.read_text() for part in ("my note", "my line", "W[ia]"))


def test_an_odd_value_in_a_record_is_a_warning():
    with pytest.warns(UserWarning, match="PL"):
        assert Game.from_sgf("(;SZ[9]PL[x])").size == (9, 9)


def test_a_notebook_shows_each_stone(ko):
    picture = ElementTree.fromstring(ko._repr_svg_())
    stones = [each for each in picture if each.get("r") == "0.47"]
    assert len(stones) == np.count_nonzero(ko.board)


@pytest.mark.parametrize(
    ("error", "call"),
    [
        (ValueError, lambda: Game(1)),
        (ValueError, lambda: Game(2**70)),
        (TypeError, lambda: Game("9")),
        (TypeError, lambda: Game(9.0)),
        (ValueError, lambda: Game(9, rules="chess")),
        (ValueError, lambda: Game(9, komi=float("nan"))),
        (ValueError, lambda: Game(9, handicap=81)),
        (ValueError, lambda: Game(9).play("K1")),
        (ValueError, lambda: Game(9).play("\0")),
        (ValueError, lambda: Game(9).play(-1)),
        (ValueError, lambda: Game(9).play((0, 9))),
        (TypeError, lambda: Game(9).play(None)),
        (IndexError, lambda: Game(9).undo()),
        (ValueError, lambda: Game(9).score(["Z25"])),
        (ValueError, lambda: Game.from_board([[1, 1], [1, 1]])),
        (ValueError, lambda: Game.from_board(np.full((9, 9), 0.5))),
        (hayago.SgfError, lambda: Game.from_sgf(b"\x89PNG")),
        (FileNotFoundError, lambda: Game.load("no such file.sgf")),
        (OSError, lambda: Game(9).save("no such folder/game.sgf")),
    ],
)
def test_bad_arguments_raise_the_usual_exceptions(error, call):
    with pytest.raises(error):
        call()
