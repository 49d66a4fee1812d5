"""Bots play each other. Each deal is played from every seat, so that luck cancels and errors are taken over deals."""

import math
import multiprocessing
import signal
import statistics
import sys
import uuid
from collections.abc import Generator, Iterator, Sequence
from contextlib import ExitStack, contextmanager, redirect_stdout, suppress
from multiprocessing.connection import Connection
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from zv.bots.base import bot_step
from zv.bots.loader import load_bot
from zv.game.play import apply, chance_step
from zv.game.record import Record, SeatOccupancy, record_of
from zv.game.refusal import Refusal
from zv.game.rules import Rules, write_rules
from zv.game.state import State, new_game
from zv.game.steps import ChooseCards


class Match(Struct, frozen=True):
    """The bots of an arena match by name, one for each seat, and what they play."""

    bots: tuple[str, ...]
    rules: Rules
    seed: int
    keep_records: bool = False


class RotationTotals(Struct, frozen=True):
    score: int
    exact_bids: int
    wins: int


class Rotation(Struct, frozen=True):
    """As many games as there are bots, all with the same deals, in which each bot has every seat once."""

    rounds: int
    totals: tuple[RotationTotals, ...]
    records: tuple[Record, ...]


class BotFigures(Struct, frozen=True):
    """A bot's figures over a match. An error is a standard error, and None after a single rotation."""

    name: str
    score_per_round: float
    error: float | None
    margin: float
    """The score per round less the mean of the other bots."""
    margin_error: float | None
    exact_rate: float
    win_rate: float


def play_match(match: Match, games: int, jobs: int) -> Generator[Rotation, None, None]:
    """Yield the rotations in order. Each depends on the seed and its number alone, so `jobs` changes no result."""
    numbers = range(math.ceil(games / len(match.bots)))
    jobs = min(jobs, len(numbers))
    if jobs == 1:
        yield from (play_rotation(match, number) for number in numbers)
        return

    context = multiprocessing.get_context("spawn")
    with ExitStack() as running:
        pipes = []
        for job in range(jobs):
            ours, theirs = context.Pipe(duplex=False)
            worker = context.Process(target=_work, args=(match, numbers[job::jobs], theirs))
            with theirs, _ignoring_ctrl_c():
                worker.start()
            pipes.append(running.enter_context(ours))
            running.callback(worker.join)
            running.callback(worker.kill)
        for number in numbers:
            try:
                reply = pipes[number % jobs].recv()
            except EOFError:
                raise Refusal("arena_worker_died") from None
            if isinstance(reply, Refusal):
                raise reply
            yield reply


def play_rotation(match: Match, number: int) -> Rotation:
    players = len(match.bots)
    with redirect_stdout(sys.stderr):  # What a bot prints is no part of the result.
        games = [_play_game(match, number, shift) for shift in range(players)]
    totals = []
    for bot in range(players):
        seated = [(game, (bot + shift) % players) for shift, game in enumerate(games)]
        score = sum(game.totals[seat] for game, seat in seated)
        exact_bids = sum(row.bids[seat] == row.points[seat] for game, seat in seated for row in game.sheet)
        totals.append(RotationTotals(score, exact_bids, wins=sum(seat in game.winners for game, seat in seated)))
    records = tuple(_record(match, game, shift) for shift, game in enumerate(games)) if match.keep_records else ()
    return Rotation(sum(len(game.finished) for game in games), tuple(totals), records)


def figures_of(bots: Sequence[str], rotations: Sequence[Rotation]) -> list[BotFigures]:
    rounds = [rotation.rounds for rotation in rotations]
    sums = [sum(own.score for own in rotation.totals) for rotation in rotations]
    result = []
    for bot, name in enumerate(bots):
        totals = [rotation.totals[bot] for rotation in rotations]
        margins = [own.score - (sum_ - own.score) / (len(bots) - 1) for own, sum_ in zip(totals, sums, strict=True)]
        score = _per_round([own.score for own in totals], rounds)
        exact_rate = sum(own.exact_bids for own in totals) / sum(rounds)
        win_rate = sum(own.wins for own in totals) / (len(rotations) * len(bots))
        result.append(BotFigures(name, *score, *_per_round(margins, rounds), exact_rate, win_rate))
    return result


def player_names(bots: Sequence[str]) -> list[str]:
    """Name the bots, with a number where several share a name: `expert`, `zero 1`, `zero 2`."""
    return [f"{bot} {bots[: n + 1].count(bot)}" if bots.count(bot) > 1 else bot for n, bot in enumerate(bots)]


def _per_round(sums: Sequence[float], rounds: Sequence[int]) -> tuple[float, float | None]:
    """Return a ratio and its standard error. In a game to a target, rotations differ in their number of rounds."""
    ratio = sum(sums) / sum(rounds)
    if len(sums) < 2:
        return ratio, None
    residuals = [total - ratio * count for total, count in zip(sums, rounds, strict=True)]
    return ratio, statistics.stdev(residuals) / math.sqrt(len(sums)) / statistics.fmean(rounds)


def _play_game(match: Match, number: int, shift: int) -> State:
    """Play the game in which every bot sits `shift` seats to the left."""
    players = len(match.bots)
    deals = Random(f"deals {match.seed} {number}")
    seeds = Random(f"bots {match.seed} {number} {shift}")
    bots = [load_bot(match.bots[(seat - shift) % players], seeds.getrandbits(64)) for seat in range(players)]
    state = new_game(match.rules, players)
    while state.phase != "over":
        step = chance_step(state, deals)
        if state.phase == "choosing":
            step = ChooseCards(state.round.dealer, deals.choice(state.rules.hand_sizes(players)))
        elif step is None:
            step = bot_step(bots[state.turn[0]], state)
        state, _ = apply(state, step)
    return state


def _record(match: Match, game: State, shift: int) -> Record:
    names = player_names(match.bots)
    seated = [names[(seat - shift) % len(names)] for seat in range(len(names))]
    occupancies = [SeatOccupancy(seat=seat, round=1, trick=0, name=name, by="bot") for seat, name in enumerate(seated)]
    record = record_of(game, seated, occupancies=occupancies)
    return replace(record, id=_game_id(record, shift))


def _game_id(record: Record, shift: int) -> str:
    """The same game gets the same id in every release, so a match that is run twice is saved and imported once."""
    rules = ", ".join(f"{key}={value!r}" for key, value in write_rules(record.rules).items())
    content = f"rules=Rules({rules}), players={record.players}, rounds={record.rounds}, last_round={record.last_round}"
    return uuid.uuid5(
        uuid.NAMESPACE_OID, f"{shift} Record({content}, id=None, date=None, spells=(), practice=None)"
    ).hex


def _work(match: Match, numbers: range, pipe: Connection) -> None:
    """Play these rotations in a process of its own. It leaves Ctrl+C to its parent, and ends once nobody listens."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    with suppress(BrokenPipeError):
        try:
            for number in numbers:
                pipe.send(play_rotation(match, number))
        except Refusal as refusal:
            pipe.send(refusal)


@contextmanager
def _ignoring_ctrl_c() -> Iterator[None]:
    """Make a process that starts in here ignore Ctrl+C from its first moment, so that it prints no traceback."""
    before = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, before)
