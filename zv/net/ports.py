"""Getting a port to listen on, and two in a row for a host and its page."""

import errno
import os
import socket
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from zv.game.refusal import Refusal

_LAST_PORT = 65535
_TRIES = 100


class Port:
    """A port on one address of this machine, or on all if `bind` is None. For number 0 the system chooses one."""

    def __init__(self, bind: str | None, number: int) -> None:
        self.bind = bind
        self.number = number
        self._sockets: list[socket.socket] = []

    def reserve(self) -> None:
        """Keep the system from choosing the port for another program. Nobody can connect to it yet."""
        if self._sockets:
            return
        if self.number > _LAST_PORT:
            raise Refusal("cannot_listen", port=self.number, cause=f"> {_LAST_PORT}")
        with self._refusing_faults():
            self._add_socket(socket.AF_INET6 if self.bind and ":" in self.bind else socket.AF_INET)
        self.number = self._sockets[0].getsockname()[1]
        if self.bind is None:
            with suppress(OSError):  # a machine without IPv6
                self._add_socket(socket.AF_INET6)

    def release(self) -> None:
        while self._sockets:
            self._sockets.pop().close()

    def listen(self) -> list[socket.socket]:
        """Start listening, and hand the sockets over to the caller."""
        self.reserve()
        with self._refusing_faults():
            for sock in self._sockets:
                sock.listen(512)
        sockets, self._sockets = self._sockets, []
        return sockets

    def _add_socket(self, family: socket.AddressFamily) -> None:
        """Do as `socket.create_server` does, short of listening."""
        target = socket.getaddrinfo(self.bind, self.number, family, socket.SOCK_STREAM, flags=socket.AI_PASSIVE)[0][4]
        sock = socket.socket(family, socket.SOCK_STREAM)
        try:
            if os.name == "posix":  # on Windows this would let two programs share the port
                sock.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            if family == socket.AF_INET6:
                sock.setsockopt(socket.IPPROTO_IPV6, socket.IPV6_V6ONLY, 1)
            sock.bind(target)
        except OSError:
            sock.close()
            raise
        self._sockets.append(sock)

    @contextmanager
    def _refusing_faults(self) -> Iterator[None]:
        try:
            yield
        except (socket.gaierror, UnicodeError):
            raise Refusal("not_my_address", address=self.bind) from None
        except OSError as error:
            self.release()
            if error.errno == errno.EADDRINUSE:
                raise Refusal("port_in_use", port=self.number) from None
            if error.errno == errno.EADDRNOTAVAIL:
                raise Refusal("not_my_address", address=self.bind) from None
            raise Refusal("cannot_listen", port=self.number, cause=error.strerror) from None


def port_pair(bind: str | None, number: int) -> tuple[Port, Port]:
    """Return a port and the one after it. For number 0 they are a free pair, and both are reserved."""
    if number:
        return Port(bind, number), Port(bind, number + 1)
    for _ in range(_TRIES):
        first = Port(bind, 0)
        first.reserve()
        second = Port(bind, first.number + 1)
        with suppress(Refusal):
            second.reserve()
            return first, second
        first.release()
    raise Refusal("port_in_use", port=second.number)
