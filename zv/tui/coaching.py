"""The coach's numbers in sentences."""

from zv.bots.advice import Advice, Decision
from zv.game.cards import Card
from zv.words.cards import card_name
from zv.words.language import _, with_own_decimals


def hint(advice: Advice) -> str:
    best = next((option for option in advice.options if option.answer == advice.best), None)
    if best is None:
        return _("Hint: deal {cards} cards each.").format(cards=advice.best)
    if isinstance(best.answer, Card):
        text = _("Hint: play {move}. Chance of making your bid: {chance:.0%}. Expected score: {score:.1f}.")
    else:
        text = _("Hint: bid {move}. Chance of making it: {chance:.0%}. Expected score: {score:.1f}.")
    text = text.format(move=_move(best.answer), chance=best.exact, score=best.score)
    if any(option.exact > best.exact + 0.02 for option in advice.options):
        text += " " + _("Another move is safer, but this one gains most on your rivals.")
    return with_own_decimals(text)


def lesson(one: Decision) -> str:
    if one.trick:
        text = _("Round {round}, trick {trick}: {better} was {cost:.1f} points better than {made}.")
    else:
        text = _("Round {round}: bidding {better} was {cost:.1f} points better than {made}.")
    moves = {"better": _move(one.verdict.better.answer), "made": _move(one.verdict.made.answer)}
    return with_own_decimals(text.format(round=one.round, trick=one.trick, cost=one.verdict.cost, **moves))


def _move(answer: int | Card) -> str:
    return card_name(answer) if isinstance(answer, Card) else str(answer)
