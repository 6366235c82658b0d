import gzip
import pickle
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path

import numpy as np
import pytest

import hayago
from hayago import Game

BUILT_IN = Path(__file__).parents[2] / "playout/network/network.bin"

LONG_CALLS = [
    "hayago.playouts(game, 10**15, threads=2)",
    "hayago.Player().analyze(game, seconds=10**6)",
    "hayago.Player(threads=2).choose(game, visits=10**12)",
    "hayago.Network().evaluate([game] * 100_000)",
    "hayago.review(game, seconds=10**6)",
]


def script(body):
    start = "import hayago, threading, time; game = hayago.Game(19); game.play('D4')"
    return [sys.executable, "-c", f"{start}\n{body}"]


def test_playouts_give_blacks_wins_margins_and_ownership():
    game = Game.from_board(
        """
        . X X O .
        X X X O O
        X . X O .
        X X X O O
        . X X O .
        """,
        "white",
        komi=0.5,
    )
    results = hayago.playouts(game, 300)
    assert (results.wins, results.win_rate) == (300, 1)
    assert results.margins.tolist() == [4.5] * 300
    assert results.ownership.tolist() == [[1, 1, 1, -1, -1]] * 5


def test_a_seed_decides_playouts_and_threads_do_not():
    one, two = (hayago.playouts(Game(9), 2000, seed=1, threads=count) for count in (1, 2))
    assert np.array_equal(one.margins, two.margins)
    assert one.wins == np.count_nonzero(one.margins > 0)
    assert hayago.playouts(Game(9), 2000).histogram != hayago.playouts(Game(9), 2000).histogram


def test_the_player_finishes_a_game_and_counts_it():
    game, player = Game(7), hayago.Player(seed=1, resigns=False)
    while not game.is_over:
        game.play(player.choose(game, visits=20).move)
    judgment = player.judge(game)
    game.finish(judgment.dead, judgment.seki)
    assert game.score() == judgment.score


def test_an_analysis_is_from_the_movers_side():
    analysis = hayago.Player(seed=1).analyze(Game(9, handicap=5), visits=50)
    assert (analysis.to_move, analysis.lead < -20, analysis.ownership.sum() < 0) == ("white", 1, 1)
    assert analysis.candidates[0].line[0] == analysis.candidates[0].move


def test_raw_answers_have_a_row_for_each_game_and_no_illegal_move():
    taken = Game(9, handicap=5)
    games = [Game(9, komi=-40), taken]
    answers = hayago.Network().evaluate(games)
    assert answers.lead[0] > 20 > -20 > answers.lead[1]
    assert answers.ownership[1][taken.board == 1].max() < 0
    assert np.allclose(answers.policy.sum(1), 1)
    assert np.array_equal(answers.policy > 0, [game.legal_mask() for game in games])
    assert np.array_equal(hayago.Network().evaluate([taken]).policy[0], answers.policy[1])


@pytest.mark.parametrize("size", [2, 3, (2, 25), (25, 2), 25])
def test_every_board_has_raw_answers(size):
    assert np.isclose(hayago.Network().evaluate([Game(size)]).policy.sum(), 1)


def test_a_network_loads_packed_and_pickles_as_its_path(tmp_path):
    packed = tmp_path / "network.bin.gz"
    packed.write_bytes(gzip.compress(BUILT_IN.read_bytes()))
    network = pickle.loads(pickle.dumps(hayago.Network(packed)))
    assert network.evaluate([Game(9)]).lead == hayago.Network().evaluate([Game(9)]).lead
    packed.write_bytes(packed.read_bytes()[:5000])
    with pytest.raises(ValueError, match=r"network\.bin\.gz"):
        hayago.Network(packed)


def test_a_review_names_the_blunder_and_keeps_the_record(blunder):
    review = pickle.loads(pickle.dumps(hayago.review(blunder, visits=100, seed=1)))
    assert (review.lessons[0].move.number, review.lessons[0].move.move) == (4, "J9")
    assert "J9" in review.lessons[0].why
    assert b"my line" in review.sgf and b"hayago review" in review.sgf


def test_the_solver_finds_the_vital_point():
    game = Game.from_board("""
        . . . . . . . . .
        . . . . . . . . .
        . . . . . . . . .
        . . . . . . . . .
        . . . . . . . . .
        . . . . . . . . .
        X X X X X . . . .
        O O O O X . . . .
        . . . O X . . . .
    """)
    solution = hayago.solve(game, target="A2", visits=500, seed=1)
    assert (solution.verdict, solution.moves) == ("kills", ["B1"])


def test_other_threads_run_during_a_search_and_only_one_gets_the_player():
    game, player = Game(9), hayago.Player()
    refusals = []

    def search_until_one_is_refused():
        for _ in range(200):
            try:
                refusals or player.analyze(game, seconds=0.05)
            except RuntimeError as error:
                refusals.append(error)

    threads = [threading.Thread(target=search_until_one_is_refused) for _ in range(2)]
    for thread in threads:
        thread.start()
    while any(thread.is_alive() for thread in threads):
        game.play("E5")
        game.undo()
    assert "busy" in str(refusals[0])


@pytest.mark.parametrize("call", LONG_CALLS)
def test_ctrl_c_stops_a_long_call(call):
    # A job in the background inherits a SIGINT that is ignored.
    body = f"""
import signal; signal.signal(signal.SIGINT, signal.default_int_handler)
try: print(flush=True); {call}
except KeyboardInterrupt: print('stopped')"""
    with subprocess.Popen(script(body), stdout=subprocess.PIPE, text=True) as process:
        process.stdout.readline()
        time.sleep(0.3)
        process.send_signal(signal.SIGINT)
        try:
            assert process.communicate(timeout=60)[0] == "stopped\n"
        finally:
            process.kill()


def test_python_may_exit_while_a_daemon_thread_is_at_work():
    body = f"""
threading.Thread(target=lambda: {LONG_CALLS[0]}, daemon=True).start()
class Slow:
    def __del__(self, sleep=time.sleep): sleep(0.3)
slow = Slow()
time.sleep(0.1)"""
    subprocess.run(script(body), check=True, timeout=60)


@pytest.mark.parametrize(
    ("error", "call"),
    [
        (ValueError, lambda: hayago.playouts(Game(9), 0)),
        (TypeError, lambda: hayago.playouts(Game(9), 1.5)),
        (TypeError, lambda: hayago.playouts(None, 1)),
        (ValueError, lambda: hayago.playouts(Game(9), 1, threads=10**6)),
        (ValueError, lambda: hayago.playouts(Game(9), 1, policy="heavy")),
        (ValueError, lambda: hayago.Player(rank="9p")),
        (ValueError, lambda: hayago.Player(seed=-1)),
        (TypeError, lambda: hayago.Player(network="file.bin")),
        (ValueError, lambda: hayago.Player().choose(Game(9), seconds=float("nan"))),
        (ValueError, lambda: hayago.Player().analyze(Game(9), visits=0)),
        (ValueError, lambda: hayago.Network().evaluate([Game(9), Game(19)])),
        (TypeError, lambda: hayago.Network().evaluate([Game(9), None])),
        (ValueError, lambda: hayago.Network(__file__)),
        (FileNotFoundError, lambda: hayago.Network("no such file.bin")),
        (hayago.SgfError, lambda: hayago.review(b"(;B[")),
        (ValueError, lambda: hayago.solve(Game(9), target="A1")),
        (ValueError, lambda: hayago.solve(Game(9), region=("A1", "Z25"))),
    ],
)
def test_bad_arguments_raise_the_usual_exceptions(error, call):
    with pytest.raises(error):
        call()
