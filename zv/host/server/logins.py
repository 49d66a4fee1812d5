"""Accounts on the wire: the host's word, and signing in and out, with a password or from a phone."""

import asyncio
import hmac
from concurrent.futures import ThreadPoolExecutor

from msgspec.structs import replace

from zv.game.refusal import Refusal
from zv.host.core.connection import Connection, checked_token, hashed
from zv.host.server.passwords import Guesses, RateLimiter, hash_password, is_password, normal_form
from zv.host.server.venue import Venue
from zv.host.table import seating
from zv.host.table.table import Table
from zv.host.tournament import entrants
from zv.net import limits
from zv.net import messages as m
from zv.store.hosting.tables import Seat
from zv.store.ranking import accounts
from zv.store.ranking.accounts import Account
from zv.words.plain import clean_name, name_key, same_name


class Logins:
    def __init__(self, venue: Venue) -> None:
        self._venue, self._services, self._journal = venue, venue.services, venue.services.journal
        self._guesses = Guesses()
        self._code_guesses = RateLimiter(limits.CODE_GUESSES, limits.CODE_GUESS_SECONDS, "guess_later")
        self._new_accounts = RateLimiter(limits.QUICK_ACCOUNTS, limits.QUICK_ACCOUNT_SECONDS, "register_later")
        self._verifying = asyncio.Lock()
        self._hasher = ThreadPoolExecutor(1, "zv-passwords")

    def close(self) -> None:
        self._hasher.shutdown(cancel_futures=True)

    def enter(self, connection: Connection, password: str) -> None:
        if connection.admitted:
            return
        key = "word", connection.link.peer
        self._guesses.attempt(key)
        given, word = (hashed(normal_form(text).strip()) for text in (password, self._services.options.password or ""))
        if not hmac.compare_digest(given, word):
            raise Refusal("wrong_password")
        self._guesses.forgive(key)
        connection.admitted = True

    def refresh(self, connection: Connection) -> Account | None:
        """A login may have been ended elsewhere: on another machine, or by the operator."""
        login = connection.login
        connection.account = self._services.read(accounts.account_of_login, login) if login else None
        return connection.account

    def guest_name(self, typed: str) -> str:
        name = clean_name(typed)
        if account := self._services.read(accounts.account_like, name):
            raise Refusal(
                "name_reserved" if name_key(account.name) == name_key(name) else "name_taken", name=account.name
            )
        return name

    async def handle(self, connection: Connection, request: m.AccountRequest) -> m.Message:
        if connection.page and isinstance(request, m.Register | m.SignIn | m.ChangePassword):
            raise Refusal("no_password_here")
        match request:
            case m.Register():
                name = self._new_name(connection, request.name, "account_exists")
                account = await self._journal.call(accounts.register, name, await self._hash(request.password))
                return await self._sign_in(connection, account, is_new=True)
            case m.SignIn():
                found = self._services.read(accounts.find_account, request.name)
                return await self._sign_in(connection, await self._verify(connection, found, request.password))
            case m.ShowLogin():
                return self._show(connection, request.token)
            case m.QuickRegister() | m.UseCode():
                return await self._sign_in_phone(connection, request)
            case m.SignOut():
                if connection.login and not request.keep:
                    self._journal.write(accounts.drop_login, connection.login)
                self._sign_out(connection)
                return m.Ok()
        return await self._manage(connection, request)

    async def _manage(self, connection: Connection, request: m.AccountRequest) -> m.Message:
        """Anyone on the network may read a phone's login, so that can do nothing to an account with a password."""
        account = self.refresh(connection)
        if account is None:
            raise Refusal("sign_in_first")
        if self._is_phone(connection) and (account.password or isinstance(request, m.ChangePassword)):
            raise Refusal("phone_may_not")
        match request:
            case m.ChangePassword():
                await self._verify(connection, account, request.old)
                password = await self._hash(request.new)
                self._journal.write(accounts.set_password, account.id, password)
                return await self._sign_in(connection, replace(account, password=password))
            case m.DeleteAccount():
                self._delete(await self._verify(connection, account, request.password) if account.password else account)
                self._sign_out(connection)
            case m.AskCode():
                return m.Code(await self._journal.call(accounts.new_code, account.id), accounts.CODE_SECONDS)
            case m.EndPhoneLogins():
                await self._journal.call(accounts.end_phone_logins, account.id, connection.login or "")
        return m.Ok()

    def _is_phone(self, connection: Connection) -> bool:
        return connection.page or self._services.read(accounts.is_phone_login, connection.login or "")

    def _new_name(self, connection: Connection, typed: str, if_it_exists: str) -> str:
        name = clean_name(typed)
        if other := self._services.read(accounts.account_like, name):
            raise Refusal(if_it_exists if name_key(other.name) == name_key(name) else "name_taken", name=other.name)
        present = (item for room in self._venue.rooms for item in room.present.items())
        if any(other is not connection and same_name(place.name, name) for place, other in present):
            raise Refusal("name_in_use", name=name)
        return name

    async def _hash(self, password: str) -> str:
        return await self._services.loop.run_in_executor(self._hasher, hash_password, password)

    async def _verify(self, connection: Connection, account: Account | None, password: str) -> Account:
        if account and account.password is None:
            raise Refusal("account_on_phone" if account.phone else "account_locked", name=account.name)
        keys = [("address", connection.link.peer), *([("account", account.id)] if account else [])]
        async with self._verifying:  # one at a time, so that right guesses at once never count as wrong ones
            self._guesses.attempt(*keys)
            if account is None or account.password is None:
                raise Refusal("wrong_login")
            if not await self._services.loop.run_in_executor(self._hasher, is_password, password, account.password):
                raise Refusal("wrong_login")
            self._guesses.forgive(*keys)
        return account

    async def _sign_in(self, connection: Connection, account: Account, *, is_new: bool = False) -> m.SignedIn:
        token = checked_token(None)
        await self._journal.call(accounts.add_login, account.id, account.password, hashed(token))
        return self._show(connection, token, is_new=is_new)

    async def _sign_in_phone(self, connection: Connection, request: m.QuickRegister | m.UseCode) -> m.SignedIn:
        token, key = checked_token(request.token), ("code", connection.link.peer)
        if isinstance(request, m.QuickRegister):
            name = self._new_name(connection, request.name, "account_needs_code")
            self._new_accounts.spend()
            await self._journal.call(accounts.register_phone, name, hashed(token))
            return self._show(connection, token, is_new=True)
        async with self._verifying:
            self._guesses.attempt(key)
            self._code_guesses.spend()
            await self._journal.call(accounts.use_code, request.code, hashed(token))
            self._guesses.forgive(key)
            self._code_guesses.refund()
        return self._show(connection, token)

    def _show(self, connection: Connection, token: str, *, is_new: bool = False) -> m.SignedIn:
        connection.login = hashed(token)
        account = self.refresh(connection)
        if account is None:
            raise Refusal("login_expired")
        for room in self._venue.rooms_of(connection)[:1]:
            with self._venue.changing(room):
                place = room.place_of(connection)
                if not isinstance(place, Seat):
                    if place and not any(same_name(other.name, account.name) for other in room.present):
                        place.name = account.name
                    continue
                if isinstance(room, Table):
                    seating.sign_over(room, place, account, is_new=is_new)
                else:
                    entrants.sign_over(self._venue.tables, room, place, account, is_new=is_new)
                connection.send(m.Seated(room.id, place.name, connection.token))
        return m.SignedIn(account.name, token, self._is_phone(connection), account.password is None)

    def _sign_out(self, connection: Connection) -> None:
        connection.account = connection.login = None
        for room in self._venue.rooms_of(connection):
            with self._venue.changing(room):
                pass  # a guest has other rights

    def _delete(self, account: Account) -> None:
        self._journal.write(accounts.delete_account, account.id)
        for room in self._venue.rooms_and_their_tables:
            for seat in room.seats:
                if seat.account == account.id:
                    with self._venue.changing(room):
                        seat.account = None
