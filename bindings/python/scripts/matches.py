"""Plays Merels' bot against OpenSpiel's random and MCTS bots, with the whole game. Colours alternate."""

import argparse
import time
from collections import Counter
from collections.abc import Callable
from typing import Any

import numpy as np
import pyspiel

import merels


def match(base: merels.Database, opponent: Callable[[int, int], Any], games: int, seed: int) -> str:
    """`opponent` makes a bot from its player and a seed."""
    game, results, plies = pyspiel.load_game("nine_mens_morris"), Counter[float](), []
    for number in range(seed, seed + games):
        own, state = number % 2, game.new_initial_state()
        bots = [opponent(1 - own, number)]
        bots.insert(own, merels.openspiel.Bot(base, seed=number))
        results[pyspiel.evaluate_bots(state, bots, number)[own]] += 1
        plies.append(len(state.history()))
    return f"{results[1]} won, {results[0]} drawn, {results[-1]} lost; {np.mean(plies):.0f} actions a game"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("db", help="the database's directory")
    parser.add_argument("--random", type=int, default=200, help="games against the random bot")
    parser.add_argument("--mcts", type=int, default=40, help="games against the MCTS bot")
    parser.add_argument("--simulations", type=int, default=1000, help="of the MCTS bot, for each action")
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    base, game = merels.open(args.db), pyspiel.load_game("nine_mens_morris")

    def searcher(_player: int, seed: int) -> Any:
        rollouts = pyspiel.RandomRolloutEvaluator(1, seed)
        return pyspiel.MCTSBot(game, rollouts, 2, args.simulations, 1000, True, seed, False)

    for name, opponent, games in [
        ("random", pyspiel.make_uniform_random_bot, args.random),
        (f"MCTS, {args.simulations} simulations", searcher, args.mcts),
    ]:
        if games > 0:
            began = time.process_time()
            print(f"{name}: {match(base, opponent, games, args.seed)}; {time.process_time() - began:.0f} s")


if __name__ == "__main__":
    main()
