"""Writing files safely, also on Windows, and knowing a network folder."""

import os
import re
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from zv.cli import main
from zv.game.refusal import Refusal
from zv.store.disk.files import is_on_network, write_atomically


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


@pytest.mark.skipif(os.name != "nt", reason="only Windows has access lists")
def test_a_private_file_admits_no_other_user(tmp_path):
    import ctypes

    write_atomically(path := tmp_path / "host.pem", b"key", private=True)
    security, descriptor, text = ctypes.windll.advapi32, ctypes.create_string_buffer(4096), ctypes.c_wchar_p()
    assert security.GetFileSecurityW(str(path), 4, descriptor, 4096, ctypes.byref(ctypes.c_ulong()))
    security.ConvertSecurityDescriptorToStringSecurityDescriptorW(descriptor, 1, 4, ctypes.byref(text), None)
    [user] = set(re.findall(r"\(A;.*?;;;(.*?)\)", text.value)) - {"SY", "BA"}
    assert user.startswith("S-1-5-21-") or user == "LA"


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no table of mounts")
def test_a_network_folder_is_known_by_its_nearest_mount(monkeypatch, capsys):
    mounts = (
        "a on / type ext4 (rw)\nb:/x on /far type nfs4 (rw)\nc on /far/own type ext4 (rw)\n//d on /my nas (smbfs, x)"
    )
    monkeypatch.setattr("zv.store.disk.files._mounts", lambda: mounts)
    folders = ("/far/zv", "/my nas/zv", "/far/own/zv", "/farm")
    assert [is_on_network(Path(folder)) for folder in folders] == [True, True, False, False]
    monkeypatch.setenv("ZV_HOME", "/far/zv")
    monkeypatch.setattr("zv.cli.doctor._trouble_with", lambda folder: "")
    main(["doctor"])
    assert "in a network folder" in capsys.readouterr().out


def test_a_replace_is_tried_again_while_a_reader_has_the_file(tmp_path, monkeypatch):
    refusals, replace = [PermissionError()] * 2, Path.replace

    def as_on_windows(draft, path):
        if refusals:
            raise refusals.pop()
        replace(draft, path)

    monkeypatch.setattr(Path, "replace", as_on_windows)
    write_atomically(tmp_path / "file", b"new")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"new"]
