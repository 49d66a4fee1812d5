import socket
from contextlib import ExitStack, suppress

import pytest

from zv.game.refusal import Refusal
from zv.net.ports import Port, port_pair


def test_a_pair_is_sought_until_the_second_port_is_free_too(monkeypatch):
    chosen, neighbours = [], ExitStack()

    def bind(sock, address, bind=socket.socket.bind):
        bind(sock, address)
        if address[1] == 0:
            chosen.append(sock.getsockname()[1])
            if len(chosen) == 1:
                with suppress(OSError, OverflowError):  # it is taken already
                    neighbours.enter_context(socket.create_server(("127.0.0.1", chosen[0] + 1)))

    monkeypatch.setattr(socket.socket, "bind", bind)
    with neighbours:
        first, second = port_pair("127.0.0.1", 0)
        for sock in (*first.listen(), *second.listen()):
            sock.close()
    assert len(chosen) > 1 and (first.number, second.number) == (chosen[-1], chosen[-1] + 1)


def test_a_forbidden_port_is_refused_in_the_words_of_the_system(monkeypatch):
    def forbid(*_):
        raise OSError(10013, "Access is forbidden")

    monkeypatch.setattr(socket.socket, "bind", forbid)
    with pytest.raises(Refusal) as refused:
        Port("127.0.0.1", 80).listen()
    assert refused.value.details == {"port": 80, "cause": "Access is forbidden"}
