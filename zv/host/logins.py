"""Accounts on the wire: the host's word, signing in and out, and the ranking, which only accounts may see."""

import asyncio
import hmac
from concurrent.futures import ThreadPoolExecutor

from msgspec.structs import asdict, replace

from zv.game.refusal import Refusal
from zv.host import seating
from zv.host.guest import Guest, hashed, new_token
from zv.host.hall import Hall
from zv.host.passwords import Guesses, hash_password, is_password, normal_form
from zv.net import limits
from zv.net import messages as m
from zv.store import accounts
from zv.store.accounts import Account
from zv.store.database import explained
from zv.store.ranking import local_ranking
from zv.store.tables import Seat
from zv.words.plain import clean_name, name_key


class Logins:
    def __init__(self, hall: Hall) -> None:
        self._hall = hall
        self._guesses = Guesses()
        self._verifying = asyncio.Lock()
        self._hasher = ThreadPoolExecutor(1, "zv-passwords")
        self._ranker = ThreadPoolExecutor(1, "zv-ranking")

    def close(self) -> None:
        self._hasher.shutdown(cancel_futures=True)
        self._ranker.shutdown(cancel_futures=True)

    def enter(self, guest: Guest, password: str) -> None:
        if guest.admitted:
            return
        key = "word", guest.link.peer
        self._guesses.attempt(key)
        given, word = (hashed(normal_form(text).strip()) for text in (password, self._hall.options.password or ""))
        if not hmac.compare_digest(given, word):
            raise Refusal("wrong_password")
        self._guesses.forgive(key)
        guest.admitted = True

    def refresh(self, guest: Guest) -> Account | None:
        """A login may have been ended elsewhere: on another machine, or by the operator."""
        with explained(self._hall.options.folder):
            guest.account = accounts.account_of_login(self._hall.reader, guest.login) if guest.login else None
        return guest.account

    def guest_name(self, typed: str) -> str:
        name = clean_name(typed)
        if account := self._find(name):
            raise Refusal("name_reserved", name=account.name)
        return name

    async def handle(self, guest: Guest, message: m.AccountRequest | m.Query) -> m.Message:
        journal = self._hall.journal
        match message:
            case m.Register():
                return await self._sign_in(guest, await self._register(guest, message))
            case m.SignIn():
                return await self._sign_in(guest, await self._verify(guest, self._find(message.name), message.password))
            case m.ShowLogin():
                return self._show(guest, message.token)
            case m.ChangePassword():
                account = await self._verify(guest, self._signed_in(guest), message.old)
                password = await self._hall.loop.run_in_executor(self._hasher, hash_password, message.new)
                journal.write(accounts.set_password, account.id, password)
                return await self._sign_in(guest, replace(account, password=password))
            case m.SignOut():
                if guest.login and not message.keep:
                    journal.write(accounts.drop_login, guest.login)
                guest.account = guest.login = None
            case m.DeleteAccount():
                self._delete(await self._verify(guest, self._signed_in(guest), message.password))
                guest.account = guest.login = None
            case m.AskRanking():
                self._signed_in(guest)
                return await self._ranking(message)
        return m.Ok()

    def _find(self, name: str) -> Account | None:
        with explained(self._hall.options.folder):
            return accounts.find_account(self._hall.reader, name)

    def _signed_in(self, guest: Guest) -> Account:
        account = self.refresh(guest)
        if account is None:
            raise Refusal("sign_in_first")
        return account

    async def _register(self, guest: Guest, message: m.Register) -> Account:
        name = clean_name(message.name)
        if self._find(name):
            raise Refusal("account_exists", name=name)
        others = (item for table in self._hall.tables.values() for item in table.present.items())
        if any(other is not guest and name_key(place.name) == name_key(name) for place, other in others):
            raise Refusal("name_in_use", name=name)
        password = await self._hall.loop.run_in_executor(self._hasher, hash_password, message.password)
        return await self._hall.journal.call(accounts.add_account, name, password)

    async def _verify(self, guest: Guest, account: Account | None, password: str) -> Account:
        if account and account.password is None:
            raise Refusal("account_locked", name=account.name)
        keys = [("address", guest.link.peer), *([("account", account.id)] if account else [])]
        async with self._verifying:  # one at a time, so that right guesses at once never count as wrong ones
            self._guesses.attempt(*keys)
            if account is None or account.password is None:
                raise Refusal("wrong_login")
            if not await self._hall.loop.run_in_executor(self._hasher, is_password, password, account.password):
                raise Refusal("wrong_login")
            self._guesses.forgive(*keys)
        return account

    async def _sign_in(self, guest: Guest, account: Account) -> m.SignedIn:
        token = new_token()
        await self._hall.journal.call(accounts.add_login, account.id, account.password, hashed(token))
        return self._show(guest, token)

    def _show(self, guest: Guest, token: str) -> m.SignedIn:
        guest.login = hashed(token)
        account = self.refresh(guest)
        if account is None:
            raise Refusal("login_expired")
        if table := guest.table:
            with self._hall.tending(table):
                place = table.place_of(guest)
                if isinstance(place, Seat):
                    seating.sign_over(table, place, account)
                    guest.send(m.Seated(table.id, place.name, guest.token))
                elif all(name_key(other.name) != name_key(account.name) for other in table.present):
                    place.name = account.name
                table.changed()
        return m.SignedIn(account.name, token)

    def _delete(self, account: Account) -> None:
        self._hall.journal.write(accounts.delete_account, account.id)
        for table in list(self._hall.tables.values()):
            for seat in table.seats:
                if seat.account == account.id:
                    with self._hall.tending(table):
                        seat.account = None
                        table.changed()

    async def _ranking(self, ask: m.AskRanking) -> m.Ranking:
        await self._hall.journal.settled()
        filters = self._hall.options.folder, ask.by, ask.period, ask.game, ask.bots
        rows = await self._hall.loop.run_in_executor(self._ranker, local_ranking, *filters)
        return m.Ranking(ask.by, tuple(m.RankingRow(**asdict(row)) for row in rows[: limits.HOST_ITEMS]))
