"""A table's rules in words: the name of its game, how it differs, how long it takes, and how to play it."""

from collections.abc import Iterator, Mapping

from msgspec.structs import asdict

from zv.controller.text.narration import points
from zv.game.presets import PRESETS, preset_of
from zv.game.rules import DEFAULTS, RULES, Rules
from zv.words.cards import BLESSING, CURSE
from zv.words.language import N_, _, ngettext

PRESET_NAMES = {
    "standard": N_("Standard game"),
    "long": N_("Long game"),
    "to-50": N_("To 50 points"),
    "no-joker": N_("No joker"),
    "joker-each": N_("A joker each"),
    "random-hands": N_("Random hands"),
    "omen-cards": N_("Just two cards"),
    "costly-curse": N_("Costly curse"),
}


def game_name(rules: Rules, players: int, house_rules: Mapping[str, Rules]) -> str:
    own = next((name for name, saved in house_rules.items() if saved == rules), None)
    preset = next((name for name, preset in PRESETS.items() if preset == rules), None) or preset_of(rules, players)
    return _(PRESET_NAMES[preset]) if preset else own or _("Own rules")


def differences(rules: Rules) -> str:
    """How these rules differ from the standard game."""
    changed = [(RULES[key], value) for key, value in asdict(rules).items() if value != DEFAULTS[key]]
    parts = [_(rule.words[value].summary) for rule, value in changed if isinstance(value, str)]
    for rule, value in changed:
        if isinstance(value, int):
            summary = _(rule.summary) if isinstance(rule.summary, str) else ngettext(*rule.summary, value)
            parts.append(summary.format(value=value))
    return ", ".join(parts) or _("everyone deals once")


def duration(rules: Rules, players: int) -> str:
    """A guess, from 3 s a card, 45 s for a round's bids and score, and 5.5 points a round for the leader."""
    sizes = rules.hand_sizes(players)
    cards = {"dealer": 8, "random": (sizes[0] + sizes[-1]) // 2}.get(str(rules.cards)) or int(rules.cards)
    rounds = rules.rounds or (min(100, max(1, rules.target / 5.5)) if rules.target else players)
    minutes = rounds * (cards * players * 3 + 45) / 60
    return _("about {minutes} min").format(minutes=max(1, round(minutes)) if minutes < 10 else 5 * round(minutes / 5))


def summary(rules: Rules, players: int) -> str:
    text = differences(rules)
    return f"{text[0].upper()}{text[1:]}; {duration(rules, players)}."


def chapters(rules: Rules) -> Iterator[tuple[str, str]]:
    """The rules of one table, as headings with their text."""
    aim = _(
        "Bid how many points you will take: points, not tricks. The points that you take always count, "
        "and if they are exactly your bid you get {bonus} more. A bid of 0 counts too."
    )
    yield _("The aim"), aim.format(bonus=rules.exact_bonus)
    yield _("What a trick is worth"), "\n".join(trick_values(rules))
    playing = _(
        "Follow the suit that was led if you can; otherwise play any card. The highest card of the asked suit "
        "takes the trick, and its player leads next. The ace is high, and there is no trump."
    )
    yield _("Playing"), playing
    if rules.joker != "none":
        yield _("The joker"), " ".join(_joker(rules))
    yield _("Dealing and bidding"), " ".join(_dealing(rules))
    if rules.target:
        end = _("The game ends after the round in which someone reaches {target}.").format(target=rules.target)
    elif rules.rounds:
        words = ngettext("The game has {count} round.", "The game has {count} rounds.", rules.rounds)
        end = words.format(count=rules.rounds)
    else:
        end = _("The game ends when everyone has dealt once.")
    yield _("The end"), f"{end} {_('The highest total wins; equal totals share the win.')}"


def trick_values(rules: Rules) -> Iterator[str]:
    no_joker = rules.joker == "none"
    if rules.omens == "suits":
        yield _("Two open cards give the blessing suit and the curse suit.")
        cursed = _("with a card of the curse suit") if no_joker else _("with a card of the curse suit or a joker")
        blessed = _("otherwise, with a card of the blessing suit")
    else:
        yield _("The two open cards are in someone's hand: the blessing card and the curse card.")
        cursed = _("with the curse card") if no_joker else _("with the curse card or a joker")
        blessed = _("otherwise, with the blessing card")
    yield f"{CURSE} {points(rules.curse_points)}: {cursed}"
    yield f"{BLESSING} {points(rules.blessing_points)}: {blessed}"
    yield f"· {points(1)}: {_('any other trick')}"
    if rules.omens == "suits" and rules.same_suit == "curse":
        yield _("If both open cards have one suit, it is cursed and nothing is blessed.")


def _joker(rules: Rules) -> Iterator[str]:
    yield {
        "dealt": _("One player holds the joker."),
        "deck": _("The deck has one joker, which may stay undealt."),
        "each": _("Every player holds a joker."),
    }[rules.joker]
    yield _(
        "You may always play it, also when you could follow suit. It curses the trick, and loses to the asked suit."
    )
    if rules.joker_lead == "curse" and rules.omens == "suits":
        yield _("Led, it asks for the curse suit, and takes the trick only if nobody plays that.")
    else:
        yield _("After a led joker, the first ordinary card sets the suit.")


def _dealing(rules: Rules) -> Iterator[str]:
    if isinstance(rules.cards, int):
        yield _("Everyone gets {cards} cards.").format(cards=rules.cards)
    elif rules.cards == "random":
        yield _("The number of cards is drawn each round.")
    else:
        yield _("The dealer chooses the number of cards.")
    if rules.bidding == "open":
        yield _("Players bid in turn, starting left of the dealer.")
    else:
        yield _("Everyone bids at once, in secret.")
    yield _("The player left of the dealer leads. After each round the deal passes to the left.")
