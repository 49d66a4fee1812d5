"""A club's data folder after two seasons, so that every screen has something real to show.

Bots of different strength have played the games, from a fixed seed. Only the dates differ by run: they end yesterday.
"""

from datetime import date, datetime, time, timedelta
from functools import cache
from pathlib import Path
from random import Random
from shutil import copytree
from tempfile import TemporaryDirectory

from argon2 import PasswordHasher
from msgspec.structs import replace

from zv.bots.base import bot_step
from zv.bots.heuristic.rules_of_thumb import EasyBot, NormalBot
from zv.game.draw import draw_tables
from zv.game.play import apply, chance_step
from zv.game.position import position_at
from zv.game.presets import PRESETS
from zv.game.record import record_of, replay
from zv.game.rules import Rules
from zv.game.standings import TableResult
from zv.game.state import new_game
from zv.game.steps import Play
from zv.game.view import view_of
from zv.host.core.connection import hashed
from zv.store.club.imports import Importer
from zv.store.club.pads import hand_in
from zv.store.db.database import opened, transaction
from zv.store.games.history import History, keep_game
from zv.store.games.hosted import keep_hosted
from zv.store.hosting.certificate import make_certificate, read_fingerprint
from zv.store.hosting.evenings import Evening, save_evening
from zv.store.profile.keyring import Keyring
from zv.store.profile.pad import Pad, PadFile, PadRound
from zv.store.profile.settings import SettingsFile
from zv.store.profile.training import DailyResult, Training
from zv.store.ranking.accounts import add_account, add_login, find_account, new_code
from zv.store.ranking.results import bring_up_to_date, count_game
from zv.store.ranking.seasons import start_season

READER, NEWCOMER = "Eva", "Noor"
MEMBERS = {
    "Eva": 0.8, "Bram": 0.95, "Annemarie": 0.85, "Opa Henk": 0.6, "Fien": 0.5, "Cees": 0.35, "Maximiliaan": 0.2,
    "Daniëlle": 0.7, "Noor": 0.3,
}  # fmt: skip
"""Each with the share of their moves that the normal bot makes. The easy bot makes the others."""
_FAULTS = ("bid_high too_many", "rivals", "bid_high bid_high points", "too_many", "bid_high", "bid_high too_few")
"""The kinds of the reader's mistakes in her latest games."""
PASSWORD = "klaverjas"
"""That of every member."""
SEASONS = ("De proefronde", "De Gouden Joker")
SHEET = "stick/kaartavond.csv"
"""A score sheet within the folder that has yet to be imported. It has a new name that is much like a member's."""
_EVENINGS, _TOURNAMENT, _SECOND_SEASON = 19, 16, 6
"""How many weekly evenings there were; which was the tournament; and with which the second season began."""
_GAMES = ("standard",) * 5 + ("no-joker", "random-hands", "costly-curse")
_REGULARS = [name for name in MEMBERS if name != NEWCOMER]


def furnish(folder):
    """Fill a folder with the club's data and with the reader's own. She is signed in at the host of that folder."""
    copytree(_model().name, folder, dirs_exist_ok=True)
    return folder


def signed_in(folder, name, machine=None):
    """Return a keyring with a member's login at the host of this folder. It is in memory, or in a machine's folder."""
    keyring, token = Keyring(machine), f"login-of-member-{list(MEMBERS).index(name):016}"
    with opened(folder) as db:
        account = find_account(db, name)
        add_login(db, account.id, account.password, hashed(token))
    keyring.keep_login(read_fingerprint(folder), name, token, None)
    return keyring


def code_for(folder, name):
    """Return a code with which a phone signs in as a member."""
    with opened(folder) as db:
        return new_code(db, find_account(db, name).id)


def play(players, rules, chance):
    """Play a game out, each member as well as they can, and return its last state."""
    normal, easy, state = NormalBot(), EasyBot(), new_game(rules, len(players))
    easy.random = chance
    while state.phase != "over":
        step = chance_step(state, chance)
        if step is None:
            step = bot_step(normal if chance.random() < MEMBERS[players[state.turn[0]]] else easy, state)
        state, _events = apply(state, step)
    return state


def _day(evening):
    return date.today() - timedelta(1 + 7 * (_EVENINGS - 1 - evening))


def _tables(evening, chance):
    """Yield each game of an evening: its number, its table's number, its players and its rules."""
    if evening == _TOURNAMENT:
        earlier = []
        for game in (1, 2, 3):
            earlier += (tables := draw_tables(_REGULARS, earlier, chance))
            for table, players in enumerate(tables, 1):
                yield game, table, players, Rules(rounds=4, cards=8)
        return
    is_last = evening == _EVENINGS - 1
    present = [READER, "Bram", "Opa Henk"] if is_last else chance.sample(_REGULARS, chance.choice([3, 4, 4, 4, 5]))
    if READER not in present and evening % 2:
        present[0] = READER
    for game in (1, 2, 3):
        players = [*present, NEWCOMER if game > 1 else "Fien"] if is_last else present
        yield game, 0, players, PRESETS["standard" if is_last else chance.choice(_GAMES)]


def _hold_evening(db, evening, accounts, chance):
    """Store an evening as a host does, and return the reader's games of it."""
    results, own = [], []
    for game, table, players, rules in _tables(evening, chance):
        began = datetime.combine(_day(evening), time(19, 30)) + timedelta(minutes=42 * game + chance.randrange(9))
        state = play(players, rules, chance)
        record = record_of(state, players, id=chance.randbytes(16).hex(), date=began.isoformat())
        count_game(db, record, state, [accounts[name] for name in players])
        keep_hosted(db, record, state, [(seat, hashed(name), accounts[name]) for seat, name in enumerate(players)])
        results.append(TableResult(game=game, id=record.id, players=tuple(players), totals=state.totals, table=table))
        if READER in players:
            keep_game(db, record, players.index(READER), by_id=True)
            own.append(record)
    id = chance.randbytes(16).hex()
    save_evening(db, Evening(id=id, results=tuple(results), entrants=tuple(_REGULARS) * (evening == _TOURNAMENT)))
    db.execute("UPDATE evenings SET saved = ? WHERE id = ?", (began.timestamp() + 1800, id))
    return own


def _pad(players, day, chance):
    rounds = tuple(PadRound(row.bids, row.points) for row in play(players, Rules(rounds=5), chance).sheet)
    return Pad(players, Rules().exact_bonus, datetime.combine(day, time(20, 15)).isoformat(), rounds)


def _write_sheet(path, players, days, chance, headings=None):
    rows = [("date", *(headings or players)), *((day, *play(players, Rules(), chance).totals) for day in days)]
    path.parent.mkdir(exist_ok=True)
    path.write_text("".join(",".join(map(str, row)) + "\n" for row in rows), "utf-8")
    return path


def _mistakes(record):
    """Yield the positions in which the reader played another card than the normal bot would have."""
    seat, moments = record.players.index(READER), list(replay(record))
    for at, moment in enumerate(moments):
        is_hers = isinstance(moment.step, Play) and moment.step.seat == seat
        if is_hers and NormalBot().play(view_of(moments[at - 1].state, seat)) != moment.step.card:
            yield position_at(record, at)


def _keep_own_files(folder, games, chance):
    today, training = date.today(), Training(folder)
    with History(folder) as history:
        for number, record in enumerate(games[:-1]):
            if number % 5 != 3:
                skill = 0.68 + 0.2 * number / len(games)
                accuracies = (skill + chance.uniform(-0.12, 0.06), skill + chance.uniform(-0.04, 0.08))
                history.keep_accuracy(record, record.players.index(READER), *accuracies)
    for record, faults in zip(games[-len(_FAULTS) :], _FAULTS, strict=True):
        training.count_faults(record, faults.split())
    mistakes = (position for record in reversed(games) for position in _mistakes(record))
    for days_ago in (3, 2, 1, 0):
        training.add(next(mistakes), today - timedelta(days_ago))
    for days_ago in (12, 11, 9, 8, 7, 4, 3, 2, 1):
        bid = chance.randint(1, 4)
        points = bid + chance.choice([0, 0, 0, -1, 1])
        result = DailyResult(bid, points, Rules().score(bid, points), chance.choice([3, 6, 7, 8, 9]))
        training.keep_daily(today - timedelta(days_ago), result)
    pad = _pad((READER, "Opa Henk", "Annemarie", "Fien"), today - timedelta(1), chance)
    PadFile(folder).save(replace(pad, rounds=(*pad.rounds[:3], replace(pad.rounds[3], points=(None,) * 4))))
    SettingsFile(folder).change(name=READER, learned=True)


@cache
def _model():
    model, chance = TemporaryDirectory(), Random(1)
    folder = Path(model.name)
    password = PasswordHasher(time_cost=1, memory_cost=64).hash(PASSWORD)
    with opened(folder) as db:
        accounts = {name: add_account(db, name, password).id for name in MEMBERS}
        for name, evening in zip(SEASONS, (0, _SECOND_SEASON), strict=True):
            start_season(db, name, _day(evening).isoformat())
        with transaction(db):
            games = [game for evening in range(_EVENINGS) for game in _hold_evening(db, evening, accounts, chance)]
        pad = _pad(("Bram", "Cees", "Daniëlle", "Maximiliaan"), date.today() - timedelta(3), chance)
        hand_in(db, replace(pad, id=chance.randbytes(8).hex()), "Bram", "")
        bring_up_to_date(db)
    weekend = [_day(12) + timedelta(days) for days in (2, 2, 3, 3)]
    sheet = _write_sheet(folder / "stick" / "weekend-texel.csv", (READER, "Bram", "Fien", "Cees"), weekend, chance)
    Importer(folder, [sheet], ranked=True).carry_out()
    players, days = ("Annemarie", "Bram", "Cees", "Fien"), [date.today() - timedelta(4)] * 3
    _write_sheet(folder / SHEET, players, days, chance, headings=("Annemari", *players[1:]))
    _keep_own_files(folder, games, chance)
    make_certificate(folder)
    signed_in(folder, READER, folder)
    return model
