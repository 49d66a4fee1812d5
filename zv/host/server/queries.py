"""What a client can look up: the ranking, which only accounts may see, and their own past games."""

from concurrent.futures import ThreadPoolExecutor

from zv.game.record_json import record_to_dict
from zv.game.refusal import Refusal
from zv.host.core.connection import Connection, hashed
from zv.host.core.services import Services
from zv.host.server.logins import Logins
from zv.net import limits
from zv.net import messages as m
from zv.store.db.database import reading
from zv.store.games.hosted import hosted_games, hosted_record
from zv.store.ranking.accounts import Account
from zv.store.ranking.players import game_record, player_page
from zv.store.ranking.ranking import local_ranking
from zv.store.ranking.seasons import season_names


class Queries:
    """They run on one thread of their own, so no table waits for one."""

    def __init__(self, services: Services, logins: Logins) -> None:
        self._services, self._logins, self._folder = services, logins, services.options.folder
        self._thread = ThreadPoolExecutor(1, "zv-queries")

    def close(self) -> None:
        self._thread.shutdown(cancel_futures=True)

    async def answer(self, connection: Connection, query: m.Query) -> m.Message:
        account = self._logins.refresh(connection)
        await self._services.journal.settled()
        return await self._services.loop.run_in_executor(self._thread, self._look_up, query, account)

    def _look_up(self, query: m.Query, account: Account | None) -> m.Message:
        folder = self._folder
        if isinstance(query, m.AskGames | m.AskRecord):
            own = hashed(query.token or ""), account.id if account else None
            with reading(folder) as db:
                if isinstance(query, m.AskGames):
                    return m.Games(tuple(hosted_games(db, *own)))
                if found := hosted_record(db, query.game, *own):
                    return m.GameRecord(record_to_dict(found[0]), found[1])
        if account is None:
            raise Refusal("sign_in_first")
        if isinstance(query, m.AskRecord):
            return m.GameRecord(record_to_dict(game_record(folder, query.game)))
        if isinstance(query, m.AskProfile):
            return m.Profile(player_page(folder, query.name, account.name))
        rows = local_ranking(folder, query.by, query.period, query.game, query.bots, query.season)
        return m.Ranking(query.by, tuple(rows[: limits.HOST_ITEMS]), query.season, tuple(season_names(folder)))
