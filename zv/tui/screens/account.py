"""An account at one host: making it, signing in and out, its password, and deleting it."""

from collections.abc import Sequence

from zv.net import messages as m
from zv.net.client import Client
from zv.net.link import short_fingerprint
from zv.tui.screens.dialog import MenuDialog
from zv.tui.screens.form import Blank, Form
from zv.tui.widgets.menu import Row
from zv.words.language import _


def check_the_host(client: Client) -> str:
    """What a form must say before a password is typed."""
    if client.known:
        return ""
    text = _("This host is new to you. Check that its screen shows this fingerprint:\n{code}")
    return text.format(code=short_fingerprint(client.fingerprint))


def sign_in_form(client: Client, name: str, *, new: bool = False) -> Form:
    async def submit(name: str, password: str) -> None:
        await client.request(m.Register(name, password) if new else m.SignIn(name, password))

    blanks = [Blank(_("Name"), name), Blank(_("Password"), secret=True)]
    return Form(_("Make an account") if new else _("Sign in"), check_the_host(client), blanks, submit)


class AccountMenu(MenuDialog[None]):
    """Closes by itself once a guest has signed in."""

    def __init__(self, client: Client, name: str) -> None:
        if client.account:
            text = _("You are signed in as {name}.").format(name=client.account)
        else:
            text = _("The ranking is for players with an account at this host. That takes a name and a password.")
        super().__init__(_("Account"), text)
        self.client, self.player = client, name

    def rows(self) -> Sequence[Row]:
        if self.client.account is None:
            return [
                Row(_("Make an account"), lambda: self._fill_in(sign_in_form(self.client, self.player, new=True))),
                Row(_("Sign in"), lambda: self._fill_in(sign_in_form(self.client, self.player))),
                Row(_("Not now"), self.close),
            ]
        return [
            Row(_("Back"), self.close),
            Row(_("Change your password"), self._change_password),
            Row(_("Sign out"), self._sign_out),
            Row(_("Delete your account"), self._delete),
        ]

    async def _fill_in(self, form: Form) -> None:
        if await self.app.open(form):
            self.close()

    async def _change_password(self) -> None:
        blanks = [Blank(_("Old password"), secret=True), Blank(_("New password"), secret=True)]
        await self._fill_in(
            Form(
                _("Change your password"), "", blanks, lambda old, new: self.client.request(m.ChangePassword(old, new))
            )
        )

    async def _sign_out(self) -> None:
        await self.client.request(m.SignOut())
        self.close()

    async def _delete(self) -> None:
        text = _("This takes you out of the ranking for good. Type your password to go ahead.")
        blanks = [Blank(_("Password"), secret=True)]
        await self._fill_in(
            Form(_("Delete your account"), text, blanks, lambda word: self.client.request(m.DeleteAccount(word)))
        )
