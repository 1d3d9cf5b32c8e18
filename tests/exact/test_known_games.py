"""The solver's mathematics, on games whose answers are in the textbooks."""

import numpy as np
import pytest
from scipy.sparse import csr_array

from redash_env import RedashError
from redash_env.engine.records import NONE
from redash_experiments.exact.induction import ENDINGS, Game, follow, induce
from redash_experiments.exact.matrix_games import equilibria

LOSS, DRAW, WIN = "loss", "draw", "win"
BLOTTO = [[4, 2, 1, 0], [1, 3, 0, -1], [-2, 2, 2, -2], [-1, 0, 3, 1], [0, 1, 2, 4]]


@pytest.mark.parametrize(
    ("game", "value", "mix"),
    [
        ([[4, 1, -3], [3, 2, 5], [0, 1, 6]], 2, [0, 1, 0]),  # a saddle point
        ([[-2, 3], [3, -4]], 1 / 12, [7 / 12, 5 / 12]),  # odd or even
        ([[0, -1, 1], [1, 0, -1], [-1, 1, 0]], 0, [1 / 3] * 3),  # rock, paper, scissors
        ([[0, -1, 2], [1, 0, -3], [-2, 3, 0]], 0, [1 / 2, 1 / 3, 1 / 6]),  # for unequal stakes
        (BLOTTO, 14 / 9, [4 / 9, 0, 1 / 9, 0, 4 / 9]),  # four regiments against three
    ],
)
def test_matrix_games(game, value, mix):
    rows, columns = equilibria(np.array([game], float))

    assert rows[0] == pytest.approx(mix)
    assert (np.array(game) @ columns[0]).max() == pytest.approx(value)


@pytest.mark.parametrize("shape", [(1, 3), (2, 2), (2, 5), (6, 4)])
def test_neither_side_gains_by_leaving_an_equilibrium(shape):
    random = np.random.default_rng(0)
    games = random.random((400, *shape))
    games[:100] = games[:100].round(1)  # with ties
    games[100:200] = 0.5 + games[100:200] * 1e-8  # with almost nothing at stake

    rows, columns = equilibria(games)

    most = np.einsum("grc,gc->gr", games, columns).max(axis=1)
    least = np.einsum("gr,grc->gc", rows, games).min(axis=1)
    assert (most - least).max() < 1e-9


def game_of(nodes):
    """Each node is a team, its edges and perhaps an origin; the first starts the game. An edge is
    a node's name, an ending, or the chance of each of several."""
    places = {name: place for place, name in enumerate([*nodes, LOSS, DRAW, WIN])}
    edges = [(places[name], *each) for name in nodes for each in enumerate(nodes[name][1])]
    chances = np.zeros((len(edges), len(places)))
    for row, (_, _, leads) in enumerate(edges):
        for name, chance in leads.items() if isinstance(leads, dict) else [(leads, 1)]:
            chances[row, places[name]] = chance
    return Game(
        teams=np.array([node[0] for node in nodes.values()]),
        origins=np.array([places[node[2]] if node[2:] else NONE for node in nodes.values()]),
        owners=np.array([edge[0] for edge in edges]),
        actions=np.array([edge[1] for edge in edges]),
        chances=csr_array(chances),
        opening=np.eye(len(places))[0],
    )


def value_of(game, strategy):
    return follow(game, strategy)[1] @ ENDINGS


@pytest.mark.parametrize(("sticks", "value"), [(19, 1), (20, 0), (21, 1)])
def test_taking_one_to_three_sticks_is_lost_from_a_multiple_of_four(sticks, value):
    def after(left, team):
        return (left, 1 - team) if left else (WIN, LOSS)[team]

    nodes = {
        (left, team): (team, [after(left - taken, team) for taken in (1, 2, 3) if taken <= left])
        for left in range(sticks, 0, -1)
        for team in (0, 1)
    }
    game = game_of(nodes)

    assert value_of(game, induce(game)) == value


def test_a_die_that_may_be_rolled_three_times_is_worth_fourteen_thirds():
    def roll(left):
        return {(left, face): 1 / 6 for face in range(1, 7)}

    nodes = {"start": (0, [roll(2)])}
    for left in range(3):
        for face in range(1, 7):
            keep = {WIN: face / 6, LOSS: 1 - face / 6}
            nodes[left, face] = 0, [keep, roll(left - 1)] if left else [keep]
    game = game_of(nodes)

    assert 6 * value_of(game, induce(game)) == pytest.approx(14 / 3)


@pytest.mark.parametrize("nights", [2, 3, 10])
def test_the_inspection_game(nights):
    """A smuggler picks one night, and a guard picks one to patrol, neither seeing the other. It is
    worth (n - 1) / (n + 1), and the smuggler goes on the first night 1 time in n + 1."""
    nodes = {}
    for left in range(nights, 1, -1):
        nodes[left] = 0, [(left, "go"), (left, "wait")]
        nodes[left, "go"] = 1, [LOSS, WIN], left
        nodes[left, "wait"] = 1, [WIN, left - 1 if left > 2 else DRAW], left
    game = game_of(nodes)

    strategy = induce(game)

    assert 2 * value_of(game, strategy) - 1 == pytest.approx((nights - 1) / (nights + 1))
    assert strategy[0] == pytest.approx(1 / (nights + 1))


def rock_paper_scissors(*open_choices):
    return game_of(
        {
            "start": (0, ["rock", "paper", "scissors", *open_choices]),
            "rock": (1, [DRAW, LOSS, WIN], "start"),
            "paper": (1, [WIN, DRAW, LOSS], "start"),
            "scissors": (1, [LOSS, WIN, DRAW], "start"),
        }
    )


@pytest.mark.parametrize(("chance", "first"), [(0.49, [1 / 3] * 3 + [0]), (0.51, [0, 0, 0, 1])])
def test_an_open_choice_is_weighed_against_the_whole_secret_game(chance, first):
    game = rock_paper_scissors({WIN: chance, LOSS: 1 - chance})

    assert induce(game)[:4] == pytest.approx(first)


def test_a_best_response_knows_the_mix_but_not_the_secret_choice():
    game = rock_paper_scissors()
    fond_of_rock = np.array([0.5, 0.3, 0.2, *[1 / 3] * 9])

    reply = induce(game, fond_of_rock, team=1)

    assert reply[3:].tolist() == [0, 1, 0] * 3
    assert 1 - value_of(game, reply) == pytest.approx(0.5 + 0.3 / 2)


@pytest.mark.parametrize(
    ("nodes", "complaint"),
    [
        ({"a": (0, ["b"]), "b": (1, ["c"]), "c": (0, ["b", WIN])}, "come round again"),
        ({"a": (0, [{"b": 0.5, WIN: 0.5}]), "b": (1, [WIN], "a")}, "roll no dice"),
        ({"a": (0, ["b", "c"]), "b": (1, [WIN], "a"), "c": (1, [WIN, LOSS], "a")}, "mask"),
    ],
)
def test_a_game_that_induction_does_not_fit_is_refused(nodes, complaint):
    with pytest.raises(RedashError, match=complaint):
        induce(game_of(nodes))
