"""Made-up score sheets whose games are known: plain ones, and ones dressed up with extra rows and columns.

`python -m tests.store.spreadsheets.made_up 2000` prints how that many sheets of each kind are read.
"""

import csv
import sys
import tempfile
from collections import Counter
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cache
from itertools import accumulate
from pathlib import Path
from random import Random
from statistics import mean

from zv.arena import Match, play_rotation
from zv.game.record import final_state
from zv.game.refusal import Refusal
from zv.game.rules import Rules
from zv.store.spreadsheets.parse import read_spreadsheet

NAMES = ["Anna", "Bram", "Cees", "Daan", "Eva", "Fien", "Gijs", "Jan B.", "Zoë", "Mo", "Oma Riet", "Sem", "Tess"]
WORDS = ["Tot.", "Gemiddeld", "avond", "Σ", "Samen", "Avg", "Qux", "Pot", "Reeks", "Gem.", "Alles", "xyz", "Index", ""]
REMARKS = ["", "", "spannend", "eindstand", "bij Anna", "2e keer", "zaal 3", "total", 'een "goed" potje', "20:15"]


@dataclass
class KnownSheet:
    cells: list[list]
    """The headings, and the rows under them."""
    games: list[dict[str, int]]
    names: list[str]
    labels: int
    """How many columns stand before the players."""


@cache
def real_rounds(players, deals):
    """Rows of the score sheets of bots, with 4 to 8 cards each."""
    matches = [Match(("normal",) * players, Rules(cards=cards, rounds=deals), 1, True) for cards in range(4, 9)]
    return [row for match in matches for row in final_state(play_rotation(match, 0).records[0]).sheet]


def real_game(chance, players, rounds, deals):
    """For each round, each player's bid, points and score."""
    rows = chance.choices(real_rounds(players, deals), k=rounds)
    return [chance.sample(list(zip(row.bids, row.points, row.scores, strict=True)), players) for row in rows]


def sheet_of_totals(chance, games, deals=2):
    """A row for each game. Games have 3 to 12 rounds, and on one sheet in three not everyone plays each time."""
    names = chance.sample(NAMES, chance.randint(3, 6))
    labels = chance.choice([[], ["datum"], ["datum"], ["potje"], ["date", "game"]])
    rounds, has_absent = chance.randint(3, 12), chance.random() < 1 / 3
    sheet = KnownSheet([[*labels, *names]], [], names, len(labels))
    day = date(2024, 1, 5)
    for number in range(1, games + 1):
        present = chance.sample(names, chance.randint(3, len(names))) if has_absent else names
        seats = zip(*real_game(chance, len(present), rounds, deals), strict=True)
        totals = {name: sum(score for _, _, score in seat) for name, seat in zip(present, seats, strict=True)}
        day += timedelta(chance.choice([0, 7]))
        own = [day.isoformat() if label.startswith("dat") else number for label in labels]
        sheet.cells.append([*own, *(totals.get(name, "") for name in names)])
        sheet.games.append(totals)
    return sheet


def sheet_of_rounds(chance, rounds, deals=2):
    """A row for each round of one game."""
    names = chance.sample(NAMES, chance.randint(3, 6))
    labels = chance.choice([[], ["ronde"], ["ronde"]])
    game = real_game(chance, len(names), rounds, deals)
    cells = [[*labels, *(f"{name} {word}" for name in names for word in ("bod", "gehaald"))]]
    cells += [[*[number][: len(labels)], *(n for seat in row for n in seat[:2])] for number, row in enumerate(game, 1)]
    totals = {name: sum(row[seat][2] for row in game) for seat, name in enumerate(names)}
    return KnownSheet(cells, [totals], names, len(labels))


def _rounded(chance):
    digits = chance.choice([0, 1, 2, 9])
    return lambda numbers: round(mean(numbers), digits or None)


def _extra_column(chance, games):
    scores, start = [list(game.values()) for game in games], chance.choice([1, 1, 8, 31])
    return chance.choice(
        [
            [sum(row) for row in scores],
            [sum(row) for row in scores],
            list(map(_rounded(chance), scores)),
            [max(row) for row in scores],
            [len(row) for row in scores],
            list(range(start, start + len(games))),
            list(range(start, start + len(games))),
            [2024 + place * 2 // len(games) for place in range(len(games))],
            [chance.choice(REMARKS) for _ in games],
            [""] * len(games),
            list(accumulate(sum(row) for row in scores)) if len(games) >= 8 else [10] * len(games),
        ]
    )


def _summary(function, rows):
    columns = [[cell for cell in column if not isinstance(cell, str)] for column in zip(*rows, strict=True)]
    return [function(numbers) if numbers else "" for numbers in columns]


def dressed_up(chance, sheet):
    """Add up to three columns and three rows to a sheet of totals, anywhere and under any heading."""
    rows = [list(row) for row in sheet.cells]
    is_player = [place >= sheet.labels for place in range(len(rows[0]))]
    is_label = [not player for player in is_player]
    for heading in chance.sample(WORDS, chance.randint(0, 3)):
        place = chance.choice([0, len(is_player), len(is_player), chance.randint(0, len(is_player))])
        for row, cell in zip(rows, [heading, *_extra_column(chance, sheet.games)], strict=True):
            row.insert(place, cell)
        is_player.insert(place, False)
        is_label.insert(place, False)
    headings, *games = rows
    body, has_bare_summary = list(games), False
    for _ in range(chance.randint(0, 3)):
        kind = chance.choice(["summary", "summary", "subtotal", "blank", "remark"])
        place = chance.randint(min(2, len(games)), len(games))
        if kind in ("blank", "remark"):
            body.insert(place, [chance.choice(REMARKS) if kind == "remark" else ""])
            continue
        label = chance.choice(WORDS) if not is_player[0] else ""
        if not label and not sheet.labels:  # Summaries that nothing sets apart can hide each other.
            if has_bare_summary:
                continue
            has_bare_summary = True
        functions = [sum, _rounded(chance), sum, max][: 4 if label else 2 if kind == "summary" else 1]
        row = _summary(chance.choice(functions), games if kind == "summary" else games[:place])
        keeps_extras = chance.random() < 0.5
        row = [cell if is_player[at] or (keeps_extras and not is_label[at]) else "" for at, cell in enumerate(row)]
        row[is_label.index(True) if any(is_label) else 0] = label if not is_player[0] else row[0]
        if kind == "summary":
            body.insert(chance.choice([0, len(body), len(body)]), row)
        else:
            body.insert(next(at for at, other in enumerate(body) if other is games[place - 1]) + 1, row)
    titles = chance.choice([[], [], [["Kaartclub 2024"]], [["Stand", "", 2024], []]])
    return KnownSheet([*titles, headings, *body], sheet.games, sheet.names, sheet.labels)


def save(sheet, path):
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, delimiter=";").writerows(sheet.cells)
    return path


def outcome(sheet, path, members=()):
    """Say how a sheet is read: `right`, `doubted`, `refused` or `misread`."""
    try:
        reading = read_spreadsheet(save(sheet, path), bonus=5, members=members)
    except Refusal:
        return "refused"
    if reading.doubts:
        return "doubted"
    games = [dict(zip(one.game.players, one.game.totals, strict=True)) for one in reading.games]
    return "right" if games == sheet.games else "misread"


def main(count):
    kinds = {
        "totals": lambda chance, size: sheet_of_totals(chance, size, 40),
        "rounds": lambda chance, size: sheet_of_rounds(chance, size, 40),
        "dressed up": lambda chance, size: dressed_up(chance, sheet_of_totals(chance, size, 40)),
    }
    with tempfile.TemporaryDirectory() as folder:
        for kind, make in kinds.items():
            for least, most in ((1, 1), (2, 2), (3, 5), (6, 30)):
                for are_members in (False, True):
                    outcomes = Counter()
                    for seed in range(count):
                        chance = Random(f"{kind} {least} {seed}")
                        sheet = make(chance, chance.randint(least, most))
                        outcomes[outcome(sheet, Path(folder, "sheet.csv"), sheet.names if are_members else ())] += 1
                    figures = ", ".join(
                        f"{outcomes[name]} {name}" for name in ("right", "doubted", "refused", "misread")
                    )
                    print(f"{kind}, {least} to {most} rows, {'members' if are_members else 'new names'}: {figures}")


if __name__ == "__main__":
    main(int(sys.argv[1]))
