"""What a client can look up: the ranking, which only accounts may see, their own games, and past evenings."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from msgspec.structs import replace

from zv.game.record_json import record_to_dict
from zv.game.refusal import Refusal
from zv.host.core.connection import Connection, hashed
from zv.host.core.services import Services
from zv.net import limits
from zv.net import messages as m
from zv.store.club.pads import pad_state
from zv.store.db.database import reading
from zv.store.games.hosted import hosted_record
from zv.store.hosting.past_evenings import past_evening, past_evenings
from zv.store.ranking.accounts import Account, with_merged
from zv.store.ranking.players import game_record, own_games, player_page
from zv.store.ranking.ranking import local_ranking
from zv.store.ranking.seasons import season_names


class Queries:
    """Answers queries on a thread of its own, so that no table waits for one."""

    def __init__(self, services: Services) -> None:
        self._services = services
        self._folder = services.options.folder
        self._thread = ThreadPoolExecutor(1, "zv-queries")
        self.lookups: dict[type[m.Message], Callable[[Any, Account | None], m.Message]] = {
            m.AskGames: self._games,
            m.AskRecord: self._record,
            m.AskEvenings: self._evenings,
            m.AskEvening: self._evening,
            m.AskPad: self._pad,
            m.AskProfile: self._profile,
            m.AskRanking: self._ranking,
        }

    def close(self) -> None:
        self._thread.shutdown(cancel_futures=True)

    async def answer(self, connection: Connection, query: m.Message) -> m.Message:
        account = self._services.refresh_account(connection)
        await self._services.journal.settled()
        return await self._services.loop.run_in_executor(self._thread, self.lookups[type(query)], query, account)

    def _games(self, query: m.AskGames, account: Account | None) -> m.Games:
        return m.Games(tuple(own_games(self._folder, hashed(query.token or ""), account.id if account else None)))

    def _pad(self, query: m.AskPad, _account: Account | None) -> m.PadStatus:
        with reading(self._folder) as db:
            return m.PadStatus(pad_state(db, query.id))

    def _record(self, query: m.AskRecord, account: Account | None) -> m.GameRecord:
        with reading(self._folder) as db:
            accounts = with_merged(db, account.id) if account else []
            own = hosted_record(db, query.game, hashed(query.token or ""), accounts)
        if own:
            return m.GameRecord(record_to_dict(own[0]), own[1])
        _signed_in(account)
        return m.GameRecord(record_to_dict(game_record(self._folder, query.game)))

    def _evenings(self, query: m.AskEvenings, _account: Account | None) -> m.Evenings:
        skip = min(max(query.skip, 0), 2**31)
        return m.Evenings(tuple(past_evenings(self._folder, limits.EVENINGS_LISTED, skip)))

    def _evening(self, query: m.AskEvening, _account: Account | None) -> m.PastEvening:
        return m.PastEvening(past_evening(self._folder, query.id))

    def _profile(self, query: m.AskProfile, account: Account | None) -> m.Profile:
        return m.Profile(player_page(self._folder, query.name, _signed_in(account).name))

    def _ranking(self, query: m.AskRanking, account: Account | None) -> m.Ranking:
        _signed_in(account)
        rows = local_ranking(self._folder, query.by, query.period, query.game, query.bots, query.season)
        if len(rows) > limits.ROWS_WITH_FIGURES:
            rows = [replace(row, figures=None) for row in rows]
        return m.Ranking(query.by, tuple(rows[: limits.HOST_ITEMS]), query.season, tuple(season_names(self._folder)))


def _signed_in(account: Account | None) -> Account:
    if account is None:
        raise Refusal("sign_in_first")
    return account
