"""The host's password, and accounts: signing in and out, with a password or from a phone."""

import asyncio
import hmac
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from zv.game.refusal import Refusal
from zv.host.core.connection import Connection, checked_token, hashed
from zv.host.core.news import News, RoomEvent
from zv.host.core.rate_limit import RateLimiter
from zv.host.server import identities
from zv.host.server.guesses import GuessBackoff
from zv.host.server.venue import Venue
from zv.net import limits
from zv.net import messages as m
from zv.store.hosting.tables import Seat
from zv.store.ranking import accounts
from zv.store.ranking.accounts import Account
from zv.store.ranking.passwords import hash_password, is_password, normal_form
from zv.words.plain import clean_name, name_key


class Logins:
    def __init__(self, venue: Venue) -> None:
        self._venue = venue
        self._services = venue.services
        self._journal = venue.services.journal
        self._guesses = GuessBackoff()
        self._code_guesses = RateLimiter(limits.CODE_GUESSES, 1 / limits.CODE_GUESS_SECONDS)
        self._new_accounts = RateLimiter(limits.QUICK_ACCOUNTS, 1 / limits.QUICK_ACCOUNT_SECONDS)
        self._verifying = asyncio.Lock()
        self._hasher = ThreadPoolExecutor(1, "zv-passwords")
        self.handlers: dict[type[m.Message], Callable[[Connection, Any], Awaitable[m.Message | None]]] = {
            m.Register: self._register,
            m.SignIn: self._sign_in,
            m.ShowLogin: self._show_login,
            m.QuickRegister: self._register_phone,
            m.UseCode: self._use_code,
            m.SignOut: self._sign_out,
            m.ChangePassword: self._change_password,
            m.DeleteAccount: self._delete_account,
            m.AskCode: self._give_code,
            m.EndPhoneLogins: self._end_phone_logins,
            m.HandOver: self._hand_over,
        }

    def close(self) -> None:
        self._hasher.shutdown(cancel_futures=True)

    def check_host_password(self, connection: Connection, password: str) -> None:
        if connection.admitted:
            return
        key = "host", connection.link.peer
        self._guesses.attempt(key)
        given, right = (hashed(normal_form(text).strip()) for text in (password, self._services.options.password or ""))
        if not hmac.compare_digest(given, right):
            raise Refusal("wrong_password")
        self._guesses.forgive(key)
        connection.admitted = True

    async def _register(self, connection: Connection, request: m.Register) -> m.SignedIn:
        _refuse_page(connection)
        name = self._new_name(connection, request.name, "account_exists")
        password = await self._hash(request.password)
        account = await self._journal.call(accounts.register, name, password, may_unlock=_may_unlock(connection, name))
        return await self._new_login(connection, account, is_new=True)

    async def _sign_in(self, connection: Connection, request: m.SignIn) -> m.SignedIn:
        _refuse_page(connection)
        account = self._services.read(accounts.find_account, request.name)
        return await self._new_login(connection, await self._verify(connection, account, request.password))

    async def _show_login(self, connection: Connection, request: m.ShowLogin) -> m.SignedIn:
        return self._use_login(connection, request.token)

    async def _register_phone(self, connection: Connection, request: m.QuickRegister) -> m.SignedIn:
        token = checked_token(request.token)
        name = self._new_name(connection, request.name, "account_needs_code")
        if not self._new_accounts.allow():
            raise Refusal("register_later", seconds=self._new_accounts.seconds_to_wait())
        await self._journal.call(accounts.register_phone, name, hashed(token), may_unlock=_may_unlock(connection, name))
        return self._use_login(connection, token, is_new=True)

    async def _use_code(self, connection: Connection, request: m.UseCode) -> m.SignedIn:
        token = checked_token(request.token)
        key = "code", connection.link.peer
        async with self._verifying:
            self._guesses.attempt(key)
            if not self._code_guesses.allow():
                raise Refusal("guess_later", seconds=self._code_guesses.seconds_to_wait())
            await self._journal.call(accounts.use_code, request.code, hashed(token))
            self._guesses.forgive(key)
            self._code_guesses.refund()
        return self._use_login(connection, token)

    async def _sign_out(self, connection: Connection, request: m.SignOut) -> None:
        if connection.login and not request.keep:
            await self._journal.call(accounts.drop_login, connection.login)
        connection.account = connection.login = connection.token_stands_for = None
        identities.look_up_all(self._venue)  # another connection may have the same login
        for room in self._venue.rooms_of(connection):
            room.refresh()

    async def _change_password(self, connection: Connection, request: m.ChangePassword) -> m.SignedIn:
        _refuse_page(connection)
        account = self._account_to_manage(connection)
        if connection.is_phone_login:
            raise Refusal("phone_may_not")
        await self._verify(connection, account, request.old)
        password = await self._hash(request.new)
        reply = await self._new_login(connection, account)  # first, so that this client is never signed out
        await self._journal.call(accounts.set_password, account.id, password, besides=hashed(reply.token))
        identities.look_up_all(self._venue)
        return reply

    async def _delete_account(self, connection: Connection, request: m.DeleteAccount) -> None:
        account = self._account_to_manage(connection)
        if account.password:
            await self._verify(connection, account, request.password)
        await self._journal.call(accounts.delete_account, account.id)
        identities.look_up_all(self._venue)

    async def _give_code(self, connection: Connection, request: m.AskCode) -> m.Code:
        account = self._account_to_manage(connection)
        return m.Code(await self._journal.call(accounts.new_code, account.id), accounts.CODE_SECONDS)

    async def _end_phone_logins(self, connection: Connection, request: m.EndPhoneLogins) -> None:
        account = self._account_to_manage(connection)
        await self._journal.call(accounts.end_phone_logins, account.id, connection.login or "")
        identities.look_up_all(self._venue)

    async def _hand_over(self, connection: Connection, request: m.HandOver) -> None:
        if not connection.is_operator:
            raise Refusal("not_operator")
        guests = [one for one in self._venue.asking_for_accounts() if one.wanted_account == request.name]
        if len(guests) != 1:
            raise Refusal("many_asking" if guests else "not_asking", name=request.name[:40])
        guests[0].may_unlock = True
        if "club" in guests[0].features:
            guests[0].send(m.HandedOver(request.name))
        self._venue.listing.send_status()

    def _account_to_manage(self, connection: Connection) -> Account:
        """Anyone on the network may read a phone's login, so that cannot manage an account with a password."""
        account = self._services.refresh_account(connection)
        if account is None:
            raise Refusal("sign_in_first")
        if account.password and connection.is_phone_login:
            raise Refusal("phone_may_not")
        return account

    def _new_name(self, connection: Connection, typed: str, if_it_exists: str) -> str:
        """Clean the name for a new account. That of a locked one is refused, but the operator hears who wants it."""
        name = clean_name(typed)
        locked = self._services.read(accounts.find_account, name)
        if not (locked and locked.locked):
            locked = None
            self._services.read(accounts.check_account_name, name, if_it_exists)
        if self._venue.is_someone_elses(connection, name):
            raise Refusal("name_in_use", name=name)
        if locked and not _may_unlock(connection, name):
            if connection.wanted_account != locked.name:
                connection.wanted_account = locked.name
                connection.may_unlock = False
                self._services.report(News("", (), RoomEvent("wants_account", locked.name)))
                self._venue.listing.send_status()
            raise Refusal("account_locked" if "club" in connection.features else if_it_exists, name=locked.name)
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

    async def _new_login(self, connection: Connection, account: Account, *, is_new: bool = False) -> m.SignedIn:
        token = checked_token(None)
        await self._journal.call(accounts.add_login, account.id, account.password, hashed(token))
        return self._use_login(connection, token, is_new=is_new)

    def _use_login(self, connection: Connection, token: str, *, is_new: bool = False) -> m.SignedIn:
        """Sign the connection in with this token. Its seat or watcher becomes the account's."""
        connection.login = hashed(token)
        account = self._services.refresh_account(connection)
        if account is None:
            connection.login = None
            raise Refusal("login_expired")
        if connection.wanted_account:
            connection.wanted_account = None
            self._venue.listing.send_status()
        connection.is_phone_login = connection.is_page or self._services.read(accounts.is_phone_login, hashed(token))
        identities.show_account(self._venue, connection, is_new=is_new)
        room = next(iter(self._venue.rooms_of(connection)), None)
        if room and isinstance(seat := room.participant(connection), Seat):
            connection.send(m.Seated(room.id, seat.name, connection.token))
        return m.SignedIn(account.name, token, connection.is_phone_login, account.password is None)


def _may_unlock(connection: Connection, name: str) -> bool:
    is_granted = connection.may_unlock and name_key(connection.wanted_account or "") == name_key(name)
    return is_granted or connection.is_operator


def _refuse_page(connection: Connection) -> None:
    """A page travels over plain HTTP, so it never sends a password."""
    if connection.is_page:
        raise Refusal("no_password_here")
