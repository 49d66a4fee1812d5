import asyncio
import gc
import os
import socket
import struct
from http import HTTPStatus

import pytest

from zv.net.http import HttpListener, Reply
from zv.net.listener import Listener
from zv.net.places import Places
from zv.net.ports import Port
from zv.store.disk.layout import certificate_path
from zv.store.hosting.certificate import make_certificate


async def test_closing_just_as_someone_connects_logs_no_fault(tmp_path, caplog):
    make_certificate(tmp_path)
    listener = Listener(None, certificate_path(tmp_path), Places(1))
    listener.open(port := Port("127.0.0.1", 0))
    await asyncio.sleep(0)
    with socket.create_connection(("127.0.0.1", port.number)):
        await asyncio.sleep(0)  # the loop has seen the connection, and comes to it after this task
        await listener.close()
    assert caplog.text == ""


@pytest.mark.parametrize("said", [b"", b"GET / HT"])
async def test_connections_that_are_reset_leave_the_port_open_and_the_log_empty(said, caplog):
    listener = HttpListener(lambda _request: Reply(HTTPStatus.OK, b"here", {}), None, 100)
    listener.open(port := Port("127.0.0.1", 0))
    for _ in range(10):
        with socket.create_connection(("127.0.0.1", port.number)) as rude:
            rude.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("HH" if os.name == "nt" else "ii", 1, 0))
            if said:
                rude.sendall(said)
                await asyncio.sleep(0)
    reader, writer = await asyncio.open_connection("127.0.0.1", port.number)
    writer.write(b"GET / HTTP/1.1\r\nHost: zv\r\n\r\n")
    assert await asyncio.wait_for(reader.readuntil(b"here"), 30)
    writer.close()
    await listener.close()
    gc.collect()  # a task's failure is logged when the task goes
    assert caplog.text == ""


async def test_a_reset_that_our_own_code_lets_through_is_still_logged(caplog):
    def careless():
        raise ConnectionResetError

    asyncio.get_running_loop().call_soon(careless)
    await asyncio.sleep(0)
    assert "ConnectionResetError" in caplog.text
