import json
import shutil
from pathlib import Path

import pytest

from zv.game.rules import RULES, Rules
from zv.store.profile.browsers import BrowserSettings
from zv.store.profile.settings import Settings, SettingsFile

RELEASED = Path(__file__).parents[2] / "compat" / "v1" / "settings.json"


def written(folder, data):
    (folder / "settings.json").write_bytes(data)
    return SettingsFile(folder)


def test_the_released_file_opens_whole(tmp_path):
    shutil.copy(RELEASED, tmp_path)
    file = SettingsFile(tmp_path)
    assert file.fault is None
    assert file.current == Settings(
        name="Daniëlle",
        language="nl",
        theme="light",
        four_colours=True,
        ascii=True,
        animations=False,
        bell=False,
        auto_play=True,
        hand_order="omens",
        bots=5,
        level="expert",
        rules=Rules(target=50),
        house_rules={"Kerst": Rules(joker="each", curse_points=-2)},
    )


def test_two_apps_keep_each_others_changes_and_unknown_keys(tmp_path):
    one, other = written(tmp_path, b'{"version": 1, "later": 7}'), SettingsFile(tmp_path)
    assert one.change(name="Anna") is other.change(house_rules={"Kerst": Rules(rounds=9)}) is None
    assert SettingsFile(tmp_path).current == Settings(name="Anna", house_rules={"Kerst": Rules(rounds=9)})
    assert json.loads(one.path.read_text())["later"] == 7


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_hand_edited_file_is_read_as_meant(tmp_path, encoding):
    file = written(tmp_path, '{\r\n"name": " Zoë ", "theme": "Light", "bell": "false", "bots": "4"}'.encode(encoding))
    assert (file.current, file.fault) == (Settings(name="Zoë", theme="light", bell=False, bots=4), None)


@pytest.mark.parametrize(
    ("data", "code", "kept"),
    [
        (b'{"name": "Anna",', "settings_damaged", Settings()),
        (b"\xff\x00\x01", "settings_damaged", Settings()),
        (b"[]", "settings_damaged", Settings()),
        (b'{"name": "Anna", "theme": "pink", "bots": 9}', "settings_wrong", Settings(name="Anna")),
        (b'{"house_rules": {"A": {"rounds": 0}, "B": {}}}', "settings_wrong", Settings(house_rules={"B": Rules()})),
    ],
)
def test_a_faulty_file_is_reported_and_copied_before_it_is_replaced(tmp_path, data, code, kept):
    file = written(tmp_path, data)
    assert (file.fault.code, file.current, file.path.read_bytes()) == (code, kept, data)
    told = file.change(bell=False)
    assert Path(told.details["path"]).read_bytes() == data
    assert (SettingsFile(tmp_path).current, SettingsFile(tmp_path).fault) == (file.current, None)


@pytest.mark.parametrize("settings_in", [SettingsFile, lambda folder: BrowserSettings(folder, "phone")])
def test_a_later_rule_is_written_only_when_it_is_chosen(tmp_path, monkeypatch, settings_in):
    """An earlier release would refuse its key. Here `target` stands for such a rule."""
    monkeypatch.setattr("zv.game.rules._FIRST_RELEASE", [key for key in RULES if key != "target"])
    settings_in(tmp_path).change(rules=Rules(rounds=9), house_rules={"Kort": Rules(), "Lang": Rules(target=99)})
    [path] = tmp_path.rglob("*.json")
    for _ in range(2):
        stored = json.loads(path.read_text())
        assert ["target" in rules for rules in (stored["rules"], *stored["house_rules"].values())] == [
            False,
            False,
            True,
        ]
        assert settings_in(tmp_path).change(bell=False) is None


def test_a_browsers_file_with_impossible_rules_is_set_aside_and_its_next_change_is_saved(tmp_path):
    BrowserSettings(tmp_path, "phone").change(rules=Rules(rounds=9))
    [path] = tmp_path.rglob("*.json")
    path.write_bytes(damaged := path.read_bytes().replace(b'"rounds":9', b'"rounds":-9'))
    settings = BrowserSettings(tmp_path, "phone")
    assert settings.fault.code == "file_set_aside"
    assert Path(settings.fault.details["path"]).read_bytes() == damaged
    assert settings.change(bell=False) is None
    assert not BrowserSettings(tmp_path, "phone").current.bell


def test_a_newer_file_is_never_written(tmp_path):
    file = written(tmp_path, data := b'{"version": 2, "name": "Anna"}')
    assert file.change(bell=False).code == "settings_too_new"
    assert (file.current, file.path.read_bytes()) == (Settings(name="Anna", bell=False), data)


def test_a_folder_that_cannot_be_made_stops_nothing(tmp_path):
    (tmp_path / "file").touch()
    file = SettingsFile(tmp_path / "file" / "zv")
    assert (file.change(name="Anna").code, file.current.name) == ("cannot_write", "Anna")


def test_each_speed_of_the_bots_has_a_pace_of_its_own_and_none_is_zero():
    slow, normal, fast = (Settings(bot_speed=speed).pace for speed in ("slow", "normal", "fast"))
    assert slow > normal > fast > 0
