"""What Windows does differently with files."""

import os
import re
from types import SimpleNamespace

import pytest

from zv.game.refusal import Refusal
from zv.store.db.database import file_uri
from zv.store.disk.files import write_atomically


def test_a_file_is_replaced_once_its_reader_lets_go(tmp_path, monkeypatch):
    write_atomically(tmp_path / "file", b"old")
    with (tmp_path / "file").open("rb") as reader:
        monkeypatch.setattr("zv.store.disk.files.time", SimpleNamespace(sleep=lambda _: reader.close()))
        write_atomically(tmp_path / "file", b"new")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"new"]


def test_a_folder_that_refuses_is_asked_once(tmp_path, monkeypatch):
    asked = []

    def refuse(path, *_):
        asked.append(path)
        raise PermissionError(13, "Access is denied")

    with monkeypatch.context() as patch, pytest.raises(Refusal, match="cannot_write"):
        patch.setattr(os, "open", refuse)
        write_atomically(tmp_path / "file", b"new")
    assert len(asked) == 1


def test_sqlite_gets_the_server_of_a_share_in_the_path():
    share = SimpleNamespace(absolute=lambda: SimpleNamespace(as_uri=lambda: "file://server/share/zv"))
    assert file_uri(share) == "file:////server/share/zv"


@pytest.mark.skipif(os.name != "nt", reason="only Windows has access lists")
def test_a_private_file_admits_no_other_user(tmp_path):
    import ctypes

    write_atomically(path := tmp_path / "host.pem", b"key", private=True)
    security, descriptor, text = ctypes.windll.advapi32, ctypes.create_string_buffer(4096), ctypes.c_wchar_p()
    assert security.GetFileSecurityW(str(path), 4, descriptor, 4096, ctypes.byref(ctypes.c_ulong()))
    security.ConvertSecurityDescriptorToStringSecurityDescriptorW(descriptor, 1, 4, ctypes.byref(text), None)
    [user] = set(re.findall(r"\(A;.*?;;;(.*?)\)", text.value)) - {"SY", "BA"}
    assert user.startswith("S-1-5-21-") or user == "LA"
