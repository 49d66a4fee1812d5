import os

import pytest

from zv.cli import COMMANDS, main


@pytest.mark.parametrize(
    ("arguments", "status", "said"),
    [
        ("score nowhere.json", 1, "Cannot read nowhere.json"),
        ("score ~nobody-here/game.json", 1, f"nobody-here{os.sep}game.json"),
        ("replay .", 1, "Cannot read ."),
        ("play", 1, "needs a terminal"),
        ("", 1, "needs a terminal"),
        ("join 127.0.0.1", 1, "needs a terminal"),
        ("play --rule joker=two", 2, "It takes: dealt, deck, each, none"),
        ("play --rule jokers", 2, "Write KEY=VALUE"),
        ("play --rule cards=13", 2, "4 players can get 12 cards each at most"),
        ("play --rule rounds=2 --rule target=9", 2, "not both"),
        ("play --players 7", 2, "from 3 to 6"),
        ("play --pace nan", 2, "number of seconds"),
        ("play --name " + "x" * 21, 2, "20 characters at most"),
        ("dance", 2, "invalid choice"),
    ],
)
def test_bad_input_gets_a_sentence(arguments, status, said, capsys):
    try:
        given = main(arguments.split())
    except SystemExit as stop:
        given = stop.code
    assert given == status
    assert said in capsys.readouterr().err


@pytest.mark.parametrize("command", ["", *COMMANDS])
def test_help_and_version_work_everywhere(command, capsys):
    for flag, start in (("--help", f"usage: zv {command}"), ("--version", "zv 1.")):
        with pytest.raises(SystemExit, match="0"):
            main([*command.split(), flag])
        assert capsys.readouterr().out.startswith(start)


@pytest.mark.parametrize(
    "options",
    [("--players", "3", "--bots", "4"), ("--bots", "6", "--rule", "cards=9"), ("--port", "70000"), ("--bind", "a:1")],
)
def test_wrong_options_of_zv_host_are_wrong_usage(zv, options):
    with pytest.raises(SystemExit, match="2"):
        zv("host", "--headless", "--bind", "127.0.0.1", *options)
