"""Making a deal from a source of chance, and checking one that was made elsewhere."""

from collections import Counter
from random import Random

from zv.game.cards import DECK, JOKER, Card
from zv.game.refusal import Refusal
from zv.game.rules import Rules
from zv.game.steps import Deal
from zv.game.trick import Omens


def shuffle_and_deal(rules: Rules, players: int, cards: int, chance: Random) -> Deal:
    """Make a fair deal of `cards` cards each."""
    stock = list(DECK)
    blessing = chance.choice(stock)
    stock.remove(blessing)
    redraw = rules.omens == "suits" and rules.same_suit == "redraw"
    curse = chance.choice([card for card in stock if not redraw or card.suit != blessing.suit])
    stock.remove(curse)

    dealt = [blessing, curse] if rules.omens == "cards" else []
    if rules.joker == "dealt":
        dealt.append(JOKER)
    elif rules.joker == "deck":
        stock.append(JOKER)
    own = [JOKER] if rules.joker == "each" else []
    dealt += chance.sample(stock, players * (cards - len(own)) - len(dealt))
    chance.shuffle(dealt)
    return Deal(Omens(blessing, curse), tuple(tuple(sorted(own + dealt[seat::players])) for seat in range(players)))


def check_deal(deal: Deal, rules: Rules, players: int, cards: int) -> None:
    """Refuse a deal that no shuffle under these rules could give. The `hand` of a refusal is a seat."""
    if len(deal.hands) != players:
        raise Refusal("hand_count", hands=len(deal.hands), players=players)
    holders: dict[Card, int] = {}
    for seat, hand in enumerate(deal.hands):
        if len(hand) != cards:
            raise Refusal("hand_size", hand=seat, holds=len(hand), cards=cards)
        for card in hand:
            if card in holders and card != JOKER:
                raise Refusal("dealt_twice", hand=seat, card=card)
            holders[card] = seat
    _check_omens(deal.omens, holders, rules)
    _check_jokers(deal, rules)


def _check_omens(omens: Omens, holders: dict[Card, int], rules: Rules) -> None:
    for card in (omens.blessing, omens.curse):
        if card == JOKER:
            raise Refusal("joker_turned_up")
        if rules.omens == "suits" and card in holders:
            raise Refusal("open_card_dealt", hand=holders[card], card=card)
        if rules.omens == "cards" and card not in holders:
            raise Refusal("omen_not_dealt", card=card)
    if omens.blessing == omens.curse:
        raise Refusal("omens_same_card", card=omens.curse)
    if rules.omens == "suits" and rules.same_suit == "redraw" and omens.blessing.suit == omens.curse.suit:
        raise Refusal("omens_same_suit", card=omens.blessing, other=omens.curse)


def _check_jokers(deal: Deal, rules: Rules) -> None:
    jokers = Counter(seat for seat, hand in enumerate(deal.hands) for card in hand if card == JOKER)
    if rules.joker == "each":
        for seat in range(len(deal.hands)):
            if jokers[seat] != 1:
                raise Refusal("joker_count", hand=seat, jokers=jokers[seat], rule=rules.joker)
    elif jokers.total() not in {"dealt": (1,), "deck": (0, 1), "none": (0,)}[rules.joker]:
        raise Refusal("joker_count", hand=max(jokers, default=None), jokers=jokers.total(), rule=rules.joker)
