"""What a host says to a client."""

from typing import Any, Literal

from msgspec import Struct

from zv.game.evenings import EveningReport, EveningSummary
from zv.game.events import Event
from zv.game.ranking import GameSummary, PadState, PlayerPage, RankingRow, RatingChange
from zv.game.refusal import Detail
from zv.game.rules import Rules
from zv.game.standings import Standings
from zv.game.state import SheetRow, Stage
from zv.game.view import Ask, View
from zv.net.messages.base import Message
from zv.net.messages.from_client import Right

Presence = Literal["here", "lost", "quit"]
Conflict = Literal["other_seat", "name_taken", "began_as_other", "too_late", "practice"]
"""Why a player's name, seat and account do not agree.

- other_seat: the account has another seat in this room, so this one is a guest's.
- name_taken: someone else in this room has the account's name.
- began_as_other: the game counts for the account that the player had when it began.
- too_late: the player got the seat or the account after the game's first round, or the game began without them.
- practice: no ranking counts the game.
"""


class TableSummary(Struct, frozen=True, kw_only=True):
    id: str
    stage: Stage
    rules: Rules
    players: tuple[str, ...]
    """For a tournament, these are the first few entrants."""
    locked: bool = False
    deserted: bool = False
    """The table waits for players who are all away, and is of no use to anyone else."""
    tournament: int = 0
    """The number of games, if this is a tournament."""
    entrants: int = 0
    game: int = 0
    """How many of a tournament's games have begun."""
    on_break: bool = False


class Welcome(Message, frozen=True, tag="welcome"):
    protocol: int
    app: str
    name: str
    closed: bool = False
    """A closed host shows its tables after `Enter`."""
    tables: tuple[TableSummary, ...] = ()
    can: tuple[str, ...] = ()


class Tables(Message, frozen=True, tag="tables"):
    """The list of tables. It is sent on leaving a table, and on each change to those at none or who follow it."""

    tables: tuple[TableSummary, ...]


class Ok(Message, frozen=True, tag="ok"):
    pass


class Refused(Message, frozen=True, tag="refused"):
    code: str
    details: dict[str, Detail] = {}
    last: bool = False
    """The host closes the link after this."""


class Opened(Message, frozen=True, tag="opened"):
    table: str


class Seated(Message, frozen=True, tag="seated"):
    table: str
    name: str
    token: str


class SeatInfo(Struct, frozen=True, kw_only=True):
    name: str
    bot: bool = False
    level: str | None = None
    """The level of one of the host's own bots. A later zv may have other levels than this one."""
    presence: Presence = "here"
    stand_in: bool = False
    """A bot plays this person's seat for now."""
    account: bool = False
    hints: bool = False
    wins: int = 0
    """How many games this player has won this evening."""
    counts: bool = False
    """The game under way, or in a lobby the next, goes into the ranking for this seat."""
    in_lesson: bool = False
    """The player is connected, but has a lesson in front of the table."""
    former_name: str | None = None
    """What this player was called here before their last change of name."""


class WatcherInfo(Struct, frozen=True, kw_only=True):
    name: str
    claims: int | None = None
    """The seat that they have asked the owner for."""
    booked: bool = False
    """They sit down for the next game."""
    former_name: str | None = None


class Vote(Struct, frozen=True, kw_only=True):
    """A player asks to take back. Bots and the turn clock wait; a move, or silence, is a no."""

    seat: int
    waiting: tuple[int, ...]
    """The seats that have yet to agree."""
    move: int | str | None = None
    """The bid or the card that would be taken back. A secret bid is None."""


class TournamentPlace(Struct, frozen=True, kw_only=True):
    """Where a table stands in its tournament: game 2 of 3, table 1."""

    game: int
    games: int
    table: int


class TableInfo(Message, frozen=True, kw_only=True, tag="table"):
    """Everything about a table but the cards. Sent on arriving, before any `Update`, and on every change.

    Seats keep their numbers from the start of a game until the rematch.
    """

    id: str
    stage: Stage
    rules: Rules
    seats: tuple[SeatInfo, ...]
    you: int | None
    """The receiver's seat; None for a watcher."""
    name: str
    """The receiver's name at this table."""
    owner: int | None
    pace: float
    watchers: tuple[WatcherInfo, ...] = ()
    starts_at: int | None = None
    """The game starts by itself once this many seats are taken."""
    locked: bool = False
    clock: int = 0
    games: int = 0
    """Games finished at this table."""
    abandoned: bool = False
    take_back: bool = True
    """Whether the owner allows taking back."""
    vote: Vote | None = None
    practice: bool = False
    """The rest of this game counts in no ranking."""
    tournament: str | None = None
    """The id of the tournament that this table is part of. Such a table has no owner."""
    place: TournamentPlace | None = None
    unknown_rules: tuple[str, ...] = ()
    """The host never sends this. The client puts here, as `key=value`, the rules that only a later zv knows."""


class Update(Message, frozen=True, kw_only=True, tag="update"):
    """One step of the game and the whole view after it. On arriving: the view alone, with the whole sheet."""

    game: str
    step: int
    """How many steps the game has had."""
    view: View
    events: tuple[Event, ...] = ()
    ask: Ask | None = None
    """There is none in the final trick, which the host plays."""
    sheet: tuple[SheetRow, ...] = ()
    """The rows of the score sheet from index `sheet_from` on."""
    sheet_from: int = 0
    taken_back: int | None = None
    """This step went back to the last decision of this seat."""


class Rights(Message, frozen=True, tag="rights"):
    """What the receiver may ask now. It follows the table and the view that it belongs to, whenever it changes."""

    may: tuple[Right, ...] = ()
    """Requests that the host would grant. Send one as it is, or with other rules, seconds, level, games or name."""
    seconds: float | None = None
    """What is left on the turn clock as this is sent, if it runs."""
    timed: tuple[int, ...] = ()
    """The seats that it runs for."""


class EveningInfo(Message, frozen=True, tag="evening"):
    """The games of this table's evening. Sent on arriving if there are any, and whenever they change."""

    standings: Standings


class Evenings(Message, frozen=True, tag="evenings"):
    evenings: tuple[EveningSummary, ...]
    """The latest first."""


class PastEvening(Message, frozen=True, tag="past_evening"):
    report: EveningReport


class TournamentTable(Struct, frozen=True, kw_only=True):
    id: str
    players: tuple[str, ...]
    totals: tuple[int, ...]
    round: int
    done: bool


class TournamentInfo(Message, frozen=True, kw_only=True, tag="tournament"):
    """A tournament's state, sent on arriving and on every change. Each draw brings its players a `TableInfo`."""

    id: str
    stage: Stage
    rules: Rules
    games: int
    """How many games there will be."""
    name: str
    """The receiver's name."""
    entered: bool = False
    """Whether the receiver is one of the entrants."""
    game: int = 0
    """How many games have begun."""
    entrants: tuple[SeatInfo, ...] = ()
    waiting: tuple[str, ...] = ()
    """Latecomers, and entrants on another machine, whom the organiser has yet to let in."""
    organiser: str | None = None
    tables: tuple[TournamentTable, ...] = ()
    """The tables of the latest game, from table 1 on. Between games, all are done."""
    standings: Standings = Standings()
    starts_at: int | None = None
    next_in: float | None = None
    """The seconds until the next game starts by itself."""
    holds_break: bool = False
    """The organiser holds a break, or will once the game under way is over."""
    leaders_last: bool = False
    locked: bool = False
    clock: int = 0

    @property
    def is_between_games(self) -> bool:
        return self.stage == "playing" and all(table.done for table in self.tables)

    @property
    def is_on_break(self) -> bool:
        return self.holds_break and self.is_between_games


class WaitingClaim(Struct, frozen=True, kw_only=True):
    table: str
    name: str
    holder: str
    """Whose seat it is."""


class HostStatus(Message, frozen=True, tag="host"):
    """What only the host's own user is told, on connecting and whenever it changes."""

    claims: tuple[WaitingClaim, ...] = ()
    """The claims that no owner is there to answer. `AnswerClaim` with a `table` answers one."""
    reached: bool = False
    """A link from another machine has come in since the host started, so no firewall drops them all."""
    pads: int = 0
    """How many score pads wait to be accepted."""
    accounts: tuple[str, ...] = ()
    """The locked accounts that a guest has asked for. `HandOver` grants one."""


class GameRecord(Message, frozen=True, tag="record"):
    """A game's record. It is sent when the game ends or is abandoned, and to a player who leaves it."""

    record: dict[str, Any]
    seat: int | None = None


class Said(Message, frozen=True, tag="said"):
    name: str
    text: str = ""
    phrase: str = ""
    earlier: bool = False
    """This is part of the recent chat, which is sent again on coming back."""


class Nudged(Message, frozen=True, tag="nudged"):
    name: str


class Dismissed(Message, frozen=True, tag="dismissed"):
    """The client is no longer at its table, and should not come back by itself. `code` is a refusal's."""

    code: str


class SignedIn(Message, frozen=True, tag="signed_in"):
    name: str
    token: str
    phone: bool = False
    """A phone's login. It sets no password, and neither gives codes for nor deletes an account that has one."""
    passwordless: bool = False


class Identity(Message, frozen=True, kw_only=True, tag="identity"):
    """Who the receiver is at this host. It is sent whenever it changes, whoever or whatever changed it."""

    name: str | None = None
    """The name in the receiver's room, or else the account's. A guest who is in no room has none."""
    account: str | None = None
    phone: bool = False
    passwordless: bool = False
    counts_for: str | None = None
    """The account for which the receiver's seat counts: in the game at their table, or in a lobby the next."""
    conflicts: tuple[str, ...] = ()
    """Why `name` or `counts_for` differs from `account`. Each is a `Conflict`, or one that only a later zv knows."""
    has_guest_game: bool = False
    """An account that is made now gets the last game that the receiver finished as a guest."""


class HandedOver(Message, frozen=True, tag="handed_over"):
    """The operator lets this connection have the locked account that it asked for: it can now register that name."""

    name: str


class PadStatus(Message, frozen=True, tag="pad"):
    state: PadState


class Code(Message, frozen=True, tag="code"):
    code: str
    seconds: int
    """How long the code lasts. It works once."""


class Ranking(Message, frozen=True, tag="ranking"):
    by: str
    rows: tuple[RankingRow, ...]
    season: str | None = None
    seasons: tuple[str, ...] = ()
    """Oldest first; empty if the operator never started one."""


class Profile(Message, frozen=True, tag="profile"):
    page: PlayerPage


class Games(Message, frozen=True, tag="games"):
    games: tuple[GameSummary, ...]
    """Newest first."""


class RatingChanges(Message, frozen=True, tag="ratings"):
    """What a finished game did to the ratings. It follows the record, if any rating changed."""

    game: str
    changes: tuple[RatingChange, ...]


FromHost = (
    Welcome | Tables | Ok | Refused | Opened | Seated | TableInfo | Update | Rights | GameRecord | Said | Nudged
    | Dismissed | EveningInfo | Evenings | PastEvening | TournamentInfo | HostStatus
    | SignedIn | Identity | Code | Ranking | Profile | Games | RatingChanges | HandedOver | PadStatus
)  # fmt: skip
