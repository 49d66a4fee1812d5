"""An account at one host. An app signs in with a password; a phone never types one, and uses a code."""

from collections.abc import Iterator

from zv.controller.client.host_session import HostSession, SessionPage, menu_request, request
from zv.controller.core.dialogs import Form, show_notice
from zv.controller.display.display import Action, Display, Field, text
from zv.net import messages as m
from zv.net.client import Client
from zv.net.link import short_fingerprint
from zv.words.language import _


def fingerprint_warning(client: Client) -> str:
    """What a form must say before a password is typed at a host that is not known yet."""
    if client.known:
        return ""
    words = _("This host is new to you. Check that its screen shows this fingerprint:\n{code}")
    return words.format(code=short_fingerprint(client.fingerprint))


def sign_in_form(session: HostSession, *, new: bool = False) -> Form:
    if session.user.remote:
        intro = _("Get a code where you are signed in, under Account, or ask whoever runs the host.")
        return _request_form(session, _("Sign in"), intro, [Field(_("Code"), most=20)], m.UseCode)
    fields = [Field(_("Name"), session.name), Field(_("Password"), holds="secret")]
    title, kind = (_("Make an account"), m.Register) if new else (_("Sign in"), m.SignIn)
    return _request_form(session, title, fingerprint_warning(session.client), fields, kind)


def _request_form(session: HostSession, title: str, intro: str, fields: list[Field], kind: type[m.Message]) -> Form:
    return Form(session.user, title, intro, fields, lambda *typed: session.client.request(kind(*typed)))


class AccountPage(SessionPage[None]):
    """It closes by itself once someone has signed in."""

    def show(self) -> Display:
        if account := self.session.client.account:
            intro = _("You are signed in as {name}.").format(name=account)
        elif self.user.remote:
            intro = _("The ranking is for players with an account at this host. This browser keeps yours.")
        else:
            intro = _("The ranking is for players with an account at this host. That takes a name and a password.")
        actions = self._signed_in_actions() if account else self._guest_actions()
        return Display(where="dialog", title=_("Account"), body=(text(intro),), actions=tuple(actions))

    def _guest_actions(self) -> Iterator[Action]:
        session = self.session
        if self.user.remote:
            label = _("Make an account as {name}").format(name=session.name)
            yield request(session, "register", label, m.QuickRegister(session.name), closes_menu=True)
        else:
            yield Action("register", _("Make an account"), lambda: self._fill_in(sign_in_form(session, new=True)))
        label = _("Sign in with a code") if self.user.remote else _("Sign in")
        yield Action("sign_in", label, lambda: self._fill_in(sign_in_form(session)))
        yield self.close_action(_("Not now"))

    def _signed_in_actions(self) -> Iterator[Action]:
        login = self.session.client.signed_in
        phone, passwordless = (login.phone, login.passwordless) if login else (False, False)
        yield self.close_action(_("Back"))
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
