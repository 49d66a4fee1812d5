"""Rules of thumb."""

from zv.bots.simple import ZeroBot, takes_the_lead
from zv.game.cards import Card
from zv.game.view import View


class NormalBot(ZeroBot):
    def bid(self, view: View) -> int:
        return sum(card.rank >= 13 for card in view.hand) * 3 // view.players

    def play(self, view: View) -> Card:
        assert view.seat is not None
        if view.bids[view.seat] == view.points[view.seat]:
            return super().play(view)
        return max(view.legal_cards, key=lambda card: card.rank if takes_the_lead(card, view) else -card.rank)


class EasyBot(NormalBot):
    def bid(self, view: View) -> int:
        return max(0, super().bid(view) + self.random.choice((-1, 0)))
