"""Where files live, and how one is written without ever being half there."""

import os
import re
import sys
import time
from itertools import count
from pathlib import Path

from zv.game.refusal import Refusal
from zv.words.paths import typed_path

_NETWORK_SYSTEMS = (
    r"nfs\d?|cifs|smb\w*|afs|afpfs|webdav|davfs|9p|ceph|lustre|vboxsf|fuse\.(sshfs|rclone|glusterfs|gvfsd-fuse)"
)
_WINDOWS_REMOTE_DRIVE = 4


def data_folder() -> Path:
    """The folder of the database, the certificate and the logins."""
    return _home() or _platform_folder("user_data_path")


def settings_folder() -> Path:
    return _home() or _platform_folder("user_config_path")


def write_atomically(path: Path, data: bytes, *, private: bool = False) -> None:
    """Replace a file in one step, making its folder if need be. Only its owner can read a `private` file."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        handle, draft = _new_draft(path.parent)
        try:
            with os.fdopen(handle, "wb") as file:
                if private:
                    make_private(draft)
                file.write(data)
                file.flush()
                os.fsync(handle)
            draft.chmod(0o600 if private else 0o644)
            _replace(draft, path)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise Refusal("cannot_write", path=str(path), cause=error.strerror) from None


def make_private(path: Path) -> None:
    """Make the file if it is not there. A disk that knows no owners, such as a USB stick, keeps nobody out."""
    path.touch(0o600)
    if sys.platform == "win32":
        _admit_only_this_user(path)


def check_folder(folder: Path) -> None:
    """Raise `OSError` unless a file can be made there."""
    handle, draft = _new_draft(folder)
    os.close(handle)
    draft.unlink()


def unused_path(path: Path) -> Path:
    """The path itself, or with a number after it."""
    paths = (path.with_name(path.name + f"-{number}" * (number > 1)) for number in count(1))
    return next(path for path in paths if not os.path.lexists(path))


def is_on_network(folder: Path) -> bool:
    """SQLite's log needs memory that all its users share, which a network folder cannot give."""
    folder = Path(os.path.realpath(folder))
    if sys.platform == "win32":
        return bool(ctypes.windll.kernel32.GetDriveTypeW(folder.anchor) == _WINDOWS_REMOTE_DRIVE)
    systems = dict(re.findall(r" on (/.*?) (?:type |\()([\w.-]+)", _mounts()))
    nearest = next((systems[path.as_posix()] for path in (folder, *folder.parents) if path.as_posix() in systems), "")
    return bool(re.fullmatch(_NETWORK_SYSTEMS, nearest))


def _mounts() -> str:
    import subprocess

    try:
        return subprocess.run(
            ["mount"], capture_output=True, text=True, errors="replace", timeout=5, check=False
        ).stdout
    except (OSError, subprocess.TimeoutExpired):
        return ""


def _new_draft(folder: Path) -> tuple[int, Path]:
    """Not by `tempfile`, which on Windows tries a folder that it may not write to two billion times."""
    draft = folder / f".zv-{os.urandom(8).hex()}"
    return os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_EXCL | getattr(os, "O_BINARY", 0), 0o600), draft


def _replace(draft: Path, path: Path) -> None:
    """Windows refuses while a reader, such as a virus scanner, has the file open."""
    for pause in (0.01, 0.03, 0.1, 0.3, 0.5):
        try:
            draft.replace(path)
            return
        except PermissionError:
            time.sleep(pause)
    draft.replace(path)


def _home() -> Path | None:
    home = os.environ.get("ZV_HOME", "").strip()
    return typed_path(home) if home else None


def _platform_folder(kind: str) -> Path:
    import platformdirs

    folder: Path = getattr(platformdirs, kind)("zv", appauthor=False)
    return folder


if sys.platform == "win32":
    import ctypes
    from ctypes import byref, c_ulong, c_void_p, c_wchar_p

    _OWN_TOKEN, _TOKEN_USER, _ACCESS_LIST = c_void_p(-4), 1, 4

    def _admit_only_this_user(path: Path) -> None:
        """Windows ignores a file's mode. This list admits only the user, the system and administrators."""
        security, free = ctypes.windll.advapi32, ctypes.windll.kernel32.LocalFree
        token, user, descriptor = (c_void_p * 32)(), c_wchar_p(), c_void_p()
        if not security.GetTokenInformation(_OWN_TOKEN, _TOKEN_USER, token, ctypes.sizeof(token), byref(c_ulong())):
            raise ctypes.WinError()
        security.ConvertSidToStringSidW(c_void_p(token[0]), byref(user))
        admitted = f"D:P(A;;FA;;;{user.value})(A;;FA;;;SY)(A;;FA;;;BA)"
        if security.ConvertStringSecurityDescriptorToSecurityDescriptorW(admitted, 1, byref(descriptor), None):
            security.SetFileSecurityW(str(path), _ACCESS_LIST, descriptor)
        free(user)
        free(descriptor)
