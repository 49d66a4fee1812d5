"""The two simplest bots, which the arena uses as baselines."""

from zv.bots.base import Bot
from zv.bots.memory import would_win
from zv.game.cards import JOKER, Card
from zv.game.view import View


class RandomBot(Bot):
    def bid(self, view: View) -> int:
        return self.random.choice(view.legal_bids)

    def play(self, view: View) -> Card:
        return self.random.choice(view.legal_cards)


class ZeroBot(Bot):
    """Bids 0 and ducks. Many tricks are worth nothing, so this earns the bonus often: it is the player to beat."""

    def bid(self, view: View) -> int:
        return 0

    def play(self, view: View) -> Card:
        legal = view.legal_cards
        ducks = [card for card in legal if card != JOKER and not would_win(card, view)]
        return max(ducks) if ducks else min(legal)  # The joker is the lowest card of all.
