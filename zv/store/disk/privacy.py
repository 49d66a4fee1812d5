"""Keeping a file from the other users of this machine."""

import sys
from pathlib import Path


def make_private(path: Path) -> None:
    """Make the file if it is not there. A disk that knows no owners, such as a USB stick, keeps nobody out."""
    path.touch(0o600)
    if sys.platform == "win32":
        _admit_only_this_user(path)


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
