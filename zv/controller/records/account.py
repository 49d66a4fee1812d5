"""An account at one host. An app signs in with a password; a phone never types one, and uses a code."""

from collections.abc import Iterator
from functools import partial

from zv.controller.client.host_session import Destination, HostSession, SessionPage, menu_request
from zv.controller.core.dialogs import Form, show_notice
from zv.controller.display.display import Action, Display, Field, name_field, text
from zv.controller.text import identity_news
from zv.game.refusal import Refusal
from zv.net import messages as m
from zv.net.client import Client
from zv.net.link import short_fingerprint
from zv.words.language import _
from zv.words.refusals import explain


def fingerprint_warning(client: Client) -> str:
    """What a form must say before a password is typed at a host that is not known yet."""
    if client.known:
        return ""
    words = _("This host is new to you. Check that its screen shows this fingerprint, under Invite others:\n{code}")
    return words.format(code=short_fingerprint(client.fingerprint))


def sign_in_form(session: HostSession) -> Form:
    if session.user.remote:
        return _code_form(session)
    return _request_form(session, _("Sign in"), fingerprint_warning(session.client), _login_fields(session), m.SignIn)


def _code_form(session: HostSession) -> Form:
    intro = _("Get a code where you are signed in, under Account, or ask whoever runs the host.")
    return _request_form(session, _("Sign in"), intro, [Field(_("Code"), most=20)], m.UseCode)


def _login_fields(session: HostSession) -> list[Field]:
    return [name_field(session.name), Field(_("Password"), holds="secret")]


def _request_form(session: HostSession, title: str, intro: str, fields: list[Field], kind: type[m.Message]) -> Form:
    return Form(session.user, title, intro, fields, lambda *typed: session.client.request(kind(*typed)))


class AccountPage(SessionPage[bool]):
    """It closes by itself once someone has signed in, unless it has to say why their seat does not follow."""

    async def run(self) -> None:
        session = self.session
        while True:
            await self.user.pages.until(lambda: not session.identity.account)
            await self.user.pages.until(lambda: session.identity.account)
            if not session.identity.conflicts:
                self.close()
                return

    def show(self) -> Display:
        identity = self.session.identity
        if account := identity.account:
            intro = _("You are signed in as {name}.").format(name=account)
        elif wanted := self.session.wanted_account:
            words = _(
                "{name} has games in this ranking already. The host's operator is asked to give you that account. "
                "You can play on meanwhile."
            )
            intro = words.format(name=wanted.name)
        elif self.user.remote:
            intro = _("The ranking is for players with an account at this host. This browser keeps yours.")
        else:
            intro = _("The ranking is for players with an account at this host. That takes a name and a password.")
        actions = self._signed_in_actions() if account else self._guest_actions()
        body = text(intro, *identity_news.conflicts(identity))
        return Display(where="dialog", title=_("Account"), body=(body,), actions=tuple(actions))

    def _guest_actions(self) -> Iterator[Action]:
        session = self.session
        if session.wanted_account:
            yield self.close_action(_("OK"))
        if self.user.remote and session.name in session.former_accounts:
            yield Action("register", _("Make an account"), self._ask_account_name)
        elif self.user.remote:
            yield Action("register", _("Make an account as {name}").format(name=session.name), self._register_at_once)
        else:
            yield Action("register", _("Make an account"), self._ask_to_register)
            yield Action("sign_in", _("Sign in"), lambda: self.user.open(sign_in_form(session)))
        if session.client.can("phone"):
            id = "sign_in" if self.user.remote else "use_code"
            yield Action(id, _("Sign in with a code"), lambda: self.user.open(_code_form(session)))
        if not session.wanted_account:
            yield self.close_action(_("Not now"))

    def _signed_in_actions(self) -> Iterator[Action]:
        identity = self.session.identity
        phone, passwordless = identity.phone, identity.passwordless
        yield self.close_action(_("Back"))
        yield from self._move_to_own_seat()
        if self.session.client.can("phone") and (passwordless or not phone):
            yield Action("code", _("Sign in a phone with a code"), self._show_code)
            warning = _("Other phones will need a new code to sign in.")
            yield menu_request(
                self.session, "end_phones", _("Sign out other phones"), m.EndPhoneLogins(), warning=warning
            )
        if not phone:
            yield Action("password", _("Change your password"), self._change_password)
        warning = _("This account has no password. To get back in you need a code from the host.")
        yield menu_request(
            self.session, "sign_out", _("Sign out"), m.SignOut(), warning=warning if passwordless else ""
        )
        if passwordless:
            warning = _("This takes you out of the ranking for good.")
            yield menu_request(
                self.session, "delete_account", _("Delete your account"), m.DeleteAccount(""), warning=warning
            )
        elif not phone:
            yield Action("delete_account", _("Delete your account"), self._delete)

    def _move_to_own_seat(self) -> Iterator[Action]:
        """Sitting down anew leads to the account's seat. That is for a lobby alone: nobody may see two hands."""
        session, identity = self.session, self.session.identity
        if "other_seat" in identity.conflicts and session.room_id and session.room.info.stage == "lobby":
            label = _("Go on in the seat of {name}").format(name=identity.account)
            warning = _("{name} gets up, and any other screen in that seat loses it.").format(name=identity.name)
            yield Action("own_seat", label, partial(session.end, Destination(session.room_id)), warning=warning)

    async def _register_at_once(self) -> None:
        try:
            await self._register(m.QuickRegister(self.session.name))
        except Refusal as refusal:
            if refusal.code not in ("account_needs_code", "name_in_use", "name_taken"):
                raise
            await self._ask_account_name(explain(refusal))

    async def _ask_account_name(self, intro: str = "") -> None:
        def submit(name: str) -> object:
            return self._register(m.QuickRegister(name))

        await self.user.open(Form(self.user, _("Make an account"), intro, [name_field()], submit))

    async def _ask_to_register(self) -> None:
        def submit(name: str, password: str) -> object:
            return self._register(m.Register(name, password))

        warning = fingerprint_warning(self.session.client)
        await self.user.open(Form(self.user, _("Make an account"), warning, _login_fields(self.session), submit))

    async def _register(self, request: m.Register | m.QuickRegister) -> None:
        try:
            await self.session.client.request(request)
        except Refusal as refusal:
            if refusal.code != "account_locked" or not self.session.client.can("club"):
                raise
            self.session.wanted_account = request

    async def _fill_in(self, form: Form) -> None:
        if await self.user.open(form):
            self.close()

    async def _show_code(self) -> None:
        code = await self.session.query(m.AskCode(), m.Code)
        words = _(
            "On the phone, choose Account and then this code:\n\n{code}\n\nIt works once, within {minutes} minutes."
        )
        words = words.format(code=code.code, minutes=round(code.seconds / 60))
        await show_notice(self.user, _("Your code"), words)

    async def _change_password(self) -> None:
        fields = [Field(_("Old password"), holds="secret"), Field(_("New password"), holds="secret")]
        await self._fill_in(_request_form(self.session, _("Change your password"), "", fields, m.ChangePassword))

    async def _delete(self) -> None:
        intro = _("This takes you out of the ranking for good. Type your password to go ahead.")
        fields = [Field(_("Password"), holds="secret")]
        await self._fill_in(_request_form(self.session, _("Delete your account"), intro, fields, m.DeleteAccount))
