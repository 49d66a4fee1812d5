"""Why a bid or a card is good or bad, as values and in the players' words. Every sentence names its move."""

from collections.abc import Sequence

from msgspec import Struct

from zv.game.cards import Card, Suit
from zv.words.cards import card_name, suit_name
from zv.words.language import N_, _, listed, percent, with_own_decimals

BidOrCard = int | Card

FACTS = {
    "makes_bid": N_("{move} takes this trick, and that puts you exactly on your bid."),
    "overshoots": N_("{move} takes this trick, and that puts you over your bid."),
    "takes_needed": N_("{move} takes this trick, and then you still need {number}."),
    "takes_points": N_("{move} takes this trick, which is worth {number}."),
    "takes_nothing": N_("{move} takes this trick, but it is cursed, so your points stay as they are."),
    "takes_penalty": N_("{move} takes this cursed trick, and that costs you {number}."),
    "gives_up": N_("{move} lets this trick go, and without it you cannot make your bid."),
    "sheds": N_("You are on your bid, so get rid of {move} now: it cannot take this trick."),
    "ducks": N_("You are on your bid, and {move} cannot take this trick."),
    "lets_go": N_("{move} cannot take this trick, and you still need {number}."),
    "risks_trick": N_("You are on your bid, and {move} may take this trick."),
    "spoils_with_curse": N_("{name} needs points and is winning this trick; {move} curses it."),
    "overfeeds": N_("After {move}, {name} takes this trick and has too many points."),
    "feeds": N_("After {move}, {name} takes this trick and has exactly enough."),
    "highest": N_("{move} is sure to take this trick."),
    "lowest": N_("Whoever follows suit beats {move}."),
    "may_curse": N_("{name} has no {suit} left, and may curse the trick of {move}."),
    "beatable": N_("{move} may be beaten: you have not yet seen {number} of the higher {suit}."),
    "keeps_top": N_("After {move} you still hold {card}, and nobody has higher {suit}."),
    "keeps_joker": N_("After {move} you still hold the joker, as a way out of a later trick."),
    "empties_suit": N_("After {move} you have no {suit} left, so you can discard when they are led."),
    "holds_top_blessing": N_("Against {move}: nobody can beat your {card}, and {suit} are blessed."),
    "holds_top": N_("Against {move}: nobody has higher {suit} than your {card}."),
    "holds_bare": N_("Against {move}: you hold no lower {suit} than {card}, so it is hard to duck there."),
    "holds_nothing_high": N_("Against {move}: apart from curse cards, you hold nothing above a 10."),
    "holds_curses": N_("Against {move}: a trick with one of your {number} curse cards earns nothing."),
    "holds_penalties": N_("Against {move}: a trick with one of your curse cards costs {number}."),
    "needs_blessings": N_("Against {move}: it needs a blessed trick, and you hold no blessing card."),
    "holds_low_cards": N_("For {move}: you hold a 5 or lower in each of your suits, to duck with."),
    "holds_joker": N_("For {move}: your joker gets you out of one trick that you do not want."),
    "forced": N_("{move} is the only card that you may play."),
    "same": N_("It makes no difference whether you play {move} or another card: none in play lies between them."),
    "no_bonus": N_("{move} does as well as any: in this game an exact bid earns no bonus."),
}
"""What follows from the view for certain."""

FINDINGS = {
    "own_bid": N_("After {move} you make your bid {often}."),
    "own_points": N_("With {move} you average {amount} points from here on."),
    "rivals_bid": N_("After {move}, {name} makes their bid {often}."),
    "rivals_scores": N_("After {move} your rivals score {amount} each, on average."),
    "safer": N_("{move} is safer for your own bid ({chance} against {other_chance}), but gains less."),
    "safer_as_good": N_("{move} is about as good, and safer for your own bid ({chance} against {other_chance})."),
    "takes_now": N_("{move} takes this trick {often}."),
    "for_points": N_("{move} plays for points."),
    "limits_loss": N_("{move} limits your loss."),
    "little_left": N_("With {move} there is little left to gain."),
    "against_bid": N_("{move} plays against {name}'s bid."),
    "against_rivals": N_("{move} keeps your rivals' scores down."),
    "close": N_("It makes little difference whether you play {move} or another card."),
    "wins_game": N_("{move} gains less this round, but is as good for winning the game."),
    "counts_on": N_("{move} ({chance} chance) counts on {count}."),
    "counts_on_nothing": N_("{move} ({chance} chance) means losing every trick that counts."),
    "unsure_card": N_("With {move}, {card} is the least sure: it brings points {often}."),
    "only_card": N_("With {move}, {card} brings points {often}."),
    "dangerous_card": N_("With {move}, {card} may take a trick too many."),
    "dangerous_suit": N_("With {move}, your {suit} may take a trick too many."),
    "too_low": N_("{move} ({chance} chance) is too low."),
    "too_high": N_("{move} ({chance} chance) is too high."),
    "fewer_points": N_("{move} ({chance} chance) brings {amount} points fewer."),
    "safer_fewer_points": N_("{move} ({chance} chance) is safer, but brings {amount} points fewer."),
    "more_for_rivals": N_("{move} ({chance} chance) leaves each rival {amount} points more."),
    "safer_more_for_rivals": N_("{move} ({chance} chance) is safer, but leaves each rival {amount} points more."),
    "as_good": N_("{move} ({chance} chance) is about as good."),
}
"""What the rollouts show."""

CAUSES = {
    "over": N_("you go over more often"),
    "over_now": N_("this trick more often puts you over"),
    "over_later": N_("{card} more often puts you over"),
    "over_in_suit": N_("your {suit} more often put you over"),
    "over_kept": N_("you are left with {card}, which more often puts you over"),
    "short": N_("you fall short more often"),
    "misses_now": N_("this trick brings you points less often"),
    "misses_later": N_("{card} brings points less often"),
    "spent": N_("it brings points more often if you keep it"),
    "penalty_now": N_("this trick costs you points more often"),
    "penalty_later": N_("{card} more often takes a cursed trick, which costs points"),
    "rival_over": N_("{name} goes over more often"),
    "rival_short": N_("{name} falls short more often"),
    "rival_makes_bid": N_("{name} makes their bid more often"),
    "rival_takes_more": N_("{name} takes more points"),
    "card_over": N_("{card} often puts you over"),
    "suit_over": N_("your {suit} often put you over"),
    "mostly_short": N_("you mostly fall short"),
    "lost": N_("your own bid is lost"),
    "nearly_lost": N_("your own bid is as good as lost"),
    "no_bonus": N_("an exact bid earns no bonus"),
}
"""How a finding comes about. It follows the finding, after a colon."""


class Reason(Struct, frozen=True):
    """One sentence about a move: a key of `FACTS` or `FINDINGS`, and the values for its blanks."""

    kind: str
    move: BidOrCard
    card: Card | None = None
    suit: Suit | None = None
    seat: int | None = None
    number: int | None = None
    figure: float = 0
    """The chance, from 0 to 1, or the number of points that a finding is about."""
    other_figure: float | None = None
    """The same figure for the move that this one is compared with."""
    chance: float = 0
    """The chance of making the bid."""
    count: tuple[tuple[Card, int], ...] = ()
    """The cards that a bid counts on, with their points. Those add up to the bid."""
    cause: str = ""
    """A key of `CAUSES`."""
    spare: bool = False
    """Where room is short, it is the first to be left out."""


def move_name(move: BidOrCard) -> str:
    return card_name(move) if isinstance(move, Card) else _("bid {bid}").format(bid=move)


def sentence(reason: Reason, names: Sequence[str]) -> str:
    """Word a reason in the reader's language. `names` go by seat."""
    template = _((FACTS | FINDINGS)[reason.kind])
    if reason.cause:
        template = f"{template.removesuffix('.')}: {_(CAUSES[reason.cause])}."
    text = template.format(
        move=move_name(reason.move),
        card=card_name(reason.card) if reason.card else "",
        suit=suit_name(reason.suit) if reason.suit else "",
        name="" if reason.seat is None else names[reason.seat],
        number=reason.number,
        often=_how_often(reason.figure, reason.other_figure),
        amount=_amount(reason.figure, reason.other_figure),
        chance=percent(reason.chance),
        other_chance=percent(reason.other_figure or 0),
        count=counted_cards(reason),
    )
    return text if template.startswith("{name}") else text[0].upper() + text[1:]


def counted_cards(reason: Reason) -> str:
    return listed([f"{card_name(card)} ({points})" for card, points in reason.count])


def _amount(points: float, other: float | None) -> str:
    """Give one decimal, or two if one would hide how it differs from the `other`."""
    decimals = 2 if other is not None and round(points, 1) == round(other, 1) else 1
    return with_own_decimals(f"{round(points, decimals) + 0:.{decimals}f}")


def _how_often(chance: float, other: float | None) -> str:
    """Say a chance in tenths, unless those would blur how it differs from the `other`."""
    tenths = round(10 * chance)
    if other is not None and abs(tenths - round(10 * other)) < 2:
        return _("{percent} of the time").format(percent=percent(chance))
    words = {0: _("less than 1 time in 20"), 1: _("1 time in 10"), 10: _("nearly every time")}
    return words.get(tenths) or _("{count} times in 10").format(count=tenths)
