"""The rules and the switches of the room that a person is in, for the page Game."""

from collections.abc import Iterator

from msgspec.structs import replace

from zv.controller.client.host_session import HostSession
from zv.controller.display.display import Action, Fact, selector, switch
from zv.controller.menus.rules_form import RulesTarget
from zv.controller.text.table_messages import has_hints_for_all
from zv.game.draw import GAMES
from zv.game.rule_limits import RuleLimits
from zv.game.rules import Rules, write_rules
from zv.net import messages as m
from zv.words.language import _

_CLOCKS = (0, 20, 30, 60, 120, 300)
_USUAL_TOURNAMENT_TABLE = 4


class RoomRules(RulesTarget):
    """Its limits change as others come and go."""

    def __init__(self, session: HostSession) -> None:
        super().__init__(session.user)
        self._session = session

    @property
    def players(self) -> int:
        return _USUAL_TOURNAMENT_TABLE if self._session.tournament else self.limits.players

    @property
    def rules(self) -> Rules:
        return self._session.room.info.rules

    @property
    def limits(self) -> RuleLimits:
        return self._session.room.rule_limits

    @property
    def is_open(self) -> bool:
        return bool(self._session.may(m.SetRules))

    @property
    def is_reachable(self) -> bool:
        return not self._session.link_trouble

    async def apply(self, rules: Rules) -> None:
        await self._session.client.request(m.SetRules(write_rules(rules)))

    def switches(self) -> list[Action]:
        return [] if self._session.role == "alone" else [*self._tournament_switches(), *self._table_switches()]

    def switch_states(self) -> tuple[Fact, ...]:
        info = self._session.room.info
        states = {_("Turn clock"): _clock_name(info.clock), _("Lock the table"): _on_or_off(info.locked)}
        if isinstance(info, m.TableInfo):
            own = {_("Hints for everyone"): has_hints_for_all(info), _("Taking back"): info.take_back}
            states = {label: _on_or_off(on) for label, on in own.items()} | states
        else:
            states = {_("Games"): str(info.games), _("Final of leaders"): _on_or_off(info.leaders_last)} | states
        return tuple(Fact(label, state) for label, state in states.items())

    def _table_switches(self) -> Iterator[Action]:
        session = self._session
        may, send, info = session.may, session.client.send, session.room.info
        if may(m.AllowHints) and (table := session.table):
            note = _("The coach's hints, and the cards that are gone.")
            on = has_hints_for_all(table)
            yield switch("hints", _("Hints for everyone"), on, lambda on: send(m.AllowHints(on)), note, "h")
        if may(m.AllowTakeBack) and (table := session.table):
            label, note = _("Taking back"), _("Every other person at the table has to agree.")
            yield switch("allow_take_back", label, table.take_back, lambda on: send(m.AllowTakeBack(on)), note, "t")
        if may(m.SetClock):
            clocks = {one: _clock_name(one) for one in sorted({*_CLOCKS, info.clock})}
            label, note = _("Turn clock"), _("A bot plays for someone who takes longer than this.")
            yield selector("clock", label, lambda one: send(m.SetClock(one)), clocks, info.clock, note=note, keys="c")
        if may(m.Lock):
            note = _("Nobody new can sit or watch.")
            yield switch("lock", _("Lock the table"), info.locked, lambda on: send(m.Lock(on)), note, "l")

    def _tournament_switches(self) -> Iterator[Action]:
        session, info = self._session, self._session.tournament
        if not info or info.stage == "over" or not (settings := session.may(m.SetTournament)):
            return

        async def change(**changes: int) -> None:
            """One request sets both, so the next change has to wait until this one is known."""
            await session.client.request(replace(settings[0], **changes))

        counts = [count for count in GAMES if count >= info.game]
        yield selector("game_count", _("Games"), lambda games: change(games=games), counts, info.games, keys="g")
        note = _("The last game seats the leaders together.")
        yield switch("leaders", _("Final of leaders"), info.leaders_last, lambda on: change(leaders_last=on), note, "f")


def _clock_name(seconds: int) -> str:
    return _("{seconds} seconds").format(seconds=seconds) if seconds else _("off")


def _on_or_off(on: bool) -> str:
    return _("on") if on else _("off")
