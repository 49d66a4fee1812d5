"""Every message of the protocol. Tags and field names are the wire format; `docs/protocol.md` is its manual."""

from __future__ import annotations

from typing import Any, Literal

from msgspec import Struct

from zv.game.events import Event
from zv.game.refusal import Detail
from zv.game.rules import Rules
from zv.game.state import SheetRow
from zv.game.view import Ask, View

PROTOCOL = 1

Level = Literal["easy", "normal", "expert"]
Stage = Literal["lobby", "playing", "over"]
RankingType = Literal["wins", "win-rate", "exact-rate", "average", "best", "rating"]
Period = Literal["all", "year", "month", "week", "day"]


class Message(Struct, frozen=True, kw_only=True, tag_field="type", omit_defaults=True):
    ref: int | None = None
    """A request with a `ref` gets exactly one reply with that `ref`, after all else that the request causes."""


# From a client: arriving


class Hello(Message, frozen=True, tag="hello"):
    protocol: int
    app: str = ""


class Enter(Message, frozen=True, tag="enter"):
    """Say the word of a closed host."""

    password: str


class OpenTable(Message, frozen=True, tag="open"):
    """The reply is `Opened`. The first person to sit owns the table."""

    rules: dict[str, Any]


class Sit(Message, frozen=True, tag="sit"):
    """Take a free seat, or with a token one's own. The reply is `Seated`. Without `table`: the host's only one.

    A token that holds no seat becomes the token of the new one, which makes it safe to send this twice.
    From a watcher during a game, this books a seat in the next game, and the reply is `Ok`.
    """

    name: str
    table: str | None = None
    token: str | None = None
    bot: bool = False


class Watch(Message, frozen=True, tag="watch"):
    name: str
    table: str | None = None
    token: str | None = None
    """Of the client's choosing: for `Return`, and for a seat that the watcher gets later."""


class Return(Message, frozen=True, tag="return"):
    """After a lost link: go back to the token's place, as a player or a watcher. It never takes a new one."""

    table: str
    token: str


# From a client: at a table


class Move(Message, frozen=True, tag="move"):
    game: str
    ask: int
    answer: int | str


class Claim(Message, frozen=True, tag="claim"):
    """A watcher asks the owner for the seat of a bot, or of a player who is away. `Seated` follows on a yes."""

    seat: int


class Stand(Message, frozen=True, tag="stand"):
    """Give up one's seat for good and stay to watch. In a game, a bot takes the seat.

    From a watcher, this takes back a booking or a claim.
    """


class Wake(Message, frozen=True, tag="wake"):
    """Take one's seat back from the bot that the turn clock called in."""


class Leave(Message, frozen=True, tag="leave"):
    """Go, on purpose. In a game, the seat is kept for its token."""


class Say(Message, frozen=True, tag="say"):
    """Chat: either free `text`, or the code of a quick `phrase`."""

    text: str = ""
    phrase: str = ""


class Nudge(Message, frozen=True, tag="nudge"):
    """Ring the bell of whoever the game waits for."""


# From a client: the owner's


class SetRules(Message, frozen=True, tag="rules"):
    rules: dict[str, Any]


class AddBot(Message, frozen=True, tag="add_bot"):
    level: Level = "normal"


class Remove(Message, frozen=True, tag="remove"):
    """Send a player, a bot or a watcher away. In a game, a bot takes a removed player's seat."""

    name: str


class Start(Message, frozen=True, tag="start"):
    pass


class Rematch(Message, frozen=True, tag="rematch"):
    """Players who quit lose their seats, and watchers who booked one sit down.

    The next game starts at once, unless `lobby` is set or the table cannot start as it is.
    """

    lobby: bool = False


class LastRound(Message, frozen=True, tag="last_round"):
    pass


class Abandon(Message, frozen=True, tag="abandon"):
    pass


class StandIn(Message, frozen=True, tag="stand_in"):
    """Let a bot play for a player who is away, until they are back; or wait for them again."""

    seat: int
    on: bool = True


class AnswerClaim(Message, frozen=True, tag="answer_claim"):
    name: str
    allow: bool


class Lock(Message, frozen=True, tag="lock"):
    on: bool


class SetClock(Message, frozen=True, tag="clock"):
    seconds: int
    """0 turns the turn clock off."""


class AllowHints(Message, frozen=True, tag="hints"):
    on: bool
    seat: int | None = None
    """None for everyone."""


# From a client: accounts


class Register(Message, frozen=True, tag="register"):
    """This and the next three are answered by `SignedIn`. A seat that the connection holds goes to the account."""

    name: str
    password: str


class SignIn(Message, frozen=True, tag="sign_in"):
    name: str
    password: str


class ShowLogin(Message, frozen=True, tag="login"):
    token: str


class ChangePassword(Message, frozen=True, tag="change_password"):
    old: str
    new: str


class SignOut(Message, frozen=True, tag="sign_out"):
    keep: bool = False
    """Go on as a guest on this connection, but leave the login valid."""


class DeleteAccount(Message, frozen=True, tag="delete_account"):
    password: str


class AskRanking(Message, frozen=True, tag="get_ranking"):
    """The reply is `Ranking`."""

    by: RankingType = "wins"
    period: Period = "all"
    game: str = "all"
    """`all`, or the name of a preset."""
    bots: bool = False
    """Whether games against bots alone count."""


# From a host


class TableSummary(Struct, frozen=True, kw_only=True):
    id: str
    stage: Stage
    rules: Rules
    players: tuple[str, ...]
    locked: bool = False


class Welcome(Message, frozen=True, tag="welcome"):
    protocol: int
    app: str
    name: str
    closed: bool = False
    """A closed host shows its tables after `Enter`."""
    tables: tuple[TableSummary, ...] = ()


class Tables(Message, frozen=True, tag="tables"):
    """Sent to clients who are at no table, whenever the list changes, and on leaving a table."""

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
    level: Level | None = None
    """The level of one of the host's own bots."""
    presence: Literal["here", "lost", "quit"] = "here"
    stand_in: bool = False
    """A bot plays this person's seat for now."""
    account: bool = False
    hints: bool = False
    wins: int = 0
    """Games won at this table: the evening's tally."""


class WatcherInfo(Struct, frozen=True, kw_only=True):
    name: str
    claims: int | None = None
    """The seat that they have asked the owner for."""
    booked: bool = False
    """They sit down for the next game."""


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


class Update(Message, frozen=True, kw_only=True, tag="update"):
    """One step of the game and the whole view after it. On arriving: the view alone, with the whole sheet."""

    game: str
    step: int
    """How many steps the game has had."""
    view: View
    events: tuple[Event, ...] = ()
    ask: Ask | None = None
    """Absent in the final trick, which the host plays."""
    sheet: tuple[SheetRow, ...] = ()
    """The rows of the score sheet from index `sheet_from` on."""
    sheet_from: int = 0


class GameRecord(Message, frozen=True, tag="record"):
    """Sent when a game ends or is abandoned, and to a player who leaves it."""

    record: dict[str, Any]
    seat: int | None = None


class Said(Message, frozen=True, tag="said"):
    name: str
    text: str = ""
    phrase: str = ""


class Nudged(Message, frozen=True, tag="nudged"):
    name: str


class Dismissed(Message, frozen=True, tag="dismissed"):
    """The client is no longer at its table, and should not come back by itself. `code` is a refusal's."""

    code: str


class SignedIn(Message, frozen=True, tag="signed_in"):
    name: str
    token: str


class RankingRow(Struct, frozen=True, kw_only=True):
    rank: int | None
    name: str
    value: int | float | None
    games: int
    rounds: int
    missing: int = 0
    """How many more games or rounds the value needs."""


class Ranking(Message, frozen=True, tag="ranking"):
    by: RankingType
    rows: tuple[RankingRow, ...]


TableRequest = Move | Claim | Stand | Wake | Leave | Say | Nudge
OwnerRequest = (
    SetRules
    | AddBot
    | Remove
    | Start
    | Rematch
    | LastRound
    | Abandon
    | StandIn
    | AnswerClaim
    | Lock
    | SetClock
    | AllowHints
)
AccountRequest = Register | SignIn | ShowLogin | ChangePassword | SignOut | DeleteAccount | AskRanking
FromClient = Hello | Enter | OpenTable | Sit | Watch | Return | TableRequest | OwnerRequest | AccountRequest
FromHost = (
    Welcome
    | Tables
    | Ok
    | Refused
    | Opened
    | Seated
    | TableInfo
    | Update
    | GameRecord
    | Said
    | Nudged
    | Dismissed
    | SignedIn
    | Ranking
)
