"""What the club's pages share: they read and change this machine's database, always off the event loop."""

import asyncio
from collections.abc import Callable
from typing import Concatenate, ParamSpec, TypeVar

from zv.controller.core.dialogs import Form
from zv.controller.core.page import Page
from zv.controller.core.user import User
from zv.controller.display.display import Field
from zv.game.refusal import Refusal
from zv.store.club.corrections import correcting
from zv.store.db.database import Database, opened

P = ParamSpec("P")
T = TypeVar("T")


class ClubPage(Page[None]):
    def __init__(self, user: User) -> None:
        assert not user.remote, "a phone never gets the operator's rights"
        super().__init__(user)

    def load(self, db: Database) -> None:
        """Read what the page shows. This runs on another thread."""

    async def reload(self) -> None:
        def load() -> None:
            with opened(self.user.folder) as db:
                self.load(db)

        await asyncio.to_thread(load)
        self.user.pages.changed()

    async def visit(self) -> None:
        """Show the page until it is closed."""
        await self.reload()
        await self.user.open(self)

    async def go_to(self, page: "ClubPage") -> None:
        await page.visit()
        await self.reload()

    async def change(self, job: Callable[Concatenate[Database, P], T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Make a correction, wait for the ratings, and read the page again."""

        def correct() -> T:
            with correcting(self.user.folder) as db:
                return job(db, *args, **kwargs)

        try:
            result = await asyncio.to_thread(correct)
        except Refusal:
            await self.reload()  # another process may have changed what the page shows
            raise
        await self.reload()
        return result

    async def change_by_form(self, title: str, intro: str, fields: list[Field], job: Callable[..., object]) -> bool:
        """Make a correction with what is typed. `job` gets the database, and a text for each field."""
        return bool(
            await self.user.open(Form(self.user, title, intro, fields, lambda *typed: self.change(job, *typed)))
        )

    def report(self, words: str) -> None:
        self.say(words, "good", stays=True)
