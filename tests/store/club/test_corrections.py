"""After any correction, the records are exactly as if it had always been so."""

from random import Random

import pytest

from tests.store.club.sheets import importer, records, take_in
from tests.store.finished_games import played
from zv.game.record import final_state
from zv.game.refusal import Refusal
from zv.store.club import corrections
from zv.store.club.corrections import correcting, full_id, list_games, remove_games, restore_games
from zv.store.club.members import all_members, likely_match, merge_accounts, rename_account, split_account
from zv.store.club.undo import latest_import, undo_import
from zv.store.db.database import opened
from zv.store.ranking import accounts
from zv.store.ranking.ranking import local_ranking
from zv.store.ranking.results import count_game
from zv.store.ranking.seasons import start_season

NAMES = ["Anna", "Bram", "Cees", "Daan", "Eva", "Fien", "Gijs", "Hanna", "Ivo"]
SHEET = "date,Anna,Ana,Bram,Cees\n2025-11-07,12,,18,9\n2025-11-14,,25,7,16\n2025-11-21,31,,14,22\n"


def sheet_of(games):
    names = sorted({name for _, totals in games for name in totals})
    rows = [[day, *(str(totals.get(name, "")) for name in names)] for day, totals in games]
    return "\n".join(",".join(row) for row in [["date", *names], *rows])


def with_seasons(folder):
    with correcting(folder) as db:
        start_season(db, "Spring", "2024-03-01")
        start_season(db, "Autumn", "2024-09-01")
    return folder


def names_of(folder):
    with opened(folder) as db:
        return [member.account.name for member in all_members(db)]


class Club:
    """A real database, beside a plain model of what should count in it."""

    def __init__(self, folder, chance):
        self.folder, self.chance = with_seasons(folder), chance
        self.days = chance.sample([f"2024-{month:02}-{day:02}" for month in range(1, 13) for day in (3, 13, 23)], 36)
        self.games, self.removed, self.imports = {}, set(), []
        self.called, self.merged = {name: name for name in NAMES}, {}

    def today(self, name):
        return self.today(self.merged[name]) if name in self.merged else self.called[name]

    def counting(self):
        games = (pair for pair in sorted(self.games.items()) if pair[0] not in self.removed)
        return [(day, {self.today(name): total for name, total in totals.items()}) for day, totals in games]

    def any_game(self):
        day = self.chance.choice(sorted(self.games))
        return day, list_games(self.folder)[sorted(self.games).index(day)]

    def take_in(self, _db):
        people = [name for name in NAMES if name not in self.merged]
        games = [
            (
                self.days.pop(),
                dict(zip(self.chance.sample(people, 3), self.chance.sample(range(5, 40), 3), strict=True)),
            )
            for _ in range(2)
        ]
        written = [(day, {self.called[name]: total for name, total in totals.items()}) for day, totals in games]
        assert take_in(self.folder, sheet_of(written), f"{len(self.days)}.csv") == ["new", "new"]
        self.games |= dict(games)
        self.imports.append([day for day, _ in games])

    def undo(self, db):
        if len(self.imports) > 1:
            undo_import(db)
            for day in self.imports.pop():
                del self.games[day]

    def remove_or_restore(self, db):
        day, game = self.any_game()
        (restore_games if day in self.removed else remove_games)(db, [game.id])
        self.removed ^= {day}

    def correct(self, db):
        day, game = self.any_game()
        if len(set(game.players)) == 3:
            totals = dict(zip(game.players, self.chance.sample(range(5, 40), 3), strict=True))
            corrections.correct_scores(db, game.id, list(totals.values()))
            self.games[day] = {name: totals[self.today(name)] for name in self.games[day]}

    def rename(self, db):
        name = self.chance.choice([name for name in self.games[min(self.games)] if name not in self.merged] or [None])
        if name:
            self.called[name] = rename_account(db, self.called[name], self.called[name] + "e")

    def merge(self, db):
        gone, kept = self.chance.sample([name for name in NAMES if name not in self.merged], 2)
        if len(self.merged) < 3:
            merge_accounts(db, self.called[gone], self.called[kept])
            self.merged[gone] = kept

    def split(self, db):
        for name in list(self.merged)[:1]:
            split_account(db, self.called[name])
            del self.merged[name]


@pytest.mark.parametrize("seed", range(4))
def test_any_series_of_corrections_equals_a_clean_import(tmp_path, seed):
    chance = Random(seed)
    club = Club(tmp_path / "club", chance)
    with opened(club.folder) as db:
        for name in NAMES:
            accounts.add_account(db, name, "a password's hash")
    steps = [club.take_in, club.undo, club.remove_or_restore, club.correct, club.rename, club.merge, club.split]
    for number, step in enumerate([club.take_in] * 3 + chance.choices(steps, [2, 1, 2, 1, 1, 4, 1], k=16)):
        try:
            with (opened if step == club.take_in else correcting)(club.folder) as db:
                step(db)
        except Refusal as refusal:
            assert refusal.code in ("merge_together", "one_account_twice")
        if number % 3 == 0:
            take_in(clean := with_seasons(tmp_path / str(number)), sheet_of(club.counting()))
            assert records(club.folder) == records(clean), (number, step)


def test_two_who_played_in_one_game_are_not_merged_unless_that_game_is_removed(tmp_path):
    take_in(tmp_path, SHEET)
    with correcting(tmp_path) as db:
        for name, into, code in (
            ("Ana", "Bram", "merge_together"),
            ("Ana", "ANA", "merge_same"),
            ("X", "Ana", "no_acc"),
        ):
            with pytest.raises(Refusal, match=code):
                merge_accounts(db, name, into)
        with pytest.raises(Refusal, match="rename_taken"):
            rename_account(db, "Ana", "anna")
        remove_games(db, [shared := list_games(tmp_path)[1].id])
        merge_accounts(db, "Ana", "Bram")
        with pytest.raises(Refusal, match="one_account_twice"):
            restore_games(db, [shared])


def test_a_merged_account_keeps_its_logins_and_gets_them_back(tmp_path):
    take_in(tmp_path, SHEET)
    with correcting(tmp_path) as db:
        accounts.add_login(db, accounts.register(db, "Annetje", "hash").id, "hash", "token")
        merge_accounts(db, "Annetje", "Anna")
        assert (accounts.account_of_login(db, "token").name, accounts.find_account(db, "Anna").password) == (
            "Anna",
            "hash",
        )
        accounts.add_login(db, accounts.find_account(db, "Anna").id, "hash", "made meanwhile")
        db.execute("UPDATE accounts SET password = 'changed meanwhile' WHERE key = 'anna'")
        split_account(db, "annetje")
        assert accounts.account_of_login(db, "made meanwhile") is None
        assert (accounts.account_of_login(db, "token").name, accounts.find_account(db, "Anna").locked) == (
            "Annetje",
            True,
        )


def test_a_sheet_that_was_mended_in_the_app_changes_nothing_when_it_comes_in_again(tmp_path):
    take_in(tmp_path, SHEET)
    with correcting(tmp_path) as db:
        merge_accounts(db, "Ana", "Anna")
        rename_account(db, "Cees", "Kees")
        first, _, last = list_games(tmp_path)
        corrections.correct_scores(db, first.id, (21, 18, 9))
        corrections.correct_date(db, last.id, "1 mei 2025")
    right = "date,Anna,Bram,Kees\n2025-11-07,21,18,9\n2025-11-14,25,7,16\n2025-05-01,31,14,22\n"
    assert take_in(tmp_path, SHEET) == take_in(tmp_path, right) == ["known"] * 3
    assert [game.earlier for game in importer(tmp_path, SHEET).preview().games] == [
        "Anna 21, Bram 18, Kees 9", "", "2025-05-01: Anna 31, Kees 22, Bram 14"
    ]  # fmt: skip
    [file] = importer(tmp_path, SHEET + "2025-11-28,,3,19,8\n").carry_out().files
    assert [note.details for note in file.notes] == [
        {"name": "Ana", "other": "Anna"},
        {"name": "Cees", "other": "Kees"},
    ]
    take_in(tmp_path / "clean", right + "2025-11-28,3,19,8\n")
    assert records(tmp_path) == records(tmp_path / "clean")


def test_a_game_can_be_given_to_other_players(tmp_path):
    take_in(tmp_path, SHEET)
    with correcting(tmp_path) as db:
        corrections.correct_players(db, list_games(tmp_path)[1].id, ["anna", "Bram", "Daan"])
    assert (list_games(tmp_path)[1].players, names_of(tmp_path)) == (("Anna", "Bram", "Daan"), NAMES[:4])


def test_an_import_is_taken_back_with_its_corrections_and_the_accounts_that_nobody_has_used(tmp_path):
    take_in(tmp_path, SHEET)
    before = records(tmp_path), list_games(tmp_path)
    take_in(
        tmp_path, "date,Anna,Bram,Cees,Daan,Eva\n2025-11-07,21,18,9,,\n2025-11-14,25,7,16,,\n2025-11-28,,,5,19,11\n"
    )
    assert names_of(tmp_path) == NAMES[:5]
    with correcting(tmp_path) as db:
        accounts.set_password(db, accounts.find_account(db, "Eva").id, "hash")
        past = undo_import(db)
    assert (past.added, past.replaced, past.accounts) == (1, 2, ["Daan"])
    assert (records(tmp_path), list_games(tmp_path)) == before
    with correcting(tmp_path) as db:
        undo_import(db)
        with pytest.raises(Refusal, match="nothing_to_undo"):
            undo_import(db)
        assert db.execute("SELECT * FROM history").fetchall() == []
    assert (list_games(tmp_path), names_of(tmp_path)) == ([], ["Eva"])


def test_a_game_is_named_by_a_start_of_its_id(tmp_path):
    take_in(tmp_path, SHEET)
    id = list_games(tmp_path)[0].id
    with opened(tmp_path) as db:
        assert full_id(db, id[:4]) == full_id(db, f" {id}") == id
        for typed, code in ((id[:3], "which_game"), ("", "no_game"), (id + "0", "no_game"), ("%\udc80", "no_game")):
            with pytest.raises(Refusal, match=code):
                full_id(db, typed)


@pytest.mark.parametrize(
    ("name", "match"),
    [("Ana", "Anna"), ("Brma", "Bram"), ("Zoe", "Zoë"), ("Cees de Wit", "Cees"), ("Аnna", "Anna"), ("Wim", None)],
)
def test_the_likely_match_of_a_new_name(name, match):
    assert likely_match(name, ["Anna", "Bram", "Cees", "Zoë", "Tim"]) == match


def test_a_seat_that_is_not_corrected_keeps_its_account(tmp_path):
    take_in(tmp_path, SHEET)
    with correcting(tmp_path) as db:
        merge_accounts(db, "Ana", "Anna")
        corrections.correct_players(db, list_games(tmp_path)[1].id, ["Anna", "Bram", "K → C"])
        split_account(db, "Ana")
    assert list_games(tmp_path)[1].players == ("Ana", "Bram", "K → C")


def test_a_former_name_can_be_freed_for_someone_else(tmp_path):
    take_in(tmp_path, "date,Ana,Bram,Cees\n2025-11-07,12,18,9\n")
    with correcting(tmp_path) as db:
        rename_account(db, "Ana", "Anna")
        assert all_members(db)[0].former == ("Ana",)
    both = importer(tmp_path, "date,Ana,Anna,Cees\n2025-12-05,3,20,11\n", "other.csv")
    assert both.carry_out().files[0].refusal.code == "one_account_twice"
    with correcting(tmp_path) as db:
        split_account(db, "Ana")
    assert both.carry_out().new_names == {"Ana": None}


def test_an_import_is_taken_back_only_as_agreed_and_within_todays_seasons(tmp_path):
    take_in(tmp_path, SHEET)
    with opened(tmp_path) as db:
        first = latest_import(db)
    take_in(tmp_path, SHEET.replace("12,,18", "21,,18"))
    with correcting(tmp_path) as db:
        start_season(db, "Winter", "2025-11-01")
        with pytest.raises(Refusal, match="other_import"):
            undo_import(db, first)
        undo_import(db)
    with correcting(clean := tmp_path / "clean") as db:
        start_season(db, "Winter", "2025-11-01")
    take_in(clean, SHEET)
    assert records(tmp_path) == records(clean)


def test_a_split_gives_both_their_result_in_a_game_that_they_began_before_the_merge(tmp_path):
    take_in(tmp_path, SHEET)
    with correcting(tmp_path) as db:
        seats = [accounts.find_account(db, name).id for name in ("Ana", "Anna", "Bram")]
        merge_accounts(db, "Ana", "Anna")
        count_game(db, record := played(id="a"), final_state(record), seats)
        split_account(db, "Ana")
    assert {row.name: row.games for row in local_ranking(tmp_path)} == {"Ana": 2, "Anna": 3, "Bram": 4, "Cees": 3}
