import json
import statistics
import sys

import pytest

from zv.cli import main
from zv.game.record import final_state
from zv.store.games.record_files import load_record


@pytest.fixture
def arena(capsys):
    def run(words, *more):
        assert main(["arena", "--jobs", "1", *words.split(), *map(str, more)]) == 0
        out, err = capsys.readouterr()
        assert err == ""
        return json.loads(out) if "--json" in words else out

    return run


def saved(folder):
    return [load_record(file) for file in folder.iterdir()]


def test_every_figure_equals_one_worked_out_from_the_saved_games(arena, tmp_path):
    result = arena("easy zero Zero --games 10 --seed 3 --json --rule rounds=2 --save", tmp_path)
    turns = {}
    for record in saved(tmp_path):
        turns.setdefault(tuple(played.hands for played in record.rounds), []).append(record)
    assert (result["games"], [len(turn) for turn in turns.values()]) == (12, [3] * 4)
    assert [bot["name"] for bot in result["bots"]] == ["easy", "zero", "zero"]

    for name, figures in zip(["easy", "zero 1", "zero 2"], result["bots"], strict=True):
        seated = [[(final_state(game), game.players.index(name)) for game in turn] for turn in turns.values()]
        assert all(sorted(seat for _, seat in turn) == [0, 1, 2] for turn in seated)
        games = [game for turn in seated for game in turn]
        scores = [sum(state.totals[seat] for state, seat in turn) / 6 for turn in seated]
        margins = [sum(1.5 * state.totals[seat] - sum(state.totals) / 2 for state, seat in turn) / 6 for turn in seated]
        assert figures | {"name": 0} == pytest.approx(
            {
                "name": 0,
                "score_per_round": statistics.mean(scores),
                "error": statistics.stdev(scores) / 2,
                "margin": statistics.mean(margins),
                "margin_error": statistics.stdev(margins) / 2,
                "exact_rate": sum(row.bids[n] == row.points[n] for state, n in games for row in state.sheet) / 24,
                "win_rate": sum(seat in state.winners for state, seat in games) / 12,
            }
        )


def test_luck_cancels_between_equal_bots(arena):
    result = arena("zero zero zero zero --games 8 --json --rule target=15")
    assert {(bot["margin"], bot["margin_error"]) for bot in result["bots"]} == {(0, 0)}


def test_a_seed_repeats_a_result_on_any_number_of_cores(arena):
    words = "random easy zero --games 9 --json --rule rounds=1 --seed"
    assert arena(words, 1) == arena(words, 1, "--jobs", 2) != arena(words, 2) | {"seed": 1}


def test_a_seed_gives_the_same_deals_to_other_bots(arena, tmp_path):
    for bots in ("random random random", "zero zero easy"):
        arena(f"{bots} --games 3 --seed 1 --save", tmp_path / bots)
    deals = {tuple(played.hands for played in game.rounds) for folder in tmp_path.iterdir() for game in saved(folder)}
    assert len(deals) == 1


def test_the_table_has_error_bars_once_there_are_two_deals(arena):
    assert [line.count("±") for line in arena("zero zero random --games 6").splitlines()[:4]] == [0, 2, 2, 2]
    assert arena("zero zero random --games 1 --json")["bots"][0]["error"] is None


def test_a_terminal_gets_a_progress_bar_that_is_wiped(capsys, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    monkeypatch.setenv("TERM", "xterm")
    main(["arena", "zero", "zero", "zero", "--games", "3", "--json"])
    out, err = capsys.readouterr()
    assert json.loads(out)["games"] == 3
    assert "0/3 games" in err
    assert err.endswith("\x1b[2K"), "the line is erased"


@pytest.mark.parametrize(
    ("words", "sentence"),
    [
        ("zero zero", "name 3 to 6 bots"),
        ("zero zero hard", "There is no bot 'hard'"),
        ("zero zero zero --games 0", "not a whole number"),
        ("zero zero zero zero --rule cards=17", "17"),
    ],
)
def test_wrong_usage(words, sentence, capsys):
    with pytest.raises(SystemExit, match="2"):
        main(["arena", *words.split()])
    assert sentence in capsys.readouterr().err


def test_what_a_bot_prints_stays_out_of_the_json(monkeypatch, capsys):
    monkeypatch.setattr("zv.bots.heuristic.simple.ZeroBot.bid", lambda *_: print("thinking") or 0)
    main(["arena", "zero", "zero", "zero", "--games", "3", "--json"])
    out, err = capsys.readouterr()
    assert (json.loads(out)["games"], "thinking" in err) == (3, True)


@pytest.mark.parametrize(("fault", "sentence"), [("1 // 0", "Faulty failed in bid"), ("os._exit(1)", "--jobs 1")])
def test_a_bot_that_fails_in_another_process_gets_a_sentence(fault, sentence, tmp_path, monkeypatch, capfd):
    source = f"import os, zv\nclass Faulty(zv.Bot):\n def bid(self, view): {fault}\n def play(self, view): pass"
    (tmp_path / "faulty.py").write_text(source)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path.copy())
    assert main(["arena", "faulty:Faulty", "zero", "zero", "--jobs", "2"]) == 1
    del sys.modules["faulty"]
    [line] = capfd.readouterr().err.splitlines()
    assert sentence in line


def test_a_seeded_game_keeps_the_id_that_3217ba5_gave_it(arena, tmp_path):
    arena("zero zero zero --games 3 --seed 1 --rule rounds=1 --json --save", tmp_path)
    assert min(record.id for record in saved(tmp_path)) == "1fe79c0f284654b19e325ef79623d155"
