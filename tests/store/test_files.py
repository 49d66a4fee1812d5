"""What Windows does differently with files."""

import os
from types import SimpleNamespace

import pytest

from zv.game.refusal import Refusal
from zv.store.database import file_uri
from zv.store.files import write_whole


def test_a_file_is_replaced_once_its_reader_lets_go(tmp_path, monkeypatch):
    write_whole(tmp_path / "file", b"old")
    with (tmp_path / "file").open("rb") as reader:
        monkeypatch.setattr("zv.store.files.time", SimpleNamespace(sleep=lambda _: reader.close()))
        write_whole(tmp_path / "file", b"new")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"new"]


def test_a_folder_that_refuses_is_asked_once(tmp_path, monkeypatch):
    asked = []

    def refuse(path, *_):
        asked.append(path)
        raise PermissionError(13, "Access is denied")

    with monkeypatch.context() as patch, pytest.raises(Refusal, match="cannot_write"):
        patch.setattr(os, "open", refuse)
        write_whole(tmp_path / "file", b"new")
    assert len(asked) == 1


def test_sqlite_gets_the_server_of_a_share_in_the_path():
    share = SimpleNamespace(absolute=lambda: SimpleNamespace(as_uri=lambda: "file://server/share/zv"))
    assert file_uri(share) == "file:////server/share/zv"
