"""One round as a PettingZoo AEC environment. It needs the extra `rl`; see docs/bots.md."""

from collections.abc import Iterable, Mapping
from random import Random
from typing import Any

import numpy as np
from numpy.typing import NDArray

from analyzer.game.deal import check_seats
from analyzer.game.game import Game, read_rules
from analyzer.game.moves import Move
from analyzer.model.cards import Card, cards_in, without
from analyzer.model.errors import IllegalPlayError, located, quote, unknown
from analyzer.model.notation.reading import format_cards, format_table
from analyzer.model.rules import Rules
from analyzer.model.values import read_number
from analyzer.players.picking import Picker
from analyzer.solver.solve import play_exactly, proved

try:
    from gymnasium import spaces
    from pettingzoo import AECEnv
    from pettingzoo.utils.wrappers import OrderEnforcingWrapper
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        "analyzer.rl needs PettingZoo: pip install 'rummy-analyzer[rl]'", name=error.name
    ) from None

__all__ = ["env"]

Observation = dict[str, NDArray[Any]]
Spaces = dict[str, spaces.Space[Any]]  # by agent


def env(
    rules: Rules | str = "rummikub",
    *,
    house: Mapping[str, object] | None = None,
    seats: int = 2,
    render_mode: str | None = None,
) -> AECEnv[str, Observation, int]:
    """An action picks a card, lays down those picked, or draws. The solver lays them out."""
    return OrderEnforcingWrapper(RummyEnv(read_rules(rules, house), seats, render_mode))


class RummyEnv(AECEnv[str, Observation, int]):
    game: Game

    def __init__(self, rules: Rules, seats: int, render_mode: str | None) -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        self.metadata = {"name": "rummy_v0", "render_modes": ["ansi"], "is_parallelizable": False}
        if render_mode not in (None, "ansi"):
            raise unknown("render mode", render_mode, ["ansi"])
        with located("seats"):
            check_seats(rules, seats := read_number(seats, 0, 10**6))
        self.rules, self.render_mode = rules.for_one_round(), render_mode
        self.cards = tuple(dict.fromkeys(rules.deck))  # by action
        self.lay_down, self.draw_or_pass = len(self.cards), len(self.cards) + 1
        self.possible_agents = [f"player_{seat}" for seat in range(seats)]
        self._action_of = {card: action for action, card in enumerate(self.cards)}
        self._random = Random()
        copies, deck, actions = self._counts(rules.deck), len(rules.deck), len(self.cards) + 2
        highest = np.array([*copies * 3, *[deck] * seats, *[1] * seats, deck, seats], np.int16)
        self.action_spaces: Spaces = {a: spaces.Discrete(actions) for a in self.possible_agents}
        self.observation_spaces: Spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, highest, dtype=np.int16),
                action_mask=spaces.Box(0, 1, (actions,), np.int8),
            )
            for agent in self.possible_agents
        }

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if seed is not None:
            self._random.seed(int(seed))
        self.agents = self.possible_agents[:]
        self.game = Game.start(self.agents, rules=self.rules, seed=self._random.getrandbits(48))
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos = {agent: {} for agent in self.agents}
        self._start_turn()

    def observe(self, agent: str) -> Observation:
        view = self.game.view(self.possible_agents.index(agent))
        moves = view.seat == self.game.turn and not self.game.is_over
        picked, seat = self._picker.picked if moves else (), view.seat
        numbers = [
            *self._counts(without(view.hand, picked)),
            *self._counts(picked),
            *self._counts(cards_in(view.table)),
            *view.hand_sizes[seat:] + view.hand_sizes[:seat],
            *view.opened[seat:] + view.opened[:seat],
            view.stock_size,
            view.passes,
        ]
        mask = np.zeros(len(self.cards) + 2, np.int8)
        mask[self._legal_actions() if moves else []] = 1
        return {"observation": np.array(numbers, np.int16), "action_mask": mask}

    def step(self, action: int) -> None:
        if self.terminations[self.agent_selection]:
            self._was_dead_step(action)
        elif action not in self._legal_actions():
            raise IllegalPlayError(f"the action mask does not allow {quote(action)}")
        elif action == self.draw_or_pass:
            self._make(self.game.view().draw_or_pass)
        elif action == self.lay_down:
            play = proved(play_exactly(self._picker.position, self._picker.picked))
            self._make(Move.play(play.table))
        else:
            self._picker.pick(self.cards[int(action)])

    def render(self) -> str | None:
        if self.render_mode is None:
            return None
        view = self.game.view()
        return (
            f"table: {format_table(view.table)}\n"
            f"{self.possible_agents[view.seat]}: {format_cards(view.hand)}\n"
            f"picked: {format_cards(self._picker.picked)}"
        )

    def close(self) -> None:
        """Nothing is held open."""

    def _legal_actions(self) -> list[int]:
        picker = self._picker
        may_draw = not picker.picked and not (self.rules.must_play and picker.next_cards)
        ends = [self.lay_down] * picker.may_end + [self.draw_or_pass] * may_draw
        return [self._action_of[card] for card in picker.next_cards] + ends

    def _make(self, move: Move) -> None:
        self.game = self.game.after(move)
        self._start_turn()
        if self.game.is_over:
            winner, losers = self.game.winner, len(self.agents) - 1
            for seat, agent in enumerate(self.agents):
                if winner is not None:
                    self.rewards[agent] = 1.0 if seat == winner else -1 / losers
                self.terminations[agent] = True
                self.infos[agent] = {"points": self.game.totals[seat]}
            self._accumulate_rewards()

    def _start_turn(self) -> None:
        self.agent_selection = self.possible_agents[self.game.turn]
        self._picker = Picker(self.game.state.position)

    def _counts(self, cards: Iterable[Card]) -> list[int]:
        counts = [0] * len(self.cards)
        for card in cards:
            counts[self._action_of[card]] += 1
        return counts
