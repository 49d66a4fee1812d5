"""Where zv's folders are, and how a file is read, written in one step, and kept from other users."""

import os
import re
import sys
import time
from collections.abc import Iterator
from itertools import count
from pathlib import Path

from zv.game.refusal import Refusal
from zv.words.paths import typed_path

_NETWORK_SYSTEMS = (
    r"nfs\d?|cifs|smb\w*|afs|afpfs|webdav|davfs|9p|ceph|lustre|vboxsf|fuse\.(sshfs|rclone|glusterfs|gvfsd-fuse)"
)
_WINDOWS_REMOTE_DRIVE = 4


def data_folder() -> Path:
    """Return the folder of the database, the certificate and the logins."""
    return _folder("user_data_path")


def settings_folder() -> Path:
    return _folder("user_config_path")


def read_at_most(path: Path, size: int) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(size)
    except OSError as error:
        raise Refusal("cannot_read", path=str(path), cause=error.strerror) from None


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
            move_patiently(draft, path)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise Refusal("cannot_write", path=str(path), cause=error.strerror) from None


def make_private(path: Path) -> None:
    """Keep other users out of a file, making it if need be. A disk without owners (a USB stick) keeps nobody out."""
    path.touch(0o600)
    if sys.platform == "win32":
        _admit_only_this_user(path)


def check_folder(folder: Path) -> None:
    """Raise `OSError` unless a file can be made there."""
    handle, draft = _new_draft(folder)
    os.close(handle)
    draft.unlink()


def numbered(name: str, separator: str = "-") -> Iterator[str]:
    """Yield `name`, `name-2`, `name-3` and so on."""
    return (name if number == 1 else f"{name}{separator}{number}" for number in count(1))


def unused_path(path: Path) -> Path:
    return next(other for other in map(path.with_name, numbered(path.name)) if not os.path.lexists(other))


def unused_file(folder: Path, stem: str, suffix: str) -> Path:
    """Name a file that does not exist yet. Any number goes before the suffix, by which programs know the file."""
    return next(path for name in numbered(stem) if not os.path.lexists(path := folder / f"{name}{suffix}"))


def is_on_network(folder: Path) -> bool:
    """Tell whether a folder is on a network disk, which cannot give SQLite's log the shared memory that it needs."""
    folder = Path(os.path.realpath(folder))
    if sys.platform == "win32":
        return bool(ctypes.windll.kernel32.GetDriveTypeW(folder.anchor) == _WINDOWS_REMOTE_DRIVE)
    systems = dict(re.findall(r" on (/.*?) (?:type |\()([\w.-]+)", _mounts()))
    nearest = next((systems[path.as_posix()] for path in (folder, *folder.parents) if path.as_posix() in systems), "")
    return bool(re.fullmatch(_NETWORK_SYSTEMS, nearest))


def _mounts() -> str:
    import subprocess

    try:
        return subprocess.run(["mount"], capture_output=True, text=True, errors="replace", timeout=5).stdout
    except (OSError, subprocess.TimeoutExpired):
        return ""


def _new_draft(folder: Path) -> tuple[int, Path]:
    """Open a new temporary file. `tempfile` would try an unwritable folder two billion times on Windows."""
    draft = folder / f".zv-{os.urandom(8).hex()}"
    return os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_EXCL | getattr(os, "O_BINARY", 0), 0o600), draft


def move_patiently(source: Path, target: Path) -> None:
    """Move a file or a folder, retrying: Windows refuses while it is open, in a virus scanner or a dying process."""
    for pause in (0.01, 0.03, 0.1, 0.3, 0.5):
        try:
            source.replace(target)
            return
        except PermissionError:
            time.sleep(pause)
    source.replace(target)


def _folder(platformdirs_function: str) -> Path:
    if home := os.environ.get("ZV_HOME", "").strip():
        return typed_path(home)
    import platformdirs

    return Path(getattr(platformdirs, platformdirs_function)("zv", appauthor=False))


if sys.platform == "win32":
    import ctypes
    from ctypes import byref, c_ulong, c_void_p, c_wchar_p

    _OWN_TOKEN = c_void_p(-4)
    _TOKEN_USER = 1
    _ACCESS_LIST = 4

    def _admit_only_this_user(path: Path) -> None:
        """Admit only the user, the system and administrators, by an access list: Windows ignores a file's mode."""
        security = ctypes.windll.advapi32
        token, user, descriptor = (c_void_p * 32)(), c_wchar_p(), c_void_p()
        if not security.GetTokenInformation(_OWN_TOKEN, _TOKEN_USER, token, ctypes.sizeof(token), byref(c_ulong())):
            raise ctypes.WinError()
        security.ConvertSidToStringSidW(c_void_p(token[0]), byref(user))
        admitted = f"D:P(A;;FA;;;{user.value})(A;;FA;;;SY)(A;;FA;;;BA)"
        if security.ConvertStringSecurityDescriptorToSecurityDescriptorW(admitted, 1, byref(descriptor), None):
            security.SetFileSecurityW(str(path), _ACCESS_LIST, descriptor)
        ctypes.windll.kernel32.LocalFree(user)
        ctypes.windll.kernel32.LocalFree(descriptor)
