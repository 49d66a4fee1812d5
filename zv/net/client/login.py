"""How a client gets in at one host: its login, and the host's password. Who that makes it, the host says."""

from collections.abc import Awaitable, Callable

from zv.game.refusal import Refusal
from zv.net import messages as m
from zv.net.client.token_store import TokenStore
from zv.words.plain import name_key

SendRequest = Callable[[m.Message, type[m.Message]], Awaitable[m.Message]]


class Login:
    def __init__(self, store: TokenStore, host: str, fixed_token: str | None) -> None:
        """A client that remembers nothing but a cookie has one `fixed_token` for every login."""
        self._store = store
        self._host = host
        self.fixed_token = fixed_token
        self.host_password: str | None = None
        self.signed_in: m.SignedIn | None = None
        self.alias: str | None = None
        """The name by which this machine knows the player's login, which need not be that of their account."""
        self._is_fresh = False
        """The login was made in this run, so it is this player's for certain."""

    @property
    def token(self) -> str | None:
        return self.signed_in.token if self.signed_in else None

    @property
    def is_for_any_name(self) -> bool:
        """Whether the login holds under whatever name the player gives, until they sign out."""
        return self._is_fresh or self.fixed_token is not None

    def saved_token(self) -> str | None:
        """Find this player's stored login. Two people may share a machine, and neither plays as the other."""
        if self.fixed_token:
            return self.fixed_token
        logins = self._store.logins(self._host)
        if self.alias is None:
            return logins[0][1] if logins else None
        key = name_key(self.alias)
        own = (token for account, token, alias in logins if key in (name_key(account), name_key(alias or account)))
        unclaimed = (token for _, token, alias in logins if alias is None)
        return next(own, None) or next(unclaimed, None)

    async def sign_in_with(self, token: str | None, request: SendRequest) -> None:
        """Sign in with a stored token, if there is one. A token that has expired is forgotten."""
        try:
            if token:
                self._set(await request(m.ShowLogin(token), m.SignedIn))
        except Refusal as refusal:
            if refusal.code != "login_expired":
                raise
            self._clear(forget=token)

    async def go_by(self, name: str, request: SendRequest, *, host_is_closed: bool) -> None:
        """Be signed in as the player of this name, or as nobody if the stored login is someone else's."""
        self.alias = name
        token = self.token if self._is_fresh else self.saved_token()
        if self.signed_in and token == self.token:
            self._set(self.signed_in)
        elif token and not (host_is_closed and self.host_password is None):
            await self.sign_in_with(token, request)
        elif self.signed_in:
            await request(m.SignOut(keep=True), m.Message)
            self._clear(forget=None)

    def note_reply(self, request: m.Message, reply: m.Message) -> None:
        """Take note of a request that the host has granted."""
        makes_login = isinstance(request, m.Register | m.SignIn | m.ChangePassword | m.QuickRegister | m.UseCode)
        if makes_login or isinstance(request, m.Enter):
            self._store.trust(self._host)
        if isinstance(reply, m.SignedIn):
            self._is_fresh |= makes_login
            self._set(reply)
        elif isinstance(request, m.Rename):
            self.alias = request.name
        elif isinstance(request, m.Enter) and self.host_password is None:
            self.host_password = request.password
        elif isinstance(request, m.SignOut | m.DeleteAccount):
            self._clear(forget=None if isinstance(request, m.SignOut) and request.keep else self.token)

    def _set(self, reply: m.Message) -> None:
        assert isinstance(reply, m.SignedIn)
        self.signed_in = reply
        if self.alias or self._is_fresh:
            self._store.keep_login(self._host, reply.name, reply.token, self.alias)

    def _clear(self, *, forget: str | None) -> None:
        for account, token, _ in self._store.logins(self._host):
            if token == forget:
                self._store.forget_login(self._host, account)
        self.signed_in = None
        self._is_fresh = False
