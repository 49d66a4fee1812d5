"""One guided round on a fixed deal, played under the real rules."""

import asyncio

from msgspec.structs import replace

from zv.game.cards import Card
from zv.game.play import apply
from zv.game.rules import Rules
from zv.game.state import new_game
from zv.game.steps import BeginRound, Bid, Deal, Play, Step
from zv.game.trick import Omens
from zv.game.view import answer_step, ask_of, view_of
from zv.net.messages import SeatInfo
from zv.tui import narration
from zv.tui.keys import Key
from zv.tui.narration import Line
from zv.tui.scene import Scene, just_taken
from zv.tui.screens.result import Result
from zv.tui.screens.seated import SeatedBoard
from zv.words.cards import card_name
from zv.words.language import _

YOU, BRAM, CEES = range(3)
_HANDS = ("KC QC AH 3D 3S JOKER", "9C 4H KD QD 10C 8S", "5C 9H 8D JD 2H 2S")
_DEAL = Deal(Omens(Card("7H"), Card("QS")), tuple(tuple(map(Card, hand.split())) for hand in _HANDS))


class Tutorial(SeatedBoard):
    prompt_rows = 4
    card_seconds = 0.6

    def __init__(self) -> None:
        self.state = new_game(Rules(cards=6, rounds=1), 3)
        for step in (BeginRound(dealer=YOU), _DEAL):
            self.state, _events = apply(self.state, step)
        self.seats = (SeatInfo(name=_("Newcomer")), SeatInfo(name="Bram", bot=True), SeatInfo(name="Cees", bot=True))
        super().__init__(Scene(view_of(self.state, YOU), self.seats), paced=self.card_seconds > 0)
        self.lesson = ""
        self.wanted: int | Card | None = None
        self._reply: asyncio.Future[None] | None = None

    def on_mount(self) -> None:
        self.run_worker(self._teach())

    async def _teach(self) -> None:
        await self._tell(
            _(
                "Welcome! In this game you take tricks, and tricks are worth points. You bid how many points you will"
                " take, and try to get exactly that. Your six cards are below."
            )
        )
        await self._tell(
            _(
                "Look at the top right. The open card 7♥ makes hearts the blessing ☼: a trick with a heart in it is "
                "worth 2. The Q♠ makes spades the curse †: a trick with a spade is worth 0. Any other trick is worth "
                "1."
            )
        )
        await self._others(Bid(BRAM, 2), Bid(CEES, 1))
        await self._ask(
            3,
            _(
                "Your K♣ should take a plain trick (1) and your A♥ a blessed one (2). That is two tricks, but 3 "
                "points. Type 3 and press Enter."
            ),
        )

        await self._others(Play(BRAM, Card("9C")), Play(CEES, Card("5C")))
        await self._ask(
            Card("KC"),
            _(
                "Bram led a club, so you must follow with a club if you have one. The highest club wins; there is no "
                "trump. Choose K♣ with ←→ and press Enter."
            ),
        )
        await self._tell(
            _("Yours! It has no heart and no spade, so it is worth 1. Whoever takes a trick leads the next one.")
        )

        await self._ask(
            Card("AH"), _("You need 2 more points. Hearts are blessed ☼, and nothing beats an ace. Lead A♥.")
        )
        await self._others(Play(BRAM, Card("4H")), Play(CEES, Card("9H")))
        await self._tell(
            _(
                "A blessed trick is worth 2, however many hearts it holds. You have 3 now: exactly your bid. One more"
                " point would cost you the bonus."
            )
        )

        await self._ask(Card("3D"), _("So from here on you want to lose tricks. Lead your low 3♦."))
        await self._others(Play(BRAM, Card("KD")), Play(CEES, Card("8D")))
        await self._tell(_("Bram takes 1 point. He bid 2, so he needs just one more."))

        await self._others(Play(BRAM, Card("QD")), Play(CEES, Card("JD")))
        await self._ask(
            Card("3S"),
            _(
                "You have no diamonds, so you may play any card. Spades are cursed †. Throw in 3♠ and spoil Bram's "
                "trick."
            ),
        )
        await self._tell(
            _("Bram still takes the trick, because only the asked suit can win. But one curse card makes it worth 0.")
        )

        await self._others(Play(BRAM, Card("10C")), Play(CEES, Card("2H")))
        await self._ask(
            Card("JOKER"),
            _(
                "Careful: Cees blessed this trick, and your Q♣ would take it for 2. The joker may always be "
                "played, also when you could follow suit. Play it."
            ),
        )
        await self._tell(
            _("The joker loses the trick and curses it, and a curse beats a blessing. The final trick plays itself.")
        )

        await self._others(Play(BRAM, Card("8S")), Play(CEES, Card("2S")), Play(YOU, Card("QC")))
        await self._tell(
            _(
                "You took exactly your bid: 3 points, and 5 extra. Bram missed his bid, but keeps the point that he "
                "took. That is the whole game; ? shows the rules at any moment."
            )
        )
        await self.app.open(Result(self.scene, paced=self.card_seconds > 0))
        self.close()

    def prompt(self) -> list[Line]:
        return [Line(self.lesson)]

    def keys(self) -> list[Key]:
        reading = [Key("enter", self._read, "Enter", _("go on"))] if self._reply and not self.ask else []
        return [*reading, *self.choice_keys(), *self.looking_keys()]

    def leave_key(self) -> Key:
        return Key("escape", self.close, "Esc", _("stop"))

    def answer(self, value: int | str) -> None:
        if value == self.wanted:
            self.pose(None)
            self._take(answer_step(self.state.phase, YOU, value))
            self._go_on()
        elif isinstance(self.wanted, Card):
            self.notice = (
                _("That is allowed, but in this lesson play {card}.").format(card=card_name(self.wanted)),
                "accent",
            )
        else:
            self.notice = (_("That is allowed, but in this lesson bid {bid}.").format(bid=self.wanted), "accent")

    async def _tell(self, lesson: str) -> None:
        self.lesson, self._reply = lesson, asyncio.get_running_loop().create_future()
        self.reflex.arm()
        self.redraw()
        await self._reply

    async def _ask(self, wanted: int | Card, lesson: str) -> None:
        self.wanted = wanted
        self.show(Scene(self.scene.view, self.seats), animate=True)
        self.pose(ask_of(self.scene.view))
        await self._tell(lesson)

    async def _others(self, *steps: Bid | Play) -> None:
        for step in steps:
            self.lesson = narration.waiting_for(self.scene)
            self.show(Scene(self.scene.view, self.seats), animate=True)
            await asyncio.sleep(self.card_seconds)
            self._take(step)

    def _take(self, step: Step) -> None:
        self.state, happened = apply(self.state, step)
        view = view_of(self.state, YOU)
        taken = just_taken(view)
        # A lesson has no winner.
        view = replace(view, winners=())
        self.show(Scene(view, self.seats, self.state.sheet, taken), happened[:2], animate=True)

    def _read(self) -> None:
        if self.reflex.passed:
            self._go_on()

    def _go_on(self) -> None:
        if self._reply:
            self._reply.set_result(None)
            self._reply = None
