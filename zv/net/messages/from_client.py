"""What a client says to a host."""

from typing import Any

from zv.game.levels import Level
from zv.game.ranking import Period, RankingType
from zv.net.messages.base import Message

# Arriving


class Hello(Message, frozen=True, tag="hello"):
    protocol: int
    app: str = ""
    can: tuple[str, ...] = ()


class Enter(Message, frozen=True, tag="enter"):
    """Give the password of a closed host."""

    password: str


class FollowTables(Message, frozen=True, tag="follow"):
    """Get `Tables` now and on every change, also while at a table."""

    on: bool = True


class InLesson(Message, frozen=True, tag="in_lesson"):
    """Let the others see that this player is in a lesson, or no longer. It lasts as long as the link."""

    on: bool


class OpenTable(Message, frozen=True, tag="open"):
    """Open a table, which the first person to sit owns. The reply is `Opened`. Standard rules mean the host's own."""

    rules: dict[str, Any]
    tournament: int = 0
    """Open a tournament of this many games instead. At a host without `open_tournament`, only its own user may."""


class Sit(Message, frozen=True, tag="sit"):
    """Take a free seat, or with a token one's own. The reply is `Seated`.

    Without `table` it goes to the seat of its token or account, else to the host's only table in use.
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
    """The client chooses this. It serves for `Return`, and for a seat that the watcher gets later."""


class Return(Message, frozen=True, tag="return"):
    """After a lost link: go back to the token's place, as a player or a watcher. It never takes a new one."""

    table: str
    """If this is empty, the host finds the token's table."""
    token: str


# At a table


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
    """Leave on purpose. In a game, the seat is kept for its token."""


class Say(Message, frozen=True, tag="say"):
    """Chat: either free `text`, or the code of a quick `phrase`."""

    text: str = ""
    phrase: str = ""


class Nudge(Message, frozen=True, tag="nudge"):
    """Ring the bell of whoever the game waits for."""


class Rename(Message, frozen=True, tag="rename"):
    """A guest goes on in the same place under another name."""

    name: str


class TakeBack(Message, frozen=True, tag="take_back"):
    """Go back to one's last decision of this round: at once in a game begun alone, else if all people agree."""


class AnswerTakeBack(Message, frozen=True, tag="answer_take_back"):
    allow: bool


# From a table's owner, or a tournament's organiser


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
    """Ask for another game. Players who quit lose their seats, and watchers who booked one sit down.

    The next game starts at once, unless `lobby` is set or the table cannot start as it is.
    """

    lobby: bool = False
    keep_bots: bool = False
    """Bots take the seats of those who quit."""


class LastRound(Message, frozen=True, tag="last_round"):
    pass


class Abandon(Message, frozen=True, tag="abandon"):
    pass


class StandIn(Message, frozen=True, tag="stand_in"):
    """Let a bot play for a player who is away, until they are back; or wait for them again."""

    seat: int
    on: bool = True


class AnswerClaim(Message, frozen=True, tag="answer_claim"):
    """Grant or deny a claim to a seat. An organiser also answers a latecomer with this."""

    name: str
    allow: bool
    table: str | None = None
    """Only the host's own user gives this, to answer where no owner can."""


class Lock(Message, frozen=True, tag="lock"):
    on: bool


class SetClock(Message, frozen=True, tag="clock"):
    seconds: int
    """0 turns the turn clock off."""


class AllowHints(Message, frozen=True, tag="hints"):
    on: bool
    seat: int | None = None
    """None means everyone."""


class AllowTakeBack(Message, frozen=True, tag="allow_take_back"):
    on: bool


class NewEvening(Message, frozen=True, tag="new_evening"):
    """Count the table's standings afresh from the next game."""


class SetTournament(Message, frozen=True, tag="tournament_options"):
    games: int
    leaders_last: bool = False
    """The last game seats the leaders together."""


class BotFor(Message, frozen=True, tag="bot_for"):
    """In a tournament: a bot finishes the game of someone who is away, and later draws skip them until they return."""

    name: str
    on: bool = True


class HoldBreak(Message, frozen=True, tag="break"):
    """Keep a tournament's next game from starting by itself, or end that break. `Start` ends it too."""

    on: bool = True


class EndTournament(Message, frozen=True, tag="end_tournament"):
    """End now. Tables that are still playing are abandoned, and their game counts for nobody in the standings."""


# Accounts


class Register(Message, frozen=True, tag="register"):
    """Make an account. `SignedIn` answers this and the next three, and the connection's seat goes to the account."""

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
    """Ask for the ranking. The reply is `Ranking`."""

    by: RankingType = "wins"
    period: Period = "all"
    game: str = "all"
    """`all`, or the name of a preset."""
    bots: bool = False
    """Whether games against bots alone count."""
    season: str | None = None
    """One of `Ranking.seasons`; None for all time."""


class AskProfile(Message, frozen=True, tag="get_profile"):
    """Ask for one player's profile. The reply is `Profile`."""

    name: str


class AskGames(Message, frozen=True, tag="get_games"):
    """Ask for the games of one's account, and of the seats with this token. The reply is `Games`."""

    token: str | None = None


class AskRecord(Message, frozen=True, tag="get_record"):
    """Ask for a game of `Games`; an account can ask for any game of the ranking. The reply is `GameRecord`."""

    game: str
    token: str | None = None


# Past evenings


class AskEvenings(Message, frozen=True, tag="get_evenings"):
    """Ask for the evenings and tournaments that the host has kept, after the latest `skip`. The reply is `Evenings`."""

    skip: int = 0


class AskEvening(Message, frozen=True, tag="get_evening"):
    """Ask for one of `Evenings` in full. The reply is `PastEvening`."""

    id: str


class HandOver(Message, frozen=True, tag="hand_over"):
    """Let the guest who asked for this locked account have it. Only the host's own user may."""

    name: str


# Score pads


class HandIn(Message, frozen=True, tag="hand_in"):
    """Leave a finished score pad for the operator, in place of any with this id. The reply is `PadStatus`."""

    id: str
    sender: str
    date: str
    players: tuple[str, ...]
    bonus: int
    bids: tuple[tuple[int, ...], ...]
    """By round, and then by seat."""
    points: tuple[tuple[int, ...], ...]


class AskPad(Message, frozen=True, tag="get_pad"):
    """Ask what has become of a pad. The reply is `PadStatus`."""

    id: str


# Phones


class QuickRegister(Message, frozen=True, tag="quick_register"):
    """Make an account without a password. The reply is `SignedIn`, with a phone's login."""

    name: str
    token: str | None = None
    """The login's token, if the client chooses it."""


class AskCode(Message, frozen=True, tag="get_code"):
    """Ask for a `Code` that signs a phone in to this account."""


class UseCode(Message, frozen=True, tag="use_code"):
    """Sign in with a code. The reply is `SignedIn`, with a phone's login."""

    code: str
    token: str | None = None


class EndPhoneLogins(Message, frozen=True, tag="end_phone_logins"):
    """End this account's phone logins, except the one that asks."""


TableRequest = Move | Claim | Stand | Wake | Leave | Say | Nudge | Rename | TakeBack | AnswerTakeBack
OwnerRequest = (
    SetRules | AddBot | Remove | Start | Rematch | LastRound | Abandon | StandIn | AnswerClaim | Lock | SetClock
    | AllowHints | AllowTakeBack | NewEvening | SetTournament | BotFor | HoldBreak | EndTournament
)  # fmt: skip
AccountRequest = (
    Register | SignIn | ShowLogin | ChangePassword | SignOut | DeleteAccount
    | QuickRegister | AskCode | UseCode | EndPhoneLogins | HandOver
)  # fmt: skip
Query = AskRanking | AskProfile | AskGames | AskRecord | AskEvenings | AskEvening | AskPad
Right = Sit | TableRequest | OwnerRequest
FromClient = (
    Hello | Enter | FollowTables | InLesson | OpenTable | Watch | Return | Right | AccountRequest | Query | HandIn
)
