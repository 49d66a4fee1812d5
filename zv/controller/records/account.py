"""An account at one host. An app signs in with a password; a phone never types one, and uses a code."""

from collections.abc import Iterator
from functools import partial

from zv.controller.client.host_session import HostSession
from zv.controller.core.dialogs import Form, NoticeDialog
from zv.controller.core.user import Page
from zv.controller.display.display import Action, Display, Field, text
from zv.net import messages as m
from zv.net.client import Client
from zv.net.link import short_fingerprint
from zv.words.language import _


def fingerprint_warning(client: Client) -> str:
    """What a form must say before a password is typed."""
    if client.known:
        return ""
    words = _("This host is new to you. Check that its screen shows this fingerprint:\n{code}")
    return words.format(code=short_fingerprint(client.fingerprint))


def sign_in_form(session: HostSession, *, new: bool = False) -> Form:
    user, request = session.user, session.client.request
    if user.remote:
        intro = _("Get a code where you are signed in, under Account, or ask whoever runs the host.")
        return Form(user, _("Sign in"), intro, [Field(_("Code"), most=20)], lambda code: request(m.UseCode(code)))
    fields = [Field(_("Name"), session.name), Field(_("Password"), holds="secret")]
    title, kind = (_("Make an account"), m.Register) if new else (_("Sign in"), m.SignIn)
    return Form(user, title, fingerprint_warning(session.client), fields, lambda *typed: request(kind(*typed)))


class AccountPage(Page[None]):
    """Closes by itself once someone has signed in."""

    def __init__(self, session: HostSession) -> None:
        super().__init__(session.user)
        self.session, self.client = session, session.client

    def show(self) -> Display:
        if self.client.account:
            intro, actions = _("You are signed in as {name}.").format(name=self.client.account), self._own_actions()
        elif self.user.remote:
            intro = _("The ranking is for players with an account at this host. This browser keeps yours.")
            actions = self._ways_in()
        else:
            intro = _("The ranking is for players with an account at this host. That takes a name and a password.")
            actions = self._ways_in()
        return Display(where="dialog", title=_("Account"), body=(text(intro),), actions=tuple(actions))

    def _ways_in(self) -> Iterator[Action]:
        if self.user.remote:
            label = _("Make an account as {name}").format(name=self.session.name)
            yield Action("register", label, partial(self._ask, m.QuickRegister(self.session.name)))
        else:
            yield Action("register", _("Make an account"), lambda: self._fill_in(sign_in_form(self.session, new=True)))
        label = _("Sign in with a code") if self.user.remote else _("Sign in")
        yield Action("sign_in", label, lambda: self._fill_in(sign_in_form(self.session)))
        yield Action("close", _("Not now"), self.close)

    def _own_actions(self) -> Iterator[Action]:
        login = self.client.signed_in
        phone, passwordless = (login.phone, login.passwordless) if login else (False, False)
        yield Action("close", _("Back"), self.close)
        if self.client.can("phone") and (passwordless or not phone):
            yield Action("code", _("Sign in a phone with a code"), self._show_code)
            warning = _("Other phones will need a new code to sign in.")
            yield Action(
                "end_phones", _("Sign out other phones"), partial(self._ask, m.EndPhoneLogins()), warning=warning
            )
        if not phone:
            yield Action("password", _("Change your password"), self._change_password)
        warning = _("This account has no password. To get back in you need a code from the host.") * passwordless
        yield Action("sign_out", _("Sign out"), partial(self._ask, m.SignOut()), warning=warning)
        if passwordless:
            delete, warning = partial(self._ask, m.DeleteAccount("")), _("This takes you out of the ranking for good.")
            yield Action("delete_account", _("Delete your account"), delete, warning=warning)
        elif not phone:
            yield Action("delete_account", _("Delete your account"), self._delete)

    async def _ask(self, request: m.Message) -> None:
        await self.client.request(request)
        self.close()

    async def _fill_in(self, form: Form) -> None:
        if await self.user.open(form):
            self.close()

    async def _show_code(self) -> None:
        code = await self.session.ask(m.AskCode(), m.Code)
        words = _(
            "On the phone, choose Account and then this code:\n\n{code}\n\nIt works once, within {minutes} minutes."
        )
        words = words.format(code=code.code, minutes=round(code.seconds / 60))
        await self.user.open(NoticeDialog(self.user, _("Your code"), words))

    async def _change_password(self) -> None:
        def submit(old: str, new: str) -> object:
            return self.client.request(m.ChangePassword(old, new))

        fields = [Field(_("Old password"), holds="secret"), Field(_("New password"), holds="secret")]
        await self._fill_in(Form(self.user, _("Change your password"), "", fields, submit))

    async def _delete(self) -> None:
        def submit(password: str) -> object:
            return self.client.request(m.DeleteAccount(password))

        intro = _("This takes you out of the ranking for good. Type your password to go ahead.")
        fields = [Field(_("Password"), holds="secret")]
        await self._fill_in(Form(self.user, _("Delete your account"), intro, fields, submit))
