"""One guided round on a fixed deal, played under the real rules."""

from collections.abc import Awaitable, Callable

from zv.controller.core.user import User
from zv.controller.learn.local_table import LocalTable
from zv.controller.text.lines import Line
from zv.game.cards import Card
from zv.game.play import apply
from zv.game.rules import Rules
from zv.game.state import new_game
from zv.game.steps import BeginRound, Bid, Deal, Play
from zv.game.trick import Omens
from zv.game.view import answer_step
from zv.words.cards import card_name
from zv.words.language import N_, _

AfterTutorial = Callable[[], Awaitable[object]] | None
"""Starts a real game, for someone who finishes the tutorial and is at no table yet."""

YOU, BRAM, CEES = range(3)
_HANDS = ("KC QC AH 3D 3S JOKER", "9C 4H KD QD 10C 8S", "5C 9H 8D JD 2H 2S")
_DEAL = Deal(Omens(Card("7H"), Card("QS")), tuple(tuple(map(Card, hand.split())) for hand in _HANDS))


async def learn(user: User, then: AfterTutorial = None) -> None:
    if await user.open(Tutorial(user, leads_to_game=then is not None)) and then:
        await then()


class Tutorial(LocalTable[bool]):
    """Closes with True once it has been played to its end."""

    has_fixed_words = True

    def __init__(self, user: User, *, leads_to_game: bool = False) -> None:
        state = new_game(Rules(cards=6, rounds=1), 3)
        for step in (BeginRound(dealer=YOU), _DEAL):
            state, _events = apply(state, step)
        super().__init__(user, state, YOU, (_("Newcomer"), "Bram", "Cees"))
        self._lesson = ""
        self._leads_to_game = leads_to_game

    def title(self) -> str:
        return _("Learn the game")

    def prompt(self) -> list[Line]:
        return [Line(_(self._lesson))] if self._lesson else super().prompt()

    async def run(self) -> None:
        await self._tell(
            N_(
                "Welcome! In this game you take tricks, and tricks are worth points. You bid how many points you will"
                " take, and try to get exactly that. Your six cards are below."
            )
        )
        await self._tell(
            N_(
                "Two cards are turned up. The 7♥ makes hearts the blessing ☼: a trick with a heart in it is "
                "worth 2. The Q♠ makes spades the curse †: a trick with a spade is worth 0. Any other trick is worth "
                "1."
            )
        )
        await self._others(Bid(BRAM, 2), Bid(CEES, 1))
        await self._ask(
            3,
            N_(
                "Your K♣ should take a plain trick (1) and your A♥ a blessed one (2). That is two tricks, but 3 "
                "points. Bid 3."
            ),
        )

        await self._others(Play(BRAM, Card("9C")), Play(CEES, Card("5C")))
        await self._ask(
            Card("KC"),
            N_(
                "Bram led a club, so you must follow with a club if you have one. The highest club wins; there is no "
                "trump. Play K♣."
            ),
        )
        await self._tell(
            N_("Yours! It has no heart and no spade, so it is worth 1. Whoever takes a trick leads the next one.")
        )

        await self._ask(
            Card("AH"), N_("You need 2 more points. Hearts are blessed ☼, and nothing beats an ace. Lead A♥.")
        )
        await self._others(Play(BRAM, Card("4H")), Play(CEES, Card("9H")))
        await self._tell(
            N_(
                "A blessed trick is worth 2, however many hearts it holds. You have 3 now: exactly your bid. One more"
                " point would cost you the bonus."
            )
        )

        await self._ask(Card("3D"), N_("So from here on you want to lose tricks. Lead your low 3♦."))
        await self._others(Play(BRAM, Card("KD")), Play(CEES, Card("8D")))
        await self._tell(N_("Bram takes 1 point. He bid 2, so he needs just one more."))

        await self._others(Play(BRAM, Card("QD")), Play(CEES, Card("JD")))
        await self._ask(
            Card("3S"),
            N_(
                "You have no diamonds, so you may play any card. Spades are cursed †. Throw in 3♠ and spoil Bram's "
                "trick."
            ),
        )
        await self._tell(
            N_("Bram still takes the trick, because only the asked suit can win. But one curse card makes it worth 0.")
        )

        await self._others(Play(BRAM, Card("10C")), Play(CEES, Card("2H")))
        await self._ask(
            Card("JOKER"),
            N_(
                "Careful: Cees blessed this trick, and your Q♣ would take it for 2. The joker may always be "
                "played, also when you could follow suit. Play it."
            ),
        )
        await self._tell(
            N_("The joker loses the trick and curses it, and a curse beats a blessing. The final trick plays itself.")
        )

        await self._others(Play(BRAM, Card("8S")), Play(CEES, Card("2S")), Play(YOU, Card("QC")))
        await self._tell(
            N_(
                "You took exactly your bid: 3 points, and 5 extra. Bram missed his bid, but keeps the point that he "
                "took. That is the whole game. The help has the rules at any moment."
            )
        )
        self.user.remember(learned=True)
        await self.show_score(N_("play a real game") if self._leads_to_game else "")
        self.close(True)

    async def _tell(self, lesson: str) -> None:
        self._lesson = lesson
        await self.wait()

    async def _ask(self, wanted: int | Card, lesson: str) -> None:
        self._lesson = lesson
        while await self.ask() != wanted:
            if isinstance(wanted, Card):
                self.say(_("That is allowed, but in this lesson play {card}.").format(card=card_name(wanted)), "news")
            else:
                self.say(_("That is allowed, but in this lesson bid {bid}.").format(bid=wanted), "news")
        self.take(answer_step(self.state.phase, YOU, wanted))

    async def _others(self, *steps: Bid | Play) -> None:
        self._lesson = ""
        for step in steps:
            self.sweep()
            await self.pause()
            self.take(step)
