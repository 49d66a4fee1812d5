"""The club's accounts: helping someone sign in, and mending a misspelt name or a double account."""

import asyncio
from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from zv.controller.club.page import ClubPage
from zv.controller.core.dialogs import show_notice
from zv.controller.core.lookup import Lookup
from zv.controller.core.page import Page
from zv.controller.core.user import User
from zv.controller.display import display as d
from zv.controller.display.figures import EmptyState
from zv.controller.records.profile import profile_preview
from zv.controller.records.ranking import LocalRanking, show_profile
from zv.controller.text.lines import Line
from zv.game.refusal import Refusal
from zv.store.club.members import (
    Member,
    all_members,
    likely_match,
    merge_accounts,
    merge_obstacle,
    rename_account,
    split_account,
)
from zv.store.db.database import Database, opened, transaction
from zv.store.ranking.accounts import CODE_SECONDS, end_phone_logins, new_code, set_password
from zv.store.ranking.passwords import hash_password
from zv.words.dates import short_date
from zv.words.language import _
from zv.words.plain import name_key
from zv.words.refusals import explain


def _way_in(member: Member) -> Line:
    if member.account.locked:
        return Line(_("not yet"), "warning")
    return Line(_("password") if member.account.password else _("phone or code"), "quiet")


def _grid(members: list[Member], action: str) -> d.Grid:
    name, way_in = (d.Column(title, numeric=False) for title in (_("name"), _("signs in")))
    last = d.Column(_("last game"), numeric=False, spare=1)
    rows = []
    for member in members:
        last_played = short_date(member.last_played)[:10] if member.last_played else "–"
        aliases = ", ".join((*member.merged, *member.former))
        note = _("Also known as {names}.").format(names=aliases) if aliases else ""
        if member.account.locked:
            note = f"{note} {_('This name came from an import. A code hands it to its person.')}".strip()
        cells = d.cells(member.account.name, member.games, last_played, _way_in(member))
        rows.append(d.Row(cells, str(member.account.id), note=note))
    return d.Grid((name, d.Column(_("games")), last, way_in), tuple(rows), action=action, long=True)


class MemberList(ClubPage):
    members: dict[str, Member] = {}
    """By the account's id."""
    _pointed = ""

    def __init__(self, user: User) -> None:
        super().__init__(user)
        self._source = LocalRanking(user.folder, user.settings.name or "")
        self._profiles = Lookup(user, lambda id: self._source.profile(self._name(id)))

    async def run(self) -> None:
        await self._profiles.serve()

    async def reload(self) -> None:
        before = self.members
        await super().reload()
        if self.members != before:  # else the preview would go blank behind a member's menu
            self._profiles.forget()

    def preview(self, key: str) -> tuple[d.Panel, ...]:
        return profile_preview(self._name(key), self._profiles.get(key))

    def load(self, db: Database) -> None:
        self.members = {str(member.account.id): member for member in all_members(db)}

    def show(self) -> d.Display:
        if not self.members:
            words = _("Players make an account under Ranking, and an import makes one for each name.")
            return d.Display(where="page", title=_("Members"), body=(EmptyState(_("No members yet"), words),))
        others = list(self.members) if len(self.members) > 1 else []
        actions = (
            *d.row_actions("member", _("more"), self._open_menu, self.members),
            *d.row_actions("code", _("code"), self.give_code, self.members, "row", keys="c"),
            *d.row_actions("rename", _("rename"), self.rename, self.members, "row", keys="r"),
            *d.row_actions("merge", _("merge"), self.merge, others, "row", keys="m"),
        )
        grid = _grid(list(self.members.values()), "member")
        return d.Display(where="page", title=_("Members"), body=(grid,), actions=actions, proposed=self._pointed)

    async def _open_menu(self, id: str) -> None:
        await self._read_again(id)
        await self.user.open(MemberMenu(self, id))

    async def give_code(self, id: str) -> None:
        await self._read_again(id)
        code = await self.change(new_code, int(id))
        words = _(
            "{name} chooses Account, then Sign in with a code:\n\n{code}\n\nIt works once, within {minutes} minutes."
        )
        name = self._name(id)
        words = words.format(name=name, code=code, minutes=CODE_SECONDS // 60)
        await show_notice(self.user, _("A code for {name}").format(name=name), words)

    async def rename(self, id: str) -> None:
        await self._read_again(id)
        old = self._name(id)
        intro = _("All their games follow. A sheet with the old name still counts for them.")
        title = _("Rename {name}").format(name=old)
        if await self.change_by_form(title, intro, [d.name_field(old)], lambda db, new: rename_account(db, old, new)):
            self._pointed = id
            self.report(_("{old} is now called {new}.").format(old=old, new=self._name(id)))

    async def merge(self, id: str) -> None:
        await self._read_again(id)
        name = self._name(id)
        if into := await self.user.open(MergeChoice(self, id, await asyncio.to_thread(self._merge_obstacles, id))):
            self._pointed = into
            words = _("{name} is merged into {into}. To take that back, open {into}.")
            self.report(words.format(name=name, into=self._name(into)))

    async def split(self, name: str) -> None:
        await self.change(split_account, name)
        self.report(_("{name} no longer counts for another member.").format(name=name))

    async def set_password(self, id: str) -> None:
        def store(db: Database, password: str, again: str) -> None:
            if password != again:
                raise Refusal("passwords_differ")
            hashed = hash_password(password)
            with transaction(db):
                set_password(db, int(id), hashed)

        name = self._name(id)
        fields = [d.Field(_("New password"), holds="secret"), d.Field(_("Once more"), holds="secret")]
        if await self.change_by_form(name, _("This signs them out everywhere."), fields, store):
            self.report(_("{name} has a new password.").format(name=name))

    async def sign_out_phones(self, id: str) -> None:
        await self.change(end_phone_logins, int(id))
        self.report(_("{name} is signed out on every phone.").format(name=self._name(id)))

    async def show_profile(self, id: str) -> None:
        await show_profile(self.user, self._source, self._name(id))

    async def _read_again(self, id: str) -> None:
        """Players make and delete accounts while the list is open, so read it again before acting on a member."""
        name = self._name(id)
        await self.reload()
        if id not in self.members:
            raise Refusal("no_account", name=name)

    def _merge_obstacles(self, id: str) -> dict[str, Refusal | None]:
        account = self.members[id].account
        with opened(self.user.folder) as db:
            return {key: merge_obstacle(db, account, other.account) for key, other in self.members.items()}

    def _name(self, id: str) -> str:
        """Another process may have merged or deleted the account since the list was read."""
        return self.members[id].account.name if id in self.members else "?"


class MemberMenu(Page[bool]):
    def __init__(self, members: MemberList, id: str) -> None:
        super().__init__(members.user)
        self._list = members
        self._id = id
        self._member = members.members[id]

    def show(self) -> d.Display:
        body = tuple(d.text(explain(Refusal("split_taken", name=name)), kind="quiet") for name in self._taken_names())
        return d.Display(where="dialog", title=self._member.account.name, body=body, actions=tuple(self._actions()))

    def _taken_names(self) -> list[str]:
        """The merged accounts that cannot be split off, because another account has their name now."""
        in_use = {name_key(other.account.name) for other in self._list.members.values()}
        return [name for name in self._member.merged if name_key(name) in in_use]

    def _actions(self) -> Iterator[d.Action]:
        page, id, member = self._list, self._id, self._member
        row = partial(d.Action, closes_menu=True)
        yield row("code", _("Give a code"), partial(page.give_code, id), note=_("It signs one phone or terminal in."))
        yield d.Action("profile", _("Games and rating"), partial(page.show_profile, id))
        yield row("rename", _("Rename"), partial(page.rename, id), note=_("For a misspelt name."))
        if len(page.members) > 1:
            note = _("For one person with two accounts.")
            yield row("merge", _("Merge into another member"), partial(page.merge, id), note=note)
        for name in (name for name in member.merged if name not in self._taken_names()):
            note = _("This takes a merge back. That account gets its own games again.")
            yield row(f"split:{name}", _("Split off {name}").format(name=name), partial(page.split, name), note=note)
        for name in member.former:
            note = _("On a sheet, that name then means someone else.")
            label = _("Forget the name {name}").format(name=name)
            yield row(f"split:{name}", label, partial(page.split, name), note=note)
        yield row("password", _("Set a password"), partial(page.set_password, id))
        if member.account.phone:
            warning = _("They will need a new code to sign in.")
            yield row("end_phones", _("Sign out their phones"), partial(page.sign_out_phones, id), warning=warning)


class MergeChoice(Page[str]):
    """Merges a member into the one who is chosen, and closes with that one's id. The likely one comes first."""

    def __init__(self, members: MemberList, id: str, obstacles: dict[str, Refusal | None]) -> None:
        super().__init__(members.user)
        self._list = members
        self._obstacles = obstacles
        self._name = members.members[id].account.name
        others = [member for key, member in members.members.items() if key != id]
        likely = likely_match(self._name, (member.account.name for member in others))
        others.sort(key=lambda member: (bool(obstacles[str(member.account.id)]), member.account.name != likely))
        self._others = {str(member.account.id): member for member in others}

    def show(self) -> d.Display:
        intro = _("Who is {name}? That member gets the games and the logins of {name}. You can split them again.")
        others = {id: member for id, member in self._others.items() if id in self._list.members}
        grid = _grid(list(others.values()), "into")
        possible = [id for id in others if not self._obstacles[id]]
        return d.Display(
            where="page",
            title=_("Merge {name}").format(name=self._name),
            head=(d.text(intro.format(name=self._name)),),
            body=(replace(grid, rows=tuple(map(self._row, grid.rows))),),
            actions=d.row_actions("into", _("merge"), self._merge, possible),
        )

    def preview(self, key: str) -> tuple[d.Panel, ...]:
        return self._list.preview(key)

    def _row(self, row: d.Row) -> d.Row:
        """Someone who cannot be the same person stays in the list, with the reason."""
        if obstacle := self._obstacles[row.key]:
            return replace(row, cells=d.cells(*(cell.text for cell in row.cells), kind="quiet"), note=explain(obstacle))
        return row

    async def _merge(self, id: str) -> None:
        await self._list.change(merge_accounts, self._name, self._others[id].account.name)
        self.close(id)
