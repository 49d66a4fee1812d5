"""The base class of every bot, and asking one for a legal move."""

from abc import ABC, abstractmethod
from contextlib import suppress
from functools import cached_property
from operator import index
from pathlib import Path
from random import Random
from typing import Any

from zv.game.cards import Card
from zv.game.refusal import Refusal
from zv.game.state import State
from zv.game.steps import Step
from zv.game.view import View, answer_step, view_of

USUAL_CARDS = 8
"""A hand size that every table allows, and that makes a lively round for any number of players."""


class Bot(ABC):
    """A player. Each method gets all that the seat may know, so a bot needs no memory and can step in at any moment.

    >>> class Timid(Bot):
    ...     def bid(self, view: View) -> int:
    ...         return 0
    ...     def play(self, view: View) -> Card:
    ...         return min(view.legal_cards)
    """

    @cached_property
    def random(self) -> Random:
        """The bot's own source of chance. `zv arena --seed` seeds it, so that a result repeats."""
        return Random()

    def choose_cards(self, view: View) -> int:
        """Choose, as the dealer, how many cards each player gets: one of `view.hand_sizes`."""
        return USUAL_CARDS

    @abstractmethod
    def bid(self, view: View) -> int:
        """Bid the points that the bot expects to take: one of `view.legal_bids`."""

    @abstractmethod
    def play(self, view: View) -> Card:
        """Choose the card to play: one of `view.legal_cards`."""


def answer(bot: Bot, view: View) -> int | Card:
    """Ask the bot the question in this view. A bot that raises or breaks a rule is refused."""
    if view.seat not in view.turn:
        raise Refusal("not_your_turn")
    if view.phase == "playing":
        return _checked_card(bot, view.legal_cards, _call(bot, "play", view))
    if view.phase == "bidding":
        return _checked_number(bot, "bid", view.legal_bids, _call(bot, "bid", view))
    return _checked_number(bot, "choose_cards", view.hand_sizes, _call(bot, "choose_cards", view))


def bot_step(bot: Bot, state: State) -> Step:
    return answer_step(state.phase, state.turn[0], answer(bot, view_of(state, state.turn[0])))


def describe_error(error: BaseException) -> str:
    """Describe an error in someone's own code, with the line to look at."""
    import traceback

    text = f"{type(error).__name__}: {error}".removesuffix(": ")
    package = Path(__file__).parents[1]
    stack = traceback.extract_tb(error.__traceback__)
    frames = [one for one in stack if "importlib" not in one.filename and package not in Path(one.filename).parents]
    if not frames or isinstance(error, SyntaxError):  # A syntax error names its own line.
        return text
    own = [frame for frame in frames if frame.filename == frames[0].filename]
    return f"{text} ({Path(own[-1].filename).name}, line {own[-1].lineno})"


def _call(bot: Bot, method: str, view: View) -> Any:
    try:
        return getattr(bot, method)(view)
    except (Exception, SystemExit) as error:
        raise Refusal("bot_raised", bot=type(bot).__name__, method=method, error=describe_error(error)) from error


def _checked_card(bot: Bot, legal: tuple[Card, ...], given: object) -> Card:
    with suppress(Refusal):
        if isinstance(given, str) and Card(given) in legal:
            return Card(given)
    raise Refusal("bot_illegal_card", bot=type(bot).__name__, given=repr(given)[:40], legal=" ".join(legal))


def _checked_number(bot: Bot, method: str, legal: range, given: Any) -> int:
    with suppress(TypeError):
        if not isinstance(given, bool) and index(given) in legal:
            return index(given)
    name = type(bot).__name__
    raise Refusal("bot_illegal_number", bot=name, method=method, given=repr(given)[:40], least=legal[0], most=legal[-1])
