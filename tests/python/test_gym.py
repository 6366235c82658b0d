import warnings

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

from hayago.gym import GoEnv, GoVectorEnv


@pytest.mark.parametrize("options", [{}, {"size": (5, 7), "opponent": lambda game: "pass"}])
def test_gymnasiums_checker_has_nothing_to_say(options):
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        check_env(gymnasium.make("hayago/Go-v0", **options).unwrapped)


def test_an_observation_is_the_movers():
    env = GoEnv(2)
    env.reset()
    planes, _, _, _, info = env.step(1)
    assert planes.reshape(4, 4).tolist() == [[0, 0, 0, 0], [0, 1, 0, 0], [0] * 4, [0] * 4]
    assert info["action_mask"].tolist() == [1, 0, 1, 1, 1]
    assert env.step(4)[0].reshape(4, 4).tolist() == [[0, 1, 0, 0], [0] * 4, [1] * 4, [1] * 4]


@pytest.mark.parametrize(
    ("actions", "reward"), [([25, 25], 1), ([12, 25, 25], 1), ([25, 12, 25, 25], 1), ([3, 3], -1)]
)
def test_the_last_reward_is_the_last_movers_and_an_illegal_move_loses(actions, reward):
    env = GoEnv(5)
    env.reset()
    assert [env.step(action)[1:3] for action in actions][-2:] == [(0, False), (reward, True)]
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step(0)


def test_against_an_opponent_the_reward_is_the_agents():
    env = GoEnv(5, opponent=lambda game: "pass" if game.moves else "C3", color="white")
    assert env.reset()[0][1, 2, 2] == 1
    assert env.step(25)[1:3] == (-1, True)


def test_the_vector_form_steps_as_gymnasiums_own_does_with_single_games():
    ours = gymnasium.make_vec("hayago/Go-v0", 6, size=4)
    plain = gymnasium.make_vec("hayago/Go-v0", 6, "sync", size=4)
    assert isinstance(ours, GoVectorEnv)
    _, info = ours.reset()
    plain.reset()
    ours.action_space.seed(1)
    endings = 0
    for _ in range(200):
        actions = ours.action_space.sample(tuple(info["action_mask"]))
        *found, info = ours.step(actions)
        *wanted, plain_info = plain.step(actions)
        np.testing.assert_equal([found, info], [wanted, plain_info])
        endings += found[2].sum()
    assert endings > 20


@pytest.mark.parametrize("actions", [[0], [0, 26], [-1, 0], [0.5, 1], [[0, 1]]])
def test_bad_actions_change_no_game(actions):
    env = GoVectorEnv(2, 5)
    with pytest.raises((ValueError, TypeError)):
        env.step(actions)
    assert env.game(0).moves == env.game(1).moves == []
